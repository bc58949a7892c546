//! Cocos Studio scenes, with poses worked out by hand.

use celfray_anim::{BlendFunc, Color, Document, ErrorKind, Manager, Play, Properties, Speed, Time, Vec2};

use crate::fixtures::*;
use crate::flat::{Flat, reals, table, whole};

fn scene(duration: usize, timelines: &str, children: &str) -> String {
    format!(
        "<GameFile><Content><Content><Animation Duration='{duration}' Speed='1'>{timelines}</Animation>\
         <ObjectData Name='root'><Children>{children}</Children></ObjectData></Content></Content></GameFile>"
    )
}

fn nesting(file: &str) -> String {
    format!("<N Name='n' ctype='ProjectNodeObjectData'><FileData Path='{file}'/></N>")
}

fn load(path: &str, bytes: impl AsRef<[u8]>) -> Stage {
    Stage::of(studio_files().library().load_bytes(path, bytes.as_ref()).unwrap().animation().unwrap())
}

#[test]
fn every_property_has_its_value_in_both_spellings() {
    for file in ["hero.csd", "hero.csb"] {
        let mut hero = Stage::of(&studio(file));
        hero.run(1, ticks(15));
        let (body, hand, cape) = (hero.node("body"), hero.node("body/hand"), hero.node("cape"));
        assert_near(body.position, 120.0, 110.0);
        assert_near(body.scale, 3.5, 2.0);
        assert_near(hand.anchor, 0.25, 0.75);
        // Opacity ignores its easing.
        assert_eq!((hand.color, cape.z, cape.blend), (Color::new(105, 180, 255, 105), -1, BlendFunc::PREMULTIPLIED));
        assert_eq!(hero.drawn(), [4, 1, 3, 5]);
        hero.run(1, ticks(10));
        assert_near(hero.node("body").position, 108.5, 140.0);
        hero.run(1, ticks(11));
        assert_near(hero.node("hand").rotation, 30.0, -20.0);
        assert_eq!((hero.node("cape").blend, hero.drawn()), (BlendFunc::new(1, 1), vec![2, 3, 5]));
    }
}

#[test]
fn a_child_is_measured_from_its_parents_bottom_left() {
    let mut hero = Stage::of(&studio("hero.csd"));
    hero.run(1, ticks(10));
    // The body is 10 by 10 at (120, 100), scaled (3, 2); the hand is at (14, 4) in it, turned a quarter clockwise.
    assert_near(hero.world("hand", Vec2::ZERO), 147.0, 98.0);
    assert_near(hero.world("hand", xy(1.0, 0.0)), 147.0, 96.0);
}

#[test]
fn a_timeline_of_any_length_ends_on_its_last_frame() {
    let dt = Time::from_seconds(1.0f32 / 60.0).unwrap();
    for last in 1..=1000 {
        let mut stage =
            load("n.csd", scene(last, &format!("<T Property='FrameEvent'><K FrameIndex='{last}' Value='e'/></T>"), ""));
        stage.manager.play(stage.id, Play::default().loops(1)).unwrap();
        let mut events = 0;
        for tick in 1..=last + 2 {
            stage.manager.advance(dt).unwrap();
            assert_eq!(usize::from(stage.frame()), tick.min(last));
            events += stage.manager.events().len();
        }
        assert_eq!(events, 3, "the interruption, the event and the end");
    }
}

#[test]
fn a_range_fires_only_its_own_events_and_a_wrap_loses_none() {
    let mut hero = Stage::of(&studio("hero.csb"));
    hero.manager.play(hero.id, Play::default().range(10..=20).loops(1)).unwrap();
    assert_eq!(hero.run(1, Time::SECOND), "interrupted@0 glint@66 hit@83 finished@183");
    let mut hero = Stage::of(&studio("hero.csb"));
    hero.run(1, ticks(39));
    assert_eq!(hero.run(1, ticks(8)), "end@666 loop@683 step@766");
}

#[test]
fn a_nested_file_follows_its_cues_at_its_own_speed() {
    let mut hero = Stage::of(&studio("hero.csd"));
    let mut xs = Vec::new();
    for _ in 0..20 {
        xs.push(hero.node("magic/dot").position.x.round() as i32 / 10);
        hero.run(1, ticks(2));
    }
    assert_eq!(xs, [2, 2, 2, 2, 1, 2, 3, 4, 4, 4, 4, 4, 0, 1, 2, 3, 4, 5, 6, 0]);

    // Scrubbing gives the pose that playing does.
    hero.manager.pose(hero.id, Play::default(), ticks(30)).unwrap();
    hero.run(1, Time::SECOND);
    assert_near(hero.node("dot").position, 30.0, 0.0);
    hero.manager.play_nested(hero.id, hero.index("magic"), "flash").unwrap();
    hero.manager.advance(ticks(4)).unwrap();
    let [glint] = hero.manager.events() else { panic!() };
    assert_eq!((glint.is_nested(), hero.manager.node_of(glint), glint.frame), (true, Some(hero.index("dot")), 3));
}

