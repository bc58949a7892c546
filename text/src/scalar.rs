//! Scalars convert freely: exporters and spreadsheets write `100`, `100.0` and `"100"` alike.

use crate::{Fault, Node, Value};

/// A scalar that a [`Node`] can be read as.
pub trait FromNode<'n>: Sized {
    /// Reads `node`, or says what it should have been.
    fn from_node(node: &'n Node<'_>) -> Result<Self, Fault>;
}

/// Reads a finite decimal number, whatever the process's locale.
///
/// A decimal comma is accepted unless it could be a thousands separator, as in `1,250`.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim();
    let number = text.parse().ok().or_else(|| {
        let (whole, fraction) = text.split_once(',')?;
        let ambiguous = fraction.len() == 3 && !whole.trim_start_matches(['-', '+', '0']).is_empty();
        format!("{whole}.{fraction}").parse().ok().filter(|_| !ambiguous)
    });
    number.filter(|number: &f64| number.is_finite())
}

impl FromNode<'_> for f64 {
    fn from_node(node: &Node<'_>) -> Result<Self, Fault> {
        match &node.value {
            Value::Number(number) => Ok(*number),
            Value::Text(text) if text.contains(',') => parse_number(text)
                .ok_or_else(|| node.mismatch("a number with a decimal point and no thousands separator")),
            Value::Text(text) => parse_number(text).ok_or_else(|| node.mismatch("a number")),
            _ => Err(node.mismatch("a number")),
        }
    }
}

impl FromNode<'_> for f32 {
    fn from_node(node: &Node<'_>) -> Result<Self, Fault> {
        let number = f64::from_node(node)? as f32;
        if number.is_finite() { Ok(number) } else { Err(node.mismatch("a number below 3e38")) }
    }
}

/// Above this, neighbouring whole numbers share one `f64`.
const EXACT_INTEGERS: f64 = (1u64 << 53) as f64;

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl FromNode<'_> for $integer {
            fn from_node(node: &Node<'_>) -> Result<Self, Fault> {
                if let Value::Text(text) = &node.value && let Ok(exact) = text.trim().parse() {
                    return Ok(exact);
                }
                let number = f64::from_node(node)?;
                if number.fract() != 0.0 {
                    return Err(node.mismatch("a whole number"));
                }
                let whole = Self::try_from(number as i128)
                    .map_err(|_| node.mismatch(format_args!("from {} to {}", Self::MIN, Self::MAX)))?;
                if number.abs() >= EXACT_INTEGERS {
                    return Err(node.mismatch("written in quotes to keep all its digits"));
                }
                Ok(whole)
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, i32, i64);

impl FromNode<'_> for bool {
    fn from_node(node: &Node<'_>) -> Result<Self, Fault> {
        let is = |word: &str| matches!(&node.value, Value::Text(text) if text.trim().eq_ignore_ascii_case(word));
        match node.value {
            Value::Bool(flag) => Ok(flag),
            _ if is("true") || is("yes") => Ok(true),
            _ if is("false") || is("no") => Ok(false),
            _ => f64::from_node(node).map(|number| number != 0.0).map_err(|_| node.mismatch("true or false")),
        }
    }
}

impl<'n> FromNode<'n> for &'n str {
    fn from_node(node: &'n Node<'_>) -> Result<Self, Fault> {
        match &node.value {
            Value::Text(text) => Ok(text),
            _ => Err(node.mismatch("text")),
        }
    }
}

/// Unlike `&str`, this also takes a number: spreadsheets turn the name `7` into one.
impl FromNode<'_> for String {
    fn from_node(node: &Node<'_>) -> Result<Self, Fault> {
        match &node.value {
            Value::Number(number) => Ok(number.to_string()),
            _ => node.parse::<&str>().map(str::to_owned),
        }
    }
}
