//! Applies a list of effects to its targets.

use super::hit::Hit;
use crate::basics::{NEVER, Stat, share_of};
use crate::content::amount::{Amount, Basis};
use crate::content::effect::{Effect, EffectKind, Group, Route, VisualDef};
use crate::formula::Number;
use crate::rules::engine::Engine;
use crate::state::{Origin, Slot, SlotSet, Visual, Work};

impl Engine<'_> {
    /// Applies each effect in turn to the living among `targets`, or to its own. Areas lie around `aim`.
    pub(in crate::rules) fn apply(
        &mut self,
        effects: &[Effect],
        origin: &mut Origin,
        targets: SlotSet,
        aim: (i32, i32),
    ) {
        self.world.note_change();
        for effect in effects {
            if !self.apply_in_full(effect, origin, targets, aim, false) {
                return;
            }
        }
    }

    /// As [`Engine::apply`], for one unit, aimed where that stands. Most effects then need no set of targets.
    pub(in crate::rules) fn apply_to_unit(
        &mut self,
        effects: &[Effect],
        origin: &mut Origin,
        unit: Slot,
        hits_dead: bool,
    ) {
        self.world.note_change();
        let mut aim = None;
        for effect in effects {
            let target = if effect.route == Route::ToSource { origin.source } else { unit };
            if effect.route == Route::InFull
                || !self.world.roster.alive().contains(target)
                || origin.dodged.contains(target)
            {
                let aim = *aim.get_or_insert_with(|| self.world.position(unit));
                if self.apply_in_full(effect, origin, SlotSet::of(unit), aim, hits_dead) {
                    continue;
                }
                return;
            }
            self.world.budget.spend(Work::Effects(1));
            if self.world.budget.is_spent() {
                return;
            }
            match &effect.kind {
                &EffectKind::Damage { kind, ref amount, can_dodge, can_crit } => {
                    let damage = self.amount(amount, origin, target);
                    origin.trail.dealt = self
                        .deal(origin, Hit { target, kind, can_dodge, can_crit, damage, critical: false, absorbed: 0 });
                }
                EffectKind::Energy(amount) => {
                    let amount = self.amount(amount, origin, target);
                    origin.trail.dealt =
                        self.change_energy_and_report(Some(origin.source), target, amount, origin.cause).abs();
                }
                EffectKind::Shot(shot) => self.launch(shot, origin, target),
                EffectKind::Buff(gift) => self.give_buff(origin, target, gift),
                _ => unreachable!("`Effect::find_route` sends the others the long way"),
            }
        }
    }

    /// Says whether the battle has work left for more.
    #[inline(never)]
    fn apply_in_full(
        &mut self,
        effect: &Effect,
        origin: &mut Origin,
        targets: SlotSet,
        aim: (i32, i32),
        hits_dead: bool,
    ) -> bool {
        let chosen = match &effect.target {
            None => targets.minus(origin.dodged),
            Some(own) if self.edition.dodges_only_inherited_targets() => self.select(own, origin, aim.0),
            Some(own) => self.select(own, origin, aim.0).minus(origin.dodged),
        };
        let count = if chosen.has_several() { chosen.len() } else { 1 };
        self.world.budget.spend(Work::Effects(count));
        if self.world.budget.is_spent() {
            return false;
        }
        origin.chosen = chosen;
        self.apply_to_chosen(effect, origin, chosen, aim, hits_dead);
        true
    }

    /// Tests an effect's `if` and rolls its chance for each target.
    #[inline(always)]
    fn for_each(&mut self, targets: SlotSet, effect: &Effect, origin: &Origin, apply: impl Fn(&mut Self, Slot)) {
        for target in targets.iter() {
            if self.passes(effect.gate.as_deref(), origin, target) {
                apply(self, target);
            }
        }
    }

    /// As [`Engine::for_each`]. `apply` gets the amount, and returns what it really changed.
    #[inline(always)]
    fn for_each_amount(
        &mut self,
        targets: SlotSet,
        effect: &Effect,
        amount: &Amount,
        origin: &mut Origin,
        apply: impl Fn(&mut Self, &mut Origin, Slot, i64) -> i64,
    ) {
        let mut dealt = 0;
        for target in targets.iter() {
            if self.passes(effect.gate.as_deref(), origin, target) {
                let amount = self.amount(amount, origin, target);
                dealt += apply(self, origin, target, amount);
            }
        }
        origin.trail.dealt = dealt;
    }

    #[inline(always)]
    fn apply_to_chosen(
        &mut self,
        effect: &Effect,
        origin: &mut Origin,
        chosen: SlotSet,
        aim: (i32, i32),
        hits_dead: bool,
    ) {
        let living = chosen.and(*self.world.roster.alive());
        match &effect.kind {
            &EffectKind::Damage { kind, ref amount, can_dodge, can_crit } => {
                let reached = if hits_dead { chosen } else { living };
                self.for_each_amount(reached, effect, amount, origin, |engine, origin, target, damage| {
                    engine.deal(origin, Hit { target, kind, can_dodge, can_crit, damage, critical: false, absorbed: 0 })
                });
            }
            EffectKind::Energy(amount) => {
                self.for_each_amount(living, effect, amount, origin, |engine, origin, target, amount| {
                    engine.change_energy_and_report(Some(origin.source), target, amount, origin.cause).abs()
                })
            }
            EffectKind::Shot(shot) => {
                let reached = if self.edition.drops_shots_at_the_dead() { living } else { chosen };
                self.for_each(reached, effect, origin, |engine, target| engine.launch(shot, origin, target));
            }
            EffectKind::Heal(amount) => {
                self.for_each_amount(living, effect, amount, origin, |engine, origin, target, amount| {
                    origin.trail.already_hit.insert(target);
                    origin.trail.last = target;
                    engine.heal_from(origin, target, amount)
                })
            }
            EffectKind::Shield { amount, ticks } => {
                self.for_each_amount(living, effect, amount, origin, |engine, origin, target, amount| {
                    let until = engine.deadline(ticks.as_ref(), origin, target);
                    engine.add_shield(origin, target, amount, until);
                    amount
                })
            }
            EffectKind::LoseLife { amount, can_kill } => {
                self.for_each_amount(living, effect, amount, origin, |engine, origin, target, amount| {
                    engine.lose_life(origin, target, amount, *can_kill)
                });
            }
            EffectKind::Revive(amount) => {
                self.for_each(chosen, effect, origin, |engine, target| engine.revive(origin, target, amount))
            }
            EffectKind::Buff(gift) => {
                self.for_each(living, effect, origin, |engine, target| engine.give_buff(origin, target, gift))
            }
            EffectKind::Dispel(dispel) => {
                self.for_each(living, effect, origin, |engine, target| engine.dispel(origin, target, dispel))
            }
            EffectKind::Value { buff, number, adds } => {
                let holders = if buff.is_some() { living } else { SlotSet::of(origin.holder) };
                self.for_each(holders, effect, origin, |engine, holder| {
                    let number = engine.number(number, origin, holder);
                    engine.change_value(origin, holder, *buff, number, *adds);
                });
            }
            EffectKind::Summon(summon) => {
                let first = SlotSet::of(chosen.iter().next().unwrap_or(origin.source));
                let reached = if summon.at_targets && !chosen.is_empty() { chosen } else { first };
                let lost_aim = chosen.is_empty().then_some(aim);
                self.for_each(reached, effect, origin, |engine, target| {
                    engine.summon(origin, summon, target, lost_aim)
                });
            }
            EffectKind::Push { distance, ticks } => self.for_each(living, effect, origin, |engine, target| {
                let [distance, ticks] = [distance, ticks].map(|number| engine.small(number, origin, target));
                engine.push(origin, target, distance, ticks);
            }),
            EffectKind::Move { offset, ticks } => {
                let first = chosen.iter().next().map(SlotSet::of).unwrap_or_default();
                self.for_each(first, effect, origin, |engine, target| {
                    let [offset, ticks] = [offset, ticks].map(|number| engine.small(number, origin, target));
                    engine.leap(origin, target, offset, ticks);
                });
            }
            EffectKind::Show(visual) => self.show_for(effect, visual, origin, aim),
            EffectKind::Group(group) => self.apply_group(effect, group, origin),
            EffectKind::Nothing => {}
        }
    }

    fn apply_group(&mut self, effect: &Effect, group: &Group, origin: &mut Origin) {
        let Origin { chosen, round: outer_round, .. } = *origin;
        for target in chosen.iter() {
            origin.chosen = chosen;
            let passes = self.passes(effect.gate.as_deref(), origin, target);
            let times = if passes { self.small(&group.times, origin, target) } else { 1 };
            let dodged = origin.dodged;
            origin.trail.last = target;
            for round in 1..=times {
                self.world.budget.spend(Work::Effects(1));
                origin.round = round as u8;
                origin.dodged = dodged;
                let effects = if passes { &group.effects } else { &group.otherwise };
                self.apply_to_unit(effects, origin, target, false);
            }
            origin.round = outer_round;
        }
    }

    pub(in crate::rules) fn deadline(&mut self, ticks: Option<&Number>, origin: &Origin, target: Slot) -> i32 {
        ticks.map_or(NEVER, |ticks| self.small(ticks, origin, target) + self.world.time.clock)
    }

    #[inline(always)]
    pub(in crate::rules) fn amount(&mut self, amount: &Amount, origin: &Origin, target: Slot) -> i64 {
        let (flat, share, stacks) = match (&amount.flat, &amount.share) {
            (Number::Fixed(flat), Number::Fixed(share)) => (*flat, *share, origin.stacks.into()),
            _ => self.work_out_amount(amount, origin, target),
        };
        let source = &self.world[origin.source];
        let basis = match amount.of {
            Basis::Stat(stat) if !origin.has_fixed_stats => source.stats[stat],
            other => self.rare_basis(other, origin, target),
        };
        let sum = flat + amount.per_level * (i64::from(source.level) - 1) + share_of(basis, share);
        let result = self.capped(sum.saturating_mul(stacks), target, origin.cause);
        if self.workings.is_some() {
            self.explain_amount(amount, origin, target, [basis, stacks, result]);
        }
        result
    }

    /// Its fixed part, its share, and the stacks that multiply both.
    #[inline(never)]
    fn work_out_amount(&mut self, amount: &Amount, origin: &Origin, target: Slot) -> (i64, i64, i64) {
        // Past the limit it is cut later, with an event.
        const FAR: i64 = 1 << 60;
        let flat = match &amount.flat {
            Number::Fixed(flat) => *flat,
            Number::Formula(worked) => {
                worked.1.unbounded(self.work_out(&worked.0, origin, target)).clamp(worked.1.least, FAR)
            }
        };
        let counts_stacks_itself = amount.formulas().any(|formula| formula.reads.stacks);
        (flat, self.number(&amount.share, origin, target), if counts_stacks_itself { 1 } else { origin.stacks.into() })
    }

    #[inline(never)]
    fn rare_basis(&self, basis: Basis, origin: &Origin, target: Slot) -> i64 {
        let target = &self.world[target];
        match basis {
            Basis::Stat(stat) => self.fixed_stats.get(stat).unwrap_or(self.world[origin.source].stats[stat]),
            Basis::TargetLife => target.stats[Stat::Life],
            Basis::TargetLifeLost => target.stats[Stat::Life] - target.life.max(0),
            Basis::Damage => origin.blow.damage,
        }
    }

    fn show_for(&mut self, effect: &Effect, visual: &VisualDef, origin: &Origin, aim: (i32, i32)) {
        let condition = effect.gate.as_ref().and_then(|gate| gate.condition.as_deref());
        if visual.at.is_none() && (!origin.chosen.is_empty() || effect.target.is_some()) {
            self.for_each(origin.chosen, effect, origin, |engine, target| {
                engine.show(visual, origin.source, engine.world.position(target))
            });
        } else if self.holds(condition, origin, origin.trail.last) {
            self.show(visual, origin.source, visual.at.unwrap_or(aim));
        }
    }

    fn show(&mut self, visual: &VisualDef, source: Slot, at: (i32, i32)) {
        let start = self.world.time.tick;
        let serial = self.world.props.next_serial();
        let facing = self.world[source].facing;
        self.world.props.add_visual(Visual {
            def: visual.number,
            at,
            facing,
            start,
            end: start + visual.ticks as u32,
            serial,
        });
    }
}
