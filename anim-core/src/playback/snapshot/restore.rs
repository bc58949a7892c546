//! From the stored form back to a manager. Everything is checked before anything changes.

use super::stored::{
    Snapshot, StoredClock, StoredEvent, StoredInstance, StoredNode, StoredPlacement, damaged, numbered,
};
use crate::playback::event::{Event, EventKind};
use crate::playback::groups::{GroupState, Groups};
use crate::playback::instance::{Extras, Flags, Instance, InstanceId, Phase};
use crate::playback::manager::Manager;
use crate::playback::playhead::Playhead;
use crate::{Animation, Error, ErrorKind, Group, Library, NodePose, Placement, Result, Time, limits};

/// An instance that is ready to go into its slot.
struct Restored<'a> {
    id: InstanceId,
    animation: &'a Animation,
    instance: Instance,
    extras: Extras,
    placement: Option<Placement>,
    listening: bool,
    nested: Vec<Instance>,
    smooth: bool,
    lead_in: Option<StoredLeadIn>,
}

/// Its length, the time left, and the pose it began from.
type StoredLeadIn = (Time, (i64, u32), Box<[NodePose]>);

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
            groups.0[usize::from(number)] = GroupState { speed: speed.load()?, paused };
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
            let slot = restored[event.instance as usize].id.index();
            let kind = if event.marker.is_some() { EventKind::Marker } else { EventKind::Interrupted };
            let about_now = Event::new(kind, slot, &self.instances[slot], 0, event.marker.unwrap_or(0).into());
            self.pending.push(Event { action: event.action, frame: event.frame, ..about_now });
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
        for slot in 0..self.instances.len() {
            if self.instances[slot].generation != 0 {
                self.vacate(slot);
            }
        }
        self.pending.clear();
        self.entering.clear();
        self.despawning.clear();
        for item in restored {
            let slot = item.id.index();
            let binding = self.bindings.acquire(item.animation)?;
            self.occupy(slot, Instance { binding, ..item.instance });
            self.last_generation = self.last_generation.max(item.id.generation());
            self.listeners.set(slot, item.listening);
            if let Some(placement) = item.placement {
                *self.placement_mut(slot) = placement;
            }
            if let Some(Some(troupe)) = self.troupes.get_mut(slot) {
                troupe.clocks = item.nested.iter().map(|&clock| Instance { binding, ..clock }).collect();
                troupe.smooth = item.smooth;
                if let Some((length, left, from)) = item.lead_in.clone() {
                    let group = self.groups.get(item.instance.group);
                    let clock = troupe.begin_lead_in(&item.instance, item.animation, group, length, from);
                    (clock.due, clock.carry) = left;
                }
            }
            self.edit(slot, |edit| *edit.extras = item.extras.clone());
        }
        let slots = (0..self.instances.len() as u32).rev();
        self.free = slots.filter(|&slot| self.instances[slot as usize].generation == 0).collect();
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
    let (id, rig) = (InstanceId(id), animation.rig());
    let owner = Instance { generation: id.generation(), group: Group(stored.group), ..Instance::default() };
    let instance = load_clock(&stored.clock, owner, animation, groups)?;
    if stored.nested.len() != rig.map_or(0, |rig| rig.timelines.len() - 1)
        || stored.earlier.is_some_and(|(action, frame)| !has_frame(animation, action, frame))
    {
        return Err(damaged("an instance does not fit its animation"));
    }
    let nested = (stored.nested.iter().zip(1..))
        .filter_map(|(clock, timeline)| Some(load_clock(clock, owner, animation.actions_of(timeline)?, groups)))
        .collect::<Result<_>>()?;
    let lead_in = stored.lead_in.map(|(length, left)| {
        let from = blend_origins.next().filter(|from| rig.is_some_and(|rig| rig.nodes().len() == from.len()));
        let fits = (1..=limits::FRAME_DURATION.0).contains(&length)
            && (0..=length).contains(&left.0)
            && left.1 < groups.rate(&instance).per_own_flick;
        let from = from.filter(|_| fits).ok_or_else(|| damaged("a blend does not fit its armature"))?;
        Ok::<_, Error>((Time(length), left, from.iter().map(StoredNode::load).collect::<Result<_>>()?))
    });
    let queue = stored.queue.iter().map(|order| order.load(animation)).collect::<Result<_>>()?;
    Ok(Restored {
        id,
        animation,
        instance,
        extras: Extras { queue, earlier: stored.earlier },
        placement: stored.placement.map(StoredPlacement::load).transpose()?,
        listening,
        nested,
        smooth: stored.smooth,
        lead_in: lead_in.transpose()?,
    })
}

/// A held clock that belongs to `owner`.
fn load_clock(stored: &StoredClock, owner: Instance, animation: &Animation, groups: &Groups) -> Result<Instance> {
    let order = stored.order.load(animation)?;
    let mut flags = Flags::empty();
    flags.set(Flags::PAUSED, stored.paused);
    flags.set(Flags::BACKWARD, stored.backward);
    flags.set(Flags::ENTERING, stored.entering);
    let clock = Instance {
        due: stored.time_left.0,
        carry: stored.time_left.1,
        action: order.action,
        playhead: Playhead {
            frame: stored.frame,
            first: order.first,
            last: order.last,
            done: stored.passes_done,
            passes: order.mode.loops,
            direction: order.mode.direction,
            rising: stored.rising,
        },
        speed: stored.speed.load()?,
        ending: order.mode.ending,
        phase: numbered(&Phase::ALL[..3], stored.phase)?,
        flags,
        ..owner
    };
    let in_bounds = (order.first..=order.last).contains(&stored.frame)
        && (0..=animation.action_at(order.action).frame(stored.frame).duration).contains(&clock.due)
        && clock.carry < groups.rate(&clock).per_own_flick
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
