//! Taking buffs off a unit, and perhaps passing them to others.

use crate::basics::EventKind;
use crate::content::effect::Dispel;
use crate::rules::engine::Engine;
use crate::state::{Buff, BuffOrigin, Origin, Slot, SlotSet, Work};

impl Engine<'_> {
    pub(in crate::rules) fn dispel(&mut self, origin: &Origin, target: Slot, dispel: &Dispel) {
        let content = self.content;
        let is_wanted = |buff: &Buff| {
            let is_named = Some(buff.def) == dispel.buff && buff.origin != BuffOrigin::Aura;
            let is_tagged = buff.origin == BuffOrigin::Effect && content.buff(buff.def).tags & dispel.tag != 0;
            (is_named || is_tagged) && (!dispel.only_own || buff.source == origin.source)
        };
        let stacks = dispel.stacks.as_ref().map_or(u8::MAX, |stacks| self.number(stacks, origin, target) as u8);
        let heirs = dispel.to.as_ref().map_or(SlotSet::EMPTY, |to| self.select(to, origin, self.world.x(target)));
        let heirs = heirs.and(*self.world.roster.alive()).without(target);
        let mut next = 0;
        for _ in 0..self.number(&dispel.count, origin, target) {
            let buffs = self.world.buffs.of(target);
            let is_oldest = |index: usize| {
                !buffs[..index].iter().any(|other| other.is_sibling_of(&buffs[index]) && is_wanted(other))
            };
            let Some(index) = (next..buffs.len()).find(|&index| is_wanted(&buffs[index]) && is_oldest(index)) else {
                return;
            };
            let first = buffs[index];
            let is_same = |buff: &Buff| buff.is_sibling_of(&first) && is_wanted(buff);
            let held = buffs.iter().filter(|buff| is_same(buff)).fold(0u8, |sum, buff| sum.saturating_add(buff.stacks));
            let def = content.buff(first.def);
            let fixed = &self.world.buffs.numbers(target, index)[def.triggers.len()..][..def.traits.fixed_numbers];
            let fixed = if heirs.is_empty() { Vec::new() } else { fixed.to_vec() };
            if !dispel.copies {
                self.take_stacks(origin, target, stacks, is_same);
                if (1..held).contains(&stacks) {
                    let left = (held - stacks).into();
                    let event =
                        self.event(EventKind::StacksLost, Some(origin.source), Some(target), left, origin.cause);
                    self.report_about_buff(event, first.def);
                }
            }
            self.pass_on(origin, Buff { stacks: held.min(stacks), ..first }, &fixed, heirs);
            next = index + usize::from(self.world.buffs.of(target).get(index).is_some_and(is_same));
        }
    }

    /// The source becomes its giver, but it stays as strong as it was.
    fn pass_on(&mut self, origin: &Origin, taken: Buff, fixed: &[i64], heirs: SlotSet) {
        let buff = Buff {
            source: origin.source,
            charmed: origin.charmed,
            origin: BuffOrigin::Effect,
            suppressed: false,
            ..taken
        };
        for heir in heirs.iter().filter(|_| buff.stacks > 0) {
            self.world.budget.spend(Work::Effects(1));
            self.offer(heir, buff, Some(fixed), origin.cause, origin.depth);
        }
    }

    fn take_stacks(&mut self, origin: &Origin, holder: Slot, mut stacks: u8, is_wanted: impl Fn(&Buff) -> bool) {
        while let Some(index) = self.world.buffs.of(holder).iter().position(&is_wanted).filter(|_| stacks > 0) {
            let held = &mut self.world.buffs.of_mut(holder)[index];
            if held.stacks > stacks {
                held.stacks -= stacks;
                return self.world.pending.mark_stats_stale(holder);
            }
            stacks -= held.stacks;
            self.remove_buff(Some(origin.source), holder, index, origin.cause);
        }
    }
}
