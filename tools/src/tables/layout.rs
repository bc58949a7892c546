//! Which tables there are, and what their columns are called.

use anyhow::{Result, bail};
use celfray_text::is_misspelling;

use super::schema::{Kind, fields};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Table {
    Units,
    Skills,
    Effects,
    Buffs,
    Triggers,
    Stages,
    Waves,
    Rules,
    Look,
    Art,
    Actions,
}

/// The columns of `effects` that say whose a row is.
pub const EFFECT_OWNERS: [&str; 5] = ["skill", "tick_of", "trigger", "inside", "else_of"];
/// In the `wave` column, for a stage's own line-up.
pub const HEROES: &str = "heroes";
/// Deeper than any `else` of a real target.
const MOST_STEPS: usize = 64;

/// What a column holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Column {
    Note,
    /// One of [`Table::own_columns`].
    Own(&'static str),
    /// `place` is a wave's member, from 1; elsewhere it is 0.
    Field {
        place: usize,
        path: Vec<&'static str>,
        kind: &'static Kind,
    },
}

/// Capitals, spaces and separators do not count in a header.
pub fn plain(header: &str) -> String {
    header
        .chars()
        .filter(|letter| !letter.is_whitespace() && !"_.-".contains(*letter))
        .flat_map(char::to_lowercase)
        .collect()
}

impl Table {
    pub const ALL: [Self; 11] = [
        Self::Units,
        Self::Skills,
        Self::Effects,
        Self::Buffs,
        Self::Triggers,
        Self::Stages,
        Self::Waves,
        Self::Rules,
        Self::Look,
        Self::Art,
        Self::Actions,
    ];

    /// Its name, the definition in the schema that it has the fields of, and its own columns.
    fn facts(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Units => ("units", "unit", &["name"]),
            Self::Skills => ("skills", "skill", &["name"]),
            Self::Effects => ("effects", "effect", &["skill", "tick_of", "trigger", "inside", "else_of", "name"]),
            Self::Buffs => ("buffs", "buff", &["name"]),
            Self::Triggers => ("triggers", "trigger", &["buff", "name"]),
            Self::Stages => ("stages", "stage", &["name"]),
            Self::Waves => ("waves", "member", &["stage", "wave"]),
            Self::Rules => ("rules", "rules", &["name", "value"]),
            Self::Look => ("look", "look", &["name", "value"]),
            Self::Art => ("art", "art", &["name"]),
            Self::Actions => ("actions", "action", &["art", "name"]),
        }
    }

    pub fn name(self) -> &'static str {
        self.facts().0
    }

    pub fn definition(self) -> &'static str {
        self.facts().1
    }

    /// Those that name a row or tie it to another, and are no field of the content.
    pub fn own_columns(self) -> &'static [&'static str] {
        self.facts().2
    }

    /// Whether it has a row for each field, and not a column.
    pub fn is_settings(self) -> bool {
        matches!(self, Self::Rules | Self::Look)
    }

    /// The table of each sheet or file that is one. The others are the designer's own. `stem` gives an item's name.
    pub fn sort_out<T>(owner: &str, items: Vec<T>, stem: impl Fn(&T) -> String) -> Result<Vec<(Self, T)>> {
        let mut found: Vec<(Self, T)> = Vec::new();
        let mut others = Vec::new();
        for item in items {
            let name = stem(&item);
            let Some(table) = Self::ALL.into_iter().find(|table| table.name() == plain(&name)) else {
                others.push(name);
                continue;
            };
            if found.iter().any(|(known, _)| *known == table) {
                bail!("{owner}: it has the table `{}` twice", table.name());
            }
            found.push((table, item));
        }
        for table in Self::ALL.into_iter().filter(|table| found.iter().all(|(known, _)| known != table)) {
            if let Some(near) = others.iter().find(|other| is_misspelling(&plain(other), table.name())) {
                bail!("{owner}: there is no table `{near}`; the nearest is `{}`", table.name());
            }
            if matches!(table, Self::Units | Self::Skills | Self::Effects | Self::Stages | Self::Waves) {
                bail!("{owner}: the table `{}` is missing", table.name());
            }
        }
        found.sort_by_key(|(table, _)| *table);
        Ok(found)
    }

    pub fn column(self, header: &str) -> Option<Column> {
        let name = plain(header);
        if name.starts_with(['#', '＃']) || ["note", "notes", "备注", "備註"].contains(&name.as_str()) {
            return Some(Column::Note);
        }
        if let Some(own) = self.own_columns().iter().find(|own| plain(own) == name) {
            return Some(Column::Own(own));
        }
        let (place, name) = match self {
            Self::Rules | Self::Look => return None,
            Self::Units if name == "attackskill" => (0, "attack".into()),
            Self::Units if find_field("stats", &name, 0).is_some() => (0, format!("stats{name}")),
            Self::Waves => {
                let field = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
                (name[field.len()..].parse().ok().filter(|&place| place > 0)?, field.into())
            }
            _ => (0, name),
        };
        find_field(self.definition(), &name, 0).map(|(path, kind)| Column::Field { place, path, kind })
    }

    pub fn header(self, place: usize, path: &[&str]) -> String {
        match (self, path) {
            (Self::Units, ["attack"]) => "attack_skill".into(),
            (Self::Units, ["stats", stat]) => (*stat).into(),
            (Self::Waves, _) => format!("{} {place}", path.join(".")),
            _ => path.join("."),
        }
    }

    /// The headers of its fields. With `nested`, also of the fields of those; a unit's stats count as its own.
    pub fn headers(self, nested: bool) -> Vec<String> {
        let mut headers = Vec::new();
        for (name, kind) in fields(self.definition()) {
            match kind {
                Kind::Object(inner) if nested || (self == Self::Units && name == "stats") => {
                    let inner = fields(inner).iter().filter(|(_, kind)| !matches!(kind, Kind::Rows));
                    headers.extend(inner.map(|(field, _)| self.header(1, &[name, field])));
                }
                Kind::Object(_) | Kind::Rows => {}
                _ => headers.push(self.header(1, &[name])),
            }
        }
        headers
    }
}

/// The path to the field whose steps, run together, spell `name`.
pub fn find_field(definition: &str, name: &str, depth: usize) -> Option<(Vec<&'static str>, &'static Kind)> {
    let mut all = fields(definition).iter();
    if let Some((field, kind)) = all.clone().find(|(field, _)| plain(field) == name) {
        return Some((vec![field], kind));
    }
    all.find_map(|(field, kind)| {
        let Kind::Object(inner) = kind else { return None };
        let rest = name.strip_prefix(&plain(field)).filter(|_| depth < MOST_STEPS)?;
        let (mut path, kind) = find_field(inner, rest, depth + 1)?;
        path.insert(0, field);
        Some((path, kind))
    })
}
