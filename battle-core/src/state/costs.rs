//! What each kind of work costs.
//!
//! Frozen: a replay that ran out of work must do so on the same effect in every release. The numbers follow from
//! the content, the line-up and what has happened, not from how a battle is stored.

use crate::matchup::Plan;

/// What one effect costs, where looking at one unit costs 1.
const EFFECT: u32 = 256;
const MOST_PLACES_ON_A_SIDE: usize = 64;
pub(super) const BUDGET: u32 = 500_000 * EFFECT;

const _: () = assert!(BUDGET == crate::limits::EFFECTS * EFFECT, "the published limit must be the one in force");

#[derive(Debug, Clone, Copy)]
pub(crate) enum Work {
    /// That many effects on one target each. Queuing a trigger and giving an aura's buff count as one.
    Effects(u32),
    /// Picking one target.
    ChooseTarget,
    /// Picking the best `wanted` of `candidates`.
    RankTargets { candidates: u32, wanted: u32 },
    /// Going through the buffs of that many units.
    ScanBuffs(u32),
    /// Landing one of that many shots in flight.
    LandShot { in_flight: u32 },
    /// Finding a place that no buff and none of that many shots refers to.
    FindSummonPlace { shots_in_flight: u32 },
    /// Working out a formula, whose counts go through every unit.
    Formula { steps: u32, steps_per_unit: u32 },
    /// Going through that many shields or counts of firings. The first rules have no such work.
    ScanList(usize),
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Costs {
    /// The most units that can be on the field.
    units: u32,
    /// The most buffs that one can have.
    buffs: u32,
}

impl Costs {
    pub fn new(plan: &Plan) -> Self {
        let content = &plan.content.0;
        let capacities = plan.capacities();
        let places = (plan.largest_team() + capacities.usual_summons).min(MOST_PLACES_ON_A_SIDE);
        let is_free = content.buffs.is_empty() && plan.edition.has_small_capacities();
        Self { units: 2 * places as u32, buffs: if is_free { 0 } else { capacities.usual_buffs as u32 } }
    }

    /// Costs rise with the most places on a side and the most buffs on a unit that the battle has had.
    pub fn allow_for(&mut self, places: usize, buffs: usize) {
        self.units = self.units.max(2 * places as u32);
        self.buffs = self.buffs.max(buffs as u32);
    }

    pub fn of(self, work: Work) -> u32 {
        match work {
            Work::Effects(count) => count * EFFECT,
            Work::ChooseTarget => self.units,
            Work::RankTargets { candidates, wanted } => candidates * wanted,
            Work::ScanBuffs(units) => units * self.buffs,
            Work::LandShot { in_flight } => in_flight,
            Work::FindSummonPlace { shots_in_flight } => self.units * self.buffs + shots_in_flight,
            Work::Formula { steps, steps_per_unit } => 4 * (steps + steps_per_unit * self.units) + self.buffs,
            Work::ScanList(length) => length as u32,
        }
    }
}
