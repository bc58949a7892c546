//! A compiled formula, and working it out.

use super::decimal::Decimal;
use super::words::{Field, Function, Group, Role, Variable};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    Plus,
    Minus,
    Times,
    Divide,
    Remainder,
}

#[derive(Debug, Clone)]
pub(crate) enum Expression {
    Constant(Decimal),
    Variable(Variable),
    Field(Role, Field),
    Negated(Box<Self>),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    Call(Function, Vec<Self>),
    Sum(Group, Box<Self>),
}

/// What a formula reads.
pub(crate) trait Facts {
    fn variable(&self, variable: Variable) -> Decimal;
    fn field(&self, role: Role, field: Field) -> Decimal;
    /// The sum of `each` over a group.
    fn sum(&self, group: Group, each: &Expression) -> Decimal;
}

/// Gives a number below its argument.
pub(crate) type Roll<'r> = &'r mut dyn FnMut(u32) -> u32;

impl Expression {
    pub fn value(&self, facts: &dyn Facts, roll: Roll<'_>) -> Decimal {
        match self {
            Self::Constant(value) => *value,
            Self::Variable(variable) => facts.variable(*variable),
            Self::Field(role, field) => facts.field(*role, *field),
            Self::Negated(inner) => inner.value(facts, roll).negated(),
            Self::Not(inner) => (!inner.value(facts, roll).holds()).into(),
            Self::Binary(operator, sides) => {
                let left = sides[0].value(facts, roll);
                operator.apply(left, || sides[1].value(facts, roll))
            }
            Self::Call(function, arguments) => function.apply(arguments, facts, roll),
            Self::Sum(group, each) => facts.sum(*group, each),
        }
    }
}

impl Operator {
    fn apply(self, left: Decimal, right: impl FnOnce() -> Decimal) -> Decimal {
        match self {
            Self::Or => (left.holds() || right().holds()).into(),
            Self::And => (left.holds() && right().holds()).into(),
            Self::Less => left.compare(right()).is_lt().into(),
            Self::AtMost => left.compare(right()).is_le().into(),
            Self::Equal => left.compare(right()).is_eq().into(),
            Self::Unequal => left.compare(right()).is_ne().into(),
            Self::AtLeast => left.compare(right()).is_ge().into(),
            Self::Greater => left.compare(right()).is_gt().into(),
            Self::Plus => left.plus(right()),
            Self::Minus => left.plus(right().negated()),
            Self::Times => left.times(right()),
            Self::Divide => left.divided_by(right()),
            Self::Remainder => left.remainder(right()),
        }
    }
}

impl Function {
    fn apply(self, arguments: &[Expression], facts: &dyn Facts, roll: Roll<'_>) -> Decimal {
        let mut argument = |index: usize| arguments[index].value(facts, roll);
        let first = argument(0);
        match self {
            Self::Min => (1..arguments.len()).map(argument).fold(first, Decimal::min),
            Self::Max => (1..arguments.len()).map(argument).fold(first, Decimal::max),
            Self::Clamp => first.max(argument(1)).min(argument(2)),
            Self::Abs => first.abs(),
            Self::Floor => first.floor(),
            Self::Ceil => first.ceil(),
            Self::Round => first.round(),
            Self::Sqrt => first.square_root(),
            Self::Pow => first.to_the_power(argument(1)),
            Self::If => argument(if first.holds() { 1 } else { 2 }),
            Self::Random => {
                let ends = [first.toward_zero(), argument(1).toward_zero()];
                let span = ends[0].abs_diff(ends[1]).min((u32::MAX - 1).into()) as u32;
                Decimal::from(ends[0].min(ends[1])).plus(i64::from(roll(span + 1)).into())
            }
        }
    }
}
