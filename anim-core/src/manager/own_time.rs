//! Time that passes for some instances alone, for hosts whose nodes each have an update of their own.

use super::composition::Manager;
use super::parts::event::Event;
use super::parts::instances::InstanceId;
use super::parts::scheduler::LONG_STEP;
use crate::clock::{FRAMES_BEFORE_FOLDING, Reach};
use crate::{Error, Result, Time};

impl Manager {
    /// As [`Manager::advance`], where each of `ids` moves on by its own time, and the other instances stand still. The step
    /// is as long as the longest time, and each instance moves in its last part.
    ///
    /// # Errors
    /// As [`Manager::advance`], and if an id is stale or the lists differ in length. Then none moves.
    pub fn advance_each(&mut self, ids: &[InstanceId], times: &[Time]) -> Result<()> {
        self.refuse_inside_step("advance")?;
        if ids.len() != times.len() {
            return Err(Error::invalid(format_args!("there are {} ids but {} times", ids.len(), times.len())));
        }
        let mut own_times = vec![0; self.instances.slots().len()];
        for (&id, time) in ids.iter().zip(times) {
            let own = &mut own_times[self.instances.slot(id)?];
            *own = Time(*own + time.checked("a step")?.0).checked("a step")?.0;
        }
        let longest = own_times.iter().copied().max().unwrap_or(0);
        self.follow_reloads();
        for (slot, own) in own_times.into_iter().enumerate().filter(|&(_, own)| own != longest) {
            self.instances.set_back_one(slot, own - longest);
        }
        self.advance(Time(longest))
    }

    /// Moves one instance on by `dt`, or only to its next event or the end of its blend. Returns the time that has passed
    /// for it, and adds its events to `events`, where no step will report them. Call it again with what is left until that
    /// is nothing and no event comes. Over ten seconds pass in one go, as in a long step.
    ///
    /// # Errors
    /// As [`Manager::advance`], and if the id is stale.
    pub fn advance_to_event(&mut self, id: InstanceId, dt: Time, events: &mut Vec<Event>) -> Result<Time> {
        self.refuse_inside_step("advance")?;
        let dt = dt.checked("a step")?;
        let slot = self.ready(id)?;
        let shown = self.instances[slot].clock.showing();
        let reported = self.reports.events().len();
        self.scheduler.step.budget = FRAMES_BEFORE_FOLDING.into();
        self.run(slot, Reach::FirstMarkers);
        let passed = if self.reports.events().len() > reported {
            Time::ZERO
        } else if dt > LONG_STEP {
            self.instances.set_back_one(slot, dt.0);
            self.run(slot, Reach::Limit);
            dt
        } else {
            self.cross_frames_until_event(slot, dt)
        };
        self.note_change(slot, shown);
        events.extend(self.reports.take_events_from(reported).map(|event| event.at(passed)));
        Ok(passed)
    }

    fn cross_frames_until_event(&mut self, slot: usize, dt: Time) -> Time {
        let now = self.scheduler.now();
        let reported = self.reports.events().len();
        let is_blending = |manager: &Self| manager.instances.tree(slot).is_some_and(|tree| tree.blend_in.is_some());
        let was_blending = is_blending(self);
        let mut left = dt.0;
        while let Some(wait) = self.instances.next_deadline(slot).map(|due| due - now).filter(|&wait| wait <= left) {
            self.instances.set_back_one(slot, wait);
            left -= wait;
            self.run(slot, Reach::NextFrame);
            if self.reports.events().len() > reported || is_blending(self) != was_blending {
                return Time(dt.0 - left);
            }
        }
        self.instances.set_back_one(slot, left);
        dt
    }
}
