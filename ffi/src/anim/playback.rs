//! The playback verbs.

use std::ffi::c_char;

use celfray_anim::{Direction, Ending, InstanceId, Play, Speed, Time};

use super::manager::{cfy_manager, command};
use super::values::{CFY_DEFAULT, CFY_NONE, cfy_instance, cfy_time, small};
use crate::arguments::{Options, bytes_of, fill, init, numbered, offer, read_options};
use crate::guard::with;
use crate::status::{Failure, Outcome, cfy_status};

/// Starts now, from the beginning, emptying the queue and ending a pause.
pub const CFY_START_NOW: i32 = 0;
/// As CFY_START_NOW, but leaves the instance alone if that action is under way.
pub const CFY_START_UNLESS_PLAYING: i32 = 1;
/// Starts after what is under way and queued, with the time left over. An endless action ends with its pass.
pub const CFY_START_QUEUED: i32 = 2;

/// Not started, or stopped by you.
pub const CFY_PHASE_STOPPED: i32 = 0;
pub const CFY_PHASE_PLAYING: i32 = 1;
pub const CFY_PHASE_FINISHED: i32 = 2;
/// Finished, and gone at the next advance.
pub const CFY_PHASE_DESPAWNING: i32 = 3;

/// An action to play. Each signed field but `start` defaults to CFY_DEFAULT: as its file says.
#[repr(C)]
pub struct cfy_play {
    pub size: u32,
    /// The action's index, if `action` is null. Default 0.
    pub action_index: u32,
    pub action: *const c_char,
    /// A CFY_START constant. Default CFY_START_NOW.
    pub start: i32,
    /// A CFY_DIRECTION constant.
    pub direction: i32,
    /// A number of passes up to 65535, or CFY_FOREVER.
    pub loops: i32,
    /// A CFY_ENDING constant. Setting it makes an endless action play once, unless `loops` is set.
    pub ending: i32,
    /// The frames to play, both included. Set both or neither.
    pub first_frame: i32,
    pub last_frame: i32,
    /// How long an armature takes to blend into the action before that starts. A queued action does not blend.
    pub blend_in: cfy_time,
    /// How long a node tree takes to fade from what it was playing, while both actions go on. It takes the place of
    /// `blend_in`. A skeleton's file has one for each action. A queued action does not fade.
    pub fade: cfy_time,
}

unsafe impl Options for cfy_play {
    fn defaults(size: u32) -> Self {
        let [direction, loops, ending, first_frame, last_frame] = [CFY_DEFAULT; 5];
        Self {
            size,
            action_index: 0,
            action: std::ptr::null(),
            start: CFY_START_NOW,
            direction,
            loops,
            ending,
            first_frame,
            last_frame,
            blend_in: CFY_DEFAULT.into(),
            fade: CFY_DEFAULT.into(),
        }
    }
}

impl cfy_play {
    pub unsafe fn resolve<'a>(&self) -> Outcome<Play<'a>> {
        let stated = |value: i32| (value != CFY_DEFAULT).then_some(value);
        let mut play = unsafe { named_or(self.action, small(self.action_index, "action_index")?) }?;
        play.direction =
            stated(self.direction).map(|value| numbered(&Direction::ALL, value, "direction")).transpose()?;
        play.ending = stated(self.ending).map(|value| numbered(&Ending::ALL, value, "ending")).transpose()?;
        play.loops = stated(self.loops).map(|loops| small(loops, "loops")).transpose()?;
        if stated(self.first_frame).or(stated(self.last_frame)).is_some() {
            play.range = Some(small(self.first_frame, "first_frame")?..=small(self.last_frame, "last_frame")?);
        }
        play.blend_in = (self.blend_in != i64::from(CFY_DEFAULT)).then_some(Time(self.blend_in));
        play.fade = (self.fade != i64::from(CFY_DEFAULT)).then_some(Time(self.fade));
        Ok(play)
    }
}

unsafe fn named_or<'a>(action: *const c_char, index: u16) -> Outcome<Play<'a>> {
    Ok(if action.is_null() { Play::index(index) } else { Play::named(unsafe { bytes_of(action, "action") }?) })
}

