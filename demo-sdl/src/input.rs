//! What the player can do.

use celfray_anim::{Rect, Vec2};
use sdl2::event::Event;
use sdl2::keyboard::Keycode;
use sdl2::mouse::MouseButton;

use crate::screen::HEIGHT;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Input {
    /// On the field, y up.
    Click(Vec2),
    /// A hero's number, from 1.
    Hero(u32),
    Retry,
    Quit,
}

impl Input {
    pub fn from_event(event: Event) -> Option<Self> {
        match event {
            Event::Quit { .. } => Some(Self::Quit),
            Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => {
                Some(Self::Click(Vec2::new(x as f32, HEIGHT - y as f32)))
            }
            Event::KeyDown { keycode: Some(key), .. } => match key {
                Keycode::NUM_1 | Keycode::KP_1 => Some(Self::Hero(1)),
                Keycode::NUM_2 | Keycode::KP_2 => Some(Self::Hero(2)),
                Keycode::NUM_3 | Keycode::KP_3 => Some(Self::Hero(3)),
                Keycode::R | Keycode::RETURN => Some(Self::Retry),
                Keycode::Q | Keycode::ESCAPE => Some(Self::Quit),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn clicks(self, area: Rect) -> bool {
        matches!(self, Self::Click(at) if (0.0..area.width).contains(&(at.x - area.x)) && (0.0..area.height).contains(&(at.y - area.y)))
    }
}
