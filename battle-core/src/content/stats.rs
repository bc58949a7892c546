//! Reads the stats that a file states.

use crate::basics::{Edition, Stat};
use crate::form::{Form, Large, Percent, Worked};
use crate::formula::Number;

pub(crate) type SomeStats = Vec<(Stat, Number)>;

fn read(form: &mut Form<'_, '_>, range: impl Fn((i64, i64)) -> (i64, i64)) -> SomeStats {
    let read_one = |(name, stat): (&'static str, Stat)| {
        let (low, high) = range(stat.bounds(Edition::CURRENT));
        let value = match stat.is_percent() {
            true => form.optional(name, "In percent.", Worked(Percent(low as i32 / 100, high as i32 / 100))),
            false => form.optional(name, "A whole number.", Worked(Large(low, high))),
        };
        Some((stat, value?))
    };
    Stat::NAMED.into_iter().filter_map(read_one).collect()
}

pub(crate) fn read_values(form: &mut Form<'_, '_>) -> SomeStats {
    read(form, |bounds| bounds)
}

pub(crate) fn read_changes(form: &mut Form<'_, '_>) -> SomeStats {
    read(form, |(_, ceiling)| (-ceiling, ceiling))
}

/// A modifier's base is nearly always 0, so those have none.
pub(crate) fn read_percentages(form: &mut Form<'_, '_>) -> SomeStats {
    let share = Worked(Percent(-100, 10_000));
    let read_one =
        |&(name, stat): &(&'static str, Stat)| Some((stat, form.optional(name, "Percent of the base.", share)?));
    Stat::NAMED[..Stat::FIRST_MODIFIER].iter().filter_map(read_one).collect()
}
