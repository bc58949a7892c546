//! The verbs, groups, handlers and enormous steps.

use celfray_anim::{Ending, ErrorKind, EventKind, Group, Manager, Phase, Play, Speed, Time};

use crate::fixtures::*;

#[test]
fn a_spawned_instance_waits_on_its_first_frame_and_steps_by_hand() {
    let mut stage = Stage::new(&[action("a", 3, &[0], "mode='once'")]);
    stage.id = stage.manager.spawn(&stage.manager.animation(stage.id).unwrap().clone()).unwrap();
    assert_eq!((stage.frames(5), stage.status().phase), (vec![0; 6], Phase::Stopped));
    let frames = [1, 1, 1, -1, -2].map(|by| (stage.manager.step(stage.id, by).unwrap(), stage.frame()).1);
    assert_eq!((frames, stage.run(1, ms(500)).as_str()), ([1, 2, 0, 2, 0], "m0@500 m0@500"));
}

#[test]
fn stepping_follows_a_ping_pong() {
    let mut stage = Stage::new(&[action("a", 3, &[], "mode='ping-pong'")]);
    assert_eq!(
        [1, 1, 1, 1, 1, -1, -1, -1].map(|by| (stage.manager.step(stage.id, by).unwrap(), stage.frame()).1),
        [1, 2, 1, 0, 1, 0, 1, 2]
    );
}

#[test]
fn seeking_counts_passes_and_fires_nothing() {
    let mut stage = Stage::new(&[action("a", 4, &[0, 2], "loops='2'")]);
    stage.manager.seek(stage.id, ms(650)).unwrap();
    assert_eq!((stage.frame(), stage.status().time), (2, ms(650)));
    assert_eq!(stage.run(1, ms(1000)), "finished@150");
    stage.manager.seek_frame(stage.id, 1).unwrap();
    assert_eq!(stage.run(1, ms(1000)), "m2@1100 finished@1300");
    assert_eq!(stage.manager.seek_frame(stage.id, 4).unwrap_err().kind(), ErrorKind::InvalidArgument);
}

#[test]
fn a_pose_shows_any_time_without_playing() {
    let mut stage = Stage::new(&[action("walk", 4, &[1], ""), action("dead", 3, &[], "mode='despawn'")]);
    for (name, time, showing) in [("walk", 950, (0, 1)), ("dead", 9000, (1, 2)), ("dead", 100, (1, 1))] {
        stage.manager.pose(stage.id, name, ms(time)).unwrap();
        stage.run(2, ms(700));
        assert_eq!((stage.showing(), stage.manager.events()), (showing, &[][..]));
    }
}

#[test]
fn stopping_interrupts_and_empties_the_queue() {
    let mut stage = Stage::new(&[action("a", 4, &[], "")]);
    stage.manager.queue(stage.id, "a").unwrap();
    stage.run(1, ms(250));
    stage.manager.stop(stage.id).unwrap();
    assert_eq!((stage.run(9, ms(100)).as_str(), stage.frame(), stage.status().queued), ("interrupted@250", 2, 0));
}

#[test]
fn restore_brings_the_earlier_frame_back_on_finish_and_on_stop() {
    for stop in [false, true] {
        let mut stage = Stage::new(&[action("idle", 4, &[], ""), action("blink", 2, &[], "mode='restore'")]);
        stage.run(1, ms(250));
        stage.manager.play(stage.id, "blink").unwrap();
        assert_eq!((stage.run(1, ms(100)).as_str(), stage.showing()), ("interrupted@250", (1, 1)));
        if stop {
            stage.manager.stop(stage.id).unwrap();
        }
        stage.run(1, ms(500));
        assert_eq!(stage.showing(), (0, 2));
    }
}

#[test]
fn an_explosion_despawns_but_its_id_lasts_until_the_next_advance() {
    let mut stage = Stage::new(&[action("a", 2, &[], "")]);
    stage.manager.play(stage.id, Play::named("a").ending(Ending::Despawn)).unwrap();
    assert_eq!(
        (stage.run(1, ms(500)).as_str(), stage.status().phase),
        ("interrupted@0 finished@200", Phase::Despawning)
    );
    stage.manager.advance(Time::ZERO).unwrap();
    assert_eq!((stage.manager.status(stage.id).unwrap_err().kind(), stage.manager.len()), (ErrorKind::StaleId, 0));
}

