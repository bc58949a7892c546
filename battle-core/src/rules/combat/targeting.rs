//! Turns a selector into units. Ties go to the earlier place in the line-up.

use crate::basics::{Side, Stat, scaled};
use crate::content::selector::{Measure, Pick, Selector, Sides};
use crate::content::tags::{CHARM, TAUNT};
use crate::formula::Role;
use crate::rules::context::Context;
use crate::rules::engine::Engine;
use crate::state::{Dice, Origin, SideSet, Slot, SlotSet, Work, World};

/// The first of `pool` with the lowest `measure`. It has no branch, since the winner is as good as random.
#[inline(always)]
fn least(pool: impl Iterator<Item = Slot>, measure: impl Fn(Slot) -> i64) -> Option<Slot> {
    let mut best = (i64::MAX, Slot::default());
    for slot in pool {
        let value = measure(slot);
        best = std::hint::select_unpredictable(value < best.0, (value, slot), best);
    }
    (best.0 != i64::MAX).then_some(best.1)
}

impl World {
    #[inline(always)]
    pub(in crate::rules) fn nearest(&self, pool: SideSet, x: i32) -> Option<Slot> {
        least(pool.iter(), |slot| self.x(slot).abs_diff(x).into())
    }

    /// Those of `among` on the sides that `sides` names, for one whose allies are `own`.
    pub(in crate::rules) fn on_sides(among: SlotSet, sides: Sides, own: Side) -> SlotSet {
        match sides {
            Sides::Allies => among.on(own).into(),
            Sides::Enemies => among.on(own.other()).into(),
            Sides::Both => among,
        }
    }
}

impl Context<'_> {
    /// With its distances from where `selector` says. `aim_x` is the point aimed at.
    #[inline(always)]
    fn measuring(&self, selector: &Selector, aim_x: i32) -> Self {
        let mut context = *self;
        context.from_x =
            Some(if selector.from == Role::Target { aim_x } else { self.world.x(self.unit_in(selector.from)) });
        context
    }

    #[inline(always)]
    fn distance_to(&self, slot: Slot) -> i64 {
        self.world.x(slot).abs_diff(self.from_x.unwrap_or_default()).into()
    }

    /// Everyone that a selector may pick.
    #[inline(always)]
    fn candidates(&self, selector: &Selector) -> SlotSet {
        let world = self.world;
        let chooser = self.origin.source;
        if let Pick::Role(role) = selector.pick {
            return self.filtered(SlotSet::of(self.unit_in(role)), selector);
        }
        let among = match selector.dead {
            true => world.roster.dead().filter(|slot| !world[slot].summoned),
            false => world.roster.targetable().or(SlotSet::of(chooser).and(*world.roster.alive())),
        };
        let mut pool = World::on_sides(among, selector.sides, self.own_side());
        if selector.not_self || selector.sides == Sides::Enemies {
            pool = pool.without(chooser);
        }
        let pool = self.filtered(pool, selector);
        let is_taunted = selector.count.is(1) && selector.sides == Sides::Enemies;
        world[chooser].taunter.filter(|&taunter| is_taunted && pool.contains(taunter)).map_or(pool, SlotSet::of)
    }

    #[inline(always)]
    fn filtered(&self, pool: SlotSet, selector: &Selector) -> SlotSet {
        selector.filter.as_ref().map_or(pool, |filter| pool.filter(|slot| self.about(slot).holds(filter)))
    }

    /// The candidates in the row that a selector asks for.
    #[inline(always)]
    fn pool(&self, selector: &Selector) -> SlotSet {
        let pool = self.candidates(selector);
        let row = |slot: Slot| self.content().unit(self.world[slot].def).row;
        let wanted = match selector.pick {
            Pick::FrontRow => pool.iter().map(row).min(),
            Pick::BackRow => pool.iter().map(row).max(),
            _ => return pool,
        };
        pool.filter(|slot| Some(row(slot)) == wanted)
    }

    #[inline(always)]
    fn best(&self, pool: SlotSet, selector: &Selector, dice: &mut Dice) -> Option<Slot> {
        let world = self.world;
        let sign = if selector.pick == Pick::Lowest { 1 } else { -1 };
        match (selector.pick, &selector.measure) {
            _ if pool.is_empty() => None,
            (Pick::First | Pick::Role(_), _) => pool.iter().next(),
            (Pick::Random, _) => pool.iter().nth(dice.below(pool.len()) as usize),
            (Pick::Farthest, _) => least(pool.iter(), |slot| -self.distance_to(slot)),
            (Pick::Nearest | Pick::FrontRow | Pick::BackRow | Pick::Area | Pick::All, _) => {
                least(pool.iter(), |slot| self.distance_to(slot))
            }
            (_, Measure::LifeShare) => least(pool.iter(), |slot| {
                sign * scaled(world[slot].life, 1 << 30, world[slot].stats[Stat::Life].max(1))
            }),
            (_, Measure::LifeLeft) => least(pool.iter(), |slot| sign * world[slot].life),
            (_, Measure::Energy) => least(pool.iter(), |slot| sign * i64::from(world[slot].energy)),
            (_, Measure::Stat(stat)) => least(pool.iter(), |slot| sign * world[slot].stats[*stat]),
            (_, Measure::Formula(by)) => {
                pool.iter().min_by_key(|&slot| by.value_without_dice(&self.about(slot)).times(sign.into()))
            }
        }
    }

    /// The one unit that a skill's selector aims at. An area is aimed at the nearest. A random pick stays with `kept`.
    pub fn choose(&self, selector: &Selector, kept: Option<Slot>, dice: &mut Dice) -> Option<Slot> {
        let context = self.measuring(selector, self.world.x(self.origin.source));
        let pool = context.pool(selector);
        let kept = kept.filter(|&kept| selector.pick == Pick::Random && pool.contains(kept));
        kept.or_else(|| context.best(pool, selector, dice))
            .or_else(|| self.choose(selector.fallback.as_ref()?, None, dice))
    }

    /// Everyone that a selector picks, and the work of ranking them.
    fn select(&self, selector: &Selector, aim_x: i32, dice: &mut Dice) -> (SlotSet, Option<Work>) {
        let context = self.measuring(selector, aim_x);
        let mut pool = context.pool(selector);
        if selector.pick == Pick::Area {
            let radius = selector.radius.value(self);
            pool = pool.filter(|slot| context.distance_to(slot) <= radius);
        }
        if let Some(fallback) = selector.fallback.as_ref().filter(|_| pool.is_empty()) {
            return self.select(fallback, aim_x, dice);
        }
        let wanted = selector.count.value(self) as u32;
        if pool.len() <= wanted {
            return (pool, None);
        }
        let mut left = pool;
        for _ in 0..wanted {
            left = context.best(left, selector, dice).map_or(left, |next| left.without(next));
        }
        (pool.minus(left), Some(Work::RankTargets { candidates: pool.len(), wanted }))
    }
}

