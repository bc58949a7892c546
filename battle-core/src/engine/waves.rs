//! The flow of a stage: enter, fight, rest, and the end.

use super::event::{Cause, EventKind};
use super::roster::{Set, Side, Slot, Squad};
use super::unit::{Motion, Unit, UnitId};
use super::world::{Outcome, Phase};
use super::{Engine, NEVER, share_of};
use crate::Stat;
use crate::content::stage::Member;

impl Engine<'_> {
    /// Lines up the present wave, and the heroes that are left, and starts them walking in.
    pub(crate) fn enter(&mut self) {
        let (plan, wave, clock) = (self.plan, self.world.wave, self.world.clock);
        let (stage, enemies) = (plan.stage(), &plan.waves()[wave]);
        let stays = |slot: Slot| slot.side() == Side::Heroes && !self.world[slot].summoned;
        (self.world.alive, self.world.dead) = (self.world.alive.filter(stays), self.world.dead.filter(stays));
        self.report(EventKind::Wave, None, None, wave as i32 + 1, Cause::Rules);

        let first_record = plan.heroes().len() + plan.waves()[..wave].iter().map(Vec::len).sum::<usize>();
        let teams = [(Side::Heroes, plan.heroes(), 0), (Side::Enemies, enemies.as_slice(), first_record)];
        let is_new = |side: Side| side == Side::Enemies || wave == 0;
        for (side, members, first_record) in teams {
            for (place, member) in members.iter().enumerate() {
                let slot = Slot::new(side, place);
                if is_new(side) {
                    self.recruit(slot, member, first_record + place);
                }
                self.walk_in(slot, member);
            }
        }
        (self.world.phase, self.world.phase_end) = (Phase::Entering, clock + stage.enter_ticks + stage.ready_ticks);
        self.world.touched = self.world.alive;
        if wave > 0 {
            // The heroes' buffs have lapsed.
            self.world.restat = self.world.alive;
        }
        self.update_conditions();

        // Life is set last, so that passives and auras count toward a full bar.
        for (side, members, _) in teams.into_iter().filter(|&(side, ..)| is_new(side)) {
            for (place, member) in members.iter().enumerate() {
                let unit = &mut self.world[Slot::new(side, place)];
                unit.life = unit.stats[Stat::Life].min(member.life.unwrap_or(i32::MAX));
            }
        }
        if self.world.phase_end == clock {
            self.start_fighting();
        }
    }

    fn recruit(&mut self, slot: Slot, member: &Member, record: usize) {
        let def = self.content.unit(member.unit);
        let base = def.stats_at(member.level).with(&member.stats);
        self.world[slot] = Unit {
            id: UnitId(record as u32 + 1),
            record: record as u16,
            energy: member.energy.min(def.full_energy),
            ..Unit::new(self.content, member.unit, member.level as u16, base)
        };
        self.world.alive.insert(slot);
    }

    fn walk_in(&mut self, slot: Slot, member: &Member) {
        let (stage, forward, clock) = (self.plan.stage(), slot.side().forward(), self.world.clock);
        let behind_centre = stage.width / 2 - forward * self.content.unit(member.unit).position;
        let (x, y) = member.post.unwrap_or((behind_centre, stage.lanes[slot.place() % stage.lanes.len()]));
        let alive = self.world.alive.contains(slot);
        let unit = &mut self.world[slot];
        (unit.motion, unit.y, unit.facing) = (Motion::standing(x), y, forward);
        if alive {
            unit.motion = Motion {
                from: x - forward * stage.enter_distance,
                to: x,
                start: clock,
                end: clock + stage.enter_ticks,
            };
            (unit.walking, unit.action, unit.turn, unit.state_since) = (stage.enter_ticks > 0, None, 0, clock);
            unit.planned = self.content.unit(unit.def).skill_for_turn(0);
            // Their clocks start with the fight.
            self.give_passives(slot, clock + stage.enter_ticks + stage.ready_ticks, true);
        }
    }

    /// A tick between fights: units only finish walking, or recovering from their last blow.
    #[inline(never)]
    pub(super) fn peaceful_tick(&mut self, due: Set) {
        let clock = self.world.clock;
        for slot in due.iter() {
            let unit = &mut self.world[slot];
            unit.walking &= clock < unit.motion.end;
            unit.action.take_if(|action| action.due <= clock);
            self.review(slot);
        }
        if clock >= self.world.phase_end {
            if self.world.phase == Phase::Resting { self.next_wave() } else { self.start_fighting() }
        }
    }

    fn start_fighting(&mut self) {
        let (rules, clock) = (&self.content.rules, self.world.clock);
        (self.world.phase, self.world.phase_end) = (Phase::Fighting, clock + self.world.time_left);
        for slot in self.world.alive.iter() {
            let def = |slot: Slot| self.content.unit(self.world[slot].def);
            let order = |slot: Slot| (if rules.order_by_weight { -def(slot).weight } else { 0 }, slot.place());
            let rivals = if rules.order_gap == 0 { Squad::default() } else { self.world.alive.on(slot.side()) };
            let ahead = rivals.iter().filter(|&other| order(other) < order(slot)).count();
            let wait = if rules.wait_first_interval { self.interval(slot) } else { 1 };
            let unit = &mut self.world[slot];
            (unit.ready_at, unit.think_at) = (clock + wait + rules.order_gap * ahead as i32, clock + 1);
            self.review(slot);
        }
        if self.world.next_aura_time != NEVER || self.has_moving_auras() {
            self.world.next_aura_time = clock + 1;
        }
    }

    #[inline(never)]
    pub(super) fn check_for_end(&mut self) {
        let standing = |side| self.world.alive.on(side).iter().any(|slot| !self.world[slot].summoned);
        let last_wave = self.world.wave + 1 == self.plan.waves().len();
        match (standing(Side::Heroes), standing(Side::Enemies)) {
            (true, false) if last_wave => self.end(Outcome::Win),
            (false, false) if last_wave => self.end(self.content.rules.double_wipe),
            (false, _) => self.end(Outcome::Loss),
            _ if self.world.clock >= self.world.phase_end => self.end(Outcome::TimeOut),
            (true, false) => self.rest(),
            (true, true) => {}
        }
    }

    fn rest(&mut self) {
        self.stand_down(Phase::Resting);
        self.world.phase_end = self.world.clock + self.plan.stage().rest_ticks;
    }

    fn next_wave(&mut self) {
        let stage = self.plan.stage();
        for slot in self.world.alive.on(Side::Heroes).filter(|slot| !self.world[slot].summoned).iter() {
            let recovered = share_of(self.world[slot].stats[Stat::Life], stage.recover_life) as i32;
            self.heal(None, slot, recovered, Cause::Rules);
            self.gain_energy(slot, stage.recover_energy.into());
        }
        self.world.wave += 1;
        self.enter();
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        self.stand_down(Phase::Over(outcome));
        self.report(EventKind::End, None, None, self.world.stars(self.plan).into(), Cause::Rules);
    }

    /// Ends the fighting: shots vanish, buffs lapse, and actions play out with no further hit.
    fn stand_down(&mut self, phase: Phase) {
        let clock = self.world.clock;
        if self.world.phase == Phase::Fighting {
            self.world.time_left = self.world.phase_end - clock;
        }
        self.world.shots.0.clear();
        (self.world.phase, self.world.freeze) = (phase, None);
        (self.world.next_shot_time, self.world.next_aura_time) = (NEVER, NEVER);
        self.world.touched = Set::default();
        for slot in self.world.alive.iter() {
            let unit = &mut self.world[slot];
            unit.halt(clock);
            (unit.buff_count, unit.controls, unit.hurt_until, unit.ultimate_ordered) = (0, 0, 0, false);
            (unit.shield, unit.shield_until, unit.target) = (0, NEVER, None);
            if let Some(action) = &mut unit.action {
                let skill = self.content.skill(action.skill);
                (action.hits_done, action.hits_left) = (skill.info.hits.len() as u8, 0);
                action.due = action.start + skill.length;
            }
            self.review(slot);
        }
    }
}

impl super::world::World {
    /// 1 to 3 for a win, by the heroes that are dead; else 0.
    pub fn stars(&self, plan: &crate::matchup::Plan) -> u8 {
        if self.phase != Phase::Over(Outcome::Win) {
            return 0;
        }
        let dead = self.totals[..plan.heroes().len()].iter().filter(|hero| !hero.alive).count() as i32;
        1 + plan.stage().star_losses.iter().filter(|&&allowed| dead <= allowed).count() as u8
    }
}
