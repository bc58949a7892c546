//! Fades and layers, on each kind of tree. `skeletons` describes the crane.

use celfray_anim::{Ending, EventKind, Phase, Play, Speed, Time, Vec2};

use crate::fixtures::*;
use crate::skeletons::crane;

#[track_caller]
fn assert_cab(stage: &Stage, x: f32, y: f32) {
    assert_near(stage.world("cab", Vec2::ZERO), x, y);
}

#[test]
fn both_actions_go_on_in_a_fade_and_only_the_new_one_has_events() {
    let mut stage = crane();
    stage.run(1, ms(400));
    stage.manager.play(stage.id, Play::from("lift").fade(ms(800))).unwrap();
    // `drive` would have the cab at (60, 10), and `lift` at (0, 20).
    assert_eq!(stage.run(1, ms(200)), "interrupted@400");
    assert_cab(&stage, 45.0, 12.5);
    assert_eq!(stage.run(1, ms(600)), "top@1200 creak@1200");
    assert_cab(&stage, 0.0, 50.0);
}

#[test]
fn a_fade_that_cuts_into_another_starts_from_the_pose_on_show() {
    let mut stage = crane();
    stage.manager.play(stage.id, Play::from("lift").fade(ms(800))).unwrap();
    stage.run(1, ms(400));
    assert_cab(&stage, 20.0, 20.0);
    stage.manager.play(stage.id, Play::from("drive").fade(ms(400))).unwrap();
    assert_cab(&stage, 20.0, 20.0);
    // The first two give (15, 32.5), and the third (20, 10).
    stage.run(1, ms(200));
    assert_cab(&stage, 17.5, 21.25);
}

#[test]
fn a_fade_goes_at_the_instances_speed_and_waits_in_a_pause() {
    let mut stage = crane();
    stage.manager.play(stage.id, Play::from("lift").fade(ms(800))).unwrap();
    stage.manager.set_speed(stage.id, Speed::ratio(2, 1).unwrap()).unwrap();
    stage.run(1, ms(200));
    stage.manager.set_paused(stage.id, true).unwrap();
    stage.run(1, ms(5000));
    assert_cab(&stage, 20.0, 20.0);
}

#[test]
fn a_layer_moves_only_its_mask_by_its_weight() {
    let mut stage = crane();
    stage.manager.play_layer(stage.id, 1, "lift").unwrap();
    stage.run(1, ms(400));
    assert_cab(&stage, 0.0, 30.0);
    stage.manager.set_layer_weight(stage.id, 1, 0.25).unwrap();
    assert_cab(&stage, 30.0, 15.0);
    stage.manager.set_layer_mask(stage.id, 1, &[stage.index("goal")]).unwrap();
    assert_cab(&stage, 40.0, 10.0);
    assert_near(stage.world("goal", Vec2::ZERO), 52.5, 17.5);
}

#[test]
fn a_layer_leaves_alone_what_it_has_no_keys_for() {
    let mut stage = crane();
    stage.manager.play(stage.id, Play::from("lift").fade(Time::ZERO)).unwrap();
    stage.manager.play_layer(stage.id, 3, "drive").unwrap();
    stage.run(1, ms(300));
    assert_cab(&stage, 30.0, 10.0);
    assert_near(stage.world("goal", Vec2::ZERO), 0.0, 70.0);
}

#[test]
fn a_layer_has_events_of_its_own_and_fades_out_when_it_restores() {
    let mut stage = crane();
    stage.manager.play_layer(stage.id, 2, Play::from("lift").fade(ms(200)).ending(Ending::Restore)).unwrap();
    stage.run(1, ms(1100));
    let of_layer = stage.manager.events().iter().filter(|event| event.layer == 2);
    assert_eq!(
        of_layer.map(|event| (event.kind, event.offset)).collect::<Vec<_>>(),
        [(EventKind::Marker, ms(800)), (EventKind::Finished, ms(1000))]
    );
    assert_eq!(stage.status().phase, Phase::Playing);
    // Half way from the end of `lift`, (0, 60), to `drive`'s (90, 10).
    assert_cab(&stage, 45.0, 35.0);
    stage.run(1, ms(100));
    assert_cab(&stage, 80.0, 10.0);
    assert_eq!(stage.manager.layer_action(stage.id, 2).unwrap(), None);
}

#[test]
fn bad_layers_weights_and_instances_are_refused() {
    let mut stage = crane();
    for layer in [0, 16] {
        assert!(stage.manager.play_layer(stage.id, layer, "lift").unwrap_err().to_string().contains("1 to 15"));
    }
    assert!(stage.manager.set_layer_weight(stage.id, 1, f32::NAN).is_err());
    assert!(stage.manager.set_layer_mask(stage.id, 1, &[999]).is_err());
    let mut clip = Stage::new(&[action("a", 2, &[], "")]);
    assert!(clip.manager.play_layer(clip.id, 1, "a").is_err());
}

#[test]
fn a_scene_fades_between_its_ranges() {
    let scene = "<GameFile><Content><Content><Animation Duration='120'>
        <T ActionTag='1' Property='Position'><K/><K FrameIndex='120' X='120'/></T></Animation>
        <AnimationList><A Name='early' StartIndex='0' EndIndex='50'/><A Name='late' StartIndex='60' EndIndex='120'/></AnimationList>
        <ObjectData><Children><N Name='dot' ActionTag='1'/></Children></ObjectData></Content></Content></GameFile>";
    let mut stage = Stage::of(&loaded(&mut Files::with(&[("a.csd", scene)]).library(), "a.csd"));
    stage.manager.play(stage.id, "early").unwrap();
    stage.manager.play(stage.id, Play::from("late").fade(ticks(40))).unwrap();
    stage.run(10, ticks(1));
    assert_near(stage.node("dot").position, 25.0, 0.0);
    assert!(stage.manager.node_changes().iter().any(|change| change.node == u32::from(stage.index("dot"))));
    stage.run(30, ticks(1));
    assert_near(stage.node("dot").position, 100.0, 0.0);
}

#[test]
fn an_armature_fades_and_takes_a_masked_layer() {
    let alone = |action: u16, node: &str| {
        let mut stage = Stage::of(&studio("puppet.ExportJson"));
        stage.manager.play(stage.id, Play::index(action).blend_in(Time::ZERO)).unwrap();
        stage.run(1, ticks(5));
        stage.node(node)
    };
    let [first, second] = [0, 1].map(|action| alone(action, "arm"));
    assert_ne!(first, second);
    let mut stage = Stage::of(&studio("puppet.ExportJson"));
    stage.manager.play(stage.id, Play::index(0).blend_in(Time::ZERO)).unwrap();
    stage.manager.play(stage.id, Play::index(1).fade(ticks(10))).unwrap();
    stage.run(1, ticks(5));
    let (position, rotation) = ((first.position + second.position) * 0.5, (first.rotation + second.rotation) * 0.5);
    assert_near(stage.node("arm").position, position.x, position.y);
    assert_near(stage.node("arm").rotation, rotation.x, rotation.y);

    stage.manager.play(stage.id, Play::index(0).blend_in(Time::ZERO)).unwrap();
    stage.manager.set_layer_mask(stage.id, 1, &[stage.index("arm")]).unwrap();
    stage.manager.play_layer(stage.id, 1, Play::index(1)).unwrap();
    stage.run(1, ticks(5));
    assert_eq!((stage.node("arm"), stage.node("hip")), (second, alone(0, "hip")));
}
