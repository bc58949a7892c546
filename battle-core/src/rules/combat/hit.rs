//! One hit, and the stages that it passes through.

use crate::basics::{DamageKind, Event, EventKind, NEVER, Stat, scaled, share_of, with_bonus};
use crate::content::tags::{INVULNERABLE, STAGGER, UNDYING};
use crate::content::trigger::TriggerEvent;
use crate::formula::Number;
use crate::rules::engine::Engine;
use crate::rules::explaining::percent;
use crate::rules::status::triggers::Happening;
use crate::state::{Blow, Origin, Slot};

/// Damage on its way to one target. Each stage may change it.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct Hit {
    pub target: Slot,
    pub kind: DamageKind,
    pub can_dodge: bool,
    pub can_crit: bool,
    /// As the stages so far have left it, with what a shield takes.
    pub damage: i64,
    pub critical: bool,
    /// The part of `damage` that a shield took.
    pub absorbed: i64,
}

impl Hit {
    pub fn life_lost(&self) -> i64 {
        self.damage - self.absorbed
    }

    pub fn blow(&self, origin: &Origin, life_before: i64) -> Blow {
        Blow {
            damage: self.damage,
            life_before,
            kind: Some(self.kind),
            critical: self.critical,
            basic: origin.blow.basic && origin.is_direct(),
            ultimate: origin.blow.ultimate && origin.is_direct(),
        }
    }
}

