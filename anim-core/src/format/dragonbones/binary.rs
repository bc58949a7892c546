//! A binary file: a JSON header, and six arrays of numbers that its meshes and keys point into.

use celfray_text::{Fault, Node, Text};

use super::armature::Armature;
use super::displays::{MeshDraft, MeshSource};
use super::motion::{Channel, FileAction, MotionDraft, Pacing, pacing};
use super::values::File;
use crate::definition::Document;
use crate::definition::skeleton::{Ease, Influence, Key};
use crate::format::reading::Reading;
use crate::format::unplayed;
use crate::{Error, Result, Vec2};

#[derive(Clone, Copy)]
struct Array<'a>(&'a [u8]);

impl Array<'_> {
    fn item<const SIZE: usize>(self, index: usize) -> Result<[u8; SIZE], Fault> {
        self.0
            .as_chunks()
            .0
            .get(index)
            .copied()
            .ok_or_else(|| Fault::new(0, "it is damaged: a mesh or a key lies outside its arrays"))
    }

    /// Large files use all 16 bits for offsets, although the format calls them signed.
    fn index(self, index: usize) -> Result<usize, Fault> {
        self.item(index).map(|bytes| u16::from_le_bytes(bytes).into())
    }

    fn signed(self, index: usize) -> Result<f32, Fault> {
        self.item(index).map(|bytes| i16::from_le_bytes(bytes).into())
    }

    fn float(self, index: usize) -> Result<f32, Fault> {
        let number = f32::from_le_bytes(self.item(index)?);
        number.is_finite().then_some(number).ok_or_else(|| Fault::new(0, "it is damaged: a value is not a number"))
    }

    fn pair(self, index: usize) -> Result<[f32; 2], Fault> {
        Ok([self.float(index)?, self.float(index + 1)?])
    }

    fn point(self, index: usize) -> Result<Vec2, Fault> {
        self.pair(index).map(|[x, y]| Vec2::new(x, -y))
    }
}

pub(super) struct Arrays<'a> {
    wholes: Array<'a>,
    floats: Array<'a>,
    key_wholes: Array<'a>,
    key_floats: Array<'a>,
    keys: Array<'a>,
    timelines: Array<'a>,
}

pub(in crate::format) fn read_file(path: &str, bytes: &[u8]) -> Result<Document> {
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|length| u32::from_le_bytes(*length) as usize);
    let (header, body) = (length.and_then(|length| bytes[12..].split_at_checked(length)))
        .ok_or_else(|| Error::malformed("this binary DragonBones file is cut short"))?;
    let text = Text::decode(&header[..header.iter().rposition(|&byte| byte == b'}').map_or(0, |end| end + 1)]);
    let root = text.json().map_err(|fault| Error::malformed(format_args!("its header is damaged: {}", fault.cause)))?;
    if !super::is_played(&root) {
        return Err(unplayed::refusal(unplayed::OTHER_DRAGONBONES));
    }
    Reading::binary(path).run(|reading| {
        let offsets = root.list("offset")?.iter().map(Node::parse).collect::<Result<Vec<u32>, Fault>>()?;
        let array = |number: usize| {
            let found = offsets.get(2 * number..).and_then(<[u32]>::first_chunk);
            let found = found.and_then(|&[start, length]| body.get(start as usize..)?.get(..length as usize));
            found.map(Array).ok_or_else(|| root.fault("it is cut short, or its arrays lie outside it"))
        };
        let arrays = Arrays {
            wholes: array(0)?,
            floats: array(1)?,
            key_wholes: array(2)?,
            key_floats: array(3)?,
            keys: array(4)?,
            timelines: array(5)?,
        };
        super::read_skeletons(&File::new(reading, Some(arrays)), &root, "DragonBones binary").map(Ok)
    })
}

