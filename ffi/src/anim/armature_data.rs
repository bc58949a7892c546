//! An armature as its file states it. Names here are in the file's own bytes, which cocos2d-x compares.

use std::ffi::c_char;

use celfray_anim::{Animation, ArmatureData, BonePlace, KeyDetail, Name, TrackData};

use super::animation::{cfy_animation, item};
use super::values::{CFY_NONE, cfy_color};
use crate::arguments::{answer, cfy_array, cfy_vec2, fill};
use crate::guard::with;
use crate::status::{Failure, Outcome, cfy_status};

/// The place of a bone, a key or a picture, in an armature file's terms. It never grows.
#[repr(C)]
pub struct cfy_bone_place {
    pub position: cfy_vec2,
    pub scale: cfy_vec2,
    /// The file's kX and kY, in radians.
    pub angles: cfy_vec2,
    pub z: i32,
}

/// The names in this and the structs that follow it are in their file's own bytes, and never null.
#[repr(C)]
pub struct cfy_armature_data {
    pub name: *const c_char,
    /// From 0.3, keys are relative to their bone.
    pub version: f32,
    pub bone_count: u32,
    pub movement_count: u32,
    /// Those of the whole file.
    pub texture_count: u32,
}

#[repr(C)]
pub struct cfy_bone_data {
    pub name: *const c_char,
    /// Its parent comes before it.
    pub parent: *const c_char,
    pub place: cfy_bone_place,
    /// Its index among the animation's nodes.
    pub node: u32,
    pub display_count: u32,
}

pub const CFY_DISPLAY_IMAGE: i32 = 0;
pub const CFY_DISPLAY_ARMATURE: i32 = 1;
pub const CFY_DISPLAY_PARTICLES: i32 = 2;

/// One of the things that a bone can show.
#[repr(C)]
pub struct cfy_display_data {
    /// Of the frame, the armature or the particle file.
    pub name: *const c_char,
    /// Where a frame lies on the bone.
    pub place: cfy_bone_place,
    /// A CFY_DISPLAY constant.
    pub kind: i32,
    /// Its index among the animation's images; CFY_NONE for an armature, and without a name.
    pub image: u32,
}

#[repr(C)]
pub struct cfy_movement_data {
    pub name: *const c_char,
    /// The file's dr, to, drTW, sc, lp and twE.
    pub frames: i32,
    pub blend_frames: i32,
    pub pass_frames: i32,
    pub speed: f32,
    pub loops: u32,
    pub easing: i32,
    pub track_count: u32,
}

/// The keys of one bone in one movement.
#[repr(C)]
pub struct cfy_track_data {
    /// Its index among the bones.
    pub bone: u32,
    /// The share of its length by which it lags while looping, and that length in passes.
    pub delay: f32,
    pub length: f32,
    pub key_count: u32,
}

#[repr(C)]
pub struct cfy_key_data {
    /// The file's evt, mov, sd and sdE.
    pub event: *const c_char,
    pub movement: *const c_char,
    pub sound: *const c_char,
    pub sound_effect: *const c_char,
    /// Of float: the points of a custom curve.
    pub curve: cfy_array,
    /// Its index in its track.
    pub index: u32,
    pub frame: i32,
    /// That of the next key; -1 if there is none.
    pub next_frame: i32,
    pub place: cfy_bone_place,
    pub color: cfy_color,
    /// The index of the bone's display; negative for none.
    pub display: i32,
    /// Nonzero if the bone moves on toward the next key, along the curve that `easing` numbers.
    pub tweens: u32,
    pub easing: i32,
    pub blend_source: u16,
    pub blend_destination: u16,
}

/// What a file says of one frame of its sheets.
#[repr(C)]
pub struct cfy_texture_data {
    /// The frame's name, without its extension.
    pub name: *const c_char,
    pub size: cfy_vec2,
    pub pivot: cfy_vec2,
    pub contour_count: u32,
}

impl From<BonePlace> for cfy_bone_place {
    fn from(BonePlace { position, scale, angles, z, .. }: BonePlace) -> Self {
        Self { position: position.into(), scale: scale.into(), angles: angles.into(), z }
    }
}

fn own_bytes(name: &Name) -> *const c_char {
    name.key_as_c_str().as_ptr()
}

impl cfy_key_data {
    pub fn lend(track: &TrackData, index: usize) -> Self {
        let key = &track.keys[index];
        let detail = key.detail.as_deref();
        let name = |pick: fn(&KeyDetail) -> &Option<Name>| {
            detail.and_then(|detail| pick(detail).as_ref()).map_or(c"".as_ptr(), own_bytes)
        };
        Self {
            event: name(|detail| &detail.event),
            movement: name(|detail| &detail.movement),
            sound: name(|detail| &detail.sound),
            sound_effect: name(|detail| &detail.sound_effect),
            curve: cfy_array::of(detail.map_or(&[][..], |detail| &detail.curve)),
            index: index as u32,
            next_frame: track.keys.get(index + 1).map_or(-1, |next| next.frame.max(0)),
            frame: key.frame,
            place: key.place.into(),
            color: key.color.into(),
            display: key.display,
            tweens: key.tweens.into(),
            easing: key.easing,
            blend_source: key.blend.source,
            blend_destination: key.blend.destination,
        }
    }
}

