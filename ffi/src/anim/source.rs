//! The host's own files, through callbacks.

use std::ffi::{CStr, c_char, c_void};
use std::io;
use std::sync::Arc;

use celfray_anim::{FileSystem, Mesh, Name, Source, Sprite, Texture, TextureOrigin, Vec2};

use super::values::cfy_sprite;
use crate::arguments::{Options, answer, cfy_vec2, optional_text, output, read_options, slice, text};
use crate::guard::guard;
use crate::status::{CFY_ERROR_MALFORMED, Failure, Outcome, c_string, cfy_status};

/// Takes what a callback hands over. It is lent for that call alone.
#[derive(Default)]
pub struct cfy_sink {
    bytes: Vec<u8>,
    sprite: Option<Sprite>,
}

/// Writes a path or a file's content to `sink`, or returns false if there is no such file.
/// A callback must not throw, and must not call the library that called it.
pub type cfy_file_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, path: *const c_char, sink: *mut cfy_sink) -> bool>;

/// Gives the size in pixels of an image, or returns false if it cannot.
pub type cfy_image_size_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, path: *const c_char, size: *mut cfy_vec2) -> bool>;

/// Says whether a request may now ask for the size of an image. To measure one by decoding it, start on that
/// here, and return false until it is done.
pub type cfy_prepare_image_fn = Option<unsafe extern "C" fn(user: *mut c_void, path: *const c_char) -> bool>;

/// Calls cfy_sink_sprite if you have a frame whose name has the bytes `key`.
pub type cfy_sprite_fn = Option<unsafe extern "C" fn(user: *mut c_void, key: *const c_char, sink: *mut cfy_sink)>;

/// Appends a copy of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_sink_write(sink: *mut cfy_sink, data: *const c_void, size: usize) -> cfy_status {
    unsafe {
        guard(|| {
            output(sink, "sink")?.assume_init_mut().bytes.extend_from_slice(slice(data.cast(), size, "data")?);
            Ok(())
        })
    }
}

/// Hands over a copy of a sprite. Its `name`, `key`, `origin`, `sheet` and `image` are not read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_sink_sprite(sink: *mut cfy_sink, sprite: *const cfy_sprite) -> cfy_status {
    unsafe {
        guard(|| {
            output(sink, "sink")?.assume_init_mut().sprite = Some(copy_sprite(&read_options(sprite, "sprite")?)?);
            Ok(())
        })
    }
}

pub unsafe fn copy_sprite(given: &cfy_sprite) -> Outcome<Sprite> {
    let cfy_sprite { texture_size, rect, offset, source_size, anchor, .. } = *given;
    let corner = cfy_vec2 { x: rect.x + rect.width, y: rect.y + rect.height };
    if ![texture_size, corner, offset, source_size, anchor].into_iter().all(|point| Vec2::from(point).is_finite()) {
        return Err(Failure::argument("the sprite has a number that is NaN or infinite"));
    }
    let size = (texture_size.x >= 1.0 && texture_size.y >= 1.0).then(|| texture_size.into());
    let mut texture = Texture::new(unsafe { text(given.texture, "sprite.texture") }?.into(), size, TextureOrigin::Host);
    texture.pixel_format = unsafe { optional_text(given.pixel_format, "sprite.pixel_format") }?.map(Into::into);
    let mut sprite = Sprite::new(Name::default(), texture.into(), rect.into());
    sprite.rotated = given.rotated != 0;
    sprite.offset = offset.into();
    sprite.source_size = source_size.into();
    sprite.anchor = (given.has_anchor != 0).then(|| anchor.into());
    if given.vertex_count > 0 {
        let points =
            |data: *const cfy_vec2, name| unsafe { slice(data.cast::<Vec2>(), given.vertex_count as usize, name) };
        let positions = points(given.positions, "sprite.positions")?;
        let texels = points(given.texels, "sprite.texels")?;
        let indices = unsafe { slice(given.indices, given.index_count, "sprite.indices") }?;
        sprite.mesh = Some(Arc::new(Mesh::new(positions.into(), texels.into(), indices.into())?));
    }
    Ok(sprite)
}

