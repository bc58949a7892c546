//! Moves instances to the new version of a reloaded animation.

use super::composition::Manager;
use super::parts::instances::InstanceId;
use super::parts::labelled::LabelledOverrides;
use super::parts::labels::LabelCache;
use super::parts::overrides::Overrides;
use crate::clock::{GroupState, Order, Phase, Playlist};
use crate::player::{Layer, Mixer, Source, TreePlayer};
use crate::{Animation, Result};

impl Manager {
    /// Moves an instance to the latest version of a reloaded animation, as the next command or step would. Its
    /// [status](Manager::status) then refers to that version.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn take_latest_version(&mut self, id: InstanceId) -> Result<()> {
        if self.animation(id)?.is_outdated() {
            self.ready(id)?;
        }
        Ok(())
    }

    pub(crate) fn has_outdated_instances(&self) -> bool {
        self.bindings.iter().any(|binding| binding.instances > 0 && binding.animation.is_outdated())
    }

    pub(crate) fn follow_reloads(&mut self) {
        if self.has_outdated_instances() {
            let mut labels = LabelCache::default();
            for slot in 0..self.instances.slots().len() {
                if self.instances.is_live(slot) {
                    self.follow_reload_with(slot, &mut labels);
                }
            }
        }
    }

    pub(super) fn follow_reload(&mut self, slot: usize) {
        if self.animation_at(slot).is_outdated() || self.has_outdated_sources(slot) {
            self.follow_reload_with(slot, &mut LabelCache::default());
        }
    }

    fn has_outdated_sources(&self, slot: usize) -> bool {
        let is_outdated = |&binding: &u16| self.bindings.get(binding).animation.is_outdated();
        self.customisations.get(slot).is_some_and(|custom| custom.bindings.values().any(is_outdated))
    }

    fn follow_reload_with(&mut self, slot: usize, labels: &mut LabelCache) {
        let old = self.animation_at(slot);
        if !old.is_outdated() && !self.has_outdated_sources(slot) {
            return;
        }
        let old = old.clone();
        if old.is_outdated() {
            self.migrate(slot, old.clone(), labels);
        }
        if self.customisations.get(slot).is_some() {
            self.migrate_overrides(slot, &old, labels);
        }
    }

    /// Keeps overrides and attachments by the names of their nodes, which have been those of `old`.
    fn migrate_overrides(&mut self, slot: usize, old: &Animation, labels: &mut LabelCache) {
        let id = self.instances.id_at(slot);
        let new = self.animation_at(slot).clone();
        let before = labels.of(old);
        let guests: Vec<_> =
            self.customisations.guests(slot).map(|(node, guest)| (before.nodes.label(node.into()), guest)).collect();
        let labelled = LabelledOverrides::new(&self.customisations.overrides(slot), before);
        let mut overrides = labelled.resolve(&new, labels.of(&new));
        overrides.take_latest_sources();
        self.install_what_fits(slot, overrides);
        for (label, guest) in guests {
            let node = labels.of(&new).nodes.find(&label).and_then(|node| node.try_into().ok());
            match node.filter(|&node| self.slot_with_node(id, node).is_ok()) {
                Some(node) => self.customisations.set_host(guest, Some((id, node))),
                None => self.take_off_host(guest),
            }
        }
        self.edit(slot, |_| {});
    }

    /// An edit of the file can make the host's parents a cycle; they are then given up. So is all, if the manager has no room
    /// for the sources.
    pub(crate) fn install_what_fits(&mut self, slot: usize, overrides: Overrides) {
        let without_parents = Overrides { parents: Default::default(), ..overrides.clone() };
        for choice in [overrides, without_parents, Overrides::default()] {
            if self.install_overrides(slot, choice).is_ok() {
                return;
            }
        }
    }

    /// Keeps the action by name and the time into it. If the action is gone, the instance stops.
    fn migrate(&mut self, slot: usize, old: Animation, labels: &mut LabelCache) {
        let new = &old.latest();
        // With no room for another animation, the old version plays on.
        let Ok(binding) = self.bindings.acquire(new) else { return };
        let mut clock = self.instances[slot].clock;
        let rate = clock.rate(self.groups.get(clock.group));
        clock.hold(self.scheduler.now(), rate);
        let time = clock.elapsed(rate, old.action_at(clock.action));
        let order = translate(clock.order(), &old, new);
        if order.is_none() {
            self.interrupt(slot);
        }

        clock.mark_unreported();
        let instance = &mut self.instances[slot];
        self.bindings.release(instance.binding);
        instance.binding = binding;
        instance.clock = clock;
        let old_tree = self.instances.replace_tree(slot, TreePlayer::new(new));
        if let Some((tree, old_tree)) = self.instances.tree_mut(slot).zip(old_tree) {
            tree.keep_settings_of(&old_tree);
            keep_choices(tree, &old_tree, &old, new);
            let group = self.groups.get(clock.group);
            let layers = old_tree.mixer.into_iter().flat_map(|mixer| mixer.layers);
            let layers = layers.map(|layer| migrate_layer(layer, [&old, new], self.scheduler.now(), group, labels));
            tree.mixer = new.rig().map(|_| Mixer { layers: layers.collect() }.into());
        }
        self.edit(slot, |edit| {
            let queue = edit.playlist.queue.iter().filter_map(|&queued| translate(queued, &old, new)).collect();
            let earlier = edit.playlist.earlier.and_then(|(action, frame)| {
                let action = new.find_action(old.action_at(action).name.key())?;
                Some((action, frame.min(last_frame(new, action))))
            });
            *edit.playlist = Playlist { queue, earlier: None };
            edit.cue(order.unwrap_or(Order::usual(new.action_list(), 0)));
            if order.is_none() {
                *edit.playlist = Playlist::default();
                edit.clock.phase = Phase::Stopped;
                return;
            }
            let ended = matches!(clock.phase, Phase::Finished | Phase::Despawning);
            let at_end = ended && clock.time_left().0 == 0 && time > 0 && edit.clock.playhead.passes != 0;
            edit.seek(if at_end { i128::MAX } else { time });
            edit.playlist.earlier = earlier;
            edit.clock.set_entering(clock.is_entering());
        });
    }
}

