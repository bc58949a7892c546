//! Numbered frame names.

use std::ops::RangeInclusive;

use crate::basics::budget::Budget;
use crate::{Error, Name, Result, limits};

/// The names that a pattern such as `run_%03d.png` gives over `numbers`, which may count down.
///
/// The pattern holds one `%d`, `%i` or `%u`, with an optional width; `%%` is a percent sign.
///
/// # Errors
/// If the pattern is not of that form, or the range is longer than an action may be.
pub fn expand_pattern(pattern: &Name, numbers: RangeInclusive<u32>) -> Result<Vec<Name>> {
    let (from, to) = numbers.into_inner();
    if from.abs_diff(to) as usize >= limits::FRAMES_PER_ACTION {
        let limit = limits::FRAMES_PER_ACTION;
        return Err(Error::invalid(format_args!("the range {from} to {to} has more than {limit} frames")));
    }
    // A width in the pattern adds up to 999 characters.
    let first = substitute(pattern.key(), from).map_or(0, |name| name.len());
    Budget::default().spend(from.abs_diff(to) as usize + 1, 2 * first)?;
    let name = |number: u32| {
        let spelling = substitute(pattern.as_str().as_bytes(), number)?;
        Some(Name::with_key(&String::from_utf8_lossy(&spelling), &substitute(pattern.key(), number)?))
    };
    (0..=from.abs_diff(to))
        .map(|step| name(if from <= to { from + step } else { from - step }))
        .collect::<Option<_>>()
        .ok_or_else(|| Error::invalid(format_args!("the pattern `{pattern}` must hold one number, such as %d or %03d")))
}

fn substitute(mut pattern: &[u8], number: u32) -> Option<Vec<u8>> {
    let mut name = Vec::new();
    let mut numbers = 0;
    while let [byte, rest @ ..] = pattern {
        pattern = rest;
        if *byte != b'%' {
            name.push(*byte);
            continue;
        }
        let (digits, rest) = rest.split_at(rest.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count());
        let width = digits.iter().fold(0, |width, digit| width * 10 + usize::from(digit - b'0'));
        match (digits.first(), rest.first()?) {
            (None, b'%') => name.push(b'%'),
            (Some(b'0'), b'd' | b'i' | b'u') => name.extend(format!("{number:0width$}").bytes()),
            (_, b'd' | b'i' | b'u') => name.extend(format!("{number:width$}").bytes()),
            _ => return None,
        }
        numbers += usize::from(rest[0] != b'%');
        pattern = &rest[1..];
    }
    (numbers == 1).then_some(name)
}
