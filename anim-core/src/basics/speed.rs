//! Playback speed as an exact ratio.

use super::error::{Error, Result};

/// How fast time passes, as a ratio in lowest terms. Negative speeds rewind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Speed {
    numerator: i16,
    denominator: u16,
}

/// Two stacked speeds at either extreme must keep an hour-long frame within 64 bits.
const EXTREME: i64 = 1000;
const LARGEST_TERM: i64 = i16::MAX as i64;

impl Speed {
    /// Time stands still.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    /// The authored speed.
    pub const NORMAL: Self = Self { numerator: 1, denominator: 1 };

    /// The speed `numerator / denominator`.
    ///
    /// # Errors
    /// Unless it is 0, or from 1/1000 to 1000 in size with both lowest terms at most 32,767.
    pub fn ratio(numerator: i32, denominator: u32) -> Result<Self> {
        let top = i64::from(numerator);
        let bottom = i64::from(denominator);
        let common = greatest_common_divisor(top.abs(), bottom).max(1);
        let top = top / common;
        let bottom = bottom / common;
        let in_range = top == 0 || (top.abs() <= bottom * EXTREME && bottom <= top.abs() * EXTREME);
        if bottom == 0 || !in_range || top.abs().max(bottom) > LARGEST_TERM {
            return Err(Error::invalid(format_args!(
                "a speed must be 0, or from 1/{EXTREME} to {EXTREME} in size with terms up to {LARGEST_TERM}, \
                 not {numerator}/{denominator}"
            )));
        }
        Ok(Self { numerator: top as i16, denominator: bottom as u16 })
    }

    /// The simplest ratio within `f32` precision of `factor`, so that `1.0f32 / 3.0` is one third.
    /// A size below 1/1000 is taken as 0, which lets a slow-down fade out.
    ///
    /// # Errors
    /// If `factor` is not a number, or is above 1000 in size.
    pub fn from_factor(factor: impl Into<f64>) -> Result<Self> {
        let factor = factor.into();
        let size = factor.abs();
        if size.is_nan() || size > EXTREME as f64 {
            return Err(Error::invalid(format_args!("a speed must be from -{EXTREME} to {EXTREME}, not {factor:?}")));
        }
        if size * (EXTREME as f64) < 1.0 {
            return Ok(Self::ZERO);
        }
        // Successive convergents of the continued fraction.
        let mut previous = (1, 0);
        let mut current = (size as i64, 1);
        let mut rest = size.fract();
        while (current.0 as f64 / current.1 as f64 - size).abs() > size * f64::from(f32::EPSILON) {
            let term = rest.recip().min(1e6) as i64;
            let next = (term * current.0 + previous.0, term * current.1 + previous.1);
            if next.0.max(next.1) > LARGEST_TERM {
                break;
            }
            previous = current;
            current = next;
            rest = rest.recip().fract();
        }
        Self::ratio(current.0 as i32 * factor.signum() as i32, current.1 as u32)
    }

    /// The signed top of the ratio.
    pub fn numerator(self) -> i32 {
        self.numerator.into()
    }

    /// The bottom of the ratio; never 0.
    pub fn denominator(self) -> u32 {
        self.denominator.into()
    }

    /// The ratio as a number.
    pub fn factor(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::NORMAL
    }
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_become_the_ratio_their_writer_meant() {
        for (factor, top, bottom) in [(1.0f32 / 3.0, 1, 3), (-0.1, -1, 10), (2.0, 2, 1), (1.15, 23, 20), (1e-5, 0, 1)] {
            assert_eq!(Speed::from_factor(factor).unwrap(), Speed::ratio(top, bottom).unwrap());
        }
    }

    #[test]
    fn every_factor_in_range_converts_closely() {
        for step in 0..=10_000 {
            let factor = 0.001 * 1e6f64.powf(f64::from(step) / 10_000.0).min(1e6);
            assert!((Speed::from_factor(factor).unwrap().factor() / factor - 1.0).abs() < 1e-4, "{factor}");
        }
    }

    #[test]
    fn impossible_speeds_are_errors() {
        assert!([f64::NAN, f64::INFINITY, 1001.0].into_iter().all(|factor| Speed::from_factor(factor).is_err()));
        assert!([(1, 0), (0, 0), (1, 1001), (i32::MIN, 1)].into_iter().all(|(n, d)| Speed::ratio(n, d).is_err()));
    }
}
