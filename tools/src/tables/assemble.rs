//! The rows of all tables, joined into the tree of a content file.

use std::collections::{BTreeMap, BTreeSet};

use celfray_text::{Node, Value, parse_number, suggestion};

use super::layout::{EFFECT_OWNERS, HEROES, Table};
use super::places::Places;
use super::records::{Record, Word, put};
use super::values::node;

/// About as deep as a JSON file can have them.
const MOST_NESTED_EFFECTS: usize = 250;

/// Rows that wait for the row that they name.
struct Waiting {
    /// What they name, such as "skill".
    noun: &'static str,
    rows: BTreeMap<String, (Word, Vec<Record>)>,
    owners: BTreeSet<String>,
}

impl Waiting {
    fn new(noun: &'static str) -> Self {
        Self { noun, rows: BTreeMap::new(), owners: BTreeSet::new() }
    }

    fn by_column(column: &'static str, records: Vec<Record>, places: &mut Places) -> Self {
        let mut waiting = Self::new(column);
        for record in records {
            if let Some(owner) = word(&record, column, places) {
                waiting.add(owner, record);
            }
        }
        waiting
    }

    fn add(&mut self, owner: Word, record: Record) {
        self.rows.entry(owner.text.clone()).or_insert((owner, Vec::new())).1.push(record);
    }

    fn take(&mut self, owner: &str) -> Vec<Record> {
        self.owners.insert(owner.into());
        self.rows.remove(owner).map(|(_, records)| records).unwrap_or_default()
    }

    fn report_the_rest(&self, places: &mut Places) {
        for (owner, _) in self.rows.values() {
            if places.is_full() {
                return;
            }
            let hint = suggestion(&owner.text, self.owners.iter().map(String::as_str));
            places.report(owner.offset, format_args!("there is no {} `{}`{hint}", self.noun, owner.text));
        }
    }
}

fn word(record: &Record, column: &str, places: &mut Places) -> Option<Word> {
    let word = record.words.get(column).cloned();
    if word.is_none() {
        places.report(record.offset, format_args!("this row needs a `{column}`"));
    }
    word
}

fn put_list(object: &mut Node<'static>, path: &[&str], items: Vec<Node<'static>>) {
    if let Some(first) = items.first() {
        put(object, path, node("", first.offset, Value::List(items)));
    }
}

/// In the order of [`EFFECT_OWNERS`].
struct Effects([Waiting; 5]);

impl Effects {
    fn new(records: Vec<Record>, places: &mut Places) -> Self {
        let nouns = ["skill", "buff", "trigger", "effect in use called", "effect in use called"];
        let mut lists = nouns.map(Waiting::new);
        for record in records {
            let mut owners = EFFECT_OWNERS
                .iter()
                .enumerate()
                .filter_map(|(index, column)| Some((index, record.words.get(column)?.clone())));
            match (owners.next(), owners.next()) {
                (Some((index, owner)), None) => lists[index].add(owner, record),
                _ => places.report(
                    record.offset,
                    format_args!("an effect needs exactly one of `{}`", EFFECT_OWNERS.join("`, `")),
                ),
            }
        }
        Self(lists)
    }

    fn take(&mut self, column: &str, owner: &str, depth: usize, places: &mut Places) -> Vec<Node<'static>> {
        let list = EFFECT_OWNERS.iter().position(|known| *known == column).expect("it is one of them");
        let mut effects = Vec::new();
        for mut record in self.0[list].take(owner) {
            let mut effect = record.take_object();
            match record.words.get("name") {
                Some(name) if self.0[3].owners.contains(&name.text) => {
                    places.report(name.offset, format_args!("another effect is called `{}` too", name.text));
                }
                Some(name) if depth == MOST_NESTED_EFFECTS => {
                    places.report(name.offset, format_args!("effects are inside each other more than {depth} deep"));
                }
                Some(name) => {
                    put_list(&mut effect, &["effects"], self.take("inside", &name.text, depth + 1, places));
                    put_list(&mut effect, &["else"], self.take("else_of", &name.text, depth + 1, places));
                }
                None => {}
            }
            effects.push(effect);
        }
        effects
    }
}

