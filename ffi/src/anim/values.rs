//! The plain values of the animation half.

use std::ffi::c_char;
use std::ptr;

use celfray_anim::{Affine, Color, Name, Rect, Sprite, TextureOrigin, Time, Vec2};

use crate::arguments::{Options, answer, bytes_of, cfy_vec2, init};
use crate::guard::guard;
use crate::status::{Outcome, cfy_status};

/// Time in flicks, of which milliseconds and all usual frame rates are whole numbers.
pub type cfy_time = i64;

/// Names an instance within its manager; never 0. Its low 32 bits are a small index that no other live
/// instance has, for your own arrays.
pub type cfy_instance = u64;

/// No sprite, action or node, where an index would be.
pub const CFY_NONE: u32 = 0xFFFF_FFFF;

/// In a field of options: as the file says.
pub const CFY_DEFAULT: i32 = -1;

pub const CFY_DIRECTION_FORWARD: i32 = 0;
pub const CFY_DIRECTION_REVERSE: i32 = 1;
/// 0, 1, 2, 1, and 0 again at the very end.
pub const CFY_DIRECTION_PING_PONG: i32 = 2;
pub const CFY_DIRECTION_PING_PONG_REVERSE: i32 = 3;

/// As a number of loops.
pub const CFY_FOREVER: i32 = 0;

/// The last frame stays.
pub const CFY_ENDING_HOLD: i32 = 0;
/// The frame from before the action comes back.
pub const CFY_ENDING_RESTORE: i32 = 1;
/// The instance removes itself.
pub const CFY_ENDING_DESPAWN: i32 = 2;
/// The action's `next` action starts.
pub const CFY_ENDING_NEXT: i32 = 3;

