//! Each effect, with numbers worked out by hand.

use celfray_battle::EventKind::*;
use celfray_battle::{Outcome, PropKind, State};
use serde_json::json;

use crate::arena::*;

#[test]
fn defence_and_penetration_follow_the_formula() {
    let hit = |kind| json!({"type": "damage", "kind": kind, "amount": 90});
    let mut battle = duel(
        json!([hit("physical"), hit("magic"), hit("pure")]),
        json!({
            "rules": {"defence_constant": 50},
            "units": {"a": {"stats": {"penetration": 20, "magic_penetration": 5}}, "b": {"stats": {"life": 999, "defence": 120, "resistance": 30}}},
        }),
    );
    // 90 / (1 + 100/50) and 90 / (1 + 25/50).
    assert_eq!(brief(battle.advance(1), Damage), [(1, 1, 2, 30), (1, 1, 2, 60), (1, 1, 2, 90)]);
}

#[test]
fn defence_never_takes_a_hit_below_the_minimum() {
    let mut battle = duel(
        json!([{"type": "damage", "amount": 5}]),
        json!({"rules": {"minimum_damage": 2}, "units": {"b": {"stats": {"defence": 9000}}}}),
    );
    assert_eq!(brief(battle.advance(1), Damage), [(1, 1, 2, 2)]);
}

#[test]
fn crits_multiply_and_lifesteal_heals_by_life_lost() {
    let mut battle = duel(
        json!([{"type": "damage", "amount": 20}, {"type": "damage", "kind": "magic", "amount": 20}]),
        json!({
            "rules": {"crit_damage": 175},
            "units": {"a": {"stats": {"crit": 100, "lifesteal": 20}}},
            "stages": {"s": {"heroes": [{"unit": "a", "life": 50}]}},
        }),
    );
    let events = battle.advance(1);
    assert_eq!(
        events.iter().filter(|e| e.kind == Damage).map(|e| (e.amount, e.critical)).collect::<Vec<_>>(),
        [(35, true), (20, false)]
    );
    assert_eq!(brief(events, Heal), [(1, 1, 1, 7), (1, 1, 1, 4)]);
    let [hero, enemy] = battle.totals() else { panic!() };
    assert_eq!((hero.damage, hero.healing, enemy.damage_taken), (55, 11, 55));
}

#[test]
fn a_dodge_avoids_what_follows_but_not_magic_before_it() {
    let effects =
        json!([{"type": "damage", "kind": "magic", "amount": 3}, {"type": "damage", "amount": 20}, give("mark")]);
    let mut battle = duel(effects, json!({"units": {"b": {"stats": {"dodge": 100}}}, "buffs": {"mark": {}}}));
    let events = battle.advance(1);
    assert_eq!(
        (brief(events, Damage), ticks(events, Dodge), ticks(events, BuffGained)),
        (vec![(1, 1, 2, 3)], vec![1], vec![])
    );
}

#[test]
fn chances_come_up_as_often_as_they_say() {
    let mut battle = duel(
        json!([{"type": "damage", "amount": 1, "chance": 50}]),
        json!({
            "rules": {"dodge_cap": 25},
            "units": {"a": {"interval": at(1)}, "b": {"stats": {"life": 99999, "dodge": 90}}},
        }),
    );
    let events = battle.advance(4000);
    assert!((1400..1600).contains(&ticks(events, Damage).len()) && (430..570).contains(&ticks(events, Dodge).len()));
}

#[test]
fn amounts_scale_with_level_stats_and_the_targets_life() {
    let effects = json!([
        {"type": "damage", "kind": "pure", "amount": 1, "per_level": 2, "percent": 50},
        {"type": "damage", "kind": "pure", "percent": 10, "of": "target_life"},
        {"type": "damage", "kind": "pure", "percent": 50, "of": "target_life_lost"},
    ]);
    let mut battle = duel(
        effects,
        json!({"units": {"a": {"growth": {"attack": 5}}}, "stages": {"s": {"heroes": [{"unit": "a", "level": 3}]}}}),
    );
    // Attack is 20 at level 3: 1 + 4 + 10. Then 10, and half of the 25 lost.
    assert_eq!(brief(battle.advance(1), Damage), [(1, 1, 2, 15), (1, 1, 2, 10), (1, 1, 2, 12)]);
}

#[test]
fn a_shield_absorbs_first_and_runs_out() {
    let shield = json!({"type": "shield", "amount": 25, "seconds": 1.5, "target": {"pick": "self"}});
    let mut battle = duel(json!([shield]), json!({"units": {"b": {"attack": "hit", "interval": 1}}}));
    let hits: Vec<_> =
        battle.advance(121).iter().filter(|e| e.kind == Damage).map(|e| (e.amount, e.absorbed)).collect();
    assert_eq!(hits, [(0, 10), (0, 10), (10, 0)]);
}

