//! Skills that are typical of the genre, each written as content alone.

use celfray_battle::EventKind::{BuffGained, BuffLost, Damage, Death, Dodge, Heal};
use celfray_battle::Stat;
use serde_json::json;

use crate::kit_bench::*;

#[test]
fn team_ward() {
    let ward = json!({"type": "shield", "percent": 500, "of": "attack", "seconds": 8});
    let fight = skill(json!({"target": {"pick": "all", "side": "allies"}, "effects": [ward]})).strikes(A).run(6.0);
    assert_eq!(fight.hits(H), [0, 0, 0, 0, 0, 100]);
    assert_eq!(fight.unit(Q).shield, 500);
}

#[test]
fn ground_slam() {
    let fight =
        skill(json!({"target": area(120), "effects": [physical(130), {"type": "push", "distance": 100}]})).run(1.0);
    assert_eq!(fight.losses(), [130, 130, 0]);
    assert_eq!([A, B, C].map(|id| fight.x(id)), [780.0, 880.0, 1000.0]);
}

#[test]
fn brace() {
    let brace = json!({"seconds": 5, "add": {"damage_taken": -65}, "immune": ["stun", "freeze", "airborne", "root", "silence", "disarm", "taunt", "charm", "fear"]});
    let bench = skill(json!({"effects": [give_self("brace")]}))
        .buff("brace", brace)
        .member(H, json!({"stats": {"defence": 100}}));
    let bench = bench.strikes(A).does(B, 0.2, stun(9.0));
    assert_eq!(bench.run(6.0).hits(H), [17, 17, 17, 17, 17, 50]);
    assert!(!bench.run(1.0).has(H, "stun"));
}

#[test]
fn cut_cut_spin() {
    let effects = [
        with(physical(100), json!({"if": "hit < 3"})),
        with(physical(200), json!({"if": "hit == 3", "target": around_self(200)})),
    ];
    let bench = skill(json!({"hits": [0.2, 0.5, 1.0], "effects": effects}));
    assert_eq!([A, B, C].map(|id| bench.run(2.0).hits(id)), [vec![100, 100, 200], vec![200], vec![]]);
    assert_eq!(bench.does(B, 0.3, stun(2.0)).run(2.0).losses(), [100, 0, 0]);
}

#[test]
fn wounded_fury() {
    let bench = passive(json!({"live": true, "percent": {"attack": "90 * (1 - holder.life_share)"}}))
        .member(H, json!({"life": 500}));
    let heal = json!({"type": "heal", "amount": 400, "target": {"pick": "first", "side": "allies"}});
    let bench = bench.unit(H, json!({"opening": []})).strikes(H).does(P, 1.0, heal);
    assert_eq!(bench.run(2.0).hits(A), [145, 109]);
}

#[test]
fn refuse_death() {
    let bench = passive(json!({"trigger": {"on": "fatal", "per_battle": 1, "effects": [give("safe")]}}));
    let bench = bench
        .buff("safe", json!({"seconds": 4, "controls": ["invulnerable"]}))
        .member(H, json!({"life": 50, "energy": 900}))
        .strikes(A);
    let fight = bench.run(4.0);
    assert_eq!((fight.unit(H).life, fight.unit(H).energy, fight.0.totals()[3].kills), (1, 900, 0));
    assert!(fight.ticks(Death, H).is_empty());
    assert_eq!(bench.run(6.0).ticks(Death, H), [331]);
}

#[test]
fn stored_wrath() {
    let blow = json!({"type": "damage", "percent": 140, "amount": "2 * self.value(wrath)", "if": "hit == 2", "target": around_self(200)});
    let channel = json!({"hits": [0, 2], "immune": ["stun"], "effects": [with(give_self("wrath"), json!({"if": "hit == 1"})), blow]});
    let wrath = json!({"seconds": 2, "trigger": {"on": "damaged", "effects": [{"type": "value", "add": "damage"}]}});
    assert_eq!(skill(channel).buff("wrath", wrath).strikes(A).run(2.0).losses(), [540, 540, 0]);
}

