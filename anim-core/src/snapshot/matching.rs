//! Finds the loaded animation that a snapshot means.

use std::collections::BTreeMap;

use super::actions::armature_name;
use super::v2::StoredAnimation;
use crate::{Animation, Error, ErrorKind, Library, Result};

/// What a snapshot says of one of its animations.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub path: &'a str,
    pub fingerprint: u64,
    /// None in version 1.
    pub stored: Option<&'a StoredAnimation>,
}

/// A later armature's path ends in its name, so it changes when the armatures of a file change places.
fn without_armature<'p>(path: &'p str, armature: Option<&str>) -> &'p str {
    armature.and_then(|name| path.strip_suffix(name)?.strip_suffix('#')).unwrap_or(path)
}

fn file_of(animation: &Animation) -> &str {
    without_armature(animation.path(), armature_name(animation))
}

impl Wanted<'_> {
    fn armature(&self) -> Option<&str> {
        self.stored?.armature.as_deref()
    }

    fn file(&self) -> &str {
        without_armature(self.path, self.armature())
    }

    /// Whether `animation` is the wanted one among those of its file.
    fn may_be(&self, animation: &Animation) -> bool {
        match self.stored {
            Some(_) => armature_name(animation) == self.armature(),
            // Version 1 knows a later armature by the end of its path, and the first only as the first.
            None if file_of(animation) == animation.path() => true,
            None => without_armature(self.path, armature_name(animation)) != self.path,
        }
    }

    fn fits(&self, animation: &Animation) -> bool {
        match self.stored {
            Some(stored) => stored.actions.iter().all(|action| action.index_in(animation).is_some()),
            None => animation.fingerprint() == self.fingerprint,
        }
    }

    pub fn is(&self, animation: &Animation) -> bool {
        let path = if self.stored.is_some() { file_of(animation) } else { animation.path() };
        path == self.file() && self.may_be(animation) && self.fits(animation)
    }

    fn has_art_of(&self, animation: &Animation) -> bool {
        self.stored.is_none_or(|stored| stored.has_art_of(animation))
    }

    fn refusal(&self, why: &str) -> Error {
        Error::new(ErrorKind::NotFound, format_args!("the snapshot needs this animation, but {why}")).in_file(self.path)
    }
}

/// The animations that are playing or loaded.
pub(super) struct Candidates<'a> {
    /// By the parts of their paths, last first. Under each, those of the library come last.
    by_path: BTreeMap<Vec<String>, Vec<Animation>>,
    library: Option<&'a Library>,
}

fn parts(path: &str) -> Vec<String> {
    path.rsplit('/').map(Into::into).collect()
}

fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.contains(":/")
}

impl<'a> Candidates<'a> {
    pub fn new<'m>(playing: impl Iterator<Item = &'m Animation>, library: Option<&'a Library>) -> Self {
        let loaded = library.into_iter().flat_map(Library::assets).flat_map(crate::Asset::animations).cloned();
        let mut by_path = BTreeMap::<_, Vec<_>>::new();
        for animation in playing.map(Animation::latest).chain(loaded) {
            if file_of(&animation) != animation.path() {
                by_path.entry(parts(animation.path())).or_default().push(animation.clone());
            }
            by_path.entry(parts(file_of(&animation))).or_default().push(animation);
        }
        Self { by_path, library }
    }

    pub fn find(&self, wanted: Wanted<'_>) -> Result<Animation> {
        let mut same_file = self.at_path(wanted.file()).to_vec();
        // The file may have been loaded by another spelling of its path.
        if let Some(asset) =
            self.library.filter(|_| same_file.is_empty()).and_then(|library| library.get(wanted.file()))
        {
            same_file.extend_from_slice(asset.animations());
        }
        same_file.retain(|animation| wanted.may_be(animation));
        if same_file.is_empty() {
            return self.find_moved(wanted);
        }
        let fitting = same_file.into_iter().filter(|animation| wanted.fits(animation));
        fitting
            .max_by_key(|animation| wanted.has_art_of(animation))
            .ok_or_else(|| wanted.refusal("its timing has changed since"))
    }

    fn at_path(&self, path: &str) -> &[Animation] {
        self.by_path.get(&parts(path)).map_or(&[], Vec::as_slice)
    }

    /// A game's folder can move between runs. The file that shares the longest end of the path is then taken, if it has
    /// the same art and no other shares as much.
    fn find_moved(&self, wanted: Wanted<'_>) -> Result<Animation> {
        let not_loaded = || wanted.refusal("it is not loaded");
        let ours = parts(wanted.file());
        let sharing = |length: usize| {
            let from = self.by_path.range(ours[..length].to_vec()..);
            from.take_while(|(theirs, _)| theirs.starts_with(&ours[..length])).take(2).collect::<Vec<_>>()
        };
        let nearest =
            (1..=ours.len()).rev().map(|length| (length, sharing(length))).find(|(_, found)| !found.is_empty());
        let Some((shared, [(theirs, animations)])) = nearest.as_ref().map(|(shared, found)| (*shared, &found[..]))
        else {
            return Err(not_loaded());
        };
        let animation = animations.iter().rfind(|animation| wanted.may_be(animation)).ok_or_else(not_loaded)?;
        // `knight/anim.xml` has not moved to `orc/anim.xml`.
        let has_other_folder = shared == 1 && ours.len() > 1 && theirs.len() > 1;
        let is_neighbour = has_other_folder && !is_absolute(wanted.path) && !is_absolute(animation.path());
        if is_neighbour
            || !wanted.has_art_of(animation)
            || self.library.is_some_and(|library| library.has_file(wanted.file()))
        {
            return Err(not_loaded());
        }
        wanted.fits(animation).then(|| animation.clone()).ok_or_else(|| wanted.refusal("its timing has changed since"))
    }
}
