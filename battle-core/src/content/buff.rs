//! Lasting effects.

use super::effect::{self, BUFF_VALUE, Effect};
use super::label::Label;
use super::selector::{SIDES, Sides};
use super::stats;
use super::tags::{self, Controls, Tags};
use super::trigger::{Trigger, TriggerEvent, Whose};
use crate::basics::{Stat, WHOLE_PERCENT};
use crate::form::{
    ByName, Choice, Flag, Form, Large, List, Object, Percent, Pixels, Ref, Seconds, TableKind, Tag, Test, Text, Whole,
    Worked,
};
use crate::formula::{Condition, Formula, Number, scope};
use crate::limits;

/// What a host needs to know of a buff.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BuffInfo {
    /// Its key in the content.
    pub name: Label,
    /// What players see it called.
    pub title: Label,
    /// Its icon; empty if it has none.
    pub art: Label,
}

/// What giving a buff again does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Stacking {
    #[default]
    Refresh,
    Stack,
    Strongest,
}

#[derive(Debug, Clone)]
pub(crate) struct Change {
    pub stat: Stat,
    /// Whether it is a share of the base.
    pub is_share: bool,
    pub number: Number,
}

#[derive(Debug, Clone)]
pub(crate) struct Periodic {
    pub every: Number,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Clone)]
pub(crate) struct Aura {
    pub buff: u16,
    pub sides: Sides,
    pub radius: Option<Number>,
    pub filter: Option<Condition>,
}

/// What a buff replaces on its holder.
#[derive(Debug, Clone)]
pub(crate) struct Shape {
    pub art: Option<Label>,
    pub scale: Option<f32>,
    pub attack: Option<u16>,
    pub ultimate: Option<u16>,
    pub skills: Vec<(u16, u16)>,
}

/// What follows from a buff's fields.
#[derive(Debug, Clone, Default)]
pub(crate) struct Traits {
    /// The giver's stats that its tick reads.
    pub giver_stats: Vec<Stat>,
    /// How many numbers are fixed when it is given: its changes that are formulas, then `giver_stats`.
    pub fixed_numbers: usize,
    /// Whether a change reads more than the level.
    pub reads_battle: bool,
    /// Whether it needs a look now and then: for an aura's reach, or a formula that reads a place or the time.
    pub drifts: bool,
    /// Whether it always acts, and only by plain numbers, controls, immunities and triggers of its holder's.
    pub is_ordinary: bool,
    /// Whether a unit can hold it once for each giver.
    pub may_have_siblings: bool,
    /// Whether it matters who gave it.
    pub depends_on_giver: bool,
    /// A bit for each event that it waits for, and for those that happen to others.
    pub trigger_events: u16,
    pub watched_events: u16,
    /// The share that its one `low_life` trigger waits for; none if it has several, or a formula there.
    pub low_life: Option<u16>,
}

#[derive(Debug, Clone)]
pub(crate) struct BuffDef {
    pub ticks: Option<Number>,
    pub changes: Vec<Change>,
    pub is_live: bool,
    pub condition: Option<Condition>,
    pub ends_when: Option<Condition>,
    pub outlasts_wave: bool,
    pub controls: Controls,
    /// Its own tags and its controls.
    pub tags: Tags,
    pub immune: Tags,
    pub stacking: Stacking,
    pub max_stacks: Number,
    pub family: Tags,
    pub strength: i32,
    pub value: Number,
    /// The hits that it absorbs out of its value.
    pub absorbs: Option<Condition>,
    /// What it takes off each hit.
    pub blocks: Option<Number>,
    pub periodic: Option<Periodic>,
    pub triggers: Vec<Trigger>,
    pub aura: Option<Aura>,
    pub shape: Option<Shape>,
    pub traits: Traits,
    pub info: BuffInfo,
}

impl BuffDef {
    /// The most numbers that a held buff keeps: a time for each trigger, two changes for each stat, and the giver's stats.
    pub const MOST_NUMBERS: usize = limits::TRIGGERS_PER_BUFF + 3 * Stat::NAMED.len();

    pub fn read(form: &mut Form<'_, '_>) -> Self {
        let mut buff = form.in_scope(scope::LEVEL | scope::BATTLE | scope::BUFF, Self::read_fields);
        buff.traits = buff.find_traits();
        let reads_itself = buff.change_formulas().any(|formula| formula.reads.stacks || formula.reads.value);
        buff.is_live |= reads_itself;
        buff
    }

