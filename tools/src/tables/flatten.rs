//! The tree of a sound content, as the rows of all tables.

use std::collections::{BTreeMap, HashSet};

use celfray_text::Node;

use super::layout::{Column, HEROES, Table};
use super::schema::{Kind, fields};
use super::sheet::{Cell, Row, Sheet};
use super::values::{self, text_cell};

const NOTE: &str = "note";

/// A row's cells, each after its place in a wave and its header.
type Cells = Vec<(usize, String, Cell)>;

#[derive(Default)]
struct Rows {
    tables: BTreeMap<Table, Vec<Cells>>,
    names: HashSet<(Table, String)>,
    /// Where the search for a free name goes on.
    last_numbers: BTreeMap<(Table, String), usize>,
}

fn members<'n, 'a>(object: &'n Node<'a>, key: &str) -> &'n [Node<'a>] {
    object.get(key).map_or(&[], Node::members)
}

fn items<'n, 'a>(object: &'n Node<'a>, key: &str) -> &'n [Node<'a>] {
    object.list(key).unwrap_or_default()
}

fn add_fields<'n>(
    table: Table,
    place: usize,
    definition: &str,
    object: &'n Node<'_>,
    path: &[&'n str],
    cells: &mut Cells,
) {
    for member in object.members() {
        let Some(kind) = fields(definition).get(&*member.key) else { continue };
        let path = [path, &[&*member.key]].concat();
        let before = cells.len();
        if let Kind::Object(inner) = kind {
            add_fields(table, place, inner, member, &path, cells);
        }
        let is_written_elsewhere = match kind {
            Kind::Object(_) => cells.len() > before,
            Kind::Rows => member.key != "effects" || !items(object, "effects").is_empty(),
            _ => false,
        };
        if !is_written_elsewhere {
            cells.extend(values::write(member, kind).map(|cell| (place, table.header(place, &path), cell)));
        }
    }
}

fn own_cells(own: &[(&str, &str)]) -> Cells {
    own.iter().map(|&(header, text)| (0, header.into(), text_cell(text))).collect()
}

impl Rows {
    fn push(&mut self, table: Table, cells: Cells) {
        self.tables.entry(table).or_default().push(cells);
    }

    fn add(&mut self, table: Table, own: &[(&str, &str)], object: &Node<'_>) {
        let mut cells = own_cells(own);
        add_fields(table, 0, table.definition(), object, &[], &mut cells);
        let notes = object.members().iter().filter(|member| member.key.starts_with('_'));
        let notes: Vec<&str> = notes.filter_map(|note| note.parse().ok()).collect();
        cells.extend(Cell::of_text(&notes.join(" ")).map(|note| (0, NOTE.into(), note)));
        self.push(table, cells);
    }

    fn free_name(&mut self, table: Table, wanted: &str) -> String {
        let number = self.last_numbers.entry((table, wanted.into())).or_default();
        loop {
            *number += 1;
            let name = if *number == 1 { wanted.into() } else { format!("{wanted} {number}") };
            if self.names.insert((table, name.clone())) {
                return name;
            }
        }
    }