pub(super) fn mesh(armature: &Armature<'_>, arrays: &Arrays<'_>, display: &Node<'_>) -> Result<MeshDraft, Fault> {
    let Arrays { wholes, floats, .. } = *arrays;
    let start = display.field::<u32>("offset")? as usize;
    let [vertices, triangles, first_float, weights] = [0, 1, 2, 3].map(|field| wholes.index(start + field));
    let (vertices, triangles, first_float, weights) = (vertices?, triangles?, first_float?, weights?);
    armature.file.spend(display, 4 * vertices + 3 * triangles)?;
    let indices =
        (0..3 * triangles).map(|index| Ok(wholes.index(start + 4 + index)? as u16)).collect::<Result<_, Fault>>()?;
    let uv = |vertex: usize| floats.pair(first_float + 2 * (vertices + vertex)).map(|[u, v]| Vec2::new(u, v));
    let is_weighted = weights != usize::from(u16::MAX);
    let mut influences = Vec::new();
    if is_weighted {
        let mut next = weights + 2 + wholes.index(weights)?;
        let first_float = wholes.index(weights + 1)?;
        for vertex in 0..vertices as u16 {
            let count = wholes.index(next)?;
            for place in next + 1..=next + count {
                let bone = armature.file_bones.get(wholes.index(weights + 2 + wholes.index(place)?)?);
                let bone = *bone.ok_or_else(|| display.fault("a weight names a bone that is not there"))?;
                let at = first_float + 3 * influences.len();
                influences.push(Influence { vertex, bone, weight: floats.float(at)?, position: floats.point(at + 1)? });
            }
            next += 1 + count;
        }
    } else {
        for vertex in 0..vertices {
            influences.push(Influence {
                vertex: vertex as u16,
                bone: 0,
                weight: 1.0,
                position: floats.point(first_float + 2 * vertex)?,
            });
        }
    }
    Ok(MeshDraft {
        uvs: (0..vertices).map(uv).collect::<Result<_, _>>()?,
        indices,
        influences,
        is_weighted,
        source: MeshSource::Binary(start),
    })
}

/// One timeline, with where its animation's part of each array starts.
struct Timeline<'a> {
    file: &'a File<'a>,
    arrays: &'a Arrays<'a>,
    animation: &'a Node<'a>,
    start: usize,
    first_whole: usize,
    first_float: usize,
    first_key: usize,
}

