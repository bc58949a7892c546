//! The state hash. Replays store it, so what it covers is fixed for a rules version.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::world::{Phase, World};
use crate::content::Tables;

struct Digest(Xxh3Default);

impl Digest {
    fn add<const N: usize>(&mut self, numbers: [i64; N]) {
        self.0.update(numbers.map(i64::to_le_bytes).as_flattened());
    }
}

impl World {
    /// Covers logical state only. Definitions count by name, so the order of a content file does not.
    pub fn hash(&self, content: &Tables) -> u64 {
        let mut digest = Digest(Xxh3Default::new());
        let named = |name: &str| xxh3_64(name.as_bytes()).cast_signed();
        let phase = match self.phase {
            Phase::Entering => 0,
            Phase::Fighting => 1,
            Phase::Resting => 2,
            Phase::Over(outcome) => 3 + outcome as i64,
        };
        let frozen_until = self.freeze.map_or(0, |freeze| freeze.last_tick);
        digest.add([
            self.tick.into(),
            self.clock.into(),
            phase,
            self.phase_end.into(),
            self.wave as i64,
            frozen_until.into(),
        ]);
        digest.add([self.auto.into(), self.first_side as i64, self.dice.0.cast_signed(), self.present().len().into()]);

        for slot in self.present().iter() {
            let unit = &self[slot];
            digest.add([
                unit.id.0.into(),
                named(&content.unit(unit.def).info.name),
                unit.level.into(),
                unit.state as i64,
            ]);
            digest.add(unit.base.0.map(i64::from));
            digest.add([unit.life, unit.energy, unit.shield, unit.shield_until, unit.leaves_at].map(i64::from));
            digest.add(
                [self.x(slot), unit.y, unit.facing, unit.motion.to, unit.ready_at, unit.hurt_until].map(i64::from),
            );
            digest.add([unit.turn.into(), unit.ultimate_ordered.into(), unit.buff_count.into()]);
            digest.add(unit.action.map_or([0; 5], |action| {
                let (skill, target) = (named(&content.skill(action.skill).info.name), self[action.target].id.0);
                [skill, action.start.into(), action.hits_done.into(), target.into(), action.aim.0.into()]
            }));
            for buff in self.buffs_of(slot) {
                digest.add([
                    named(&content.buff(buff.def).info.name),
                    self[buff.source].id.0.into(),
                    buff.stacks.into(),
                ]);
                digest.add([buff.until, buff.next_tick, buff.trigger_ready].map(i64::from));
            }
        }
        for shot in &self.shots.0 {
            digest.add([self[shot.origin.source].id.0.into(), self[shot.target].id.0.into(), shot.due.into()]);
        }
        for totals in &self.totals {
            digest.add([totals.damage, totals.healing, totals.damage_taken, totals.kills.into()]);
        }
        digest.0.digest()
    }
}
