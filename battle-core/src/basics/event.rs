//! What a battle reports.

use super::terms::UnitId;

/// What lessens a hit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DamageKind {
    /// Defence does.
    #[default]
    Physical,
    /// Resistance does.
    Magic,
    /// Nothing does.
    Pure,
}

impl DamageKind {
    pub(crate) const ALL: [Self; 3] = [Self::Physical, Self::Magic, Self::Pure];

    /// Its name in content files.
    pub fn name(self) -> &'static str {
        ["physical", "magic", "pure"][self as usize]
    }
}

/// Why something happened. [`Content::name_of`](crate::Content::name_of) gives the name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Cause {
    /// The flow of the stage, or a rule.
    #[default]
    Rules,
    /// The skill at that index.
    Skill(u16),
    /// The buff at that index.
    Buff(u16),
}

macro_rules! event_kinds {
    ($($(#[$about:meta])* $kind:ident = $name:literal,)*) => {
        /// What an [`Event`] tells of. New kinds are only ever added at the end.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum EventKind { $($(#[$about])* $kind,)* }

        impl EventKind {
            /// Its name in logs.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }
        }
    };
}

event_kinds! {
    /// Wave number `amount`, from 1, starts to walk in.
    Wave = "wave",
    /// `source` starts the skill `cause` at `target`.
    Action = "action",
    /// `source` starts its ultimate, `cause`, at `target`, freezing all else for `amount` ticks.
    Ultimate = "ultimate",
    /// `target` loses `amount` life, after its shield took `absorbed`.
    Damage = "damage",
    /// `target` dodges.
    Dodge = "dodge",
    /// `target` is invulnerable, or immune to `buff` or to a push.
    Immune = "immune",
    /// `target` regains `amount` life.
    Heal = "heal",
    /// `target` gains `amount` shield.
    Shield = "shield",
    /// `target` gains or loses `amount` energy, from an effect or a kill.
    Energy = "energy",
    /// `target` is given `buff`, and now has `amount` stacks of it.
    BuffGained = "buff_gained",
    /// `target` loses `buff`: to `source`'s dispel, or else to time.
    BuffLost = "buff_lost",
    /// `source` looses a shot that reaches `target` in `amount` ticks.
    Shot = "shot",
    /// A shot finds `target` dead and comes to nothing.
    Fizzle = "fizzle",
    /// `target` is pushed `amount` pixels along x.
    Push = "push",
    /// `target`'s skill `cause` is cut short before its last hit.
    Interrupt = "interrupt",
    /// `target` dies, by `source` if anyone killed it.
    Death = "death",
    /// `source` summons `target`.
    Summon = "summon",
    /// `target` lives again, with `amount` life.
    Revive = "revive",
    /// A buff, shot, summon or trigger of `cause` met a full capacity.
    NoRoom = "no_room",
    /// The battle is over, with `amount` stars; see [`Battle::outcome`](crate::Battle::outcome).
    End = "end",
    /// `target` leaps `amount` pixels along x.
    Move = "move",
    /// The value of `target`'s `buff` is now `amount`.
    Value = "value",
    /// `amount` was past a limit, and `target` got the limit instead: a stat, an amount, or a line-up's life or energy.
    Capped = "capped",
    /// `source` dispels part of `target`'s `buff`, which now has `amount` stacks.
    StacksLost = "stacks_lost",
}

/// Something that happened: who, to whom, what, how much and why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// When, counted from 1.
    pub tick: u32,
    /// What.
    pub kind: EventKind,
    /// Who did it; [`UnitId::NONE`] for no one.
    pub source: UnitId,
    /// To whom; [`UnitId::NONE`] for no one.
    pub target: UnitId,
    /// How much, as [`EventKind`] says.
    pub amount: i64,
    /// The target's life afterwards. A fatal hit can take it below 0.
    pub life: i64,
    /// Why.
    pub cause: Cause,
    /// The buff that was gained, lost or resisted, as [`Cause::Buff`]; else [`Cause::Rules`].
    pub buff: Cause,
    /// For damage, what a shield took on top of `amount`.
    pub absorbed: i64,
    /// For damage, its kind.
    pub damage_kind: DamageKind,
    /// For damage, whether it was a critical hit.
    pub critical: bool,
}
