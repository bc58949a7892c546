//! The geometry and timing that each format gives.

use celfray_anim::{Action, AnimationDef, Asset, Direction, Ending, ErrorKind, Mode, Rect, Sprite, Time};

use crate::fixtures::*;

pub fn load(file: &str) -> Asset {
    let files = Files::with(&[
        ("art/file.any", file),
        ("art/abc.plist", &atlas(&["a", "b", "c", "r_01.png", "r_02.png", "r_04.png"], 0)),
    ]);
    files.put("art/strip.png", png(120, 40));
    let mut library = files.library();
    library.load("art/abc.plist").unwrap();
    library.load("art/file.any").unwrap_or_else(|error| panic!("{error}"))
}

pub fn refusal(file: &str) -> String {
    let mut library = Files::with(&[("abc.plist", &atlas(&["run_1.png"], 0))]).library();
    library.load("abc.plist").unwrap();
    library.load_bytes("f", file.as_bytes()).unwrap_err().to_string()
}

pub fn geometry(sprite: &Sprite) -> ([f32; 4], bool, [f32; 2], [f32; 2]) {
    let Sprite { rect, offset, source_size, .. } = sprite;
    ([rect.x, rect.y, rect.width, rect.height], sprite.rotated, [offset.x, offset.y], [source_size.x, source_size.y])
}

/// Each frame as `name:milliseconds`.
pub fn timing(asset: &Asset, action: &str) -> String {
    let animation = asset.animation().unwrap();
    let frame = |frame: &celfray_anim::Frame| {
        let name = frame.sprite().map_or("", |sprite| animation.sprites()[sprite as usize].name.as_str());
        format!("{name}:{}", frame.duration().0 / ms(1).0)
    };
    animation.action(action).unwrap().frames().iter().map(frame).collect::<Vec<_>>().join(" ")
}

pub fn action_of<'a>(asset: &'a Asset, name: &str) -> &'a Action {
    asset.animation().unwrap().action(name).unwrap()
}

