//! The nodes of an instance that is playing, and poses that follow the host's own clock.

use std::sync::atomic::AtomicBool;

use celfray_anim::{ArmatureQuirks, InstanceId, NodeChange, Pose, TimelineMove};

use super::animation::cfy_animation;
use super::manager::{cfy_manager, command};
use super::playback::cfy_play;
use super::rig::cfy_cue;
use super::stepping::between_steps;
use super::values::{cfy_affine, cfy_instance, small};
use crate::arguments::{Filled, answer, cfy_array, output, read_options};
use crate::guard::{destroy, give, owner, with, with_mut};
use crate::status::{Failure, Outcome, cfy_status};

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
    cues: Vec<cfy_cue>,
}
owner!(cfy_pose, "pose");

/// What a sample gave. It lives until the pose's next one.
#[repr(C)]
pub struct cfy_sample {
    /// A cfy_node_pose for each node.
    pub nodes: cfy_array,
    /// For each node, the CFY_PROPERTY bits that differ from the sample before, or at first from its rest.
    pub changed: *const u32,
    /// Of cfy_cue: what cfy_pose_move_timeline tells nested trees to play.
    pub cues: cfy_array,
}

impl cfy_sample {
    fn lend(pose: &Pose, cues: &[cfy_cue]) -> Self {
        Self { nodes: cfy_array::of(pose.nodes()), changed: pose.changed().as_ptr().cast(), cues: cfy_array::of(cues) }
    }
}

/// The timeline jumps, as on a play or at the end of a loop, and does not step.
pub const CFY_MOVE_SEEKS: u32 = 1;
/// An earlier move was a seek.
pub const CFY_MOVE_HAS_SOUGHT: u32 = 2;

/// A bone that a movement has no track for keeps the place, colour, z and blend that the last movement left it.
pub const CFY_QUIRK_KEEPS_UNDRIVEN_BONES: u32 = 1;
/// A blend starts from the pose on show less each bone's own place, and a movement that follows itself waits on
/// its first pose. Until the blend ends, each bone keeps its z and its blend mode, and one with a single key
/// stays as it was.
pub const CFY_QUIRK_BLENDS_WITHOUT_REST_POSE: u32 = 2;
/// The keys of a JSON file from before version 1.1 have no colour or opacity.
pub const CFY_QUIRK_DROPS_EARLY_COLORS: u32 = 4;

/// Whether each of `known` is among `bits`, which must have no other.
fn flags<const N: usize>(bits: u32, known: [u32; N], name: &str) -> Outcome<[bool; N]> {
    if bits & !known.iter().sum::<u32>() != 0 {
        return Err(Failure::argument(format_args!("`{name}` has unknown bits: {bits:#x}")));
    }
    Ok(known.map(|bit| bits & bit != 0))
}

/// Lends a cfy_node_pose for each of an instance's nodes; none for a clip. The list is live, and lasts until
/// the instance is despawned, restored or reloaded, or its overrides change.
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

/// From the own space of a node or a named part, with its anchor as origin, to the world: what a weapon hangs on a hand by.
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

/// Has an armature do as cocos2d-x's does where that is not what its file states. `quirks` are CFY_QUIRK bits; the
/// default is none. Snapshots do not keep them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_armature_quirks(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    quirks: u32,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let known =
                [CFY_QUIRK_KEEPS_UNDRIVEN_BONES, CFY_QUIRK_BLENDS_WITHOUT_REST_POSE, CFY_QUIRK_DROPS_EARLY_COLORS];
            let [keeps_undriven_bones, blends_without_rest_pose, drops_early_colors] = flags(quirks, known, "quirks")?;
            let quirks = ArmatureQuirks { keeps_undriven_bones, blends_without_rest_pose, drops_early_colors };
            Ok(manager.set_armature_quirks(InstanceId(instance), quirks)?)
        })
    }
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
            output(pose, "pose")?.write(give(cfy_pose {
                poisoned: false.into(),
                pose: Pose::new(&animation.latest())?,
                cues: Vec::new(),
            }));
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
            sample.write(cfy_sample::lend(pose, &[]))
        })
    }
}

/// Lists as changed exactly the values that cocos2d-x's ActionTimeline sets when it moves between two frames of a
/// scene; the others are not up to date. `from` is negative for its first move, and `how` has CFY_MOVE bits. The
/// result depends on no earlier call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_pose_move_timeline(
    pose: *mut cfy_pose,
    from: f32,
    to: f32,
    how: u32,
    sample: *mut cfy_sample,
    size: usize,
) -> cfy_status {
    unsafe {
        with_mut(pose, |cfy_pose { pose, cues, .. }| {
            let sample = Filled::new(sample, size, "sample")?;
            let [seeks, has_sought] = flags(how, [CFY_MOVE_SEEKS, CFY_MOVE_HAS_SOUGHT], "how")?;
            let from = if from < 0.0 { None } else { Some(from) };
            let given = pose.move_timeline(&TimelineMove { from, to, seeks, has_sought })?;
            *cues = given.into_iter().map(Into::into).collect();
            sample.write(cfy_sample::lend(pose, cues))
        })
    }
}