#[test]
fn the_arrays_outlive_whatever_the_host_does_next() {
    let mut stage = Stage::new(&[action("a", 2, &[1], "")]);
    stage.run(1, ms(100));
    stage.manager.despawn(stage.id).unwrap();
    stage.manager.spawn(&animation(&[action("other", 1, &[], "")])).unwrap();
    let event = stage.manager.events()[0];
    assert_eq!((stage.manager.marker_of(&event).unwrap().name.as_str(), stage.manager.changes().len()), ("m1", 1));
}

#[test]
fn only_changed_instances_are_reported() {
    let mut stage = Stage::new(&[action("a", 3, &[], "")]);
    assert_eq!(
        [40, 40, 40, 40, 300].map(|dt| (stage.run(1, ms(dt)), stage.manager.changes().len()).1),
        [1, 0, 1, 0, 0]
    );
}

#[test]
fn a_group_pauses_and_hurries_only_its_members() {
    let mut field = Stage::new(&[action("a", 100, &[], "")]);
    let menu = field.manager.spawn(&field.manager.animation(field.id).unwrap().clone()).unwrap();
    field.manager.play(menu, "a").unwrap();
    field.manager.set_group(field.id, Group(1)).unwrap();
    field.manager.set_speed(field.id, Speed::ratio(3, 2).unwrap()).unwrap();
    field.manager.set_group_speed(Group(1), Speed::ratio(2, 1).unwrap());
    field.run(1, ms(1000));
    field.manager.set_group_paused(Group(1), true);
    field.run(1, ms(1000));
    assert_eq!((field.frame(), field.manager.status(menu).unwrap().frame), (30, 20));
}

#[test]
fn remainders_of_an_odd_speed_carry_for_ever() {
    let mut stage = Stage::new(&[action("a", 1000, &[], "")]);
    stage.manager.set_speed(stage.id, Speed::ratio(11, 13).unwrap()).unwrap();
    stage.run(13 * 60 * 10, Time::from_frames(1, 60));
    assert_eq!(stage.status().time, ms(10_000));
}

#[test]
fn a_ten_minute_frame_ends_on_the_flick() {
    let xml = "<action name='a' mode='once'><frame name='t' rect='0 0 1 1' duration='600'/></action>";
    assert_eq!(Stage::new(&[xml.into()]).run(700, ms(999)), "finished@600000");
}

#[test]
fn an_hour_is_folded_but_the_state_and_the_count_are_exact() {
    let cycle = [action("a", 2, &[0], "loops='3' next='b'"), action("b", 1, &[], "next='a'")];
    // 18,000 passes of 200 ms; 5,142 trips of 700 ms and 4 passes, then 3 passes more.
    for (actions, showing, passes) in
        [(&[action("a", 2, &[1], "")][..], (0, 0), 18_000), (&cycle, (1, 0), 5142 * 4 + 3)]
    {
        let mut stage = Stage::new(actions);
        stage.run(1, ms(3_600_050));
        let events = stage.manager.events();
        let counted: u64 =
            events.iter().map(|event| event.passes() + u64::from(event.kind == EventKind::Finished)).sum();
        assert_eq!((stage.showing(), counted), (showing, passes));
        assert!(events.len() < 5000 && events.iter().any(|event| event.kind == EventKind::Folded));
    }
}

#[test]
fn decades_pass_in_bounded_time_also_with_handlers_that_never_rest() {
    let mut stage = Stage::new(&[action("a", 2, &[0], "")]);
    stage.manager.set_listening(stage.id, true).unwrap();
    for _ in 0..12 {
        let replay = |manager: &mut Manager, event: celfray_anim::Event| manager.play(event.instance, "a").unwrap();
        stage.manager.advance_with(Time::MAX, replay).unwrap();
        assert!(stage.manager.events().len() < 1_000_000);
    }
    stage.manager.play(stage.id, "a").unwrap();
    assert_eq!(stage.frames(2), [0, 1, 0]);
}

