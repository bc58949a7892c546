//! What formulas and selectors see of a battle.

use super::engine::{Engine, FixedStats};
use crate::basics::{Cause, DamageKind, SUBPIXELS, Stat};
use crate::content::Tables;
use crate::content::effect::Gate;
use crate::content::tags::CHARM;
use crate::formula::{Decimal, Expression, Facts, Field, Formula, Group, Number, Role, Variable};
use crate::matchup::Plan;
use crate::state::{Buff, Origin, Phase, Slot, SlotSet, World};
use crate::{Side, TICKS_PER_SECOND};

/// A battle as one origin sees it. Nothing that is asked through it changes the battle.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub plan: &'a Plan,
    pub world: &'a World,
    pub origin: &'a Origin,
    pub target: Slot,
    /// Where `distance` counts from, if not from the source.
    pub from_x: Option<i32>,
    /// For `rules.mitigation`.
    pub defence: i64,
    fixed_stats: Option<&'a FixedStats>,
    counted: Slot,
}

impl<'a> Context<'a> {
    pub fn new(plan: &'a Plan, world: &'a World, origin: &'a Origin, target: Slot) -> Self {
        Self { plan, world, origin, target, from_x: None, defence: 0, fixed_stats: None, counted: target }
    }

    pub fn content(&self) -> &'a Tables {
        &self.plan.content.0
    }

    pub fn about(&self, target: Slot) -> Self {
        Self { target, ..*self }
    }

    pub fn holds(&self, formula: &Formula) -> bool {
        formula.value_without_dice(self).holds()
    }

    /// The side that the source takes for its allies.
    pub fn own_side(&self) -> Side {
        let Origin { source, charmed, .. } = *self.origin;
        let is_turned =
            if self.plan.edition.charms_earlier_effects() { self.world[source].is_under(CHARM) } else { charmed };
        if is_turned { source.side().other() } else { source.side() }
    }

    pub fn unit_in(&self, role: Role) -> Slot {
        let origin = self.origin;
        match role {
            Role::Own => origin.source,
            Role::Target => self.target,
            Role::Last => origin.trail.last,
            Role::Holder => origin.holder,
            Role::Giver => origin.giver,
            Role::Subject => origin.subject,
            Role::Other => origin.other,
            Role::Counted => self.counted,
            Role::Summoner => {
                let made_it = |&slot: &Slot| {
                    !self.world[slot].summoned && self.world[slot].record == self.world[origin.source].record
                };
                self.world.roster.present().iter().find(made_it).unwrap_or(origin.source)
            }
        }
    }

    fn distance(&self, slot: Slot) -> u32 {
        self.world.x(slot).abs_diff(self.from_x.unwrap_or_else(|| self.world.x(self.origin.source)))
    }

    /// From 1 for the nearest of the effect's targets.
    fn number_of_target(&self) -> i64 {
        let rank = |slot: Slot| (self.distance(slot), slot.0);
        1 + self.origin.chosen.iter().filter(|&other| rank(other) < rank(self.target)).count() as i64
    }

    fn value_of(&self, holder: Slot, def: u16) -> Option<i64> {
        self.world.buffs.of(holder).iter().find(|buff| buff.def == def).map(|buff| buff.value)
    }

    fn stacks_on(&self, holder: Slot, wanted: impl Fn(&Buff) -> bool) -> i64 {
        let buffs = self.world.buffs.of(holder).iter();
        buffs.filter(|buff| !buff.suppressed && wanted(buff)).map(|buff| i64::from(buff.stacks)).sum()
    }

    fn seconds_of_fighting(&self) -> Decimal {
        let flow = &self.world.flow;
        let ticks =
            if flow.phase == Phase::Fighting { self.world.time.clock - (flow.phase_end - flow.time_left) } else { 0 };
        Decimal::ratio(ticks.into(), TICKS_PER_SECOND.into())
    }
}

