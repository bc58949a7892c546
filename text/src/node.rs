//! The tree that every text format parses into.

use std::borrow::Cow;
use std::fmt::Display;

use crate::FromNode;

/// Something wrong at a place in a document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// Byte offset into the decoded text; see [`Text::line`](crate::Text::line).
    pub offset: usize,
    /// What is wrong, as a sentence fragment without the place.
    pub cause: String,
}

impl Fault {
    /// A fault at `offset`.
    pub fn new(offset: usize, cause: impl Display) -> Self {
        Self { offset, cause: cause.to_string() }
    }
}

/// A value, the key it stands under and where it stood.
///
/// An XML element is a map: its attributes come first, as text, then its child elements.
#[derive(Debug, Clone, PartialEq)]
pub struct Node<'a> {
    /// The member, attribute or element name; empty for an item of a list.
    pub key: Cow<'a, str>,
    /// Where it stood, for a [`Locator`](crate::Locator). In a parsed file, a byte offset into the decoded text.
    pub offset: usize,
    /// What the node holds.
    pub value: Value<'a>,
}

/// What a [`Node`] holds.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// Members in document order. Keys may repeat.
    Map(Vec<Node<'a>>),
}

// The readers call these from hundreds of places, and inlining them there would double their size.
impl<'a> Node<'a> {
    /// A fault at this node.
    #[inline(never)]
    pub fn fault(&self, cause: impl Display) -> Fault {
        Fault::new(self.offset, cause)
    }

    /// A fault saying that this node should have been `expected` ("a number").
    #[inline(never)]
    pub fn mismatch(&self, expected: impl Display) -> Fault {
        let found = match &self.value {
            Value::Null => "null".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Number(number) if number.abs() >= 1e16 => format!("{number:e}"),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => format!("{:?}", text.chars().take(60).collect::<String>()),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "an object".into(),
        };
        let subject = if self.key.is_empty() { "the value".into() } else { format!("`{}`", self.key) };
        self.fault(format_args!("{subject} must be {expected}, not {found}"))
    }

    /// Whether this is a map (or an XML element).
    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// The members of a map; none for anything else.
    pub fn members(&self) -> &[Node<'a>] {
        match &self.value {
            Value::Map(members) => members,
            _ => &[],
        }
    }

    /// The members of what has to be a map. Lua and PHP write an empty one as an empty list.
    pub fn map(&self) -> Result<&[Node<'a>], Fault> {
        match &self.value {
            Value::Map(members) => Ok(members),
            Value::List(items) if items.is_empty() => Ok(items),
            _ => Err(self.mismatch("an object")),
        }
    }

    /// The items of what has to be a list. Lua writes an empty one as an empty map.
    pub fn items(&self) -> Result<&[Node<'a>], Fault> {
        match &self.value {
            Value::List(items) => Ok(items),
            Value::Map(members) if members.is_empty() => Ok(members),
            _ => Err(self.mismatch("a list")),
        }
    }

