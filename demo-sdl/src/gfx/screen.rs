//! The window, its textures, and triangles.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Error, Result, bail};
use celfray_anim::{Affine, BlendFunc, Color, DrawList, DrawOptions, Group, Manager, Rect, Vec2, Vertex};
use image::{Rgba, RgbaImage};
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{BlendMode, Texture, WindowCanvas};

use super::subdivide::Target;
use super::text::Font;
use crate::folder::Folder;

struct Picture {
    texture: Texture,
    size: Vec2,
    /// Why a placeholder stands in for it.
    fault: Option<String>,
}

pub struct Screen {
    pub(super) canvas: WindowCanvas,
    pub(super) font: Font,
    /// The size of the field.
    pub size: Vec2,
    /// Where the mouse is on it.
    pub pointer: Vec2,
    pictures: HashMap<String, Picture>,
    list: DrawList,
    /// The first thing that SDL refused in this frame.
    failure: Option<String>,
}

impl Screen {
    pub fn in_window(sdl: &sdl2::Sdl, size: Vec2) -> Result<Self> {
        let video = sdl.video().map_err(Error::msg).context("there is no display")?;
        if ["dummy", "offscreen", "evdev"].contains(&video.current_video_driver()) {
            bail!("there is no display");
        }
        sdl2::hint::set("SDL_RENDER_SCALE_QUALITY", "linear");
        let window = video
            .window("Celfray", size.x as u32, size.y as u32)
            .resizable()
            .allow_highdpi()
            .position_centered()
            .build()?;
        Self::new(window.into_canvas().present_vsync().build()?, size)
    }

    pub fn off_screen(size: Vec2) -> Result<Self> {
        sdl2::hint::set_with_priority("SDL_VIDEODRIVER", "dummy", &sdl2::hint::Hint::Override);
        let video = sdl2::init().and_then(|sdl| sdl.video()).map_err(Error::msg)?;
        Self::new(
            video.window("Celfray", size.x as u32, size.y as u32).hidden().build()?.into_canvas().software().build()?,
            size,
        )
    }

    fn new(mut canvas: WindowCanvas, size: Vec2) -> Result<Self> {
        canvas.set_blend_mode(BlendMode::Blend);
        let (pictures, list) = Default::default();
        Ok(Self { canvas, font: Font::new()?, size, pointer: Vec2::ZERO, pictures, list, failure: None })
    }

    /// Starts a frame on a field of `size`, which is fitted into the window.
    pub fn begin(&mut self, size: Vec2) -> Result<()> {
        self.size = size;
        self.canvas.set_logical_size(size.x as u32, size.y as u32)?;
        self.canvas.set_draw_color((0, 0, 0));
        self.canvas.clear();
        Ok(())
    }

