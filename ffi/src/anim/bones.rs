//! What a host needs to keep bone objects of its own, as cocos2d-x has them.

use celfray_anim::{InstanceId, JointPlace, ParentJoint};

use super::armature_data::cfy_key_data;
use super::manager::{cfy_manager, command};
use super::values::{cfy_affine, cfy_instance, small};
use crate::arguments::{Filled, answer, cfy_array, cfy_vec2, null, output};
use crate::guard::with;
use crate::status::cfy_status;

/// A bone in its armature's space. Bones do not inherit by matrix, so their children need more than `transform`. It never
/// grows.
#[repr(C)]
pub struct cfy_joint {
    /// From the bone to the armature.
    pub transform: cfy_affine,
    /// What the positions of its children count from.
    pub origin: cfy_vec2,
    /// The product of its scale and those above it, and the sum of their rotations.
    pub scale: cfy_vec2,
    pub angles: cfy_vec2,
}

/// As cfy_manager_get_nodes, as the keys alone have them: without overrides and added nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_keyed_nodes(
    manager: *const cfy_manager,
    instance: cfy_instance,
    nodes: *mut cfy_array,
) -> cfy_status {
    unsafe {
        with(manager, |owner| answer(nodes, "nodes", cfy_array::of(owner.manager.keyed_nodes(InstanceId(instance))?)))
    }
}

/// The key that one of an armature's own bones has last come to. `found` is false, and `key` untouched, for any other node
/// and if the movement has no key for it. Its strings live until the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_bone_key(
    manager: *const cfy_manager,
    instance: cfy_instance,
    node: u32,
    found: *mut bool,
    key: *mut cfy_key_data,
    size: usize,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            let found = output(found, "found")?;
            let key = Filled::new(key, size, "key")?;
            let in_force = owner.manager.bone_key(InstanceId(instance), small(node, "node")?)?;
            found.write(in_force.is_some());
            in_force.map_or(Ok(()), |(track, index)| key.write(cfy_key_data::lend(track, index)))
        })
    }
}

/// Where a bone lies in its instance's own space, whatever the placement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_joint(
    manager: *const cfy_manager,
    instance: cfy_instance,
    node: u32,
    joint: *mut cfy_joint,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            let place = owner.manager.joint_place(InstanceId(instance), small(node, "node")?)?;
            let JointPlace { transform, origin, scale, angles } = place;
            answer(
                joint,
                "joint",
                cfy_joint {
                    transform: transform.into(),
                    origin: origin.into(),
                    scale: scale.into(),
                    angles: angles.into(),
                },
            )
        })
    }
}

/// Has an armature's top bones go on from `joint`, as cocos2d-x nests armatures; null frees it. `own` is the inner
/// armature's own transform, which the engine applies inside each of its bones. Snapshots do not keep this.
/// cfy_manager_attach is the plain way to hang one instance on another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_parent_joint(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    joint: *const cfy_joint,
    own: *const cfy_affine,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let Some(&cfy_joint { transform, origin, scale, angles }) = joint.as_ref() else {
                return Ok(manager.set_parent_joint(InstanceId(instance), None)?);
            };
            let own = (*own.as_ref().ok_or_else(|| null("own"))?).into();
            let place = JointPlace {
                transform: transform.into(),
                origin: origin.into(),
                scale: scale.into(),
                angles: angles.into(),
            };
            Ok(manager.set_parent_joint(InstanceId(instance), Some(ParentJoint { place, own }))?)
        })
    }
}
