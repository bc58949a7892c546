//! `celfray battle simulate`: many battles on all cores.

mod report;
mod sweep;
mod tally;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use celfray_battle::{Battle, Command, Content, Matchup};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use super::setup::{ContentArgs, MatchupArgs};
use crate::console::{complain, say};
use crate::output::Output;
use sweep::{Sweep, tipping_point};
use tally::Tally;

/// Battles between two ticks of the progress bar, which the threads share.
const BATCH: u64 = 16;

const EXAMPLES: &str = "\
The heroes cast their ultimates as soon as they can.

Examples:
  celfray battle simulate throne --runs 10000 --report throne.html
  celfray battle simulate throne --sweep ogre_king.attack=200..600
  celfray battle simulate --runs 50000 --first-seed 50001 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A stage's name, or a content file whose first stage to run [default: the first stage]
    stage: Option<String>,
    #[command(flatten)]
    content: ContentArgs,
    #[command(flatten)]
    matchup: MatchupArgs,
    /// The number of battles; in a sweep, for each value
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    runs: u64,
    /// The seed of the first battle; each next one takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u64,
    /// Also try one unit's stat at level 1 over a range
    #[arg(long, value_name = "UNIT.STAT=FROM..TO[:STEP]")]
    sweep: Option<Sweep>,
    /// The number of threads, which never changes the result [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write a page with charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Results {
    title: String,
    first_seed: u64,
    tally: Tally,
    sweep: Option<(String, Vec<(i64, Tally)>)>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let claim = |path: &PathBuf| Output::claim_for(path, "an unedited report", report::is_unedited);
    let page = args.report.as_ref().map(claim).transpose()?;
    let ((file, bytes), stage) = args.content.read_with_stage(args.stage.as_deref())?;
    let matchup = args.matchup.resolve(&Content::parse(&file, &bytes)?, stage)?;
    let stage = matchup.stage();
    let mut variants = Vec::new();
    if let Some(sweep) = &args.sweep {
        for (value, content) in sweep.contents(&file, &bytes)? {
            variants.push((value, args.matchup.resolve(&content, Some(stage.name.as_str()))?));
        }
    }

    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build()?;
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} battles, {eta} left")?;
    let bar = ProgressBar::new(args.runs * (1 + variants.len() as u64)).with_style(style);
    let simulate = |matchup: &Matchup| pool.install(|| tally(matchup, args.first_seed, args.runs, &bar));
    let points = || variants.iter().map(|(value, matchup)| (*value, simulate(matchup))).collect();
    let sweep = args.sweep.as_ref().map(|sweep| (sweep.name(), points()));
    let results =
        Results { title: stage.title.to_string(), first_seed: args.first_seed, tally: simulate(&matchup), sweep };
    bar.finish_and_clear();
    if let Some((name, points @ [_, _, ..])) = results.sweep.as_ref().map(|(name, points)| (name, &points[..]))
        && points.iter().all(|(_, tally)| tally.json() == points[0].1.json())
    {
        complain(format_args!(
            "warning: {name} changed nothing. Is the unit on the field, and does a line-up set that stat?"
        ));
    }

    if let Some(page) = page {
        page.write(report::page(&results).as_bytes())?;
    }
    if args.json {
        return Ok(say!(out, "{}", results.json(stage.name.as_str()))?);
    }
    Ok(results.print(out)?)
}

fn tally(matchup: &Matchup, first_seed: u64, runs: u64, bar: &ProgressBar) -> Tally {
    let count = |tally: Tally, run: u64| {
        let mut battle = Battle::new(matchup, first_seed.wrapping_add(run));
        battle.command(Command::Auto(true)).expect("a new battle takes a command");
        // In stretches, so that the events stay in the cache.
        while battle.outcome().is_none() {
            battle.advance(300);
        }
        tally.count(&battle)
    };
    let batch = |tally: Tally, batch: u64| {
        let runs = batch * BATCH..runs.min((batch + 1) * BATCH);
        bar.inc(runs.end - runs.start);
        runs.fold(tally, count)
    };
    (0..runs.div_ceil(BATCH)).into_par_iter().fold(Tally::default, batch).reduce(Tally::default, Tally::merge)
}

impl Results {
    fn json(&self, stage: &str) -> Json {
        let mut report = self.tally.json();
        report["stage"] = stage.into();
        report["first_seed"] = self.first_seed.into();
        if let Some((name, points)) = &self.sweep {
            let point = |(value, tally): &(i64, Tally)| {
                let mut point = tally.json();
                point["value"] = (*value).into();
                point
            };
            report["sweep"] = json!({"stat": name, "tips_at": tipping_point(points), "points": points.iter().map(point).collect::<Json>()});
        }
        report
    }

    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let tally = &self.tally;
        let [wins, losses, draws, time_outs] = self.tally.outcomes;
        say!(out, "{}: {} battles from seed {}", self.title, tally.runs, self.first_seed)?;
        say!(out, "win rate  {}", tally.win_sentence())?;
        say!(out, "outcomes  {wins} wins, {losses} losses, {draws} draws, {time_outs} time-outs")?;
        say!(
            out,
            "duration  mean {:.1} s; nine in ten from {} to {} s",
            tally.mean_seconds(),
            tally.percentile(5),
            tally.percentile(95) + 1
        )?;
        writeln!(out)?;
        say!(out, "{:20} {:>8} {:>8} {:>8} {:>9}", "hero", "damage", "healing", "taken", "survives")?;
        for hero in &tally.heroes {
            let [damage, healing, taken] =
                [hero.damage, hero.healing, hero.damage_taken].map(|total| tally.mean(total));
            say!(
                out,
                "{:20} {damage:8.0} {healing:8.0} {taken:8.0} {:8.1}%",
                hero.title,
                100.0 * tally.mean(hero.survived)
            )?;
        }
        let Some((name, points)) = &self.sweep else { return Ok(()) };
        writeln!(out)?;
        say!(out, "win rate by {name}")?;
        for (value, tally) in points {
            say!(
                out,
                "{value:10}  {:20}  {}",
                "#".repeat((20.0 * tally.win_rate()).round() as usize),
                tally.win_sentence()
            )?;
        }
        match tipping_point(points) {
            Some(tip) => say!(out, "It crosses 50% at about {tip:.0}."),
            None => say!(out, "It does not cross 50% in this range."),
        }
    }
}
