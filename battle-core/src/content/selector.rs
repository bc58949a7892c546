//! Whom a skill or an effect is aimed at.

use super::stats::Stat;
use crate::form::{Choice, Flag, Form, Pixels, Whole};
use crate::limits;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Pick {
    #[default]
    Nearest,
    Farthest,
    Random,
    First,
    FrontRow,
    BackRow,
    Lowest,
    Highest,
    Area,
    All,
    Own,
}

/// What `lowest` and `highest` compare.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Measure {
    #[default]
    LifeShare,
    LifeLeft,
    Energy,
    Stat(Stat),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Selector {
    pub pick: Pick,
    pub allies: bool,
    pub count: u32,
    pub measure: Measure,
    pub radius: i32,
    pub dead: bool,
    pub not_self: bool,
}

impl Default for Selector {
    /// The nearest enemy.
    fn default() -> Self {
        Self {
            pick: Pick::Nearest,
            allies: false,
            count: 1,
            measure: Measure::LifeShare,
            radius: 0,
            dead: false,
            not_self: false,
        }
    }
}

const PICKS: [(&str, Pick); 11] = [
    ("nearest", Pick::Nearest),
    ("farthest", Pick::Farthest),
    ("random", Pick::Random),
    ("first", Pick::First),
    ("front_row", Pick::FrontRow),
    ("back_row", Pick::BackRow),
    ("lowest", Pick::Lowest),
    ("highest", Pick::Highest),
    ("area", Pick::Area),
    ("all", Pick::All),
    ("self", Pick::Own),
];

pub(crate) const SIDES: [(&str, bool); 2] = [("enemies", false), ("allies", true)];

impl Selector {
    pub fn read(form: &mut Form<'_, '_>) -> Self {
        let pick = form.required("pick", "How targets are chosen. `first` is by line-up.", Choice(&PICKS));
        let states =
            [("life_share", Measure::LifeShare), ("life_left", Measure::LifeLeft), ("energy", Measure::Energy)];
        let measures: Vec<_> =
            states.into_iter().chain(Stat::NAMED.map(|(name, stat)| (name, Measure::Stat(stat)))).collect();
        let everyone = matches!(pick, Pick::FrontRow | Pick::BackRow | Pick::Area | Pick::All);
        let most = limits::UNITS_PER_SIDE as i32;
        if form.has("pick") && (pick == Pick::Area) != form.has("radius") {
            form.complain("the pick `area` needs a `radius`, and no other pick takes one");
        }
        if form.has("by") && !matches!(pick, Pick::Lowest | Pick::Highest) {
            form.complain("only the picks `lowest` and `highest` take `by`");
        }
        Self {
            pick,
            allies: form
                .optional("side", "Whom to choose from. Default enemies.", Choice(&SIDES))
                .unwrap_or(pick == Pick::Own),
            count: (form.optional(
                "count",
                "How many. Default: all of a row, an area or `all`; else 1.",
                Whole(1, most),
            ))
            .unwrap_or(if everyone { most } else { 1 }) as u32,
            measure: form.optional("by", "What to compare. Default life_share.", Choice(&measures)).unwrap_or_default(),
            radius: form
                .optional("radius", "How far an area reaches each way along the field.", Pixels::Length)
                .unwrap_or(0),
            dead: form.optional("dead", "Chooses among the dead instead. Default false.", Flag).unwrap_or(false),
            not_self: form.optional("not_self", "Leaves the chooser out. Default false.", Flag).unwrap_or(false),
        }
    }

    /// Whether it takes the nearest or the first of the living enemies.
    pub fn is_plain(&self) -> bool {
        matches!(self.pick, Pick::Nearest | Pick::First) & !(self.allies | self.dead)
    }

    /// Whether it names one unit, which is then kept from the start of an action to its hits.
    pub fn is_single(&self) -> bool {
        self.count == 1 && self.pick != Pick::Area
    }
}
