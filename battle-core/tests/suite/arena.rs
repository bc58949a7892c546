//! Small scripted battles. Units stand at their posts from tick 0, and first act on tick 1.

use celfray_battle::{Battle, Cause, Content, Event, EventKind, Matchup, UnitId, UnitView};
use serde_json::{Value, json};

pub fn merge(base: &mut Value, patch: &Value) {
    match (base, patch) {
        (Value::Object(base), Value::Object(patch)) => {
            patch.iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        (base, patch) => *base = patch.clone(),
    }
}

/// Content around `patch`. A unit has 100 life and 10 attack, and does `nothing` every 10 s. Heroes
/// stand at x = 540 and enemies at 740. No one gains energy.
pub fn content_json(heroes: &[&str], enemies: &[&str], patch: Value) -> Value {
    let team = |names: &[&str]| names.iter().map(|name| json!({"unit": name})).collect::<Value>();
    let mut content = json!({
        "version": 1,
        "rules": {"first_side": "heroes", "energy_per_action": 0, "energy_per_kill": 0, "energy_per_life": 0},
        "skills": {"nothing": {"effects": []}, "hit": {"effects": [{"type": "damage", "percent": 100}]}},
        "stages": {"s": {"enter_seconds": 0, "heroes": team(heroes), "waves": [team(enemies)]}},
    });
    let patched: Vec<&str> = patch["units"].as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
    for name in [heroes, enemies, &patched].concat() {
        content["units"][name] =
            json!({"stats": {"life": 100, "attack": 10}, "interval": 10, "position": 100, "attack": "nothing"});
    }
    merge(&mut content, &patch);
    content
}

pub fn load(content: &Value) -> Content {
    Content::parse("test.json", content.to_string().as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

pub fn battle(heroes: &[&str], enemies: &[&str], patch: Value) -> Battle {
    Battle::new(&Matchup::new(&load(&content_json(heroes, enemies, patch)), None, None).unwrap(), 1)
}

/// Hero 1 is `a` and enemy 2 is `b`; `a` attacks with `effects`.
pub fn duel(effects: Value, patch: Value) -> Battle {
    let mut content = json!({"units": {"a": {"attack": "test"}}, "skills": {"test": {"effects": effects}}});
    merge(&mut content, &patch);
    battle(&["a"], &["b"], content)
}

pub fn give(buff: &str) -> Value {
    json!({"type": "buff", "buff": buff})
}

/// (tick, source, target, amount) of each event of one kind.
pub fn brief(events: &[Event], kind: EventKind) -> Vec<(u32, u32, u32, i64)> {
    events.iter().filter(|e| e.kind == kind).map(|e| (e.tick, e.source.0, e.target.0, e.amount)).collect()
}

pub fn ticks(events: &[Event], kind: EventKind) -> Vec<u32> {
    brief(events, kind).iter().map(|event| event.0).collect()
}

/// (tick, skill) of each action and ultimate of `unit`.
pub fn actions(battle: &Battle, unit: u32) -> Vec<(u32, &str)> {
    let is_start = |e: &&Event| matches!(e.kind, EventKind::Action | EventKind::Ultimate) && e.source.0 == unit;
    battle.events().iter().filter(is_start).map(|e| (e.tick, name(battle, e.cause))).collect()
}

pub fn name(battle: &Battle, cause: Cause) -> &str {
    battle.matchup().content().name_of(cause).unwrap()
}

pub fn unit(battle: &Battle, id: u32) -> UnitView<'_> {
    battle.view(0.0).unit(UnitId(id)).unwrap()
}

pub fn run_to(battle: &mut Battle, tick: u32) -> &Battle {
    battle.advance(tick - battle.tick());
    battle
}

pub fn at(tick: u32) -> f64 {
    f64::from(tick) / 60.0
}
