//! Trying one stat of one unit over a range.

use std::str::FromStr;

use anyhow::{Context, Result, bail};
use celfray_battle::{Content, Stat};
use serde_json::Value as Json;

use super::tally::Tally;

const MOST_STEPS: i64 = 200;

#[derive(Debug, Clone)]
pub struct Sweep {
    unit: String,
    stat: String,
    pub values: Vec<i64>,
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
        if !names.contains(&stat) {
            return Err(format!("there is no stat `{stat}`{}", celfray_text::suggestion(stat, names)));
        }
        if (to - from) / step >= MOST_STEPS {
            return Err(format!("that is more than {MOST_STEPS} values; take a longer step"));
        }
        Ok(Self { unit: unit.into(), stat: stat.into(), values: (from..=to).step_by(step as usize).collect() })
    }
}

impl Sweep {
    pub fn name(&self) -> String {
        format!("{}.{}", self.unit, self.stat)
    }

    /// The content in `bytes`, with the unit's stat at level 1 set to `value`.
    pub fn content(&self, file: &str, bytes: &[u8], value: i64) -> Result<Content> {
        let text = celfray_text::Text::decode(bytes).without_json_extras();
        let mut root: Json = serde_json::from_str(&text.json().ok().context("the content is not JSON")?.to_json())?;
        let Some(unit) = root["units"].get_mut(&self.unit) else {
            let names = root["units"].as_object().into_iter().flat_map(|units| units.keys()).map(String::as_str);
            bail!("{file}: there is no unit `{}`{}", self.unit, celfray_text::suggestion(&self.unit, names));
        };
        unit["stats"][&self.stat] = value.into();
        Ok(Content::parse(&format!("{file} with {}={value}", self.name()), root.to_string().as_bytes())?)
    }
}

/// The value at which the win rate first crosses one half, between the two that were tried.
pub fn tipping_point(points: &[(i64, Tally)]) -> Option<f64> {
    points.windows(2).find_map(|pair| {
        let [(from, before), (to, after)] =
            [&pair[0], &pair[1]].map(|(value, tally)| (*value as f64, tally.win_rate()));
        ((before < 0.5) != (after < 0.5)).then(|| from + (to - from) * (0.5 - before) / (after - before))
    })
}
