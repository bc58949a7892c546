//! The nodes of an instance that is playing, and poses that follow the host's own clock.

use std::sync::atomic::AtomicBool;

use celfray_anim::{InstanceId, NodeChange, Pose};

use super::animation::cfy_animation;
use super::manager::{cfy_manager, command};
use super::playback::cfy_play;
use super::stepping::between_steps;
use super::values::{cfy_affine, cfy_instance, small};
use crate::arguments::{Filled, answer, cfy_array, output, read_options};
use crate::guard::{destroy, give, owner, with, with_mut};
use crate::status::cfy_status;

/// Some of a node's values are new.
#[repr(C)]
pub struct cfy_node_change {
    pub instance: cfy_instance,
    pub node: u32,
    /// CFY_PROPERTY bits.
    pub properties: u32,
}

// The core's list is lent as it is.
const _: () = assert!(size_of::<cfy_node_change>() == size_of::<NodeChange>());

/// The node values of one animation, for a clock of your own. It keeps to the version it was made from.
pub struct cfy_pose {
    poisoned: AtomicBool,
    pose: Pose,
}
owner!(cfy_pose, "pose");

/// What a sample gave. It lives until the pose's next one.
#[repr(C)]
pub struct cfy_sample {
    /// A cfy_node_pose for each node.
    pub nodes: cfy_array,
    /// For each node, the CFY_PROPERTY bits that differ from the sample before, or at first from its rest.
    pub changed: *const u32,
}

/// Lends a cfy_node_pose for each of an instance's nodes; none for a clip. The list is live, and lasts until
/// the instance is despawned, restored or reloaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_nodes(
    manager: *const cfy_manager,
    instance: cfy_instance,
    nodes: *mut cfy_array,
) -> cfy_status {
    unsafe { with(manager, |owner| answer(nodes, "nodes", cfy_array::of(owner.manager.nodes(InstanceId(instance))?))) }
}

/// Lends a cfy_node_change for each node that the last step changed, counting spawns and commands before it.
/// Those of one instance stand together. The list lives until the next step, whatever else you call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_node_changes(
    manager: *const cfy_manager,
    changes: *mut cfy_array,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            between_steps(&owner.manager)?;
            answer(changes, "changes", cfy_array::of(owner.manager.node_changes()))
        })
    }
}

/// From a node's own space, with its anchor as origin, to the world: what a weapon hangs on a hand by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_node_transform(
    manager: *const cfy_manager,
    instance: cfy_instance,
    node: u32,
    transform: *mut cfy_affine,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            answer(
                transform,
                "transform",
                owner.manager.node_transform(InstanceId(instance), small(node, "node")?)?.into(),
            )
        })
    }
}

/// Has a scene sampled between its frames, for slow motion and fast screens. Events stay on whole frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_smooth(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    smooth: bool,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.set_smooth(InstanceId(instance), smooth)?)) }
}

/// Plays an action of the tree that a node stands for, at once, until a key of the outer one says otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_play_nested(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    node: u32,
    play: *const cfy_play,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            Ok(manager.play_nested(
                InstanceId(instance),
                small(node, "node")?,
                read_options(play, "play")?.resolve()?,
            )?)
        })
    }
}

/// Makes a pose with no key applied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_pose_create(animation: *const cfy_animation, pose: *mut *mut cfy_pose) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            output(pose, "pose")?
                .write(give(cfy_pose { poisoned: false.into(), pose: Pose::new(animation.latest())? }));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_pose_destroy(pose: *mut cfy_pose) {
    unsafe { destroy(pose) }
}

/// Shows a frame, which may lie between two, of an action. Nested trees stay as they are. With `all`, every
/// value that keys drive counts as changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_pose_sample(
    pose: *mut cfy_pose,
    action: u32,
    frame: f32,
    all: bool,
    sample: *mut cfy_sample,
    size: usize,
) -> cfy_status {
    unsafe {
        with_mut(pose, |cfy_pose { pose, .. }| {
            let sample = Filled::new(sample, size, "sample")?;
            pose.sample(small(action, "action")?, frame)?;
            if all {
                pose.touch_animated();
            }
            sample.write(cfy_sample { nodes: cfy_array::of(pose.nodes()), changed: pose.changed().as_ptr().cast() })
        })
    }
}
