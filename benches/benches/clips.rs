//! One 60 Hz step of staggered eight-frame clips at 12 fps, beside a bare countdown loop.
#![allow(missing_docs)]

use std::hint::black_box;

use celfray_anim::{AnimationDef, Library, Manager, Time};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};

const FRAMES: u32 = 8;
const FRAME: Time = Time::from_frames(1, 12);
const TICK: Time = Time::from_frames(1, 60);

/// The same seeded offsets into the clip for both sides.
fn stagger(count: usize) -> impl Iterator<Item = i64> {
    let mut dice = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| dice.i64(0..FRAME.0 * i64::from(FRAMES)))
}

/// The least that any player must do: count down, turn the frame, and note who changed. It has no
/// events, modes, speeds or ids.
struct BareLoop {
    left: Vec<i32>,
    frames: Vec<u32>,
    changed: Vec<u32>,
}

impl BareLoop {
    fn new(count: usize) -> Self {
        let (left, frames) = stagger(count).map(|at| ((FRAME.0 - at % FRAME.0) as i32, (at / FRAME.0) as u32)).unzip();
        Self { left, frames, changed: Vec::with_capacity(count) }
    }

    fn advance(&mut self, dt: i32) {
        self.changed.clear();
        for (index, (left, frame)) in self.left.iter_mut().zip(&mut self.frames).enumerate() {
            *left -= dt;
            if *left <= 0 {
                *left += FRAME.0 as i32;
                *frame = (*frame + 1) % FRAMES;
                self.changed.push(index as u32);
            }
        }
    }
}

fn manager(count: usize) -> Manager {
    let mut definition = AnimationDef::new("bench");
    for _ in 0..FRAMES {
        definition.action("run").add_frame("");
    }
    let (animation, mut manager) = (Library::default().define(definition).unwrap(), Manager::new());
    for at in stagger(count) {
        let id = manager.spawn(&animation).unwrap();
        manager.play(id, "run").unwrap();
        manager.seek(id, Time(at)).unwrap();
    }
    manager
}

fn advance(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("clip_advance");
    for count in [1_000, 10_000, 100_000, 1_000_000] {
        let (mut bare, mut ours) = (BareLoop::new(count), manager(count));
        for _ in 0..3 {
            bare.advance(TICK.0 as i32);
            ours.advance(TICK).unwrap();
        }
        let changes = ours.changes().iter().map(|change| (change.instance.index() as u32, u32::from(change.frame)));
        assert!(
            changes.eq(bare.changed.iter().map(|&index| (index, bare.frames[index as usize]))),
            "both must do the same work"
        );

        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("bare_loop", count), |bencher| {
            bencher.iter(|| bare.advance(black_box(TICK.0 as i32)))
        });
        group.bench_function(BenchmarkId::new("celfray", count), |bencher| {
            bencher.iter(|| ours.advance(black_box(TICK)))
        });
    }
    group.finish();
}

criterion_group!(benches, advance);
criterion_main!(benches);
