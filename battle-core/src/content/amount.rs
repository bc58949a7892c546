//! How much an effect does.

use crate::basics::Stat;
use crate::form::{Choice, Form, Large, Percent, Worked};
use crate::formula::{Formula, Number};
use crate::limits;

/// What an amount is a percentage of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    /// A stat of whoever causes the effect.
    Stat(Stat),
    TargetLife,
    TargetLifeLost,
    /// The damage that set the trigger off.
    Damage,
}

const OTHER_BASES: [(&str, Basis); 3] =
    [("target_life", Basis::TargetLife), ("target_life_lost", Basis::TargetLifeLost), ("damage", Basis::Damage)];

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stat(stat) => stat.name(),
            _ => OTHER_BASES.iter().find(|(_, basis)| *basis == self).map_or("", |(name, _)| name),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Amount {
    pub flat: Number,
    pub per_level: i64,
    pub share: Number,
    pub of: Basis,
}

impl Amount {
    pub fn read(form: &mut Form<'_, '_>, usual: Basis, signed: bool) -> Self {
        let stats = Stat::NAMED.into_iter().filter(|(_, stat)| !stat.is_percent());
        let bases: Vec<_> = stats.map(|(name, stat)| (name, Basis::Stat(stat))).chain(OTHER_BASES).collect();
        let sign = -i32::from(signed);
        if !["amount", "per_level", "percent"].iter().any(|key| form.has(key)) {
            form.complain("the effect needs an `amount` or a `percent`");
        }
        let whole = Large(i64::from(sign) * limits::AMOUNT, limits::AMOUNT);
        let share = Worked(Percent(sign * 100_000, 100_000));
        let about_basis = "A stat of the source, the target's life, or a trigger's damage. Default: attack for physical and pure damage, target_life for a revival or a loss of life, else magic.";
        Self {
            flat: form.optional("amount", "A number or a formula.", Worked(whole)).unwrap_or_default(),
            per_level: form.optional("per_level", "Added for each of the unit's levels above 1.", whole).unwrap_or(0),
            share: form.optional("percent", "Added: this percentage of `of`.", share).unwrap_or_default(),
            of: form.optional("of", about_basis, Choice(&bases)).unwrap_or(usual),
        }
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        [&self.flat, &self.share].into_iter().filter_map(Number::formula)
    }

    /// A bit for each stat of the source that it reads.
    pub fn own_stats(&self) -> u32 {
        let basis = match self.of {
            Basis::Stat(stat) if !self.share.is(0) => 1 << stat as usize,
            _ => 0,
        };
        self.formulas().fold(basis, |stats, formula| stats | formula.reads.own_stats)
    }
}
