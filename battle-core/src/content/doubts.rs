//! What loads and plays, but is seldom what a designer meant.

use super::Content;
use super::effect::{Basis, Deed, Effect};
use super::selector::{Pick, Selector};
use crate::Stat;

/// Calls `visit` for each effect, also inside shots, with the selector that picks its targets.
fn aimed<'a>(effects: &'a [Effect], outer: &'a Selector, visit: &mut impl FnMut(&'a Deed, &'a Selector)) {
    for effect in effects {
        let selector = effect.target.as_ref().unwrap_or(outer);
        visit(&effect.deed, selector);
        if let Deed::Shot(shot) = &effect.deed {
            aimed(&shot.effects, selector, visit);
        }
    }
}

impl Content {
    /// Likely mistakes, such as a heal that is aimed at enemies. Each starts with its path in the file.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = std::collections::BTreeSet::new();
        for skill in &self.0.skills {
            aimed(&skill.effects, &skill.target, &mut |deed, selector| {
                let doubt = match deed {
                    Deed::Heal(_) | Deed::Shield { .. } if !selector.allies && selector.pick != Pick::Own => {
                        "it heals or shields enemies; give its `target` the `side` allies"
                    }
                    Deed::Revive(_) if !selector.dead => "it revives no one, because its `target` is not `dead`",
                    _ => return,
                };
                warnings.insert(format!("skills.{}: {doubt}", skill.info.name));
            });
        }
        for unit in &self.0.units {
            let name = &unit.info.name;
            let lacks = |stat| unit.info.stats[stat] == 0 && !unit.growth.iter().any(|&(grown, _)| grown == stat);
            if lacks(Stat::Speed) && self.0.skill(unit.attack).range.is_some() {
                warnings.insert(format!("units.{name}: it has no `speed` to walk into range with"));
            }
            for skill in unit.skills().map(|index| self.0.skill(index)) {
                aimed(&skill.effects, &skill.target, &mut |deed, _| {
                    if let Deed::Damage { amount, .. } | Deed::Heal(amount) | Deed::Shield { amount, .. } = deed
                        && let Basis::Stat(stat) = amount.of
                        && (amount.flat, amount.per_level) == (0, 0)
                        && lacks(stat)
                    {
                        let (skill, stat) = (&skill.info.name, Stat::NAMED[stat as usize].0);
                        warnings.insert(format!("units.{name}: `{skill}` is a percentage of `{stat}`, which it lacks"));
                    }
                });
            }
        }
        warnings.into_iter().collect()
    }
}
