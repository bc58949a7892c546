//! A unit's turn: choose the skill, choose its target, walk into range, act.

use crate::basics::{Cause, EventKind, NEVER, State};
use crate::content::selector::Pick;
use crate::content::skill::SkillDef;
use crate::content::tags::{DISARM, FEAR, HELPLESS, ROOT, SILENCE};
use crate::content::trigger::TriggerEvent;
use crate::content::unit::UnitDef;
use crate::formula::Number;
use crate::rules::engine::Engine;
use crate::rules::status::triggers::Happening;
use crate::state::{Action, Motion, Slot, SlotSet, UsedSkill, Work};

/// The longest that a unit walks, or waits for a target, before it looks again.
pub(super) const LOOK_AGAIN_TICKS: i32 = 30;

impl Engine<'_> {
    #[inline(always)]
    pub(in crate::rules) fn act(&mut self, slot: Slot) {
        self.continue_action(slot);
        let clock = self.world.time.clock;
        let unit = &mut self.world[slot];
        if unit.action.is_some() || unit.think_at > clock {
            return;
        }
        if unit.is_under(HELPLESS | FEAR) || unit.hurt_until > clock {
            return self.be_hindered(slot);
        }
        let def = self.content.unit(unit.def);
        let is_silenced = unit.is_under(SILENCE);
        let is_entry = unit.turn == 0 && def.has_entry && !is_silenced;
        let (planned, turns) = match () {
            () if is_silenced => (def.attack, 1),
            () if def.has_conditions && !is_entry => self.next_turn(slot, def),
            () => (unit.planned, 1),
        };
        let unit = &mut self.world[slot];
        if clock < unit.ready_at
            && !is_entry
            && self.content.skill(unit.skill_in_form(self.content, planned)).range.is_none()
        {
            return unit.wait(clock, unit.ready_at);
        }
        self.pursue(slot, def, planned, turns, is_entry);
    }

    #[inline(never)]
    fn be_hindered(&mut self, slot: Slot) {
        let clock = self.world.time.clock;
        let unit = &mut self.world[slot];
        match () {
            () if unit.is_under(HELPLESS) => unit.think_at = NEVER,
            () if unit.hurt_until > clock => unit.think_at = unit.hurt_until,
            () => self.flee(slot),
        }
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
        self.world.note_change();
    }

    #[inline(never)]
    fn land_next_hit(&mut self, slot: Slot) {
        let Some(action) = &mut self.world[slot].action else { return };
        let skill = self.content.skill(action.skill);
        action.hits_done += 1;
        action.hits_left -= 1;
        action.due =
            action.start + skill.info.hits.get(usize::from(action.hits_done)).map_or(skill.length, |&hit| hit as i32);

        let Action { target, aim, hits_done, hits_left, ultimate, .. } = *action;
        let used = UsedSkill { skill: action.skill, level: action.level, is_attack: action.is_attack };
        let mut origin = self.world.origin_of(slot, used);
        origin.hit = hits_done;
        origin.blow.ultimate = ultimate;
        origin.trail.last = target;
        if hits_done > 1 {
            origin.trail = self.world[slot].trail;
        } else if !ultimate {
            self.change_energy(slot, self.content.rules.energy_per_action.into());
        }
        let roster = &self.world.roster;
        let is_there = if skill.target.dead {
            !roster.alive().contains(target)
        } else {
            roster.is_targetable(target) || target == slot
        };
        if !skill.target.is_single() {
            let targets = self.select(&skill.target, &origin, aim.0);
            let first = targets.iter().next().filter(|_| skill.target.pick != Pick::Area);
            self.apply(&skill.effects, &mut origin, targets, first.map_or(aim, |first| self.world.position(first)));
        } else if let Some(target) = if is_there { Some(target) } else { self.replace_target(slot, used, skill) } {
            self.apply_to_unit(&skill.effects, &mut origin, target, false);
        } else {
            self.apply(&skill.effects, &mut origin, SlotSet::EMPTY, aim);
        }
        if hits_left > 0 {
            self.world[slot].trail = origin.trail;
        }
    }

    /// The target fell during the wind-up: another will do, if it is within reach.
    #[inline(never)]
    fn replace_target(&mut self, slot: Slot, used: UsedSkill, skill: &SkillDef) -> Option<Slot> {
        self.aim(slot, used, skill, None).filter(|&other| self.gap(slot, other, used, skill) <= 0)
    }

    /// How much nearer `target` must come for `skill`.
    #[inline(always)]
    pub(in crate::rules) fn gap(&mut self, slot: Slot, target: Slot, used: UsedSkill, skill: &SkillDef) -> i32 {
        self.range(slot, target, used, skill)
            .map_or(0, |range| (self.world.x(target) - self.world.x(slot)).abs() - range)
    }

    #[inline(always)]
    fn range(&mut self, slot: Slot, target: Slot, used: UsedSkill, skill: &SkillDef) -> Option<i32> {
        Some(match skill.range.as_ref()? {
            Number::Fixed(range) => *range as i32,
            range => self.small(range, &self.world.origin_of(slot, used), target),
        })
    }

    /// Finds a target, and walks toward it, waits for its turn, or starts the skill, which uses up `turns`.
    #[inline(never)]
    fn pursue(&mut self, slot: Slot, def: &UnitDef, stated: u16, turns: u32, is_entry: bool) {
        let clock = self.world.time.clock;
        let used = self.world[slot].using(self.plan, def, stated);
        let skill = self.content.skill(used.skill);
        let Some(target) = self.aim(slot, used, skill, self.world[slot].target) else {
            return self.do_without_target(slot, def, used, turns, is_entry);
        };
        let range = self.range(slot, target, used, skill);
        let aim = self.world.position(target);
        let unit = &mut self.world[slot];
        unit.target = Some(target);
        let gap = range.map_or(0, |range| (aim.0 - unit.motion.x_at(clock)).abs() - range);
        if gap > 0 {
            return self.approach(slot, target, gap);
        }
        if !is_entry {
            if clock < unit.ready_at {
                return unit.wait(clock, unit.ready_at);
            }
            unit.ready_at = clock + unit.interval(def);
        }
        unit.turn += turns;
        unit.planned = def.turn(unit.turn).skill;
        if used.is_attack && unit.is_under(DISARM) {
            return unit.wait(clock, unit.ready_at.max(clock + 1));
        }
        let look = if used.is_attack { State::Attack } else { State::Cast };
        let hits_at_once = unit.begin(Action { look, ..Action::new(used, skill, clock, target, aim) });
        self.report(EventKind::Action, Some(slot), Some(target), 0, Cause::Skill(used.skill));
        self.tell_of_action(slot, target, used, false);
        if hits_at_once {
            self.continue_action(slot);
        }
    }

    #[inline(always)]
    pub(super) fn tell_of_action(&mut self, slot: Slot, target: Slot, used: UsedSkill, ultimate: bool) {
        self.world.note_change();
        if self.is_awaited(TriggerEvent::Act, slot) {
            let mut happening = Happening::new(TriggerEvent::Act, slot, target, 0);
            happening.blow.basic = used.is_attack;
            happening.blow.ultimate = ultimate;
            self.queue_triggers(&happening);
        }
    }

    /// A skill with no one to use it on gives way to the basic attack.
    #[inline(never)]
    fn do_without_target(&mut self, slot: Slot, def: &UnitDef, used: UsedSkill, turns: u32, is_entry: bool) {
        if used.is_attack {
            let clock = self.world.time.clock;
            self.world[slot].wait(clock, clock + LOOK_AGAIN_TICKS);
        } else {
            self.pursue(slot, def, def.attack, turns, is_entry);
        }
    }

    /// A random pick stays with `kept`: rolling again at every look would make a unit dither between targets.
    #[inline(always)]
    pub(super) fn aim(&mut self, slot: Slot, used: UsedSkill, skill: &SkillDef, kept: Option<Slot>) -> Option<Slot> {
        if !matches!(skill.target.pick, Pick::Random) {
            return self.choose(slot, &skill.target, |engine| engine.world.origin_of(slot, used));
        }
        let dice_before = self.world.dice.state();
        let target = self.choose_in_full(&skill.target, &self.world.origin_of(slot, used), kept);
        let has_kept = target.is_some() && self.world.dice.state() == dice_before;
        if !has_kept {
            self.world.budget.spend(Work::ChooseTarget);
        }
        target
    }

    /// Walks until the target could first be in range, allowing for its coming the other way.
    #[inline(never)]
    pub(super) fn approach(&mut self, slot: Slot, target: Slot, gap: i32) {
        let clock = self.world.time.clock;
        let unit = &self.world[slot];
        let speed = unit.speed();
        let was = (unit.walking, unit.facing);
        if speed == 0 || unit.is_under(ROOT) {
            return self.world[slot].wait(clock, clock + LOOK_AGAIN_TICKS / 2);
        }
        let toward = self.world.x(target);
        self.world[slot].face(clock, toward);
        let x = self.world.x(slot);
        let way = self.world[slot].facing;
        let other = &self.world[target];
        let oncoming = if other.walking && other.facing != way { other.speed() } else { 0 };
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
        let next_tick = self.world.time.clock + 1;
        let unit = &mut self.world[slot];
        unit.think_at = unit.think_at.min(next_tick);
        if unit.is_closing_in {
            unit.ultimate_retry_at = unit.ultimate_retry_at.min(next_tick);
        }
        self.world.pending.touched.insert(slot);
    }
}
