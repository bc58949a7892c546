//! The hero table.

use super::label::Label;
use super::stats::{self, SomeStats};
use super::tags::{self, Tags};
use crate::basics::{Edition, SUBPIXELS, Stat, Stats, WHOLE_PERCENT};
use crate::form::{Choice, Form, List, Object, OrObject, Percent, Pixels, Ref, Seconds, TableKind, Test, Text, Whole};
use crate::formula::{AtLevel, Condition, Number, scope};
use crate::limits;

/// What a host needs to know of a kind of unit.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct UnitInfo {
    /// Its key in the content.
    pub name: Label,
    /// What players see it called.
    pub title: Label,
    /// Its role, in the game's own words; empty if it has none.
    pub role: Label,
    /// The animation that draws it.
    pub art: Label,
    /// The size to draw it at.
    pub scale: f32,
    pub(crate) stats: Stats,
}

impl UnitInfo {
    /// A stat at level 1, in the unit that content files use.
    pub fn stat(&self, stat: Stat) -> f64 {
        stat.as_written(self.stats[stat])
    }
}

/// An entry in a list of a unit's actions.
#[derive(Debug, Clone)]
pub(crate) struct Turn {
    pub skill: u16,
    /// It is passed over unless this holds.
    pub condition: Option<Condition>,
}

impl From<u16> for Turn {
    fn from(skill: u16) -> Self {
        Self { skill, condition: None }
    }
}

impl Turn {
    fn read(form: &mut Form<'_, '_>) -> Self {
        let about = "It is passed over unless this holds. `target` is the nearest enemy.";
        Self {
            skill: form.required("skill", "The skill to use.", Ref(TableKind::Skill)),
            condition: form.in_scope(scope::LEVEL | scope::BATTLE, |form| form.optional("if", about, Test)),
        }
    }

