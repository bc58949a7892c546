//! From the stored form back to a manager. Everything is checked before anything changes.

use super::v1::{
    PHASES, Snapshot, StoredClock, StoredEvent, StoredInstance, StoredNode, StoredPlacement, damaged, numbered,
};
use crate::asset::ActionList;
use crate::clock::{Clock, ClockEvent, EventKind, GroupState, Groups, Playhead, Playlist};
use crate::{
    Animation, Error, ErrorKind, Event, Group, InstanceId, Library, Manager, NodePose, Placement, Result, Time, limits,
};

/// An instance that is ready to go into its slot.
struct Restored<'a> {
    id: InstanceId,
    animation: &'a Animation,
    clock: Clock,
    playlist: Playlist,
    placement: Option<Placement>,
    listening: bool,
    nested: Vec<Clock>,
    smooth: bool,
    blend_in: Option<StoredBlendIn>,
}

/// Its length, the time left, and the pose it began from.
type StoredBlendIn = (Time, (i64, u32), Box<[NodePose]>);

impl Manager {
    /// Replaces all playback state with a snapshot's. Instances keep the ids they had then; ids issued
    /// since go stale and stay so. The animations are looked for among those playing, then in `library`.
    ///
    /// # Errors
    /// If the bytes are damaged or newer than this release, an animation is not loaded or its timing
    /// has changed, or a step is under way. The manager then stays as it was.
    pub fn restore(&mut self, bytes: &[u8], library: Option<&Library>) -> Result<()> {
        self.refuse_inside_step("restore")?;
        let Snapshot { state, paths, identities, blend_origins } = Snapshot::from_bytes(bytes)?;
        if paths.len() != state.animations.len() || identities.len() != state.instances.len() {
            return Err(damaged("its lists differ in length"));
        }
        let animations = (paths.iter().zip(&state.animations))
            .map(|(path, &fingerprint)| self.find_animation(path, fingerprint, library))
            .collect::<Result<Vec<_>>>()?;
        if animations.len() + self.bindings.iter().count() > limits::ANIMATIONS_PER_MANAGER {
            return Err(Error::invalid("the manager has no room for the snapshot's animations"));
        }
        let mut groups = Groups::default();
        for &(number, speed, paused) in &state.groups {
            groups.set(Group(number), GroupState { speed: speed.load()?, paused });
        }
        let mut blend_origins = blend_origins.into_iter();
        let restored = (state.instances.iter().zip(identities))
            .map(|(stored, identity)| load_instance(stored, identity, &animations, &groups, &mut blend_origins))
            .collect::<Result<Vec<_>>>()?;
        check_ids(&restored)?;
        state.pending.iter().try_for_each(|event| check_event(event, &restored))?;

        self.groups = groups;
        self.install(&restored)?;
        for event in &state.pending {
            let id = restored[event.instance as usize].id;
            let kind = if event.marker.is_some() { EventKind::Marker } else { EventKind::Interrupted };
            let number = event.marker.unwrap_or(0).into();
            let happened = ClockEvent { kind, time: 0, number, action: event.action, frame: event.frame, timeline: 0 };
            self.reports.defer(Event::new(id, self.instances[id.index()].binding, happened, 0));
        }
        Ok(())
    }

    fn find_animation(&self, path: &str, fingerprint: u64, library: Option<&Library>) -> Result<Animation> {
        let loaded = library.into_iter().flat_map(Library::assets).flat_map(crate::Asset::animations);
        let candidates = self.bindings.iter().map(|binding| &binding.animation).chain(loaded);
        // A game's folder can move between runs, so the longest common tail of the path decides.
        let likeness = |animation: &&Animation| {
            animation.path().rsplit('/').zip(path.rsplit('/')).take_while(|(ours, stored)| ours == stored).count()
        };
        let namesakes = candidates.filter(|animation| likeness(animation) > 0);
        let found = namesakes.clone().filter(|animation| animation.fingerprint() == fingerprint).max_by_key(likeness);
        found.cloned().ok_or_else(|| {
            let why = if namesakes.count() > 0 { "its timing has changed since" } else { "it is not loaded" };
            Error::new(ErrorKind::NotFound, format_args!("the snapshot needs this animation, but {why}")).in_file(path)
        })
    }

