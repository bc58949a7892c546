//! Armatures as real games ship them: the sheets that they list, and what Flash's exporter adds.

use celfray_anim::{Animation, BlendFunc, Library};

use crate::fixtures::*;

/// One bone, which goes from x = 0 to 100 in 20 ticks.
fn flash(movement: &str, track: &str, last_key: &str) -> String {
    format!(
        "<skeleton><armatures><armature name='a'><b name='body'><d name='tile'/></b></armature></armatures>\
         <animations><animation name='a'><mov name='go' dr='21' drTW='20' {movement}><b name='body' {track}>\
         <f dr='20'/><f x='100' {last_key}/></b></mov></animation></animations></skeleton>"
    )
}

fn load(file: &str) -> Animation {
    Library::default().load_bytes("a.xml", file.as_bytes()).unwrap().animation().unwrap().clone()
}

fn body_after(file: &str, tick: i64) -> celfray_anim::NodePose {
    let mut stage = Stage::of(&load(file));
    stage.run(1, ticks(tick));
    stage.node("body")
}

#[test]
fn an_extra_turn_is_made_on_the_way_to_its_key() {
    assert_near(body_after(&flash("", "", "twR='1'"), 5).rotation, 90.0, 90.0);
}

#[test]
fn a_key_has_flashs_blend_mode() {
    assert_eq!(body_after(&flash("lp='0'", "", "bd='8'"), 20).blend, BlendFunc { source: 770, destination: 1 });
}

#[test]
fn a_longer_track_goes_on_across_loops_seeks_and_snapshots() {
    let file = flash("", "sc='2'", "");
    for (tick, x) in [(5, 12.5), (30, 75.0), (50, 25.0), (20_000_030, 75.0)] {
        assert_near(body_after(&file, tick).position, x, 0.0);
    }
    let mut stage = Stage::of(&load(&file));
    stage.manager.seek(stage.id, ticks(30)).unwrap();
    stage.manager.restore(&stage.manager.snapshot().unwrap(), None).unwrap();
    assert_near(stage.node("body").position, 75.0, 0.0);
}

#[test]
fn a_movement_of_no_frames_says_so() {
    let armature = load(&flash("dr='0'", "", ""));
    assert_eq!(armature.rig().unwrap().stated_frames(&armature.actions()[0]), 0);
}

#[test]
fn flash_xml_takes_the_numbered_sheets_beside_it() {
    let files = Files::with(&[
        ("a.xml", &flash("", "", "")),
        ("a0.plist", &atlas(&[], 0)),
        ("a1.plist", &atlas(&["tile.png"], 0)),
    ]);
    let mut library = files.library();
    assert_eq!(library.load("a.xml").unwrap().animation().unwrap().sprites().len(), 1);
    assert_eq!(library.take_warnings(), []);
}

const LAMP: &str = r#"{"armature_data": [{"name": "lamp", "bone_data": [{"name": "b", "display_data": [{"name": "tile.png"}]}]}],
    "animation_data": [{"name": "lamp"}], "config_file_path": ["sparks.plist", "lamp0.plist"]}"#;

#[test]
fn a_listed_particle_file_is_passed_over_and_a_sheet_takes_the_png_of_its_name() {
    let sheet =
        atlas(&["tile.png"], 0).replace("<key>format", "<key>textureFileName</key><string>old.png</string><key>format");
    let particles = plist("{ particleLifespan: 1 }");
    let files = Files::with(&[
        ("lamp.json", LAMP),
        ("sparks.plist", &particles),
        ("lamp0.plist", &sheet),
        ("lamp0.png", ""),
        ("old.png", ""),
    ]);
    let mut library = files.library();
    assert_eq!(library.load("lamp.json").unwrap().animation().unwrap().sprites()[0].texture.path, "/game/lamp0.png");
    assert_eq!(library.take_warnings(), []);
    assert_eq!(library.sprite("tile.png").unwrap().texture.path, "/game/old.png");
}
