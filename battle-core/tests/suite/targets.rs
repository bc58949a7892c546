//! Each way of picking targets.

use celfray_battle::EventKind::{Damage, Shield};
use serde_json::{Value, json};

use crate::arena::*;

/// Whom hero 1 reaches. Its friend is 2. Enemies 3 to 6 stand at 300, 100, 200 and 400 from the centre.
fn picked(target: Value) -> Vec<u32> {
    let mut battle = battle(
        &["a", "friend"],
        &["p", "q", "r", "s"],
        json!({
            "units": {
                "a": {"attack": "test"},
                "p": {"position": 300, "row": "back", "stats": {"life": 500, "attack": 70}},
                "q": {"position": 100, "row": "middle"},
                "r": {"position": 200, "row": "middle", "stats": {"life": 40}},
                "s": {"position": 400, "row": "back"},
            },
            "skills": {"test": {"target": target, "effects": [{"type": "shield", "amount": 1}]}},
            "stages": {"s": {"waves": [[{"unit": "p", "life": 50}, {"unit": "q"}, {"unit": "r"}, {"unit": "s", "energy": 9}]]}},
        }),
    );
    brief(battle.advance(1), Shield).iter().map(|event| event.2).collect()
}

#[test]
fn each_pick_finds_its_units() {
    for (target, units) in [
        (json!({"pick": "nearest"}), vec![4]),
        (json!({"pick": "nearest", "count": 2}), vec![4, 5]),
        (json!({"pick": "farthest"}), vec![6]),
        (json!({"pick": "first"}), vec![3]),
        (json!({"pick": "front_row"}), vec![4, 5]),
        (json!({"pick": "back_row"}), vec![3, 6]),
        (json!({"pick": "back_row", "count": 1}), vec![3]),
        (json!({"pick": "lowest"}), vec![3]),
        (json!({"pick": "lowest", "by": "life_left"}), vec![5]),
        (json!({"pick": "highest", "by": "attack"}), vec![3]),
        (json!({"pick": "highest", "by": "energy"}), vec![6]),
        (json!({"pick": "area", "radius": 200}), vec![3, 4, 5]),
        (json!({"pick": "all"}), vec![3, 4, 5, 6]),
        (json!({"pick": "all", "side": "allies"}), vec![1, 2]),
        (json!({"pick": "all", "side": "allies", "not_self": true}), vec![2]),
        (json!({"pick": "self"}), vec![1]),
    ] {
        assert_eq!(picked(target.clone()), units, "{target}");
    }
}

#[test]
fn random_picks_are_distinct_and_even() {
    assert_eq!(picked(json!({"pick": "random", "count": 3})).len(), 3);
    let mut battle = battle(
        &["a"],
        &["b", "b", "b"],
        json!({
            "units": {"a": {"attack": "hit", "interval": at(1)}, "b": {"stats": {"life": 99999}}},
            "skills": {"hit": {"target": {"pick": "random"}}},
        }),
    );
    let hits = brief(battle.advance(3000), Damage);
    assert!((2..=4).all(|enemy| (900..1100).contains(&hits.iter().filter(|hit| hit.2 == enemy).count())));
}

#[test]
fn a_blow_whose_target_fell_goes_to_another_only_within_reach() {
    for (range, expected) in [(300, vec![(31, 1, 4, 10)]), (250, vec![])] {
        let mut battle = battle(
            &["slow", "killer"],
            &["near", "far"],
            json!({
                "units": {"slow": {"attack": "swing"}, "killer": {"attack": "hit", "stats": {"attack": 100}}, "far": {"position": 200}},
                "skills": {"swing": {"range": range, "hits": [0.5], "effects": [{"type": "damage", "percent": 100}]}},
            }),
        );
        assert_eq!(brief(battle.advance(60), Damage)[1..], expected);
    }
}
