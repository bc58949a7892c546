//! Buffs that give another to those who stand near.

use std::mem::take;

use crate::basics::{Cause, NEVER};
use crate::rules::engine::Engine;
use crate::state::{BuffOrigin, Phase, Slot, Work};

/// Ticks between looks at who stands inside an aura with a radius.
const AURA_LOOK_TICKS: i32 = 15;

impl Engine<'_> {
    pub(in crate::rules) fn has_moving_auras(&self) -> bool {
        let mut buffs = self
            .world
            .auras
            .sources
            .and(*self.world.roster.alive())
            .iter()
            .flat_map(|holder| self.world.buffs.of(holder));
        buffs.any(|buff| self.content.buff(buff.def).aura.is_some_and(|aura| aura.radius.is_some()))
    }

    /// Gives and takes the buffs of auras, so that each unit has those of the auras it stands in.
    pub(in crate::rules) fn spread_auras(&mut self) {
        // Buffs from auras never run out, so their `until` is free to mark those that no aura has claimed yet.
        const UNCLAIMED: i32 = NEVER - 1;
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
                let Some(aura) = self.content.buff(held.def).aura.filter(|_| !held.suppressed) else { continue };
                let side = if aura.allies { holder.side() } else { holder.side().other() };
                let inside =
                    |slot| aura.radius.is_none_or(|radius| (self.world.x(slot) - self.world.x(holder)).abs() <= radius);
                for target in everyone.on(side).filter(inside).iter() {
                    self.claim_for_aura(holder, target, aura.buff, Cause::Buff(held.def));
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

    fn claim_for_aura(&mut self, holder: Slot, target: Slot, buff: u16, cause: Cause) {
        self.world.budget.spend(Work::ScanBuffs(1));
        self.world.auras.in_aura.insert(target);
        let has_room = self.world.buffs.has_room(target);
        if let Some(held) = self.world.buffs.find_mut(target, buff, BuffOrigin::Aura) {
            held.until = NEVER;
            held.source = holder;
        } else if has_room && !self.is_immune(target, self.content.buff(buff).tags) {
            self.world.budget.spend(Work::Effects(1));
            self.give_buff(holder, target, buff, BuffOrigin::Aura, NEVER, cause);
        }
    }
}
