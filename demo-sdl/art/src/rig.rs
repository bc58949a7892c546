//! One skeleton for every figure, and its poses. Figures face left, as the classic game's do.

use std::f32::consts::{PI, TAU};

use crate::figures::Figure;

pub const CANVAS: (u32, u32) = (280, 220);

/// Angles are degrees; positive swings a limb forward.
#[derive(Default)]
pub struct Pose {
    stride: f32,
    bob: f32,
    lean: f32,
    lunge: f32,
    arm: f32,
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

impl Pose {
    /// Each clip's name in the classic game's scheme, its frames and its poses.
    pub const CLIPS: [(&str, u32, Posing); 3] =
        [("run", 8, Self::walk), ("attack", 8, Self::attack), ("dead", 8, Self::die)];

    /// Its first frame stands upright, and serves as the idle one.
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

    /// The classic fight hits as the clip starts, so the blow comes at once.
    fn attack(time: f32, shoots: bool) -> Self {
        let arm = if shoots {
            keyed(&[35.0, 52.0, 48.0, 25.0, 0.0], time)
        } else {
            keyed(&[110.0, -45.0, -55.0, -25.0, 0.0], time)
        };
        let force = keyed(&[0.0, 1.0, 0.9, 0.4, 0.0], time) * if shoots { -0.35 } else { 1.0 };
        Self { arm, lean: 14.0 * force, lunge: 16.0 * force, stride: 22.0 * force.abs(), ..Self::default() }
    }

    fn die(time: f32, _: bool) -> Self {
        let fall = keyed(&[0.08, 0.2, 0.6, 1.0, 0.94, 1.0, 1.0], time);
        Self { fall, bob: -12.0 * (fall * PI).sin(), arm: -40.0 * fall, stride: 14.0 * fall, ..Self::default() }
    }
}

/// Body parts are drawn about the hip, the neck or the hand.
pub fn draw(figure: &Figure, pose: &Pose) -> String {
    let Figure { skin, cloth, boots, back, torso, head, weapon, shield, size, .. } = figure;
    let Pose { stride, bob, lean, lunge, arm, fall } = pose;
    let leg = |x: f32, angle: f32| {
        format!(
            "<g transform='translate({x} -2) rotate({angle})'><rect x='-6' width='12' height='22' rx='5' fill='{cloth}'/>\
             <path d='M-6 15h12v13h-19q-1-8 7-8z' fill='{boots}'/></g>"
        )
    };
    let eye = if *fall > 0.5 {
        "<path d='M-14-19l7 7m0-7l-7 7'/>"
    } else {
        "<ellipse cx='-10' cy='-16' rx='2' ry='3.6' fill='#231a26'/>"
    };
    format!(
        "<ellipse cx='{shadow_x}' cy='58' rx='{shadow}' ry='7' fill='#102018' opacity='.3'/>\
         <g stroke='#231a26' stroke-width='2.4' stroke-linejoin='round' stroke-linecap='round' \
            transform='translate({x} {y}) scale({size}) rotate({turn}) translate(0 -26)'>{far_leg}{near_leg}\
           <g transform='rotate({tilt})'>{back}\
             <g transform='translate(-8 -28) rotate({arm})'><g transform='translate(-19 14)'>{weapon}</g>\
               <path d='M0 0L-17 12' stroke-width='13'/><path d='M0 0L-17 12' stroke='{cloth}' stroke-width='8.5'/>\
               <circle cx='-19' cy='14' r='5.5' fill='{skin}'/></g>{torso}\
             <g transform='translate(-1 -34)'><circle cy='-15' r='19' fill='{skin}'/>{head}{eye}</g>\
             <g transform='translate(9 -27) rotate({other_arm})'><path d='M0 0L2 17' stroke-width='13'/>\
               <path d='M0 0L2 17' stroke='{cloth}' stroke-width='8.5'/><circle cx='2' cy='20' r='5.5' fill='{skin}'/>{shield}</g>\
           </g></g>",
        shadow_x = 22.0 * fall - lunge,
        shadow = (28.0 + 26.0 * fall) * size,
        x = -lunge - 14.0 * fall,
        y = 56.0 + bob - 12.0 * fall,
        turn = 86.0 * fall,
        tilt = -lean,
        far_leg = leg(-6.0, *stride),
        near_leg = leg(7.0, -stride),
        other_arm = stride * 0.7,
    )
}
