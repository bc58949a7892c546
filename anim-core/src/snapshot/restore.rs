//! From the stored form back to a manager. Everything is checked before anything changes.

use super::actions::renumber;
use super::matching::{Candidates, Wanted};
use super::mixing::Mixing;
use super::v1::{
    PHASES, Snapshot, StoredClock, StoredEvent, StoredInstance, StoredNode, StoredPlacement, damaged, numbered,
};
use super::v2;
use crate::asset::ActionList;
use crate::clock::{Clock, ClockEvent, EventKind, GroupState, Groups, Playhead, Playlist};
use crate::manager::parts::labelled::LabelledOverrides;
use crate::manager::parts::labels::{Label, LabelCache};
use crate::{
    Animation, Atlas, Error, Event, Group, InstanceId, Library, Manager, NodePose, Placement, Result, Time, limits,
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
    passes: u32,
    blend_in: Option<StoredBlendIn>,
    mixing: Option<Mixing>,
}

/// An instance, its overrides, and the instance and node that it is attached to.
type RestoredOverrides = (InstanceId, LabelledOverrides, Option<(InstanceId, Label)>);

/// Its length, the time left, and the pose it began from.
type StoredBlendIn = (Time, (i64, u32), Box<[NodePose]>);

impl Manager {
    /// Replaces all playback state with a snapshot's. Instances keep the ids they had then; ids issued
    /// since go stale and stay so. The animations are looked for among those playing, then in `library`.
    ///
    /// # Errors
    /// If the bytes are damaged or newer than this release, an animation is not loaded, the timing of an action in use
    /// has changed, or a step is under way. The manager then stays as it was.
    pub fn restore(&mut self, bytes: &[u8], library: Option<&Library>) -> Result<()> {
        self.refuse_inside_step("restore")?;
        let mut snapshot = v2::Snapshot::from_bytes(bytes)?;
        let Snapshot { state, paths, identities, .. } = &snapshot.base;
        let is_described = !snapshot.animations.is_empty();
        if paths.len() != state.animations.len()
            || identities.len() != state.instances.len()
            || (is_described && snapshot.animations.len() != paths.len())
        {
            return Err(damaged("its lists differ in length"));
        }
        let animations = self.find_animations(&snapshot, library)?;
        if is_described {
            renumber(&mut snapshot.base.state, &snapshot.animations, &animations)?;
        }
        let sources = self.find_sources(&snapshot, library)?;
        self.restore_with(snapshot, &animations, &sources)
    }

    /// `animations` and `sources` are those of the snapshot, with the same indices for their actions.
    pub(super) fn restore_with(
        &mut self,
        snapshot: v2::Snapshot,
        animations: &[Animation],
        sources: &[Animation],
    ) -> Result<()> {
        let Snapshot { state, identities, blend_origins, .. } = snapshot.base;
        if animations.len() + sources.len() + self.bindings.iter().count() > limits::ANIMATIONS_PER_MANAGER {
            return Err(Error::invalid("the manager has no room for the snapshot's animations"));
        }
        let mut groups = Groups::default();
        for &(number, speed, paused) in &state.groups {
            groups.set(Group(number), GroupState { speed: speed.load()?, paused });
        }
        let mut blend_origins = blend_origins.into_iter();
        let mut restored = (state.instances.iter().zip(identities))
            .map(|(stored, identity)| load_instance(stored, identity, animations, &groups, &mut blend_origins))
            .collect::<Result<Vec<_>>>()?;
        for (index, passes) in snapshot.passes {
            restored.get_mut(index as usize).ok_or_else(|| damaged("it counts the passes of no instance"))?.passes =
                passes;
        }
        let labels = &mut LabelCache::default();
        for stored in snapshot.mixing {
            let item = restored.get_mut(stored.instance as usize).ok_or_else(|| damaged("it mixes no instance"))?;
            item.mixing = Some(stored.load(item.animation, &item.clock, &groups, labels)?);
        }
        check_ids(&restored)?;
        state.pending.iter().try_for_each(|event| check_event(event, &restored))?;

        let id_at = |index: u32| {
            restored.get(index as usize).map(|item| item.id).ok_or_else(|| damaged("it changes no instance"))
        };
        let overrides = snapshot.overrides.iter().map(|stored| {
            let host = stored.host.clone().map(|(host, node)| Ok::<_, Error>((id_at(host)?, node))).transpose()?;
            Ok((id_at(stored.instance)?, stored.load(sources)?, host))
        });
        let overrides = overrides.collect::<Result<_>>()?;

        self.groups = groups;
        self.install(&restored)?;
        self.restore_overrides(overrides);
        for event in &state.pending {
            let Restored { id, animation, .. } = restored[event.instance as usize];
            // An edit may have removed the marker since.
            let markers = animation.action_at(event.action).frame(event.frame).markers().len();
            if event.marker.is_some_and(|index| index as usize >= markers) {
                continue;
            }
            let kind = if event.marker.is_some() { EventKind::Marker } else { EventKind::Interrupted };
            let number = event.marker.unwrap_or(0).into();
            let happened =
                ClockEvent { kind, time: 0, number, action: event.action, frame: event.frame, timeline: 0, layer: 0 };
            self.reports.defer(Event::new(id, self.instances[id.index()].binding, happened, 0));
        }
        Ok(())
    }

