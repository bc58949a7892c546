//! Buff icons, the banner and the like.

/// A buff's `art`, its colour, and a white glyph within 12 of the origin.
const ICONS: [(&str, &str, &str); 14] = [
    ("stun", "#c9922c", "M0-12l3 8l9 1l-7 6l2 9l-7-5l-7 5l2-9l-7-6l9-1z"),
    ("ice", "#3f9fdc", "M0-12l3 7l7-1l-4 6l4 6l-7-1l-3 7l-3-7l-7 1l4-6l-4-6l7 1z"),
    ("root", "#7a5a34", "M-3-12h6v10l9 8l-3 4l-7-6v8h-4v-8l-7 6l-3-4l9-8z"),
    ("silence", "#7a4fc0", "M-11-7l4-4l7 7l7-7l4 4l-7 7l7 7l-4 4l-7-7l-7 7l-4-4l7-7z"),
    ("taunt", "#d0532c", "M-4-12h8l-2 15h-4zM-3 6h6v6h-6z"),
    ("charm", "#dc4f96", "M0 11q-16-12-10-19q6-5 10 2q4-7 10-2q6 7-10 19z"),
    ("shield", "#3f6fd0", "M0-12l10 4q0 14-10 20q-10-6-10-20z"),
    ("poison", "#5a9a2c", "M0-12q16 22 0 23q-16-1 0-23z"),
    ("blood", "#b3242c", "M0-12q16 22 0 23q-16-1 0-23z"),
    ("fire", "#e2701e", "M-1 12q-14-4-7-17q2 5 5 4q-2-8 5-12q0 7 6 12q4 11-9 13z"),
    ("leaf", "#2fa862", "M-10 10q-2-22 21-21q1 22-17 19l8-11z"),
    ("down", "#8a3a4a", "M-4-11h8v10h7l-11 13l-11-13h7z"),
    ("up", "#d0a02c", "M-4 11h8v-10h7l-11-13l-11 13h7z"),
    ("haste", "#2fa8a0", "M3-13l-12 15h7l-3 11l14-16h-8z"),
];

/// Each picture's name, canvas and drawing, at twice its size on screen.
pub fn pictures() -> Vec<(&'static str, (u32, u32), String)> {
    let icon = |(name, colour, glyph)| {
        (
            name,
            (40, 40),
            format!(
                "<rect x='-18' y='-18' width='36' height='36' rx='8' fill='{colour}' stroke='#181626' stroke-width='3'/><path d='{glyph}' fill='#fff'/>"
            ),
        )
    };
    let light = "<radialGradient id='l'><stop stop-color='#fff'/><stop offset='1' stop-color='#fff' stop-opacity='0'/></radialGradient><circle r='98' fill='url(#l)'/>";
    let others = [
        ("star", (160, 160), format!("<path transform='scale(6)' d='{}' fill='#fff' stroke='#6a5a40' stroke-width='.8' stroke-linejoin='round'/>", ICONS[0].2)),
        ("light", (200, 200), light.into()),
        ("ring", (260, 90), "<ellipse rx='124' ry='38' fill='#fff' fill-opacity='.25' stroke='#fff' stroke-width='5'/>".into()),
        (
            "ribbon",
            (1000, 170),
            "<g stroke='#231a26' stroke-width='5' stroke-linejoin='round'><path d='M-490-34h130v108h-130l42-54zM490-34h-130v108h130l-42-54z' fill='#7c1f2e'/>\
             <path d='M-410-62q410-26 820 0v116q-410-26-820 0z' fill='#b8303f'/></g><path d='M-404-48q404-26 808 0M-404 40q404-26 808 0' fill='none' stroke='#f2d06b' stroke-width='5'/>"
                .into(),
        ),
    ];
    ICONS.map(icon).into_iter().chain(others).collect()
}

/// A Cocos Studio scene: a ribbon that pops up, two stars that fly out, and a node for the game's text.
pub fn banner() -> String {
    let key = |frame: u32, value: String, easing: u8| {
        format!("        <Frame FrameIndex='{frame}' {value}><EasingData Type='{easing}'/></Frame>\n")
    };
    let pair = |frame, x: i32, y: i32, easing| key(frame, format!("X='{x}' Y='{y}'"), easing);
    let alpha = |frame, value: u8| key(frame, format!("Value='{value}'"), 0);
    let track = |tag: u8, property: &str, keys: &[String]| {
        format!("      <Timeline ActionTag='{tag}' Property='{property}'>\n{}      </Timeline>\n", keys.concat())
    };
    let star = |tag: u8, way: i32| {
        track(tag, "Position", &[pair(0, 0, 0, 26), pair(18, 345 * way, 6, 0)])
            + &track(tag, "RotationSkew", &[pair(4, 0, 0, 8), pair(40, 360 * way, 360 * way, 0)])
    };
    let tracks = [
        track(1, "Alpha", &[alpha(0, 0), alpha(8, 255), alpha(70, 255), alpha(84, 0)]),
        track(1, "Position", &[pair(0, 0, -40, 26), pair(18, 0, 0, 0), pair(70, 0, 0, 4), pair(84, 0, 40, 0)]),
        track(2, "Scale", &[pair(0, 0, 1, 26), pair(18, 1, 1, 0)]),
        star(3, -1),
        star(4, 1),
    ];
    let sprite = |name: &str, tag: u8, frame: &str, more: &str| {
        format!(
            "        <AbstractNodeData Name='{name}' ActionTag='{tag}' ctype='SpriteObjectData'><AnchorPoint ScaleX='0.5' ScaleY='0.5'/>{more}\
             <FileData Type='PlistSubImage' Path='{frame}' Plist='interface.plist'/></AbstractNodeData>\n"
        )
    };
    let gold = "<Scale ScaleX='0.45' ScaleY='0.45'/><CColor R='255' G='208' B='84'/>";
    format!(
        "<GameFile>\n  <PropertyGroup Name='banner' Type='Node' Version='3.10.0.0'/>\n  <Content><Content>\n    <Animation Duration='84' Speed='1'>\n{}    </Animation>\n    \
         <AnimationList><AnimationInfo Name='pass' StartIndex='0' EndIndex='84'/><AnimationInfo Name='stay' StartIndex='0' EndIndex='60'/></AnimationList>\n    \
         <ObjectData Name='banner' ctype='GameNodeObjectData'><Children>\n      <AbstractNodeData Name='text' ActionTag='1' ctype='SingleNodeObjectData'><Children>\n{}      \
         </Children></AbstractNodeData>\n    </Children></ObjectData>\n  </Content></Content>\n</GameFile>\n",
        tracks.concat(),
        [
            sprite("ribbon", 2, "ribbon.png", ""),
            sprite("left", 3, "star.png", gold),
            sprite("right", 4, "star.png", gold)
        ]
        .concat()
    )
}

/// A fighter from above, flying right, with its propeller at `time`.
pub fn plane(colour: &str, time: f32) -> String {
    let blade = 3.0 + 8.0 * (time * std::f32::consts::PI).cos().abs();
    format!(
        "<g stroke='#181626' stroke-width='1.5' stroke-linejoin='round' fill='{colour}'><path d='M0-21l8 1l3 20l-3 20l-8 1l-3-21zM-21-9l5 1l3 8l-3 8l-5 1z'/>\
         <path d='M-20-2l30-4q9 0 9 6t-9 6l-30-4z'/><ellipse cx='4' rx='5' ry='2.5' fill='#dff4ff'/></g><ellipse cx='21' rx='1.6' ry='{blade}' fill='#fff' opacity='.8'/>"
    )
}
