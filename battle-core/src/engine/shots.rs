//! Shots in flight. Each is due at a time fixed at launch, and homes on its target.

use std::sync::Arc;

use super::effects::Origin;
use super::event::EventKind;
use super::roster::{Set, Slot};
use super::world::Shot;
use super::{Engine, NEVER};
use crate::content::effect::{LostTarget, ShotDef};
use crate::content::selector::Selector;

/// Whole ticks to fly between two points, and at least one.
fn flight_ticks(def: &ShotDef, from: (i32, i32), to: (i32, i32)) -> i32 {
    let squared = u64::from(from.0.abs_diff(to.0)).pow(2) + u64::from(from.1.abs_diff(to.1)).pow(2);
    let root = squared.isqrt();
    let distance = root + u64::from(root * root < squared);
    (distance.div_ceil(def.speed as u64) as i32 + def.delay).max(1)
}

impl Engine<'_> {
    pub(super) fn launch(&mut self, def: &Arc<ShotDef>, origin: &Origin, target: Slot) {
        if self.world.shots.0.len() >= self.content.rules.max_shots {
            self.report(EventKind::NoRoom, Some(origin.source), Some(target), 0, origin.cause);
            return self.apply(&def.effects, origin, Set::of(target), self.world.position(target));
        }
        let (from, serial) = (self.world.position(origin.source), self.world.next_serial());
        self.fly(Shot {
            def: def.clone(),
            origin: *origin,
            target,
            follows: def.follows_shooter,
            from,
            start: 0,
            due: 0,
            serial,
        });
    }

    fn fly(&mut self, shot: Shot) {
        let (start, ticks) = (self.world.clock, flight_ticks(&shot.def, shot.from, self.world.position(shot.target)));
        self.report(EventKind::Shot, Some(shot.origin.source), Some(shot.target), ticks, shot.origin.cause);
        self.world.next_shot_time = self.world.next_shot_time.min(start + ticks);
        self.world.shots.0.push(Shot { start, due: start + ticks, ..shot });
    }

    pub(super) fn land_shots(&mut self) {
        let clock = self.world.clock;
        if self.world.next_shot_time > clock {
            return;
        }
        let mut index = 0;
        while let Some(offset) = self.world.shots.0[index..].iter().position(|shot| shot.due <= clock) {
            index += offset;
            self.world.spend(self.world.shots.0.len() as u32);
            let shot = self.world.shots.0.remove(index);
            self.land(shot);
        }
        self.world.next_shot_time = self.world.shots.0.iter().map(|shot| shot.due).min().unwrap_or(NEVER);
    }

    fn land(&mut self, mut shot: Shot) {
        if shot.follows {
            shot.target = self.current_target(shot.origin.source).unwrap_or(shot.target);
        }
        let (origin, at) = (shot.origin, self.world.position(shot.target));
        let lost = (!self.world.alive.contains(shot.target)).then_some(shot.def.lost);
        let replacement = (lost == Some(LostTarget::Retarget)).then(|| {
            let others = self.world.alive.on(shot.target.side());
            others
                .iter()
                .filter(|&other| other != origin.source)
                .min_by_key(|&other| (self.world.x(other) - at.0).abs())
        });
        match (lost, replacement.flatten()) {
            (None | Some(LostTarget::HitDead), _) => {
                self.apply_to(&shot.def.effects, &origin, Set::of(shot.target), at, lost.is_some())
            }
            (Some(LostTarget::Land), _) => self.apply(&shot.def.effects, &origin, Set::default(), at),
            (_, Some(target)) => self.fly(Shot { target, from: at, ..shot }),
            (_, None) => {
                self.report(EventKind::Fizzle, Some(origin.source), Some(shot.target), 0, origin.cause);
            }
        }
    }

    /// Whom a unit's basic attack would go for now.
    fn current_target(&mut self, slot: Slot) -> Option<Slot> {
        let selector: &Selector = &self.content.skill(self.content.unit(self.world[slot].def).attack).target;
        self.choose(slot, selector)
    }

    /// The dying keep their last target, so their following shots stop following.
    pub(super) fn pin_shots_of(&mut self, dying: Set) {
        for index in 0..self.world.shots.0.len() {
            let shot = &self.world.shots.0[index];
            if shot.follows && dying.contains(shot.origin.source) {
                let (fallback, source) = (shot.target, shot.origin.source);
                let target = self.current_target(source).unwrap_or(fallback);
                (self.world.shots.0[index].target, self.world.shots.0[index].follows) = (target, false);
            }
        }
    }
}