    pub fn end(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), |why| bail!("cannot draw: {why}"))
    }

    pub fn field(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    /// Its alpha stays straight: SDL's software renderer has no other blend.
    pub(super) fn upload(&mut self, image: &RgbaImage) -> Result<Texture> {
        let mut texture = self.canvas.create_texture_static(PixelFormatEnum::RGBA32, image.width(), image.height())?;
        texture.update(None, image, 4 * image.width() as usize)?;
        texture.set_blend_mode(BlendMode::Blend);
        Ok(texture)
    }

    /// Loads an image unless it is loaded, and gives its size. One that cannot be read becomes a chequerboard.
    pub fn load(&mut self, path: &str) -> Result<Vec2> {
        if !self.pictures.contains_key(path) {
            let read = Folder::holding(path).file(path).and_then(|bytes| super::decode::decode(&bytes));
            let (loaded, fault) = match read.and_then(|image| Ok((self.upload(&image)?, image))) {
                Ok(loaded) => (loaded, None),
                Err(why) => {
                    let square = |x: u32, y: u32| {
                        if (x / 8 + y / 8).is_multiple_of(2) {
                            Rgba([230, 60, 200, 220])
                        } else {
                            Rgba([60, 30, 70, 220])
                        }
                    };
                    let image = RgbaImage::from_fn(1024, 1024, square);
                    ((self.upload(&image)?, image), Some(format!("{path}: {}", why.root_cause())))
                }
            };
            let size = Vec2::new(loaded.1.width() as f32, loaded.1.height() as f32);
            self.pictures.insert(path.into(), Picture { texture: loaded.0, size, fault });
        }
        Ok(self.pictures[path].size)
    }

    /// Why a loaded image shows as a placeholder, if it does.
    pub fn fault(&self, path: &str) -> Option<&str> {
        self.pictures.get(path)?.fault.as_deref()
    }

    /// Has an image read again when it is next drawn.
    pub fn forget(&mut self, path: &str) {
        if let Some(picture) = self.pictures.remove(path) {
            // SAFETY: the canvas that made it is alive, and nothing else holds it.
            unsafe { picture.texture.destroy() };
        }
    }

    /// Fills the field with an image.
    pub fn backdrop(&mut self, path: &str) -> Result<()> {
        self.load(path)?;
        self.canvas.copy(&self.pictures[path].texture, None, None).map_err(Error::msg)
    }

    /// Draws one group of a manager, or all of it, through `camera`. SDL takes the draw list as it is.
    pub fn instances(&mut self, manager: &mut Manager, group: Option<Group>, camera: Affine) -> Result<()> {
        for index in 0..manager.textures().len() {
            let texture = &manager.textures()[index];
            let (loaded, stated) = (self.load(texture.path.as_str())?, texture.size);
            let size = stated.filter(|size| self.fault(texture.path.as_str()).is_some() && size.x.min(size.y) >= 1.0);
            manager.describe_texture(index as u32, size.unwrap_or(loaded), false)?;
        }
        let (mut options, mut list) = (DrawOptions::default(), std::mem::take(&mut self.list));
        (options.view, options.group) =
            (Affine::scale_then_move(Vec2::new(1.0, -1.0), Vec2::new(0.0, self.size.y)) * camera, group);
        list.build(manager, &options)?;
        for batch in list.batches() {
            let picture = self
                .pictures
                .get_mut(manager.textures()[batch.texture as usize].path.as_str())
                .context("a texture is gone")?;
            picture.texture.set_blend_mode(match batch.blend {
                BlendFunc { destination: 1 | 769, .. } => BlendMode::Add,
                BlendFunc { source: 774, .. } => BlendMode::Mul,
                _ => BlendMode::Blend,
            });
            let texture = picture.texture.raw();
            let texture_length = picture.size.x.max(picture.size.y);
            let mut vertices = &list.vertices()[batch.first_vertex as usize..][..batch.vertex_count as usize];
            // SDL refuses texels outside the texture, which a stale atlas can name.
            let within = |vertex: &Vertex| Vertex {
                uv: Vec2::new(vertex.uv.x.clamp(0.0, 1.0), vertex.uv.y.clamp(0.0, 1.0)),
                ..*vertex
            };
            let clamped: Vec<Vertex>;
            if vertices.iter().any(|vertex| within(vertex).uv != vertex.uv) {
                clamped = vertices.iter().map(within).collect();
                vertices = &clamped;
            }
            let indices = &list.indices()[batch.first_index as usize..][..batch.index_count as usize];
            self.textured_triangles(texture, texture_length, vertices, indices);
        }
        self.list = list;
        Ok(())
    }

    fn textured_triangles(
        &mut self,
        texture: *mut sdl2::sys::SDL_Texture,
        texture_length: f32,
        vertices: &[Vertex],
        indices: &[u16],
    ) {
        let (scale_x, scale_y) = self.canvas.scale();
        let target = Target { size: self.size, density: scale_x * scale_y, texture_length };
        let triangles = || indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|at| vertices[usize::from(at)]));
        if self.canvas.info().name != "software" || !triangles().any(|triangle| target.is_too_large(&triangle)) {
            return self.triangles(texture, vertices, indices);
        }
        let mut pieces = Vec::new();
        triangles().for_each(|triangle| target.split(triangle, 0, &mut pieces));
        let in_order: Vec<u16> = (0..u16::MAX).collect();
        for run in pieces.chunks(in_order.len()) {
            self.triangles(texture, run, &in_order[..run.len()]);
        }
    }

    /// The vertices are in the window's space, with y down. `texture` is one of this screen's, or null.
    pub(super) fn triangles(&mut self, texture: *mut sdl2::sys::SDL_Texture, vertices: &[Vertex], indices: &[u16]) {
        let Some(first) = vertices.first().map(|_| vertices.as_ptr()) else { return };
        let stride = size_of::<Vertex>() as i32;
        // SAFETY: each pointer is a field of the first vertex, the counts are the slices', and SDL checks the indices.
        let status = unsafe {
            sdl2::sys::SDL_RenderGeometryRaw(
                self.canvas.raw(),
                texture,
                (&raw const (*first).position).cast(),
                stride,
                (&raw const (*first).color).cast(),
                stride,
                (&raw const (*first).uv).cast(),
                stride,
                vertices.len() as i32,
                indices.as_ptr().cast(),
                indices.len() as i32,
                size_of::<u16>() as i32,
            )
        };
        self.note(if status == 0 { Ok(()) } else { Err(Error::msg(sdl2::get_error())) });
    }

    pub(super) fn note(&mut self, result: Result<()>) {
        self.failure = self.failure.take().or(result.err().map(|why| why.to_string()));
    }

    pub(super) fn vertex(&self, at: Vec2, color: Color) -> Vertex {
        Vertex { position: Vec2::new(at.x, self.size.y - at.y), z: 0.0, color, uv: Vec2::ZERO }
    }

    pub fn present(&mut self) {
        self.canvas.present();
    }

    /// What has been drawn, in the whole window.
    pub fn capture(&mut self) -> Result<image::RgbImage> {
        self.canvas.set_logical_size(0, 0)?;
        let (width, height) = self.canvas.output_size().map_err(Error::msg)?;
        let pixels = self.canvas.read_pixels(None, PixelFormatEnum::RGB24).map_err(Error::msg)?;
        image::RgbImage::from_raw(width, height, pixels).context("the window has changed its size")
    }

    pub fn save(&mut self, path: &Path) -> Result<()> {
        self.capture()?
            .save_with_format(path, image::ImageFormat::Png)
            .with_context(|| format!("{}: cannot write it", path.display()))
    }
}
