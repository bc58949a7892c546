//! The hot loop: count every instance down, and visit only those whose frame has ended.

use super::event::{Change, Event, EventKind};
use super::instance::{Flags, Instance, InstanceId};
use super::manager::{Manager, make_room};
use super::run::Reach;
use crate::{Frame, Time};

/// Slots that share one mask of who is due.
const BLOCK: usize = 64;
/// Blocks whose due slots are gathered before any is visited.
const PAGE: usize = 64;
/// How many due instances lie between the one being fetched into the cache and the one being visited.
const LOOK_AHEAD: usize = 32;
/// About three seconds. A longer wait is served in several of these.
const LONGEST_WAIT: i32 = i32::MAX;

/// For each slot, the flicks until it needs a look. Waking early is harmless: the instance has the truth.
#[derive(Debug, Default)]
pub(super) struct Countdown {
    blocks: Vec<[i32; BLOCK]>,
}

impl Countdown {
    pub fn cover(&mut self, slot: usize) {
        let len = self.blocks.len().max(slot / BLOCK + 1);
        make_room(&mut self.blocks, len);
        self.blocks.resize(len, [LONGEST_WAIT; BLOCK]);
    }

    pub fn wake(&mut self, slot: usize) {
        self.blocks[slot / BLOCK][slot % BLOCK] = 0;
    }

    pub fn ends_within(&self, slot: usize, dt: Time) -> bool {
        i64::from(self.blocks[slot / BLOCK][slot % BLOCK]) <= dt.0
    }
}

/// Subtracts `dt` from a block and returns a bit for each slot that has run out. It has no branch, so it vectorises.
#[inline]
fn count_down(block: &mut [i32; BLOCK], dt: i32) -> u64 {
    let mut due = [0u8; BLOCK];
    for (wait, due) in block.iter_mut().zip(&mut due) {
        *wait = wait.wrapping_sub(dt);
        *due = u8::from(*wait <= 0);
    }
    // The multiplication gathers the low bits of eight bytes into the top byte.
    let gather = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    due.as_chunks().0.iter().rev().fold(0, |mask, bytes| mask << 8 | gather(bytes))
}

#[inline]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

#[inline]
fn wait_for(flicks: i64) -> i32 {
    flicks.min(LONGEST_WAIT.into()) as i32
}

#[inline]
fn change(slot: usize, instance: &Instance, sprite: u32) -> Change {
    let (action, frame) = instance.showing();
    Change { instance: InstanceId::new(slot, instance.generation), sprite, action, frame }
}

impl Manager {
    /// Brings every instance up to the end of the step, and lists the changes.
    pub(super) fn sweep(&mut self) {
        // Room for the worst step now means no allocation in a later one.
        make_room(&mut self.changes, self.instances.len());
        let dt = wait_for(self.step.end - self.step.start);
        let mut due = [0; PAGE * BLOCK];
        for first in (0..self.countdown.blocks.len()).step_by(PAGE) {
            let mut count = 0;
            for (block, index) in self.countdown.blocks[first..].iter_mut().take(PAGE).zip(first..) {
                for lane in set_bits(count_down(block, dt)) {
                    due[count] = (index * BLOCK + lane) as u32;
                    count += 1;
                }
            }
            let others = self.turn_plain_frames(&mut due[..count]);
            for &slot in &due[..others] {
                let wait = self.visit(slot as usize);
                self.countdown.blocks.as_flattened_mut()[slot as usize] = wait;
            }
        }
    }

    /// Handles the common case, one unmarked frame giving way to the next at normal speed. Moves the
    /// slots that need more than that to the front of `due`, and returns how many they are.
    fn turn_plain_frames(&mut self, due: &mut [u32]) -> usize {
        const PLAIN: Flags = Flags::RUNNING.union(Flags::NORMAL_RATE);
        const DECISIVE: Flags = PLAIN.union(Flags::UNREPORTED).union(Flags::ENTERING);
        let (waits, instances, now) = (self.countdown.blocks.as_flattened_mut(), &mut self.instances[..], self.now);
        let (mut others, mut playing, mut frames): (_, _, &[Frame]) = (0, None, &[]);
        for index in 0..due.len() {
            if let Some(later) = due.get(index + LOOK_AHEAD).and_then(|&slot| instances.get(slot as usize)) {
                later.prefetch();
            }
            let slot = due[index] as usize;
            if let Some(instance) = instances.get_mut(slot)
                && instance.flags & DECISIVE == PLAIN
                && let Some((number, wraps)) = instance.playhead.plain_next()
            {
                // Neighbours mostly play the same action.
                if playing.replace((instance.binding, instance.action)) != playing {
                    frames = self.bindings.get(instance.binding).animation.action_at(instance.action).frames();
                }
                let (frame, ended) = (&frames[usize::from(number)], instance.due);
                if !frame.cued && ended <= now && ended + frame.duration > now {
                    // Listed first: reading the frame back right after writing it stalls the processor.
                    self.changes.push(Change { frame: number, ..change(slot, instance, frame.sprite) });
                    (instance.playhead.frame, instance.due) = (number, ended + frame.duration);
                    waits[slot] = wait_for(instance.due - now);
                    if wraps {
                        self.log.push(Event::new(EventKind::Loop, slot, instance, ended - self.step.start, 0));
                    }
                    continue;
                }
            }
            due[others] = slot as u32;
            others += 1;
        }
        others
    }

    /// Does whatever a slot needs, and returns the wait until its next visit.
    #[inline(never)]
    fn visit(&mut self, slot: usize) -> i32 {
        let Some(instance) = self.instances.get(slot).filter(|instance| instance.generation != 0) else {
            return LONGEST_WAIT;
        };
        let shown = instance.showing();
        if self.next_due(slot).is_some_and(|due| due <= self.now) {
            self.run(slot, Reach::Limit);
        }
        let flowing = self.show_nodes(slot);
        self.report_nodes(slot);
        let instance = &mut self.instances[slot];
        if instance.showing() != shown || instance.flags.contains(Flags::UNREPORTED) {
            instance.flags.remove(Flags::UNREPORTED);
            let action = self.bindings.get(instance.binding).animation.action_at(instance.action);
            self.changes.push(change(slot, instance, action.frame(instance.playhead.frame).sprite));
        }
        if flowing { 0 } else { self.next_due(slot).map_or(LONGEST_WAIT, |due| wait_for(due - self.now)) }
    }
}