    fn read_fields(form: &mut Form<'_, '_>) -> Self {
        let (controls, control_tags) = tags::read_controls(form);
        let stackings =
            [("refresh", Stacking::Refresh), ("stack", Stacking::Stack), ("strongest", Stacking::Strongest)];
        let stacking = form
            .optional("stacking", "What giving it again does. Default refresh.", Choice(&stackings))
            .unwrap_or_default();
        if (stacking == Stacking::Strongest) != form.has("family") {
            form.complain("the stacking `strongest` needs a `family`, and no other takes one");
        }
        if stacking != Stacking::Stack && form.has("max_stacks") {
            form.complain("only the stacking `stack` takes `max_stacks`");
        }
        let family =
            form.optional("family", "A tag. Of the buffs of one family, only the strongest acts.", Tag).unwrap_or(0);
        let about_absorbs =
            "The hits that it absorbs out of its `value`: true, or a formula. It ends when that is used up.";
        Self {
            ticks: form.optional("seconds", "How long it lasts. Default: the wave.", Worked(Seconds::Positive)),
            changes: read_changes(form),
            is_live: form
                .optional("live", "Whether its numbers follow the battle, and are not fixed when it is given.", Flag)
                .unwrap_or(false),
            condition: form.optional("if", "It acts only while this holds.", Test),
            ends_when: form.optional("until", "It ends as soon as this holds.", Test),
            outlasts_wave: form
                .optional("outlasts_wave", "Whether a hero keeps it into the next wave. Default false.", Flag)
                .unwrap_or(false),
            controls,
            tags: tags::read(form, "tags", "Words for immunities, dispels and formulas to name.")
                | family
                | control_tags,
            immune: tags::read(form, "immune", "Tags and controls that its holder cannot be given."),
            stacking,
            max_stacks: form
                .optional("max_stacks", "Default 5.", Worked(Whole(1, 255)))
                .unwrap_or(Number::Fixed(if stacking == Stacking::Stack { 5 } else { 1 })),
            family,
            strength: form.optional("strength", "Its rank in its family. Default 0.", Whole(0, 1000)).unwrap_or(0),
            value: form
                .optional("value", "A number that effects change and formulas read. Default 0.", BUFF_VALUE)
                .unwrap_or_default(),
            absorbs: form
                .in_scope(form.session.scope | scope::TRIGGER, |form| form.optional("absorbs", about_absorbs, Test)),
            blocks: form.in_scope(form.session.scope | scope::TRIGGER, |form| {
                form.optional(
                    "blocks",
                    "What it takes off each hit, such as `0.3 * damage`.",
                    Worked(Large(0, limits::AMOUNT)),
                )
            }),
            periodic: form.optional(
                "tick",
                "What it does to its holder again and again.",
                Object("tick", Periodic::read),
            ),
            triggers: read_triggers(form),
            aura: form.optional(
                "aura",
                "A buff that others have while its holder has this one.",
                Object("aura", Aura::read),
            ),
            shape: form.optional("form", "Art and skills in place of its holder's.", Object("form", Shape::read)),
            traits: Traits::default(),
            info: BuffInfo {
                name: form.key().into(),
                title: Label::or(form.optional("title", "What players see it called.", Text), form.key()),
                art: Label::or(form.optional("art", "Its icon.", Text), ""),
            },
        }
    }

    fn change_formulas(&self) -> impl Iterator<Item = &Formula> {
        self.changes.iter().filter_map(|change| change.number.formula())
    }

