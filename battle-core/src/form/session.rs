//! The state of reading one file: the place reached, the problems found and the names defined.

use std::collections::BTreeMap;
use std::fmt::Display;

use celfray_text::{Fault, Located, Locator, Node, Text};
use serde_json::{Map, Value as Json};
use xxhash_rust::xxh3::xxh3_64;

use crate::formula::{Lookup, Scope};
use crate::{Error, Problem, limits};

/// The tables that other parts of a file refer to by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TableKind {
    Unit,
    Skill,
    Buff,
    Stage,
}

impl TableKind {
    pub const ALL: [Self; 4] = [Self::Unit, Self::Skill, Self::Buff, Self::Stage];

    pub fn noun(self) -> &'static str {
        ["unit", "skill", "buff", "stage"][self as usize]
    }

    pub fn key(self) -> &'static str {
        ["units", "skills", "buffs", "stages"][self as usize]
    }
}

/// One entry of a table.
pub(crate) type Entry = (TableKind, u16);

/// The index of each name in each table.
#[derive(Debug, Default)]
pub(crate) struct Names([BTreeMap<String, u16>; 4]);

static NO_NAMES: Names = Names([const { BTreeMap::new() }; 4]);

impl Names {
    pub fn of(root: &Node<'_>) -> Self {
        Self(TableKind::ALL.map(|table| {
            let members = root.get(table.key()).map_or(&[][..], Node::members);
            members
                .iter()
                .take(limits::DEFINITIONS)
                .zip(0..)
                .map(|(member, index)| (member.key.to_string(), index))
                .collect()
        }))
    }

    pub fn find(&self, table: TableKind, name: &str, suggests: bool) -> Result<u16, String> {
        let names = &self.0[table as usize];
        names.get(name).copied().ok_or_else(|| {
            let hint = celfray_text::suggestion(name, names.keys().take_while(|_| suggests).map(String::as_str));
            format!("there is no {} `{name}`{hint}", table.noun())
        })
    }
}

pub(crate) struct Session<'a> {
    pub names: &'a Names,
    /// Tags in order of first use; a tag's index is its bit.
    pub tags: Vec<String>,
    /// The sum of a hash of each value and its path, so that neither layout nor field order counts.
    pub hash: u64,
    /// The schemas of named objects.
    pub definitions: Map<String, Json>,
    /// Whether a number may be written as a formula.
    pub takes_formulas: bool,
    pub scope: Scope,
    /// The entry that is being read.
    pub entry: Option<Entry>,
    /// Each entry that has been named, after the one that names it.
    pub references: Vec<(Option<Entry>, Entry)>,
    /// How many of the first tags the engine defines.
    pub built_in_tags: usize,
    /// Each tag that a formula asks for, with the path and the offset of that.
    pub asked_tags: Vec<(u128, String, usize)>,
    pub(super) formula_offset: usize,
    path: String,
    faults: Vec<(String, Fault)>,
}

impl<'a> Session<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self {
            names,
            tags: Vec::new(),
            hash: 0,
            definitions: Map::new(),
            takes_formulas: true,
            scope: 0,
            entry: None,
            references: Vec::new(),
            built_in_tags: 0,
            asked_tags: Vec::new(),
            formula_offset: 0,
            path: String::new(),
            faults: Vec::new(),
        }
    }

    pub fn describing() -> Self {
        Self { takes_formulas: false, ..Self::new(&NO_NAMES) }
    }

    /// Finds an entry, and notes that the present one needs it.
    pub fn refer(&mut self, table: TableKind, name: &str) -> Result<u16, String> {
        let index = self.names.find(table, name, self.suggests_names())?;
        self.references.push((self.entry, (table, index)));
        Ok(index)
    }

    /// The bit of a tag, which may be new.
    pub fn tag(&mut self, name: &str) -> Result<u128, String> {
        let bit = self.tags.iter().position(|tag| tag == name).unwrap_or(self.tags.len());
        if bit >= limits::TAGS {
            return Err(format!("there are more than {} different tags", limits::TAGS));
        }
        if bit == self.tags.len() {
            self.tags.push(name.into());
        }
        Ok(1 << bit)
    }

    /// Runs `read` one step further down: at a field, or at an `[index]`.
    pub fn within<T>(&mut self, step: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.path.len();
        if length > 0 && !step.starts_with('[') {
            self.path.push('.');
        }
        self.path.push_str(step);
        let value = read(self);
        self.path.truncate(length);
        value
    }

    /// A suggestion reads a whole table, so only the first few problems get one.
    pub fn suggests_names(&self) -> bool {
        self.faults.len() < 20
    }

    pub fn is_full(&self) -> bool {
        self.faults.len() >= limits::PROBLEMS
    }

    pub fn report(&mut self, fault: Fault) {
        if !self.is_full() {
            self.faults.push((self.path.clone(), fault));
        }
    }

    pub fn check<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.report(fault)).ok()
    }

    /// Counts the value at the present path into the hash.
    pub fn digest(&mut self, value: &dyn Display) {
        self.hash = self.hash.wrapping_add(xxh3_64(format!("{}={value}", self.path).as_bytes()));
    }

    /// `value`, if nothing has been reported.
    pub fn finish<T>(&mut self, locator: &dyn Locator, value: Option<T>) -> Result<T, Error> {
        if let Some(value) = value.filter(|_| self.faults.is_empty()) {
            return Ok(value);
        }
        self.faults.sort_by_key(|(_, fault)| fault.offset);
        let problem = |(path, fault): (String, Fault)| {
            let Located { file, line, cause } = locator.locate(&fault);
            Problem { file, line, path, cause }
        };
        Err(Error(self.faults.drain(..).map(problem).collect()))
    }
}

impl Lookup for Session<'_> {
    fn buff(&mut self, name: &str) -> Result<u16, String> {
        self.refer(TableKind::Buff, name)
    }

    fn unit(&mut self, name: &str) -> Result<u16, String> {
        self.refer(TableKind::Unit, name)
    }

    fn tag(&mut self, name: &str) -> Result<u128, String> {
        let tag = Session::tag(self, name)?;
        self.asked_tags.push((tag, self.path.clone(), self.formula_offset));
        Ok(tag)
    }

    fn tag_or_buff(&mut self, name: &str) -> Result<(u128, Option<u16>), String> {
        if self.names.find(TableKind::Buff, name, false).is_err() {
            return Ok((Lookup::tag(self, name)?, None));
        }
        let built_in = self.tags[..self.built_in_tags].iter().position(|tag| tag == name);
        Ok((built_in.map_or(0, |bit| 1 << bit), Some(self.buff(name)?)))
    }
}

/// Decodes and parses a JSON file, and hands it to `read`.
pub(crate) fn read_file<T>(
    file: &str,
    bytes: &[u8],
    read: impl FnOnce(&Text<'_>, &Node<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Error::new(file, 0, format_args!("the file is larger than {} MiB", limits::FILE_BYTES >> 20)));
    }
    let text = Text::decode(bytes);
    if text.as_str().trim().is_empty() {
        return Err(Error::new(file, 0, "the file is empty"));
    }
    let root = text.json().map_err(|fault| Error::new(file, text.line(fault.offset), fault.cause))?;
    read(&text, &root)
}
