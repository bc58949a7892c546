//! A battle: making, running and commanding it.

use std::ffi::c_char;
use std::sync::atomic::AtomicBool;

use celfray_battle::{Battle, Command, Lineup, Matchup, Refusal, UnitId};

use super::content::cfy_content;
use super::events::{cfy_battle_event, cfy_totals};
use super::view::{cfy_buff, cfy_prop, cfy_unit};
use crate::arguments::{
    Options, answer, cfy_array, fill, init, offer, optional_text, output, read_options_or_defaults,
};
use crate::buffer::{buffer, cfy_buffer};
use crate::guard::{destroy, give, owner, with, with_mut};
use crate::status::{Failure, Outcome, cfy_status};

/// Names a unit within its battle; 0 is no one. Heroes count from 1 in line-up order, then come the enemies.
pub type cfy_unit_id = u32;

/// The version of the rules that new battles run on.
pub const CFY_RULES_VERSION: u32 = 2;

const _: () = assert!(CFY_RULES_VERSION == celfray_battle::RULES_VERSION);

pub const CFY_OUTCOME_NONE: i32 = 0;
pub const CFY_OUTCOME_WIN: i32 = 1;
pub const CFY_OUTCOME_LOSS: i32 = 2;
pub const CFY_OUTCOME_DRAW: i32 = 3;
pub const CFY_OUTCOME_TIME_OUT: i32 = 4;

pub const CFY_LIMIT_NONE: i32 = 0;
/// The battle did too much work.
pub const CFY_LIMIT_WORK: i32 = 1;
/// It ran for two hours.
pub const CFY_LIMIT_TICKS: i32 = 2;

pub const CFY_REFUSAL_NONE: i32 = 0;
pub const CFY_REFUSAL_OVER: i32 = 1;
pub const CFY_REFUSAL_NOT_FIGHTING: i32 = 2;
pub const CFY_REFUSAL_NO_SUCH_HERO: i32 = 3;
pub const CFY_REFUSAL_DEAD: i32 = 4;
pub const CFY_REFUSAL_NO_ULTIMATE: i32 = 5;
pub const CFY_REFUSAL_NOT_ENOUGH_ENERGY: i32 = 6;
/// Stunned, frozen, airborne, charmed or afraid.
pub const CFY_REFUSAL_CONTROLLED: i32 = 7;
pub const CFY_REFUSAL_SILENCED: i32 = 8;
pub const CFY_REFUSAL_ALREADY_CASTING: i32 = 9;
pub const CFY_REFUSAL_NO_TARGET: i32 = 10;
pub const CFY_REFUSAL_OUT_OF_RANGE: i32 = 11;
pub const CFY_REFUSAL_TOO_MANY_COMMANDS: i32 = 12;

const _: () = assert!(refusal_number(Refusal::TooManyCommands) == CFY_REFUSAL_TOO_MANY_COMMANDS);

const fn refusal_number(refusal: Refusal) -> i32 {
    refusal as i32 + 1
}

/// One battle, at 60 ticks a second. Every string that it lends lives as long as it does.
pub struct cfy_battle {
    poisoned: AtomicBool,
    pub battle: Battle,
    pub events: Vec<cfy_battle_event>,
    pub totals: Vec<cfy_totals>,
    pub units: Vec<cfy_unit>,
    pub props: Vec<cfy_prop>,
    pub buffs: Vec<cfy_buff>,
}
owner!(cfy_battle, "battle");

impl cfy_battle {
    pub fn give(battle: Battle) -> *mut Self {
        let (events, totals, units, props, buffs) = Default::default();
        give(Self { poisoned: false.into(), battle, events, totals, units, props, buffs })
    }
}

#[repr(C)]
pub struct cfy_battle_options {
    pub size: u32,
    /// Nonzero lets the heroes cast by themselves from the start. As a server's term, it demands that throughout.
    pub auto_cast: u32,
    pub seed: u64,
    /// The stage's name. Default null: the first.
    pub stage: *const c_char,
    /// A line-up as JSON, such as {"heroes": [{"unit": "knight", "level": 3}]}. Default null: the stage's own.
    pub lineup: *const c_char,
    /// As a server's term: the version of the rules to demand. Default 0: any. A new battle runs on CFY_RULES_VERSION.
    pub rules: u64,
}

unsafe impl Options for cfy_battle_options {
    fn defaults(size: u32) -> Self {
        Self { size, auto_cast: 0, seed: 1, stage: std::ptr::null(), lineup: std::ptr::null(), rules: 0 }
    }
}

impl cfy_battle_options {
    pub unsafe fn matchup(&self, content: &cfy_content) -> Outcome<Matchup> {
        let lineup = unsafe { optional_text(self.lineup, "lineup") }?.map(|json| Lineup::from_json("line-up", json));
        Matchup::new(&content.content, unsafe { optional_text(self.stage, "stage") }?, lineup.as_ref())
            .map_err(Failure::argument)
    }
}