    /// `root` is what nested effects are named after.
    fn add_effects(&mut self, owner: (&str, &str), root: &str, effects: &[Node<'_>]) {
        for effect in effects {
            let (inside, otherwise) = (items(effect, "effects"), items(effect, "else"));
            if inside.is_empty() && otherwise.is_empty() {
                self.add(Table::Effects, &[owner], effect);
                continue;
            }
            let name =
                self.free_name(Table::Effects, &format!("{root} {}", effect.field_or("type", "").unwrap_or_default()));
            self.add(Table::Effects, &[owner, ("name", &name)], effect);
            self.add_effects(("inside", &name), root, inside);
            self.add_effects(("else_of", &name), root, otherwise);
        }
    }

    fn add_buff(&mut self, buff: &Node<'_>) {
        self.add(Table::Buffs, &[("name", &buff.key)], buff);
        self.add_effects(
            ("tick_of", &buff.key),
            &buff.key,
            buff.get("tick").map_or(&[], |tick| items(tick, "effects")),
        );
        for trigger in buff.get("trigger").into_iter().chain(items(buff, "triggers")) {
            let name = self.free_name(Table::Triggers, &buff.key);
            let own = [("buff", &*buff.key), ("name", &name)];
            self.add(Table::Triggers, &own[..if name == buff.key { 1 } else { 2 }], trigger);
            self.add_effects(("trigger", &name), &name, items(trigger, "effects"));
        }
    }

    fn add_stage(&mut self, stage: &Node<'_>) {
        self.add(Table::Stages, &[("name", &stage.key)], stage);
        let heroes = stage.get("heroes").map(|team| (text_cell(HEROES), team));
        let waves = items(stage, "waves").iter().zip(1..).map(|(team, number)| (Cell::Number(number.into()), team));
        for (wave, team) in heroes.into_iter().chain(waves) {
            let mut cells = own_cells(&[("stage", &stage.key)]);
            cells.push((0, "wave".into(), wave));
            for (member, place) in team.items().unwrap_or_default().iter().zip(1..) {
                add_fields(Table::Waves, place, Table::Waves.definition(), member, &[], &mut cells);
            }
            self.push(Table::Waves, cells);
        }
    }

    /// Every setting gets a row, so that a designer sees what there is.
    fn add_settings(&mut self, table: Table, root: &Node<'_>) {
        for (name, kind) in fields(table.definition()) {
            let mut cells = own_cells(&[("name", name)]);
            let value = root.get(table.name()).and_then(|stated| values::write(stated.get(name)?, kind));
            cells.extend(value.map(|cell| (0, "value".into(), cell)));
            self.push(table, cells);
        }
    }
}

/// The columns in use come first, in the order in which they first appear, with the fields of one object together.
fn sheet(table: Table, rows: Vec<Cells>) -> Sheet {
    let own = table.own_columns().iter().map(|&own| (0, own.to_owned()));
    let mut used: Vec<_> =
        own.chain(rows.iter().flatten().map(|(place, header, _)| (*place, header.clone()))).collect();
    let mut seen = HashSet::new();
    used.retain(|column| seen.insert(column.clone()));
    let mut groups = BTreeMap::new();
    used.sort_by_cached_key(|(place, header)| {
        let next = groups.len();
        let group = match table.column(header) {
            Some(Column::Field { path, .. }) => path[0].to_owned(),
            _ => header.clone(),
        };
        (*place, *groups.entry(group).or_insert(next))
    });
    let unused = table.headers(false).into_iter().filter(|_| !table.is_settings() && table != Table::Waves);
    let mut columns = BTreeMap::new();
    for header in
        used.into_iter().map(|(_, header)| header).chain(unused).filter(|header| header != NOTE).chain([NOTE.into()])
    {
        let next = columns.len() as u32;
        columns.entry(header).or_insert(next);
    }
    let header = columns.keys().map(|header| (0, header.clone(), Cell::Text(header.clone()))).collect();
    let row = |(cells, index): (Cells, u32)| {
        let mut cells: Vec<_> = cells.into_iter().map(|(_, header, cell)| (columns[&header], cell)).collect();
        cells.sort_by_key(|(column, _)| *column);
        Row { index, cells }
    };
    let rows = [header].into_iter().chain(rows).zip(0..).map(row).collect();
    Sheet { table, title: table.name().into(), rows, may_group_by_points: false }
}

pub fn content(root: &Node<'_>) -> Vec<Sheet> {
    let mut rows = Rows::default();
    rows.add_settings(Table::Rules, root);
    rows.add_settings(Table::Look, root);
    for art in members(root, "art") {
        rows.add(Table::Art, &[("name", &art.key)], art);
        for action in members(art, "actions") {
            rows.add(Table::Actions, &[("art", &art.key), ("name", &action.key)], action);
        }
    }
    for unit in members(root, "units") {
        rows.add(Table::Units, &[("name", &unit.key)], unit);
    }
    for skill in members(root, "skills") {
        rows.add(Table::Skills, &[("name", &skill.key)], skill);
        rows.add_effects(("skill", &skill.key), &skill.key, items(skill, "effects"));
    }
    members(root, "buffs").iter().for_each(|buff| rows.add_buff(buff));
    members(root, "stages").iter().for_each(|stage| rows.add_stage(stage));
    Table::ALL.map(|table| sheet(table, rows.tables.remove(&table).unwrap_or_default())).into()
}
