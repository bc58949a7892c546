//! JSON, with the comments and trailing commas of hand-edited files, into nodes; and edits of it in place.

use std::collections::BTreeMap;

use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};

use crate::{Fault, MAX_VALUES, Node, Text, Value};

const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// A new list for one member of an object.
#[derive(Debug)]
pub struct JsonEdit<'a> {
    /// The keys that lead from the root to the object.
    pub object: Vec<&'a str>,
    /// The member's key. If the object lacks it, it is added before the others.
    pub key: &'a str,
    /// Its items, as JSON; at least one. Where it is a list already, the comments between those stay.
    pub items: Vec<String>,
}

impl Text<'_> {
    /// Parses the text as JSON. A member's offset is that of its key.
    pub fn json(&self) -> Result<Node<'_>, Fault> {
        node(self.syntax_tree()?)
    }

    /// The file with `edits` made, and every other byte as it was. An edit whose object is missing or empty is passed over.
    pub fn edit_json(&self, edits: &[JsonEdit<'_>]) -> Result<Vec<u8>, Fault> {
        let root = self.syntax_tree()?;
        let mut replacements = BTreeMap::new();
        for JsonEdit { object, key, items } in edits {
            let value = format!("[{}]", items.join(", "));
            let found = root.as_object().and_then(|root| object.iter().try_fold(root, |at, key| at.get_object(key)));
            let Some(object) = found else { continue };
            // Of two members with one key, the last is the one that is read.
            if let Some(member) = object.properties.iter().rfind(|member| member.name.as_str() == *key) {
                let changes = match &member.value {
                    ast::Value::Array(list) => self.list_edits(list, items),
                    other => vec![(other.start(), (other.end(), value))],
                };
                replacements.extend(changes);
            } else if let Some(first) = object.properties.first() {
                let member = format!("{}: {value}, ", serde_json::Value::from(*key));
                replacements.entry(first.start()).or_insert((first.start(), member));
            }
        }
        Ok(self.splice(replacements.into_iter().map(|(start, (end, text))| (start..end, text))))
    }

    /// The start, end and new text of each piece that must change for `list` to have `items`.
    fn list_edits(&self, list: &ast::Array<'_>, items: &[String]) -> Vec<(usize, (usize, String))> {
        let old = &list.elements;
        let mut edits: Vec<_> =
            old.iter().zip(items).map(|(old, new)| (old.start(), (old.end(), new.clone()))).collect();
        let added = items.get(old.len()..).unwrap_or_default().join(", ");
        match edits.last_mut() {
            _ if added.is_empty() => {}
            Some((_, (_, last))) => *last = format!("{last}, {added}"),
            None => edits.push((list.start() + 1, (list.start() + 1, added))),
        }
        for pair in old.windows(2).skip(items.len().saturating_sub(1)) {
            let gap = pair[0].end()..pair[1].start();
            let between = &self.content[gap.clone()];
            let mut scanner = Scanner::new(between, &ScannerOptions::default());
            while scanner.scan().is_ok_and(|token| token.is_some_and(|token| token != Token::Comma)) {}
            let comments = [&between[..scanner.token_start()], &between[scanner.token_end()..]].concat();
            let kept = if comments.trim().is_empty() { String::new() } else { comments };
            edits.push((gap.start, (pair[1].end(), kept)));
        }
        edits
    }

    fn syntax_tree(&self) -> Result<ast::Value<'_>, Fault> {
        // Some packers and editors pad a file's end.
        let source = self.content.trim_end_matches(['\0', '\x1a']);
        refuse_too_many_values(source)?;
        let parsed = jsonc_parser::parse_to_ast(source, &CollectOptions::default(), &DIALECT).map_err(|error| {
            let offset = error.range().start;
            let column = source[..offset].chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1;
            let cause = error.kind().to_string().to_lowercase();
            Fault::new(offset, format_args!("invalid JSON: {cause} (column {column})"))
        })?;
        parsed.value.ok_or_else(|| Fault::new(0, "invalid JSON: there is no value"))
    }
}

/// The parser has no limit of its own, so a long text is counted before any tree is built.
fn refuse_too_many_values(source: &str) -> Result<(), Fault> {
    // Each value takes a character, and a comma or a bracket.
    if source.len() < 2 * MAX_VALUES {
        return Ok(());
    }
    let mut scanner = Scanner::new(source, &ScannerOptions::default());
    let mut count = 0;
    while let Ok(Some(token)) = scanner.scan() {
        if matches!(
            token,
            Token::OpenBrace
                | Token::OpenBracket
                | Token::String(_)
                | Token::Number(_)
                | Token::Boolean(_)
                | Token::Null
        ) {
            count = crate::count_value(count).map_err(|cause| Fault::new(scanner.token_start(), cause))?;
        }
    }
    Ok(())
}

fn node(parsed: ast::Value<'_>) -> Result<Node<'_>, Fault> {
    let start = parsed.start();
    let value = match parsed {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(flag) => Value::Bool(flag.value),
        ast::Value::StringLit(text) => Value::Text(text.value),
        ast::Value::NumberLit(number) => {
            let finite = number.value.parse().ok().filter(|number: &f64| number.is_finite());
            Value::Number(finite.ok_or_else(|| Fault::new(start, "invalid JSON: number out of range"))?)
        }
        ast::Value::Array(list) => Value::List(list.elements.into_iter().map(node).collect::<Result<_, _>>()?),
        ast::Value::Object(object) => Value::Map(object.properties.into_iter().map(member).collect::<Result<_, _>>()?),
    };
    let offset = match &value {
        Value::List(children) | Value::Map(children) => children.first().map_or(start, |child| child.offset),
        _ => start,
    };
    Ok(Node { key: "".into(), offset, value })
}

fn member(parsed: ast::ObjectProp<'_>) -> Result<Node<'_>, Fault> {
    let offset = parsed.start();
    let key = match parsed.name {
        ast::ObjectPropName::String(key) => key.value,
        ast::ObjectPropName::Word(key) => key.value.into(),
    };
    Ok(Node { key, offset, value: node(parsed.value)?.value })
}