/// An upright rectangle, from its corner with the least x and y.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct cfy_rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// Maps (x, y) to (a*x + c*y + tx, b*x + d*y + ty).
#[repr(C)]
#[derive(Clone, Copy)]
pub struct cfy_affine {
    pub a: f32,
    pub b: f32,
    pub c: f32,
    pub d: f32,
    pub tx: f32,
    pub ty: f32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct cfy_color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

macro_rules! same_fields {
    ($($c:ident = $rust:ident { $($field:ident),* })*) => {$(
        impl From<$rust> for $c {
            fn from($rust { $($field),* }: $rust) -> Self {
                Self { $($field),* }
            }
        }

        impl From<$c> for $rust {
            fn from($c { $($field),* }: $c) -> Self {
                Self { $($field),* }
            }
        }
    )*};
}
same_fields! {
    cfy_vec2 = Vec2 { x, y }
    cfy_rect = Rect { x, y, width, height }
    cfy_affine = Affine { a, b, c, d, tx, ty }
    cfy_color = Color { r, g, b, a }
}

/// A piece of a texture: what cocos2d-x calls a sprite frame. All lengths are pixels.
#[repr(C)]
pub struct cfy_sprite {
    pub size: u32,
    /// Nonzero if it is stored turned 90 degrees clockwise.
    pub rotated: u32,
    /// Its name in UTF-8.
    pub name: *const c_char,
    /// Its name in its file's own bytes, as SpriteFrameCache has it.
    pub key: *const c_char,
    /// The path of its texture.
    pub texture: *const c_char,
    /// The size of its texture; 0 by 0 if that is not known.
    pub texture_size: cfy_vec2,
    /// Its top left in the texture, and its upright trimmed size.
    pub rect: cfy_rect,
    /// From the centre of the untrimmed box to the centre of the trimmed one.
    pub offset: cfy_vec2,
    /// Its size before trimming.
    pub source_size: cfy_vec2,
    /// Nonzero if `anchor` counts.
    pub has_anchor: u32,
    pub anchor: cfy_vec2,
    /// The vertices of its mesh; 0 for a quad.
    pub vertex_count: u32,
    /// From the centre of the untrimmed box.
    pub positions: *const cfy_vec2,
    pub texels: *const cfy_vec2,
    pub indices: *const u16,
    pub index_count: usize,
    /// A CFY_ORIGIN constant. With the next three, it lets you look for the texture afresh, in your own way.
    pub origin: i32,
    /// The path that its sheet was loaded by; else "".
    pub sheet: *const c_char,
    /// Its texture's name in that sheet, or the unresolved path of a loose image; else "".
    pub image: *const c_char,
    /// The pixel format that its sheet asks for, such as "RGBA4444"; else null.
    pub pixel_format: *const c_char,
}

/// A frame that you handed over.
pub const CFY_ORIGIN_HOST: i32 = 0;
/// A frame of a sheet.
pub const CFY_ORIGIN_SHEET: i32 = 1;
/// A loose image, or a piece of one.
pub const CFY_ORIGIN_IMAGE: i32 = 2;

unsafe impl Options for cfy_sprite {
    fn defaults(size: u32) -> Self {
        // Every field is a number or a pointer.
        Self { size, ..unsafe { std::mem::zeroed() } }
    }
}

impl cfy_sprite {
    /// Its pointers live as long as `sprite` or any clone of it.
    pub fn lend(sprite: &Sprite, size: usize) -> Self {
        let mesh = sprite.mesh.as_deref();
        let (origin, sheet, image) = match &sprite.texture.origin {
            TextureOrigin::Host => (CFY_ORIGIN_HOST, c"".as_ptr(), c"".as_ptr()),
            TextureOrigin::Sheet { path, image } => (CFY_ORIGIN_SHEET, spelling(path), spelling(image)),
            TextureOrigin::Image(path) => (CFY_ORIGIN_IMAGE, c"".as_ptr(), spelling(path)),
        };
        Self {
            origin,
            sheet,
            image,
            pixel_format: sprite.texture.pixel_format.as_ref().map_or(ptr::null(), spelling),
            size: size as u32,
            rotated: sprite.rotated.into(),
            name: spelling(&sprite.name),
            key: sprite.name.key_as_c_str().as_ptr(),
            texture: spelling(&sprite.texture.path),
            texture_size: sprite.texture.size.unwrap_or_default().into(),
            rect: sprite.rect.into(),
            offset: sprite.offset.into(),
            source_size: sprite.source_size.into(),
            has_anchor: sprite.anchor.is_some().into(),
            anchor: sprite.anchor.unwrap_or(Vec2::HALF).into(),
            vertex_count: mesh.map_or(0, |mesh| mesh.positions().len() as u32),
            positions: mesh.map_or(ptr::null(), |mesh| mesh.positions().as_ptr().cast()),
            texels: mesh.map_or(ptr::null(), |mesh| mesh.texels().as_ptr().cast()),
            indices: mesh.map_or(ptr::null(), |mesh| mesh.indices().as_ptr()),
            index_count: mesh.map_or(0, |mesh| mesh.indices().len()),
        }
    }
}

pub fn spelling(name: &Name) -> *const c_char {
    name.as_c_str().as_ptr()
}

pub unsafe fn name(text: *const c_char, what: &str) -> Outcome<Name> {
    Ok(Name::from_bytes(unsafe { bytes_of(text, what) }?))
}

/// A frame number, a number of loops or an action's index.
pub fn small(number: impl Into<i64>, what: &str) -> Outcome<u16> {
    let number = number.into();
    number
        .try_into()
        .map_err(|_| crate::status::Failure::argument(format_args!("`{what}` must be from 0 to 65535, not {number}")))
}

/// Clears a sprite for a cfy_sprite_fn to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_sprite_init(sprite: *mut cfy_sprite, size: usize) -> cfy_status {
    unsafe { init(sprite, size) }
}

/// Converts seconds. A float gets back what its writer meant: `1.0f / 60` is exactly one 60 Hz frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_time_from_seconds(seconds: f64, time: *mut cfy_time) -> cfy_status {
    unsafe { guard(|| answer(time, "time", Time::from_seconds(seconds)?.0)) }
}
