//! One step of time, and the handlers that act inside it.
//!
//! The manager's clock moves through the step from one listener's frame to the next. Every other
//! instance is left behind, to be caught up when a command touches it or by the sweep that ends the
//! step. So a handler acts on any instance at its event's very time, and the others pay nothing.

use super::composition::Manager;
use super::parts::event::Event;
use super::parts::instances::InstanceId;
use super::parts::scheduler::Stage;
use crate::clock::{ClockEvent, EventKind, Phase, Reach, Run};
use crate::{Error, Result, Time};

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
        self.scheduler.set_listening(slot, listening);
        self.scheduler.book(&self.instances, slot);
        Ok(())
    }

    /// Starts a step that the host drives by calling [`Manager::next_event`] until it gives none.
    ///
    /// # Errors
    /// As [`Manager::advance`].
    pub fn begin_step(&mut self, dt: Time) -> Result<()> {
        self.open_step(dt)?;
        self.scheduler.book_listeners(&self.instances);
        Ok(())
    }

    /// Runs to the next event of a listening instance and stops the clock there. When none is left,
    /// it completes the step.
    pub fn next_event(&mut self) -> Option<Event> {
        self.scheduler.step.handling = None;
        loop {
            let owed = match self.scheduler.step.stage {
                Stage::Between => return None,
                Stage::Dispatching if self.scheduler.step.is_out_of_stops() => {
                    self.overrun();
                    continue;
                }
                Stage::Dispatching => {
                    self.start_entering();
                    self.reports.events().len()
                }
                Stage::Overrun(owed) => owed,
            };
            while self.scheduler.step.handed < owed {
                let event = self.reports.events()[self.scheduler.step.handed];
                self.scheduler.step.handed += 1;
                if self.contains(event.instance) && self.scheduler.is_listening(event.instance.index()) {
                    self.scheduler.step.count_stop();
                    self.scheduler.step.handling = Some(event.instance);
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
        self.scheduler.step.stage != Stage::Between
    }

    pub(crate) fn refuse_inside_step(&self, what: &str) -> Result<()> {
        if self.is_stepping() {
            return Err(Error::invalid(format_args!("cannot {what} inside a step, before its last event is taken")));
        }
        Ok(())
    }

    fn open_step(&mut self, dt: Time) -> Result<()> {
        self.refuse_inside_step("advance")?;
        let dt = dt.checked("a step")?;
        while let Some(id) = self.scheduler.despawning.pop() {
            if self.contains(id) && self.instances[id.index()].clock.phase == Phase::Despawning {
                self.vacate(id.index());
            }
        }
        self.follow_reloads();
        self.reports.begin_step(|event| self.instances.contains(event.instance));
        let named: foldhash::HashSet<u16> = self.reports.events().iter().map(|event| event.binding).collect();
        self.bindings.drop_unused(|binding| named.contains(&binding));
        self.scheduler.open_step(dt, &mut self.instances);
        self.start_entering();
        self.reports.sort_events_from(0);
        Ok(())
    }

    fn close_step(&mut self) {
        self.scheduler.close_step();
        self.sweep();
        self.reports.sort_events_from(0);
    }

    fn cross_next_frame_on_agenda(&mut self) -> bool {
        let Some((due, id)) = self.scheduler.take_booking() else { return false };
        let slot = id.index();
        if self.contains(id) && self.instances.next_deadline(slot) == Some(due) {
            self.scheduler.move_to(due);
            self.scheduler.step.count_stop();
            self.run_and_note_change(slot, Reach::NextFrame);
        }
        true
    }

    /// Gives up exact handlers for the rest of an enormous step: they still get each event, but late.
    fn overrun(&mut self) {
        self.start_entering();
        self.scheduler.move_to(self.scheduler.step.end);
        while let Some((_, id)) = self.scheduler.take_booking() {
            if self.contains(id) {
                self.catch_up(id.index());
            }
        }
        self.reports.sort_events_from(self.scheduler.step.handed);
        self.scheduler.step.stage = Stage::Overrun(self.reports.events().len());
    }

    fn start_entering(&mut self) {
        for index in 0..self.scheduler.entering.len() {
            let id = self.scheduler.entering[index];
            if self.contains(id) {
                self.run(id.index(), Reach::FirstMarkers);
            }
        }
        self.scheduler.entering.clear();
    }

    /// Inside a step, brings an instance up to the manager's clock.
    pub(super) fn catch_up(&mut self, slot: usize) {
        if self.is_behind(slot) {
            self.run_and_note_change(slot, Reach::Limit);
        }
    }

    /// The instance being handled is not behind even on a frame of no length: a pause must stop there.
    pub(super) fn is_behind(&self, slot: usize) -> bool {
        self.is_stepping()
            && self.instances.next_deadline(slot).is_some_and(|due| due <= self.scheduler.now())
            && self.scheduler.step.handling != Some(self.instances.id_at(slot))
    }

    fn run_and_note_change(&mut self, slot: usize, reach: Reach) {
        let shown = self.instances[slot].clock.showing();
        self.run(slot, reach);
        self.note_change(slot, shown);
    }

    /// Runs an instance no further than the manager's clock, logging its events.
    pub(super) fn run(&mut self, slot: usize, reach: Reach) {
        let id = self.instances.id_at(slot);
        let first_event = self.reports.events().len();
        let step_start = self.scheduler.step.start;
        let mut playlist = self.instances.take_playlist(slot);
        let (instance, tree) = self.instances.with_tree_mut(slot);
        let binding = instance.binding;
        let clock = &mut instance.clock;
        let was_despawning = clock.phase == Phase::Despawning;
        let group = self.groups.get(clock.group);
        let animation = &self.bindings.get(binding).animation;
        let mut run = Run {
            actions: animation.action_list(),
            rate: clock.rate(group),
            clock,
            playlist: &mut playlist,
            limit: self.scheduler.now(),
            budget: self.scheduler.step.budget,
            report: |happened| self.reports.push_event(Event::new(id, binding, happened, step_start)),
        };
        if let Some(tree) = tree {
            tree.go(animation, &mut run, reach, group);
            self.reports.merge_timelines(first_event);
        } else {
            run.go(reach);
        }
        if clock.phase == Phase::Despawning && !was_despawning {
            self.scheduler.despawning.push(id);
        }
        self.instances.put_playlist(slot, playlist);
    }

    /// Has the next sweep look at an instance that was changed outside it.
    pub(super) fn note_change(&mut self, slot: usize, shown_before: (u16, u16)) {
        let clock = &mut self.instances[slot].clock;
        if clock.showing() != shown_before {
            clock.mark_unreported();
        }
        self.show_nodes(slot);
        self.scheduler.countdown.set_wait(slot, 0);
        self.scheduler.book(&self.instances, slot);
    }

    /// Reports an event that a command has caused: in this step if handlers can still see it, else in the next.
    pub(super) fn report_now(&mut self, slot: usize, kind: EventKind, number: u64) {
        let instance = &self.instances[slot];
        let happened = ClockEvent::new(kind, &instance.clock, self.scheduler.now(), number);
        let event = |step_start| Event::new(self.instances.id_at(slot), instance.binding, happened, step_start);
        if self.scheduler.step.stage == Stage::Dispatching {
            self.reports.push_event(event(self.scheduler.step.start));
        } else {
            self.reports.defer(event(self.scheduler.now()));
        }
    }

    pub(super) fn fire_markers_now(&mut self, slot: usize) {
        let (action, frame) = self.instances[slot].clock.showing();
        for index in 0..self.animation_at(slot).action_at(action).frame(frame).markers().len() {
            self.report_now(slot, EventKind::Marker, index as u64);
        }
    }
}
