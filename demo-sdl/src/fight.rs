//! The fight: a battle at a fixed step, and clips posed from its view.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result};
use celfray_anim::{Color, Group, InstanceId, Manager, Placement, Play, Rect, Time, Vec2};
use celfray_battle::{Battle, Command, EventKind, Point, Side, State, TICKS_PER_SECOND, UnitId, UnitView};

use crate::hud;
use crate::input::Input;
use crate::loading::{BACKDROP, Game};
use crate::screen::{FIELD, Screen, WIDTH};
use crate::text::Pen;

const ON_FIELD: Group = Group(0);
const ON_CARDS: Group = Group(1);
const FADE_SECONDS: f64 = 2.0;
const NUMBER_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Figure {
    Unit(UnitId),
    Portrait(UnitId),
    Prop(u32),
}

struct Number {
    tick: u32,
    target: UnitId,
    amount: i32,
}

pub struct Fight {
    game: Rc<Game>,
    pub battle: Battle,
    /// Ticks since the start, which go on after the battle's end.
    ticks: f64,
    manager: Manager,
    figures: HashMap<Figure, InstanceId>,
    /// How far above its position each unit's head is.
    heights: HashMap<UnitId, f32>,
    numbers: Vec<Number>,
}

fn point(Point { x, y }: Point) -> Vec2 {
    Vec2::new(x, y)
}

impl Fight {
    pub fn new(game: Rc<Game>, auto: bool) -> Self {
        let mut battle = Battle::new(&game.matchup, 0);
        battle.command(Command::Auto(auto)).expect("a new battle is not over");
        Self {
            game,
            battle,
            ticks: 0.0,
            manager: Manager::new(),
            figures: HashMap::new(),
            heights: HashMap::new(),
            numbers: Vec::new(),
        }
    }

    pub fn again(&self) -> Self {
        Self::new(self.game.clone(), self.battle.is_auto())
    }

    pub fn ticks(&self) -> u32 {
        // Sixty steps of 1/60 must come to sixty.
        (self.ticks + 1e-6) as u32
    }

    /// Seconds since the battle ended; none while it goes on.
    pub fn seconds_over(&self) -> Option<f64> {
        self.battle.outcome().map(|_| self.seconds_since(self.battle.tick()))
    }

    fn seconds_since(&self, tick: u32) -> f64 {
        (self.ticks - f64::from(tick)).max(0.0) / f64::from(TICKS_PER_SECOND)
    }

    pub fn handle(&mut self, input: Input) {
        if let Some(hero) = (1..=3).find(|&hero| input == Input::Hero(hero) || input.clicks(hud::card(hero))) {
            // A card that is not lit does nothing.
            let _ = self.battle.command(Command::Cast(UnitId(hero)));
        }
    }

    pub fn update(&mut self, seconds: f64) {
        self.ticks += seconds * f64::from(TICKS_PER_SECOND);
        let events = self.battle.advance(self.ticks() - self.battle.tick());
        let hits = events.iter().filter(|event| event.kind == EventKind::Damage);
        self.numbers.extend(hits.map(|hit| Number { tick: hit.tick, target: hit.target, amount: hit.amount }));
        let oldest = self.ticks - NUMBER_SECONDS * f64::from(TICKS_PER_SECOND);
        self.numbers.retain(|number| f64::from(number.tick) > oldest);
    }

