//! Results and verdicts as JSON, the same from the command, from `serve` and in Python.

use celfray_battle::{Battle, Limit, Outcome, Replay, Side, Terms, Verdict};
use serde_json::{Value as Json, json};

/// How a battle stands, with each unit's totals.
pub fn result_json(battle: &Battle) -> Json {
    let content = battle.matchup().content();
    let totals = battle.totals().iter().map(|totals| {
        json!({
            "unit": totals.unit.0,
            "name": content.units().nth(totals.kind.into()).map(|unit| unit.name.as_str()),
            "side": if totals.side == Side::Heroes { "heroes" } else { "enemies" },
            "damage": totals.damage, "healing": totals.healing, "damage_taken": totals.damage_taken,
            "kills": totals.kills, "alive": totals.alive,
        })
    });
    let winner = match battle.outcome() {
        Some(Outcome::Win) => "heroes",
        Some(Outcome::Loss) => "enemies",
        _ => "none",
    };
    json!({
        "tick": battle.tick(), "outcome": battle.outcome().map(Outcome::name), "winner": winner, "stars": battle.stars(),
        "ended_by": battle.ended_by().map(Limit::name),
        "hash": format!("{:016x}", battle.state_hash()), "totals": totals.collect::<Vec<_>>(),
    })
}

/// With the result, if the replay holds.
pub fn verdict_json(verdict: &Verdict, is_content_carried: bool) -> Json {
    let mut answer = match &verdict.result {
        Ok(battle) => result_json(battle),
        Err(why) => json!({"reason": why.to_string()}),
    };
    answer["ok"] = verdict.result.is_ok().into();
    answer["terms"] = if verdict.on_servers_terms { "server" } else { "replay" }.into();
    answer["carried_content"] = is_content_carried.into();
    answer["stage"] = verdict.stage.as_str().into();
    answer["lineup"] = verdict.lineup.parse().unwrap_or_default();
    // As text, which JavaScript cannot round.
    answer["seed"] = verdict.seed.to_string().into();
    answer["rules"] = verdict.rules.into();
    answer["auto_cast"] = verdict.auto_cast.into();
    answer
}

/// A server's answer about a replay, or about why what a client sent is none.
pub fn answer_to(sent: Result<&Replay, String>, terms: &Terms) -> Json {
    let mut answer = match sent {
        Ok(replay) => verdict_json(&replay.judge_against(terms), false),
        Err(why) => json!({"ok": false, "reason": why}),
    };
    let warnings = terms.matchup.warnings();
    if !warnings.is_empty() {
        answer["warnings"] = warnings.into();
    }
    answer
}
