//! The kinds of value that a field can hold. Every number becomes an integer here.

use std::collections::{BTreeMap, BTreeSet};

use celfray_text::Node;
use serde_json::{Value as Json, json};

use super::{Entry, Form, Session, TableKind};
use crate::limits;

pub(crate) trait Kind {
    type Value;

    /// The value; none if a problem has been reported.
    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<Self::Value>;

    fn schema(&self, session: &mut Session<'_>) -> Json;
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
        let found = session.refer(self.0, &name);
        session.check(found.map_err(|cause| node.fault(cause)))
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
        let found = session.tag(&name);
        session.check(found.map_err(|cause| node.fault(cause)))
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
pub(crate) struct Table<T>(pub Object<T>, pub TableKind);

impl<T> Kind for Table<T> {
    type Value = Vec<T>;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<Vec<T>> {
        let members = session.check(node.map())?;
        if members.len() > limits::DEFINITIONS {
            session.report(node.fault(format_args!("there are more than {} entries", limits::DEFINITIONS)));
            return None;
        }
        let mut seen = BTreeSet::new();
        let mut read = |(member, index): (&Node<'_>, u16)| {
            session.entry = Some((self.1, index));
            if !seen.insert(member.key.to_string()) {
                session.report(member.fault(format_args!("`{}` is defined twice", member.key)));
            }
            session.within(&member.key, |session| self.0.read(session, member))
        };
        members.iter().zip(0..).map(&mut read).collect::<Vec<_>>().into_iter().collect()
    }

    fn schema(&self, session: &mut Session<'_>) -> Json {
        json!({"type": "object", "additionalProperties": self.0.schema(session), "maxProperties": limits::DEFINITIONS})
    }
}

/// An object whose keys name entries of those tables. A key that is in several gives each of them.
pub(crate) struct ByName<K>(pub &'static [TableKind], pub K);

impl<K: Kind<Value: Clone>> Kind for ByName<K> {
    type Value = Vec<(Entry, K::Value)>;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<Self::Value> {
        const MOST: usize = 256;
        let members = session.check(node.map())?;
        if members.len() > MOST {
            session.report(node.fault(format_args!("there are more than {MOST} entries")));
            return None;
        }
        let mut values: Self::Value = Vec::new();
        for member in members {
            let found: Vec<_> = self.0.iter().map(|&table| Ok((table, session.refer(table, &member.key)?))).collect();
            if found.iter().all(Result::<Entry, String>::is_err) {
                session.check(found[0].clone().map_err(|cause| member.fault(cause)));
            }
            if found.iter().flatten().any(|entry| values.iter().any(|(known, _)| known == entry)) {
                session.report(member.fault(format_args!("`{}` is given twice", member.key)));
            }
            let value = session.within(&member.key, |session| self.1.read(session, member));
            values.extend(found.into_iter().flatten().filter_map(|entry| Some((entry, value.clone()?))));
        }
        Some(values)
    }

    fn schema(&self, session: &mut Session<'_>) -> Json {
        json!({"type": "object", "additionalProperties": self.1.schema(session)})
    }
}

/// The first kind, or the second where the file has an object.
pub(crate) struct OrObject<K, T>(pub K, pub Object<T>);

impl<K: Kind<Value: Into<T>>, T> Kind for OrObject<K, T> {
    type Value = T;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<T> {
        if node.is_map() { self.1.read(session, node) } else { self.0.read(session, node).map(Into::into) }
    }

    fn schema(&self, session: &mut Session<'_>) -> Json {
        json!({"anyOf": [self.0.schema(session), self.1.schema(session)]})
    }
}

/// Objects under names of the file's own choosing, which nothing checks.
pub(crate) struct Keyed<T>(pub Object<T>);

impl<T> Kind for Keyed<T> {
    type Value = BTreeMap<String, T>;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<Self::Value> {
        let mut values = BTreeMap::new();
        for member in session.check(node.map())? {
            if values.contains_key(&*member.key) {
                session.report(member.fault(format_args!("`{}` is defined twice", member.key)));
            }
            let value = session.within(&member.key, |session| self.0.read(session, member));
            values.extend(value.map(|value| (member.key.to_string(), value)));
        }
        Some(values)
    }

    fn schema(&self, session: &mut Session<'_>) -> Json {
        json!({"type": "object", "additionalProperties": self.0.schema(session)})
    }
}

/// What cannot change a battle.
pub(crate) struct Unhashed<K>(pub K);

impl<K: Kind> Kind for Unhashed<K> {
    type Value = K::Value;

    fn read(&self, session: &mut Session<'_>, node: &Node<'_>) -> Option<K::Value> {
        let hash = session.hash;
        let value = self.0.read(session, node);
        session.hash = hash;
        value
    }

    fn schema(&self, session: &mut Session<'_>) -> Json {
        self.0.schema(session)
    }
}
