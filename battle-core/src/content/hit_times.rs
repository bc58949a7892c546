//! Keeps the hit times in the content and the markers in the art the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use celfray_text::Text;

use super::{Content, Label};
use crate::{Error, State, TICKS_PER_SECOND};

/// A skill whose hits do not fall where the clip that shows it has its markers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct HitTimeMismatch {
    /// The skill's name.
    pub skill: Label,
    /// The animation of a unit that uses it.
    pub art: Label,
    /// The clip that shows it.
    pub action: Label,
    /// The content's hits, in ticks.
    pub hits: Vec<u32>,
    /// The clip's markers, in ticks; none if there is no such clip.
    pub markers: Option<Vec<u32>>,
    /// Whether the clips that show the skill differ among themselves, so that no hit times can fit them all.
    pub contested: bool,
}

fn as_seconds(ticks: &[u32]) -> String {
    let seconds =
        |&ticks: &u32| ((f64::from(ticks) * 1000.0 / f64::from(TICKS_PER_SECOND)).round() / 1000.0).to_string();
    format!("[{}]", ticks.iter().map(seconds).collect::<Vec<_>>().join(", "))
}

impl fmt::Display for HitTimeMismatch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { skill, art, action, hits, markers, contested } = self;
        write!(out, "skills.{skill}: it hits at {} s, but ", as_seconds(hits))?;
        match markers.as_deref() {
            None => write!(out, "`{art}` has no action `{action}`"),
            Some([]) => write!(out, "action `{action}` of `{art}` has no hit marker"),
            Some(markers) => write!(out, "action `{action}` of `{art}` has its markers at {} s", as_seconds(markers)),
        }?;
        out.write_str(if *contested { "; the clips that show this skill differ" } else { "" })
    }
}

impl Content {
    /// Compares every skill with the clips that show it. `markers(art, action)` gives the ticks of a
    /// clip's hit markers, or none if there is no such clip. A hit at 0 needs no marker.
    pub fn check_hit_times(&self, mut markers: impl FnMut(&str, &str) -> Option<Vec<u32>>) -> Vec<HitTimeMismatch> {
        let mut seen = BTreeSet::new();
        let mut mismatches = Vec::new();
        let mut timings = BTreeMap::<&str, BTreeSet<Vec<u32>>>::new();
        for unit in &self.0.units {
            for index in unit.skills() {
                let skill = &self.0.skill(index).info;
                let state = if index == unit.attack { State::Attack } else { State::Cast };
                let art = &unit.info.art;
                let action = skill.action.as_ref().unwrap_or(&self.0.state_actions[state as usize]);
                if !seen.insert((index, art.as_str(), action.as_str())) {
                    continue;
                }
                let markers = markers(art, action);
                timings
                    .entry(skill.name.as_str())
                    .or_default()
                    .extend(markers.clone().filter(|ticks| !ticks.is_empty()));
                if markers.as_ref().is_none_or(|ticks| *ticks != skill.hits && !(ticks.is_empty() && skill.hits == [0]))
                {
                    let (skill, hits) = (skill.name.clone(), skill.hits.clone());
                    mismatches.push(HitTimeMismatch {
                        skill,
                        art: art.clone(),
                        action: action.clone(),
                        hits,
                        markers,
                        contested: false,
                    });
                }
            }
        }
        mismatches.iter_mut().for_each(|mismatch| mismatch.contested = timings[mismatch.skill.as_str()].len() > 1);
        mismatches
    }
}

/// A content file with the `hits` of each mismatched skill taken from its markers. Its
/// layout, comments and encoding stay. A contested skill is left as it is.
///
/// # Errors
/// If the bytes are not JSON.
pub fn rewrite_hit_times(file: &str, bytes: &[u8], mismatches: &[HitTimeMismatch]) -> Result<Vec<u8>, Error> {
    let mut rewritten = Text::decode(bytes).as_str().to_owned();
    crate::form::read_file(file, bytes, |plain, root| {
        let mut edits = BTreeMap::new();
        for mismatch in mismatches.iter().filter(|mismatch| !mismatch.contested) {
            let skill = root.get("skills").and_then(|skills| skills.get(&mismatch.skill));
            let (Some(skill), Some(markers @ [_, ..])) = (skill, mismatch.markers.as_deref()) else { continue };
            // Comments are blank in `plain`, so a bracket found there is a real one.
            let after = |offset: usize, bracket: char| plain.as_str()[offset..].find(bracket).map(|at| offset + at);
            let edit = match (skill.get("hits"), skill.members().first()) {
                (Some(hits), _) => after(hits.offset, '[')
                    .zip(after(hits.offset, ']'))
                    .map(|(open, close)| (open, close + 1, as_seconds(markers))),
                (None, first) => first
                    .map(|first| (first.offset - 1, first.offset - 1, format!("\"hits\": {}, ", as_seconds(markers)))),
            };
            if let Some((start, end, text)) = edit {
                edits.entry(start).or_insert((end, text));
            }
        }
        for (start, (end, text)) in edits.into_iter().rev() {
            rewritten.replace_range(start..end, &text);
        }
        Ok(Text::encode_like(bytes, &rewritten))
    })
}