    /// The child elements of an XML element.
    pub fn elements(&self) -> impl Iterator<Item = &Node<'a>> + Clone {
        self.members().iter().filter(|member| member.is_map())
    }

    /// The child elements called `name`.
    pub fn elements_named<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Node<'a>> + Clone {
        self.elements().filter(move |element| element.key == name)
    }

    /// The attributes of an XML element.
    pub fn attributes(&self) -> impl Iterator<Item = &Node<'a>> {
        self.members().iter().take_while(|member| !member.is_map())
    }

    /// The last member called `key`. A null counts as absent.
    #[inline(never)]
    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        // Most keys are told apart by their ends, which spares a call.
        let ends = |key: &str| (key.len(), key.bytes().next(), key.bytes().next_back());
        let is_wanted = |member: &&Self| ends(&member.key) == ends(key) && (key.len() <= 2 || member.key == key);
        self.members().iter().rfind(is_wanted).filter(|member| !matches!(member.value, Value::Null))
    }

    /// As [`Node::get`], to change the member.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node<'a>> {
        let Value::Map(members) = &mut self.value else { return None };
        members.iter_mut().rfind(|member| member.key == key).filter(|member| member.value != Value::Null)
    }

    /// Gives a map the member `key`, in place of any that it has. Anything else is left as it is.
    pub fn set(&mut self, key: &'a str, value: Value<'a>) {
        let Value::Map(members) = &mut self.value else { return };
        match members.iter_mut().rfind(|member| member.key == key) {
            Some(member) => member.value = value,
            None => members.push(Node { key: key.into(), offset: self.offset, value }),
        }
    }

    /// The member called `key`, which has to be there.
    #[inline(never)]
    pub fn require(&self, key: &str) -> Result<&Node<'a>, Fault> {
        self.map()?;
        self.get(key).ok_or_else(|| match self.key.as_ref() {
            "" => self.fault(format_args!("`{key}` is missing")),
            owner => self.fault(format_args!("`{key}` is missing from `{owner}`")),
        })
    }

    /// The items of the list called `key`; none if it is absent.
    #[inline(never)]
    pub fn list(&self, key: &str) -> Result<&[Node<'a>], Fault> {
        self.get(key).map_or(Ok(&[]), Node::items)
    }

    /// This node as a scalar.
    pub fn parse<'n, T: FromNode<'n>>(&'n self) -> Result<T, Fault> {
        T::from_node(self)
    }

    /// The scalar called `key`, which has to be there.
    #[inline(never)]
    pub fn field<'n, T: FromNode<'n>>(&'n self, key: &str) -> Result<T, Fault> {
        self.require(key)?.parse()
    }

    /// The scalar called `key`, if there is one.
    #[inline(never)]
    pub fn optional<'n, T: FromNode<'n>>(&'n self, key: &str) -> Result<Option<T>, Fault> {
        self.get(key).map(Node::parse).transpose()
    }

    /// The scalar called `key`, or `default`.
    #[inline(never)]
    pub fn field_or<'n, T: FromNode<'n>>(&'n self, key: &str, default: T) -> Result<T, Fault> {
        Ok(self.optional(key)?.unwrap_or(default))
    }

    /// The value that this node's text stands for among `choices`.
    #[inline(never)]
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Fault> {
        let text = self.parse::<&str>().unwrap_or_default().trim();
        choices.iter().find(|(name, _)| *name == text).map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            self.mismatch(format_args!("one of {}", names.join(", ")))
        })
    }

    /// The node as compact JSON. Repeated keys are written as they stand.
    pub fn to_json(&self) -> String {
        let quote = |text: &str| serde_json::Value::from(text).to_string();
        match &self.value {
            Value::Null => "null".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => quote(text),
            Value::List(items) => format!("[{}]", items.iter().map(Node::to_json).collect::<Vec<_>>().join(",")),
            Value::Map(members) => {
                let members: Vec<_> = members.iter().map(|m| format!("{}:{}", quote(&m.key), m.to_json())).collect();
                format!("{{{}}}", members.join(","))
            }
        }
    }
}

/// A tree for JSON that was built in code. Every offset is 0.
impl<'a> From<&'a serde_json::Value> for Node<'a> {
    fn from(json: &'a serde_json::Value) -> Self {
        use serde_json::Value as Json;
        let value = match json {
            Json::Null => Value::Null,
            Json::Bool(flag) => Value::Bool(*flag),
            Json::Number(number) => number.as_f64().map_or(Value::Null, Value::Number),
            Json::String(text) => Value::Text(text.into()),
            Json::Array(items) => Value::List(items.iter().map(Node::from).collect()),
            Json::Object(members) => {
                Value::Map(members.iter().map(|(key, member)| Node { key: key.into(), ..member.into() }).collect())
            }
        };
        Self { key: "".into(), offset: 0, value }
    }
}
