//! Faults that only show between the tables.

use celfray_text::{Fault, Node};

use super::Tables;
use super::amount::Basis;
use super::effect::{Effect, EffectKind};
use super::tags::{BUILT_IN, LATER_CONTROLS, Tags};
use crate::form::{Session, TableKind};

/// An excerpt may lack whatever has a tag that it names.
pub(super) fn check(session: &mut Session<'_>, root: &Node<'_>, tables: &Tables, is_excerpt: bool) {
    let is_control =
        |bit: usize| bit < BUILT_IN.len() || LATER_CONTROLS.iter().any(|(name, _)| *name == session.tags[bit]);
    let controls = (0..session.tags.len()).filter(|&bit| is_excerpt || is_control(bit)).map(|bit| 1 << bit);
    let given = controls.chain(tables.buffs.iter().map(|buff| buff.tags)).fold(0, |all: Tags, tags: Tags| all | tags);
    let mut checker = Checker { session, root, given };

    for (index, unit) in tables.units.iter().enumerate() {
        checker.tags(TableKind::Unit, index, unit.immune);
        if tables.rules.max_buffs.is_some_and(|most| unit.passives.len() > most) {
            checker.report(TableKind::Unit, index, "it has more passives than `rules.max_buffs` allows");
        }
    }
    for (index, skill) in tables.skills.iter().enumerate() {
        checker.tags(TableKind::Skill, index, skill.immune);
        checker.effects(TableKind::Skill, index, &skill.effects, false);
    }
    for (index, buff) in tables.buffs.iter().enumerate() {
        checker.tags(TableKind::Buff, index, buff.immune);
        buff.periodic.iter().for_each(|tick| checker.effects(TableKind::Buff, index, &tick.effects, false));
        buff.triggers.iter().for_each(|trigger| checker.effects(TableKind::Buff, index, &trigger.effects, true));
        let granted = buff.aura.as_ref().and_then(|aura| tables.buffs.get(usize::from(aura.buff)));
        if granted.is_some_and(|granted| granted.aura.is_some() || granted.fires_once()) {
            checker.report(
                TableKind::Buff,
                index,
                "its aura gives a buff that has an aura itself, or a `once` trigger",
            );
        }
        if granted.is_some_and(|granted| granted.ends_when.is_some() || granted.absorbs.is_some()) {
            checker.report(
                TableKind::Buff,
                index,
                "its aura gives a buff with `until` or `absorbs`, which would come back",
            );
        }
    }
    checker.given = tables.units.iter().fold(given, |all, unit| all | unit.tags);
    checker.tags_in_formulas(tables);
    if root.get("stages").is_some_and(|stages| stages.map().is_ok_and(<[_]>::is_empty)) {
        checker.session.report(root.fault("`stages` needs at least one stage"));
    }
}

struct Checker<'c, 'a> {
    session: &'c mut Session<'a>,
    root: &'c Node<'c>,
    /// The tags that something can have.
    given: Tags,
}

impl Checker<'_, '_> {
    fn report(&mut self, table: TableKind, index: usize, cause: &str) {
        if let Some(entry) = self.root.get(table.key()).and_then(|entries| entries.members().get(index)) {
            self.session
                .within(&format!("{}.{}", table.key(), entry.key), |session| session.report(entry.fault(cause)));
        }
    }

    /// A tag that no buff has is a misspelling.
    fn tags(&mut self, table: TableKind, index: usize, named: Tags) {
        let has = |tags: Tags, bit: usize| tags >> bit & 1 == 1;
        for bit in (0..self.session.tags.len()).filter(|&bit| has(named & !self.given, bit)).collect::<Vec<_>>() {
            let name = &self.session.tags[bit];
            let all = self.session.tags.iter().enumerate();
            let hint = celfray_text::suggestion(
                name,
                all.filter(|&(bit, _)| has(self.given, bit)).map(|(_, tag)| tag.as_str()),
            );
            self.report(table, index, &format!("no buff has the tag `{name}`{hint}"));
        }
    }

    fn tags_in_formulas(&mut self, tables: &Tables) {
        for (tag, path, offset) in std::mem::take(&mut self.session.asked_tags) {
            if tag & self.given != 0 || self.session.is_full() {
                continue;
            }
            let tags = &self.session.tags;
            let name = &tags[tag.trailing_zeros() as usize];
            let given = (0..tags.len()).filter(|bit| self.given >> bit & 1 == 1).map(|bit| tags[bit].as_str());
            let buffs =
                tables.buffs.iter().take_while(|_| self.session.suggests_names()).map(|buff| buff.info.name.as_str());
            let hint = celfray_text::suggestion(name, given.chain(buffs));
            let fault = Fault::new(offset, format_args!("no unit or buff has the tag `{name}`{hint}"));
            self.session.within(&path, |session| session.report(fault));
        }
    }

    fn effects(&mut self, table: TableKind, index: usize, effects: &[Effect], in_trigger: bool) {
        Effect::walk(effects, &mut |effect| match &effect.kind {
            EffectKind::Dispel(dispel) => self.tags(table, index, dispel.tag),
            EffectKind::Damage { amount, .. }
            | EffectKind::LoseLife { amount, .. }
            | EffectKind::Heal(amount)
            | EffectKind::Shield { amount, .. }
            | EffectKind::Energy(amount)
                if amount.of == Basis::Damage && !in_trigger =>
            {
                self.report(table, index, "only a trigger's effects can be a percentage of `damage`");
            }
            _ => {}
        });
    }
}
