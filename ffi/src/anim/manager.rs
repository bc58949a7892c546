//! The manager: instances, groups and snapshots.

use std::ffi::c_void;
use std::sync::atomic::AtomicBool;

use celfray_anim::{DrawList, Group, InstanceId, Manager, SlotShape, Speed};

use super::animation::cfy_animation;
use super::drawing::cfy_texture;
use super::library::cfy_library;
use super::placement::cfy_world_box;
use super::skeletons::cfy_slot;
use super::sprite_sets::cfy_sprite_set;
use super::stepping::cfy_event;
use super::values::cfy_instance;
use crate::arguments::{answer, cfy_array, output, slice};
use crate::buffer::{buffer, cfy_buffer};
use crate::guard::{borrow, destroy, give, guard, owner, with, with_mut};
use crate::status::{Failure, Outcome, cfy_status};

/// Plays any number of instances on one clock. Between two calls that change something, it never matters
/// how time is sliced.
#[derive(Default)]
pub struct cfy_manager {
    poisoned: AtomicBool,
    pub manager: Manager,
    /// The last step's events, once the host has asked for them.
    pub events: Vec<cfy_event>,
    /// Those of cfy_manager_advance_to_event.
    pub own_events: Vec<cfy_event>,
    pub draw_list: DrawList,
    pub textures: Vec<cfy_texture>,
    pub sprite_sets: Vec<cfy_sprite_set>,
    pub boxes: Vec<cfy_world_box>,
    /// What `slots` points into.
    pub shapes: Vec<SlotShape>,
    pub slots: Vec<cfy_slot>,
    ids: Vec<InstanceId>,
}
owner!(cfy_manager, "manager");

/// Runs a command on the core's manager.
#[inline]
pub unsafe fn command(manager: *mut cfy_manager, run: impl FnOnce(&mut Manager) -> Outcome) -> cfy_status {
    unsafe { with_mut(manager, |owner| run(&mut owner.manager)) }
}

pub fn group_numbered(group: u32) -> Outcome<Group> {
    group.try_into().map(Group).map_err(|_| Failure::argument(format_args!("groups are 0 to 255, not {group}")))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_create(manager: *mut *mut cfy_manager) -> cfy_status {
    unsafe {
        guard(|| {
            output(manager, "manager")?.write(give(cfy_manager::default()));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_destroy(manager: *mut cfy_manager) {
    unsafe { destroy(manager) }
}

/// Makes an instance, stopped on the first frame of the animation's default action.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_spawn(
    manager: *mut cfy_manager,
    animation: *const cfy_animation,
    instance: *mut cfy_instance,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            output(instance, "instance")?.write(manager.spawn(&borrow(animation)?.latest())?.0);
            Ok(())
        })
    }
}

/// Removes an instance at once. It reports nothing more, and its id goes stale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_despawn(manager: *mut cfy_manager, instance: cfy_instance) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.despawn(InstanceId(instance))?)) }
}

/// Whether `instance` is live; false for a null or poisoned manager.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_contains(manager: *const cfy_manager, instance: cfy_instance) -> bool {
    unsafe { borrow(manager) }.is_ok_and(|owner| owner.manager.contains(InstanceId(instance)))
}

/// Lends every live cfy_instance, until this is next called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_instances(manager: *mut cfy_manager, instances: *mut cfy_array) -> cfy_status {
    unsafe {
        with_mut(manager, |owner| {
            output(instances, "instances")?.write(cfy_array::refill(&mut owner.ids, owner.manager.ids()));
            Ok(())
        })
    }
}

/// A new handle to the animation that an instance plays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_animation(
    manager: *const cfy_manager,
    instance: cfy_instance,
    animation: *mut *mut cfy_animation,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            output(animation, "animation")?.write(cfy_animation::give(owner.manager.animation(InstanceId(instance))?));
            Ok(())
        })
    }
}

/// Moves an instance to the latest version of a reloaded animation, as the next command or step would. Until then,
/// its state's action and frame may not be those that a cfy_animation describes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_take_latest_version(
    manager: *mut cfy_manager,
    instance: cfy_instance,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.take_latest_version(InstanceId(instance))?)) }
}

/// Moves an instance to one of the groups 0 to 255. It starts in group 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_group(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    group: u32,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.set_group(InstanceId(instance), group_numbered(group)?)?)) }
}

/// Sets the speed that multiplies that of each instance in a group; see cfy_manager_set_speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_group_speed(manager: *mut cfy_manager, group: u32, speed: f64) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            manager.set_group_speed(group_numbered(group)?, Speed::from_factor(speed)?);
            Ok(())
        })
    }
}

/// Pauses or resumes a group. Its instances keep their own pause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_group_paused(
    manager: *mut cfy_manager,
    group: u32,
    paused: bool,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            manager.set_group_paused(group_numbered(group)?, paused);
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_group(
    manager: *const cfy_manager,
    group: u32,
    speed: *mut f64,
    paused: *mut bool,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            let group = group_numbered(group)?;
            let paused = output(paused, "paused")?;
            answer(speed, "speed", owner.manager.group_speed(group).factor())?;
            paused.write(owner.manager.is_group_paused(group));
            Ok(())
        })
    }
}

/// All playback state as bytes, which any platform and any later release can restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_snapshot(
    manager: *const cfy_manager,
    snapshot: *mut *mut cfy_buffer,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            output(snapshot, "snapshot")?.write(buffer(owner.manager.snapshot()?));
            Ok(())
        })
    }
}

/// Replaces all playback state. Instances keep the ids they had; ids issued since stay stale. Animations are
/// looked for among those playing, then in `library`, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_restore(
    manager: *mut cfy_manager,
    data: *const c_void,
    size: usize,
    library: *const cfy_library,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let library = (!library.is_null()).then(|| borrow(library)).transpose()?;
            Ok(manager.restore(slice(data.cast(), size, "data")?, library.map(|owner| &owner.library))?)
        })
    }
}

/// A hash of all that decides what happens next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_hash(manager: *const cfy_manager, hash: *mut u64) -> cfy_status {
    unsafe { with(manager, |owner| answer(hash, "hash", owner.manager.state_hash()?)) }
}
