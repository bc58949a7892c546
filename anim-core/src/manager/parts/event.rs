//! What a step reports.

use super::instances::InstanceId;
use crate::clock::{ClockEvent, EventKind};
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
    pub(crate) binding: u16,
    /// 0 for the instance's own, else the nested timeline that it comes from.
    pub(crate) timeline: u16,
    /// Index into its animation's actions; see [`Manager::action_of`](crate::Manager::action_of).
    pub action: u16,
    /// The frame it happened on.
    pub frame: u16,
    /// What happened.
    pub kind: EventKind,
    /// 0 for the instance's own action, else the [layer](crate::Manager::play_layer) that it comes from.
    pub layer: u8,
}

impl Event {
    /// What happened to a clock of `instance`, in the step that began at `step_start`.
    pub(crate) fn new(instance: InstanceId, binding: u16, happened: ClockEvent, step_start: i64) -> Self {
        let ClockEvent { kind, time, number, action, frame, timeline, layer } = happened;
        Self {
            instance,
            offset: Time(time - step_start),
            number,
            sequence: 0,
            binding,
            timeline,
            action,
            frame,
            kind,
            layer,
        }
    }

    pub(crate) fn at(self, offset: Time) -> Self {
        Self { offset, ..self }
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