impl Engine<'_> {
    /// `origin` is called only for a selector that needs it.
    #[inline(always)]
    pub(in crate::rules) fn choose(
        &mut self,
        chooser: Slot,
        selector: &Selector,
        origin: impl FnOnce(&Self) -> Origin,
    ) -> Option<Slot> {
        self.world.budget.spend(Work::ChooseTarget);
        // Most skills go for the nearest or the first of the other side, and most units may.
        if selector.is_plain && !self.world[chooser].is_under(CHARM | TAUNT) {
            let pool = self.world.roster.targetable_on(chooser.side().other());
            return if matches!(selector.pick, Pick::First) {
                pool.iter().next()
            } else {
                self.world.nearest(pool, self.world.x(chooser))
            };
        }
        let unit = &self.world[chooser];
        if selector.is_plain
            && selector.count.is(1)
            && !unit.is_under(CHARM)
            && let Some(taunter) = unit.taunter
            && taunter.side() != chooser.side()
            && self.world.roster.is_targetable(taunter)
        {
            return Some(taunter);
        }
        self.choose_in_full(selector, &origin(self), None)
    }

    #[inline(never)]
    pub(in crate::rules) fn choose_in_full(
        &mut self,
        selector: &Selector,
        origin: &Origin,
        kept: Option<Slot>,
    ) -> Option<Slot> {
        self.pay_for_formulas(selector, 1);
        let mut dice = self.world.dice;
        let target = self.context(origin, origin.source).choose(selector, kept, &mut dice);
        self.world.dice = dice;
        target
    }

    /// Everyone that a selector picks. An area lies around `aim_x`.
    #[inline(always)]
    pub(in crate::rules) fn select(&mut self, selector: &Selector, origin: &Origin, aim_x: i32) -> SlotSet {
        if matches!(selector.pick, Pick::Role(Role::Own)) && selector.filter.is_none() {
            return SlotSet::of(origin.source);
        }
        self.select_in_full(selector, origin, aim_x)
    }

    #[inline(never)]
    fn select_in_full(&mut self, selector: &Selector, origin: &Origin, aim_x: i32) -> SlotSet {
        let mut dice = self.world.dice;
        let (picked, ranking) = self.context(origin, origin.trail.last).select(selector, aim_x, &mut dice);
        self.world.dice = dice;
        ranking.into_iter().for_each(|work| self.world.budget.spend(work));
        self.pay_for_formulas(selector, if ranking.is_some() { picked.len() } else { 1 });
        picked
    }

    #[inline(always)]
    fn pay_for_formulas(&mut self, selector: &Selector, rounds: u32) {
        if selector.has_formulas {
            let times = rounds * self.world.roster.present().len();
            selector.formulas().for_each(|formula| self.world.budget.spend_on(formula, times));
        }
    }
}
