//! Version 2 of the stored form: version 1, overrides, mixing, and what lets it be restored after its animations have been edited.
//!
//! The bytes are as in version 1, with a [`Snapshot`] of this file.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::mixing::StoredMixing;
use super::overrides::StoredOverrides;
use super::v1;
use crate::{Action, Animation, Error, Result};

const MAGIC: &[u8; 7] = b"CFYANIM";
const VERSION: u8 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct Snapshot {
    pub base: v1::Snapshot,
    /// One for each of the state's animations. A snapshot of version 1 has none.
    pub animations: Vec<StoredAnimation>,
    /// For the instances that have counted any, their index and [passes](crate::player::TreePlayer::passes).
    pub passes: Vec<(u32, u32)>,
    /// For the instances that have any.
    pub overrides: Vec<StoredOverrides>,
    /// The path of each animation that overrides take pictures from, and what it is.
    pub sources: Vec<(String, StoredAnimation)>,
    /// For the instances that have any.
    pub mixing: Vec<StoredMixing>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredAnimation {
    /// Its name, if it is an armature. A file may have several.
    pub armature: Option<String>,
    /// See [`art_hash`].
    pub art: u64,
    /// Those that its instances play, wait for or go back to.
    pub actions: Vec<StoredAction>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredAction {
    pub timeline: u16,
    /// What the state's instances call it.
    pub index: u16,
    pub name: Vec<u8>,
    /// The last of its frames that is in use, and the [`timing_hash`] up to that.
    pub last_frame: u16,
    pub timing: u64,
}

/// Covers an action's own range and the length of each frame up to `last_frame`; none if it has no such frame.
pub(super) fn timing_hash(action: &Action, last_frame: u16) -> Option<u64> {
    let mut hash = Xxh3Default::new();
    hash.update(&[action.still.into()]);
    hash.update(&action.first.to_le_bytes());
    hash.update(&action.last.to_le_bytes());
    action.frames().get(..=last_frame.into())?.iter().for_each(|frame| hash.update(&frame.duration.to_le_bytes()));
    Some(hash.digest())
}

/// Covers the names of the sprites that `actions` start on, or those of a tree's nodes. Repacking does not change it.
pub(super) fn art_hash<'a>(animation: &Animation, actions: impl Iterator<Item = &'a Action>) -> u64 {
    let mut hash = Xxh3Default::new();
    let sprites = actions
        .filter_map(|action| action.frames()[0].sprite())
        .map(|sprite| &animation.sprites()[sprite as usize].name);
    let nodes = animation.rig().into_iter().flat_map(|rig| rig.nodes()).map(|node| &node.name);
    sprites.chain(nodes).for_each(|name| hash.update(name.as_c_str().to_bytes_with_nul()));
    hash.digest()
}

impl Snapshot {
    /// With nothing that version 1 lacks.
    pub fn of(base: v1::Snapshot) -> Self {
        Self {
            base,
            animations: Vec::new(),
            passes: Vec::new(),
            overrides: Vec::new(),
            sources: Vec::new(),
            mixing: Vec::new(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = v1::encode(self);
        [MAGIC, &[VERSION][..], &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    /// Of either version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match bytes.strip_prefix(MAGIC) {
            Some([VERSION, rest @ ..]) => v1::decode(rest),
            Some([1, rest @ ..]) => Ok(Self::of(v1::decode(rest)?)),
            Some([version, ..]) => Err(Error::malformed(format_args!(
                "the snapshot has version {version}, but this Celfray reads up to {VERSION}"
            ))),
            _ => Err(Error::malformed("this is not an animation snapshot")),
        }
    }
}
