//! Formulas: text in the content that is compiled at load, and worked out in whole numbers.

mod decimal;
mod parser;
mod tokens;
mod tree;
mod words;

use std::sync::Arc;

pub(crate) use decimal::Decimal;
pub(crate) use parser::{Lookup, compile};
pub(crate) use tree::{Expression, Facts, Roll};
pub(crate) use words::{Field, Group, ROLES, Role, Scope, Variable, scope};

#[derive(Debug, Clone)]
pub(crate) struct Formula {
    pub text: String,
    expression: Expression,
    pub reads: Reads,
}

/// What a formula depends on, and what it costs.
#[derive(Debug, Clone, Default)]
pub(crate) struct Reads {
    /// Whether it reads more than `level`.
    pub battle: bool,
    /// Whether it can change while nothing happens: it reads a place or the time.
    pub drifts: bool,
    pub stacks: bool,
    pub value: bool,
    /// A bit for each stat of `self` or `giver`.
    pub own_stats: u32,
    pub steps: u32,
    /// The steps inside its counts.
    pub steps_per_unit: u32,
    /// Each name outside its counts, for explaining.
    names: Vec<(String, Expression)>,
}

impl Reads {
    fn note(&mut self, name: &str, read: &Expression, is_counted: bool) {
        self.battle |= !matches!(read, Expression::Variable(Variable::Level));
        match *read {
            Expression::Variable(Variable::Time) | Expression::Field(_, Field::X | Field::Distance | Field::Ahead) => {
                self.drifts = true;
            }
            Expression::Variable(Variable::Stacks) => self.stacks = true,
            Expression::Variable(Variable::Value) => self.value = true,
            Expression::Field(Role::Own | Role::Giver, Field::Stat(stat)) => self.own_stats |= 1 << stat as usize,
            _ => {}
        }
        if !is_counted && self.names.iter().all(|(known, _)| known != name) {
            self.names.push((name.into(), read.clone()));
        }
    }
}

impl Formula {
    pub fn is_constant(&self) -> bool {
        !self.reads.battle && self.reads.names.is_empty()
    }

    pub fn value(&self, facts: &dyn Facts, roll: Roll<'_>) -> Decimal {
        self.expression.value(facts, roll)
    }

    /// For a formula whose scope has no dice.
    pub fn value_without_dice(&self, facts: &dyn Facts) -> Decimal {
        self.value(facts, &mut |_| 0)
    }

    /// Its text, and the value of each name in it.
    pub fn explained(&self, facts: &dyn Facts) -> String {
        let show = |(name, read): &(String, Expression)| format!("{name} = {}", read.value(facts, &mut |_| 0));
        let values: Vec<String> = self.reads.names.iter().map(show).collect();
        if values.is_empty() { self.text.clone() } else { format!("{} [{}]", self.text, values.join(", ")) }
    }
}

/// The facts before a battle: only a level.
pub(crate) struct AtLevel(pub i32);

impl Facts for AtLevel {
    fn variable(&self, _: Variable) -> Decimal {
        i64::from(self.0).into()
    }

    fn field(&self, _: Role, _: Field) -> Decimal {
        unreachable!("the compiler refuses units outside a battle")
    }

    fn sum(&self, _: Group, _: &Expression) -> Decimal {
        unreachable!("the compiler refuses counts outside a battle")
    }
}

/// How a field keeps its number.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Keeping {
    /// Kept values in one that is written: 60 for seconds.
    pub scale: i64,
    pub least: i64,
    pub most: i64,
}

impl Keeping {
    /// Amounts and counts are rounded toward zero; ticks, places and percentages to the nearest.
    pub fn unbounded(self, value: Decimal) -> i64 {
        if self.scale == 1 { value.toward_zero() } else { value.times(self.scale.into()).round().toward_zero() }
    }

    pub fn bounded(self, value: Decimal) -> i64 {
        self.unbounded(value).clamp(self.least, self.most)
    }
}

/// A field that may be worked out during a battle.
#[derive(Debug, Clone)]
pub(crate) enum Number {
    Fixed(i64),
    Formula(Arc<(Formula, Keeping)>),
}

impl Default for Number {
    fn default() -> Self {
        Self::Fixed(0)
    }
}

impl Number {
    pub fn formula(&self) -> Option<&Formula> {
        match self {
            Self::Fixed(_) => None,
            Self::Formula(worked) => Some(&worked.0),
        }
    }

    pub fn is(&self, value: i64) -> bool {
        matches!(self, Self::Fixed(fixed) if *fixed == value)
    }

    /// For a field whose scope has no dice.
    pub fn value(&self, facts: &dyn Facts) -> i64 {
        match self {
            Self::Fixed(value) => *value,
            Self::Formula(worked) => worked.1.bounded(worked.0.value_without_dice(facts)),
        }
    }
}

/// A formula that holds unless it is 0.
pub(crate) type Condition = Arc<Formula>;
