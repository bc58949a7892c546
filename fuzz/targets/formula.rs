//! A formula, in the place where it may read the most.
#![no_main]

use serde_json::json;

libfuzzer_sys::fuzz_target!(|formula: &str| {
    let effects = json!([{"type": "damage", "amount": formula, "if": formula}, {"type": "value", "add": formula}]);
    let content = json!({
        "version": 2,
        "units": {"u": {"stats": {"life": 1e12, "attack": 7}, "interval": 1, "attack": "s", "passives": ["b"], "tags": ["t"]}},
        "skills": {"s": {"effects": [{"type": "damage", "percent": 100}]}},
        "buffs": {"b": {"trigger": {"on": "hit", "effects": effects}}},
        "stages": {"s": {"enter_seconds": 0, "time_limit": 2, "heroes": [{"unit": "u"}], "waves": [[{"unit": "u"}]]}},
    });
    if let Ok(content) = celfray_battle::Content::parse("input", content.to_string().as_bytes()) {
        celfray_fuzz::battle::fight(&content);
    }
});
