//! The content model: rules, units, skills, buffs and stages, validated and never changed.
//!
//! Each type is followed by the code that reads it, which is also its entry in the JSON Schema.

pub(crate) mod amount;
mod art_needs;
pub(crate) mod buff;
mod crosscheck;
pub(crate) mod effect;
mod excerpt;
mod hit_times;
mod label;
pub(crate) mod look;
pub(crate) mod rules;
pub(crate) mod selector;
pub(crate) mod skill;
pub(crate) mod stage;
pub(crate) mod stats;
pub(crate) mod tags;
pub(crate) mod trigger;
pub(crate) mod unit;
mod warnings;

use std::collections::BTreeSet;
use std::sync::Arc;

use celfray_text::{Lines, Locator, Node};

pub use art_needs::ArtNeed;
pub use buff::BuffInfo;
pub use hit_times::{HitTimeMismatch, rewrite_hit_times};
pub use label::Label;
pub use look::Clip;
pub use skill::SkillInfo;
pub use stage::StageInfo;
pub use unit::UnitInfo;

use crate::form::{Entry, Form, Names, Object, Session, Table, TableKind, Whole, read_file};
use crate::{Error, Stat, State};

/// The version of the content format that this release writes, and the newest that it reads.
const FORMAT_VERSION: i32 = 2;

/// Everything that battles are made from. Cloning shares the data, also between threads.
#[derive(Debug, Clone)]
pub struct Content(pub(crate) Arc<Tables>);

#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub rules: rules::Rules,
    pub units: Vec<unit::UnitDef>,
    pub skills: Vec<skill::SkillDef>,
    pub buffs: Vec<buff::BuffDef>,
    pub stages: Vec<stage::StageDef>,
    pub look: look::Look,
    props: effect::Props,
    pub names: Names,
    /// The action that shows each [`State`].
    pub state_actions: Vec<Label>,
    pub file: String,
    hash: u64,
    /// The most numbers that one of its buffs keeps while it is held.
    pub buff_numbers: usize,
    has_life_bonuses: bool,
    /// Those that some form gives.
    form_skills: BTreeSet<u16>,
    /// As compact JSON, and which entry names which, for excerpts.
    source: String,
    references: Vec<(Option<Entry>, Entry)>,
}

fn read_tables(form: &mut Form<'_, '_>) -> Tables {
    form.required("version", "The version of this format.", Whole(1, FORMAT_VERSION));
    Tables {
        rules: (form.optional("rules", "Formula constants and rule switches.", Object("rules", rules::Rules::read)))
            .unwrap_or_default(),
        units: form.required(
            "units",
            "Heroes, monsters and summons, by name.",
            Table(Object("unit", unit::UnitDef::read), TableKind::Unit),
        ),
        skills: form.required(
            "skills",
            "What units do, by name.",
            Table(Object("skill", skill::SkillDef::read), TableKind::Skill),
        ),
        buffs: (form.optional(
            "buffs",
            "Lasting effects, by name.",
            Table(Object("buff", buff::BuffDef::read), TableKind::Buff),
        ))
        .unwrap_or_default(),
        stages: form.required(
            "stages",
            "Battles to fight, by name.",
            Table(Object("stage", stage::StageDef::read), TableKind::Stage),
        ),
        look: look::Look::read(form),
        ..Tables::default()
    }
}

/// Refuses a file from a later release before its unknown fields can be taken for mistakes.
pub(crate) fn check_version(file: &str, root: &Node<'_>, key: &str, newest: i32) -> Result<(), Error> {
    match root.field::<i64>(key) {
        Ok(version) if version > newest.into() => Err(Error::new(
            file,
            0,
            format_args!("it has format version {version}, but this Celfray reads up to {newest}"),
        )),
        _ => Ok(()),
    }
}

/// The JSON Schema (draft 2020-12) of a content file, for editors and pipelines.
pub fn json_schema() -> String {
    let mut session = Session::describing();
    let mut schema = Form::describe(&mut session, read_tables);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "Celfray battle content".into();
    schema["$defs"] = session.definitions.into();
    schema.sort_all_objects();
    format!("{schema:#}\n")
}

impl Content {
    /// The text of [`Content::sample`]: a starting point for a game's own content.
    pub const SAMPLE_JSON: &str = include_str!("../../data/sample.json");

