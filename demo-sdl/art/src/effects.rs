//! Shots, which point the way they fly, and ultimates.

use std::f32::consts::PI;

/// A name, a canvas, a number of frames, and the drawing at a time from 0 to 1.
type Effect = (&'static str, (u32, u32), u32, fn(f32) -> String);

pub const ALL: [Effect; 7] = [
    ("arrow", (120, 40), 1, |_| ARROW.into()),
    ("flame", (140, 80), 1, |_| orb(1.0, "#ff7a1e", "#fff3b0")),
    ("ember", (140, 80), 1, |_| orb(-1.0, "#e0302a", "#ffd27a")),
    ("wraith", (140, 80), 1, |_| orb(-1.0, "#2fd0b0", "#eafff8")),
    ("slashes", (340, 200), 6, slashes),
    ("volley", (340, 240), 6, volley),
    ("inferno", (340, 240), 6, inferno),
];

const ARROW: &str = "<g stroke='#231a26' stroke-width='2' stroke-linejoin='round'><path d='M-52-9h14l10 9l-10 9h-14l8-9z' fill='#f4ead2'/>\
    <rect x='-40' y='-2.5' width='78' height='5' fill='#b57a3c'/><path d='M34-9l22 9l-22 9z' fill='#dfe8f0'/></g>";

fn glow(id: &str, edge: &str, core: &str) -> String {
    format!(
        "<radialGradient id='{id}'><stop stop-color='{core}'/><stop offset='.55' stop-color='{edge}'/>\
         <stop offset='1' stop-color='{edge}' stop-opacity='0'/></radialGradient>"
    )
}

fn orb(way: f32, edge: &str, core: &str) -> String {
    let glow = glow("g", edge, core);
    format!(
        "{glow}<g transform='scale({way} 1)' fill='url(#g)'><ellipse cx='-12' rx='52' ry='17' opacity='.7'/><circle cx='22' r='30'/></g>"
    )
}

/// Draws `count` copies side by side, each at its own point of the cycle.
fn staggered(time: f32, count: u32, draw: impl Fn(f32, f32) -> String) -> String {
    (0..count)
        .map(|index| draw((index as f32 / (count - 1) as f32 - 0.5) * 240.0, (time + index as f32 * 0.382).fract()))
        .collect()
}

fn slashes(time: f32) -> String {
    staggered(time, 4, |x, age| {
        format!(
            "<path transform='translate({x} 0) rotate({}) scale({})' d='M-20-70q70 70 0 140q42-70 0-140z' fill='#fff' stroke='#7cc4ff' stroke-width='5' opacity='{}'/>",
            x * 0.4 + age * 50.0,
            0.6 + age * 0.5,
            1.0 - age * 0.8
        )
    })
}

fn volley(time: f32) -> String {
    staggered(time, 9, |x, age| {
        format!(
            "<g transform='translate({} {}) rotate(68) scale(.55)'>{ARROW}</g>",
            x - 20.0 + age * 50.0,
            age * 150.0 - 85.0
        )
    })
}

fn inferno(time: f32) -> String {
    let flames = staggered(time, 7, |x, age| {
        let size = 0.35 + (age * PI).sin() * 0.65;
        format!(
            "<ellipse cx='{x}' cy='{}' rx='{}' ry='{}' fill='url(#g)'/>",
            50.0 - age * 90.0,
            44.0 * size,
            72.0 * size
        )
    });
    glow("g", "#ff6a1a", "#fff3b0") + &flames
}
