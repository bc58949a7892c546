//! The keys of an animation in a JSON file.

use celfray_text::{Fault, Node};

use super::displays::{MeshSource, skin_name};
use super::motion::{ActionKind, Channel, MotionDraft, Pacing, actions_in, pacing};
use super::values::{numbers, shortest, transform};
use crate::Vec2;
use crate::definition::skeleton::{Ease, Key};

/// What solving one point of a curve counts as.
const NUMBERS_PER_HEIGHT: usize = 4;

/// The runtimes make a curve a table: a key of n frames has n + 1 heights, kept in ten-thousandths.
fn curve(points: &[f32], frames: u32) -> Ease {
    let mut first = 0;
    let height = |sample: u32| {
        let x = sample as f32 / (frames + 2) as f32;
        while first + 10 <= points.len() && points[first + 4] < x {
            first += 6;
        }
        let point = |index: usize| Vec2::new(points[index], points[index + 1]);
        // They also give the first and the last segment the ends of the whole curve.
        let is_inner = first > 0 && first + 10 <= points.len();
        let (from, to) = if is_inner { (point(first - 2), point(first + 4)) } else { (Vec2::ZERO, Vec2::ONE) };
        let (mut low, mut high, mut found) = (0.0, 1.0, Vec2::ZERO);
        while high - low > 0.0001 {
            let t: f32 = (low + high) * 0.5;
            let s = 1.0 - t;
            found = from * (s * s * s)
                + point(first) * (3.0 * t * s * s)
                + point(first + 2) * (3.0 * s * t * t)
                + to * (t * t * t);
            *(if x > found.x { &mut low } else { &mut high }) = t;
        }
        f32::from((found.y * 10_000.0) as i16) / 10_000.0
    };
    Ease::Curve([0.0].into_iter().chain((1..=frames + 1).map(height)).chain([1.0]).collect())
}

/// Follows angles from key to key: by the shortest way, or by as many turns as the key before has asked for.
#[derive(Default)]
struct Winding(Option<(f32, i32)>);

impl Winding {
    fn next(&mut self, degrees: f32, turns_after: i32) -> f32 {
        let wound = match self.0 {
            None => degrees,
            Some((before, 0)) => before + shortest(degrees - before),
            Some((before, turns)) => {
                let is_ahead = if turns > 0 { degrees >= before } else { degrees <= before };
                degrees + 360.0 * (turns - turns.signum() * i32::from(is_ahead)) as f32
            }
        };
        self.0 = Some((wound, turns_after));
        wound
    }
}

fn pacing_of(timeline: &Node<'_>) -> Result<Pacing, Fault> {
    // The runtimes keep whole hundredths.
    let kept = |key, usual: f32| Ok::<_, Fault>((timeline.field_or(key, usual)? * 100.0).trunc() / 100.0);
    Ok(pacing(kept("scale", 1.0)?, kept("offset", 0.0)?))
}

