//! Cocos Studio 1.x armatures, with poses worked out by hand.

use celfray_anim::{ArmatureQuirks, Color, Document, DrawList, DrawOptions, Play, Time, Vec2};

use crate::fixtures::*;

const PUPPET: &str = include_str!("../fixtures/puppet.ExportJson");

fn puppet() -> Stage {
    Stage::of(&studio("puppet.ExportJson"))
}

#[test]
fn a_child_bone_adds_its_angles_and_multiplies_its_scales() {
    let mut puppet = puppet();
    puppet.run(1, ticks(10));
    // The hip is at (10, 20), doubled and turned a quarter clockwise. The arm is 20 along it, stretched by 1.25.
    assert_near(puppet.world("arm", Vec2::ZERO), 10.0, -20.0);
    assert_near(puppet.world("arm", xy(1.0, 1.0)), 12.0, -22.5);
    assert_eq!(puppet.drawn(), [1, 0, 2]);
}

#[test]
fn it_flows_between_frames_and_a_nested_armature_plays_on_across_loops() {
    let mut puppet = puppet();
    puppet.run(1, Time::from_frames(1, 120));
    assert_near(puppet.node("arm").position, 15.25, 0.0);
    assert_eq!(
        puppet.run(1, ticks(36)),
        "twinkle@66 twinkle@200 wave@333 twinkle@333 twinkle@466 loop@500 twinkle@600"
    );
}

