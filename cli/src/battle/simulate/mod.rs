//! `celfray battle simulate`: many battles on all cores.

mod ranking;
mod report;
mod runner;
mod sweep;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use celfray_battle::Matchup;
use celfray_tools::ContentSource;
use celfray_tools::roster::Draw;
use celfray_tools::tally::{Rate, Tally};
use serde_json::{Value as Json, json};

use super::setup::{ContentArgs, MatchupArgs};
use crate::console::{complain, say};
use crate::output::Output;
use ranking::Ranking;
use runner::Runner;
use sweep::{Sweep, tipping_point};

const EXAMPLES: &str = "\
The heroes cast their ultimates as soon as they can.

Examples:
  celfray battle simulate throne --runs 10000 --report throne.html
  celfray battle simulate throne --sweep ogre_king.attack=200..600
  celfray battle simulate --content patch.xlsx --before live.json --roster --report patch.html";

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
    /// Also run this content, from before a patch, and report what has changed
    #[arg(long, value_name = "FILE", visible_alias = "compare")]
    before: Option<PathBuf>,
    /// Also rank heroes over random line-ups [default: every unit that is not only an enemy or a summon]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', num_args = 0..=1, group = "leveled")]
    roster: Option<Vec<String>>,
    /// The heroes in each of those [default: as many as the stage's own, or 5]
    #[arg(long, value_name = "N", requires = "roster", value_parser = clap::value_parser!(u8).range(1..=64))]
    team_size: Option<u8>,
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
    before: Option<Tally>,
    ranking: Option<Ranking>,
}

fn draw(args: &Args, names: &[String], matchup: &Matchup) -> Draw {
    let everyone = || matchup.content().roster().iter().map(|unit| unit.name.to_string()).collect();
    let heroes: Vec<String> = if names.is_empty() { everyone() } else { names.to_vec() };
    let (own_heroes, own_level) = matchup.stage().heroes;
    let usual_size = if own_heroes == 0 { 5 } else { own_heroes as usize };
    Draw {
        team_size: args.team_size.map_or(usual_size.min(heroes.len().saturating_sub(1)).max(1), usize::from),
        level: args.matchup.level.unwrap_or(own_level.max(1)),
        stage: matchup.stage().name.to_string(),
        heroes,
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let claim = |path: &PathBuf| Output::claim_for(path, "an unedited report", report::is_unedited);
    let page = args.report.as_ref().map(claim).transpose()?;
    let (source, stage) = args.content.read_with_stage(args.stage.as_deref())?;
    let matchup = args.matchup.resolve(&source.load()?, stage)?;
    let stage = matchup.stage();
    let same_fight = |content: &_| args.matchup.resolve(content, Some(stage.name.as_str()));
    let mut variants = Vec::new();
    if let Some(sweep) = &args.sweep {
        for (value, content) in sweep.contents(&source)? {
            variants.push((value, same_fight(&content)?));
        }
    }
    let before = args.before.as_ref().map(|path| same_fight(&ContentSource::open(path)?.load()?)).transpose()?;
    let earlier_content = before.as_ref().map(Matchup::content);
    let draw = args.roster.as_ref().map(|names| draw(args, names, &matchup));
    if let Some(draw) = &draw {
        draw.check(matchup.content())?;
        earlier_content.map_or(Ok(()), |content| Ranking::earlier_draw(draw, content).check(content))?;
    }

    let rounds = variants.len() + (1 + before.iter().count()) * (1 + draw.iter().count());
    let runner = Runner::new(args.threads, args.first_seed, args.runs, rounds)?;
    let points = || variants.iter().map(|(value, matchup)| (*value, runner.tally(matchup))).collect();
    let results = Results {
        title: stage.title.to_string(),
        first_seed: args.first_seed,
        tally: runner.tally(&matchup),
        sweep: args.sweep.as_ref().map(|sweep| (sweep.name(), points())),
        before: before.as_ref().map(|before| runner.tally(before)),
        ranking: draw.map(|draw| Ranking::run(draw, matchup.content(), earlier_content, &runner)).transpose()?,
    };
    drop(runner);
    if let Some((name, points @ [_, _, ..])) = results.sweep.as_ref().map(|(name, points)| (name, &points[..]))
        && points.iter().all(|(_, tally)| *tally == points[0].1)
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

fn rate_json(rate: Rate) -> Json {
    json!({"runs": rate.runs, "wins": rate.wins, "win_rate": rate.share(), "interval": rate.interval()})
}

fn change_json(after: Rate, before: Rate) -> Json {
    let (change, interval) = after.change_from(before);
    json!({"win_rate": change, "interval": interval})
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
        if let Some(before) = &self.before {
            report["before"] = before.json();
            report["change"] = change_json(self.tally.rate(), before.rate());
        }
        if let Some(ranking) = &self.ranking {
            report["roster"] = ranking.json();
        }
        report
    }

    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let tally = &self.tally;
        let [wins, losses, draws, time_outs] = self.tally.outcomes;
        say!(out, "{}: {} battles from seed {}", self.title, tally.runs, self.first_seed)?;
        say!(out, "win rate  {}", tally.rate().sentence())?;
        if let Some(before) = &self.before {
            say!(out, "before    {}, in a mean of {:.1} s", before.rate().sentence(), before.mean_seconds())?;
            say!(out, "change    {}", tally.rate().change_sentence(before.rate()))?;
        }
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
        if let Some(ranking) = &self.ranking {
            writeln!(out)?;
            ranking.print(out)?;
        }
        let Some((name, points)) = &self.sweep else { return Ok(()) };
        writeln!(out)?;
        say!(out, "win rate by {name}")?;
        for (value, tally) in points {
            say!(
                out,
                "{value:10}  {:20}  {}",
                "#".repeat((20.0 * tally.rate().share()).round() as usize),
                tally.rate().sentence()
            )?;
        }
        match tipping_point(points) {
            Some(tip) => say!(out, "It crosses 50% at about {tip:.0}."),
            None => say!(out, "It does not cross 50% in this range."),
        }
    }
}
