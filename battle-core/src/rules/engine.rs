//! What every rule works with.

use super::explaining::Workings;
use crate::basics::{Cause, DamageKind, Edition, Event, EventKind, Stats, UnitId};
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
    pub edition: Edition,
    /// While a buff ticks, its giver's stats as they were when it was given.
    pub fixed_stats: Stats,
    /// None unless the host wants amounts explained.
    pub workings: Option<Box<Workings>>,
}

impl Engine<'_> {
    #[inline(always)]
    pub(super) fn report(
        &mut self,
        kind: EventKind,
        source: Option<Slot>,
        target: Option<Slot>,
        amount: i64,
        cause: Cause,
    ) {
        self.events.push(self.event(kind, source, target, amount, cause));
    }

    pub(super) fn report_about_buff(&mut self, event: Event, buff: u16) {
        self.events.push(Event { buff: Cause::Buff(buff), ..event });
    }

    /// Tells that `wanted` was past a limit.
    #[cold]
    pub(super) fn report_cut(&mut self, target: Slot, wanted: i64, cause: Cause) {
        if !self.edition.cuts_silently() {
            self.report(EventKind::Capped, None, Some(target), wanted, cause);
        }
    }

    /// `amount`, or the limit if it is past that.
    #[inline(always)]
    pub(super) fn capped(&mut self, amount: i64, target: Slot, cause: Cause) -> i64 {
        let most = self.edition.most_amount();
        if (-most..=most).contains(&amount) {
            return amount;
        }
        self.report_cut(target, amount, cause);
        most * amount.signum()
    }

    /// An event of this tick, for a caller with more to fill in.
    #[inline(always)]
    pub(super) fn event(
        &self,
        kind: EventKind,
        source: Option<Slot>,
        target: Option<Slot>,
        amount: i64,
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
