//! Further actions on one node tree, over its own.

use celfray_anim::{InstanceId, Time};

use super::manager::{cfy_manager, command};
use super::playback::{CFY_PHASE_STOPPED, CFY_START_NOW, cfy_play};
use super::values::{CFY_NONE, cfy_instance, cfy_time, small};
use crate::arguments::{offer, read_options, slice};
use crate::guard::with;
use crate::status::{Failure, Outcome, cfy_status};

fn layer_numbered(layer: u32) -> Outcome<u8> {
    layer.try_into().map_err(|_| Failure::argument(format_args!("there is no layer {layer}")))
}

/// Plays an action on a layer from 1 to 15, over the instance's own action and the lower layers. It moves only what it has
/// keys for, at the instance's speed. With CFY_ENDING_RESTORE it fades out at its end as it faded in; else its last frame
/// stays. `start` must be CFY_START_NOW.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_play_layer(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    layer: u32,
    play: *const cfy_play,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let given: cfy_play = read_options(play, "play")?;
            if given.start != CFY_START_NOW {
                return Err(Failure::argument("a layer has no queue: `start` must be CFY_START_NOW"));
            }
            Ok(manager.play_layer(InstanceId(instance), layer_numbered(layer)?, given.resolve()?)?)
        })
    }
}

/// Fades out what a layer plays. Its weight and its mask stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_stop_layer(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    layer: u32,
    fade: cfy_time,
) -> cfy_status {
    unsafe {
        command(manager, |manager| Ok(manager.stop_layer(InstanceId(instance), layer_numbered(layer)?, Time(fade))?))
    }
}

/// Sets how far a layer moves the pose toward its own, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_layer_weight(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    layer: u32,
    weight: f32,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            Ok(manager.set_layer_weight(InstanceId(instance), layer_numbered(layer)?, weight)?)
        })
    }
}

/// Lets a layer move only `nodes` and all under them. A `count` of 0 lets it move all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_layer_mask(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    layer: u32,
    nodes: *const u32,
    count: usize,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let nodes = slice(nodes, count, "nodes")?.iter().map(|&node| small(node, "nodes"));
            Ok(manager.set_layer_mask(
                InstanceId(instance),
                layer_numbered(layer)?,
                &nodes.collect::<Outcome<Vec<u16>>>()?,
            )?)
        })
    }
}

/// The action that a layer was last told to play, and a CFY_PHASE constant; once it is stopped, CFY_NONE and
/// CFY_PHASE_STOPPED. Either may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_layer(
    manager: *const cfy_manager,
    instance: cfy_instance,
    layer: u32,
    action: *mut u32,
    phase: *mut i32,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            let found = owner.manager.layer_action(InstanceId(instance), layer_numbered(layer)?)?;
            offer(action, || found.map_or(CFY_NONE, |(action, _)| action.into()));
            offer(phase, || found.map_or(CFY_PHASE_STOPPED, |(_, phase)| phase as i32));
            Ok(())
        })
    }
}
