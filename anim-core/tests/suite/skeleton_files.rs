//! Reading DragonBones files: what is warned of, what is refused, and the binary form.

use celfray_anim::{Library, Vec2};

use crate::fixtures::*;

const CRANE: &str = include_str!("../fixtures/crane_ske.json");

/// The error, or else the warnings, for the crane with one edit.
fn complaints(from: &str, to: &str) -> String {
    assert!(CRANE.contains(from), "{from}");
    let files = Files::with(&[("crane_ske.json", &CRANE.replacen(from, to, 1))]);
    files.put("crane.png", png(16, 8));
    let mut library = files.library();
    match library.load("crane_ske.json") {
        Err(error) => format!("error: {error}"),
        Ok(_) => library.take_warnings().iter().map(ToString::to_string).collect(),
    }
}

#[test]
fn what_is_not_played_is_named_with_its_line() {
    assert_eq!(complaints("crane", "crane"), "");
    for (from, to, expected) in [
        (r#""aM": 20"#, r#""rO": 20"#, "colour offsets"),
        (r#""add""#, r#""overlay""#, "`overlay`"),
        (r#""ik": ["#, r#""path": [{}], "ik": ["#, "path constraints"),
        (r#"{"name": "root"}"#, r#"{"name": "root", "type": "surface"}"#, "surfaces"),
        (r#""name": "lamp", "transform""#, r#""name": "torch", "transform""#, "`torch`"),
    ] {
        let said = complaints(from, to);
        assert!(
            said.starts_with("crane_ske.json:") && said.contains("does not play") && said.contains(expected),
            "{said}"
        );
    }
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    for (from, to, expected) in [
        (r#""5.5""#, r#""3.0""#, "version other than"),
        (r#"{"name": "root"}"#, r#"{"name": "root", "parent": "cab"}"#, "lies under itself"),
        ("[0, 1, 2]", "[0, 1, 3]", "crane_ske.json:19"),
        ("0.5, 1, 3, 1]", "0.5]", "`weights` ends"),
        (r#""share": "blue""#, r#""share": "green""#, "no mesh `green`"),
        (r#""duration": 20"#, r#""duration": 70000"#, "the limit is"),
    ] {
        let said = complaints(from, to);
        assert!(said.starts_with("error: ") && said.contains(expected), "{said}");
    }
}

#[test]
fn a_short_file_of_long_curves_is_refused_at_the_limit() {
    let track = r#"{"name": "cab", "scaleFrame": [{"duration": 60000, "curve": [0.5, 0, 0.5, 1]}, {}]},"#;
    let long = format!(r#""animation": [{{"duration": 60000, "bone": [{}{{}}]}},"#, track.repeat(80));
    assert!(complaints(r#""animation": ["#, &long).contains("more than 16000000 numbers"));
}

#[test]
fn sheets_are_found_under_each_name_that_the_editors_have_used() {
    let skeleton = CRANE.replace("textureAtlas", "unused");
    let sheet = r#"{"imagePath": "t.png", "scale": 0.5, "SubTexture": [{"name": "red", "x": 0, "y": 0, "width": 8, "height": 8}]}"#;
    for name in ["crane_tex.json", "crane_tex_0.json", "crane_texture_1.json", "texture.json"] {
        let mut library = Files::with(&[("crane_ske.json", &skeleton), (name, sheet)]).library();
        let stage = Stage::of(&loaded(&mut library, "crane_ske.json"));
        // The sheet is at half size, so the cab is 16 across.
        assert_near(stage.manager.slot_shapes(stage.id).unwrap()[0].vertices[0], -8.0, 2.0);
    }
}

/// One bone that goes from x = 0 to x = 40 in ten frames.
fn binary() -> Vec<u8> {
    let header = r#"{"version": "5.5", "frameRate": 10, "offset": [0, 0, 0, 0, 0, 0, 0, 16, 16, 8, 24, 14],
        "armature": [{"name": "a", "bone": [{"name": "b"}], "animation": [{"name": "go", "duration": 10, "offset": [0, 0, 0], "bone": {"b": [11, 0]}}]}]}"#;
    let values = [0f32, 0.0, 40.0, 0.0].map(f32::to_le_bytes).concat();
    let keys_and_timeline = [0u16, 1, 10, 0, 100, 0, 2, 2, 0, 0, 2].map(u16::to_le_bytes).concat();
    [&b"DBDT\0\0\0\x02"[..], &(header.len() as u32).to_le_bytes(), header.as_bytes(), &values, &keys_and_timeline]
        .concat()
}

#[test]
fn a_binary_file_plays_and_no_part_of_one_loads() {
    let bytes = binary();
    let mut stage = Stage::of(Library::default().load_bytes("a.dbbin", &bytes).unwrap().animation().unwrap());
    stage.run(1, ms(250));
    assert_near(stage.world("b", Vec2::ZERO), 10.0, 0.0);
    for length in 4..bytes.len() {
        let error = Library::default().load_bytes("a.dbbin", &bytes[..length]).err().unwrap().to_string();
        assert!(error.starts_with("a.dbbin") && error.contains("cut short"), "{error}");
    }
}

#[test]
fn of_two_armatures_with_one_name_the_runtime_s_choice_is_kept() {
    let skeleton = r#"{"version": "5.5", "armature": [{"name": "a", "bone": [{"name": "first"}]}, {"name": "a", "bone": [{"name": "last"}]}]}"#;
    let studio = r#"{"armature_data": [{"name": "a", "bone_data": [{"name": "first"}]}, {"name": "a", "bone_data": [{"name": "last"}]}]}"#;
    let flash = r#"<skeleton><armatures><armature name="a"><b name="first"/></armature><armature name="a"><b name="last"/></armature></armatures></skeleton>"#;
    for (file, bone) in [(skeleton, "first"), (studio, "last"), (flash, "last")] {
        let mut library = Library::default();
        let asset = library.load_bytes("twice", file.as_bytes()).unwrap();
        assert_eq!(asset.animations().len(), 1);
        assert_eq!(Stage::of(asset.animation().unwrap()).index(bone), 1);
        assert!(library.take_warnings().iter().any(|warning| warning.to_string().contains("called `a`")));
    }
}