    fn install(&mut self, restored: &[Restored<'_>]) -> Result<()> {
        for id in self.ids().collect::<Vec<_>>() {
            self.vacate(id.index());
        }
        self.reports.drop_deferred();
        self.scheduler.entering.clear();
        self.scheduler.despawning.clear();
        for item in restored {
            let slot = item.id.index();
            let binding = self.bindings.acquire(item.animation)?;
            self.occupy(item.id, binding, item.clock);
            self.scheduler.set_listening(slot, item.listening);
            if let Some(placement) = item.placement {
                *self.placements.get_or_add(slot) = placement;
            }
            if let Some(tree) = self.instances.tree_mut(slot) {
                tree.clocks = item.nested.as_slice().into();
                tree.smooth = item.smooth;
                if let Some((length, left, from)) = item.blend_in.clone() {
                    let group = self.groups.get(item.clock.group);
                    tree.begin_blend_in(&item.clock, item.animation, group, length, from).hold_with(left);
                }
            }
            self.edit(slot, |edit| *edit.playlist = item.playlist.clone());
        }
        self.instances.find_free_slots();
        Ok(())
    }
}

fn has_frame(animation: &Animation, action: u16, frame: u16) -> bool {
    animation.actions().get(usize::from(action)).is_some_and(|action| usize::from(frame) < action.frames().len())
}

fn load_instance<'a>(
    stored: &StoredInstance,
    (id, listening): (u64, bool),
    animations: &'a [Animation],
    groups: &Groups,
    blend_origins: &mut dyn Iterator<Item = Vec<StoredNode>>,
) -> Result<Restored<'a>> {
    let animation = animations.get(stored.animation as usize).ok_or_else(|| damaged("an instance has no animation"))?;
    let id = InstanceId(id);
    let rig = animation.rig();
    let group = Group(stored.group);
    let clock = load_clock(&stored.clock, group, animation.action_list(), groups)?;
    if stored.nested.len() != rig.map_or(0, |rig| rig.timelines.len() - 1)
        || stored.earlier.is_some_and(|(action, frame)| !has_frame(animation, action, frame))
    {
        return Err(damaged("an instance does not fit its animation"));
    }
    let nested = (stored.nested.iter().zip(1..))
        .filter_map(|(clock, timeline)| Some(load_clock(clock, group, animation.actions_of(timeline)?, groups)))
        .collect::<Result<_>>()?;
    let blend_in = stored.blend_in.map(|(length, left)| {
        let from = blend_origins.next().filter(|from| rig.is_some_and(|rig| rig.nodes().len() == from.len()));
        let fits = (1..=limits::FRAME_DURATION.0).contains(&length)
            && (0..=length).contains(&left.0)
            && left.1 < clock.rate(groups.get(group)).per_own_flick;
        let from = from.filter(|_| fits).ok_or_else(|| damaged("a blend does not fit its armature"))?;
        Ok::<_, Error>((Time(length), left, from.iter().map(StoredNode::load).collect::<Result<_>>()?))
    });
    let queue = stored.queue.iter().map(|order| order.load(animation.action_list())).collect::<Result<_>>()?;
    Ok(Restored {
        id,
        animation,
        clock,
        playlist: Playlist { queue, earlier: stored.earlier },
        placement: stored.placement.map(StoredPlacement::load).transpose()?,
        listening,
        nested,
        smooth: stored.smooth,
        blend_in: blend_in.transpose()?,
    })
}

/// A held clock.
fn load_clock(stored: &StoredClock, group: Group, actions: &ActionList, groups: &Groups) -> Result<Clock> {
    let order = stored.order.load(actions)?;
    let mut clock = Clock::default();
    clock.action = order.action;
    clock.playhead = Playhead {
        frame: stored.frame,
        first: order.first,
        last: order.last,
        done: stored.passes_done,
        passes: order.mode.loops,
        direction: order.mode.direction,
        rising: stored.rising,
    };
    clock.speed = stored.speed.load()?;
    clock.group = group;
    clock.ending = order.mode.ending;
    clock.phase = numbered(&PHASES, stored.phase)?;
    clock.set_paused(stored.paused);
    clock.set_backward(stored.backward);
    clock.set_entering(stored.entering);
    clock.hold_with(stored.time_left);

    let (flicks, ticks) = stored.time_left;
    let in_bounds = (order.first..=order.last).contains(&stored.frame)
        && (0..=actions.at(order.action).frame(stored.frame).duration).contains(&flicks)
        && ticks < clock.rate(groups.get(group)).per_own_flick
        && stored.passes_done <= order.mode.loops;
    in_bounds.then_some(clock).ok_or_else(|| damaged("an instance lies outside its action"))
}

fn check_ids(restored: &[Restored<'_>]) -> Result<()> {
    let mut slots = foldhash::HashSet::default();
    let sound = |id: InstanceId| id.generation() != 0 && id.index() < limits::INSTANCES && slots.insert(id.index());
    if restored.iter().map(|item| item.id).all(sound) { Ok(()) } else { Err(damaged("its ids cannot all be live")) }
}

fn check_event(event: &StoredEvent, restored: &[Restored<'_>]) -> Result<()> {
    let item =
        restored.get(event.instance as usize).filter(|item| has_frame(item.animation, event.action, event.frame));
    let markers = item.map(|item| item.animation.action_at(event.action).frame(event.frame).markers().len());
    match markers {
        Some(markers) if event.marker.is_none_or(|index| (index as usize) < markers) => Ok(()),
        _ => Err(damaged("an event lies outside its action")),
    }
}