/// An object with a member for each row, which `complete` may add to.
fn by_name(
    key: &str,
    records: Vec<Record>,
    places: &mut Places,
    mut complete: impl FnMut(&mut Node<'static>, &str, &mut Places),
) -> Node<'static> {
    let mut entries = Vec::new();
    for mut record in records {
        let Some(name) = word(&record, "name", places) else { continue };
        let mut entry = node(&name.text, name.offset, record.take_object().value);
        complete(&mut entry, &name.text, places);
        entries.push(entry);
    }
    node(key, entries.first().map_or(0, |first| first.offset), Value::Map(entries))
}

fn settings(key: &str, records: Vec<Record>, places: &mut Places) -> Node<'static> {
    let named = records.into_iter().filter(|record| word(record, "name", places).is_some());
    let members: Vec<_> = named.filter_map(|mut record| record.objects.remove(&0)).collect();
    node(key, members.first().map_or(0, |first| first.offset), Value::Map(members))
}

fn add_triggers(buff: &mut Node<'static>, records: Vec<Record>, effects: &mut Effects, places: &mut Places) {
    let mut triggers = Vec::new();
    for mut record in records {
        let mut trigger = record.take_object();
        let name = record.words.get("name").unwrap_or(&record.words["buff"]);
        if effects.0[2].owners.contains(&name.text) {
            places.report(
                name.offset,
                format_args!("another trigger is called `{}` too; give this one a `name`", name.text),
            );
        }
        put_list(&mut trigger, &["effects"], effects.take("trigger", &name.text, 0, places));
        triggers.push(trigger);
    }
    match triggers.len() {
        1 => put(buff, &["trigger"], triggers.remove(0)),
        _ => put_list(buff, &["triggers"], triggers),
    }
}

fn add_waves(stage: &mut Node<'static>, records: Vec<Record>, places: &mut Places) {
    // The heroes are wave 0.
    let mut teams = BTreeMap::new();
    for record in records {
        let Some(wave) = word(&record, "wave", places) else { continue };
        let counted = parse_number(&wave.text).filter(|number| *number >= 1.0 && number.fract() == 0.0);
        let Some(number) = counted.or(wave.text.eq_ignore_ascii_case(HEROES).then_some(0.0)) else {
            places
                .report(wave.offset, format_args!("`wave` must be `{HEROES}` or a number from 1, not `{}`", wave.text));
            continue;
        };
        let team = node("", wave.offset, Value::List(record.objects.into_values().collect()));
        if teams.insert(number as usize, team).is_some() {
            places.report(wave.offset, format_args!("this stage already has a row for `{}`", wave.text));
        }
    }
    teams.remove(&0).into_iter().for_each(|heroes| put(stage, &["heroes"], heroes));
    if let Some(((_, team), missing)) = teams.iter().zip(1..).find(|((number, _), expected)| *number != expected) {
        places.report(team.offset, format_args!("this stage has no wave {missing}"));
    }
    put_list(stage, &["waves"], teams.into_values().collect());
}

pub fn content(mut tables: BTreeMap<Table, Vec<Record>>, places: &mut Places) -> Node<'static> {
    let mut rows = |table| tables.remove(&table).unwrap_or_default();
    let mut effects = Effects::new(rows(Table::Effects), places);
    let mut triggers = Waiting::by_column("buff", rows(Table::Triggers), places);
    let mut waves = Waiting::by_column("stage", rows(Table::Waves), places);
    let mut actions = Waiting::by_column("art", rows(Table::Actions), places);
    let mut members = vec![
        node("version", 0, Value::Number(2.0)),
        settings("rules", rows(Table::Rules), places),
        settings("look", rows(Table::Look), places),
        by_name("art", rows(Table::Art), places, |art, name, places| {
            put(art, &["actions"], by_name("", actions.take(name), places, |_, _, _| {}));
        }),
        by_name("units", rows(Table::Units), places, |_, _, _| {}),
        by_name("skills", rows(Table::Skills), places, |skill, name, places| {
            put_list(skill, &["effects"], effects.take("skill", name, 0, places));
        }),
        by_name("buffs", rows(Table::Buffs), places, |buff, name, places| {
            put_list(buff, &["tick", "effects"], effects.take("tick_of", name, 0, places));
            add_triggers(buff, triggers.take(name), &mut effects, places);
        }),
        by_name("stages", rows(Table::Stages), places, |stage, name, places| {
            add_waves(stage, waves.take(name), places)
        }),
    ];
    members.retain(|member| member.value != Value::Map(Vec::new()));
    effects.0.iter().chain([&triggers, &waves, &actions]).for_each(|waiting| waiting.report_the_rest(places));
    node("", 0, Value::Map(members))
}
