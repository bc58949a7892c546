//! The full battle, and its replay. All that is drawn is a function of the battle's view.

use std::rc::Rc;

use anyhow::Result;
use celfray_anim::{Blend, Color, Play, Rect, Vec2};
use celfray_battle::{
    Battle, Cause, Command, EventKind, Matchup, Point, PropKind, PropView, Side, State, TICKS_PER_SECOND, UnitView,
};

use super::{Next, Scene, result};
use crate::art::{self, Art, placed};
use crate::bout::Bout;
use crate::gfx::{Align, Screen};
use crate::hud::{self, Button, Slider};
use crate::input::Input;
use crate::puppets::Puppets;

/// The art is drawn at over twice its size on the field.
const ART_SCALE: f32 = 0.45;

pub const PAUSE: Button = Button(Rect::new(964.0, 664.0, 92.0, 38.0), ' ');
pub const DOUBLE: Button = Button(Rect::new(1066.0, 664.0, 92.0, 38.0), 'X');
pub const AUTO: Button = Button(Rect::new(1168.0, 664.0, 92.0, 38.0), 'A');
pub const TIME_BAR: Rect = Rect::new(120.0, 618.0, 1040.0, 8.0);

/// The card of the hero numbered `hero`, from 1.
pub fn card(hero: u32) -> Rect {
    Rect::new(348.0 + (hero - 1) as f32 * 122.0, 50.0, 96.0, 96.0)
}

/// Spreads the lanes and slants them, so that a melee stays readable.
fn on_screen(Point { x, y }: Point) -> Vec2 {
    Vec2::new(x + 0.6 * (y - 250.0), 262.0 + 1.7 * (y - 250.0))
}

fn feet(unit: &UnitView<'_>) -> Vec2 {
    // Each stands a step back from its place, and so apart from whomever it faces.
    on_screen(unit.position) + Vec2::new(if unit.side == Side::Heroes { -18.0 } else { 18.0 }, 0.0)
}

fn head(unit: &UnitView<'_>) -> Vec2 {
    feet(unit) + Vec2::new(0.0, 126.0 * unit.scale)
}

pub struct BattleScene {
    art: Rc<Art>,
    bout: Bout,
    puppets: Puppets,
    time_bar: Slider,
    paused: bool,
    doubled: bool,
}

impl BattleScene {
    pub fn new(art: Rc<Art>, matchup: &Matchup, seed: u64, auto: bool) -> Result<Self> {
        let mut battle = Battle::new(matchup, seed);
        battle.command(Command::Auto(auto))?;
        let time_bar = Slider { area: TIME_BAR, held: false };
        Ok(Self { art, bout: Bout::new(battle), puppets: Puppets::default(), time_bar, paused: false, doubled: false })
    }

