//! Flat shapes.

use std::f32::consts::FRAC_PI_2;

use celfray_anim::{Color, Rect, Vec2};

use super::Screen;

impl Screen {
    /// A convex polygon.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) {
        let vertices: Vec<_> = corners.iter().map(|&corner| self.vertex(corner, color)).collect();
        let fan: Vec<u16> = (2..corners.len() as u16).flat_map(|index| [0, index - 1, index]).collect();
        self.triangles(std::ptr::null_mut(), &vertices, &fan);
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.canvas.set_draw_color((color.r, color.g, color.b, color.a));
        let drawn = self.canvas.fill_frect(sdl2::rect::FRect::new(
            area.x,
            self.size.y - area.y - area.height,
            area.width,
            area.height,
        ));
        self.note(drawn.map_err(anyhow::Error::msg));
    }

    pub fn rounded(&mut self, area: Rect, radius: f32, color: Color) {
        let radius = radius.min(area.width / 2.0).min(area.height / 2.0);
        let inner = Rect::new(area.x + radius, area.y + radius, area.width - 2.0 * radius, area.height - 2.0 * radius);
        let arc = |(centre, quarter): (Vec2, u8)| {
            (0..=5u8)
                .map(move |step| (f32::from(quarter) + f32::from(step) / 5.0) * FRAC_PI_2)
                .map(move |angle| centre + Vec2::new(angle.cos(), angle.sin()) * radius)
        };
        self.polygon(&inner.corners().into_iter().zip(2..).flat_map(arc).collect::<Vec<_>>(), color);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let along = to - from;
        let side = Vec2::new(-along.y, along.x) * (width / 2.0 / along.x.hypot(along.y).max(0.01));
        self.polygon(&[from - side, to - side, to + side, from + side], color);
    }

    pub fn outline(&mut self, corners: [Vec2; 4], color: Color) {
        (0..4).for_each(|index| self.line(corners[index], corners[(index + 1) % 4], 2.0, color));
    }
}
