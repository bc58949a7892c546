//! Which roll of the dice decides what. A chance of 25% passes on a roll below 2500.

use celfray_battle::EventKind::{BuffGained, Damage, Dodge};
use celfray_battle::{Battle, Event};
use serde_json::json;

use crate::arena::*;

/// The events of the first tick, which must use exactly `rolls`.
fn first_tick(mut battle: Battle, rolls: &'static [u32]) -> Vec<Event> {
    battle.script_dice(rolls);
    let events = battle.advance(1).to_vec();
    assert_eq!(battle.rolls_left(), [0; 0], "rolls were left unused");
    events
}

/// A hit of 20 with a chance of 50%, by a unit with 30% crit on one with 25% dodge.
fn uncertain_hit() -> Battle {
    duel(
        json!([{"type": "damage", "amount": 20, "chance": 50}]),
        json!({"rules": {"crit_damage": 200}, "units": {"a": {"stats": {"crit": 30}}, "b": {"stats": {"dodge": 25}}}}),
    )
}

#[test]
fn an_effect_that_fails_its_chance_rolls_nothing_else() {
    assert_eq!(brief(&first_tick(uncertain_hit(), &[5000]), Damage), []);
}

#[test]
fn a_dodged_hit_does_not_roll_for_a_crit() {
    let events = first_tick(uncertain_hit(), &[4999, 2499]);
    assert_eq!(brief(&events, Dodge), [(1, 1, 2, 0)]);
    assert_eq!(brief(&events, Damage), []);
}

#[test]
fn a_hit_rolls_its_chance_then_the_dodge_then_the_crit() {
    assert_eq!(brief(&first_tick(uncertain_hit(), &[4999, 2500, 2999]), Damage), [(1, 1, 2, 40)]);
    assert_eq!(brief(&first_tick(uncertain_hit(), &[4999, 2500, 3000]), Damage), [(1, 1, 2, 20)]);
}

#[test]
fn a_certain_hit_uses_no_roll() {
    let battle = duel(json!([{"type": "damage", "amount": 20}]), json!({"units": {"a": {"stats": {"crit": 100}}}}));
    assert_eq!(brief(&first_tick(battle, &[]), Damage).len(), 1);
}

#[test]
fn the_attackers_trigger_rolls_before_the_victims() {
    let battle = || {
        let trigger = |on| json!({"trigger": {"on": on, "chance": 10, "effects": [give("mark")]}});
        duel(
            json!([{"type": "damage", "amount": 20}]),
            json!({
                "buffs": {"mark": {}, "on_hit": trigger("hit"), "on_hurt": trigger("hurt")},
                "units": {"a": {"passives": ["on_hit"]}, "b": {"passives": ["on_hurt"]}},
            }),
        )
    };
    assert_eq!(brief(&first_tick(battle(), &[999, 1000]), BuffGained), [(1, 1, 2, 1)]);
    assert_eq!(brief(&first_tick(battle(), &[1000, 999]), BuffGained), [(1, 2, 1, 1)]);
}
