//! What loads and plays, but is seldom what a designer meant.

use super::amount::Basis;
use super::effect::{Effect, EffectKind};
use super::selector::{Pick, Selector, Sides};
use super::stage::Member;
use super::{Content, Tables};
use crate::basics::{Edition, Stat};
use crate::form::TableKind;
use crate::formula::Number;

/// Calls `visit` for each effect, also inside shots, with the selector that picks its targets.
fn aimed<'a>(effects: &'a [Effect], outer: &'a Selector, visit: &mut impl FnMut(&'a EffectKind, &'a Selector)) {
    for effect in effects {
        let selector = effect.target.as_ref().unwrap_or(outer);
        visit(&effect.kind, selector);
        effect.kind.inner().into_iter().for_each(|inner| aimed(inner, selector, visit));
    }
}

impl Content {
    /// Likely mistakes, such as a heal that is aimed at enemies. Each starts with its path in the file.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = std::collections::BTreeSet::new();
        for skill in &self.0.skills {
            aimed(&skill.effects, &skill.target, &mut |kind, selector| {
                let warning = match kind {
                    EffectKind::Heal(_) | EffectKind::Shield { .. }
                        if selector.sides == Sides::Enemies && !matches!(selector.pick, Pick::Role(_)) =>
                    {
                        "it heals or shields enemies; give its `target` the `side` allies"
                    }
                    EffectKind::Revive(_) if !selector.dead => "it revives no one, because its `target` is not `dead`",
                    _ => return,
                };
                warnings.insert(format!("skills.{}: {warning}", skill.info.name));
            });
        }
        warnings.extend(self.0.warnings_about_summons());
        for stage in &self.0.stages {
            for member in stage.heroes.iter().chain(&stage.waves).flatten() {
                let about = self.0.warnings_about(member).into_iter();
                warnings.extend(about.map(|warning| format!("stages.{}: {warning}", stage.info.name)));
            }
        }
        for unit in &self.0.units {
            let name = &unit.info.name;
            if !unit.passives.is_empty() && self.0.rules.max_buffs == Some(unit.passives.len()) {
                warnings
                    .insert(format!("units.{name}: its passives fill `rules.max_buffs`, so it can get no other buff"));
            }
            let lacks = |stat| unit.info.stats[stat] == 0 && !unit.growth.iter().any(|(grown, _)| *grown == stat);
            if lacks(Stat::Speed) && self.0.skill(unit.attack).range.is_some() {
                warnings.insert(format!("units.{name}: it has no `speed` to walk into range with"));
            }
            for skill in unit.skills().map(|index| self.0.skill(index)) {
                aimed(&skill.effects, &skill.target, &mut |kind, _| {
                    if let EffectKind::Damage { amount, .. }
                    | EffectKind::Heal(amount)
                    | EffectKind::Shield { amount, .. } = kind
                        && let Basis::Stat(stat) = amount.of
                        && amount.flat.is(0)
                        && amount.per_level == 0
                        && lacks(stat)
                    {
                        let skill = &skill.info.name;
                        let stat = Stat::NAMED[stat as usize].0;
                        warnings.insert(format!("units.{name}: `{skill}` is a percentage of `{stat}`, which it lacks"));
                    }
                });
            }
        }
        warnings.into_iter().collect()
    }
}

impl Tables {
    fn warnings_about_summons(&self) -> impl Iterator<Item = String> {
        let most = self.rules.max_summons.map_or(i64::MAX, |most| most as i64);
        let summons = |effect: &Effect| match &effect.kind {
            EffectKind::Summon(summon) if effect.gate.is_none() => match summon.count {
                Number::Fixed(count) => count,
                Number::Formula(_) => 1,
            },
            _ => 0,
        };
        let crowded = self.skills.iter().filter(move |skill| skill.effects.iter().map(summons).sum::<i64>() > most);
        crowded.map(|skill| format!("skills.{}: it summons more than `rules.max_summons` allows", skill.info.name))
    }

    /// What would be cut or ignored of a member of a line-up.
    pub(crate) fn warnings_about(&self, member: &Member) -> Vec<String> {
        let unit = self.unit(member.unit);
        let name = &unit.info.name;
        let mut warnings = Vec::new();
        let (mut stats, cut) = unit.stats_at(member.level, Edition::CURRENT);
        if let Some(value) = cut {
            warnings
                .push(format!("at level {}, a stat of `{name}` is {value}, which is cut to its limit", member.level));
        }
        if member.energy > unit.full_energy {
            warnings
                .push(format!("`{name}` has an `energy` of {}, which is cut to {}", member.energy, unit.full_energy));
        }
        member.stats.iter().for_each(|&(stat, value)| stats[stat] = value);
        // With a bonus, only the battle can tell. It has an event for that.
        if let Some(life) = member.life.filter(|&life| life > stats[Stat::Life] && !self.has_life_bonuses) {
            warnings.push(format!("`{name}` has a `life` of {life}, which is cut to {}", stats[Stat::Life]));
        }
        let name_of = |(table, index)| match table {
            TableKind::Skill => &self.skill(index).info.name,
            _ => &self.buff(index).info.name,
        };
        let owns = |(table, index)| match table {
            TableKind::Skill => unit.skills().any(|own| own == index) || self.form_skills.contains(&index),
            _ => unit.passives.contains(&index),
        };
        for &(entry, _) in &member.skill_levels {
            if !member.skill_levels.iter().any(|&(other, _)| name_of(other) == name_of(entry) && owns(other)) {
                warnings
                    .push(format!("`{name}` has no skill or passive `{}`, so its level is ignored", name_of(entry)));
            }
        }
        warnings
    }
}
