//! Buffs that give another to those who stand near.

use std::mem::take;

use crate::basics::{Cause, NEVER};
use crate::content::buff::Aura;
use crate::rules::engine::Engine;
use crate::state::{Buff, BuffOrigin, Phase, Slot, SlotSet, Work, World};

/// Ticks between looks at who stands inside an aura, and at formulas that read places or the time.
const AURA_LOOK_TICKS: i32 = 15;
/// Buffs from auras never run out, so their `until` is free to mark those that no aura has claimed yet.
const UNCLAIMED: i32 = NEVER - 1;

impl Engine<'_> {
    pub(in crate::rules) fn has_moving_auras(&self) -> bool {
        let mut buffs = self
            .world
            .auras
            .sources
            .and(*self.world.roster.alive())
            .iter()
            .flat_map(|holder| self.world.buffs.of(holder));
        buffs.any(|buff| self.content.buff(buff.def).traits.drifts)
    }

    /// Gives and takes the buffs of auras, so that each unit has those of the auras it stands in.
    pub(in crate::rules) fn spread_auras(&mut self) {
        let everyone = *self.world.roster.alive();
        self.world.budget.spend(Work::ScanBuffs(everyone.len()));
        let in_aura = take(&mut self.world.auras.in_aura).and(everyone);
        for slot in in_aura.iter() {
            self.world
                .buffs
                .of_mut(slot)
                .iter_mut()
                .filter(|buff| buff.origin == BuffOrigin::Aura)
                .for_each(|buff| buff.until = UNCLAIMED);
        }
        for holder in self.world.in_turn(self.world.auras.sources.and(everyone)) {
            for index in 0..self.world.buffs.of(holder).len() {
                let held = self.world.buffs.of(holder)[index];
                let Some(aura) = self.content.buff(held.def).aura.as_ref().filter(|_| !held.suppressed) else {
                    continue;
                };
                let new = Buff {
                    def: aura.buff,
                    level: held.level,
                    source: holder,
                    stacks: 1,
                    origin: BuffOrigin::Aura,
                    until: NEVER,
                    ..Buff::default()
                };
                for target in self.reached_by(aura, holder, held).iter() {
                    self.claim_for_aura(target, new, Cause::Buff(held.def));
                }
            }
        }
        for slot in self.world.in_turn(in_aura) {
            while let Some(index) = self.world.buffs.of(slot).iter().position(|buff| buff.until == UNCLAIMED) {
                self.remove_buff(None, slot, index, Cause::Rules);
            }
        }
        self.world.auras.changed = false;
        let pulses = self.world.flow.phase == Phase::Fighting && self.has_moving_auras();
        self.world.auras.next_look = if pulses { self.world.time.clock + AURA_LOOK_TICKS } else { NEVER };
    }

    fn reached_by(&mut self, aura: &Aura, holder: Slot, held: Buff) -> SlotSet {
        let mut reached =
            World::on_sides(self.world.roster.targetable().or(SlotSet::of(holder)), aura.sides, holder.side());
        if let Some(radius) = &aura.radius {
            let radius = self.number_of_buff(radius, &Buff { source: holder, ..held }, holder) as i32;
            reached = reached.filter(|slot| (self.world.x(slot) - self.world.x(holder)).abs() <= radius);
        }
        if let Some(filter) = &aura.filter {
            let origin = Buff { source: holder, ..held }.origin_on(holder);
            reached = reached.filter(|slot| self.holds(Some(filter), &origin, slot));
        }
        reached
    }

    /// Of two auras that give one buff, the stronger counts.
    fn claim_for_aura(&mut self, target: Slot, mut new: Buff, cause: Cause) {
        self.world.budget.spend(Work::ScanBuffs(1));
        self.world.auras.in_aura.insert(target);
        let def = self.content.buff(new.def);
        if let Some(index) = self.world.buffs.find(target, new.def, BuffOrigin::Aura) {
            let is_claimed = std::mem::replace(&mut self.world.buffs.of_mut(target)[index].until, NEVER) == NEVER;
            if def.traits.fixed_numbers == 0 && !def.traits.depends_on_giver {
                return self.hand_over(target, index, new, &[]);
            }
            self.with_numbers(target, new, |engine, numbers| match is_claimed {
                true => engine.hand_over_unless_weaker(target, index, new, numbers),
                false => engine.hand_over(target, index, new, numbers),
            });
        } else if self.has_room_for_buff(target) && !self.is_immune(target, def.tags) {
            self.world.budget.spend(Work::Effects(1));
            new.value = self.number_of_buff(&def.value, &new, target);
            self.offer(target, new, None, cause, self.world.pending.rounds);
        }
    }
}
