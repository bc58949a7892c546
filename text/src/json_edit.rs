//! Edits of JSON in place.

use std::collections::BTreeMap;

use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions, ast};

use crate::{Fault, Text};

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
}
