//! Finds the instances whose frame has ended without looking at the others.

use super::storage::{make_room, set_bits};
use crate::Time;

/// Slots that share one mask of who is due.
const BLOCK: usize = 64;
/// Slots whose due ones are gathered before any is visited.
pub(crate) const PAGE: usize = 64 * BLOCK;
/// About three seconds. A longer wait is served in several of these.
const LONGEST_WAIT: i32 = i32::MAX;

/// For each slot, the flicks until it needs a look. Waking early is harmless: the instance has the truth.
#[derive(Debug, Default)]
pub(crate) struct Countdown {
    blocks: Vec<[i32; BLOCK]>,
}

impl Countdown {
    pub fn cover(&mut self, slot: usize) {
        let len = self.blocks.len().max(slot / BLOCK + 1);
        make_room(&mut self.blocks, len);
        self.blocks.resize(len, [LONGEST_WAIT; BLOCK]);
    }

    pub fn set_wait(&mut self, slot: usize, flicks: i64) {
        self.blocks.as_flattened_mut()[slot] = wait_for(flicks);
    }

    pub fn pages(&self) -> usize {
        self.blocks.len().div_ceil(PAGE / BLOCK)
    }

    /// Subtracts `dt` from one page, and lists in `due` its slots that have run out.
    pub fn count_down<'a>(&mut self, page: usize, dt: i64, due: &'a mut [u32; PAGE]) -> &'a mut [u32] {
        let first = page * PAGE / BLOCK;
        let mut count = 0;
        for (block, index) in self.blocks[first..].iter_mut().take(PAGE / BLOCK).zip(first..) {
            for lane in set_bits(count_down(block, wait_for(dt))) {
                due[count] = (index * BLOCK + lane) as u32;
                count += 1;
            }
        }
        &mut due[..count]
    }

    pub fn ends_within(&self, slot: usize, dt: Time) -> bool {
        i64::from(self.blocks[slot / BLOCK][slot % BLOCK]) <= dt.0
    }
}

/// Subtracts `dt` from a block and returns a bit for each slot that has run out. It has no branch, so it vectorises.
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

fn wait_for(flicks: i64) -> i32 {
    flicks.min(LONGEST_WAIT.into()) as i32
}
