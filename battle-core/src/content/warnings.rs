//! What loads and plays, but is seldom what a designer meant.

use super::Content;
use super::effect::{Basis, Effect, EffectKind};
use super::selector::{Pick, Selector};
use crate::Stat;

/// Calls `visit` for each effect, also inside shots, with the selector that picks its targets.
fn aimed<'a>(effects: &'a [Effect], outer: &'a Selector, visit: &mut impl FnMut(&'a EffectKind, &'a Selector)) {
    for effect in effects {
        let selector = effect.target.as_ref().unwrap_or(outer);
        visit(&effect.kind, selector);
        if let EffectKind::Shot(shot) = &effect.kind {
            aimed(&shot.effects, selector, visit);
        }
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
                        if !selector.allies && selector.pick != Pick::Own =>
                    {
                        "it heals or shields enemies; give its `target` the `side` allies"
                    }
                    EffectKind::Revive(_) if !selector.dead => "it revives no one, because its `target` is not `dead`",
                    _ => return,
                };
                warnings.insert(format!("skills.{}: {warning}", skill.info.name));
            });
        }
        for unit in &self.0.units {
            let name = &unit.info.name;
            let lacks = |stat| unit.info.stats[stat] == 0 && !unit.growth.iter().any(|&(grown, _)| grown == stat);
            if lacks(Stat::Speed) && self.0.skill(unit.attack).range.is_some() {
                warnings.insert(format!("units.{name}: it has no `speed` to walk into range with"));
            }
            for skill in unit.skills().map(|index| self.0.skill(index)) {
                aimed(&skill.effects, &skill.target, &mut |kind, _| {
                    if let EffectKind::Damage { amount, .. }
                    | EffectKind::Heal(amount)
                    | EffectKind::Shield { amount, .. } = kind
                        && let Basis::Stat(stat) = amount.of
                        && (amount.flat, amount.per_level) == (0, 0)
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
