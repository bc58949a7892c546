//! `celfray battle`.

mod art;
mod export;
mod log;
mod serve;
mod setup;
mod simulate;
mod verify;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use celfray_battle::{Battle, Replay};

use crate::console::verdict_first;
use crate::output::Output;
use log::Log;
use setup::{ContentArgs, MatchupArgs};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run one battle to its end and print what happens
    Run(RunArgs),
    /// Run many battles and report the win rate, durations and each hero's part
    Simulate(simulate::Args),
    /// Run a replay again and compare its checkpoints
    Verify(verify::Args),
    /// Verify and run battles for a server: a JSON request on each line of standard input, an answer on each of output
    Serve(serve::Args),
    /// Check content, and that the art has all that it shows, with markers at its hit times
    Check(art::Args),
    /// Print a content as JSON, or write it as tables
    Export(export::Args),
    /// Print the JSON Schema of content files
    Schema,
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  celfray battle run throne --auto --seed 7\n  celfray battle run --heroes knight,archer,cleric --level 5 --record fight.json"
)]
pub struct RunArgs {
    /// A stage's name, or a content file whose first stage to run [default: the first stage]
    stage: Option<String>,
    #[command(flatten)]
    content: ContentArgs,
    #[command(flatten)]
    matchup: MatchupArgs,
    /// The seed of the battle's dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Let the heroes cast their ultimates as soon as they can; otherwise they never do
    #[arg(long)]
    auto: bool,
    /// Print one JSON object for each event
    #[arg(long)]
    json: bool,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Put a copy of the content into the replay, so that it can be watched after the content has changed
    #[arg(long, requires = "record")]
    with_content: bool,
    /// Show the working behind each amount: formula, modifiers, critical hit, mitigation and shield
    #[arg(long)]
    explain: bool,
}

pub fn run(command: &Command, out: &mut dyn Write) -> Result<()> {
    match command {
        Command::Run(args) => fight(args, out),
        Command::Simulate(args) => simulate::run(args, out),
        Command::Verify(args) => verdict_first(out, |out| verify::run(args, out)),
        Command::Serve(args) => serve::run(args, out),
        Command::Check(args) => verdict_first(out, |out| art::check(args, out)),
        Command::Export(args) => export::run(args, out),
        Command::Schema => Ok(out.write_all(celfray_battle::json_schema().as_bytes())?),
    }
}

fn fight(args: &RunArgs, out: &mut dyn Write) -> Result<()> {
    let is_replay = |bytes: &[u8]| Replay::parse("", bytes).is_ok();
    let record = args.record.as_ref().map(|path| Output::claim_for(path, "a replay", is_replay)).transpose()?;
    let (source, stage) = args.content.read_with_stage(args.stage.as_deref())?;
    let content = source.load()?;
    let mut battle = Battle::new(&args.matchup.resolve(&content, stage)?, args.seed);
    if args.auto {
        battle.command(celfray_battle::Command::Auto(true))?;
    }
    // The replay comes first, so that it is written even if no one reads the log to its end.
    if let Some(record) = record {
        let mut finished = battle.clone();
        finished.run_to_end();
        let replay = if args.with_content { Replay::record_with_content(&finished) } else { Replay::record(&finished) };
        record.write(replay.to_json().as_bytes())?;
    }
    battle.set_explaining(args.explain);
    let mut log = Log::new(args.json);
    while battle.outcome().is_none() {
        battle.advance(1);
        log.events(&battle, out)?;
    }
    Ok(log.summary(&battle, out)?)
}
