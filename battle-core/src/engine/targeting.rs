//! Turns a selector into units. Ties go to the earlier place in the line-up.

use super::Engine;
use super::roster::{Set, Slot};
use super::world::{Dice, World};
use crate::Stat;
use crate::content::Tables;
use crate::content::selector::{Measure, Pick, Selector};
use crate::content::tags::CHARM;

impl World {
    /// Everyone that a selector may pick for `chooser`.
    #[inline]
    fn candidates(&self, chooser: Slot, selector: &Selector) -> Set {
        if selector.pick == Pick::Own {
            return Set::of(chooser);
        }
        let unit = &self[chooser];
        let own_side = selector.allies != unit.is_under(CHARM);
        let side = if own_side { chooser.side() } else { chooser.side().other() };
        let mut pool = if selector.dead { self.dead.filter(|slot| !self[slot].summoned) } else { self.alive }.on(side);
        if selector.not_self || !selector.allies {
            pool.remove(chooser);
        }
        match unit.taunter {
            Some(taunter) if selector.count == 1 && !selector.allies && pool.contains(taunter) => Set::of(taunter),
            _ => pool,
        }
    }

    /// Narrows `pool` to the row that a selector asks for.
    fn row(&self, content: &Tables, pool: Set, pick: Pick) -> Set {
        let row = |slot: Slot| content.unit(self[slot].def).row;
        let wanted = match pick {
            Pick::FrontRow => pool.iter().map(row).min(),
            Pick::BackRow => pool.iter().map(row).max(),
            _ => return pool,
        };
        pool.filter(|slot| Some(row(slot)) == wanted)
    }

    /// The best of `pool`, measuring distances from `x`.
    #[inline]
    fn best(&self, pool: Set, selector: &Selector, x: i32, dice: &mut Dice) -> Option<Slot> {
        let distance = |&slot: &Slot| (self.x(slot) - x).abs();
        let measure = |&slot: &Slot| {
            let unit = &self[slot];
            match selector.measure {
                Measure::LifeShare => (i64::from(unit.life) << 30) / i64::from(unit.stats[Stat::Life].max(1)),
                Measure::LifeLeft => unit.life.into(),
                Measure::Energy => unit.energy.into(),
                Measure::Stat(stat) => unit.stats[stat].into(),
            }
        };
        match selector.pick {
            Pick::First | Pick::Own => pool.iter().next(),
            Pick::Random if pool.is_empty() => None,
            Pick::Random => pool.iter().nth(dice.below(pool.len()) as usize),
            Pick::Farthest => pool.iter().min_by_key(|slot| -distance(slot)),
            Pick::Lowest => pool.iter().min_by_key(measure),
            Pick::Highest => pool.iter().min_by_key(|slot| -measure(slot)),
            Pick::Nearest | Pick::FrontRow | Pick::BackRow | Pick::Area | Pick::All => pool.iter().min_by_key(distance),
        }
    }

    /// The one unit that a selector aims at. An area is aimed at the nearest.
    pub(super) fn choose(&self, content: &Tables, chooser: Slot, selector: &Selector, dice: &mut Dice) -> Option<Slot> {
        self.best(self.row(content, self.candidates(chooser, selector), selector.pick), selector, self.x(chooser), dice)
    }
}

impl Engine<'_> {
    pub(super) fn candidates(&self, chooser: Slot, selector: &Selector) -> Set {
        self.world.candidates(chooser, selector)
    }

    pub(super) fn choose(&mut self, chooser: Slot, selector: &Selector) -> Option<Slot> {
        self.world.spend(self.world.units.len() as u32);
        let mut dice = self.world.dice;
        let target = self.world.choose(self.content, chooser, selector, &mut dice);
        self.world.dice = dice;
        target
    }

    /// Everyone that a selector picks. An area lies around `aim_x`.
    pub(super) fn select(&mut self, chooser: Slot, selector: &Selector, aim_x: i32) -> Set {
        let world = &mut *self.world;
        let mut pool = world.row(self.content, world.candidates(chooser, selector), selector.pick);
        let from = if selector.pick == Pick::Area { aim_x } else { world.x(chooser) };
        if selector.pick == Pick::Area {
            pool = pool.filter(|slot| (world.x(slot) - aim_x).abs() <= selector.radius);
        }
        if pool.len() <= selector.count {
            return pool;
        }
        world.spend(pool.len() * selector.count);
        let (mut chosen, mut dice) = (Set::default(), world.dice);
        for _ in 0..selector.count {
            if let Some(next) = world.best(pool, selector, from, &mut dice) {
                pool.remove(next);
                chosen.insert(next);
            }
        }
        world.dice = dice;
        chosen
    }
}
