//! One unit's state. Times are on the world's clock, which stands still during a freeze.

use super::origin::Trail;
use super::slots::{Slot, SlotSet};
use crate::basics::{Cause, NEVER, Stat, State, Stats, UnitId, WHOLE_PERCENT};
use crate::content::Tables;
use crate::content::skill::SkillDef;
use crate::content::tags::{Controls, Tags};
use crate::content::unit::UnitDef;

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
    pub level: u16,
    /// Whether it is the basic attack, or what a form puts in place of that.
    pub is_attack: bool,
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

impl Action {
    /// A skill starting now. It is no ultimate, and shown as a cast.
    #[inline(always)]
    pub fn new(used: UsedSkill, def: &SkillDef, clock: i32, target: Slot, aim: (i32, i32)) -> Self {
        Self {
            skill: used.skill,
            level: used.level,
            is_attack: used.is_attack,
            start: clock,
            hits_done: 0,
            hits_left: def.info.hits.len() as u8,
            look: State::Cast,
            target,
            aim,
            ultimate: false,
            due: clock + def.info.hits[0] as i32,
        }
    }
}

/// A skill as one unit uses it: in its present form, and at its level.
#[derive(Debug, Clone, Copy)]
pub(crate) struct UsedSkill {
    pub skill: u16,
    pub level: u16,
    pub is_attack: bool,
}

/// A push or a heavy hit that takes hold when the tick settles.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Stagger {
    pub ticks: i32,
    pub distance: i32,
    pub resets_interval: bool,
}

// The stats come last, so that what most ticks read shares few cache lines.
#[derive(Debug, Clone)]
#[repr(C)]
pub(crate) struct Unit {
    pub id: UnitId,
    pub def: u16,
    pub level: u16,
    /// Its line in the totals; what a summon does goes on its summoner's.
    pub record: u16,
    pub summoned: bool,
    pub keeps_side_standing: bool,
    /// Whether the line-up states levels for its skills. The others have `skill_level`.
    pub has_stated_levels: bool,
    pub skill_level: u16,
    pub leaves_at: i32,

    pub life: i64,
    pub energy: i32,
    pub full_energy: i32,
    pub has_ultimate: bool,
    /// What its shields come to, and when the first ends.
    pub shield: i64,
    pub shield_until: i32,
    pub killer: Option<(Slot, Cause)>,
    /// The tick on which a `fatal` trigger last saved it.
    pub spared_on: u32,

    // Worked out from `base` and the buffs whenever those change.
    /// Whether it has, or has had, a modifier that is not 0.
    pub has_modifiers: bool,
    /// Whether an event has told that buffs took a stat to its limit.
    pub has_stat_at_limit: bool,
    /// Whether a buff of its blocks or absorbs.
    pub has_absorbing_buff: bool,
    /// The buff whose form it has.
    pub form: Option<u16>,
    pub controls: Controls,
    pub immune: Tags,
    pub taunter: Option<Slot>,
    /// A bit for each trigger event that one of its buffs waits for.
    pub trigger_events: u16,
    /// The share that its one `low_life` trigger waits for; none if it has several, or a formula there.
    pub low_life: Option<u16>,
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
    /// Whether it is walking into range for its ultimate.
    pub is_closing_in: bool,

    pub state: State,
    pub state_since: i32,

    /// Of its action, from one hit to the next.
    pub trail: Trail,
    /// With its buffs, and without.
    pub stats: Stats,
    pub base: Stats,
}

impl Unit {
    pub const VACANT: Self = Self {
        id: UnitId::NONE,
        def: 0,
        level: 1,
        record: 0,
        summoned: false,
        keeps_side_standing: true,
        has_stated_levels: false,
        skill_level: 1,
        spared_on: u32::MAX,
        has_modifiers: false,
        has_stat_at_limit: false,
        has_absorbing_buff: false,
        form: None,
        is_closing_in: false,
        trail: Trail { dealt: 0, already_hit: SlotSet::EMPTY, last: Slot(0) },
        leaves_at: NEVER,
        base: Stats([0; Stat::NAMED.len()]),
        life: 0,
        energy: 0,
        full_energy: 0,
        has_ultimate: false,
        shield: 0,
        shield_until: NEVER,
        killer: None,
        stats: Stats([0; Stat::NAMED.len()]),
        controls: 0,
        immune: 0,
        taunter: None,
        trigger_events: 0,
        low_life: None,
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

    /// Takes its kind, with no buffs. It must be vacant but for its `base`.
    #[inline(always)]
    pub fn become_kind(&mut self, content: &Tables, def: u16, level: u16) {
        let kind = content.unit(def);
        self.def = def;
        self.level = level;
        self.stats = self.base;
        self.stats[Stat::Life] = self.base[Stat::Life].max(content.rules.least_life);
        self.has_modifiers = self.base.has_modifiers();
        self.immune = kind.immune;
        self.full_energy = kind.full_energy;
        self.has_ultimate = kind.ultimate.is_some();
        self.planned = kind.turn(0).skill;
    }

    pub fn is_under(&self, controls: Controls) -> bool {
        self.controls & controls != 0
    }

    /// Whether it has the energy for an ultimate.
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

    /// Ticks from the start of one of its actions to the next.
    #[inline(always)]
    pub fn interval(&self, def: &UnitDef) -> i32 {
        match self.stats[Stat::Haste] {
            0 => def.interval,
            haste => {
                (i64::from(def.interval) * i64::from(WHOLE_PERCENT) / (i64::from(WHOLE_PERCENT) + haste)).max(1) as i32
            }
        }
    }

    #[inline(always)]
    pub fn stop_walking(&mut self, clock: i32) {
        if self.walking {
            self.halt(clock);
        }
    }

    #[inline(always)]
    pub fn wait(&mut self, clock: i32, until: i32) {
        self.stop_walking(clock);
        self.think_at = until;
    }

    #[inline(always)]
    pub fn face(&mut self, clock: i32, x: i32) {
        let way = (x - self.motion.x_at(clock)).signum();
        if way != 0 {
            self.facing = way;
        }
    }

    /// Stops, turns to `action`'s aim and starts on it. Says whether its first hit falls at once.
    #[inline(always)]
    pub fn begin(&mut self, action: Action) -> bool {
        self.stop_walking(action.start);
        self.face(action.start, action.aim.0);
        self.action = Some(action);
        self.target = None;
        self.is_closing_in = false;
        action.due == action.start
    }

    /// In subpixels a tick.
    pub fn speed(&self) -> i32 {
        self.stats[Stat::Speed] as i32
    }

    /// Changes its energy within its bar, and says whether that has made its ultimate ready.
    #[inline(always)]
    pub fn charge(&mut self, amount: i64) -> bool {
        let before = self.energy;
        self.energy = (i64::from(before) + amount).min(self.full_energy.into()).max(0) as i32;
        self.is_charged() && self.energy != before
    }
}
