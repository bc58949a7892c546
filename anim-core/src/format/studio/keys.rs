//! Turns a timeline's keys into tracks, whichever format spells them.

use crate::basics::easing::Easing;
use crate::definition::{Held, InnerAction, Keys, RigDef, TrackDef, TrackPacing, TweenKey};
use crate::{BlendFunc, Color, Name, Properties, Vec2};

/// What a timeline animates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Property {
    /// Position, scale, rotation, skew or anchor.
    Pair(Properties),
    Color,
    /// The early form, in which a colour key also carries the opacity.
    ColorAndOpacity,
    Opacity,
    Visible,
    Z,
    Image,
    Blend,
    Event,
    Inner,
}

impl Property {
    /// By the name that editors from 2.1 on give it, or the earlier one.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Position" | "PositionFrame" => Self::Pair(Properties::POSITION),
            "Scale" | "ScaleFrame" => Self::Pair(Properties::SCALE),
            "RotationSkew" | "RotationSkewFrame" | "RotationFrame" => Self::Pair(Properties::ROTATION),
            "SkewFrame" => Self::Pair(Properties::SKEW),
            "AnchorPoint" | "AnchorPointFrame" | "AnchorFrame" => Self::Pair(Properties::ANCHOR),
            "CColor" => Self::Color,
            "ColorFrame" => Self::ColorAndOpacity,
            "Alpha" => Self::Opacity,
            "VisibleForFrame" | "VisibleFrame" => Self::Visible,
            "ZOrder" | "ZOrderFrame" => Self::Z,
            "FileData" | "TextureFrame" => Self::Image,
            "BlendFunc" => Self::Blend,
            "FrameEvent" | "EventFrame" => Self::Event,
            "ActionValue" | "InnerActionFrame" => Self::Inner,
            _ => return None,
        })
    }
}

/// One key in a file. Only what its property needs is asked for.
pub(super) trait Key {
    type Error;

    fn frame(&self) -> Result<i32, Self::Error>;
    fn easing(&self) -> Result<Easing, Self::Error>;
    fn pair(&self) -> Result<Vec2, Self::Error>;
    fn color(&self) -> Result<Color, Self::Error>;
    fn whole(&self) -> Result<i32, Self::Error>;
    fn flag(&self) -> Result<bool, Self::Error>;
    fn text(&self) -> Result<Name, Self::Error>;
    fn image(&self, rig: &mut RigDef) -> Result<u32, Self::Error>;
    fn blend(&self) -> Result<BlendFunc, Self::Error>;
    fn inner(&self) -> Result<InnerAction, Self::Error>;
}

/// Appends the track or two that `keys` make.
pub(super) fn add_tracks<K: Key>(
    rig: &mut RigDef,
    tracks: &mut Vec<TrackDef>,
    action_tag: i32,
    property: Property,
    keys: &[K],
) -> Result<(), K::Error> {
    let mut add = |keys| tracks.push(TrackDef { action_tag, pacing: TrackPacing::PLAIN, keys });
    let rgb = |key: &K| key.color().map(|Color { r, g, b, .. }| [r, g, b].map(f32::from));
    match property {
        Property::Pair(which) => add(tweened(which, keys, |key| key.pair().map(|Vec2 { x, y }| [x, y, 0.0]))?),
        Property::Color => add(tweened(Properties::COLOR, keys, rgb)?),
        Property::ColorAndOpacity => {
            add(tweened(Properties::COLOR, keys, rgb)?);
            add(tweened(Properties::OPACITY, keys, |key| Ok([key.color()?.a.into(), 0.0, 0.0]))?);
        }
        Property::Opacity => {
            add(tweened(Properties::OPACITY, keys, |key| Ok([(key.whole()? as u8).into(), 0.0, 0.0]))?)
        }
        Property::Visible => add(Keys::Held(Properties::VISIBLE, framed(keys, |key| key.flag().map(Held::Visible))?)),
        Property::Z => add(Keys::Held(Properties::Z, framed(keys, |key| key.whole().map(Held::Z))?)),
        Property::Image => add(Keys::Held(Properties::IMAGE, framed(keys, |key| key.image(rig).map(Held::Image))?)),
        Property::Blend => add(Keys::Held(Properties::BLEND, framed(keys, |key| key.blend().map(Held::Blend))?)),
        Property::Event => add(Keys::Events(framed(keys, K::text)?)),
        Property::Inner => add(Keys::Inner(framed(keys, K::inner)?)),
    }
    Ok(())
}

/// The engine compares frames unsigned, so a first key below 0 is never left.
fn reachable<K: Key>(keys: &[K]) -> Result<&[K], K::Error> {
    Ok(if keys.first().map(K::frame).transpose()?.is_some_and(|frame| frame < 0) { &keys[..1] } else { keys })
}

fn framed<K: Key, T>(keys: &[K], mut value: impl FnMut(&K) -> Result<T, K::Error>) -> Result<Vec<(i32, T)>, K::Error> {
    reachable(keys)?.iter().map(|key| Ok((key.frame()?, value(key)?))).collect()
}

fn tweened<K: Key>(
    property: Properties,
    keys: &[K],
    value: impl Fn(&K) -> Result<[f32; 3], K::Error>,
) -> Result<Keys, K::Error> {
    let mut read = Vec::with_capacity(keys.len());
    for key in reachable(keys)? {
        // The engine ignores the easing of an opacity.
        let easing = Some(key.easing()?).filter(|&easing| property != Properties::OPACITY || easing == Easing::Hold);
        read.push(TweenKey { frame: key.frame()?, value: value(key)?, easing: easing.unwrap_or(Easing::Linear) });
    }
    Ok(Keys::Tweened(property, read))
}

/// A pair of OpenGL factors. Anything else, such as the stray bytes that one editor wrote, is the usual blend.
pub(super) fn blend(source: i32, destination: i32) -> BlendFunc {
    let known = |factor| matches!(factor, 0 | 1 | 768..=776);
    if known(source) && known(destination) {
        BlendFunc::new(source as u16, destination as u16)
    } else {
        BlendFunc::PREMULTIPLIED
    }
}
