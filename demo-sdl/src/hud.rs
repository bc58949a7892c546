//! Colours, bars, buttons and hero cards.

use celfray_anim::{Color, Rect, Vec2};
use celfray_battle::{Side, State, UnitView};

use crate::gfx::{Align, Screen};
use crate::input::{Input, contains};

pub const NIGHT: Color = Color::new(24, 22, 38, 255);
pub const GLASS: Color = Color::new(24, 22, 38, 205);
pub const SLATE: Color = Color::new(58, 60, 86, 255);
pub const MIST: Color = Color::new(168, 172, 200, 255);
pub const PAPER: Color = Color::new(244, 238, 222, 255);
pub const GOLD: Color = Color::new(255, 208, 84, 255);
pub const BRONZE: Color = Color::new(150, 104, 52, 255);
pub const GREEN: Color = Color::new(104, 214, 92, 255);
pub const RED: Color = Color::new(238, 84, 72, 255);
pub const BLUE: Color = Color::new(110, 190, 255, 255);

pub fn grown(area: Rect, by: f32) -> Rect {
    Rect::new(area.x - by, area.y - by, area.width + 2.0 * by, area.height + 2.0 * by)
}

pub fn centre(area: Rect) -> Vec2 {
    Vec2::new(area.x, area.y) + area.size() * 0.5
}

fn share(part: i64, whole: i64) -> f32 {
    if whole > 0 { part as f32 / whole as f32 } else { 1.0 }
}

pub fn bar(screen: &mut Screen, area: Rect, filled: f32, color: Color) {
    screen.rounded(grown(area, 2.0), 3.0, Color::new(10, 8, 18, 230));
    screen.fill(area, SLATE);
    let width = (area.width * filled.clamp(0.0, 1.0)).round();
    if width >= 1.0 {
        screen.fill(Rect { width, ..area }, color);
        screen.fill(
            Rect { width, y: area.y + area.height * 0.6, height: area.height * 0.4, ..area },
            Color::new(255, 255, 255, 60),
        );
    }
}

pub fn life_bar(screen: &mut Screen, unit: &UnitView<'_>, area: Rect) {
    bar(screen, area, share(unit.life, unit.max_life), if unit.side == Side::Heroes { GREEN } else { RED });
    if unit.shield > 0 {
        screen.fill(
            Rect { width: area.width * share(unit.shield, unit.max_life).min(1.0), height: area.height / 2.0, ..area },
            PAPER,
        );
    }
}

/// A card without its portrait. It glows while the hero can cast.
pub fn card_back(screen: &mut Screen, area: Rect, hero: &UnitView<'_>, seconds: f64) {
    if hero.can_cast {
        screen.rounded(grown(area, 8.0 + 2.0 * (seconds * 7.0).sin() as f32), 12.0, Color { a: 130, ..GOLD });
    }
    screen.rounded(grown(area, 4.0), 7.0, if hero.can_cast { GOLD } else { NIGHT });
    screen.fill(area, if hero.can_cast { BRONZE } else { SLATE });
    life_bar(screen, hero, Rect { y: area.y - 20.0, height: 8.0, ..area });
    bar(
        screen,
        Rect { y: area.y - 33.0, height: 8.0, ..area },
        share(hero.energy.into(), hero.max_energy.into()),
        GOLD,
    );
}

pub fn card_front(screen: &mut Screen, area: Rect, hero: &UnitView<'_>) {
    if hero.state == State::Dead {
        screen.fill(area, Color { a: 180, ..NIGHT });
    }
    screen.text(&hero.id.0.to_string(), Vec2::new(area.x + 5.0, area.y + area.height - 17.0), Align::Left, 15.0, PAPER);
    if hero.can_cast {
        screen.fill(Rect { height: 22.0, ..area }, GLASS);
        screen.text("CAST", Vec2::new(centre(area).x, area.y + 5.0), Align::Centre, 17.0, GOLD);
    }
}

/// A button, and the key that does the same.
#[derive(Clone, Copy)]
pub struct Button(pub Rect, pub char);

impl Button {
    pub fn takes(self, input: &Input) -> bool {
        input.clicks(self.0) || *input == Input::Key(self.1)
    }

    pub fn draw(self, screen: &mut Screen, label: &str, lit: bool) {
        let (area, size) = (self.0, (self.0.height * 0.42).round());
        screen.rounded(grown(area, 2.0), 9.0, if lit || contains(area, screen.pointer) { GOLD } else { NIGHT });
        screen.rounded(area, 7.0, if lit { BRONZE } else { SLATE });
        screen.text(label, centre(area) - Vec2::new(0.0, size * 0.36), Align::Centre, size, PAPER);
    }
}

/// A time bar that can be dragged.
pub struct Slider {
    pub area: Rect,
    pub held: bool,
}

impl Slider {
    /// The share of the way that the player has moved it to.
    pub fn moved(&mut self, input: &Input) -> Option<f64> {
        match *input {
            Input::Click(at) => self.held = contains(grown(self.area, 12.0), at),
            Input::Hover(_) => self.held = false,
            _ => {}
        }
        let (Input::Click(at) | Input::Drag(at)) = *input else { return None };
        self.held.then(|| f64::from((at.x - self.area.x) / self.area.width).clamp(0.0, 1.0))
    }

    pub fn draw(&self, screen: &mut Screen, share: f64, marks: impl Iterator<Item = (f64, Color)>) {
        let (area, x) = (self.area, |share: f64| self.area.x + self.area.width * share.clamp(0.0, 1.0) as f32);
        bar(screen, area, share as f32, BLUE);
        marks.for_each(|(at, color)| screen.fill(Rect::new(x(at) - 1.5, area.y - 5.0, 3.0, area.height + 10.0), color));
        screen.rounded(Rect::new(x(share) - 9.0, centre(area).y - 9.0, 18.0, 18.0), 9.0, PAPER);
    }
}
