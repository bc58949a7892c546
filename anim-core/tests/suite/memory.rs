//! What instances cost in memory. Bytes are exact, so unlike times they can be tested.

use celfray_anim::{DrawList, DrawOptions, Manager, Placement, Speed, Time};

use crate::fixtures::*;

const TICK: Time = Time::from_frames(1, 60);

fn crowd(count: i64, placed: bool) -> Manager {
    let clip = animation(&[action("run", 8, &[], "fps='12'")]);
    let mut manager = Manager::new();
    for index in 0..count {
        let id = manager.spawn(&clip).unwrap();
        manager.play(id, "run").unwrap();
        manager.seek(id, Time(index * 7_919_001)).unwrap();
        if placed {
            manager.place(id, Placement::default()).unwrap();
        }
    }
    (0..40).for_each(|_| manager.advance(TICK).unwrap());
    manager
}

#[test]
fn a_playing_clip_costs_at_most_64_bytes_or_128_with_a_placement() {
    for count in [10_000, 33_333, 65_537, 100_000] {
        for (placed, limit) in [(false, 64), (true, 128)] {
            let mut kept = None;
            let heap = allocation_counter::measure(|| kept = Some(crowd(count, placed)));
            assert!(
                heap.bytes_current <= limit * count,
                "{} bytes each for {count}",
                heap.bytes_current as f64 / count as f64
            );
        }
    }
}

#[test]
fn a_steady_step_does_not_allocate() {
    let mut manager = crowd(1000, true);
    let busy =
        animation(&[action("a", 3, &[0, 2], "mode='ping-pong' loops='2' next='b'"), action("b", 2, &[1], "next='a'")]);
    for index in 0..200 {
        let id = manager.spawn(&busy).unwrap();
        manager.play(id, "a").unwrap();
        manager.set_speed(id, Speed::ratio(1 + index % 5, 3).unwrap()).unwrap();
        manager.set_listening(id, index % 2 == 0).unwrap();
    }
    manager.describe_texture(0, xy(8.0, 8.0), true).unwrap();
    let mut list = DrawList::default();
    let mut frames = |count| {
        for _ in 0..count {
            manager.advance_with(TICK, |_, _| {}).unwrap();
            list.build(&manager, &DrawOptions::default()).unwrap();
        }
    };
    frames(600);
    assert_eq!(allocation_counter::measure(|| frames(600)).count_total, 0);
}

#[test]
fn node_trees_step_and_draw_without_allocating() {
    let (mut manager, mut list) = (Manager::new(), DrawList::default());
    for file in ["hero.csd", "puppet.ExportJson", "crane_ske.json"] {
        let id = manager.spawn(&studio(file)).unwrap();
        manager.play(id, celfray_anim::Play::default()).unwrap();
        manager.place(id, Placement::default()).unwrap();
    }
    let mut frames = || {
        (0..600)
            .for_each(|_| manager.advance(TICK).and_then(|()| list.build(&manager, &DrawOptions::default())).unwrap())
    };
    frames();
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}
