//! Ultimates, by command and automatic.

use crate::basics::{Cause, EventKind, Side, UnitId};
use crate::content::Tables;
use crate::content::tags::{CHARM, HELPLESS, SILENCE};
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
    #[error("the hero is stunned, frozen, airborne or charmed")]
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
            () if unit.is_under(HELPLESS | CHARM) => Err(Refusal::Controlled),
            () if unit.is_under(SILENCE) => Err(Refusal::Silenced),
            () if unit.action.is_some_and(|action| action.ultimate) && !content.rules.recast => {
                Err(Refusal::AlreadyCasting)
            }
            () => Ok(skill),
        }
    }

    /// The hero `id`, if a command to cast would be taken now.
    pub fn check_cast(&self, content: &Tables, id: UnitId) -> Result<Slot, Refusal> {
        let hero = self.roster.present().on(Side::Heroes).iter().find(|&slot| self[slot].id == id);
        let slot = match (self.flow.phase, hero) {
            (Phase::Over(_), _) => Err(Refusal::Over),
            (_, None) => Err(Refusal::NoSuchHero),
            (_, Some(slot)) if !self.roster.alive().contains(slot) => Err(Refusal::Dead),
            (Phase::Fighting, Some(slot)) => Ok(slot),
            _ => Err(Refusal::NotFighting),
        }?;
        let skill = content.skill(self.fit_to_cast(content, slot)?);
        if self[slot].ultimate_ordered {
            return Err(Refusal::AlreadyCasting);
        }
        // A copy of the dice shows whom it would pick without changing the battle.
        let target = self.choose(content, slot, &skill.target, &mut { self.dice }).ok_or(Refusal::NoTarget)?;
        match skill.range {
            Some(range) if (self.x(target) - self.x(slot)).abs() > range => Err(Refusal::OutOfRange),
            _ => Ok(slot),
        }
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
        let Ok(index) = self.world.fit_to_cast(self.content, slot) else { return };
        let skill = self.content.skill(index);
        let Some(target) = self.choose(slot, &skill.target).filter(|&target| self.gap(slot, target, skill) <= 0) else {
            self.world[slot].ultimate_retry_at = self.world.time.clock + RETRY_TICKS;
            return;
        };
        self.world[slot].energy = 0;
        self.world[slot].ultimate_ordered = false;
        self.world.pending.touched.insert(slot);
        let frozen = skill.freeze.min(skill.length);
        self.world.time.freeze =
            (frozen > 0).then_some(Freeze { caster: slot, last_tick: self.world.time.tick + frozen as u32 });
        self.report(EventKind::Ultimate, Some(slot), Some(target), frozen, Cause::Skill(index));
        let action = Action::new(index, skill, self.world.time.clock, target, self.world.position(target));
        self.world[slot].begin(Action { ultimate: true, ..action });
        self.continue_action(slot);
    }
}
