//! JSON into nodes.

use std::borrow::Cow;
use std::cell::Cell;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::{Fault, Node, Text, Value};

impl Text<'_> {
    /// Blanks out comments and trailing commas, which hand-edited JSON has. Offsets do not move.
    pub fn without_json_extras(mut self) -> Self {
        for extra in json_extras(self.content.as_bytes()) {
            let blank: String = self.content[extra.clone()]
                .bytes()
                .map(|byte| if matches!(byte, b'\n' | b'\r') { char::from(byte) } else { ' ' })
                .collect();
            self.content.to_mut().replace_range(extra, &blank);
        }
        self
    }

    /// Parses the text as JSON. A node's offset is that of its key, or of the nearest string.
    pub fn json(&self) -> Result<Node<'_>, Fault> {
        let source = self.content.trim_end_matches(['\0', '\x1a']);
        let place = Place { source, latest: Cell::new(0), values: Cell::new(0) };
        let mut parser = serde_json::Deserializer::from_str(source);
        let root = NodeSeed(&place).deserialize(&mut parser).and_then(|root| parser.end().map(|()| root));
        root.map_err(|error| {
            let line_start: usize =
                source.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
            if error.is_data() {
                return Fault::new(line_start, cause);
            }
            Fault::new(
                line_start + error.column().saturating_sub(1),
                format_args!("invalid JSON: {cause} (column {})", error.column()),
            )
        })
    }
}

fn json_extras(json: &[u8]) -> Vec<std::ops::Range<usize>> {
    let mut extras = Vec::new();
    let mut open_comma = None;
    let mut at = 0;
    while at < json.len() {
        let start = at;
        at += 1;
        match &json[start..] {
            [b'"', ..] => {
                while at < json.len() && json[at] != b'"' {
                    at += if json[at] == b'\\' { 2 } else { 1 };
                }
                at += 1;
                open_comma = None;
            }
            [b'/', b'/', rest @ ..] => {
                at += 1 + rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
                extras.push(start..at);
            }
            [b'/', b'*', rest @ ..] => {
                // An unclosed comment is left for the parser to report.
                let Some(length) = rest.windows(2).position(|pair| pair == b"*/") else { break };
                at += 1 + length + 2;
                extras.push(start..at);
            }
            [b',', ..] => open_comma = Some(start),
            [b'}' | b']', ..] => extras.extend(open_comma.take().map(|comma| comma..comma + 1)),
            [byte, ..] if byte.is_ascii_whitespace() => {}
            _ => open_comma = None,
        }
    }
    extras
}

/// serde gives no positions, but a borrowed string's address is one.
struct Place<'a> {
    source: &'a str,
    latest: Cell<usize>,
    values: Cell<usize>,
}

#[derive(Clone, Copy)]
struct NodeSeed<'p, 'a>(&'p Place<'a>);

impl<'a> NodeSeed<'_, 'a> {
    fn node<E>(self, value: Value<'a>) -> Result<Node<'a>, E> {
        let first_child = match &value {
            Value::List(children) | Value::Map(children) => children.first(),
            _ => None,
        };
        let offset = first_child.map_or(self.0.latest.get(), |child| child.offset);
        Ok(Node { key: Cow::Borrowed(""), offset, value })
    }
}

impl<'a> DeserializeSeed<'a> for NodeSeed<'_, 'a> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Node<'a>, D::Error> {
        self.0.values.set(crate::count_value(self.0.values.get()).map_err(serde::de::Error::custom)?);
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for NodeSeed<'_, 'a> {
    type Value = Node<'a>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Node<'a>, E> {
        self.node(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node<'a>, E> {
        self.node(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node<'a>, E> {
        self.node(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node<'a>, E> {
        self.node(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node<'a>, E> {
        self.node(Value::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Node<'a>, E> {
        self.0.latest.set(text.as_ptr() as usize - self.0.source.as_ptr() as usize);
        self.node(Value::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node<'a>, E> {
        self.node(Value::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut sequence: A) -> Result<Node<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element_seed(self)? {
            items.push(item);
        }
        self.node(Value::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Node<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some(Node { offset, value: Value::Text(key), .. }) = map.next_key_seed(self)? {
            members.push(Node { key, offset, value: map.next_value_seed(self)?.value });
        }
        self.node(Value::Map(members))
    }
}
