//! The work that a battle may still do. When it is used up the battle is a time-out, so no content can hang one.

use super::costs_v1::{BUDGET, Costs, Work};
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

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }
}
