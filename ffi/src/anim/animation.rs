//! A loaded animation, and what is in it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ffi::c_char;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};

use celfray_anim::{Action, Animation, Frame, Name, Vec2};

use super::values::{CFY_NONE, cfy_affine, cfy_rect, cfy_sprite, cfy_time, spelling};
use crate::arguments::{answer, bytes_of, cfy_vec2, fill, output};
use crate::guard::{destroy, give, owner, with};
use crate::status::{Failure, Outcome, cfy_status};

/// Named actions and the sprites they show. After a reload it answers for the newest version; indices may
/// then have moved. Every pointer that it lends lives as long as it does, so it keeps the version that it was made
/// with, and each from which it has lent an action, marker, box, sprite, node or image. A clone starts afresh.
pub struct cfy_animation {
    poisoned: AtomicBool,
    first_version: Animation,
    kept: Mutex<Kept>,
}

/// What has been lent from later versions.
#[derive(Default)]
struct Kept {
    #[expect(clippy::vec_box, reason = "references to them outlive the list's growth")]
    versions: Vec<Box<Animation>>,
    names: HashSet<Name>,
}
owner!(cfy_animation, "animation");

impl cfy_animation {
    pub fn give(animation: &Animation) -> *mut Self {
        give(Self { poisoned: false.into(), first_version: animation.clone(), kept: Mutex::default() })
    }

    pub fn latest(&self) -> Cow<'_, Animation> {
        let first = &self.first_version;
        if first.is_outdated() { Cow::Owned(first.latest()) } else { Cow::Borrowed(first) }
    }

    /// The latest version, for a call that lends pointers into it.
    pub fn lending(&self) -> &Animation {
        let Cow::Owned(latest) = self.latest() else { return &self.first_version };
        let versions = &mut self.kept.lock().unwrap_or_else(PoisonError::into_inner).versions;
        if !versions.last().is_some_and(|last| last.is(&latest)) {
            versions.push(latest.into());
        }
        // No box is changed or dropped before `self` is.
        unsafe { &*std::ptr::from_ref(&*versions[versions.len() - 1]) }
    }

    /// Lends a name of the latest version without keeping that version.
    fn lend(&self, name: &Name) -> *const c_char {
        if !self.first_version.is_outdated() {
            return spelling(name);
        }
        let names = &mut self.kept.lock().unwrap_or_else(PoisonError::into_inner).names;
        names.insert(name.clone());
        spelling(names.get(name).unwrap_or(name))
    }
}

pub fn action_of(version: &Animation, action: u32) -> Outcome<&Action> {
    item(version.actions(), action, "action")
}

fn frame_of(version: &Animation, action: u32, frame: u32) -> Outcome<&Frame> {
    item(action_of(version, action)?.frames(), frame, "frame")
}

pub fn item<'a, T>(items: &'a [T], index: u32, what: &str) -> Outcome<&'a T> {
    items
        .get(index as usize)
        .ok_or_else(|| Failure::argument(format_args!("there is no {what} {index}, only {}", items.len())))
}

/// Frame by frame.
pub const CFY_KIND_CLIPS: i32 = 0;
/// A Cocos Studio 2.x or 3.x scene. Action 0 is its whole timeline, and the others are ranges of that.
pub const CFY_KIND_TIMELINE: i32 = 1;
/// A Cocos Studio 1.x UI layout. Action 0 shows it as it was drawn.
pub const CFY_KIND_LAYOUT: i32 = 2;
/// A Cocos Studio 1.x armature. Its nodes are bones and its actions movements.
pub const CFY_KIND_ARMATURE: i32 = 3;
/// A DragonBones armature. Its nodes are bones and slots.
pub const CFY_KIND_SKELETON: i32 = 4;