#[test]
fn rise_again() {
    let effects = [json!({"type": "revive", "percent": 60}), with(stun(3.0), json!({"target": around_self(150)}))];
    let fight = passive(json!({"trigger": {"on": "death", "per_battle": 1, "effects": effects}}))
        .member(H, json!({"life": 50}))
        .strikes(A)
        .run(1.0);
    assert_eq!((fight.unit(H).life, fight.holders("stun")), (600, [true, false, false]));
}

#[test]
fn shared_pain() {
    let mark = with(give("marked"), json!({"target": {"pick": "lowest", "by": "life_left"}}));
    let share = with(pure("0.7 * damage"), json!({"target": {"pick": "all", "where": "target.own_stacks(marked)"}}));
    let bench =
        passive(json!({"triggers": [{"on": "wave", "effects": [mark]}, {"on": "damaged", "effects": [share]}]}));
    let fight = bench
        .buff("marked", json!({"seconds": 15}))
        .member(B, json!({"life": 600}))
        .does(P, 0.1, pure(500))
        .strikes(A)
        .run(2.0);
    assert_eq!((fight.hits(A), fight.hits(B)), (vec![500], vec![70, 70]));
}

#[test]
fn throat_leap() {
    let effects =
        json!([{"type": "move", "offset": 60}, physical(110), {"type": "energy", "amount": "-target.energy / 2"}]);
    let fight = skill(json!({"target": {"pick": "highest", "by": "energy"}, "effects": effects}))
        .member(C, json!({"energy": 600}))
        .run(0.5);
    assert_eq!((fight.x(H), fight.losses(), fight.unit(C).energy), (1060.0, [0, 0, 110], 300));
}

#[test]
fn shadow_skin() {
    let skin = json!({"value": "2 * self.attack", "absorbs": true, "add": {"haste": 30}});
    let bench = skill(json!({"effects": [give_self("skin")]})).buff("skin", skin).strikes(A);
    assert_eq!([1.4, 1.5].map(|seconds| bench.run(seconds).stat(H, Stat::Haste)), [30.0, 0.0]);
    assert_eq!((bench.run(1.0).unit(H).shield, bench.run(3.0).hits(H)), (100, vec![0, 0, 100]));
}

#[test]
fn mage_hunter() {
    let softest = json!({"pick": "lowest", "by": "defence"});
    let target = with(softest.clone(), json!({"where": "target.has(caster)", "else": softest}));
    let bench = skill(json!({"target": target, "effects": [physical(200), stun(3.0)]}))
        .member(C, json!({"stats": {"defence": 50}}));
    let bench = bench.unit(Q, json!({"tags": ["caster"]}));
    assert_eq!(bench.run(1.0).losses(), [200, 0, 0]);
    let fight = bench.unit(C, json!({"tags": ["caster"]})).run(1.0);
    assert_eq!((fight.losses(), fight.holders("stun")), ([0, 0, 133], [false, false, true]));
}

#[test]
fn seven_cuts() {
    let effects =
        [with(give_self("safe"), json!({"if": "hit == 1"})), with(physical(80), json!({"target": {"pick": "random"}}))];
    let bench = skill(json!({"hits": [0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.2], "effects": effects}));
    let fight = bench.buff("safe", json!({"seconds": 1.2, "controls": ["invulnerable"]})).strikes(A).run(1.4);
    assert_eq!((fight.losses().iter().sum::<i64>(), fight.unit(H).life), (560, 1000));
    assert!(fight.losses().iter().filter(|&&loss| loss > 0).count() > 1);
}

