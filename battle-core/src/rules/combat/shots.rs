//! Shots in flight. Each is due at a time fixed at launch, and homes on its target.

use crate::basics::EventKind;
use crate::content::effect::{LostTarget, ShotDef};
use crate::rules::engine::Engine;
use crate::state::{Origin, Shot, Slot, SlotSet, Work};

/// Whole ticks to fly between two points.
#[inline(always)]
fn flight_ticks(speed: i32, from: (i32, i32), to: (i32, i32)) -> i32 {
    let squared = u64::from(from.0.abs_diff(to.0)).pow(2) + u64::from(from.1.abs_diff(to.1)).pow(2);
    // Floats only make a first guess, which is never too low; whole numbers decide. `isqrt` is several times slower.
    let mut ticks = ((squared as i64 as f64).sqrt() / f64::from(speed)) as i32 + 1;
    while ticks > 0 && ((ticks - 1) as u64 * speed as u64).pow(2) >= squared {
        ticks -= 1;
    }
    ticks
}

impl Engine<'_> {
    #[inline(never)]
    pub(in crate::rules) fn launch(&mut self, def: &ShotDef, origin: &Origin, target: Slot) {
        if self.world.props.shots().len() >= self.world.capacities.shots {
            return self.land_at_once(def, origin, target);
        }
        let from = self.world.position(if def.bounces { origin.trail.last } else { origin.source });
        let serial = self.world.props.next_serial();
        let at_corpse = !self.world.roster.alive().contains(target);
        let follows = def.follows_shooter && !at_corpse;
        let start = self.world.time.clock;
        let due = self.set_off(def, origin, from, target);
        self.world.props.add_shot(Shot {
            def: def.number,
            origin: *origin,
            target,
            follows,
            at_corpse,
            from,
            start,
            due,
            serial,
        });
    }

    #[cold]
    fn land_at_once(&mut self, def: &ShotDef, origin: &Origin, target: Slot) {
        self.report(EventKind::NoRoom, Some(origin.source), Some(target), 0, origin.cause);
        let mut origin = *origin;
        origin.arrive_at(target);
        self.apply_to_unit(&def.effects, &mut origin, target, false);
    }

    /// Tells of a flight, and returns when it ends.
    #[inline(always)]
    fn set_off(&mut self, def: &ShotDef, origin: &Origin, from: (i32, i32), target: Slot) -> i32 {
        let to = self.world.position(target);
        let speed = self.small(&def.speed, origin, target);
        let ticks = (flight_ticks(speed, from, to) + self.small(&def.delay, origin, target)).max(1);
        self.report(EventKind::Shot, Some(origin.source), Some(target), ticks.into(), origin.cause);
        self.world.time.clock + ticks
    }

    #[inline(never)]
    pub(in crate::rules) fn land_shots(&mut self) {
        let clock = self.world.time.clock;
        // Shots that these launch go to the end of the list, and are not due yet.
        let mut waiting = 0;
        while let Some(mut shot) = self.world.props.take_due_shot(clock, &mut waiting) {
            let in_flight = self.world.props.shots().len() as u32 + 1;
            self.world.budget.spend(Work::LandShot { in_flight });
            self.land(&mut shot);
        }
    }

    fn land(&mut self, shot: &mut Shot) {
        if shot.follows {
            shot.target = self.current_target(&shot.origin).unwrap_or(shot.target);
        }
        let def = self.content.shot(shot.def);
        let origin = &mut shot.origin;
        origin.arrive_at(shot.target);
        let is_there = self.world.roster.is_targetable(shot.target) || shot.at_corpse;
        let is_dead = !self.world.roster.alive().contains(shot.target);
        let hits_dead = is_dead && def.lost == LostTarget::HitDead;
        if is_there || hits_dead || (shot.target == origin.source && !is_dead) {
            return self.apply_to_unit(&def.effects, origin, shot.target, hits_dead);
        }
        let at = self.world.position(shot.target);
        let others = self.world.roster.targetable_on(shot.target.side()).without(origin.source);
        match (def.lost, self.world.nearest(others, at.0)) {
            (LostTarget::Land, _) => self.apply(&def.effects, origin, SlotSet::default(), at),
            (LostTarget::Retarget, Some(target)) => {
                let due = self.set_off(def, origin, at, target);
                self.world.props.add_shot(Shot { target, from: at, start: self.world.time.clock, due, ..*shot });
            }
            _ => self.report(EventKind::Fizzle, Some(origin.source), Some(shot.target), 0, origin.cause),
        }
    }

    /// Whom the basic attack of a shot's source would go for now.
    #[inline(always)]
    fn current_target(&mut self, origin: &Origin) -> Option<Slot> {
        let unit = &self.world[origin.source];
        let attack = unit.skill_in_form(self.content, self.content.unit(unit.def).attack);
        self.choose(origin.source, &self.content.skill(attack).target, |_| *origin)
    }

    /// The dying keep their last target, so their following shots stop following.
    pub(in crate::rules) fn fix_shot_targets_of(&mut self, dying: SlotSet) {
        for index in 0..self.world.props.shots().len() {
            let shot = &self.world.props.shots()[index];
            if shot.follows && dying.contains(shot.origin.source) {
                let fallback = shot.target;
                let origin = shot.origin;
                let target = self.current_target(&origin).unwrap_or(fallback);
                self.world.props.fix_target(index, target);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::flight_ticks;
    use crate::basics::SUBPIXELS;
    use crate::limits::PIXELS;
    use crate::state::Dice;

    #[test]
    fn a_flight_is_its_exact_length_rounded_up() {
        let mut dice = Dice::new(1);
        for round in 0..100_000 {
            let mut below = |most: i32| (dice.below(most as u32) >> dice.below(24)) as i32;
            let speed = 1 + below(PIXELS);
            let x = below(4 * PIXELS * SUBPIXELS);
            let y = below(PIXELS * SUBPIXELS) * (round % 2);
            let squared = (x as u64).pow(2) + (y as u64).pow(2);
            let distance = squared.isqrt() + u64::from(squared.isqrt().pow(2) < squared);
            assert_eq!(flight_ticks(speed, (0, 0), (x, y)) as u64, distance.div_ceil(speed as u64), "{speed} {x} {y}");
        }
    }
}
