//! Stages, and the members of a line-up.

use super::effect::read_point;
use super::label::Label;
use super::stats;
use crate::basics::{SUBPIXELS, Stat};
use crate::form::{ByName, Entry, Form, Large, List, Object, Percent, Pixels, Ref, Seconds, TableKind, Text, Whole};
use crate::formula::{AtLevel, scope};
use crate::{TICKS_PER_SECOND, limits};

/// One place in a line-up.
#[derive(Debug, Clone, Default)]
pub(crate) struct Member {
    pub unit: u16,
    pub level: i32,
    /// The levels of its skills and passives.
    pub skill_levels: Vec<(Entry, i32)>,
    pub stats: Vec<(Stat, i64)>,
    pub life: Option<i64>,
    pub energy: i32,
    pub post: Option<(i32, i32)>,
    pub art: Option<Label>,
}

impl Member {
    fn read(form: &mut Form<'_, '_>) -> Self {
        let levels = Whole(1, limits::LEVEL);
        let level = form.optional("level", "Default 1.", levels).unwrap_or(1);
        let stats = form.in_scope(scope::LEVEL, |form| {
            form.optional("stats", "In place of those its level gives.", Object("stats", stats::read_values))
        });
        let by_name = ByName(&[TableKind::Skill, TableKind::Buff], levels);
        Self {
            unit: form.required("unit", "Who it is.", Ref(TableKind::Unit)),
            level,
            skill_levels: form
                .optional("skills", "The levels of its skills and passives, by name. Default 1.", by_name)
                .unwrap_or_default(),
            stats: stats.into_iter().flatten().map(|(stat, number)| (stat, number.value(&AtLevel(level)))).collect(),
            life: form.optional("life", "Its life at the start. Default: full.", Large(1, limits::AMOUNT)),
            energy: form
                .optional("energy", "Its energy at the start. Default 0.", Whole(0, limits::ENERGY))
                .unwrap_or(0),
            post: read_point(form, "post", "Where it takes position. Default: by its `position` and the lanes."),
            art: form.optional("art", "In place of its unit's.", Text).as_deref().map(Label::from),
        }
    }

    pub fn team() -> List<Object<Self>> {
        List(Object("member", Self::read), 1, limits::UNITS_PER_SIDE)
    }
}

/// What a host needs to know of a stage.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StageInfo {
    /// Its key in the content.
    pub name: Label,
    /// What players see it called.
    pub title: Label,
    /// Its backdrop; empty if it has none.
    pub art: Label,
    /// How many waves it has.
    pub waves: u32,
    /// The width of the field, in pixels.
    pub width: f32,
    /// The number of its own heroes, and their mean level; 0 if it has none.
    pub heroes: (u32, u32),
}

#[derive(Debug, Clone)]
pub(crate) struct StageDef {
    pub waves: Vec<Vec<Member>>,
    pub heroes: Option<Vec<Member>>,
    pub time_limit: i32,
    pub width: i32,
    pub lanes: Vec<i32>,
    pub enter_distance: i32,
    pub enter_ticks: i32,
    pub ready_ticks: i32,
    pub rest_ticks: i32,
    pub recover_life: i32,
    pub recover_energy: i32,
    /// The most heroes that may be dead for three stars, and for two.
    pub star_losses: [i32; 2],
    pub info: StageInfo,
}

impl StageDef {
    pub fn read(form: &mut Form<'_, '_>) -> Self {
        const SECOND: i32 = TICKS_PER_SECOND as i32;
        let waves = form.required("waves", "The enemies, wave by wave.", List(Member::team(), 1, limits::WAVES));
        let width = form.optional("width", "Of the field. Default 1280.", Pixels::Length).unwrap_or(1280 * SUBPIXELS);
        let stars = form.optional(
            "stars",
            "Most heroes dead for three stars and for two. Default [0, 1].",
            List(Whole(0, 64), 2, 2),
        );
        let heroes = form.optional("heroes", "The line-up to use when the host gives none.", Member::team());
        let hero_count = heroes.as_ref().map_or(0, Vec::len) as u32;
        let levels: u32 = heroes.iter().flatten().map(|hero| hero.level as u32).sum();
        Self {
            heroes,
            time_limit: (form.optional(
                "time_limit",
                "Seconds of fighting, over all waves. Default 120.",
                Seconds::Positive,
            ))
            .unwrap_or(120 * SECOND),
            width,
            lanes: (form.optional(
                "lanes",
                "The y of each place in a line-up, in a loop. Default [0].",
                List(Pixels::Signed, 1, 64),
            ))
            .unwrap_or(vec![0]),
            enter_distance: (form.optional(
                "enter_distance",
                "How far behind their posts units start. Default: half the width.",
                Pixels::Length,
            ))
            .unwrap_or(width / 2),
            enter_ticks: form
                .optional("enter_seconds", "How long they take to walk in. Default 2.5.", Seconds::Any)
                .unwrap_or(SECOND * 5 / 2),
            ready_ticks: form
                .optional("ready_seconds", "How long they then stand. Default 0.", Seconds::Any)
                .unwrap_or(0),
            rest_ticks: form
                .optional("rest_seconds", "The pause after a wave. Default 1.5.", Seconds::Any)
                .unwrap_or(SECOND * 3 / 2),
            recover_life: form
                .optional("recover_life", "Percent of life regained between waves.", Percent(0, 100))
                .unwrap_or(0),
            recover_energy: form
                .optional("recover_energy", "Energy gained between waves.", Whole(0, limits::ENERGY))
                .unwrap_or(0),
            star_losses: stars.map_or([0, 1], |losses| [losses[0], losses[1]]),
            info: StageInfo {
                name: form.key().into(),
                title: Label::or(form.optional("title", "What players see it called.", Text), form.key()),
                art: Label::or(form.optional("art", "Its backdrop.", Text), ""),
                waves: waves.len() as u32,
                width: width as f32 / SUBPIXELS as f32,
                heroes: (hero_count, levels / hero_count.max(1)),
            },
            waves,
        }
    }
}
