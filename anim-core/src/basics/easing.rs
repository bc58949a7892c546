//! The curves that lead from one key to the next.

use std::f32::consts::{FRAC_PI_2, TAU};

/// How a value moves from its key to the next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Easing {
    /// It does not: it jumps when the next key is reached.
    Hold,
    Linear,
    /// One of Cocos Studio's curves 1 to 30, with the period of the elastic ones.
    Numbered(u8, f32),
    /// The four heights of a cubic Bézier curve.
    Custom([f32; 4]),
}

impl Easing {
    /// The curve with Cocos Studio's `id`. `parameters` are its points, x and y alternating.
    pub fn from_id(id: i32, parameters: &[f32]) -> Self {
        match (id, parameters) {
            (-1, &[_, y0, _, y1, _, y2, _, y3, ..]) => Self::Custom([y0, y1, y2, y3]),
            (-1 | 0 | 10_000, _) => Self::Linear,
            (24, [0.0, ..]) => Self::Numbered(24, 0.45),
            (1..=30, _) => {
                Self::Numbered(id as u8, parameters.first().copied().filter(|p| p.is_normal()).unwrap_or(0.3))
            }
            _ => Self::Numbered(3, 0.0),
        }
    }

    /// The share of the way at `t`, from 0 to 1. Some curves overshoot.
    pub fn at(&self, t: f32) -> f32 {
        match *self {
            Self::Linear => t,
            Self::Hold => 0.0,
            Self::Numbered(id, period) => numbered(id, period, t),
            Self::Custom([y0, y1, y2, y3]) => {
                let rest = 1.0 - t;
                (y0 * rest + 3.0 * y1 * t) * rest * rest + (3.0 * y2 * rest + y3 * t) * t * t
            }
        }
    }
}

/// Each family has three ids in a row: in, out and in-out.
fn numbered(id: u8, period: f32, t: f32) -> f32 {
    let family = (id - 1) / 3;
    let form = (id - 1) % 3;
    let ease_in = |t: f32| match family {
        0 => 1.0 - (t * FRAC_PI_2).cos(),
        1..=4 => t.powi(i32::from(family) + 1),
        5 | 7 if t <= 0.0 => 0.0,
        5 => (10.0 * (t - 1.0)).exp2() - if id == 16 { 0.001 } else { 0.0 },
        6 => 1.0 - (1.0 - t * t).max(0.0).sqrt(),
        7 => -(10.0 * (t - 1.0)).exp2() * (TAU * (t - 1.0 - period / 4.0) / period).sin(),
        8 => {
            let overshoot = if form == 2 { 1.70158 * 1.525 } else { 1.70158 };
            t * t * ((overshoot + 1.0) * t - overshoot)
        }
        _ => 1.0 - bounce_out(1.0 - t),
    };
    match form {
        0 => ease_in(t),
        1 => 1.0 - ease_in(1.0 - t),
        _ if t < 0.5 => ease_in(2.0 * t) / 2.0,
        _ => 1.0 - ease_in(2.0 - 2.0 * t) / 2.0,
    }
}

fn bounce_out(t: f32) -> f32 {
    let (centre, floor) = match t * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    7.5625 * (t - centre / 2.75).powi(2) + floor
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_runs_from_0_to_1() {
        for id in -1..=31 {
            let easing = Easing::from_id(id, &[]);
            assert!(easing.at(0.0).abs() < 1e-6 && (easing.at(1.0) - 1.0).abs() < 0.0011, "{id}");
        }
    }

    #[test]
    fn values_worked_out_by_hand() {
        let custom = [0.0, 0.0, 0.9, 0.2, 0.1, 1.0, 1.0, 1.0];
        for (id, parameters, t, value) in [
            (2, &[][..], 1.0 / 3.0, 0.5),
            (4, &[], 0.5, 0.25),
            (8, &[], 0.5, 0.875),
            (15, &[], 0.25, 1.0 / 64.0),
            (16, &[], 0.8, 0.249),
            (17, &[], 0.2, 0.75),
            (19, &[], 0.6, 0.2),
            (23, &[0.4, 0.0], 0.2, 1.25),
            (25, &[], 0.5, -0.0876975),
            (29, &[], 1.5 / 2.75, 0.75),
            (77, &[], 1.0 / 3.0, 0.25),
            (-1, &custom, 0.5, 0.575),
        ] {
            assert!((Easing::from_id(id, parameters).at(t) - value).abs() < 1e-5, "{id}");
        }
    }
}
