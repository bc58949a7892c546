//! What happens on a hit.

use std::sync::Arc;

use super::label::Label;
use super::selector::Selector;
use super::stats::Stat;
use super::tags::Tags;
use crate::basics::WHOLE_PERCENT;
use crate::form::{
    Choice, Flag, Form, List, Object, Percent, Pixels, Ref, Seconds, TableKind, Tag, Text, Variant, Whole,
};
use crate::{DamageKind, limits};

/// What an amount is a percentage of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    /// A stat of whoever causes the effect.
    Stat(Stat),
    TargetLife,
    TargetLifeLost,
    /// The damage that set the trigger off.
    Damage,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Amount {
    pub flat: i32,
    pub per_level: i32,
    pub share: i32,
    pub of: Basis,
}

impl Amount {
    fn read(form: &mut Form<'_, '_>, usual: Basis, signed: bool) -> Self {
        let others = [
            ("target_life", Basis::TargetLife),
            ("target_life_lost", Basis::TargetLifeLost),
            ("damage", Basis::Damage),
        ];
        let stats = Stat::NAMED.into_iter().filter(|(_, stat)| !stat.is_percent());
        let bases: Vec<_> = stats.map(|(name, stat)| (name, Basis::Stat(stat))).chain(others).collect();
        let sign = -i32::from(signed);
        if !["amount", "per_level", "percent"].iter().any(|key| form.has(key)) {
            form.complain("the effect needs an `amount` or a `percent`");
        }
        let whole = Whole(sign * limits::AMOUNT, limits::AMOUNT);
        Self {
            flat: form.optional("amount", "A fixed amount.", whole).unwrap_or(0),
            per_level: form.optional("per_level", "Added for each level above 1.", whole).unwrap_or(0),
            share: form
                .optional("percent", "Added: this percentage of `of`.", Percent(sign * 100_000, 100_000))
                .unwrap_or(0),
            of: (form.optional(
                "of",
                "A stat of the source, the target's life, or a trigger's damage. Default: attack for physical and pure damage, target_life for a revival, else magic.",
                Choice(&bases),
            ))
            .unwrap_or(usual),
        }
    }
}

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
    pub speed: i32,
    pub delay: i32,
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
                _ => {}
            }
        }
    }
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
        ticks: Option<i32>,
    },
    Energy(Amount),
    Buff {
        buff: u16,
        ticks: Option<i32>,
    },
    Dispel {
        tag: Tags,
        count: i32,
    },
    Summon {
        unit: u16,
        ticks: Option<i32>,
    },
    Revive(Amount),
    Push {
        distance: i32,
        ticks: i32,
    },
    Shot(Arc<ShotDef>),
    Show(Arc<VisualDef>),
    /// Stands in for an effect that could not be read.
    #[default]
    Nothing,
}

#[derive(Debug, Clone)]
pub(crate) struct Effect {
    pub kind: EffectKind,
    pub chance: i32,
    /// None to take the targets of whatever holds the effect.
    pub target: Option<Selector>,
}

const KINDS: [Variant<EffectKind>; 11] = [
    ("damage", read_damage),
    ("heal", |form| EffectKind::Heal(Amount::read(form, Basis::Stat(Stat::Magic), false))),
    ("shield", |form| EffectKind::Shield {
        amount: Amount::read(form, Basis::Stat(Stat::Magic), false),
        ticks: form.optional("seconds", "How long it lasts. Default: the wave.", Seconds::Positive),
    }),
    ("energy", |form| EffectKind::Energy(Amount::read(form, Basis::Stat(Stat::Magic), true))),
    ("buff", |form| EffectKind::Buff {
        buff: form.required("buff", "The buff to give.", Ref(TableKind::Buff)),
        ticks: form.optional("seconds", "How long it lasts. Default: as the buff says.", Seconds::Positive),
    }),
    ("dispel", |form| EffectKind::Dispel {
        tag: form.required("tag", "Buffs with this tag or control are removed, oldest first.", Tag),
        count: form.optional("count", "How many. Default: all.", Whole(1, 64)).unwrap_or(64),
    }),
    ("summon", |form| EffectKind::Summon {
        unit: form.required("unit", "Who joins the source's side, at the source's level.", Ref(TableKind::Unit)),
        ticks: form.optional("seconds", "How long it stays. Default: the wave.", Seconds::Positive),
    }),
    ("revive", |form| EffectKind::Revive(Amount::read(form, Basis::TargetLife, false))),
    ("push", |form| EffectKind::Push {
        distance: form.required("distance", "Pixels away from the source; negative pulls.", Pixels::Signed),
        ticks: form.optional("seconds", "How long it takes. Default 0.25.", Seconds::Positive).unwrap_or(15),
    }),
    ("shot", read_shot),
    ("show", |form| {
        let art =
            form.required("art", "The picture for the view. It does not change the battle.", Text).as_str().into();
        let ticks = form.required("seconds", "How long it is shown.", Seconds::Positive);
        let at = read_point(form, "at", "A fixed place. Default: each target.");
        EffectKind::Show(VisualDef { number: 0, art, ticks, at }.into())
    }),
];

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

fn read_shot(form: &mut Form<'_, '_>) -> EffectKind {
    let policies = [
        ("fizzle", LostTarget::Fizzle),
        ("retarget", LostTarget::Retarget),
        ("land", LostTarget::Land),
        ("hit_dead", LostTarget::HitDead),
    ];
    let shot = ShotDef {
        number: 0,
        speed: form.required("speed", "Pixels a second.", Whole(1, limits::PIXELS)).max(1),
        delay: form.optional("delay", "Seconds added to the flight. Default 0.", Seconds::Any).unwrap_or(0),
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

pub(crate) fn read_chance(form: &mut Form<'_, '_>) -> i32 {
    form.optional("chance", "In percent. Default 100.", Percent(0, 100)).unwrap_or(WHOLE_PERCENT)
}

pub(crate) fn read_list(form: &mut Form<'_, '_>, about: &str) -> Vec<Effect> {
    form.required("effects", about, List(Object("effect", Effect::read), 0, 32))
}

impl Effect {
    fn read(form: &mut Form<'_, '_>) -> Self {
        Self {
            kind: form.variant(&KINDS).unwrap_or_default(),
            chance: read_chance(form),
            target: form.optional(
                "target",
                "Its own targets. Default: those of what holds it.",
                Object("target", Selector::read),
            ),
        }
    }

    /// Calls `visit` for each of `effects` and for those inside their shots.
    pub fn walk(effects: &[Self], visit: &mut impl FnMut(&Self)) {
        for effect in effects {
            visit(effect);
            if let EffectKind::Shot(shot) = &effect.kind {
                Self::walk(&shot.effects, visit);
            }
        }
    }
}
