//! Faults that only show between the tables.

use celfray_text::Node;

use super::Tables;
use super::effect::{Basis, Effect, EffectKind};
use super::tags::{BUILT_IN, Tags};
use crate::form::{Session, TableKind};

pub(super) fn check(session: &mut Session<'_>, root: &Node<'_>, tables: &Tables) {
    let built_in = (1 << BUILT_IN.len()) - 1;
    let given = tables.buffs.iter().fold(built_in, |given: Tags, buff| given | buff.tags);
    let mut checker = Checker { session, root, given };

    for (index, unit) in tables.units.iter().enumerate() {
        checker.tags(TableKind::Unit, index, unit.immune);
        if unit.passives.len() > tables.rules.max_buffs {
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
        buff.trigger.iter().for_each(|trigger| checker.effects(TableKind::Buff, index, &trigger.effects, true));
        let granted = buff.aura.and_then(|aura| tables.buffs.get(usize::from(aura.buff)));
        if granted.is_some_and(|granted| granted.aura.is_some() || granted.trigger.as_ref().is_some_and(|t| t.once)) {
            checker.report(
                TableKind::Buff,
                index,
                "its aura gives a buff that has an aura itself, or a `once` trigger",
            );
        }
    }
    if root.get("stages").is_some_and(|stages| stages.is_map() && stages.members().is_empty()) {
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

    fn effects(&mut self, table: TableKind, index: usize, effects: &[Effect], in_trigger: bool) {
        Effect::walk(effects, &mut |effect| match &effect.kind {
            EffectKind::Dispel { tag, .. } => self.tags(table, index, *tag),
            EffectKind::Damage { amount, .. }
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