#[test]
fn fourth_wound() {
    let bench =
        passive(json!({"trigger": {"on": "hit", "if": "is_critical", "effects": [{"type": "value", "add": 1}]}}));
    let reset = json!({"type": "value", "buff": "passive", "set": 0, "target": {"pick": "self"}});
    let bench = bench
        .skill("finish", json!({"effects": [reset, with(physical(80), json!({"amount": "0.15 * target.life"}))]}))
        .strikes(H);
    let bench = bench.unit(H, json!({"opening": [], "priority": [{"skill": "finish", "if": "self.value(passive) >= 4"}], "stats": {"crit": 100}}));
    assert_eq!(bench.run(4.2).hits(A), [200, 200, 200, 200, 460]);
}

#[test]
fn keen_mind() {
    let own = json!({"target": {"pick": "self"}});
    let effects = [
        with(json!({"type": "heal", "percent": 6, "of": "life"}), own.clone()),
        with(json!({"type": "energy", "amount": 25}), own),
    ];
    let bench = passive(json!({"trigger": {"on": "hit", "if": "is_critical", "effects": effects}})).strikes(H);
    let fight = bench
        .member(H, json!({"life": 1, "stats": {"crit": 50}}))
        .member(A, json!({"stats": {"life": 9000}}))
        .run(13.0);
    let crits: Vec<u32> = fight.events(Damage, A).filter(|hit| hit.critical).map(|hit| hit.tick).collect();
    assert!((2..10).contains(&crits.len()));
    assert_eq!((fight.heals(H), fight.unit(H).energy), (vec![60; crits.len()], 25 * crits.len() as i32));
    assert_eq!(fight.ticks(Heal, H), crits);
}

#[test]
fn turn_them() {
    let bench = skill(json!({"target": {"pick": "all"}, "effects": [give("turned")]}));
    let fight = bench.buff("turned", json!({"seconds": 4, "controls": ["charm", "silence"]})).strikes(A).run(4.0);
    assert_eq!((fight.hits(B), fight.hits(H)), (vec![100; 3], vec![]));
}

#[test]
fn wide_lash() {
    let target = json!({"pick": "area", "radius": 400, "from": "self", "side": "both", "where": "target.ahead"});
    let bench = skill(
        json!({"target": target, "effects": [physical(120), {"type": "energy", "amount": 65, "if": "target.is_ally"}]}),
    );
    let fight = bench.member(Q, json!({"post": [650, 0]})).member(C, json!({"post": [1001, 0]})).run(0.5);
    assert_eq!([H, P, Q, A, B, C].map(|id| fight.hits(id).len()), [0, 0, 1, 1, 1, 0]);
    assert_eq!((fight.unit(Q).energy, fight.unit(A).energy), (65, 0));
}

#[test]
fn blood_price() {
    let effects = json!([{"type": "shield", "amount": 99}, {"type": "lose_life", "amount": "0.6 * self.life_left"}, {"type": "summon", "unit": "imp", "count": 3}]);
    let bench = passive(json!({"trigger": {"on": "wave", "effects": effects}})).member(H, json!({"life": 500}));
    let fight = bench.patch(json!({"units": {"imp": kind_of_unit()}, "rules": {"energy_per_life": 800}})).run(0.5);
    assert_eq!((fight.unit(H).life, fight.unit(H).shield, fight.unit(H).energy), (200, 99, 0));
    assert_eq!(fight.0.view(0.0).units().filter(|unit| unit.summoned).count(), 3);
}

#[test]
fn thieving_bird() {
    let effects = json!([physical(60), {"type": "energy", "amount": -80}, {"type": "energy", "amount": "dealt", "target": {"pick": "self"}}, give("pecked")]);
    let fight = skill(json!({"effects": effects}))
        .buff("pecked", json!({"seconds": 10, "add": {"accuracy": -50}}))
        .member(A, json!({"energy": 30}))
        .run(1.0);
    assert_eq!((fight.unit(H).energy, fight.unit(A).energy, fight.stat(A, Stat::Accuracy)), (30, 0, -50.0));
}

