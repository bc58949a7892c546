//! Integer time.

use std::ops::{Add, AddAssign, Mul, Sub};

use super::error::{Error, Result};

/// A span of time in flicks: 1/705,600,000 s, in which milliseconds and all usual frame rates are whole.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Time(pub i64);

/// Fractions of a second that an inexact number probably stands for, likeliest first.
const LIKELY_DENOMINATORS: [i64; 3] = [1000, 25_200, 100_000];

impl Time {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// One second.
    pub const SECOND: Self = Self(705_600_000);
    /// The longest span accepted anywhere: about 51 years.
    pub const MAX: Self = Self(1 << 60);

    /// A whole number of milliseconds.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis.saturating_mul(Self::SECOND.0 / 1000))
    }

    /// The length of `frames` frames at `fps` frames a second, rounded down if it is not whole.
    pub const fn from_frames(frames: i64, fps: u32) -> Self {
        Self((frames as i128 * Self::SECOND.0 as i128 / fps as i128) as i64)
    }

    /// Converts seconds. A value that came through an `f32` gets back what its writer meant:
    /// `1.0f32 / 60.0` is exactly one 60 Hz frame, and `0.7f32` is 700 ms.
    ///
    /// # Errors
    /// If `seconds` is not a number, is negative or is above [`Time::MAX`].
    pub fn from_seconds(seconds: impl Into<f64>) -> Result<Self> {
        let seconds = seconds.into();
        let was_single = f64::from(seconds as f32) == seconds;
        Self::snap(seconds, if was_single { f64::from(f32::EPSILON) } else { 0.0 })
    }

    /// Converts seconds that a tool printed to six or seven digits, such as `0.0833333`.
    pub(crate) fn from_printed_seconds(seconds: f64) -> Result<Self> {
        Self::snap(seconds, 5e-6)
    }

    fn snap(seconds: f64, relative_error: f64) -> Result<Self> {
        if !(0.0..=Self::MAX.as_seconds()).contains(&seconds) {
            return Err(Error::invalid(format_args!("a time must be from 0 seconds to 51 years, not {seconds:?}")));
        }
        for denominator in LIKELY_DENOMINATORS {
            let exact = seconds * denominator as f64;
            let whole = (exact + 0.5) as i64;
            if (whole as f64 - exact).abs() <= exact * relative_error {
                return Ok(Self(whole * (Self::SECOND.0 / denominator)).min(Self::MAX));
            }
        }
        Ok(Self((seconds * Self::SECOND.0 as f64 + 0.5) as i64).min(Self::MAX))
    }

    /// The length of one frame at `fps` frames a second.
    ///
    /// # Errors
    /// If `fps` is not from 0.001 to 100,000.
    pub fn per_frame(fps: f64) -> Result<Self> {
        if !(0.001..=100_000.0).contains(&fps) {
            return Err(Error::invalid(format_args!("a frame rate must be from 0.001 to 100000, not {fps:?}")));
        }
        Self::from_printed_seconds(fps.recip())
    }

    /// This span in seconds.
    pub fn as_seconds(self) -> f64 {
        self.0 as f64 / Self::SECOND.0 as f64
    }

    pub(crate) fn checked(self, what: &str) -> Result<Self> {
        if (Self::ZERO..=Self::MAX).contains(&self) {
            return Ok(self);
        }
        Err(Error::invalid(format_args!("{what} must be from 0 seconds to 51 years, not {} s", self.as_seconds())))
    }
}

impl Add for Time {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<i64> for Time {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn float_frames_and_milliseconds_are_exact() {
        for fps in [8, 12, 15, 20, 24, 25, 30, 48, 50, 60, 72, 75, 90, 120, 144, 240] {
            assert_eq!(Time::from_seconds(1.0f32 / fps as f32).unwrap() * fps, Time::SECOND, "{fps} fps");
            assert_eq!(Time::from_seconds(1.0f64 / fps as f64).unwrap() * fps, Time::SECOND, "{fps} fps");
            assert_eq!(Time::per_frame(fps as f64).unwrap() * fps, Time::SECOND, "{fps} fps");
        }
        for millis in 0..20_000 {
            assert_eq!(Time::from_seconds(millis as f32 / 1000.0).unwrap(), Time::from_millis(millis));
        }
    }

    #[test]
    fn printed_fractions_snap_but_short_decimals_stand() {
        assert_eq!(Time::from_printed_seconds(0.0833333).unwrap(), Time::from_frames(1, 12));
        assert_eq!(Time::from_printed_seconds(0.0166667).unwrap(), Time::from_frames(1, 60));
        assert_eq!(Time::from_printed_seconds(0.083).unwrap(), Time::from_millis(83));
    }

    #[test]
    fn impossible_times_are_errors() {
        for seconds in [f64::NAN, f64::INFINITY, -0.001, 1e30] {
            assert!(Time::from_seconds(seconds).is_err(), "{seconds}");
        }
    }
}
