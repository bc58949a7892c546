//! Replays.

use std::ffi::{c_char, c_void};
use std::sync::atomic::AtomicBool;

use celfray_battle::Replay;

use super::content::{cfy_content, hand_over};
use super::events::cfy_battle_event;
use super::fight::cfy_battle;
use crate::arguments::{answer, cfy_array, offer, output, slice, text};
use crate::buffer::{buffer, cfy_buffer};
use crate::guard::{borrow, destroy, give, guard, owner, with, with_mut};
use crate::status::{CFY_ERROR_NOT_FOUND, Failure, cfy_status};

/// All that is needed to run a battle again, with hashes along the way.
pub struct cfy_replay {
    poisoned: AtomicBool,
    pub replay: Replay,
}
owner!(cfy_replay, "replay");

/// A battle up to its present tick as a small JSON file. One made before the end is a saved game:
/// cfy_replay_verify gives the battle back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_record(battle: *const cfy_battle, json: *mut *mut cfy_buffer) -> cfy_status {
    unsafe {
        with(battle, |owner| {
            output(json, "json")?.write(buffer(Replay::record(&owner.battle).to_json()));
            Ok(())
        })
    }
}

/// Reads a replay from memory; `file` names it in errors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_replay_parse(
    file: *const c_char,
    data: *const c_void,
    size: usize,
    replay: *mut *mut cfy_replay,
) -> cfy_status {
    unsafe {
        guard(|| {
            let parsed = Replay::parse(text(file, "file")?, slice(data.cast(), size, "data")?)?;
            output(replay, "replay")?.write(give(cfy_replay { poisoned: false.into(), replay: parsed }));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_replay_destroy(replay: *mut cfy_replay) {
    unsafe { destroy(replay) }
}

/// The tick at which the recording stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_replay_get_ticks(replay: *const cfy_replay, ticks: *mut u32) -> cfy_status {
    unsafe { with(replay, |owner| answer(ticks, "ticks", owner.replay.ticks())) }
}

/// As cfy_battle_record, with a copy of the content that the battle can use, to watch it after a balance patch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_battle_record_with_content(
    battle: *const cfy_battle,
    json: *mut *mut cfy_buffer,
) -> cfy_status {
    unsafe {
        with(battle, |owner| {
            output(json, "json")?.write(buffer(Replay::record_with_content(&owner.battle).to_json()));
            Ok(())
        })
    }
}

/// The content that a replay carries; CFY_ERROR_NOT_FOUND if it has none. A cheat can change it: never use it on a server.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_replay_get_content(
    replay: *const cfy_replay,
    content: *mut *mut cfy_content,
) -> cfy_status {
    unsafe {
        with(replay, |owner| {
            let carried = owner.replay.carried_content()?;
            let carried = carried.ok_or_else(|| Failure::new(CFY_ERROR_NOT_FOUND, "the replay carries no content"))?;
            let json = carried.to_json().to_owned();
            hand_over(content, carried, "the replay's content", json.as_bytes(), &[])
        })
    }
}

/// The replay's battle at tick 0, to watch with cfy_replay_play_to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_replay_start(
    replay: *const cfy_replay,
    content: *const cfy_content,
    battle: *mut *mut cfy_battle,
) -> cfy_status {
    unsafe {
        with(replay, |owner| {
            output(battle, "battle")?.write(cfy_battle::give(owner.replay.start(&borrow(content)?.content)?));
            Ok(())
        })
    }
}

/// As cfy_battle_advance, up to `tick` and giving the recorded commands on the way. To go back, start again: that
/// takes well under a frame. If a command is refused, the battle stays where that happened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_replay_play_to(
    replay: *const cfy_replay,
    battle: *mut cfy_battle,
    tick: u32,
    events: *mut cfy_array,
) -> cfy_status {
    unsafe {
        with_mut(battle, |cfy_battle { battle, events: lent, .. }| {
            let replay = &borrow(replay)?.replay;
            let content = battle.matchup().content().clone();
            lent.clear();
            replay.play_to(battle, tick, |event| lent.push(cfy_battle_event::new(&content, &event)))?;
            offer(events, || cfy_array::of(lent));
            Ok(())
        })
    }
}
