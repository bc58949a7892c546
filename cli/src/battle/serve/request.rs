//! One request to `serve`, and its answer.

use std::borrow::Cow;

use anyhow::{Context, Result, bail};
use celfray_battle::{Battle, Command, Content, Lineup, Matchup, RULES_VERSION, Replay, Terms};
use celfray_tools::answers::answer_to;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

/// Read strictly: a term that is misspelt, or that a client's text repeats, must not change what is verified.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "even_null")]
    verify: Option<&'a RawValue>,
    #[serde(default)]
    run: bool,
    seed: Option<&'a RawValue>,
    stage: Option<String>,
    lineup: Option<&'a RawValue>,
    auto: Option<bool>,
    rules: Option<&'a RawValue>,
    #[serde(default)]
    with_content: bool,
}

/// A client's `null` is a bad replay, and not the server's mistake.
fn even_null<'a, D: Deserializer<'a>>(value: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(value).map(Some)
}

/// As much as a bad request must have to be answered by its id.
#[derive(Deserialize)]
struct Addressed<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
}

#[derive(Serialize)]
struct Answer<'a> {
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    body: Json,
}

fn line_of(id: Option<&RawValue>, body: Json) -> String {
    serde_json::to_string(&Answer { id, body }).expect("a body is an object") + "\n"
}

pub fn refusal(id: Option<&RawValue>, error: &str) -> String {
    line_of(id, json!({"ok": false, "error": error}))
}

pub fn answer(content: &Content, line: &[u8]) -> String {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    if !line.trim_ascii_start().starts_with(b"{") {
        return refusal(None, "the line is not a JSON object");
    }
    match serde_json::from_slice::<Request<'_>>(line) {
        Ok(request) => match request.serve(content) {
            Ok(body) => line_of(request.id, body),
            Err(error) => refusal(request.id, &format!("{error:#}")),
        },
        Err(error) => {
            refusal(serde_json::from_slice::<Addressed<'_>>(line).ok().and_then(|bad| bad.id), &error.to_string())
        }
    }
}

/// A value may come as itself, or as a string that holds its JSON.
fn unquoted(value: &RawValue) -> Cow<'_, str> {
    serde_json::from_str(value.get()).map_or(value.get().into(), Cow::Owned)
}

impl Request<'_> {
    fn serve(&self, content: &Content) -> Result<Json> {
        if self.run == self.verify.is_some() {
            bail!("a request needs one of `verify` and `run`");
        }
        let seed = unquoted(self.seed.context("`seed` is required: the terms are the server's, never the replay's")?);
        let seed = seed.parse().ok().context("`seed` must be a whole number from 0, below 2^64")?;
        let lineup = self.lineup.map(|lineup| Lineup::from_json("lineup", unquoted(lineup).as_bytes()));
        let mut terms = Terms::new(&Matchup::new(content, self.stage.as_deref(), lineup.as_ref())?, seed);
        terms.auto_cast = self.auto.unwrap_or(self.run);
        let rules = self.rules.map(|rules| unquoted(rules).parse().ok().context("`rules` must be a whole number"));
        terms.rules = rules.transpose()?;
        match self.verify {
            Some(sent) => {
                let replay = Replay::parse("replay", unquoted(sent).as_bytes());
                Ok(answer_to(replay.as_ref().map_err(ToString::to_string), &terms))
            }
            None => self.fight(&terms),
        }
    }

    fn fight(&self, terms: &Terms) -> Result<Json> {
        if terms.rules.is_some_and(|rules| rules != RULES_VERSION) {
            bail!("`run` fights under version {RULES_VERSION} of the `rules` only");
        }
        let mut battle = Battle::new(&terms.matchup, terms.seed);
        if terms.auto_cast {
            battle.command(Command::Auto(true))?;
        }
        while battle.outcome().is_none() {
            battle.advance(300);
        }
        let replay = if self.with_content { Replay::record_with_content(&battle) } else { Replay::record(&battle) };
        let mut body = answer_to(Ok(&replay), terms);
        body["replay"] = replay.to_json().parse()?;
        Ok(body)
    }
}
