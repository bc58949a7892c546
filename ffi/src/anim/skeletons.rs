//! What only skeletons have: skins of their own, IKs and slots.

use std::ffi::c_char;
use std::ptr;

use celfray_anim::{InstanceId, Name, SlotShape};

use super::animation::cfy_animation;
use super::manager::{cfy_manager, command};
use super::values::{cfy_color, cfy_instance, spelling};
use crate::arguments::{answer, bytes_of, cfy_array, cfy_vec2, output};
use crate::guard::{with, with_mut};
use crate::status::{Failure, Outcome, cfy_status};

/// What one slot of a skeleton shows.
#[repr(C)]
pub struct cfy_slot {
    /// The name of its display; null if it shows nothing.
    pub display: *const c_char,
    /// A cfy_vec2 for each, in the world: a mesh's in its file's order, a bounding box's outline, or the corners of a trimmed
    /// picture.
    pub vertices: cfy_array,
    /// For a mesh, three uint16_t indices into `vertices` for each triangle.
    pub triangles: cfy_array,
    pub node: u32,
    /// Its own colour and opacity.
    pub color: cfy_color,
}

impl From<&SlotShape> for cfy_slot {
    fn from(shape: &SlotShape) -> Self {
        Self {
            display: shape.display.as_ref().map_or(ptr::null(), spelling),
            vertices: cfy_array::of(&shape.vertices),
            triangles: cfy_array::of(&shape.triangles),
            node: shape.node.into(),
            color: shape.color.into(),
        }
    }
}

fn nth<'a>(mut names: impl Iterator<Item = &'a Name>, index: u32, noun: &str) -> Outcome<*const c_char> {
    names.nth(index as usize).map(spelling).ok_or_else(|| Failure::argument(format_args!("there is no {noun} {index}")))
}

/// The name of one of a skeleton's skins. The default one is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_skin(
    animation: *const cfy_animation,
    skin: u32,
    name: *mut *const c_char,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            answer(name, "name", nth(animation.lending().require_rig()?.skins(), skin, "skin")?)
        })
    }
}

/// The name of one of a skeleton's IKs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_ik(
    animation: *const cfy_animation,
    ik: u32,
    name: *mut *const c_char,
) -> cfy_status {
    unsafe {
        with(animation, |animation| answer(name, "name", nth(animation.lending().require_rig()?.iks(), ik, "IK")?))
    }
}

/// Dresses a skeleton in one of its file's own skins. Slots that it lacks keep the default's displays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_choose_skin(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    skin: *const c_char,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.choose_skin(InstanceId(instance), bytes_of(skin, "skin")?)?)) }
}

/// Holds the target of one of a skeleton's IKs at a point of the skeleton's own space. A null `point` gives it back to its keys.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_ik_target(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    ik: *const c_char,
    point: *const cfy_vec2,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            Ok(manager.set_ik_target(
                InstanceId(instance),
                bytes_of(ik, "ik")?,
                point.as_ref().map(|&point| point.into()),
            )?)
        })
    }
}

/// Lends a cfy_slot for each slot of a skeleton and of those on show in it, back to front, until this is next called. Any other
/// instance has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_slots(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    slots: *mut cfy_array,
) -> cfy_status {
    unsafe {
        with_mut(manager, |cfy_manager { manager, shapes, slots: lent, .. }| {
            let slots = output(slots, "slots")?;
            *shapes = manager.slot_shapes(InstanceId(instance))?;
            slots.write(cfy_array::refill(lent, shapes.iter().map(cfy_slot::from)));
            Ok(())
        })
    }
}
