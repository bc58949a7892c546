//! Animations built in code.

use std::ffi::c_char;
use std::sync::atomic::AtomicBool;

use celfray_anim::{
    ActionDef, AnimationDef, Direction, Ending, FrameDef, FrameLength, ImageRef, Mode, PartDef, Rect, Time, Vec2,
};

use super::values::{cfy_rect, cfy_time, name, small};
use crate::arguments::{Options, cfy_vec2, init, numbered, output, read_options, text};
use crate::guard::{destroy, give, guard, owner, with_mut};
use crate::status::{CFY_ERROR_NOT_FOUND, Failure, Outcome, cfy_status};

/// An animation in the making; cfy_library_define compiles it. An action is created by the first call
/// that names it, looping at the library's default rate, and the first action is the default.
pub struct cfy_builder {
    poisoned: AtomicBool,
    pub definition: AnimationDef,
}
owner!(cfy_builder, "builder");

#[repr(C)]
pub struct cfy_action_options {
    pub size: u32,
    /// Frames a second; 0 makes it a still. Default CFY_DEFAULT: as it is.
    pub fps: f32,
    /// A CFY_DIRECTION constant. Default forward.
    pub direction: i32,
    /// Its number of passes. Default CFY_DEFAULT: one if it has an ending, else CFY_FOREVER.
    pub loops: i32,
    /// A CFY_ENDING constant. Default CFY_DEFAULT: CFY_ENDING_NEXT if `next` is set, else none.
    pub ending: i32,
    /// Nonzero if `anchor` counts.
    pub has_anchor: u32,
    pub anchor: cfy_vec2,
    /// The action that CFY_ENDING_NEXT leads to, or null.
    pub next: *const c_char,
}

unsafe impl Options for cfy_action_options {
    fn defaults(size: u32) -> Self {
        Self {
            size,
            fps: -1.0,
            direction: 0,
            loops: -1,
            ending: -1,
            has_anchor: 0,
            anchor: Vec2::HALF.into(),
            next: std::ptr::null(),
        }
    }
}

/// Changes an action, creating it only if the change succeeds.
unsafe fn change_action(
    builder: *mut cfy_builder,
    action: *const c_char,
    change: impl Fn(&mut ActionDef) -> Outcome,
) -> cfy_status {
    unsafe {
        with_mut(builder, |builder| {
            let action = name(action, "action")?;
            if !builder.definition.has_action(&action) {
                change(AnimationDef::default().action(action.clone()))?;
            }
            change(builder.definition.action(action))
        })
    }
}

unsafe fn change_frame(
    builder: *mut cfy_builder,
    action: *const c_char,
    frame: u32,
    change: impl FnOnce(&mut FrameDef) -> Outcome,
) -> cfy_status {
    unsafe {
        with_mut(builder, |builder| {
            let action = name(action, "action")?;
            if !builder.definition.has_action(&action) {
                return Err(Failure::new(CFY_ERROR_NOT_FOUND, format_args!("action `{action}` has no frames yet")));
            }
            change(builder.definition.action(action).frame(frame as usize)?)
        })
    }
}

fn finite(numbers: &[f32]) -> Outcome {
    numbers
        .iter()
        .all(|number| number.is_finite())
        .then_some(())
        .ok_or_else(|| Failure::argument("a number is NaN or infinite"))
}

