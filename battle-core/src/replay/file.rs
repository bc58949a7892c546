//! A replay as JSON.

use serde_json::Value as Json;

use super::Replay;
use crate::content::check_version;
use crate::form::{Flag, Form, Hex, Kind, List, Object, Session, Text, Whole, read_file};
use crate::{Command, Error, UnitId, limits};

/// The version of the replay format that this release writes, and the newest that it reads.
const FORMAT_VERSION: i32 = 2;
const TICK: Whole = Whole(0, limits::TICKS as i32);
/// More than the longest battle has.
const MAX_CHECKPOINTS: usize = 10_000;

impl Replay {
    /// The replay as a small JSON file.
    pub fn to_json(&self) -> String {
        let lines = |items: Vec<String>| {
            if items.is_empty() { "[]".into() } else { format!("[\n    {}\n  ]", items.join(",\n    ")) }
        };
        let commands = self.commands.iter().map(|(tick, command)| match command {
            Command::Cast(hero) => format!(r#"{{"tick": {tick}, "cast": {}}}"#, hero.0),
            Command::Auto(auto) => format!(r#"{{"tick": {tick}, "auto": {auto}}}"#),
        });
        let checkpoints =
            self.checkpoints.iter().map(|(tick, hash)| format!(r#"{{"tick": {tick}, "hash": "{hash:016x}"}}"#));
        let fields = [
            ("celfray_replay", FORMAT_VERSION.to_string()),
            ("rules", self.rules.to_string()),
            ("content", format!("\"{:016x}\"", self.content)),
            ("stage", Json::from(self.stage.as_str()).to_string()),
            ("lineup", self.lineup.clone().unwrap_or("null".into())),
            ("seed", format!("\"{}\"", self.seed)),
            ("commands", lines(commands.collect())),
            ("checkpoints", lines(checkpoints.collect())),
        ];
        let copy = self.content_copy.clone().map(|copy| ("content_copy", copy));
        let fields: Vec<_> =
            fields.into_iter().chain(copy).map(|(key, value)| format!("  \"{key}\": {value}")).collect();
        format!("{{\n{}\n}}\n", fields.join(",\n"))
    }

    /// Reads a replay file, which `file` names in errors.
    ///
    /// # Errors
    /// If it is not a replay, is damaged, or is from a later release.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Error> {
        read_file(file, bytes, |text, root| {
            if root.get("celfray_replay").is_none() {
                return Err(Error::new(file, 0, "this is not a Celfray replay"));
            }
            check_version(file, root, "celfray_replay", FORMAT_VERSION)?;
            let mut session = Session::describing();
            let replay = Form::read(&mut session, root, Self::read);
            session.finish(&celfray_text::Lines::new(file, text), replay)
        })
    }

    fn read(form: &mut Form<'_, '_>) -> Self {
        form.required("celfray_replay", "The version of this format.", Whole(1, FORMAT_VERSION));
        let replay = Self {
            rules: form.required("rules", "The version of the rules.", Whole(1, i32::MAX)) as u32,
            content: form.required("content", "The content's hash.", Hex),
            stage: form.required("stage", "The stage's name.", Text),
            lineup: form.optional("lineup", "The line-up, if the stage's was not used.", Verbatim),
            content_copy: form.optional("content_copy", "The part of the content that it used.", Verbatim),
            seed: form.required("seed", "The seed.", Seed),
            commands: form.required(
                "commands",
                "In order.",
                List(Object("command", read_command), 0, limits::COMMANDS),
            ),
            checkpoints: form.required(
                "checkpoints",
                "In order.",
                List(Object("checkpoint", read_checkpoint), 1, MAX_CHECKPOINTS),
            ),
        };
        if !replay.commands.is_sorted_by_key(|&(tick, _)| tick) || !replay.checkpoints.is_sorted_by(|a, b| a.0 < b.0) {
            form.complain("commands and checkpoints must be in order of tick");
        }
        if !replay.checkpoints.is_empty() && replay.commands.last().is_some_and(|&(tick, _)| tick > replay.ticks()) {
            form.complain("a command comes after the last checkpoint");
        }
        replay
    }
}

fn read_command(form: &mut Form<'_, '_>) -> (u32, Command) {
    let tick = form.required("tick", "The tick that it follows.", TICK) as u32;
    if form.has("cast") == form.has("auto") {
        form.complain("a command needs one of `cast` and `auto`");
    }
    let cast =
        form.optional("cast", "The hero's id.", Whole(0, i32::MAX)).map(|hero| Command::Cast(UnitId(hero as u32)));
    let auto = form.optional("auto", "Whether the heroes cast by themselves.", Flag);
    (tick, cast.unwrap_or(Command::Auto(auto.unwrap_or(false))))
}

fn read_checkpoint(form: &mut Form<'_, '_>) -> (u32, u64) {
    (
        form.required("tick", "When.", TICK) as u32,
        form.required("hash", "The state hash after that tick's commands.", Hex),
    )
}

/// Any JSON, kept as text until there is content to check it against.
struct Verbatim;

impl Kind for Verbatim {
    type Value = String;

    fn read(&self, _: &mut Session<'_>, node: &celfray_text::Node<'_>) -> Option<String> {
        Some(node.to_json())
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        serde_json::json!({"type": "object"})
    }
}

/// 64 bits in decimal, quoted so that JavaScript cannot round them.
struct Seed;

impl Kind for Seed {
    type Value = u64;

    fn read(&self, session: &mut Session<'_>, node: &celfray_text::Node<'_>) -> Option<u64> {
        session.check(node.parse())
    }

    fn schema(&self, _: &mut Session<'_>) -> Json {
        serde_json::json!({"type": "string", "pattern": "^[0-9]{1,20}$"})
    }
}
