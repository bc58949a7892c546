//! From an armature's keys, which each hold a whole pose, to a track for each property.

use std::f32::consts::{PI, TAU};

use crate::basics::easing::Easing;
use crate::definition::{Held, InnerAction, Keys, TweenKey};
use crate::{BonePlace, KeyData, NodePose, Properties, Vec2};

/// The `twE` that turns a key's tweening off.
const NO_TWEEN: i32 = 10_000;

/// What a display index stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shown {
    Image(u32),
    Nested(u16),
}

/// Early files give each key a length, which is in `frame`. The last key is repeated at the total.
pub(super) fn lengths_to_frames(keys: &mut Vec<KeyData>) {
    let total =
        keys.iter_mut().fold(0, |start: i32, key| start.saturating_add(std::mem::replace(&mut key.frame, start)));
    keys.extend(keys.last().map(|last| KeyData { frame: total, detail: None, ..last.clone() }));
}

/// Early files keep angles within half a turn of 0, and mean the short way round.
pub(super) fn take_short_turns(keys: &mut [KeyData]) {
    let near =
        |angle: f32, next: f32| if (next - angle).abs() > PI { angle + TAU.copysign(next - angle) } else { angle };
    for index in (1..keys.len()).rev() {
        let angles = keys[index - 1].place.angles;
        let next = keys[index].place.angles;
        keys[index - 1].place.angles = Vec2::new(near(angles.x, next.x), near(angles.y, next.y));
    }
}

/// How many of `keys` a track needs: one, if its value never changes.
fn needed<Key, Value: PartialEq>(keys: &[Key], value: impl Fn(&Key) -> Value) -> usize {
    let first = keys.first().map(&value);
    if keys.iter().skip(1).all(|key| Some(value(key)) == first) { keys.len().min(1) } else { keys.len() }
}

/// Splits keys that hold a whole pose into a track for each property.
pub(super) fn split_keys(
    node: u16,
    bone: &BonePlace,
    shown: &[Shown],
    keys: &[KeyData],
    usual_easing: i32,
    mut add: impl FnMut(u16, Keys),
) {
    // Each stop is a frame, the key whose pose it has, and the way on from there.
    let mut stops = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let next = keys.get(index + 1).unwrap_or(key);
        let holds = !key.tweens || key.easing == NO_TWEEN || (key.display < 0) != (next.display < 0);
        let id = if key.easing == 0 { usual_easing } else { key.easing };
        stops.push((key.frame, key, if holds { Easing::Hold } else { Easing::from_id(id, key.curve()) }));
        if key.display < 0 && next.display >= 0 {
            stops.push((key.frame, next, Easing::Hold));
        }
    }
    let pair = |Vec2 { x, y }| [x, y, 0.0];
    type Read<'a> = &'a dyn Fn(&KeyData) -> [f32; 3];
    let values: [(Properties, Read<'_>); 5] = [
        (Properties::POSITION, &|key| pair(key.place.on(bone).position)),
        (Properties::SCALE, &|key| pair(key.place.on(bone).scale)),
        (Properties::ROTATION, &|key| pair(key.place.on(bone).rotation())),
        (Properties::COLOR, &|key| [key.color.r, key.color.g, key.color.b].map(f32::from)),
        (Properties::OPACITY, &|key| [key.color.a.into(), 0.0, 0.0]),
    ];
    for (property, value) in values {
        let count = needed(&stops, |stop| value(stop.1));
        let tweened = stops[..count].iter().map(|&(frame, key, easing)| TweenKey { frame, value: value(key), easing });
        add(node, Keys::Tweened(property, tweened.collect()));
    }

    let display = |key: &KeyData| usize::try_from(key.display).ok().and_then(|index| shown.get(index).copied());
    let held = |property, value: &dyn Fn(&KeyData) -> Held| {
        Keys::Held(property, keys[..needed(keys, value)].iter().map(|key| (key.frame, value(key))).collect())
    };
    let image = |key: &KeyData| if let Some(Shown::Image(image)) = display(key) { image } else { NodePose::NO_IMAGE };
    add(node, held(Properties::Z, &|key| Held::Z(key.place.on(bone).z)));
    add(node, held(Properties::BLEND, &|key| Held::Blend(key.blend)));
    add(node, held(Properties::IMAGE, &|key| Held::Image(image(key))));
    if keys.iter().any(|key| key.event().is_some()) {
        add(node, Keys::Events(keys.iter().filter_map(|key| Some((key.frame, key.event()?.clone()))).collect()));
    }

    // A nested armature is visible, and starts a movement, from each key that switches to it.
    let mut nested: std::collections::BTreeMap<u16, (Vec<_>, Vec<_>)> = Default::default();
    let mut before = None;
    for key in keys {
        if let Some(Shown::Nested(holder)) = before.filter(|_| before != display(key)) {
            nested.entry(holder).or_default().0.push((key.frame, Held::Visible(false)));
        }
        if let Some(Shown::Nested(holder)) = display(key).filter(|_| before != display(key) || key.movement().is_some())
        {
            let (visibility, cues) =
                nested.entry(holder).or_insert_with(|| (vec![(-1, Held::Visible(false))], Vec::new()));
            visibility.push((key.frame, Held::Visible(true)));
            if cues.is_empty() || key.movement().is_some() {
                let each_pass = keys.len() > 1 && key.movement().is_some();
                cues.push((
                    key.frame,
                    InnerAction::Movement { name: key.movement().cloned().unwrap_or_default(), each_pass },
                ));
            }
        }
        before = display(key);
    }
    for (holder, (visibility, cues)) in nested {
        add(holder, Keys::Held(Properties::VISIBLE, visibility));
        add(holder, Keys::Inner(cues));
    }
}
