//! Giving a buff, for the first time or again.

use crate::basics::{Cause, EventKind, NEVER, Stat, with_bonus};
use crate::content::buff::{BuffDef, Stacking};
use crate::content::effect::{Effect, GiveBuff};
use crate::content::tags::{FEAR, HARMFUL, TAUNT};
use crate::content::trigger::TriggerEvent;
use crate::limits;
use crate::rules::engine::Engine;
use crate::state::{Buff, BuffOrigin, Origin, Phase, Slot, Work};

use super::triggers::Happening;

impl Engine<'_> {
    /// Gives a unit its passives, counting their time from `start`. Those that firing uses up come
    /// only to a `fresh` unit, or a revival would have no end.
    pub(in crate::rules) fn give_passives(&mut self, slot: Slot, start: i32, fresh: bool) {
        self.world.auras.changed = true;
        for &passive in &self.content.unit(self.world[slot].def).passives {
            let def = self.content.buff(passive);
            let has_kept_it = def.outlasts_wave && self.world.buffs.find(slot, passive, BuffOrigin::Passive).is_some();
            if has_kept_it || (!fresh && def.fires_once()) {
                continue;
            }
            let level = self.world[slot].level_of(self.plan, [Cause::Buff(passive)]);
            let mut buff =
                Buff { def: passive, level, source: slot, stacks: 1, origin: BuffOrigin::Passive, ..Buff::default() };
            buff.until =
                def.ticks.as_ref().map_or(NEVER, |ticks| start + self.number_of_buff(ticks, &buff, slot) as i32);
            buff.value = self.number_of_buff(&def.value, &buff, slot);
            self.attach(slot, buff, None, start);
        }
    }

    pub(in crate::rules) fn give_buff(&mut self, origin: &Origin, target: Slot, gift: &GiveBuff) {
        let def = self.content.buff(gift.buff);
        let stacks = self.number(&gift.stacks, origin, target) as u8;
        if stacks == 0 {
            return;
        }
        let mut buff = Buff {
            def: gift.buff,
            level: origin.level,
            source: origin.source,
            stacks,
            charmed: origin.charmed,
            ..Buff::default()
        };
        let ticks = match (&gift.ticks, &def.ticks) {
            (Some(ticks), _) => Some(self.number(ticks, origin, target)),
            (None, ticks) => ticks.as_ref().map(|ticks| self.number_of_buff(ticks, &buff, target)),
        };
        let is_resisted = def.controls & HARMFUL != 0 && self.world[target].has_modifiers;
        let tenacity = if is_resisted { self.world[target].stats[Stat::Tenacity] } else { 0 };
        buff.until = ticks.map_or(NEVER, |ticks| self.world.time.clock + with_bonus(ticks, -tenacity).max(1) as i32);
        buff.value = match &gift.value {
            Some(value) => self.number(value, origin, target),
            None => self.number_of_buff(&def.value, &buff, target),
        };
        self.offer(target, buff, None, origin.cause, origin.depth);
    }

    /// Gives a buff unless the target is immune, and tells which. One from another holder has `kept` its fixed numbers.
    pub(super) fn offer(&mut self, target: Slot, buff: Buff, kept: Option<&[i64]>, cause: Cause, depth: u8) {
        let def = self.content.buff(buff.def);
        let (kind, stacks) = if self.is_immune(target, def.tags) {
            (EventKind::Immune, 0)
        } else {
            // Buffs given while entering start to count when the fighting does.
            let flow = &self.world.flow;
            let start = if flow.phase == Phase::Entering { flow.phase_end } else { self.world.time.clock };
            self.attach(target, buff, kept, start)
                .map_or((EventKind::NoRoom, 0), |stacks| (EventKind::BuffGained, stacks))
        };
        self.report_about_buff(self.event(kind, Some(buff.source), Some(target), stacks.into(), cause), buff.def);
        if kind == EventKind::BuffGained
            && def.traits.trigger_events & TriggerEvent::Gained.bit() != 0
            && let Some(index) = self.world.buffs.find(target, buff.def, buff.origin)
        {
            self.queue_own_triggers(target, index, &Happening::new(TriggerEvent::Gained, target, buff.source, depth));
        }
    }

    pub(super) fn has_room_for_buff(&self, slot: Slot) -> bool {
        self.world.buffs.of(slot).len() < self.world.capacities.buffs
    }

    /// Adds a buff or renews it, and returns its stacks; none if there is no room.
    fn attach(&mut self, holder: Slot, mut buff: Buff, kept: Option<&[i64]>, start: i32) -> Option<u8> {
        let def = self.content.buff(buff.def);
        let most_stacks = self.number_of_buff(&def.max_stacks, &buff, holder) as u8;
        buff.stacks = buff.stacks.min(most_stacks);
        self.with_numbers(holder, buff, |engine, numbers| {
            if let Some(kept) = kept {
                numbers[def.triggers.len()..].copy_from_slice(kept);
            }
            if let Some(first) = engine.world.buffs.find(holder, buff.def, buff.origin) {
                return Some(engine.renew(holder, first, buff, numbers, most_stacks));
            }
            engine.has_room_for_buff(holder).then(|| {
                let next_tick = match &def.periodic {
                    None => NEVER,
                    Some(_) if kept.is_some() => buff.next_tick.max(start + 1),
                    Some(periodic) => start + engine.number_of_buff(&periodic.every, &buff, holder) as i32,
                };
                engine.add(holder, Buff { next_tick, ..buff }, numbers);
                buff.stacks
            })
        })
    }

    /// Calls `then` with the numbers that a new buff starts with.
    #[inline(always)]
    pub(super) fn with_numbers<T>(
        &mut self,
        holder: Slot,
        buff: Buff,
        then: impl FnOnce(&mut Self, &mut [i64]) -> T,
    ) -> T {
        let def = self.content.buff(buff.def);
        let mut few = [0; limits::TRIGGERS_PER_BUFF];
        let mut many;
        let count = def.triggers.len() + def.traits.fixed_numbers;
        let numbers = if count <= few.len() {
            &mut few[..count]
        } else {
            many = [0; BuffDef::MOST_NUMBERS];
            &mut many[..count]
        };
        if def.traits.fixed_numbers > 0 {
            self.fix_numbers(holder, buff, &mut numbers[def.triggers.len()..]);
        }
        then(self, numbers)
    }

    fn fix_numbers(&mut self, holder: Slot, buff: Buff, fixed: &mut [i64]) {
        let def = self.content.buff(buff.def);
        let (changes, stats) = fixed.split_at_mut(fixed.len() - def.traits.giver_stats.len());
        for (place, change) in
            changes.iter_mut().zip(def.changes.iter().filter(|change| change.number.formula().is_some()))
        {
            *place = self.number_of_buff(&change.number, &buff, holder);
        }
        for (place, &stat) in stats.iter_mut().zip(&def.traits.giver_stats) {
            *place = self.world[buff.source].stats[stat];
        }
    }

    fn add(&mut self, holder: Slot, buff: Buff, numbers: &[i64]) {
        let def = self.content.buff(buff.def);
        self.world.pending.mark_stats_stale(holder);
        if def.aura.is_some() || def.traits.drifts {
            self.world.auras.add_source(holder);
        }
        // It absorbs at once, as a shield does.
        self.world[holder].has_absorbing_buff |= def.lessens_hits();
        self.world.buffs.push(holder, buff, numbers);
        self.world.budget.allow_for(0, self.world.buffs.of(holder).len());
    }

    /// Returns the stacks that the holder then has. `first` is the oldest of the buff's siblings.
    fn renew(&mut self, holder: Slot, first: usize, mut new: Buff, numbers: &mut [i64], most_stacks: u8) -> u8 {
        let def = self.content.buff(new.def);
        let old = self.world.buffs.of(holder)[first];
        let stacks = def.stacking == Stacking::Stack;
        let triggers = def.triggers.len();
        if triggers > 0 {
            numbers[..triggers].copy_from_slice(&self.world.buffs.numbers(holder, first)[..triggers]);
        }
        new.next_tick = old.next_tick;
        new.value = if stacks {
            (old.value + new.value).clamp(-limits::AMOUNT, limits::AMOUNT)
        } else {
            old.value.max(new.value)
        };
        if new.value != old.value {
            self.set_value(holder, &old, new.value);
        }
        let keeps_givers_apart = !self.edition.hands_buffs_to_last_giver() && new.origin == BuffOrigin::Effect;
        let is_bound_to_giver = def.controls & (TAUNT | FEAR) != 0;
        if keeps_givers_apart && stacks && (def.traits.depends_on_giver || is_bound_to_giver) {
            return self.stack_apart(holder, new, numbers, most_stacks);
        }
        if keeps_givers_apart && is_bound_to_giver {
            self.hold_apart(holder, first, new, numbers);
            return 1;
        }
        let held = &mut self.world.buffs.of_mut(holder)[first];
        held.until = held.until.max(new.until);
        held.stacks = old.stacks.saturating_add(new.stacks).min(most_stacks).max(old.stacks);
        let total = held.stacks;
        // Lasting longer changes no stat, but a taunt may now be another's.
        if total != old.stacks || is_bound_to_giver {
            self.world.pending.mark_stats_stale(holder);
        }
        self.hand_over_unless_weaker(holder, first, new, numbers);
        total
    }

    /// Makes the buff at `index` that of `new`'s giver.
    pub(super) fn hand_over_unless_weaker(&mut self, holder: Slot, index: usize, new: Buff, numbers: &[i64]) {
        let def = self.content.buff(new.def);
        let may_be_weaker = def.traits.depends_on_giver && !self.edition.hands_buffs_to_last_giver();
        if may_be_weaker
            && !self.is_alike(holder, index, &new, numbers)
            && self.strength(holder, new, numbers) < self.strength_at(holder, index)
        {
            return;
        }
        self.hand_over(holder, index, new, numbers);
    }

    #[inline(always)]
    pub(super) fn hand_over(&mut self, holder: Slot, index: usize, new: Buff, numbers: &[i64]) {
        let def = self.content.buff(new.def);
        if def.traits.fixed_numbers > def.traits.giver_stats.len() && !self.is_alike(holder, index, &new, numbers) {
            self.world.pending.mark_stats_stale(holder);
        }
        let held = &mut self.world.buffs.of_mut(holder)[index];
        held.source = new.source;
        held.level = new.level;
        held.charmed = new.charmed;
        let fixed = def.triggers.len()..numbers.len();
        if !fixed.is_empty() {
            self.world.buffs.numbers_mut(holder, index)[fixed.clone()].copy_from_slice(&numbers[fixed]);
        }
    }

    fn is_alike(&self, holder: Slot, index: usize, new: &Buff, numbers: &[i64]) -> bool {
        let held = &self.world.buffs.of(holder)[index];
        let fixed = self.content.buff(new.def).triggers.len()..numbers.len();
        held.is_sibling_of(new)
            && (held.source, held.level, held.charmed) == (new.source, new.level, new.charmed)
            && self.world.buffs.numbers(holder, index)[fixed.clone()].iter().eq(&numbers[fixed])
    }

    /// Each stack keeps its giver and its numbers. When no more fit, a new one replaces a weaker one.
    fn stack_apart(&mut self, holder: Slot, mut new: Buff, numbers: &[i64], most_stacks: u8) -> u8 {
        let mut held = 0;
        for sibling in
            self.world.buffs.of_mut(holder).iter_mut().filter(|buff| buff.def == new.def && buff.origin == new.origin)
        {
            sibling.until = sibling.until.max(new.until);
            new.until = sibling.until;
            held += sibling.stacks;
        }
        let fitting = new.stacks.min(most_stacks.saturating_sub(held));
        new.stacks = fitting
            + (fitting..new.stacks).take_while(|_| self.drop_a_weaker_stack(holder, new, numbers)).count() as u8;
        if new.stacks == 0 {
            return held;
        }
        self.world.pending.mark_stats_stale(holder);
        let alike = (0..self.world.buffs.of(holder).len()).find(|&index| self.is_alike(holder, index, &new, numbers));
        let crowded = self.world.buffs.find(holder, new.def, new.origin).filter(|_| !self.has_room_for_buff(holder));
        match alike.or(crowded) {
            Some(index) => self.world.buffs.of_mut(holder)[index].stacks += new.stacks,
            None => self.add(holder, new, numbers),
        }
        held + fitting
    }

    fn drop_a_weaker_stack(&mut self, holder: Slot, new: Buff, numbers: &[i64]) -> bool {
        let mut weakest = None;
        for index in 0..self.world.buffs.of(holder).len() {
            if self.world.buffs.of(holder)[index].is_sibling_of(&new) && !self.is_alike(holder, index, &new, numbers) {
                let found = (self.strength_at(holder, index), index);
                weakest = Some(weakest.map_or(found, |known| found.min(known)));
            }
        }
        let Some((_, index)) = weakest.filter(|&(strength, _)| strength < self.strength(holder, new, numbers)) else {
            return false;
        };
        self.world.buffs.of_mut(holder)[index].stacks -= 1;
        if self.world.buffs.of(holder)[index].stacks == 0 {
            self.world.buffs.remove(holder, index);
        }
        true
    }

    /// Each giver of a taunt or a fear holds for its own time, and the latest acts.
    fn hold_apart(&mut self, holder: Slot, first: usize, mut new: Buff, numbers: &[i64]) {
        let own =
            self.world.buffs.of(holder).iter().position(|buff| buff.is_sibling_of(&new) && buff.source == new.source);
        if let Some(index) = own.or((!self.has_room_for_buff(holder)).then_some(first)) {
            new.until = new.until.max(self.world.buffs.remove(holder, index).until);
        }
        self.add(holder, new, numbers);
    }

    fn strength_at(&mut self, holder: Slot, index: usize) -> i64 {
        let mut numbers = [0; BuffDef::MOST_NUMBERS];
        let held = self.world.buffs.numbers(holder, index);
        numbers[..held.len()].copy_from_slice(held);
        self.strength(holder, self.world.buffs.of(holder)[index], &numbers)
    }

    /// What one stack's changes and tick amounts add up to, whatever their signs.
    fn strength(&mut self, holder: Slot, buff: Buff, numbers: &[i64]) -> i64 {
        let def = self.content.buff(buff.def);
        let changes = &numbers[def.triggers.len()..][..def.traits.fixed_numbers - def.traits.giver_stats.len()];
        let mut strength: i64 = changes.iter().map(|change| change.abs()).sum();
        // This may be during another buff's tick, and it must leave no trace.
        let (dice, fixed_stats, events, workings) =
            (self.world.dice, self.fixed_stats, self.events.len(), self.workings.take());
        self.fixed_stats.recall(def, numbers);
        let origin = Origin { stacks: 1, has_fixed_stats: self.has_fixed_stats(&buff), ..buff.origin_on(holder) };
        for periodic in def.periodic.iter() {
            Effect::walk(&periodic.effects, &mut |effect| {
                self.world.budget.spend(Work::ChooseTarget);
                strength = strength.saturating_add(
                    effect.kind.amount().map_or(0, |amount| self.amount(amount, &origin, holder).abs()),
                );
            });
        }
        self.world.dice = dice;
        self.fixed_stats = fixed_stats;
        self.events.truncate(events);
        self.workings = workings;
        strength
    }
}