#[test]
fn potion_stall() {
    let potion = json!({"trigger": {"on": "low_life", "below": 50, "cooldown": 5, "effects": [{"type": "heal", "percent": 30, "of": "target_life"}]}});
    let bench =
        passive(json!({"aura": {"buff": "potion"}})).buff("potion", potion).member(H, json!({"life": 550})).strikes(A);
    assert_eq!(bench.run(5.0).heals(H), [300]);
}

#[test]
fn take_wing() {
    let bench = skill(json!({"effects": [give_self("wings")]}))
        .buff("wings", json!({"outlasts_wave": true, "form": {"art": "firebird", "attack": "blaze"}}));
    let fight = bench
        .skill("blaze", json!({"effects": [with(physical(150), json!({"target": area(120)}))]}))
        .strikes(H)
        .run(2.0);
    assert_eq!((fight.losses(), fight.unit(H).art.as_str()), ([300, 300, 0], "firebird"));
}

#[test]
fn ember_egg() {
    let egg = json!({
        "controls": ["untargetable", "invulnerable", "stun"], "form": {"art": "egg"}, "until": "holder.life_share >= 0.5",
        "tick": {"every": 1, "effects": [{"type": "heal", "percent": 7, "of": "life"}]},
        "trigger": {"on": "end", "effects": [with(magic(200), json!({"target": around_self(200)}))]},
    });
    let bench =
        passive(json!({"trigger": {"on": "fatal", "per_battle": 1, "effects": [give("egg")]}})).buff("egg", egg);
    let fight = bench.member(H, json!({"life": 50})).strikes(A).run(8.5);
    assert_eq!((fight.ticks(Damage, H), fight.ticks(Damage, P)[0]), (vec![31], 91));
    assert_eq!((fight.ticks(Damage, A), fight.losses()), (vec![31 + 8 * 60], [200, 200, 0]));
}

#[test]
fn warm_ashes() {
    let heal = json!({"type": "heal", "percent": 150, "of": "attack", "target": {"pick": "lowest", "side": "allies", "not_self": true, "count": 2}});
    let passed = "floor(10 * life_before / self.life) > floor(10 * self.life_share)";
    let bench =
        passive(json!({"trigger": {"on": "damaged", "if": passed, "effects": [heal]}})).member(H, json!({"life": 950}));
    let fight = bench.strikes(A).does(B, 0.1, pure(10)).run(2.0);
    assert_eq!([P, Q].map(|id| fight.heals(id)), [[150, 150], [150, 150]]);
}

#[test]
fn wreck() {
    let wreck = [magic(250), stun(2.0)].map(|effect| with(effect, json!({"target": area(150)})));
    let fight = skill(json!({"effects": [{"type": "shot", "speed": 400, "effects": wreck}]})).run(1.0);
    assert_eq!(
        (fight.losses(), fight.holders("stun"), fight.ticks(Damage, A)),
        ([250, 250, 0], [true, true, false], vec![13])
    );
}

#[test]
fn geyser() {
    let bench = skill(json!({"target": {"pick": "random"}, "effects": [magic(120), give("aloft")]}));
    for fight in bench.buff("aloft", json!({"seconds": 1, "controls": ["airborne"]})).runs(9, 0.5) {
        assert_eq!(fight.losses(), fight.holders("aloft").map(|aloft| 120 * i64::from(aloft)));
        assert_eq!(fight.losses().iter().sum::<i64>(), 120);
    }
}

#[test]
fn tide_cut() {
    assert_eq!(skill(json!({"target": area(120), "effects": [physical(150)]})).run(1.0).losses(), [150, 150, 0]);
}

#[test]
fn verdict() {
    let lost = |life| {
        skill(json!({"effects": [physical("if(target.life_share < 0.3, 600, 200)")]}))
            .member(A, json!({"life": life}))
            .run(0.1)
            .hits(A)
    };
    assert_eq!([290, 310].map(lost), [[600], [200]]);
}

