//! From a manager to its stored form.

use indexmap::IndexMap;
use xxhash_rust::xxh3::xxh3_64;

use super::actions::{describe, describe_source};
use super::overrides::{Sources, StoredOverrides};
use super::v1::{
    PHASES, Snapshot, State, StoredClock, StoredEvent, StoredInstance, StoredNode, StoredOrder, StoredPlacement,
    StoredSpeed, encode, number_of,
};
use super::v2;
use crate::clock::{Clock, Group, GroupState, Phase};
use crate::manager::parts::labelled::LabelledOverrides;
use crate::manager::parts::labels::LabelCache;
use crate::{Animation, InstanceId, Manager, Result};

/// A manager's state, with its animations not yet described.
struct Stored<'a> {
    snapshot: v2::Snapshot,
    animations: Vec<&'a Animation>,
    sources: Vec<Animation>,
}

impl Manager {
    /// All playback state as bytes that [`Manager::restore`] takes, on any platform and in any later release.
    ///
    /// # Errors
    /// If a step is under way.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        self.refuse_inside_step("take a snapshot")?;
        let reloaded = self.after_reloads()?;
        let Stored { mut snapshot, animations, sources } = reloaded.as_ref().unwrap_or(self).stored();
        snapshot.animations = describe(&mut snapshot.base.state, &animations);
        snapshot.sources = sources.iter().map(describe_source).collect();
        Ok(snapshot.to_bytes())
    }

    /// A hash of all that decides what happens next. It leaves out ids, paths and listeners, so two
    /// managers that will play alike have the same hash.
    ///
    /// # Errors
    /// If a step is under way.
    pub fn state_hash(&self) -> Result<u64> {
        self.refuse_inside_step("hash the state")?;
        let snapshot = self.after_reloads()?.as_ref().unwrap_or(self).stored().snapshot;
        // A state that version 1 can hold has the hash that it had then.
        let mut hash = snapshot.base.state.hash();
        if !snapshot.passes.is_empty() {
            hash = xxh3_64(&encode(&(hash, snapshot.passes)));
        }
        if !snapshot.overrides.is_empty() {
            hash = xxh3_64(&encode(&(hash, snapshot.overrides)));
        }
        if !snapshot.mixing.is_empty() {
            hash = xxh3_64(&encode(&(hash, snapshot.mixing)));
        }
        Ok(hash)
    }

    /// A copy whose instances have moved to the versions that the next step will move them to; none if there are none.
    fn after_reloads(&self) -> Result<Option<Self>> {
        if !self.has_outdated_instances() {
            return Ok(None);
        }
        let Stored { snapshot, animations, sources } = self.stored();
        let mut copy = Self::new();
        copy.restore_with(snapshot, &animations.into_iter().cloned().collect::<Vec<_>>(), &sources)?;
        copy.follow_reloads();
        Ok(Some(copy))
    }

    fn stored(&self) -> Stored<'_> {
        let mut ids: Vec<InstanceId> =
            self.ids().filter(|id| self.instances[id.index()].clock.phase != Phase::Despawning).collect();
        ids.sort_unstable();
        let mut by_address = IndexMap::<_, _, foldhash::fast::RandomState>::default();
        let store = |id: &InstanceId| {
            let animation = self.animation_at(id.index());
            self.stored_instance(id.index(), by_address.insert_full(animation.address(), animation).0)
        };
        let instances = ids.iter().map(store).collect();

        let pending = self.reports.deferred().iter().filter_map(|event| {
            let instance = ids.binary_search(&event.instance).ok()? as u32;
            let current = event.binding == self.instances[event.instance.index()].binding;
            let marker = event.marker_index().map(|index| index as u32);
            current.then_some(StoredEvent { instance, action: event.action, frame: event.frame, marker })
        });
        let groups = (0..=u8::MAX)
            .map(|number| (number, self.groups.get(Group(number))))
            .filter(|(_, group)| *group != GroupState::default());
        let animations = || by_address.values();
        let blend_ins = ids.iter().filter_map(|id| self.instances.tree(id.index())?.blend_in.as_ref());
        let base = Snapshot {
            blend_origins: blend_ins.map(|blend_in| blend_in.from.iter().map(StoredNode::new).collect()).collect(),
            state: State {
                animations: animations().map(|animation| animation.fingerprint()).collect(),
                groups: groups.map(|(number, group)| (number, StoredSpeed::new(group.speed), group.paused)).collect(),
                instances,
                pending: pending.collect(),
            },
            paths: animations().map(|animation| animation.path().into()).collect(),
            identities: ids.iter().map(|id| (id.0, self.scheduler.is_listening(id.index()))).collect(),
        };
        let passes = (0..).zip(&ids).filter_map(|(index, id)| Some((index, self.instances.tree(id.index())?.passes)));
        let passes = passes.filter(|&(_, passes)| passes > 0).collect();
        let mut sources = Sources::default();
        let overrides = self.stored_overrides(&ids, &mut sources);
        let labels = &mut LabelCache::default();
        let mixing = (0..).zip(&ids).filter_map(|(index, id)| self.stored_mixing(index, id.index(), labels)).collect();
        Stored {
            snapshot: v2::Snapshot { passes, overrides, mixing, ..v2::Snapshot::of(base) },
            animations: by_address.into_values().collect(),
            sources: sources.into_values().collect(),
        }
    }

    /// `ids` are the stored instances, in order.
    fn stored_overrides(&self, ids: &[InstanceId], sources: &mut Sources) -> Vec<StoredOverrides> {
        let mut labels = LabelCache::default();
        let store = |(index, id): (u32, &InstanceId)| {
            let custom = self.customisations.get(id.index())?;
            let overrides = LabelledOverrides::new(&custom.overrides, labels.of(self.animation_at(id.index())));
            let host = custom.host.and_then(|(host, node)| {
                let label = labels.of(self.animation_at(host.index())).nodes.label(node.into());
                Some((ids.binary_search(&host).ok()? as u32, label))
            });
            (host.is_some() || !custom.overrides.is_empty())
                .then(|| StoredOverrides::new(index, overrides, host, sources))
        };
        (0..).zip(ids).filter_map(store).collect()
    }

    fn stored_instance(&self, slot: usize, animation: usize) -> StoredInstance {
        let clock = self.instances[slot].clock;
        let playlist = self.instances.playlist(slot);
        let tree = self.instances.tree(slot);
        let host = self.customisations.host(slot);
        let loses_host = host.is_some_and(|(host, _)| self.instances[host.index()].clock.phase == Phase::Despawning);
        StoredInstance {
            animation: animation as u32,
            clock: self.stored_clock(clock),
            group: clock.group.0,
            queue: playlist.iter().flat_map(|playlist| &playlist.queue).map(|&order| StoredOrder::new(order)).collect(),
            earlier: playlist.and_then(|playlist| playlist.earlier),
            placement: self.placements.get(slot).filter(|_| !loses_host).map(StoredPlacement::new),
            nested: tree.iter().flat_map(|tree| &tree.clocks).map(|&clock| self.stored_clock(clock)).collect(),
            smooth: tree.is_some_and(|tree| tree.smooth),
            blend_in: tree.and_then(|tree| tree.blend_in.as_ref()).map(|blend| {
                let mut blend_clock = blend.clock;
                blend_clock.group = clock.group;
                (blend.length.0, self.stored_clock(blend_clock).time_left)
            }),
        }
    }

    pub(super) fn stored_clock(&self, mut clock: Clock) -> StoredClock {
        clock.hold(self.scheduler.now(), clock.rate(self.groups.get(clock.group)));
        let playhead = clock.playhead.canonical();
        StoredClock {
            order: StoredOrder::new(clock.order()),
            frame: playhead.frame,
            passes_done: playhead.done,
            rising: playhead.rising,
            time_left: clock.time_left(),
            phase: number_of(&PHASES, clock.phase),
            paused: clock.is_paused(),
            backward: clock.is_backward(),
            entering: clock.is_entering(),
            speed: StoredSpeed::new(clock.speed),
        }
    }
}
