//! Who has something due, and when.

use std::mem::take;

use super::slots::{Slot, SlotSet};
use crate::basics::NEVER;

/// Ticks that the wheel spans. A unit with a later deadline is woken early, and books again.
const SPAN: usize = 256;

/// A timing wheel. A unit that is woken with nothing due does nothing, so bookings are never cancelled.
#[derive(Debug, Clone, Default)]
pub(crate) struct Agenda {
    /// By time, modulo the span.
    due: Vec<[u64; 2]>,
    /// A bit for each of those that is not empty.
    booked: [u64; SPAN / 64],
    /// All who want to cast their ultimate, and some who did.
    pub casters: SlotSet,
}

impl Agenda {
    pub fn new() -> Self {
        Self { due: vec![[0; 2]; SPAN], ..Self::default() }
    }

    /// Wakes `slot` at `time` or, if that has come, on the tick after `clock`.
    #[inline(always)]
    pub fn book(&mut self, slot: Slot, time: i32, clock: i32) {
        if time != NEVER {
            let at = time.min(clock + SPAN as i32).max(clock + 1) as usize % SPAN;
            self.due[at][slot.side() as usize] |= slot.bit();
            self.booked[at / 64] |= 1 << (at % 64);
        }
    }

    /// Takes the first booking after `clock`: its time, and who is due. If that is after `latest`, no one is due then.
    #[inline(always)]
    pub fn take_next(&mut self, clock: i32, latest: i32) -> (i32, SlotSet) {
        let mut time = clock + 1;
        while time <= latest {
            let ahead = self.booked[time as usize % SPAN / 64] >> (time & 63);
            if ahead == 0 {
                time = (time | 63) + 1;
                continue;
            }
            time += ahead.trailing_zeros() as i32;
            if time > latest {
                break;
            }
            let at = time as usize % SPAN;
            self.booked[at / 64] &= !(1 << (at % 64));
            let [heroes, enemies] = &mut self.due[at];
            return (time, SlotSet::of_sides(take(heroes), take(enemies)));
        }
        (latest.max(clock + 1), SlotSet::default())
    }
}
