//! Further actions on one tree, over its own.

use super::composition::Manager;
use super::parts::instances::InstanceId;
use crate::asset::Rig;
use crate::clock::{Phase, Play, Playlist, check_fade};
use crate::player::{Fade, Layer, Source};
use crate::{Ending, Error, Result, Time, limits};

impl Layer {
    pub(crate) fn set_roots(&mut self, rig: &Rig, mut roots: Vec<u16>) {
        roots.sort_unstable();
        roots.dedup();
        let mut mask = vec![false; rig.nodes().len()];
        for (index, node) in rig.nodes().iter().enumerate() {
            mask[index] = roots.binary_search(&(index as u16)).is_ok()
                || node.parent.is_some_and(|parent| mask[usize::from(parent)]);
        }
        self.mask = (!roots.is_empty()).then(|| mask.into());
        self.roots = roots;
    }
}

impl Manager {
    /// Plays an action on a layer from 1 to [`limits::LAYERS`], over the instance's own and the lower layers. It moves only
    /// what it has keys for, at the instance's speed. With [`Ending::Restore`] it fades out at its end as it faded in; else its
    /// last frame stays.
    ///
    /// # Errors
    /// If the id is stale, the instance has no tree, or there is no such layer, action or range.
    pub fn play_layer<'a>(&mut self, id: InstanceId, layer: u8, play: impl Into<Play<'a>>) -> Result<()> {
        let play = play.into();
        let (slot, mut order) = self.ready_for(id, &play)?;
        if order.mode.ending == Ending::Despawn {
            order.mode.ending = Ending::Restore;
        }
        let action = self.animation_at(slot).action_at(order.action);
        let mut clock = self.instances[slot].clock;
        clock.take_order(order, &mut Playlist::default());
        clock.restart_frame(action);
        clock.phase = Phase::Playing;
        clock.set_entering(true);
        self.change_layer(slot, layer, |layer, _| {
            layer.last_fade = play.fade.unwrap_or_default();
            layer.push(Source::Action(clock), Fade::new(&clock, layer.last_fade));
        })
    }

    /// Fades out what a layer plays. Its weight and its mask stay.
    ///
    /// # Errors
    /// If the id is stale, the instance has no tree, there is no such layer, or the fade is negative or over an hour.
    pub fn stop_layer(&mut self, id: InstanceId, layer: u8, fade: Time) -> Result<()> {
        check_fade(fade)?;
        let slot = self.ready(id)?;
        let fade = Fade::new(&self.instances[slot].clock, fade);
        self.change_layer(slot, layer, |layer, _| {
            layer.push(Source::Nothing, fade.filter(|_| !layer.entries.is_empty()))
        })
    }

    /// Sets how far a layer moves the pose toward its own, from 0 to 1.
    ///
    /// # Errors
    /// If the id is stale, the instance has no tree, there is no such layer, or the weight is out of range.
    pub fn set_layer_weight(&mut self, id: InstanceId, layer: u8, weight: f32) -> Result<()> {
        if !(0.0..=1.0).contains(&weight) {
            return Err(Error::invalid(format_args!("a layer's weight must be from 0 to 1, not {weight}")));
        }
        let slot = self.ready(id)?;
        self.change_layer(slot, layer, |layer, _| layer.weight = weight)
    }

    /// Lets a layer move only `nodes` and all under them. None lets it move all.
    ///
    /// # Errors
    /// If the id is stale, the instance has no tree, or there is no such layer or node.
    pub fn set_layer_mask(&mut self, id: InstanceId, layer: u8, nodes: &[u16]) -> Result<()> {
        let slot = self.ready(id)?;
        let count = self.animation_at(slot).node_count();
        if let Some(node) = nodes.iter().find(|&&node| usize::from(node) >= count) {
            return Err(Error::invalid(format_args!("the animation has no node {node}")));
        }
        self.change_layer(slot, layer, |layer, rig| layer.set_roots(rig, nodes.into()))
    }

    /// The index of the action that a layer was last told to play, and its phase; none if it has been stopped.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn layer_action(&self, id: InstanceId, layer: u8) -> Result<Option<(u16, Phase)>> {
        let mixer = self.instances.tree(self.instances.slot(id)?).and_then(|tree| tree.mixer.as_ref());
        let clock = mixer.and_then(|mixer| mixer.layers.iter().find(|known| known.number == layer)?.clock());
        Ok(clock.map(|clock| (clock.action, clock.phase)))
    }

    fn change_layer(&mut self, slot: usize, layer: u8, change: impl FnOnce(&mut Layer, &Rig)) -> Result<()> {
        if !(1..=limits::LAYERS).contains(&layer) {
            return Err(Error::invalid(format_args!("layers are 1 to {}, not {layer}", limits::LAYERS)));
        }
        let rig = self.bindings.get(self.instances[slot].binding).animation.require_rig()?;
        if let Some(tree) = self.instances.tree_mut(slot) {
            change(tree.mixer.get_or_insert_default().layer(layer), rig);
        }
        self.instances[slot].clock.mark_unreported();
        self.edit(slot, |_| {});
        Ok(())
    }
}
