//! Sheets as an xlsx workbook.

use std::collections::BTreeMap;
use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use calamine::{DataRef, Reader, Xlsx};
use celfray_battle::limits::FILE_BYTES;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook};

use super::layout::Table;
use super::sheet::{Cell, MOST_CELLS, Row, Sheet};

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

/// A `%` in quotes or after a backslash is only printed, and does not multiply.
fn shows_percent(format: &str) -> bool {
    format.split('"').step_by(2).any(|unquoted| unquoted.replace("\\%", "").contains('%'))
}

/// To the digits that a spreadsheet shows: `=0.1*3` is 0.3, and 7% is 7.
fn rounded(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

fn cell_of(value: &DataRef<'_>, is_percent: bool) -> Option<Cell> {
    let number = |number: f64| {
        Some(if is_percent { Cell::Percent(rounded(100.0 * number)) } else { Cell::Number(rounded(number)) })
    };
    match value {
        DataRef::Empty => None,
        DataRef::Int(whole) => number(*whole as f64),
        DataRef::Float(float) => number(*float),
        DataRef::String(text) => Cell::of_text(text),
        DataRef::SharedString(text) => Cell::of_text(text),
        DataRef::Bool(flag) => Some(Cell::Flag(*flag)),
        DataRef::Error(error) => Some(Cell::Unusable(format!("its formula gives {error}"))),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => Some(Cell::Unusable(
            "it has become a date or a time; format it as text or a number, and type it again".into(),
        )),
    }
}

fn read_rows(book: &mut Book<'_>, name: &str, room: &mut usize) -> Result<Vec<Row>> {
    let mut rows = BTreeMap::<u32, Vec<(u32, Cell)>>::new();
    let mut reader = book.worksheet_cells_reader(name)?;
    let percent_styles: Vec<bool> = (reader.styles().iter())
        .map(|style| style.number_format.as_ref().is_some_and(|format| shows_percent(&format.format_code)))
        .collect();
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let Some(value) = cell_of(cell.get_value(), percent_styles.get(style) == Some(&true)) else { continue };
        *room = room.checked_sub(1).with_context(|| format!("the tables have more than {MOST_CELLS} cells"))?;
        let (row, column) = cell.get_position();
        rows.entry(row).or_default().push((column, value));
    }
    drop(reader);
    // A program that writes workbooks may leave its formulas for a spreadsheet to work out.
    let mut reader = book.worksheet_cells_reader(name)?;
    while let Some(cell) = reader.next_cell_with_formula()? {
        if cell.formula.is_some_and(|formula| !formula.is_empty()) && cell.value == DataRef::Empty {
            let cause = "its formula has no value yet; open the workbook in a spreadsheet, and save it";
            rows.entry(cell.pos.0).or_default().push((cell.pos.1, Cell::Unusable(cause.into())));
        }
    }
    Ok(rows.into_iter().map(|(index, cells)| Row { index, cells }).collect())
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    ensure!(bytes.len() <= FILE_BYTES, "{name}: the file is larger than {} MiB", FILE_BYTES >> 20);
    let mut book = Book::new(Cursor::new(bytes))
        .map_err(|why| anyhow::anyhow!("{name}: it is not an xlsx workbook that can be read: {why}"))?;
    let mut room = MOST_CELLS;
    let mut sheets = Vec::new();
    for (table, sheet) in Table::sort_out(name, book.sheet_names(), String::clone)? {
        let title = format!("{name}: sheet {sheet}");
        let rows = read_rows(&mut book, &sheet, &mut room).with_context(|| title.clone())?;
        sheets.push(Sheet { table, title, rows, may_group_by_points: false });
    }
    Ok(sheets)
}

pub fn write(sheets: &[Sheet]) -> Result<Vec<u8>> {
    let mut book = Workbook::new();
    // One content always gives the same bytes.
    book.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let header = Format::new().set_bold().set_background_color(0xDD_E3_EE);
    let text = Format::new().set_quote_prefix();
    for sheet in sheets {
        let page = book.add_worksheet().set_name(sheet.table.name())?;
        for row in &sheet.rows {
            for (column, cell) in &row.cells {
                let column = u16::try_from(*column)?;
                match cell {
                    Cell::Number(number) => page.write_number(row.index, column, *number),
                    Cell::Flag(flag) => page.write_boolean(row.index, column, *flag),
                    _ => page.write_string_with_format(
                        row.index,
                        column,
                        cell.shown(),
                        if row.index == 0 { &header } else { &text },
                    ),
                }
                .with_context(|| format!("sheet {}, row {}", sheet.title, row.index + 1))?;
            }
        }
        page.set_freeze_panes(1, 1)?.autofit();
    }
    Ok(book.save_to_buffer()?)
}
