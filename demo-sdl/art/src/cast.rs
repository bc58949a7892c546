//! The heroes and monsters of the sample content.

use crate::figures::{CLASSIC, Figure, PLAIN};

const GREEN_SKIN: Figure = Figure { skin: "#9cc255", cloth: "#86ac46", boots: "#4a3524", size: 0.8, ..PLAIN };

pub const ALL: [Figure; 20] = [
    Figure { size: 1.08, ..CLASSIC[0] },
    Figure {
        name: "berserker",
        shoots: false,
        size: 1.05,
        cloth: "#e8b48a",
        back: "<path d='M8-52q22 6 18 44l-8-2q2-24-14-30z' fill='#e2702a'/>",
        torso: "<path d='M-16-36h32l-2 34h-28z' fill='#8a4a2c'/><path d='M-17-6h34l4 16l-9-3l-6 5l-7-5l-7 5l-9-4z' fill='#d8cdb8'/><path d='M-20-32q18-14 40 0l-6 8l-7-4l-7 5l-7-5l-7 4z' fill='#d8cdb8'/>",
        head: "<path d='M4-24h15q4 16-8 24q-8-8-7-24z' fill='#e2702a'/><path d='M-17-28q-16-6-12-26q4 12 18 16zM16-28q16-6 12-26q-4 12-18 16z' fill='#f7e6c0'/><path d='M-20-22a20 17 0 0 1 40 0z' fill='#8d949e'/><path d='M-16-9h10' stroke='#3f7fd0'/>",
        weapon: "<g transform='rotate(-24)'><rect x='-3' y='-54' width='6' height='70' rx='2' fill='#6b4426'/><path d='M0-46l-20-12q-12 18 0 38l20-12l16 10q10-17 0-33z' fill='#d9dde2'/></g>",
        ..PLAIN
    },
    Figure {
        name: "paladin",
        shoots: false,
        size: 1.12,
        cloth: "#e3c568",
        boots: "#a8842c",
        back: "<path d='M2-38q32 14 32 56l-28-6z' fill='#f4f1ec'/>",
        torso: "<path d='M-18-36h36l0 40h-36z' fill='#f0d77e'/><path d='M-9-32h15l2 42h-18z' fill='#f8f5ec'/><ellipse cx='12' cy='-33' rx='12' ry='8' fill='#f0d77e'/>",
        head: "<path d='M8-28l22-20l-2 12l6 1l-6 9l3 4l-18 2z' fill='#fff'/><path d='M-20-22a21 19 0 0 1 40 2v20h-14l-4-22z' fill='#f0d77e'/><path d='M-17-6q9 2 16-2q0 12-10 13z' fill='#9a6a34'/>",
        weapon: "<g transform='rotate(-22)'><rect x='-2.5' y='-40' width='5' height='52' fill='#8a5a33'/><rect x='-17' y='-56' width='34' height='21' rx='3' fill='#dfe6ee'/><path d='M0-56v21' stroke='#e0b040' stroke-width='6'/></g>",
        shield: "<circle cx='2' cy='20' r='17' fill='#f8f5ec'/><circle cx='2' cy='20' r='7' fill='#f2b92e'/>",
        ..PLAIN
    },
    Figure {
        name: "rogue",
        shoots: false,
        size: 0.92,
        cloth: "#3b3550",
        boots: "#241f33",
        back: "<path d='M4-38q22-8 42 2l-9 4l6 8q-20-10-39-6z' fill='#c9384a'/>",
        torso: "<path d='M-11-36h22l2 40h-26z' fill='#4a4266'/><path d='M-13-6h26' stroke='#c9384a' stroke-width='4'/>",
        head: "<path d='M-23-20q2-22 24-18l22 14q0 24-20 27l-3-25z' fill='#3b3550'/><path d='M-19-11h22l1 15q-20 4-23-15z' fill='#c9384a'/>",
        weapon: "<path transform='rotate(-62)' d='M-3 2v-20l3-12l5 14l-2 18z' fill='#c9f0d8'/>",
        shield: "<path d='M4 24l22 8l-8-10l-12-4z' fill='#c9f0d8'/>",
        ..PLAIN
    },
    Figure {
        name: "monk",
        shoots: false,
        skin: "#dfa878",
        cloth: "#ee9a2e",
        boots: "#f4ead2",
        torso: "<path d='M-14-36h28l2 40h-32z' fill='#dfa878'/><path d='M2-37h12l4 46h-36l2-20z' fill='#ee9a2e'/><path d='M-16-5h32m-8 0l10 14' stroke='#8e2430' stroke-width='5'/><path d='M-12-34q8 20 20-1' fill='none' stroke='#5a2e1c' stroke-width='6' stroke-dasharray='.1 6'/>",
        head: "<circle cx='4' cy='-39' r='7' fill='#2a2230'/><path d='M-18-24h36l14 8' fill='none' stroke='#c9384a' stroke-width='4'/>",
        weapon: "<g transform='rotate(-50)'><rect x='-2.5' y='-56' width='5' height='100' rx='2' fill='#b3342c'/><path d='M0-56v10M0 34v10' stroke='#f2d06b' stroke-width='6'/></g>",
        ..PLAIN
    },
    Figure { name: "archer", ..CLASSIC[1] },
    Figure {
        name: "pyromancer",
        cloth: "#c9382c",
        torso: "<path d='M-12-36h24l10 54h-44z' fill='#d9472f'/><path d='M-22 18l6-16l6 10l8-18l7 18l7-12l10 18z' fill='#ffb22e'/>",
        head: "<path d='M-20-20q-8-18 6-32q0 10 8 10q-2-14 12-24q-2 14 8 20q6-4 6-10q14 24-2 48q-12-2-14-16q-12 6-24 4z' fill='#ff7a1e'/><path d='M-6-30q2-10 8-16q2 10 10 16z' fill='#ffe25a' stroke='none'/>",
        weapon: "<circle cy='-16' r='17' fill='#ffb347' opacity='.3' stroke='none'/><path d='M-2-6q-14-6-6-20q2 6 6 5q-2-8 5-12q0 8 5 13q4 12-10 14z' fill='#ffd23a' stroke='#d9541e'/>",
        ..PLAIN
    },
    Figure {
        name: "frost_witch",
        skin: "#e6e6f5",
        cloth: "#6cb8e8",
        back: "<path d='M4-58q26 10 20 56l-18-8z' fill='#f2faff'/>",
        torso: "<path d='M-11-36h22l-1 20l16 38h-52l16-38z' fill='#7fc8f2'/><path d='M-26 22l8-12l6 12l8-14l8 14l8-12l14 12z' fill='#f2faff'/>",
        head: "<path d='M-20-22q22 2 26-6q2 18 12 22q6-28-16-30z' fill='#f2faff'/><path d='M-15-30l-5-16l11 8l6-24l8 23l12-10l-3 20z' fill='#a8e4ff'/>",
        weapon: "<g transform='rotate(-8)'><rect x='-2' y='-44' width='4' height='80' fill='#dfe8f0'/><path d='M0-74l10 18l-10 16l-10-16z' fill='#8ad8ff'/></g>",
        ..PLAIN
    },
    Figure {
        name: "cleric",
        cloth: "#f4f1ec",
        torso: "<path d='M-13-36h26l8 56h-42z' fill='#f8f5ec'/><path d='M-6-36h9l2 56h-13z' fill='#3fa6a0'/>",
        head: "<path d='M-18-24q12 0 18-5l2 24q-6-8-4-16z' fill='#f2cf5a'/><path d='M-22-22q4-18 24-15q24 2 22 44l-20-4q2-18-4-29z' fill='#f8f5ec'/><ellipse cy='-46' rx='15' ry='4' fill='none' stroke='#ffd84a' stroke-width='3.5'/>",
        weapon: "<g transform='rotate(-8)'><rect x='-2' y='-44' width='4' height='78' fill='#e0b040'/><circle cy='-54' r='11' fill='#fff3b0' stroke='#c9922c' stroke-width='4'/></g>",
        ..PLAIN
    },
    Figure {
        name: "necromancer",
        skin: "#c9c4d8",
        cloth: "#3d2456",
        back: "<path d='M-4-34l14-34l6 18l14-10l-8 30z' fill='#7a3fb0'/>",
        torso: "<path d='M-14-36h28l10 58l-9-6l-7 7l-8-7l-8 7l-7-7l-9 6z' fill='#472a66'/><circle cx='-3' cy='-20' r='5' fill='#8af06a'/>",
        head: "<path d='M-21-22l12-26l14-12q20 26 14 60l-14 2q0-20-6-28z' fill='#2c1a40'/><path d='M-16-2l3 14l7-12z' fill='#2a2230'/>",
        weapon: "<g transform='rotate(-8)'><rect x='-2.5' y='-44' width='5' height='80' fill='#4a4038'/><circle cy='-54' r='17' fill='#8af06a' opacity='.3' stroke='none'/><path d='M-6-42v-5a10 10 0 1 1 12 0v5z' fill='#e8e6d4'/><path d='M-4-55h.1M4-55h.1' stroke-width='5'/></g>",
        ..PLAIN
    },
    Figure {
        name: "bard",
        size: 0.95,
        cloth: "#2fa8a0",
        boots: "#8e2456",
        back: "<path d='M4-36q22 6 24 30l-22-2z' fill='#d9468a'/>",
        torso: "<path d='M-14-36h28l2 42h-32z' fill='#d9468a'/><path d='M-6-34v38M5-34v38' stroke='#f2d06b' stroke-width='3'/>",
        head: "<path d='M4-24h15q4 14-6 20q-8-6-9-20z' fill='#7a4a2a'/><path d='M6-36q14-26 38-22q-8 20-34 26z' fill='#fff'/><ellipse transform='rotate(8)' cx='-4' cy='-31' rx='26' ry='10' fill='#2fa8a0'/>",
        weapon: "<g transform='rotate(-40)'><rect x='-3' y='-40' width='6' height='36' fill='#6b4426'/><ellipse cy='4' rx='14' ry='18' fill='#e0a050'/><circle cy='-2' r='4' fill='#231a26'/></g>",
        ..PLAIN
    },
    Figure {
        name: "druid",
        skin: "#c9946a",
        cloth: "#7a5a34",
        back: "<path d='M0-38q28 4 28 24l-6 0l6 16l-9-2l2 16l-18-8z' fill='#5a9a3c'/>",
        torso: "<path d='M-14-36h28l6 52h-40z' fill='#8a6a3c'/><path d='M-18-36h36l-5 14l-7-6l-6 10l-6-10l-7 6z' fill='#6cb548'/>",
        head: "<path d='M-10-32l-8-16l-10-4m10 4l2-12M8-33l10-16l10-2m-10 2l-2-13' fill='none' stroke='#e8d8b0' stroke-width='4.5'/><path d='M-20-22q4-16 22-14q22 2 16 34l-12-2l-2-20z' fill='#4f8a34'/><path d='M-19-9q10 3 20-2q2 12-10 19q-9-6-10-17z' fill='#b8b8a8'/>",
        weapon: "<g transform='rotate(-8)'><path d='M0 34v-74q-14-12-2-20q12 0 8 10' fill='none' stroke='#6b4426' stroke-width='5'/><path d='M2-40q12-10 18 2q-10 6-18-2z' fill='#8ad85a'/></g>",
        ..PLAIN
    },
    Figure {
        name: "goblin",
        shoots: false,
        torso: "<ellipse cy='-16' rx='14' ry='20' fill='#9cc255'/><path d='M-15-8h30l2 16l-9-3l-8 5l-8-5l-9 3z' fill='#7a4a2a'/>",
        head: "<path d='M8-20l30-12l-22 24zM-16-16l-14 8l14 1z' fill='#9cc255'/><path d='M-19-24a20 15 0 0 1 36-2z' fill='#7d7f86'/><path d='M-13-3h12' fill='none'/>",
        weapon: "<path transform='rotate(-40)' d='M-3 4v-30l14-10l-2 14l-4 2l3 5l-5 19z' fill='#b8a89a'/>",
        ..GREEN_SKIN
    },
    CLASSIC[3],
    Figure {
        name: "slinger",
        back: "<circle cx='18' cy='-18' r='13' fill='#a8845a'/>",
        torso: "<ellipse cy='-16' rx='13' ry='20' fill='#b3542c'/>",
        head: "<path d='M8-20l30-12l-22 24zM-16-16l-14 8l14 1z' fill='#9cc255'/><path d='M-20-23q10-26 42-28l-6 26z' fill='#c9382c'/>",
        weapon: "<path d='M0 4v-14l-9-16m9 16l9-16' fill='none' stroke='#6b4426' stroke-width='5'/><path d='M-9-25h18' stroke='#f4ead2'/>",
        ..GREEN_SKIN
    },
    CLASSIC[4],
    Figure {
        name: "shaman",
        size: 0.95,
        torso: "<path d='M-13-36h26l2 26h-30z' fill='#9cc255'/><path d='M-16-12h32l6 28l-8-6l-5 8l-8-8l-8 8l-6-8l-9 6z' fill='#d8b85a'/>",
        head: "<path d='M-14-36l-8-26l16 22z' fill='#e0483a'/><path d='M-8-38l4-32l8 32z' fill='#f2c83a'/><path d='M2-38l18-24l-8 28z' fill='#3fa6d0'/><path d='M-24-34q14-10 30 0q4 30-14 44q-18-14-16-44z' fill='#e8dcc0'/><path d='M-21-26h24M-14-2h10' stroke='#c9382c' stroke-width='4'/>",
        weapon: "<g transform='rotate(-8)'><rect x='-2.5' y='-44' width='5' height='78' fill='#6b4426'/><path d='M-12-60q0 18 12 18t12-18q-4 10-12 10t-12-10z' fill='#e8e6d4'/><circle cy='-60' r='6' fill='#b06af0'/></g>",
        ..GREEN_SKIN
    },
    Figure {
        name: "skeleton",
        shoots: false,
        skin: "#e8e6d4",
        cloth: "#d0ceba",
        boots: "#b8b6a2",
        torso: "<path d='M-12-36h24l-3 36h-18z' fill='#2e2a36'/><path d='M-12-30h24m-23 8h22m-20 8h18m-9-20v32m-9 0h18' stroke='#e8e6d4' stroke-width='4'/>",
        head: "<circle cx='-10' cy='-16' r='6.5' fill='#e0483a'/><path d='M-15-4h17m-12-3v8m5-8v9M4-33l3 8l-4 5' fill='none' stroke-width='1.6'/>",
        weapon: "<g transform='rotate(-32)'><path d='M-4-7v-32l8-8v18l-3 3l3 3v16z' fill='#b08a6a'/><path d='M-9-6h18' stroke-width='4'/></g>",
        shield: "<circle cx='2' cy='20' r='12' fill='#6b4a34'/>",
        ..PLAIN
    },
    Figure {
        name: "wolf",
        shoots: false,
        beast: true,
        skin: "#98a2b3",
        cloth: "#7d8798",
        boots: "#5c6575",
        back: "<path d='M26-14q22 0 28-22q6 26-26 34z' fill='#7d8798'/>",
        torso: "<path d='M-30-16l10-12l4 6l8-6l4 6q38-2 36 16q-2 14-20 12l-28 2q-18-4-14-24z' fill='#98a2b3'/>",
        head: "<path d='M-6-28l4-16l9 15zM5-27l9-13l2 20z' fill='#7d8798'/><path d='M-12-14l-20 3q0 12 24 10' fill='#c9d0db'/><path d='M-31-11h.1' stroke-width='6'/><path d='M-24-3l2 5l3-4z' fill='#fff' stroke-width='1.2'/>",
        ..PLAIN
    },
    Figure {
        name: "ogre_king",
        shoots: false,
        size: 1.1,
        skin: "#c98f6a",
        cloth: "#b87d58",
        boots: "#3f2e24",
        back: "<path d='M0-42q42 6 42 62l-36-6z' fill='#8e2430'/>",
        torso: "<ellipse cy='-16' rx='28' ry='24' fill='#c98f6a'/><path d='M-26-4q26 12 52 0l-2 16l-12-3l-10 7l-12-7l-14 3z' fill='#4a3524'/><circle cx='-8' cy='2' r='6' fill='#e0b040'/><path d='M-16-38q22-10 44 4l-6 10q-16-10-38-6z' fill='#f4f1ec'/>",
        head: "<path d='M-17-27l-4-20l11 9l8-15l8 14l11-9l1 21z' fill='#f2c83a'/><path d='M-23-9h26q2 14-12 14t-14-14z' fill='#b87d58'/><path d='M-20-9l-1-9l6 9zM-5-9l2-9l3 9z' fill='#fff8e0' stroke-width='1.4'/><path d='M-17-24l13 3' fill='none'/>",
        weapon: "<g transform='rotate(-30)'><rect x='-3' y='-36' width='6' height='48' fill='#4a3524'/><path d='M0-70l5 9l11-3l-2 11l9 6l-10 5l1 11l-10-4l-4 4l-5-4l-10 4l2-11l-10-5l9-6l-2-11l11 3z' fill='#6f7580'/></g>",
        ..PLAIN
    },
];