fn finite_rect(rect: cfy_rect) -> Outcome<Rect> {
    finite(&[rect.x, rect.y, rect.width, rect.height]).map(|()| rect.into())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_action_options_init(options: *mut cfy_action_options, size: usize) -> cfy_status {
    unsafe { init(options, size) }
}

/// `name` is what the library will cache the animation under.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_create(name: *const c_char, builder: *mut *mut cfy_builder) -> cfy_status {
    unsafe {
        guard(|| {
            let definition = AnimationDef::new(text(name, "name")?);
            output(builder, "builder")?.write(give(cfy_builder { poisoned: false.into(), definition }));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_destroy(builder: *mut cfy_builder) {
    unsafe { destroy(builder) }
}

/// Sets how an action plays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_set_action(
    builder: *mut cfy_builder,
    action: *const c_char,
    options: *const cfy_action_options,
) -> cfy_status {
    unsafe {
        change_action(builder, action, |action| {
            let options = read_options(options, "options")?;
            let ending = match options.ending {
                -1 => (!options.next.is_null()).then_some(Ending::Next),
                stated => Some(numbered(&Ending::ALL, stated, "ending")?),
            };
            let mode = Mode {
                direction: numbered(&Direction::ALL, options.direction, "direction")?,
                loops: if options.loops == -1 { ending.is_some().into() } else { small(options.loops, "loops")? },
                ending: ending.unwrap_or_default(),
            };
            finite(&[options.anchor.x, options.anchor.y])?;
            if options.fps != -1.0 {
                action.set_fps(options.fps.into())?;
            }
            action.mode = mode;
            action.next = name(options.next, "next").ok();
            action.anchor = (options.has_anchor != 0).then(|| options.anchor.into());
            Ok(())
        })
    }
}

/// Appends the atlas frame called `frame`; "" is a blank frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_add_frame(
    builder: *mut cfy_builder,
    action: *const c_char,
    frame: *const c_char,
) -> cfy_status {
    unsafe {
        change_action(builder, action, |action| {
            action.add_frame(name(frame, "frame")?);
            Ok(())
        })
    }
}

/// Appends the atlas frames that a pattern such as "run_%03d.png" names, from `first` to `last` either way.
/// With `allow_gaps`, those that no atlas has are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_add_pattern(
    builder: *mut cfy_builder,
    action: *const c_char,
    pattern: *const c_char,
    first: u32,
    last: u32,
    allow_gaps: bool,
) -> cfy_status {
    unsafe {
        change_action(builder, action, |action| {
            Ok(action.add_pattern(name(pattern, "pattern")?, first..=last, allow_gaps).map(drop)?)
        })
    }
}

/// Appends a loose image: `rect` of it in pixels from the top left, or all of it if that is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_add_image(
    builder: *mut cfy_builder,
    action: *const c_char,
    path: *const c_char,
    rect: *const cfy_rect,
) -> cfy_status {
    unsafe {
        change_action(builder, action, |action| {
            let rect = rect.as_ref().copied().map(finite_rect).transpose()?;
            action.add_frame(ImageRef::File { path: text(path, "path")?.into(), rect });
            Ok(())
        })
    }
}

/// Appends `count` equal cells of an image, in rows of `columns`, and sets the rate. An `fps` of 0 makes a still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_add_grid(
    builder: *mut cfy_builder,
    action: *const c_char,
    path: *const c_char,
    count: u32,
    columns: u32,
    fps: f32,
) -> cfy_status {
    unsafe {
        change_action(builder, action, |action| {
            Ok(action.add_grid(text(path, "path")?, count, columns, Some(fps.into())).map(drop)?)
        })
    }
}

/// Shows a frame for `duration`, whatever the action's rate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_set_duration(
    builder: *mut cfy_builder,
    action: *const c_char,
    frame: u32,
    duration: cfy_time,
) -> cfy_status {
    unsafe {
        change_frame(builder, action, frame, |frame| {
            if duration < 0 {
                return Err(Failure::argument("`duration` is negative"));
            }
            frame.length = FrameLength::Exactly(Time(duration));
            Ok(())
        })
    }
}

/// Adds an event that fires whenever a frame is entered. `payload` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_add_marker(
    builder: *mut cfy_builder,
    action: *const c_char,
    frame: u32,
    marker: *const c_char,
    payload: *const c_char,
) -> cfy_status {
    unsafe {
        change_frame(builder, action, frame, |frame| {
            frame.add_marker(name(marker, "marker")?, name(payload, "payload").unwrap_or_default());
            Ok(())
        })
    }
}

/// Adds a named box, in pixels from the centre of the frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_add_box(
    builder: *mut cfy_builder,
    action: *const c_char,
    frame: u32,
    box_name: *const c_char,
    rect: cfy_rect,
) -> cfy_status {
    unsafe {
        change_frame(builder, action, frame, |frame| {
            frame.add_box(name(box_name, "box_name")?, finite_rect(rect)?);
            Ok(())
        })
    }
}

/// Draws the atlas frame `slice` over a frame, at `offset` from its centre, turned clockwise by `degrees`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_add_part(
    builder: *mut cfy_builder,
    action: *const c_char,
    frame: u32,
    slice: *const c_char,
    offset: cfy_vec2,
    degrees: f32,
    flip_x: bool,
    flip_y: bool,
) -> cfy_status {
    unsafe {
        change_frame(builder, action, frame, |frame| {
            finite(&[offset.x, offset.y, degrees])?;
            let mut part = PartDef::new(name(slice, "slice")?, offset.into());
            part.rotation = degrees;
            part.flip_x = flip_x;
            part.flip_y = flip_y;
            frame.parts.push(part);
            Ok(())
        })
    }
}

/// Gives a name, by which overrides find it, to the part that a frame got last; without parts, to the frame's own picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_builder_set_slot(
    builder: *mut cfy_builder,
    action: *const c_char,
    frame: u32,
    slot: *const c_char,
) -> cfy_status {
    unsafe {
        change_frame(builder, action, frame, |frame| {
            *frame.parts.last_mut().map_or(&mut frame.slot, |part| &mut part.slot) = Some(name(slot, "slot")?);
            Ok(())
        })
    }
}
