//! Battle content as spreadsheets: an xlsx workbook, or a folder of CSV files.
//!
//! The columns come from the content's schema, so a new field needs no work here.

mod assemble;
mod csv_files;
mod flatten;
mod layout;
mod places;
mod records;
mod schema;
mod sheet;
mod values;
mod workbook;

use std::path::Path;

use anyhow::Result;
use celfray_text::{Fault, Located, Locator, Node};

pub use csv_files::is_table_file;
use places::Places;
use sheet::Sheet;

use crate::ContentSource;

/// A content's tree that was read from tables. It locates a problem by sheet and cell.
pub struct Tables {
    pub(crate) root: Node<'static>,
    places: Places,
}

impl Locator for Tables {
    fn name(&self) -> &str {
        &self.places.name
    }

    fn locate(&self, fault: &Fault) -> Located {
        Located { file: self.places.describe(fault.offset), line: 0, cause: fault.cause.clone() }
    }
}

fn read(name: &str, sheets: &[Sheet]) -> Result<Tables> {
    let mut places = Places::new(name);
    let records = sheets.iter().map(|sheet| (sheet.table, records::read(sheet, &mut places))).collect();
    places.stop_at_problems()?;
    let root = assemble::content(records, &mut places);
    places.stop_at_problems()?;
    Ok(Tables { root, places })
}

pub(crate) fn read_folder(folder: &Path) -> Result<Tables> {
    read(&folder.display().to_string(), &csv_files::read(folder)?)
}

pub(crate) fn read_workbook(name: &str, bytes: &[u8]) -> Result<Tables> {
    read(name, &workbook::read(name, bytes)?)
}

fn sheets_of(source: &ContentSource) -> Result<Vec<Sheet>> {
    source.load()?;
    source.with_tree(|root, _| Ok(flatten::content(&root)))
}

/// The name and the bytes of each CSV file.
pub fn to_csv_files(source: &ContentSource) -> Result<Vec<(String, Vec<u8>)>> {
    sheets_of(source)?
        .iter()
        .map(|sheet| Ok((format!("{}.csv", sheet.table.name()), csv_files::write(sheet)?)))
        .collect()
}

/// The bytes of an xlsx file.
pub fn to_workbook(source: &ContentSource) -> Result<Vec<u8>> {
    workbook::write(&sheets_of(source)?)
}