#[test]
fn gnawing_curse() {
    let bench = skill(json!({"target": {"pick": "random"}, "effects": [give("curse")]}));
    let fight = bench.buff("curse", json!({"seconds": 5, "tick": {"every": 1, "effects": [magic(40)]}})).run(7.0);
    assert_eq!([A, B, C].map(|id| fight.hits(id)).concat(), [40; 5]);
}

#[test]
fn answering_spin() {
    let bench = || {
        passive(
            json!({"trigger": {"on": "hurt", "if": "is_basic", "effects": [with(physical(80), json!({"target": around_self(100)}))]}}),
        )
    };
    assert_eq!(bench().strikes(A).run(1.0).losses(), [80, 0, 0]);
    assert_eq!(bench().strikes(A).member(A, json!({"post": [950, 0]})).run(1.0).losses(), [0; 3]);
    assert_eq!(bench().does(A, 0.5, physical(100)).run(1.0).losses(), [0; 3]);
}

#[test]
fn echo_blast() {
    let blast = with(magic(200), json!({"if": "hit == 1 or dealt > 0", "chance": "if(hit == 1, 100, 50)"}));
    let mut counts = [0i32; 5];
    for fight in skill(json!({"hits": [0, 0.3, 0.6, 0.9], "effects": [blast]})).runs(2000, 1.0) {
        counts[fight.losses()[0] as usize / 200] += 1;
    }
    // Three standard deviations of the commonest.
    assert!(
        counts[0] == 0
            && counts[1..].iter().zip([1000, 500, 250, 250]).all(|(count, expected)| (count - expected).abs() < 68),
        "{counts:?}"
    );
}

#[test]
fn pitch_pot() {
    let pot = [magic(80), give("burn")].map(|effect| with(effect, json!({"target": area(120)})));
    let bench = skill(json!({"effects": [{"type": "shot", "speed": 600, "effects": pot}]}));
    assert_eq!(
        bench.buff("burn", json!({"seconds": 3, "tick": {"every": 1, "effects": [magic(20)]}})).run(5.0).losses(),
        [140, 140, 0]
    );
}

#[test]
fn war_chant() {
    let bench = skill(json!({"target": {"pick": "random", "side": "allies"}, "effects": [give("chant")]}));
    let fight = bench.buff("chant", json!({"seconds": 8, "add": {"haste": 30, "attack": 20}})).run(9.0);
    assert_eq!(
        [H, P, Q].map(|id| [fight.ticks(BuffGained, id), fight.ticks(BuffLost, id)].concat()).concat(),
        [1, 481]
    );
}

#[test]
fn moonfall() {
    let beam = with(magic(120), json!({"target": {"pick": "random"}}));
    assert_eq!(
        skill(json!({"hits": [0, 0.3, 0.6, 0.9, 1.2, 1.5], "effects": [beam]})).run(2.0).losses().iter().sum::<i64>(),
        720
    );
}

#[test]
fn skipping_blade() {
    let jump = with(
        physical("100 * pow(0.7, round - 1)"),
        json!({"target": {"pick": "nearest", "from": "last", "where": "not target.already_hit"}}),
    );
    assert_eq!(
        skill(json!({"effects": [{"type": "group", "times": 3, "effects": [jump]}]})).run(0.5).losses(),
        [100, 70, 49]
    );
}

#[test]
fn moon_favour() {
    let bench =
        passive(json!({"aura": {"buff": "favour"}})).buff("favour", json!({"add": {"attack": "10 + 2 * level"}}));
    assert_eq!(bench.member(H, json!({"skills": {"passive": 20}})).strikes(P).run(1.0).hits(A), [150]);
}

#[test]
fn reaping() {
    let reap = json!({"type": "damage", "kind": "magic", "amount": "100 + 0.6 * target.life_lost"});
    let fight = skill(json!({"target": {"pick": "lowest"}, "effects": [reap, stun(1.5)]}))
        .member(B, json!({"life": 500}))
        .run(1.0);
    assert_eq!((fight.losses(), fight.holders("stun")), ([0, 400, 0], [false, true, false]));
}

