//! What a battle looks like: a function of its state, so rewinding needs no code of its own.

mod picture;

pub use picture::{Picture, Point};

use crate::basics::NEVER;
use crate::content::Tables;
use crate::content::effect::Effect;
use crate::content::selector::{Pick, Selector};
use crate::formula::Role;
use crate::matchup::Plan;
use crate::state::{Phase, Unit, World};
use crate::{Battle, BuffInfo, Label, Side, Stat, State, TICKS_PER_SECOND, UnitId, UnitInfo};

/// A unit, living or dead.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct UnitView<'a> {
    /// Which unit.
    pub id: UnitId,
    /// What kind it is.
    pub info: &'a UnitInfo,
    /// The animation that draws it now: its form's, its line-up's, or else its own.
    pub art: &'a Label,
    /// Its size beside other units.
    pub scale: f32,
    /// Its side.
    pub side: Side,
    /// Whether it was summoned.
    pub summoned: bool,
    /// Where it stands.
    pub position: Point,
    /// Whether it looks toward greater x.
    pub faces_right: bool,
    /// The one thing it shows.
    pub state: State,
    /// The clip that shows it: the skill's, or the state's name.
    pub action: &'a Label,
    /// Seconds into that clip.
    pub seconds: f64,
    /// How to draw it, by the content's `look`.
    pub picture: Picture<'a>,
    /// Above its feet, where its bars hang.
    pub bar_height: f32,
    /// Its life, never below 0.
    pub life: i64,
    /// Its maximum life.
    pub max_life: i64,
    /// Its shields, and the values of its buffs that absorb.
    pub shield: i64,
    /// Its energy.
    pub energy: i32,
    /// The energy that its ultimate needs.
    pub max_energy: i32,
    /// Whether a command to cast would be taken.
    pub can_cast: bool,
    /// Whether it is in its ultimate.
    pub in_ultimate: bool,
    unit: &'a Unit,
}

impl UnitView<'_> {
    /// A stat with all its buffs, in the unit that content files use.
    pub fn stat(&self, stat: Stat) -> f64 {
        stat.as_written(self.unit.stats[stat])
    }
}

/// A buff on a living unit.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct BuffView<'a> {
    /// Who has it.
    pub holder: UnitId,
    /// What kind it is.
    pub info: &'a BuffInfo,
    /// How many stacks.
    pub stacks: u8,
    /// Its number, such as what it can still absorb.
    pub value: i64,
    /// Ticks until it runs out; none if it does not.
    pub ticks_left: Option<u32>,
}

/// What a [`PropView`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PropKind {
    /// A shot in flight.
    Shot,
    /// The picture of a `show` effect.
    Visual,
    /// Where an area skill that is winding up will land.
    Area,
}

/// Something on the field that is not a unit.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct PropView<'a> {
    /// Stays the same while it exists, and differs from every other prop's.
    pub id: u32,
    /// What it is.
    pub kind: PropKind,
    /// Its picture; for an area, the name of its skill.
    pub art: &'a Label,
    /// Where it is.
    pub position: Point,
    /// Where a shot is going; else its own position.
    pub destination: Point,
    /// Whether it points toward greater x.
    pub faces_right: bool,
    /// Seconds since it appeared.
    pub seconds: f64,
    /// From 0 when it appears to 1 when it lands or ends.
    pub progress: f32,
    /// How far an area reaches each way along x; else 0.
    pub radius: f32,
    /// How to draw it, by the content's `look`.
    pub picture: Picture<'a>,
}

/// A battle at one instant.
#[derive(Debug, Clone, Copy)]
pub struct View<'a> {
    plan: &'a Plan,
    content: &'a Tables,
    world: &'a World,
    ahead: f64,
}

impl Battle {
    /// The battle `ahead` ticks after its last one: a fraction, to draw between ticks. Once it is over,
    /// any number will do, and lets the last deaths play out.
    pub fn view(&self, ahead: f64) -> View<'_> {
        let most = if self.outcome().is_some() { 1e9 } else { 1.0 };
        View {
            plan: &self.matchup().0,
            content: &self.matchup().content().0,
            world: &self.world,
            ahead: ahead.max(0.0).min(most),
        }
    }
}

fn seconds(ticks: f64) -> f64 {
    ticks / f64::from(TICKS_PER_SECOND)
}

impl<'a> View<'a> {
    /// Ticks from `start` on the world's clock, which a freeze stops for all but its `caster`.
    fn since(&self, start: i32, caster: bool) -> f64 {
        f64::from(self.world.time.clock - start)
            + if self.world.time.freeze.is_none() || caster { self.ahead } else { 0.0 }
    }

    fn progress(&self, start: i32, end: i32, caster: bool) -> f32 {
        if end > start { (self.since(start, caster) / f64::from(end - start)).min(1.0) as f32 } else { 1.0 }
    }

    fn position(&self, unit: &Unit) -> Point {
        let motion = unit.motion;
        Point::new((motion.from, unit.y))
            .toward(Point::new((motion.to, unit.y)), self.progress(motion.start, motion.end, false))
    }

