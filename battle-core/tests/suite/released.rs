//! Files that a release wrote or read, which never change, and hashes that are the same on every platform.

use celfray_battle::{Battle, Command, Content, Outcome, Replay};
use serde_json::{Value, json};

use crate::v1_summary;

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
    let fight = |stage, lineup, seed: u64| {
        // Only a replay can choose the first rules.
        let start = json!({
            "celfray_replay": 1, "rules": 1, "content": format!("{:016x}", content.hash()), "stage": stage, "lineup": lineup,
            "seed": format!("{seed}"), "commands": [], "checkpoints": [{"tick": 0, "hash": "0"}],
        });
        let mut battle = Replay::parse("start", start.to_string().as_bytes()).unwrap().start(&content).unwrap();
        battle.command(Command::Auto(true)).unwrap();
        end(battle)
    };
    let lineup: Value = serde_json::from_str(include_str!("../released/v1/lineup.json")).unwrap();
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
fn a_version_1_replay_verifies_with_todays_sample_and_is_saved_again_under_its_rules() {
    let battle = Replay::parse("replay", THRONE.as_bytes()).unwrap().verify(&Content::sample()).unwrap();
    let again = Replay::record_with_content(&battle);
    assert_eq!(again.verify(&again.carried_content().unwrap().unwrap()).unwrap().rules_version(), 1);
}

#[test]
fn newer_files_are_refused_as_newer() {
    let newer =
        |text: &str, key: &str| text.replacen(&format!("\"{key}\": 1"), &format!("\"{key}\": 3"), 1).into_bytes();
    for message in [
        Content::parse("new", &newer(CONTENT, "version")).unwrap_err().to_string(),
        Replay::parse("new", &newer(THRONE, "celfray_replay")).unwrap_err().to_string(),
        Replay::parse("new", &newer(THRONE, "rules")).unwrap().verify(&content()).unwrap_err().to_string(),
    ] {
        assert!(message.contains("version 3"), "{message}");
    }
}

/// Checks the recorded battles that `wanted` picks, and returns how many there were.
///
/// Each line of the file is a random content, with replays that release 0.1.0 recorded and how it ended them.
fn check_recorded_battles(wanted: impl Fn(&Value) -> bool) -> usize {
    let lines = flate2::read::GzDecoder::new(&include_bytes!("../released/v1/battles.jsonl.gz")[..]);
    let mut count = 0;
    for (line, number) in std::io::read_to_string(lines).unwrap().lines().zip(1..) {
        let record: Value = serde_json::from_str(line).unwrap();
        let content = Content::parse("content", record["content"].as_str().unwrap().as_bytes()).unwrap();
        for recorded in record["battles"].as_array().unwrap().iter().filter(|recorded| wanted(recorded)) {
            let replay = Replay::parse("replay", recorded["replay"].as_str().unwrap().as_bytes()).unwrap();
            assert_eq!(replay.verify(&content).err(), None, "line {number}");

            let mut battle = replay.start(&content).unwrap();
            let mut events = Vec::new();
            replay.play_to(&mut battle, replay.ticks(), |event| events.push(event)).unwrap();
            assert_eq!(v1_summary::finish(battle, events), recorded["end"], "line {number}");
            count += 1;
        }
    }
    count
}

#[test]
fn version_1_replays_of_random_content_verify_with_the_same_events() {
    assert_eq!(check_recorded_battles(|battle| battle["saved_game"] == false && battle["out_of_work"] == false), 219);
}

#[test]
fn version_1_saved_games_of_random_content_play_on_to_the_same_end() {
    assert_eq!(check_recorded_battles(|battle| battle["saved_game"] == true && battle["out_of_work"] == false), 91);
}

#[test]
fn version_1_battles_run_out_of_work_on_the_same_effect() {
    assert_eq!(check_recorded_battles(|battle| battle["out_of_work"] == true), 14);
}

/// Each line of the file is a random content of version 2, with a replay or a saved game of rules 2 and how that ends.
#[test]
fn version_2_replays_and_saved_games_of_random_content_play_on_to_the_same_end() {
    let lines = flate2::read::GzDecoder::new(&include_bytes!("../released/v2/battles.jsonl.gz")[..]);
    let lines = std::io::read_to_string(lines).unwrap();
    assert_eq!(lines.lines().count(), 120);
    for (line, number) in lines.lines().zip(1..) {
        let record: Value = serde_json::from_str(line).unwrap();
        let content = Content::parse("content", record["content"].as_str().unwrap().as_bytes()).unwrap();
        let replay = Replay::parse("replay", record["replay"].as_str().unwrap().as_bytes()).unwrap();
        assert_eq!(json!(end(replay.verify(&content).unwrap())), record["end"], "line {number}");
    }
}

#[test]
fn a_version_2_replay_verifies_with_its_content_and_with_the_copy_that_it_carries() {
    let content = Content::parse("content.json", include_bytes!("../released/v2/content.json")).unwrap();
    let replay = Replay::parse("replay", include_bytes!("../released/v2/throne.replay.json")).unwrap();
    for content in [content, replay.carried_content().unwrap().unwrap()] {
        let battle = replay.verify(&content).unwrap();
        assert_eq!((battle.rules_version(), battle.outcome()), (2, Some(Outcome::Win)));
    }
}
