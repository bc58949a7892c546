//! Where instances stand, and what they touch.

use std::ffi::c_char;

use celfray_anim::{Blend, InstanceId, Placement, Vec2};

use super::manager::{cfy_manager, command};
use super::values::{cfy_color, cfy_instance, cfy_rect, spelling};
use crate::arguments::{
    Options, answer, bytes_of, cfy_array, cfy_vec2, fill, init, numbered, output, read_options, slice,
};
use crate::guard::{with, with_mut};
use crate::status::{Outcome, cfy_status};

pub const CFY_BLEND_NORMAL: i32 = 0;
pub const CFY_BLEND_ADD: i32 = 1;
pub const CFY_BLEND_MULTIPLY: i32 = 2;
pub const CFY_BLEND_SCREEN: i32 = 3;

/// An instance's place in the world, with the meaning that a cocos2d-x sprite gives each field.
#[repr(C)]
pub struct cfy_placement {
    pub size: u32,
    /// Higher is drawn later; among equals, the younger instance.
    pub z: i32,
    /// Your own.
    pub user: u64,
    pub position: cfy_vec2,
    /// A negative scale mirrors about the anchor.
    pub scale: cfy_vec2,
    /// 0 to 1 across the untrimmed frame. A frame's or an action's own anchor wins over it.
    pub anchor: cfy_vec2,
    /// Clockwise degrees.
    pub rotation: f32,
    pub tint: cfy_color,
    /// A CFY_BLEND constant.
    pub blend: i32,
    /// Nonzero mirrors the picture within its untrimmed box.
    pub flip_x: u32,
    pub flip_y: u32,
    pub visible: u32,
}

unsafe impl Options for cfy_placement {
    fn defaults(size: u32) -> Self {
        Self::new(&Placement::default(), size)
    }
}

impl cfy_placement {
    fn new(placement: &Placement, size: u32) -> Self {
        Self {
            size,
            z: placement.z,
            user: placement.user,
            position: placement.position.into(),
            scale: placement.scale.into(),
            anchor: placement.anchor.into(),
            rotation: placement.rotation,
            tint: placement.tint.into(),
            blend: placement.blend as i32,
            flip_x: placement.flip_x.into(),
            flip_y: placement.flip_y.into(),
            visible: placement.visible.into(),
        }
    }

    fn checked(&self) -> Outcome<Placement> {
        let mut placement = Placement::at(self.position.into());
        placement.scale = self.scale.into();
        placement.anchor = self.anchor.into();
        placement.rotation = self.rotation;
        placement.z = self.z;
        placement.user = self.user;
        placement.tint = self.tint.into();
        placement.flip_x = self.flip_x != 0;
        placement.flip_y = self.flip_y != 0;
        placement.visible = self.visible != 0;
        placement.blend = numbered(&Blend::ALL, self.blend, "blend")?;
        placement.check()?;
        Ok(placement)
    }
}

/// A named box of an instance's present frame, in the world.
#[repr(C)]
pub struct cfy_world_box {
    /// It lives until the next step.
    pub name: *const c_char,
    /// In order round it. They follow the instance's rotation.
    pub corners: [cfy_vec2; 4],
    /// The upright rectangle around them.
    pub bounds: cfy_rect,
}

unsafe fn ids<'a>(instances: *const cfy_instance, count: usize) -> Outcome<&'a [InstanceId]> {
    unsafe { slice(instances.cast(), count, "instances") }
}

/// Upright, white, visible and centred on the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_placement_init(placement: *mut cfy_placement, size: usize) -> cfy_status {
    unsafe { init(placement, size) }
}

/// Gives `count` instances a placement each. Only placed instances are drawn; the others cost no memory for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_place(
    manager: *mut cfy_manager,
    instances: *const cfy_instance,
    placements: *const cfy_placement,
    count: usize,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let ids = ids(instances, count)?;
            let stride = if count > 0 { read_options(placements, "placements")?.size as usize } else { 0 };
            let placement = |index: usize| read_options(placements.byte_add(index * stride), "placements")?.checked();
            for (index, &id) in ids.iter().enumerate() {
                manager.placement(id)?;
                placement(index)?;
            }
            ids.iter().enumerate().try_for_each(|(index, &id)| Ok(manager.place(id, placement(index)?)?))
        })
    }
}

/// Moves `count` instances, placing any that were not placed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_positions(
    manager: *mut cfy_manager,
    instances: *const cfy_instance,
    positions: *const cfy_vec2,
    count: usize,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            Ok(manager.set_positions(ids(instances, count)?, slice(positions.cast::<Vec2>(), count, "positions")?)?)
        })
    }
}

/// Sets the z of `count` instances, placing any that were not placed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_z_orders(
    manager: *mut cfy_manager,
    instances: *const cfy_instance,
    z_orders: *const i32,
    count: usize,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            Ok(manager.set_z_orders(ids(instances, count)?, slice(z_orders, count, "z_orders")?)?)
        })
    }
}

/// An instance's placement, ready to change and pass back; the defaults if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_placement(
    manager: *const cfy_manager,
    instance: cfy_instance,
    placement: *mut cfy_placement,
    size: usize,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            let found = owner.manager.placement(InstanceId(instance))?.copied().unwrap_or_default();
            fill(placement, size, "placement", cfy_placement::new(&found, size as u32))
        })
    }
}

/// Sets how many pixels of art make one unit of the world, as cocos2d-x's content scale factor does. Default 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_content_scale(manager: *mut cfy_manager, pixels_per_unit: f32) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.set_content_scale(pixels_per_unit)?)) }
}

/// The upright rectangle around what an instance shows, trimmed; all 0 for a blank frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_bounds(
    manager: *const cfy_manager,
    instance: cfy_instance,
    bounds: *mut cfy_rect,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            answer(bounds, "bounds", owner.manager.bounds(InstanceId(instance))?.unwrap_or_default().into())
        })
    }
}

/// As cfy_manager_get_bounds, round the pictures as they were before trimming: cocos2d-x's bounding box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_untrimmed_bounds(
    manager: *const cfy_manager,
    instance: cfy_instance,
    bounds: *mut cfy_rect,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            answer(bounds, "bounds", owner.manager.untrimmed_bounds(InstanceId(instance))?.unwrap_or_default().into())
        })
    }
}

/// Lends each cfy_world_box of an instance's present frame, until this is next called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_boxes(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    boxes: *mut cfy_array,
) -> cfy_status {
    unsafe {
        with_mut(manager, |cfy_manager { manager, boxes: lent, .. }| {
            let boxes = output(boxes, "boxes")?;
            manager.animation(InstanceId(instance))?;
            lent.clear();
            manager.for_each_box(InstanceId(instance), |found| {
                lent.push(cfy_world_box {
                    name: spelling(found.name),
                    corners: found.corners.map(Into::into),
                    bounds: found.bounds().into(),
                });
            })?;
            boxes.write(cfy_array::of(lent));
            Ok(())
        })
    }
}

/// Whether any box called `box_a` of one instance overlaps any called `box_b` of another, with rotation taken
/// exactly. A null name stands for the trimmed picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_overlaps(
    manager: *const cfy_manager,
    a: cfy_instance,
    box_a: *const c_char,
    b: cfy_instance,
    box_b: *const c_char,
    overlaps: *mut bool,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            let [box_a, box_b] =
                [box_a, box_b].map(|name| (!name.is_null()).then(|| bytes_of(name, "box").ok()).flatten());
            answer(overlaps, "overlaps", owner.manager.overlaps(InstanceId(a), box_a, InstanceId(b), box_b)?)
        })
    }
}
