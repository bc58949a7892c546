//! Recording and verifying.

use celfray_battle::{Battle, Command, Content, Lineup, Matchup, Refusal, Replay, UnitId, VerifyError};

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
    assert_eq!(verify(&json.replace("\"rules\": 1", "\"rules\": 2")).unwrap_err(), VerifyError::OtherRules(2));
    let buffed =
        Content::parse("c.json", Content::SAMPLE_JSON.replace("\"life\": 1900", "\"life\": 1901").as_bytes()).unwrap();
    let replay = Replay::parse("r.json", json.as_bytes()).unwrap();
    assert!(matches!(replay.verify(&buffed), Err(VerifyError::OtherContent { .. })));
    let newer = Replay::parse(
        "r.json",
        json.replace("\"celfray_replay\": 1", "\"celfray_replay\": 2, \"novelty\": 0").as_bytes(),
    );
    assert_eq!(newer.unwrap_err().to_string(), "r.json: it has format version 2, but this Celfray reads up to 1");
}

#[test]
fn a_server_takes_only_the_commands() {
    let (battle, json) = recorded();
    let lying = Replay::parse(
        "r.json",
        json.replace("\"level\":9", "\"level\":99").replace("18446744073709551614", "4").as_bytes(),
    )
    .unwrap();
    assert_eq!(lying.verify_against(battle.matchup(), battle.seed()).unwrap().state_hash(), battle.state_hash());
    assert_eq!(lying.verify_against(battle.matchup(), 4).unwrap_err(), VerifyError::Diverged { number: 1, tick: 300 });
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
