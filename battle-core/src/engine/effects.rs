//! Applies a list of effects to its targets.

use super::event::{Cause, EventKind};
use super::roster::{Slot, Squad};
use super::unit::{BuffOrigin, Motion, Unit, UnitId};
use super::world::{EFFECT_WORK, MAX_VISUALS, Visual};
use super::{Engine, NEVER, clamp_amount, share_of};
use crate::content::effect::{Amount, Basis, Deed, Effect};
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
    pub(super) fn apply(&mut self, effects: &[Effect], origin: &Origin, targets: Squad, aim: (i32, i32)) {
        self.apply_to(effects, origin, targets, aim, false);
    }

    pub(super) fn apply_to(
        &mut self,
        effects: &[Effect],
        origin: &Origin,
        mut targets: Squad,
        aim: (i32, i32),
        hits_dead: bool,
    ) {
        for effect in effects {
            let chosen = effect.target.as_ref().map_or(targets, |own| self.select(origin.source, own, aim.0));
            self.world.spend(EFFECT_WORK);
            if chosen.has_several() {
                self.spend_on_further_targets(chosen);
            }
            if self.world.work_left == 0 {
                return;
            }
            let (living, source, cause) = (chosen.within(&self.world.alive), Some(origin.source), origin.cause);
            // The deeds of a basic attack come first, and need no call.
            match effect.deed {
                Deed::Damage { kind, ref amount, can_dodge, can_crit } => {
                    for target in if hits_dead { chosen } else { living }.iter() {
                        if self.world.dice.passes(effect.chance)
                            && !self.strike(
                                origin,
                                target,
                                self.amount(amount, origin, target),
                                kind,
                                can_dodge,
                                can_crit,
                            )
                        {
                            // A dodge also avoids the later effects.
                            targets = targets.without(target);
                        }
                    }
                }
                Deed::Energy(ref amount) => self.for_each(living, effect, |engine, target| {
                    engine.grant_energy(source, target, engine.amount(amount, origin, target), cause);
                }),
                Deed::Shot(ref shot) => {
                    self.for_each(living, effect, |engine, target| engine.launch(shot, origin, target))
                }
                _ => self.apply_other(effect, origin, chosen, aim),
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn spend_on_further_targets(&mut self, targets: Squad) {
        self.world.spend(EFFECT_WORK * (targets.len() - 1));
    }

    /// Rolls an effect's chance for each target.
    #[inline(always)]
    fn for_each(&mut self, targets: Squad, effect: &Effect, deed: impl Fn(&mut Self, Slot)) {
        for target in targets.iter() {
            if self.world.dice.passes(effect.chance) {
                deed(self, target);
            }
        }
    }

    #[inline(never)]
    fn apply_other(&mut self, effect: &Effect, origin: &Origin, chosen: Squad, aim: (i32, i32)) {
        let reached = match effect.deed {
            Deed::Summon { .. } => Squad::of(origin.source),
            Deed::Show(ref visual) if visual.at.is_some() || (chosen.is_empty() && effect.target.is_none()) => {
                return self.show(visual.number, origin.source, visual.at.unwrap_or(aim));
            }
            Deed::Revive(_) | Deed::Show(_) => chosen,
            _ => chosen.within(&self.world.alive),
        };
        let (source, cause) = (Some(origin.source), origin.cause);
        self.for_each(reached, effect, |engine, target| match effect.deed {
            Deed::Heal(ref amount) => engine.heal(source, target, engine.amount(amount, origin, target), cause),
            Deed::Shield { ref amount, ticks } => {
                engine.shield(origin, target, engine.amount(amount, origin, target), ticks)
            }
            Deed::Buff { buff, ticks } => {
                let until = engine.deadline(ticks.or(engine.content.buff(buff).ticks));
                engine.give_buff(origin.source, target, buff, BuffOrigin::Effect, until, cause);
            }
            Deed::Dispel { tag, count } => engine.dispel(origin, target, tag, count),
            Deed::Summon { unit, ticks } => engine.summon(origin, unit, ticks),
            Deed::Revive(ref amount) => engine.revive(origin, target, engine.amount(amount, origin, target)),
            Deed::Push { distance, ticks } => engine.push(origin, target, distance, ticks),
            Deed::Show(ref visual) => engine.show(visual.number, origin.source, engine.world.position(target)),
            Deed::Damage { .. } | Deed::Energy(_) | Deed::Shot(_) | Deed::Nothing => {}
        });
    }

    fn shield(&mut self, origin: &Origin, target: Slot, amount: i32, ticks: Option<i32>) {
        let until = self.deadline(ticks);
        let unit = &mut self.world[target];
        unit.shield_until = if unit.shield > 0 { unit.shield_until.max(until) } else { until };
        unit.next_timer = unit.next_timer.min(unit.shield_until);
        unit.shield = clamp_amount(i64::from(unit.shield) + i64::from(amount));
        self.world.touched.insert(target);
        self.report(EventKind::Shield, Some(origin.source), Some(target), amount, origin.cause);
    }

    fn deadline(&self, ticks: Option<i32>) -> i32 {
        ticks.map_or(NEVER, |ticks| self.world.clock + ticks)
    }

    #[inline(always)]
    fn amount(&self, amount: &Amount, origin: &Origin, target: Slot) -> i32 {
        let source = &self.world[origin.source];
        let basis = match amount.of {
            Basis::Stat(stat) => source.stats[stat],
            other => self.rare_basis(other, origin, target),
        };
        let levels = i64::from(amount.per_level) * (i64::from(source.level) - 1);
        clamp_amount((i64::from(amount.flat) + levels + share_of(basis, amount.share)) * i64::from(origin.stacks))
    }

    #[cold]
    #[inline(never)]
    fn rare_basis(&self, basis: Basis, origin: &Origin, target: Slot) -> i32 {
        let target = &self.world[target];
        match basis {
            Basis::TargetLife => target.stats[Stat::Life],
            Basis::TargetLifeLost => target.stats[Stat::Life] - target.life.max(0),
            Basis::Damage | Basis::Stat(_) => origin.damage,
        }
    }

    #[inline(never)]
    fn show(&mut self, def: u32, source: Slot, at: (i32, i32)) {
        let world = &mut self.world;
        let (tick, facing, serial) = (world.tick, world[source].facing, world.next_serial());
        let visuals = &mut world.visuals.0;
        visuals.retain(|shown| shown.start + self.content.visual(shown.def).ticks as u32 > tick);
        if visuals.len() == MAX_VISUALS {
            visuals.remove(0);
        }
        visuals.push(Visual { def, at, facing, start: tick, serial });
    }

    #[inline(never)]
    fn push(&mut self, origin: &Origin, target: Slot, distance: i32, ticks: i32) {
        if self.is_immune(target, STAGGER.into()) {
            self.report(EventKind::Immune, Some(origin.source), Some(target), 0, origin.cause);
            return;
        }
        let apart = self.world.x(target) - self.world.x(origin.source);
        let away = if apart == 0 { self.world[origin.source].facing } else { apart.signum() };
        let moved = away * distance.max(-(apart.abs() - ARMS_LENGTH).max(0));
        let stagger = self.stagger_of(target);
        (stagger.distance, stagger.ticks) =
            (clamp_amount(i64::from(stagger.distance) + i64::from(moved)), stagger.ticks.max(ticks));
        self.report(EventKind::Push, Some(origin.source), Some(target), moved / SUBPIXELS, origin.cause);
    }

    #[inline(never)]
    fn revive(&mut self, origin: &Origin, target: Slot, life: i32) {
        if !self.world.dead.contains(target) {
            return;
        }
        let world = &mut self.world;
        // A summon's time may be up.
        world.doomed.insert(target);
        world.dead.remove(target);
        world.alive.insert(target);
        world.unsettle(target);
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

    #[inline(never)]
    fn summon(&mut self, origin: &Origin, def: u16, ticks: Option<i32>) {
        let Some(slot) = self.room_for_summon(origin.source) else {
            self.report(EventKind::NoRoom, Some(origin.source), None, 0, origin.cause);
            return;
        };
        let (stage, clock, leaves_at) = (self.plan.stage(), self.world.clock, self.deadline(ticks));
        let world = &mut self.world;
        world.last_id += 1;
        let summoner = &world[origin.source];
        let base = self.content.unit(def).stats_at(summoner.level.into());
        world[slot] = Unit {
            id: UnitId(world.last_id),
            record: summoner.record,
            summoned: true,
            leaves_at,
            life: base[Stat::Life],
            motion: Motion::standing((world.x(origin.source) + summoner.facing * ARMS_LENGTH).clamp(0, stage.width)),
            y: stage.lanes[slot.place() % stage.lanes.len()],
            facing: summoner.facing,
            think_at: clock + 1,
            state_since: clock,
            ..Unit::new(self.content, def, summoner.level, base)
        };
        world.dead.remove(slot);
        world.alive.insert(slot);
        world.unsettle(slot);
        // It may have no life.
        world.doomed.insert(slot);
        self.report(EventKind::Summon, Some(origin.source), Some(slot), 0, origin.cause);
        self.give_passives(slot, clock, true);
    }

    /// A place after the line-up that is empty, or else whose dead summon nothing refers to any more.
    fn room_for_summon(&mut self, summoner: Slot) -> Option<Slot> {
        let side = summoner.side();
        self.world.spend((self.world.buffs.len() + self.world.shots.0.len()) as u32);
        let world = &self.world;
        let team = if side == super::Side::Heroes { self.plan.heroes() } else { &self.plan.waves()[world.wave] }.len();
        let places = (team..(team + self.content.rules.max_summons).min(limits::UNITS_PER_SIDE))
            .map(|place| Slot::new(side, place));
        let shots = world.shots.0.iter().flat_map(|shot| [shot.origin.source, shot.target]);
        let firings = world.firings.0.iter().flat_map(|firing| [firing.origin.source, firing.target]);
        let mut in_use = world.alive;
        shots.chain(firings).chain([summoner]).for_each(|slot| in_use.insert(slot));
        for holder in world.alive.iter() {
            world.buffs_of(holder).iter().for_each(|buff| in_use.insert(buff.source));
            world[holder].killer.iter().for_each(|&(killer, _)| in_use.insert(killer));
        }
        places.filter(|&slot| !in_use.contains(slot)).min_by_key(|&slot| world.dead.contains(slot))
    }
}
