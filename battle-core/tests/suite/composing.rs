//! The parts of the content model that no kit uses.

use celfray_battle::EventKind::{BuffLost, Damage, Death, StacksLost};
use celfray_battle::Stat;
use serde_json::json;

use crate::kit_bench::*;

#[test]
fn a_trigger_may_watch_other_allies_or_enemies() {
    let energy = |of| {
        let bench = passive(
            json!({"trigger": {"on": "hurt", "of": of, "effects": [{"type": "energy", "amount": "damage", "target": {"pick": "self"}}]}}),
        );
        let bench = bench
            .does(A, 0.1, pure(1))
            .does(B, 0.1, with(pure(20), json!({"target": {"pick": "farthest"}})))
            .does(P, 0.1, pure(300));
        bench.run(0.5).unit(H).energy
    };
    assert_eq!(["self", "allies", "enemies"].map(energy), [1, 20, 300]);
}

#[test]
fn acting_interruption_dodging_and_healing_set_off_triggers() {
    let note =
        |on, amount| json!({"on": on, "effects": [{"type": "energy", "amount": amount, "target": {"pick": "self"}}]});
    let bench = passive(
        json!({"triggers": [note("act", 1), note("dodge", 10), note("healed", 100), note("interrupted", 500)]}),
    );
    let bench =
        bench.skill("S", json!({"hits": [0.9], "effects": []})).member(H, json!({"life": 9, "stats": {"dodge": 100}}));
    let heal = json!({"type": "heal", "amount": 5, "target": {"pick": "first", "side": "allies"}});
    let bench = bench.does(A, 0.1, physical(100)).does(P, 0.2, heal).does(B, 0.3, stun(2.0));
    assert_eq!([0.0, 0.1, 0.2, 0.3].map(|seconds| bench.run(seconds).unit(H).energy), [1, 11, 111, 611]);
}

#[test]
fn a_buff_acts_only_while_its_if_holds() {
    let bench = passive(json!({"if": "holder.life_share < 0.85", "add": {"damage_taken": -50}}));
    assert_eq!(bench.strikes(A).run(3.0).hits(H), [100, 100, 50]);
}

#[test]
fn a_formula_of_the_time_is_looked_at_four_times_a_second() {
    assert_eq!(passive(json!({"until": "time >= 0.9"})).run(2.0).ticks(BuffLost, H), [61]);
}

#[test]
fn a_live_change_does_not_feed_on_itself() {
    let fight = passive(json!({"add": {"attack": "self.attack / 2"}})).strikes(A).run(3.0);
    assert_eq!(fight.stat(H, Stat::Attack), 150.0);
}

#[test]
fn stacks_may_set_off_a_burst() {
    let burst = json!({"on": "gained", "if": "stacks == 3", "effects": [pure("50 * stacks"), {"type": "dispel", "buff": "mark", "stacks": 2}]});
    let bench = skill(json!({"hits": [0, 0.1, 0.2, 0.3, 0.4], "effects": [give("mark")]}))
        .buff("mark", json!({"stacking": "stack", "trigger": burst}));
    let fight = bench.run(1.0);
    assert_eq!((fight.hits(A), fight.ticks(Damage, A)), (vec![150, 150], vec![13, 25]));
}

#[test]
fn a_group_has_an_else_and_targets_are_numbered_by_distance() {
    let group = json!({"type": "group", "if": "number == 2", "effects": [pure(7)], "else": [pure("target.distance")]});
    assert_eq!(
        skill(json!({"target": {"pick": "all"}, "effects": [group, pure("30 / targets")]})).run(0.1).losses(),
        [90, 17, 410]
    );
}

#[test]
fn a_rotation_passes_over_an_entry_whose_if_fails() {
    let bench = skill(json!({"effects": [pure(1)]})).strikes(H);
    let bench =
        bench.unit(H, json!({"opening": [], "rotation": [{"skill": "S", "if": "target.life_left < 850"}, "strike"]}));
    assert_eq!(bench.run(4.0).hits(A), [100, 100, 1, 100, 1]);
}

#[test]
fn tenacity_energy_gain_and_crit_damage_count() {
    let bench = skill(json!({"effects": [physical(100), stun(2.0), {"type": "energy", "amount": 100}]}));
    let bench = bench
        .member(H, json!({"stats": {"crit": 100, "crit_damage": 50}}))
        .member(A, json!({"stats": {"tenacity": 25, "energy_gain": 30}}));
    let fight = bench.run(3.0);
    assert_eq!((fight.hits(A), fight.ticks(BuffLost, A), fight.unit(A).energy), (vec![250], vec![91], 130));
}

