//! The manager's time, and the order in which a step stops at listeners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::countdown::Countdown;
use super::instances::{InstanceId, Instances};
use super::storage::set_bits;
use crate::Time;
use crate::clock::FRAMES_BEFORE_FOLDING;

/// Up to this length, a step folds only what would hang the game, such as millions of frames that take no time.
const ORDINARY_STEP: Time = Time::from_millis(2000);
const FRAMES_PER_ORDINARY_STEP: usize = 1 << 20;
/// Up to this length, no instance has fewer frames because of others.
pub(crate) const LONG_STEP: Time = Time::from_millis(10_000);
/// What a longer step shares out among the running instances, so that a crowd's events fit into memory.
const SHARED_FRAMES: usize = 1 << 22;
const LEAST_FRAMES: usize = 128;
/// Time starts again from 0 before deadlines can overflow.
const LATEST_TIME: i64 = 1 << 61;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    #[default]
    Between,
    /// Stopping at each listener's events.
    Dispatching,
    /// Out of stops: the time is the step's end, and the events before this index are still to be handed out.
    Overrun(usize),
}

/// The step under way, or the last one.
#[derive(Debug, Default)]
pub(crate) struct Step {
    pub stage: Stage,
    pub start: i64,
    pub end: i64,
    /// Frames that an instance plays one by one before it folds passes.
    pub budget: u32,
    /// Events that have been handed out or passed over.
    pub handed: usize,
    /// The instance whose event is being handled.
    pub handling: Option<InstanceId>,
    /// Frames and events that listeners may still stop at.
    stops_left: usize,
}

impl Step {
    pub fn count_stop(&mut self) {
        self.stops_left = self.stops_left.saturating_sub(1);
    }

    pub fn is_out_of_stops(&self) -> bool {
        self.stops_left == 0
    }
}

/// The set of slots that have a listener.
#[derive(Debug, Default)]
struct Listeners {
    words: Vec<u64>,
    count: usize,
}

impl Listeners {
    fn contains(&self, slot: usize) -> bool {
        self.words.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
    }

    fn set(&mut self, slot: usize, listening: bool) {
        if self.contains(slot) != listening {
            self.words.resize(self.words.len().max(slot / 64 + 1), 0);
            self.words[slot / 64] ^= 1 << (slot % 64);
            self.count = if listening { self.count + 1 } else { self.count - 1 };
        }
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| set_bits(word).map(move |bit| index * 64 + bit))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Scheduler {
    now: i64,
    pub step: Step,
    pub countdown: Countdown,
    listeners: Listeners,
    /// Listeners whose frame ends within the step, soonest first. Some entries are outdated.
    agenda: BinaryHeap<Reverse<(i64, InstanceId)>>,
    /// Instances whose first markers have yet to fire.
    pub entering: Vec<InstanceId>,
    /// Instances to remove when the next step begins.
    pub despawning: Vec<InstanceId>,
}

impl Scheduler {
    pub fn now(&self) -> i64 {
        self.now
    }

    /// Moves to a time within the step.
    pub fn move_to(&mut self, time: i64) {
        self.now = time;
    }

    pub fn is_listening(&self, slot: usize) -> bool {
        self.listeners.contains(slot)
    }

    pub fn set_listening(&mut self, slot: usize, listening: bool) {
        self.listeners.set(slot, listening);
    }

    pub fn open_step(&mut self, dt: Time, instances: &mut Instances) {
        if self.now > LATEST_TIME {
            instances.set_back(self.now);
            self.now = 0;
        }
        let budget = frames_before_folding(dt, instances);
        self.step = Step {
            stage: Stage::Dispatching,
            start: self.now,
            end: self.now + dt.0,
            budget: budget as u32,
            handed: 0,
            handling: None,
            stops_left: budget.min(FRAMES_BEFORE_FOLDING.into()) * self.listeners.count.max(16),
        };
    }

    pub fn close_step(&mut self) {
        self.now = self.step.end;
        self.step.stage = Stage::Between;
        self.agenda.clear();
    }

    /// Books every listener whose frame ends within the step.
    pub fn book_listeners(&mut self, instances: &Instances) {
        let dt = Time(self.step.end - self.step.start);
        for slot in self.listeners.iter().filter(|&slot| self.countdown.ends_within(slot, dt)) {
            self.agenda.extend(booking(instances, slot, self.step.end));
        }
    }

    /// Books an instance that has changed, if it listens and its frame ends within the step.
    pub fn book(&mut self, instances: &Instances, slot: usize) {
        if self.step.stage == Stage::Dispatching && self.is_listening(slot) {
            self.agenda.extend(booking(instances, slot, self.step.end));
        }
    }

    /// The soonest booking: a deadline that an instance had.
    pub fn take_booking(&mut self) -> Option<(i64, InstanceId)> {
        self.agenda.pop().map(|Reverse(booking)| booking)
    }
}

fn frames_before_folding(dt: Time, instances: &Instances) -> usize {
    let usual = FRAMES_BEFORE_FOLDING.into();
    if dt <= ORDINARY_STEP {
        return FRAMES_PER_ORDINARY_STEP;
    }
    if dt <= LONG_STEP {
        return usual;
    }
    let running = (0..instances.slots().len()).filter(|&slot| instances.next_deadline(slot).is_some()).count();
    (SHARED_FRAMES / running.max(1)).clamp(LEAST_FRAMES, usual)
}

fn booking(instances: &Instances, slot: usize, latest: i64) -> Option<Reverse<(i64, InstanceId)>> {
    let deadline = instances.next_deadline(slot).filter(|&deadline| deadline <= latest)?;
    Some(Reverse((deadline, instances.id_at(slot))))
}