#[repr(C)]
pub struct cfy_animation_info {
    pub name: *const c_char,
    /// The path it was loaded by, or the name it was defined under.
    pub path: *const c_char,
    /// Equal for two handles to the same data, and different after a reload.
    pub identity: u64,
    pub action_count: u32,
    pub sprite_count: u32,
    /// A CFY_KIND constant.
    pub kind: i32,
    pub node_count: u32,
    pub image_count: u32,
    /// The last frame and the speed that a scene's file states. Its frames' lengths include that speed.
    pub duration: i32,
    pub speed: f32,
    /// For a node tree, its file's format in words, such as "Cocos Studio csb"; else "".
    pub format: *const c_char,
    /// A skeleton's.
    pub skin_count: u32,
    pub ik_count: u32,
}

#[repr(C)]
pub struct cfy_action_info {
    pub name: *const c_char,
    /// The time to show its frames once, one way.
    pub duration: cfy_time,
    pub frame_count: u32,
    /// The frames it plays unless you give a range, both included.
    pub first_frame: u32,
    pub last_frame: u32,
    /// A CFY_DIRECTION constant.
    pub direction: i32,
    /// Its number of passes, or CFY_FOREVER.
    pub loops: i32,
    /// A CFY_ENDING constant.
    pub ending: i32,
    /// The index of the action that follows it, or CFY_NONE.
    pub next: u32,
    /// Nonzero if its frames change only by stepping and seeking.
    pub still: u32,
    /// Nonzero if `anchor` counts, for frames whose sprite has none.
    pub has_anchor: u32,
    pub anchor: cfy_vec2,
    /// The keys that tell nested trees what to play.
    pub cue_count: u32,
}

#[repr(C)]
pub struct cfy_frame_info {
    pub duration: cfy_time,
    /// The index of its sprite, or CFY_NONE.
    pub sprite: u32,
    pub marker_count: u32,
    pub box_count: u32,
    pub part_count: u32,
}

#[repr(C)]
pub struct cfy_marker {
    pub name: *const c_char,
    pub payload: *const c_char,
    /// The node whose key it is, or CFY_NONE.
    pub node: u32,
}

#[repr(C)]
pub struct cfy_box {
    pub name: *const c_char,
    /// In pixels from the centre of the frame.
    pub rect: cfy_rect,
}

/// A slice that is drawn over a frame's own sprite.
#[repr(C)]
pub struct cfy_part {
    pub sprite: u32,
    /// From the centre of the sprite's untrimmed box to the centre of the frame, in pixels.
    pub transform: cfy_affine,
    /// The same as a sprite's properties: where its anchor lies, in pixels from the centre of the frame, its
    /// clockwise degrees, and whether it is flipped.
    pub position: cfy_vec2,
    pub rotation: f32,
    pub flip_x: u32,
    pub flip_y: u32,
    /// What cfy_animation_find_node gives for its name; CFY_NONE if it has none.
    pub slot: u32,
}

/// Makes another handle to the same animation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_clone(
    animation: *const cfy_animation,
    clone: *mut *mut cfy_animation,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            output(clone, "clone")?.write(cfy_animation::give(&animation.latest()));
            Ok(())
        })
    }
}

