//! The whole state of a battle: a plain value.

use std::ops::{Index, IndexMut};

use super::agenda::Agenda;
use super::auras::Auras;
use super::budget::Budget;
use super::buffs::BuffTable;
use super::dice::Dice;
use super::firings::Firings;
use super::flow::{Flow, Time};
use super::pending::Pending;
use super::props::Props;
use super::roster::Roster;
use super::shields::Shields;
use super::slots::{Slot, SlotSet};
use super::unit::Unit;
use crate::basics::{Outcome, Side};
use crate::limits;
use crate::matchup::{Capacities, Plan};

const USUAL_SHOTS: usize = 64;
const USUAL_TRIGGERS: usize = 64;

#[derive(Debug, Clone, Default)]
pub(crate) struct World {
    pub time: Time,
    pub flow: Flow,
    pub dice: Dice,
    pub budget: Budget,
    pub roster: Roster,
    pub buffs: BuffTable,
    pub shields: Shields,
    pub firings: Firings,
    pub capacities: Capacities,
    pub auras: Auras,
    pub props: Props,
    pub agenda: Agenda,
    pub pending: Pending,
}

impl World {
    /// The world before anyone has entered, with all the memory that an ordinary battle needs.
    pub fn new(plan: &Plan, seed: u64) -> Self {
        let rules = &plan.content.0.rules;
        let capacities = plan.capacities();
        let summons = if plan.content.0.has_summons() { capacities.usual_summons } else { 0 };
        let slots = 2 * (plan.largest_team() + summons).min(limits::UNITS_PER_SIDE);
        let has_buffs = !plan.content.0.buffs.is_empty();
        let mut dice = Dice::new(seed);
        let first_side = if rules.heroes_first || dice.below(2) == 0 { Side::Heroes } else { Side::Enemies };
        Self {
            time: Time::default(),
            flow: Flow { time_left: plan.stage().time_limit, first_side, ..Flow::default() },
            dice,
            budget: Budget::new(plan),
            roster: Roster::new(plan, slots),
            buffs: BuffTable::new(
                slots,
                if has_buffs { capacities.usual_buffs } else { 0 },
                plan.content.0.buff_numbers,
            ),
            shields: Shields::with_capacity(if has_buffs { 4 * slots } else { 0 }),
            firings: Firings::with_capacity(if has_buffs { slots } else { 0 }),
            capacities,
            auras: Auras::default(),
            props: Props::new(capacities.shots.min(USUAL_SHOTS)),
            agenda: Agenda::new(),
            pending: Pending::new(if has_buffs { USUAL_TRIGGERS } else { 0 }),
        }
    }

    /// Empties a slot for a new unit.
    #[inline(always)]
    pub fn vacate(&mut self, slot: Slot) -> &mut Unit {
        if slot.index() >= self.roster.slots() {
            self.roster.add_slots(2 * (slot.place() + 1));
            self.buffs.add_slots(2 * (slot.place() + 1));
            self.budget.allow_for(slot.place() + 1, 0);
        }
        self.buffs.clear(slot);
        self.roster[slot] = Unit::VACANT;
        &mut self.roster[slot]
    }

    /// Has the formulas of buffs that follow the battle worked out again when the tick settles.
    #[inline(always)]
    pub fn note_change(&mut self) {
        if !self.buffs.watched.is_empty() {
            self.pending.stale_stats = self.pending.stale_stats.or(self.buffs.watched);
            self.pending.touched = self.pending.touched.or(self.buffs.watched);
        }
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
