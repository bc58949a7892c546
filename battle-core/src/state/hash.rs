//! The state hash. That of the second rules adds to that of the first.
//!
//! Frozen: replays store it. It names each stat and number that it covers, so a new stat, state or field leaves it as
//! it is. Definitions count by name, so the order of a content file does not matter.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::flow::Phase;
use super::slots::Slot;
use super::world::World;
use crate::basics::{Edition, Outcome, Side, Stat, State};
use crate::content::Tables;

const STATS: [Stat; 12] = [
    Stat::Life,
    Stat::Attack,
    Stat::Magic,
    Stat::Defence,
    Stat::Resistance,
    Stat::Penetration,
    Stat::MagicPenetration,
    Stat::Speed,
    Stat::Crit,
    Stat::Dodge,
    Stat::Lifesteal,
    Stat::Haste,
];

const SECOND_STATS: [Stat; 14] = [
    Stat::DamageDealt,
    Stat::PhysicalDealt,
    Stat::MagicDealt,
    Stat::PureDealt,
    Stat::DamageTaken,
    Stat::PhysicalTaken,
    Stat::MagicTaken,
    Stat::PureTaken,
    Stat::HealingDealt,
    Stat::HealingTaken,
    Stat::EnergyGain,
    Stat::Accuracy,
    Stat::CritDamage,
    Stat::Tenacity,
];

fn phase_number(phase: Phase) -> i64 {
    match phase {
        Phase::Entering => 0,
        Phase::Fighting => 1,
        Phase::Resting => 2,
        Phase::Over(Outcome::Win) => 3,
        Phase::Over(Outcome::Loss) => 4,
        Phase::Over(Outcome::Draw) => 5,
        Phase::Over(Outcome::TimeOut) => 6,
    }
}

fn state_number(state: State) -> i64 {
    match state {
        State::Idle => 0,
        State::Walk => 1,
        State::Attack => 2,
        State::Cast => 3,
        State::Hurt => 4,
        State::Stunned => 5,
        State::Frozen => 6,
        State::Airborne => 7,
        State::Dead => 8,
    }
}

fn name_number(name: &str) -> i64 {
    xxh3_64(name.as_bytes()).cast_signed()
}

struct Digest<'a> {
    hasher: Xxh3Default,
    world: &'a World,
    content: &'a Tables,
}

impl Digest<'_> {
    fn add<const N: usize>(&mut self, numbers: [i64; N]) {
        self.hasher.update(numbers.map(i64::to_le_bytes).as_flattened());
    }

    fn id(&self, slot: Slot) -> i64 {
        self.world[slot].id.0.into()
    }

    fn add_flow(&mut self) {
        let World { time, flow, dice, roster, .. } = self.world;
        let frozen_until = time.freeze.map_or(0, |freeze| freeze.last_tick);
        self.add([time.tick.into(), time.clock.into(), phase_number(flow.phase), flow.phase_end.into()]);
        self.add([flow.wave as i64, frozen_until.into(), flow.auto.into(), (flow.first_side == Side::Enemies).into()]);
        self.add([dice.state().cast_signed(), roster.present().len().into()]);
    }

    fn add_unit(&mut self, slot: Slot) {
        let unit = &self.world[slot];
        let buffs = self.world.buffs.of(slot);
        let name = name_number(&self.content.unit(unit.def).info.name);
        self.add([self.id(slot), name, unit.level.into(), state_number(unit.state)]);
        self.add(STATS.map(|stat| unit.base[stat]));
        self.add([unit.life, unit.energy.into(), unit.shield, unit.shield_until.into(), unit.leaves_at.into()]);
        self.add([self.world.x(slot), unit.y, unit.facing, unit.motion.to].map(i64::from));
        self.add([unit.ready_at, unit.hurt_until].map(i64::from));
        self.add([unit.turn.into(), unit.ultimate_ordered.into(), buffs.len() as i64]);
        self.add(unit.action.map_or([0; 5], |action| {
            let skill = name_number(&self.content.skill(action.skill).info.name);
            [skill, action.start.into(), action.hits_done.into(), self.id(action.target), action.aim.0.into()]
        }));
        for (index, buff) in buffs.iter().enumerate() {
            let has_trigger = !self.content.buff(buff.def).triggers.is_empty();
            let trigger_ready = if has_trigger { self.world.buffs.numbers(slot, index)[0] } else { 0 };
            self.add([name_number(&self.content.buff(buff.def).info.name), self.id(buff.source), buff.stacks.into()]);
            self.add([buff.until.into(), buff.next_tick.into(), trigger_ready]);
        }
    }

    fn add_second_part(&mut self) {
        let world = self.world;
        for slot in world.roster.present().iter() {
            let unit = &world[slot];
            self.add(STATS.map(|stat| unit.stats[stat]));
            self.add(SECOND_STATS.map(|stat| unit.base[stat]));
            self.add(SECOND_STATS.map(|stat| unit.stats[stat]));
            self.add([unit.controls.into(), unit.keeps_side_standing.into()]);
            for (index, buff) in world.buffs.of(slot).iter().enumerate() {
                let def = self.content.buff(buff.def);
                self.add([buff.level.into(), buff.value, buff.charmed.into()]);
                let numbers = &world.buffs.numbers(slot, index)[..def.triggers.len() + def.traits.fixed_numbers];
                numbers.iter().for_each(|&number| self.add([number]));
            }
        }
        for shield in world.shields.all() {
            self.add([self.id(shield.holder), shield.amount, shield.until.into()]);
        }
        for &((unit, buff, trigger), fired) in world.firings.all() {
            let name = name_number(&self.content.buff(buff).info.name);
            self.add([unit.0.into(), name, trigger.into(), fired.in_wave, fired.in_battle]);
        }
    }
}

pub(crate) fn state_hash(world: &World, content: &Tables, edition: Edition) -> u64 {
    let mut digest = Digest { hasher: Xxh3Default::new(), world, content };
    digest.add_flow();
    for slot in world.roster.present().iter() {
        digest.add_unit(slot);
    }
    for shot in world.props.shots() {
        digest.add([digest.id(shot.origin.source), digest.id(shot.target), shot.due.into()]);
    }
    for totals in world.roster.totals() {
        digest.add([totals.damage, totals.healing, totals.damage_taken, totals.kills.into()]);
    }
    if edition != Edition::First {
        digest.add_second_part();
    }
    digest.hasher.digest()
}
