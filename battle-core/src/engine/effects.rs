//! Applies a list of effects to its targets.

use std::sync::Arc;

use super::event::{Cause, EventKind};
use super::roster::{Set, Slot};
use super::unit::{BuffOrigin, Motion, Unit, UnitId};
use super::world::{EFFECT_WORK, MAX_VISUALS, Visual};
use super::{Engine, NEVER, clamp_amount, share_of};
use crate::content::effect::{Amount, Basis, Deed, Effect, VisualDef};
use crate::content::tags::STAGGER;
use crate::form::SUBPIXELS;
use crate::{Stat, limits};

/// How far ahead of its summoner a summon appears, and the nearest that a pull brings its target.
const ARMS_LENGTH: i32 = 60 * SUBPIXELS;

/// Who causes some effects, and why.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Origin {
    pub source: Slot,
    pub cause: Cause,
    /// Multiplies amounts.
    pub stacks: u8,
    /// Triggers that led to this.
    pub depth: u8,
    /// Whether it answers being hurt. Such damage sets off no hit or hurt trigger, so mirrors do not echo.
    pub retaliation: bool,
    /// The damage that set its trigger off.
    pub damage: i32,
}

impl Origin {
    pub fn new(source: Slot, cause: Cause) -> Self {
        Self { source, cause, stacks: 1, depth: 0, retaliation: false, damage: 0 }
    }

    /// Whether it is a skill's own doing, rather than a buff's.
    pub fn is_direct(&self) -> bool {
        matches!(self.cause, Cause::Skill(_))
    }
}