    fn find_animations(&self, snapshot: &v2::Snapshot, library: Option<&Library>) -> Result<Vec<Animation>> {
        let Snapshot { state, paths, identities, .. } = &snapshot.base;
        // What an instance plays now is likeliest to be what it played then, among versions of one file.
        let mut playing = vec![None; paths.len()];
        for (stored, &(id, _)) in state.instances.iter().zip(identities) {
            if let Some(slot) = playing.get_mut(stored.animation as usize).filter(|_| self.contains(InstanceId(id))) {
                *slot = Some(self.animation_at(InstanceId(id).index()));
            }
        }
        let candidates = std::cell::LazyCell::new(|| {
            Candidates::new(self.bindings.iter().map(|binding| &binding.animation), library)
        });
        let find = |(index, playing): (usize, Option<&Animation>)| {
            let wanted = Wanted {
                path: &paths[index],
                fingerprint: state.animations[index],
                stored: snapshot.animations.get(index),
            };
            playing
                .map(Animation::latest)
                .filter(|animation| wanted.is(animation))
                .map_or_else(|| candidates.find(wanted), Ok)
        };
        playing.into_iter().enumerate().map(find).collect()
    }

    fn find_sources(&self, snapshot: &v2::Snapshot, library: Option<&Library>) -> Result<Vec<Animation>> {
        if snapshot.sources.is_empty() {
            return Ok(Vec::new());
        }
        // A sheet makes its pictures only when they are asked for.
        let wanted: foldhash::HashSet<&str> =
            snapshot.sources.iter().filter_map(|(path, _)| path.strip_suffix(Atlas::PICTURES)).map(file_name).collect();
        let sheets = library.into_iter().flat_map(Library::assets).filter_map(|asset| asset.atlas().ok());
        let pictures = sheets.filter(|sheet| wanted.contains(file_name(sheet.path()))).map(Atlas::pictures);
        let candidates =
            Candidates::new(self.bindings.iter().map(|binding| &binding.animation).chain(pictures), library);
        let find =
            |(path, stored): &(String, _)| candidates.find(Wanted { path, fingerprint: 0, stored: Some(stored) });
        snapshot.sources.iter().map(find).collect()
    }

    /// As after a reload, what refers to a node that is gone is left out.
    fn restore_overrides(&mut self, stored: Vec<RestoredOverrides>) {
        let mut labels = LabelCache::default();
        let mut attachments = Vec::new();
        for (id, overrides, host) in stored {
            let animation = self.animation_at(id.index());
            self.install_what_fits(id.index(), overrides.resolve(animation, labels.of(animation)));
            self.edit(id.index(), |_| {});
            attachments.extend(host.map(|host| (id, host)));
        }
        for (id, (host, label)) in attachments {
            let node =
                labels.of(self.animation_at(host.index())).nodes.find(&label).and_then(|node| node.try_into().ok());
            if node.is_none_or(|node| self.hang_on(id, host, node).is_err()) {
                self.placements.remove(id.index());
            }
        }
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
                tree.passes = item.passes;
                item.mixing.iter().for_each(|mixing| mixing.install(tree));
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

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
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
        let cause = "the snapshot does not fit this animation: the trees nested in it have changed";
        return Err(Error::malformed(cause).in_file(animation.path()));
    }
    let nested = (stored.nested.iter().zip(1..))
        .filter_map(|(clock, timeline)| Some(load_clock(clock, group, animation.actions_of(timeline)?, groups)))
        .collect::<Result<_>>()?;
    let blend_in = stored.blend_in.map(|(length, left)| {
        let from = blend_origins
            .next()
            .filter(|from| rig.is_some_and(|rig| rig.nodes().len() == from.len() && rig.skeleton().is_none()));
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
        passes: 0,
        blend_in: blend_in.transpose()?,
        mixing: None,
    })
}

/// A held clock.
pub(super) fn load_clock(stored: &StoredClock, group: Group, actions: &ActionList, groups: &Groups) -> Result<Clock> {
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
    item.map(drop).ok_or_else(|| damaged("an event lies outside its action"))
}