impl Timeline<'_> {
    fn field(&self, number: usize) -> Result<usize, Fault> {
        self.arrays.timelines.index(self.start + number)
    }

    fn pacing(&self) -> Result<Pacing, Fault> {
        Ok(pacing(self.field(0)? as f32 / 100.0, self.arrays.timelines.signed(self.start + 1)? / 100.0))
    }

    fn ease(&self, key: usize) -> Result<Ease, Fault> {
        let keys = self.arrays.keys;
        let amount = || Ok::<_, Fault>(keys.signed(key + 2)? / 100.0);
        Ok(match keys.index(key + 1)? {
            1 => Ease::Linear,
            2 => {
                let count = keys.index(key + 2)?;
                self.file.spend(self.animation, 3 * count)?;
                let heights = (0..count).map(|index| Ok(keys.signed(key + 3 + index)? / 10_000.0));
                Ease::Curve([Ok(0.0)].into_iter().chain(heights).chain([Ok(1.0)]).collect::<Result<_, Fault>>()?)
            }
            3 => Ease::In(amount()?),
            4 => Ease::Out(amount()?),
            5 => Ease::InOut(amount()?),
            _ => Ease::Hold,
        })
    }

    /// `value` gets a key's number, and its place in the array of keys.
    fn keys<T>(&self, tweens: bool, value: impl Fn(usize, usize) -> Result<T, Fault>) -> Result<Vec<Key<T>>, Fault> {
        let count = self.field(2)?;
        self.file.spend(self.animation, 32 * count)?;
        let key = |number: usize| {
            let place = self.first_key + self.field(5 + number)?;
            let ease = if tweens && count > 1 { self.ease(place)? } else { Ease::Hold };
            Ok(Key { frame: self.arrays.keys.index(place)? as u32, ease, value: value(number, place)? })
        };
        let keys: Vec<Key<T>> = (0..count).map(key).collect::<Result<_, Fault>>()?;
        keys.is_sorted_by_key(|key| key.frame)
            .then_some(keys)
            .ok_or_else(|| Fault::new(0, "it is damaged: keys are out of order"))
    }

    /// The `pair`th of the `pairs` that a key has.
    fn pair(&self, key: usize, pair: usize, pairs: usize) -> Result<[f32; 2], Fault> {
        self.arrays.key_floats.pair(self.first_float + self.field(4)? + 2 * (key * pairs + pair))
    }

    fn whole(&self, index: usize) -> Result<usize, Fault> {
        self.arrays.key_wholes.index(self.first_whole + self.field(4)? + index)
    }

    fn add_to_bone(&self, draft: &mut MotionDraft<'_>, kind: u32, bone: u16) -> Result<(), Fault> {
        let degrees = |radians: [f32; 2]| radians.map(f32::to_degrees);
        let pairs = |convert: fn([f32; 2]) -> [f32; 2]| self.keys(true, |key, _| self.pair(key, 0, 1).map(convert));
        match kind {
            10 => {
                let all = |key, _| Ok([self.pair(key, 0, 3)?, degrees(self.pair(key, 1, 3)?), self.pair(key, 2, 3)?]);
                draft.add_bone_of_all(bone, &self.keys(true, all)?, self.pacing()?);
            }
            11 => draft.add_bone(bone, Channel::Position, pairs(|pair| pair)?, self.pacing()?),
            12 => draft.add_bone(bone, Channel::Turn, pairs(degrees)?, self.pacing()?),
            13 => draft.add_bone(bone, Channel::Scale, pairs(|pair| pair)?, self.pacing()?),
            _ => self.file.not_played(self.animation, format!("bone timelines of type {kind}")),
        }
        Ok(())
    }

    fn add_to_slot(&self, draft: &mut MotionDraft<'_>, kind: u32, slot: u16) -> Result<(), Fault> {
        match kind {
            20 => {
                let keys = self.keys(false, |_, place| Ok(self.arrays.keys.signed(place + 1)? as i32))?;
                draft.keys.displays.extend(draft.track(slot, keys, self.pacing()?));
            }
            21 => {
                // Opacity comes first.
                let four = |first: usize| {
                    let [a, r, g, b] = [0, 1, 2, 3].map(|channel| self.arrays.wholes.signed(first + channel));
                    Ok::<_, Fault>([r?, g?, b?, a?])
                };
                let color = |key, _| {
                    Ok(self.file.color_of(self.animation, four(self.whole(key)?)?, four(self.whole(key)? + 4)?))
                };
                draft.keys.colors.extend(draft.track(slot, self.keys(true, color)?, self.pacing()?));
            }
            22 => self.add_deform(draft, slot)?,
            _ => self.file.not_played(self.animation, format!("slot timelines of type {kind}")),
        }
        Ok(())
    }

    /// Only a range of the values has keys. Those before and after it are stored once.
    fn add_deform(&self, draft: &mut MotionDraft<'_>, slot: u16) -> Result<(), Fault> {
        let field = |number: usize| self.arrays.key_wholes.index(self.first_whole + self.field(3)? + number);
        let (start, all, keyed, before, fixed) = (field(0)?, field(1)?, field(2)?, field(3)?, field(4)?);
        let armature = draft.armature;
        self.file.spend(self.animation, armature.mesh_sources.len())?;
        let is_wanted = |source: &MeshSource| matches!(source, MeshSource::Binary(known) if *known == start);
        let Some(mesh) = armature.mesh_sources.iter().position(is_wanted) else { return Ok(()) };
        let shape = &armature.skeleton.meshes[mesh];
        let keys = self.keys(true, |key, _| {
            self.file.spend(self.animation, all + 8 * shape.entry_count())?;
            let place = |index: usize| match index.checked_sub(before) {
                Some(within) if within < keyed => Ok(self.field(4)? + key * keyed + within),
                Some(_) => Ok(fixed + index - keyed),
                None => Ok::<_, Fault>(fixed + index),
            };
            let numbers = (0..all).map(|index| self.arrays.key_floats.float(self.first_float + place(index)?));
            Ok(shape.deform(super::values::points(&numbers.collect::<Result<Vec<_>, _>>()?)))
        })?;
        draft.keys.deforms.extend(draft.track(slot, keys, self.pacing()?).map(|track| (mesh as u32, track)));
        Ok(())
    }

    /// The numbers that a key lists after their count.
    fn listed(&self, place: usize) -> Result<Vec<usize>, Fault> {
        let count = self.arrays.keys.index(place + 1)?;
        self.file.spend(self.animation, 16 * count)?;
        (0..count).map(|index| self.arrays.keys.index(place + 2 + index)).collect()
    }

    fn add_order(&self, draft: &mut MotionDraft<'_>) -> Result<(), Fault> {
        let count = draft.armature.skeleton.slots.len();
        let keys = self.keys(false, |_, place| {
            let order = self.listed(place)?;
            self.file.spend(self.animation, count)?;
            let mut z: Vec<u16> = (0..count as u16).collect();
            order
                .iter()
                .zip(0..=u16::MAX)
                .filter(|&(&slot, _)| slot < count)
                .for_each(|(&slot, place)| z[slot] = place);
            Ok((!order.is_empty()).then(|| z.into()))
        })?;
        draft.keys.order = draft.track(0, keys, self.pacing()?);
        Ok(())
    }
}

