//! Text. Each glyph is rasterised for the window's own pixels, when it is first needed.

use std::collections::HashMap;

use anyhow::{Error, Result};
use celfray_anim::{Color, Vec2};
use image::{Rgba, RgbaImage};
use sdl2::rect::FRect;
use sdl2::render::Texture;

use super::Screen;

pub(super) struct Font {
    face: fontdue::Font,
    glyphs: HashMap<(char, u32), Texture>,
}

impl Font {
    pub fn new() -> Result<Self> {
        let face =
            fontdue::Font::from_bytes(dejavu::sans::bold(), fontdue::FontSettings::default()).map_err(Error::msg)?;
        Ok(Self { face, glyphs: HashMap::new() })
    }
}

/// Which part of a line lies at its point.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Screen {
    pub fn text_width(&self, text: &str, size: f32) -> f32 {
        text.chars().map(|letter| self.font.face.metrics(letter, size).advance_width).sum()
    }

    /// Breaks `text` into lines no wider than `width`, at spaces where it can.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines = vec![String::new()];
        for letter in text.chars() {
            let mut line = lines.pop().unwrap_or_default();
            line.push(letter);
            let is_full = self.text_width(&line, size) > width;
            let rest = is_full
                .then(|| line.split_off(line.rfind(' ').map_or(line.len() - letter.len_utf8(), |space| space + 1)));
            lines.extend([line].into_iter().chain(rest));
        }
        lines
    }

    /// Writes one line with a shadow, its baseline at `at`.
    pub fn text(&mut self, text: &str, at: Vec2, align: Align, size: f32, color: Color) {
        let left = at.x - self.text_width(text, size) * f32::from(align as u8) / 2.0;
        let shadow = (size / 14.0).round().max(1.0);
        for (offset, color) in [(shadow, Color::new(16, 12, 24, color.a)), (0.0, color)] {
            let mut at = Vec2::new(left + offset, self.size.y - at.y + offset);
            for letter in text.chars() {
                let drawn = self.glyph(letter, at, size, color);
                self.note(drawn);
                at.x += self.font.face.metrics(letter, size).advance_width;
            }
        }
    }

    fn glyph(&mut self, letter: char, at: Vec2, size: f32, color: Color) -> Result<()> {
        let density = self.canvas.scale().0;
        let key = (letter, (size * density).round() as u32);
        let shape = self.font.face.metrics(letter, key.1 as f32);
        if shape.width == 0 || shape.height == 0 {
            return Ok(());
        }
        if !self.font.glyphs.contains_key(&key) {
            let coverage = self.font.face.rasterize(letter, key.1 as f32).1;
            let pixel = |x: u32, y: u32| Rgba([255, 255, 255, coverage[y as usize * shape.width + x as usize]]);
            let texture = self.upload(&RgbaImage::from_fn(shape.width as u32, shape.height as u32, pixel))?;
            self.font.glyphs.insert(key, texture);
        }
        let Some(texture) = self.font.glyphs.get_mut(&key) else { return Ok(()) };
        texture.set_color_mod(color.r, color.g, color.b);
        texture.set_alpha_mod(color.a);
        // On whole pixels of the window, so that it stays sharp.
        let corner = [
            (at.x * density).round() + shape.xmin as f32,
            (at.y * density).round() - (shape.ymin + shape.height as i32) as f32,
        ];
        let [x, y, width, height] =
            [corner[0], corner[1], shape.width as f32, shape.height as f32].map(|pixels| pixels / density);
        self.canvas.copy_f(texture, None, FRect::new(x, y, width, height)).map_err(Error::msg)
    }
}