impl Engine<'_> {
    /// Takes a hit through its stages, and returns the life and shield that it took. Their order is a rule: it decides
    /// which roll goes to what.
    #[inline(always)]
    pub(super) fn deal(&mut self, origin: &mut Origin, mut hit: Hit) -> i64 {
        origin.trail.already_hit.insert(hit.target);
        origin.trail.last = hit.target;
        if self.world[hit.target].is_under(INVULNERABLE) {
            return self.miss(EventKind::Immune, origin, hit);
        }
        if self.roll_dodge(origin, &hit) {
            origin.dodged.insert(hit.target);
            return self.miss(EventKind::Dodge, origin, hit);
        }
        if self.world[origin.source].has_modifiers | self.world[hit.target].has_modifiers {
            hit.damage = self.with_modifiers(origin, hit);
        }
        self.roll_crit(origin, &mut hit);
        self.mitigate(origin, &mut hit);
        let victim = &self.world[hit.target];
        if victim.shield > 0 || victim.shield_until != NEVER || victim.has_absorbing_buff {
            hit.damage = self.block(origin, hit);
            hit.absorbed = self.absorb(origin, hit);
        }
        let life_before = self.world[hit.target].life;
        if life_before - hit.life_lost() < self.content.rules.least_life {
            hit.damage = self.spare_or_doom(origin, hit);
        }
        self.take_life(origin, &hit);
        if origin.is_direct() {
            origin.blow.critical = hit.critical;
        }
        // A shot may hit a dead unit, and nothing follows from that.
        if !self.world.roster.alive().contains(hit.target) {
            return 0;
        }
        self.give_energy_for_life_lost(&hit);
        self.stagger_if_heavy(origin, &hit);
        if !self.edition.counts_overkill() {
            hit.damage = hit.damage.min(hit.absorbed + life_before.max(0));
        }
        self.add_to_totals(origin, &hit);
        self.steal_life(origin, &hit);
        self.queue_damage_triggers(origin, &hit, life_before);
        hit.damage
    }

    #[inline(never)]
    fn miss(&mut self, kind: EventKind, origin: &Origin, hit: Hit) -> i64 {
        self.drop_working();
        self.report(kind, Some(origin.source), Some(hit.target), 0, origin.cause);
        if kind == EventKind::Dodge && self.is_awaited(TriggerEvent::Dodge, hit.target) {
            let blow = hit.blow(origin, self.world[hit.target].life);
            self.queue_triggers(&Happening {
                blow,
                ..Happening::new(TriggerEvent::Dodge, hit.target, origin.source, origin.depth)
            });
        }
        0
    }

    #[inline(always)]
    fn roll_dodge(&mut self, origin: &Origin, hit: &Hit) -> bool {
        hit.can_dodge && {
            let chance = self.world[hit.target].stats[Stat::Dodge] - self.world[origin.source].stats[Stat::Accuracy];
            self.world.dice.passes((chance as i32).min(self.content.rules.dodge_cap))
        }
    }

    #[inline(never)]
    fn with_modifiers(&mut self, origin: &Origin, hit: Hit) -> i64 {
        let [dealt, taken] = match hit.kind {
            DamageKind::Physical => [Stat::PhysicalDealt, Stat::PhysicalTaken],
            DamageKind::Magic => [Stat::MagicDealt, Stat::MagicTaken],
            DamageKind::Pure => [Stat::PureDealt, Stat::PureTaken],
        };
        let attacker = &self.world[origin.source].stats;
        let victim = &self.world[hit.target].stats;
        let bonuses = [
            ("dealt", attacker[Stat::DamageDealt] + attacker[dealt]),
            ("taken", victim[Stat::DamageTaken] + victim[taken]),
        ];
        self.with_bonuses(hit.damage, "damage", bonuses, origin, hit.target)
    }

    /// `amount` with each bonus in turn.
    pub(super) fn with_bonuses(
        &mut self,
        mut amount: i64,
        noun: &str,
        bonuses: [(&str, i64); 2],
        origin: &Origin,
        target: Slot,
    ) -> i64 {
        for (name, bonus) in bonuses.into_iter().filter(|&(_, bonus)| bonus != 0) {
            amount = self.capped(with_bonus(amount, bonus), target, origin.cause);
            self.explain_step(amount, |_| {
                format!("{noun} {name} {}{}%", if bonus > 0 { "+" } else { "" }, percent(bonus))
            });
        }
        amount
    }

    #[inline(always)]
    fn roll_crit(&mut self, origin: &Origin, hit: &mut Hit) {
        let stats = &self.world[origin.source].stats;
        let chance = stats[Stat::Crit] as i32;
        if hit.can_crit && self.world.dice.passes(chance) {
            let share =
                (i64::from(self.content.rules.crit_damage) + self.world[origin.source].stats[Stat::CritDamage]).max(0);
            hit.critical = true;
            hit.damage = self.capped(share_of(hit.damage, share), hit.target, origin.cause);
            self.explain_step(hit.damage, |_| format!("critical {}%", percent(share)));
        }
    }

    #[inline(always)]
    fn mitigate(&mut self, origin: &Origin, hit: &mut Hit) {
        let (guard, piercing) = match hit.kind {
            DamageKind::Physical => (Stat::Defence, Stat::Penetration),
            DamageKind::Magic => (Stat::Resistance, Stat::MagicPenetration),
            DamageKind::Pure => return,
        };
        let stated = self.world[hit.target].stats[guard];
        // Penetration takes no defence below 0.
        let defence = (stated - self.world[origin.source].stats[piercing]).max(stated.min(0));
        let rules = &self.content.rules;
        let constant = rules.defence_constant;
        let left = match &rules.mitigation {
            Some(formula) => self.mitigate_by(formula, origin, *hit, defence),
            None if defence == 0 => return,
            None if defence > 0 => scaled(hit.damage, constant, constant + defence),
            None => {
                self.capped(scaled(hit.damage, constant - 2 * defence, constant - defence), hit.target, origin.cause)
            }
        };
        hit.damage = left.max(rules.minimum_damage.min(hit.damage));
        if rules.mitigation.is_none() {
            self.explain_step(hit.damage, |_| format!("{} {defence}", guard.name()));
        }
    }

    #[inline(never)]
    fn mitigate_by(&mut self, mitigation: &Number, origin: &Origin, hit: Hit, defence: i64) -> i64 {
        let origin = Origin { blow: hit.blow(origin, self.world[hit.target].life), ..*origin };
        mitigation.formula().into_iter().for_each(|formula| self.world.budget.spend_on(formula, 1));
        let mut context = self.context(&origin, hit.target);
        context.defence = defence;
        let left = mitigation.value(&context);
        let working =
            mitigation.formula().filter(|_| self.workings.is_some()).map(|formula| formula.explained(&context));
        self.explain_step(left, |_| format!("mitigation {}", working.unwrap_or_default()));
        left
    }

    /// For a hit that would leave too little life. Returns its damage, which is less if the victim is spared.
    #[inline(never)]
    fn spare_or_doom(&mut self, origin: &Origin, hit: Hit) -> i64 {
        let victim = &self.world[hit.target];
        let life = victim.life;
        if life < self.content.rules.least_life {
            return hit.damage;
        }
        let tick = self.world.time.tick;
        let fatal = Happening {
            blow: hit.blow(origin, life),
            ..Happening::new(TriggerEvent::Fatal, hit.target, origin.source, origin.depth)
        };
        // What a trigger gives takes hold only when the tick settles, so it spares the unit until then.
        if victim.is_under(UNDYING) || victim.spared_on == tick || self.queue_triggers(&fatal) {
            self.world[hit.target].spared_on = tick;
            let lost = (life - 1).max(0);
            self.explain_step(lost, |_| "spared".into());
            return hit.absorbed + lost;
        }
        self.doom(origin, hit.target);
        hit.damage
    }

    pub(super) fn doom(&mut self, origin: &Origin, victim: Slot) {
        self.world[victim].killer = Some((origin.source, origin.cause));
        self.world.pending.doomed.insert(victim);
        self.world.pending.touched.insert(victim);
    }

    #[inline(always)]
    pub(super) fn take_life(&mut self, origin: &Origin, hit: &Hit) {
        let victim = &mut self.world[hit.target];
        victim.life = (victim.life - hit.life_lost()).max(self.edition.lowest_life());
        let event = self.event(EventKind::Damage, Some(origin.source), Some(hit.target), hit.life_lost(), origin.cause);
        self.events.push(Event { absorbed: hit.absorbed, damage_kind: hit.kind, critical: hit.critical, ..event });
        self.explain_last_event();
    }

    #[inline(always)]
    pub(super) fn add_to_totals(&mut self, origin: &Origin, hit: &Hit) {
        if origin.source.side() != hit.target.side() || self.edition.counts_overkill() {
            self.world.roster.totals_of(origin.source).damage += hit.damage;
        }
        if !self.world[hit.target].summoned {
            self.world.roster.totals_of(hit.target).damage_taken += hit.damage;
        }
    }

    #[inline(always)]
    fn give_energy_for_life_lost(&mut self, hit: &Hit) {
        let per_life = i64::from(self.content.rules.energy_per_life);
        if per_life > 0 {
            self.change_energy(hit.target, scaled(per_life, hit.life_lost(), self.full_life(hit.target)));
        }
    }

    #[inline(always)]
    fn stagger_if_heavy(&mut self, origin: &Origin, hit: &Hit) {
        let rules = &self.content.rules;
        let Some(share) = rules.hurt_share else { return };
        let is_heavy = hit.life_lost() > share_of(self.full_life(hit.target), share);
        if is_heavy && origin.is_direct() && !self.is_immune(hit.target, STAGGER.into()) {
            let stagger = self.stagger_of(hit.target);
            stagger.ticks = stagger.ticks.max(rules.hurt_ticks);
            stagger.resets_interval = true;
        }
    }

    #[inline(always)]
    fn steal_life(&mut self, origin: &Origin, hit: &Hit) {
        let lifesteal = self.world[origin.source].stats[Stat::Lifesteal];
        if lifesteal > 0 && origin.is_direct() {
            let is_foe = hit.target != origin.source && (hit.target.side() != origin.source.side()) != origin.charmed;
            if is_foe || self.edition.counts_overkill() {
                let stolen = self.capped(share_of(hit.life_lost(), lifesteal), origin.source, origin.cause);
                self.heal_from(origin, origin.source, stolen);
            }
        }
    }

    /// At least 1, so that it can be divided by.
    fn full_life(&self, slot: Slot) -> i64 {
        self.world[slot].stats[Stat::Life].max(1)
    }
}