    fn find_traits(&self) -> Traits {
        let mut own_stats = 0;
        for periodic in self.periodic.iter() {
            Effect::walk(&periodic.effects, &mut |effect| {
                own_stats |= effect.kind.amount().map_or(0, |amount| amount.own_stats());
            });
        }
        let stats = Stat::NAMED.into_iter().map(|(_, stat)| stat);
        let giver_stats: Vec<Stat> = stats.filter(|&stat| own_stats >> stat as usize & 1 == 1).collect();
        let conditions = [&self.condition, &self.ends_when].into_iter().filter_map(Option::as_deref);
        let events = |all: bool| {
            let wanted = self.triggers.iter().filter(|trigger| all || trigger.of != Whose::Own);
            wanted.fold(0, |events, trigger| events | trigger.on.bit())
        };
        let mut thresholds = self.triggers.iter().filter(|trigger| trigger.on == TriggerEvent::LowLife);
        Traits {
            low_life: match (thresholds.next().map(|trigger| &trigger.below), thresholds.next()) {
                (Some(&Number::Fixed(share)), None) => Some(share as u16),
                _ => None,
            },
            fixed_numbers: self.change_formulas().count() + giver_stats.len(),
            giver_stats,
            reads_battle: self.change_formulas().any(|formula| formula.reads.battle),
            drifts: self.change_formulas().chain(conditions).any(|formula| formula.reads.drifts)
                || self.aura.as_ref().is_some_and(|aura| aura.radius.is_some() || aura.filter.is_some()),
            depends_on_giver: self.periodic.is_some() || self.change_formulas().any(|formula| !formula.reads.stacks),
            is_ordinary: self.family == 0
                && self.controls & (tags::TAUNT | tags::FEAR) == 0
                && [&self.condition, &self.ends_when, &self.absorbs].into_iter().all(Option::is_none)
                && self.change_formulas().next().is_none()
                && self.blocks.is_none()
                && self.shape.is_none()
                && events(false) == 0,
            may_have_siblings: self.stacking == Stacking::Stack || self.controls & (tags::TAUNT | tags::FEAR) != 0,
            trigger_events: events(true),
            watched_events: events(false),
        }
    }

    pub fn lessens_hits(&self) -> bool {
        self.absorbs.is_some() || self.blocks.is_some()
    }

    /// Whether firing uses it up.
    pub fn fires_once(&self) -> bool {
        self.triggers.iter().any(|trigger| trigger.once)
    }
}

fn read_changes(form: &mut Form<'_, '_>) -> Vec<Change> {
    let added = form.optional("add", "Added to stats.", Object("stat_changes", stats::read_changes));
    let shares =
        form.optional("percent", "Percent of base stats, added.", Object("stat_percentages", stats::read_percentages));
    let mut changes = Vec::new();
    for (stated, is_share) in [(added, false), (shares, true)] {
        changes.extend(stated.into_iter().flatten().map(|(stat, number)| Change { stat, is_share, number }));
    }
    changes
}

fn read_triggers(form: &mut Form<'_, '_>) -> Vec<Trigger> {
    let trigger = || Object("trigger", Trigger::read);
    let single = form.optional("trigger", "What it does when something happens.", trigger());
    let listed = form.optional("triggers", "Several triggers.", List(trigger(), 0, limits::TRIGGERS_PER_BUFF));
    if form.has("trigger") && form.has("triggers") {
        form.complain("put the `trigger` into the list `triggers`");
    }
    listed.unwrap_or_else(|| single.into_iter().collect())
}

impl Periodic {
    fn read(form: &mut Form<'_, '_>) -> Self {
        Self {
            every: form.required("every", "Seconds to the first time, and between times.", Worked(Seconds::Positive)),
            effects: effect::read_list(form, "Caused by whoever gave the buff, times its stacks."),
        }
    }
}

impl Aura {
    fn read(form: &mut Form<'_, '_>) -> Self {
        Self {
            buff: form.required("buff", "The buff to give.", Ref(TableKind::Buff)),
            sides: form
                .optional("side", "Who gets it. Default allies, the holder included.", Choice(&SIDES))
                .unwrap_or(Sides::Allies),
            radius: form.optional(
                "radius",
                "How far it reaches along the field. Default: everywhere.",
                Worked(Pixels::Length),
            ),
            filter: form.optional("where", "A formula that must hold, with the candidate as `target`.", Test),
        }
    }
}

impl Shape {
    fn read(form: &mut Form<'_, '_>) -> Self {
        let skill = Ref(TableKind::Skill);
        let skills = form.optional(
            "skills",
            "For each skill named, the one to use instead.",
            ByName(&[TableKind::Skill], skill),
        );
        let scale = form.optional("scale", "The size to draw it at, in percent.", Percent(1, 10_000));
        Self {
            art: form.optional("art", "The animation that draws the holder.", Text).as_deref().map(Label::from),
            scale: scale.map(|scale| scale as f32 / WHOLE_PERCENT as f32),
            attack: form.optional("attack", "In place of its basic attack.", skill),
            ultimate: form.optional("ultimate", "In place of its ultimate.", skill),
            skills: skills.into_iter().flatten().map(|((_, old), new)| (old, new)).collect(),
        }
    }
}
