//! What every rule works with.

use super::explaining::Workings;
use super::status::stats::Bonuses;
use crate::basics::{Cause, DamageKind, Edition, Event, EventKind, Stat, Stats, UnitId};
use crate::content::Tables;
use crate::content::buff::BuffDef;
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
    pub fixed_stats: FixedStats,
    pub bonuses: Bonuses,
    /// None unless the host wants amounts explained.
    pub workings: Option<Box<Workings>>,
}

/// While a buff ticks, the stats that its amounts read, as its giver had them when it was given.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct FixedStats {
    values: Stats,
    /// A bit for each that has a value.
    known: u32,
}

impl FixedStats {
    /// From the numbers of a held buff.
    pub(super) fn recall(&mut self, def: &BuffDef, numbers: &[i64]) {
        let read = &def.traits.giver_stats;
        self.known = 0;
        for (&stat, &value) in read.iter().zip(&numbers[def.triggers.len() + def.traits.fixed_numbers - read.len()..]) {
            self.values[stat] = value;
            self.known |= 1 << stat as usize;
        }
    }

    pub(super) fn get(&self, stat: Stat) -> Option<i64> {
        (self.known >> stat as usize & 1 == 1).then(|| self.values[stat])
    }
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
        if amount.unsigned_abs() <= Edition::First.most_amount().unsigned_abs() {
            amount
        } else {
            self.cap_large(amount, target, cause)
        }
    }

    #[cold]
    fn cap_large(&mut self, amount: i64, target: Slot, cause: Cause) -> i64 {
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