    pub fn draw(&mut self, screen: &mut Screen, pen: &mut Pen) -> Result<()> {
        let battle = self.battle.clone();
        let view = battle.view(self.ticks - f64::from(battle.tick()));
        let mut stale = std::mem::take(&mut self.figures);
        view.units().try_for_each(|unit| self.pose_unit(&unit, &mut stale))?;
        for prop in view.props() {
            let (scale, rotation) = self.game.look(prop.art, "default");
            let mut placement = Placement::at(point(prop.position));
            (placement.scale, placement.rotation, placement.z) = (Vec2::ONE * scale, rotation, 1);
            self.pose(Figure::Prop(prop.id), prop.art, Play::default(), prop.seconds, placement, &mut stale)?;
        }
        stale.into_values().try_for_each(|id| self.manager.despawn(id))?;

        screen.image(BACKDROP, None, FIELD, Color::WHITE)?;
        screen.instances(&mut self.manager, ON_FIELD)?;
        let head = |unit: &UnitView<'_>| point(unit.position) + Vec2::new(0.0, self.heights[&unit.id] + 8.0);
        for unit in view.units().filter(|unit| unit.state != State::Dead) {
            hud::life_bar(screen, &unit, Rect::new((head(&unit).x - 28.0).round(), head(&unit).y.round(), 56.0, 5.0))?;
        }
        for (number, unit) in self.numbers.iter().filter_map(|number| Some((number, view.unit(number.target)?))) {
            let age = (self.seconds_since(number.tick) / NUMBER_SECONDS) as f32;
            let color = Color {
                a: (255.0 * (3.0 - 3.0 * age).min(1.0)) as u8,
                ..if unit.side == Side::Heroes { hud::RED } else { hud::PAPER }
            };
            pen.write(
                screen,
                &format!("-{}", number.amount),
                head(&unit) + Vec2::new(0.0, 10.0 + 30.0 * age),
                20.0,
                color,
            )?;
        }

        let heroes = || view.units().filter(|unit| unit.side == Side::Heroes);
        heroes().try_for_each(|hero| hud::card_back(screen, &hero, self.seconds_since(0)))?;
        screen.instances(&mut self.manager, ON_CARDS)?;
        heroes().try_for_each(|hero| hud::card_front(screen, pen, &hero))?;
        if !battle.is_fighting() && battle.outcome().is_none() {
            pen.write(
                screen,
                "When a portrait lights up, click it or press 1, 2 or 3",
                Vec2::new(WIDTH / 2.0, 162.0),
                15.0,
                hud::PAPER,
            )?;
        }
        Ok(())
    }

    fn pose_unit(&mut self, unit: &UnitView<'_>, stale: &mut HashMap<Figure, InstanceId>) -> Result<()> {
        let art = &unit.info.art;
        let mut placement = Placement::at(point(unit.position));
        placement.scale = Vec2::ONE * unit.info.scale * self.game.look(art, unit.action).0;
        (placement.flip_x, placement.z) = (unit.faces_right, -unit.position.y as i32);
        if unit.state == State::Dead {
            let lying = unit.seconds - self.game.art[art.as_str()].action("dead")?.duration().as_seconds();
            placement.tint.a = (255.0 * (1.0 - lying / FADE_SECONDS).clamp(0.0, 1.0)) as u8;
        }
        self.pose(Figure::Unit(unit.id), art, Play::named(unit.action.as_str()), unit.seconds, placement, stale)?;

        // The standing picture gives both the unit's height and its portrait.
        let mut standing = Placement::default();
        standing.flip_x = unit.faces_right;
        let portrait = self.pose(Figure::Portrait(unit.id), art, Play::named("idle"), 0.0, standing, stale)?;
        let bounds = self.manager.bounds(portrait)?.unwrap_or_default();
        self.heights.insert(unit.id, (bounds.y + bounds.height) * unit.info.scale);
        standing.visible = unit.side == Side::Heroes;
        if standing.visible {
            let card = hud::card(unit.id.0);
            let fit = (card.width - 8.0) / bounds.width.max(bounds.height).max(1.0);
            (standing.position, standing.scale) = (hud::centre(card) - hud::centre(bounds) * fit, Vec2::ONE * fit);
        }
        self.manager.set_group(portrait, ON_CARDS)?;
        Ok(self.manager.place(portrait, standing)?)
    }

    /// Shows a figure, taking its instance out of `stale` or spawning one.
    fn pose(
        &mut self,
        figure: Figure,
        art: &str,
        play: Play<'_>,
        seconds: f64,
        placement: Placement,
        stale: &mut HashMap<Figure, InstanceId>,
    ) -> Result<InstanceId> {
        let id = match stale.remove(&figure) {
            Some(id) => id,
            None => self
                .manager
                .spawn(self.game.art.get(art).with_context(|| format!("there is no art called `{art}`"))?)?,
        };
        self.figures.insert(figure, id);
        self.manager.pose(id, play, Time::from_seconds(seconds)?)?;
        self.manager.place(id, placement)?;
        Ok(id)
    }
}