#[test]
fn heals_stop_at_full_life_and_energy_at_the_ends_of_its_bar() {
    let effects = json!([{"type": "heal", "amount": 500}, {"type": "energy", "amount": 5000}, {"type": "energy", "amount": -300}]);
    let mut battle = duel(effects, json!({"stages": {"s": {"waves": [[{"unit": "b", "life": 60, "energy": 100}]]}}}));
    let events = battle.advance(1);
    assert_eq!(
        (brief(events, Heal), brief(events, Energy)),
        (vec![(1, 1, 2, 40)], vec![(1, 1, 2, 900), (1, 1, 2, -300)])
    );
}

#[test]
fn a_push_moves_and_interrupts_and_a_pull_stops_at_arms_length() {
    for (distance, halfway, end) in [(100, 790.0, 840.0), (-500, 670.0, 600.0), (9000, 1010.0, 1280.0)] {
        let mut battle = duel(
            json!([{"type": "push", "distance": distance, "seconds": 0.5}]),
            json!({"skills": {"nothing": {"hits": [5]}}}),
        );
        assert_eq!(ticks(battle.advance(16), Interrupt), [1]);
        assert_eq!((unit(&battle, 2).position.x, unit(&battle, 2).state), (halfway, State::Hurt));
        assert_eq!((unit(run_to(&mut battle, 31), 2).position.x, unit(&battle, 2).state), (end, State::Idle));
    }
}

#[test]
fn summons_fight_for_their_summoner_leave_on_time_and_respect_the_capacity() {
    let summon = json!({"type": "summon", "unit": "pet", "seconds": 2});
    let mut battle =
        duel(json!([summon, summon]), json!({"rules": {"max_summons": 1}, "units": {"pet": {"attack": "hit"}}}));
    let events = battle.advance(610);
    assert_eq!((brief(events, Summon), ticks(events, NoRoom)), (vec![(1, 1, 3, 0), (601, 1, 4, 0)], vec![1, 601]));
    assert_eq!(
        (brief(events, Damage), brief(events, Death)),
        (vec![(2, 3, 2, 10), (602, 4, 2, 10)], vec![(121, 0, 3, 0)])
    );
    assert_eq!((battle.totals()[0].damage, unit(&battle, 4).position.x), (20, 600.0));
}

#[test]
fn a_summon_whose_time_is_up_cannot_revive_itself_to_stay() {
    let mut battle = duel(
        json!([{"type": "summon", "unit": "pet", "seconds": 2}]),
        json!({
            "units": {"pet": {"passives": ["undying"]}},
            "buffs": {"undying": {"trigger": {"on": "death", "once": true, "effects": [{"type": "revive", "percent": 50}]}}},
        }),
    );
    let events = battle.advance(200);
    assert_eq!((ticks(events, Revive), ticks(events, Death)), (vec![121], vec![121, 121]));
}

#[test]
fn summons_alone_do_not_keep_a_side_standing() {
    let mut battle = duel(
        json!([{"type": "summon", "unit": "pet"}]),
        json!({"units": {"pet": {}, "b": {"attack": "snipe"}}, "skills": {
        "snipe": {"target": {"pick": "first"}, "effects": [{"type": "damage", "amount": 100}]}}}),
    );
    battle.run_to_end();
    assert_eq!((battle.outcome(), battle.tick()), (Some(Outcome::Loss), 1));
}

#[test]
fn a_revive_needs_a_corpse_and_otherwise_gives_way_to_the_attack() {
    let raise = json!({"target": {"pick": "first", "side": "allies", "dead": true}, "effects": [{"type": "revive", "percent": 30}]});
    let mut battle = battle(
        &["victim", "priest"],
        &["killer"],
        json!({
            "units": {"priest": {"rotation": ["raise"], "interval": 1}, "killer": {"attack": "hit", "stats": {"attack": 100}}},
            "skills": {"raise": raise},
        }),
    );
    assert_eq!(brief(battle.advance(130), Revive), [(61, 2, 1, 30)]);
    assert_eq!(actions(&battle, 2), [(1, "nothing"), (61, "raise"), (121, "nothing")]);
    assert_eq!((unit(&battle, 1).state, battle.totals()[0].alive), (State::Idle, true));
}

#[test]
fn shots_fly_in_the_view_and_land_at_once_when_the_sky_is_full() {
    let shot = json!({"type": "shot", "art": "arrow", "speed": 600, "effects": [{"type": "damage", "amount": 1}, {"type": "show", "art": "puff", "seconds": 1}]});
    let mut battle = duel(json!([shot, shot]), json!({"rules": {"max_shots": 1}}));
    let events = battle.advance(5);
    assert_eq!((ticks(events, NoRoom), ticks(events, Damage)), (vec![1], vec![1]));
    let props: Vec<_> = battle.view(1.0).props().map(|prop| (prop.kind, prop.art.as_str(), prop.position.x)).collect();
    assert_eq!(props, [(PropKind::Shot, "arrow", 590.0), (PropKind::Visual, "puff", 740.0)]);
    assert_eq!(ticks(battle.advance(80), Damage), [21]);
    assert_eq!(battle.view(0.0).props().count(), 0);
}