/// Where an instance is.
#[repr(C)]
pub struct cfy_state {
    /// The action's own time from its start: over all passes, or within the pass if it is endless.
    pub time: cfy_time,
    pub speed: f64,
    /// A CFY_PHASE constant.
    pub phase: i32,
    /// Nonzero if it is paused itself; its group may be too.
    pub paused: u32,
    pub action: u32,
    pub frame: u32,
    /// The index of its sprite in its animation, or CFY_NONE.
    pub sprite: u32,
    pub first_frame: u32,
    pub last_frame: u32,
    pub direction: i32,
    pub loops: i32,
    pub ending: i32,
    pub group: u32,
    /// Actions waiting their turn.
    pub queued: u32,
    /// What is left of an armature's blend, in the action's own time; 0 if there is none.
    pub blend_left: cfy_time,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_play_init(play: *mut cfy_play, size: usize) -> cfy_status {
    unsafe { init(play, size) }
}

/// Starts an action from its beginning, as its file says. A null `action` is the default one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_play(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    action: *const c_char,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.play(InstanceId(instance), named_or(action, 0)?)?)) }
}

/// Plays or queues an action. `started`, which may be null, is false only if CFY_START_UNLESS_PLAYING held back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_play_with(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    play: *const cfy_play,
    started: *mut bool,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let id = InstanceId(instance);
            let given = read_options(play, "play")?;
            let taken = match given.start {
                CFY_START_NOW => manager.play(id, given.resolve()?).map(|()| true),
                CFY_START_UNLESS_PLAYING => manager.play_unless_playing(id, given.resolve()?),
                CFY_START_QUEUED => manager.queue(id, given.resolve()?).map(|()| true),
                unknown => return Err(Failure::argument(format_args!("`start` has the unknown value {unknown}"))),
            }?;
            offer(started, || taken);
            Ok(())
        })
    }
}

/// Ends the action where it is and empties the queue. An action that restores does so now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_stop(manager: *mut cfy_manager, instance: cfy_instance) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.stop(InstanceId(instance))?)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_paused(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    paused: bool,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.set_paused(InstanceId(instance), paused)?)) }
}

/// Sets a speed from -1000 to 1000, which lasts from one action to the next. It is kept as the simplest ratio
/// that fits, so `1.0 / 3` is exactly a third. A negative speed rewinds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_speed(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    speed: f64,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.set_speed(InstanceId(instance), Speed::from_factor(speed)?)?)) }
}

/// Moves by hand, back if `frames` is negative, wrapping at the ends and firing markers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_step(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    frames: i32,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.step(InstanceId(instance), frames)?)) }
}

/// Goes to `time` from the start of the action, counting earlier passes. No marker fires.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_seek(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    time: cfy_time,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.seek(InstanceId(instance), Time(time))?)) }
}

/// Goes to the start of a frame in the present pass. No marker fires.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_seek_frame(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    frame: u32,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.seek_frame(InstanceId(instance), small(frame, "frame")?)?)) }
}

/// Stops an instance and shows `time` into an action (null for the default one). For following another
/// clock, such as a battle's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_pose(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    action: *const c_char,
    time: cfy_time,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.pose(InstanceId(instance), named_or(action, 0)?, Time(time))?)) }
}

/// As cfy_manager_pose, with a range, a direction or a number of passes. `start`, `blend_in` and `fade` are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_pose_with(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    play: *const cfy_play,
    time: cfy_time,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let given: cfy_play = read_options(play, "play")?;
            Ok(manager.pose(InstanceId(instance), given.resolve()?, Time(time))?)
        })
    }
}

/// Where an instance is; inside a step, at the time of the event being handled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_state(
    manager: *const cfy_manager,
    instance: cfy_instance,
    state: *mut cfy_state,
    size: usize,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            let status = owner.manager.status(InstanceId(instance))?;
            fill(
                state,
                size,
                "state",
                cfy_state {
                    time: status.time.0,
                    speed: status.speed.factor(),
                    phase: status.phase as i32,
                    paused: status.paused.into(),
                    action: status.action.into(),
                    frame: status.frame.into(),
                    sprite: status.sprite.unwrap_or(CFY_NONE),
                    first_frame: (*status.range.start()).into(),
                    last_frame: (*status.range.end()).into(),
                    direction: status.mode.direction as i32,
                    loops: status.mode.loops.into(),
                    ending: status.mode.ending as i32,
                    blend_left: status.blend_left.0,
                    group: status.group.0.into(),
                    queued: status.queued as u32,
                },
            )
        })
    }
}
