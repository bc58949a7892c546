//! What many battles add up to. Only whole numbers are summed, so the order of adding cannot matter.
#![allow(missing_docs)]

use celfray_battle::{Battle, Command, Matchup, Outcome, Side, TICKS_PER_SECOND};
use serde_json::{Value as Json, json};

const OUTCOMES: [Outcome; 4] = [Outcome::Win, Outcome::Loss, Outcome::Draw, Outcome::TimeOut];

/// Runs a battle to its end, with the heroes casting as soon as they can.
pub fn fight(matchup: &Matchup, seed: u64) -> Battle {
    let mut battle = Battle::new(matchup, seed);
    battle.command(Command::Auto(true)).expect("a new battle takes a command");
    // In stretches, so that the events stay in the cache.
    while battle.outcome().is_none() {
        battle.advance(300);
    }
    battle
}

/// Wins among battles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rate {
    pub wins: u64,
    pub runs: u64,
}

impl Rate {
    pub fn plus(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, runs: self.runs + other.runs }
    }

    pub fn share(self) -> f64 {
        self.wins as f64 / self.runs.max(1) as f64
    }

    /// Wilson's 95% interval, which stays honest near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        if self.runs == 0 {
            return [0.0, 1.0];
        }
        let rate = self.share();
        let spread = 1.959_964f64.powi(2) / self.runs as f64;
        let reach = (spread * (rate * (1.0 - rate) + spread / 4.0)).sqrt();
        [-reach, reach].map(|reach| ((rate + spread / 2.0 + reach) / (1.0 + spread)).clamp(0.0, 1.0))
    }

    /// How far this rate is above `before`, and Newcombe's 95% interval of that. It takes the two for independent, so on
    /// shared seeds it errs on the wide side.
    pub fn change_from(self, before: Self) -> (f64, [f64; 2]) {
        let change = self.share() - before.share();
        let reach = |rate: Self, end: usize| rate.interval()[end] - rate.share();
        (change, [change - reach(self, 0).hypot(reach(before, 1)), change + reach(self, 1).hypot(reach(before, 0))])
    }

    pub fn sentence(self) -> String {
        let [low, high] = self.interval().map(|end| 100.0 * end);
        format!("{:.1}% (95% interval {low:.1} to {high:.1})", 100.0 * self.share())
    }

    pub fn change_sentence(self, before: Self) -> String {
        let (change, ends) = self.change_from(before);
        let [low, high] = ends.map(|end| 100.0 * end);
        format!("{:+.1} points (95% interval {low:+.1} to {high:+.1})", 100.0 * change)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Hero {
    pub name: String,
    pub title: String,
    pub damage: i128,
    pub healing: i128,
    pub damage_taken: i128,
    pub survived: u64,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    pub runs: u64,
    /// In the order of [`OUTCOMES`].
    pub outcomes: [u64; 4],
    pub ticks: u64,
    /// The number of battles that ended in each second.
    pub durations: Vec<u64>,
    pub heroes: Vec<Hero>,
}

impl Tally {
    pub fn count(mut self, battle: &Battle) -> Self {
        self.runs += 1;
        self.outcomes[OUTCOMES.iter().position(|&outcome| Some(outcome) == battle.outcome()).unwrap_or(3)] += 1;
        self.ticks += u64::from(battle.tick());
        let second = (battle.tick() / TICKS_PER_SECOND) as usize;
        self.durations.resize(self.durations.len().max(second + 1), 0);
        self.durations[second] += 1;
        for (index, totals) in battle.totals().iter().filter(|totals| totals.side == Side::Heroes).enumerate() {
            if index == self.heroes.len() {
                let unit = battle.matchup().content().units().nth(totals.kind.into());
                let (name, title) =
                    unit.map(|unit| (unit.name.to_string(), unit.title.to_string())).unwrap_or_default();
                self.heroes.push(Hero { name, title, ..Hero::default() });
            }
            let [damage, healing, damage_taken] = [totals.damage, totals.healing, totals.damage_taken].map(i128::from);
            self.heroes[index].add(&Hero {
                damage,
                healing,
                damage_taken,
                survived: totals.alive.into(),
                ..Hero::default()
            });
        }
        self
    }

    pub fn merge(mut self, other: Self) -> Self {
        if self.runs == 0 {
            return other;
        }
        self.runs += other.runs;
        self.ticks += other.ticks;
        self.durations.resize(self.durations.len().max(other.durations.len()), 0);
        let counts = self.outcomes.iter_mut().chain(&mut self.durations);
        counts.zip(other.outcomes.iter().chain(&other.durations)).for_each(|(ours, theirs)| *ours += theirs);
        self.heroes.iter_mut().zip(&other.heroes).for_each(|(ours, theirs)| ours.add(theirs));
        self
    }

    pub fn mean(&self, total: impl Into<i128>) -> f64 {
        total.into() as f64 / self.runs as f64
    }

    pub fn rate(&self) -> Rate {
        Rate { wins: self.outcomes[0], runs: self.runs }
    }

    pub fn mean_seconds(&self) -> f64 {
        self.mean(self.ticks) / f64::from(TICKS_PER_SECOND)
    }

    /// The whole second in which `percent` of the battles have ended.
    pub fn percentile(&self, percent: u64) -> usize {
        let mut ended = 0;
        self.durations
            .iter()
            .take_while(|&&count| {
                ended += count;
                ended * 100 < self.runs * percent
            })
            .count()
    }

    pub fn json(&self) -> Json {
        let hero = |hero: &Hero| {
            json!({
                "name": hero.name, "damage": self.mean(hero.damage), "healing": self.mean(hero.healing),
                "damage_taken": self.mean(hero.damage_taken), "survival": self.mean(hero.survived),
                "totals": {"damage": hero.damage as f64, "healing": hero.healing as f64, "damage_taken": hero.damage_taken as f64, "survived": hero.survived},
            })
        };
        json!({
            "runs": self.runs, "wins": self.outcomes[0], "win_rate": self.rate().share(), "interval": self.rate().interval(),
            "outcomes": OUTCOMES.iter().zip(self.outcomes).map(|(outcome, count)| (outcome.name().to_owned(), json!(count))).collect::<serde_json::Map<_, _>>(),
            "ticks": self.ticks,
            "seconds": {"mean": self.mean_seconds(), "p5": self.percentile(5), "median": self.percentile(50), "p95": self.percentile(95), "histogram": self.durations},
            "heroes": self.heroes.iter().map(hero).collect::<Json>(),
        })
    }
}

impl Hero {
    fn add(&mut self, other: &Self) {
        self.damage += other.damage;
        self.healing += other.healing;
        self.damage_taken += other.damage_taken;
        self.survived += other.survived;
    }
}
