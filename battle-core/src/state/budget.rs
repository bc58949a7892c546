//! The work that a battle may still do. When it is used up the battle is a time-out, so no content can hang one.

use super::costs::{BUDGET, Costs, Work};
use crate::formula::{Formula, Reads};
use crate::matchup::Plan;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Budget {
    costs: Costs,
    left: u32,
}

impl Budget {
    pub fn new(plan: &Plan) -> Self {
        Self { costs: Costs::new(plan), left: BUDGET }
    }

    pub fn spend(&mut self, work: Work) {
        self.left = self.left.saturating_sub(self.costs.of(work));
    }

    /// Pays for working out a formula that many times.
    pub fn spend_on(&mut self, formula: &Formula, times: u32) {
        let Reads { steps, steps_per_unit, .. } = formula.reads;
        self.left =
            self.left.saturating_sub(self.costs.of(Work::Formula { steps, steps_per_unit }).saturating_mul(times));
    }

    pub fn allow_for(&mut self, places: usize, buffs: usize) {
        self.costs.allow_for(places, buffs);
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }
}
