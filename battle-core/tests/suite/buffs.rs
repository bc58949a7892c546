//! Controls, stacking, auras and triggers.

use celfray_battle::EventKind::*;
use celfray_battle::{Battle, Command, Outcome, Refusal, Stat, State, UnitId};
use serde_json::{Value, json};

use crate::arena::*;

/// Enemy 2 is under `control` from tick 1 to tick 121, and acts every second from tick 1.
fn controlled(control: &str, patch: Value) -> Battle {
    let mut content = json!({
        "units": {"b": {"attack": "hit", "interval": 1}},
        "skills": {"spell": {"effects": []}},
        "buffs": {"control": {"seconds": 2, "controls": [control]}},
    });
    merge(&mut content, &patch);
    duel(json!([give("control")]), content)
}

#[test]
fn helpless_units_do_nothing_and_show_why() {
    for (control, state) in [("stun", State::Stunned), ("freeze", State::Frozen), ("airborne", State::Airborne)] {
        let mut battle = controlled(control, json!({}));
        assert_eq!((ticks(battle.advance(120), Damage), unit(&battle, 2).state), (vec![1], state));
        assert_eq!(ticks(battle.advance(70), Damage), [122, 182]);
    }
}

#[test]
fn the_state_of_highest_priority_shows() {
    let control = |name: &str, seconds| json!({"seconds": seconds, "controls": [name]});
    let mut battle = duel(
        json!([give("s"), give("a"), give("f")]),
        json!({"buffs": {"s": control("stun", 3), "f": control("freeze", 2), "a": control("airborne", 1)}}),
    );
    let states = [30, 90, 150, 210].map(|tick| unit(run_to(&mut battle, tick), 2).state);
    assert_eq!(states, [State::Airborne, State::Frozen, State::Stunned, State::Idle]);
}

#[test]
fn silence_leaves_the_attack_and_disarm_leaves_the_spells() {
    let rotation = json!({"units": {"b": {"rotation": ["hit", "spell", "hit", "spell"]}}});
    let mut silenced = controlled("silence", rotation.clone());
    assert_eq!(actions(run_to(&mut silenced, 190), 2), [(1, "hit"), (61, "hit"), (121, "hit"), (181, "spell")]);
    let mut disarmed = controlled("disarm", rotation);
    assert_eq!(actions(run_to(&mut disarmed, 250), 2), [(1, "hit"), (61, "spell"), (181, "spell"), (241, "hit")]);
}

#[test]
fn a_root_stops_the_feet() {
    let mut battle =
        controlled("root", json!({"units": {"b": {"stats": {"speed": 60}}}, "skills": {"hit": {"range": 50}}}));
    assert_eq!([120, 152].map(|tick| unit(run_to(&mut battle, tick), 2).position.x), [740.0, 710.0]);
}

#[test]
fn invulnerability_stops_damage() {
    let mut battle = duel(
        json!([give("safe"), {"type": "damage", "amount": 1}]),
        json!({"units": {"a": {"interval": 1}}, "buffs": {"safe": {"controls": ["invulnerable"]}}}),
    );
    let events = battle.advance(70);
    assert_eq!((ticks(events, Damage), ticks(events, Immune)), (vec![1], vec![61]));
}

#[test]
fn a_taunt_draws_the_blows_and_a_charm_turns_them() {
    for (control, victim) in [("taunt", 2), ("charm", 4)] {
        let mut battle = battle(
            &["front", "caster"],
            &["brute", "friend"],
            json!({
                "units": {"caster": {"attack": "curse", "position": 300}, "brute": {"attack": "hit", "interval": 1}},
                "skills": {"curse": {"effects": [give("curse")]}},
                "buffs": {"curse": {"seconds": 1.5, "controls": [control]}},
            }),
        );
        assert_eq!(brief(battle.advance(130), Damage), [(1, 3, 1, 10), (61, 3, victim, 10), (121, 3, 1, 10)]);
    }
}

#[test]
fn controls_refuse_an_ultimate() {
    for (control, why) in
        [("stun", Refusal::Controlled), ("charm", Refusal::Controlled), ("silence", Refusal::Silenced)]
    {
        let mut battle = controlled(
            control,
            json!({"units": {"a": {"ultimate": "hit", "energy": 0}}, "skills": {"test": {"target": {"pick": "self"}}}}),
        );
        battle.advance(5);
        assert_eq!(battle.command(Command::Cast(UnitId(1))), Err(why));
    }
}

#[test]
fn refreshing_extends_and_stacking_multiplies() {
    for (stacking, attack, ticks) in
        [(json!({}), 15.0, [1, 1, 1]), (json!({"stacking": "stack", "max_stacks": 2}), 20.0, [2, 2, 2])]
    {
        let mut buff = json!({"seconds": 1.5, "add": {"attack": 5}, "tick": {"every": 1, "effects": [{"type": "damage", "amount": 1}]}});
        merge(&mut buff, &stacking);
        let mut battle = duel(json!([give("x")]), json!({"units": {"a": {"interval": 1}}, "buffs": {"x": buff}}));
        let events = battle.advance(181);
        assert_eq!(
            (brief(events, Damage).iter().map(|hit| hit.3).collect::<Vec<_>>(), brief(events, BuffLost)),
            (ticks.into(), vec![])
        );
        assert_eq!(
            (unit(&battle, 2).stat(Stat::Attack), battle.view(0.0).buffs().next().unwrap().ticks_left),
            (attack, Some(90))
        );
    }
}

