//! Faults that people report against other battle systems.

use celfray_battle::EventKind::{Damage, Death, Energy, Fizzle, Heal, Interrupt};
use celfray_battle::{Battle, Command, Content, EventKind, Matchup, Outcome, PropKind, Stat, State};
use serde_json::json;

use crate::arena::*;

#[test]
fn percentages_round_down_and_intervals_are_exact() {
    let mut battle = battle(
        &["a"],
        &["b"],
        json!({
            "units": {"a": {"stats": {"attack": 333}, "interval": 2.5, "attack": "hit", "passives": ["up"]}, "b": {"stats": {"life": 9999}}},
            "buffs": {"up": {"percent": {"attack": 15}}},
        }),
    );
    assert_eq!(brief(battle.advance(400), Damage), [(1, 1, 2, 382), (151, 1, 2, 382), (301, 1, 2, 382)]);
}

#[test]
fn poison_ticks_once_more_before_it_expires() {
    let poison = json!({"seconds": 3, "tick": {"every": 1, "effects": [{"type": "damage", "amount": 10}]}});
    let mut battle = duel(json!([give("poison")]), json!({"buffs": {"poison": poison}}));
    let story: Vec<_> = battle.advance(500).iter().filter(|e| e.tick > 1).map(|e| (e.tick, e.kind)).collect();
    assert_eq!(story, [(61, Damage), (121, Damage), (181, Damage), (181, EventKind::BuffLost)]);
    assert_eq!(unit(&battle, 2).life, 70);
}

#[test]
fn killing_each_other_is_a_draw_whoever_goes_first() {
    let killer = json!({"stats": {"attack": 100, "lifesteal": 50}, "attack": "hit"});
    let content = load(&content_json(
        &["a"],
        &["b"],
        json!({"rules": {"first_side": "seed"}, "units": {"a": killer, "b": killer}}),
    ));
    let mut first_strikers = std::collections::BTreeSet::new();
    for seed in 0..8 {
        let mut battle = Battle::new(&Matchup::new(&content, None, None).unwrap(), seed);
        assert_eq!(ticks(battle.run_to_end(), Death), [1, 1]);
        assert_eq!(battle.outcome(), Some(Outcome::Draw));
        first_strikers.insert(brief(battle.events(), Damage)[0].1);
    }
    assert_eq!(first_strikers.len(), 2);
}

#[test]
fn a_shot_whose_target_dies_follows_its_policy() {
    // The shot needs 20 ticks for 200 pixels, but hero 2 kills its target at once. Enemy 4 stands 100 further.
    let splash = json!({"type": "damage", "amount": 3, "target": {"pick": "area", "radius": 100}});
    for (lost, hits, fizzles) in [
        ("fizzle", vec![], vec![21]),
        ("retarget", vec![(31, 1, 4, 7), (31, 1, 4, 3)], vec![]),
        ("land", vec![(21, 1, 4, 3)], vec![]),
    ] {
        let shot =
            json!({"type": "shot", "speed": 600, "lost": lost, "effects": [{"type": "damage", "amount": 7}, splash]});
        let mut battle = battle(
            &["archer", "killer"],
            &["near", "far"],
            json!({
                "rules": {"energy_per_kill": 50},
                "units": {"archer": {"attack": "shoot"}, "killer": {"attack": "hit", "stats": {"attack": 100}}, "far": {"position": 200}},
                "skills": {"shoot": {"effects": [shot]}},
            }),
        );
        let events = battle.advance(100);
        assert_eq!((brief(events, Death), brief(events, Energy)), (vec![(1, 2, 3, 0)], vec![(1, 2, 2, 50)]));
        assert_eq!((&brief(events, Damage)[1..], ticks(events, Fizzle)), (&hits[..], fizzles), "{lost}");
    }
}

#[test]
fn a_dead_shooters_shot_lands_but_heals_no_one() {
    let shot = json!({"type": "shot", "speed": 600, "effects": [{"type": "damage", "percent": 100}]});
    let mut battle = battle(
        &["archer", "friend"],
        &["killer"],
        json!({
            "units": {"archer": {"attack": "shoot", "stats": {"lifesteal": 100}}, "killer": {"attack": "hit", "stats": {"attack": 100}}},
            "skills": {"shoot": {"effects": [shot]}},
        }),
    );
    let events = battle.advance(100);
    assert_eq!((brief(events, Damage), ticks(events, Heal)), (vec![(1, 3, 1, 100), (21, 1, 3, 10)], vec![]));
    assert_eq!(unit(&battle, 1).state, State::Dead);
}

