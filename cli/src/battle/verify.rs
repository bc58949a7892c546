//! `celfray battle verify`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use celfray_battle::{Content, Replay, Terms, Verdict};

use super::log;
use super::setup::{ContentArgs, MatchupArgs};
use crate::console::say;
use celfray_tools::answers::verdict_json;
use celfray_tools::files;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  celfray battle verify fight.json\n  celfray battle verify fight.json --content game.json --seed 7 --lineup dealt.json"
)]
pub struct Args {
    /// The replay
    file: PathBuf,
    #[command(flatten)]
    content: ContentArgs,
    /// Use the copy of the content that the replay carries. That proves nothing to a server
    #[arg(long, conflicts_with_all = ["content", "classic", "seed"])]
    carried_content: bool,
    /// As a server: the replay must be the whole battle with this seed, stage and line-up
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The stage that the server dealt [default: the first]
    #[arg(long, requires = "seed")]
    stage: Option<String>,
    /// The line-up that the server dealt [default: the stage's]
    #[arg(long, value_name = "FILE", requires = "seed")]
    lineup: Option<PathBuf>,
    /// The server dealt a battle that is on auto throughout
    #[arg(long, requires = "seed")]
    auto: bool,
    /// The version of the rules that the server demands [default: any]
    #[arg(long, value_name = "N", requires = "seed")]
    rules: Option<u32>,
    /// Print the verdict as a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (name, bytes) = files::read(&args.file)?;
    let replay = Replay::parse(&name, &bytes)?;
    let content = match args.carried_content {
        true => replay.carried_content()?.with_context(|| format!("{name}: it carries no content"))?,
        false => args.content.read()?.load()?,
    };
    let verdict = judge(args, &replay, &content)?;
    if args.json {
        say!(out, "{}", verdict_json(&verdict, args.carried_content))?;
    } else {
        write_text(&name, &verdict, args.carried_content, out)?;
    }
    verdict.result.map(drop).context(name)
}

fn judge(args: &Args, replay: &Replay, content: &Content) -> Result<Verdict> {
    let Some(seed) = args.seed else { return Ok(replay.judge(content)) };
    let matchup = MatchupArgs::of_file(args.lineup.clone()).resolve(content, args.stage.as_deref())?;
    let mut terms = Terms::new(&matchup, seed);
    terms.auto_cast = args.auto;
    terms.rules = args.rules;
    Ok(replay.judge_against(&terms))
}

fn write_text(name: &str, verdict: &Verdict, is_content_carried: bool, out: &mut dyn Write) -> std::io::Result<()> {
    match &verdict.result {
        Ok(battle) => say!(out, "{name}: verified. {}", log::result_sentence(battle))?,
        Err(_) => say!(out, "{name}: it does not hold.")?,
    }
    let terms = match () {
        () if verdict.auto_cast => "the server's, on auto",
        () if verdict.on_servers_terms => "the server's",
        () if is_content_carried => "the replay's own, and its own content: whoever made it chose them",
        () => "the replay's own: whoever made it chose them",
    };
    say!(out, "  terms    {terms}")?;
    say!(out, "  stage    {}", verdict.stage)?;
    say!(out, "  line-up  {}", verdict.lineup)?;
    say!(out, "  seed     {}", verdict.seed)?;
    say!(out, "  rules    version {}", verdict.rules)
}
