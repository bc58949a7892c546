//! The result screen, which lies over the field.

use anyhow::Result;
use celfray_anim::{Color, Rect, Vec2};
use celfray_battle::{Battle, Outcome, Side, TICKS_PER_SECOND};

use crate::hud;
use crate::screen::{FIELD, Screen, WIDTH};
use crate::text::Pen;

pub const RETRY: Rect = Rect::new(240.0, 160.0, 148.0, 42.0);
pub const QUIT: Rect = Rect::new(412.0, 160.0, 148.0, 42.0);

pub fn sentence(battle: &Battle) -> String {
    let result = match battle.outcome() {
        Some(Outcome::Win) => "The heroes win",
        Some(Outcome::Loss) => "The enemies win",
        Some(_) => "No one wins",
        None => "The fight is undecided",
    };
    format!("{result} after {:.1} seconds.", f64::from(battle.tick()) / f64::from(TICKS_PER_SECOND))
}

pub fn draw(battle: &Battle, screen: &mut Screen, pen: &mut Pen) -> Result<()> {
    screen.fill(FIELD, Color { a: 190, ..hud::NIGHT })?;
    let (title, color) = match battle.outcome() {
        Some(Outcome::Win) => ("Victory", hud::GOLD),
        Some(Outcome::Loss) => ("Defeat", hud::RED),
        _ => ("Time is up", hud::PAPER),
    };
    pen.write(screen, title, Vec2::new(WIDTH / 2.0, 370.0), 60.0, color)?;
    pen.write(screen, &sentence(battle), Vec2::new(WIDTH / 2.0, 332.0), 17.0, hud::PAPER)?;

    let heroes = || battle.totals().iter().filter(|totals| totals.side == Side::Heroes);
    let most = heroes().map(|hero| hero.damage).max().unwrap_or(0).max(1);
    for (hero, y) in heroes().zip([288.0, 262.0, 236.0]) {
        let name = battle.view(0.0).unit(hero.unit).map_or("", |unit| unit.info.title.as_str());
        pen.write(screen, name, Vec2::new(260.0, y), 14.0, hud::PAPER)?;
        hud::bar(screen, Rect::new(330.0, y, 160.0, 10.0), hero.damage as f32 / most as f32, hud::GOLD)?;
        pen.write(screen, &format!("{} damage", hero.damage), Vec2::new(552.0, y), 14.0, hud::PAPER)?;
    }
    hud::button(screen, pen, RETRY, "Retry (R)")?;
    hud::button(screen, pen, QUIT, "Quit (Q)")
}
