//! The kinds of value that a field can hold. Every number becomes an integer here.

use std::collections::BTreeSet;

use celfray_text::Node;
use serde_json::{Value as Json, json};

use super::{Form, Session, TableKind};
use crate::basics::{SUBPIXELS, WHOLE_PERCENT};
use crate::{TICKS_PER_SECOND, limits};

pub(crate) trait Kind {
    type Value;

    /// The value; none if a problem has been reported.
    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<Self::Value>;

    fn schema(&self, session: &mut Session<'_>) -> Json;
}

/// A number from `low` to `high`, times `scale`, rounded.
fn scaled(session: &mut Session<'_>, node: &Node<'_>, (low, high): (f64, f64), scale: i32, unit: &str) -> Option<i32> {
    let number: f64 = session.check(node.parse())?;
    if !(low..=high).contains(&number) {
        session.report(node.mismatch(format_args!("from {low} to {high}{unit}")));
        return None;
    }
    let value = (number * f64::from(scale)).round() as i32;
    session.digest(&value);
    Some(value)
}

fn range_schema(kind: &str, (low, high): (f64, f64)) -> Json {
    json!({"type": kind, "minimum": low, "maximum": high})
}

/// A whole number in an inclusive range.
#[derive(Clone, Copy)]
pub(crate) struct Whole(pub i32, pub i32);

impl Kind for Whole {
    type Value = i32;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<i32> {
        let value = scaled(session, node, (self.0.into(), self.1.into()), 1, "")?;
        session.check(node.parse::<i64>()).map(|_| value)
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        json!({"type": "integer", "minimum": self.0, "maximum": self.1})
    }
}

/// A percentage in an inclusive range, kept in hundredths.
#[derive(Clone, Copy)]
pub(crate) struct Percent(pub i32, pub i32);

impl Kind for Percent {
    type Value = i32;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<i32> {
        scaled(session, node, (self.0.into(), self.1.into()), WHOLE_PERCENT / 100, " percent")
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        range_schema("number", (self.0.into(), self.1.into()))
    }
}

/// Seconds, kept as the nearest tick.
#[derive(Clone, Copy)]
pub(crate) enum Seconds {
    Any,
    /// At least one tick.
    Positive,
}

impl Seconds {
    fn range(self) -> (f64, f64) {
        (if matches!(self, Self::Any) { 0.0 } else { 0.01 }, limits::SECONDS.into())
    }
}

impl Kind for Seconds {
    type Value = i32;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<i32> {
        scaled(session, node, self.range(), TICKS_PER_SECOND as i32, " seconds")
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        range_schema("number", self.range())
    }
}

/// Pixels, kept as subpixels.
#[derive(Clone, Copy)]
pub(crate) enum Pixels {
    Length,
    Signed,
}

impl Pixels {
    fn range(self) -> (f64, f64) {
        (if matches!(self, Self::Length) { 0.0 } else { (-limits::PIXELS).into() }, limits::PIXELS.into())
    }
}

impl Kind for Pixels {
    type Value = i32;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<i32> {
        scaled(session, node, self.range(), SUBPIXELS, " pixels")
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        range_schema("number", self.range())
    }
}

pub(crate) struct Flag;

impl Kind for Flag {
    type Value = bool;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<bool> {
        session.check(node.parse()).inspect(|flag| session.digest(flag))
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        json!({"type": "boolean"})
    }
}

/// Text for the host: a title, or the name of some art. It cannot change a battle, so it is not hashed.
pub(crate) struct Text;

impl Kind for Text {
    type Value = String;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<String> {
        session.check(node.parse())
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        json!({"type": "string"})
    }
}

/// 64 bits as hexadecimal text, which JavaScript cannot round.
pub(crate) struct Hex;

impl Kind for Hex {
    type Value = u64;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<u64> {
        let digits = node.parse().ok().and_then(|text| u64::from_str_radix(text, 16).ok());
        session.check(digits.ok_or_else(|| node.mismatch("up to 16 hexadecimal digits in quotes")))
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        json!({"type": "string", "pattern": "^[0-9a-fA-F]{1,16}$"})
    }
}

pub(crate) struct Choice<'c, T>(pub &'c [(&'c str, T)]);

impl<T: Copy> Kind for Choice<'_, T> {
    type Value = T;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<T> {
        session.check(node.choice(self.0)).inspect(|_| session.digest(&node.parse::<&str>().unwrap_or_default().trim()))
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        json!({"enum": self.0.iter().map(|(name, _)| name).collect::<Vec<_>>()})
    }
}

/// The name of an entry of a table, kept as its index.
#[derive(Clone, Copy)]
pub(crate) struct Ref(pub TableKind);

impl Kind for Ref {
    type Value = u16;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<u16> {
        let name: String = session.check(node.parse()).filter(|_| !session.is_full())?;
        session.digest(&name);
        session.check(session.names.find(self.0, &name, session.suggests_names()).map_err(|cause| node.fault(cause)))
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        json!({"type": "string"})
    }
}

/// A free word, kept as its bit in a set of tags.
pub(crate) struct Tag;

impl Kind for Tag {
    type Value = u128;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<u128> {
        let name: String = session.check(node.parse())?;
        session.digest(&name);
        let bit = session.tags.iter().position(|tag| *tag == name).unwrap_or(session.tags.len());
        if bit >= limits::TAGS {
            session.report(node.fault(format_args!("there are more than {} different tags", limits::TAGS)));
            return None;
        }
        if bit == session.tags.len() {
            session.tags.push(name);
        }
        Some(1 << bit)
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        json!({"type": "string"})
    }
}

/// A list with a least and a greatest length.
pub(crate) struct List<K>(pub K, pub usize, pub usize);

impl<K: Kind> Kind for List<K> {
    type Value = Vec<K::Value>;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<Self::Value> {
        let Self(kind, least, most) = self;
        let items = session.check(node.items())?;
        if !(*least..=*most).contains(&items.len()) {
            session.report(node.fault(format_args!("the list must have {least} to {most} items, not {}", items.len())));
            return None;
        }
        let read = |(index, item)| session.within(&format!("[{index}]"), |session| kind.read(session, item));
        items.iter().enumerate().map(read).collect::<Vec<_>>().into_iter().collect()
    }

    fn schema(&self, session: &mut Session<'_>) -> Json {
        json!({"type": "array", "items": self.0.schema(session), "minItems": self.1, "maxItems": self.2})
    }
}

/// An object, with the name that its schema is filed under.
pub(crate) struct Object<T>(pub &'static str, pub fn(&mut Form<'_, '_>) -> T);

impl<T> Kind for Object<T> {
    type Value = T;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<T> {
        // An empty object can mean something too.
        session.digest(&"{}");
        Form::read(session, node, self.1)
    }

    fn schema(&self, session: &mut Session<'_>) -> Json {
        // The placeholder ends the recursion of objects that hold their own kind.
        if !session.definitions.contains_key(self.0) {
            session.definitions.insert(self.0.into(), Json::Null);
            session.definitions[self.0] = Form::describe(session, self.1);
        }
        json!({"$ref": format!("#/$defs/{}", self.0)})
    }
}

/// Named objects, kept in file order.
pub(crate) struct Table<T>(pub Object<T>);

impl<T> Kind for Table<T> {
    type Value = Vec<T>;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<Vec<T>> {
        let members = session.check(node.map())?;
        if members.len() > limits::DEFINITIONS {
            session.report(node.fault(format_args!("there are more than {} entries", limits::DEFINITIONS)));
            return None;
        }
        let mut seen = BTreeSet::new();
        let mut read = |member: &Node<'_>| {
            if !seen.insert(member.key.to_string()) {
                session.report(member.fault(format_args!("`{}` is defined twice", member.key)));
            }
            session.within(&member.key, |session| self.0.read(session, member))
        };
        members.iter().map(&mut read).collect::<Vec<_>>().into_iter().collect()
    }

    fn schema(&self, session: &mut Session<'_>) -> Json {
        json!({"type": "object", "additionalProperties": self.0.schema(session), "maxProperties": limits::DEFINITIONS})
    }
}