#[test]
fn every_sheet_format_gives_the_same_trimmed_sprite() {
    let in_plist =
        |format, frame| plist(&format!("{{ frames: {{ s: {{ {frame} }} }} metadata: {{ format: {format} }} }}"));
    let packed = r#""frame": {"x": 30, "y": 40, "w": 20, "h": 10}, "rotated": true,
        "spriteSourceSize": {"x": 16, "y": 16, "w": 20, "h": 10}, "sourceSize": {"w": 64, "h": 48}"#;
    for (file, rotated) in [
        (
            in_plist(
                0,
                "x: 30 y: 40 width: 20 height: 10.0 offsetX: -6 offsetY: 3 originalWidth: -64 originalHeight: 48",
            ),
            false,
        ),
        (in_plist(1, "frame: {{30,40},{20,10}} rotated: true offset: {-6,3} sourceSize: {64,48}"), false),
        (
            in_plist(2, "frame: {{30,40},{20,10}} rotated: true offset: {-6,+3.0} sourceSize: {64,48}")
                .replace(',', ", "),
            true,
        ),
        (
            in_plist(
                3,
                "textureRect: {{30,40},{1,1}} spriteSize: {20,10} textureRotated: true spriteOffset: {-6,3} spriteSourceSize: {64,48}",
            ),
            true,
        ),
        (format!(r#"{{"frames": {{"s": {{{packed}}}}}, "meta": {{}}}}"#), true),
        (format!(r#"{{"frames": [{{"filename": "s", {packed}}}], "meta": {{"image": "file.png"}}}}"#), true),
        (
            "<TextureAtlas><SubTexture name='s' x='30' y='40' width='10' height='20' rotated='true'
            frameX='-16' frameY='-16' frameWidth='64' frameHeight='48'/></TextureAtlas>"
                .into(),
            true,
        ),
    ] {
        let asset = load(&file);
        let sprite = asset.atlas().unwrap().sprite("s").unwrap();
        assert_eq!(geometry(sprite), ([30.0, 40.0, 20.0, 10.0], rotated, [-6.0, 3.0], [64.0, 48.0]), "{file}");
        assert_eq!(sprite.texture.path, "art/file.png");
    }
}

#[test]
fn aliases_yield_to_names_and_later_aliases_win() {
    let frame = |x, aliases| format!("{{ textureRect: {{{{{x},0}},{{1,1}}}} aliases: [ {aliases} ] }}");
    let asset = load(&plist(&format!(
        "{{ frames: {{ p: {} q: {} }} metadata: {{ format: 3 }} }}",
        frame(1, "q nick"),
        frame(2, "nick p")
    )));
    assert_eq!(["p", "q", "nick"].map(|name| asset.atlas().unwrap().sprite(name).unwrap().rect.x), [1.0, 2.0, 2.0]);
}

#[test]
fn exponents_and_fractions_read_the_same_everywhere() {
    let asset = load(&plist("{ animations: { x: { delay: 2.5E-02 frames: [ a ] } } }"));
    assert_eq!(action_of(&asset, "x").duration(), ms(25));
    let asset = load(&plist("{ frames: { s: { frame: {{0,0},{1,1}} offset: {1.5,-2.5} } } metadata: { format: 2 } }"));
    assert_eq!(asset.atlas().unwrap().sprites()[0].offset, xy(1.5, -2.5));
}

#[test]
fn animation_plists_give_units_loops_and_notifications() {
    let asset = load(&plist("{ animations: { x: { delayPerUnit: 0.2 loops: 2 restoreOriginalFrame: true frames: [
        { spriteframe: a delayUnits: 0.5 notification: { hit: 12 } } { spriteframe: b } { spriteframe: c delayUnits: 2 } ] } }
        properties: { format: 2 spritesheets: [ abc.plist ] } }"));
    let action = action_of(&asset, "x");
    assert_eq!(
        (timing(&asset, "x").as_str(), action.mode()),
        ("a:100 b:0 c:400", Mode { loops: 2, ending: Ending::Restore, ..Mode::ONCE })
    );
    let marker = &action.frames()[0].markers()[0];
    assert_eq!((marker.name.as_str(), marker.payload.as_str()), ("hit", r#"{"hit":12}"#));
}

#[test]
fn a_binary_plist_reads_like_its_xml() {
    let mut binary = Vec::new();
    plist::Value::from_reader_xml(atlas(&["跑", "b"], 5).as_bytes()).unwrap().to_writer_binary(&mut binary).unwrap();
    let asset = celfray_anim::Library::default().load_bytes("x.plist", &binary).unwrap();
    assert_eq!(asset.atlas().unwrap().sprite("跑").unwrap().rect, Rect::new(5.0, 0.0, 10.0, 10.0));
    assert!((0..binary.len()).all(|end| celfray_anim::Document::parse("x", &binary[..end]).is_err()));
}

#[test]
fn a_gbk_name_is_found_by_its_bytes_and_by_its_spelling() {
    let file: Vec<u8> = atlas(&["@"], 0)
        .bytes()
        .flat_map(|byte| if byte == b'@' { b"\xc5\xdc".to_vec() } else { vec![byte] })
        .collect();
    let mut library = celfray_anim::Library::default();
    library.load_bytes("x.plist", &file).unwrap();
    for name in [&b"\xc5\xdc"[..], "跑".as_bytes()] {
        let sprite = library.sprite(name).unwrap();
        assert_eq!((sprite.name.as_str(), sprite.name.key()), ("跑", &b"\xc5\xdc"[..]));
    }
}

#[test]
fn bare_action_xml_goes_by_position_and_takes_the_default_rate() {
    let asset = load(
        "<luobo id='radish'><note/><action id='blink'><frame image='a'/><pic file='b'/></action><act n='shake'><frame duration='c'/></act></luobo>",
    );
    assert_eq!(asset.animation().unwrap().name(), &"radish");
    assert_eq!((timing(&asset, "blink").as_str(), timing(&asset, "shake").as_str()), ("a:83 b:83", "c:83"));
    assert_eq!(asset.animation().unwrap().actions()[0].mode(), Mode::LOOP);
}

#[test]
fn action_xml_options() {
    let asset = load("<animation name='n' fps='20'>
        <action fps='10' mode='reverse ping-pong' loops='2' name='x' next='y' anchor='0.5 0'>
          <frame name='a' hold='3'/><frame name=''/><frame name='b' duration='0.025'><marker name='m' payload='a &amp; b'/></frame>
        </action>
        <action name='y'><frame name='r_%02d.png' from='4' to='1' gaps='true'><marker name='hit' at='1'/></frame></action>
        <action name='z'><frame name='strip.png' loose='true'/><frame name='strip.png' count='5' columns='3'/></action>
      </animation>");
    let (x, y) = (action_of(&asset, "x"), action_of(&asset, "y"));
    assert_eq!(timing(&asset, "x"), "a:300 :100 b:25");
    assert_eq!(
        (x.mode(), x.next(), x.anchor()),
        (Mode { direction: Direction::PingPongReverse, loops: 2, ending: Ending::Next }, Some(1), Some(xy(0.5, 0.0)))
    );
    assert_eq!(x.frames()[2].markers()[0].payload, "a & b");
    assert_eq!(
        (timing(&asset, "y").as_str(), y.marker_times(b"hit").collect()),
        ("r_04.png:50 r_02.png:50 r_01.png:50", vec![ms(50)])
    );
    let rect = |index: usize| {
        asset.animation().unwrap().sprites()[action_of(&asset, "z").frames()[index].sprite().unwrap() as usize].rect
    };
    assert_eq!([0, 5].map(rect), [Rect::new(0.0, 0.0, 120.0, 40.0), Rect::new(40.0, 20.0, 40.0, 20.0)]);
}

#[test]
fn object_animation_xml() {
    let asset = load("<object_animation name='o' plist_name='abc.plist'><animation name='x' delay='0.05' loop='infinity'>
        <origin x='0.25' y='0'/><framelist><frame name='a'/><frame name='b'/></framelist></animation></object_animation>");
    assert_eq!(
        (timing(&asset, "x").as_str(), action_of(&asset, "x").mode(), action_of(&asset, "x").anchor()),
        ("a:50 b:50", Mode::LOOP, Some(xy(0.25, 0.0)))
    );
}

#[test]
fn aseprite_tags_durations_and_slices() {
    let frame =
        |name, millis| format!(r#""{name}": {{"frame": {{"x": 0, "y": 0, "w": 16, "h": 20}}, "duration": {millis}}}"#);
    let asset = load(&format!(
        r#"{{"frames": {{{}, {}, {}}}, "meta": {{"frameTags": [
            {{"name": "back", "from": 1, "to": 2, "direction": "reverse"}},
            {{"name": "there and back", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"}},
            {{"name": "three ways", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "3"}}],
          "slices": [{{"name": "head", "keys": [{{"frame": 1, "bounds": {{"x": 2, "y": 1, "w": 6, "h": 4}}}}]}}]}}}}"#,
        frame("z", 10),
        frame("y", 20),
        frame("x", 30)
    ));
    assert_eq!(
        (timing(&asset, "back").as_str(), action_of(&asset, "back").mode()),
        ("y:20 x:30", Mode { direction: Direction::Reverse, ..Mode::LOOP })
    );
    assert_eq!(action_of(&asset, "there and back").mode(), Mode { direction: Direction::PingPong, ..Mode::ONCE });
    assert_eq!(timing(&asset, "three ways"), "x:30 y:20 z:10 y:20 x:30 y:20 z:10");
    let boxes: Vec<_> = action_of(&asset, "there and back")
        .frames()
        .iter()
        .map(|frame| frame.boxes().first().map(|b| b.rect))
        .collect();
    assert_eq!(boxes, [None, Some(Rect::new(-6.0, 5.0, 6.0, 4.0)), Some(Rect::new(-6.0, 5.0, 6.0, 4.0))]);
}

#[test]
fn packer_pivots_meshes_and_animations() {
    let asset = load(
        r#"{"frames": {"s": {"frame": {"x": 0, "y": 0, "w": 8, "h": 4}, "pivot": {"x": 0.25, "y": 1},
        "vertices": [[0, 0], [8, 0], [0, 4]], "verticesUV": [[1, 1], [9, 1], [1, 5]], "triangles": [[0, 1, 2]]}},
        "animations": {"x": ["s", "s"]}, "meta": {"size": {"w": 32, "h": 16}}}"#,
    );
    let sprite = &asset.atlas().unwrap().sprites()[0];
    assert_eq!((sprite.anchor, sprite.texture.size), (Some(xy(0.25, 0.0)), Some(xy(32.0, 16.0))));
    assert_eq!(
        (sprite.mesh.as_ref().unwrap().positions(), timing(&asset, "x").as_str()),
        (&[xy(-4.0, 2.0), xy(4.0, 2.0), xy(-4.0, -2.0)][..], "s:83 s:83")
    );
}

#[test]
fn sparrow_pivots_and_clips_by_prefix() {
    let sub = |name| format!("<SubTexture name='{name}' x='0' y='0' width='8' height='4' pivotX='2' pivotY='1'/>");
    let asset = load(&format!(
        "<TextureAtlas imagePath='..\\t.png'>{}</TextureAtlas>",
        ["fly_10", "logo", "fly_2"].map(sub).concat()
    ));
    let sprite = &asset.atlas().unwrap().sprites()[0];
    assert_eq!(
        (sprite.anchor, sprite.texture.path.as_str(), timing(&asset, "fly").as_str()),
        (Some(xy(0.25, 0.75)), "t.png", "fly_2:83 fly_10:83")
    );
}

#[test]
fn code_builds_actions_strips_and_stills() {
    let files = Files::with(&[("abc.plist", &atlas(&["a", "r1", "r3"], 0))]);
    files.put("strip.png", png(120, 40));
    let mut library = files.library();
    library.load("abc.plist").unwrap();
    let mut definition = AnimationDef::new("hero");
    definition.action("cards").add_grid("strip.png", 4, 4, None).unwrap();
    definition.action("run").add_frame("a");
    definition.action("boom").add_grid("strip.png", 3, 3, Some(25.0)).unwrap();
    definition.action("run").add_pattern("r%d", 1..=3, true).unwrap();
    library.define(definition).unwrap();
    let asset = library.get("hero").unwrap();
    assert_eq!(timing(asset, "run"), "a:83 r1:83 r3:83");
    assert_eq!(timing(asset, "boom"), "strip.png#0:40 strip.png#1:40 strip.png#2:40");

    let mut still = Stage::of(asset.animation().unwrap());
    assert_eq!((still.run(1, Time::SECOND * 99).as_str(), still.frame()), ("", 0));
    still.manager.step(still.id, 3).unwrap();
    assert_eq!(still.frames(3), [3; 4]);
}

#[test]
fn bad_files_name_their_line_and_cause() {
    let xml = |action: &str| format!("<a>\n{action}\n</a>");
    for (file, message) in [
        (
            xml("<action name='x'>\n<frame name='run_l.png'/></action>"),
            "f:3: action `x`: there is no frame `run_l.png`; the nearest is `run_1.png`",
        ),
        (
            xml("<action name='idle' next='idel'><frame name=''/></action>"),
            "f:2: action `idle` leads to `idel`, but there is no such action; the nearest is `idle`",
        ),
        (xml("<action name='x' fps='fast'><frame name=''/></action>"), "f:2: `fps` must be a number, not \"fast\""),
        (
            xml("<action name='x'><frame name='' duration='0'/></action>"),
            "f:2: action `x` loops for ever but takes no time",
        ),
        (
            xml("<action name='x' next='x'><frame name='' hold='0'/></action>"),
            "f:2: action `x` leads back to itself through `next` in no time",
        ),
        (
            xml("<action name='x'><frame name='gone.png' count='2'/></action>"),
            "f:2: action `x`: there is no image file `gone.png`",
        ),
        (
            xml("<atlas file='gone.plist'/><action name='x'><frame name=''/></action>"),
            "f:2: it needs `gone.plist`, but there is no such file",
        ),
        (
            xml("<action name='x'><frame name='r' to='3'/></action>"),
            "f:2: `frame`: the pattern `r` must hold one number, such as %d or %03d",
        ),
        (plist("{ frames: { }\nmetadata: { format: 4 } }"), "f:2: `format` must be from 0 to 3, not 4"),
        (
            plist("{ frames: {\ns: {\n"),
            "f:2: invalid XML: ill-formed document: expected `</dict>`, but `</plist>` was found",
        ),
        ("{\"meta\": {},\n\"frames\": {\"s\": {\"frame\":\n{\"x\": 1}}}}".into(), "f:2: `y` is missing from `frame`"),
        (String::new(), "f: the file is empty"),
    ] {
        assert_eq!(refusal(&file), message);
    }
    let particles = celfray_anim::Document::parse("p.plist", plist("{ maxParticles: 9 }").as_bytes());
    assert_eq!(particles.unwrap_err().kind(), ErrorKind::NotAnimation);
}

#[test]
fn oddities_are_warned_of() {
    let warnings = |file: &str| {
        celfray_anim::Document::parse("f", file.as_bytes())
            .unwrap()
            .warnings
            .iter()
            .map(|w| w.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        warnings("<a><action name='x'><frame name='a' duraton='1'/></action></a>"),
        ["f:1: <frame> has no option `duraton`; the nearest is `duration`"]
    );
    assert_eq!(
        warnings(&atlas(&["a"], 0).replace("{0,0}<", "{1,5,2,5}<")),
        ["f:1: `offset` must be {a,b}, not \"{1,5,2,5}\"; it reads as zeros"]
    );
}

#[test]
fn slips_in_action_xml_are_named() {
    let parse = |actions: &str| celfray_anim::Document::parse("a.xml", format!("<a>{actions}</a>").as_bytes());
    let warning = |actions| parse(actions).unwrap().warnings[0].to_string();
    assert_eq!(
        warning("<action fsp='5' name='run'><frame name='a'/></action>"),
        "a.xml:1: <action> is named by `fsp`, which comes before `name`"
    );
    assert_eq!(
        warning("<action name='x'><frame name='a'/></action><action name='x'><frame name='b'/></action>"),
        "a.xml:1: action `x` comes twice; these frames are added to the first"
    );
    let misplaced = parse("<action name='x'><frame name='a'/><marker name='hit'/></action>");
    assert_eq!(misplaced.unwrap_err().to_string(), "a.xml:1: <marker> belongs inside a <frame>");
}
