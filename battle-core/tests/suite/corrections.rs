//! Results that version 1 of the rules got wrong. `released` checks that its replays keep them.

use celfray_battle::EventKind::{Capped, Damage, Death, NoRoom, Revive, Summon, Ultimate};
use celfray_battle::{Command, Content, Limit, Outcome, Stat, UnitId};
use serde_json::{Value, json};

use crate::arena::load;
use crate::kit_bench::*;

fn poison(stacking: &str) -> Value {
    json!({"seconds": 4, "stacking": stacking, "tick": {"every": 1, "effects": [{"type": "damage", "kind": "pure", "percent": 100}]}})
}

fn summoning(summon: Value, unit: Value) -> Bench {
    skill(json!({"effects": [with(json!({"type": "summon", "unit": "pet"}), summon)]}))
        .patch(json!({"units": {"pet": with(kind_of_unit(), unit)}}))
}

#[test]
fn a_life_auras_bonus_lasts_into_the_next_wave() {
    let bench = passive(json!({"aura": {"buff": "big"}})).buff("big", json!({"percent": {"life": 50}}));
    let bench = bench
        .skill("S", json!({"effects": [pure(1000)]}))
        .patch(json!({"stages": {"bench": {"waves": [[{"unit": "A"}], [{"unit": "A"}]]}}}));
    let fight = bench.run(5.0);
    assert_eq!((fight.0.wave().0, fight.unit(H).life), (2, 1500));
}

#[test]
fn a_hit_triggers_damage_sets_off_no_hit_trigger() {
    let triggers = [10, 20].map(|amount| json!({"on": "hit", "effects": [pure(amount)]}));
    assert_eq!(
        passive(json!({"triggers": triggers})).skill("S", json!({"effects": [physical(100)]})).run(0.5).hits(A),
        [100, 10, 20]
    );
}

#[test]
fn each_shield_has_its_own_end_and_the_soonest_goes_first() {
    let hits = |seconds| {
        let shields = json!([{"type": "shield", "amount": 1}, {"type": "shield", "amount": 500, "seconds": seconds}]);
        skill(json!({"target": {"pick": "self"}, "effects": shields})).strikes(A).run(2.0).hits(H)
    };
    assert_eq!([0.1, 1.0].map(hits), [[99, 100], [0, 99]]);
}

#[test]
fn a_weaker_giver_never_weakens_a_tick_and_a_stronger_one_takes_it_over() {
    let hits = |attack| {
        let bench =
            skill(json!({"effects": [give("poison")]})).buff("poison", poison("refresh")).does(P, 1.5, give("poison"));
        bench.member(P, json!({"stats": {"attack": attack}})).run(3.0).hits(A)
    };
    assert_eq!([1, 200].map(hits), [[100, 100, 100], [100, 200, 200]]);
}

#[test]
fn each_stack_keeps_its_givers_strength() {
    let bench = skill(json!({"hits": [0, 0.1, 0.2, 0.3], "effects": [give("poison")]})).buff("poison", poison("stack"));
    let bench = bench
        .member(H, json!({"stats": {"attack": 1}}))
        .uses(P, json!({"hits": [1.5, 2.5], "effects": [give("poison")]}));
    let fight = bench.run(3.0);
    // The sixth stack takes the place of a weak one.
    assert_eq!(fight.hits(A), [4, 4, 100, 3, 200]);
    assert_eq!(fight.0.view(0.0).buffs().map(|buff| buff.stacks).collect::<Vec<_>>(), [5]);
}

#[test]
fn a_buffs_numbers_are_fixed_unless_it_is_live() {
    let hits = |live| {
        let bench = skill(json!({"effects": [give("poison"), give_self("strong")]}))
            .buff("strong", json!({"add": {"attack": 50}}));
        bench.buff("poison", with(poison("refresh"), json!({"live": live}))).run(1.0).hits(A)
    };
    assert_eq!([false, true].map(hits), [[100], [150]]);
}

#[test]
fn a_dodge_avoids_later_effects_whatever_their_target() {
    let effects = [physical(100), stun(2.0)].map(|effect| with(effect, json!({"target": area(120)})));
    assert_eq!(
        skill(json!({"effects": effects})).member(A, json!({"stats": {"dodge": 100}})).run(0.5).holders("stun"),
        [false, true, false]
    );
}

