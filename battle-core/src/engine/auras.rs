//! Buffs that give another to those who stand near.

use std::mem::take;

use super::event::Cause;
use super::roster::Slot;
use super::unit::BuffOrigin;
use super::world::{EFFECT_WORK, Phase};
use super::{Engine, NEVER};

/// Ticks between looks at who stands inside an aura with a radius.
const AURA_PULSE: i32 = 15;

impl Engine<'_> {
    pub(super) fn has_moving_auras(&self) -> bool {
        let mut buffs = self.world.radiant.and(self.world.alive).iter().flat_map(|holder| self.world.buffs_of(holder));
        buffs.any(|buff| self.content.buff(buff.def).aura.is_some_and(|aura| aura.radius.is_some()))
    }

    /// Gives and takes the buffs of auras, so that each unit has those of the auras it stands in.
    pub(super) fn spread_auras(&mut self) {
        // Buffs from auras never run out, so their `until` is free to mark those that no aura has claimed yet.
        const UNCLAIMED: i32 = NEVER - 1;
        let everyone = self.world.alive;
        self.world.spend(everyone.len() * self.world.buffs_per_unit as u32);
        let basking = take(&mut self.world.basking).and(everyone);
        for slot in basking.iter() {
            self.world
                .buffs_of_mut(slot)
                .iter_mut()
                .filter(|buff| buff.origin == BuffOrigin::Aura)
                .for_each(|buff| buff.until = UNCLAIMED);
        }
        for holder in self.world.in_turn(self.world.radiant.and(everyone)) {
            for index in 0..self.world.buffs_of(holder).len() {
                let held = self.world.buffs_of(holder)[index];
                let Some(aura) = self.content.buff(held.def).aura.filter(|_| !held.eclipsed) else { continue };
                let side = if aura.allies { holder.side() } else { holder.side().other() };
                let inside =
                    |slot| aura.radius.is_none_or(|radius| (self.world.x(slot) - self.world.x(holder)).abs() <= radius);
                for target in everyone.on(side).filter(inside).iter() {
                    self.claim_for_aura(holder, target, aura.buff, Cause::Buff(held.def));
                }
            }
        }
        for slot in self.world.in_turn(basking) {
            while let Some(index) = self.world.buffs_of(slot).iter().position(|buff| buff.until == UNCLAIMED) {
                self.remove_buff(None, slot, index, Cause::Rules);
            }
        }
        self.world.auras_changed = false;
        let pulses = self.world.phase == Phase::Fighting && self.has_moving_auras();
        self.world.next_aura_time = if pulses { self.world.clock + AURA_PULSE } else { NEVER };
    }

    fn claim_for_aura(&mut self, holder: Slot, target: Slot, buff: u16, cause: Cause) {
        self.world.spend(self.world.buffs_per_unit as u32);
        self.world.basking.insert(target);
        let has_room = usize::from(self.world[target].buff_count) < self.world.buffs_per_unit;
        if let Some(held) =
            self.world.buffs_of_mut(target).iter_mut().find(|held| held.def == buff && held.origin == BuffOrigin::Aura)
        {
            (held.until, held.source) = (NEVER, holder);
        } else if has_room && !self.is_immune(target, self.content.buff(buff).tags) {
            self.world.spend(EFFECT_WORK);
            self.give_buff(holder, target, buff, BuffOrigin::Aura, NEVER, cause);
        }
    }
}
