//! The hot loop: count every instance down, and visit only those whose frame has ended.

use super::composition::Manager;
use super::parts::countdown::PAGE;
use super::parts::event::{Change, Event};
use super::parts::instances::InstanceId;
use crate::Frame;
use crate::clock::{ClockEvent, EventKind, Reach};

/// How many due instances lie between the one being fetched into the cache and the one being visited.
const LOOK_AHEAD: usize = 32;

impl Manager {
    /// Brings every instance up to the end of the step, and lists the changes.
    pub(super) fn sweep(&mut self) {
        self.reports.reserve_changes(self.instances.slots().len());
        let dt = self.scheduler.step.end - self.scheduler.step.start;
        let mut room = [0; PAGE];
        for page in 0..self.scheduler.countdown.pages() {
            let due = self.scheduler.countdown.count_down(page, dt, &mut room);
            let others = self.turn_plain_frames(due);
            for &slot in &due[..others] {
                let wait = self.visit(slot as usize);
                self.scheduler.countdown.set_wait(slot as usize, wait.unwrap_or(i64::MAX));
            }
        }
    }

    /// Handles the common case, one unmarked frame giving way to the next at normal speed. Moves the
    /// slots that need more than that to the front of `due`, and returns how many they are.
    fn turn_plain_frames(&mut self, due: &mut [u32]) -> usize {
        let now = self.scheduler.now();
        let instances = self.instances.slots_mut();
        let mut others = 0;
        // Neighbours mostly play the same action.
        let mut playing = None;
        let mut frames: &[Frame] = &[];
        for index in 0..due.len() {
            if let Some(later) = due.get(index + LOOK_AHEAD).and_then(|&slot| instances.get(slot as usize)) {
                later.prefetch();
            }
            let slot = due[index] as usize;
            if let Some(instance) = instances.get_mut(slot) {
                let binding = instance.binding;
                let frames_of = |action| {
                    if playing != Some((binding, action)) {
                        playing = Some((binding, action));
                        frames = self.bindings.get(binding).animation.action_at(action).frames();
                    }
                    frames
                };
                let action = instance.clock.action;
                if let Some(turn) = instance.clock.turn_plain_frame(now, frames_of, |frame| !frame.cued) {
                    let id = InstanceId::new(slot, instance.generation);
                    self.reports.push_change(Change { instance: id, sprite: turn.sprite, action, frame: turn.frame });
                    self.scheduler.countdown.set_wait(slot, turn.end - now);
                    if turn.loops {
                        let looped = ClockEvent::new(EventKind::Loop, &instance.clock, turn.start, 0);
                        self.reports.push_event(Event::new(id, binding, looped, self.scheduler.step.start));
                    }
                    continue;
                }
            }
            due[others] = slot as u32;
            others += 1;
        }
        others
    }

    /// Does whatever a slot needs, and returns the flicks until it next needs something.
    #[inline(never)]
    fn visit(&mut self, slot: usize) -> Option<i64> {
        if !self.instances.is_live(slot) {
            return None;
        }
        let now = self.scheduler.now();
        let shown = self.instances[slot].clock.showing();
        if self.instances.next_deadline(slot).is_some_and(|deadline| deadline <= now) {
            self.run(slot, Reach::Limit);
        }
        let moves_between_frames = self.show_nodes(slot);
        let is_skeleton = self.instances.tree(slot).is_some_and(|tree| tree.pose.is_skeleton());
        let nodes_changed = if is_skeleton { moves_between_frames } else { self.report_nodes(slot) };
        let clock = &mut self.instances[slot].clock;
        let was_unreported = clock.take_unreported();
        let (action, frame) = clock.showing();
        if was_unreported || nodes_changed || (action, frame) != shown {
            let sprite = self.animation_at(slot).action_at(action).frame(frame).sprite;
            self.reports.push_change(Change { instance: self.instances.id_at(slot), sprite, action, frame });
        }
        if moves_between_frames { Some(0) } else { Some(self.instances.next_deadline(slot)? - now) }
    }
}
