//! Which cell each value came from, and what is wrong with the tables.

use std::fmt::Display;

use anyhow::{Result, ensure};
use celfray_battle::limits::PROBLEMS;
use celfray_text::escape_controls;

/// A node's offset is its cell's number here. 0 is no cell.
pub struct Places {
    pub name: String,
    sheets: Vec<String>,
    cells: Vec<(usize, u32, u32)>,
    problems: Vec<(usize, String)>,
}

impl Places {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), sheets: Vec::new(), cells: Vec::new(), problems: Vec::new() }
    }

    pub fn start_sheet(&mut self, title: &str) {
        self.sheets.push(title.into());
    }

    /// A cell of the sheet that was started last.
    pub fn add(&mut self, row: u32, column: u32) -> usize {
        self.cells.push((self.sheets.len() - 1, row, column));
        self.cells.len()
    }

    pub fn describe(&self, offset: usize) -> String {
        let Some(&(sheet, row, column)) = offset.checked_sub(1).and_then(|index| self.cells.get(index)) else {
            return self.name.clone();
        };
        let letters = rust_xlsxwriter::column_number_to_name(column.min(16_383) as u16);
        format!("{}, cell {letters}{}", self.sheets[sheet], row + 1)
    }

    pub fn is_full(&self) -> bool {
        self.problems.len() >= PROBLEMS
    }

    pub fn report(&mut self, offset: usize, cause: impl Display) {
        if !self.is_full() {
            self.problems.push((offset, cause.to_string()));
        }
    }

    pub fn stop_at_problems(&mut self) -> Result<()> {
        self.problems.sort();
        let line = |(offset, cause): &(usize, String)| {
            escape_controls(&format!("{}: {cause}", self.describe(*offset))).into_owned()
        };
        ensure!(self.problems.is_empty(), self.problems.iter().map(line).collect::<Vec<_>>().join("\n"));
        Ok(())
    }
}
