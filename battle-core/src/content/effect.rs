//! What happens on a hit.

use std::sync::Arc;

use super::amount::{Amount, Basis};
use super::label::Label;
use super::selector::{Pick, Selector};
use super::stats::{self, SomeStats};
use super::tags::Tags;
use crate::basics::{Stat, WHOLE_PERCENT};
use crate::form::{
    Choice, Flag, Form, Large, List, Object, Percent, Pixels, Ref, Seconds, TableKind, Tag, Test, Text, Variant, Whole,
    Worked,
};
use crate::formula::{Condition, Number, Role, scope};
use crate::{DamageKind, limits};

/// What a shot does when its target has died.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum LostTarget {
    #[default]
    Fizzle,
    Retarget,
    Land,
    HitDead,
}

#[derive(Debug, Clone)]
pub(crate) struct ShotDef {
    /// Its index in [`Props::shots`].
    pub number: u32,
    pub speed: Number,
    pub delay: Number,
    /// Whether it leaves from the unit last hit.
    pub bounces: bool,
    pub lost: LostTarget,
    pub follows_shooter: bool,
    pub effects: Vec<Effect>,
    pub art: Label,
}

#[derive(Debug, Clone)]
pub(crate) struct VisualDef {
    /// Its index in [`Props::visuals`].
    pub number: u32,
    pub art: Label,
    pub ticks: i32,
    pub at: Option<(i32, i32)>,
}

/// Every shot and visual of a content, so that a battle can name one by a number and stay a plain value.
#[derive(Debug, Default)]
pub(crate) struct Props {
    pub shots: Vec<Arc<ShotDef>>,
    pub visuals: Vec<Arc<VisualDef>>,
    /// The unit of each summon.
    pub summoned: Vec<u16>,
}

