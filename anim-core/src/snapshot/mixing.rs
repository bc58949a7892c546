//! The stored form of fades, layers, and what has been chosen for a skeleton. All of it goes by name.

use serde::{Deserialize, Serialize};

use super::restore::load_clock;
use super::v1::{StoredClock, damaged};
use crate::clock::{Clock, Groups};
use crate::manager::parts::labels::{Label, LabelCache};
use crate::player::{Entry, Fade, Layer, Mixer, Source, TreePlayer};
use crate::{Animation, Error, Manager, Result, Time, Vec2, limits};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredMixing {
    pub instance: u32,
    layers: Vec<StoredLayer>,
    skin: Option<String>,
    targets: Vec<(String, [f32; 2])>,
}

#[derive(Serialize, Deserialize)]
struct StoredLayer {
    number: u8,
    weight: f32,
    roots: Vec<Label>,
    last_fade: i64,
    entries: Vec<StoredEntry>,
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    source: StoredSource,
    /// Its length, and the time left.
    fade: Option<(i64, (i64, u32))>,
}

#[derive(Serialize, Deserialize)]
enum StoredSource {
    Nothing,
    Own,
    Action(String, StoredClock),
}

/// Checked, and ready to go into a tree.
pub(super) struct Mixing {
    mixer: Mixer,
    skin: u16,
    targets: Vec<(u16, Vec2)>,
}

impl Manager {
    /// None for an instance that has nothing of the kind.
    pub(super) fn stored_mixing(&self, instance: u32, slot: usize, labels: &mut LabelCache) -> Option<StoredMixing> {
        let tree = self.instances.tree(slot)?;
        let animation = self.animation_at(slot);
        let rig = animation.rig()?;
        let entry = |entry: &Entry| StoredEntry {
            source: match entry.source {
                Source::Nothing => StoredSource::Nothing,
                Source::Own => StoredSource::Own,
                Source::Action(clock) => {
                    StoredSource::Action(animation.action_at(clock.action).name().to_string(), self.stored_clock(clock))
                }
            },
            fade: entry.fade.map(|fade| (fade.length.0, self.stored_clock(fade.clock).time_left)),
        };
        let layer = |layer: &Layer| StoredLayer {
            number: layer.number,
            weight: layer.weight,
            roots: layer.roots.iter().map(|&node| labels.of(animation).nodes.label(node.into())).collect(),
            last_fade: if layer.clock().is_some() { layer.last_fade.0 } else { 0 },
            entries: layer.entries.iter().map(entry).collect(),
        };
        let choices = &tree.pose.choices;
        let target = |&(ik, Vec2 { x, y }): &(u16, Vec2)| Some((rig.iks().nth(ik.into())?.to_string(), [x, y]));
        let stored = StoredMixing {
            instance,
            layers: tree.mixer.iter().flat_map(|mixer| &mixer.layers).map(layer).collect(),
            skin: rig.skins().nth(choices.skin.into()).filter(|_| choices.skin > 0).map(ToString::to_string),
            targets: choices.targets.iter().filter_map(target).collect(),
        };
        (!stored.layers.is_empty() || stored.skin.is_some() || !stored.targets.is_empty()).then_some(stored)
    }
}

fn load_entry(stored: StoredEntry, animation: &Animation, root: &Clock, groups: &Groups) -> Result<Entry> {
    let source = match stored.source {
        StoredSource::Nothing => Source::Nothing,
        StoredSource::Own => Source::Own,
        StoredSource::Action(name, mut clock) => {
            let is_gone = || {
                Error::malformed(format_args!("the snapshot plays `{name}`, which is gone")).in_file(animation.path())
            };
            clock.order.action = animation.find_action(name.as_bytes()).ok_or_else(is_gone)?;
            Source::Action(load_clock(&clock, root.group, animation.action_list(), groups)?)
        }
    };
    let fade = |(length, left): (i64, (i64, u32))| {
        let fits = length <= limits::FRAME_DURATION.0
            && (0..=length).contains(&left.0)
            && left.1 < root.rate(groups.get(root.group)).per_own_flick;
        let mut fade =
            Fade::new(root, Time(length)).filter(|_| fits).ok_or_else(|| damaged("a fade lies outside its time"))?;
        fade.clock.hold_with(left);
        Ok::<_, Error>(fade)
    };
    Ok(Entry { source, fade: stored.fade.map(fade).transpose()? })
}

impl StoredMixing {
    /// As after a reload, a skin, an IK or a node that is gone is left out.
    pub fn load(self, animation: &Animation, root: &Clock, groups: &Groups, labels: &mut LabelCache) -> Result<Mixing> {
        let rig = animation.rig().ok_or_else(|| damaged("it mixes an animation that has no nodes"))?;
        let mut mixer = Mixer::default();
        for stored in self.layers {
            let is_sound = stored.number <= limits::LAYERS
                && (0.0..=1.0).contains(&stored.weight)
                && (0..=limits::FRAME_DURATION.0).contains(&stored.last_fade)
                && stored.entries.len() <= limits::FADES + 1;
            if !is_sound {
                return Err(damaged("a layer is out of range"));
            }
            let layer = mixer.layer(stored.number);
            layer.weight = stored.weight;
            layer.last_fade = Time(stored.last_fade);
            layer.entries = stored
                .entries
                .into_iter()
                .map(|entry| load_entry(entry, animation, root, groups))
                .collect::<Result<_>>()?;
            let roots = stored.roots.iter().filter_map(|label| labels.of(animation).nodes.find(label));
            layer.set_roots(rig, roots.filter(|&node| node < rig.nodes().len()).map(|node| node as u16).collect());
            if layer.roots.is_empty() && !stored.roots.is_empty() {
                layer.entries.clear();
            }
        }
        let target = |(name, [x, y]): &(String, [f32; 2])| {
            Some((rig.iks().position(|ik| ik.as_str() == name)? as u16, Vec2::new(*x, *y)))
        };
        let targets = self.targets.iter().filter_map(target).filter(|(_, point)| point.is_finite()).collect();
        let skin = rig.skins().position(|skin| Some(skin.as_str()) == self.skin.as_deref()).unwrap_or(0) as u16;
        Ok(Mixing { mixer, skin, targets })
    }
}

impl Mixing {
    pub fn install(&self, tree: &mut TreePlayer) {
        tree.mixer = Some(self.mixer.clone().into());
        tree.pose.choices.skin = self.skin;
        tree.pose.choices.targets.clone_from(&self.targets);
    }
}
