//! How a battle went, in the form that `released/v1/battles.jsonl.gz` stores. The form never changes.

use celfray_battle::{Battle, Event};
use serde_json::{Value, json};

fn describe(event: &Event) -> String {
    let Event { tick, kind, source, target, amount, life, absorbed, critical, .. } = event;
    format!("{tick} {} {} {} {amount} {life} {absorbed} {critical}\n", kind.name(), source.0, target.0)
}

/// Runs a battle to its end and sums it up. `events` are those that it has had so far.
pub fn finish(mut battle: Battle, mut events: Vec<Event>) -> Value {
    events.extend(battle.run_to_end());
    let log: String = events.iter().map(describe).collect();
    json!({
        "tick": battle.tick(),
        "outcome": battle.outcome().unwrap().name(),
        "stars": battle.stars(),
        "state_hash": format!("{:016x}", battle.state_hash()),
        "events": events.len(),
        "events_hash": format!("{:016x}", xxhash_rust::xxh3::xxh3_64(log.as_bytes())),
    })
}