#[repr(C)]
pub struct cfy_battle_state {
    pub tick: u32,
    /// Of fighting, before the time limit.
    pub ticks_left: u32,
    /// From 1.
    pub wave: u32,
    pub wave_count: u32,
    /// A CFY_OUTCOME constant.
    pub outcome: i32,
    /// 1 to 3 for a win; else 0.
    pub stars: u32,
    /// Nonzero while the units are fighting, rather than entering, resting or done.
    pub fighting: u32,
    pub auto_cast: u32,
    /// The unit whose ultimate has everything else frozen, or 0.
    pub frozen_by: cfy_unit_id,
    /// A CFY_LIMIT constant: what has forced a time-out before the stage's time was up.
    pub ended_by: i32,
    /// The version of the rules that it runs on.
    pub rules: u32,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_options_init(options: *mut cfy_battle_options, size: usize) -> cfy_status {
    unsafe { init(options, size) }
}

/// A battle at tick 0. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_create(
    content: *const cfy_content,
    options: *const cfy_battle_options,
    battle: *mut *mut cfy_battle,
) -> cfy_status {
    unsafe {
        with(content, |content| {
            let options = read_options_or_defaults(options, "options")?;
            if ![0, CFY_RULES_VERSION.into()].contains(&options.rules) {
                return Err(Failure::argument(format_args!(
                    "a new battle runs on version {CFY_RULES_VERSION} of the rules"
                )));
            }
            let mut made = Battle::new(&options.matchup(content)?, options.seed);
            if options.auto_cast != 0 {
                made.command(Command::Auto(true))?;
            }
            output(battle, "battle")?.write(cfy_battle::give(made));
            Ok(())
        })
    }
}

/// A snapshot: a copy that plays on exactly as the original. For one as bytes, see cfy_battle_record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_clone(battle: *const cfy_battle, clone: *mut *mut cfy_battle) -> cfy_status {
    unsafe {
        with(battle, |owner| {
            output(clone, "clone")?.write(cfy_battle::give(owner.battle.clone()));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_destroy(battle: *mut cfy_battle) {
    unsafe { destroy(battle) }
}

/// Runs `ticks` ticks, or to the end; UINT32_MAX always gets there. If `events` is not null, it is lent each
/// cfy_battle_event of those ticks, until the battle is next moved on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_advance(battle: *mut cfy_battle, ticks: u32, events: *mut cfy_array) -> cfy_status {
    unsafe {
        with_mut(battle, |cfy_battle { battle, events: lent, .. }| {
            lent.clear();
            // Spares a short battle the growth.
            lent.reserve(128);
            battle.advance_with(ticks, |content, part| {
                if !events.is_null() {
                    lent.extend(part.iter().map(|event| cfy_battle_event::new(content, event)));
                }
            });
            offer(events, || cfy_array::of(lent));
            Ok(())
        })
    }
}

/// Casts a hero's ultimate on the next tick, or as soon as the hits of its present action have landed.
/// `refusal`, which may be null, gets a CFY_REFUSAL constant both on success and on CFY_ERROR_REFUSED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_cast(battle: *mut cfy_battle, hero: cfy_unit_id, refusal: *mut i32) -> cfy_status {
    unsafe {
        with_mut(battle, |owner| {
            let taken = owner.battle.command(Command::Cast(UnitId(hero)));
            offer(refusal, || taken.err().map_or(CFY_REFUSAL_NONE, refusal_number));
            Ok(taken?)
        })
    }
}

/// The CFY_REFUSAL constant that cfy_battle_cast would give now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_check_cast(
    battle: *const cfy_battle,
    hero: cfy_unit_id,
    refusal: *mut i32,
) -> cfy_status {
    unsafe {
        with(battle, |owner| {
            answer(
                refusal,
                "refusal",
                owner.battle.can_cast(UnitId(hero)).err().map_or(CFY_REFUSAL_NONE, refusal_number),
            )
        })
    }
}

/// Lets the heroes cast by themselves, as enemies always do, or stops that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_set_auto(battle: *mut cfy_battle, auto_cast: bool) -> cfy_status {
    unsafe { with_mut(battle, |owner| Ok(owner.battle.command(Command::Auto(auto_cast))?)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_get_state(
    battle: *const cfy_battle,
    state: *mut cfy_battle_state,
    size: usize,
) -> cfy_status {
    unsafe {
        with(battle, |cfy_battle { battle, .. }| {
            fill(
                state,
                size,
                "state",
                cfy_battle_state {
                    tick: battle.tick(),
                    ticks_left: battle.ticks_left(),
                    wave: battle.wave().0,
                    wave_count: battle.wave().1,
                    outcome: battle.outcome().map_or(CFY_OUTCOME_NONE, |outcome| outcome as i32 + 1),
                    stars: battle.stars().into(),
                    fighting: battle.is_fighting().into(),
                    auto_cast: battle.is_auto().into(),
                    frozen_by: battle.frozen_by().unwrap_or_default().0,
                    ended_by: battle.ended_by().map_or(CFY_LIMIT_NONE, |limit| limit as i32 + 1),
                    rules: battle.rules_version(),
                },
            )
        })
    }
}

/// A hash of the logical state, the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_get_hash(battle: *const cfy_battle, hash: *mut u64) -> cfy_status {
    unsafe { with(battle, |owner| answer(hash, "hash", owner.battle.state_hash())) }
}

/// Has the battle keep the working behind each amount from now on, or stops that. It plays the same, more slowly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_set_explaining(battle: *mut cfy_battle, explains: bool) -> cfy_status {
    unsafe {
        with_mut(battle, |owner| {
            owner.battle.set_explaining(explains);
            Ok(())
        })
    }
}

/// How the amount came about in the event at that index of the last cfy_battle_advance. It is empty if the event has no
/// working, or the battle was not explaining.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_explain(
    battle: *const cfy_battle,
    event: usize,
    text: *mut *mut cfy_buffer,
) -> cfy_status {
    unsafe {
        with(battle, |owner| {
            output(text, "text")?.write(buffer(owner.battle.explanation(event).unwrap_or_default().to_owned()));
            Ok(())
        })
    }
}
