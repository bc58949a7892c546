//! What the library keeps for one file.

use std::sync::Arc;

use crate::asset::WeakAnimation;
use crate::{Animation, Atlas, Content, Error, ErrorKind, Name, Result, Sprite};

/// What one file loaded as. It stays usable after the file is unloaded; cloning shares the data.
#[derive(Debug, Clone)]
pub struct Asset {
    pub(super) path: Name,
    /// What the library knows it by: see [`Place::key`](super::file::Place::key).
    pub(super) key: Name,
    pub(super) atlas: Option<Atlas>,
    pub(super) animations: Arc<[Animation]>,
}

impl Asset {
    /// The path it was first loaded by.
    pub fn path(&self) -> &Name {
        &self.path
    }

    /// Its sprites.
    ///
    /// # Errors
    /// If the file is not a sheet.
    pub fn atlas(&self) -> Result<&Atlas> {
        self.atlas.as_ref().ok_or_else(|| self.lacks("this is not a sprite sheet"))
    }

    /// What it can play; of several armatures, the first.
    ///
    /// # Errors
    /// If the file has only sprites.
    pub fn animation(&self) -> Result<&Animation> {
        self.animations.first().ok_or_else(|| self.lacks("this sheet has frames but no actions"))
    }

    /// Everything it can play. Only a file of armatures has more than one.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    pub(super) fn is_defined(&self) -> bool {
        self.key.as_str().starts_with(super::file::DEFINED)
    }

    /// Whether both are the same version of the same file.
    pub(super) fn is(&self, other: &Self) -> bool {
        let same_atlas = self.atlas.as_ref().zip(other.atlas.as_ref()).is_none_or(|(ours, theirs)| ours.is(theirs));
        same_atlas && self.animations.iter().map(Animation::address).eq(other.animations.iter().map(Animation::address))
    }

    fn lacks(&self, cause: &str) -> Error {
        Error::new(ErrorKind::NotFound, cause).in_file(self.path.as_str())
    }
}

/// Counts loads, so it orders entries. That order decides between equal frame names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct EntryId(pub u64);

/// What must be done to an entry before it is next handed out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Upkeep {
    None,
    /// Look again for the files and frames that it names.
    Relink,
    /// The same, after resolving and reading the file itself again.
    Reread,
}

/// Where an entry's content came from.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stamp {
    /// A hash of the file's bytes.
    pub checksum: u64,
    /// False for a definition, and for bytes that the host has read itself.
    pub from_source: bool,
}

/// What compiling an entry looked for, and found.
#[derive(Debug, Clone, Default)]
pub(super) struct Links {
    /// The assets that the file names come first, then those that its frames were found in.
    pub uses: Vec<Asset>,
    /// The frames that the host gave.
    pub borrowed: Vec<Sprite>,
    /// The checksum of each texture file of those frames at that time.
    pub borrowed_textures: Vec<(Name, Option<u64>)>,
    /// The frames that were nowhere.
    pub missing: Vec<Name>,
    /// How many sheets the library had ever loaded by then.
    pub sheets_loaded: u64,
}

/// A cached file.
#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub asset: Asset,
    /// Kept so that the animation can be compiled again when a file under it changes.
    pub content: Option<Arc<Content>>,
    pub links: Links,
    pub stamp: Stamp,
    pub upkeep: Upkeep,
    /// Earlier versions that are still in use, each with whether it was its file's only animation. A reload moves
    /// their users on.
    pub earlier: Vec<(bool, WeakAnimation)>,
    /// The same for the [pictures](Atlas::pictures) of its sheet.
    pub earlier_pictures: Vec<WeakAnimation>,
}

impl Entry {
    /// Whether compiling the same content again has given `self` nothing that `old` lacks.
    pub fn plays_like(&self, old: &Self) -> bool {
        fn nested(entry: &Entry) -> impl Iterator<Item = usize> {
            entry.links.uses.iter().flat_map(Asset::animations).map(Animation::address)
        }
        let mut pairs = self.asset.animations.iter().zip(old.asset.animations.iter());
        self.asset.animations.len() == old.asset.animations.len()
            && self.links.missing == old.links.missing
            && nested(self).eq(nested(old))
            && pairs.all(|(new, old)| new.sprites() == old.sprites())
    }

    /// Remembers the versions that `self` takes the place of.
    pub fn succeed(&mut self, old: &Self) {
        self.earlier = old.earlier.iter().filter(|(_, version)| version.upgrade().is_some()).cloned().collect();
        self.earlier_pictures =
            old.earlier_pictures.iter().filter(|version| version.upgrade().is_some()).cloned().collect();
        if !self.asset.is(&old.asset) {
            let pictures = old.asset.atlas.as_ref().and_then(Atlas::pictures_in_use);
            self.earlier_pictures.extend(pictures.map(Animation::downgrade));
            let was_alone = old.asset.animations.len() == 1;
            self.earlier.extend(old.asset.animations.iter().map(|version| (was_alone, version.downgrade())));
        }
    }

    /// Moves the users of earlier versions to the present one, and says whether there were any.
    pub fn supersede_earlier(&mut self) -> bool {
        let present = &self.asset.animations;
        let by_name: foldhash::HashMap<&Name, &Animation> = present.iter().rev().map(|new| (new.name(), new)).collect();
        let mut moved = false;
        for (was_alone, old) in &self.earlier {
            let Some(old) = old.upgrade() else { continue };
            // One of several armatures is known by its name alone: another must not take its place.
            let renamed = present.first().filter(|_| *was_alone && present.len() == 1);
            if let Some(new) = by_name.get(old.name()).copied().or(renamed).filter(|new| !old.latest().is(new)) {
                old.supersede(new);
                moved = true;
            }
        }
        for old in self.earlier_pictures.iter().filter_map(WeakAnimation::upgrade) {
            if let Some(new) = self.asset.atlas.as_ref().map(Atlas::pictures).filter(|new| !old.latest().is(new)) {
                old.supersede(new);
                moved = true;
            }
        }
        moved
    }
}