#[test]
fn the_strongest_of_a_family_acts_and_the_weaker_waits() {
    let slow = |seconds, strength, by| json!({"seconds": seconds, "stacking": "strongest", "family": "slow", "strength": strength, "percent": {"speed": by}});
    let mut battle = duel(
        json!([give("weak"), give("strong")]),
        json!({
        "units": {"b": {"stats": {"speed": 100}}}, "buffs": {"weak": slow(2, 1, -20), "strong": slow(1, 2, -50)}}),
    );
    assert_eq!([30, 90, 150].map(|tick| unit(run_to(&mut battle, tick), 2).stat(Stat::Speed)), [50.0, 80.0, 100.0]);
}

#[test]
fn immunities_and_dispels_go_by_tag_and_spare_passives() {
    let effects = json!([give("fire"), give("first"), give("second"), {"type": "dispel", "tag": "bad", "count": 1}]);
    let mut battle = duel(
        effects,
        json!({
            "units": {"b": {"passives": ["ward"]}},
            "buffs": {"ward": {"tags": ["bad"], "immune": ["burn"]}, "fire": {"tags": ["burn"]}, "first": {"tags": ["bad"]}, "second": {"tags": ["bad"]}},
        }),
    );
    assert_eq!(ticks(battle.advance(1), Immune), [1]);
    assert_eq!(battle.view(0.0).buffs().map(|buff| buff.info.name.as_str()).collect::<Vec<_>>(), ["ward", "second"]);
}

#[test]
fn a_buff_beyond_the_capacity_is_dropped_with_an_event() {
    let mut battle =
        duel(json!([give("x"), give("y")]), json!({"rules": {"max_buffs": 1}, "buffs": {"x": {}, "y": {}}}));
    let events = battle.advance(1);
    assert_eq!((ticks(events, BuffGained), ticks(events, NoRoom)), (vec![1], vec![1]));
}

#[test]
fn an_aura_counts_toward_starting_life_and_ends_with_its_holder() {
    let mut battle = battle(
        &["holder", "friend"],
        &["killer"],
        json!({
            "units": {"holder": {"passives": ["aura"]}, "killer": {"attack": "hit", "stats": {"attack": 500}}},
            "skills": {"hit": {"hits": [1]}},
            "buffs": {"aura": {"aura": {"buff": "hale"}}, "hale": {"percent": {"life": 50}}},
        }),
    );
    assert_eq!([60, 61].map(|tick| unit(run_to(&mut battle, tick), 2).life), [150, 100]);
}

#[test]
fn an_aura_with_a_radius_catches_those_who_walk_in() {
    let mut battle = battle(
        &["a"],
        &["b"],
        json!({
            "units": {"a": {"passives": ["aura"]}, "b": {"attack": "hit", "stats": {"speed": 60}}},
            "skills": {"hit": {"range": 50}},
            "buffs": {"aura": {"aura": {"buff": "cowed", "side": "enemies", "radius": 100}}, "cowed": {"add": {"attack": -4}}},
        }),
    );
    // It is 100 pixels away on tick 101, and auras look every 15 ticks from tick 1.
    let events = battle.advance(200);
    assert_eq!((ticks(events, BuffGained), brief(events, Damage)), (vec![106], vec![(151, 2, 1, 6)]));
}

#[test]
fn triggers_fire_on_their_occasions() {
    // Hero 1 takes enemy 2 from 100 to 60, 20 and -20, on ticks 1, 61 and 121.
    for (holder, trigger, expected) in [
        ("a", json!({"on": "hit"}), vec![1, 61, 121]),
        ("a", json!({"on": "hit", "cooldown": 1.5}), vec![1, 121]),
        ("a", json!({"on": "hit", "once": true}), vec![1]),
        ("a", json!({"on": "hit", "chance": 0}), vec![]),
        ("a", json!({"on": "kill"}), vec![121]),
        ("b", json!({"on": "hurt"}), vec![1, 61, 121]),
        ("b", json!({"on": "low_life", "below": 60}), vec![61]),
        ("b", json!({"on": "death"}), vec![121]),
    ] {
        let mut buff = json!({"trigger": trigger});
        let side = if holder == "a" { "allies" } else { "enemies" };
        buff["trigger"]["effects"] =
            json!([{"type": "shield", "amount": 1, "target": {"pick": "first", "side": side}}]);
        let mut battle = duel(json!([{"type": "damage", "amount": 40}]), {
            let mut patch = json!({"units": {"a": {"interval": 1}}, "buffs": {"t": buff}});
            patch["units"][holder]["passives"] = json!(["t"]);
            patch
        });
        assert_eq!(ticks(battle.run_to_end(), Shield), expected, "{trigger}");
    }
}

#[test]
fn a_chain_of_triggers_stops_at_the_limit() {
    let echo = json!({"trigger": {"on": "gained", "effects": [{"type": "damage", "amount": 1}, give("echo")]}});
    let mut battle = duel(json!([give("echo")]), json!({"rules": {"chain_limit": 3}, "buffs": {"echo": echo}}));
    assert_eq!(ticks(battle.advance(5), Damage), [1; 3]);
}

#[test]
fn a_phoenix_rises_once() {
    let phoenix = json!({"trigger": {"on": "death", "once": true, "effects": [{"type": "revive", "amount": 5}]}});
    let mut battle = duel(
        json!([{"type": "damage", "amount": 100}]),
        json!({"units": {"b": {"passives": ["phoenix"]}}, "buffs": {"phoenix": phoenix}}),
    );
    let events = battle.run_to_end();
    assert_eq!((ticks(events, Death), ticks(events, Revive)), (vec![1, 601], vec![1]));
    assert_eq!(battle.outcome(), Some(Outcome::Win));
}