impl MotionDraft<'_> {
    fn ease(&self, key: &Node<'_>, frames: u32) -> Result<Ease, Fault> {
        let points = numbers(key, "curve")?;
        if frames > 0 && points.len() >= 4 {
            self.armature.file.spend(key, NUMBERS_PER_HEIGHT * (frames as usize + 3))?;
            return Ok(curve(&points, frames));
        }
        let hundredths = |amount: f32| (amount * 100.0).trunc() / 100.0;
        Ok(match key.optional::<f32>("tweenEasing").ok().flatten().filter(|_| frames > 0) {
            None | Some(-2.0) => Ease::Hold,
            Some(0.0) => Ease::Linear,
            Some(amount @ ..0.0) => Ease::In(hundredths(-amount)),
            Some(amount @ ..=1.0) => Ease::Out(hundredths(amount)),
            Some(amount) => Ease::InOut(hundredths(amount) - 1.0),
        })
    }

    /// The keys in the list `name` of a timeline. Each lasts at least a frame.
    fn keys<T>(
        &self,
        timeline: &Node<'_>,
        name: &str,
        tweens: bool,
        mut value: impl FnMut(&Node<'_>) -> Result<T, Fault>,
    ) -> Result<Vec<Key<T>>, Fault> {
        let listed = timeline.list(name)?;
        let mut frame = 0u32;
        let mut keys = Vec::with_capacity(listed.len());
        for (index, key) in listed.iter().enumerate() {
            let stated = key.field_or("duration", 1u32)?.min(u16::MAX.into());
            let frames = if index + 1 == listed.len() { self.frames.saturating_sub(frame) } else { stated };
            let ease = if tweens && listed.len() > 1 { self.ease(key, frames)? } else { Ease::Hold };
            keys.push(Key { frame, ease, value: value(key)? });
            if frame > self.frames {
                break;
            }
            frame += stated.max(1);
        }
        Ok(keys)
    }

    fn add_actions<'n, 'a: 'n>(
        &mut self,
        keys: impl Iterator<Item = (u32, &'n Node<'a>)>,
        bone: Option<u16>,
        slot: Option<u16>,
    ) -> Result<(), Fault> {
        use ActionKind::{Event, Play, Sound};
        for (frame, key) in keys {
            for (name, kind) in
                [("event", Event), ("sound", Sound), ("action", Play), ("events", Event), ("actions", Play)]
            {
                let Some(listed) = key.get(name) else { continue };
                self.actions.extend(
                    actions_in(self.armature, listed, kind, bone, slot)?.into_iter().map(|action| (frame, action)),
                );
            }
        }
        Ok(())
    }

    fn read_bone(&mut self, timeline: &Node<'_>) -> Result<(), Fault> {
        let Some(bone) = self.armature.find(timeline, "name", "bone", &self.armature.bones)? else { return Ok(()) };
        let pacing = pacing_of(timeline)?;
        for (name, channel, usual) in [("translateFrame", Channel::Position, 0.0), ("scaleFrame", Channel::Scale, 1.0)]
        {
            let keys =
                self.keys(timeline, name, true, |key| Ok([key.field_or("x", usual)?, key.field_or("y", usual)?]))?;
            self.add_bone(bone, channel, keys, pacing);
        }
        let mut winding = Winding::default();
        let turn = |key: &Node<'_>| {
            Ok([winding.next(key.field_or("rotate", 0.0)?, key.field_or("clockwise", 0)?), key.field_or("skew", 0.0)?])
        };
        self.add_bone(bone, Channel::Turn, self.keys(timeline, "rotateFrame", true, turn)?, pacing);
        let mut winding = Winding::default();
        let keys = self.keys(timeline, "frame", true, |key| {
            let [[x, y], [rotation, skew], scale] = transform(key)?;
            Ok([[x, -y], [winding.next(rotation, key.field_or("tweenRotate", 0)?), skew], scale])
        })?;
        self.add_bone_of_all(bone, &keys, pacing);
        let namesake = self.armature.slots.get(&timeline.field::<String>("name")?).copied();
        self.add_actions(keys.iter().map(|key| key.frame).zip(timeline.list("frame")?), Some(bone), namesake)
    }

    fn read_slot(&mut self, timeline: &Node<'_>) -> Result<(), Fault> {
        let Some(slot) = self.armature.find(timeline, "name", "slot", &self.armature.slots)? else { return Ok(()) };
        let pacing = pacing_of(timeline)?;
        let own_or_shared = |name| if timeline.get(name).is_some() { name } else { "frame" };
        let list = own_or_shared("displayFrame");
        let displays = self.keys(timeline, list, false, |key| {
            key.get("value").or(key.get("displayIndex")).map_or(Ok(0), Node::parse)
        })?;
        let bone = self.armature.skeleton.slots[usize::from(slot)].bone;
        self.add_actions(displays.iter().map(|key| key.frame).zip(timeline.list(list)?), Some(bone), Some(slot))?;
        self.keys.displays.extend(self.track(slot, displays, pacing));
        let color = |key: &Node<'_>| self.armature.file.color(key.get("value").or(key.get("color")));
        self.keys.colors.extend(self.track(
            slot,
            self.keys(timeline, own_or_shared("colorFrame"), true, color)?,
            pacing,
        ));
        Ok(())
    }

    fn read_deform(&mut self, timeline: &Node<'_>) -> Result<(), Fault> {
        let armature = self.armature;
        let Some(slot) = armature.find(timeline, "slot", "slot", &armature.slots)? else { return Ok(()) };
        let name = timeline.field_or("name", String::new())?;
        let Some(&mesh) = armature.meshes.get(&(skin_name(timeline, "skin")?, slot, name.clone())) else {
            armature.file.reading.remark(timeline, format_args!("there is no mesh `{name}` in that skin and slot"));
            return Ok(());
        };
        let MeshSource::Json(pulls) = &armature.mesh_sources[mesh as usize] else { return Ok(()) };
        let keys = self.keys(timeline, "frame", true, |key| {
            let (stated, skipped) = (numbers(key, "vertices")?, key.field_or("offset", 0u32)? as usize);
            if stated.is_empty() {
                return Ok(None);
            }
            let shape = &armature.skeleton.meshes[mesh as usize];
            armature.file.spend(key, 8 * shape.entry_count().max(pulls.len() / 4))?;
            let number =
                |index: usize| index.checked_sub(skipped).and_then(|index| stated.get(index)).copied().unwrap_or(0.0);
            Ok(shape.deform(pulls.iter().map(|&(vertex, to_bone)| {
                let first = 2 * usize::from(vertex);
                crate::Affine { tx: 0.0, ty: 0.0, ..to_bone }.apply(Vec2::new(number(first), -number(first + 1)))
            })))
        })?;
        self.keys.deforms.extend(self.track(slot, keys, pacing_of(timeline)?).map(|track| (mesh, track)));
        Ok(())
    }

    /// A key lists slots, each with how far it moves. One that would leave the list stops at its end.
    fn read_order(&mut self, timeline: &Node<'_>) -> Result<(), Fault> {
        let count = self.armature.skeleton.slots.len();
        let keys = self.keys(timeline, "frame", false, |key| {
            let moves = numbers(key, "zOrder")?;
            if moves.is_empty() {
                return Ok(None);
            }
            self.armature.file.spend(key, count)?;
            let mut wanted = vec![None; count];
            for &[slot, by] in moves.as_chunks().0.iter().filter(|[slot, _]| (0.0..count as f32).contains(slot)) {
                wanted[slot as usize] = Some((slot + by) as usize);
            }
            let mut moved: Vec<(usize, usize)> = (0..count).filter_map(|slot| Some((wanted[slot]?, slot))).collect();
            moved.sort_unstable();
            let mut moved = moved.into_iter().peekable();
            let mut others = (0..count).filter(|&slot| wanted[slot].is_none()).peekable();
            let mut z = vec![0; count];
            for place in 0..count {
                let is_last_resort = others.peek().is_none();
                let slot = moved.next_if(|&(wanted, _)| wanted <= place || is_last_resort).map(|(_, slot)| slot);
                z[slot.or_else(|| others.next()).expect("each slot is in one of the two lists")] = place as u16;
            }
            Ok(Some(z.into()))
        })?;
        self.keys.order = self.track(0, keys, pacing_of(timeline)?);
        Ok(())
    }

    fn read_ik(&mut self, timeline: &Node<'_>) -> Result<(), Fault> {
        let Some(ik) = self.armature.find(timeline, "name", "IK", &self.armature.iks)? else { return Ok(()) };
        let value = |key: &Node<'_>| Ok([key.field_or("weight", 1.0)?, key.field_or("bendPositive", true)?.into()]);
        self.keys.iks.extend(self.track(ik, self.keys(timeline, "frame", true, value)?, pacing_of(timeline)?));
        Ok(())
    }
}

pub(super) fn read(draft: &mut MotionDraft<'_>, animation: &Node<'_>) -> Result<(), Fault> {
    let mut frame = 0u32;
    for key in animation.list("frame")? {
        draft.add_actions([(frame, key)].into_iter(), None, None)?;
        frame = frame.saturating_add(key.field_or("duration", 1)?);
    }
    animation.get("zOrder").map_or(Ok(()), |timeline| draft.read_order(timeline))?;
    animation.list("bone")?.iter().try_for_each(|timeline| draft.read_bone(timeline))?;
    animation.list("slot")?.iter().try_for_each(|timeline| draft.read_slot(timeline))?;
    animation.list("ffd")?.iter().try_for_each(|timeline| draft.read_deform(timeline))?;
    animation.list("ik")?.iter().try_for_each(|timeline| draft.read_ik(timeline))
}
