//! Advancing time, and what a step reports.

use std::ffi::c_char;
use std::mem::offset_of;

use celfray_anim::{Change, Event, EventKind, InstanceId, Manager, Time};

use super::manager::{cfy_manager, command};
use super::values::{CFY_NONE, cfy_instance, cfy_time, spelling};
use crate::arguments::{Filled, answer, cfy_array, output};
use crate::guard::{with, with_mut};
use crate::status::{Failure, Outcome, cfy_status};

/// From cfy_manager_next_event: the step is complete.
pub const CFY_EVENT_NONE: i32 = 0;
/// A frame with a marker was entered.
pub const CFY_EVENT_MARKER: i32 = 1;
/// One pass ended and another began.
pub const CFY_EVENT_LOOP: i32 = 2;
/// The last frame's time is up.
pub const CFY_EVENT_FINISHED: i32 = 3;
/// You stopped or replaced the action before it finished.
pub const CFY_EVENT_INTERRUPTED: i32 = 4;
/// The step was too long to report in full: `passes` whole passes went by with no events.
pub const CFY_EVENT_FOLDED: i32 = 5;

/// An instance shows something new.
#[repr(C)]
pub struct cfy_change {
    pub instance: cfy_instance,
    /// The index of its sprite in its animation, or CFY_NONE.
    pub sprite: u32,
    pub action: u16,
    pub frame: u16,
}

// The core's list is lent as it is.
const _: () = assert!(
    size_of::<cfy_change>() == size_of::<Change>()
        && offset_of!(cfy_change, sprite) == offset_of!(Change, sprite)
        && offset_of!(cfy_change, frame) == offset_of!(Change, frame)
);

/// Something that happened to an instance. Its strings are never null, and live until the next step.
#[repr(C)]
pub struct cfy_event {
    pub instance: cfy_instance,
    /// When, from the start of the step.
    pub offset: cfy_time,
    /// 1 for a loop, the count for a fold, else 0.
    pub passes: u64,
    pub action_name: *const c_char,
    /// A marker's name and payload; else "".
    pub marker: *const c_char,
    pub payload: *const c_char,
    /// A CFY_EVENT constant.
    pub kind: i32,
    pub action: u32,
    pub frame: u32,
    /// The node that it comes from, or CFY_NONE.
    pub node: u32,
    /// Nonzero if it comes from a nested tree, whose action and frame it then names. Those report only markers
    /// and folds.
    pub nested: u32,
    /// 0 for the instance's own action, else the layer that it comes from.
    pub layer: u32,
}

impl cfy_event {
    const NONE: Self = {
        let empty = c"".as_ptr();
        Self {
            instance: 0,
            offset: 0,
            passes: 0,
            action_name: empty,
            marker: empty,
            payload: empty,
            kind: CFY_EVENT_NONE,
            action: 0,
            frame: 0,
            node: CFY_NONE,
            nested: 0,
            layer: 0,
        }
    };

    pub fn new(manager: &Manager, event: &Event) -> Self {
        let marker = manager.marker_of(event);
        Self {
            instance: event.instance.0,
            offset: event.offset.0,
            passes: event.passes(),
            action_name: manager.action_of(event).map_or(Self::NONE.action_name, |action| spelling(action.name())),
            marker: marker.map_or(Self::NONE.marker, |marker| spelling(&marker.name)),
            payload: marker.map_or(Self::NONE.payload, |marker| spelling(&marker.payload)),
            kind: match event.kind {
                EventKind::Marker => CFY_EVENT_MARKER,
                EventKind::Loop => CFY_EVENT_LOOP,
                EventKind::Finished => CFY_EVENT_FINISHED,
                EventKind::Interrupted => CFY_EVENT_INTERRUPTED,
                _ => CFY_EVENT_FOLDED,
            },
            action: event.action.into(),
            frame: event.frame.into(),
            node: manager.node_of(event).map_or(CFY_NONE, u32::from),
            nested: event.is_nested().into(),
            layer: event.layer.into(),
        }
    }
}

pub fn between_steps(manager: &Manager) -> Outcome {
    (!manager.is_stepping())
        .then_some(())
        .ok_or_else(|| Failure::argument("the step is not complete: take its events until there is none"))
}

/// Moves every instance on by `dt`. None of your code runs inside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_advance(manager: *mut cfy_manager, dt: cfy_time) -> cfy_status {
    unsafe {
        with_mut(manager, |owner| {
            owner.manager.advance(Time(dt))?;
            owner.events.clear();
            Ok(())
        })
    }
}

/// Chooses whether cfy_manager_next_event stops at an instance's events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_listening(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    listening: bool,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.set_listening(InstanceId(instance), listening)?)) }
}

/// As cfy_manager_advance, but you drive the step: call cfy_manager_next_event until it gives CFY_EVENT_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_begin_step(manager: *mut cfy_manager, dt: cfy_time) -> cfy_status {
    unsafe {
        with_mut(manager, |owner| {
            owner.manager.begin_step(Time(dt))?;
            owner.events.clear();
            Ok(())
        })
    }
}

/// Runs to the next event of a listening instance and stops the clock there. Whatever you then do, to any
/// instance, takes effect at that event's time. When no event is left, it completes the step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_next_event(
    manager: *mut cfy_manager,
    event: *mut cfy_event,
    size: usize,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let event = Filled::new(event, size, "event")?;
            event.write(manager.next_event().map_or(cfy_event::NONE, |next| cfy_event::new(manager, &next)))
        })
    }
}

/// Lends a cfy_change for each instance whose picture the last step changed, counting spawns and commands
/// before it. The list lives until the next step, whatever else you call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_changes(manager: *const cfy_manager, changes: *mut cfy_array) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            between_steps(&owner.manager)?;
            answer(changes, "changes", cfy_array::of(owner.manager.changes()))
        })
    }
}

/// Lends every cfy_event of the last step: by time, then by the age of the instance. The list lives until the
/// next step, whatever else you call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_events(manager: *mut cfy_manager, events: *mut cfy_array) -> cfy_status {
    unsafe {
        with_mut(manager, |cfy_manager { manager, events: converted, .. }| {
            between_steps(manager)?;
            let events = output(events, "events")?;
            if converted.is_empty() {
                converted.extend(manager.events().iter().map(|event| cfy_event::new(manager, event)));
            }
            events.write(cfy_array::of(converted));
            Ok(())
        })
    }
}
