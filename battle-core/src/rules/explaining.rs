//! The working behind each amount, in words, for a host that asks for it.

use std::fmt::Write;

use super::engine::Engine;
use crate::basics::WHOLE_PERCENT;
use crate::content::amount::Amount;
use crate::formula::{Decimal, Number};
use crate::state::{Origin, Slot};

#[derive(Debug, Clone, Default)]
pub(crate) struct Workings {
    /// Each with the index of its event, in order.
    pub lines: Vec<(usize, String)>,
    /// The steps of the amount that is on its way.
    steps: String,
}

pub(super) fn percent(hundredths: i64) -> Decimal {
    Decimal::ratio(hundredths, (WHOLE_PERCENT / 100).into())
}

impl Engine<'_> {
    /// Starts a working. `basis` is what the amount's percentage is of.
    #[cold]
    pub(super) fn explain_amount(
        &mut self,
        amount: &Amount,
        origin: &Origin,
        target: Slot,
        [basis, stacks, result]: [i64; 3],
    ) {
        let context = self.context(origin, target);
        let mut terms = Vec::new();
        match &amount.flat {
            Number::Fixed(0) => {}
            Number::Fixed(flat) => terms.push(flat.to_string()),
            Number::Formula(worked) => terms.push(worked.0.explained(&context)),
        }
        if amount.per_level != 0 {
            terms.push(format!("{} × {} levels", amount.per_level, self.world[origin.source].level - 1));
        }
        let share = match &amount.share {
            Number::Fixed(0) => None,
            Number::Fixed(share) => Some(percent(*share).to_string()),
            Number::Formula(worked) => Some(format!("({})", worked.0.explained(&context))),
        };
        terms.extend(share.map(|share| format!("{share}% of {} {basis}", amount.of.name())));
        let mut sum = if terms.is_empty() { "0".into() } else { terms.join(" + ") };
        if stacks != 1 {
            sum = format!("({sum}) × {stacks} stacks");
        }
        if let Some(workings) = &mut self.workings {
            workings.steps = if sum == result.to_string() { sum } else { format!("{sum} = {result}") };
        }
    }

    /// Adds a step that has left `result`.
    #[inline(always)]
    pub(super) fn explain_step(&mut self, result: i64, step: impl FnOnce(&Self) -> String) {
        if self.workings.is_some() {
            let step = step(self);
            self.add_step(&step, result);
        }
    }

    #[cold]
    fn add_step(&mut self, step: &str, result: i64) {
        if let Some(workings) = self.workings.as_mut().filter(|workings| !workings.steps.is_empty()) {
            let _ = write!(workings.steps, "; {step} → {result}");
        }
    }

    /// Ends the working, and gives it to the last event.
    #[inline(always)]
    pub(super) fn explain_last_event(&mut self) {
        if self.workings.is_some() {
            self.explain_event(self.events.len() - 1);
        }
    }

    #[cold]
    pub(super) fn explain_event(&mut self, event: usize) {
        if let Some(workings) = self.workings.as_mut().filter(|workings| !workings.steps.is_empty()) {
            workings.lines.push((event, std::mem::take(&mut workings.steps)));
        }
    }

    /// For an amount that has come to nothing.
    pub(super) fn drop_working(&mut self) {
        self.workings.iter_mut().for_each(|workings| workings.steps.clear());
    }
}
