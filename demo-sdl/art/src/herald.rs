//! A DragonBones skeleton: a herald whose cape is a weighted mesh, and whose arm reaches by IK. As in that format, y is down.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use crate::sheet::{Sheet, render};

/// Each is drawn about the origin of its bone.
const PICTURES: [(&str, &str); 7] = [
    (
        "leg",
        "<path d='M-10 -6h20l-2 56h14q6 8 0 18h-30z' fill='#39406b'/><path d='M-8 46h16v4h14q6 8 0 18h-30z' fill='#6b4428'/>",
    ),
    (
        "torso",
        "<path d='M-20 -72q20 -10 40 0l6 84h-52z' fill='#2f7fc1'/><path d='M-24 -16h48v9h-48z' fill='#6b4428'/><path d='M4 -58l10 14l-10 14l-10 -14z' fill='#f4c542'/>",
    ),
    (
        "head",
        "<circle cy='-22' r='24' fill='#f1c59a'/><circle cx='12' cy='-22' r='2' fill='#222'/><path d='M-26 -30q4 -26 34 -22q20 4 24 22z' fill='#2f7fc1'/><path d='M-8 -48q-16 -26 -40 -16q14 20 40 16z' fill='#f4c542'/>",
    ),
    ("arm", "<rect x='-9' y='-9' width='54' height='18' rx='9' fill='#4a9be0'/>"),
    (
        "forearm",
        "<rect x='-8' y='-8' width='44' height='16' rx='8' fill='#4a9be0'/><circle cx='38' r='9' fill='#f1c59a'/>",
    ),
    (
        "orb",
        "<circle r='17' fill='#8be9fd' fill-opacity='.45' stroke='none'/><circle r='10' fill='#d6f8ff' stroke='#3bb6d6'/>",
    ),
    (
        "cape",
        "<path d='M4 -60h22v118q-14 -12 -27 0q-14 -12 -27 0q4 -80 32 -118z' fill='#c8373c'/><path d='M-25 34h51' stroke='#f4c542' stroke-width='6'/>",
    ),
];

/// The first of the cape's three bones in the list of bones, its place in the skeleton, and the length of each.
const CAPE_BONE: usize = 9;
const CAPE_TOP: [f32; 2] = [-14.0, -140.0];
const CAPE_LINK: f32 = 40.0;

fn bones() -> Value {
    let bone = |name, parent, x: f32, y: f32| json!({"name": name, "parent": parent, "length": 38, "transform": {"x": x, "y": y}});
    json!([
        {"name": "root"}, bone("hip", "root", 0.0, -70.0), bone("far_leg", "hip", 6.0, 2.0), bone("near_leg", "hip", -8.0, 2.0),
        bone("torso", "hip", 0.0, 0.0), bone("head", "torso", 2.0, -74.0), bone("arm", "torso", 0.0, -60.0), bone("forearm", "arm", 38.0, 0.0),
        bone("aim", "hip", 50.0, -30.0),
        bone("cape_0", "torso", CAPE_TOP[0], CAPE_TOP[1] + 70.0), bone("cape_1", "cape_0", 0.0, CAPE_LINK), bone("cape_2", "cape_1", 0.0, CAPE_LINK),
    ])
}

/// A grid of 3 by 7 vertices. Each row is shared between the two bones nearest to it.
fn cape() -> Value {
    let grid = || (0..7u8).flat_map(|row| (0..3u8).map(move |column| (row, column)));
    let uv = |(row, column): (u8, u8)| [f32::from(column) / 2.0, f32::from(row) / 6.0];
    let vertex = |[u, v]: [f32; 2]| [CAPE_TOP[0] - 42.0 + 56.0 * u, CAPE_TOP[1] + 3.0 * CAPE_LINK * v];
    let weights = |(row, _): (u8, u8)| {
        let [upper, lower] = [row.saturating_sub(1), row].map(|row| CAPE_BONE + usize::from(row / 2).min(2));
        [json!(2), json!(upper), json!(0.5), json!(lower), json!(0.5)]
    };
    let corners = grid().filter(|&(row, column)| row < 6 && column < 2).map(|(row, column)| 3 * row + column);
    let bind_pose = |link: u8| {
        [f32::from(CAPE_BONE as u8 + link), 1.0, 0.0, 0.0, 1.0, CAPE_TOP[0], CAPE_TOP[1] + CAPE_LINK * f32::from(link)]
    };
    json!({
        "type": "mesh", "name": "cape", "slotPose": [1, 0, 0, 1, 0, 0],
        "vertices": grid().map(uv).flat_map(vertex).collect::<Value>(),
        "uvs": grid().flat_map(uv).collect::<Value>(),
        "triangles": corners.flat_map(|at| [at, at + 1, at + 3, at + 1, at + 4, at + 3]).collect::<Value>(),
        "weights": grid().flat_map(weights).collect::<Value>(),
        "bonePose": (0..3).flat_map(bind_pose).collect::<Value>(),
    })
}

