//! A unit's turn: choose the skill, choose its target, walk into range, act.

use super::effects::Origin;
use super::event::{Cause, Event, EventKind};
use super::roster::{Slot, Squad};
use super::unit::{Action, Motion, State, Unit};
use super::{Engine, NEVER};
use crate::Stat;
use crate::content::selector::{Pick, Selector};
use crate::content::skill::SkillDef;
use crate::content::tags::{DISARM, HELPLESS, ROOT, SILENCE};
use crate::content::unit::UnitDef;
use crate::form::WHOLE_PERCENT;

/// The longest that a unit walks, or waits for a target, before it looks again.
const PATIENCE: i32 = 30;

impl Unit {
    /// Ticks from the start of one of its actions to the next.
    #[inline(always)]
    fn interval(&self, def: &UnitDef) -> i32 {
        match self.stats[Stat::Haste] {
            0 => def.interval,
            haste => {
                (i64::from(def.interval) * i64::from(WHOLE_PERCENT) / i64::from(WHOLE_PERCENT + haste)).max(1) as i32
            }
        }
    }

    #[inline(always)]
    pub(super) fn stop_walking(&mut self, clock: i32) {
        if self.walking {
            self.halt(clock);
        }
    }

    #[inline(always)]
    fn wait(&mut self, clock: i32, until: i32) {
        self.stop_walking(clock);
        self.think_at = until;
    }

    #[inline(always)]
    fn face(&mut self, clock: i32, x: i32) {
        let way = (x - self.motion.x_at(clock)).signum();
        if way != 0 {
            self.facing = way;
        }
    }

    /// Stops, turns to `action`'s aim and starts on it. Says whether its first hit falls at once.
    #[inline(always)]
    pub(super) fn begin(&mut self, action: Action) -> bool {
        self.stop_walking(action.start);
        self.face(action.start, action.aim.0);
        (self.action, self.target) = (Some(action), None);
        action.due == action.start
    }
}

