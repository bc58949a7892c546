//! Text. Each glyph is rasterised at the size it is shown, when it is first needed.

use std::collections::HashSet;

use anyhow::{Error, Result};
use celfray_anim::{Color, Rect, Vec2};
use image::{Rgba, RgbaImage};

use crate::screen::Screen;

pub struct Pen {
    font: fontdue::Font,
    uploaded: HashSet<String>,
}

impl Pen {
    pub fn new() -> Result<Self> {
        let font =
            fontdue::Font::from_bytes(dejavu::sans::bold(), fontdue::FontSettings::default()).map_err(Error::msg)?;
        Ok(Self { font, uploaded: HashSet::new() })
    }

    /// Writes `text` with a shadow, centred on `at` with its baseline there.
    pub fn write(&mut self, screen: &mut Screen, text: &str, at: Vec2, size: f32, color: Color) -> Result<()> {
        let width: f32 = text.chars().map(|letter| self.font.metrics(letter, size).advance_width).sum();
        let shadow = (size / 16.0).round().max(1.0);
        for (offset, color) in [(shadow, Color::new(16, 12, 24, color.a)), (0.0, color)] {
            let mut x = at.x - width / 2.0 + offset;
            for letter in text.chars() {
                let glyph = self.font.metrics(letter, size);
                if glyph.width > 0 {
                    let name = self.upload(screen, letter, size)?;
                    let corner = Vec2::new(x + glyph.xmin as f32, at.y - offset + glyph.ymin as f32);
                    screen.image(
                        &name,
                        None,
                        Rect::new(corner.x.round(), corner.y.round(), glyph.width as f32, glyph.height as f32),
                        color,
                    )?;
                }
                x += glyph.advance_width;
            }
        }
        Ok(())
    }

    fn upload(&mut self, screen: &mut Screen, letter: char, size: f32) -> Result<String> {
        let name = format!("glyph {letter} {size}");
        if self.uploaded.insert(name.clone()) {
            let (glyph, coverage) = self.font.rasterize(letter, size);
            let pixel = |x: u32, y: u32| Rgba([255, 255, 255, coverage[y as usize * glyph.width + x as usize]]);
            screen.upload(&name, &RgbaImage::from_fn(glyph.width as u32, glyph.height as u32, pixel))?;
        }
        Ok(name)
    }
}
