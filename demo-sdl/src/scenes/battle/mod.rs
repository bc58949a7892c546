//! The full battle, and its replay. All that is drawn is a function of the battle's view.

mod field;
mod figures;
pub mod result;
mod setup;

use std::rc::Rc;

use anyhow::Result;
use celfray_anim::{Color, Rect, Vec2};
use celfray_battle::{Battle, Cause, Command, EventKind, Matchup, Side, TICKS_PER_SECOND, UnitId};

pub use setup::Setup;

use super::{FIELD, Next, Scene};
use crate::art::{Art, placed};
use crate::bout::Bout;
use crate::gfx::{Align, Screen};
use crate::hud::{self, Button, Slider};
use crate::input::Input;
use field::Field;
use figures::Figures;
use setup::Watched;

pub const PAUSE: Button = Button(Rect::new(964.0, 664.0, 92.0, 38.0), ' ');
pub const DOUBLE: Button = Button(Rect::new(1066.0, 664.0, 92.0, 38.0), 'X');
pub const AUTO: Button = Button(Rect::new(1168.0, 664.0, 92.0, 38.0), 'A');
pub const TIME_BAR: Rect = Rect::new(120.0, 618.0, 1040.0, 8.0);

/// The card of the hero numbered `hero`, from 1, among `heroes`.
pub fn card(hero: u32, heroes: u32) -> Rect {
    let pitch = (1200.0 / heroes as f32).min(122.0);
    let size = pitch * 96.0 / 122.0;
    let middle = FIELD.x / 2.0 + pitch * (hero as f32 - (heroes + 1) as f32 / 2.0);
    Rect::new(middle - size / 2.0, 50.0, size, size)
}

pub struct BattleScene {
    bout: Bout,
    field: Field,
    watched: Option<Watched>,
    time_bar: Slider,
    paused: bool,
    doubled: bool,
}

fn started(matchup: &Matchup, seed: u64, auto: bool) -> Result<Bout> {
    let mut battle = Battle::new(matchup, seed);
    battle.command(Command::Auto(auto))?;
    Ok(Bout::new(battle))
}

impl BattleScene {
    pub fn new(art: Rc<Art>, matchup: &Matchup, seed: u64, auto: bool) -> Result<Self> {
        let bout = started(matchup, seed, auto)?;
        let field = Field::new(Figures::new(art, matchup.content(), None)?, &bout.battle);
        Ok(Self::showing(bout, field, None))
    }

    pub fn from_files(art: Rc<Art>, setup: Setup, auto: bool) -> Result<Self> {
        let watched = Watched::new(setup);
        let (bout, field) = watched.setup.open(art, auto)?;
        Ok(Self::showing(bout, field, Some(watched)))
    }

    fn showing(bout: Bout, field: Field, watched: Option<Watched>) -> Self {
        Self { bout, field, watched, time_bar: Slider { area: TIME_BAR, held: false }, paused: false, doubled: false }
    }

    fn hero_count(&self) -> u32 {
        self.bout.battle.totals().iter().filter(|totals| totals.side == Side::Heroes).count() as u32
    }

    /// After a broken edit, the battle goes on under the message.
    fn restart_if_saved(&mut self, seconds: f64, screen: &mut Screen) {
        let Some(watched) = &mut self.watched else { return };
        let changed = watched.changed_files(seconds);
        if changed.is_empty() {
            return;
        }
        changed.iter().flat_map(std::path::absolute).for_each(|path| screen.forget(&path.to_string_lossy()));
        let opened = watched.setup.open(self.field.figures.own.clone(), self.bout.battle.is_auto());
        watched.error = opened.as_ref().err().map(|error| format!("{error:#}"));
        if let Ok((bout, field)) = opened {
            self.bout = bout;
            self.field = field;
        }
    }

    fn error(&self) -> Option<&str> {
        self.watched.as_ref()?.error.as_deref()
    }

    fn draw_error(&self, screen: &mut Screen) {
        let Some(error) = self.error() else { return };
        let lines: Vec<String> = error.lines().flat_map(|line| screen.wrap(line, 17.0, 1160.0)).take(12).collect();
        let height = 24.0 * lines.len() as f32 + 20.0;
        screen.rounded(Rect::new(40.0, 590.0 - height, 1200.0, height), 10.0, Color::new(110, 24, 24, 240));
        for (line, row) in lines.iter().zip(0u8..) {
            screen.text(line, Vec2::new(60.0, 562.0 - 24.0 * f32::from(row)), Align::Left, 17.0, hud::PAPER);
        }
    }

    fn draw_banner(&mut self, screen: &mut Screen) -> Result<()> {
        let battle = &self.bout.battle;
        let Some(event) = self.bout.latest(|event| matches!(event.kind, EventKind::Wave | EventKind::Ultimate)) else {
            return Ok(());
        };
        let (text, scale) = match event.cause {
            Cause::Skill(skill) => (
                battle
                    .matchup()
                    .content()
                    .skills()
                    .nth(skill.into())
                    .map_or(String::new(), |skill| skill.title.to_string()),
                0.62,
            ),
            _ => (format!("Wave {}", event.amount), 0.9),
        };
        let clip = ("pass", self.bout.seconds_since(event.tick));
        self.field.figures.own.banner(
            &mut self.field.puppets,
            screen,
            clip,
            placed(Vec2::new(640.0, 556.0), scale, Color::WHITE),
            &text,
        )
    }

