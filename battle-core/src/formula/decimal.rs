//! The numbers inside a formula: whole numbers of 10^-12, so the same on every processor.

use std::cmp::Ordering;
use std::fmt;

const ONE: i128 = 1_000_000_000_000;
/// Every result saturates at 10^24.
const MOST: i128 = ONE * ONE * ONE;
/// Numbers that are closer than half a millionth count as equal, so that 1 / 3 × 3 is 1.
const SLACK: i128 = 500_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Decimal(i128);

impl From<i64> for Decimal {
    fn from(whole: i64) -> Self {
        Self(i128::from(whole) * ONE)
    }
}

impl From<bool> for Decimal {
    fn from(holds: bool) -> Self {
        i64::from(holds).into()
    }
}

impl Decimal {
    pub const ZERO: Self = Self(0);

    /// Digits with an optional point. None past 24 digits before it, or 12 after it.
    pub fn parse(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let fits = whole.len() <= 24 && fraction.len() <= 12;
        format!("{whole}{fraction:0<12}").parse().ok().filter(|_| fits).map(Self)
    }

    pub fn ratio(numerator: i64, denominator: i64) -> Self {
        Self::from(numerator).divided_by(denominator.into())
    }

    /// None stands for an overflow with the sign `sign`.
    fn saturated(value: Option<i128>, sign: i128) -> Self {
        Self(value.unwrap_or(sign * MOST).clamp(-MOST, MOST))
    }

    pub fn plus(self, other: Self) -> Self {
        Self((self.0 + other.0).clamp(-MOST, MOST))
    }

    pub fn negated(self) -> Self {
        Self(-self.0)
    }

    pub fn times(self, Self(other): Self) -> Self {
        let in_parts = || {
            let fraction = self.0 % ONE;
            (self.0 / ONE).checked_mul(other)?.checked_add(fraction * (other / ONE) + fraction * (other % ONE) / ONE)
        };
        let product = self.0.checked_mul(other).map(|product| product / ONE).or_else(in_parts);
        Self::saturated(product, self.0.signum() * other.signum())
    }

    /// 0 if `other` is.
    pub fn divided_by(self, Self(other): Self) -> Self {
        if other == 0 {
            return Self::ZERO;
        }
        let rest = self.0 % other;
        let fraction = rest.checked_mul(ONE).map_or_else(|| rest / (other / ONE), |rest| rest / other);
        let quotient = (self.0 / other).checked_mul(ONE).and_then(|whole| whole.checked_add(fraction));
        Self::saturated(quotient, self.0.signum() * other.signum())
    }

    /// Never negative; 0 if `other` is.
    pub fn remainder(self, other: Self) -> Self {
        Self(self.0.checked_rem_euclid(other.0).unwrap_or(0))
    }

    /// The exponent counts as a whole number, up to 2^16.
    pub fn to_the_power(self, exponent: Self) -> Self {
        let exponent = exponent.toward_zero().clamp(-(1 << 16), 1 << 16);
        let mut power = Self(ONE);
        for bit in (0..u64::BITS - exponent.unsigned_abs().leading_zeros()).rev() {
            power = power.times(power);
            if exponent.unsigned_abs() >> bit & 1 == 1 {
                power = power.times(self);
            }
        }
        if exponent < 0 { Self(ONE).divided_by(power) } else { power }
    }

    /// To six decimals; 0 for a negative number.
    pub fn square_root(self) -> Self {
        Self(self.0.max(0).isqrt() * 1_000_000)
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn floor(self) -> Self {
        Self((self.0 + SLACK).div_euclid(ONE) * ONE)
    }

    pub fn ceil(self) -> Self {
        self.negated().floor().negated()
    }

    /// Halves go away from zero.
    pub fn round(self) -> Self {
        Self(self.0.signum() * self.abs().plus(Self(ONE / 2)).floor().0)
    }

    /// It saturates.
    pub fn toward_zero(self) -> i64 {
        ((self.0 + self.0.signum() * SLACK) / ONE).clamp((-i64::MAX).into(), i64::MAX.into()) as i64
    }

    pub fn compare(self, other: Self) -> Ordering {
        if (self.0 - other.0).abs() < SLACK { Ordering::Equal } else { self.cmp(&other) }
    }

    pub fn holds(self) -> bool {
        self.compare(Self::ZERO).is_ne()
    }
}

/// To six decimals.
impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millionths = (self.0.abs() + SLACK) / 1_000_000;
        let sign = if self.0 < 0 && millionths > 0 { "-" } else { "" };
        let fraction = format!(".{:06}", millionths % 1_000_000);
        write!(out, "{sign}{}{}", millionths / 1_000_000, fraction.trim_end_matches('0').trim_end_matches('.'))
    }
}
