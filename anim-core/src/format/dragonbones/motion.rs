//! One animation: what its keys have in common in JSON and in binary.

use celfray_text::{Fault, Node, Value};
use foldhash::HashMap;

use super::armature::Armature;
use super::displays::{NestedDisplay, skin_name};
use super::values::shortest;
use super::{binary, json_keys};
use crate::definition::skeleton::{Key, SkeletonMotion, Track};
use crate::definition::{InnerAction, Keys, MotionDef, Pace, TrackDef, TrackPacing};
use crate::{Marker, Name, Time, limits};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ActionKind {
    Play,
    Event,
    Sound,
}

/// What a frame can set off.
#[derive(Debug, Clone)]
pub(super) struct FileAction {
    pub kind: ActionKind,
    pub name: Name,
    pub payload: Name,
    pub bone: Option<u16>,
    pub slot: Option<u16>,
}

impl FileAction {
    pub fn plays(&self) -> bool {
        self.kind == ActionKind::Play
    }
}

/// A list of actions that play unless they say otherwise.
pub(super) fn file_actions(armature: &Armature<'_>, node: &Node<'_>) -> Result<Vec<FileAction>, Fault> {
    actions_in(armature, node, ActionKind::Play, None, None)
}

/// A name, or a list. The other arguments stand for what an action does not state.
pub(super) fn actions_in(
    armature: &Armature<'_>,
    node: &Node<'_>,
    kind: ActionKind,
    bone: Option<u16>,
    slot: Option<u16>,
) -> Result<Vec<FileAction>, Fault> {
    let reading = armature.file.reading;
    let usual = FileAction { kind, name: Name::default(), payload: Name::default(), bone, slot };
    let read = |action: &Node<'_>| {
        let kind = match action.field_or("type", String::new())?.to_lowercase().as_str() {
            _ if action.get("gotoAndPlay").is_some() => ActionKind::Play,
            "" => kind,
            "frame" | "10" => ActionKind::Event,
            "sound" | "11" => ActionKind::Sound,
            _ => ActionKind::Play,
        };
        let data: Vec<_> = ["ints", "floats", "strings"].iter().filter_map(|key| action.get(key).cloned()).collect();
        let payload = (!data.is_empty()).then(|| Node { value: Value::Map(data), ..action.clone() }.to_json());
        Ok(FileAction {
            kind,
            name: reading
                .name_or_empty(action, if action.get("gotoAndPlay").is_some() { "gotoAndPlay" } else { "name" })?,
            payload: reading.name(&payload.unwrap_or_default()),
            bone: armature.find(action, "bone", "bone", &armature.bones)?.or(bone),
            slot: armature.find(action, "slot", "slot", &armature.slots)?.or(slot),
        })
    };
    match &node.value {
        Value::List(actions) => actions.iter().map(read).collect(),
        Value::Map(_) => {
            reading.remark(
                node,
                "Celfray, like the DragonBones runtimes, does not play an `action` that names no animation",
            );
            Ok(Vec::new())
        }
        _ => Ok(vec![FileAction { name: reading.name(&node.parse::<String>()?), ..usual }]),
    }
}

/// A track's own speed, and its head start in passes.
pub(super) type Pacing = Option<(f32, f32)>;

/// From a file's `scale` and `offset`.
pub(super) fn pacing(scale: f32, offset: f32) -> Pacing {
    Some((if scale >= 0.01 { scale.recip() } else { 1.0 }, offset)).filter(|&pacing| pacing != (1.0, 0.0))
}

/// Which of a bone's values a track has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    Position,
    /// From a track of its own, which closes its loop by the shortest way.
    Turn,
    /// From a track of all three, which does not.
    TurnAmongAll,
    Scale,
}

pub(super) struct MotionDraft<'a> {
    pub armature: &'a Armature<'a>,
    pub frames: u32,
    pub keys: SkeletonMotion,
    pub actions: Vec<(u32, FileAction)>,
}