#[test]
fn a_shot_leaves_a_corpse() {
    let shot = json!({"type": "shot", "speed": 900, "delay": 1, "effects": [with(physical(100), json!({"target": area(100)}))]});
    let bench = passive(json!({"trigger": {"on": "death", "effects": [shot]}})).member(H, json!({"life": 50}));
    assert_eq!(bench.strikes(A).run(2.0).ticks(Damage, A), [91]);
}

#[test]
fn totals_and_lifesteal_count_life_really_taken_from_enemies() {
    let bench = skill(json!({"effects": [pure(90_000), with(pure(300), json!({"target": {"pick": "self"}}))]}));
    let fight =
        bench.member(H, json!({"life": 500, "stats": {"lifesteal": 100}})).member(A, json!({"life": 7})).run(0.5);
    assert_eq!((fight.0.totals()[0].damage, fight.0.totals()[3].damage_taken, fight.heals(H)), (7, 7, vec![7]));
}

#[test]
fn what_a_unit_started_before_a_charm_keeps_its_side() {
    let storm =
        json!({"seconds": 3, "tick": {"every": 1, "effects": [with(magic(50), json!({"target": {"pick": "all"}}))]}});
    let bench = skill(json!({"effects": [give_self("storm")]}))
        .buff("storm", storm)
        .buff("charm", json!({"controls": ["charm"]}));
    let fight = bench.does(A, 1.2, give("charm")).run(3.0);
    assert_eq!((fight.losses(), fight.hits(P)), ([150; 3], vec![]));
}

#[test]
fn a_hero_walks_into_range_to_cast() {
    let bench = skill(json!({"effects": []})).skill("near", json!({"range": 100, "effects": [physical(100)]}));
    let bench = bench.unit(Q, json!({"ultimate": "near", "stats": {"speed": 100}})).member(Q, json!({"energy": 1000}));
    for command in [Command::Auto(true), Command::Cast(UnitId(Q))] {
        let mut battle = bench.start();
        battle.command(command).unwrap();
        battle.advance(200);
        let fight = Fight(battle);
        assert_eq!((fight.ticks(Ultimate, A), fight.x(Q)), (vec![109], 580.0));
    }
}

#[test]
fn a_summon_may_keep_its_side_standing() {
    let outcome = |stands| {
        let split = json!({"trigger": {"on": "death", "effects": [{"type": "summon", "unit": "B", "keeps_side_standing": stands}]}});
        let bench = skill(json!({"target": {"pick": "all"}, "effects": [pure(5000)]})).buff("split", split);
        bench.unit(A, json!({"passives": ["split"]})).run(1.0).0.outcome()
    };
    assert_eq!([false, true].map(outcome), [Some(Outcome::Win), None]);
}

#[test]
fn a_trigger_may_be_limited_to_a_wave_or_a_battle() {
    let revivals = |limit: &str| {
        let bench =
            passive(json!({"trigger": {"on": "death", limit: 1, "effects": [{"type": "revive", "amount": 10}]}}));
        let bench =
            bench.skill("S", json!({"hits": [1], "effects": []})).does(P, 0.5, pure(5000)).does(A, 0.1, pure(5000));
        let waves = json!([[{"unit": "A", "post": [680, 0]}], [{"unit": "A", "post": [680, 0]}]]);
        bench.patch(json!({"stages": {"bench": {"waves": waves}}})).run(20.0).ticks(Revive, H).len()
    };
    assert_eq!(["per_battle", "per_wave"].map(revivals), [1, 2]);
}

#[test]
fn a_summon_arrives_with_its_bonuses_in_a_full_bar() {
    let bench = summoning(json!({}), json!({"passives": ["hardy"]})).buff("hardy", json!({"percent": {"life": 50}}));
    let bench = bench.buff("banner", json!({"aura": {"buff": "hardy"}})).unit(P, json!({"passives": ["banner"]}));
    assert_eq!(bench.run(0.5).unit(7).life, 2000);
}

#[test]
fn a_revivals_share_is_of_the_maximum_without_the_deaths_buffs() {
    let raise = json!({"type": "revive", "percent": 100, "target": {"pick": "first", "side": "allies", "dead": true}});
    let bench = skill(json!({"effects": []})).buff("withered", json!({"percent": {"life": -60}})).does(P, 1.0, raise);
    assert_eq!(bench.does(A, 0.1, give("withered")).does(B, 0.2, pure(600)).run(1.5).unit(H).life, 1000);
}

