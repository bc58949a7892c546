//! Files that a release wrote or read, which never change, and hashes that are the same on every platform.

use celfray_battle::{Battle, Command, Content, Lineup, Matchup, Outcome, Replay};

const CONTENT: &str = include_str!("../released/v1/content.json");
const THRONE: &str = include_str!("../released/v1/throne.replay.json");

fn content() -> Content {
    Content::parse("content.json", CONTENT.as_bytes()).unwrap()
}

fn end(mut battle: Battle) -> (u32, String) {
    battle.run_to_end();
    (battle.tick(), format!("{:016x}", battle.state_hash()))
}

#[test]
fn version_1_content_gives_the_pinned_battles() {
    let content = content();
    let fight = |stage, lineup, seed| {
        let mut battle = Battle::new(&Matchup::new(&content, Some(stage), lineup).unwrap(), seed);
        battle.command(Command::Auto(true)).unwrap();
        end(battle)
    };
    let lineup = Lineup::from_json("lineup.json", include_bytes!("../released/v1/lineup.json"));
    assert_eq!(fight("greenwood", None, 1), (4814, "2d48bec421e7f8fb".into()));
    assert_eq!(fight("throne", Some(&lineup), 9), (6810, "5219d268f2935e48".into()));
    assert_eq!(fight("barrow", None, u64::MAX), (4613, "5476821609e25de2".into()));
}

#[test]
fn a_version_1_replay_verifies_and_a_saved_game_plays_on() {
    let verify = |replay: &str| Replay::parse("replay", replay.as_bytes()).unwrap().verify(&content()).unwrap();
    assert_eq!(verify(THRONE).outcome(), Some(Outcome::Win));
    let saved = verify(include_str!("../released/v1/barrow.saved.json"));
    assert_eq!((saved.tick(), saved.outcome()), (2120, None));
    assert_eq!(end(saved), (5521, "b3e9a24102912d97".into()));
}

#[test]
fn newer_files_are_refused_as_newer() {
    let newer =
        |text: &str, key: &str| text.replacen(&format!("\"{key}\": 1"), &format!("\"{key}\": 2"), 1).into_bytes();
    for message in [
        Content::parse("new", &newer(CONTENT, "version")).unwrap_err().to_string(),
        Replay::parse("new", &newer(THRONE, "celfray_replay")).unwrap_err().to_string(),
        Replay::parse("new", &newer(THRONE, "rules")).unwrap().verify(&content()).unwrap_err().to_string(),
    ] {
        assert!(message.contains("version 2"), "{message}");
    }
}
