//! The kinds of field that hold a number or a formula. Every number becomes an integer here.

use std::sync::Arc;

use celfray_text::{Node, Value};
use serde_json::{Value as Json, json};

use super::{Kind, Session};
use crate::basics::{SUBPIXELS, WHOLE_PERCENT};
use crate::formula::{AtLevel, Condition, Formula, Keeping, Number, Scope, compile};
use crate::{TICKS_PER_SECOND, limits};

/// What a field takes, as it is written.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    low: f64,
    high: f64,
    scale: i32,
    unit: &'static str,
}

impl Range {
    fn keep(self, number: f64) -> i64 {
        (number * f64::from(self.scale)).round() as i64
    }

    fn keeping(self) -> Keeping {
        Keeping { scale: self.scale.into(), least: self.keep(self.low), most: self.keep(self.high) }
    }

    /// A formula that reads nothing is worked out here.
    fn read(self, session: &mut Session<'_>, node: &Node<'_>, scope: Scope) -> Option<Number> {
        let Self { low, high, unit, .. } = self;
        let value = if let Some(text) = formula_in(node).filter(|_| session.takes_formulas) {
            let formula = read_formula(session, node, text, scope)?;
            if !formula.is_constant() {
                session.digest(&formula.text);
                return Some(Number::Formula(Arc::new((formula, self.keeping()))));
            }
            let value = self.keeping().unbounded(formula.value_without_dice(&AtLevel(0)));
            Some(value).filter(|value| (self.keep(low)..=self.keep(high)).contains(value))
        } else {
            let number: f64 = session.check(node.parse())?;
            let value = (low..=high).contains(&number).then(|| self.keep(number));
            if value.is_some() && self.scale == 1 {
                session.check(node.parse::<i64>())?;
            }
            value
        };
        let value = session.check(value.ok_or_else(|| node.mismatch(format_args!("from {low} to {high}{unit}"))))?;
        session.digest(&value);
        Some(Number::Fixed(value))
    }

    fn schema(self) -> Json {
        let kind = if self.scale == 1 { "integer" } else { "number" };
        let mut schema = json!({"type": [kind, "string"], "minimum": self.low, "maximum": self.high});
        if !self.unit.is_empty() {
            schema["x-unit"] = self.unit.trim().into();
        }
        schema
    }
}

/// Text that is no attempt at a plain number.
fn formula_in<'n>(node: &'n Node<'_>) -> Option<&'n str> {
    let Value::Text(text) = &node.value else { return None };
    let is_numeric = text.trim().trim_start_matches('-').chars().all(|letter| "0123456789., ".contains(letter));
    (!is_numeric && node.parse::<f64>().is_err()).then_some(text)
}

fn read_formula(session: &mut Session<'_>, node: &Node<'_>, text: &str, scope: Scope) -> Option<Formula> {
    session.formula_offset = node.offset;
    let compiled = compile(text, scope, session).map_err(|mistake| {
        node.fault(format_args!("column {}: {}", text[..mistake.at].chars().count() + 1, mistake.cause))
    });
    session.check(compiled)
}

pub(crate) trait Numeric {
    type Kept: TryFrom<i64>;

    fn range(&self) -> Range;
}

impl<N: Numeric> Kind for N {
    type Value = N::Kept;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<N::Kept> {
        self.range().read(session, node, 0)?.value(&AtLevel(0)).try_into().ok()
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        self.range().schema()
    }
}

/// A number whose formula may read what the session's scope allows.
#[derive(Clone, Copy)]
pub(crate) struct Worked<N>(pub N);

impl<N: Numeric> Kind for Worked<N> {
    type Value = Number;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<Number> {
        self.0.range().read(session, node, session.scope)
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        self.0.range().schema()
    }
}

/// A formula with no range: a condition, or something to compare by.
pub(crate) struct Test;

impl Kind for Test {
    type Value = Condition;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<Condition> {
        let text: String = match node.value {
            Value::Bool(flag) => flag.to_string(),
            _ => session.check(node.parse())?,
        };
        session.digest(&text);
        read_formula(session, node, &text, session.scope).map(Arc::new)
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        json!({"type": ["string", "boolean", "number"]})
    }
}

/// A whole number in an inclusive range.
#[derive(Clone, Copy)]
pub(crate) struct Whole(pub i32, pub i32);

impl Numeric for Whole {
    type Kept = i32;

    fn range(&self) -> Range {
        Large(self.0.into(), self.1.into()).range()
    }
}

/// As [`Whole`], for stats and amounts.
#[derive(Clone, Copy)]
pub(crate) struct Large(pub i64, pub i64);

impl Numeric for Large {
    type Kept = i64;

    fn range(&self) -> Range {
        Range { low: self.0 as f64, high: self.1 as f64, scale: 1, unit: "" }
    }
}

/// A percentage in an inclusive range, kept in hundredths.
#[derive(Clone, Copy)]
pub(crate) struct Percent(pub i32, pub i32);

impl Numeric for Percent {
    type Kept = i32;

    fn range(&self) -> Range {
        Range { low: self.0.into(), high: self.1.into(), scale: WHOLE_PERCENT / 100, unit: " percent" }
    }
}

/// Seconds, kept as the nearest tick.
#[derive(Clone, Copy)]
pub(crate) enum Seconds {
    Any,
    /// At least one tick.
    Positive,
}

impl Numeric for Seconds {
    type Kept = i32;

    fn range(&self) -> Range {
        let low = if matches!(self, Self::Any) { 0.0 } else { 0.01 };
        Range { low, high: limits::SECONDS.into(), scale: TICKS_PER_SECOND as i32, unit: " seconds" }
    }
}

/// Pixels, kept as subpixels.
#[derive(Clone, Copy)]
pub(crate) enum Pixels {
    Length,
    Signed,
}

impl Numeric for Pixels {
    type Kept = i32;

    fn range(&self) -> Range {
        let low = if matches!(self, Self::Length) { 0 } else { -limits::PIXELS };
        Range { low: low.into(), high: limits::PIXELS.into(), scale: SUBPIXELS, unit: " pixels" }
    }
}