#[test]
fn a_handler_on_a_nested_marker_acts_at_its_time() {
    let mut hero = Stage::of(&studio("hero.csd"));
    hero.manager.set_listening(hero.id, true).unwrap();
    let pause = |manager: &mut Manager, event: celfray_anim::Event| {
        manager.set_paused(event.instance, event.is_nested()).unwrap()
    };
    hero.manager.advance_with(Time::SECOND, pause).unwrap();
    assert_eq!((hero.frame(), hero.node("dot").position.x), (12, 30.0));
}

#[test]
fn a_step_reports_only_what_changed() {
    let mut hero = Stage::of(&studio("hero.csd"));
    hero.run(1, ticks(34));
    hero.run(1, ticks(1));
    let changes: Vec<_> = hero.manager.node_changes().iter().map(|change| (change.node, change.properties)).collect();
    assert_eq!(changes, [(1, Properties::POSITION | Properties::SCALE), (3, Properties::VISIBLE)]);
    hero.run(1, ms(1));
    assert!(hero.manager.node_changes().is_empty() && hero.manager.changes().is_empty());
}

#[test]
fn smooth_mode_samples_between_frames_in_both_directions() {
    let mut hero = Stage::of(&studio("hero.csd"));
    hero.run(1, Time::from_frames(5, 240));
    assert_near(hero.node("body").position, 102.0, 100.0);
    hero.manager.set_smooth(hero.id, true).unwrap();
    hero.run(1, Time::from_frames(1, 240));
    assert_near(hero.node("body").position, 103.0, 100.0);
    hero.manager.set_speed(hero.id, Speed::ratio(-1, 1).unwrap()).unwrap();
    hero.run(1, Time::from_frames(3, 240));
    assert_near(hero.node("body").position, 101.5, 100.0);
}

#[test]
fn a_skeleton_draws_skins_by_the_z_of_their_bones() {
    let node = |class: &str, z: i32, more: &str, children: &str| {
        format!(
            "<N Name='{class}{z}' ZOrder='{z}' Alpha='128' ctype='{class}ObjectData'>{more}<Children>{children}</Children></N>"
        )
    };
    let skin = |frame: i32| {
        node("Sprite", 0, &format!("<FileData Type='PlistSubImage' Path='f{frame}' Plist='row.plist'/>"), "")
    };
    let hand = node("BoneNode", -1, "<BlendFunc Src='770' Dst='1'/>", &skin(2));
    let bones = [node("BoneNode", 5, "", &(skin(1) + &hand)), node("BoneNode", 3, "", &skin(3)), skin(4)].concat();
    let mut stage = load("bones.csd", scene(0, "", &node("SkeletonNode", 0, "", &bones)));
    assert_eq!(stage.drawn(), [4, 2, 3, 1]);
    let mut list = celfray_anim::DrawList::default();
    list.build(&stage.manager, &Default::default()).unwrap();
    // A skin takes its own bone's opacity and blend, and nothing from the bones above.
    assert_eq!((list.vertices()[4].color.a, list.batches()[1].blend), (64, BlendFunc::new(770, 1)));
}

#[test]
fn published_and_early_json_and_the_legacy_csb_play_alike() {
    let published = r#"{"Content": {"Content": {"ObjectData": {"Name": "n", "ActionTag": 7}, "Animation": {"Duration": 4, "Speed": 0.5,
        "Timelines": [{"ActionTag": 7, "Property": "Position", "Frames": [{"FrameIndex": 0}, {"FrameIndex": 4, "X": 8}]}]}}}}"#;
    let early = r#"{"nodeTree": {"classname": "Node", "options": {"name": "n", "actionTag": 7}}, "action": {"duration": 4, "speed": 0.5,
        "timelines": [{"actionTag": 7, "frameType": "PositionFrame", "frames": [{"tween": true}, {"frameIndex": 4, "x": 8}]}]}}"#;
    let key = |frame, x| table([(5, table([(0, whole(frame)), (2, reals(&[x, 0.0]))]))]);
    let timeline =
        table([(0, Flat::Text("PositionFrame")), (1, whole(7)), (2, Flat::List(vec![key(0, 0.0), key(4, 8.0)]))]);
    let root = table([(0, Flat::Text("Node")), (2, table([(0, table([(0, Flat::Text("n")), (1, whole(7))]))]))]);
    let legacy = table([
        (0, Flat::List(vec![])),
        (2, root),
        (3, table([(0, whole(4)), (1, reals(&[0.5])), (2, Flat::List(vec![timeline]))])),
    ]);
    for bytes in [published.into(), early.into(), legacy.file()] {
        let mut stage = load("file", bytes);
        stage.run(1, ticks(6));
        assert_near(stage.node("n").position, 6.0, 0.0);
    }
}