/// Instances that play it are not affected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_destroy(animation: *mut cfy_animation) {
    unsafe { destroy(animation) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_info(
    animation: *const cfy_animation,
    info: *mut cfy_animation_info,
    size: usize,
) -> cfy_status {
    unsafe {
        with(animation, |handle| {
            let animation = handle.latest();
            let rig = animation.rig();
            fill(
                info,
                size,
                "info",
                cfy_animation_info {
                    name: handle.lend(animation.name()),
                    identity: animation.identity(),
                    action_count: animation.actions().len() as u32,
                    sprite_count: animation.sprites().len() as u32,
                    path: handle.lend(animation.path_name()),
                    kind: rig.map_or(CFY_KIND_CLIPS, |rig| CFY_KIND_TIMELINE + rig.kind() as i32),
                    node_count: rig.map_or(0, |rig| rig.nodes().len() as u32),
                    image_count: rig.map_or(0, |rig| rig.images().len() as u32),
                    duration: rig.map_or(0, |rig| rig.duration()),
                    speed: rig.map_or(1.0, |rig| rig.speed()),
                    format: rig.map_or(c"".as_ptr(), |rig| handle.lend(rig.format())),
                    skin_count: rig.map_or(0, |rig| rig.skins().count() as u32),
                    ik_count: rig.map_or(0, |rig| rig.iks().count() as u32),
                },
            )
        })
    }
}

/// The index of the action called `name`. The default action is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_find_action(
    animation: *const cfy_animation,
    name: *const c_char,
    action: *mut u32,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            answer(action, "action", animation.latest().action_index(bytes_of(name, "name")?)?.into())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_action(
    animation: *const cfy_animation,
    action: u32,
    info: *mut cfy_action_info,
    size: usize,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            let version = animation.lending();
            let action = action_of(version, action)?;
            fill(
                info,
                size,
                "info",
                cfy_action_info {
                    name: spelling(action.name()),
                    duration: action.duration().0,
                    frame_count: action.frames().len() as u32,
                    first_frame: (*action.range().start()).into(),
                    last_frame: (*action.range().end()).into(),
                    direction: action.mode().direction as i32,
                    loops: action.mode().loops.into(),
                    ending: action.mode().ending as i32,
                    next: action.next().map_or(CFY_NONE, u32::from),
                    still: action.is_still().into(),
                    has_anchor: action.anchor().is_some().into(),
                    anchor: action.anchor().unwrap_or(Vec2::HALF).into(),
                    cue_count: version.rig().map_or(0, |rig| rig.cues(action).count() as u32),
                },
            )
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_frame(
    animation: *const cfy_animation,
    action: u32,
    frame: u32,
    info: *mut cfy_frame_info,
    size: usize,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            let version = animation.latest();
            let frame = frame_of(&version, action, frame)?;
            fill(
                info,
                size,
                "info",
                cfy_frame_info {
                    duration: frame.duration().0,
                    sprite: frame.sprite().unwrap_or(CFY_NONE),
                    marker_count: frame.markers().len() as u32,
                    box_count: frame.boxes().len() as u32,
                    part_count: frame.parts().len() as u32,
                },
            )
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_marker(
    animation: *const cfy_animation,
    action: u32,
    frame: u32,
    index: u32,
    marker: *mut cfy_marker,
    size: usize,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            let found = item(frame_of(animation.lending(), action, frame)?.markers(), index, "marker")?;
            fill(
                marker,
                size,
                "marker",
                cfy_marker {
                    name: spelling(&found.name),
                    payload: spelling(&found.payload),
                    node: found.node.map_or(CFY_NONE, u32::from),
                },
            )
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_box(
    animation: *const cfy_animation,
    action: u32,
    frame: u32,
    index: u32,
    named_box: *mut cfy_box,
    size: usize,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            let found = item(frame_of(animation.lending(), action, frame)?.boxes(), index, "box")?;
            fill(named_box, size, "named_box", cfy_box { name: spelling(&found.name), rect: found.rect.into() })
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_part(
    animation: *const cfy_animation,
    action: u32,
    frame: u32,
    index: u32,
    part: *mut cfy_part,
    size: usize,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            let version = animation.latest();
            let found = item(frame_of(&version, action, frame)?.parts(), index, "part")?;
            let value = cfy_part {
                sprite: found.sprite,
                transform: found.transform.into(),
                position: found.position.into(),
                rotation: found.rotation,
                flip_x: found.flip_x.into(),
                flip_y: found.flip_y.into(),
                slot: found.slot.map_or(CFY_NONE, u32::from),
            };
            fill(part, size, "part", value)
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_sprite(
    animation: *const cfy_animation,
    index: u32,
    sprite: *mut cfy_sprite,
    size: usize,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            fill(sprite, size, "sprite", cfy_sprite::lend(item(animation.lending().sprites(), index, "sprite")?, size))
        })
    }
}
