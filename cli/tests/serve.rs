//! `celfray battle serve`, as a server talks to it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../battle-core/tests/released/v1");

struct Server(Child);

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_celfray"));
        command.args(["battle", "serve"]).args(flags).stdin(Stdio::piped()).stdout(Stdio::piped());
        Self(command.spawn().unwrap())
    }

    /// Waits for the answer with the input still open.
    fn ask(&mut self, line: impl ToString) -> Value {
        self.0.stdin.as_mut().unwrap().write_all((line.to_string() + "\n").as_bytes()).unwrap();
        BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap().parse().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        assert!(self.0.wait().unwrap().success());
    }
}

#[track_caller]
fn assert_fails(answer: &Value, id: Value, key: &str, words: &str) {
    assert_eq!((&answer["id"], &answer["ok"]), (&id, &json!(false)), "{answer}");
    assert!(answer[key].as_str().is_some_and(|text| text.contains(words)), "{answer}");
}

#[test]
fn a_battle_that_it_runs_verifies_on_the_same_terms_and_on_no_others() {
    let mut server = Server::start(&[]);
    let lineup = json!({"heroes": [{"unit": "knight", "level": 30}, {"unit": "archer", "level": 30}]});
    let mut ran = server.ask(json!({"id": 1, "run": true, "seed": u64::MAX, "stage": "throne", "lineup": lineup}));
    let replay = ran.as_object_mut().unwrap().remove("replay").unwrap();
    assert_eq!(
        (&ran["ok"], &ran["seed"], &ran["auto_cast"]),
        (&json!(true), &json!(u64::MAX.to_string()), &json!(true))
    );

    let request =
        json!({"id": 1, "verify": replay, "seed": ran["seed"], "stage": "throne", "lineup": lineup, "auto": true});
    assert_eq!(server.ask(&request), ran);
    let mut with = |key: &str, value: Value| {
        let mut request = request.clone();
        request[key] = value;
        server.ask(request)
    };
    assert_eq!(with("verify", replay.to_string().into()), ran);
    assert_fails(&with("seed", json!(8)), json!(1), "reason", "seed");
    assert_fails(&with("stage", Value::Null), json!(1), "reason", "stage");
    assert_fails(&with("lineup", Value::Null), json!(1), "reason", "line-up");
    assert_fails(&with("rules", json!(1)), json!(1), "reason", "demands version 1");
    assert_fails(&with("verify", json!("junk")), json!(1), "reason", "replay");
    assert_fails(&with("verify", Value::Null), json!(1), "reason", "replay");
    assert_fails(&with("rules", json!("two")), json!(1), "error", "`rules`");
    assert_fails(&with("seed", Value::Null), json!(1), "error", "`seed` is required");
    assert_fails(&with("seed", json!(1.5)), json!(1), "error", "whole number");
    assert_fails(&with("linup", json!({})), json!(1), "error", "unknown field `linup`");
    assert_fails(&with("stage", json!("thron")), json!(1), "error", "`throne`");
}

#[test]
fn a_bad_line_is_answered_and_the_next_is_served() {
    let mut server = Server::start(&["--threads", "1"]);
    let huge = format!(r#"{{"id": 1, "stage": "{}"}}"#, "x".repeat(17 << 20));
    for (line, words) in
        [("", "not a JSON object"), ("[1]", "not a JSON object"), (r#"{"id": 1"#, "EOF"), (&huge, "16 MiB")]
    {
        assert_fails(&server.ask(line), Value::Null, "error", words);
    }
    assert_fails(&server.ask(r#"{"id": "a", "run": true, "seed": 1, "seed": 2}"#), json!("a"), "error", "duplicate");
    assert_fails(&server.ask(r#"{"id": [2], "seed": 1}"#), json!([2]), "error", "one of");
    assert_eq!(server.ask("\u{feff}{\"run\": true, \"seed\": 1}\r")["ok"], true);
}

#[test]
fn the_pinned_battles_have_their_hashes() {
    let read = |path: String| std::fs::read_to_string(path).unwrap();
    let mut server = Server::start(&["--content", &format!("{RELEASED}/content.json")]);
    for line in read(format!("{RELEASED}/../pinned.txt")).lines().filter(|line| !line.starts_with('#')) {
        let [stage, seed, lineup, hash] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let lineup = (lineup != "-").then(|| read(format!("{RELEASED}/{lineup}")));
        assert_eq!(server.ask(json!({"run": true, "stage": stage, "seed": seed, "lineup": lineup}))["hash"], hash);
    }
    let replay: Value = read(format!("{RELEASED}/throne.replay.json")).parse().unwrap();
    let answer =
        server.ask(json!({"verify": replay, "seed": replay["seed"], "stage": "throne", "lineup": replay["lineup"]}));
    assert_eq!(answer["hash"], replay["checkpoints"].as_array().unwrap().last().unwrap()["hash"]);
}

#[test]
fn each_of_many_requests_has_one_answer() {
    let mut server = Server::start(&["--threads", "3"]);
    let requests: Vec<_> = (0..60).map(|id| json!({"id": id, "run": true, "seed": id}).to_string()).collect();
    server.0.stdin.take().unwrap().write_all(requests.join("\n").as_bytes()).unwrap();
    let answers =
        BufReader::new(server.0.stdout.take().unwrap()).lines().map(|line| line.unwrap().parse::<Value>().unwrap());
    let mut seeds: Vec<_> = answers.map(|answer| (answer["id"].as_u64().unwrap(), answer["seed"].clone())).collect();
    seeds.sort_by_key(|&(id, _)| id);
    assert_eq!(seeds, (0..60).map(|id| (id, json!(id.to_string()))).collect::<Vec<_>>());
}
