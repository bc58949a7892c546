//! Stages, walking, acting and ultimates.

use celfray_battle::EventKind::*;
use celfray_battle::{Battle, Command, Lineup, Matchup, Outcome, Refusal, Stat, State, UnitId};
use serde_json::json;

use crate::arena::*;

const CAST: Command = Command::Cast(UnitId(1));

#[test]
fn units_walk_in_to_their_posts_and_lanes() {
    let mut battle = battle(
        &["a", "a"],
        &["b"],
        json!({"stages": {"s": {"enter_seconds": 2, "ready_seconds": 1, "enter_distance": 240, "lanes": [10, 30]}}}),
    );
    let place =
        |battle: &Battle, id| (unit(battle, id).position.x, unit(battle, id).position.y, unit(battle, id).state);
    assert_eq!((place(&battle, 2), place(&battle, 3)), ((300.0, 30.0, State::Walk), (980.0, 10.0, State::Walk)));
    assert_eq!(run_to(&mut battle, 60).view(0.5).unit(UnitId(1)).unwrap().position.x, 421.0);
    assert_eq!(place(run_to(&mut battle, 120), 1), (540.0, 10.0, State::Idle));
    assert_eq!(ticks(battle.advance(100), Action), [181; 3]);
}

#[test]
fn walkers_meet_at_range_without_passing() {
    let walker = |speed| json!({"attack": "hit", "stats": {"speed": speed}});
    let mut battle =
        battle(&["a"], &["b"], json!({"units": {"a": walker(60), "b": walker(120)}, "skills": {"hit": {"range": 50}}}));
    // 150 pixels at 3 a tick.
    assert_eq!(ticks(battle.advance(100), Damage), [51, 51]);
    assert_eq!((unit(&battle, 1).position.x, unit(&battle, 2).position.x), (590.0, 640.0));
}

#[test]
fn entry_opening_and_rotation_follow_each_other() {
    let quiet = json!({"effects": []});
    let mut battle = battle(
        &["a"],
        &["b"],
        json!({
            "units": {"a": {"interval": 1, "entry": "enter", "opening": ["open"], "rotation": ["x", "nothing"]}},
            "skills": {"enter": {"recovery": 0.25, "effects": []}, "open": quiet, "x": quiet},
        }),
    );
    assert_eq!(
        actions(run_to(&mut battle, 200), 1),
        [(1, "enter"), (16, "open"), (76, "x"), (136, "nothing"), (196, "x")]
    );
}

#[test]
fn first_actions_go_by_line_up_or_by_weight() {
    for (order, first_ticks) in [("lineup", [1, 31]), ("weight", [31, 1])] {
        let mut battle = battle(
            &["light", "heavy"],
            &["b"],
            json!({"rules": {"order": order, "order_gap": 0.5}, "units": {"heavy": {"weight": 9}}}),
        );
        battle.advance(100);
        assert_eq!([1, 2].map(|hero| actions(&battle, hero)[0].0), first_ticks);
    }
}

#[test]
fn hits_recovery_and_haste_set_the_pace() {
    for (haste, second_start) in [(0, 121), (50, 81), (900, 61)] {
        let mut battle = duel(
            json!([{"type": "damage", "amount": 1}]),
            json!({
                "units": {"a": {"interval": 2, "stats": {"haste": haste}}},
                "skills": {"test": {"hits": [0.25, 0.5], "recovery": 0.5, "action": "swing"}},
            }),
        );
        assert_eq!(ticks(battle.advance(46), Damage), [16, 31]);
        assert_eq!((unit(&battle, 1).action.as_str(), unit(&battle, 1).seconds), ("swing", 0.75));
        assert_eq!(actions(run_to(&mut battle, 130), 1)[0].0, second_start);
    }
}

#[test]
fn a_heavy_hit_interrupts_and_resets_the_interval() {
    for (damage, interrupts, hits) in [(20, vec![], vec![61, 181]), (21, vec![31], vec![211])] {
        let mut battle = duel(
            json!([{"type": "damage", "amount": damage}]),
            json!({
                "rules": {"hurt_share": 20},
                "units": {"b": {"attack": "hit", "interval": 2}},
                "skills": {"test": {"hits": [0.5]}, "hit": {"hits": [1]}},
            }),
        );
        let events = battle.advance(220);
        assert_eq!((ticks(events, Interrupt), &ticks(events, Damage)[1..]), (interrupts, &hits[..]));
    }
}

#[test]
fn energy_comes_from_acting_being_hurt_and_killing() {
    let mut battle = battle(
        &["a"],
        &["weak", "b"],
        json!({
            "rules": {"energy_per_action": 100, "energy_per_life": 500, "energy_per_kill": 300},
            "units": {"a": {"attack": "hit"}, "weak": {"stats": {"life": 10}}, "b": {"attack": "hit"}},
        }),
    );
    assert_eq!(unit(run_to(&mut battle, 1), 1).energy, 100 + 50 + 300);
}

#[test]
fn an_ultimate_follows_a_hit_at_once_and_resets_the_interval() {
    let mut battle = duel(
        json!([]),
        json!({
            "units": {"a": {"interval": 2, "ultimate": "big", "energy": 0}},
            "skills": {"test": {"hits": [0.5], "recovery": 1}, "big": {"recovery": 1, "effects": []}},
        }),
    );
    battle.advance(10);
    assert_eq!([battle.command(CAST), battle.command(CAST)], [Ok(()), Err(Refusal::AlreadyCasting)]);
    assert_eq!(actions(run_to(&mut battle, 250), 1), [(32, "big"), (212, "test")]);
}