impl Facts for Context<'_> {
    fn variable(&self, variable: Variable) -> Decimal {
        let origin = self.origin;
        let is_kind = |kind| (origin.blow.kind == Some(kind)).into();
        let whole: i64 = match variable {
            Variable::Time => return self.seconds_of_fighting(),
            Variable::Level => origin.level.into(),
            Variable::Wave => self.world.flow.wave as i64 + 1,
            Variable::Hit => origin.hit.into(),
            Variable::Round => origin.round.into(),
            Variable::Number => self.number_of_target(),
            Variable::Targets => origin.chosen.len().into(),
            Variable::Dealt => origin.trail.dealt,
            Variable::Stacks => origin.stacks.into(),
            Variable::Value => match origin.cause {
                Cause::Buff(def) => self.value_of(origin.holder, def).unwrap_or(origin.value),
                _ => 0,
            },
            Variable::Damage => origin.blow.damage,
            Variable::LifeBefore => origin.blow.life_before,
            Variable::Physical => is_kind(DamageKind::Physical),
            Variable::Magic => is_kind(DamageKind::Magic),
            Variable::Pure => is_kind(DamageKind::Pure),
            Variable::Critical => origin.blow.critical.into(),
            Variable::Basic => origin.blow.basic.into(),
            Variable::Ultimate => origin.blow.ultimate.into(),
            Variable::Defence => self.defence,
        };
        whole.into()
    }

    fn field(&self, role: Role, field: Field) -> Decimal {
        let slot = self.unit_in(role);
        let source = self.origin.source;
        let (world, content) = (self.world, self.content());
        let unit = &world[slot];
        let fixed = self.fixed_stats.filter(|_| matches!(role, Role::Own | Role::Giver));
        let life = unit.life.max(0);
        let is_tagged = |buff: &Buff, tags: u128| content.buff(buff.def).tags & tags != 0;
        let whole: i64 = match field {
            Field::Stat(stat) => {
                return Decimal::ratio(
                    fixed.and_then(|fixed| fixed.get(stat)).unwrap_or(unit.stats[stat]),
                    stat.scale(),
                );
            }
            Field::Base(stat) => return Decimal::ratio(unit.base[stat], stat.scale()),
            Field::LifeShare => return Decimal::ratio(life, unit.stats[Stat::Life]),
            Field::X => return Decimal::ratio(world.x(slot).into(), SUBPIXELS.into()),
            Field::Distance => return Decimal::ratio(self.distance(slot).into(), SUBPIXELS.into()),
            Field::LifeLeft => life,
            Field::LifeLost => unit.stats[Stat::Life] - life,
            Field::Energy => unit.energy.into(),
            Field::MaxEnergy => unit.full_energy.into(),
            Field::Shield => world.shield_of(content, slot),
            Field::Level => unit.level.into(),
            Field::Ahead => ((world.x(slot) - world.x(source)) * world[source].facing > 0).into(),
            Field::AlreadyHit => self.origin.trail.already_hit.contains(slot).into(),
            Field::Alive => world.roster.alive().contains(slot).into(),
            Field::Summoned => unit.summoned.into(),
            Field::Casting => unit.action.is_some_and(|action| !action.is_attack).into(),
            Field::IsSelf => (slot == source).into(),
            Field::IsAlly => (slot == source || slot.side() == self.own_side()).into(),
            Field::IsEnemy => (slot != source && slot.side() != self.own_side()).into(),
            Field::Is(def) => (unit.def == def).into(),
            Field::Has(tags, def) => {
                let from_buffs = self.stacks_on(slot, |buff| Some(buff.def) == def || is_tagged(buff, tags));
                (from_buffs > 0 || content.unit(unit.def).tags & tags != 0).into()
            }
            Field::Stacks(def) => self.stacks_on(slot, |buff| buff.def == def),
            Field::OwnStacks(def) => self.stacks_on(slot, |buff| buff.def == def && buff.source == source),
            Field::Tagged(tags) => self.stacks_on(slot, |buff| is_tagged(buff, tags)),
            Field::Value(def) => self.value_of(slot, def).unwrap_or(0),
        };
        whole.into()
    }

    fn sum(&self, group: Group, each: &Expression) -> Decimal {
        let roster = &self.world.roster;
        let side = if group.allies { self.own_side() } else { self.own_side().other() };
        let members = SlotSet::from(if group.dead { roster.dead() } else { roster.alive() }.on(side));
        // Fallen summons and fields on the ground are no one.
        let counts = |slot: Slot| !self.world[slot].summoned || roster.is_targetable(slot);
        let values = members.filter(counts).iter().map(|counted| each.value(&Self { counted, ..*self }, &mut |_| 0));
        values.fold(Decimal::ZERO, Decimal::plus)
    }
}

impl Engine<'_> {
    pub(super) fn context<'c>(&'c self, origin: &'c Origin, target: Slot) -> Context<'c> {
        let fixed_stats = origin.has_fixed_stats.then_some(&self.fixed_stats);
        Context { fixed_stats, ..Context::new(self.plan, &self.world, origin, target) }
    }

    #[inline(never)]
    pub(super) fn work_out(&mut self, formula: &Formula, origin: &Origin, target: Slot) -> Decimal {
        self.world.budget.spend_on(formula, 1);
        let mut dice = self.world.dice;
        let value = formula.value(&self.context(origin, target), &mut |bound| dice.below(bound));
        self.world.dice = dice;
        value
    }

    /// Within its field's range.
    #[inline(always)]
    pub(super) fn number(&mut self, number: &Number, origin: &Origin, target: Slot) -> i64 {
        match number {
            Number::Fixed(value) => *value,
            Number::Formula(worked) => worked.1.bounded(self.work_out(&worked.0, origin, target)),
        }
    }

    /// For a field of a buff that `holder` has or is getting.
    #[inline(always)]
    pub(super) fn number_of_buff(&mut self, number: &Number, buff: &Buff, holder: Slot) -> i64 {
        match number {
            Number::Fixed(value) => *value,
            Number::Formula(_) => self.work_out_for_buff(number, buff, holder),
        }
    }

    #[inline(never)]
    fn work_out_for_buff(&mut self, number: &Number, buff: &Buff, holder: Slot) -> i64 {
        self.number(number, &buff.origin_on(holder), holder)
    }

    /// For a field whose range fits: ticks, places, shares and counts.
    #[inline(always)]
    pub(super) fn small(&mut self, number: &Number, origin: &Origin, target: Slot) -> i32 {
        self.number(number, origin, target) as i32
    }

    pub(super) fn holds(&mut self, condition: Option<&Formula>, origin: &Origin, target: Slot) -> bool {
        condition.is_none_or(|condition| self.work_out(condition, origin, target).holds())
    }

    /// Tests an `if`, and then rolls a `chance`.
    #[inline(always)]
    pub(super) fn passes(&mut self, gate: Option<&Gate>, origin: &Origin, target: Slot) -> bool {
        gate.is_none_or(|gate| {
            self.holds(gate.condition.as_deref(), origin, target) && {
                let chance = self.small(&gate.chance, origin, target);
                self.world.dice.passes(chance)
            }
        })
    }
}
