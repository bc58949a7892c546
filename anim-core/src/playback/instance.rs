//! The state of one instance.

use std::collections::VecDeque;

use prefetch_index::prefetch_index;

use super::groups::Group;
use super::order::Order;
use super::playhead::Playhead;
use crate::{Ending, Speed};

/// Names an instance within its manager. It goes stale when the instance is despawned.
///
/// The low 32 bits are its [index](InstanceId::index). 0 is never issued.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct InstanceId(pub u64);

impl InstanceId {
    #[inline]
    pub(crate) fn new(slot: usize, generation: u32) -> Self {
        Self(u64::from(generation) << 32 | slot as u64)
    }

    /// A small number that no other live instance has, for the host's own arrays.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    pub(super) fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// Where an instance is in the life of its action. Pausing is separate from this.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    /// Not started, or stopped by the host.
    #[default]
    Stopped,
    /// Under way.
    Playing,
    /// Played to its end.
    Finished,
    /// Played to its end and about to remove itself: the id is valid until the next advance.
    Despawning,
}

impl Phase {
    /// Every phase, in the order of their stored numbers.
    pub const ALL: [Self; 4] = [Self::Stopped, Self::Playing, Self::Finished, Self::Despawning];
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u8 {
        /// `due` is a deadline rather than the time left.
        const RUNNING = 1;
        /// Running, with the action's time passing as fast as the manager's.
        const NORMAL_RATE = 1 << 1;
        const PAUSED = 1 << 2;
        /// The playhead is mirrored, because the last speed other than 0 was negative.
        const BACKWARD = 1 << 3;
        /// What it shows has changed since the last list of changes.
        const UNREPORTED = 1 << 4;
        /// Just started: its first frame's markers fire as soon as it runs.
        const ENTERING = 1 << 5;
        const HAS_EXTRAS = 1 << 6;
        const PLACED = 1 << 7;
    }
}

/// All that a plain playing clip needs, in 40 bytes.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Instance {
    /// Running: the manager's time at which the frame ends. Held: the action's flicks left in the frame.
    pub(super) due: i64,
    /// Running: the ticks by which `due` overshoots. Held: ticks left on top of `due`.
    pub(super) carry: u32,
    /// Counts spawns in the whole manager, so it also orders instances by age. 0 marks a free slot.
    pub generation: u32,
    pub binding: u16,
    pub action: u16,
    pub playhead: Playhead,
    pub(super) speed: Speed,
    pub group: Group,
    pub(super) ending: Ending,
    pub phase: Phase,
    pub(super) flags: Flags,
}

const _: () = assert!(size_of::<Instance>() == 40);

impl Instance {
    /// Asks for the one or two cache lines that it lies in.
    #[inline]
    pub(super) fn prefetch(&self) {
        prefetch_index(std::slice::from_ref(self), 0);
        prefetch_index(std::slice::from_ref(self), 1);
    }

    #[inline]
    pub(super) fn is_running(&self) -> bool {
        self.flags.contains(Flags::RUNNING)
    }

    #[inline]
    pub fn is_placed(&self) -> bool {
        self.flags.contains(Flags::PLACED)
    }

    #[inline]
    pub(super) fn is_due(&self, time: i64) -> bool {
        self.is_running() && self.due <= time
    }

    /// The action and the frame on show.
    #[inline]
    pub(super) fn showing(&self) -> (u16, u16) {
        (self.action, self.playhead.frame)
    }

    /// Points the playhead at the start of `order`, leaving the clock alone.
    pub(super) fn take_order(&mut self, order: Order, extras: &mut Extras) {
        extras.earlier = (order.mode.ending == Ending::Restore).then_some(self.showing());
        let backward = self.flags.contains(Flags::BACKWARD);
        self.playhead = Playhead::start(order.first, order.last, order.mode.direction, order.mode.loops, backward);
        (self.action, self.ending) = (order.action, order.mode.ending);
        if !extras.queue.is_empty() {
            self.end_with_this_pass();
        }
    }

    /// Lets an endless action make way for the queue.
    pub(super) fn end_with_this_pass(&mut self) {
        self.playhead.passes = self.playhead.passes.max(1);
    }
}

/// The state that few instances have, kept apart from the rest.
#[derive(Debug, Clone, Default)]
pub(super) struct Extras {
    pub queue: VecDeque<Order>,
    /// The action and frame that [`Ending::Restore`] goes back to.
    pub earlier: Option<(u16, u16)>,
}

impl Extras {
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty() && self.earlier.is_none()
    }
}