#[test]
fn the_undying_keep_one_life_and_a_loss_of_life_kills_only_if_it_may() {
    let bench = passive(json!({"seconds": 1, "controls": ["undying"]})).member(H, json!({"life": 50})).strikes(A);
    assert_eq!((bench.run(2.0).hits(H), bench.run(2.0).ticks(Death, H)), (vec![49, 100], vec![91]));
    let life = |can_kill| {
        skill(json!({"effects": [{"type": "lose_life", "percent": 500, "can_kill": can_kill}]})).run(0.1).unit(A).life
    };
    assert_eq!([false, true].map(life), [1, 0]);
}

#[test]
fn a_summon_takes_stats_from_its_summoner_and_can_serve_it() {
    let summon =
        json!({"type": "summon", "unit": "pet", "offset": -30, "stats": {"attack": "self.attack / 2 + level"}});
    let bench = skill(json!({"effects": [summon]}))
        .patch(json!({"units": {"pet": with(kind_of_unit(), json!({"attack": "tend"}))}}));
    let bench = bench.skill(
        "tend",
        json!({"target": {"pick": "summoner"}, "effects": [{"type": "heal", "amount": "self.attack + level"}]}),
    );
    let fight = bench.member(H, json!({"life": 1, "skills": {"S": 3}})).run(0.5);
    assert_eq!((fight.x(7), fight.heals(H)), (570.0, vec![56]));
}

#[test]
fn a_buff_may_outlast_the_wave() {
    let bench = passive(
        json!({"outlasts_wave": true, "add": {"attack": "10 * value"}, "trigger": {"on": "kill", "effects": [{"type": "value", "add": 1}]}}),
    );
    let bench = bench
        .skill("S", json!({"effects": [pure(1000)]}))
        .patch(json!({"stages": {"bench": {"waves": [[{"unit": "A"}], [{"unit": "A"}], [{"unit": "A"}]]}}}));
    assert_eq!(bench.run(20.0).stat(H, Stat::Attack), 130.0);
}

#[test]
fn a_selector_may_name_a_units_role() {
    let effects = [("giver", 1), ("holder", 2), ("subject", 3), ("other", 4)]
        .map(|(role, amount)| with(pure(amount), json!({"target": {"pick": role}})));
    let bench = skill(json!({"target": {"pick": "farthest"}, "effects": [give("spy")]}));
    let bench = bench.buff("spy", json!({"trigger": {"on": "hurt", "of": "allies", "effects": effects}}));
    let fight = bench.does(P, 0.5, pure(9)).run(1.0);
    assert_eq!([H, C, A, P].map(|id| fight.hits(id)), [vec![1], vec![2], vec![9, 3], vec![4]]);
}

#[test]
fn a_trigger_may_act_as_the_giver() {
    let bomb = |by| {
        let blast = json!({"on": "end", "by": by, "effects": [magic(100)]});
        let bench = skill(json!({"effects": [give("bomb")]})).buff("bomb", json!({"seconds": 1, "trigger": blast}));
        let fight = bench.member(H, json!({"stats": {"damage_dealt": 50}})).run(2.0);
        (fight.hits(A), fight.0.totals()[0].damage)
    };
    assert_eq!(["holder", "giver"].map(bomb), [(vec![100], 0), (vec![150], 150)]);
}

#[test]
fn a_guardian_takes_a_share_of_what_is_left_of_a_hit() {
    let share = json!({"type": "lose_life", "amount": "damage", "can_kill": true, "target": {"pick": "giver"}});
    let link = json!({"blocks": "0.3 * damage", "trigger": {"on": "absorb", "by": "other", "effects": [share]}});
    let bench = skill(json!({"target": {"pick": "lowest", "side": "allies"}, "effects": [give("link")]}));
    let bench = bench.buff("link", link).member(P, json!({"stats": {"damage_taken": -50}}));
    let fight = bench.does(A, 0.5, with(pure(100), json!({"target": {"pick": "lowest"}}))).run(1.0);
    assert_eq!((fight.hits(P), fight.hits(H), fight.unit(P).shield), (vec![35], vec![15], 0));
}

#[test]
fn a_block_may_be_flat_or_a_ceiling() {
    let hits = |blocks| passive(json!({"blocks": blocks})).strikes(A).run(1.0).hits(H);
    assert_eq!(["20", "500", "damage - 0.03 * holder.life"].map(hits), [[80], [0], [30]]);
}