    fn draw_field(&mut self, screen: &mut Screen) -> Result<()> {
        let (art, puppets, view, caster) =
            (&self.art, &mut self.puppets, self.bout.view(), self.bout.battle.frozen_by());
        screen.backdrop(&art::backdrop(self.bout.battle.matchup().stage()))?;
        view.units()
            .filter(|unit| Some(unit.id) != caster)
            .try_for_each(|unit| pose_unit(art, puppets, &self.bout, &unit))?;
        view.props().try_for_each(|prop| pose_prop(art, puppets, &prop))?;
        puppets.draw(screen)?;
        for unit in view.units().filter(|unit| unit.state != State::Dead) {
            hud::life_bar(screen, &unit, Rect::new(head(&unit).x.round() - 32.0, head(&unit).y.round(), 64.0, 6.0));
            let mut icons: Vec<&str> =
                view.buffs().filter(|buff| buff.holder == unit.id).map(|buff| buff.info.art.as_str()).collect();
            icons.retain(|icon| !icon.is_empty());
            icons.sort_unstable();
            icons.dedup();
            for (icon, place) in icons.into_iter().zip(0..5u8) {
                art.picture(
                    puppets,
                    icon,
                    placed(head(&unit) + Vec2::new(19.0 * f32::from(place) - 24.0, 19.0), ART_SCALE, Color::WHITE),
                )?;
            }
        }
        puppets.draw(screen)?;
        if let Some(caster) = caster.and_then(|caster| view.unit(caster)) {
            screen.fill(screen.field(), Color::new(8, 6, 24, 165));
            let mut light = placed(
                feet(&caster) + Vec2::new(0.0, 70.0 * caster.scale),
                1.9 * caster.scale,
                Color::new(255, 226, 150, 210),
            );
            (light.blend, light.z) = (Blend::Add, -2000);
            art.picture(puppets, "light", light)?;
            pose_unit(art, puppets, &self.bout, &caster)?;
            puppets.draw(screen)?;
        }
        self.bout.draw_numbers(screen, head);
        Ok(())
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
        self.art.banner(&mut self.puppets, screen, clip, placed(Vec2::new(640.0, 556.0), scale, Color::WHITE), &text)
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
        for hero in heroes() {
            hud::card_back(screen, card(hero.id.0), &hero, self.bout.seconds_since(0));
            self.art.portrait(&mut self.puppets, hero.info, card(hero.id.0))?;
        }
        self.puppets.draw(screen)?;
        heroes().for_each(|hero| hud::card_front(screen, card(hero.id.0), &hero));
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

fn pose_unit(art: &Art, puppets: &mut Puppets, bout: &Bout, unit: &UnitView<'_>) -> Result<()> {
    let was_hit = bout
        .latest(|event| event.kind == EventKind::Damage && event.target == unit.id)
        .is_some_and(|hit| bout.seconds_since(hit.tick) < 0.1);
    let tint = match unit.state {
        State::Dead => Color { a: (255.0 * (2.0 - unit.seconds).clamp(0.0, 1.0)) as u8, ..Color::WHITE },
        State::Frozen => Color::new(130, 200, 255, 255),
        _ if was_hit => Color::new(255, 150, 140, 255),
        _ => Color::WHITE,
    };
    let mut placement = placed(feet(unit), ART_SCALE * unit.scale, tint);
    (placement.flip_x, placement.z) = (!unit.faces_right, -unit.position.y as i32);
    puppets.pose(art.get(unit.art)?, unit.action.as_str(), unit.seconds, placement).map(drop)
}

fn pose_prop(art: &Art, puppets: &mut Puppets, prop: &PropView<'_>) -> Result<()> {
    let ground = on_screen(prop.position);
    if prop.kind == PropKind::Area {
        let mut ring = placed(ground, 1.0, Color::new(255, 120, 80, (90.0 + 150.0 * prop.progress) as u8));
        (ring.scale, ring.z) = (Vec2::new(prop.radius.min(640.0) / 124.0, 1.6), -1000);
        return art.picture(puppets, "ring", ring);
    }
    let mut placement =
        placed(ground + Vec2::new(0.0, 66.0), if prop.kind == PropKind::Shot { ART_SCALE } else { 0.7 }, Color::WHITE);
    placement.flip_x = !prop.faces_right;
    puppets.pose(art.get(prop.art)?, Play::default(), prop.seconds, placement).map(drop)
}

impl Scene for BattleScene {
    fn handle(&mut self, input: &Input) -> Result<Next> {
        if self.bout.result_seconds().is_some() {
            let battle = &self.bout.battle;
            if result::AGAIN.takes(input) {
                return Ok(Next::go(Self::new(
                    self.art.clone(),
                    battle.matchup(),
                    battle.seed().wrapping_add(1),
                    battle.is_auto(),
                )?));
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
        let battle = &mut self.bout.battle;
        let hero = (1..=5).find(|&hero| Button(card(hero), char::from(b'0' + hero as u8)).takes(input));
        let command = hero
            .map(|hero| Command::Cast(celfray_battle::UnitId(hero)))
            .or(AUTO.takes(input).then(|| Command::Auto(!battle.is_auto())));
        // A card that is not lit does nothing.
        let _ = command.map(|command| battle.command(command));
        Ok(Next::Stay)
    }

    fn update(&mut self, seconds: f64, _: &mut Screen) -> Result<Next> {
        let speed = if self.paused { 0.0 } else { 1.0 + f64::from(u8::from(self.doubled)) };
        self.bout.update(seconds * speed).map(|()| Next::Stay)
    }

    fn draw(&mut self, screen: &mut Screen) -> Result<()> {
        self.draw_field(screen)?;
        if let Some(seconds) = self.bout.result_seconds() {
            return result::draw(&self.art, &mut self.puppets, screen, &self.bout, seconds);
        }
        self.draw_banner(screen)?;
        self.draw_hud(screen)
    }

    fn summary(&self) -> Option<String> {
        let caster = self.bout.battle.frozen_by().and_then(|caster| self.bout.view().unit(caster));
        let casting = caster.map_or(String::new(), |caster| format!(" {} is casting.", caster.info.title));
        Some(format!("{}{}{casting}", if self.bout.replay.is_some() { "Replay: " } else { "" }, self.bout.sentence()))
    }

    fn is_unfinished(&self) -> bool {
        self.bout.result_seconds().is_none_or(|seconds| seconds < 2.0)
    }
}
