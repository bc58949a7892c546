//! The hero table.

use super::label::Label;
use super::stats::{self, SomeStats, Stat, Stats};
use super::tags::{self, Tags};
use crate::basics::{SUBPIXELS, WHOLE_PERCENT};
use crate::form::{Choice, Form, List, Object, Percent, Pixels, Ref, Seconds, TableKind, Text, Whole};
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

#[derive(Debug, Clone)]
pub(crate) struct UnitDef {
    pub growth: SomeStats,
    pub interval: i32,
    pub full_energy: i32,
    pub position: i32,
    pub row: u8,
    pub weight: i32,
    pub attack: u16,
    /// The entry skill, if any, and then the opening sequence.
    pub opening: Vec<u16>,
    pub has_entry: bool,
    pub rotation: Vec<u16>,
    pub ultimate: Option<u16>,
    pub passives: Vec<u16>,
    pub immune: Tags,
    pub info: UnitInfo,
}

impl UnitDef {
    pub fn read(form: &mut Form<'_, '_>) -> Self {
        let skill = Ref(TableKind::Skill);
        let stated = form.required("stats", "At level 1. Those left out are 0.", Object("stats", stats::read_values));
        if form.has("stats") && !stated.iter().any(|&(stat, _)| stat == Stat::Life) {
            form.complain("`stats` needs a `life`");
        }
        let attack = form.required("attack", "Its basic attack.", skill);
        let entry = form.optional("entry", "Used as each wave starts, without waiting for its turn.", skill);
        let opening = form.optional("opening", "Its first actions in each wave.", List(skill, 0, 64));
        let scale = form.optional("scale", "The size to draw it at, in percent. Default 100.", Percent(1, 10_000));
        Self {
            growth: form
                .optional("growth", "Added for each level above 1.", Object("stats", stats::read_values))
                .unwrap_or_default(),
            interval: form.required("interval", "Seconds from the start of one action to the next.", Seconds::Positive),
            full_energy: form
                .optional("energy", "What its ultimate costs. Default 1000.", Whole(0, limits::AMOUNT))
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
            opening: entry.into_iter().chain(opening.into_iter().flatten()).collect(),
            has_entry: entry.is_some(),
            rotation: form
                .optional("rotation", "Its later actions, in a loop. Default: the attack.", List(skill, 1, 64))
                .unwrap_or(vec![attack]),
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
                stats: Stats::default().with(&stated),
            },
        }
    }

    pub fn stats_at(&self, level: i32) -> Stats {
        let mut stats = self.info.stats;
        for &(stat, growth) in &self.growth {
            stats.set_within_bounds(stat, i64::from(stats[stat]) + i64::from(growth) * i64::from(level - 1));
        }
        stats
    }

    /// The skill of its `turn`th action in a wave.
    pub fn skill_for_turn(&self, turn: u32) -> u16 {
        match (self.opening.get(turn as usize), self.rotation.as_slice()) {
            (Some(&skill), _) | (None, &[skill]) => skill,
            (None, rotation) => rotation[((turn - self.opening.len() as u32) % rotation.len() as u32) as usize],
        }
    }

    /// Every skill it can use.
    pub fn skills(&self) -> impl Iterator<Item = u16> {
        [self.attack].into_iter().chain(self.opening.iter().chain(&self.rotation).copied()).chain(self.ultimate)
    }
}
