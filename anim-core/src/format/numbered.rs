//! Clips from sprites whose names end in a number: `run_00`, `run_01` and so on are the clip `run`.

use foldhash::HashSet;

use crate::Sprite;
use crate::definition::{AnimationDef, ImageRef};

/// Adobe Animate appends this many digits to a symbol's name, from 0000.
const ADOBE_DIGITS: usize = 4;

/// Each numbered sprite's clip, number and index, in that order.
pub(super) fn numbered(sprites: &[Sprite]) -> Vec<(&str, u64, usize)> {
    let symbols: HashSet<&str> =
        sprites.iter().filter_map(|sprite| sprite.name.as_str().strip_suffix("0000")).collect();
    let mut numbered: Vec<_> = (sprites.iter().enumerate())
        .filter_map(|(index, sprite)| {
            let (prefix, number) = split(sprite.name.as_str(), &symbols)?;
            Some((prefix.trim_end_matches(['_', '-', ' ', '/', '.']), number, index))
        })
        .collect();
    numbered.sort_unstable();
    numbered
}

fn split<'n>(name: &'n str, symbols: &HashSet<&str>) -> Option<(&'n str, u64)> {
    let has_extension = |(_, end): &(&str, &str)| end.bytes().all(|byte| byte.is_ascii_alphabetic());
    let stem = name.rsplit_once('.').filter(has_extension).map_or(name, |(stem, _)| stem);
    let mut prefix = stem.trim_end_matches(|character: char| character.is_ascii_digit());
    // `attack20001` is frame 1 of `attack2`, but `run_00001` is only a long number.
    if let Some(end) = stem.len().checked_sub(ADOBE_DIGITS).filter(|&end| end > prefix.len())
        && symbols.contains(&stem[..end])
        && stem[prefix.len()..end].bytes().any(|digit| digit != b'0')
    {
        prefix = &stem[..end];
    }
    Some((prefix, stem[prefix.len()..].parse().ok()?))
}

pub(super) fn clips_by_prefix(name: &str, sprites: &[Sprite]) -> AnimationDef {
    let mut animation = AnimationDef::new(name);
    for (prefix, _, index) in numbered(sprites) {
        animation.action(if prefix.is_empty() { "default" } else { prefix }).add_frame(ImageRef::Own(index));
    }
    animation
}