#[test]
fn a_nested_armature_stands_on_its_first_frame_until_something_plays_it() {
    let idle = PUPPET.replace(r#", "mov": "spin""#, "");
    let mut puppet = Stage::of(studio_files().library().load_bytes("p", idle.as_bytes()).unwrap().animation().unwrap());
    assert_eq!((puppet.run(1, ticks(10)).as_str(), puppet.drawn().len()), ("", 3));
    puppet.manager.play_nested(puppet.id, puppet.index("star"), "spin").unwrap();
    assert_eq!(puppet.run(1, ticks(5)), "twinkle@233");
}

#[test]
fn a_movement_starts_once_it_has_been_blended_into() {
    let mut puppet = puppet();
    puppet.manager.play(puppet.id, "punch").unwrap();
    assert_eq!(puppet.run(1, ticks(2)), "interrupted@0");
    assert_near(puppet.node("hip").position, 30.0, 20.0);
    assert!(!puppet.run(1, ticks(3)).contains("swing"));
    assert!(puppet.run(1, ticks(7)).starts_with("swing@100 hit@200"));
    // The fist has come to the front; the halo has no keys here, so it shows nothing.
    assert_eq!((puppet.drawn(), puppet.node("arm").color), (vec![0, 2], Color::new(255, 55, 55, 155)));
    assert!(puppet.run(1, Time::SECOND).contains("finished@300"));

    puppet.manager.play(puppet.id, Play::named("wave").blend_in(Time::ZERO)).unwrap();
    assert_near(puppet.node("hip").position, 10.0, 20.0);
}

#[test]
fn contours_are_boxes_named_after_their_bones() {
    let puppet = puppet();
    let mut boxes = Vec::new();
    puppet.manager.for_each_box(puppet.id, |found| boxes.push((found.name.to_string(), found.bounds()))).unwrap();
    assert_eq!(boxes, [("ray".into(), celfray_anim::Rect::new(8.0, 68.0, 6.0, 4.0))]);
}

#[test]
fn each_armature_of_a_file_is_found_by_name_and_particles_are_left_to_the_host() {
    let mut library = studio_files().library();
    let sparks =
        PUPPET.replace(r#"{"displayType": 1, "name": "star"}"#, r#"{"displayType": 2, "plist": "fire.plist"}"#);
    let mut puppet = Stage::of(library.load_bytes("p.json", sparks.as_bytes()).unwrap().animation().unwrap());
    assert_eq!(*library.animation("star").unwrap().actions()[0].name(), "spin");
    let image = &library.animation("puppet").unwrap().rig().unwrap().images()[puppet.node("halo").image as usize];
    assert!(image.is_particles && image.name == "fire.plist" && puppet.drawn().len() == 2);
}

#[test]
fn a_misspelt_parent_or_armature_is_warned_of() {
    let misspelt = PUPPET.replacen(r#""parent": "hip""#, r#""parent": "Hip""#, 1).replacen("puppet", "Puppet", 1);
    let warnings = Document::parse("p", misspelt.as_bytes()).unwrap().warnings;
    assert_eq!(
        warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "p:4: no animation is called `Puppet`, so that armature has no movements",
            "p:7: there is no bone `Hip` to be the parent of `arm`"
        ]
    );
}

#[test]
fn flash_xml_keys_are_in_the_armatures_space_with_y_down() {
    let xml = "<skeleton version='1.5'><armatures><armature name='a'><b name='up'/><b name='low' parent='up'><d name='fist'/></b></armature></armatures>\
        <animations><animation name='a'><mov name='m' dr='3' drTW='2' lp='0'>\
        <b name='up'><f x='10' y='5' kX='90' kY='90' dr='3'/></b><b name='low'><f x='10' y='25' kX='90' kY='90' dr='3' evt='go'/></b>\
        </mov></animation></animations></skeleton>";
    let mut stage =
        Stage::of(studio_files().library().load_bytes("puppet.xml", xml.as_bytes()).unwrap().animation().unwrap());
    assert_near(stage.node("low").position, 20.0, 0.0);
    assert_near(stage.world("low", Vec2::ZERO), 10.0, -25.0);
    assert_eq!((stage.run(1, Time::SECOND).as_str(), stage.drawn()), ("go@0 finished@33", vec![2]));
}

#[test]
fn cycles_damage_and_inflation_are_refused() {
    let binary = |size: u32, body: &[u8]| {
        let mut header = b"Cocostudio-UI".to_vec();
        header.resize(64, 0);
        header.extend([size, body.len() as u32, 0, 0, 0, 0].iter().flat_map(|word| word.to_le_bytes()));
        [&header, body].concat()
    };
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![0; 33 << 20], 1);
    for (bytes, cause) in [
        (
            PUPPET.replace(r#""name": "hip", "x""#, r#""name": "hip", "parent": "arm", "x""#).into(),
            "p:5: the parents of bone `hip` form a cycle",
        ),
        (PUPPET.replace(r#"1, "name": "star""#, r#"1, "name": "puppet""#).into(), "armature `puppet` nests itself"),
        (PUPPET.replace(r#""dr": 31"#, r#""dr": "many""#).into(), "`dr` must be a number"),
        (binary(100, &bomb), "inflates past the limit of 32 MiB"),
        (binary(100, b"junk"), "does not inflate"),
    ] {
        let error = studio_files().library().load_bytes("p", &bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(Document::parse("p", b"Cocostudio-UI").is_err());
}

#[test]
fn the_draw_list_says_where_each_bone_ends() {
    let mut puppet = puppet();
    puppet.manager.set_positions(&[puppet.id], &[Vec2::ZERO]).unwrap();
    let (mut list, mut options) = (DrawList::default(), DrawOptions::default());
    options.lists_nodes = true;
    list.build(&puppet.manager, &options).unwrap();
    let expected = [("puppet", 0), ("arm", 6), ("hip", 12), ("halo", 12), ("star", 12), ("ray", 18)];
    let listed: Vec<_> = list.nodes().iter().map(|node| (node.node as u16, node.indices_drawn)).collect();
    assert_eq!(listed, expected.map(|(name, end)| (puppet.index(name), end)));
}

#[test]
fn with_the_engines_quirks_a_pose_depends_on_what_played_before() {
    let hip_track = r#"{"name": "hip", "frame_data": [{"fi": 0, "x": 40}, {"fi": 12, "x": 40}]},"#;
    let mut puppet = with_quirks(&PUPPET.replace(hip_track, ""));
    puppet.run(1, ticks(10));
    puppet.manager.play(puppet.id, "punch").unwrap();
    assert_near(puppet.node("hip").rotation, 90.0, 90.0);
    // The arm stood at 20, of which 15 are its own place.
    assert_near(puppet.node("arm").position, 5.0, 0.0);
}

fn with_quirks(file: &str) -> Stage {
    let mut puppet = Stage::of(studio_files().library().load_bytes("p", file.as_bytes()).unwrap().animation().unwrap());
    let quirks =
        ArmatureQuirks { keeps_undriven_bones: true, blends_without_rest_pose: true, drops_early_colors: true };
    puppet.manager.set_armature_quirks(puppet.id, quirks).unwrap();
    puppet
}

#[test]
fn with_the_engines_quirks_only_later_files_have_colours() {
    let opacity_at_the_hit = |version| {
        let mut puppet = with_quirks(&PUPPET.replace("1.6", version));
        puppet.manager.play(puppet.id, Play::named("punch").blend_in(Time::ZERO)).unwrap();
        puppet.run(1, ticks(6));
        puppet.node("arm").color.a
    };
    assert_eq!(["1.0", "1.1"].map(opacity_at_the_hit), [255, 155]);
}

#[test]
fn with_the_engines_quirks_a_bone_keeps_its_z_until_the_blend_ends() {
    let mut puppet = with_quirks(PUPPET);
    puppet.manager.play(puppet.id, Play::named("punch").blend_in(Time::ZERO)).unwrap();
    puppet.run(1, ticks(8));
    puppet.manager.play(puppet.id, Play::named("wave").blend_in(ticks(4))).unwrap();
    puppet.run(1, ticks(2));
    assert_eq!(puppet.node("arm").z, 4);
    puppet.run(1, ticks(3));
    assert_eq!(puppet.node("arm").z, 1);
}

#[test]
fn a_nested_armature_adds_its_angles_to_those_of_its_bone() {
    let turned = PUPPET.replace(r#""ray", "cX": 1"#, r#""ray", "kX": 1.5707964, "kY": -1.5707964, "cX": 1"#);
    let stretched = turned.replace(r#""z": 5, "cX": 1"#, r#""z": 5, "cX": 3"#);
    let puppet =
        Stage::of(studio_files().library().load_bytes("p", stretched.as_bytes()).unwrap().animation().unwrap());
    // The halo's stretch stays along the ray's own x, which points down. By matrix, it would be along the ray's y.
    assert_near(puppet.world("ray", xy(1.0, 1.0)), 12.0, 64.0);
}

#[test]
fn what_the_file_states_can_be_read() {
    let puppet = studio("puppet.ExportJson");
    let rig = puppet.rig().unwrap();
    let data = rig.armature().unwrap();
    let arm = &data.bones[1];
    assert_eq!((arm.name.as_str(), arm.parent.as_str(), arm.place.z), ("arm", "hip", 1));
    assert_eq!(rig.nodes()[usize::from(rig.bone_nodes()[2])].name, "halo");
    assert_eq!(rig.images()[arm.displays[1].image.unwrap() as usize].name, "fist.png");
    let punch = &data.movements[1];
    assert_eq!((punch.frames, punch.pass_frames, punch.blend_frames, punch.loops), (13, 12, 6, false));
    let hit = &punch.tracks[1].keys[1];
    assert_eq!((hit.frame, hit.display, hit.place.position.x), (6, 1, 12.0));
    assert_eq!(hit.detail.as_ref().unwrap().event, Some("hit".into()));
    assert_eq!(data.textures[2].contours, [[xy(-2.0, -2.0), xy(4.0, -2.0), xy(4.0, 2.0)]]);
}

#[test]
fn a_bone_tells_the_key_that_it_has_come_to() {
    let mut puppet = puppet();
    let key =
        |puppet: &Stage, bone| puppet.manager.bone_key(puppet.id, puppet.index(bone)).unwrap().map(|(_, index)| index);
    puppet.run(1, ticks(19));
    assert_eq!([key(&puppet, "hip"), key(&puppet, "arm"), key(&puppet, "ray")], [Some(1), Some(0), None]);
    puppet.manager.play(puppet.id, "punch").unwrap();
    assert_eq!([key(&puppet, "hip"), key(&puppet, "halo")], [Some(0), None]);
}
