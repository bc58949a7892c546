//! The result of a battle, which lies over its field.

use anyhow::Result;
use celfray_anim::{Color, Rect, Vec2};
use celfray_battle::{Battle, Outcome, Side, Totals};

use super::field::Field;
use crate::art::placed;
use crate::bout::Bout;
use crate::gfx::{Align, Screen};
use crate::hud::{self, Button};

pub const AGAIN: Button = Button(Rect::new(330.0, 44.0, 190.0, 50.0), 'R');
pub const REPLAY: Button = Button(Rect::new(545.0, 44.0, 190.0, 50.0), 'W');
pub const MENU: Button = Button(Rect::new(760.0, 44.0, 190.0, 50.0), 'M');

pub fn title(battle: &Battle) -> &'static str {
    match battle.outcome() {
        Some(Outcome::Win) => "Victory",
        Some(Outcome::Loss) => "Defeat",
        Some(Outcome::Draw) => "Draw",
        _ => "Time is up",
    }
}

/// Draws the result, `seconds` after it has appeared.
pub(super) fn draw(field: &mut Field, screen: &mut Screen, bout: &Bout, seconds: f64) -> Result<()> {
    let art = field.figures.own.clone();
    let puppets = &mut field.puppets;
    let (battle, grown) = (&bout.battle, |from: f64| ((seconds - from) * 3.0).clamp(0.0, 1.0) as f32);
    screen.fill(screen.field(), Color { a: (170.0 * grown(0.0)) as u8, ..hud::NIGHT });
    art.banner(puppets, screen, ("stay", seconds), placed(Vec2::new(640.0, 636.0), 1.0, Color::WHITE), title(battle))?;
    for star in 0..3u8 {
        let at = Vec2::new(540.0 + 100.0 * f32::from(star), if star == 1 { 528.0 } else { 516.0 });
        art.picture(puppets, "star", placed(at, 0.6, hud::SLATE))?;
        art.picture(
            puppets,
            "star",
            placed(at, if star < battle.stars() { 0.6 * grown(0.4 + 0.3 * f64::from(star)) } else { 0.0 }, hud::GOLD),
        )?;
    }
    screen.text(&bout.sentence(), Vec2::new(640.0, 444.0), Align::Centre, 20.0, hud::PAPER);

    screen.rounded(Rect::new(200.0, 116.0, 880.0, 308.0), 14.0, hud::GLASS);
    let heroes: Vec<&Totals> = battle.totals().iter().filter(|totals| totals.side == Side::Heroes).collect();
    let row = |index: usize| 346.0 - (250.0 / heroes.len() as f32).min(50.0) * index as f32;
    let values = |hero: &Totals| [hero.damage, hero.healing, hero.damage_taken];
    let most = heroes.iter().flat_map(|hero| values(hero)).max().unwrap_or(0).max(1) as f32;
    for (column, (x, name, color)) in
        [(400.0, "Damage", hud::GOLD), (626.0, "Healing", hud::GREEN), (852.0, "Taken", hud::RED)]
            .into_iter()
            .enumerate()
    {
        screen.text(name, Vec2::new(x, 392.0), Align::Left, 17.0, color);
        for (index, value) in heroes.iter().map(|hero| values(hero)[column]).enumerate() {
            hud::bar(screen, Rect::new(x, row(index), 140.0, 14.0), value as f32 / most * grown(0.3), color);
            screen.text(&value.to_string(), Vec2::new(x + 150.0, row(index) + 1.0), Align::Left, 15.0, hud::PAPER);
        }
    }
    for (index, hero) in heroes.iter().enumerate() {
        let Some(unit) = battle.matchup().content().units().nth(hero.kind.into()) else { continue };
        let face = Rect::new(222.0, row(index) - 15.0, 44.0, 44.0);
        screen.fill(face, hud::SLATE);
        field.figures.portrait(puppets, screen, (&unit.art, &unit.title), face)?;
        screen.text(
            &unit.title,
            Vec2::new(278.0, row(index)),
            Align::Left,
            17.0,
            if hero.alive { hud::PAPER } else { hud::RED },
        );
    }
    [(AGAIN, "Fight again"), (REPLAY, "Watch replay"), (MENU, "Menu")]
        .into_iter()
        .for_each(|(button, label)| button.draw(screen, label, false));
    puppets.draw(screen)
}
