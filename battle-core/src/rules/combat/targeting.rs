//! Turns a selector into units. Ties go to the earlier place in the line-up.

use crate::basics::Side;
use crate::content::selector::{Measure, Pick, Selector};
use crate::content::tags::{CHARM, TAUNT};
use crate::content::{Stat, Tables};
use crate::rules::engine::Engine;
use crate::state::{Dice, SideSet, Slot, Work, World};

/// The first of `pool` with the lowest `measure`. It has no branch, since the winner is as good as random.
#[inline(always)]
fn least(pool: SideSet, measure: impl Fn(Slot) -> i64) -> Option<Slot> {
    let mut best = (i64::MAX, Slot::default());
    for slot in pool.iter() {
        let value = measure(slot);
        best = std::hint::select_unpredictable(value < best.0, (value, slot), best);
    }
    (!pool.is_empty()).then_some(best.1)
}

impl World {
    /// Everyone that a selector may pick for `chooser`.
    #[inline(always)]
    pub(in crate::rules) fn candidates(&self, chooser: Slot, selector: &Selector) -> SideSet {
        if selector.pick == Pick::Own {
            return SideSet::of(chooser);
        }
        let unit = &self[chooser];
        let own_side = selector.allies != unit.is_under(CHARM);
        let side = if own_side { chooser.side() } else { chooser.side().other() };
        let mut pool = if selector.dead { self.revivable(side) } else { self.roster.alive().on(side) };
        if own_side && (selector.not_self || !selector.allies) {
            pool = pool.without(chooser);
        }
        match unit.taunter {
            Some(taunter) if selector.count == 1 && !selector.allies && pool.contains(taunter) => SideSet::of(taunter),
            _ => pool,
        }
    }

    fn revivable(&self, side: Side) -> SideSet {
        self.roster.dead().on(side).filter(|slot| !self[slot].summoned)
    }

    /// Narrows `pool` to the row that a selector asks for.
    #[inline(never)]
    fn row(&self, content: &Tables, pool: SideSet, pick: Pick) -> SideSet {
        let row = |slot: Slot| content.unit(self[slot].def).row;
        let wanted = if pick == Pick::FrontRow { pool.iter().map(row).min() } else { pool.iter().map(row).max() };
        pool.filter(|slot| Some(row(slot)) == wanted)
    }

    #[inline(always)]
    fn pool(&self, content: &Tables, chooser: Slot, selector: &Selector) -> SideSet {
        let pool = self.candidates(chooser, selector);
        if matches!(selector.pick, Pick::FrontRow | Pick::BackRow) {
            self.row(content, pool, selector.pick)
        } else {
            pool
        }
    }

    #[inline(always)]
    pub(in crate::rules) fn nearest(&self, pool: SideSet, x: i32) -> Option<Slot> {
        least(pool, |slot| self.x(slot).abs_diff(x).into())
    }

    /// The best of `pool`, measuring distances from `x`.
    #[inline(always)]
    fn best(&self, pool: SideSet, selector: &Selector, x: impl FnOnce() -> i32, dice: &mut Dice) -> Option<Slot> {
        match selector.pick {
            Pick::First | Pick::Own => pool.iter().next(),
            Pick::Nearest | Pick::FrontRow | Pick::BackRow | Pick::Area | Pick::All => self.nearest(pool, x()),
            Pick::Random if pool.is_empty() => None,
            Pick::Random => pool.iter().nth(dice.below(pool.len()) as usize),
            Pick::Farthest | Pick::Lowest | Pick::Highest => self.most_extreme(pool, selector, x()),
        }
    }

    #[inline(never)]
    fn most_extreme(&self, pool: SideSet, selector: &Selector, x: i32) -> Option<Slot> {
        let sign = if selector.pick == Pick::Lowest { 1 } else { -1 };
        least(pool, |slot| {
            let unit = &self[slot];
            sign * match selector.measure {
                _ if selector.pick == Pick::Farthest => self.x(slot).abs_diff(x).into(),
                Measure::LifeShare => (i64::from(unit.life) << 30) / i64::from(unit.stats[Stat::Life].max(1)),
                Measure::LifeLeft => unit.life.into(),
                Measure::Energy => unit.energy.into(),
                Measure::Stat(stat) => unit.stats[stat].into(),
            }
        })
    }

    /// The one unit that a selector aims at. An area is aimed at the nearest.
    #[inline(always)]
    pub(in crate::rules) fn choose(
        &self,
        content: &Tables,
        chooser: Slot,
        selector: &Selector,
        dice: &mut Dice,
    ) -> Option<Slot> {
        self.best(self.pool(content, chooser, selector), selector, || self.x(chooser), dice)
    }
}

impl Engine<'_> {
    #[inline(always)]
    pub(in crate::rules) fn choose(&mut self, chooser: Slot, selector: &Selector) -> Option<Slot> {
        self.world.budget.spend(Work::ChooseTarget);
        // Most skills go for the nearest or the first of the other side, and most units may.
        if selector.is_plain() && !self.world[chooser].is_under(CHARM | TAUNT) {
            let pool = self.world.roster.alive().on(chooser.side().other());
            return if selector.pick == Pick::First {
                pool.iter().next()
            } else {
                self.world.nearest(pool, self.world.x(chooser))
            };
        }
        self.choose_in_full(chooser, selector)
    }

    #[inline(never)]
    fn choose_in_full(&mut self, chooser: Slot, selector: &Selector) -> Option<Slot> {
        let mut dice = self.world.dice;
        let target = self.world.choose(self.content, chooser, selector, &mut dice);
        self.world.dice = dice;
        target
    }

    /// Everyone that a selector picks. An area lies around `aim_x`.
    #[inline(always)]
    pub(in crate::rules) fn select(&mut self, chooser: Slot, selector: &Selector, aim_x: i32) -> SideSet {
        if selector.pick == Pick::Own { SideSet::of(chooser) } else { self.select_others(chooser, selector, aim_x) }
    }

    fn select_others(&mut self, chooser: Slot, selector: &Selector, aim_x: i32) -> SideSet {
        let world = &mut self.world;
        let mut pool = world.pool(self.content, chooser, selector);
        let from = if selector.pick == Pick::Area { aim_x } else { world.x(chooser) };
        if selector.pick == Pick::Area {
            pool = pool.filter(|slot| (world.x(slot) - aim_x).abs() <= selector.radius);
        }
        if pool.len() <= selector.count {
            return pool;
        }
        world.budget.spend(Work::RankTargets { candidates: pool.len(), wanted: selector.count });
        let mut left = pool;
        let mut dice = world.dice;
        for _ in 0..selector.count {
            left = world.best(left, selector, || from, &mut dice).map_or(left, |next| left.without(next));
        }
        world.dice = dice;
        pool.minus(left)
    }
}
