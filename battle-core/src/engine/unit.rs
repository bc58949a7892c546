//! One unit's state. Times are on the world's clock, which stands still during a freeze.

use super::NEVER;
use super::roster::Slot;
use crate::content::Tables;
use crate::content::stats::{Stat, Stats};
use crate::content::tags::{Controls, Tags};

/// Names a unit within its battle. Heroes count from 1 in line-up order, then come the enemies wave
/// by wave, then summons. An id is never reused.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct UnitId(pub u32);

impl UnitId {
    /// No unit.
    pub const NONE: Self = Self(0);
}

/// The one thing that a unit shows. Of those that apply, the last listed wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum State {
    #[default]
    Idle,
    Walk,
    /// In its basic attack.
    Attack,
    /// In any other skill.
    Cast,
    /// Flinching from a heavy hit, or being pushed.
    Hurt,
    Stunned,
    Frozen,
    Airborne,
    Dead,
}

impl State {
    pub(crate) const ALL: [Self; 9] = [
        Self::Idle,
        Self::Walk,
        Self::Attack,
        Self::Cast,
        Self::Hurt,
        Self::Stunned,
        Self::Frozen,
        Self::Airborne,
        Self::Dead,
    ];

    /// Its name, which is also that of the clip that shows it.
    pub fn name(self) -> &'static str {
        ["idle", "walk", "attack", "cast", "hurt", "stunned", "frozen", "airborne", "dead"][self as usize]
    }
}

/// A straight move along x. Standing still is a move that has ended.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Motion {
    pub from: i32,
    pub to: i32,
    pub start: i32,
    pub end: i32,
}

impl Motion {
    pub fn standing(x: i32) -> Self {
        Self { from: x, to: x, start: 0, end: 0 }
    }

    #[inline]
    pub fn x_at(&self, time: i32) -> i32 {
        if time >= self.end {
            return self.to;
        }
        // Unsigned, because some processors divide a negative 64-bit number several times slower.
        let gone = u64::from(self.to.abs_diff(self.from)) * u64::from(time.abs_diff(self.start))
            / u64::from(self.end.abs_diff(self.start));
        if self.to < self.from { self.from - gone as i32 } else { self.from + gone as i32 }
    }
}

/// A skill in use.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Action {
    pub skill: u16,
    pub start: i32,
    pub hits_done: u8,
    pub hits_left: u8,
    /// The state that shows it.
    pub look: State,
    pub target: Slot,
    /// Where the target stood at the start. An area stays there.
    pub aim: (i32, i32),
    pub ultimate: bool,
    /// When the next hit falls or, after the last, when the action ends.
    pub due: i32,
}

/// A push or a heavy hit that takes hold when the tick settles.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Stagger {
    pub ticks: i32,
    pub distance: i32,
    pub resets_interval: bool,
}

/// A buff that a unit has.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Buff {
    pub def: u16,
    pub source: Slot,
    pub stacks: u8,
    pub origin: BuffOrigin,
    /// Whether a stronger one of its family keeps it from acting.
    pub eclipsed: bool,
    pub until: i32,
    pub next_tick: i32,
    pub trigger_ready: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum BuffOrigin {
    /// The only kind that can be dispelled.
    #[default]
    Effect,
    Passive,
    Aura,
}

#[derive(Debug, Clone)]
pub(crate) struct Unit {
    pub id: UnitId,
    pub def: u16,
    pub level: u16,
    /// Its line in the totals; a summon's deeds go on its summoner's.
    pub record: u16,
    pub summoned: bool,
    pub leaves_at: i32,

    pub base: Stats,
    pub life: i32,
    pub energy: i32,
    pub full_energy: i32,
    pub has_ultimate: bool,
    pub shield: i32,
    pub shield_until: i32,
    pub killer: Option<(Slot, super::Cause)>,

    // Worked out from `base` and the buffs whenever those change.
    pub stats: Stats,
    pub controls: Controls,
    pub immune: Tags,
    pub taunter: Option<Slot>,
    /// A bit for each occasion that one of its buffs waits for.
    pub occasions: u8,
    pub buff_count: u8,
    /// No later than when a buff next ticks or runs out, or its shield or its stay as a summon does.
    pub next_timer: i32,

    pub motion: Motion,
    pub y: i32,
    pub facing: i32,
    pub walking: bool,

    pub action: Option<Action>,
    pub target: Option<Slot>,
    /// Actions started in this wave, other than ultimates.
    pub turn: u32,
    /// The skill of that turn.
    pub planned: u16,
    pub ready_at: i32,
    pub think_at: i32,
    pub hurt_until: i32,
    pub stagger: Option<Stagger>,
    pub ultimate_ordered: bool,
    pub ultimate_retry_at: i32,

    pub state: State,
    pub state_since: i32,
}

// A power of two makes finding a unit a shift.
const _: () = assert!(size_of::<Unit>() <= 256);

impl Unit {
    pub const VACANT: Self = Self {
        id: UnitId::NONE,
        def: 0,
        level: 1,
        record: 0,
        summoned: false,
        leaves_at: NEVER,
        base: Stats([0; 12]),
        life: 0,
        energy: 0,
        full_energy: 0,
        has_ultimate: false,
        shield: 0,
        shield_until: NEVER,
        killer: None,
        stats: Stats([0; 12]),
        controls: 0,
        immune: 0,
        taunter: None,
        occasions: 0,
        buff_count: 0,
        next_timer: NEVER,
        motion: Motion { from: 0, to: 0, start: 0, end: 0 },
        y: 0,
        facing: 1,
        walking: false,
        action: None,
        target: None,
        turn: 0,
        planned: 0,
        ready_at: 0,
        think_at: NEVER,
        hurt_until: 0,
        stagger: None,
        ultimate_ordered: false,
        ultimate_retry_at: 0,
        state: State::Idle,
        state_since: 0,
    };

    /// A unit of the kind `def`, with no buffs.
    #[inline(always)]
    pub fn new(content: &Tables, def: u16, level: u16, base: Stats) -> Self {
        let (kind, mut stats) = (content.unit(def), base);
        stats[Stat::Life] = base[Stat::Life].max(content.rules.least_life);
        Self {
            def,
            level,
            base,
            stats,
            immune: kind.immune,
            full_energy: kind.full_energy,
            has_ultimate: kind.ultimate.is_some(),
            planned: kind.skill_for_turn(0),
            ..Self::VACANT
        }
    }

    pub fn is_under(&self, controls: Controls) -> bool {
        self.controls & controls != 0
    }

    /// Whether it has the energy for an ultimate.
    #[inline]
    pub fn is_charged(&self) -> bool {
        self.energy >= self.full_energy && self.has_ultimate
    }

    /// Sets `next_timer`, given the first deadline among its buffs.
    pub fn note_timers(&mut self, next_buff_time: i32) {
        self.next_timer = next_buff_time.min(self.shield_until).min(self.leaves_at);
    }

    pub fn halt(&mut self, time: i32) {
        self.motion = Motion::standing(self.motion.x_at(time));
        self.walking = false;
    }
}
