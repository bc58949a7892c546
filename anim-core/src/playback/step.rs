//! One step of time, and the handlers that act inside it.
//!
//! The manager's clock moves through the step from one listener's frame to the next. Every other
//! instance is left behind, to be caught up when a command touches it or by the sweep that ends the
//! step. So a handler acts on any instance at its event's very time, and the others pay nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::event::{Event, EventLog};
use super::instance::{Flags, InstanceId, Phase};
use super::manager::Manager;
use super::run::{Reach, Run};
use crate::{Error, Result, Time};

/// Frames that a whole step plays one by one, shared out among the instances.
const FRAMES_PER_STEP: usize = 1 << 20;
/// The least and the most of that which one instance gets.
const FRAMES_PER_INSTANCE: (usize, usize) = (32, 4096);
/// The clock starts again from 0 before deadlines can overflow.
const LATEST_TIME: i64 = 1 << 61;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Between,
    /// Stopping at each listener's events.
    Dispatching,
    /// Out of budget: the clock is at the step's end, and the events before this index are owed.
    Overrun(usize),
}

/// The step under way, or the last one.
#[derive(Debug, Default)]
pub(super) struct Step {
    stage: Stage,
    pub start: i64,
    pub end: i64,
    /// Frames that an instance plays one by one before it folds passes.
    pub budget: u32,
    /// Frames and events that listeners may still stop at.
    stops_left: usize,
    /// Listeners whose frame ends within the step, soonest first. Outdated entries are skipped.
    agenda: BinaryHeap<Reverse<(i64, InstanceId)>>,
    /// Events of the log that have been handed out or passed over.
    handed: usize,
    /// The instance whose event is being handled.
    handling: Option<InstanceId>,
}

/// The set of slots that have a listener.
#[derive(Debug, Default)]
pub(super) struct Listeners {
    words: Vec<u64>,
    count: usize,
}

impl Listeners {
    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        self.words.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
    }

    pub fn set(&mut self, slot: usize, listening: bool) {
        if self.contains(slot) != listening {
            self.words.resize(self.words.len().max(slot / 64 + 1), 0);
            self.words[slot / 64] ^= 1 << (slot % 64);
            self.count = if listening { self.count + 1 } else { self.count - 1 };
        }
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        self.words
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| super::sweep::set_bits(word).map(move |bit| index * 64 + bit))
    }
}

impl Manager {
    /// Moves every instance on by `dt`. Afterwards [`changes`](Manager::changes) and
    /// [`events`](Manager::events) describe the step, and stay as they are until the next one.
    ///
    /// # Errors
    /// If `dt` is negative or above [`Time::MAX`], or a step is under way.
    pub fn advance(&mut self, dt: Time) -> Result<()> {
        self.open_step(dt)?;
        self.close_step();
        Ok(())
    }

    /// As [`Manager::advance`], calling `handler` for each event of a [listening](Manager::set_listening)
    /// instance. Whatever the handler does, to any instance, takes effect at the event's time.
    ///
    /// # Errors
    /// As [`Manager::advance`].
    pub fn advance_with(&mut self, dt: Time, mut handler: impl FnMut(&mut Self, Event)) -> Result<()> {
        self.begin_step(dt)?;
        while let Some(event) = self.next_event() {
            handler(self, event);
        }
        Ok(())
    }

