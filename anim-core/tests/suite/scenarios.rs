//! Faults that people report against other animation systems. The loading ones are in `loading.rs`.

use celfray_anim::{Direction, ErrorKind, EventKind, Phase, Play, Speed, Time};

use crate::fixtures::*;

#[test]
fn finished_fires_once_when_the_last_frames_time_is_up() {
    assert_eq!(Stage::new(&[action("a", 3, &[], "mode='once'")]).run(100, ms(10)), "finished@300");
    let mut stage = Stage::new(&[action("a", 3, &[], "mode='once'")]);
    assert_eq!((stage.run(1, ms(299)).as_str(), stage.frame(), stage.status().phase), ("", 2, Phase::Playing));
}

#[test]
fn a_float_sixtieth_neither_repeats_nor_skips_a_frame() {
    let mut stage = Stage::new(&[action("a", 1001, &[1000], "fps='60' mode='once'")]);
    for frame in 1..=1000 {
        let story = stage.run(1, Time::from_seconds(1.0f32 / 60.0).unwrap());
        assert_eq!((stage.frame(), story.is_empty()), (frame, frame < 1000));
    }
}

#[test]
fn a_marker_on_frame_zero_fires_once_a_pass_and_again_on_replay() {
    let mut stage = Stage::new(&[action("a", 4, &[0], "loops='3'")]);
    assert_eq!(stage.run(20, ms(100)), "m0@0 loop@400 m0@400 loop@800 m0@800 finished@1200");
    stage.manager.play(stage.id, "a").unwrap();
    assert_eq!(stage.run(1, ms(1)), "m0@2000");
}

#[test]
fn a_range_fires_only_its_own_markers() {
    let mut stage = Stage::new(&[action("a", 30, &[5, 15], "mode='once'")]);
    stage.manager.play(stage.id, Play::named("a").range(10..=20)).unwrap();
    assert_eq!(stage.run(1, ms(5000)), "interrupted@0 m15@500 finished@1100");
}

#[test]
fn a_pause_in_a_handler_stops_at_the_marker() {
    for first in [2, 0] {
        let mut stage = Stage::new(&[action("a", 6, &[first, 4], "")]);
        stage.manager.set_listening(stage.id, true).unwrap();
        stage
            .manager
            .advance_with(ms(1000), |manager, event| manager.set_paused(event.instance, true).unwrap())
            .unwrap();
        assert_eq!((usize::from(stage.frame()), stage.manager.events().len()), (first, 1));
        stage.manager.set_paused(stage.id, false).unwrap();
        assert_eq!((stage.run(1, ms(100)).as_str(), usize::from(stage.frame())), ("", first + 1));
    }
}

#[test]
fn one_long_step_tells_the_same_story_as_many_short_ones() {
    let story = "m1@100 loop@200 m1@300 loop@400 m1@500 loop@600 m1@700 loop@800 m1@900 loop@1000";
    assert_eq!(Stage::new(&[action("a", 2, &[1], "")]).run(1, ms(1000)), story);
    assert_eq!(Stage::new(&[action("a", 2, &[1], "")]).run(100, ms(10)), story);
}

#[test]
fn a_hit_is_not_lost_in_a_step_longer_than_the_clip() {
    let mut stage = Stage::new(&[action("a", 6, &[3], "mode='once'")]);
    assert_eq!((stage.run(1, ms(5000)).as_str(), stage.frame()), ("m3@300 finished@600", 5));
}

#[test]
fn a_marker_on_the_last_frame_survives_any_frame_rate() {
    for fps in [60, 30, 20, 15, 12, 8] {
        let mut stage = Stage::new(&[action("a", 6, &[5], "fps='24' loops='10'")]);
        assert_eq!(
            stage.run(3 * fps, Time::from_seconds(1.0 / fps as f32).unwrap()).matches("m5").count(),
            10,
            "{fps} fps"
        );
    }
}

#[test]
fn playing_back_in_reverse_from_finished() {
    let mut stage = Stage::new(&[action("a", 3, &[1], "mode='once'")]);
    stage.manager.set_listening(stage.id, true).unwrap();
    let (mut frames, mut events) = (Vec::new(), Vec::new());
    for step in 0..6 {
        frames.push(stage.frame());
        let on_event = |manager: &mut celfray_anim::Manager, event: celfray_anim::Event| {
            events.push((event.kind, ms(100) * step + event.offset));
            if event.kind == EventKind::Finished && events.len() == 2 {
                manager.play(event.instance, Play::named("a").direction(Direction::Reverse)).unwrap();
            }
        };
        stage.manager.advance_with(ms(100), on_event).unwrap();
    }
    use EventKind::{Finished, Marker};
    assert_eq!(frames, [0, 1, 2, 2, 1, 0]);
    assert_eq!(events, [(Marker, ms(100)), (Finished, ms(300)), (Marker, ms(400)), (Finished, ms(600))]);
}