#[test]
fn a_handler_sees_and_changes_other_instances_at_its_own_time() {
    let clips =
        animation(&[action("attack", 6, &[2], "mode='once'"), action("idle", 9, &[5], ""), action("hurt", 9, &[], "")]);
    let Stage { mut manager, id: attacker, .. } = Stage::of(&clips);
    let victim = manager.spawn(&clips).unwrap();
    manager.play(victim, "idle").unwrap();
    manager.set_listening(attacker, true).unwrap();
    let mut spark = None;
    let on_hit = |manager: &mut Manager, event: celfray_anim::Event| {
        if event.kind == EventKind::Marker {
            assert_eq!(manager.status(victim).unwrap().frame, 2);
            assert_eq!(manager.advance(ms(1)).unwrap_err().kind(), ErrorKind::InvalidArgument);
            manager.play(victim, "hurt").unwrap();
            let spawned = *spark.insert(manager.spawn(&clips).unwrap());
            manager.play(spawned, "hurt").unwrap();
        }
    };
    manager.advance_with(ms(750), on_hit).unwrap();
    assert_eq!([victim, spark.unwrap()].map(|id| manager.status(id).unwrap().time), [ms(550); 2]);
    let kinds: Vec<_> = manager.events().iter().map(|event| (event.kind, event.offset)).collect();
    assert_eq!(
        kinds,
        [(EventKind::Marker, ms(200)), (EventKind::Interrupted, ms(200)), (EventKind::Finished, ms(600))]
    );
}

#[test]
fn bad_commands_name_their_cause_and_change_nothing() {
    let mut stage = Stage::new(&[action("attack", 3, &[], "")]);
    stage.run(1, ms(120));
    let (id, hash) = (stage.id, stage.manager.state_hash());
    let errors = [
        stage.manager.play(id, "atack"),
        stage.manager.queue(id, Play::index(7)),
        stage.manager.play(id, Play::default().range(1..=3)),
        stage.manager.advance(Time(-705_600_000)),
    ];
    assert_eq!(
        errors.map(|error| error.unwrap_err().to_string()),
        [
            "test.xml: there is no action `atack`; the nearest is `attack`",
            "test.xml: there are 1 actions, so no action 7",
            "test.xml: action `attack` has frames 0 to 2, not 1 to 3",
            "a step must be from 0 seconds to 51 years, not -1 s",
        ]
    );
    assert_eq!(stage.manager.state_hash(), hash);
}

#[test]
fn a_crowds_events_come_by_time_and_then_by_age() {
    let (clip, mut manager) = (animation(&[action("a", 2, &[1], "")]), Manager::new());
    for index in 0..3000 {
        let id = manager.spawn(&clip).unwrap();
        manager.play(id, "a").unwrap();
        manager.seek(id, ms(index * 37 % 200)).unwrap();
    }
    manager.advance(ms(200)).unwrap();
    assert_eq!(manager.events().len(), 6000);
    assert!(manager.events().is_sorted_by_key(|event| (event.offset, event.instance)));
}

#[test]
fn stepping_right_after_playing_keeps_the_first_marker() {
    let mut stage = Stage::new(&[action("a", 4, &[0, 2], "")]);
    stage.manager.step(stage.id, 2).unwrap();
    assert_eq!(stage.run(1, ms(0)), "m0@0 m2@0");
}

#[test]
fn marker_times_are_those_of_playing() {
    for mode in ["once", "reverse once", "ping-pong once", "reverse ping-pong' loops='2", "loop' loops='3"] {
        for (frames, marked) in [(1, 0), (4, 0), (4, 1), (4, 3)] {
            let clips = animation(&[action("a", frames, &[marked], &format!("mode='{mode}'"))]);
            let (name, story) = (format!("m{marked}"), Stage::of(&clips).run(1, ms(5000)));
            let times =
                clips.actions()[0].marker_times(name.as_bytes()).map(|time| format!("{name}@{}", time.0 / ms(1).0));
            assert!(times.eq(story.split(' ').filter(|event| event.starts_with('m'))), "{mode}: {story}");
        }
    }
}