#[test]
fn pulse() {
    let effects = json!([with(magic(80), json!({"if": "target.is_enemy"})), {"type": "heal", "percent": 80, "if": "target.is_ally"}]);
    let fight = skill(json!({"target": with(around_self(200), json!({"side": "both"})), "effects": effects})).run(0.5);
    assert_eq!((fight.losses(), [P, Q].map(|id| fight.heals(id))), ([80, 80, 0], [vec![80], vec![80]]));
}

#[test]
fn withering_air() {
    let bench = passive(json!({"aura": {"buff": "wither", "side": "enemies"}}));
    let bench = bench.buff("wither", json!({"tick": {"every": 1, "effects": [pure("target.life / 100")]}}));
    assert_eq!(bench.does(A, 3.2, pure(1000)).run(6.0).losses(), [30; 3]);
}

#[test]
fn great_hush() {
    let hush = with(give("hush"), json!({"chance": "100 - 10 * (target.level - level)"}));
    let bench = skill(json!({"target": {"pick": "all"}, "effects": [hush]}))
        .buff("hush", json!({"seconds": 5, "controls": ["silence"]}));
    let bench =
        bench.member(H, json!({"skills": {"S": 10}})).member(A, json!({"level": 15})).member(C, json!({"level": 20}));
    for (roll, holders) in [(&[4999], [true, true, false]), (&[5000], [false, true, false])] {
        let mut battle = bench.start();
        battle.script_dice(roll);
        battle.advance(5);
        assert_eq!(Fight(battle).holders("hush"), holders);
    }
}

#[test]
fn muddle() {
    let muddled =
        json!({"seconds": 4, "tick": {"every": 1, "effects": [magic(20), {"type": "energy", "amount": -30}]}});
    let fight = skill(json!({"target": area(120), "effects": [give("muddled")]}))
        .buff("muddled", muddled)
        .member(A, json!({"energy": 500}))
        .run(6.0);
    assert_eq!((fight.unit(A).energy, fight.losses()), (380, [80, 80, 0]));
}

#[test]
fn bright_edge() {
    let bench = passive(json!({"trigger": {"on": "hit", "if": "is_basic", "effects": [pure("0.3 * self.magic")]}}));
    assert_eq!(bench.skill("S", json!({"effects": [physical(7)]})).strikes(H).run(2.0).hits(A), [7, 100, 30]);
}

#[test]
fn lend_strength() {
    let target = json!({"pick": "highest", "by": "energy", "side": "allies", "not_self": true});
    let bench = skill(json!({"target": target, "effects": [{"type": "energy", "amount": 150}]}));
    assert_eq!(bench.member(H, json!({"energy": 900})).member(P, json!({"energy": 300})).run(0.5).unit(P).energy, 450);
}

#[test]
fn dazzle() {
    let bench = skill(json!({"target": area(120), "effects": [magic(60), give("dazzled")]}))
        .buff("dazzled", json!({"seconds": 4, "add": {"accuracy": -60}}));
    let mut battle = bench.strikes(A).strikes(C).start();
    // C rolls nothing.
    battle.script_dice(&[5999, 6000]);
    battle.advance(100);
    let fight = Fight(battle);
    assert_eq!(
        (fight.ticks(Dodge, H), fight.ticks(Damage, H), fight.losses()),
        (vec![31], vec![31, 91, 91], [60, 60, 0])
    );
}

#[test]
fn black_rose() {
    let bench = skill(json!({"target": area(150), "effects": [physical(200), give("thorned")]}));
    let fight = bench.buff("thorned", json!({"seconds": 8, "percent": {"attack": -30}})).strikes(A).run(1.0);
    assert_eq!((fight.losses(), fight.hits(H)), ([200, 200, 0], vec![70]));
}

