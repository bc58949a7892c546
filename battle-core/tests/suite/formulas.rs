//! Formulas: their arithmetic, their errors and their working.

use celfray_battle::{Content, EventKind};
use serde_json::json;

use crate::kit_bench::*;

/// As H works it out against A. A buff's value may be negative.
fn value_of(formula: &str) -> i64 {
    let bench = skill(json!({"effects": [with(give("note"), json!({"value": formula}))]})).buff("note", json!({}));
    bench.member(H, json!({"skills": {"S": 4}})).run(0.1).0.view(0.0).buffs().next().unwrap().value
}

fn error_of(bench: Bench) -> String {
    let error = Content::parse("c.json", bench.content.to_string().as_bytes()).unwrap_err();
    format!("{}: {}", error.problems()[0].path, error.problems()[0].cause)
}

#[test]
fn arithmetic_is_as_stated() {
    for (formula, expected) in [
        ("min(1.5 * self.attack + 20 * level, target.life / 4)", 230),
        ("2 + 3 * 4 - -1", 15),
        ("7 / 2", 3),
        ("-7 / 2", -3),
        ("self.attack / 3 * 3", 100),
        ("1 / 3 * 3 == 1", 1),
        ("self.attack / self.defence + 5 % 0", 0),
        ("-7 % 3", 2),
        ("round(2.5) + round(-2.5) * 10 + ceil(0.1) * 100 + floor(-0.1) * 1000", -927),
        ("pow(2, 10) + pow(2, -1) * 2 + sqrt(16) + sqrt(-1)", 1029),
        ("pow(self.life, 99) / pow(10, 22)", 100),
        ("pow(self.life, 4) * pow(self.life, 4) / pow(self.life, 7)", 1000),
        ("-pow(self.life, 99)", -1_000_000_000_000),
        ("not 1 < 2 or 3 >= 3 and not false", 1),
        ("clamp(abs(-9), 1, 5) + max(1, 2, 3)", 8),
        ("count(enemies) * 100 + count(allies, unit.life_share < 0.5) * 10 + count(dead_allies)", 310),
        ("sum(allies, unit.life_lost)", 900),
        ("target.distance + target.x + target.is(A) + target.is('B')", 761),
        ("random(5, 5) + time * 60 + wave", 7),
    ] {
        assert_eq!(value_of(formula), expected, "{formula}");
    }
}

#[test]
fn a_condition_picks_its_targets() {
    let effect = with(pure(1), json!({"if": "target.life_left < 0.5 * target.life"}));
    let bench = skill(json!({"target": {"pick": "all"}, "effects": [effect]}))
        .member(A, json!({"life": 500}))
        .member(B, json!({"life": 499}));
    assert_eq!(bench.run(0.1).losses(), [0, 1, 0]);
}

#[test]
fn an_error_names_the_field_the_column_and_the_nearest_name() {
    for (formula, expected) in [
        ("2 * self.atack", "column 10: a unit has no `atack`; the nearest is `attack`"),
        ("targt.life", "column 1: there is no name `targt`; the nearest is `target`"),
        ("1.5 * attack", "column 7: whose `attack`? Write `self.attack` or `target.attack`"),
        ("mni(1, 2)", "column 1: there is no function `mni`; the nearest is `min`"),
        ("min(1)", "column 1: `min` takes 2 to 16 values, not 1"),
        ("(1 + level", "column 11: the formula ends where `)` should be"),
        ("level = 2", "column 7: `=` means nothing in a formula; write `==` to compare"),
        ("1 < level < 3", "column 11: join two comparisons with `and`"),
        ("damage / 2", "column 1: `damage` is known only in a trigger"),
        ("self.stacks(stnu)", "column 13: there is no buff `stnu`; the nearest is `stun`"),
        ("self.has(stunn)", "no unit or buff has the tag `stunn`; the nearest is `stun`"),
        (&"(".repeat(40), "column 34: a formula may nest 32 deep"),
        (&"1+".repeat(501), "column 1001: a formula may have 1000 characters"),
    ] {
        assert_eq!(
            error_of(skill(json!({"effects": [pure(formula)]}))),
            format!("skills.S.effects[0].amount: {expected}")
        );
    }
}

#[test]
fn a_field_that_is_fixed_at_load_takes_only_arithmetic() {
    assert_eq!(skill(json!({"hits": ["1 / 3"], "effects": [pure(1)]})).run(1.0).ticks(EventKind::Damage, A), [21]);
    let error = error_of(skill(json!({"hits": ["level"], "effects": []})));
    assert_eq!(
        error,
        "skills.S.hits[0]: column 1: `level` is known only during a battle, and this field is fixed before that"
    );
}

#[test]
fn a_units_stats_may_be_formulas_of_its_level() {
    let bench = skill(json!({"effects": []}))
        .unit(A, json!({"stats": {"life": "100 * pow(1.1, level - 1)"}}))
        .member(A, json!({"level": 3}));
    assert_eq!(bench.run(0.1).unit(A).max_life, 121);
}

#[test]
fn mitigation_is_content() {
    let hits = |rules| {
        let bench =
            skill(json!({"target": {"pick": "all"}, "effects": [physical(100)]})).patch(json!({"rules": rules}));
        bench
            .member(A, json!({"stats": {"defence": 300}}))
            .member(B, json!({"stats": {"defence": -100}}))
            .run(0.1)
            .losses()
    };
    assert_eq!(hits(json!({})), [25, 150, 100]);
    assert_eq!(hits(json!({"mitigation": "damage - defence / 2"})), [1, 150, 100]);
}

#[test]
fn each_amount_can_show_its_working() {
    let bench = skill(json!({"effects": [{"type": "damage", "amount": "1.5 * self.attack + 20 * level"}]}))
        .buff("ward", json!({"value": 30, "absorbs": true}));
    let bench = bench
        .unit(H, json!({"stats": {"crit": 100, "damage_dealt": 10}}))
        .unit(A, json!({"stats": {"defence": 100}, "passives": ["ward"]}));
    let mut battle = bench.start();
    battle.set_explaining(true);
    let hit = battle.advance(1).iter().position(|event| event.kind == EventKind::Damage).unwrap();
    let working = "1.5 * self.attack + 20 * level [self.attack = 100, level = 1] = 170; damage dealt +10% → 187; critical 200% → 374; \
        defence 100 → 187; ward absorbs 30 → 157";
    assert_eq!(battle.explanation(hit), Some(working));
    assert_eq!(battle.state_hash(), bench.run(0.0).0.state_hash());
}
