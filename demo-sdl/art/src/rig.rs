//! One skeleton for every figure, and its poses. Figures face left, as the classic game's do.

use std::f32::consts::{PI, TAU};

use crate::figures::Figure;

pub const CANVAS: (u32, u32) = (280, 220);

/// Angles are degrees; positive swings a limb forward.
#[derive(Default)]
pub struct Pose {
    stride: f32,
    bob: f32,
    crouch: f32,
    lean: f32,
    lunge: f32,
    arm: f32,
    other_arm: f32,
    nod: f32,
    dazed: bool,
    /// 0 standing, 1 lying.
    fall: f32,
}

/// The pose at a time from 0 to 1, for a figure that shoots or not.
type Posing = fn(f32, bool) -> Pose;

/// Interpolates evenly spaced keys.
fn keyed(keys: &[f32], time: f32) -> f32 {
    let at = time * (keys.len() - 1) as f32;
    let (before, after) = (keys[at as usize], keys[(at as usize + 1).min(keys.len() - 1)]);
    before + (after - before) * at.fract()
}

/// A clip of the full battle: its name, frames at 20 a second, options, the frames that hit, and its poses.
type Action = (&'static str, u32, &'static str, &'static [u32], Posing);

impl Pose {
    /// Each clip's name in the classic game's scheme, its frames and its poses.
    pub const CLASSIC: [(&str, u32, Posing); 3] =
        [("run", 8, Self::walk), ("attack", 8, Self::attack_at_once), ("dead", 8, Self::die)];

    pub const ACTIONS: [Action; 10] = [
        ("idle", 10, "fps='8'", &[], Self::idle),
        ("walk", 12, "", &[], Self::walk),
        ("attack", 12, "mode='once'", &[6], Self::attack),
        ("cast", 16, "mode='once'", &[10], Self::cast),
        ("combo", 16, "mode='once'", &[4, 10], Self::combo),
        ("hurt", 6, "mode='once'", &[], Self::hurt),
        ("stunned", 8, "fps='10'", &[], Self::reel),
        ("frozen", 1, "", &[], |_, shoots| Self::hurt(0.2, shoots)),
        ("airborne", 6, "mode='once'", &[], Self::fly),
        ("dead", 12, "mode='once'", &[], Self::die),
    ];

    fn idle(time: f32, _: bool) -> Self {
        let breath = (time * TAU).sin();
        Self { stride: 8.0, crouch: 1.2 + 1.2 * breath, lean: 1.5 * breath, arm: -4.0 * breath, ..Self::default() }
    }

    /// Its first frame stands upright, and serves the classic fight as the idle one.
    fn walk(time: f32, _: bool) -> Self {
        let swing = (time * TAU).sin();
        Self {
            stride: 30.0 * swing,
            bob: -3.0 * swing.abs(),
            lean: 3.0 * swing.abs(),
            arm: -12.0 * swing,
            ..Self::default()
        }
    }

    /// `force` is -1 drawn back and 1 at the full of the blow.
    fn blow(force: f32, shoots: bool) -> Self {
        let arm = if shoots {
            keyed(&[52.0, 0.0, 40.0], force / 2.0 + 0.5)
        } else {
            keyed(&[115.0, 0.0, -50.0], force / 2.0 + 0.5)
        };
        let thrust = force * if shoots || force < 0.0 { 0.4 } else { 1.0 };
        Self { arm, lean: 14.0 * thrust, lunge: 16.0 * thrust, stride: 8.0 + 16.0 * thrust.abs(), ..Self::default() }
    }

    fn attack(time: f32, shoots: bool) -> Self {
        Self::blow(keyed(&[0.0, -0.7, -1.0, 1.0, 0.9, 0.4, 0.0], time), shoots)
    }

    /// The classic fight hits as the clip starts.
    fn attack_at_once(time: f32, shoots: bool) -> Self {
        Self::blow(keyed(&[-1.0, 1.0, 0.9, 0.4, 0.0], time), shoots)
    }

    fn combo(time: f32, shoots: bool) -> Self {
        Self::blow(keyed(&[-0.3, -1.0, 1.0, 0.0, -1.0, 1.0, 0.9, 0.4, 0.0], time), shoots)
    }

    fn cast(time: f32, shoots: bool) -> Self {
        let blow = Self::blow(keyed(&[0.0, -0.4, -0.8, -1.0, -1.0, 1.0, 1.0, 0.5, 0.0], time), shoots);
        let leap = keyed(&[0.0, 0.0, 0.6, 1.0, 0.9, 0.0, 0.0, 0.0, 0.0], time);
        let crouch = keyed(&[0.0, 6.0, 0.0, 0.0, 0.0, 5.0, 3.0, 1.0, 0.0], time);
        Self {
            bob: -20.0 * leap,
            crouch,
            other_arm: -110.0 * leap,
            arm: blow.arm + if shoots { 30.0 * leap } else { 0.0 },
            ..blow
        }
    }

    fn hurt(time: f32, _: bool) -> Self {
        let shock = keyed(&[0.7, 1.0, 0.6, 0.1], time);
        Self {
            lean: -20.0 * shock,
            lunge: -10.0 * shock,
            arm: 40.0 * shock,
            nod: -14.0 * shock,
            other_arm: -40.0 * shock,
            stride: 14.0,
            dazed: true,
            ..Self::default()
        }
    }

    fn reel(time: f32, _: bool) -> Self {
        let (sway, nod) = (time * TAU).sin_cos();
        Self {
            lean: 6.0 + 8.0 * sway,
            nod: 12.0 * nod,
            crouch: 3.0,
            arm: -45.0,
            stride: 12.0,
            dazed: true,
            ..Self::default()
        }
    }

    fn fly(time: f32, _: bool) -> Self {
        let height = keyed(&[0.3, 0.8, 1.0, 1.0], time);
        Self {
            bob: -50.0 * height,
            fall: 0.45 * height,
            arm: 70.0,
            other_arm: -80.0,
            stride: 28.0,
            dazed: true,
            ..Self::default()
        }
    }

    fn die(time: f32, _: bool) -> Self {
        let fall = keyed(&[0.08, 0.2, 0.6, 1.0, 0.94, 1.0, 1.0], time);
        Self {
            fall,
            bob: -12.0 * (fall * PI).sin(),
            arm: -40.0 * fall,
            stride: 14.0 * fall,
            dazed: true,
            ..Self::default()
        }
    }
}

/// A place and a clockwise turn, with y down.
#[derive(Clone, Copy)]
pub struct Joint {
    pub x: f32,
    pub y: f32,
    pub degrees: f32,
}

impl Joint {
    fn child(self, x: f32, y: f32, degrees: f32) -> Self {
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        Self { x: self.x + x * cos - y * sin, y: self.y + x * sin + y * cos, degrees: self.degrees + degrees }
    }
}

/// The drawing of one part about its joint; empty if the figure has no such part.
pub fn part(figure: &Figure, name: &str) -> String {
    let Figure { skin, cloth, boots, back, torso, head, weapon, shield, beast, .. } = *figure;
    let limb = |to: &str| {
        format!("<path d='M0 0L{to}' stroke-width='13'/><path d='M0 0L{to}' stroke='{cloth}' stroke-width='8.5'/>")
    };
    let face = |eye: &str| format!("<circle cy='-15' r='{}' fill='{skin}'/>{head}{eye}", if beast { 15 } else { 19 });
    let drawing = match name {
        "shadow" => "<ellipse rx='30' ry='7' fill='#102018' opacity='.3' stroke='none'/>".into(),
        "leg" => format!(
            "<rect x='-6' width='12' height='22' rx='5' fill='{cloth}'/><path d='M-6 15h12v13h-19q-1-8 7-8z' fill='{boots}'/>"
        ),
        "back" => back.into(),
        "torso" => torso.into(),
        "head" => face("<ellipse cx='-10' cy='-16' rx='2' ry='3.6' fill='#231a26'/>"),
        "dazed" => face("<path d='M-14-19l7 7m0-7l-7 7'/>"),
        _ if beast => String::new(),
        "arm" => format!(
            "<g transform='translate(-19 14)'>{weapon}</g>{}<circle cx='-19' cy='14' r='5.5' fill='{skin}'/>",
            limb("-17 12")
        ),
        _ => format!("{}<circle cx='2' cy='20' r='5.5' fill='{skin}'/>{shield}", limb("2 17")),
    };
    if drawing.is_empty() {
        return drawing;
    }
    format!("<g stroke='#231a26' stroke-width='2.4' stroke-linejoin='round' stroke-linecap='round'>{drawing}</g>")
}

pub const PARTS: [&str; 8] = ["shadow", "leg", "back", "arm", "torso", "head", "dazed", "other_arm"];

/// Where each part lies, bottom first, measured from the ground under the figure.
pub fn layout(figure: &Figure, pose: &Pose) -> Vec<(&'static str, Joint)> {
    let Pose { stride, bob, crouch, lean, lunge, arm, other_arm, nod, fall, dazed } = *pose;
    let ground = Joint { x: -lunge, y: 0.0, degrees: 0.0 };
    let tumble = if figure.beast {
        ground.child(0.0, bob - 46.0 * fall, 170.0 * fall)
    } else {
        ground.child(-14.0 * fall, bob - 12.0 * fall, 86.0 * fall)
    };
    let hip = tumble.child(0.0, -26.0, 0.0);
    let body = hip.child(0.0, crouch, -lean);
    let legs: &[f32] = if figure.beast { &[-20.0, -12.0, 16.0, 24.0] } else { &[-6.0, 7.0] };
    let neck = if figure.beast { body.child(-28.0, 0.0, arm / 5.0 - nod) } else { body.child(-1.0, -34.0, -nod) };

    let mut parts = vec![("shadow", ground.child(if figure.beast { 0.0 } else { 22.0 * fall }, 2.0, 0.0))];
    parts.extend(legs.iter().zip([stride, -stride].repeat(2)).map(|(&x, swing)| ("leg", hip.child(x, -2.0, swing))));
    parts.extend([
        ("back", body),
        ("arm", body.child(-8.0, -28.0, arm)),
        ("torso", body),
        (if dazed { "dazed" } else { "head" }, neck),
        ("other_arm", body.child(9.0, -27.0, stride * 0.7 + other_arm)),
    ]);
    parts.retain(|(name, _)| !part(figure, name).is_empty());
    parts
}

/// The whole figure in one drawing, standing on the origin.
pub fn draw(figure: &Figure, pose: &Pose) -> String {
    let placed = |(name, Joint { x, y, degrees })| {
        format!("<g transform='translate({x} {y}) rotate({degrees})'>{}</g>", part(figure, name))
    };
    layout(figure, pose).into_iter().map(placed).collect()
}
