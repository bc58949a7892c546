//! The names that formulas can use, and where.

use crate::basics::Stat;

/// What a field's formulas may read: a set of the constants below.
pub(crate) type Scope = u16;

pub(crate) mod scope {
    use super::Scope;

    pub const LEVEL: Scope = 1;
    /// The units and the time.
    pub const BATTLE: Scope = 1 << 1;
    /// A list of effects that is being applied.
    pub const EFFECT: Scope = 1 << 2;
    pub const DICE: Scope = 1 << 3;
    pub const BUFF: Scope = 1 << 4;
    pub const TRIGGER: Scope = 1 << 5;
    /// A hit on its way.
    pub const HIT: Scope = 1 << 6;
    pub const MITIGATION: Scope = 1 << 7;
    /// Inside `count` or `sum`.
    pub const COUNT: Scope = 1 << 8;
}

use scope::*;

/// Where words that need `wanted` belong, for an error.
pub(super) fn place_of(wanted: Scope) -> &'static str {
    let places = [
        (COUNT, "inside `count` or `sum`"),
        (MITIGATION, "in `rules.mitigation`"),
        (DICE, "in the numbers of an effect or a trigger"),
        (EFFECT, "in an effect"),
        (TRIGGER, "in a trigger"),
        (BUFF, "in a buff"),
    ];
    let known = places.into_iter().find(|(scope, _)| wanted & scope != 0);
    known.map_or("during a battle, and this field is fixed before that", |(_, place)| place)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variable {
    Level,
    Time,
    Wave,
    Hit,
    Number,
    Targets,
    Round,
    Dealt,
    Stacks,
    Value,
    Damage,
    LifeBefore,
    Physical,
    Magic,
    Pure,
    Critical,
    Basic,
    Ultimate,
    Defence,
}

pub(super) const VARIABLES: [(&str, Variable, Scope); 19] = [
    ("level", Variable::Level, LEVEL),
    ("time", Variable::Time, BATTLE),
    ("wave", Variable::Wave, BATTLE),
    ("hit", Variable::Hit, EFFECT),
    ("number", Variable::Number, EFFECT),
    ("targets", Variable::Targets, EFFECT),
    ("round", Variable::Round, EFFECT),
    ("dealt", Variable::Dealt, EFFECT),
    ("stacks", Variable::Stacks, BUFF),
    ("value", Variable::Value, BUFF),
    ("damage", Variable::Damage, TRIGGER | HIT),
    ("life_before", Variable::LifeBefore, TRIGGER),
    ("is_physical", Variable::Physical, TRIGGER | HIT),
    ("is_magic", Variable::Magic, TRIGGER | HIT),
    ("is_pure", Variable::Pure, TRIGGER | HIT),
    ("is_critical", Variable::Critical, TRIGGER | HIT | EFFECT),
    ("is_basic", Variable::Basic, TRIGGER | HIT | EFFECT),
    ("is_ultimate", Variable::Ultimate, TRIGGER | HIT | EFFECT),
    ("defence", Variable::Defence, MITIGATION),
];

/// A unit that a formula or a selector can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Own,
    Target,
    Last,
    Summoner,
    Holder,
    Giver,
    Subject,
    Other,
    Counted,
}

pub(crate) const ROLES: [(&str, Role, Scope); 9] = [
    ("self", Role::Own, BATTLE),
    ("target", Role::Target, BATTLE),
    ("last", Role::Last, EFFECT),
    ("summoner", Role::Summoner, BATTLE),
    ("holder", Role::Holder, BUFF),
    ("giver", Role::Giver, BUFF),
    ("subject", Role::Subject, TRIGGER),
    ("other", Role::Other, TRIGGER),
    ("unit", Role::Counted, COUNT),
];

/// Something about a unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Stat(Stat),
    Base(Stat),
    LifeLeft,
    LifeLost,
    LifeShare,
    Energy,
    MaxEnergy,
    Shield,
    Level,
    X,
    Distance,
    Ahead,
    AlreadyHit,
    Alive,
    Summoned,
    Casting,
    IsSelf,
    IsAlly,
    IsEnemy,
    /// One of those tags, or that buff.
    Has(u128, Option<u16>),
    Is(u16),
    Stacks(u16),
    OwnStacks(u16),
    Value(u16),
    Tagged(u128),
}

pub(super) const FIELDS: [(&str, Field); 17] = [
    ("life_left", Field::LifeLeft),
    ("life_lost", Field::LifeLost),
    ("life_share", Field::LifeShare),
    ("energy", Field::Energy),
    ("max_energy", Field::MaxEnergy),
    ("shield", Field::Shield),
    ("level", Field::Level),
    ("x", Field::X),
    ("distance", Field::Distance),
    ("ahead", Field::Ahead),
    ("already_hit", Field::AlreadyHit),
    ("alive", Field::Alive),
    ("summoned", Field::Summoned),
    ("casting", Field::Casting),
    ("is_self", Field::IsSelf),
    ("is_ally", Field::IsAlly),
    ("is_enemy", Field::IsEnemy),
];

/// The fields that take a name in brackets.
pub(super) const QUESTIONS: [&str; 6] = ["has", "is", "stacks", "own_stacks", "value", "buffs_tagged"];

/// Whom `count` and `sum` go through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Group {
    pub allies: bool,
    pub dead: bool,
}

pub(super) const GROUPS: [(&str, Group); 4] = [
    ("allies", Group { allies: true, dead: false }),
    ("enemies", Group { allies: false, dead: false }),
    ("dead_allies", Group { allies: true, dead: true }),
    ("dead_enemies", Group { allies: false, dead: true }),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Min,
    Max,
    Clamp,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Pow,
    If,
    Random,
}

/// With the least and the most arguments.
pub(super) const FUNCTIONS: [(&str, Function, usize, usize); 11] = [
    ("min", Function::Min, 2, 16),
    ("max", Function::Max, 2, 16),
    ("clamp", Function::Clamp, 3, 3),
    ("abs", Function::Abs, 1, 1),
    ("floor", Function::Floor, 1, 1),
    ("ceil", Function::Ceil, 1, 1),
    ("round", Function::Round, 1, 1),
    ("sqrt", Function::Sqrt, 1, 1),
    ("pow", Function::Pow, 2, 2),
    ("if", Function::If, 3, 3),
    ("random", Function::Random, 2, 2),
];
