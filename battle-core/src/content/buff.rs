//! Lasting effects.

use super::effect::{self, Effect};
use super::label::Label;
use super::selector::SIDES;
use super::stats::{self, SomeStats};
use super::tags::{self, Controls, Tags};
use crate::form::{Choice, Flag, Form, List, Object, Percent, Pixels, Ref, Seconds, TableKind, Tag, Text, Whole};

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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum TriggerEvent {
    #[default]
    Hit,
    Hurt,
    Kill,
    Death,
    LowLife,
}

impl TriggerEvent {
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Trigger {
    pub on: TriggerEvent,
    pub below: i32,
    pub chance: i32,
    pub cooldown: i32,
    pub once: bool,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Clone)]
pub(crate) struct Periodic {
    pub every: i32,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Aura {
    pub buff: u16,
    pub allies: bool,
    pub radius: Option<i32>,
}

#[derive(Debug, Clone)]
pub(crate) struct BuffDef {
    pub ticks: Option<i32>,
    pub add: SomeStats,
    pub percent: SomeStats,
    pub controls: Controls,
    /// Its own tags and its controls.
    pub tags: Tags,
    pub immune: Tags,
    pub stacking: Stacking,
    pub max_stacks: u8,
    pub family: Tags,
    pub strength: i32,
    pub periodic: Option<Periodic>,
    pub trigger: Option<Trigger>,
    pub aura: Option<Aura>,
    pub info: BuffInfo,
}

impl BuffDef {
    pub fn read(form: &mut Form<'_, '_>) -> Self {
        let imposable = &tags::BUILT_IN[..tags::BUILT_IN.len() - 1];
        let controls = form.optional("controls", "What it imposes.", List(Choice(imposable), 0, imposable.len()));
        let controls = controls.into_iter().flatten().fold(0, |all, control| all | control);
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
        Self {
            ticks: form.optional("seconds", "How long it lasts. Default: the wave.", Seconds::Positive),
            add: form
                .optional("add", "Added to stats.", Object("stat_changes", stats::read_changes))
                .unwrap_or_default(),
            percent: (form.optional(
                "percent",
                "Percent of base stats, added.",
                Object("stat_percentages", stats::read_percentages),
            ))
            .unwrap_or_default(),
            controls,
            tags: tags::read(form, "tags", "Words for immunities and dispels to name.") | family | Tags::from(controls),
            immune: tags::read(form, "immune", "Tags and controls that its holder cannot be given."),
            stacking,
            max_stacks: form.optional("max_stacks", "Default 5.", Whole(1, 255)).unwrap_or(5) as u8,
            family,
            strength: form.optional("strength", "Its rank in its family. Default 0.", Whole(0, 1000)).unwrap_or(0),
            periodic: form.optional(
                "tick",
                "What it does to its holder again and again.",
                Object("tick", Periodic::read),
            ),
            trigger: form.optional("trigger", "What it does when something happens.", Object("trigger", Trigger::read)),
            aura: form.optional(
                "aura",
                "A buff that others have while its holder has this one.",
                Object("aura", Aura::read),
            ),
            info: BuffInfo {
                name: form.key().into(),
                title: Label::or(form.optional("title", "What players see it called.", Text), form.key()),
                art: Label::or(form.optional("art", "Its icon.", Text), ""),
            },
        }
    }
}

impl Periodic {
    fn read(form: &mut Form<'_, '_>) -> Self {
        Self {
            every: form.required("every", "Seconds to the first time, and between times.", Seconds::Positive),
            effects: effect::read_list(form, "Caused by whoever gave the buff, times its stacks."),
        }
    }
}

impl Trigger {
    fn read(form: &mut Form<'_, '_>) -> Self {
        let trigger_events = [
            ("hit", TriggerEvent::Hit),
            ("hurt", TriggerEvent::Hurt),
            ("kill", TriggerEvent::Kill),
            ("death", TriggerEvent::Death),
            ("low_life", TriggerEvent::LowLife),
        ];
        let on = form.required("on", "What happens to the holder.", Choice(&trigger_events));
        if form.has("on") && (on == TriggerEvent::LowLife) != form.has("below") {
            form.complain("a `low_life` trigger needs `below`, and no other takes it");
        }
        Self {
            on,
            below: form
                .optional("below", "The percentage of life that a hit must take it under.", Percent(0, 100))
                .unwrap_or(0),
            chance: effect::read_chance(form),
            cooldown: form
                .optional("cooldown", "Seconds before it can fire again. Default 0.", Seconds::Any)
                .unwrap_or(0),
            once: form.optional("once", "Whether firing uses the buff up. Default false.", Flag).unwrap_or(false),
            effects: effect::read_list(
                form,
                "Caused by the holder: on the other unit for hit and hurt, else on itself.",
            ),
        }
    }
}

impl Aura {
    fn read(form: &mut Form<'_, '_>) -> Self {
        Self {
            buff: form.required("buff", "The buff to give.", Ref(TableKind::Buff)),
            allies: form
                .optional("side", "Who gets it. Default allies, the holder included.", Choice(&SIDES))
                .unwrap_or(true),
            radius: form.optional("radius", "How far it reaches along the field. Default: everywhere.", Pixels::Length),
        }
    }
}