/// By their names.
fn keep_choices(tree: &mut TreePlayer, old_tree: &TreePlayer, old: &Animation, new: &Animation) {
    let Some((before, now)) = old.rig().zip(new.rig()) else { return };
    let chosen = &old_tree.pose.choices;
    let skin = before.skins().nth(chosen.skin.into()).filter(|_| chosen.skin > 0);
    tree.pose.choices.skin = now.skins().position(|name| Some(name) == skin).unwrap_or(0) as u16;
    let target = |&(ik, point): &(u16, _)| {
        Some((now.iks().position(|name| Some(name) == before.iks().nth(ik.into()))? as u16, point))
    };
    tree.pose.choices.targets = chosen.targets.iter().filter_map(target).collect();
}

/// Each action keeps its name and its time, or is left out. A layer whose mask is gone moves nothing.
fn migrate_layer(
    mut layer: Layer,
    [old, new]: [&Animation; 2],
    now: i64,
    group: GroupState,
    labels: &mut LabelCache,
) -> Layer {
    for entry in &mut layer.entries {
        let Source::Action(mut clock) = entry.source else { continue };
        let rate = clock.rate(group);
        clock.hold(now, rate);
        let time = clock.elapsed(rate, old.action_at(clock.action));
        entry.source = translate(clock.order(), old, new).map_or(Source::Nothing, |order| {
            clock.take_order(order, &mut Playlist::default());
            clock.restart_frame(new.action_at(order.action));
            clock.seek(time, rate, new.action_at(order.action));
            Source::Action(clock)
        });
    }
    let named: Vec<_> = layer.roots.iter().map(|&node| labels.of(old).nodes.label(node.into())).collect();
    let roots: Vec<u16> =
        named.iter().filter_map(|label| labels.of(new).nodes.find(label)).map(|node| node as u16).collect();
    if roots.is_empty() && !named.is_empty() {
        layer.entries.clear();
    }
    new.rig().into_iter().for_each(|rig| layer.set_roots(rig, roots.clone()));
    layer
}

fn last_frame(animation: &Animation, action: u16) -> u16 {
    (animation.action_at(action).frames.len() - 1) as u16
}

/// What `order` means in the new version. Whatever the host did not choose follows the edit.
fn translate(order: Order, old: &Animation, new: &Animation) -> Option<Order> {
    fn follow<T: PartialEq>(chosen: T, usual_before: T, usual_now: T) -> T {
        if chosen == usual_before { usual_now } else { chosen }
    }
    let action = new.find_action(old.action_at(order.action).name.key())?;
    let before = Order::usual(old.action_list(), order.action);
    let now = Order::usual(new.action_list(), action);
    let (first, last) = follow((order.first, order.last), (before.first, before.last), (now.first, now.last));
    let translated = Order {
        action,
        first: first.min(last_frame(new, action)),
        last: last.min(last_frame(new, action)),
        mode: follow(order.mode, before.mode, now.mode),
    };
    translated.check(new.action_list()).is_ok().then_some(translated)
}
