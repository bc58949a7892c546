//! Drawing an animation with pictures of the host's own.

use super::animation::cfy_animation;
use super::manager::{cfy_manager, command};
use super::source::copy_sprite;
use super::values::cfy_sprite;
use crate::arguments::{cfy_array, output, read_options, slice};
use crate::guard::{with, with_mut};
use crate::status::{CFY_ERROR_NOT_FOUND, Failure, cfy_status};

/// The sprites that some instances of one animation are drawn with: at first, the animation's own.
#[repr(C)]
pub struct cfy_sprite_set {
    /// Never 0, and never reused.
    pub id: u64,
    /// That of the version of the animation that its instances play; see cfy_animation_info.
    pub identity: u64,
    /// With those that take a skin or a display from it. Without any, the set ends when the next step begins.
    pub instance_count: u32,
}

/// Lends every cfy_sprite_set, until this is next called. A spawn, a restore or a reload starts one for an
/// animation that has no open one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_sprite_sets(manager: *mut cfy_manager, sets: *mut cfy_array) -> cfy_status {
    unsafe {
        with_mut(manager, |owner| {
            let lent = owner.manager.sprite_sets().map(|set| cfy_sprite_set {
                id: set.id,
                identity: set.animation.identity(),
                instance_count: set.instances,
            });
            output(sets, "sets")?.write(cfy_array::refill(&mut owner.sprite_sets, lent));
            Ok(())
        })
    }
}

/// A new handle to the animation of a sprite set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_sprite_set_animation(
    manager: *const cfy_manager,
    set: u64,
    animation: *mut *mut cfy_animation,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            let missing = || Failure::new(CFY_ERROR_NOT_FOUND, format_args!("there is no sprite set {set}"));
            let found = owner.manager.sprite_sets().find(|known| known.id == set).ok_or_else(missing)?;
            output(animation, "animation")?.write(cfy_animation::give(found.animation));
            Ok(())
        })
    }
}

/// Has a set's instances drawn and measured with copies of `sprites`: a pointer for each sprite of its animation,
/// read as by cfy_sink_sprite. Snapshots do not keep them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_replace_sprites(
    manager: *mut cfy_manager,
    set: u64,
    sprites: *const *const cfy_sprite,
    count: usize,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let copy = |&sprite| copy_sprite(&read_options(sprite, "sprites")?);
            let copies = slice(sprites, count, "sprites")?.iter().map(copy).collect::<Result<_, _>>()?;
            Ok(manager.replace_sprites(set, copies)?)
        })
    }
}

/// Keeps a set to the instances that it has. The next one of its animation starts a new set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_close_sprite_set(manager: *mut cfy_manager, set: u64) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.close_sprite_set(set)?)) }
}
