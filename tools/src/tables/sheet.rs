//! Cells as a file holds them, before anyone knows what they are for.

use super::layout::Table;

/// In all the sheets of a content.
pub const MOST_CELLS: usize = celfray_text::MAX_VALUES;

#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    Text(String),
    Number(f64),
    /// As it is shown: 30 for 30%.
    Percent(f64),
    Flag(bool),
    /// With the reason.
    Unusable(String),
}

impl Cell {
    /// None for a blank.
    pub fn of_text(text: &str) -> Option<Self> {
        const ERRORS: [&str; 7] = ["#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#N/A", "#NUM!", "#NULL!"];
        match text.trim() {
            "" => None,
            error if ERRORS.contains(&error) => Some(Self::Unusable(format!("its formula gives {error}"))),
            text => Some(Self::Text(text.into())),
        }
    }

    pub fn shown(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            Self::Percent(number) => format!("{number}%"),
            Self::Flag(flag) => flag.to_string(),
            Self::Unusable(_) => String::new(),
        }
    }
}

/// A row that is not blank. Rows and columns count from 0.
#[derive(Debug, Clone)]
pub struct Row {
    pub index: u32,
    pub cells: Vec<(u32, Cell)>,
}

#[derive(Debug, Clone)]
pub struct Sheet {
    pub table: Table,
    /// For messages, such as `game.xlsx: sheet units`.
    pub title: String,
    pub rows: Vec<Row>,
    /// Whether it was saved where `1.000` is a thousand.
    pub may_group_by_points: bool,
}
