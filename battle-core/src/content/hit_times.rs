//! Keeps the hit times in the content and the markers in the art the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use celfray_text::{JsonEdit, Text};

use super::art_needs::Guise;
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

fn in_seconds(ticks: &[u32]) -> Vec<String> {
    let seconds =
        |&ticks: &u32| ((f64::from(ticks) * 1000.0 / f64::from(TICKS_PER_SECOND)).round() / 1000.0).to_string();
    ticks.iter().map(seconds).collect()
}

fn as_seconds(ticks: &[u32]) -> String {
    format!("[{}]", in_seconds(ticks).join(", "))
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
        for Guise { art, attack, skills, .. } in self.0.guises() {
            for index in skills {
                let skill = &self.0.skill(index).info;
                let state = if index == attack { State::Attack } else { State::Cast };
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
                    mismatches.push(HitTimeMismatch {
                        skill: skill.name.clone(),
                        art: art.clone(),
                        action: action.clone(),
                        hits: skill.hits.clone(),
                        markers,
                        contested: false,
                    });
                }
            }
        }
        for mismatch in &mut mismatches {
            mismatch.contested = timings[mismatch.skill.as_str()].len() > 1;
        }
        mismatches
    }
}

/// A content file with the `hits` of each mismatched skill taken from its markers. Its
/// layout, comments and encoding stay. A contested skill is left as it is.
///
/// # Errors
/// If the bytes are not JSON.
pub fn rewrite_hit_times(file: &str, bytes: &[u8], mismatches: &[HitTimeMismatch]) -> Result<Vec<u8>, Error> {
    let fixable = mismatches.iter().filter(|mismatch| !mismatch.contested);
    let edits: Vec<_> = fixable
        .filter_map(|mismatch| {
            let markers = mismatch.markers.as_deref().filter(|markers| !markers.is_empty())?;
            Some(JsonEdit { object: vec!["skills", &mismatch.skill], key: "hits", items: in_seconds(markers) })
        })
        .collect();
    let text = Text::decode(bytes);
    text.edit_json(&edits).map_err(|fault| Error::new(file, text.line(fault.offset), fault.cause))
}
