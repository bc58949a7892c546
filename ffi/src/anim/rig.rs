//! What a node tree is made of.

use std::ffi::c_char;
use std::mem::offset_of;

use celfray_anim::{Affine, Cue, NodePose, Vec2};

use super::animation::{action_of, cfy_animation, item};
use super::values::{CFY_NONE, cfy_affine, cfy_color, small, spelling};
use crate::arguments::{answer, bytes_of, cfy_vec2, fill, offer, output};
use crate::guard::with;
use crate::status::{CFY_ERROR_NOT_FOUND, Failure, cfy_status};

/// Only holds its children, as does any class that Celfray does not know.
pub const CFY_NODE_PLAIN: i32 = 0;
/// Takes its size from its image.
pub const CFY_NODE_SPRITE: i32 = 1;
/// Keeps its size, and stretches its image to that.
pub const CFY_NODE_WIDGET: i32 = 2;
/// A widget whose image lies in its middle, unstretched.
pub const CFY_NODE_PANEL: i32 = 3;
/// A scene's bone.
pub const CFY_NODE_BONE: i32 = 4;
pub const CFY_NODE_SKELETON: i32 = 5;
/// An armature's bone.
pub const CFY_NODE_JOINT: i32 = 6;
pub const CFY_NODE_ARMATURE: i32 = 7;
/// A skeleton's bone, which shows nothing itself.
pub const CFY_NODE_SKELETON_BONE: i32 = 8;
/// What shows one of a list of displays on a skeleton's bone.
pub const CFY_NODE_SLOT: i32 = 9;

/// The bits that stand for the fields of a cfy_node_pose.
pub const CFY_PROPERTY_POSITION: u32 = 1;
pub const CFY_PROPERTY_SCALE: u32 = 2;
pub const CFY_PROPERTY_ROTATION: u32 = 4;
pub const CFY_PROPERTY_SKEW: u32 = 8;
pub const CFY_PROPERTY_ANCHOR: u32 = 16;
/// Red, green and blue.
pub const CFY_PROPERTY_COLOR: u32 = 32;
pub const CFY_PROPERTY_OPACITY: u32 = 64;
pub const CFY_PROPERTY_Z: u32 = 128;
pub const CFY_PROPERTY_IMAGE: u32 = 256;
pub const CFY_PROPERTY_BLEND: u32 = 512;
pub const CFY_PROPERTY_VISIBLE: u32 = 1024;

const _: () = assert!(celfray_anim::Properties::all().bits() == 2 * CFY_PROPERTY_VISIBLE - 1, "a constant is missing");

/// A node's own values, as a cocos2d-x node has them. Nothing here is inherited.
#[repr(C)]
pub struct cfy_node_pose {
    /// From the bottom left of its parent.
    pub position: cfy_vec2,
    pub scale: cfy_vec2,
    /// The engine's rotation skew: clockwise degrees of its y axis (x) and of its x axis (y).
    pub rotation: cfy_vec2,
    pub skew: cfy_vec2,
    pub anchor: cfy_vec2,
    pub color: cfy_color,
    pub z: i32,
    /// The index of its image in its animation, or CFY_NONE. One from another animation has an index past those.
    pub image: u32,
    /// Blend factors for a premultiplied image, as OpenGL numbers.
    pub blend_source: u16,
    pub blend_destination: u16,
    pub visible: bool,
}

// The core's poses are lent as they are.
const _: () = assert!(
    size_of::<cfy_node_pose>() == size_of::<NodePose>()
        && offset_of!(cfy_node_pose, color) == offset_of!(NodePose, color)
        && offset_of!(cfy_node_pose, visible) == offset_of!(NodePose, visible)
);

#[repr(C)]
pub struct cfy_node_info {
    pub name: *const c_char,
    /// Its class in the editor, such as "Sprite" or "Button".
    pub class_name: *const c_char,
    /// The nested scene, particles, map or sound that it stands for; else "".
    pub file: *const c_char,
    /// Its values where no key sets them.
    pub rest: *const cfy_node_pose,
    /// The index of its parent, which is less than its own; CFY_NONE for the root.
    pub parent: u32,
    /// A CFY_NODE constant.
    pub role: i32,
    /// The game's own number for it, and the one that keys find it by.
    pub tag: i32,
    pub action_tag: i32,
    /// Unless it takes that from an image.
    pub size: cfy_vec2,
    pub flip_x: u32,
    pub flip_y: u32,
    /// Nonzero if cfy_animation_get_nested has something for it.
    pub nests: u32,
}

