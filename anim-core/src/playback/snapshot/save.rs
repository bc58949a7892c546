//! From a manager to its stored form.

use indexmap::IndexMap;

use super::stored::{
    Snapshot, State, StoredClock, StoredEvent, StoredInstance, StoredNode, StoredOrder, StoredPlacement, StoredSpeed,
};
use crate::playback::groups::GroupState;
use crate::playback::instance::{Flags, Instance, InstanceId, Phase};
use crate::playback::manager::Manager;
use crate::playback::order::Order;
use crate::{Mode, Result};

impl Manager {
    /// All playback state as bytes that [`Manager::restore`] takes, on any platform and in any later release.
    ///
    /// # Errors
    /// If a step is under way.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        Ok(self.stored("take a snapshot")?.to_bytes())
    }

    /// A hash of all that decides what happens next. It leaves out ids, paths and listeners, so two
    /// managers that will play alike have the same hash.
    ///
    /// # Errors
    /// If a step is under way.
    pub fn state_hash(&self) -> Result<u64> {
        Ok(self.stored("hash the state")?.state.hash())
    }

    fn stored(&self, purpose: &str) -> Result<Snapshot> {
        self.refuse_inside_step(purpose)?;
        let mut ids: Vec<InstanceId> =
            self.ids().filter(|id| self.instances[id.index()].phase != Phase::Despawning).collect();
        ids.sort_unstable();
        let mut by_address = IndexMap::<_, _, foldhash::fast::RandomState>::default();
        let store = |id: &InstanceId| {
            let animation = &self.bindings.get(self.instances[id.index()].binding).animation;
            self.stored_instance(id.index(), by_address.insert_full(animation.address(), animation).0)
        };
        let instances = ids.iter().map(store).collect();

        let pending = self.pending.iter().filter_map(|event| {
            let instance = ids.binary_search(&event.instance).ok()? as u32;
            let current = event.binding == self.instances[event.instance.index()].binding;
            let marker = event.marker_index().map(|index| index as u32);
            current.then_some(StoredEvent { instance, action: event.action, frame: event.frame, marker })
        });
        let groups = (0..=u8::MAX).zip(self.groups.0.iter()).filter(|(_, group)| **group != GroupState::default());
        let animations = || by_address.values();
        let lead_ins = ids.iter().filter_map(|id| self.troupe(id.index())?.lead_in.as_ref());
        Ok(Snapshot {
            blend_origins: lead_ins.map(|lead_in| lead_in.from.iter().map(StoredNode::new).collect()).collect(),
            state: State {
                animations: animations().map(|animation| animation.fingerprint()).collect(),
                groups: groups.map(|(number, group)| (number, StoredSpeed::new(group.speed), group.paused)).collect(),
                instances,
                pending: pending.collect(),
            },
            paths: animations().map(|animation| animation.path().into()).collect(),
            identities: ids.iter().map(|id| (id.0, self.listeners.contains(id.index()))).collect(),
        })
    }

    fn stored_instance(&self, slot: usize, animation: usize) -> StoredInstance {
        let (instance, extras, troupe) = (&self.instances[slot], self.extras.get(&slot), self.troupe(slot));
        let lead_in = troupe.and_then(|troupe| troupe.lead_in.as_ref());
        StoredInstance {
            animation: animation as u32,
            clock: self.stored_clock(*instance),
            group: instance.group.0,
            queue: extras.iter().flat_map(|extras| &extras.queue).map(|&order| StoredOrder::new(order)).collect(),
            earlier: extras.and_then(|extras| extras.earlier),
            placement: instance.is_placed().then(|| StoredPlacement::new(&self.placements[slot])),
            nested: troupe.iter().flat_map(|troupe| &troupe.clocks).map(|&clock| self.stored_clock(clock)).collect(),
            smooth: troupe.is_some_and(|troupe| troupe.smooth),
            lead_in: lead_in.map(|lead_in| {
                (lead_in.length.0, self.stored_clock(Instance { group: instance.group, ..lead_in.clock }).time_left)
            }),
        }
    }

    fn stored_clock(&self, mut clock: Instance) -> StoredClock {
        clock.hold(self.now, self.groups.rate(&clock));
        let playhead = clock.playhead.canonical();
        let mode = Mode { direction: playhead.direction, loops: playhead.passes, ending: clock.ending };
        StoredClock {
            order: StoredOrder::new(Order { action: clock.action, first: playhead.first, last: playhead.last, mode }),
            frame: playhead.frame,
            passes_done: playhead.done,
            rising: playhead.rising,
            time_left: (clock.due, clock.carry),
            phase: clock.phase as u8,
            paused: clock.flags.contains(Flags::PAUSED),
            backward: clock.flags.contains(Flags::BACKWARD),
            entering: clock.flags.contains(Flags::ENTERING),
            speed: StoredSpeed::new(clock.speed),
        }
    }
}
