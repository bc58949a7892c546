//! The part of a content that one battle needs, for a replay to carry.

use std::collections::BTreeSet;

use celfray_text::{Lines, Text, Value};

use super::Content;
use crate::Error;
use crate::form::{Entry, TableKind, read_file};

impl Content {
    /// The rules, the `wanted` entries and all that those name, as compact JSON.
    pub(crate) fn excerpt(&self, wanted: impl IntoIterator<Item = Entry>) -> String {
        let mut open: Vec<Entry> = wanted.into_iter().chain(self.0.named_by(None)).collect();
        let mut kept = BTreeSet::new();
        while let Some(entry) = open.pop() {
            if kept.insert(entry) {
                open.extend(self.0.named_by(Some(entry)));
            }
        }
        let text = Text::decode(self.0.source.as_bytes());
        // An importer's tree may be past the limits of a file.
        let Ok(mut root) = text.json() else { return self.0.source.clone() };
        for table in TableKind::ALL {
            if let Some(Value::Map(entries)) = root.get_mut(table.key()).map(|node| &mut node.value) {
                let mut indices = 0..;
                entries.retain(|_| indices.next().is_some_and(|index| kept.contains(&(table, index))));
            }
        }
        root.to_json()
    }

    pub(crate) fn parse_excerpt(file: &str, json: &str) -> Result<Self, Error> {
        read_file(file, json.as_bytes(), |text, root| Self::read(root, &Lines::new(file, text), true))
    }
}
