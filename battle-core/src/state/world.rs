//! The whole state of a battle: a plain value.

use std::ops::{Index, IndexMut};

use super::agenda::Agenda;
use super::auras::Auras;
use super::budget::Budget;
use super::buffs::BuffTable;
use super::dice::Dice;
use super::flow::{Flow, Time};
use super::pending::Pending;
use super::props::Props;
use super::roster::Roster;
use super::slots::{Slot, SlotSet};
use super::unit::Unit;
use crate::basics::{Outcome, Side};
use crate::limits;
use crate::matchup::Plan;

#[derive(Debug, Clone, Default)]
pub(crate) struct World {
    pub time: Time,
    pub flow: Flow,
    pub dice: Dice,
    pub budget: Budget,
    pub roster: Roster,
    pub buffs: BuffTable,
    pub auras: Auras,
    pub props: Props,
    pub agenda: Agenda,
    pub pending: Pending,
}

impl World {
    /// The world before anyone has entered, with all the memory it will need.
    pub fn new(plan: &Plan, seed: u64) -> Self {
        let rules = &plan.content.0.rules;
        let slots = 2 * (plan.largest_team() + rules.max_summons).min(limits::UNITS_PER_SIDE);
        let has_buffs = !plan.content.0.buffs.is_empty();
        let mut dice = Dice::new(seed);
        let first_side = if rules.heroes_first || dice.below(2) == 0 { Side::Heroes } else { Side::Enemies };
        Self {
            time: Time::default(),
            flow: Flow { time_left: plan.stage().time_limit, first_side, ..Flow::default() },
            dice,
            budget: Budget::new(plan),
            roster: Roster::new(plan, slots),
            buffs: BuffTable::new(slots, if has_buffs { rules.max_buffs } else { 0 }),
            auras: Auras::default(),
            props: Props::new(rules.max_shots),
            agenda: Agenda::new(),
            pending: Pending::new(if has_buffs { limits::TRIGGERS_PER_TICK } else { 0 }),
        }
    }

    /// Puts a living unit with no buffs in a slot.
    pub fn place(&mut self, slot: Slot, unit: Unit) {
        self.roster[slot] = unit;
        self.roster.set_alive(slot);
        self.buffs.clear(slot);
    }

    pub fn x(&self, slot: Slot) -> i32 {
        self[slot].motion.x_at(self.time.clock)
    }

    pub fn position(&self, slot: Slot) -> (i32, i32) {
        (self.x(slot), self[slot].y)
    }

    /// The order in which units take their turns within a tick.
    #[inline(always)]
    pub fn in_turn(&self, set: SlotSet) -> impl Iterator<Item = Slot> + use<> {
        set.iter_from(self.flow.first_side)
    }

    /// 1 to 3 for a win, by the heroes that are dead; else 0.
    pub fn stars(&self, plan: &Plan) -> u8 {
        if self.flow.outcome() != Some(Outcome::Win) {
            return 0;
        }
        let dead = self.roster.totals()[..plan.heroes().len()].iter().filter(|hero| !hero.alive).count() as i32;
        1 + plan.stage().star_losses.iter().filter(|&&allowed| dead <= allowed).count() as u8
    }
}

impl Index<Slot> for World {
    type Output = Unit;

    fn index(&self, slot: Slot) -> &Unit {
        &self.roster[slot]
    }
}

impl IndexMut<Slot> for World {
    fn index_mut(&mut self, slot: Slot) -> &mut Unit {
        &mut self.roster[slot]
    }
}
