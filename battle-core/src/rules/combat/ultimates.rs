//! Ultimates, by command and automatic.

use crate::basics::{Cause, EventKind, Side, UnitId};
use crate::content::Tables;
use crate::content::tags::{CHARM, FEAR, HELPLESS, ROOT, SILENCE};
use crate::matchup::Plan;
use crate::rules::context::Context;
use crate::rules::engine::Engine;
use crate::state::{Action, Freeze, Phase, Slot, SlotSet, World};

/// Ticks before an ultimate that found no target in range tries again.
const RETRY_TICKS: i32 = 15;

/// Why a command was refused. New reasons are only ever added at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("the battle is over")]
    Over,
    #[error("the fighting has not started")]
    NotFighting,
    #[error("there is no such hero")]
    NoSuchHero,
    #[error("the hero is dead")]
    Dead,
    #[error("the hero has no ultimate")]
    NoUltimate,
    #[error("the hero lacks the energy")]
    NotEnoughEnergy,
    #[error("the hero is stunned, frozen, airborne, charmed or afraid")]
    Controlled,
    #[error("the hero is silenced")]
    Silenced,
    #[error("the hero is casting already")]
    AlreadyCasting,
    #[error("the ultimate has no target")]
    NoTarget,
    #[error("no target is in range")]
    OutOfRange,
    #[error("the battle has had too many commands")]
    TooManyCommands,
}

impl World {
    /// Whether a unit's own condition lets it cast.
    fn fit_to_cast(&self, content: &Tables, slot: Slot) -> Result<u16, Refusal> {
        let unit = &self[slot];
        let skill = content.unit(unit.def).ultimate.ok_or(Refusal::NoUltimate)?;
        match () {
            () if unit.energy < unit.full_energy => Err(Refusal::NotEnoughEnergy),
            () if unit.is_under(HELPLESS | CHARM | FEAR) => Err(Refusal::Controlled),
            () if unit.is_under(SILENCE) => Err(Refusal::Silenced),
            () if unit.action.is_some_and(|action| action.ultimate) && !content.rules.recast => {
                Err(Refusal::AlreadyCasting)
            }
            () => Ok(skill),
        }
    }

    fn walks_to_cast(&self, plan: &Plan, slot: Slot) -> bool {
        !plan.edition.stands_still_for_ultimates() && self[slot].speed() > 0 && !self[slot].is_under(ROOT)
    }

    /// The hero `id`, if a command to cast would be taken now.
    pub fn check_cast(&self, plan: &Plan, id: UnitId) -> Result<Slot, Refusal> {
        let content = &plan.content.0;
        let hero = self.roster.present().on(Side::Heroes).iter().find(|&slot| self[slot].id == id);
        let slot = match (self.flow.phase, hero) {
            (Phase::Over(_), _) => Err(Refusal::Over),
            (_, None) => Err(Refusal::NoSuchHero),
            (_, Some(slot)) if !self.roster.alive().contains(slot) => Err(Refusal::Dead),
            (Phase::Fighting, Some(slot)) => Ok(slot),
            _ => Err(Refusal::NotFighting),
        }?;
        let used = self[slot].using(plan, content.unit(self[slot].def), self.fit_to_cast(content, slot)?);
        let skill = content.skill(used.skill);
        if self[slot].ultimate_ordered {
            return Err(Refusal::AlreadyCasting);
        }
        let origin = self.origin_of(slot, used);
        let context = Context::new(plan, self, &origin, slot);
        // A copy of the dice shows whom it would pick without changing the battle.
        let target = context.choose(&skill.target, None, &mut { self.dice }).ok_or(Refusal::NoTarget)?;
        let apart = i64::from(self.x(target).abs_diff(self.x(slot)));
        let is_too_far = skill.range.as_ref().is_some_and(|range| apart > range.value(&context.about(target)));
        if is_too_far && !self.walks_to_cast(plan, slot) { Err(Refusal::OutOfRange) } else { Ok(slot) }
    }
}

impl Engine<'_> {
    pub(crate) fn order_ultimate(&mut self, slot: Slot) {
        self.world[slot].ultimate_ordered = true;
        self.world[slot].ultimate_retry_at = 0;
        self.reschedule(slot);
    }

    pub(crate) fn set_auto(&mut self, auto: bool) {
        self.world.flow.auto = auto;
        self.world
            .roster
            .alive()
            .filter(|slot| self.world[slot].is_charged())
            .iter()
            .for_each(|slot| self.reschedule(slot));
    }

    /// Whether a unit would cast on the next tick, given a target. It lets the hits of its present
    /// action land, but not the recovery.
    #[inline(always)]
    pub(in crate::rules) fn wants_ultimate(&self, slot: Slot) -> bool {
        let unit = &self.world[slot];
        (unit.ultimate_ordered || self.world.flow.auto || slot.side() == Side::Enemies || unit.summoned)
            && self.world.fit_to_cast(self.content, slot).is_ok()
            && unit.action.is_none_or(|action| action.hits_left == 0)
    }

    #[inline(never)]
    pub(in crate::rules) fn cast_ultimates(&mut self, due: SlotSet) {
        let clock = self.world.time.clock;
        self.world.agenda.casters =
            self.world.agenda.casters.and(*self.world.roster.alive()).filter(|slot| self.wants_ultimate(slot));
        let casters = due.and(self.world.agenda.casters).filter(|slot| self.world[slot].ultimate_retry_at <= clock);
        for slot in self.world.in_turn(casters) {
            // One freeze at a time: the others keep their energy and cast after it.
            if self.world.time.freeze.is_none() && self.world[slot].hurt_until <= clock {
                self.cast(slot);
            }
        }
    }

    fn cast(&mut self, slot: Slot) {
        let Ok(stated) = self.world.fit_to_cast(self.content, slot) else { return };
        let unit = &self.world[slot];
        let used = unit.using(self.plan, self.content.unit(unit.def), stated);
        let skill = self.content.skill(used.skill);
        let target = self.aim(slot, used, skill, unit.target.filter(|_| unit.is_closing_in));
        let gap = target.map_or(0, |target| self.gap(slot, target, used, skill));
        let target = match target {
            Some(target) if gap <= 0 => target,
            Some(target) if self.world.walks_to_cast(self.plan, slot) => return self.close_in(slot, target, gap),
            _ => {
                self.world[slot].ultimate_retry_at = self.world.time.clock + RETRY_TICKS;
                return;
            }
        };
        self.world[slot].energy = 0;
        self.world[slot].ultimate_ordered = false;
        self.world.pending.touched.insert(slot);
        let frozen = skill.freeze.min(skill.length);
        self.world.time.freeze =
            (frozen > 0).then_some(Freeze { caster: slot, last_tick: self.world.time.tick + frozen as u32 });
        self.report(EventKind::Ultimate, Some(slot), Some(target), frozen.into(), Cause::Skill(used.skill));
        let action = Action::new(used, skill, self.world.time.clock, target, self.world.position(target));
        self.world[slot].begin(Action { ultimate: true, ..action });
        self.tell_of_action(slot, target, used, true);
        self.continue_action(slot);
    }

    /// Walks toward the ultimate's target, and does nothing else meanwhile.
    fn close_in(&mut self, slot: Slot, target: Slot, gap: i32) {
        self.end_action(slot, self.world.time.clock);
        self.world[slot].target = Some(target);
        self.world[slot].is_closing_in = true;
        self.approach(slot, target, gap);
        self.world[slot].ultimate_retry_at = self.world[slot].think_at;
    }
}