/// Keys are `frames` apart, and ease in and out.
fn track(bone: &str, list: &str, frames: u32, keys: impl Iterator<Item = Value>) -> Value {
    let timed = |mut key: Value| {
        key["duration"] = frames.into();
        key["curve"] = json!([0.4, 0, 0.6, 1]);
        key
    };
    json!({"name": bone, list: keys.map(timed).collect::<Value>()})
}

fn turn(bone: &str, frames: u32, degrees: &[i32]) -> Value {
    track(bone, "rotateFrame", frames, degrees.iter().map(|degrees| json!({"rotate": degrees})))
}

fn shift(bone: &str, frames: u32, offsets: &[[i32; 2]]) -> Value {
    track(bone, "translateFrame", frames, offsets.iter().map(|[x, y]| json!({"x": x, "y": y})))
}

fn animations() -> Value {
    let event = |frame: u32, name| json!([{"duration": frame}, {"events": [{"name": name}]}]);
    json!([
        {"name": "idle", "duration": 48, "playTimes": 0, "fadeInTime": 0.2, "bone": [
            shift("torso", 24, &[[0, 0], [0, 3]]), shift("aim", 24, &[[0, 0], [2, -6]]),
            turn("cape_0", 24, &[2, 7]), turn("cape_1", 12, &[4, 0, 4, 8]), turn("cape_2", 24, &[10, -4]),
        ]},
        {"name": "walk", "duration": 20, "playTimes": 0, "fadeInTime": 0.2, "frame": event(10, "step"), "bone": [
            turn("near_leg", 10, &[30, -30]), turn("far_leg", 10, &[-30, 30]), shift("hip", 5, &[[0, 5], [0, -2], [0, 5], [0, -2]]),
            turn("torso", 10, &[4, 7]), turn("cape_0", 10, &[24, 36]), turn("cape_1", 5, &[14, -4, 14, 30]), turn("cape_2", 10, &[30, -14]),
        ]},
        {"name": "attack", "duration": 18, "fadeInTime": 0.1, "frame": event(12, "hit"), "bone": [
            shift("aim", 6, &[[0, 0], [-60, -80], [50, -30], [0, 0]]), turn("torso", 6, &[0, -12, 16, 0]), turn("cape_1", 6, &[0, -14, 36, 0]),
        ]},
        {"name": "wave", "duration": 16, "playTimes": 0, "fadeInTime": 0.2, "bone": [shift("aim", 8, &[[-14, -90], [14, -72]])]},
        {"name": "dead", "duration": 14, "fadeInTime": 0.1, "bone": [turn("root", 14, &[0, -84]), turn("cape_0", 14, &[0, -10])]},
    ])
}

pub fn save(folder: &Path) -> Result<()> {
    let mut sheet = Sheet::default();
    for (name, drawing) in PICTURES {
        let outlined = format!("<g stroke='#1d1a2b' stroke-width='3' stroke-linejoin='round'>{drawing}</g>");
        sheet.add(format!("{name}.png"), render((160, 160), &outlined)?);
    }
    sheet.save(folder, "herald_tex")?;
    let image = |name| json!({"name": name});
    // The name of each, its bone and its display, back to front.
    let slots = [
        ("cape", "root", cape()),
        ("far_leg", "far_leg", image("leg")),
        ("near_leg", "near_leg", image("leg")),
        ("torso", "torso", image("torso")),
        ("head", "head", image("head")),
        ("arm", "arm", image("arm")),
        ("forearm", "forearm", image("forearm")),
        ("orb", "forearm", json!({"name": "orb", "transform": {"x": 56}})),
    ];
    let armature = json!({
        "name": "herald", "bone": bones(), "animation": animations(),
        "ik": [{"name": "reach", "bone": "forearm", "target": "aim", "chain": 1, "bendPositive": false}],
        "slot": slots.iter().map(|(name, bone, _)| json!({"name": name, "parent": bone})).collect::<Value>(),
        "skin": [{"slot": slots.iter().map(|(name, _, display)| json!({"name": name, "display": [display]})).collect::<Value>()}],
    });
    let file = json!({"name": "herald", "version": "5.5", "frameRate": 24, "armature": [armature]});
    Ok(std::fs::write(folder.join("herald_ske.json"), format!("{file}\n"))?)
}
