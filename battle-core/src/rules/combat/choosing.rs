//! Which skill a unit uses next: by its lists, its form and its levels.

use crate::basics::Cause;
use crate::content::Tables;
use crate::content::selector::Selector;
use crate::content::tags::CHARM;
use crate::content::unit::{Turn, UnitDef};
use crate::matchup::Plan;
use crate::rules::context::Context;
use crate::rules::engine::Engine;
use crate::state::{Action, Origin, Slot, Unit, UsedSkill, World};

impl Unit {
    /// What it uses where its lists say `stated`.
    #[inline(always)]
    pub(in crate::rules) fn skill_in_form(&self, content: &Tables, stated: u16) -> u16 {
        let Some(shape) = self.form.and_then(|form| content.buff(form).shape.as_ref()) else { return stated };
        let def = content.unit(self.def);
        let listed = shape.skills.iter().find(|&&(old, _)| old == stated).map(|&(_, new)| new);
        let attack = shape.attack.filter(|_| stated == def.attack);
        listed.or(attack).or(shape.ultimate.filter(|_| Some(stated) == def.ultimate)).unwrap_or(stated)
    }

    /// That of the first of `causes` that its line-up names.
    #[inline(always)]
    pub(in crate::rules) fn level_of<const N: usize>(&self, plan: &Plan, causes: [Cause; N]) -> u16 {
        if !self.has_stated_levels {
            return self.skill_level;
        }
        causes.into_iter().find_map(|cause| plan.stated_level(self.record, cause)).unwrap_or(self.skill_level)
    }

    #[inline(always)]
    pub(in crate::rules) fn using(&self, plan: &Plan, def: &UnitDef, stated: u16) -> UsedSkill {
        let skill = self.skill_in_form(&plan.content.0, stated);
        UsedSkill {
            skill,
            level: self.level_of(plan, [skill, stated].map(Cause::Skill)),
            is_attack: stated == def.attack,
        }
    }
}

impl World {
    /// For a skill that a unit starts now.
    #[inline(always)]
    pub(in crate::rules) fn origin_of(&self, slot: Slot, used: UsedSkill) -> Origin {
        let mut origin = Origin::new(slot, Cause::Skill(used.skill), used.level);
        origin.charmed = self[slot].is_under(CHARM);
        origin.blow.basic = used.is_attack;
        origin
    }

    /// The radius of an area in the action that a unit is in.
    pub(crate) fn reach_of(&self, plan: &Plan, slot: Slot, action: &Action, area: &Selector) -> i32 {
        let origin = Origin::new(slot, Cause::Skill(action.skill), action.level);
        area.radius.value(&Context::new(plan, self, &origin, action.target)) as i32
    }
}

impl Engine<'_> {
    /// The next skill of a unit whose lists have conditions, and how many turns that uses up.
    #[inline(never)]
    pub(super) fn next_turn(&mut self, slot: Slot, def: &UnitDef) -> (u16, u32) {
        if let Some(urgent) = def.priority.iter().find(|turn| self.is_due(slot, def, turn)) {
            return (urgent.skill, 0);
        }
        let first = self.world[slot].turn;
        let turns = (def.opening.len() + def.rotation.len()) as u32;
        let due = (0..turns).find(|passed| self.is_due(slot, def, def.turn(first + passed)));
        due.map_or((def.attack, 1), |passed| (def.turn(first + passed).skill, passed + 1))
    }

    fn is_due(&mut self, slot: Slot, def: &UnitDef, turn: &Turn) -> bool {
        let origin = self.world.origin_of(slot, self.world[slot].using(self.plan, def, turn.skill));
        let enemies = self.world.roster.targetable_on(self.context(&origin, slot).own_side().other()).without(slot);
        let nearest = self.world.nearest(enemies, self.world.x(slot));
        self.holds(turn.condition.as_deref(), &origin, nearest.unwrap_or(slot))
    }
}