impl Action {
    /// The skill `def`, whose index is `skill`, starting now. It is no ultimate, and shown as a cast.
    #[inline(always)]
    pub(super) fn new(skill: u16, def: &SkillDef, clock: i32, target: Slot, aim: (i32, i32)) -> Self {
        let (hits_left, due) = (def.info.hits.len() as u8, clock + def.info.hits[0] as i32);
        Self { skill, start: clock, hits_done: 0, hits_left, look: State::Cast, target, aim, ultimate: false, due }
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub(super) fn act(&mut self, slot: Slot) {
        self.carry_on(slot);
        let clock = self.world.clock;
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

    pub(super) fn interval(&self, slot: Slot) -> i32 {
        self.world[slot].interval(self.content.unit(self.world[slot].def))
    }

    /// Lands the hits of the present action that are due, and ends it on time.
    #[inline(always)]
    pub(super) fn carry_on(&mut self, slot: Slot) {
        let clock = self.world.clock;
        while let Some(action) = self.world[slot].action.as_ref().filter(|action| action.due <= clock) {
            if action.hits_left == 0 {
                return self.end_action(slot, clock);
            }
            self.hit(slot);
        }
    }

    /// Ends an action, finished or not. The unit may do something else from `free_at`.
    #[inline]
    pub(super) fn end_action(&mut self, slot: Slot, free_at: i32) {
        let Some(action) = self.world[slot].action.take() else { return };
        if action.ultimate {
            self.world[slot].ready_at = self.world.clock + self.interval(slot);
            self.world.freeze.take_if(|freeze| freeze.caster == slot);
        }
        self.world[slot].think_at = free_at;
    }

    #[inline(never)]
    fn hit(&mut self, slot: Slot) {
        let Some(action) = &mut self.world[slot].action else { return };
        let skill = self.content.skill(action.skill);
        (action.hits_done, action.hits_left) = (action.hits_done + 1, action.hits_left - 1);
        action.due =
            action.start + skill.info.hits.get(usize::from(action.hits_done)).map_or(skill.length, |&hit| hit as i32);

        let Action { target, aim, .. } = *action;
        let origin = Origin::new(slot, Cause::Skill(action.skill));
        if action.hits_done == 1 && !action.ultimate {
            self.gain_energy(slot, self.content.rules.energy_per_action.into());
        }
        let targets = if !skill.target.is_single() {
            self.select(slot, &skill.target, aim.0)
        } else if self.world.alive.contains(target) != skill.target.dead {
            Squad::of(target)
        } else {
            // The target fell during the wind-up: another will do, if it is within reach.
            self.choose(slot, &skill.target)
                .filter(|&other| self.gap(slot, other, skill) <= 0)
                .map(Squad::of)
                .unwrap_or_default()
        };
        let first = targets.iter().next().filter(|_| skill.target.pick != Pick::Area);
        self.apply(&skill.effects, &origin, targets, first.map_or(aim, |first| self.world.position(first)));
    }

    /// How much nearer `target` must come for `skill`.
    pub(super) fn gap(&self, slot: Slot, target: Slot, skill: &SkillDef) -> i32 {
        skill.gap(|| self.world.x(target) - self.world.x(slot))
    }

    /// Finds a target, and walks toward it, waits for its turn, or starts the skill.
    #[inline(never)]
    fn pursue(&mut self, slot: Slot, def: &UnitDef, index: u16, is_entry: bool) {
        let (clock, tick, skill) = (self.world.clock, self.world.tick, self.content.skill(index));
        let Some(target) = self.aim(slot, &skill.target) else {
            return self.do_without_target(slot, def, index, is_entry);
        };
        let units = &mut self.world.units[..];
        let (id, other) = (units[slot.index()].id, &units[target.index()]);
        let aim = (other.motion.x_at(clock), other.y);
        let event = Event::new(tick, EventKind::Action, id, Some(other), 0, Cause::Skill(index));

        let unit = &mut units[slot.index()];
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
        self.events.push(event);
        if hits_at_once {
            self.carry_on(slot);
        }
    }

    /// A skill with no one to use it on gives way to the basic attack.
    #[cold]
    #[inline(never)]
    fn do_without_target(&mut self, slot: Slot, def: &UnitDef, skill: u16, is_entry: bool) {
        if skill == def.attack {
            let clock = self.world.clock;
            self.world[slot].wait(clock, clock + PATIENCE);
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
        let (clock, unit) = (self.world.clock, &self.world[slot]);
        let (speed, was) = (unit.stats[Stat::Speed], (unit.walking, unit.facing));
        if speed == 0 || unit.is_under(ROOT) {
            return self.world[slot].wait(clock, clock + PATIENCE / 2);
        }
        let toward = self.world.x(target);
        self.world[slot].face(clock, toward);
        let (x, way, other) = (self.world.x(slot), self.world[slot].facing, &self.world[target]);
        let oncoming = if other.walking && other.facing != way { other.stats[Stat::Speed] } else { 0 };
        let ticks = ((gap - 1) / (speed + oncoming) + 1).min(PATIENCE);
        let unit = &mut self.world[slot];
        unit.motion = Motion { from: x, to: x + way * (speed * ticks).min(gap), start: clock, end: clock + ticks };
        (unit.walking, unit.think_at) = (true, clock + ticks);
        if was != (true, way) {
            self.alert_pursuers(slot);
        }
    }

    /// Has those who wait for or walk toward `target` look again on the next tick.
    pub(super) fn alert_pursuers(&mut self, target: Slot) {
        for slot in self.world.alive.filter(|slot| self.world[slot].target == Some(target)).iter() {
            self.look_again(slot);
        }
    }

    pub(super) fn look_again(&mut self, slot: Slot) {
        self.world[slot].think_at = self.world[slot].think_at.min(self.world.clock + 1);
        self.world.touched.insert(slot);
    }
}
