//! What the player can do.

use std::path::PathBuf;

use celfray_anim::{Rect, Vec2};
use sdl2::event::Event;
use sdl2::keyboard::Keycode;
use sdl2::mouse::MouseButton;

/// Points are on the field, y up.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    Click(Vec2),
    /// The mouse has moved with its button down.
    Drag(Vec2),
    Hover(Vec2),
    /// A letter, a digit, a space or `\n`; `<`, `>`, `^` and `v` for the arrows.
    Key(char),
    Wheel(i32),
    Drop(PathBuf),
    Escape,
    Quit,
}

pub fn contains(area: Rect, point: Vec2) -> bool {
    (0.0..area.width).contains(&(point.x - area.x)) && (0.0..area.height).contains(&(point.y - area.y))
}

impl Input {
    pub fn from_event(event: Event, field_height: f32) -> Option<Self> {
        let at = |x: i32, y: i32| Vec2::new(x as f32, field_height - y as f32);
        Some(match event {
            Event::Quit { .. } => Self::Quit,
            Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => Self::Click(at(x, y)),
            Event::MouseMotion { mousestate, x, y, .. } if mousestate.left() => Self::Drag(at(x, y)),
            Event::MouseMotion { x, y, .. } => Self::Hover(at(x, y)),
            Event::MouseWheel { y, .. } => Self::Wheel(y),
            Event::DropFile { filename, .. } => Self::Drop(filename.into()),
            Event::KeyDown { keycode: Some(Keycode::ESCAPE), .. } => Self::Escape,
            Event::KeyDown { keycode: Some(key), .. } => Self::Key(match key {
                Keycode::RETURN | Keycode::KP_ENTER => '\n',
                Keycode::SPACE => ' ',
                Keycode::LEFT => '<',
                Keycode::RIGHT => '>',
                Keycode::UP => '^',
                Keycode::DOWN => 'v',
                other => other.name().trim_start_matches("Keypad ").parse::<char>().ok()?.to_ascii_uppercase(),
            }),
            _ => return None,
        })
    }

    pub fn clicks(&self, area: Rect) -> bool {
        matches!(*self, Self::Click(at) if contains(area, at))
    }
}