    fn draw_hud(&mut self, screen: &mut Screen) -> Result<()> {
        let (battle, view) = (&self.bout.battle, self.bout.view());
        let ((wave, waves), seconds) = (battle.wave(), battle.ticks_left().div_ceil(TICKS_PER_SECOND));
        screen.rounded(Rect::new(520.0, 660.0, 240.0, 46.0), 12.0, hud::GLASS);
        screen.text(&format!("Wave {wave}/{waves}"), Vec2::new(538.0, 675.0), Align::Left, 21.0, hud::PAPER);
        screen.text(
            &format!("{}:{:02}", seconds / 60, seconds % 60),
            Vec2::new(742.0, 674.0),
            Align::Right,
            25.0,
            if seconds < 20 { hud::RED } else { hud::GOLD },
        );
        screen.text(&battle.matchup().stage().title, Vec2::new(22.0, 676.0), Align::Left, 21.0, hud::PAPER);
        PAUSE.draw(screen, "Pause", self.paused);
        DOUBLE.draw(screen, "2x", self.doubled);
        AUTO.draw(
            screen,
            if self.bout.replay.is_some() { "Skip" } else { "Auto" },
            battle.is_auto() && self.bout.replay.is_none(),
        );
        if let Some(replay) = &self.bout.replay {
            screen.rounded(Rect::new(20.0, 604.0, 1160.0, 36.0), 12.0, hud::GLASS);
            screen.text("Replay", Vec2::new(34.0, 616.0), Align::Left, 17.0, hud::BLUE);
            self.time_bar.draw(screen, f64::from(battle.tick()) / f64::from(replay.ticks()), [].into_iter());
        }
        let heroes = || view.units().filter(|unit| unit.side == Side::Heroes && !unit.summoned);
        let count = self.hero_count();
        for hero in heroes() {
            hud::card_back(screen, card(hero.id.0, count), &hero, self.bout.seconds_since(0));
            self.field.figures.portrait(
                &mut self.field.puppets,
                screen,
                (hero.art, &hero.info.title),
                card(hero.id.0, count),
            )?;
        }
        self.field.puppets.draw(screen)?;
        heroes().for_each(|hero| hud::card_front(screen, card(hero.id.0, count), &hero));
        if wave == 1 && !battle.is_fighting() && self.bout.replay.is_none() {
            screen.text(
                "When a portrait lights up, click it or press its number",
                Vec2::new(640.0, 164.0),
                Align::Centre,
                17.0,
                hud::PAPER,
            );
        }
        Ok(())
    }
}

impl Scene for BattleScene {
    fn handle(&mut self, input: &Input) -> Result<Next> {
        if self.bout.result_seconds().is_some() {
            let battle = &self.bout.battle;
            if result::AGAIN.takes(input) {
                self.bout = started(battle.matchup(), battle.seed().wrapping_add(1), battle.is_auto())?;
                return Ok(Next::Stay);
            }
            if result::REPLAY.takes(input) {
                self.bout.watch(0.0)?;
            }
            return Ok(if result::MENU.takes(input) { Next::Menu } else { Next::Stay });
        }
        self.paused ^= PAUSE.takes(input);
        self.doubled ^= DOUBLE.takes(input);
        if self.bout.replay.is_some() {
            if AUTO.takes(input) {
                self.paused = false;
                self.bout.watch(2.0)?;
            }
            self.time_bar.moved(input).map_or(Ok(()), |share| self.bout.watch(share))?;
            return Ok(Next::Stay);
        }
        let count = self.hero_count();
        let key = |hero: u32| char::from_digit(hero, 10).unwrap_or('\0');
        let hero = (1..=count).find(|&hero| Button(card(hero, count), key(hero)).takes(input));
        let battle = &mut self.bout.battle;
        let command = hero
            .map(|hero| Command::Cast(UnitId(hero)))
            .or(AUTO.takes(input).then(|| Command::Auto(!battle.is_auto())));
        // A card that is not lit does nothing.
        let _ = command.map(|command| battle.command(command));
        Ok(Next::Stay)
    }

    fn update(&mut self, seconds: f64, screen: &mut Screen) -> Result<Next> {
        self.restart_if_saved(seconds, screen);
        let speed = if self.paused { 0.0 } else { 1.0 + f64::from(u8::from(self.doubled)) };
        self.bout.update(seconds * speed).map(|()| Next::Stay)
    }

    fn draw(&mut self, screen: &mut Screen) -> Result<()> {
        self.field.draw(screen, &self.bout)?;
        if let Some(seconds) = self.bout.result_seconds() {
            result::draw(&mut self.field, screen, &self.bout, seconds)?;
        } else {
            self.draw_banner(screen)?;
            self.draw_hud(screen)?;
        }
        self.draw_error(screen);
        Ok(())
    }

    fn summary(&self) -> Option<String> {
        let caster = self.bout.battle.frozen_by().and_then(|caster| self.bout.view().unit(caster));
        let casting = caster.map_or(String::new(), |caster| format!(" {} is casting.", caster.info.title));
        let error = self.error().map_or(String::new(), |error| format!(" {error}"));
        Some(format!(
            "{}{}{casting}{error}",
            if self.bout.replay.is_some() { "Replay: " } else { "" },
            self.bout.sentence()
        ))
    }

    fn is_unfinished(&self) -> bool {
        self.bout.result_seconds().is_none_or(|seconds| seconds < 2.0)
    }
}
