//! Which values cocos2d-x's timeline sets as it moves. The adapter's tests compare the same rules with the engine.

use celfray_anim::{Pose, Properties, TimelineMove};

use crate::fixtures::*;

/// One node, whose x has these keys of frame and value.
fn pose_with(keys: &[(i32, i32)]) -> Pose {
    let keys: String = keys.iter().map(|(frame, x)| format!("<K FrameIndex='{frame}' X='{x}' Y='0'/>")).collect();
    let scene = format!(
        "<GameFile><Content><Content><Animation Duration='40' Speed='1'><T ActionTag='1' Property='Position'>{keys}</T>\
         </Animation><ObjectData Name='root' ActionTag='1'/></Content></Content></GameFile>"
    );
    Pose::new(Files::default().library().load_bytes("a.csd", scene.as_bytes()).unwrap().animation().unwrap()).unwrap()
}

fn step(from: u8, to: u8) -> TimelineMove {
    TimelineMove { from: Some(from.into()), to: to.into(), seeks: false, has_sought: true }
}

fn seek(from: u8, to: u8) -> TimelineMove {
    TimelineMove { seeks: true, ..step(from, to) }
}

/// The x that the move sets, if it sets one.
fn x_set(pose: &mut Pose, timeline_move: TimelineMove) -> Option<f32> {
    pose.move_timeline(&timeline_move).unwrap();
    pose.changed()[0].contains(Properties::POSITION).then_some(pose.nodes()[0].position.x)
}

#[test]
fn a_value_is_set_on_each_key_and_while_it_moves() {
    let pose = &mut pose_with(&[(0, 5), (10, 5), (20, 5), (30, 25)]);
    assert_eq!(x_set(pose, step(3, 4)), None);
    assert_eq!(x_set(pose, step(9, 10)), Some(5.0));
    assert_eq!(x_set(pose, step(24, 25)), Some(15.0));
    assert_eq!(x_set(pose, step(30, 31)), None);
}

#[test]
fn a_seek_sets_a_value_only_if_another_key_comes_into_force() {
    let pose = &mut pose_with(&[(0, 5), (10, 5)]);
    assert_eq!(x_set(pose, seek(9, 0)), None);
    assert_eq!(x_set(pose, seek(10, 0)), Some(5.0));
}

#[test]
fn keys_on_frame_0_alone_wait_for_the_first_seek() {
    let pose = &mut pose_with(&[(0, 5)]);
    assert_eq!(x_set(pose, TimelineMove { from: None, has_sought: false, ..step(0, 1) }), None);
    assert_eq!(x_set(pose, TimelineMove { has_sought: false, ..seek(40, 0) }), Some(5.0));
    assert_eq!(x_set(pose, seek(40, 0)), None);
}

#[test]
fn of_two_keys_on_one_frame_a_step_shows_the_first_and_a_seek_the_last() {
    let pose = &mut pose_with(&[(0, 0), (10, 1), (10, 2), (20, 2)]);
    assert_eq!(x_set(pose, step(9, 10)), Some(1.0));
    assert_eq!(x_set(pose, step(10, 11)), Some(2.0));
    assert_eq!(x_set(pose, seek(0, 10)), Some(2.0));
}

#[test]
fn a_cue_is_given_when_its_key_comes_into_force() {
    let mut pose = Pose::new(&studio("hero.csb")).unwrap();
    let mut frames_of = |timeline_move| -> Vec<u16> {
        pose.move_timeline(&timeline_move).unwrap().iter().map(|cue| cue.frame).collect()
    };
    assert_eq!(frames_of(step(7, 9)), [8]);
    assert!(frames_of(seek(20, 10)).is_empty());
    assert_eq!(frames_of(seek(40, 0)), [0]);
}
