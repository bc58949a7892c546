//! Whom a skill or an effect is aimed at.

use crate::basics::Stat;
use crate::form::{Choice, Flag, Form, Kind, Object, Pixels, Session, Test, Whole, Worked};
use crate::formula::{Condition, Formula, Number, ROLES, Role, scope};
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
    /// The one unit that has that role.
    Role(Role),
}

/// What `lowest` and `highest` compare.
#[derive(Debug, Clone, Default)]
pub(crate) enum Measure {
    #[default]
    LifeShare,
    LifeLeft,
    Energy,
    Stat(Stat),
    Formula(Condition),
}

/// A measure's name, or else a formula.
struct By;

impl Kind for By {
    type Value = Measure;

    fn read(&self, session: &mut Session<'_>, node: &celfray_text::Node<'_>) -> Option<Measure> {
        let text = node.parse::<&str>().unwrap_or_default().trim();
        if !text.chars().all(|letter| letter.is_alphabetic() || letter == '_') {
            return Test.read(session, node).map(Measure::Formula);
        }
        let states =
            [("life_share", Measure::LifeShare), ("life_left", Measure::LifeLeft), ("energy", Measure::Energy)];
        let measures: Vec<_> =
            states.into_iter().chain(Stat::NAMED.map(|(name, stat)| (name, Measure::Stat(stat)))).collect();
        let names: Vec<_> = measures.iter().enumerate().map(|(index, (name, _))| (*name, index)).collect();
        Choice(&names).read(session, node).map(|index| measures[index].1.clone())
    }

    fn schema(&self, _: &mut Session<'_>) -> serde_json::Value {
        serde_json::json!({"type": "string"})
    }
}

/// The sides to choose from, as the chooser sees them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sides {
    Enemies,
    Allies,
    Both,
}

pub(crate) const SIDES: [(&str, Sides); 3] =
    [("enemies", Sides::Enemies), ("allies", Sides::Allies), ("both", Sides::Both)];

#[derive(Debug, Clone)]
pub(crate) struct Selector {
    pub pick: Pick,
    pub sides: Sides,
    pub count: Number,
    pub measure: Measure,
    pub radius: Number,
    pub dead: bool,
    pub not_self: bool,
    /// Where distances count from. `Target` is the point aimed at.
    pub from: Role,
    pub filter: Option<Condition>,
    pub fallback: Option<Box<Self>>,
    /// Whether it takes the nearest or the first of the living enemies.
    pub is_plain: bool,
    pub has_formulas: bool,
}

impl Default for Selector {
    /// The nearest enemy.
    fn default() -> Self {
        Self {
            pick: Pick::Nearest,
            sides: Sides::Enemies,
            count: Number::Fixed(1),
            measure: Measure::LifeShare,
            radius: Number::Fixed(0),
            dead: false,
            not_self: false,
            from: Role::Own,
            filter: None,
            fallback: None,
            is_plain: true,
            has_formulas: false,
        }
    }
}

const PICKS: [(&str, Pick); 10] = [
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
];

impl Selector {
    pub fn read(form: &mut Form<'_, '_>) -> Self {
        // A look at whom it would pick must not change the battle.
        form.in_scope(form.session.scope & !scope::DICE, Self::read_fields)
    }

    fn read_fields(form: &mut Form<'_, '_>) -> Self {
        let roles = ROLES.map(|(name, role, _)| (name, role));
        let roles = &roles[..roles.len() - 1];
        let single =
            roles.iter().filter(|(_, role)| *role != Role::Target).map(|&(name, role)| (name, Pick::Role(role)));
        let picks: Vec<_> = PICKS.into_iter().chain(single).collect();
        let pick = form.required("pick", "How targets are chosen. `first` is by line-up.", Choice(&picks));
        let from =
            form.optional("from", "Where distances count from. Default: target for an area, else self.", Choice(roles));
        for (name, role, wanted) in ROLES {
            if (pick == Pick::Role(role) || from == Some(role)) && form.session.scope & wanted == 0 {
                form.complain(format_args!("there is no `{name}` here"));
            }
        }
        if form.has("pick") && (pick == Pick::Area) != form.has("radius") {
            form.complain("the pick `area` needs a `radius`, and no other pick takes one");
        }
        if form.has("by") && !matches!(pick, Pick::Lowest | Pick::Highest) {
            form.complain("only the picks `lowest` and `highest` take `by`");
        }
        let most = 2 * limits::UNITS_PER_SIDE as i32;
        let everyone = matches!(pick, Pick::FrontRow | Pick::BackRow | Pick::Area | Pick::All);
        let selector = Self {
            pick,
            sides: form
                .optional("side", "Whom to choose from. Default enemies.", Choice(&SIDES))
                .unwrap_or(if matches!(pick, Pick::Role(_)) { Sides::Allies } else { Sides::Enemies }),
            count: form
                .optional("count", "How many. Default: all of a row, an area or `all`; else 1.", Worked(Whole(1, most)))
                .unwrap_or(Number::Fixed(if everyone { most.into() } else { 1 })),
            measure: form
                .optional(
                    "by",
                    "What to compare: a stat, life_share, life_left, energy or a formula. Default life_share.",
                    By,
                )
                .unwrap_or_default(),
            radius: form
                .optional("radius", "How far an area reaches each way along the field.", Worked(Pixels::Length))
                .unwrap_or_default(),
            dead: form.optional("dead", "Chooses among the dead instead. Default false.", Flag).unwrap_or(false),
            not_self: form.optional("not_self", "Leaves the chooser out. Default false.", Flag).unwrap_or(false),
            from: from.unwrap_or(if pick == Pick::Area { Role::Target } else { Role::Own }),
            filter: form.optional("where", "A formula that must hold, with the candidate as `target`.", Test),
            fallback: form.optional("else", "Used if this finds no one.", Object("target", Self::read)).map(Box::new),
            is_plain: false,
            has_formulas: false,
        };
        let is_plain = matches!(pick, Pick::Nearest | Pick::First)
            && (selector.sides, selector.dead, selector.from) == (Sides::Enemies, false, Role::Own)
            && selector.filter.is_none()
            && selector.fallback.is_none();
        let has_formulas = selector.formulas().next().is_some();
        Self { is_plain, has_formulas, ..selector }
    }

    /// Whether it names one unit, which is then kept from the start of an action to its hits.
    pub fn is_single(&self) -> bool {
        self.count.is(1) && self.pick != Pick::Area
    }

    /// Those of itself and of its fallbacks.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        std::iter::successors(Some(self), |selector| selector.fallback.as_deref()).flat_map(|selector| {
            let by = if let Measure::Formula(by) = &selector.measure { Some(&**by) } else { None };
            [selector.filter.as_deref(), by, selector.count.formula(), selector.radius.formula()].into_iter().flatten()
        })
    }
}