pub(super) fn keys(
    draft: &mut MotionDraft<'_>,
    arrays: &Arrays<'_>,
    animation: &Node<'_>,
    actions: &[FileAction],
) -> Result<(), Fault> {
    let armature = draft.armature;
    let offsets = animation.list("offset")?.iter().map(Node::parse).collect::<Result<Vec<u32>, Fault>>()?;
    let offsets = offsets.first_chunk::<3>().ok_or_else(|| animation.fault("an animation needs three offsets"))?;
    let [first_whole, first_float, first_key] = offsets.map(|offset| offset.min(1 << 28) as usize);
    let timeline = |start: &Node<'_>| {
        let start = start.parse::<u32>()?.min(1 << 28) as usize;
        Ok::<_, Fault>(Timeline { file: armature.file, arrays, animation, start, first_whole, first_float, first_key })
    };
    if let Some(timeline) = animation.get("action").map(timeline).transpose()? {
        for key in timeline.keys(false, |_, place| timeline.listed(place))? {
            draft.actions.extend(key.value.iter().filter_map(|&index| Some((key.frame, actions.get(index)?.clone()))));
        }
    }
    animation.get("zOrder").map_or(Ok(()), |start| timeline(start)?.add_order(draft))?;
    for (group, known) in [("bone", &armature.bones), ("slot", &armature.slots), ("constraint", &armature.iks)] {
        for owner in animation.get(group).map_or(&[][..], Node::members) {
            let Some(&target) = known.get(&*owner.key) else { continue };
            for [kind, start] in owner.items()?.as_chunks().0 {
                let (kind, timeline) = (kind.parse()?, timeline(start)?);
                match group {
                    "bone" => timeline.add_to_bone(draft, kind, target)?,
                    "slot" => timeline.add_to_slot(draft, kind, target)?,
                    _ => {
                        let value = |key: usize, _| {
                            Ok([timeline.whole(2 * key + 1)? as f32 / 100.0, (timeline.whole(2 * key)? != 0).into()])
                        };
                        draft.keys.iks.extend(draft.track(target, timeline.keys(true, value)?, timeline.pacing()?));
                    }
                }
            }
        }
    }
    Ok(())
}
