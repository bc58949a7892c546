//! `celfray battle serve`: lines in and lines out, on all cores.

mod request;

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use anyhow::{Context, Result};
use celfray_battle::{Content, limits};

use super::setup::ContentArgs;

const LINE_BYTES: usize = limits::FILE_BYTES;

const EXAMPLES: &str = r#"Requests:
  {"id": 1, "verify": REPLAY, "seed": 7, "stage": "throne", "lineup": {"heroes": [{"unit": "knight"}]}}
  {"id": 2, "run": true, "seed": 7, "stage": "throne"}

Answers come in any order, each with its request's id."#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    content: ContentArgs,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// Each thread takes a line only when it is free, so memory does not grow with what is waiting.
pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let content = args.content.read()?.load()?;
    let threads = args.threads.map_or_else(rayon::current_num_threads, usize::from);
    let (sender, answers) = sync_channel(4 * threads);
    for sender in std::iter::repeat_n(sender, threads) {
        let content = content.clone();
        thread::Builder::new().spawn(move || serve(&content, &sender))?;
    }
    for answer in answers {
        out.write_all(answer.context("cannot read standard input")?.as_bytes())?;
        out.flush()?;
    }
    Ok(())
}

fn serve(content: &Content, answers: &SyncSender<io::Result<String>>) {
    while let Some(line) = next_line().transpose() {
        let answer = line.map(|line| match line.len() {
            0..=LINE_BYTES => request::answer(content, &line),
            _ => request::refusal(None, &format!("the line is longer than {} MiB", LINE_BYTES >> 20)),
        });
        if answers.send(answer).is_err() {
            return;
        }
    }
}

/// Without its line feed. Of one that is too long, only enough to tell.
fn next_line() -> io::Result<Option<Vec<u8>>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    if input.by_ref().take(LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > LINE_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}