#[test]
fn a_layout_rests_until_one_of_its_actions_plays() {
    let layout = r#"{"version": "1.6.0.0", "widgetTree": {"classname": "Panel", "options": {"name": "root"}, "children": [
        {"classname": "Button", "options": {"name": "ok", "actiontag": 3, "x": 5, "y": 6}}]},
        "animation": {"actionlist": [{"name": "drop", "unittime": 0.1, "actionnodelist": [{"ActionTag": 3, "actionframelist": [
            {"frameid": 2, "positionx": 0, "positiony": 100}, {"frameid": 6, "positionx": 0, "positiony": 0, "tweenType": 4}]}]}]}}"#;
    let mut stage = load("menu.json", layout);
    assert_near(stage.node("ok").position, 5.0, 6.0);
    stage.manager.play(stage.id, "drop").unwrap();
    stage.run(1, ms(200));
    assert_near(stage.node("ok").position, 0.0, 75.0);
    assert_eq!(stage.run(1, Time::SECOND), "finished@400");
}

#[test]
fn an_atlas_and_a_nested_file_are_read_once() {
    let files = studio_files();
    files.put("many.csd", scene(0, "", &[nesting("hero.csb"), nesting("/game/hero.csb")].concat().repeat(273)));
    assert_eq!(
        files.library().load("many.csd").unwrap().animation().unwrap().rig().unwrap().nodes().len(),
        1 + 546 * 6
    );
    assert_eq!(files.reads().len(), 4);
}

#[test]
fn every_truncation_of_a_csb_is_an_error_or_sound() {
    let (good, mut library) = (include_bytes!("../fixtures/hero.csb"), studio_files().library());
    let mut refused = 0;
    for length in 0..good.len() {
        let loaded = library.assets().count();
        match library.load_bytes("cut.csb", &good[..length]) {
            Ok(asset) => assert!(
                Stage::of(asset.animation().unwrap()).run(1, Time::SECOND).contains("loop")
                    && library.unload("cut.csb")
            ),
            Err(error) => {
                assert_eq!((error.file(), library.assets().count()), (Some("cut.csb"), loaded));
                refused += 1;
            }
        }
    }
    assert!(refused > good.len() * 9 / 10);
}

#[test]
fn files_that_would_never_end_are_refused() {
    let files =
        Files::with(&[("a.csd", &scene(0, "", &nesting("b.csd"))), ("b.csd", &scene(0, "", &nesting("a.csd")))]);
    (0..12).for_each(|level| {
        files.put(&format!("{level}.csd"), scene(0, "", &nesting(&format!("{}.csd", level + 1)).repeat(9)))
    });
    let tree = (0..40).fold(table([]), |child, _| table([(1, Flat::Shared(9, child.into()))]));
    files.put("shared.csb", table([(0, Flat::Text("2.1.0.0")), (3, tree)]).file());
    files.put("long.csd", scene(2_000_000_000, "", ""));
    files.put("proto.csb", b"\x12\x01a\x4a\x02\x0a\x00");
    for (file, cause) in [
        ("a.csd", "names itself"),
        ("0.csd", "more than 65535 nodes"),
        ("shared.csb", "shared offsets"),
        ("long.csd", "the limit is 65535"),
        ("proto.csb", "publish it again"),
    ] {
        let error = files.library().load(file).unwrap_err();
        assert!(error.kind() == ErrorKind::Malformed && error.cause().contains(cause), "{error}");
    }
    assert_eq!(Document::parse("x.csb", b"").unwrap_err().to_string(), "x.csb: the file is empty");
}

#[test]
fn what_is_missing_is_a_warning_and_paths_start_at_the_root_or_above_the_file() {
    let files = studio_files();
    files.put("pack/art/here.png", png(4, 2));
    let sprite = |path: &str| format!("<N ctype='SpriteObjectData'><FileData Path='{path}'/></N>");
    files.put(
        "pack/ui/menu.csd",
        scene(
            0,
            "",
            &[sprite("art\\here.png"), sprite("gone.png"), nesting("gone.csd"), nesting("spark.csd")].concat(),
        ),
    );
    let mut library = files.library();
    let menu = library.load("pack/ui/menu.csd").unwrap().animation().unwrap().clone();
    assert_eq!((menu.rig().unwrap().nodes().len(), menu.sprites()[0].source_size), (6, xy(4.0, 2.0)));
    let warnings: Vec<_> = library.take_warnings().iter().map(ToString::to_string).collect();
    assert_eq!(
        warnings,
        [
            "pack/ui/menu.csd:1: it needs `gone.csd`, but there is no such file",
            "pack/ui/menu.csd: there is no readable image file `gone.png`"
        ]
    );
}

#[test]
fn editing_a_nested_file_reaches_instances_of_the_outer_one() {
    let files = studio_files();
    let mut library = files.library();
    library.request("hero.csd");
    let asset = std::iter::repeat_with(|| library.poll()).flatten().next().unwrap().result.unwrap();
    let mut hero = Stage::of(asset.animation().unwrap());
    hero.run(1, ticks(30));
    files.put("spark.csd", include_str!("../fixtures/spark.csd").replace("X=\"60\"", "X=\"600\""));
    assert!(library.reload("spark.csd").unwrap());
    hero.run(1, ticks(2));
    assert_eq!((hero.frame(), hero.node("dot").position.x.round()), (32, 400.0));
}
