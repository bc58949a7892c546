//! The flow of a stage: enter, fight, rest, and the end.

use crate::basics::{Cause, EventKind, NEVER, Outcome, Side, UnitId, share_of};
use crate::content::Stat;
use crate::content::stage::Member;
use crate::rules::engine::Engine;
use crate::state::{Motion, Phase, SideSet, Slot, SlotSet, Unit};

impl Engine<'_> {
    /// Lines up the present wave, and the heroes that are left, and starts them walking in.
    pub(crate) fn enter(&mut self) {
        let plan = self.plan;
        let wave = self.world.flow.wave;
        let clock = self.world.time.clock;
        let stage = plan.stage();
        let enemies = &plan.waves()[wave];
        self.world.roster.keep_only_heroes();
        self.report(EventKind::Wave, None, None, wave as i32 + 1, Cause::Rules);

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
        self.update_conditions();

        // Life is set last, so that passives and auras count toward a full bar.
        for (side, members, _) in teams.into_iter().filter(|&(side, ..)| is_new(side)) {
            for (place, member) in members.iter().enumerate() {
                let unit = &mut self.world[Slot::new(side, place)];
                unit.life = unit.stats[Stat::Life].min(member.life.unwrap_or(i32::MAX));
            }
        }
        if self.world.flow.phase_end == clock {
            self.start_fighting();
        }
    }

    fn place_member(&mut self, slot: Slot, member: &Member, record: usize) {
        let def = self.content.unit(member.unit);
        let base = def.stats_at(member.level).with(&member.stats);
        let unit = Unit {
            id: UnitId(record as u32 + 1),
            record: record as u16,
            energy: member.energy.min(def.full_energy),
            ..Unit::new(self.content, member.unit, member.level as u16, base)
        };
        self.world.place(slot, unit);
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
            unit.planned = self.content.unit(unit.def).skill_for_turn(0);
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
    }

    #[inline(never)]
    pub(in crate::rules) fn check_for_end(&mut self) {
        let standing = |side| self.world.roster.alive().on(side).iter().any(|slot| !self.world[slot].summoned);
        let last_wave = self.world.flow.wave + 1 == self.plan.waves().len();
        match (standing(Side::Heroes), standing(Side::Enemies)) {
            (true, false) if last_wave => self.end(Outcome::Win),
            (false, false) if last_wave => self.end(self.content.rules.double_wipe),
            (false, _) => self.end(Outcome::Loss),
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
            let recovered = share_of(self.world[slot].stats[Stat::Life], stage.recover_life) as i32;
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
            self.world.buffs.clear(slot);
            let unit = &mut self.world[slot];
            unit.halt(clock);
            unit.controls = 0;
            unit.hurt_until = 0;
            unit.ultimate_ordered = false;
            unit.shield = 0;
            unit.shield_until = NEVER;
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
