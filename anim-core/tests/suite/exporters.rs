//! What each exporter's options do to its sheets.

use celfray_anim::{Document, ErrorKind, Library};

use crate::fixtures::*;
use crate::formats::{action_of, geometry, load, refusal, timing};

/// An Aseprite sheet whose sprites are called `names` and last 10 ms.
fn aseprite(names: &[&str], meta: &str) -> String {
    let frame =
        |name| format!(r#"{{"filename": "{name}.ase", "frame": {{"x": 0, "y": 0, "w": 4, "h": 4}}, "duration": 10}}"#);
    format!(r#"{{"frames": [{}], "meta": {{{meta}}}}}"#, names.iter().map(frame).collect::<Vec<_>>().join(","))
}

/// Each is a name, the first and last frame, and further members.
fn tags(tags: &[(&str, i32, i32, &str)]) -> String {
    let tag = |(name, from, to, more): &(&str, i32, i32, &str)| {
        format!(r#"{{"name": "{name}", "from": {from}, "to": {to}, {more}}}"#)
    };
    format!(r#""frameTags": [{}]"#, tags.iter().map(tag).collect::<Vec<_>>().join(","))
}

/// Every action as `name=frame,frame`.
fn clips(file: &str) -> String {
    let asset = load(file);
    let clip = |action: &celfray_anim::Action| {
        let frames =
            timing(&asset, action.name().as_str()).replace(".ase", "").replace(":10 ", ",").replace(":83 ", ",");
        format!("{}={}", action.name(), frames.rsplit_once(':').unwrap().0)
    };
    asset.animation().unwrap().actions().iter().map(clip).collect::<Vec<_>>().join(" ")
}

fn warnings(file: &str) -> Vec<(ErrorKind, String)> {
    let document = Document::parse("f", file.as_bytes()).unwrap();
    document.warnings.iter().map(|warning| (warning.kind(), warning.cause().into())).collect()
}

#[test]
fn a_tag_beyond_the_frames_or_without_any_is_left_out() {
    let file = aseprite(
        &["h 0", "h 1"],
        &tags(&[("idle", 0, 1, ""), ("run", 1, 4, ""), ("gone", 2, 1, ""), ("none", 0, -1, "")]),
    );
    assert_eq!(clips(&file), "idle=h 0,h 1");
    assert_eq!(warnings(&file).len(), 3);
    assert_eq!(clips(&aseprite(&["h 0", "h 1"], &tags(&[("run", 2, 3, "")]))), "default=h 0,h 1");
}

#[test]
fn ignored_empty_frames_keep_their_place_unless_the_tags_were_renumbered() {
    let names = ["h 0", "h 2", "h 3"];
    assert_eq!(clips(&aseprite(&names, &tags(&[("a", 0, 2, ""), ("b", 3, 3, "")]))), "a=h 0,,h 2 b=h 3");
    assert_eq!(clips(&aseprite(&names, &format!(r#""version": "1.3.7", {}"#, tags(&[("a", 0, 2, "")])))), "a=h 0,,h 2");
    assert_eq!(clips(&aseprite(&names, &format!(r#""version": "1.2.9", {}"#, tags(&[("a", 0, 1, "")])))), "a=h 0,h 2");
}

#[test]
fn the_tags_of_several_files_count_from_their_own_first_frame() {
    let names = ["frog 0", "frog 1", "newt 0", "newt 1", "newt 2"];
    let titled = tags(&[("newt_swim", 0, 1, "")]);
    assert_eq!(clips(&aseprite(&names, &titled)), "frog=frog 0,frog 1 newt_swim=newt 0,newt 1");
    let plain = tags(&[("idle", 0, 0, ""), ("hop", 1, 1, ""), ("idle", 0, 2, "")]);
    assert_eq!(clips(&aseprite(&names, &plain)), "idle=frog 0 hop=frog 1 idle#2=newt 0,newt 1,newt 2");
}

#[test]
fn custom_names_leave_the_tags_counting_across_the_sheet() {
    let by_tag = tags(&[("idle", 0, 1, ""), ("run", 2, 3, "")]);
    assert_eq!(
        clips(&aseprite(&["idle 0", "idle 1", "run 0", "run 1"], &by_tag)),
        "idle=idle 0,idle 1 run=run 0,run 1"
    );
    assert_eq!(clips(&aseprite(&["h 1", "h 2", "h 3", "h 4"], &by_tag)), "idle=h 1,h 2 run=h 3,h 4");
}

#[test]
fn split_tags_each_get_their_own_frames() {
    let file = aseprite(&["h #a 0", "h #a 1", "h #b 0"], &tags(&[("a", 0, 1, ""), ("b", 1, 1, "")]));
    assert_eq!(clips(&file), "a=h #a 0,h #a 1 b=h #b 0");
}

#[test]
fn an_inner_tag_repeats_inside_the_outer() {
    let file = |inner| aseprite(&["0", "1", "2", "3"], &tags(&[("solo", 0, 3, ""), ("roll", 1, 2, inner)]));
    assert_eq!(clips(&file(r#""repeat": "3""#)), "solo=0,1,2,1,2,1,2,3 roll=1,2");
    assert_eq!(action_of(&load(&file(r#""repeat": "3""#)), "roll").mode().loops, 3);
    assert_eq!(clips(&file(r#""repeat": "2", "direction": "pingpong""#)), "solo=0,1,2,1,3 roll=1,2");
    assert_eq!(clips(&file("")), "solo=0,1,2,3 roll=1,2");
}

#[test]
fn split_layers_are_parts() {
    let asset =
        load(&aseprite(&["g (body) 0", "g (body) 1", "g (spear) 0", "g (spear) 1"], &tags(&[("stab", 0, 1, "")])));
    assert_eq!(timing(&asset, "stab"), "g (body) 0.ase:10 g (body) 1.ase:10");
    let [part] = action_of(&asset, "stab").frames()[1].parts() else { panic!() };
    assert_eq!(asset.animation().unwrap().sprites()[part.sprite as usize].name, "g (spear) 1.ase");
    assert_eq!(asset.animation().unwrap().part_names(), ["body", "spear"]);
    assert_eq!((action_of(&asset, "stab").frames()[1].slot(), part.slot), (Some(0), Some(1)));
}

#[test]
fn inner_padding_moves_nothing_and_shoebox_states_the_untrimmed_size() {
    let offset = |frame: [u32; 2], [x, y, w, h]: [u32; 4], whole: [u32; 2]| {
        let asset = load(&format!(
            r#"{{"frames": {{"f": {{"frame": {{"x": 0, "y": 0, "w": {}, "h": {}}}, "sourceSize": {{"w": {}, "h": {}}},
               "spriteSourceSize": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}}}}}}}"#,
            frame[0], frame[1], whole[0], whole[1]
        ));
        geometry(&asset.atlas().unwrap().sprites()[0]).2
    };
    assert_eq!(offset([20, 20], [0, 0, 16, 16], [16, 16]), [0.0, 0.0]);
    assert_eq!(offset([24, 14], [4, 6, 20, 10], [40, 30]), [-6.0, 4.0]);
    assert_eq!(offset([20, 10], [4, 6, 40, 30], [40, 30]), [-6.0, 4.0]);
}

fn sparrow(names: &[&str]) -> String {
    let sprite = |name| format!("<SubTexture name={name} x='0' y='0' w='16' h='16'/>");
    format!("<TextureAtlas>{}</TextureAtlas>", names.iter().map(sprite).collect::<String>())
}

#[test]
fn adobe_numbers_frames_by_four_digits_and_states_a_pivot_once() {
    let file =
        sparrow(&["'hit10000' pivotX='8' pivotY='16'", "'hit10001'", "'hit20000'", "'run_00000'", "'run_00001'"]);
    assert_eq!(clips(&file), "hit1=hit10000,hit10001 hit2=hit20000 run=run_00000,run_00001");
    let anchors: Vec<_> = load(&file).atlas().unwrap().sprites().iter().map(|sprite| sprite.anchor).collect();
    assert_eq!(anchors[..3], [Some(xy(0.5, 0.0)), Some(xy(0.5, 0.0)), None]);
    let json =
        r#"{"frames": {"hit10000": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "meta": {"app": "Adobe Animate"}}"#;
    assert_eq!(clips(json), "hit1=hit10000");
}

#[test]
fn texture_packers_generic_xml() {
    let asset = load(
        "<TextureAtlas><sprite n='a' x='16' y='0' w='20' h='10' oX='4' oY='6' oW='40' oH='30' pX='0' pY='1'/>\
         <sprite n='b' x='0' y='0' w='10' h='20' r='y'/></TextureAtlas>",
    );
    let [a, b] = asset.atlas().unwrap().sprites() else { panic!() };
    assert_eq!(geometry(a), ([16.0, 0.0, 20.0, 10.0], false, [-6.0, 4.0], [40.0, 30.0]));
    assert_eq!(a.anchor, Some(xy(0.0, 0.0)));
    assert_eq!(geometry(b), ([0.0, 0.0, 20.0, 10.0], true, [0.0, 0.0], [20.0, 10.0]));
}

const FRAME: &str = r#""frame": {"x": 0, "y": 0, "w": 1, "h": 1}"#;

#[test]
fn each_phaser_texture_has_its_own_frames() {
    let page = |name| format!(r#"{{"image": "{name}.png", "frames": [{{"filename": "{name}", {FRAME}}}]}}"#);
    let asset = load(&format!(r#"{{"textures": [{}, {}]}}"#, page("x"), page("y")));
    assert_eq!(asset.atlas().unwrap().sprite("x").unwrap().texture.path, "art/x.png");
    assert_eq!(asset.atlas().unwrap().sprite("y").unwrap().texture.path, "art/y.png");
}

#[test]
fn every_sheet_of_a_large_multipack_plays_the_frames_of_the_others() {
    let files = Files::default();
    for sheet in 0..20 {
        let others: Vec<_> = (0..20).filter(|&other| other != sheet).map(|other| format!("{other}.json")).collect();
        let clips = format!(r#""animations": {{"a": ["f{sheet}", "f{}"]}}"#, 19 - sheet);
        files.put(
            &format!("{sheet}.json"),
            format!(
                r#"{{"frames": {{"f{sheet}": {{{FRAME}}}}}, {clips}, "meta": {{"related_multi_packs": {others:?}}}}}"#
            ),
        );
    }
    let mut library = files.library();
    assert_eq!(timing(&library.load("3.json").unwrap(), "a"), "f3:83 f16:83");
    assert_eq!(timing(&library.load("19.json").unwrap(), "a"), "f19:83 f0:83");
    assert_eq!(files.reads().len(), 20);
}

#[test]
fn both_layouts_of_a_libgdx_atlas_give_the_same() {
    let old = "\none.png\nsize: 64,32\nformat: RGBA8888\nrun\n  rotate: false\n  xy: 2, 3\n  size: 20, 10\n  orig: 40, 30\n  offset: 4, 14\n  index: 2\n\n\
               two.png\nformat: RGBA8888\nrun\n  rotate: true\n  xy: 0, 0\n  size: 4, 2\n  orig: 4, 2\n  offset: 0, 0\n  index: 1\n";
    let new = "one.png\r\nsize:64,32\r\nrun\r\nindex:2\r\nbounds:2,3,20,10\r\noffsets:4,14,40,30\r\n\r\n\
               two.png\r\npma:true\r\nrun\r\nindex:1\r\nbounds:0,0,4,2\r\nrotate:90\r\n";
    for file in [old, new] {
        assert_eq!(clips(file), "run=run_1,run_2");
        let asset = load(file);
        let [trimmed, turned] = asset.atlas().unwrap().sprites() else { panic!() };
        assert_eq!(geometry(trimmed), ([2.0, 3.0, 20.0, 10.0], false, [-6.0, 4.0], [40.0, 30.0]));
        assert_eq!(turned.texture.path, "art/two.png");
        // Turned counter-clockwise, its bottom left lies at the bottom right of the 2 by 4 texels.
        let mesh = turned.mesh.as_ref().unwrap();
        assert_eq!(mesh.positions()[..2], [xy(-2.0, -1.0), xy(2.0, -1.0)]);
        assert_eq!(mesh.texels()[..2], [xy(2.0, 4.0), xy(2.0, 0.0)]);
    }
    assert_eq!(
        refusal("a.png\nsize: 1,1\nrun\n  xy: 1\n"),
        "f:4: `xy` must be 2 numbers with commas between them, not \"1\""
    );
}

#[test]
fn an_exporters_own_path_gives_way_to_the_image_beside_the_sheet() {
    let texture = |image: &str| {
        let sheet = format!(r#"{{"frames": {{}}, "meta": {{"image": {image:?}}}}}"#);
        let files = Files::with(&[("art/s.json", &sheet), ("art/lamp.png", ""), ("far.png", "")]);
        files.library().load("art/s.json").map(|asset| asset.atlas().unwrap().texture().path.to_string())
    };
    assert_eq!(texture(r"D:\export\lamp.png").unwrap(), "/game/art/lamp.png");
    assert_eq!(texture("assets/art/lamp.png").unwrap(), "/game/art/lamp.png");
    assert_eq!(texture("/game/far.png").unwrap(), "/game/far.png");
    assert!(
        texture("data:image/png;base64,AAAA").unwrap_err().cause().ends_with("export the image as a file of its own")
    );
}

#[test]
fn a_format_that_is_not_played_is_named() {
    for (file, format) in
        [("ibcc", "CocosBuilder"), ("<dragonBones/>", "DragonBones"), (r#"{"skeleton": {}, "bones": []}"#, "Spine")]
    {
        let error = Library::default().load_bytes("f", file.as_bytes()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnplayedFormat);
        assert!(error.cause().contains(format), "{error}");
    }
}

#[test]
fn a_misspelt_option_is_a_fault_and_a_games_own_attribute_is_not() {
    let kind = |attribute: &str| warnings(&clips_xml(&[action("a", 1, &[], attribute)]))[0].0;
    assert_eq!(kind("mdoe='once'"), ErrorKind::Malformed);
    assert_eq!(kind("author='x'"), ErrorKind::Harmless);
}
