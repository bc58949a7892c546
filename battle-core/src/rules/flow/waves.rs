//! The flow of a stage: enter, fight, rest, and the end.

use crate::basics::{Cause, EventKind, NEVER, Outcome, Side, Stat, UnitId, share_of};
use crate::content::stage::Member;
use crate::content::trigger::TriggerEvent;
use crate::rules::engine::Engine;
use crate::rules::status::triggers::Happening;
use crate::state::{Motion, Phase, SideSet, Slot, SlotSet};

impl Engine<'_> {
    /// Lines up the present wave, and the heroes that are left, and starts them walking in.
    pub(crate) fn enter(&mut self) {
        let plan = self.plan;
        let wave = self.world.flow.wave;
        let clock = self.world.time.clock;
        let stage = plan.stage();
        let enemies = &plan.waves()[wave];
        self.world.roster.keep_only_heroes();
        self.world.firings.start_wave(plan.heroes().len());
        self.report(EventKind::Wave, None, None, wave as i64 + 1, Cause::Rules);

        let first_record = plan.heroes().len() + plan.waves()[..wave].iter().map(Vec::len).sum::<usize>();
        let teams = [(Side::Heroes, plan.heroes(), 0), (Side::Enemies, enemies.as_slice(), first_record)];
        let is_new = |side: Side| side == Side::Enemies || wave == 0;
        for (side, members, first_record) in teams {
            for (place, member) in members.iter().enumerate() {
                let slot = Slot::new(side, place);
                if is_new(side) {
                    self.place_member(slot, member, first_record + place);
                }
                self.walk_in(slot, member);
            }
        }
        self.world.flow.begin(Phase::Entering, clock + stage.enter_ticks + stage.ready_ticks);
        self.world.pending.touched = *self.world.roster.alive();
        if wave > 0 {
            // The heroes' buffs have lapsed.
            self.world.pending.stale_stats = *self.world.roster.alive();
        }
        self.settle_stats();

        // Life is set last, so that passives and auras count toward a full bar.
        for (side, members, _) in teams.into_iter().filter(|&(side, ..)| is_new(side)) {
            for (place, member) in members.iter().enumerate() {
                let slot = Slot::new(side, place);
                let full = self.world[slot].stats[Stat::Life];
                self.world[slot].life = member.life.map_or(full, |life| life.min(full));
                member
                    .life
                    .filter(|&life| life > full)
                    .into_iter()
                    .for_each(|life| self.report_cut(slot, life, Cause::Rules));
            }
        }
        self.world.note_change();
        self.settle_stats();
        if self.world.flow.phase_end == clock {
            self.start_fighting();
        }
    }

    /// Between fights, when no one can die and no trigger fires.
    fn settle_stats(&mut self) {
        self.world.pending.doomed = SlotSet::default();
        self.settle();
    }

    fn place_member(&mut self, slot: Slot, member: &Member, record: usize) {
        let def = self.content.unit(member.unit);
        let unit = self.world.vacate(slot);
        let (base, cut) = def.stats_at(member.level, self.edition);
        unit.base = base;
        member.stats.iter().for_each(|&(stat, value)| unit.base[stat] = value);
        unit.become_kind(self.content, member.unit, member.level as u16);
        unit.id = UnitId(record as u32 + 1);
        unit.record = record as u16;
        unit.energy = member.energy.min(def.full_energy);
        unit.has_stated_levels = !member.skill_levels.is_empty();
        self.world.roster.set_alive(slot);
        let excess_energy = (member.energy > def.full_energy).then_some(member.energy.into());
        cut.into_iter().chain(excess_energy).for_each(|wanted| self.report_cut(slot, wanted, Cause::Rules));
    }

    fn walk_in(&mut self, slot: Slot, member: &Member) {
        let stage = self.plan.stage();
        let forward = slot.side().forward();
        let clock = self.world.time.clock;
        let behind_centre = stage.width / 2 - forward * self.content.unit(member.unit).position;
        let (x, y) = member.post.unwrap_or((behind_centre, stage.lanes[slot.place() % stage.lanes.len()]));
        let alive = self.world.roster.alive().contains(slot);
        let unit = &mut self.world[slot];
        unit.motion = Motion::standing(x);
        unit.y = y;
        unit.facing = forward;
        if alive {
            unit.motion = Motion {
                from: x - forward * stage.enter_distance,
                to: x,
                start: clock,
                end: clock + stage.enter_ticks,
            };
            unit.walking = stage.enter_ticks > 0;
            unit.action = None;
            unit.turn = 0;
            unit.state_since = clock;
            unit.planned = self.content.unit(unit.def).turn(0).skill;
            // Their clocks start with the fight.
            self.give_passives(slot, clock + stage.enter_ticks + stage.ready_ticks, true);
        }
    }

    /// A tick between fights: units only finish walking, or recovering from their last blow.
    #[inline(never)]
    pub(in crate::rules) fn tick_between_fights(&mut self, due: SlotSet) {
        let clock = self.world.time.clock;
        for slot in due.iter() {
            let unit = &mut self.world[slot];
            unit.walking &= clock < unit.motion.end;
            unit.action.take_if(|action| action.due <= clock);
            self.reschedule(slot);
        }
        if clock >= self.world.flow.phase_end {
            if self.world.flow.phase == Phase::Resting { self.next_wave() } else { self.start_fighting() }
        }
    }

    fn start_fighting(&mut self) {
        let rules = &self.content.rules;
        let clock = self.world.time.clock;
        self.world.flow.begin(Phase::Fighting, clock + self.world.flow.time_left);
        for slot in self.world.roster.alive().iter() {
            let def = |slot: Slot| self.content.unit(self.world[slot].def);
            let order = |slot: Slot| (if rules.order_by_weight { -def(slot).weight } else { 0 }, slot.place());
            let rivals =
                if rules.order_gap == 0 { SideSet::default() } else { self.world.roster.alive().on(slot.side()) };
            let ahead = rivals.iter().filter(|&other| order(other) < order(slot)).count();
            let wait = if rules.wait_first_interval { self.interval(slot) } else { 1 };
            let unit = &mut self.world[slot];
            unit.ready_at = clock + wait + rules.order_gap * ahead as i32;
            unit.think_at = clock + 1;
            self.reschedule(slot);
        }
        if self.world.auras.next_look != NEVER || self.has_moving_auras() {
            self.world.auras.next_look = clock + 1;
        }
        let waiting = self.world.roster.alive().filter(|slot| self.is_awaited(TriggerEvent::Wave, slot));
        if !waiting.is_empty() {
            for slot in self.world.in_turn(waiting) {
                self.queue_triggers(&Happening::new(TriggerEvent::Wave, slot, slot, 0));
            }
            self.settle();
            self.check_for_end();
        }
    }

    #[inline(never)]
    pub(in crate::rules) fn check_for_end(&mut self) {
        let standing =
            |side| self.world.roster.alive().on(side).iter().any(|slot| self.world[slot].keeps_side_standing);
        let last_wave = self.world.flow.wave + 1 == self.plan.waves().len();
        let has_heroes = || self.world.roster.alive().on(Side::Heroes).iter().any(|slot| !self.world[slot].summoned);
        match (standing(Side::Heroes), standing(Side::Enemies)) {
            (true, false) if last_wave => self.end(Outcome::Win),
            (false, false) if last_wave => self.end(self.content.rules.double_wipe),
            (false, _) => self.end(Outcome::Loss),
            // Summons do not come to the next wave.
            (true, false) if !has_heroes() => self.end(Outcome::Loss),
            _ if self.world.time.clock >= self.world.flow.phase_end => self.end(Outcome::TimeOut),
            (true, false) => self.rest(),
            (true, true) => {}
        }
    }

    fn rest(&mut self) {
        self.stop_fighting(Phase::Resting);
        self.world.flow.phase_end = self.world.time.clock + self.plan.stage().rest_ticks;
    }

    fn next_wave(&mut self) {
        let stage = self.plan.stage();
        for slot in self.world.roster.alive().on(Side::Heroes).filter(|slot| !self.world[slot].summoned).iter() {
            let recovered = share_of(self.world[slot].stats[Stat::Life], stage.recover_life);
            self.heal(None, slot, recovered, Cause::Rules);
            self.change_energy(slot, stage.recover_energy.into());
        }
        self.world.flow.wave += 1;
        self.enter();
    }

    pub(in crate::rules) fn end(&mut self, outcome: Outcome) {
        self.stop_fighting(Phase::Over(outcome));
        self.report(EventKind::End, None, None, self.world.stars(self.plan).into(), Cause::Rules);
    }

    /// Ends the fighting: shots vanish, buffs lapse, and actions play out with no further hit.
    fn stop_fighting(&mut self, phase: Phase) {
        let clock = self.world.time.clock;
        if self.world.flow.phase == Phase::Fighting {
            self.world.flow.time_left = self.world.flow.phase_end - clock;
        }
        self.world.props.clear_shots();
        self.world.flow.phase = phase;
        self.world.time.freeze = None;
        self.world.auras.next_look = NEVER;
        self.world.pending.touched = SlotSet::default();
        for slot in self.world.roster.alive().iter() {
            self.lapse_buffs(slot);
            self.end_shields(slot, NEVER);
            let unit = &mut self.world[slot];
            unit.halt(clock);
            unit.controls = 0;
            unit.hurt_until = 0;
            unit.ultimate_ordered = false;
            unit.is_closing_in = false;
            unit.has_absorbing_buff = false;
            unit.target = None;
            if let Some(action) = &mut unit.action {
                let skill = self.content.skill(action.skill);
                action.hits_done = skill.info.hits.len() as u8;
                action.hits_left = 0;
                action.due = action.start + skill.length;
            }
            self.reschedule(slot);
        }
    }
}
