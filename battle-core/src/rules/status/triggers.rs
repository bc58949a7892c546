//! Buffs that answer what happens. They are queued, and fire in order when the tick settles.

use crate::basics::{Cause, EventKind, Stat, share_of};
use crate::content::trigger::{Trigger, TriggerEvent, Whose};
use crate::formula::Role;
use crate::rules::combat::hit::Hit;
use crate::rules::engine::Engine;
use crate::state::{Blow, Buff, Origin, Phase, QueuedTrigger, Slot, Work};

/// Something that has happened to a unit, as triggers see it.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct Happening {
    pub event: TriggerEvent,
    /// To whom.
    pub subject: Slot,
    /// Who else had a part in it; else the subject.
    pub other: Slot,
    /// Triggers that led to this.
    pub depth: u8,
    pub blow: Blow,
}

impl Happening {
    pub fn new(event: TriggerEvent, subject: Slot, other: Slot, depth: u8) -> Self {
        Self { event, subject, other, depth, blow: Blow::default() }
    }

    fn whose(&self, holder: Slot) -> Whose {
        match () {
            () if holder == self.subject => Whose::Own,
            () if holder.side() == self.subject.side() => Whose::Allies,
            () => Whose::Enemies,
        }
    }
}

impl Engine<'_> {
    /// Whether any trigger may be waiting for that event to happen to `subject`.
    #[inline(always)]
    pub(in crate::rules) fn is_awaited(&self, event: TriggerEvent, subject: Slot) -> bool {
        (self.world[subject].trigger_events | self.world.buffs.watched_events) & event.bit() != 0
    }

    #[inline(always)]
    pub(in crate::rules) fn queue_damage_triggers(&mut self, origin: &Origin, hit: &Hit, life_before: i64) {
        const TAKEN: u16 = TriggerEvent::Hurt.bit() | TriggerEvent::Damaged.bit() | TriggerEvent::LowLife.bit();
        let world = &self.world;
        let of_attacker = (world[origin.source].trigger_events | world.buffs.watched_events) & TriggerEvent::Hit.bit();
        let awaited = of_attacker | (world[hit.target].trigger_events | world.buffs.watched_events) & TAKEN;
        if awaited != 0 {
            self.tell_of_damage(origin, hit, life_before, awaited);
        }
    }

    /// `awaited` has a bit for each event that some trigger may be waiting for.
    #[inline(never)]
    fn tell_of_damage(&mut self, origin: &Origin, hit: &Hit, life_before: i64, awaited: u16) {
        let (attacker, victim) = (origin.source, hit.target);
        // A buff's periodic damage is no blow: poison sets off neither thorns nor its giver's hits.
        let is_blow = attacker != victim && origin.answers.map_or(origin.is_direct(), |event| !event.retaliates());
        let awaits = |event: TriggerEvent| awaited & event.bit() != 0;
        let tell = |engine: &mut Self, event, subject, other| {
            let blow = hit.blow(origin, life_before);
            engine.queue_triggers(&Happening { event, subject, other, depth: origin.depth, blow });
        };
        if awaits(TriggerEvent::Hit)
            && is_blow
            && (origin.answers != Some(TriggerEvent::Hit) || self.edition.echoes_hit_triggers())
        {
            tell(self, TriggerEvent::Hit, attacker, victim);
        }
        if awaits(TriggerEvent::Hurt) && is_blow {
            tell(self, TriggerEvent::Hurt, victim, attacker);
        }
        if awaits(TriggerEvent::Damaged) && hit.damage > 0 && origin.answers != Some(TriggerEvent::Damaged) {
            tell(self, TriggerEvent::Damaged, victim, attacker);
        }
        if awaits(TriggerEvent::LowLife) && self.may_have_fallen_low(victim, life_before) {
            tell(self, TriggerEvent::LowLife, victim, attacker);
        }
    }

    /// Most hits cross no threshold, and that is known without asking each buff.
    #[inline(always)]
    fn may_have_fallen_low(&self, victim: Slot, life_before: i64) -> bool {
        let unit = &self.world[victim];
        let is_watched = self.world.buffs.watched_events & TriggerEvent::LowLife.bit() != 0;
        unit.life >= self.content.rules.least_life
            && (is_watched
                || unit.low_life.is_none_or(|share| self.has_fallen_under(share.into(), victim, life_before)))
    }

    /// Asks the triggers of the subject, and then those of everyone else. Says whether any answered.
    #[inline(never)]
    pub(in crate::rules) fn queue_triggers(&mut self, happening: &Happening) -> bool {
        let queued = self.world.pending.triggers.0.len();
        let bit = happening.event.bit();
        if self.world[happening.subject].trigger_events & bit != 0 {
            self.ask_buffs_of(happening.subject, happening);
        }
        if self.world.buffs.watched_events & bit != 0 {
            let watchers = self
                .world
                .roster
                .alive()
                .without(happening.subject)
                .filter(|slot| self.world[slot].trigger_events & bit != 0);
            self.world.budget.spend(Work::ScanBuffs(watchers.len()));
            self.world.in_turn(watchers).for_each(|watcher| self.ask_buffs_of(watcher, happening));
        }
        self.world.pending.triggers.0.len() > queued
    }

    fn ask_buffs_of(&mut self, holder: Slot, happening: &Happening) {
        let mut index = 0;
        let content = self.content;
        let waits = |buff: &Buff| content.buff(buff.def).traits.trigger_events & happening.event.bit() != 0;
        while let Some(passed) = self.world.buffs.of(holder)[index..].iter().position(waits) {
            index += passed;
            let (earlier, rest) = self.world.buffs.of(holder).split_at(index);
            if content.buff(rest[0].def).traits.may_have_siblings
                && earlier.iter().any(|other| other.is_sibling_of(&rest[0]) && !other.suppressed)
            {
                index += 1;
                continue;
            }
            let next_without_it = self.index_without_siblings(holder, index);
            match self.queue_own_triggers(holder, index, happening) {
                Asked::Stays => index += 1,
                Asked::UsedUp => index = next_without_it,
                Asked::NoRoom => return,
            }
        }
    }

    /// Queues each trigger of one buff that waits for the event, is ready and passes its `if` and its chance.
    pub(in crate::rules) fn queue_own_triggers(&mut self, holder: Slot, index: usize, happening: &Happening) -> Asked {
        let buff = self.world.buffs.of(holder)[index];
        if buff.suppressed
            || happening.depth >= self.content.rules.chain_limit
            || self.world.flow.phase != Phase::Fighting
        {
            return Asked::Stays;
        }
        let target = if happening.event.aims_at_other() { happening.other } else { happening.subject };
        for (trigger, number) in self.content.buff(buff.def).triggers.iter().zip(0u8..) {
            let is_ready =
                || self.world.buffs.numbers(holder, index)[usize::from(number)] <= self.world.time.clock.into();
            if trigger.on != happening.event || trigger.of != happening.whose(holder) || !is_ready() {
                continue;
            }
            let origin = self.origin_of_trigger(holder, buff, trigger, happening, target);
            if !self.answers(trigger, number, &origin, target) {
                continue;
            }
            self.world.budget.spend(Work::Effects(1));
            if self.world.pending.triggers.0.len() >= self.world.capacities.triggers {
                self.report(EventKind::NoRoom, Some(holder), Some(target), 0, origin.cause);
                return Asked::NoRoom;
            }
            self.world.pending.queue_trigger(QueuedTrigger { origin, target, buff: buff.def, trigger: number });
            self.note_firing(trigger, number, buff, &origin);
            if trigger.once && happening.event != TriggerEvent::End {
                self.remove_with_siblings(None, holder, &buff, origin.cause);
                return Asked::UsedUp;
            }
        }
        Asked::Stays
    }

    #[inline(always)]
    fn origin_of_trigger(
        &self,
        holder: Slot,
        buff: Buff,
        trigger: &Trigger,
        happening: &Happening,
        target: Slot,
    ) -> Origin {
        let siblings =
            self.world.buffs.of(holder).iter().filter(|other| other.is_sibling_of(&buff) && !other.suppressed);
        let source = match trigger.by {
            Role::Giver => buff.source,
            Role::Other => happening.other,
            _ => holder,
        };
        let mut origin = Origin::new(source, Cause::Buff(buff.def), buff.level);
        origin.holder = holder;
        origin.stacks = match self.content.buff(buff.def).traits.may_have_siblings {
            true => siblings.fold(0, |stacks, sibling| stacks.saturating_add(sibling.stacks)),
            false => buff.stacks,
        };
        origin.depth = happening.depth + 1;
        origin.answers = Some(happening.event);
        origin.charmed = buff.charmed && buff.source == source;
        origin.giver = buff.source;
        origin.subject = happening.subject;
        origin.other = happening.other;
        origin.value = buff.value;
        origin.blow = happening.blow;
        origin.trail.last = target;
        origin
    }

    fn has_fallen_under(&self, share: i64, subject: Slot, life_before: i64) -> bool {
        let threshold = share_of(self.world[subject].stats[Stat::Life], share);
        self.world[subject].life < threshold && threshold <= life_before
    }

    #[inline(always)]
    fn answers(&mut self, trigger: &Trigger, number: u8, origin: &Origin, target: Slot) -> bool {
        if trigger.on == TriggerEvent::LowLife {
            let below = self.number(&trigger.below, origin, target);
            if !self.has_fallen_under(below, origin.subject, origin.blow.life_before) {
                return false;
            }
        }
        if let (Cause::Buff(def), true) = (origin.cause, trigger.is_limited()) {
            self.world.budget.spend(Work::ScanList(self.world.firings.all().len()));
            let fired = self.world.firings.of((self.world[origin.holder].id, def, number));
            for (limit, times) in [(&trigger.per_wave, fired.in_wave), (&trigger.per_battle, fired.in_battle)] {
                if limit.as_ref().is_some_and(|limit| times >= self.number(limit, origin, target)) {
                    return false;
                }
            }
        }
        self.passes(trigger.gate.as_deref(), origin, target)
    }

    #[inline(always)]
    fn note_firing(&mut self, trigger: &Trigger, number: u8, buff: Buff, origin: &Origin) {
        let holder = origin.holder;
        if trigger.is_limited() {
            self.world.firings.count((self.world[holder].id, buff.def, number));
        }
        let ready = self.number(&trigger.cooldown, origin, holder) + i64::from(self.world.time.clock);
        for index in 0..self.world.buffs.of(holder).len() {
            if self.world.buffs.of(holder)[index].is_sibling_of(&buff) {
                self.world.buffs.numbers_mut(holder, index)[usize::from(number)] = ready;
            }
        }
    }

    /// Fires the queue from `next` on, including what that adds, and returns its new length.
    pub(in crate::rules) fn fire_triggers(&mut self, mut next: usize) -> usize {
        while let Some(&QueuedTrigger { mut origin, target, buff, trigger }) = self.world.pending.triggers.0.get(next) {
            next += 1;
            let effects = &self.content.buff(buff).triggers[usize::from(trigger)].effects;
            self.apply_to_unit(effects, &mut origin, target, false);
        }
        next
    }
}

/// What has become of a buff whose triggers were asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Asked {
    Stays,
    UsedUp,
    NoRoom,
}