impl Engine<'_> {
    /// Applies each effect in turn to the living among `targets`, or to its own. Areas lie around `aim`.
    pub(super) fn apply(&mut self, effects: &[Effect], origin: &Origin, targets: Set, aim: (i32, i32)) {
        self.apply_to(effects, origin, targets, aim, false);
    }

    pub(super) fn apply_to(
        &mut self,
        effects: &[Effect],
        origin: &Origin,
        mut targets: Set,
        aim: (i32, i32),
        hits_dead: bool,
    ) {
        for effect in effects {
            let chosen = effect.target.as_ref().map_or(targets, |own| self.select(origin.source, own, aim.0));
            self.world.spend(EFFECT_WORK * chosen.len().max(1));
            if self.world.work_left == 0 {
                return;
            }
            match &effect.deed {
                Deed::Summon { unit, ticks } => {
                    if self.world.dice.passes(effect.chance) {
                        self.summon(origin, *unit, *ticks);
                    }
                }
                Deed::Show(visual) if visual.at.is_some() || (chosen.is_empty() && effect.target.is_none()) => {
                    self.show(visual, origin.source, visual.at.unwrap_or(aim));
                }
                deed => {
                    let reaches_dead = matches!(deed, Deed::Revive(_) | Deed::Show(_))
                        || (hits_dead && matches!(deed, Deed::Damage { .. }));
                    for target in if reaches_dead { chosen } else { chosen.and(self.world.alive) }.iter() {
                        if self.world.dice.passes(effect.chance) && !self.do_deed(deed, origin, target) {
                            targets.remove(target);
                        }
                    }
                }
            }
        }
    }

    /// Says whether the target stays in the way of the later effects: false if it dodged.
    fn do_deed(&mut self, deed: &Deed, origin: &Origin, target: Slot) -> bool {
        let (source, cause) = (Some(origin.source), origin.cause);
        self.world.touched.insert(target);
        match *deed {
            Deed::Damage { kind, ref amount, can_dodge, can_crit } => {
                return self.strike(origin, target, self.amount(amount, origin, target), kind, can_dodge, can_crit);
            }
            Deed::Heal(ref amount) => self.heal(source, target, self.amount(amount, origin, target), cause),
            Deed::Shield { ref amount, ticks } => {
                let (amount, until) = (self.amount(amount, origin, target), self.deadline(ticks));
                let unit = &mut self.world[target];
                unit.shield_until = if unit.shield > 0 { unit.shield_until.max(until) } else { until };
                unit.shield = clamp_amount(i64::from(unit.shield) + i64::from(amount));
                self.report(EventKind::Shield, source, Some(target), amount, cause);
            }
            Deed::Energy(ref amount) => self.grant_energy(source, target, self.amount(amount, origin, target), cause),
            Deed::Buff { buff, ticks } => {
                let until = self.deadline(ticks.or(self.content.buff(buff).ticks));
                self.give_buff(origin.source, target, buff, BuffOrigin::Effect, until, cause);
            }
            Deed::Dispel { tag, count } => self.dispel(origin, target, tag, count),
            Deed::Revive(ref amount) => self.revive(origin, target, self.amount(amount, origin, target)),
            Deed::Push { distance, ticks } => self.push(origin, target, distance, ticks),
            Deed::Shot(ref shot) => self.launch(shot, origin, target),
            Deed::Show(ref visual) => self.show(visual, origin.source, self.world.position(target)),
            Deed::Summon { .. } | Deed::Nothing => {}
        }
        true
    }

    fn deadline(&self, ticks: Option<i32>) -> i32 {
        ticks.map_or(NEVER, |ticks| self.world.clock + ticks)
    }

    fn amount(&self, amount: &Amount, origin: &Origin, target: Slot) -> i32 {
        let (source, target) = (&self.world[origin.source], &self.world[target]);
        let basis = match amount.of {
            Basis::Stat(stat) => source.stats[stat],
            Basis::TargetLife => target.stats[Stat::Life],
            Basis::TargetLifeLost => target.stats[Stat::Life] - target.life.max(0),
            Basis::Damage => origin.damage,
        };
        let levels = i64::from(amount.per_level) * i64::from(source.level - 1);
        clamp_amount((i64::from(amount.flat) + levels + share_of(basis, amount.share)) * i64::from(origin.stacks))
    }

    fn show(&mut self, visual: &Arc<VisualDef>, source: Slot, at: (i32, i32)) {
        let world = &mut *self.world;
        let (tick, facing, serial) = (world.tick, world[source].facing, world.next_serial());
        let visuals = &mut world.visuals.0;
        visuals.retain(|shown| shown.start + shown.def.ticks as u32 > tick);
        if visuals.len() == MAX_VISUALS {
            visuals.remove(0);
        }
        visuals.push(Visual { def: visual.clone(), at, facing, start: tick, serial });
    }

    fn push(&mut self, origin: &Origin, target: Slot, distance: i32, ticks: i32) {
        if self.is_immune(target, STAGGER.into()) {
            self.report(EventKind::Immune, Some(origin.source), Some(target), 0, origin.cause);
            return;
        }
        let apart = self.world.x(target) - self.world.x(origin.source);
        let away = if apart == 0 { self.world[origin.source].facing } else { apart.signum() };
        let moved = away * distance.max(-(apart.abs() - ARMS_LENGTH).max(0));
        let stagger = self.world[target].stagger.get_or_insert_default();
        (stagger.distance, stagger.ticks) =
            (clamp_amount(i64::from(stagger.distance) + i64::from(moved)), stagger.ticks.max(ticks));
        self.report(EventKind::Push, Some(origin.source), Some(target), moved / SUBPIXELS, origin.cause);
    }

    fn revive(&mut self, origin: &Origin, target: Slot, life: i32) {
        if !self.world.dead.contains(target) {
            return;
        }
        let world = &mut *self.world;
        world.dead.remove(target);
        world.alive.insert(target);
        world.restat.insert(target);
        if !world[target].summoned {
            world.totals_of(target).alive = true;
        }
        let (clock, interval) = (world.clock, self.interval(target));
        let unit = &mut self.world[target];
        unit.life = life.min(unit.stats[Stat::Life]).max(1);
        (unit.killer, unit.think_at, unit.ready_at) = (None, clock + 1, clock + interval);
        let life = unit.life;
        self.report(EventKind::Revive, Some(origin.source), Some(target), life, origin.cause);
        self.give_passives(target, clock, false);
    }

    fn summon(&mut self, origin: &Origin, def: u16, ticks: Option<i32>) {
        let Some(slot) = self.room_for_summon(origin.source) else {
            self.report(EventKind::NoRoom, Some(origin.source), None, 0, origin.cause);
            return;
        };
        let (stage, clock, leaves_at) = (self.plan.stage(), self.world.clock, self.deadline(ticks));
        let world = &mut *self.world;
        world.last_id += 1;
        let summoner = &world[origin.source];
        let base = self.content.unit(def).stats_at(summoner.level);
        world[slot] = Unit {
            id: UnitId(world.last_id),
            def,
            level: summoner.level,
            record: summoner.record,
            summoned: true,
            leaves_at,
            base,
            stats: base,
            life: base[Stat::Life],
            motion: Motion::standing((world.x(origin.source) + summoner.facing * ARMS_LENGTH).clamp(0, stage.width)),
            y: stage.lanes[slot.place() % stage.lanes.len()],
            facing: summoner.facing,
            think_at: clock + 1,
            state_since: clock,
            ..Unit::VACANT
        };
        world.dead.remove(slot);
        world.alive.insert(slot);
        world.restat.insert(slot);
        world.touched.insert(slot);
        self.report(EventKind::Summon, Some(origin.source), Some(slot), 0, origin.cause);
        self.give_passives(slot, clock, true);
    }

    /// A place after the line-up that is empty, or else whose dead summon nothing refers to any more.
    fn room_for_summon(&mut self, summoner: Slot) -> Option<Slot> {
        let side = summoner.side();
        self.world.spend((self.world.buffs.len() + self.world.shots.0.len()) as u32);
        let world = &*self.world;
        let team = if side == super::Side::Heroes { self.plan.heroes() } else { &self.plan.waves()[world.wave] }.len();
        let places = (team..(team + self.content.rules.max_summons).min(limits::UNITS_PER_SIDE))
            .map(|place| Slot::new(side, place));
        let mut in_use = world.alive.or(Set::of(summoner));
        world.shots.0.iter().for_each(|shot| in_use = in_use.or(Set::of(shot.origin.source)).or(Set::of(shot.target)));
        world
            .firings
            .0
            .iter()
            .for_each(|firing| in_use = in_use.or(Set::of(firing.origin.source)).or(Set::of(firing.target)));
        for holder in world.alive.iter() {
            in_use = in_use.or(world.buffs_of(holder).iter().map(|buff| buff.source).collect());
            in_use = in_use.or(world[holder].killer.iter().map(|&(killer, _)| killer).collect());
        }
        places.filter(|&slot| !in_use.contains(slot)).min_by_key(|&slot| world.dead.contains(slot))
    }
}
