//! Spells the classic fight as content.

use serde_json::{Map, Value as Json, json};

use super::config::Fighter;
use super::{Clip, FPS};
use crate::{TICKS_PER_SECOND, limits};

const POSTS: [[i32; 2]; 6] = [[355, 317], [190, 290], [80, 300], [445, 300], [550, 313], [720, 355]];
const TICKS_PER_FRAME: i32 = (TICKS_PER_SECOND / FPS) as i32;
/// The original draws this one magic pointing up, and turns it.
const UPRIGHT_SHOT: i32 = 9;

fn seconds(ticks: i32) -> f64 {
    (f64::from(ticks) * 1000.0 / f64::from(TICKS_PER_SECOND)).round() / 1000.0
}

fn shot_art(name: &str) -> String {
    format!("{name}_shot")
}

fn blast_art(name: &str) -> String {
    format!("{name}_blast")
}

pub(super) fn content(fighters: &[Fighter]) -> Json {
    let mut units = Map::new();
    let mut skills = Map::new();
    let mut members = Vec::new();
    for ((fighter, post), id) in fighters.iter().zip(POSTS).zip(1..) {
        // Two units may share a name, and so their art.
        let name = format!("{id}_{}", fighter.name);
        let mut unit = json!({
            "title": fighter.name,
            "art": art(fighters, id - 1),
            "scale": if id == 1 { 80 } else { 100 },
            "stats": {"life": fighter.life, "attack": fighter.attack},
            "interval": seconds(fighter.interval),
            "energy": fighter.power,
            "attack": format!("{name}_attack"),
        });
        skills.insert(format!("{name}_attack"), attack(fighter));
        if let Some(ultimate) = ultimate(fighter) {
            unit["ultimate"] = format!("{name}_ultimate").into();
            skills.insert(format!("{name}_ultimate"), ultimate);
        }
        members.push(json!({"unit": name, "post": post}));
        units.insert(name, unit);
    }
    json!({
        "version": 2,
        "rules": {
            "death": "below_zero", "double_wipe": "heroes", "first_side": "heroes",
            "recast": true, "wait_first_interval": true,
            "energy_per_action": 0, "energy_per_kill": 0, "energy_per_life": 0,
            "max_summons": 0, "max_shots": shots_in_flight(fighters),
        },
        "units": units,
        "skills": skills,
        "stages": {"classic": {
            "width": 800, "enter_distance": 380, "enter_seconds": 4.5, "ready_seconds": 0.5,
            "time_limit": limits::SECONDS,
            "heroes": members[..3], "waves": [members[3..]],
        }},
    })
}

/// A unit's name, unless an earlier one with other frame counts has taken it.
fn art(fighters: &[Fighter], index: usize) -> String {
    let name = &fighters[index].name;
    if fighters[..index].iter().any(|other| other.name == *name) {
        format!("{name}_{}", index + 1)
    } else {
        name.clone()
    }
}

/// Room for every shot that can be in the air at once, given the longest flight between two posts.
fn shots_in_flight(fighters: &[Fighter]) -> i32 {
    const LONGEST_FLIGHT: i32 = 131;
    fighters.iter().filter(|fighter| fighter.shot.is_some()).map(|fighter| LONGEST_FLIGHT / fighter.interval + 1).sum()
}

fn attack(fighter: &Fighter) -> Json {
    let mut effects = json!([
        {"type": "damage", "kind": "pure", "percent": 100},
        {"type": "energy", "percent": 200, "of": "attack", "target": {"pick": "self"}},
    ]);
    if let Some(shot) = &fighter.shot {
        effects = json!([{
            "type": "shot", "art": shot_art(&shot.name), "speed": 5 * TICKS_PER_SECOND, "delay": seconds(1),
            "follows_shooter": true, "lost": "hit_dead", "effects": effects,
        }]);
    }
    // The next attack does not wait for the clip.
    let recovery = seconds((fighter.attack_frames * TICKS_PER_FRAME).min(fighter.interval));
    json!({"target": {"pick": "first"}, "recovery": recovery, "effects": effects})
}

fn ultimate(fighter: &Fighter) -> Option<Json> {
    let magic = fighter.ultimate.as_ref()?;
    Some(json!({
        "target": {"pick": "all"},
        // The lock counts the tick of the cast.
        "recovery": seconds(fighter.attack_frames * TICKS_PER_FRAME - 1),
        "effects": [
            {"type": "damage", "kind": "pure", "percent": 100},
            {"type": "show", "art": blast_art(&magic.name), "seconds": seconds(3 * magic.frames * TICKS_PER_FRAME), "at": [600, 300]},
        ],
    }))
}

pub(super) fn clips(fighters: &[Fighter]) -> Vec<Clip> {
    let mut clips = Vec::new();
    let clip = |art: String, action, stem: String, frames: i32, loops| {
        let pattern = format!("{}_%03d.png", stem.replace('%', "%%"));
        Clip { art, action, pattern, frames: frames as u32, loops, scale: 1.0, rotation: 0.0 }
    };
    for (index, fighter) in fighters.iter().enumerate() {
        let own = |action, part, frames, loops| {
            clip(art(fighters, index), action, format!("{}_{part}", fighter.name), frames, loops)
        };
        let cast_scale = if index == 0 { 1.5 / 0.8 } else { 1.5 };
        let units = [
            own("idle", "run", fighter.idle_frames, true),
            own("walk", "run", fighter.run_frames, true),
            own("attack", "attack", fighter.attack_frames, false),
            Clip { scale: cast_scale, ..own("cast", "attack", fighter.attack_frames, false) },
            own("dead", "dead", fighter.dead_frames, false),
        ];
        let shot = fighter.shot.iter().map(|shot| Clip {
            scale: 0.6,
            rotation: if shot.id == UPRIGHT_SHOT { -90.0 } else { 0.0 },
            ..clip(shot_art(&shot.name), "default", shot.name.clone(), 1, true)
        });
        let blast = fighter
            .ultimate
            .iter()
            .map(|magic| clip(blast_art(&magic.name), "default", magic.name.clone(), magic.frames, true));
        for new in units.into_iter().chain(shot).chain(blast) {
            if !clips.iter().any(|old: &Clip| (&old.art, old.action) == (&new.art, new.action)) {
                clips.push(new);
            }
        }
    }
    clips
}
