//! Compiles a motion's keys into tracks and cues.

use std::ops::Range;

use super::action_list::ActionList;
use super::motion::{Cue, CueTrack, KeyStore, Motion, Track};
use super::rig::Rig;
use crate::basics::easing::Easing;
use crate::basics::sorting::sort_by_number;
use crate::definition::{Held, InnerAction, Keys, MotionDef, Pace, TweenKey};
use crate::{Error, NodeRole, Properties, Result};

impl Motion {
    /// Compiles `definition` for the first timeline of `rig`. `bind` finds the node with an action tag.
    pub(super) fn compile(definition: &MotionDef, rig: &Rig, bind: impl Fn(i32) -> Option<u16>) -> Result<Self> {
        let mut keys = KeyStore::default();
        let mut tracks = Vec::new();
        let mut cues = Vec::new();
        let mut taken = vec![Properties::empty(); rig.nodes.len()];
        // Of two tracks for one value, the later wins.
        for track in definition.tracks.iter().rev() {
            let Some(node) = bind(track.action_tag) else { continue };
            let shows_images = matches!(rig.nodes[usize::from(node)].role, NodeRole::Sprite | NodeRole::Joint);
            let (property, [range, all_keys]) = match &track.keys {
                Keys::Tweened(property, list) => (*property, keys.add_tweened(list)?),
                Keys::Held(Properties::IMAGE, _) if !shows_images => continue,
                Keys::Held(property, list) => (*property, keys.add_held(list)),
                Keys::Events(_) => continue,
                Keys::Inner(list) => {
                    cues.extend(cue_track(rig, node, list, definition.last_frame));
                    continue;
                }
            };
            if !range.is_empty() && !taken[usize::from(node)].contains(property) {
                taken[usize::from(node)].insert(property);
                tracks.push(Track { keys: range, all_keys, node, property, pacing: track.pacing });
            }
        }
        pass_blends_to_skins(rig, &taken, &mut tracks);
        sort_by_number(&mut cues, |track: &CueTrack| track.offset as i64);
        cues.dedup_by_key(|track| track.offset);
        // Tracks of one kind in a row keep the sampler's branches predictable.
        sort_by_number(&mut tracks, |track| {
            i64::from(track.keys.len() == 1) << 48 | i64::from(track.property.bits()) << 16 | i64::from(track.node)
        });
        keys.tweened.shrink_to_fit();
        keys.held.shrink_to_fit();
        tracks.shrink_to_fit();
        Ok(Self {
            keys: keys.into(),
            varying: tracks.partition_point(|track| track.keys.len() > 1),
            spans_passes: tracks.iter().any(|track| track.pacing.spans_passes()),
            tracks,
            cues,
            first_image: 0,
            last_frame: definition.last_frame.max(0) as u16,
            is_empty: definition.is_empty,
            flows: matches!(definition.pace, Pace::Flowing(_)),
            blend_in: definition.blend_in.min(crate::limits::FRAME_DURATION),
        })
    }

    pub(super) fn retain(&mut self, keep: impl FnMut(&Track) -> bool) {
        self.tracks.retain(keep);
        self.varying = self.tracks.partition_point(|track| track.keys.len() > 1);
    }
}

impl KeyStore {
    /// Returns the keys that change something, and all of them.
    fn add_tweened(&mut self, keys: &[TweenKey]) -> Result<[Range<u32>; 2]> {
        for key in keys {
            let curve = if let Easing::Custom(heights) = key.easing { heights } else { [0.0; 4] };
            if !key.value.iter().chain(&curve).all(|number| number.is_finite()) {
                return Err(Error::malformed(format_args!("a key on frame {} is not a number", key.frame)));
            }
        }
        let start = self.tweened.len();
        let constant = keys.iter().all(|key| key.value == keys[0].value);
        self.tweened.extend(keys);
        sort_by_number(&mut self.tweened[start..], |key| key.frame.into());
        let all = start as u32..self.tweened.len() as u32;
        Ok([if constant { all.start..all.end.min(all.start + 1) } else { all.clone() }, all])
    }

    /// As `add_tweened`.
    fn add_held(&mut self, keys: &[(i32, Held)]) -> [Range<u32>; 2] {
        let start = self.held.len();
        self.held.extend(keys);
        sort_by_number(&mut self.held[start..], |key| key.0.into());
        let all = start as u32..self.held.len() as u32;
        let mut changing = self.held[start..].to_vec();
        changing.dedup_by_key(|key| key.1);
        if changing.len() == keys.len() {
            return [all.clone(), all];
        }
        self.held.append(&mut changing);
        [all.end..self.held.len() as u32, all]
    }
}

/// A bone's blend keys also drive each of its skins that has none of its own.
fn pass_blends_to_skins(rig: &Rig, taken: &[Properties], tracks: &mut Vec<Track>) {
    let blends = tracks.iter().filter(|track| track.property == Properties::BLEND);
    let of_bones: foldhash::HashMap<u16, Track> = blends
        .filter(|track| rig.nodes[usize::from(track.node)].role.is_bone())
        .map(|track| (track.node, track.clone()))
        .collect();
    for ((skin, taken), node) in rig.nodes.iter().zip(taken).zip(0..) {
        if !skin.role.is_bone() && !taken.contains(Properties::BLEND) {
            tracks
                .extend(skin.parent.and_then(|bone| of_bones.get(&bone)).map(|track| Track { node, ..track.clone() }));
        }
    }
}

fn cue_track(rig: &Rig, node: u16, keys: &[(i32, InnerAction)], outer_duration: i32) -> Option<CueTrack> {
    let offset = rig.timeline_at(node).filter(|_| !keys.is_empty())?;
    let nested = rig.nested_actions(offset);
    let mut cues: Vec<Cue> = keys.iter().map(|(frame, key)| cue(nested, node, *frame, key, outer_duration)).collect();
    sort_by_number(&mut cues, |cue| cue.frame.into());
    let restarts = !matches!(keys, [(_, InnerAction::Movement { each_pass: false, .. })]);
    Some(CueTrack { offset, restarts, cues: cues.into() })
}

fn cue(nested: &ActionList, node: u16, frame: i32, key: &InnerAction, outer_duration: i32) -> Cue {
    let frame = frame.clamp(0, u16::MAX.into()) as u16;
    let (name, loops) = match key {
        InnerAction::Show(shown) => {
            let shown = (*shown).clamp(0, nested.at(0).frames.len() as i32 - 1) as u16;
            return Cue { frame, node, action: 0, first: shown, last: shown, loops: None };
        }
        InnerAction::Movement { name, .. } => {
            let action = nested.find(name.key()).unwrap_or(0);
            let crate::Action { first, last, mode, .. } = *nested.at(action);
            return Cue { frame, node, action, first, last, loops: (!name.is_empty()).then_some(mode.loops) };
        }
        InnerAction::Loop(name) => (name, Some(0)),
        InnerAction::Once(name) => (name, Some(1)),
    };
    let found = nested.find(name.key()).filter(|_| !name.is_empty());
    let (first, last) = found.map_or((0, 0), |action| nested.at(action).range().into_inner());
    let room = outer_duration.saturating_sub(frame.into()).clamp(0, u16::MAX.into()) as u16;
    Cue { frame, node, action: found.unwrap_or(0), first, last: last.min(first.saturating_add(room)), loops }
}