#[test]
fn ping_pong_does_not_repeat_its_ends() {
    assert_eq!(Stage::new(&[action("a", 3, &[], "mode='ping-pong'")]).frames(6), [0, 1, 2, 1, 0, 1, 2]);
    let once = [action("a", 3, &[], "mode='ping-pong once'")];
    assert_eq!(Stage::new(&once).frames(5), [0, 1, 2, 1, 0, 0]);
    let mut stage = Stage::new(&once);
    assert_eq!((stage.run(1, ms(10_000)).as_str(), stage.frame()), ("finished@500", 0));
}

#[test]
fn zero_negative_and_impossible_speeds() {
    let mut stage = Stage::new(&[action("a", 4, &[], "")]);
    stage.run(1, ms(150));
    stage.manager.set_speed(stage.id, Speed::ZERO).unwrap();
    assert_eq!((stage.run(1, ms(10_000)).as_str(), stage.frame()), ("", 1));
    stage.manager.set_speed(stage.id, Speed::from_factor(-1.0).unwrap()).unwrap();
    assert_eq!((stage.run(1, ms(60)).as_str(), stage.frame(), stage.status().time), ("", 0, ms(90)));
    assert_eq!(Speed::from_factor(f32::NAN).unwrap_err().kind(), ErrorKind::InvalidArgument);
}

#[test]
fn removed_instances_get_no_later_callback() {
    let clip = animation(&[action("a", 3, &[1], "")]);
    let Stage { mut manager, id: a, .. } = Stage::of(&clip);
    let b = manager.spawn(&clip).unwrap();
    manager.play(b, "a").unwrap();
    [a, b].into_iter().for_each(|id| manager.set_listening(id, true).unwrap());
    let mut calls = 0;
    let remove_both = |manager: &mut celfray_anim::Manager, _| {
        calls += 1;
        [a, b].into_iter().for_each(|id| manager.despawn(id).unwrap());
    };
    manager.advance_with(ms(1000), remove_both).unwrap();
    let reused = manager.spawn(&clip).unwrap();
    assert_eq!((calls, reused.index(), manager.play(b, "a").unwrap_err().kind()), (1, b.index(), ErrorKind::StaleId));
}

#[test]
fn the_next_clip_gets_the_time_left_over() {
    for (step, idle_frame) in [(300, 0), (450, 1)] {
        let actions = [action("attack", 3, &[], "mode='once'"), action("idle", 4, &[], "")];
        let mut handled = Stage::new(&actions);
        handled.manager.set_listening(handled.id, true).unwrap();
        handled.manager.advance_with(ms(step), |manager, event| manager.play(event.instance, "idle").unwrap()).unwrap();
        let mut queued = Stage::new(&actions);
        queued.manager.queue(queued.id, "idle").unwrap();
        queued.run(1, ms(step));
        let mut chained = Stage::new(&[action("attack", 3, &[], "next='idle'"), actions[1].clone()]);
        chained.run(1, ms(step));
        for stage in [handled, queued, chained] {
            let [change] = stage.manager.changes() else { panic!() };
            assert_eq!((stage.showing(), (change.action, change.frame)), ((1, idle_frame), (1, idle_frame)));
        }
    }
}

#[test]
fn play_restarts_and_play_unless_playing_does_not() {
    let mut stage = Stage::new(&[action("a", 3, &[], "mode='once'")]);
    stage.run(1, ms(150));
    assert_eq!((stage.manager.play_unless_playing(stage.id, "a").unwrap(), stage.frame()), (false, 1));
    stage.run(1, ms(150));
    assert_eq!((stage.manager.play_unless_playing(stage.id, "a").unwrap(), stage.frame()), (true, 0));
    stage.run(1, ms(300));
    stage.manager.play(stage.id, "a").unwrap();
    assert_eq!(stage.run(1, ms(300)), "finished@900");
}

#[test]
fn a_snapshot_on_the_way_back_with_a_clip_queued() {
    let mut stage = Stage::new(&[action("a", 4, &[1], "mode='ping-pong'"), action("b", 2, &[0], "")]);
    stage.run(1, ms(430));
    stage.manager.queue(stage.id, "b").unwrap();
    let saved = stage.manager.snapshot().unwrap();
    let first = (stage.run(1, ms(1000)), stage.manager.state_hash().unwrap());
    assert!(first.0.starts_with("m1@500 finished@700 m0@700 loop@900"), "{first:?}");
    stage.manager.restore(&saved, None).unwrap();
    stage.now = ms(430);
    assert_eq!((stage.run(1, ms(1000)), stage.manager.state_hash().unwrap()), first);
}
