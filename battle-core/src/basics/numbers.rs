//! The whole-number units and arithmetic of a battle.

use crate::{TICKS_PER_SECOND, limits};

/// 100%, in the hundredths of a percent that shares are kept in.
pub(crate) const WHOLE_PERCENT: i32 = 10_000;
/// Steps in a pixel. A speed in pixels a second is then a whole number of steps a tick.
pub(crate) const SUBPIXELS: i32 = TICKS_PER_SECOND as i32;
/// A deadline that never comes.
pub(crate) const NEVER: i32 = i32::MAX;

/// `share` hundredths of a percent of `value`, rounded toward zero.
pub(crate) fn share_of(value: impl Into<i64>, share: impl Into<i64>) -> i64 {
    value.into() * share.into() / i64::from(WHOLE_PERCENT)
}

pub(crate) fn clamp_amount(value: i64) -> i32 {
    value.clamp((-limits::AMOUNT).into(), limits::AMOUNT.into()) as i32
}
