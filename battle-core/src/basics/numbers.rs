//! The whole-number units and arithmetic of a battle.

use crate::TICKS_PER_SECOND;

/// 100%, in the hundredths of a percent that shares are kept in.
pub(crate) const WHOLE_PERCENT: i32 = 10_000;
/// Steps in a pixel. A speed in pixels a second is then a whole number of steps a tick.
pub(crate) const SUBPIXELS: i32 = TICKS_PER_SECOND as i32;
/// A deadline that never comes.
pub(crate) const NEVER: i32 = i32::MAX;

/// `value` × `numerator` / `denominator`, rounded toward zero. It saturates far beyond any limit.
#[inline(always)]
pub(crate) fn scaled(value: i64, numerator: i64, denominator: i64) -> i64 {
    #[cold]
    fn widely(value: i64, numerator: i64, denominator: i64) -> i64 {
        const MOST: i128 = 1 << 54;
        (i128::from(value) * i128::from(numerator) / i128::from(denominator)).clamp(-MOST, MOST) as i64
    }
    value.checked_mul(numerator).map_or_else(|| widely(value, numerator, denominator), |product| product / denominator)
}

/// `share` hundredths of a percent of `value`, rounded toward zero.
#[inline(always)]
pub(crate) fn share_of(value: i64, share: impl Into<i64>) -> i64 {
    scaled(value, share.into(), WHOLE_PERCENT.into())
}

/// `value` with `bonus` hundredths of a percent more. At −100% and below, that is 0.
pub(crate) fn with_bonus(value: i64, bonus: i64) -> i64 {
    share_of(value, (i64::from(WHOLE_PERCENT) + bonus).max(0))
}
