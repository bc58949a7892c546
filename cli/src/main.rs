//! The `celfray` command.
#![forbid(unsafe_code)]

mod battle;
mod check;
mod console;
mod inspect;
mod output;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  celfray inspect Resources/hero.plist
  celfray trace Resources/hero.csb --clip attack
  celfray check Resources
  celfray battle simulate throne --runs 10000 --report throne.html
  celfray battle run --auto --record fight.json
  celfray battle verify fight.json
  celfray battle run --classic Resources --auto --json

Exit status: 0 on success, 1 if a file is bad or a check fails, 2 for wrong usage.";

/// Looks inside cocos2d-x animation files, and runs and verifies battles.
#[derive(Parser)]
#[command(name = "celfray", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show what an atlas or an animation file holds
    Inspect(inspect::Args),
    /// Play one pass of an action and print what shows on each tick
    Trace(inspect::trace::Args),
    /// Find unreadable files, missing textures and frames, and duplicate names in a resource folder
    Check(check::Args),
    /// Run, simulate, verify and check battles
    #[command(subcommand)]
    Battle(battle::Command),
}

fn main() -> ExitCode {
    let out = &mut BufWriter::new(console::Stdout::lock());
    let result = match Cli::parse().command {
        Command::Inspect(args) => inspect::run(&args, out),
        Command::Trace(args) => inspect::trace::run(&args, out),
        Command::Check(args) => console::verdict_first(out, |out| check::run(&args, out)),
        Command::Battle(command) => battle::run(&command, out),
    };
    let flushed = out.flush();
    match result.and(flushed.map_err(Into::into)) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(error) if console::is_reader_gone(&error) => ExitCode::SUCCESS,
        Err(error) => {
            format!("{error:#}").lines().for_each(console::complain);
            ExitCode::FAILURE
        }
    }
}
