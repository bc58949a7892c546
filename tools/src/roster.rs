//! How well each hero does over random line-ups.

use anyhow::{Result, ensure};
use celfray_battle::{Content, Lineup, Matchup, Outcome};

use crate::tally::{Rate, fight};

/// Where line-ups are drawn from.
#[derive(Debug, Clone)]
pub struct Draw {
    /// The heroes' names.
    pub heroes: Vec<String>,
    /// How many of them fight together.
    pub team_size: usize,
    /// The level of each.
    pub level: u32,
    /// The stage's name.
    pub stage: String,
}

impl Draw {
    /// Says why `content` cannot fight these line-ups, if it cannot.
    pub fn check(&self, content: &Content) -> Result<()> {
        let (heroes, size) = (self.heroes.len(), self.team_size);
        ensure!(size < heroes, "a ranking needs more heroes than the {size} in a team, but there are {heroes}");
        for (index, hero) in self.heroes.iter().enumerate() {
            ensure!(!self.heroes[..index].contains(hero), "the roster has `{hero}` twice");
            Matchup::new(content, Some(&self.stage), Some(&Lineup::of_heroes([hero.as_str()], self.level)))?;
        }
        self.play(content, 0).map(drop)
    }

    /// Fights the line-up that `seed` draws, and gives each hero's part of the result.
    pub fn play(&self, content: &Content, seed: u64) -> Result<Vec<Rate>> {
        let mut order: Vec<usize> = (0..self.heroes.len()).collect();
        // Drawn as 64 bits, so that the line-ups are the same on every CPU.
        let mut dice = fastrand::Rng::with_seed(seed);
        order.sort_by_cached_key(|_| dice.u64(..));
        let team = &order[..self.team_size];
        let lineup = Lineup::of_heroes(team.iter().map(|&hero| self.heroes[hero].as_str()), self.level);
        let battle = fight(&Matchup::new(content, Some(&self.stage), Some(&lineup))?, seed);
        let mut rates = vec![Rate::default(); self.heroes.len()];
        for &hero in team {
            rates[hero] = Rate { wins: (battle.outcome() == Some(Outcome::Win)).into(), runs: 1 };
        }
        Ok(rates)
    }
}