    fn list(least: usize) -> List<OrObject<Ref, Self>> {
        List(OrObject(Ref(TableKind::Skill), Object("turn", Self::read)), least, 64)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct UnitDef {
    /// The stats that are formulas of its level.
    pub by_level: SomeStats,
    pub growth: SomeStats,
    pub interval: i32,
    pub full_energy: i32,
    pub position: i32,
    pub row: u8,
    pub weight: i32,
    pub attack: u16,
    /// The entry skill, if any, and then the opening sequence.
    pub opening: Vec<Turn>,
    pub has_entry: bool,
    pub rotation: Vec<Turn>,
    /// Tried before each turn, which they do not use up.
    pub priority: Vec<Turn>,
    /// Whether what it does next depends on the battle.
    pub has_conditions: bool,
    pub ultimate: Option<u16>,
    pub passives: Vec<u16>,
    pub tags: Tags,
    pub immune: Tags,
    pub info: UnitInfo,
}

impl UnitDef {
    pub fn read(form: &mut Form<'_, '_>) -> Self {
        let mut unit = form.in_scope(scope::LEVEL, Self::read_fields);
        let has_an_if = unit.opening.iter().chain(&unit.rotation).any(|turn| turn.condition.is_some());
        unit.has_conditions = has_an_if || !unit.priority.is_empty();
        unit
    }

    fn read_fields(form: &mut Form<'_, '_>) -> Self {
        let skill = Ref(TableKind::Skill);
        let stated = form.required("stats", "At level 1. Those left out are 0.", Object("stats", stats::read_values));
        if form.has("stats") && !stated.iter().any(|(stat, _)| *stat == Stat::Life) {
            form.complain("`stats` needs a `life`");
        }
        let attack = form.required("attack", "Its basic attack.", skill);
        let entry = form.optional("entry", "Used as each wave starts, without waiting for its turn.", skill);
        let opening = form.optional("opening", "Its first actions in each wave.", Turn::list(0));
        let scale = form.optional("scale", "The size to draw it at, in percent. Default 100.", Percent(1, 10_000));
        let mut stats = Stats::default();
        stated.iter().for_each(|(stat, number)| stats[*stat] = number.value(&AtLevel(1)));
        Self {
            by_level: stated.into_iter().filter(|(_, number)| number.formula().is_some()).collect(),
            growth: form
                .optional("growth", "Added for each level above 1.", Object("stats", stats::read_values))
                .unwrap_or_default(),
            interval: form.required("interval", "Seconds from the start of one action to the next.", Seconds::Positive),
            full_energy: form
                .optional("energy", "What its ultimate costs. Default 1000.", Whole(0, limits::ENERGY))
                .unwrap_or(1000),
            position: (form.optional(
                "position",
                "Pixels behind the centre line where it takes position. Default 200.",
                Pixels::Length,
            ))
            .unwrap_or(200 * SUBPIXELS),
            row: form
                .optional("row", "For targeting. Default front.", Choice(&[("front", 0), ("middle", 1), ("back", 2)]))
                .unwrap_or(0),
            weight: form
                .optional("weight", "When ordering by weight, the heaviest acts first.", Whole(0, 1_000_000))
                .unwrap_or(0),
            attack,
            opening: entry.map(Turn::from).into_iter().chain(opening.into_iter().flatten()).collect(),
            has_entry: entry.is_some(),
            rotation: form
                .optional("rotation", "Its later actions, in a loop. Default: the attack.", Turn::list(1))
                .unwrap_or(vec![attack.into()]),
            priority: form
                .optional(
                    "priority",
                    "Before each action, the first of these whose `if` holds goes ahead of it.",
                    Turn::list(0),
                )
                .unwrap_or_default(),
            has_conditions: false,
            tags: tags::read(form, "tags", "Words for formulas to ask for, such as its class."),
            ultimate: form.optional("ultimate", "Cast with full energy.", skill),
            passives: form
                .optional("passives", "Buffs it has from the start.", List(Ref(TableKind::Buff), 0, 64))
                .unwrap_or_default(),
            immune: tags::read(form, "immune", "Tags and controls that it cannot be given."),
            info: UnitInfo {
                name: form.key().into(),
                title: Label::or(form.optional("title", "What players see it called.", Text), form.key()),
                role: Label::or(form.optional("role", "Its role, for the game's menus.", Text), ""),
                art: Label::or(
                    form.optional("art", "The animation that draws it. Default: its name.", Text),
                    form.key(),
                ),
                scale: scale.unwrap_or(WHOLE_PERCENT) as f32 / WHOLE_PERCENT as f32,
                stats,
            },
        }
    }

    /// Also gives the greatest stat that was cut to its limit.
    #[inline(always)]
    pub fn stats_at(&self, level: i32, edition: Edition) -> (Stats, Option<i64>) {
        let unbounded = |number: &Number| match number {
            Number::Fixed(value) => *value,
            Number::Formula(worked) => worked.1.unbounded(worked.0.value_without_dice(&AtLevel(level))),
        };
        let mut stats = self.info.stats;
        let mut cut = None;
        let mut set = |stats: &mut Stats, stat: Stat, value: i64| {
            if stats.set_within_bounds(stat, value, edition) {
                cut = cut.max(Some(value / stat.scale()));
            }
        };
        for (stat, number) in &self.by_level {
            set(&mut stats, *stat, unbounded(number));
        }
        for (stat, growth) in &self.growth {
            let grown = stats[*stat].saturating_add(unbounded(growth).saturating_mul(i64::from(level - 1)));
            set(&mut stats, *stat, grown);
        }
        (stats, cut)
    }

    /// Its `turn`th action in a wave.
    pub fn turn(&self, turn: u32) -> &Turn {
        match (self.opening.get(turn as usize), self.rotation.as_slice()) {
            (Some(turn), _) | (None, [turn]) => turn,
            (None, rotation) => &rotation[((turn - self.opening.len() as u32) % rotation.len() as u32) as usize],
        }
    }

    /// Every skill it can use in its own form.
    pub fn skills(&self) -> impl Iterator<Item = u16> {
        let turns = self.opening.iter().chain(&self.rotation).chain(&self.priority);
        [self.attack].into_iter().chain(turns.map(|turn| turn.skill)).chain(self.ultimate)
    }
}
