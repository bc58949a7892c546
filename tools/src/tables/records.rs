//! A sheet's rows, read by its header.

use std::collections::BTreeMap;

use celfray_text::{Node, Value, suggestion};

use super::layout::{Column, Table, find_field, plain};
use super::places::Places;
use super::schema::Kind;
use super::sheet::{Cell, Row, Sheet};
use super::values::{self, node};

/// A title and notes may stand above the header.
const MOST_ROWS_ABOVE_HEADER: usize = 50;

/// A name in a cell.
#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub offset: usize,
}

/// One row.
#[derive(Debug, Default)]
pub struct Record {
    /// Of its first cell.
    pub offset: usize,
    /// By own column.
    pub words: BTreeMap<&'static str, Word>,
    /// The objects that its other cells make, by place.
    pub objects: BTreeMap<usize, Node<'static>>,
}

impl Record {
    pub fn take_object(&mut self) -> Node<'static> {
        let object = self.objects.remove(&0).unwrap_or_else(|| node("", 0, Value::Map(Vec::new())));
        Node { offset: self.offset, ..object }
    }
}

/// The index of the row that names the most columns, and how many those are.
pub fn find_header(table: Table, rows: &[Row]) -> Option<(usize, usize)> {
    let is_known = |cell: &&(u32, Cell)| table.column(&cell.1.shown()).is_some_and(|column| column != Column::Note);
    let scores = rows.iter().take(MOST_ROWS_ABOVE_HEADER).map(|row| row.cells.iter().filter(is_known).count());
    // Values such as `damage` or `attack` are headers too, so the first of the best wins, and needs an own column.
    let has_own =
        |row: &Row| row.cells.iter().any(|(_, cell)| matches!(table.column(&cell.shown()), Some(Column::Own(_))));
    let ranked = scores.enumerate().filter(|&(_, score)| score > 0);
    ranked.min_by_key(|&(index, score)| (std::cmp::Reverse(score + usize::from(has_own(&rows[index]))), index))
}

fn read_header(table: Table, row: &Row, places: &mut Places) -> BTreeMap<u32, Column> {
    let mut columns = BTreeMap::new();
    for (index, cell) in &row.cells {
        let header = cell.shown();
        let offset = places.add(row.index, *index);
        let column = table.column(&header).unwrap_or_else(|| {
            let mut known: Vec<String> = table.own_columns().iter().map(|&own| own.into()).collect();
            known.extend(table.headers(true).into_iter().filter(|_| !table.is_settings()));
            let hint = suggestion(&header, known.iter().map(String::as_str));
            places
                .report(offset, format_args!("there is no column `{header}`{hint}. A column of notes starts with `#`"));
            Column::Note
        });
        if column != Column::Note && columns.values().any(|known| *known == column) {
            places.report(offset, format_args!("the column `{header}` is there twice"));
        }
        if places.is_full() {
            break;
        }
        columns.insert(*index, column);
    }
    columns
}

/// Puts `value` at `path` in `object`, making the objects on the way.
pub fn put(object: &mut Node<'static>, path: &[&str], value: Node<'static>) {
    let (Value::Map(members), [step, rest @ ..]) = (&mut object.value, path) else { return };
    let index = members.iter().position(|member| member.key == *step).unwrap_or_else(|| {
        members.push(node(step, value.offset, Value::Map(Vec::new())));
        members.len() - 1
    });
    if !rest.is_empty() {
        put(&mut members[index], rest, value);
    } else if value.value != Value::Map(Vec::new()) {
        members[index] = Node { key: step.to_string().into(), ..value };
    }
}

fn read_value(sheet: &Sheet, cell: &Cell, kind: &Kind, offset: usize) -> Result<Node<'static>, String> {
    if let (true, Kind::Number { .. }, Cell::Text(text)) = (sheet.may_group_by_points, kind, cell)
        && let Some((whole, fraction)) = text.trim_start_matches('-').split_once('.')
        && whole.parse().is_ok_and(|whole: u16| (1..1000).contains(&whole))
        && fraction.len() == 3
        && fraction.parse::<u16>().is_ok()
    {
        return Err(format!(
            "in a file with semicolons, `{text}` may be a thousand times as much; write {whole}{fraction} or {text}0"
        ));
    }
    Ok(node("", offset, values::read(cell, kind, offset)?))
}

fn read_row(sheet: &Sheet, columns: &BTreeMap<u32, Column>, row: &Row, places: &mut Places) -> Option<Record> {
    let mut record = Record::default();
    let mut setting = None;
    for (index, cell) in row.cells.iter().filter(|(index, _)| columns.get(index) != Some(&Column::Note)) {
        let offset = places.add(row.index, *index);
        if record.offset == 0 {
            record.offset = offset;
        }
        match (columns.get(index), cell) {
            (None | Some(Column::Note), _) => places.report(offset, "its column has no header"),
            (_, Cell::Unusable(cause)) => places.report(offset, cause),
            (Some(Column::Own("value")), _) => setting = Some((cell, offset)),
            (Some(Column::Own(name)), _) => {
                drop(record.words.insert(name, Word { text: values::text_of(cell), offset }))
            }
            (Some(Column::Field { place, path, kind }), _) => match read_value(sheet, cell, kind, offset) {
                Ok(value) => put(
                    record.objects.entry(*place).or_insert_with(|| node("", offset, Value::Map(Vec::new()))),
                    path,
                    value,
                ),
                Err(cause) => places.report(offset, cause),
            },
        }
    }
    if let Some(name) = record.words.get("name").filter(|_| sheet.table.is_settings()) {
        let Some((path, kind)) = find_field(sheet.table.definition(), &plain(&name.text), 0) else {
            let hint = suggestion(&name.text, sheet.table.headers(false).iter().map(String::as_str));
            places.report(name.offset, format_args!("there is no setting `{}`{hint}", name.text));
            return None;
        };
        let (cell, offset) = setting?;
        let value = read_value(sheet, cell, kind, offset).map_err(|cause| places.report(offset, cause)).ok()?;
        record.objects.insert(0, Node { key: path[0].into(), ..value });
    }
    (record.offset != 0).then_some(record)
}

pub fn read(sheet: &Sheet, places: &mut Places) -> Vec<Record> {
    places.start_sheet(&sheet.title);
    let Some(first) = sheet.rows.first() else { return Vec::new() };
    let Some((header, _)) = find_header(sheet.table, &sheet.rows) else {
        let offset = places.add(first.index, first.cells[0].0);
        let wanted = sheet.table.own_columns()[0];
        places.report(offset, format_args!("there is no header: no row names a column, such as `{wanted}`"));
        return Vec::new();
    };
    let columns = read_header(sheet.table, &sheet.rows[header], places);
    sheet.rows[header + 1..].iter().filter_map(|row| read_row(sheet, &columns, row, places)).collect()
}