    /// The heroes and then the enemies. The dead stay until their wave ends, and dead heroes for good.
    pub fn units(self) -> impl Iterator<Item = UnitView<'a>> {
        self.world.roster.present().iter().map(move |slot| {
            let unit = &self.world[slot];
            let def = self.content.unit(unit.def);
            let caster = self.world.time.freeze.is_some_and(|freeze| freeze.caster == slot);
            let mut state = unit.state;
            let mut ticks = self.since(unit.state_since, false);
            let mut clip = None;
            if let Some(action) = unit.action.filter(|_| matches!(state, State::Attack | State::Cast)) {
                let skill = self.content.skill(action.skill);
                clip = skill.info.action.as_ref();
                ticks = self.since(action.start, caster);
                if matches!(self.world.flow.phase, Phase::Over(_)) && ticks >= skill.length.into() {
                    state = State::Idle;
                    clip = None;
                    ticks -= f64::from(skill.length);
                }
            }
            let (art, scale) = self.guise(unit);
            let action = clip.unwrap_or(&self.content.state_actions[state as usize]);
            UnitView {
                id: unit.id,
                info: &def.info,
                art,
                scale,
                picture: self.unit_picture(slot, action),
                bar_height: scale * self.content.look.measures_of(art).bar_height.unwrap_or(picture::USUAL_BAR_HEIGHT),
                side: slot.side(),
                summoned: unit.summoned,
                position: self.position(unit),
                faces_right: unit.facing > 0,
                state,
                action,
                seconds: seconds(ticks),
                life: if state == State::Dead { 0 } else { unit.life },
                max_life: unit.stats[Stat::Life],
                shield: self.world.shield_of(self.content, slot),
                energy: unit.energy,
                max_energy: unit.full_energy,
                can_cast: slot.side() == Side::Heroes && self.world.check_cast(self.plan, unit.id).is_ok(),
                in_ultimate: state == State::Cast && unit.action.is_some_and(|action| action.ultimate),
                unit,
            }
        })
    }

    /// The unit `id`, if it is on the field.
    pub fn unit(self, id: UnitId) -> Option<UnitView<'a>> {
        self.units().find(|unit| unit.id == id)
    }

    /// Every buff that is acting, by unit and then by age.
    pub fn buffs(self) -> impl Iterator<Item = BuffView<'a>> {
        self.world.roster.alive().iter().flat_map(move |slot| {
            let acting = move || self.world.buffs.of(slot).iter().filter(|buff| !buff.suppressed);
            let oldest = acting()
                .enumerate()
                .filter(move |(index, buff)| !acting().take(*index).any(|other| other.is_sibling_of(buff)));
            oldest.map(move |(_, buff)| BuffView {
                holder: self.world[slot].id,
                info: &self.content.buff(buff.def).info,
                stacks: acting()
                    .filter(|other| other.is_sibling_of(buff))
                    .fold(0, |all, other| all.saturating_add(other.stacks)),
                value: buff.value,
                ticks_left: (buff.until != NEVER).then(|| (buff.until - self.world.time.clock).max(0) as u32),
            })
        })
    }

    /// Areas about to be hit, then shots, then visuals.
    pub fn props(self) -> impl Iterator<Item = PropView<'a>> {
        self.areas().chain(self.shots()).chain(self.visuals())
    }

    fn areas(self) -> impl Iterator<Item = PropView<'a>> {
        self.world.roster.alive().iter().filter_map(move |slot| {
            let unit = &self.world[slot];
            let caster = self.world.time.freeze.is_some_and(|freeze| freeze.caster == slot);
            let action = unit.action.filter(|_| self.world.flow.phase == Phase::Fighting)?;
            let skill = self.content.skill(action.skill);
            let last_hit = action.start + *skill.info.hits.last()? as i32;
            let is_area = |effect: &'a Effect| effect.target.as_ref().filter(|target| target.pick == Pick::Area);
            // An effect's own area follows the skill's target; a skill's area stays where it was aimed.
            let (area, aimed_at): (&Selector, _) = match &skill.target {
                area if area.pick == Pick::Area => (area, Point::new(action.aim)),
                _ => (skill.effects.iter().find_map(is_area)?, self.position(&self.world[action.target])),
            };
            let position = if area.from == Role::Own { self.position(unit) } else { aimed_at };
            (last_hit >= self.world.time.clock).then(|| PropView {
                id: u32::MAX - unit.id.0,
                kind: PropKind::Area,
                art: &skill.info.name,
                position,
                destination: position,
                faces_right: unit.facing > 0,
                seconds: seconds(self.since(action.start, caster)),
                progress: self.progress(action.start, last_hit, caster),
                radius: Point::new((self.world.reach_of(self.plan, slot, &action, area), 0)).x,
                picture: self.area_picture(position),
            })
        })
    }

    fn shots(self) -> impl Iterator<Item = PropView<'a>> {
        self.world.props.shots().iter().map(move |shot| {
            let from = Point::new(shot.from);
            let destination = self.position(&self.world[shot.target]);
            let progress = self.progress(shot.start, shot.due, false);
            PropView {
                id: shot.serial,
                kind: PropKind::Shot,
                art: &self.content.shot(shot.def).art,
                position: from.toward(destination, progress),
                destination,
                faces_right: destination.x >= from.x,
                seconds: seconds(self.since(shot.start, false)),
                progress,
                radius: 0.0,
                picture: self.shot_picture(shot, progress),
            }
        })
    }

    fn visuals(self) -> impl Iterator<Item = PropView<'a>> {
        self.world.props.visuals().iter().filter_map(move |visual| {
            let ticks = f64::from(self.world.time.tick - visual.start) + self.ahead;
            let position = Point::new(visual.at);
            let def = self.content.visual(visual.def);
            (ticks < def.ticks.into()).then(|| PropView {
                id: visual.serial,
                kind: PropKind::Visual,
                art: &def.art,
                position,
                destination: position,
                faces_right: visual.facing > 0,
                seconds: seconds(ticks),
                progress: (ticks / f64::from(def.ticks)) as f32,
                radius: 0.0,
                picture: self.visual_picture(visual),
            })
        })
    }
}
