//! What a step reports.

use super::instance::{Instance, InstanceId};
use crate::{Frame, Properties, Time};

/// An instance shows something new. A step lists each instance at most once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Change {
    /// Whose picture changed.
    pub instance: InstanceId,
    /// Index into its animation's [sprites](crate::Animation::sprites), or [`Change::NO_SPRITE`].
    pub sprite: u32,
    /// Index into its animation's [actions](crate::Animation::actions).
    pub action: u16,
    /// Index into that action's frames.
    pub frame: u16,
}

impl Change {
    /// The frame is blank, or made of parts alone.
    pub const NO_SPRITE: u32 = Frame::NO_SPRITE;
}

/// Some of a node's values are new; see [`Manager::nodes`](crate::Manager::nodes).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct NodeChange {
    /// Whose node it is.
    pub instance: InstanceId,
    /// Index into its animation's [nodes](crate::Rig::nodes).
    pub node: u32,
    /// Which values.
    pub properties: Properties,
}

/// What an [`Event`] tells of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// A frame with a marker was entered; see [`Manager::marker_of`](crate::Manager::marker_of).
    Marker,
    /// One pass ended and another began.
    Loop,
    /// The last frame's time is up.
    Finished,
    /// The host stopped or replaced the action before it finished.
    Interrupted,
    /// A step was too long to report in full: [`Event::passes`] whole passes went by with no events.
    Folded,
}

/// Something that happened to an instance during a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Event {
    /// Whom it happened to.
    pub instance: InstanceId,
    /// When, from the start of the step.
    pub offset: Time,
    /// Passes folded, or the marker's index in its frame.
    pub(super) number: u64,
    /// Keeps the order of one instance's events at one instant.
    pub(super) sequence: u32,
    pub(super) binding: u16,
    /// 0 for the instance's own, else the nested timeline that it comes from.
    pub(super) timeline: u16,
    /// Index into its animation's actions; see [`Manager::action_of`](crate::Manager::action_of).
    pub action: u16,
    /// The frame it happened on.
    pub frame: u16,
    /// What happened.
    pub kind: EventKind,
}

impl Event {
    /// An event about what `instance` shows now.
    #[inline]
    pub(super) fn new(kind: EventKind, slot: usize, instance: &Instance, offset: i64, number: u64) -> Self {
        Self {
            instance: InstanceId::new(slot, instance.generation),
            offset: Time(offset),
            number,
            sequence: 0,
            binding: instance.binding,
            timeline: 0,
            action: instance.action,
            frame: instance.playhead.frame,
            kind,
        }
    }

    /// The number of passes that ended: 1 for a loop, the count for a fold, else 0.
    pub fn passes(&self) -> u64 {
        match self.kind {
            EventKind::Loop => 1,
            EventKind::Folded => self.number,
            _ => 0,
        }
    }

    /// Whether it comes from a nested timeline, whose action and frame it then names. Those report only
    /// markers and folds.
    pub fn is_nested(&self) -> bool {
        self.timeline != 0
    }

    /// For a marker, its index among those of its frame.
    pub fn marker_index(&self) -> Option<usize> {
        (self.kind == EventKind::Marker).then_some(self.number as usize)
    }
}

/// Events in the making.
#[derive(Debug, Default)]
pub(super) struct EventLog {
    pub events: Vec<Event>,
}

impl EventLog {
    #[inline]
    pub fn push(&mut self, event: Event) {
        self.events.push(Event { sequence: self.events.len() as u32, ..event });
    }

    /// Orders one instance's events from `start` on by time and then by timeline, which are run one after another.
    pub fn merge_timelines(&mut self, start: usize) {
        self.events[start..].sort_unstable_by_key(|event| (event.offset, event.timeline, event.sequence));
        self.events.iter_mut().zip(0..).skip(start).for_each(|(event, sequence)| event.sequence = sequence);
    }

    /// Orders the events from `start` on by time, then by their instance's age, then as they happened.
    pub fn sort_from(&mut self, start: usize) {
        let events = &mut self.events[start..];
        if events.len() < BUCKETS / 4 {
            return events.sort_unstable_by_key(rank);
        }
        let latest = events.iter().fold(0, |latest, event| latest | event.offset.0);
        let shift = (i64::BITS - latest.leading_zeros()).saturating_sub(BUCKETS.ilog2());
        let bucket = |event: &Event| (event.offset.0 >> shift) as usize % BUCKETS;

        // Deals the events into buckets of time, in place, which leaves a handful to compare in each.
        let (mut next, mut ends, mut total) = ([0u32; BUCKETS], [0u32; BUCKETS], 0);
        events.iter().for_each(|event| ends[bucket(event)] += 1);
        for (next, end) in next.iter_mut().zip(&mut ends) {
            (*next, *end) = (total, total + *end);
            total = *end;
        }
        let mut first = 0;
        for (index, &end) in ends.iter().enumerate() {
            while next[index] < end {
                let home = bucket(&events[next[index] as usize]);
                events.swap(next[index] as usize, next[home] as usize);
                next[home] += 1;
            }
            events[first..end as usize].sort_unstable_by_key(rank);
            first = end as usize;
        }
    }
}

const BUCKETS: usize = 2048;

#[inline]
fn rank(event: &Event) -> u128 {
    u128::from(event.offset.0 as u64) << 64 | u128::from(event.instance.generation()) << 32 | u128::from(event.sequence)
}
