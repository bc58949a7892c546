//! A roster's heroes, in order of how often their teams win.

use std::io::{self, Write};

use anyhow::Result;
use celfray_battle::Content;
use celfray_tools::roster::Draw;
use celfray_tools::tally::Rate;
use serde_json::{Value as Json, json};

use super::runner::Runner;
use super::{change_json, rate_json};
use crate::console::say;

pub struct Ranked {
    pub name: String,
    pub rate: Rate,
    /// None if there is nothing to compare with, or the hero is new.
    pub before: Option<Rate>,
}

pub struct Ranking {
    pub draw: Draw,
    /// The best first.
    pub heroes: Vec<Ranked>,
}

impl Ranking {
    /// The draw for the content before a patch, which lacks the heroes that the patch adds.
    pub fn earlier_draw(draw: &Draw, before: &Content) -> Draw {
        let is_known = |hero: &&String| before.units().any(|unit| unit.name.as_str() == *hero);
        Draw { heroes: draw.heroes.iter().filter(is_known).cloned().collect(), ..draw.clone() }
    }

    pub fn run(draw: Draw, content: &Content, before: Option<&Content>, runner: &Runner) -> Result<Self> {
        let mut earlier = Vec::new();
        if let Some(before) = before {
            let draw = Self::earlier_draw(&draw, before);
            earlier = runner.rates(&draw, before)?.into_iter().zip(draw.heroes).collect();
        }
        let ranked = |(rate, name): (Rate, &String)| Ranked {
            name: name.clone(),
            rate,
            before: earlier.iter().find(|(_, hero)| hero == name).map(|(rate, _)| *rate),
        };
        let mut heroes: Vec<Ranked> = runner.rates(&draw, content)?.into_iter().zip(&draw.heroes).map(ranked).collect();
        heroes.sort_by(|one, other| other.rate.share().total_cmp(&one.rate.share()));
        Ok(Self { draw, heroes })
    }

    pub fn method(&self) -> String {
        format!(
            "How often a hero's team wins, over random teams of {} at level {}",
            self.draw.team_size, self.draw.level
        )
    }

    pub fn json(&self) -> Json {
        let hero = |hero: &Ranked| {
            let mut report = rate_json(hero.rate);
            report["name"] = hero.name.as_str().into();
            if let Some(before) = hero.before {
                report["before"] = rate_json(before);
                report["change"] = change_json(hero.rate, before);
            }
            report
        };
        json!({"team_size": self.draw.team_size, "level": self.draw.level, "heroes": self.heroes.iter().map(hero).collect::<Json>()})
    }

    pub fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        say!(out, "{}", self.method())?;
        for (Ranked { name, rate, before }, rank) in self.heroes.iter().zip(1..) {
            let change = before.map_or(String::new(), |before| format!("; {}", rate.change_sentence(before)));
            say!(out, "{rank:3}  {name:16} {} in {} battles{change}", rate.sentence(), rate.runs)?;
        }
        Ok(())
    }
}
