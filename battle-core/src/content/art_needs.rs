//! Which pictures a content can show.

use std::collections::{BTreeMap, BTreeSet};

use super::effect::{Effect, EffectKind};
use super::tags::{AIRBORNE, FREEZE, STAGGER, STUN, Tags};
use super::unit::UnitDef;
use super::{Clip, Content, Label, Tables};
use crate::State;
use crate::form::{Entry, TableKind};

/// An action of some art that a battle can show.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ArtNeed<'a> {
    /// What shows it, such as `units.knight`.
    pub owner: String,
    /// The art's name.
    pub art: &'a Label,
    /// The state that it shows; none for a shot or a visual.
    pub state: Option<State>,
    /// The part of the art's file.
    pub clip: Clip<'a>,
}

/// A unit in one of its guises: its own, one that a stage gives it, or a form.
pub(super) struct Guise<'a> {
    pub unit: &'a UnitDef,
    pub art: &'a Label,
    pub attack: u16,
    pub skills: Vec<u16>,
}

impl Content {
    /// Whether it has a `look`.
    pub fn has_look(&self) -> bool {
        self.0.look.is_stated
    }

    /// The file that the content names for an art.
    pub fn art_file(&self, art: &str) -> Option<&Label> {
        self.0.look.file_of(art)
    }

    /// The part of an art's file that shows `action`.
    pub fn clip<'a>(&'a self, art: &str, action: &'a Label) -> Clip<'a> {
        self.0.look.clip(art, action)
    }

    /// Each state that a unit can be in, and each shot and visual. The actions of skills are for
    /// [`check_hit_times`](Content::check_hit_times).
    pub fn art_needs(&self) -> Vec<ArtNeed<'_>> {
        let tables = &*self.0;
        let controls = tables.buffs.iter().fold(0, |all, buff| all | buff.controls);
        let imposed = Tags::from(controls | if tables.rules.hurt_share.is_some() { STAGGER } else { 0 });
        let states = [
            (State::Idle, 0),
            (State::Walk, 0),
            (State::Hurt, STAGGER),
            (State::Stunned, STUN),
            (State::Frozen, FREEZE),
            (State::Airborne, AIRBORNE),
            (State::Dead, 0),
        ];
        let mut needs = Vec::new();
        for Guise { unit, art, .. } in tables.guises() {
            let is_possible = |cause: u16| cause == 0 || Tags::from(cause) & imposed & !unit.immune != 0;
            needs.extend(states.iter().filter(|(_, cause)| is_possible(*cause)).map(|&(state, _)| ArtNeed {
                owner: format!("units.{}", unit.info.name),
                art,
                state: Some(state),
                clip: self.clip(art, &tables.state_actions[state as usize]),
            }));
        }
        for skill in &tables.skills {
            tables.add_props(&format!("skills.{}", skill.info.name), &skill.effects, &mut needs);
        }
        for buff in &tables.buffs {
            let ticked = buff.periodic.iter().map(|periodic| &periodic.effects);
            for effects in ticked.chain(buff.triggers.iter().map(|trigger| &trigger.effects)) {
                tables.add_props(&format!("buffs.{}", buff.info.name), effects, &mut needs);
            }
        }
        needs
    }
}

impl Tables {
    fn add_props<'a>(&'a self, owner: &str, effects: &'a [Effect], needs: &mut Vec<ArtNeed<'a>>) {
        for effect in effects {
            let (art, inner): (_, [&[Effect]; 2]) = match &effect.kind {
                EffectKind::Shot(shot) => (Some(&shot.art), [&shot.effects, &[]]),
                EffectKind::Show(visual) => (Some(&visual.art), [&[], &[]]),
                EffectKind::Group(group) => (None, [&group.effects, &group.otherwise]),
                _ => continue,
            };
            if let Some(art) = art.filter(|art| !art.is_empty()) {
                needs.push(ArtNeed { owner: owner.into(), art, state: None, clip: self.look.default_clip(art) });
            }
            inner.into_iter().for_each(|effects| self.add_props(owner, effects, needs));
        }
    }

    pub(super) fn guises(&self) -> Vec<Guise<'_>> {
        let mut skins = BTreeMap::<u16, Vec<&Label>>::new();
        for member in self.stages.iter().flat_map(|stage| stage.heroes.iter().chain(&stage.waves).flatten()) {
            skins.entry(member.unit).or_default().extend(&member.art);
        }
        let has_forms = self.buffs.iter().any(|buff| buff.shape.is_some());
        let mut guises = Vec::new();
        for (unit, index) in self.units.iter().zip(0..) {
            let forms = if has_forms { self.buffs_within_reach(index) } else { Vec::new() };
            for art in [&unit.info.art].into_iter().chain(skins.remove(&index).unwrap_or_default()) {
                guises.push(Guise { unit, art, attack: unit.attack, skills: unit.skills().collect() });
                for shape in forms.iter().filter_map(|&buff| self.buff(buff).shape.as_ref()) {
                    let replaced = |skill: u16| {
                        let by_role = [(Some(unit.attack), shape.attack), (unit.ultimate, shape.ultimate)];
                        let by_role = by_role.into_iter().find_map(|(old, new)| new.filter(|_| old == Some(skill)));
                        by_role
                            .or(shape.skills.iter().find(|(old, _)| *old == skill).map(|&(_, new)| new))
                            .unwrap_or(skill)
                    };
                    let skills = unit.skills().map(replaced).chain(shape.ultimate).collect();
                    guises.push(Guise {
                        unit,
                        art: shape.art.as_ref().unwrap_or(art),
                        attack: replaced(unit.attack),
                        skills,
                    });
                }
            }
        }
        guises
    }

    /// The harmless buffs that a unit's own skills and passives lead to: those that it may well give to itself.
    fn buffs_within_reach(&self, unit: u16) -> Vec<u16> {
        let mut open = vec![(TableKind::Unit, unit)];
        let mut reached = BTreeSet::<Entry>::new();
        while let Some(entry) = open.pop() {
            let named = self.named_by(Some(entry)).filter(|&(table, _)| table != TableKind::Unit);
            open.extend(named.filter(|&entry| reached.insert(entry)));
        }
        let buffs = reached.into_iter().filter(|&(table, _)| table == TableKind::Buff).map(|(_, index)| index);
        buffs.filter(|&buff| self.buff(buff).controls & super::tags::HARMFUL == 0).collect()
    }
}
