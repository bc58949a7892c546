//! Moves that are no walk toward a target: being pushed, leaping and fleeing.

use super::acting::LOOK_AGAIN_TICKS;
use crate::basics::{EventKind, NEVER, SUBPIXELS};
use crate::content::tags::{FEAR, ROOT, STAGGER};
use crate::rules::engine::Engine;
use crate::state::{Motion, Origin, Slot, Stagger};

/// The nearest that a pull brings its target.
const NEAREST_PULL: i32 = 60 * SUBPIXELS;
/// What the pushes of one tick can add up to. It is wider than any field.
const LONGEST_PUSH: i32 = 1_000_000_000;

impl Engine<'_> {
    /// What will stagger a unit when the tick settles.
    pub(in crate::rules) fn stagger_of(&mut self, slot: Slot) -> &mut Stagger {
        self.world.pending.mark_staggered(slot);
        self.world[slot].stagger.get_or_insert_default()
    }

    /// `to`, but no further off the field than `from` is.
    pub(in crate::rules) fn on_field(&self, from: i32, to: i32) -> i32 {
        to.clamp(from.min(0), from.max(self.plan.stage().width))
    }

    #[inline(never)]
    pub(in crate::rules) fn push(&mut self, origin: &Origin, target: Slot, distance: i32, ticks: i32) {
        if self.is_immune(target, STAGGER.into()) {
            self.report(EventKind::Immune, Some(origin.source), Some(target), 0, origin.cause);
            return;
        }
        let apart = self.world.x(target) - self.world.x(origin.source);
        let away = if apart == 0 { self.world[origin.source].facing } else { apart.signum() };
        let moved = away * distance.max(-(apart.abs() - NEAREST_PULL).max(0));
        let stagger = self.stagger_of(target);
        stagger.distance = (stagger.distance + moved).clamp(-LONGEST_PUSH, LONGEST_PUSH);
        stagger.ticks = stagger.ticks.max(ticks);
        self.report(EventKind::Push, Some(origin.source), Some(target), (moved / SUBPIXELS).into(), origin.cause);
    }

    /// Takes the source to `offset` beyond `target`, facing that. It leaves at once, so that later effects count from there.
    pub(super) fn leap(&mut self, origin: &Origin, target: Slot, offset: i32, ticks: i32) {
        let slot = origin.source;
        if !self.world.roster.alive().contains(slot) {
            return;
        }
        let clock = self.world.time.clock;
        let [from, goal] = [slot, target].map(|slot| self.world.x(slot));
        let way = if goal == from { self.world[slot].facing } else { (goal - from).signum() };
        let to = self.on_field(from, goal + way * offset);
        let unit = &mut self.world[slot];
        unit.walking = false;
        unit.motion = Motion { from, to, start: clock, end: clock + ticks };
        if to != goal && target != slot {
            unit.facing = (goal - to).signum();
        }
        self.look_again(slot);
        self.alert_pursuers(slot);
        self.report(EventKind::Move, Some(slot), Some(slot), ((to - from) / SUBPIXELS).into(), origin.cause);
    }

    /// Runs from whoever has frightened it last.
    #[inline(never)]
    pub(in crate::rules) fn flee(&mut self, slot: Slot) {
        let clock = self.world.time.clock;
        let x = self.world.x(slot);
        let mut buffs = self.world.buffs.of(slot).iter().rev();
        let cause = buffs.find(|buff| !buff.suppressed && self.content.buff(buff.def).controls & FEAR != 0);
        let apart = cause.map_or(0, |buff| x - self.world.x(buff.source));
        let way = if apart == 0 { -slot.side().forward() } else { apart.signum() };
        let speed = if self.world[slot].is_under(ROOT) { 0 } else { self.world[slot].speed() };
        let to = self.on_field(x, x + way * speed * LOOK_AGAIN_TICKS);
        let unit = &mut self.world[slot];
        if to == x {
            return unit.wait(clock, NEVER);
        }
        let ticks = ((to - x).abs() - 1) / speed + 1;
        unit.motion = Motion { from: x, to, start: clock, end: clock + ticks };
        unit.facing = way;
        unit.walking = true;
        unit.think_at = clock + ticks;
        self.alert_pursuers(slot);
    }
}
