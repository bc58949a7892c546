//! The whole state of a battle: a plain value.

use std::ops::{Index, IndexMut};

use super::NEVER;
use super::agenda::Agenda;
use super::effects::Origin;
use super::roster::{Set, Side, Slot};
use super::triggers::Firing;
use super::unit::{Buff, Unit, UnitId};
use crate::form::WHOLE_PERCENT;
use crate::limits;
use crate::matchup::Plan;

/// Visuals on show at once. A further one takes the place of the oldest.
pub(super) const MAX_VISUALS: usize = 64;
/// What one effect costs, where looking at one unit costs 1.
pub(super) const EFFECT_WORK: u32 = 256;

/// How a battle ended, for the heroes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The last wave fell.
    Win,
    /// The heroes fell.
    Loss,
    /// Both fell on one tick.
    Draw,
    /// The time limit, or one of the engine's [limits](crate::limits), was reached.
    TimeOut,
}

impl Outcome {
    /// Its name in logs and replays.
    pub fn name(self) -> &'static str {
        ["win", "loss", "draw", "time_out"][self as usize]
    }
}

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
    /// Life and shield that it took from others.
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Walking in, and standing ready.
    #[default]
    Entering,
    Fighting,
    /// Between waves.
    Resting,
    Over(Outcome),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Shot {
    pub def: u32,
    pub origin: Origin,
    pub target: Slot,
    /// Whether it still follows its shooter's choice of target.
    pub follows: bool,
    pub from: (i32, i32),
    pub start: i32,
    pub due: i32,
    pub serial: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Visual {
    pub def: u32,
    pub at: (i32, i32),
    pub facing: i32,
    /// In ticks, not on the world's clock: visuals play through a freeze.
    pub start: u32,
    pub serial: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Freeze {
    pub caster: Slot,
    pub last_tick: u32,
}

/// SplitMix64: small, fast, and the same everywhere.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Dice(pub u64);

impl Dice {
    /// A number from 0 to `bound` - 1.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (((mixed >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// Certain and impossible chances use no roll, so adding one to content shifts no other.
    #[inline]
    pub fn passes(&mut self, chance: i32) -> bool {
        chance >= WHOLE_PERCENT || (chance > 0 && (self.below(WHOLE_PERCENT as u32) as i32) < chance)
    }
}

/// A list whose copies keep its capacity, so that a copied battle does not allocate either.
#[derive(Debug)]
pub(crate) struct Reserved<T>(pub Vec<T>);

impl<T: Clone> Clone for Reserved<T> {
    fn clone(&self) -> Self {
        let mut copy = Vec::with_capacity(self.0.capacity());
        copy.extend_from_slice(&self.0);
        Self(copy)
    }
}

impl<T> Default for Reserved<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct World {
    pub tick: u32,
    /// Ticks that were not frozen.
    pub clock: i32,
    pub phase: Phase,
    /// When the phase ends; while fighting, that is the time limit.
    pub phase_end: i32,
    /// Fighting time left when the present wave began.
    pub time_left: i32,
    pub wave: usize,
    pub freeze: Option<Freeze>,
    pub auto: bool,
    pub first_side: Side,
    pub dice: Dice,
    pub work_left: u32,
    pub last_id: u32,
    pub last_serial: u32,

    pub units: Vec<Unit>,
    pub agenda: Agenda,
    pub alive: Set,
    pub dead: Set,
    /// All who want to cast their ultimate, and some who did.
    pub eager: Set,
    /// `buffs_per_unit` places for each slot, oldest first.
    pub buffs: Vec<Buff>,
    pub buffs_per_unit: usize,
    /// In launch order.
    pub shots: Reserved<Shot>,
    pub next_shot_time: i32,
    pub visuals: Reserved<Visual>,
    pub next_aura_time: i32,
    /// All who have an aura, and some who had.
    pub radiant: Set,
    /// All who stood in an aura at the last look.
    pub basking: Set,
    pub totals: Vec<Totals>,

    // Empty between ticks.
    /// Those whose state or next deadline may have changed. A tick that touches no one has nothing to settle.
    pub touched: Set,
    pub restat: Set,
    pub doomed: Set,
    pub staggered: Set,
    pub auras_changed: bool,
    pub firings: Reserved<Firing>,
}

impl World {
    /// The world before anyone has entered, with all the memory it will need.
    pub fn new(plan: &Plan, seed: u64) -> Self {
        let content = &plan.content.0;
        let rules = &content.rules;
        let largest = plan.waves().iter().map(Vec::len).fold(plan.heroes().len(), usize::max);
        let places = (largest + rules.max_summons).min(limits::UNITS_PER_SIDE);
        let heroes = plan.heroes().iter().map(|member| (Side::Heroes, member));
        let members = heroes.chain(plan.waves().iter().flatten().map(|member| (Side::Enemies, member)));
        let mut totals = Vec::with_capacity(plan.waves().iter().map(Vec::len).sum::<usize>() + plan.heroes().len());
        members.for_each(|(side, member)| {
            let unit = UnitId(totals.len() as u32 + 1);
            totals.push(Totals { unit, kind: member.unit, side, alive: true, ..Totals::default() });
        });
        let mut dice = Dice(seed);
        let has_buffs = usize::from(!content.buffs.is_empty());
        Self {
            time_left: plan.stage().time_limit,
            first_side: if rules.heroes_first || dice.below(2) == 0 { Side::Heroes } else { Side::Enemies },
            dice,
            work_left: limits::EFFECTS * EFFECT_WORK,
            last_id: totals.len() as u32,
            units: vec![Unit::VACANT; 2 * places],
            agenda: Agenda::new(),
            buffs: vec![Buff::default(); 2 * places * rules.max_buffs * has_buffs],
            buffs_per_unit: rules.max_buffs * has_buffs,
            shots: Reserved(Vec::with_capacity(rules.max_shots)),
            next_shot_time: NEVER,
            visuals: Reserved(Vec::with_capacity(MAX_VISUALS)),
            next_aura_time: NEVER,
            totals,
            firings: Reserved(Vec::with_capacity(limits::TRIGGERS_PER_TICK * has_buffs)),
            ..Self::default()
        }
    }

    #[inline]
    pub fn x(&self, slot: Slot) -> i32 {
        self[slot].motion.x_at(self.clock)
    }

    pub fn position(&self, slot: Slot) -> (i32, i32) {
        (self.x(slot), self[slot].y)
    }

    pub fn buffs_of(&self, slot: Slot) -> &[Buff] {
        &self.buffs[slot.index() * self.buffs_per_unit..][..self[slot].buff_count.into()]
    }

    pub fn buffs_of_mut(&mut self, slot: Slot) -> &mut [Buff] {
        let count = self[slot].buff_count.into();
        &mut self.buffs[slot.index() * self.buffs_per_unit..][..count]
    }

    pub fn totals_of(&mut self, slot: Slot) -> &mut Totals {
        &mut self.totals[usize::from(self.units[slot.index()].record)]
    }

    /// The living and the dead.
    pub fn present(&self) -> Set {
        self.alive.or(self.dead)
    }

    /// The order in which units take their turns within a tick.
    #[inline(always)]
    pub fn in_turn(&self, set: Set) -> impl Iterator<Item = Slot> + use<> {
        set.iter_from(self.first_side)
    }

    /// Has a unit's stats worked out again when the tick settles.
    pub fn unsettle(&mut self, slot: Slot) {
        self.restat.insert(slot);
        self.touched.insert(slot);
    }

    pub fn spend(&mut self, work: u32) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    pub fn next_serial(&mut self) -> u32 {
        self.last_serial += 1;
        self.last_serial
    }
}

impl Index<Slot> for World {
    type Output = Unit;

    #[inline]
    fn index(&self, slot: Slot) -> &Unit {
        &self.units[slot.index()]
    }
}

impl IndexMut<Slot> for World {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Unit {
        &mut self.units[slot.index()]
    }
}
