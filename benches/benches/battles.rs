//! Whole battles, headless, beside a plain tick-by-tick loop of the classic rules.
#![allow(missing_docs)]

#[path = "../../battle-core/tests/suite/plain_loop.rs"]
mod plain_loop;

use std::hint::black_box;

use celfray_battle::{Battle, Command, Content, Lineup, Matchup, classic};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use plain_loop::Fighter;

/// About as long a fight as the original game's: some 2,300 ticks.
fn fighters() -> [Fighter; 6] {
    [(true, 16, 156), (false, 17, 300), (false, 11, 372), (true, 12, 180), (false, 16, 384), (false, 17, 444)]
        .map(|(melee, attack, interval)| Fighter { melee, life: 100, attack, interval, power: 100, attack_frames: 10 })
}

/// Makes a battle and runs it to its end. Returns its ticks and events.
fn fight(matchup: &Matchup, seed: u64) -> (u32, usize) {
    let mut battle = Battle::new(matchup, seed);
    battle.command(Command::Auto(true)).unwrap();
    let events = battle.run_to_end().len();
    (battle.tick(), events)
}

fn battles(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("battle");
    let (fighters, mut log) = (fighters(), Vec::new());
    let (sprites, magic) = plain_loop::config_files(&fighters);
    let import = classic::import(("sprites", sprites.as_bytes()), ("magic", magic.as_bytes())).unwrap();
    let matchup = Matchup::new(&import.content, None, None).unwrap();
    plain_loop::play(&fighters, |_, _| true, &mut log);
    assert_eq!(fight(&matchup, 0).0, log[log.len() - 1].0, "both must play the same fight");
    println!("classic: {} ticks", log[log.len() - 1].0);

    group.bench_function("classic/plain_loop", |bencher| {
        bencher.iter(|| {
            log.clear();
            plain_loop::play(black_box(&fighters), |_, _| true, &mut log);
        });
    });
    group.bench_function("classic/celfray", |bencher| bencher.iter(|| fight(black_box(&matchup), 0)));

    let content = Content::sample();
    for stage in content.stages() {
        const SEEDS: u32 = 200;
        let matchup = Matchup::new(&content, Some(&stage.name), None).unwrap();
        let (ticks, events) =
            (0..SEEDS).map(|seed| fight(&matchup, seed.into())).fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let (seconds, events) = (ticks / SEEDS / 60, events / SEEDS as usize);
        assert!(seconds >= 60 && events >= 1000, "the stage is too small to count");
        println!("{}: {seconds} s and {events} events on average", stage.name);
        let mut seeds = (0..SEEDS).cycle();
        group.bench_function(format!("stage/{}", stage.name), |bencher| {
            bencher.iter(|| fight(&matchup, seeds.next().unwrap().into()))
        });
    }
    group.finish();
}

/// The cost of an event, with 10 and with 100 units on the field.
fn crowds(criterion: &mut Criterion) {
    let (mut group, content) = (criterion.benchmark_group("battle_event"), Content::sample());
    for units in [10, 100] {
        let kinds = ["knight", "berserker", "pyromancer", "archer", "cleric"].iter().cycle().take(units / 2);
        let side = kinds.map(|unit| format!(r#"{{"unit": "{unit}"}}"#)).collect::<Vec<_>>().join(",");
        let lineup = Lineup::from_json("crowd", format!(r#"{{"heroes": [{side}], "enemies": [{side}]}}"#));
        let matchup = Matchup::new(&content, None, Some(&lineup)).unwrap();
        let fights = || (0..8).map(|seed| fight(&matchup, seed).1 as u64).sum();
        group.throughput(Throughput::Elements(fights()));
        group.bench_function(format!("{units}_units"), |bencher| bencher.iter(fights));
    }
    group.finish();
}

criterion_group!(benches, battles, crowds);
criterion_main!(benches);
