//! Applies a list of effects to its targets.

use super::hit::{Hit, HitResult};
use crate::basics::{NEVER, clamp_amount, share_of};
use crate::content::Stat;
use crate::content::effect::{Amount, Basis, Effect, EffectKind};
use crate::rules::engine::Engine;
use crate::state::{BuffOrigin, Origin, SideSet, Slot, Visual, Work};

impl Engine<'_> {
    /// Applies each effect in turn to the living among `targets`, or to its own. Areas lie around `aim`.
    pub(in crate::rules) fn apply(&mut self, effects: &[Effect], origin: &Origin, targets: SideSet, aim: (i32, i32)) {
        self.apply_to(effects, origin, targets, aim, false);
    }

    pub(in crate::rules) fn apply_to(
        &mut self,
        effects: &[Effect],
        origin: &Origin,
        mut targets: SideSet,
        aim: (i32, i32),
        hits_dead: bool,
    ) {
        for effect in effects {
            let chosen = effect.target.as_ref().map_or(targets, |own| self.select(origin.source, own, aim.0));
            let count = if chosen.has_several() { chosen.len() } else { 1 };
            self.world.budget.spend(Work::Effects(count));
            if self.world.budget.is_spent() {
                return;
            }
            let living = chosen.within(self.world.roster.alive());
            // For speed, the three kinds that basic attacks use are handled here. A new kind goes in `apply_other`.
            match effect.kind {
                EffectKind::Damage { kind, ref amount, can_dodge, can_crit } => {
                    for target in if hits_dead { chosen } else { living }.iter() {
                        if !self.world.dice.passes(effect.chance) {
                            continue;
                        }
                        let damage = self.amount(amount, origin, target);
                        let hit =
                            Hit { origin, target, kind, can_dodge, can_crit, damage, critical: false, absorbed: 0 };
                        // A dodge also avoids the later effects.
                        if self.deal(hit) == HitResult::Dodged {
                            targets = targets.without(target);
                        }
                    }
                }
                EffectKind::Energy(ref amount) => self.for_each(living, effect, |engine, target| {
                    engine.change_energy_and_report(
                        Some(origin.source),
                        target,
                        engine.amount(amount, origin, target),
                        origin.cause,
                    );
                }),
                EffectKind::Shot(ref shot) => {
                    self.for_each(living, effect, |engine, target| engine.launch(shot, origin, target))
                }
                _ => self.apply_other(effect, origin, chosen, aim),
            }
        }
    }

    /// Rolls an effect's chance for each target.
    #[inline(always)]
    fn for_each(&mut self, targets: SideSet, effect: &Effect, apply: impl Fn(&mut Self, Slot)) {
        for target in targets.iter() {
            if self.world.dice.passes(effect.chance) {
                apply(self, target);
            }
        }
    }

    #[inline(never)]
    fn apply_other(&mut self, effect: &Effect, origin: &Origin, chosen: SideSet, aim: (i32, i32)) {
        let reached = match effect.kind {
            EffectKind::Summon { .. } => SideSet::of(origin.source),
            EffectKind::Show(ref visual) if visual.at.is_some() || (chosen.is_empty() && effect.target.is_none()) => {
                return self.show(visual.number, origin.source, visual.at.unwrap_or(aim));
            }
            EffectKind::Revive(_) | EffectKind::Show(_) => chosen,
            _ => chosen.within(self.world.roster.alive()),
        };
        let source = Some(origin.source);
        let cause = origin.cause;
        self.for_each(reached, effect, |engine, target| match effect.kind {
            EffectKind::Heal(ref amount) => engine.heal(source, target, engine.amount(amount, origin, target), cause),
            EffectKind::Shield { ref amount, ticks } => {
                engine.add_shield(origin, target, engine.amount(amount, origin, target), ticks)
            }
            EffectKind::Buff { buff, ticks } => {
                let until = engine.deadline(ticks.or(engine.content.buff(buff).ticks));
                engine.give_buff(origin.source, target, buff, BuffOrigin::Effect, until, cause);
            }
            EffectKind::Dispel { tag, count } => engine.dispel(origin, target, tag, count),
            EffectKind::Summon { unit, ticks } => engine.summon(origin, unit, ticks),
            EffectKind::Revive(ref amount) => engine.revive(origin, target, engine.amount(amount, origin, target)),
            EffectKind::Push { distance, ticks } => engine.push(origin, target, distance, ticks),
            EffectKind::Show(ref visual) => engine.show(visual.number, origin.source, engine.world.position(target)),
            // `apply_to` handles these.
            EffectKind::Damage { .. } | EffectKind::Energy(_) | EffectKind::Shot(_) | EffectKind::Nothing => {}
        });
    }

    pub(in crate::rules) fn deadline(&self, ticks: Option<i32>) -> i32 {
        ticks.map_or(NEVER, |ticks| self.world.time.clock + ticks)
    }

    #[inline(always)]
    fn amount(&self, amount: &Amount, origin: &Origin, target: Slot) -> i32 {
        let source = &self.world[origin.source];
        let basis = match amount.of {
            Basis::Stat(stat) => source.stats[stat],
            other => self.rare_basis(other, origin, target),
        };
        let levels = i64::from(amount.per_level) * (i64::from(source.level) - 1);
        clamp_amount((i64::from(amount.flat) + levels + share_of(basis, amount.share)) * i64::from(origin.stacks))
    }

    #[inline(never)]
    fn rare_basis(&self, basis: Basis, origin: &Origin, target: Slot) -> i32 {
        let target = &self.world[target];
        match basis {
            Basis::TargetLife => target.stats[Stat::Life],
            Basis::TargetLifeLost => target.stats[Stat::Life] - target.life.max(0),
            Basis::Damage | Basis::Stat(_) => origin.damage,
        }
    }

    #[inline(never)]
    fn show(&mut self, def: u32, source: Slot, at: (i32, i32)) {
        let start = self.world.time.tick;
        let end = start + self.content.visual(def).ticks as u32;
        let serial = self.world.props.next_serial();
        let facing = self.world[source].facing;
        self.world.props.add_visual(Visual { def, at, facing, start, end, serial });
    }
}
