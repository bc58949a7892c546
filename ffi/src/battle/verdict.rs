//! Whether a replay holds, and on what terms.

use std::ffi::{CString, c_char};
use std::sync::atomic::AtomicBool;

use celfray_battle::{Terms, Verdict};

use super::content::cfy_content;
use super::fight::{CFY_OUTCOME_NONE, cfy_battle, cfy_battle_options};
use super::replay::cfy_replay;
use crate::arguments::{fill, offer, output, read_options};
use crate::guard::{borrow, destroy, give, owner, with};
use crate::status::{Outcome, c_string, cfy_status};

/// The answer about one replay. Every string that it lends lives as long as it does.
pub struct cfy_verdict {
    poisoned: AtomicBool,
    verdict: Verdict,
    stage: CString,
    lineup: CString,
    reason: CString,
    warnings: CString,
}
owner!(cfy_verdict, "verdict");

#[repr(C)]
pub struct cfy_verdict_info {
    pub seed: u64,
    pub stage: *const c_char,
    /// Who fought, as JSON.
    pub lineup: *const c_char,
    /// Why the replay does not hold; "" if it does.
    pub reason: *const c_char,
    /// What the battle cut or ignored of the teams, a line for each; "" unless the replay holds.
    pub warnings: *const c_char,
    /// Nonzero if the replay holds.
    pub holds: u32,
    /// Nonzero if the seed, stage and line-up are a server's. Else they are only what the replay claims.
    pub on_servers_terms: u32,
    /// Nonzero if the server demanded auto.
    pub auto_cast: u32,
    /// The version of the rules that the replay was made under.
    pub rules: u32,
    /// As in cfy_battle_state; all 0 unless the replay holds.
    pub outcome: i32,
    pub stars: u32,
    pub tick: u32,
}

unsafe fn judge(
    replay: &cfy_replay,
    content: *const cfy_content,
    dealt: *const cfy_battle_options,
) -> Outcome<Verdict> {
    let content = unsafe { borrow(content) }?;
    if dealt.is_null() {
        return Ok(replay.replay.judge(&content.content));
    }
    let dealt = unsafe { read_options(dealt, "dealt") }?;
    let mut terms = Terms::new(&unsafe { dealt.matchup(content) }?, dealt.seed);
    terms.auto_cast = dealt.auto_cast != 0;
    terms.rules = (dealt.rules != 0).then(|| dealt.rules.try_into().unwrap_or(u32::MAX));
    Ok(replay.replay.judge_against(&terms))
}

/// Runs a replay and compares every checkpoint, in bounded time. A server passes what it dealt as `dealt`: the replay
/// must then be that battle, played to its end. Else `dealt` is null. If `battle` is not null, it gets the battle where
/// the recording stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_replay_verify(
    replay: *const cfy_replay,
    content: *const cfy_content,
    dealt: *const cfy_battle_options,
    battle: *mut *mut cfy_battle,
) -> cfy_status {
    unsafe {
        with(replay, |replay| {
            let verified = judge(replay, content, dealt)?.result?;
            offer(battle, || cfy_battle::give(verified));
            Ok(())
        })
    }
}

/// As cfy_replay_verify, but it succeeds also for a replay that does not hold: read `holds` in the verdict.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_replay_judge(
    replay: *const cfy_replay,
    content: *const cfy_content,
    dealt: *const cfy_battle_options,
    verdict: *mut *mut cfy_verdict,
) -> cfy_status {
    unsafe {
        with(replay, |replay| {
            let out = output(verdict, "verdict")?;
            let verdict = judge(replay, content, dealt)?;
            let reason = verdict.result.as_ref().err().map(ToString::to_string).unwrap_or_default();
            let warnings =
                verdict.result.as_ref().map(|battle| battle.matchup().warnings().join("\n")).unwrap_or_default();
            let [stage, lineup, reason, warnings] =
                [&verdict.stage, &verdict.lineup, &reason, &warnings].map(|text| c_string(text));
            out.write(give(cfy_verdict { poisoned: false.into(), verdict, stage, lineup, reason, warnings }));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_verdict_get_info(
    verdict: *const cfy_verdict,
    info: *mut cfy_verdict_info,
    size: usize,
) -> cfy_status {
    unsafe {
        with(verdict, |cfy_verdict { verdict, stage, lineup, reason, warnings, .. }| {
            let battle = verdict.result.as_ref().ok();
            let filled = cfy_verdict_info {
                seed: verdict.seed,
                stage: stage.as_ptr(),
                lineup: lineup.as_ptr(),
                reason: reason.as_ptr(),
                warnings: warnings.as_ptr(),
                holds: battle.is_some().into(),
                on_servers_terms: verdict.on_servers_terms.into(),
                auto_cast: verdict.auto_cast.into(),
                rules: verdict.rules,
                outcome: battle
                    .and_then(|battle| battle.outcome())
                    .map_or(CFY_OUTCOME_NONE, |outcome| outcome as i32 + 1),
                stars: battle.map_or(0, |battle| battle.stars().into()),
                tick: battle.map_or(0, |battle| battle.tick()),
            };
            fill(info, size, "info", filled)
        })
    }
}

/// Gives the battle where the recording stops, for its totals. It fails as cfy_replay_verify does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_verdict_get_battle(
    verdict: *const cfy_verdict,
    battle: *mut *mut cfy_battle,
) -> cfy_status {
    unsafe {
        with(verdict, |owner| {
            output(battle, "battle")?.write(cfy_battle::give(owner.verdict.result.clone()?));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_verdict_destroy(verdict: *mut cfy_verdict) {
    unsafe { destroy(verdict) }
}
