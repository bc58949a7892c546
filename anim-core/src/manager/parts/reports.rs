//! The lists that a host reads after a step.

use super::event::{Change, Event, NodeChange};
use super::storage::make_room;

#[derive(Debug, Default)]
pub(crate) struct Reports {
    events: Vec<Event>,
    changes: Vec<Change>,
    node_changes: Vec<NodeChange>,
    /// Events of commands given between steps. The next step reports them.
    deferred: Vec<Event>,
}

impl Reports {
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    pub fn node_changes(&self) -> &[NodeChange] {
        &self.node_changes
    }

    pub fn deferred(&self) -> &[Event] {
        &self.deferred
    }

    pub fn defer(&mut self, event: Event) {
        self.deferred.push(event);
    }

    pub fn drop_deferred(&mut self) {
        self.deferred.clear();
    }

    /// Empties the lists, and reports those deferred events that are still `wanted`.
    pub fn begin_step(&mut self, wanted: impl Fn(&Event) -> bool) {
        self.changes.clear();
        self.node_changes.clear();
        self.events.clear();
        let deferred = self.deferred.drain(..).filter(wanted);
        self.events.extend(deferred.zip(0..).map(|(event, sequence)| Event { sequence, ..event }));
    }

    /// Room for the worst step now means no allocation in a later one.
    pub fn reserve_changes(&mut self, slots: usize) {
        make_room(&mut self.changes, slots);
    }

    pub fn push_change(&mut self, change: Change) {
        self.changes.push(change);
    }

    pub fn push_node_change(&mut self, change: NodeChange) {
        self.node_changes.push(change);
    }

    pub fn push_event(&mut self, event: Event) {
        self.events.push(Event { sequence: self.events.len() as u32, ..event });
    }

    pub fn take_events_from(&mut self, start: usize) -> impl Iterator<Item = Event> {
        self.events.drain(start..)
    }

    /// Orders one instance's events from `start` on by time and then by timeline, which are run one after another.
    pub fn merge_timelines(&mut self, start: usize) {
        self.events[start..].sort_unstable_by_key(|event| (event.offset, event.layer, event.timeline, event.sequence));
        for (event, sequence) in self.events.iter_mut().zip(0..).skip(start) {
            event.sequence = sequence;
        }
    }

    /// Orders the events from `start` on by time, then by their instance's age, then as they happened.
    pub fn sort_events_from(&mut self, start: usize) {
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
            *next = total;
            total += *end;
            *end = total;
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

fn rank(event: &Event) -> u128 {
    u128::from(event.offset.0 as u64) << 64 | u128::from(event.instance.generation()) << 32 | u128::from(event.sequence)
}