#[test]
fn a_dead_summon_frees_its_place() {
    let bench = summoning(json!({}), json!({"opening": ["sting"]}))
        .skill("sting", json!({"effects": [give("poison")]}))
        .buff("poison", poison("refresh"));
    let bench = bench
        .unit(H, json!({"opening": ["S", "idle", "S"]}))
        .does(A, 1.0, pure(5000))
        .patch(json!({"rules": {"max_summons": 1}}));
    let fight = bench.run(2.5);
    assert_eq!((fight.ticks(Death, 7), fight.ticks(Summon, 8)), (vec![61], vec![121]));
}

#[test]
fn each_taunter_holds_for_its_own_time() {
    let taunt = |seconds| with(give("taunt"), json!({"seconds": seconds}));
    let bench = skill(json!({"effects": []}))
        .buff("taunt", json!({"controls": ["taunt"]}))
        .does(Q, 0.0, taunt(5))
        .does(P, 1.7, taunt(1));
    let fight = bench.strikes(A).run(7.0);
    assert_eq!([H, P, Q].map(|id| fight.ticks(Damage, id)), [vec![31, 391], vec![151], vec![91, 211, 271, 331]]);
}

#[test]
fn ordinary_content_meets_no_capacity() {
    let gear: Vec<String> = (0..40).map(|number| format!("gear{number}")).collect();
    let bench = gear.iter().fold(summoning(json!({"count": 30}), json!({})), |bench, name| {
        bench.buff(name, json!({"add": {"defence": "level"}}))
    });
    let fight = bench.unit(A, json!({"passives": gear})).does(P, 0.1, stun(1.0)).run(0.5);
    assert!(fight.has(A, "stun") && fight.0.events().iter().all(|event| event.kind != NoRoom));
    assert_eq!((fight.0.view(0.0).units().count(), fight.stat(A, Stat::Defence)), (36, 40.0));
}

#[test]
fn a_stated_capacity_that_cannot_be_met_is_a_warning() {
    let content = load(&summoning(json!({"count": 5}), json!({})).patch(json!({"rules": {"max_summons": 4}})).content);
    assert_eq!(content.warnings(), ["skills.S: it summons more than `rules.max_summons` allows"]);
}

#[test]
fn an_end_forced_by_the_work_limit_says_so() {
    let repeat = |inner: Value| json!({"type": "group", "times": 64, "effects": [inner]});
    let fight =
        skill(json!({"effects": [repeat(repeat(repeat(repeat(json!({"type": "energy", "amount": 0})))))]})).run(1.0);
    assert_eq!((fight.0.outcome(), fight.0.ended_by()), (Some(Outcome::TimeOut), Some(Limit::Work)));
    let fight = skill(json!({"effects": []})).run(130.0);
    assert_eq!((fight.0.outcome(), fight.0.ended_by()), (Some(Outcome::TimeOut), None));
}

#[test]
fn amounts_reach_a_million_million_and_a_cut_is_told() {
    let bench =
        skill(json!({"effects": [pure(4e11), pure("5 * target.life")]})).member(A, json!({"stats": {"life": 1e12}}));
    let fight = bench.member(B, json!({"life": 1001})).run(0.1);
    assert_eq!(fight.hits(A), [400_000_000_000, 1_000_000_000_000]);
    assert_eq!(
        [A, B].map(|id| fight.events(Capped, id).map(|event| event.amount).collect::<Vec<_>>()),
        [[5_000_000_000_000], [1001]]
    );
    assert_eq!(fight.0.matchup().warnings(), ["`B` has a `life` of 1001, which is cut to 1000"]);
}

#[test]
fn a_stat_past_the_limit_is_named_at_load() {
    let bench = || skill(json!({"effects": []}));
    let grown = bench().unit(A, json!({"growth": {"life": 1e9}})).member(A, json!({"level": 2001}));
    assert_eq!(
        load(&grown.content).warnings(),
        ["stages.bench: at level 2001, a stat of `A` is 2000000001000, which is cut to its limit"]
    );
    let stated = bench().unit(A, json!({"stats": {"life": 2e12}})).content.to_string();
    assert!(Content::parse("c", stated.as_bytes()).unwrap_err().to_string().contains("from 0 to 1000000000000"));
}
