//! Bars, portraits and buttons.

use anyhow::Result;
use celfray_anim::{Color, Rect, Vec2};
use celfray_battle::{Side, State, UnitView};

use crate::screen::Screen;
use crate::text::Pen;

pub const NIGHT: Color = Color::new(24, 22, 38, 255);
pub const SLATE: Color = Color::new(58, 60, 86, 255);
pub const PAPER: Color = Color::new(244, 238, 222, 255);
pub const GOLD: Color = Color::new(255, 208, 84, 255);
pub const GREEN: Color = Color::new(104, 214, 92, 255);
pub const RED: Color = Color::new(238, 84, 72, 255);

fn grown(area: Rect, by: f32) -> Rect {
    Rect::new(area.x - by, area.y - by, area.width + 2.0 * by, area.height + 2.0 * by)
}

pub fn centre(area: Rect) -> Vec2 {
    Vec2::new(area.x, area.y) + area.size() * 0.5
}

fn share(part: i32, whole: i32) -> f32 {
    if whole > 0 { part as f32 / whole as f32 } else { 1.0 }
}

pub fn bar(screen: &mut Screen, area: Rect, filled: f32, color: Color) -> Result<()> {
    screen.fill(grown(area, 2.0), Color::new(10, 8, 18, 230))?;
    screen.fill(area, SLATE)?;
    let width = (area.width * filled.clamp(0.0, 1.0)).round();
    if width >= 1.0 { screen.fill(Rect { width, ..area }, color) } else { Ok(()) }
}

pub fn life_bar(screen: &mut Screen, unit: &UnitView<'_>, area: Rect) -> Result<()> {
    bar(screen, area, share(unit.life, unit.max_life), if unit.side == Side::Heroes { GREEN } else { RED })
}

/// The card of the hero numbered `hero`, from 1.
pub fn card(hero: u32) -> Rect {
    Rect::new(236.0 + (hero - 1) as f32 * 116.0, 44.0, 96.0, 96.0)
}

/// A card without its portrait. It glows while the hero can cast.
pub fn card_back(screen: &mut Screen, hero: &UnitView<'_>, seconds: f64) -> Result<()> {
    let area = card(hero.id.0);
    if hero.can_cast {
        screen.fill(grown(area, 6.0 + (2.0 * (seconds * 7.0).sin()).round() as f32), Color { a: 110, ..GOLD })?;
    }
    screen.fill(grown(area, 3.0), if hero.can_cast { GOLD } else { NIGHT })?;
    screen.fill(area, if hero.can_cast { Color::new(150, 104, 52, 255) } else { SLATE })?;
    life_bar(screen, hero, Rect { y: area.y - 18.0, height: 8.0, ..area })?;
    bar(screen, Rect { y: area.y - 32.0, height: 8.0, ..area }, share(hero.energy, hero.max_energy), GOLD)
}

pub fn card_front(screen: &mut Screen, pen: &mut Pen, hero: &UnitView<'_>) -> Result<()> {
    let area = card(hero.id.0);
    if hero.state == State::Dead {
        screen.fill(area, Color { a: 170, ..NIGHT })?;
    }
    pen.write(screen, &hero.id.0.to_string(), Vec2::new(area.x + 10.0, area.y + area.height - 17.0), 15.0, PAPER)?;
    if hero.can_cast { pen.write(screen, "CAST", Vec2::new(centre(area).x, area.y + 6.0), 18.0, GOLD) } else { Ok(()) }
}

pub fn button(screen: &mut Screen, pen: &mut Pen, area: Rect, label: &str) -> Result<()> {
    screen.fill(grown(area, 2.0), GOLD)?;
    screen.fill(area, SLATE)?;
    pen.write(screen, label, centre(area) - Vec2::new(0.0, 7.0), 19.0, PAPER)
}
