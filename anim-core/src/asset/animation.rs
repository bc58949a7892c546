//! A compiled animation, and how a reloaded one takes its place.

use std::sync::{Arc, OnceLock, Weak};

use xxhash_rust::xxh3::Xxh3Default;

use super::action::Action;
use super::rig::Rig;
use super::sprites::SpriteTable;
use crate::basics::name::NameIndex;
use crate::{Error, ErrorKind, Name, Result, Sprite, Texture};

/// Named actions and the sprites they show. It never changes; cloning shares the data.
///
/// Reloading its file makes a new version, which [`latest`](Animation::latest) leads to and which
/// every manager moves its instances to.
#[derive(Debug, Clone)]
pub struct Animation(Arc<Data>);

/// A version of an animation, for as long as something else keeps it alive.
#[derive(Debug, Clone)]
pub(crate) struct WeakAnimation(Weak<Data>);

impl WeakAnimation {
    pub fn upgrade(&self) -> Option<Animation> {
        self.0.upgrade().map(Animation)
    }
}

#[derive(Debug)]
struct Data {
    actions: Box<[Action]>,
    sprites: SpriteTable,
    rig: Option<Rig>,
    by_name: NameIndex,
    name: Name,
    path: Name,
    fingerprint: OnceLock<u64>,
    successor: OnceLock<Animation>,
}

impl Animation {
    pub(super) fn new(name: Name, path: &str, actions: Vec<Action>, sprites: SpriteTable, rig: Option<Rig>) -> Self {
        let mut by_name = NameIndex::with_capacity(actions.len());
        for (index, action) in actions.iter().enumerate() {
            by_name.add(&action.name, index);
        }
        let (fingerprint, successor) = Default::default();
        Self(Arc::new(Data {
            actions: actions.into(),
            sprites,
            rig,
            by_name,
            name,
            path: path.into(),
            fingerprint,
            successor,
        }))
    }

    /// What it is called.
    pub fn name(&self) -> &Name {
        &self.0.name
    }

    /// The path it was loaded by, or the name it was defined under.
    pub fn path(&self) -> &str {
        self.0.path.as_str()
    }

    /// The same, in the form that can be lent to C.
    pub fn path_name(&self) -> &Name {
        &self.0.path
    }

    /// Its actions; there is at least one, and the first is the default.
    pub fn actions(&self) -> &[Action] {
        &self.0.actions
    }

    /// The index of the action called `name`, in the file's bytes or in UTF-8.
    ///
    /// # Errors
    /// If there is none; the message gives the nearest name.
    pub fn action_index(&self, name: impl AsRef<[u8]>) -> Result<u16> {
        self.find_action(name.as_ref()).ok_or_else(|| {
            let name = Name::from_bytes(name.as_ref());
            let hint =
                celfray_text::suggestion(name.as_str(), self.actions().iter().map(|action| action.name.as_str()));
            Error::new(ErrorKind::NotFound, format_args!("there is no action `{name}`{hint}")).in_file(self.path())
        })
    }

    /// The action called `name`.
    ///
    /// # Errors
    /// As [`Animation::action_index`].
    pub fn action(&self, name: impl AsRef<[u8]>) -> Result<&Action> {
        Ok(self.action_at(self.action_index(name)?))
    }

    /// Its nodes, if it is a scene, a layout or an armature.
    pub fn rig(&self) -> Option<&Rig> {
        self.0.rig.as_ref()
    }

    /// As [`Animation::rig`], for callers that need one.
    ///
    /// # Errors
    /// If it is a frame animation.
    pub fn require_rig(&self) -> Result<&Rig> {
        self.rig().ok_or_else(|| Error::invalid("this is a frame animation, which has no nodes").in_file(self.path()))
    }

    /// Every sprite that it shows.
    pub fn sprites(&self) -> &[Sprite] {
        &self.0.sprites.sprites
    }

    /// Every texture that its sprites lie in.
    pub fn textures(&self) -> impl ExactSizeIterator<Item = &Texture> {
        self.0.sprites.textures.iter().map(|texture| &**texture)
    }

    /// The newest version of this animation: itself, unless its file has been reloaded.
    pub fn latest(&self) -> &Self {
        let mut version = self;
        while let Some(successor) = version.0.successor.get() {
            version = successor;
        }
        version
    }

    /// Whether both are the same version of the same animation.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whatever holds the actions of one of its timelines.
    pub(crate) fn actions_of(&self, timeline: usize) -> Option<&Self> {
        if timeline == 0 { Some(self) } else { Some(&self.rig()?.timelines.get(timeline)?.nested.as_ref()?.clock) }
    }

    pub(crate) fn find_action(&self, name: &[u8]) -> Option<u16> {
        self.0.by_name.get(name).map(|index| index as u16)
    }

    pub(crate) fn action_at(&self, index: u16) -> &Action {
        &self.0.actions[usize::from(index)]
    }

    pub(crate) fn sprite_table(&self) -> &SpriteTable {
        &self.0.sprites
    }

    pub(crate) fn downgrade(&self) -> WeakAnimation {
        WeakAnimation(Arc::downgrade(&self.0))
    }

    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }

    pub(crate) fn is_outdated(&self) -> bool {
        self.0.successor.get().is_some()
    }

    pub(crate) fn supersede(&self, successor: &Self) {
        self.latest().0.successor.get_or_init(|| successor.clone());
    }

    /// A hash of all that playback depends on. Repacking the art does not change it.
    pub(crate) fn fingerprint(&self) -> u64 {
        *self.0.fingerprint.get_or_init(|| {
            let mut hash = Xxh3Default::new();
            let mut previous: Option<&Action> = None;
            for action in self.actions() {
                let Action { first, last, mode, .. } = *action;
                hash.update(action.name.as_c_str().to_bytes_with_nul());
                hash.update(&[mode.direction as u8, mode.ending as u8, action.still.into()]);
                for number in [first, last, mode.loops, action.next.unwrap_or(u16::MAX), action.frames.len() as u16] {
                    hash.update(&number.to_le_bytes());
                }
                let shares_frames = previous.replace(action).is_some_and(|p| Arc::ptr_eq(&p.frames, &action.frames));
                for frame in action.frames.iter().filter(|_| !shares_frames) {
                    hash.update(&frame.duration.to_le_bytes());
                    frame.markers().iter().for_each(|marker| hash.update(marker.name.as_c_str().to_bytes_with_nul()));
                }
            }
            for nested in
                self.rig().iter().flat_map(|rig| &rig.timelines).filter_map(|timeline| timeline.nested.as_ref())
            {
                hash.update(&nested.clock.fingerprint().to_le_bytes());
            }
            hash.digest()
        })
    }
}

impl Drop for Data {
    /// Unlinks the versions one by one: thousands of reloads must not recurse.
    fn drop(&mut self) {
        let mut next = self.successor.take();
        while let Some(mut sole) = next.and_then(|version| Arc::into_inner(version.0)) {
            next = sole.successor.take();
        }
    }
}
