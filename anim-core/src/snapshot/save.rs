//! From a manager to its stored form.

use indexmap::IndexMap;

use super::v1::{
    PHASES, Snapshot, State, StoredClock, StoredEvent, StoredInstance, StoredNode, StoredOrder, StoredPlacement,
    StoredSpeed, number_of,
};
use crate::clock::{Clock, Group, GroupState, Phase};
use crate::{InstanceId, Manager, Result};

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
        Ok(Snapshot {
            blend_origins: blend_ins.map(|blend_in| blend_in.from.iter().map(StoredNode::new).collect()).collect(),
            state: State {
                animations: animations().map(|animation| animation.fingerprint()).collect(),
                groups: groups.map(|(number, group)| (number, StoredSpeed::new(group.speed), group.paused)).collect(),
                instances,
                pending: pending.collect(),
            },
            paths: animations().map(|animation| animation.path().into()).collect(),
            identities: ids.iter().map(|id| (id.0, self.scheduler.is_listening(id.index()))).collect(),
        })
    }

    fn stored_instance(&self, slot: usize, animation: usize) -> StoredInstance {
        let clock = self.instances[slot].clock;
        let playlist = self.instances.playlist(slot);
        let tree = self.instances.tree(slot);
        StoredInstance {
            animation: animation as u32,
            clock: self.stored_clock(clock),
            group: clock.group.0,
            queue: playlist.iter().flat_map(|playlist| &playlist.queue).map(|&order| StoredOrder::new(order)).collect(),
            earlier: playlist.and_then(|playlist| playlist.earlier),
            placement: self.placements.get(slot).map(StoredPlacement::new),
            nested: tree.iter().flat_map(|tree| &tree.clocks).map(|&clock| self.stored_clock(clock)).collect(),
            smooth: tree.is_some_and(|tree| tree.smooth),
            blend_in: tree.and_then(|tree| tree.blend_in.as_ref()).map(|blend| {
                let mut blend_clock = blend.clock;
                blend_clock.group = clock.group;
                (blend.length.0, self.stored_clock(blend_clock).time_left)
            }),
        }
    }

    fn stored_clock(&self, mut clock: Clock) -> StoredClock {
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
