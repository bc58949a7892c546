//! Drawing with SDL. Everything is placed on an 800 by 480 field with y up, whatever the window's size.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Error, Result, bail};
use celfray_anim::{Affine, Color, DrawList, DrawOptions, Group, Manager, Rect, Vec2, Vertex};
use image::RgbaImage;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{BlendMode, Texture, WindowCanvas};

pub const WIDTH: f32 = 800.0;
pub const HEIGHT: f32 = 480.0;
pub const FIELD: Rect = Rect::new(0.0, 0.0, WIDTH, HEIGHT);
const TO_WINDOW: Affine = Affine::scale_then_move(Vec2::new(1.0, -1.0), Vec2::new(0.0, HEIGHT));

pub struct Screen {
    canvas: WindowCanvas,
    textures: HashMap<String, (Texture, Vec2)>,
    list: DrawList,
}

impl Screen {
    pub fn in_window(sdl: &sdl2::Sdl) -> Result<Self> {
        let video = sdl.video().map_err(Error::msg).context("there is no display")?;
        if ["dummy", "offscreen", "evdev"].contains(&video.current_video_driver()) {
            bail!("there is no display");
        }
        sdl2::hint::set("SDL_RENDER_SCALE_QUALITY", "linear");
        let window = video
            .window("Celfray", WIDTH as u32, HEIGHT as u32)
            .resizable()
            .allow_highdpi()
            .position_centered()
            .build()?;
        Self::new(window.into_canvas().present_vsync().build()?)
    }

    pub fn off_screen() -> Result<Self> {
        sdl2::hint::set_with_priority("SDL_VIDEODRIVER", "dummy", &sdl2::hint::Hint::Override);
        let video = sdl2::init().and_then(|sdl| sdl.video()).map_err(Error::msg)?;
        Self::new(
            video.window("Celfray", WIDTH as u32, HEIGHT as u32).hidden().build()?.into_canvas().software().build()?,
        )
    }

    fn new(mut canvas: WindowCanvas) -> Result<Self> {
        canvas.set_logical_size(WIDTH as u32, HEIGHT as u32)?;
        canvas.set_blend_mode(BlendMode::Blend);
        Ok(Self { canvas, textures: HashMap::new(), list: DrawList::default() })
    }

    /// Keeps an image under `name`. Its alpha stays straight: SDL's software renderer has no other blend.
    pub fn upload(&mut self, name: &str, image: &RgbaImage) -> Result<()> {
        let mut texture = self
            .canvas
            .create_texture_static(PixelFormatEnum::RGBA32, image.width(), image.height())
            .context(name.to_owned())?;
        texture.update(None, image, 4 * image.width() as usize)?;
        texture.set_blend_mode(BlendMode::Blend);
        self.textures.insert(name.into(), (texture, Vec2::new(image.width() as f32, image.height() as f32)));
        Ok(())
    }

    pub fn clear(&mut self) {
        self.canvas.set_draw_color((0, 0, 0));
        self.canvas.clear();
    }

    pub fn fill(&mut self, area: Rect, color: Color) -> Result<()> {
        self.canvas.set_draw_color((color.r, color.g, color.b, color.a));
        let area = sdl2::rect::FRect::new(area.x, HEIGHT - area.y - area.height, area.width, area.height);
        self.canvas.fill_frect(area).map_err(Error::msg)
    }

    /// Draws `texels` of a texture, or all of it, into `area`.
    pub fn image(&mut self, name: &str, texels: Option<Rect>, area: Rect, tint: Color) -> Result<()> {
        let (texture, _) = self.textures.get_mut(name).with_context(|| format!("{name} is not loaded"))?;
        texture.set_color_mod(tint.r, tint.g, tint.b);
        texture.set_alpha_mod(tint.a);
        let texels = texels
            .map(|part| sdl2::rect::Rect::new(part.x as i32, part.y as i32, part.width as u32, part.height as u32));
        let area = sdl2::rect::FRect::new(area.x, HEIGHT - area.y - area.height, area.width, area.height);
        self.canvas.copy_f(texture, texels, area).map_err(Error::msg)
    }

    /// Draws one group of a manager. SDL takes the draw list as it is.
    pub fn instances(&mut self, manager: &mut Manager, group: Group) -> Result<()> {
        while let Some(index) = manager.textures().iter().position(|texture| !texture.described) {
            let path = &manager.textures()[index].path;
            let size = self.textures.get(path.as_str()).with_context(|| format!("{path} is not loaded"))?.1;
            manager.describe_texture(index as u32, size, false)?;
        }
        let mut options = DrawOptions::default();
        (options.view, options.group) = (TO_WINDOW, Some(group));
        self.list.build(manager, &options)?;
        for batch in self.list.batches() {
            let (texture, _) = self
                .textures
                .get_mut(manager.textures()[batch.texture as usize].path.as_str())
                .context("a texture is gone")?;
            texture.set_blend_mode(if batch.blend.destination == 1 { BlendMode::Add } else { BlendMode::Blend });
            let vertices = &self.list.vertices()[batch.first_vertex as usize..][..batch.vertex_count as usize];
            let indices = &self.list.indices()[batch.first_index as usize..][..batch.index_count as usize];
            let (first, stride) = (vertices.as_ptr(), size_of::<Vertex>() as i32);
            // SAFETY: a batch is never empty, each pointer is a field of its first vertex, and the counts are the slices'.
            let status = unsafe {
                sdl2::sys::SDL_RenderGeometryRaw(
                    self.canvas.raw(),
                    texture.raw(),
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
            if status != 0 {
                bail!("cannot draw: {}", sdl2::get_error());
            }
        }
        Ok(())
    }

    pub fn present(&mut self) {
        self.canvas.present();
    }

    pub fn save(&mut self, path: &Path) -> Result<()> {
        // The whole window, rather than the field within it.
        self.canvas.set_logical_size(0, 0)?;
        let (width, height) = self.canvas.output_size().map_err(Error::msg)?;
        let pixels = self.canvas.read_pixels(None, PixelFormatEnum::RGB24).map_err(Error::msg)?;
        self.canvas.set_logical_size(WIDTH as u32, HEIGHT as u32)?;
        image::save_buffer_with_format(path, &pixels, width, height, image::ColorType::Rgb8, image::ImageFormat::Png)
            .with_context(|| format!("{}: cannot write it", path.display()))
    }
}