/// The size in pixels that the header of a png, jpeg, webp, tga or pvr file states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_measure_image(data: *const c_void, size: usize, pixels: *mut cfy_vec2) -> cfy_status {
    unsafe {
        guard(|| {
            let measured = celfray_anim::image_size(slice(data.cast(), size, "data")?);
            answer(pixels, "pixels", measured.map_err(|why| Failure::new(CFY_ERROR_MALFORMED, why))?.into())
        })
    }
}

/// How a library finds and loads files. Every callback is optional.
#[repr(C)]
pub struct cfy_library_options {
    pub size: u32,
    /// Nonzero to leave out frames that no atlas has, with a warning, as cocos2d-x does. Default 0: an error.
    pub skip_missing_frames: u32,
    /// Nonzero to let cfy_library_request use a thread; else each poll reads one file. Default 1.
    pub use_thread: u32,
    /// The frame rate of files and actions that state none. Default 12.
    pub default_fps: f32,
    /// The folder that relative paths start from, unless `read` is set. Default null: the current one.
    pub root: *const c_char,
    /// Passed to the callbacks. It must outlive the library.
    pub user: *mut c_void,
    /// Writes the one path that stands for a file. Called only on the thread that is using the library.
    pub resolve: cfy_file_fn,
    /// Writes the content of a resolved file. With `use_thread`, it is also called on the loading thread.
    pub read: cfy_file_fn,
    /// For strips and loose images. Without it, the header of a png, jpeg, webp, tga or pvr file is read.
    pub image_size: cfy_image_size_fn,
    /// Asked for any frame that no loaded atlas has.
    pub sprite: cfy_sprite_fn,
    /// Called by cfy_library_poll for each strip and loose image of the oldest request.
    pub prepare_image: cfy_prepare_image_fn,
}

unsafe impl Options for cfy_library_options {
    fn defaults(size: u32) -> Self {
        // Every field is a number or a pointer.
        Self { size, use_thread: 1, default_fps: 12.0, ..unsafe { std::mem::zeroed() } }
    }
}

pub struct HostSource {
    pub options: cfy_library_options,
    pub disk: FileSystem,
}

// The header tells the host which threads call back.
unsafe impl Send for HostSource {}
unsafe impl Sync for HostSource {}

impl HostSource {
    fn ask(
        &self,
        callback: unsafe extern "C" fn(*mut c_void, *const c_char, *mut cfy_sink) -> bool,
        path: &str,
    ) -> Option<Vec<u8>> {
        let mut sink = cfy_sink::default();
        unsafe { callback(self.options.user, c_string(path).as_ptr(), &mut sink) }.then_some(sink.bytes)
    }
}

impl Source for HostSource {
    fn resolve(&self, path: &str) -> Option<String> {
        match (self.options.resolve, self.options.read) {
            (Some(resolve), _) => {
                let bytes = self.ask(resolve, path)?;
                String::from_utf8(CStr::from_bytes_until_nul(&bytes).map_or(&bytes[..], CStr::to_bytes).into()).ok()
            }
            (None, Some(_)) => Some(path.into()),
            (None, None) => self.disk.resolve(path),
        }
    }

    fn read(&self, resolved: &str) -> io::Result<Vec<u8>> {
        match self.options.read {
            Some(read) => self
                .ask(read, resolved)
                .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "the game has no such file")),
            None => self.disk.read(resolved),
        }
    }

    fn image_size(&self, resolved: &str) -> io::Result<Vec2> {
        let mut size = cfy_vec2::default();
        match self.options.image_size {
            Some(measure) if unsafe { measure(self.options.user, c_string(resolved).as_ptr(), &mut size) } => {
                Some(Vec2::from(size))
                    .filter(|size| size.is_finite())
                    .ok_or_else(|| io::Error::other("its size is not a number"))
            }
            _ => celfray_anim::image_size(&self.read(resolved)?),
        }
    }

    fn prepare_image(&self, resolved: &str) -> bool {
        let prepare = self.options.prepare_image;
        prepare.is_none_or(|prepare| unsafe { prepare(self.options.user, c_string(resolved).as_ptr()) })
    }

    fn sprite(&self, name: &Name) -> Option<Sprite> {
        let mut sink = cfy_sink::default();
        unsafe { self.options.sprite?(self.options.user, name.key_as_c_str().as_ptr(), &mut sink) };
        let mut sprite = sink.sprite?;
        sprite.name = name.clone();
        Some(sprite)
    }
}
