//! Time that passes for some instances alone, for hosts whose nodes each have an update of their own.

use celfray_anim::{InstanceId, Time};

use super::manager::cfy_manager;
use super::stepping::cfy_event;
use super::values::{cfy_instance, cfy_time};
use crate::arguments::{cfy_array, output, slice};
use crate::guard::with_mut;
use crate::status::cfy_status;

/// As cfy_manager_advance, where each of `instances` moves on by its own time, and the others stand still. The step is as
/// long as the longest time, and each instance moves in its last part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_advance_each(
    manager: *mut cfy_manager,
    instances: *const cfy_instance,
    times: *const cfy_time,
    count: usize,
) -> cfy_status {
    unsafe {
        with_mut(manager, |owner| {
            let instances = slice(instances.cast::<InstanceId>(), count, "instances")?;
            owner.manager.advance_each(instances, slice(times.cast::<Time>(), count, "times")?)?;
            owner.events.clear();
            Ok(())
        })
    }
}

/// Moves one instance on by `dt`, or only to its next event or the end of its blend. Gives the time that has `passed` for
/// it, and lends its events (cfy_event), which no step will report, until this is next called. Call it again with what is
/// left until that is nothing and no event comes. Over ten seconds pass in one go, as in a long step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_advance_to_event(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    dt: cfy_time,
    passed: *mut cfy_time,
    events: *mut cfy_array,
) -> cfy_status {
    unsafe {
        with_mut(manager, |cfy_manager { manager, own_events, .. }| {
            let passed = output(passed, "passed")?;
            let events = output(events, "events")?;
            let mut happened = Vec::new();
            passed.write(manager.advance_to_event(InstanceId(instance), Time(dt), &mut happened)?.0);
            events.write(cfy_array::refill(own_events, happened.iter().map(|event| cfy_event::new(manager, event))));
            Ok(())
        })
    }
}
