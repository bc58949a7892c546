//! Runs the same seeds on all cores, as often as it is asked.

use anyhow::Result;
use celfray_battle::{Content, Matchup};
use celfray_tools::roster::Draw;
use celfray_tools::tally::{Rate, Tally, fight};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// Battles between two ticks of the progress bar, which the threads share.
const BATCH: u64 = 16;

pub struct Runner {
    pool: rayon::ThreadPool,
    bar: ProgressBar,
    first_seed: u64,
    runs: u64,
}

impl Runner {
    /// `rounds` is how often it will be asked.
    pub fn new(threads: Option<u16>, first_seed: u64, runs: u64, rounds: usize) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?;
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} battles, {eta} left")?;
        Ok(Self { pool, bar: ProgressBar::new(runs * rounds as u64).with_style(style), first_seed, runs })
    }

    fn seeds(&self) -> impl ParallelIterator<Item = u64> {
        (0..self.runs.div_ceil(BATCH)).into_par_iter().flat_map_iter(|batch| {
            let runs = batch * BATCH..self.runs.min((batch + 1) * BATCH);
            self.bar.inc(runs.end - runs.start);
            runs.map(|run| self.first_seed.wrapping_add(run))
        })
    }

    pub fn tally(&self, matchup: &Matchup) -> Tally {
        let count = |tally: Tally, seed| tally.count(&fight(matchup, seed));
        self.pool.install(|| self.seeds().fold(Tally::default, count).reduce(Tally::default, Tally::merge))
    }

    /// For each hero of the draw.
    pub fn rates(&self, draw: &Draw, content: &Content) -> Result<Vec<Rate>> {
        let none = || vec![Rate::default(); draw.heroes.len()];
        let add =
            |one: Vec<Rate>, other: Vec<Rate>| Ok(one.iter().zip(other).map(|(one, other)| one.plus(other)).collect());
        self.pool.install(|| self.seeds().map(|seed| draw.play(content, seed)).try_reduce(none, add))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
