//! What a battle reports: events and totals.

use std::ffi::c_char;

use celfray_battle::{Cause, Content, Event, EventKind};

use super::fight::{cfy_battle, cfy_unit_id};
use super::{label, narrow};
use crate::arguments::{cfy_array, output};
use crate::guard::with_mut;
use crate::status::cfy_status;

/// Wave number `amount`, from 1, starts to walk in.
pub const CFY_BATTLE_WAVE: i32 = 0;
/// `source` starts the skill `cause` at `target`.
pub const CFY_BATTLE_ACTION: i32 = 1;
/// `source` starts its ultimate at `target`, freezing all else for `amount` ticks.
pub const CFY_BATTLE_ULTIMATE: i32 = 2;
/// `target` loses `amount` life, after its shield took `absorbed`.
pub const CFY_BATTLE_DAMAGE: i32 = 3;
pub const CFY_BATTLE_DODGE: i32 = 4;
/// `target` is invulnerable, or immune to `buff` or to a push.
pub const CFY_BATTLE_IMMUNE: i32 = 5;
pub const CFY_BATTLE_HEAL: i32 = 6;
pub const CFY_BATTLE_SHIELD: i32 = 7;
pub const CFY_BATTLE_ENERGY: i32 = 8;
/// `target` is given `buff`, and now has `amount` stacks of it.
pub const CFY_BATTLE_BUFF_GAINED: i32 = 9;
pub const CFY_BATTLE_BUFF_LOST: i32 = 10;
/// `source` looses a shot that reaches `target` in `amount` ticks.
pub const CFY_BATTLE_SHOT: i32 = 11;
/// A shot finds `target` dead and comes to nothing.
pub const CFY_BATTLE_FIZZLE: i32 = 12;
/// `target` is pushed `amount` pixels along x.
pub const CFY_BATTLE_PUSH: i32 = 13;
/// `target`'s skill `cause` is cut short.
pub const CFY_BATTLE_INTERRUPT: i32 = 14;
/// `target` dies, by `source` if anyone killed it.
pub const CFY_BATTLE_DEATH: i32 = 15;
pub const CFY_BATTLE_SUMMON: i32 = 16;
pub const CFY_BATTLE_REVIVE: i32 = 17;
/// A buff, shot, summon or trigger of `cause` met a full capacity.
pub const CFY_BATTLE_NO_ROOM: i32 = 18;
/// The battle is over, with `amount` stars.
pub const CFY_BATTLE_END: i32 = 19;
/// `target` leaps `amount` pixels along x.
pub const CFY_BATTLE_MOVE: i32 = 20;
/// The value of `target`'s `buff` is now `amount`.
pub const CFY_BATTLE_VALUE: i32 = 21;
/// `amount` was past a limit, and `target` got the limit instead: a stat, an amount, or a line-up's life or energy.
pub const CFY_BATTLE_CAPPED: i32 = 22;
/// `source` dispels part of `target`'s `buff`, which now has `amount` stacks.
pub const CFY_BATTLE_STACKS_LOST: i32 = 23;

const _: () =
    assert!(EventKind::End as i32 == CFY_BATTLE_END && EventKind::StacksLost as i32 == CFY_BATTLE_STACKS_LOST);

pub const CFY_DAMAGE_PHYSICAL: i32 = 0;
pub const CFY_DAMAGE_MAGIC: i32 = 1;
pub const CFY_DAMAGE_PURE: i32 = 2;

pub const CFY_SIDE_HEROES: i32 = 0;
pub const CFY_SIDE_ENEMIES: i32 = 1;

/// Something that happened: who, to whom, what, how much and why.
#[repr(C)]
pub struct cfy_battle_event {
    /// The name of the skill or buff behind it; "" for a rule.
    pub cause: *const c_char,
    /// The name of the buff gained, lost or resisted; else "".
    pub buff: *const c_char,
    pub tick: u32,
    /// A CFY_BATTLE constant.
    pub kind: i32,
    pub source: cfy_unit_id,
    pub target: cfy_unit_id,
    pub amount: i32,
    /// The target's life afterwards. A fatal hit can take it below 0.
    pub life: i32,
    pub absorbed: i32,
    /// A CFY_DAMAGE constant.
    pub damage_kind: i32,
    pub critical: u32,
    /// Nonzero if `cause` names a buff.
    pub caused_by_buff: u32,
    /// The three amounts above stop at the ends of 32 bits, and these do not.
    pub amount64: i64,
    pub life64: i64,
    pub absorbed64: i64,
}

impl cfy_battle_event {
    pub fn new(content: &Content, event: &Event) -> Self {
        let name = |cause| content.name_of(cause).map_or(c"".as_ptr(), label);
        Self {
            cause: name(event.cause),
            buff: name(event.buff),
            tick: event.tick,
            kind: event.kind as i32,
            source: event.source.0,
            target: event.target.0,
            amount: narrow(event.amount),
            amount64: event.amount,
            life: narrow(event.life),
            life64: event.life,
            absorbed: narrow(event.absorbed),
            absorbed64: event.absorbed,
            damage_kind: event.damage_kind as i32,
            critical: event.critical.into(),
            caused_by_buff: matches!(event.cause, Cause::Buff(_)).into(),
        }
    }
}

/// What one member of a line-up has done so far. Its summons' damage and healing count as its own.
#[repr(C)]
pub struct cfy_totals {
    pub damage: i64,
    pub healing: i64,
    pub damage_taken: i64,
    pub unit: cfy_unit_id,
    /// Its index among the content's units.
    pub unit_index: u32,
    /// A CFY_SIDE constant.
    pub side: i32,
    pub kills: u32,
    /// Nonzero if it is alive, or has yet to enter.
    pub alive: u32,
    /// Its key in the content.
    pub name: *const c_char,
}

/// Lends the cfy_totals of each hero and of each enemy of every wave, until this is next called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_get_totals(battle: *mut cfy_battle, totals: *mut cfy_array) -> cfy_status {
    unsafe {
        with_mut(battle, |owner| {
            let content = owner.battle.matchup().content();
            let lent = owner.battle.totals().iter().map(|totals| cfy_totals {
                damage: totals.damage,
                healing: totals.healing,
                damage_taken: totals.damage_taken,
                unit: totals.unit.0,
                unit_index: totals.kind.into(),
                side: totals.side as i32,
                kills: totals.kills,
                alive: totals.alive.into(),
                name: content.units().nth(totals.kind.into()).map_or(c"".as_ptr(), |unit| unit.name.as_c_ptr()),
            });
            output(totals, "totals")?.write(cfy_array::refill(&mut owner.totals, lent));
            Ok(())
        })
    }
}
