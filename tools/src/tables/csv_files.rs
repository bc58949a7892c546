//! Sheets as a folder of CSV files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use celfray_battle::limits::FILE_BYTES;
use celfray_text::Text;

use super::layout::Table;
use super::records::find_header;
use super::sheet::{Cell, MOST_CELLS, Row, Sheet};
use crate::files;

/// Whether a spreadsheet that opens the file would take `text` for a formula, a number, a date or a truth value.
fn needs_apostrophe(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_numeric = text.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        && text.chars().all(|letter| letter.is_ascii_digit() || ".,:/-+%eE ".contains(letter));
    is_numeric
        || text.starts_with(['=', '+', '-', '@'])
        || ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Whether the file can be a table. Office programs and macOS leave files of their own beside those.
pub fn is_table_file(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~']));
    !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
}

/// A spreadsheet exports the sheet `units` of `game` as `game-units.csv` or `game - units.csv`.
fn table_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().rsplit('-').next().unwrap_or_default().into()
}

fn read_rows(text: &str, delimiter: u8) -> Result<Vec<Row>> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut index = 0;
    for record in reader.records() {
        let record = record?;
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        index += text[start..].bytes().take_while(|&byte| byte == b'\n').count() as u32;
        let cell = |(field, column): (&str, u32)| {
            let guarded = field.trim().strip_prefix('\'').filter(|rest| needs_apostrophe(rest));
            Some((column, Cell::of_text(guarded.unwrap_or(field))?))
        };
        let cells: Vec<_> = record.iter().zip(0..).filter_map(cell).collect();
        rows.extend((!cells.is_empty()).then_some(Row { index, cells }));
        index += 1;
    }
    Ok(rows)
}

fn read_file(table: Table, path: &Path) -> Result<Sheet> {
    let (title, bytes) = files::read(path)?;
    ensure!(bytes.len() <= FILE_BYTES, "{title}: the file is larger than {} MiB", FILE_BYTES >> 20);
    let decoded = Text::decode(&bytes);
    let text = decoded.as_str().replace("\r\n", "\n").replace('\r', "\n");
    if let Some(line) = text.lines().position(|line| decoded.printable(line) != line) {
        anyhow::bail!("{title}:{}: the file is neither UTF-8 nor GBK; save it as CSV UTF-8", line + 1);
    }
    let head = &text[..text.match_indices('\n').nth(200).map_or(text.len(), |(end, _)| end)];
    let known_columns = |&delimiter: &u8| find_header(table, &read_rows(head, delimiter).ok()?).map(|(_, count)| count);
    let delimiter = b"\t;,".iter().copied().max_by_key(known_columns).unwrap_or(b',');
    let rows = read_rows(&text, delimiter).with_context(|| title.clone())?;
    Ok(Sheet { table, title, rows, may_group_by_points: delimiter == b';' })
}

pub fn read(folder: &Path) -> Result<Vec<Sheet>> {
    let name = folder.display().to_string();
    let entries = folder.read_dir().with_context(|| format!("{name}: cannot list it"))?;
    let paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(|path| is_table_file(path)).collect();
    let mut sheets = Vec::new();
    let mut cells = 0;
    for (table, path) in Table::sort_out(&name, paths, |path| table_name(path))? {
        let sheet = read_file(table, &path)?;
        cells += sheet.rows.iter().map(|row| row.cells.len()).sum::<usize>();
        ensure!(cells <= MOST_CELLS, "{name}: the tables have more than {MOST_CELLS} cells");
        sheets.push(sheet);
    }
    Ok(sheets)
}

pub fn write(sheet: &Sheet) -> Result<Vec<u8>> {
    // Excel takes a file without the mark for the system's own encoding.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for row in &sheet.rows {
        let mut fields = vec![String::new(); sheet.rows[0].cells.len()];
        for (column, cell) in &row.cells {
            fields[*column as usize] = match cell {
                Cell::Text(text) if needs_apostrophe(text) => format!("'{text}"),
                _ => cell.shown(),
            };
        }
        writer.write_record(fields)?;
    }
    Ok(writer.into_inner()?)
}
