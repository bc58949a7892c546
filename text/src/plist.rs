//! XML property lists into nodes.

use std::borrow::Cow;

use crate::xml::{Tag, Tags};
use crate::{Fault, Node, Text, Value, parse_number};

impl Text<'_> {
    /// Parses the text as an XML property list and returns its top value.
    pub fn plist(&self) -> Result<Node<'_>, Fault> {
        let mut tags = Tags::new(&self.content);
        let mut top = tags.root()?;
        if top.name == "plist" {
            top = tags.next_child(&top)?.ok_or_else(|| Fault::new(top.offset, "the property list is empty"))?;
        }
        Ok(Node { key: Cow::Borrowed(""), offset: top.offset, value: value(&mut tags, &top, 0)? })
    }
}

fn value<'a>(tags: &mut Tags<'a>, tag: &Tag<'a>, depth: usize) -> Result<Value<'a>, Fault> {
    tags.admit(tag.offset, depth)?;
    match tag.name {
        "dict" => dict(tags, tag, depth).map(Value::Map),
        "array" => {
            let mut items = Vec::new();
            while let Some(item) = tags.next_child(tag)? {
                items.push(Node { key: Cow::Borrowed(""), offset: item.offset, value: value(tags, &item, depth + 1)? });
            }
            Ok(Value::List(items))
        }
        "true" | "false" => tags.text(tag).map(|_| Value::Bool(tag.name == "true")),
        "integer" | "real" => tags.text(tag).map(|text| match parse_number(&text) {
            Some(number) => Value::Number(number),
            None if text.trim().is_empty() => Value::Number(0.0),
            None => Value::Text(text),
        }),
        "string" | "date" | "data" => tags.text(tag).map(Value::Text),
        other => Err(Fault::new(tag.offset, format_args!("<{other}> is not a property list value"))),
    }
}

fn dict<'a>(tags: &mut Tags<'a>, dict: &Tag<'a>, depth: usize) -> Result<Vec<Node<'a>>, Fault> {
    let mut members = Vec::new();
    while let Some((offset, key)) = key(tags, dict)? {
        if let Some((_, text)) = tags.plain("<string>", "</string>") {
            tags.admit(offset, 0)?;
            members.push(Node { key, offset, value: Value::Text(text.into()) });
            continue;
        }
        let Some(value_tag) = tags.next_child(dict)?.filter(|tag| tag.name != "key") else {
            return Err(Fault::new(offset, format_args!("the key `{key}` has no value")));
        };
        members.push(Node { key, offset, value: value(tags, &value_tag, depth + 1)? });
    }
    Ok(members)
}

fn key<'a>(tags: &mut Tags<'a>, dict: &Tag<'a>) -> Result<Option<(usize, Cow<'a, str>)>, Fault> {
    if let Some((offset, key)) = (!dict.self_closing).then(|| tags.plain("<key>", "</key>")).flatten() {
        return Ok(Some((offset, key.into())));
    }
    match tags.next_child(dict)? {
        Some(tag) if tag.name == "key" => Ok(Some((tag.offset, tags.text(&tag)?))),
        Some(tag) => Err(Fault::new(tag.offset, format_args!("expected <key> in a <dict>, found <{}>", tag.name))),
        None => Ok(None),
    }
}