#[test]
fn a_dispel_may_steal_or_spread_with_the_time_left() {
    let run = |more| {
        let dispel = with(json!({"type": "dispel", "tag": "boon"}), more);
        let rage = json!({"seconds": 3, "tags": ["boon"], "stacking": "stack", "percent": {"attack": 10}});
        let bench = skill(json!({"hits": [1], "effects": [dispel]})).buff("rage", rage);
        bench.does(A, 0.0, with(give_self("rage"), json!({"stacks": 3})))
    };
    let attacks = |bench: &Bench| [H, A, B].map(|id| bench.run(2.0).stat(id, Stat::Attack));
    let steal = run(json!({"to": {"pick": "self"}, "stacks": 2}));
    assert_eq!(attacks(&steal), [120.0, 110.0, 100.0]);
    assert_eq!(steal.run(4.0).ticks(BuffLost, H), [181]);
    assert_eq!(steal.run(2.0).events(StacksLost, A).map(|event| event.amount).collect::<Vec<_>>(), [1]);
    assert_eq!(attacks(&run(json!({"to": area(150), "copy": true}))), [100.0, 130.0, 130.0]);
}

#[test]
fn a_buff_that_is_passed_on_keeps_its_strength_and_its_next_tick() {
    let tick = json!({"every": 1, "effects": [{"type": "damage", "kind": "pure", "percent": 100, "of": "attack"}]});
    let fever = json!({"seconds": 2, "add": {"magic": "self.attack"}, "tick": tick});
    let steal = json!({"hits": [0.5], "effects": [{"type": "dispel", "buff": "fever", "to": {"pick": "self"}}]});
    let bench = skill(steal).buff("fever", fever).unit(A, json!({"stats": {"life": 1000, "attack": 7}}));
    let bench = bench.does(A, 0.0, give_self("fever"));
    assert_eq!(bench.run(1.0).stat(H, Stat::Magic), 107.0);
    let fight = bench.run(3.0);
    assert_eq!(
        fight.events(Damage, H).map(|event| (event.tick, event.amount)).collect::<Vec<_>>(),
        [(61, 7), (121, 7)]
    );
}

#[test]
fn a_buff_that_is_used_up_takes_the_stacks_of_all_its_givers_and_hides_no_other_buff() {
    for (on, blocks, taken) in [("hurt", "0", 100), ("absorb", "10", 90)] {
        let gain = |amount| json!([{"type": "energy", "amount": amount, "target": {"pick": "holder"}}]);
        // Only the second giver's stack acts.
        let ward = json!({"stacking": "stack", "add": {"magic": "self.attack"}, "if": "giver.attack > 50", "blocks": blocks,
                          "trigger": {"on": on, "once": true, "effects": gain(1)}});
        let later = json!({"blocks": 5, "trigger": {"on": on, "effects": gain(10)}});
        let to_hero = |buff| with(give(buff), json!({"target": {"pick": "first", "side": "allies"}}));
        let bench = skill(json!({"effects": []})).buff("ward", ward).buff("later", later);
        let bench = bench.unit(P, json!({"stats": {"life": 1000, "attack": 7}})).does(P, 0.0, to_hero("ward"));
        let both = json!({"type": "group", "effects": [to_hero("ward"), to_hero("later")]});
        let fight = bench.does(Q, 0.2, both).strikes(A).run(1.0);
        assert_eq!((fight.hits(H), fight.unit(H).energy, fight.has(H, "ward")), (vec![taken - 5], 11, false), "{on}");
    }
}

#[test]
fn life_that_is_taken_outright_counts_in_the_totals() {
    let fight = skill(json!({"effects": [{"type": "lose_life", "amount": 5000, "can_kill": true}]})).run(1.0);
    assert_eq!((fight.0.totals()[0].damage, fight.0.totals()[3].damage_taken), (1000, 1000));
}

#[test]
fn each_of_several_low_life_triggers_fires_at_its_own_share() {
    let at =
        |below, amount| json!({"on": "low_life", "below": below, "effects": [{"type": "energy", "amount": amount}]});
    let bench = passive(json!({"trigger": at(85, 1)})).buff("other", json!({"trigger": at(65, 10)}));
    let bench = bench.unit(H, json!({"passives": ["passive", "other"]})).strikes(A);
    assert_eq!([1.0, 2.0, 3.0, 4.0].map(|seconds| bench.run(seconds).unit(H).energy), [0, 1, 1, 11]);
}

#[test]
fn events_in_parts_are_those_of_one_run() {
    let mut whole = passive(json!({})).strikes(A).start();
    let (mut parted, mut events, mut parts) = (whole.clone(), Vec::new(), 0);
    parted.advance_with(u32::MAX, |_, part| {
        events.extend_from_slice(part);
        parts += 1;
    });
    assert!(parts > 1);
    assert_eq!(events, whole.run_to_end());
}
