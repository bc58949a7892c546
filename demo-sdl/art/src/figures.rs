//! What a figure is made of, and the classic fight's six. `torso` and `back` are drawn about the hip, `head` about the neck, `weapon` about the hand.

#[derive(Clone, Copy)]
pub struct Figure {
    pub name: &'static str,
    pub shoots: bool,
    /// Walks on four legs, and has no arms.
    pub beast: bool,
    pub size: f32,
    pub skin: &'static str,
    pub cloth: &'static str,
    pub boots: &'static str,
    pub back: &'static str,
    pub torso: &'static str,
    pub head: &'static str,
    pub weapon: &'static str,
    pub shield: &'static str,
}

pub const PLAIN: Figure = Figure {
    name: "",
    shoots: true,
    beast: false,
    size: 1.0,
    skin: "#f3c9a0",
    cloth: "",
    boots: "#5a3b28",
    back: "",
    torso: "",
    head: "",
    weapon: "",
    shield: "",
};

pub const CLASSIC: [Figure; 6] = [
    Figure {
        name: "knight",
        shoots: false,
        // The classic rules draw the first hero at four fifths.
        size: 1.25,
        cloth: "#8f9fb5",
        boots: "#55627a",
        back: "<path d='M4-36q26 12 28 50l-24-5z' fill='#c23b3b'/>",
        torso: "<path d='M-16-36h31l2 38h-34z' fill='#c3cfdd'/><path d='M-9-34h15l2 42h-18z' fill='#2f5fb3'/><path d='M-17-6h34v6h-34z' fill='#e0b040'/>",
        head: "<path d='M2-35q14-20 28-2q-8-4-12 10z' fill='#e04848'/><path d='M-20-22a21 20 0 0 1 40 4v18h-18v-22z' fill='#c3cfdd'/>\
               <path d='M-20-22h22' stroke='#e0b040' stroke-width='3'/>",
        weapon: "<g transform='rotate(-28)'><path d='M-4-9v-40l4-9l4 9v40z' fill='#eef4fa'/><path d='M-11-10h22v5h-22z' fill='#e0b040'/></g>",
        shield: "<path d='M-12 4h27v15q0 13-13.5 19q-13.5-6-13.5-19z' fill='#2f5fb3'/><path d='M1.5 10v19m-7-12h14' stroke='#f2d06b' stroke-width='3.5'/>",
        ..PLAIN
    },
    Figure {
        name: "ranger",
        cloth: "#3f7d46",
        back: "<g transform='rotate(24)'><path d='M3-58l3 10m4-12v12m7-10l-3 10' stroke='#f4ead2' stroke-width='3.5'/><rect x='2' y='-48' width='15' height='34' rx='3' fill='#8a5a33'/></g>",
        torso: "<path d='M-13-36h26l4 42l-9-4l-8 5l-8-5l-9 4z' fill='#4f9a55'/><path d='M11-35L-14-8m-1 2h30' stroke='#6b4426' stroke-width='4'/>",
        head: "<path d='M-19-24q14 4 20-2l-2 24q-6-8-2-18z' fill='#d9792f'/><path d='M-22-22q8-22 32-15l22 6l-11 10q4 18-16 24q4-20-3-28q-10-2-24 3z' fill='#3f7d46'/>",
        weapon: "<g transform='rotate(-38)'><path d='M9-34v68' stroke='#f4ead2' stroke-width='1.2'/><path d='M9-34q-22 34 0 68' fill='none' stroke-width='7'/>\
                 <path d='M9-34q-22 34 0 68' fill='none' stroke='#b57a3c' stroke-width='3.5'/></g>",
        ..PLAIN
    },
    Figure {
        name: "wizard",
        cloth: "#5b46b0",
        torso: "<path d='M-13-36h26l9 56h-44z' fill='#6c55c9'/><path d='M-21 15h42M-15-8h30' stroke='#f2d06b' stroke-width='3'/>",
        head: "<path d='M-19-10q10 3 20-3q6 16-12 31q-10-12-8-28z' fill='#f4f1ec'/><path d='M-16-28L0-62l24 8l-11 2l6 26z' fill='#6c55c9'/>\
               <ellipse cy='-27' rx='31' ry='6' fill='#5b46b0'/><circle cx='1' cy='-43' r='3' fill='#f2d06b' stroke='none'/>",
        weapon: "<g transform='rotate(-8)'><rect x='-2.5' y='-46' width='5' height='80' rx='2' fill='#8a5a33'/>\
                 <circle cy='-52' r='15' fill='#ffb347' opacity='.3' stroke='none'/><circle cy='-52' r='8' fill='#ff9a2e'/></g>",
        ..PLAIN
    },
    Figure {
        name: "orc",
        shoots: false,
        size: 1.15,
        skin: "#79a84a",
        cloth: "#6a9440",
        boots: "#3f2e24",
        torso: "<path d='M-21-36q20-8 42 0l-3 36h-36z' fill='#79a84a'/><path d='M-19-8h38l3 20l-10-4l-7 6l-8-6l-8 6l-10-4z' fill='#7a4a2a'/>\
                <path d='M4-32l4-16l6 9l9-9l2 20z' fill='#9aa0a8'/>",
        head: "<path d='M9-20l20-8l-12 19z' fill='#79a84a'/><path d='M-8-33l4-13l6 9l7-10l3 11l9-4l-5 13z' fill='#33252b'/><path d='M-17-24l13 2M-18-5h16' fill='none'/>\
               <path d='M-16-5l-3-9l7 6zM-6-5l1-8l4 7z' fill='#fff8e0' stroke-width='1.4'/>",
        weapon: "<g transform='rotate(-30)'><path d='M-10-44l-8-3l8-6m20 9l8-3l-8-6M-7-30l-7-2l6-5' fill='#d9dde2'/><path d='M-3 8l-8-56q11-14 22 0l-8 56z' fill='#8a5a33'/></g>",
        ..PLAIN
    },
    Figure {
        name: "imp",
        size: 0.88,
        skin: "#e0553f",
        cloth: "#c6402f",
        boots: "#4a1f24",
        back: "<path d='M10-4q28 10 28-12l7 3l-6-15l-8 13l4 1' fill='none' stroke='#8e2630' stroke-width='4'/><path d='M6-30q14-38 46-34q-6 10 0 20q-12 0-12 14q-12-4-16 10z' fill='#7c2338'/>",
        torso: "<ellipse cy='-16' rx='15' ry='21' fill='#e0553f'/><ellipse cx='-4' cy='-12' rx='7' ry='12' fill='#f6a35c' stroke='none'/>",
        head: "<path d='M-14-28q-12-10-6-24q2 12 14 18zM5-33q10-6 10-20q9 14-1 26z' fill='#f7e6c0'/><circle cx='-10' cy='-16' r='6' fill='#ffe25a'/><path d='M-16-5q8 4 15-3' fill='none'/>",
        weapon: "<path d='M-2-4q-14-6-6-20q2 6 6 5q-2-8 5-12q0 8 5 13q4 12-10 14z' fill='#ffb22e' stroke='#d9541e'/>",
        ..PLAIN
    },
    Figure {
        name: "lich",
        size: 1.05,
        skin: "#e8e6d4",
        cloth: "#2e3a4d",
        boots: "#1e2530",
        back: "<path d='M-2-34l16-26l4 14l12-6l-8 24z' fill='#3d8f86'/>",
        torso: "<path d='M-14-36h28l10 58l-9-6l-7 7l-8-7l-8 7l-7-7l-9 6z' fill='#37465e'/><path d='M-9-28h12m-12 6h12m-11 6h10' stroke='#e8e6d4' stroke-width='3'/>",
        head: "<path d='M-18-27l-2-18l10 9l7-14l7 13l10-9l3 20z' fill='#c9a23c'/><circle cx='-10' cy='-16' r='6' fill='#58f0c8'/><path d='M-15-4h17m-12-3v7m5-7v8' fill='none' stroke-width='1.6'/>",
        weapon: "<g transform='rotate(-8)'><rect x='-2.5' y='-52' width='5' height='86' rx='2' fill='#4a4038'/><path d='M3-54q-26-12-44 12q20-10 44-3z' fill='#a9e8dc'/></g>",
        ..PLAIN
    },
];
