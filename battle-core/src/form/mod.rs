//! Reads JSON objects field by field, collecting every problem instead of stopping at the first.
//!
//! Run with no file, the same reading code describes itself as a JSON Schema, so the two cannot drift.

mod kinds;
mod numbers;
mod session;

use std::fmt::Display;

use celfray_text::{Node, suggestion};
use serde_json::{Map, Value as Json, json};

pub(crate) use kinds::{
    ByName, Choice, Flag, Hex, Keyed, Kind, List, Object, OrObject, Ref, Table, Tag, Text, Unhashed,
};
pub(crate) use numbers::{Large, Percent, Pixels, Seconds, Test, Whole, Worked};
pub(crate) use session::{Entry, Names, Session, TableKind, read_file};

use crate::formula::Scope;

/// One JSON object being read or described.
pub(crate) struct Form<'f, 'a> {
    pub session: &'f mut Session<'a>,
    /// None while describing.
    node: Option<&'f Node<'f>>,
    known: Vec<&'static str>,
    properties: Map<String, Json>,
    required: Vec<&'static str>,
    variants: Vec<Json>,
}

/// Reads the fields of one variant of a tagged object.
pub(crate) type Variant<T> = (&'static str, fn(&mut Form<'_, '_>) -> T);

impl<'f, 'a> Form<'f, 'a> {
    fn new(session: &'f mut Session<'a>, node: Option<&'f Node<'f>>) -> Self {
        Self { session, node, known: Vec::new(), properties: Map::new(), required: Vec::new(), variants: Vec::new() }
    }

    /// Reads `node` with `read`, then reports the fields that it did not ask for.
    pub fn read<T>(session: &mut Session<'a>, node: &Node<'_>, read: impl FnOnce(&mut Form<'_, 'a>) -> T) -> Option<T> {
        session.check(node.map())?;
        let mut form = Form::new(session, Some(node));
        let value = read(&mut form);
        for (index, member) in node.members().iter().enumerate() {
            if form.session.is_full() {
                break;
            } else if !form.known.contains(&&*member.key) && !member.key.starts_with(['$', '_']) {
                let hint = suggestion(&member.key, form.known.iter().copied());
                form.session.report(member.fault(format_args!("there is no field `{}`{hint}", member.key)));
            } else if form.known.contains(&&*member.key) && node.members()[..index].iter().any(|m| m.key == member.key)
            {
                form.session.report(member.fault(format_args!("`{}` is given twice", member.key)));
            }
        }
        Some(value)
    }

    /// The schema of what `read` reads.
    pub fn describe<T>(session: &mut Session<'a>, read: impl FnOnce(&mut Form<'_, 'a>) -> T) -> Json {
        let mut form = Form::new(session, None);
        read(&mut form);
        let mut schema = form.schema();
        schema["patternProperties"] = json!({"^[$_]": {}});
        schema["unevaluatedProperties"] = false.into();
        schema
    }

    fn schema(self) -> Json {
        let mut schema = json!({"type": "object", "properties": self.properties});
        for (key, list) in [("required", json!(self.required)), ("oneOf", json!(self.variants))] {
            if list != json!([]) {
                schema[key] = list;
            }
        }
        schema
    }

    /// A field that may be left out.
    pub fn optional<K: Kind>(&mut self, key: &'static str, about: &str, kind: K) -> Option<K::Value> {
        self.known.push(key);
        let Some(node) = self.node else {
            let mut schema = kind.schema(self.session);
            schema["description"] = about.into();
            self.properties.insert(key.into(), schema);
            return None;
        };
        let member = node.get(key)?;
        self.session.within(key, |session| kind.read(session, member))
    }

    /// A field that has to be there. If it is not sound, a placeholder lets the reading go on.
    pub fn required<K: Kind<Value: Default>>(&mut self, key: &'static str, about: &str, kind: K) -> K::Value {
        self.required.push(key);
        if !self.has(key) {
            self.complain(format_args!("`{key}` is missing"));
        }
        self.optional(key, about, kind).unwrap_or_default()
    }

    /// The variant that the field `type` names, with that variant's own fields.
    pub fn variant<T>(&mut self, variants: &[Variant<T>]) -> Option<T> {
        self.required.push("type");
        let Some(node) = self.node else {
            for (name, read) in variants {
                let mut form = Form::new(self.session, None);
                form.properties.insert("type".into(), json!({"const": name}));
                read(&mut form);
                self.variants.push(form.schema());
            }
            return None;
        };
        self.known.push("type");
        let Some(read) = self.session.check(node.require("type").and_then(|tag| tag.choice(variants))) else {
            // Without a type there is no telling which of the other fields are right.
            self.known.extend(variants.iter().flat_map(|(_, read)| {
                let mut scratch = Session::describing();
                let mut form = Form::new(&mut scratch, None);
                read(&mut form);
                form.known
            }));
            return None;
        };
        self.session.digest(&node.field::<&str>("type").unwrap_or_default().trim());
        Some(read(self))
    }

    /// Runs `read` while formulas may read `scope`.
    pub fn in_scope<T>(&mut self, scope: Scope, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.session.scope, scope);
        let value = read(self);
        self.session.scope = outer;
        value
    }

    /// Whether the object has a field called `key`.
    pub fn has(&self, key: &str) -> bool {
        self.node.is_some_and(|node| node.get(key).is_some())
    }

    /// Reports something wrong with the object as a whole.
    pub fn complain(&mut self, cause: impl Display) {
        if let Some(node) = self.node {
            self.session.report(node.fault(cause));
        }
    }

    /// The key that the object stands under.
    pub fn key(&self) -> &'f str {
        self.node.map_or("", |node| &node.key)
    }
}
