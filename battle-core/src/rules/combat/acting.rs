//! A unit's turn: choose the skill, choose its target, walk into range, act.

use crate::basics::{Cause, EventKind, NEVER, State};
use crate::content::Stat;
use crate::content::selector::{Pick, Selector};
use crate::content::skill::SkillDef;
use crate::content::tags::{DISARM, HELPLESS, ROOT, SILENCE};
use crate::content::unit::UnitDef;
use crate::rules::engine::Engine;
use crate::state::{Action, Motion, Origin, SideSet, Slot};

/// The longest that a unit walks, or waits for a target, before it looks again.
const LOOK_AGAIN_TICKS: i32 = 30;

impl Engine<'_> {
    #[inline(always)]
    pub(in crate::rules) fn act(&mut self, slot: Slot) {
        self.continue_action(slot);
        let clock = self.world.time.clock;
        let unit = &mut self.world[slot];
        if unit.action.is_some() || unit.think_at > clock {
            return;
        }
        if unit.is_under(HELPLESS) || unit.hurt_until > clock {
            unit.think_at = if unit.is_under(HELPLESS) { NEVER } else { unit.hurt_until };
            return;
        }
        let def = self.content.unit(unit.def);
        let planned = if unit.is_under(SILENCE) { def.attack } else { unit.planned };
        let is_entry = unit.turn == 0 && def.has_entry && !unit.is_under(SILENCE);
        if clock < unit.ready_at && !is_entry && self.content.skill(planned).range.is_none() {
            return unit.wait(clock, unit.ready_at);
        }
        self.pursue(slot, def, planned, is_entry);
    }

    pub(in crate::rules) fn interval(&self, slot: Slot) -> i32 {
        self.world[slot].interval(self.content.unit(self.world[slot].def))
    }

    /// Lands the hits of the present action that are due, and ends it on time.
    #[inline(always)]
    pub(in crate::rules) fn continue_action(&mut self, slot: Slot) {
        let clock = self.world.time.clock;
        while let Some(action) = self.world[slot].action.as_ref().filter(|action| action.due <= clock) {
            if action.hits_left == 0 {
                return self.end_action(slot, clock);
            }
            self.land_next_hit(slot);
        }
    }

    /// Ends an action, finished or not. The unit may do something else from `free_at`.
    pub(in crate::rules) fn end_action(&mut self, slot: Slot, free_at: i32) {
        let Some(action) = self.world[slot].action.take() else { return };
        if action.ultimate {
            self.world[slot].ready_at = self.world.time.clock + self.interval(slot);
            self.world.time.freeze.take_if(|freeze| freeze.caster == slot);
        }
        self.world[slot].think_at = free_at;
    }

    #[inline(never)]
    fn land_next_hit(&mut self, slot: Slot) {
        let Some(action) = &mut self.world[slot].action else { return };
        let skill = self.content.skill(action.skill);
        action.hits_done += 1;
        action.hits_left -= 1;
        action.due =
            action.start + skill.info.hits.get(usize::from(action.hits_done)).map_or(skill.length, |&hit| hit as i32);

        let Action { target, aim, .. } = *action;
        let origin = Origin::new(slot, Cause::Skill(action.skill));
        if action.hits_done == 1 && !action.ultimate {
            self.change_energy(slot, self.content.rules.energy_per_action.into());
        }
        let targets = if !skill.target.is_single() {
            self.select(slot, &skill.target, aim.0)
        } else if self.world.roster.alive().contains(target) != skill.target.dead {
            SideSet::of(target)
        } else {
            // The target fell during the wind-up: another will do, if it is within reach.
            self.choose(slot, &skill.target)
                .filter(|&other| self.gap(slot, other, skill) <= 0)
                .map(SideSet::of)
                .unwrap_or_default()
        };
        let first = targets.iter().next().filter(|_| skill.target.pick != Pick::Area);
        self.apply(&skill.effects, &origin, targets, first.map_or(aim, |first| self.world.position(first)));
    }

    /// How much nearer `target` must come for `skill`.
    pub(in crate::rules) fn gap(&self, slot: Slot, target: Slot, skill: &SkillDef) -> i32 {
        skill.gap(|| self.world.x(target) - self.world.x(slot))
    }

    /// Finds a target, and walks toward it, waits for its turn, or starts the skill.
    #[inline(never)]
    fn pursue(&mut self, slot: Slot, def: &UnitDef, index: u16, is_entry: bool) {
        let clock = self.world.time.clock;
        let skill = self.content.skill(index);
        let Some(target) = self.aim(slot, &skill.target) else {
            return self.do_without_target(slot, def, index, is_entry);
        };
        let aim = self.world.position(target);
        let unit = &mut self.world[slot];
        unit.target = Some(target);
        let gap = skill.gap(|| aim.0 - unit.motion.x_at(clock));
        if gap > 0 {
            return self.approach(slot, target, gap);
        }
        if !is_entry {
            if clock < unit.ready_at {
                return unit.wait(clock, unit.ready_at);
            }
            unit.ready_at = clock + unit.interval(def);
        }
        unit.turn += 1;
        unit.planned = def.skill_for_turn(unit.turn);
        if index == def.attack && unit.is_under(DISARM) {
            return unit.wait(clock, unit.ready_at.max(clock + 1));
        }
        let look = if index == def.attack { State::Attack } else { State::Cast };
        let hits_at_once = unit.begin(Action { look, ..Action::new(index, skill, clock, target, aim) });
        self.report(EventKind::Action, Some(slot), Some(target), 0, Cause::Skill(index));
        if hits_at_once {
            self.continue_action(slot);
        }
    }

    /// A skill with no one to use it on gives way to the basic attack.
    #[inline(never)]
    fn do_without_target(&mut self, slot: Slot, def: &UnitDef, skill: u16, is_entry: bool) {
        if skill == def.attack {
            let clock = self.world.time.clock;
            self.world[slot].wait(clock, clock + LOOK_AGAIN_TICKS);
        } else {
            self.pursue(slot, def, def.attack, is_entry);
        }
    }

    #[inline(always)]
    fn aim(&mut self, slot: Slot, selector: &Selector) -> Option<Slot> {
        // Rolling again at every look would make a unit dither between targets.
        if selector.pick == Pick::Random
            && let Some(kept) =
                self.world[slot].target.filter(|&kept| self.world.candidates(slot, selector).contains(kept))
        {
            return Some(kept);
        }
        self.choose(slot, selector)
    }

    /// Walks until the target could first be in range, allowing for its coming the other way.
    #[inline(never)]
    fn approach(&mut self, slot: Slot, target: Slot, gap: i32) {
        let clock = self.world.time.clock;
        let unit = &self.world[slot];
        let speed = unit.stats[Stat::Speed];
        let was = (unit.walking, unit.facing);
        if speed == 0 || unit.is_under(ROOT) {
            return self.world[slot].wait(clock, clock + LOOK_AGAIN_TICKS / 2);
        }
        let toward = self.world.x(target);
        self.world[slot].face(clock, toward);
        let x = self.world.x(slot);
        let way = self.world[slot].facing;
        let other = &self.world[target];
        let oncoming = if other.walking && other.facing != way { other.stats[Stat::Speed] } else { 0 };
        let ticks = ((gap - 1) / (speed + oncoming) + 1).min(LOOK_AGAIN_TICKS);
        let unit = &mut self.world[slot];
        unit.motion = Motion { from: x, to: x + way * (speed * ticks).min(gap), start: clock, end: clock + ticks };
        unit.walking = true;
        unit.think_at = clock + ticks;
        if was != (true, way) {
            self.alert_pursuers(slot);
        }
    }

    /// Has those who wait for or walk toward `target` look again on the next tick.
    pub(in crate::rules) fn alert_pursuers(&mut self, target: Slot) {
        for slot in self.world.roster.alive().filter(|slot| self.world[slot].target == Some(target)).iter() {
            self.look_again(slot);
        }
    }

    pub(in crate::rules) fn look_again(&mut self, slot: Slot) {
        self.world[slot].think_at = self.world[slot].think_at.min(self.world.time.clock + 1);
        self.world.pending.touched.insert(slot);
    }
}