    /// Chooses whether [`Manager::advance_with`] and [`Manager::next_event`] stop at an instance's events.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_listening(&mut self, id: InstanceId, listening: bool) -> Result<()> {
        let slot = self.ready(id)?;
        self.listeners.set(slot, listening);
        self.put_on_agenda(slot);
        Ok(())
    }

    /// Starts a step that the host drives by calling [`Manager::next_event`] until it gives none.
    ///
    /// # Errors
    /// As [`Manager::advance`].
    pub fn begin_step(&mut self, dt: Time) -> Result<()> {
        self.open_step(dt)?;
        self.step.stops_left = self.step.budget as usize * self.listeners.count.max(16);
        for slot in self.listeners.iter().filter(|&slot| self.countdown.ends_within(slot, dt)) {
            if let Some(entry) = self.agenda_entry(slot) {
                self.step.agenda.push(entry);
            }
        }
        Ok(())
    }

    /// Runs to the next event of a listening instance and stops the clock there. When none is left,
    /// it completes the step.
    pub fn next_event(&mut self) -> Option<Event> {
        self.step.handling = None;
        loop {
            let owed = match self.step.stage {
                Stage::Between => return None,
                Stage::Dispatching if self.step.stops_left == 0 => {
                    self.overrun();
                    continue;
                }
                Stage::Dispatching => {
                    self.start_entering();
                    self.log.events.len()
                }
                Stage::Overrun(owed) => owed,
            };
            while self.step.handed < owed {
                let event = self.log.events[self.step.handed];
                self.step.handed += 1;
                if self.contains(event.instance) && self.listeners.contains(event.instance.index()) {
                    self.step.stops_left = self.step.stops_left.saturating_sub(1);
                    self.step.handling = Some(event.instance);
                    return Some(event);
                }
            }
            if !self.cross_next_frame_on_agenda() {
                self.close_step();
            }
        }
    }

    /// Whether a step has begun and not yet completed.
    pub fn is_stepping(&self) -> bool {
        self.step.stage != Stage::Between
    }

    pub(super) fn refuse_inside_step(&self, what: &str) -> Result<()> {
        if self.is_stepping() {
            return Err(Error::invalid(format_args!("cannot {what} inside a step, before its last event is taken")));
        }
        Ok(())
    }

    fn open_step(&mut self, dt: Time) -> Result<()> {
        self.refuse_inside_step("advance")?;
        let dt = dt.checked("a step")?;
        while let Some(id) = self.despawning.pop() {
            if self.contains(id) && self.instances[id.index()].phase == Phase::Despawning {
                self.vacate(id.index());
            }
        }
        self.follow_reloads();
        if self.now > LATEST_TIME {
            let nested = self.troupes.iter_mut().flatten().flat_map(|troupe| troupe.all_clocks());
            let running = self.instances.iter_mut().chain(nested).filter(|clock| clock.is_running());
            running.for_each(|clock| clock.due -= self.now);
            self.now = 0;
        }

        self.changes.clear();
        self.node_changes.clear();
        self.log.events.clear();
        let mut pending = std::mem::take(&mut self.pending);
        pending.retain(|event| self.contains(event.instance));
        self.bindings.drop_unused(|binding| pending.iter().any(|event| event.binding == binding));
        pending.drain(..).for_each(|event| self.log.push(event));
        self.pending = pending;

        let budget = (FRAMES_PER_STEP / self.len().max(1)).clamp(FRAMES_PER_INSTANCE.0, FRAMES_PER_INSTANCE.1);
        let step = &mut self.step;
        (step.stage, step.start, step.end) = (Stage::Dispatching, self.now, self.now + dt.0);
        (step.budget, step.handed) = (budget as u32, 0);
        self.start_entering();
        self.log.sort_from(0);
        Ok(())
    }

    fn close_step(&mut self) {
        self.now = self.step.end;
        self.step.stage = Stage::Between;
        self.step.agenda.clear();
        self.sweep();
        self.log.sort_from(0);
    }

    fn cross_next_frame_on_agenda(&mut self) -> bool {
        let Some(Reverse((due, id))) = self.step.agenda.pop() else { return false };
        let slot = id.index();
        if self.contains(id) && self.next_due(slot) == Some(due) {
            self.now = due;
            self.step.stops_left = self.step.stops_left.saturating_sub(1);
            self.run_and_touch(slot, Reach::NextFrame);
        }
        true
    }

    /// Gives up exact handlers for the rest of an enormous step: they still get each event, but late.
    fn overrun(&mut self) {
        self.start_entering();
        self.now = self.step.end;
        while let Some(Reverse((_, id))) = self.step.agenda.pop() {
            if self.contains(id) {
                self.catch_up(id.index());
            }
        }
        self.log.sort_from(self.step.handed);
        self.step.stage = Stage::Overrun(self.log.events.len());
    }

    fn start_entering(&mut self) {
        for index in 0..self.entering.len() {
            let id = self.entering[index];
            if self.contains(id) {
                self.run(id.index(), Reach::FirstMarkers);
            }
        }
        self.entering.clear();
    }

    /// Inside a step, brings an instance up to the manager's clock.
    pub(super) fn catch_up(&mut self, slot: usize) {
        if self.is_behind(slot) {
            self.run_and_touch(slot, Reach::Limit);
        }
    }

    /// The instance being handled is not behind even on a frame of no length: a pause must stop there.
    #[inline]
    pub(super) fn is_behind(&self, slot: usize) -> bool {
        let instance = &self.instances[slot];
        self.is_stepping()
            && self.next_due(slot).is_some_and(|due| due <= self.now)
            && self.step.handling != Some(InstanceId::new(slot, instance.generation))
    }

    fn run_and_touch(&mut self, slot: usize, reach: Reach) {
        let shown = self.instances[slot].showing();
        self.run(slot, reach);
        self.touched(slot, shown);
    }

    /// Runs an instance no further than the manager's clock, logging its events.
    pub(super) fn run(&mut self, slot: usize, reach: Reach) {
        let mut extras = self.take_extras(slot);
        let (instance, log): (_, &mut EventLog) = (&mut self.instances[slot], &mut self.log);
        let was_despawning = instance.phase == Phase::Despawning;
        let (group, logged) = (self.groups.get(instance.group), log.events.len());
        let mut run = Run {
            slot,
            animation: &self.bindings.get(instance.binding).animation,
            rate: group.rate(instance),
            instance,
            extras: &mut extras,
            origin: self.step.start,
            limit: self.now,
            budget: self.step.budget,
            report: |event| log.push(event),
        };
        if let Some(Some(troupe)) = self.troupes.get_mut(slot) {
            troupe.go(&mut run, reach, group);
            log.merge_timelines(logged);
        } else {
            run.go(reach);
        }
        if instance.phase == Phase::Despawning && !was_despawning {
            self.despawning.push(InstanceId::new(slot, instance.generation));
        }
        self.put_extras(slot, extras);
    }

    /// Has the next sweep look at an instance that was changed outside it.
    pub(super) fn touched(&mut self, slot: usize, shown_before: (u16, u16)) {
        if self.instances[slot].showing() != shown_before {
            self.instances[slot].flags.insert(Flags::UNREPORTED);
        }
        self.show_nodes(slot);
        self.countdown.wake(slot);
        self.put_on_agenda(slot);
    }

    fn put_on_agenda(&mut self, slot: usize) {
        if self.step.stage == Stage::Dispatching && self.listeners.contains(slot) {
            self.step.agenda.extend(self.agenda_entry(slot));
        }
    }

    fn agenda_entry(&self, slot: usize) -> Option<Reverse<(i64, InstanceId)>> {
        let due = self.next_due(slot).filter(|&due| due <= self.step.end)?;
        Some(Reverse((due, InstanceId::new(slot, self.instances[slot].generation))))
    }

    /// Reports an event that a command has caused: in this step if handlers can still see it, else in the next.
    pub(super) fn report_now(&mut self, event: Event) {
        if self.step.stage == Stage::Dispatching {
            self.log.push(Event { offset: Time(self.now - self.step.start), ..event });
        } else {
            self.pending.push(event);
        }
    }

    pub(super) fn fire_markers_now(&mut self, slot: usize) {
        let instance = self.instances[slot];
        let action = self.bindings.get(instance.binding).animation.action_at(instance.action);
        for index in 0..action.frame(instance.playhead.frame).markers().len() {
            self.report_now(Event::new(super::EventKind::Marker, slot, &instance, 0, index as u64));
        }
    }
}