#[test]
fn a_stun_interrupts_a_wind_up_once_unless_the_caster_is_immune() {
    for (immune, interrupts, hits) in [(json!([]), vec![11], vec![]), (json!(["stun"]), vec![], vec![31])] {
        let mut battle = duel(
            json!([{"type": "damage", "amount": 5}]),
            json!({
                "units": {"b": {"attack": "daze"}},
                "skills": {"test": {"hits": [0.5], "immune": immune}, "daze": {"hits": [at(10)], "effects": [give("stun")]}},
                "buffs": {"stun": {"seconds": at(10), "controls": ["stun"]}},
            }),
        );
        let events = battle.advance(300);
        assert_eq!((ticks(events, Interrupt), ticks(events, Damage)), (interrupts, hits));
    }
}

#[test]
fn two_mirrors_do_not_echo() {
    let mirror = json!({"trigger": {"on": "hurt", "effects": [{"type": "damage", "kind": "pure", "percent": 100, "of": "damage"}]}});
    let mut battle = battle(
        &["a"],
        &["b"],
        json!({
            "units": {"a": {"attack": "hit", "passives": ["one"]}, "b": {"passives": ["other"]}},
            "buffs": {"one": mirror, "other": mirror},
        }),
    );
    assert_eq!(brief(battle.advance(100), Damage), [(1, 1, 2, 10), (1, 2, 1, 10)]);
}

#[test]
fn every_speed_gives_the_same_battle() {
    let run = |ticks_at_once| {
        let mut battle = Battle::new(&Matchup::new(&Content::sample(), None, None).unwrap(), 3);
        battle.command(Command::Auto(true)).unwrap();
        let mut events = Vec::new();
        while battle.outcome().is_none() {
            events.extend_from_slice(battle.advance(ticks_at_once));
        }
        (events, battle.state_hash())
    };
    let normal = run(1);
    assert!(normal.0.len() > 1000);
    assert!([2, 16, u32::MAX].into_iter().all(|speed| run(speed) == normal));
}

#[test]
fn a_slow_below_the_floor_leaves_no_trace() {
    let mut battle = duel(
        json!([give("slow")]),
        json!({"units": {"b": {"stats": {"speed": 30}}}, "buffs": {"slow": {"seconds": 2, "add": {"speed": -40}}}}),
    );
    assert_eq!([1, 120, 121].map(|tick| unit(run_to(&mut battle, tick), 2).stat(Stat::Speed)), [0.0, 0.0, 30.0]);
}

#[test]
fn a_heal_one_tick_late_raises_no_one() {
    let mut battle = battle(
        &["victim", "healer"],
        &["killer"],
        json!({
            "units": {"healer": {"attack": "mend"}, "killer": {"attack": "hit", "stats": {"attack": 100}}},
            "skills": {"mend": {"target": {"pick": "first", "side": "allies"}, "hits": [at(1)], "effects": [{"type": "heal", "amount": 50}]}},
        }),
    );
    let events = battle.advance(100);
    assert_eq!((ticks(events, Death), ticks(events, Heal)), (vec![1], vec![]));
    assert_eq!((unit(&battle, 1).state, unit(&battle, 1).life), (State::Dead, 0));
}

#[test]
fn an_area_stays_where_it_was_aimed() {
    let mut battle = battle(
        &["mage", "pusher"],
        &["aimed_at", "beside"],
        json!({
            "units": {"mage": {"ultimate": "meteor", "energy": 0}, "pusher": {"attack": "shove"}, "beside": {"position": 140}},
            "skills": {
                "meteor": {"target": {"pick": "area", "radius": 50}, "hits": [1], "recovery": 5, "effects": [{"type": "damage", "amount": 9}]},
                "shove": {"effects": [{"type": "push", "distance": 200}]},
            },
        }),
    );
    battle.command(Command::Auto(true)).unwrap();
    assert_eq!(brief(battle.advance(61), Damage), [(61, 1, 4, 9)]);
    let area = battle.view(0.0).props().next().unwrap();
    assert_eq!(
        (area.kind, area.position.x, area.radius, unit(&battle, 3).position.x),
        (PropKind::Area, 740.0, 50.0, 940.0)
    );
}

#[test]
fn one_state_but_many_buffs() {
    let mut battle = duel(
        json!([give("stun"), give("poison")]),
        json!({
            "units": {"b": {"stats": {"speed": 100}}},
            "buffs": {
                "stun": {"seconds": 3, "controls": ["stun"]},
                "poison": {"seconds": 3, "percent": {"speed": -30}, "tick": {"every": 1, "effects": [{"type": "damage", "amount": 4}]}},
            },
        }),
    );
    assert_eq!(ticks(battle.advance(130), Damage), [61, 121]);
    assert_eq!((unit(&battle, 2).state, unit(&battle, 2).stat(Stat::Speed)), (State::Stunned, 70.0));
}