impl Props {
    /// Numbers and lists those of `effects`.
    pub fn gather(&mut self, effects: &mut [Effect]) {
        for effect in effects {
            match &mut effect.kind {
                EffectKind::Shot(shot) => {
                    self.gather(&mut Arc::make_mut(shot).effects);
                    Arc::make_mut(shot).number = self.shots.len() as u32;
                    self.shots.push(shot.clone());
                }
                EffectKind::Show(visual) => {
                    Arc::make_mut(visual).number = self.visuals.len() as u32;
                    self.visuals.push(visual.clone());
                }
                EffectKind::Summon(summon) => self.summoned.push(summon.unit),
                EffectKind::Group(group) => {
                    self.gather(&mut group.effects);
                    self.gather(&mut group.otherwise);
                }
                _ => {}
            }
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct GiveBuff {
    pub buff: u16,
    pub ticks: Option<Number>,
    pub stacks: Number,
    pub value: Option<Number>,
}

#[derive(Debug, Clone)]
pub(crate) struct Dispel {
    pub tag: Tags,
    pub buff: Option<u16>,
    pub count: Number,
    /// None for all of them.
    pub stacks: Option<Number>,
    pub only_own: bool,
    /// Who gets what is taken.
    pub to: Option<Box<Selector>>,
    /// Whether the target keeps it too.
    pub copies: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Summon {
    pub unit: u16,
    pub ticks: Option<Number>,
    pub count: Number,
    pub level: Option<Number>,
    pub stats: SomeStats,
    pub at_targets: bool,
    pub offset: Option<Number>,
    pub keeps_side_standing: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Group {
    pub times: Number,
    pub effects: Vec<Effect>,
    pub otherwise: Vec<Effect>,
}

#[derive(Debug, Clone, Default)]
#[repr(u8)]
pub(crate) enum EffectKind {
    Damage {
        kind: DamageKind,
        amount: Amount,
        can_dodge: bool,
        can_crit: bool,
    },
    Heal(Amount),
    Shield {
        amount: Amount,
        ticks: Option<Number>,
    },
    Energy(Amount),
    LoseLife {
        amount: Amount,
        can_kill: bool,
    },
    Buff(GiveBuff),
    Dispel(Dispel),
    /// With no `buff`, it is the buff that holds the effect.
    Value {
        buff: Option<u16>,
        number: Number,
        adds: bool,
    },
    Summon(Box<Summon>),
    Revive(Amount),
    Push {
        distance: Number,
        ticks: Number,
    },
    Move {
        offset: Number,
        ticks: Number,
    },
    Shot(Arc<ShotDef>),
    Show(Arc<VisualDef>),
    Group(Group),
    /// Stands in for an effect that could not be read.
    #[default]
    Nothing,
}

impl EffectKind {
    pub fn amount(&self) -> Option<&Amount> {
        match self {
            Self::Damage { amount, .. }
            | Self::Shield { amount, .. }
            | Self::LoseLife { amount, .. }
            | Self::Heal(amount)
            | Self::Energy(amount)
            | Self::Revive(amount) => Some(amount),
            _ => None,
        }
    }

    /// The effects inside it.
    pub fn inner(&self) -> [&[Effect]; 2] {
        match self {
            Self::Shot(shot) => [&shot.effects, &[]],
            Self::Group(group) => [&group.effects, &group.otherwise],
            _ => [&[], &[]],
        }
    }
}

/// An `if` and a `chance`.
#[derive(Debug, Clone)]
pub(crate) struct Gate {
    pub condition: Option<Condition>,
    pub chance: Number,
}

impl Gate {
    /// None if it lets everything through.
    pub fn read(form: &mut Form<'_, '_>) -> Option<Box<Self>> {
        let condition = form.optional("if", "A formula that must hold.", Test);
        let chance = form.optional("chance", "In percent. Default 100.", Worked(Percent(0, 100)));
        let is_open = condition.is_none() && chance.is_none();
        (!is_open).then(|| Self { condition, chance: chance.unwrap_or(Number::Fixed(WHOLE_PERCENT.into())) }.into())
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Effect {
    pub kind: EffectKind,
    pub gate: Option<Box<Gate>>,
    /// None to take the targets of whatever holds the effect.
    pub target: Option<Selector>,
    pub route: Route,
}

/// How an effect finds its targets. Most have no gate, selector or formula, and go straight to one unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Route {
    ToTarget,
    ToSource,
    InFull,
}

const KINDS: [Variant<EffectKind>; 15] = [
    ("damage", read_damage),
    ("heal", |form| EffectKind::Heal(Amount::read(form, Basis::Stat(Stat::Magic), false))),
    ("shield", |form| EffectKind::Shield {
        amount: Amount::read(form, Basis::Stat(Stat::Magic), false),
        ticks: read_seconds(form, "How long it lasts. Default: the wave."),
    }),
    ("energy", |form| EffectKind::Energy(Amount::read(form, Basis::Stat(Stat::Magic), true))),
    ("lose_life", |form| EffectKind::LoseLife {
        amount: Amount::read(form, Basis::TargetLife, false),
        can_kill: form.optional("can_kill", "Default false: it leaves 1 life.", Flag).unwrap_or(false),
    }),
    ("buff", read_buff),
    ("dispel", read_dispel),
    ("value", read_value),
    ("summon", read_summon),
    ("revive", |form| EffectKind::Revive(Amount::read(form, Basis::TargetLife, false))),
    ("push", |form| EffectKind::Push {
        distance: form.required("distance", "Pixels away from the source; negative pulls.", Worked(Pixels::Signed)),
        ticks: read_seconds(form, "How long it takes. Default 0.25.").unwrap_or(Number::Fixed(15)),
    }),
    ("move", |form| EffectKind::Move {
        offset: form
            .optional(
                "offset",
                "Pixels beyond the target that the source lands; negative stops short.",
                Worked(Pixels::Signed),
            )
            .unwrap_or_default(),
        ticks: read_seconds(form, "How long it takes. Default: no time.").unwrap_or_default(),
    }),
    ("shot", read_shot),
    ("show", |form| {
        let art =
            form.required("art", "The picture for the view. It does not change the battle.", Text).as_str().into();
        let ticks = form.required("seconds", "How long it is shown.", Seconds::Positive);
        let at = read_point(form, "at", "A fixed place. Default: each target.");
        EffectKind::Show(VisualDef { number: 0, art, ticks, at }.into())
    }),
    ("group", |form| {
        EffectKind::Group(Group {
            times: form.optional("times", "Default 1.", Worked(Whole(0, 64))).unwrap_or(Number::Fixed(1)),
            effects: read_list(form, "Applied to each target in turn."),
            otherwise: form.optional("else", "For a target whose `if` or `chance` fails.", LIST).unwrap_or_default(),
        })
    }),
];

const LIST: List<Object<Effect>> = List(Object("effect", Effect::read), 0, 32);

fn read_seconds(form: &mut Form<'_, '_>, about: &str) -> Option<Number> {
    form.optional("seconds", about, Worked(Seconds::Positive))
}

pub(crate) const BUFF_VALUE: Worked<Large> = Worked(Large(-limits::AMOUNT, limits::AMOUNT));

fn read_damage(form: &mut Form<'_, '_>) -> EffectKind {
    let kinds = DamageKind::ALL.map(|kind| (kind.name(), kind));
    let kind = form.optional("kind", "What lessens it. Default physical.", Choice(&kinds)).unwrap_or_default();
    let physical = kind == DamageKind::Physical;
    EffectKind::Damage {
        kind,
        amount: Amount::read(
            form,
            Basis::Stat(if kind == DamageKind::Magic { Stat::Magic } else { Stat::Attack }),
            false,
        ),
        can_dodge: form
            .optional("can_dodge", "A dodge also avoids the later effects. Default: if physical.", Flag)
            .unwrap_or(physical),
        can_crit: form.optional("can_crit", "Default: if physical.", Flag).unwrap_or(physical),
    }
}

fn read_buff(form: &mut Form<'_, '_>) -> EffectKind {
    EffectKind::Buff(GiveBuff {
        buff: form.required("buff", "The buff to give.", Ref(TableKind::Buff)),
        ticks: read_seconds(form, "How long it lasts. Default: as the buff says."),
        stacks: form
            .optional("stacks", "How many to give. Default 1.", Worked(Whole(0, 255)))
            .unwrap_or(Number::Fixed(1)),
        value: form.optional("value", "Its value. Default: as the buff says.", BUFF_VALUE),
    })
}

fn read_dispel(form: &mut Form<'_, '_>) -> EffectKind {
    if form.has("tag") == form.has("buff") {
        form.complain("a dispel needs one of `tag` and `buff`");
    }
    if form.has("copy") && !form.has("to") {
        form.complain("a dispel with `copy` needs `to`");
    }
    let most = limits::BUFFS_PER_UNIT as i32;
    EffectKind::Dispel(Dispel {
        tag: form.optional("tag", "Buffs with this tag or control are removed, oldest first.", Tag).unwrap_or(0),
        buff: form.optional("buff", "This buff is removed, even if it is a passive.", Ref(TableKind::Buff)),
        count: form
            .optional("count", "How many buffs. Default: all.", Worked(Whole(0, most)))
            .unwrap_or(Number::Fixed(most.into())),
        stacks: form.optional("stacks", "How many stacks of each. Default: all.", Worked(Whole(0, 255))),
        only_own: form.optional("own", "Only those that the source gave. Default false.", Flag).unwrap_or(false),
        to: form
            .optional(
                "to",
                "Who gets them, with their stacks, value and time left. Default: no one.",
                Object("target", Selector::read),
            )
            .map(Box::new),
        copies: form.optional("copy", "Whether the target keeps them too. Default false.", Flag).unwrap_or(false),
    })
}

fn read_value(form: &mut Form<'_, '_>) -> EffectKind {
    if form.has("add") == form.has("set") {
        form.complain("a `value` effect needs one of `add` and `set`");
    }
    if !form.has("buff") && form.session.scope & scope::BUFF == 0 {
        form.complain("outside a buff, a `value` effect needs a `buff`");
    }
    let buff = form.optional(
        "buff",
        "The target's buff. Default: the buff that holds this effect, on its holder.",
        Ref(TableKind::Buff),
    );
    let added = form.optional("add", "Added to the buff's value.", BUFF_VALUE);
    let set = form.optional("set", "Its new value.", BUFF_VALUE);
    EffectKind::Value { buff, adds: added.is_some(), number: added.or(set).unwrap_or_default() }
}

fn read_summon(form: &mut Form<'_, '_>) -> EffectKind {
    let places = [("self", false), ("target", true)];
    let summon = Summon {
        unit: form.required("unit", "Who joins the source's side.", Ref(TableKind::Unit)),
        ticks: read_seconds(form, "How long it stays. Default: the wave."),
        count: form.optional("count", "How many. Default 1.", Worked(Whole(0, 64))).unwrap_or(Number::Fixed(1)),
        level: form.optional("level", "Default: the source's.", Worked(Whole(1, limits::LEVEL))),
        stats: form
            .optional("stats", "In place of those its level gives.", Object("stats", stats::read_values))
            .unwrap_or_default(),
        at_targets: form
            .optional("at", "By the source, or by each target. Default self.", Choice(&places))
            .unwrap_or(false),
        offset: form.optional(
            "offset",
            "Pixels ahead of that. Default: 60 from the source, 0 from a target.",
            Worked(Pixels::Signed),
        ),
        keeps_side_standing: form
            .optional("keeps_side_standing", "Whether its side is unbeaten while it lives. Default false.", Flag)
            .unwrap_or(false),
    };
    EffectKind::Summon(summon.into())
}

fn read_shot(form: &mut Form<'_, '_>) -> EffectKind {
    let policies = [
        ("fizzle", LostTarget::Fizzle),
        ("retarget", LostTarget::Retarget),
        ("land", LostTarget::Land),
        ("hit_dead", LostTarget::HitDead),
    ];
    let shot = ShotDef {
        number: 0,
        speed: form.required("speed", "Pixels a second.", Worked(Whole(1, limits::PIXELS))),
        delay: form
            .optional("delay", "Seconds added to the flight. Default 0.", Worked(Seconds::Any))
            .unwrap_or_default(),
        bounces: form
            .optional("from", "Where it leaves from. Default self.", Choice(&[("self", false), ("last", true)]))
            .unwrap_or(false),
        lost: form
            .optional("lost", "What it does if its target has died. Default fizzle.", Choice(&policies))
            .unwrap_or_default(),
        follows_shooter: (form.optional(
            "follows_shooter",
            "Hits whom the shooter targets by then. Default false.",
            Flag,
        ))
        .unwrap_or(false),
        effects: read_list(form, "What happens where it lands."),
        art: Label::or(form.optional("art", "Its picture, for the view.", Text), ""),
    };
    EffectKind::Shot(shot.into())
}

pub(crate) fn read_point(form: &mut Form<'_, '_>, key: &'static str, about: &str) -> Option<(i32, i32)> {
    form.optional(key, about, List(Pixels::Signed, 2, 2)).map(|point| (point[0], point[1]))
}

pub(crate) fn read_list(form: &mut Form<'_, '_>, about: &str) -> Vec<Effect> {
    form.required("effects", about, LIST)
}

impl Effect {
    fn read(form: &mut Form<'_, '_>) -> Self {
        let effect = form.in_scope(form.session.scope | scope::EFFECT | scope::DICE, |form| Self {
            kind: form.variant(&KINDS).unwrap_or_default(),
            gate: Gate::read(form),
            target: form.optional(
                "target",
                "Its own targets. Default: those of what holds it.",
                Object("target", Selector::read),
            ),
            route: Route::InFull,
        });
        Self { route: effect.find_route(), ..effect }
    }

    fn find_route(&self) -> Route {
        let is_plain = match &self.kind {
            EffectKind::Damage { amount, .. } | EffectKind::Energy(amount) => amount.formulas().next().is_none(),
            EffectKind::Shot(shot) => shot.speed.formula().or(shot.delay.formula()).is_none(),
            EffectKind::Buff(gift) => {
                gift.ticks.iter().chain(&gift.value).chain([&gift.stacks]).all(|number| number.formula().is_none())
            }
            _ => false,
        };
        match &self.target {
            _ if !is_plain || self.gate.is_some() => Route::InFull,
            None => Route::ToTarget,
            Some(own) if own.pick == Pick::Role(Role::Own) && own.filter.is_none() => Route::ToSource,
            Some(_) => Route::InFull,
        }
    }

    /// Calls `visit` for each of `effects` and for those inside them.
    pub fn walk<'e>(effects: &'e [Self], visit: &mut impl FnMut(&'e Self)) {
        for effect in effects {
            visit(effect);
            effect.kind.inner().into_iter().for_each(|inner| Self::walk(inner, visit));
        }
    }
}