#[test]
fn a_freeze_stops_everyone_else_and_the_clock() {
    let mut battle = duel(
        json!([]),
        json!({
            "units": {"a": {"ultimate": "big", "energy": 0}, "b": {"attack": "hit"}},
            "skills": {"big": {"hits": [0.5], "recovery": 1, "freeze": 1, "effects": [{"type": "damage", "amount": 5}]}, "hit": {"hits": [0.5]}},
        }),
    );
    battle.advance(9);
    battle.command(CAST).unwrap();
    assert_eq!(brief(battle.advance(46), Damage), [(40, 1, 2, 5)]);
    assert_eq!((battle.frozen_by(), battle.ticks_left()), (Some(UnitId(1)), 7190));
    assert_eq!((unit(&battle, 1).seconds, unit(&battle, 2).seconds), (0.75, 0.15));
    assert_eq!((brief(battle.advance(100), Damage), battle.frozen_by()), (vec![(91, 2, 1, 10)], None));
}

#[test]
fn a_refused_command_says_why_and_changes_nothing() {
    let mut battle = battle(
        &["a", "plain", "tired", "short", "mourner", "victim"],
        &["b"],
        json!({
            "units": {
                "a": {"ultimate": "hit", "energy": 0}, "tired": {"ultimate": "hit"}, "short": {"ultimate": "jab", "energy": 0},
                "mourner": {"ultimate": "loot", "energy": 0}, "victim": {"position": 0, "stats": {"life": 1}}, "b": {"attack": "hit"},
            },
            "skills": {"jab": {"range": 9, "effects": []}, "loot": {"target": {"pick": "all", "dead": true}, "effects": []}},
            "stages": {"s": {"enter_seconds": 1}},
        }),
    );
    assert_eq!(battle.command(CAST), Err(Refusal::NotFighting));
    let hash = run_to(&mut battle, 70).state_hash();
    let refusals = [2, 3, 4, 5, 6, 7].map(|id| battle.command(Command::Cast(UnitId(id))).unwrap_err());
    use Refusal::*;
    assert_eq!(
        (refusals, battle.state_hash()),
        ([NoUltimate, NotEnoughEnergy, OutOfRange, NoTarget, Dead, NoSuchHero], hash)
    );
    battle.run_to_end();
    assert_eq!(battle.command(CAST), Err(Over));
}

#[test]
fn life_and_energy_carry_over_with_recovery_under_one_time_limit() {
    let mut battle = battle(
        &["a"],
        &["b"],
        json!({
            "rules": {"energy_per_action": 10},
            "units": {"a": {"attack": "hit", "interval": 1, "stats": {"attack": 50}}, "b": {"attack": "hit", "stats": {"attack": 30}}},
            "stages": {"s": {"waves": [[{"unit": "b"}], [{"unit": "b"}]], "enter_seconds": 1, "rest_seconds": 2, "recover_life": 10, "recover_energy": 5}},
        }),
    );
    assert_eq!(brief(battle.advance(250), Wave), [(0, 0, 0, 1), (241, 0, 0, 2)]);
    assert_eq!(
        (unit(&battle, 1).life, unit(&battle, 1).energy, battle.wave(), battle.ticks_left()),
        (80, 25, (2, 2), 7200 - 61)
    );
    assert_eq!(brief(battle.run_to_end(), End), [(362, 0, 0, 3)]);
    assert_eq!(
        battle.totals().iter().map(|t| (t.unit.0, t.damage, t.alive)).collect::<Vec<_>>(),
        [(1, 200, true), (2, 30, false), (3, 30, false)]
    );
}

#[test]
fn stars_count_the_dead_and_stalemates_time_out() {
    for (frail, stars) in [(0, 3), (1, 2), (2, 1)] {
        let heroes = [vec!["a"], vec!["frail"; frail]].concat();
        let mut battle = battle(
            &heroes,
            &["b"],
            json!({
                "units": {"a": {"attack": "hit", "stats": {"attack": 100}}, "frail": {"stats": {"life": 1}}, "b": {"attack": "sweep"}},
                "skills": {"sweep": {"target": {"pick": "all"}, "effects": [{"type": "damage", "amount": 1}]}},
            }),
        );
        battle.run_to_end();
        assert_eq!((battle.outcome(), battle.stars()), (Some(Outcome::Win), stars));
    }
    let mut stalemate = battle(&["a"], &["b"], json!({}));
    stalemate.run_to_end();
    assert_eq!((stalemate.outcome(), stalemate.tick(), stalemate.stars()), (Some(Outcome::TimeOut), 7200, 0));
}

#[test]
fn a_line_up_comes_apart_from_the_content() {
    let content = load(&content_json(&["a"], &["b"], json!({"units": {"b": {"growth": {"life": 10, "attack": 1}}}})));
    let lineup = json!({"heroes": [{"unit": "b", "level": 6, "stats": {"attack": 77}, "life": 33, "energy": 44}], "enemies": [{"unit": "a"}, {"unit": "a"}]});
    let battle = Battle::new(
        &Matchup::new(&content, Some("s"), Some(&Lineup::from_json("l.json", lineup.to_string()))).unwrap(),
        0,
    );
    let hero = unit(&battle, 1);
    assert_eq!(
        (hero.max_life, hero.stat(Stat::Attack), hero.life, hero.energy, battle.totals().len()),
        (150, 77.0, 33, 44, 3)
    );

    let error = Matchup::new(&content, None, Some(&Lineup::of_heroes(["bb"], 1))).unwrap_err();
    assert_eq!(error.to_string(), "line-up:1: heroes[0].unit: there is no unit `bb`; the nearest is `b`");
}