/// Something that a node can show.
#[repr(C)]
pub struct cfy_image_info {
    /// The frame name or the path that the file gives.
    pub name: *const c_char,
    /// The index of its sprite; CFY_NONE if the picture is missing, and for particles.
    pub sprite: u32,
    /// Nonzero if `name` is a particle file, which is yours to play.
    pub is_particles: u32,
    /// On an armature's bone: from the image, with `anchor` as origin, to the bone.
    pub transform: cfy_affine,
    pub anchor: cfy_vec2,
    /// `name` in its file's own bytes, as SpriteFrameCache has it.
    pub key: *const c_char,
}

/// A key that tells a nested tree what to play.
#[repr(C)]
pub struct cfy_cue {
    pub frame: u32,
    pub node: u32,
    /// An action of the nested animation, and the frames of it to play.
    pub action: u32,
    pub first_frame: u32,
    pub last_frame: u32,
    /// A number of passes or CFY_FOREVER; -1 to stay on `first_frame`.
    pub loops: i32,
}

impl From<Cue> for cfy_cue {
    fn from(cue: Cue) -> Self {
        let [frame, node, action, first_frame, last_frame] =
            [cue.frame, cue.node, cue.action, cue.first, cue.last].map(u32::from);
        Self { frame, node, action, first_frame, last_frame, loops: cue.loops.map_or(-1, i32::from) }
    }
}

/// The index of the first node called `name`. "arm/hand" is the first "hand" whose parent is an "arm". In a
/// frame animation, the index of that named part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_find_node(
    animation: *const cfy_animation,
    name: *const c_char,
    node: *mut u32,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            answer(node, "node", animation.latest().node_index(bytes_of(name, "name")?)?.into())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_node(
    animation: *const cfy_animation,
    node: u32,
    info: *mut cfy_node_info,
    size: usize,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            let version = animation.lending();
            let rig = version.require_rig()?;
            let found = item(rig.nodes(), node, "node")?;
            let value = cfy_node_info {
                name: spelling(&found.name),
                class_name: spelling(&found.class),
                file: found.file.as_ref().map_or(c"".as_ptr(), spelling),
                rest: std::ptr::from_ref(&found.rest).cast(),
                parent: found.parent.map_or(CFY_NONE, u32::from),
                role: found.role as i32,
                tag: found.tag,
                action_tag: found.action_tag,
                size: found.size.into(),
                flip_x: found.flip_x.into(),
                flip_y: found.flip_y.into(),
                nests: version.nested(node as u16).is_some().into(),
            };
            fill(info, size, "info", value)
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_image(
    animation: *const cfy_animation,
    image: u32,
    info: *mut cfy_image_info,
    size: usize,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            let found = item(animation.lending().require_rig()?.images(), image, "image")?;
            let (transform, anchor) =
                found.skin.as_ref().map_or((Affine::IDENTITY, Vec2::HALF), |skin| (skin.transform, skin.anchor));
            let value = cfy_image_info {
                name: spelling(&found.name),
                sprite: found.sprite.unwrap_or(CFY_NONE),
                is_particles: found.is_particles.into(),
                transform: transform.into(),
                anchor: anchor.into(),
                key: found.name.key_as_c_str().as_ptr(),
            };
            fill(info, size, "info", value)
        })
    }
}

/// One of an action's cues, which come by node and then by frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_cue(
    animation: *const cfy_animation,
    action: u32,
    index: u32,
    cue: *mut cfy_cue,
    size: usize,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            let version = animation.latest();
            let found = version.require_rig()?.cues(action_of(&version, action)?).nth(index as usize);
            let found = found.ok_or_else(|| Failure::argument(format_args!("there is no cue {index}")))?;
            fill(cue, size, "cue", cfy_cue::from(*found))
        })
    }
}

/// The tree that a node stands for, by itself. Its other nodes follow that node in the outer animation.
/// `speed`, which may be null, takes the place of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_nested(
    animation: *const cfy_animation,
    node: u32,
    nested: *mut *mut cfy_animation,
    speed: *mut f32,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            let version = animation.latest();
            let found = version.nested(small(node, "node")?);
            let found =
                found.ok_or_else(|| Failure::new(CFY_ERROR_NOT_FOUND, format_args!("node {node} nests nothing")))?;
            output(nested, "nested")?.write(cfy_animation::give(&found.animation));
            offer(speed, || found.speed);
            Ok(())
        })
    }
}