#[test]
fn briar_patch() {
    let bench = skill(json!({"effects": [{"type": "summon", "unit": "patch", "at": "target", "seconds": 8}]}));
    let bench = bench.patch(json!({"units": {"patch": with(kind_of_unit(), json!({"passives": ["briars"]}))}}));
    let bench = bench.buff(
        "briars",
        json!({"controls": ["untargetable"], "aura": {"buff": "scratched", "side": "enemies", "radius": 150}}),
    );
    let bench = bench.buff("scratched", json!({"add": {"defence": -50}})).does(
        P,
        1.0,
        json!({"type": "push", "distance": 200}),
    );
    let bench = bench
        .skill("close", json!({"range": 100, "effects": []}))
        .unit(C, json!({"attack": "close", "stats": {"speed": 100}}));
    let defences = |seconds| [A, C].map(|id| bench.run(seconds).stat(id, Stat::Defence));
    assert_eq!([0.5, 3.0, 8.5].map(defences), [[-50.0, 0.0], [0.0, -50.0], [0.0, 0.0]]);
}

#[test]
fn slow_poison() {
    let bench = skill(json!({"effects": [give("poison")]}))
        .buff("poison", json!({"seconds": 6, "tick": {"every": 1, "effects": [pure(30)]}}));
    assert_eq!(bench.run(8.0).losses(), [180, 0, 0]);
}

#[test]
fn spell_sponge() {
    let sponge = json!({"seconds": 8, "value": 300, "absorbs": "is_magic", "trigger": {"on": "absorb", "effects": [{"type": "heal", "amount": "damage"}]}});
    let bench =
        skill(json!({"target": {"pick": "all", "side": "allies"}, "effects": [give("sponge")]})).buff("sponge", sponge);
    let fight = bench.does(A, 0.5, physical(100)).does(B, 1.0, magic(100)).run(2.0);
    assert_eq!((fight.hits(H), fight.heals(H), fight.unit(H).shield), (vec![100, 0], vec![100], 200));
}

#[test]
fn top_up() {
    let bench =
        skill(json!({"target": {"pick": "lowest", "side": "allies"}, "effects": [{"type": "heal", "percent": 250}]}));
    assert_eq!(bench.run(0.5).unit(P).life, 650);
}

#[test]
fn sour_wine() {
    let bench =
        skill(json!({"effects": [give("sour")]})).buff("sour", json!({"seconds": 6, "add": {"healing_taken": -50}}));
    let heal = json!({"type": "heal", "amount": 200, "target": {"pick": "lowest", "side": "allies"}});
    assert_eq!(bench.member(A, json!({"life": 100})).does(B, 1.0, heal).run(2.0).heals(A), [100]);
}

#[test]
fn long_grip() {
    let grip =
        json!({"controls": ["stun"], "until": "not giver.casting", "tick": {"every": 0.5, "effects": [magic(60)]}});
    let bench = skill(json!({"recovery": 3, "effects": [give("grip")]})).buff("grip", grip);
    assert_eq!((bench.run(5.0).hits(A), bench.run(5.0).ticks(BuffLost, A)), (vec![60; 6], vec![181]));
    let fight = bench.does(B, 1.1, stun(2.0)).run(5.0);
    assert_eq!((fight.hits(A), fight.ticks(BuffLost, A)), (vec![60; 2], vec![67]));
}

#[test]
fn slumber() {
    let sleep = json!({"seconds": 5, "controls": ["stun"], "trigger": {"on": "hurt", "once": true, "effects": []}});
    assert_eq!(
        skill(json!({"effects": [give("sleep")]}))
            .buff("sleep", sleep)
            .does(P, 1.0, physical(100))
            .run(6.0)
            .ticks(BuffLost, A),
        [61]
    );
}

#[test]
fn dread() {
    let bench = skill(json!({"effects": [give("dread")]})).buff("dread", json!({"seconds": 3, "controls": ["fear"]}));
    let fight = bench.unit(A, json!({"stats": {"speed": 100}})).strikes(A).run(4.0);
    assert_eq!((fight.x(A), fight.ticks(Damage, H)), (980.0, vec![212]));
}
