//! A clock without a manager, and the frames that it plays.

use std::sync::atomic::AtomicBool;

use celfray_anim::{Direction, FrameSpan, Passes, Speed, StandaloneClock, Stop, Time, Timing};

use super::values::{CFY_NONE, cfy_time, small};
use crate::arguments::{Options, answer, init, null, numbered, output, read_options, slice};
use crate::guard::{destroy, give, owner, with};
use crate::status::{CFY_OK, Failure, Outcome, cfy_status};

/// The lengths of some frames. It never changes, and any number of clocks and threads may share it.
pub struct cfy_timing {
    poisoned: AtomicBool,
    timing: Timing,
}
owner!(cfy_timing, "timing");

/// What a clock is to play.
#[repr(C)]
pub struct cfy_passes {
    pub size: u32,
    /// The range of frames, both included. Default 0 and 0.
    pub first_frame: u32,
    pub last_frame: u32,
    /// A frame of the range that is on show already. With the default, CFY_NONE, the first run enters the range.
    pub from_frame: u32,
    /// A CFY_DIRECTION constant. Default forward.
    pub direction: i32,
    /// The number of passes, or CFY_FOREVER. Default 1.
    pub loops: u32,
}

unsafe impl Options for cfy_passes {
    fn defaults(size: u32) -> Self {
        Self { size, first_frame: 0, last_frame: 0, from_frame: CFY_NONE, direction: 0, loops: 1 }
    }
}

unsafe fn read_passes(passes: *const cfy_passes) -> Outcome<Passes> {
    let passes = unsafe { read_options(passes, "passes") }?;
    Ok(Passes {
        first: small(passes.first_frame, "first_frame")?,
        last: small(passes.last_frame, "last_frame")?,
        from: (passes.from_frame != CFY_NONE).then(|| small(passes.from_frame, "from_frame")).transpose()?,
        direction: numbered(&Direction::ALL, passes.direction, "direction")?,
        loops: passes.loops,
    })
}

/// It has reached the time that it was given.
pub const CFY_STOP_CAUGHT_UP: i32 = 0;
/// It has entered a frame that stops it.
pub const CFY_STOP_FRAME: i32 = 1;
/// The same, and that frame begins another pass.
pub const CFY_STOP_LOOP: i32 = 2;
/// The last frame's time is up.
pub const CFY_STOP_FINISHED: i32 = 3;

/// The clock that instances have, for a host that steps each of its players by itself. It is a plain value that you
/// keep and may copy, and it never grows. Only read its fields. Its time is your own count, from 0 at cfy_clock_start.
#[repr(C)]
pub struct cfy_clock {
    /// Before this time, cfy_clock_run has nothing to do and need not be called.
    pub due: cfy_time,
    /// When the frame on show was entered; once finished, when the last one ended.
    pub entered: cfy_time,
    pub frame: u16,
    /// Why the last run returned: a CFY_STOP constant.
    pub stop: i16,
    pub private_mark: u32,
    pub private_state: [u64; 6],
}

/// Tells a started clock from memory that was never set up.
const STARTED: u32 = 0x6366_7963;

// It has no padding, so every word stays a number.
const _: () = assert!(
    size_of::<StandaloneClock>() == size_of::<[u64; 6]>() && align_of::<StandaloneClock>() <= align_of::<u64>()
);

impl cfy_clock {
    /// Brings the fields that the host reads up to date.
    fn publish(&mut self, stop: Stop, span: FrameSpan) {
        self.due = span.due.map_or(cfy_time::MAX, |due| due.0);
        self.entered = span.entered.0;
        self.frame = span.frame;
        self.stop = stop as i16;
    }

    fn state_mut(&mut self) -> &mut StandaloneClock {
        unsafe { &mut *self.private_state.as_mut_ptr().cast() }
    }
}

unsafe fn started<'a>(clock: *const cfy_clock) -> Outcome<&'a StandaloneClock> {
    let clock = unsafe { clock.as_ref() }.ok_or_else(|| null("clock"))?;
    if clock.private_mark != STARTED {
        return Err(Failure::argument("`clock` was not set up by cfy_clock_start"));
    }
    Ok(unsafe { &*clock.private_state.as_ptr().cast() })
}

