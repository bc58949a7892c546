//! Binary property lists into the tree that XML ones give.

use std::borrow::Cow;
use std::io::Cursor;

use celfray_text::{MAX_DEPTH, Node, Value};
use plist::stream::{BinaryReader, Event};

use crate::{Error, Result, limits};

/// Text counts against the expansion limit at one value for this many bytes.
const BYTES_PER_VALUE: usize = 64;

pub(super) fn parse(bytes: &[u8]) -> Result<Node<'static>> {
    let mut stream = Stream { events: BinaryReader::new(Cursor::new(bytes)), values_left: limits::VALUES };
    let value = stream.value(0)?.ok_or_else(|| damaged("it holds no value"))?;
    Ok(node("".into(), value))
}

fn node(key: Cow<'static, str>, value: Value<'static>) -> Node<'static> {
    Node { key, offset: 0, value }
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("damaged binary property list: {why}"))
}

struct Stream<'a> {
    events: BinaryReader<Cursor<&'a [u8]>>,
    values_left: usize,
}

impl Stream<'_> {
    /// The next value, or none at the end of a collection.
    fn value(&mut self, depth: usize) -> Result<Option<Value<'static>>> {
        if depth > MAX_DEPTH {
            return Err(damaged(format_args!("it is nested more than {MAX_DEPTH} deep")));
        }
        let event = self.events.next().ok_or_else(|| damaged("it ends early"))?.map_err(damaged)?;
        let weight = match &event {
            Event::String(text) => text.len() / BYTES_PER_VALUE,
            Event::Data(data) => data.len() / BYTES_PER_VALUE,
            _ => 0,
        };
        self.values_left = (self.values_left.checked_sub(1 + weight))
            .ok_or_else(|| damaged(format_args!("it expands to more than {} values", limits::VALUES)))?;
        Ok(Some(match event {
            Event::EndCollection => return Ok(None),
            Event::StartArray(_) => {
                let mut items = Vec::new();
                while let Some(item) = self.value(depth + 1)? {
                    items.push(node("".into(), item));
                }
                Value::List(items)
            }
            Event::StartDictionary(_) => {
                let mut members = Vec::new();
                while let Some(key) = self.value(depth + 1)? {
                    let (Value::Text(key), Some(value)) = (key, self.value(depth + 1)?) else {
                        return Err(damaged("a dictionary key is not text, or has no value"));
                    };
                    members.push(node(key, value));
                }
                Value::Map(members)
            }
            Event::Boolean(flag) => Value::Bool(flag),
            Event::Integer(whole) => Value::Number(whole.as_signed().unwrap_or(i64::MAX) as f64),
            Event::Real(number) if number.is_finite() => Value::Number(number),
            Event::Real(number) => Value::Text(number.to_string().into()),
            Event::String(text) => Value::Text(text),
            _ => Value::Null,
        }))
    }
}
