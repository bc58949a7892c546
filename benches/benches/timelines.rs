//! Advancing and spawning timelines, beside copying as many poses: the least that writing them could cost.
//!
//! `CELFRAY_TIMELINE` names another scene than the project's own.
#![allow(missing_docs)]

use std::hint::black_box;

use celfray_anim::{Animation, Library, Manager, Play, Time};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const COUNT: usize = 1000;

fn spawn(scene: &Animation) -> Manager {
    let mut manager = Manager::new();
    for index in 0..COUNT {
        let id = manager.spawn(scene).unwrap();
        manager.play(id, Play::default()).unwrap();
        manager.seek(id, Time::from_frames(index as i64, 60)).unwrap();
    }
    manager
}

fn timelines(criterion: &mut Criterion) {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/../anim-core/tests/fixtures/hero.csb");
    let asset = Library::default().load(&std::env::var("CELFRAY_TIMELINE").unwrap_or(own.into())).unwrap();
    let scene = asset.animation().unwrap();
    let mut manager = spawn(scene);
    let poses: Vec<_> = manager.ids().flat_map(|id| manager.nodes(id).unwrap()).copied().collect();
    let mut copy = poses.clone();

    let mut group = criterion.benchmark_group("timeline");
    group.throughput(Throughput::Elements(COUNT as u64));
    group.bench_function("copy_poses", |bencher| bencher.iter(|| black_box(&mut copy).copy_from_slice(&poses)));
    group.bench_function("advance", |bencher| bencher.iter(|| manager.advance(Time::from_frames(1, 60))));
    group.bench_function("spawn", |bencher| bencher.iter_with_large_drop(|| spawn(scene)));
    group.finish();
}

criterion_group!(benches, timelines);
criterion_main!(benches);