unsafe fn change(
    clock: *mut cfy_clock,
    timing: *const cfy_timing,
    work: impl FnOnce(&mut StandaloneClock, &Timing) -> Outcome<Stop>,
) -> cfy_status {
    unsafe {
        with(timing, |timing| {
            started(clock)?;
            let clock = &mut *clock;
            let stop = work(clock.state_mut(), &timing.timing)?;
            let span = clock.state_mut().span();
            clock.publish(stop, span);
            Ok(())
        })
    }
}

/// `count` frames, up to 65535. Each has a length of up to an hour, and a flag that is nonzero if it stops a run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_timing_create(
    lengths: *const cfy_time,
    stops: *const u8,
    count: usize,
    timing: *mut *mut cfy_timing,
) -> cfy_status {
    crate::guard::guard(|| unsafe {
        let frames = slice(lengths, count, "lengths")?.iter().zip(slice(stops, count, "stops")?);
        let made = Timing::new(frames.map(|(&length, &stops)| (Time(length), stops != 0)))?;
        output(timing, "timing")?.write(give(cfy_timing { poisoned: false.into(), timing: made }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_timing_destroy(timing: *mut cfy_timing) {
    unsafe { destroy(timing) }
}

/// How long `passes` take from their start. Endless ones count as 51 years, which is the most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_timing_get_length(
    timing: *const cfy_timing,
    passes: *const cfy_passes,
    length: *mut cfy_time,
) -> cfy_status {
    unsafe { with(timing, |timing| answer(length, "length", read_passes(passes)?.length(&timing.timing)?.0)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_passes_init(passes: *mut cfy_passes, size: usize) -> cfy_status {
    unsafe { init(passes, size) }
}

/// Sets a clock up at time 0 and normal speed. Pass the same `timing` to its later calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_clock_start(
    clock: *mut cfy_clock,
    timing: *const cfy_timing,
    passes: *const cfy_passes,
) -> cfy_status {
    unsafe {
        with(timing, |timing| {
            let state = StandaloneClock::start(&timing.timing, &read_passes(passes)?)?;
            let blank =
                cfy_clock { due: 0, entered: 0, frame: 0, stop: 0, private_mark: STARTED, private_state: [0; 6] };
            let clock = output(clock, "clock")?.write(blank);
            clock.private_state.as_mut_ptr().cast::<StandaloneClock>().write(state);
            clock.publish(Stop::CaughtUp, state.span());
            Ok(())
        })
    }
}

/// Moves to other passes, which may be of another timing. The frame that it lands on ends when the present one would have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_clock_go_on_with(
    clock: *mut cfy_clock,
    timing: *const cfy_timing,
    passes: *const cfy_passes,
) -> cfy_status {
    unsafe {
        change(clock, timing, |clock, timing| {
            clock.go_on_with(timing, &read_passes(passes)?)?;
            Ok(Stop::CaughtUp)
        })
    }
}

/// Changes its speed at the time `now`. The speed is as for cfy_manager_set_speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_clock_set_speed(
    clock: *mut cfy_clock,
    timing: *const cfy_timing,
    speed: f64,
    now: cfy_time,
) -> cfy_status {
    unsafe {
        change(clock, timing, |clock, timing| {
            clock.set_speed(timing, Speed::from_factor(speed)?, Time(now))?;
            Ok(Stop::CaughtUp)
        })
    }
}

/// Runs towards the time `now`, as far as the next frame that stops it. Call it until `due` is later than `now`, or it
/// has finished. After 4096 frames without catching up, it skips whole passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_clock_run(clock: *mut cfy_clock, timing: *const cfy_timing, now: cfy_time) -> cfy_status {
    // Each drop-in action calls this for each of its frames, and the guard would triple the cost of the common case.
    if let Some((clock, timing)) = unsafe { clock.as_mut().zip(timing.as_ref()) }
        && clock.private_mark == STARTED
        && let Some((stop, span)) = clock.state_mut().run_one_frame(&timing.timing, Time(now))
    {
        clock.publish(stop, span);
        return CFY_OK;
    }
    unsafe { change(clock, timing, |clock, timing| Ok(clock.run(timing, Time(now))?)) }
}

/// The frame on show at the time `now`, plus the part of the way to the next: 2.5 is half way through frame 2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_clock_get_position(
    clock: *const cfy_clock,
    timing: *const cfy_timing,
    now: cfy_time,
    position: *mut f32,
) -> cfy_status {
    unsafe { with(timing, |timing| answer(position, "position", started(clock)?.position(&timing.timing, Time(now))?)) }
}
