//! Recording and verifying.

use celfray_battle::{Battle, Command, Content, Lineup, Matchup, Refusal, Replay, Terms, UnitId, VerifyError};

fn recorded() -> (Battle, String) {
    let lineup = Lineup::of_heroes(["knight", "archer", "cleric", "monk"], 9);
    let mut battle = Battle::new(&Matchup::new(&Content::sample(), None, Some(&lineup)).unwrap(), u64::MAX - 1);
    while battle.outcome().is_none() {
        battle.advance(100);
        let _ = battle.command(Command::Cast(UnitId(2)));
    }
    let json = Replay::record(&battle).to_json();
    (battle, json)
}

fn verify(json: &str) -> Result<Battle, VerifyError> {
    Replay::parse("r.json", json.as_bytes()).unwrap().verify(&Content::sample())
}

#[test]
fn a_small_file_gives_the_whole_battle_back() {
    let (battle, json) = recorded();
    assert!(json.len() < 3000 && json.contains("\"cast\": 2"));
    assert_eq!(verify(&json).unwrap().state_hash(), battle.state_hash());
}

#[test]
fn tampering_names_the_first_bad_checkpoint() {
    let (_, json) = recorded();
    assert_eq!(
        verify(&json.replacen("\"level\":9", "\"level\":10", 1)).unwrap_err(),
        VerifyError::Diverged { number: 1, tick: 300 }
    );

    let first_cast = json.lines().find(|line| line.contains("\"cast\"")).unwrap();
    let tick: u32 = first_cast.split([' ', ',']).find_map(|word| word.parse().ok()).unwrap();
    let number = tick.div_ceil(300) as usize;
    assert_eq!(
        verify(&json.replace(first_cast, "")).unwrap_err(),
        VerifyError::Diverged { number, tick: number as u32 * 300 }
    );

    let early = json.replace(first_cast, r#"{"tick": 160, "cast": 2},"#);
    assert_eq!(
        verify(&early).unwrap_err(),
        VerifyError::Refused { number: 1, tick: 160, checkpoint: 1, why: Refusal::NotEnoughEnergy }
    );
}

#[test]
fn other_rules_content_and_versions_are_not_called_tampering() {
    let (_, json) = recorded();
    assert_eq!(verify(&json.replace("\"rules\": 2", "\"rules\": 3")).unwrap_err(), VerifyError::OtherRules(3));
    let buffed =
        Content::parse("c.json", Content::SAMPLE_JSON.replace("\"life\": 1900", "\"life\": 1901").as_bytes()).unwrap();
    let replay = Replay::parse("r.json", json.as_bytes()).unwrap();
    assert!(matches!(replay.verify(&buffed), Err(VerifyError::OtherContent { .. })));
    let newer = Replay::parse(
        "r.json",
        json.replace("\"celfray_replay\": 2", "\"celfray_replay\": 3, \"novelty\": 0").as_bytes(),
    );
    assert_eq!(newer.unwrap_err().to_string(), "r.json: it has format version 3, but this Celfray reads up to 2");
}

#[test]
fn content_that_a_battle_does_not_use_may_change() {
    let (battle, json) = recorded();
    let patched =
        Content::parse("c.json", Content::SAMPLE_JSON.replace("\"life\": 880", "\"life\": 881").as_bytes()).unwrap();
    assert_ne!(patched.hash(), Content::sample().hash());
    let replay = Replay::parse("r.json", json.as_bytes()).unwrap();
    assert_eq!(replay.verify(&patched).unwrap().state_hash(), battle.state_hash());
    assert!(replay.start(&patched).is_ok());
}

#[test]
fn a_replay_can_carry_what_it_used_and_a_server_ignores_that() {
    let cheating =
        Content::parse("c.json", Content::SAMPLE_JSON.replace("\"life\": 1900", "\"life\": 9900").as_bytes()).unwrap();
    let mut battle = Battle::new(&Matchup::new(&cheating, None, None).unwrap(), 3);
    battle.run_to_end();
    let replay = Replay::parse("r.json", Replay::record_with_content(&battle).to_json().as_bytes()).unwrap();
    let carried = replay.carried_content().unwrap().unwrap();
    assert!(carried.stages().len() == 1 && carried.units().len() < cheating.units().len());
    assert_eq!(replay.verify(&carried).unwrap().state_hash(), battle.state_hash());
    let dealt = Matchup::new(&Content::sample(), None, None).unwrap();
    assert!(matches!(replay.verify_against(&dealt, 3), Err(VerifyError::OtherContent { .. })));
}

#[test]
fn a_verdict_states_its_terms() {
    let (battle, json) = recorded();
    let replay = Replay::parse("r.json", json.as_bytes()).unwrap();
    for (verdict, is_servers) in [
        (replay.judge(&Content::sample()), false),
        (replay.judge_against(&Terms::new(battle.matchup(), battle.seed())), true),
    ] {
        assert_eq!(
            (verdict.stage.as_str(), verdict.seed, verdict.rules, verdict.on_servers_terms),
            ("greenwood", u64::MAX - 1, 2, is_servers)
        );
        assert!(verdict.result.is_ok() && verdict.lineup.starts_with(r#"{"heroes":[{"level":9,"unit":"knight"},"#));
    }
}

#[test]
fn a_server_takes_only_the_whole_battle_that_it_dealt() {
    let (battle, json) = recorded();
    let judged = |json: &str, change: fn(&mut Terms)| {
        let mut terms = Terms::new(battle.matchup(), battle.seed());
        change(&mut terms);
        Replay::parse("r.json", json.as_bytes()).unwrap().judge_against(&terms).result.err()
    };
    assert_eq!(judged(&json.replace("\"level\":9", "\"level\":9,\"energy\":0"), |terms| terms.rules = Some(2)), None);
    assert_eq!(judged(&json.replace("\"level\":9", "\"level\":99"), |_| {}), Some(VerifyError::Contradicts("line-up")));
    assert_eq!(judged(&json.replace("greenwood", "throne"), |_| {}), Some(VerifyError::Contradicts("stage")));
    assert_eq!(judged(&json, |terms| terms.seed = 4), Some(VerifyError::Contradicts("seed")));
    assert_eq!(
        judged(&json, |terms| terms.rules = Some(1)),
        Some(VerifyError::RulesNotDemanded { replay: 2, demanded: 1 })
    );
    assert_eq!(judged(&json, |terms| terms.auto_cast = true), Some(VerifyError::NotOnAuto));

    let mut on_auto = Battle::new(battle.matchup(), battle.seed());
    on_auto.command(Command::Auto(true)).unwrap();
    on_auto.advance(700);
    assert_eq!(judged(&Replay::record(&on_auto).to_json(), |_| {}), Some(VerifyError::Unfinished(700)));
    let mut switched = on_auto.clone();
    switched.command(Command::Auto(false)).unwrap();
    for (mut battle, expected) in [(on_auto, None), (switched, Some(VerifyError::NotOnAuto))] {
        battle.run_to_end();
        assert_eq!(judged(&Replay::record(&battle).to_json(), |terms| terms.auto_cast = true), expected);
    }
}

#[test]
fn a_claim_beyond_the_end_is_refused() {
    let (battle, json) = recorded();
    let last = format!("\"tick\": {}, \"hash\"", battle.tick());
    assert!(matches!(
        verify(&json.replace(&last, "\"tick\": 432000, \"hash\"")),
        Err(VerifyError::Diverged { tick: 432_000, .. })
    ));
    assert!(Replay::parse("r.json", json.replace(&last, "\"tick\": 1e15, \"hash\"").as_bytes()).is_err());
}
