//! The parts that `celfray.simulate` hands to its executor.

use celfray_battle::{Battle, Outcome, Side};
use celfray_tools::tally::{Tally, fight};
use pyo3::prelude::*;

use crate::content::Content;
use crate::convert::{Object, error, to_python};

/// A row for each battle.
#[derive(Default, IntoPyObject)]
struct Battles {
    seed: Vec<u64>,
    outcome: Vec<&'static str>,
    stars: Vec<u32>,
    ticks: Vec<u32>,
    hash: Vec<String>,
}

/// A row for each hero of each battle.
#[derive(Default, IntoPyObject)]
struct Heroes {
    seed: Vec<u64>,
    unit: Vec<u32>,
    name: Vec<String>,
    damage: Vec<i64>,
    healing: Vec<i64>,
    damage_taken: Vec<i64>,
    kills: Vec<u32>,
    alive: Vec<bool>,
}

impl Battles {
    fn add(&mut self, battle: &Battle) {
        self.seed.push(battle.seed());
        self.outcome.push(battle.outcome().map_or("", Outcome::name));
        self.stars.push(battle.stars().into());
        self.ticks.push(battle.tick());
        self.hash.push(format!("{:016x}", battle.state_hash()));
    }
}

impl Heroes {
    fn add(&mut self, battle: &Battle, tally: &Tally) {
        for (totals, hero) in battle.totals().iter().filter(|totals| totals.side == Side::Heroes).zip(&tally.heroes) {
            self.seed.push(battle.seed());
            self.unit.push(totals.unit.0);
            self.name.push(hero.name.clone());
            self.damage.push(totals.damage);
            self.healing.push(totals.healing);
            self.damage_taken.push(totals.damage_taken);
            self.kills.push(totals.kills);
            self.alive.push(totals.alive);
        }
    }
}

/// The two tables, and a tally for [`add_tallies`].
#[pyfunction]
pub fn fight_many<'py>(
    py: Python<'py>,
    content: &Content,
    stage: Option<&str>,
    lineup: Option<&Bound<'py, PyAny>>,
    first_seed: u64,
    runs: u64,
) -> Object<'py> {
    let matchup = content.matchup(stage, lineup)?;
    let (mut battles, mut heroes) = (Battles::default(), Heroes::default());
    let tally = py.detach(|| {
        (0..runs).fold(Tally::default(), |tally, run| {
            let battle = fight(&matchup, first_seed.wrapping_add(run));
            let tally = tally.count(&battle);
            battles.add(&battle);
            heroes.add(&battle, &tally);
            tally
        })
    });
    Ok((battles, heroes, serde_json::to_string(&tally).map_err(error)?).into_pyobject(py)?.into_any())
}

#[pyfunction]
pub fn add_tallies(py: Python<'_>, parts: Vec<String>) -> Object<'_> {
    let add = |sum: Tally, part: &String| serde_json::from_str(part).map(|part| sum.merge(part));
    to_python(py, &parts.iter().try_fold(Tally::default(), add).map_err(error)?.json())
}
