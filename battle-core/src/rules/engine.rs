//! What every rule works with.

use crate::basics::{Cause, DamageKind, Event, EventKind, UnitId};
use crate::content::Tables;
use crate::matchup::Plan;
use crate::state::{Slot, World};

/// A battle while it is being changed.
///
/// It holds the world by value: behind a reference, every write to a unit would make the compiler read
/// all the world's fields again.
pub(crate) struct Engine<'a> {
    pub content: &'a Tables,
    pub plan: &'a Plan,
    pub world: World,
    pub events: Vec<Event>,
}

impl Engine<'_> {
    #[inline(always)]
    pub(super) fn report(
        &mut self,
        kind: EventKind,
        source: Option<Slot>,
        target: Option<Slot>,
        amount: i32,
        cause: Cause,
    ) {
        self.events.push(self.event(kind, source, target, amount, cause));
    }

    /// An event of this tick, for a caller with more to fill in.
    #[inline(always)]
    pub(super) fn event(
        &self,
        kind: EventKind,
        source: Option<Slot>,
        target: Option<Slot>,
        amount: i32,
        cause: Cause,
    ) -> Event {
        let target = target.map(|slot| &self.world[slot]);
        Event {
            tick: self.world.time.tick,
            kind,
            source: source.map_or(UnitId::NONE, |slot| self.world[slot].id),
            target: target.map_or(UnitId::NONE, |unit| unit.id),
            amount,
            life: target.map_or(0, |unit| unit.life),
            cause,
            buff: Cause::Rules,
            absorbed: 0,
            damage_kind: DamageKind::Physical,
            critical: false,
        }
    }
}