fn data_of(version: &Animation) -> Outcome<&ArmatureData> {
    let data = version.rig().and_then(|rig| rig.armature());
    data.ok_or_else(|| Failure::argument(format_args!("{}: this is not an armature", version.path())))
}

fn track_of(version: &Animation, movement: u32, track: u32) -> Outcome<&TrackData> {
    item(&item(&data_of(version)?.movements, movement, "movement")?.tracks, track, "track")
}

unsafe fn describe<T>(
    animation: *const cfy_animation,
    data: *mut T,
    size: usize,
    make: impl FnOnce(&Animation) -> Outcome<T>,
) -> cfy_status {
    unsafe { with(animation, |animation| fill(data, size, "data", make(animation.lending())?)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_armature_data(
    animation: *const cfy_animation,
    data: *mut cfy_armature_data,
    size: usize,
) -> cfy_status {
    let make = |version: &Animation| {
        let armature = data_of(version)?;
        Ok(cfy_armature_data {
            name: own_bytes(version.name()),
            version: armature.version,
            bone_count: armature.bones.len() as u32,
            movement_count: armature.movements.len() as u32,
            texture_count: armature.textures.len() as u32,
        })
    };
    unsafe { describe(animation, data, size, make) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_bone_data(
    animation: *const cfy_animation,
    bone: u32,
    data: *mut cfy_bone_data,
    size: usize,
) -> cfy_status {
    let make = |version: &Animation| {
        let found = item(&data_of(version)?.bones, bone, "bone")?;
        Ok(cfy_bone_data {
            name: own_bytes(&found.name),
            parent: own_bytes(&found.parent),
            place: found.place.into(),
            node: version.require_rig()?.bone_nodes()[bone as usize].into(),
            display_count: found.displays.len() as u32,
        })
    };
    unsafe { describe(animation, data, size, make) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_display_data(
    animation: *const cfy_animation,
    bone: u32,
    display: u32,
    data: *mut cfy_display_data,
    size: usize,
) -> cfy_status {
    let make = |version: &Animation| {
        let found = item(&item(&data_of(version)?.bones, bone, "bone")?.displays, display, "display")?;
        Ok(cfy_display_data {
            name: own_bytes(&found.name),
            place: found.place.into(),
            kind: found.kind as i32,
            image: found.image.unwrap_or(CFY_NONE),
        })
    };
    unsafe { describe(animation, data, size, make) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_movement_data(
    animation: *const cfy_animation,
    movement: u32,
    data: *mut cfy_movement_data,
    size: usize,
) -> cfy_status {
    let make = |version: &Animation| {
        let found = item(&data_of(version)?.movements, movement, "movement")?;
        Ok(cfy_movement_data {
            name: own_bytes(&found.name),
            frames: found.frames,
            blend_frames: found.blend_frames,
            pass_frames: found.pass_frames,
            speed: found.speed,
            loops: found.loops.into(),
            easing: found.easing,
            track_count: found.tracks.len() as u32,
        })
    };
    unsafe { describe(animation, data, size, make) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_track_data(
    animation: *const cfy_animation,
    movement: u32,
    track: u32,
    data: *mut cfy_track_data,
    size: usize,
) -> cfy_status {
    let make = |version: &Animation| {
        let found = track_of(version, movement, track)?;
        Ok(cfy_track_data {
            bone: found.bone as u32,
            delay: found.delay(),
            length: found.length(),
            key_count: found.keys.len() as u32,
        })
    };
    unsafe { describe(animation, data, size, make) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_key_data(
    animation: *const cfy_animation,
    movement: u32,
    track: u32,
    key: u32,
    data: *mut cfy_key_data,
    size: usize,
) -> cfy_status {
    let make = |version: &Animation| {
        let track = track_of(version, movement, track)?;
        item(&track.keys, key, "key").map(|_| cfy_key_data::lend(track, key as usize))
    };
    unsafe { describe(animation, data, size, make) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_texture_data(
    animation: *const cfy_animation,
    texture: u32,
    data: *mut cfy_texture_data,
    size: usize,
) -> cfy_status {
    let make = |version: &Animation| {
        let found = item(&data_of(version)?.textures, texture, "texture")?;
        Ok(cfy_texture_data {
            name: own_bytes(&found.name),
            size: found.size.into(),
            pivot: found.pivot.into(),
            contour_count: found.contours.len() as u32,
        })
    };
    unsafe { describe(animation, data, size, make) }
}

/// Lends the corners (cfy_vec2) of one of a texture's collision outlines, from its pivot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_animation_get_contour(
    animation: *const cfy_animation,
    texture: u32,
    contour: u32,
    corners: *mut cfy_array,
) -> cfy_status {
    unsafe {
        with(animation, |animation| {
            let texture = item(&data_of(animation.lending())?.textures, texture, "texture")?;
            answer(corners, "corners", cfy_array::of(item(&texture.contours, contour, "contour")?))
        })
    }
}
