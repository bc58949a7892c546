//! Slicing never matters for node trees either, in the middle of fades too, and neither do snapshots.

use celfray_anim::{Animation, Direction, Ending, EventKind, Group, InstanceId, Manager, NodePose, Play, Speed, Time};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::fixtures::*;

/// Three scenes, each nesting the next twice under random cues.
fn random_scenes() -> impl Strategy<Value = Vec<String>> {
    let cue = (0..12usize, 0..3usize, prop::sample::select(vec!["-- ALL --", "part", ""]));
    let level = (
        1..12usize,
        1..5u8,
        prop::collection::vec(0..12usize, 0..3),
        [prop::collection::vec(cue.clone(), 0..3), prop::collection::vec(cue, 0..3)],
    );
    // A scene that began as a copy of another has its tags, and then cues what that one nests too.
    (prop::collection::vec(level, 3), any::<bool>()).prop_map(|(levels, repeats_tags)| {
        type Scene<'a> = (usize, u8, Vec<usize>, [Vec<(usize, usize, &'a str)>; 2]);
        let scene = |(depth, (duration, speed, events, cues)): (usize, &Scene<'_>)| {
            let (tag, speed) = (if repeats_tags { 1 } else { 10 * depth + 1 }, f32::from(*speed) / 3.0);
            let events: String = events.iter().map(|at| format!("<K FrameIndex='{at}' Value='e{depth}.{at}'/>")).collect();
            let (mut tracks, mut children) = (String::new(), format!("<N ActionTag='{tag}'/>"));
            for (cues, tag) in cues.iter().zip(tag + 1..) {
                let key = |(at, mode, clip): &(usize, usize, &str)| format!("<K FrameIndex='{at}' InnerActionType='{mode}' CurrentAniamtionName='{clip}' SingleFrameIndex='2'/>");
                tracks += &format!("<T ActionTag='{tag}' Property='ActionValue'>{}</T>", cues.iter().map(key).collect::<String>());
                children += &format!("<N ActionTag='{tag}' InnerActionSpeed='{speed}' ctype='ProjectNodeObjectData'><FileData Path='{}.csd'/></N>", depth + 1);
            }
            format!(
                "<GameFile><Content><Content><Animation Duration='{duration}'>{tracks}<T ActionTag='{tag}' Property='FrameEvent'>{events}</T>\
                 <T ActionTag='{tag}' Property='Position'><K/><K FrameIndex='12' X='12'/></T></Animation>\
                 <AnimationList><A Name='part' StartIndex='1' EndIndex='4'/></AnimationList>\
                 <ObjectData><Children>{children}</Children></ObjectData></Content></Content></GameFile>"
            )
        };
        levels.iter().enumerate().map(scene).collect()
    })
}

/// A command, as two numbers, and the slices of the time that follows it.
type Turn = (u8, u8, Vec<i64>);

fn turns() -> impl Strategy<Value = Vec<Turn>> {
    let slice = prop_oneof![0..ticks(9).0, (0..9i64).prop_map(|count| ticks(count).0)];
    prop::collection::vec((0..19u8, any::<u8>(), prop::collection::vec(slice, 1..7)), 1..7)
}

fn command(manager: &mut Manager, id: InstanceId, verb: u8, number: u8) {
    let play = Play::index(u16::from(number % 2))
        .direction(Direction::ALL[usize::from(number / 2 % 4)])
        .loops((number / 8 % 3).into());
    let speed = Speed::ratio(i32::from(number % 9) - 3, 3).unwrap();
    // An instance that has despawned itself refuses.
    let _ = match verb {
        0 | 1 => manager.play(id, play),
        2 => manager.queue(id, play),
        3 => manager.set_speed(id, speed),
        4 => manager.set_paused(id, number.is_multiple_of(3)),
        5 => manager.seek(id, ms(number.into())),
        6 => manager.set_smooth(id, number.is_multiple_of(2)),
        7 => manager.play(id, play.ending(Ending::ALL[usize::from(number / 64)])),
        8 => manager.stop(id),
        11 | 12 => {
            let Ok(animation) = manager.animation(id) else { return };
            let nesting: Vec<u16> = (0..40).filter(|&node| animation.nested(node).is_some()).collect();
            manager.play_nested(id, nesting[usize::from(number) % nesting.len()], Play::default().loops(0))
        }
        13 | 14 => manager.play(id, play.fade(ms(number.into()))),
        15 | 16 => manager.play_layer(
            id,
            1 + number % 3,
            play.fade(ms(number.into())).ending(Ending::ALL[usize::from(number / 64)]),
        ),
        17 => manager.stop_layer(id, 1 + number % 3, ms(number.into())),
        18 => manager.set_layer_weight(id, 1 + number % 3, f32::from(number) / 255.0),
        9 => manager.step(id, i32::from(number % 5) - 2),
        _ => return manager.set_group_speed(Group(0), speed),
    };
}

type Story = (Vec<(Time, EventKind, Option<u16>, u16)>, Vec<(u64, Vec<NodePose>)>);

/// Sliced, it also listens and goes through a snapshot after every slice.
fn story(animation: &Animation, turns: &[Turn], sliced: bool) -> Story {
    let (Stage { mut manager, id, mut now }, mut story) = (Stage::of(animation), Story::default());
    manager.set_listening(id, sliced).unwrap();
    for (verb, number, slices) in turns {
        command(&mut manager, id, *verb, *number);
        for dt in if sliced { slices.clone() } else { vec![slices.iter().sum()] }.into_iter().chain([0]) {
            manager.advance_with(Time(dt), |_, _| {}).unwrap();
            story.0.extend(
                manager
                    .events()
                    .iter()
                    .map(|event| (now + event.offset, event.kind, manager.node_of(event), event.frame)),
            );
            now += Time(dt);
            if sliced {
                manager.restore(&manager.snapshot().unwrap(), None).unwrap();
            }
        }
        story.1.push((manager.state_hash().unwrap(), manager.nodes(id).unwrap_or_default().into()));
    }
    story
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn for_nested_scenes(scenes in random_scenes(), turns in turns()) {
        let files = Files::default();
        scenes.iter().enumerate().for_each(|(depth, scene)| files.put(&format!("{depth}.csd"), scene));
        let scene = files.library().load("0.csd").unwrap().animation().unwrap().clone();
        prop_assert_eq!(story(&scene, &turns, true), story(&scene, &turns, false));
    }

    #[test]
    fn for_skeletons(turns in turns()) {
        let fast = include_str!("../fixtures/crane_ske.json").replace("\"frameRate\": 10", "\"frameRate\": 70");
        let crane = loaded(&mut Files::with(&[("crane_ske.json", &fast)]).library(), "crane_ske.json");
        prop_assert_eq!(story(&crane, &turns, true), story(&crane, &turns, false));
    }

    #[test]
    fn for_armatures(turns in turns()) {
        let puppet = studio("puppet.ExportJson");
        prop_assert_eq!(story(&puppet, &turns, true), story(&puppet, &turns, false));
    }
}

#[test]
fn an_enormous_step_folds_nested_loops_and_stays_exact() {
    for (file, period) in [("hero.csd", 41), ("puppet.ExportJson", 120)] {
        let (mut long, mut short) = (Stage::of(&studio(file)), Stage::of(&studio(file)));
        assert!(long.run(1, ticks(period * 100_000_000 + 33)).contains("folded"));
        short.run(33, ticks(1));
        assert_eq!(long.manager.nodes(long.id).unwrap(), short.manager.nodes(short.id).unwrap());
    }
}
