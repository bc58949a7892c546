//! A folder of art, and whether it has all that a content shows.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use celfray_anim::{Animation, ErrorKind, FileSystem, Library, Play, Time};
use celfray_battle::{Clip, Content, HitTimeMismatch, TICKS_PER_SECOND};

use crate::files;
use crate::spine::{self, SpineClip};

/// More than any skill may have.
const MOST_HITS: usize = 256;

/// What an art's file holds.
#[derive(Debug, Clone)]
pub enum Art {
    /// What Celfray plays.
    Played(Animation),
    /// What the game's Spine runtime plays.
    Spine(Vec<SpineClip>),
}

/// The art of a content. Each is loaded when it is first asked for.
pub struct ArtFolder {
    folder: PathBuf,
    library: Library,
    by_stem: BTreeMap<String, Vec<PathBuf>>,
    loaded: BTreeMap<String, Option<Art>>,
}

/// What a manager is to play for a clip.
pub fn play_of<'a>(clip: &Clip<'a>) -> Play<'a> {
    let mut play = if clip.name.is_empty() { Play::default() } else { Play::named(clip.name.as_str()) };
    play.range = clip.frames.map(|(first, last)| first..=last);
    play.loops = clip.loops.map(|loops| (!loops).into());
    play
}

impl Art {
    /// The seconds at which markers called `marker` fire in one pass of a clip; none if there is no such clip.
    fn marker_seconds(&self, clip: &Clip<'_>, marker: &str) -> Option<Vec<f64>> {
        match self {
            Self::Played(animation) => {
                let times = animation.marker_times(&play_of(clip), marker.as_bytes()).ok()?;
                Some(times.take(MOST_HITS).map(Time::as_seconds).collect())
            }
            Self::Spine(clips) => {
                let found = clips.iter().find(|known| clip.name.is_empty() || known.name == clip.name.as_str());
                let events = &found.filter(|_| clip.frames.is_none())?.events;
                Some(events.iter().filter(|(_, name)| name == marker).map(|(time, _)| *time).collect())
            }
        }
    }
}

impl ArtFolder {
    /// Loads the folder's sheets, for clips that name none.
    pub fn open(folder: &Path) -> Result<Self> {
        let entries = folder.read_dir().with_context(|| format!("{}: cannot list it", folder.display()))?;
        let folder = std::path::absolute(folder)?;
        let paths: BTreeSet<PathBuf> = entries.flatten().map(|entry| folder.join(entry.file_name())).collect();
        let mut by_stem = BTreeMap::<String, Vec<PathBuf>>::new();
        for path in paths.into_iter().filter(|path| path.is_file()) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            by_stem.entry(stem.strip_suffix("_ske").unwrap_or(&stem).into()).or_default().push(path);
        }
        let mut library = Library::new(FileSystem::new(&folder));
        library.load_sheets_in(&folder);
        Ok(Self { folder, library, by_stem, loaded: BTreeMap::new() })
    }

    /// The picture called `name`, such as a backdrop.
    pub fn image(&self, name: &str) -> Option<&Path> {
        let is_image = |path: &&PathBuf| {
            path.extension()
                .is_some_and(|end| ["png", "jpg", "jpeg"].iter().any(|known| end.eq_ignore_ascii_case(known)))
        };
        self.by_stem.get(name)?.iter().find(is_image).map(PathBuf::as_path)
    }

    /// The art in the file that the content names, or else in the one that is named after it.
    pub fn get(&mut self, content: &Content, art: &str) -> Result<Option<&Art>> {
        if !self.loaded.contains_key(art) {
            let found = self.load(content, art);
            self.loaded.insert(art.into(), found.as_ref().ok().cloned().flatten());
            found?;
        }
        Ok(self.loaded[art].as_ref())
    }

    fn load(&mut self, content: &Content, art: &str) -> Result<Option<Art>> {
        let paths = match content.art_file(art) {
            Some(file) => [self.folder.join(file.as_str())].into_iter().filter(|path| path.exists()).collect(),
            None => self.by_stem.get(art).cloned().unwrap_or_default(),
        };
        // A sheet's own tags count only if no other file has the name.
        let mut of_sheet = None;
        for path in paths {
            match self.library.load(&path.to_string_lossy()) {
                Ok(asset) if asset.atlas().is_ok() => of_sheet = asset.animation().ok().cloned().or(of_sheet),
                Ok(asset) => return Ok(Some(Art::Played(asset.animation()?.clone()))),
                Err(error) if matches!(error.kind(), ErrorKind::NotAnimation | ErrorKind::UnplayedFormat) => {
                    let (name, bytes) = files::read(&path)?;
                    if let Some(clips) = spine::clips(&name, &bytes)? {
                        return Ok(Some(Art::Spine(clips)));
                    }
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(of_sheet.map(Art::Played))
    }

    /// A line for each art that has no file, and for each action of a state, a shot or an effect that its file lacks.
    pub fn missing(&mut self, content: &Content) -> Result<Vec<String>> {
        let mut reported = BTreeSet::new();
        let mut lines = Vec::new();
        for need in content.art_needs() {
            let art = need.art;
            let cause = match self.get(content, art)? {
                None => match content.art_file(art) {
                    Some(file) => format!("the art `{art}` names `{file}`, but there is no such animation file"),
                    None => format!("there is no animation file for the art `{art}`"),
                },
                Some(found) if found.marker_seconds(&need.clip, "").is_none() => {
                    let wanted = match need.clip.frames {
                        Some((first, last)) => format!("frames {first} to {last}"),
                        None => format!("action `{}`", need.clip.name),
                    };
                    let state = need.state.map_or(String::new(), |state| format!(" for the state {}", state.name()));
                    format!("`{art}` has no {wanted}{state}")
                }
                Some(_) => continue,
            };
            if reported.insert(cause.clone()) {
                lines.push(format!("{}: {cause}", need.owner));
            }
        }
        Ok(lines)
    }

    /// The skills whose hits are not where their art has markers called `marker`. Art that is missing is left out.
    pub fn hit_time_mismatches(&mut self, content: &Content, marker: &str) -> Vec<HitTimeMismatch> {
        let mut mismatches = content.check_hit_times(|art, action| {
            let action = action.into();
            let seconds = self.get(content, art).ok()??.marker_seconds(&content.clip(art, &action), marker)?;
            // Half a tick rounds up, also where a float falls just short of it.
            Some(seconds.iter().map(|time| (time * f64::from(TICKS_PER_SECOND) + 1e-6).round() as u32).collect())
        });
        mismatches.retain(|mismatch| self.loaded.get(mismatch.art.as_str()).is_some_and(Option::is_some));
        mismatches
    }
}