impl MotionDraft<'_> {
    pub fn track<T: Clone>(&self, target: u16, keys: Vec<Key<T>>, pacing: Pacing) -> Option<Track<T>> {
        Track::new(target.into(), keys, self.frames, pacing, |_, first| first.clone())
    }

    /// The keys count from the bone's rest, with y down.
    pub fn add_bone(&mut self, bone: u16, channel: Channel, mut keys: Vec<Key<[f32; 2]>>, pacing: Pacing) {
        let index = match channel {
            Channel::Position => 0,
            Channel::Turn | Channel::TurnAmongAll => 1,
            Channel::Scale => 2,
        };
        let [rest_x, rest_y] = self.armature.skeleton.rest_bones[usize::from(bone)][index];
        for Key { value: [x, y], .. } in &mut keys {
            [*x, *y] = match channel {
                Channel::Position => [rest_x + *x, rest_y - *y],
                Channel::Scale => [rest_x * *x, rest_y * *y],
                _ => [rest_x + *x, rest_y + *y],
            };
        }
        let looped = |last: &[f32; 2], first: &[f32; 2]| {
            if channel == Channel::Turn { [last[0] + shortest(first[0] - last[0]), first[1]] } else { *first }
        };
        let Some(track) = Track::new(3 * u32::from(bone) + index as u32, keys, self.frames, pacing, looped) else {
            return;
        };
        match track.constant() {
            Some(value) => self.keys.fixed_bones.push((track.target, value)),
            None => self.keys.bones.push(track),
        }
    }

    pub fn add_bone_of_all(&mut self, bone: u16, keys: &[Key<[[f32; 2]; 3]>], pacing: Pacing) {
        for (index, channel) in [Channel::Position, Channel::TurnAmongAll, Channel::Scale].into_iter().enumerate() {
            let part =
                |key: &Key<[[f32; 2]; 3]>| Key { frame: key.frame, ease: key.ease.clone(), value: key.value[index] };
            self.add_bone(bone, channel, keys.iter().map(part).collect(), pacing);
        }
    }

    /// The frame on which it goes on to another of its armature's actions, and that one's name.
    fn hand_over(&self, animation: &Node<'_>) -> Option<(u32, Name)> {
        let is_own = |action: &FileAction| action.plays() && action.bone.is_none() && action.slot.is_none();
        let own = self.actions.iter().filter(|(frame, action)| is_own(action) && *frame <= self.frames);
        let (frame, action) = own.min_by_key(|(frame, _)| *frame)?;
        if *frame == 0 {
            self.armature.file.not_played(animation, "a jump to another animation on the first frame");
        }
        (*frame > 0).then(|| (*frame, action.name.clone()))
    }

    fn markers(&self, last_frame: u32) -> Vec<(i32, Marker)> {
        let skeleton = &self.armature.skeleton;
        let marker = |(frame, action): &(u32, FileAction)| {
            let node =
                action.bone.map(|bone| skeleton.bone_node(bone)).or(action.slot.map(|slot| skeleton.slot_node(slot)));
            let payload = if action.kind == ActionKind::Sound { "sound".into() } else { action.payload.clone() };
            (*frame as i32, Marker { name: action.name.clone(), payload, node })
        };
        let is_marker =
            |(frame, action): &&(u32, FileAction)| *frame <= last_frame && !action.plays() && !action.name.is_empty();
        self.actions.iter().filter(is_marker).map(marker).collect()
    }

    /// A nested armature starts when it appears and when a key says so, and else plays on.
    fn cues(&self, nested: &NestedDisplay, displays: Option<&Track<i32>>) -> TrackDef {
        let skeleton = &self.armature.skeleton;
        let play = |name: &Name, each_pass| InnerAction::Movement {
            name: if name.is_empty() { MotionDef::WHOLE.into() } else { name.clone() },
            each_pass,
        };
        let mut shown: Vec<(u32, bool)> = displays
            .into_iter()
            .flat_map(Track::keys)
            .map(|(frame, &display)| (frame, display == nested.display))
            .collect();
        shown.dedup_by_key(|(_, is_shown)| *is_shown);
        let is_target = |action: &FileAction| match action.slot {
            Some(slot) => slot == nested.slot,
            None => action.bone == Some(skeleton.slots[usize::from(nested.slot)].bone),
        };
        let is_shown_at =
            |frame: u32| shown[..shown.partition_point(|key| key.0 <= frame)].last().is_none_or(|key| key.1);
        let ordered =
            self.actions.iter().filter(|(frame, action)| action.plays() && is_target(action) && is_shown_at(*frame));
        let ordered: Vec<_> = ordered.map(|(frame, action)| (*frame as i32, play(&action.name, true))).collect();
        let mut cues = vec![(0, play(&nested.action, false))];
        if !ordered.is_empty() || shown.iter().any(|(_, is_shown)| !is_shown) {
            let cue = |&(frame, is_shown): &(u32, bool)| {
                (frame as i32, if is_shown { play(&nested.action, true) } else { InnerAction::Show(0) })
            };
            cues.extend(shown.iter().map(cue).chain(ordered));
        }
        TrackDef { action_tag: nested.node.into(), pacing: TrackPacing::PLAIN, keys: Keys::Inner(cues) }
    }
}

