//! Shots, which point the way they fly, and ultimates.

use std::f32::consts::PI;

/// A name, a canvas, a number of frames, and the drawing at a time from 0 to 1.
pub type Effect = (&'static str, (u32, u32), u32, fn(f32) -> String);

pub const CLASSIC: [Effect; 7] = [
    ("arrow", (120, 40), 1, |_| ARROW.into()),
    ("flame", (140, 80), 1, |_| orb(1.0, "#ff7a1e", "#fff3b0")),
    ("ember", (140, 80), 1, |_| orb(-1.0, "#e0302a", "#ffd27a")),
    ("wraith", (140, 80), 1, |_| orb(-1.0, "#2fd0b0", "#eafff8")),
    ("slashes", (340, 200), 6, slashes),
    ("volley", (340, 240), 6, volley),
    ("inferno", (340, 240), 6, inferno),
];

/// The sample content's shots and visuals, at twice their size on the field.
pub const SAMPLE: [Effect; 7] = [
    ("arrow", (120, 40), 1, |_| ARROW.into()),
    ("spark", (160, 90), 4, |time| flickering(time, "#ffd84a", "#ffffff")),
    ("fireball", (160, 90), 4, |time| flickering(time, "#ff6a1a", "#fff3b0")),
    ("shadow", (160, 90), 4, |time| flickering(time, "#8a3fe0", "#1c0f2e")),
    ("icicle", (160, 90), 1, |_| {
        orb(1.0, "#6cc8ff", "#eafaff")
            + "<path d='M-30 0l36-13l58 13l-58 13z' fill='#eafaff' stroke='#3f8fd0' stroke-width='3'/>"
    }),
    ("blast", (260, 260), 8, blast),
    ("glow", (200, 280), 8, blessing),
];

fn flickering(time: f32, edge: &str, core: &str) -> String {
    let embers = staggered(time, 4, |y, age| {
        format!("<circle cx='{}' cy='{}' r='{}' fill='{edge}'/>", -age * 70.0, y / 7.0, 7.0 - 6.0 * age)
    });
    format!("{embers}<g transform='scale(1 {})'>{}</g>", 1.0 + 0.15 * (time * 2.0 * PI).sin(), orb(1.0, edge, core))
}

pub fn blast(time: f32) -> String {
    let puff = |index: u8| {
        let (reach, size) =
            (20.0 + 62.0 * time.sqrt() * if index.is_multiple_of(2) { 1.0 } else { 0.7 }, 46.0 * (1.0 - time * time));
        format!("<circle transform='rotate({})' cx='{reach}' r='{size}' fill='url(#g)'/>", f32::from(index) * 36.0)
    };
    let ring = format!(
        "<circle r='{}' fill='none' stroke='#ffe9b0' stroke-width='{}' opacity='{}'/>",
        40.0 + 90.0 * time,
        10.0 - 9.0 * time,
        1.0 - time
    );
    format!(
        "{}{ring}{}<circle r='{}' fill='url(#g)'/>",
        glow("g", "#ff6a1a", "#fff3b0"),
        (0..10).map(puff).collect::<String>(),
        80.0 * (1.0 - time)
    )
}

fn blessing(time: f32) -> String {
    let motes = staggered(time, 6, |x, age| {
        format!(
            "<path transform='translate({} {}) scale({})' d='M-4-13h8v9h9v8h-9v9h-8v-9h-9v-8h9z' fill='#f0ffe0'/>",
            x * 0.5,
            80.0 - age * 190.0,
            (age * PI).sin() + 0.1
        )
    });
    format!(
        "{}<ellipse rx='90' ry='135' fill='url(#g)' opacity='{}'/>{motes}",
        glow("g", "#7df08a", "#fffbd0"),
        0.15 + 0.5 * (time * PI).sin()
    )
}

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
