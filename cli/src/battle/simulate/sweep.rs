//! Trying one stat of one unit over a range.

use std::str::FromStr;

use anyhow::{Context, Result, bail};
use celfray_battle::{Content, Stat};
use celfray_text::{Node, Value};
use celfray_tools::ContentSource;

use celfray_tools::tally::Tally;

const MOST_STEPS: i64 = 200;

#[derive(Debug, Clone)]
pub struct Sweep {
    unit: String,
    stat: &'static str,
    values: Vec<i64>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = || {
            let ((unit, stat), range) =
                text.rsplit_once('=').and_then(|(name, range)| Some((name.rsplit_once('.')?, range)))?;
            let (range, step) = range.split_once(':').map_or((range, None), |(range, step)| (range, Some(step)));
            let (from, to) = range.split_once("..")?;
            let [from, to] = [from, to].map(|end| end.parse::<i32>().ok().map(i64::from));
            let step = step.map_or(Some((to? - from? + 9).max(10) / 10), |step| step.parse().ok())?;
            (from? <= to? && step > 0).then_some((unit, stat, from?, to?, step))
        };
        let (unit, stat, from, to, step) =
            parts().ok_or("write UNIT.STAT=FROM..TO or UNIT.STAT=FROM..TO:STEP, in rising whole numbers")?;
        let names = Stat::NAMED.map(|(name, _)| name);
        let Some(&stat) = names.iter().find(|name| **name == stat) else {
            return Err(format!("there is no stat `{stat}`{}", celfray_text::suggestion(stat, names)));
        };
        if (to - from) / step >= MOST_STEPS {
            return Err(format!("that is more than {MOST_STEPS} values; take a longer step"));
        }
        Ok(Self { unit: unit.into(), stat, values: (from..=to).step_by(step as usize).collect() })
    }
}

impl Sweep {
    pub fn name(&self) -> String {
        format!("{}.{}", self.unit, self.stat)
    }

    /// For each value, the content with the unit's stat at level 1 set to it.
    pub fn contents(&self, source: &ContentSource) -> Result<Vec<(i64, Content)>> {
        source.with_tree(|mut root, locator| {
            let units = root.get("units").map_or(&[][..], Node::members);
            let hint = celfray_text::suggestion(&self.unit, units.iter().map(|unit| &*unit.key));
            let mut contents = Vec::new();
            for &value in &self.values {
                let unit = root.get_mut("units").and_then(|units| units.get_mut(&self.unit));
                let Some(stats) = unit.and_then(|unit| unit.get_mut("stats")) else {
                    bail!("{}: there is no unit `{}`{hint}", source.name(), self.unit);
                };
                stats.set(self.stat, Value::Number(value as f64));
                let content =
                    Content::from_tree(&root, locator).with_context(|| format!("with {}={value}", self.name()))?;
                contents.push((value, content));
            }
            Ok(contents)
        })
    }
}

/// The value at which the win rate first crosses one half, between the two that were tried.
pub fn tipping_point(points: &[(i64, Tally)]) -> Option<f64> {
    points.windows(2).find_map(|pair| {
        let [(from, before), (to, after)] =
            [&pair[0], &pair[1]].map(|(value, tally)| (*value as f64, tally.rate().share()));
        ((before < 0.5) != (after < 0.5)).then(|| from + (to - from) * (0.5 - before) / (after - before))
    })
}