impl Armature<'_> {
    /// `actions` are those that a binary file's frames refer to.
    pub(super) fn read_motion(
        &mut self,
        animation: &Node<'_>,
        frame_rate: f64,
        actions: &[FileAction],
    ) -> Result<(), Fault> {
        let frames = animation.field_or("duration", 1u32)?.max(1);
        if frames as usize >= limits::FRAMES_PER_ACTION {
            return Err(
                animation.fault(format_args!("it has {frames} frames; the limit is {}", limits::FRAMES_PER_ACTION - 1))
            );
        }
        if !animation.list("timeline")?.is_empty() {
            self.file.not_played(animation, "the `timeline` list of version 5.6");
        }
        let keys = SkeletonMotion { frames: frames as f32, ..SkeletonMotion::default() };
        let mut draft = MotionDraft { armature: self, frames, keys, actions: Vec::new() };
        match &self.file.arrays {
            Some(arrays) => binary::keys(&mut draft, arrays, animation, actions)?,
            None => json_keys::read(&mut draft, animation)?,
        }
        let hand_over = draft.hand_over(animation);
        let last_frame = hand_over.as_ref().map_or(frames, |(frame, _)| *frame);
        let slowness = Some(animation.field_or("scale", 1.0)?).filter(|&scale: &f64| scale > 0.0).unwrap_or(1.0);
        let time = |seconds: f64| {
            Time((seconds.clamp(0.0, limits::FRAME_DURATION.as_seconds()) * Time::SECOND.0 as f64).round() as i64)
        };
        let name = self.file.reading.name(&skin_name(animation, "name")?);
        let mut motion =
            MotionDef::new(name, last_frame as i32, Pace::Flowing(time(f64::from(last_frame) * slowness / frame_rate)));
        motion.passes = animation.field_or("playTimes", 1i64)?.clamp(0, u16::MAX.into()) as u16;
        motion.blend_in = time(animation.field_or("fadeInTime", 0.0)?);
        motion.markers = draft.markers(last_frame);
        motion.next = hand_over.map(|(_, next)| next);
        let displays: HashMap<u32, &Track<i32>> =
            draft.keys.displays.iter().map(|track| (track.target, track)).collect();
        for nested in &self.nested {
            let track = displays.get(&nested.slot.into()).copied();
            self.file.spend(animation, 16 + draft.actions.len() + track.map_or(0, |track| 8 * track.keys().count()))?;
            motion.tracks.push(draft.cues(nested, track));
        }
        let keys = draft.keys;
        self.skeleton.motions.push(keys);
        self.rig.motions.push(motion);
        Ok(())
    }
}
