//! Who is on the field, who of them lives, and what each has done.

use std::ops::{Index, IndexMut};

use super::slots::{SideSet, Slot, SlotSet};
use super::unit::Unit;
use crate::basics::{Side, UnitId};
use crate::matchup::Plan;

/// What one member of a line-up has done so far. Its summons' damage and healing count as its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Whose they are.
    pub unit: UnitId,
    /// Its index in [`Content::units`](crate::Content::units).
    pub kind: u16,
    /// Its side.
    pub side: Side,
    /// Life and shield that it really took from the other side: no more than they had.
    pub damage: i64,
    /// Life that it gave back.
    pub healing: i64,
    /// Life and shield that it lost.
    pub damage_taken: i64,
    /// Units that it killed.
    pub kills: u32,
    /// Whether it is alive, or has yet to enter.
    pub alive: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Roster {
    /// By slot.
    units: Vec<Unit>,
    alive: SlotSet,
    dead: SlotSet,
    untargetable: SlotSet,
    /// The heroes, then the enemies wave by wave.
    totals: Vec<Totals>,
    last_id: u32,
}

impl Roster {
    /// An empty field with that many slots.
    pub fn new(plan: &Plan, slots: usize) -> Self {
        let heroes = plan.heroes().iter().map(|member| (Side::Heroes, member));
        let enemies = plan.waves().iter().flatten().map(|member| (Side::Enemies, member));
        let mut totals = Vec::with_capacity(plan.heroes().len() + plan.waves().iter().map(Vec::len).sum::<usize>());
        for ((side, member), id) in heroes.chain(enemies).zip(1..) {
            totals.push(Totals { unit: UnitId(id), kind: member.unit, side, alive: true, ..Totals::default() });
        }
        Self { units: vec![Unit::VACANT; slots], last_id: totals.len() as u32, totals, ..Self::default() }
    }

    pub fn alive(&self) -> &SlotSet {
        &self.alive
    }

    pub fn dead(&self) -> &SlotSet {
        &self.dead
    }

    /// The living whom others can pick.
    #[inline(always)]
    pub fn targetable(&self) -> SlotSet {
        self.alive.minus(self.untargetable)
    }

    #[inline(always)]
    pub fn targetable_on(&self, side: Side) -> SideSet {
        self.alive.on(side).minus(self.untargetable.on(side))
    }

    #[inline(always)]
    pub fn is_targetable(&self, slot: Slot) -> bool {
        self.alive.contains(slot) & !self.untargetable.contains(slot)
    }

    pub fn set_targetable(&mut self, slot: Slot, targetable: bool) {
        if targetable { self.untargetable.remove(slot) } else { self.untargetable.insert(slot) }
    }

    pub fn slots(&self) -> usize {
        self.units.len()
    }

    pub fn add_slots(&mut self, slots: usize) {
        self.units.resize(slots, Unit::VACANT);
    }

    /// The living and the dead.
    pub fn present(&self) -> SlotSet {
        self.alive.or(self.dead)
    }

    pub fn set_alive(&mut self, slot: Slot) {
        self.dead.remove(slot);
        self.untargetable.remove(slot);
        self.alive.insert(slot);
        if !self[slot].summoned {
            self.totals_of(slot).alive = true;
        }
    }

    pub fn set_dead(&mut self, slot: Slot) {
        self.alive.remove(slot);
        self.dead.insert(slot);
        if !self[slot].summoned {
            self.totals_of(slot).alive = false;
        }
    }

    /// Takes enemies and summons off the field.
    pub fn keep_only_heroes(&mut self) {
        let heroes = self.present().filter(|slot| slot.side() == Side::Heroes && !self[slot].summoned);
        self.alive = self.alive.and(heroes);
        self.dead = self.dead.and(heroes);
    }

    pub fn next_summon_id(&mut self) -> UnitId {
        self.last_id += 1;
        UnitId(self.last_id)
    }

    pub fn totals(&self) -> &[Totals] {
        &self.totals
    }

    /// A summon's are its summoner's.
    pub fn totals_of(&mut self, slot: Slot) -> &mut Totals {
        &mut self.totals[usize::from(self.units[slot.index()].record)]
    }
}

impl Index<Slot> for Roster {
    type Output = Unit;

    fn index(&self, slot: Slot) -> &Unit {
        &self.units[slot.index()]
    }
}

impl IndexMut<Slot> for Roster {
    fn index_mut(&mut self, slot: Slot) -> &mut Unit {
        &mut self.units[slot.index()]
    }
}
