//! What a buff does when something happens.

use super::effect::{self, Effect, Gate};
use crate::form::{Choice, Flag, Form, Percent, Seconds, Whole, Worked};
use crate::formula::{Number, Role, scope};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum TriggerEvent {
    #[default]
    Hit,
    Hurt,
    Damaged,
    Kill,
    Death,
    LowLife,
    Fatal,
    Dodge,
    Healed,
    Act,
    Interrupted,
    Wave,
    Gained,
    End,
    Absorb,
}

const EVENTS: [(&str, TriggerEvent); 15] = [
    ("hit", TriggerEvent::Hit),
    ("hurt", TriggerEvent::Hurt),
    ("damaged", TriggerEvent::Damaged),
    ("kill", TriggerEvent::Kill),
    ("death", TriggerEvent::Death),
    ("low_life", TriggerEvent::LowLife),
    ("fatal", TriggerEvent::Fatal),
    ("dodge", TriggerEvent::Dodge),
    ("healed", TriggerEvent::Healed),
    ("act", TriggerEvent::Act),
    ("interrupted", TriggerEvent::Interrupted),
    ("wave", TriggerEvent::Wave),
    ("gained", TriggerEvent::Gained),
    ("end", TriggerEvent::End),
    ("absorb", TriggerEvent::Absorb),
];

impl TriggerEvent {
    pub const fn bit(self) -> u16 {
        1 << self as u16
    }

    /// Whether it answers a blow. Its damage is then no blow, so that mirrors do not echo.
    pub fn retaliates(self) -> bool {
        matches!(self, Self::Hurt | Self::Damaged | Self::Dodge | Self::Absorb)
    }

    /// Whether its effects go to the other unit, unless they pick targets of their own.
    pub fn aims_at_other(self) -> bool {
        matches!(self, Self::Hit | Self::Hurt | Self::Dodge)
    }
}

/// To whom an event must happen, as the holder sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whose {
    Own,
    Allies,
    Enemies,
}

#[derive(Debug, Clone)]
pub(crate) struct Trigger {
    pub on: TriggerEvent,
    pub of: Whose,
    /// Who causes its effects: the holder, the giver or the other unit.
    pub by: Role,
    pub below: Number,
    pub gate: Option<Box<Gate>>,
    pub cooldown: Number,
    pub once: bool,
    pub per_wave: Option<Number>,
    pub per_battle: Option<Number>,
    pub effects: Vec<Effect>,
}

impl Trigger {
    pub fn read(form: &mut Form<'_, '_>) -> Self {
        form.in_scope(form.session.scope | scope::TRIGGER | scope::DICE, Self::read_fields)
    }

    pub fn is_limited(&self) -> bool {
        self.per_wave.is_some() || self.per_battle.is_some()
    }

    fn read_fields(form: &mut Form<'_, '_>) -> Self {
        let on = form.required("on", "What happens.", Choice(&EVENTS));
        if form.has("on") && (on == TriggerEvent::LowLife) != form.has("below") {
            form.complain("a `low_life` trigger needs `below`, and no other takes it");
        }
        let whose = [("self", Whose::Own), ("allies", Whose::Allies), ("enemies", Whose::Enemies)];
        let of = form.optional("of", "To whom: the holder, another ally, or an enemy. Default self.", Choice(&whose));
        let of = of.unwrap_or(Whose::Own);
        if of != Whose::Own && matches!(on, TriggerEvent::Gained | TriggerEvent::End | TriggerEvent::Absorb) {
            form.complain("`gained`, `end` and `absorb` happen only to this buff, so they take no `of`");
        }
        let times = Worked(Whole(1, 1_000_000));
        let causers = [("holder", Role::Holder), ("giver", Role::Giver), ("other", Role::Other)];
        Self {
            on,
            of,
            by: form
                .optional(
                    "by",
                    "Who causes its effects, and is `self` in its formulas. Default holder.",
                    Choice(&causers),
                )
                .unwrap_or(Role::Holder),
            below: form
                .optional("below", "The percentage of life that a hit must take it under.", Worked(Percent(0, 100)))
                .unwrap_or_default(),
            gate: Gate::read(form),
            cooldown: form
                .optional("cooldown", "Seconds before it can fire again. Default 0.", Worked(Seconds::Any))
                .unwrap_or_default(),
            once: form
                .optional(
                    "once",
                    "Whether firing uses the buff up. A passive comes back with each wave. Default false.",
                    Flag,
                )
                .unwrap_or(false),
            per_wave: form.optional("per_wave", "How often it may fire for one holder in a wave.", times),
            per_battle: form.optional("per_battle", "How often it may fire for one holder in a battle.", times),
            effects: effect::read_list(
                form,
                "They go to the other unit for hit, hurt and dodge, and else to the unit that it happened to.",
            ),
        }
    }
}