    /// Reads a content file. `file` names it in errors.
    ///
    /// # Errors
    /// Everything that is wrong with it, each with its line and JSON path.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Error> {
        read_file(file, bytes, |text, root| Self::from_tree(root, &Lines::new(file, text)))
    }

    /// Reads content from a tree with the shape of a content file, such as an importer builds. `locator` gives each
    /// problem its place.
    ///
    /// # Errors
    /// As [`Content::parse`].
    pub fn from_tree(root: &Node<'_>, locator: &dyn Locator) -> Result<Self, Error> {
        Self::read(root, locator, false)
    }

    fn read(root: &Node<'_>, locator: &dyn Locator, is_excerpt: bool) -> Result<Self, Error> {
        let file = locator.name();
        check_version(file, root, "version", FORMAT_VERSION)?;
        let names = Names::of(root);
        let mut session = Session::new(&names);
        session.tags = tags::BUILT_IN.map(|(name, _)| name.into()).into();
        session.built_in_tags = tags::BUILT_IN.len();
        let tables = Form::read(&mut session, root, read_tables);
        if let Some(tables) = &tables {
            crosscheck::check(&mut session, root, tables, is_excerpt);
        }
        let mut tables = session.finish(locator, tables)?;
        let hash = session.hash;
        tables.references = session.references;
        tables.references.sort_unstable();
        tables.source = root.to_json();
        tables.gather_props();
        tables.survey_buffs();
        let state_actions = State::ALL.iter().map(|state| state.name().into()).collect();
        Ok(Self(Arc::new(Tables { names, state_actions, file: file.into(), hash, ..tables })))
    }

    /// The project's own heroes, buffs and stages, which use most mechanics.
    pub fn sample() -> Self {
        Self::parse("sample.json", Self::SAMPLE_JSON.as_bytes()).expect("the sample content is tested")
    }

    /// A hash of all that can change a battle. Layout, comments, order, titles and art do not count.
    pub fn hash(&self) -> u64 {
        self.0.hash
    }

    /// As a content file, in compact JSON.
    pub fn to_json(&self) -> &str {
        &self.0.source
    }

    /// The units, in file order.
    pub fn units(&self) -> impl ExactSizeIterator<Item = &UnitInfo> {
        self.0.units.iter().map(|unit| &unit.info)
    }

    /// The skills, in file order.
    pub fn skills(&self) -> impl ExactSizeIterator<Item = &SkillInfo> {
        self.0.skills.iter().map(|skill| &skill.info)
    }

    /// The buffs, in file order.
    pub fn buffs(&self) -> impl ExactSizeIterator<Item = &BuffInfo> {
        self.0.buffs.iter().map(|buff| &buff.info)
    }

    /// The stages, in file order. The first is the default.
    pub fn stages(&self) -> impl ExactSizeIterator<Item = &StageInfo> {
        self.0.stages.iter().map(|stage| &stage.info)
    }

    /// The units that a player can field, in file order: those among a stage's `heroes`, and those that no wave or summon
    /// has.
    pub fn roster(&self) -> Vec<&UnitInfo> {
        let stages = || self.0.stages.iter();
        let heroes: BTreeSet<u16> =
            stages().flat_map(|stage| stage.heroes.iter().flatten()).map(|hero| hero.unit).collect();
        let enemies = stages().flat_map(|stage| stage.waves.iter().flatten()).map(|enemy| enemy.unit);
        let others: BTreeSet<u16> = enemies.chain(self.0.props.summoned.iter().copied()).collect();
        let is_hero = |index: &u16| heroes.contains(index) || !others.contains(index);
        self.units().zip(0..).filter(|(_, index)| is_hero(index)).map(|(unit, _)| unit).collect()
    }

    /// The name of the skill or buff behind an event.
    pub fn name_of(&self, cause: crate::Cause) -> Option<&Label> {
        match cause {
            crate::Cause::Rules => None,
            crate::Cause::Skill(index) => self.0.skills.get(usize::from(index)).map(|skill| &skill.info.name),
            crate::Cause::Buff(index) => self.0.buffs.get(usize::from(index)).map(|buff| &buff.info.name),
        }
    }
}

impl Tables {
    pub fn has_summons(&self) -> bool {
        !self.props.summoned.is_empty()
    }

    fn gather_props(&mut self) {
        self.skills.iter_mut().for_each(|skill| self.props.gather(&mut skill.effects));
        for buff in &mut self.buffs {
            buff.periodic.iter_mut().for_each(|periodic| self.props.gather(&mut periodic.effects));
            buff.triggers.iter_mut().for_each(|trigger| self.props.gather(&mut trigger.effects));
        }
    }

    fn survey_buffs(&mut self) {
        for buff in &self.buffs {
            self.buff_numbers = self.buff_numbers.max(buff.triggers.len() + buff.traits.fixed_numbers);
            self.has_life_bonuses |= buff.changes.iter().any(|change| change.stat == Stat::Life);
            for shape in buff.shape.iter() {
                self.form_skills
                    .extend(shape.skills.iter().map(|&(_, new)| new).chain(shape.attack).chain(shape.ultimate));
            }
        }
    }

    /// The entries that `owner` names; for none, those that the rules do.
    fn named_by(&self, owner: Option<Entry>) -> impl Iterator<Item = Entry> {
        let first = self.references.partition_point(|(known, _)| *known < owner);
        self.references[first..].iter().take_while(move |(known, _)| *known == owner).map(|&(_, entry)| entry)
    }

    pub fn shot(&self, number: u32) -> &effect::ShotDef {
        &self.props.shots[number as usize]
    }

    pub fn visual(&self, number: u32) -> &effect::VisualDef {
        &self.props.visuals[number as usize]
    }

    pub fn unit(&self, index: u16) -> &unit::UnitDef {
        &self.units[usize::from(index)]
    }

    pub fn skill(&self, index: u16) -> &skill::SkillDef {
        &self.skills[usize::from(index)]
    }

    pub fn buff(&self, index: u16) -> &buff::BuffDef {
        &self.buffs[usize::from(index)]
    }
}
