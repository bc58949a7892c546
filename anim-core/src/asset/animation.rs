//! A compiled animation, and how a reloaded one takes its place.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use super::action::Action;
use super::action_list::ActionList;
use super::fingerprint::fingerprint;
use super::pictures::{NamedPicture, PictureIndex};
use super::rig::Rig;
use super::sprites::SpriteTable;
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

/// A tree from another file, or another armature, that a node stands for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Nested {
    /// What it is by itself.
    pub animation: Animation,
    /// The speed that takes the place of its own [`Rig::speed`].
    pub speed: f32,
}

#[derive(Debug)]
struct Data {
    actions: Arc<ActionList>,
    sprites: SpriteTable,
    rig: Option<Rig>,
    /// One for each of the rig's timelines after the first.
    nested: Box<[Nested]>,
    name: Name,
    part_names: Box<[Name]>,
    pictures: OnceLock<PictureIndex>,
    fingerprint: OnceLock<u64>,
    /// The newest version, never one in between: a handle that is kept must not keep those alive.
    successor: Mutex<Option<Animation>>,
    has_successor: AtomicBool,
    /// How many versions it has taken the place of.
    revision: AtomicU32,
}

impl Animation {
    pub(super) fn of_clips(name: Name, actions: ActionList, sprites: SpriteTable, part_names: Vec<Name>) -> Self {
        Self::new(name, actions, sprites, None, part_names)
    }

    pub(super) fn of_tree(
        name: Name,
        actions: ActionList,
        sprites: SpriteTable,
        rig: Rig,
        nested: Vec<Nested>,
    ) -> Self {
        Self::new(name, actions, sprites, Some((rig, nested)), Vec::new())
    }

    fn new(
        name: Name,
        actions: ActionList,
        sprites: SpriteTable,
        tree: Option<(Rig, Vec<Nested>)>,
        part_names: Vec<Name>,
    ) -> Self {
        let (rig, nested) = tree.unzip();
        Self(Arc::new(Data {
            actions: actions.into(),
            sprites,
            rig,
            nested: nested.unwrap_or_default().into(),
            name,
            part_names: part_names.into(),
            pictures: OnceLock::new(),
            fingerprint: OnceLock::new(),
            successor: Mutex::default(),
            has_successor: false.into(),
            revision: 0.into(),
        }))
    }

    /// What it is called.
    pub fn name(&self) -> &Name {
        &self.0.name
    }

    /// The path it was loaded by, or the name it was defined under.
    pub fn path(&self) -> &str {
        self.path_name().as_str()
    }

    /// The same, in the form that can be lent to C.
    pub fn path_name(&self) -> &Name {
        self.0.actions.path()
    }

    /// Its actions; there is at least one, and the first is the default.
    pub fn actions(&self) -> &[Action] {
        self.0.actions.all()
    }

    /// The index of the action called `name`, in the file's bytes or in UTF-8.
    ///
    /// # Errors
    /// If there is none; the message gives the nearest name.
    pub fn action_index(&self, name: impl AsRef<[u8]>) -> Result<u16> {
        self.0.actions.require(name.as_ref())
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

    /// The tree that one of its nodes stands for, if any.
    pub fn nested(&self, node: u16) -> Option<&Nested> {
        self.0.nested.get(self.rig()?.timeline_at(node)? - 1)
    }

    /// The names that a frame animation gives its parts. An override takes an index here as its node.
    pub fn part_names(&self) -> &[Name] {
        &self.0.part_names
    }

    /// The node called `name` in a tree, or that named part of a frame animation.
    ///
    /// # Errors
    /// If there is none; the message gives the nearest name.
    pub fn node_index(&self, name: impl AsRef<[u8]>) -> Result<u16> {
        if let Some(rig) = self.rig() {
            return rig.node_index(name);
        }
        let name = Name::from_bytes(name.as_ref());
        let found = self.part_names().iter().position(|part| part.matches(name.key()));
        found.map(|index| index as u16).ok_or_else(|| {
            let hint = celfray_text::suggestion(name.as_str(), self.part_names().iter().map(Name::as_str));
            Error::new(ErrorKind::NotFound, format_args!("there is no part `{name}`{hint}")).in_file(self.path())
        })
    }

    /// The number of its nodes, or of its named parts.
    pub(crate) fn node_count(&self) -> usize {
        self.rig().map_or(self.part_names().len(), |rig| rig.nodes().len())
    }

    pub(crate) fn picture(&self, name: &Name) -> Option<NamedPicture<'_>> {
        let images = self.rig().map_or(&[][..], Rig::images);
        self.0.pictures.get_or_init(|| PictureIndex::new(images, self.actions(), self.sprites())).find(name, images)
    }

    /// As [`Animation::picture`], with an error that gives the nearest name.
    pub(crate) fn require_picture(&self, name: &Name) -> Result<NamedPicture<'_>> {
        self.picture(name).ok_or_else(|| {
            let hint =
                celfray_text::suggestion(name.as_str(), self.sprites().iter().map(|sprite| sprite.name.as_str()));
            Error::new(ErrorKind::NotFound, format_args!("there is no picture `{name}`{hint}")).in_file(self.path())
        })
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
    pub fn latest(&self) -> Self {
        let mut version = self.clone();
        while let Some(successor) = version.is_outdated().then(|| version.successor().clone()).flatten() {
            version = successor;
        }
        version
    }

    /// Whether a reload has made a newer version.
    pub fn is_outdated(&self) -> bool {
        self.0.has_successor.load(Ordering::Acquire)
    }

    /// A number that no other live animation has, and no earlier version of this one.
    pub fn identity(&self) -> u64 {
        self.address() as u64 ^ u64::from(self.0.revision.load(Ordering::Relaxed)).rotate_right(20)
    }

    /// Whether both are the same version of the same animation.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn action_list(&self) -> &Arc<ActionList> {
        &self.0.actions
    }

    /// The actions of one of its timelines.
    pub(crate) fn actions_of(&self, timeline: usize) -> Option<&ActionList> {
        if timeline == 0 { Some(&self.0.actions) } else { self.rig()?.timelines.get(timeline)?.actions.as_deref() }
    }

    pub(super) fn all_nested(&self) -> &[Nested] {
        &self.0.nested
    }

    pub(crate) fn find_action(&self, name: &[u8]) -> Option<u16> {
        self.0.actions.find(name)
    }

    pub(crate) fn action_at(&self, index: u16) -> &Action {
        self.0.actions.at(index)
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

    pub(crate) fn supersede(&self, successor: &Self) {
        let revision = self.latest().0.revision.load(Ordering::Relaxed);
        successor.0.revision.fetch_max(revision.saturating_add(1), Ordering::Relaxed);
        *self.successor() = Some(successor.clone());
        self.0.has_successor.store(true, Ordering::Release);
    }

    fn successor(&self) -> MutexGuard<'_, Option<Self>> {
        self.0.successor.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A hash of all that playback depends on. Repacking the art does not change it.
    pub(crate) fn fingerprint(&self) -> u64 {
        let of_nested = |(nested, timeline): (&Nested, usize)| {
            let is_retimed = nested.animation.rig().is_some_and(|rig| rig.speed() != nested.speed);
            match self.actions_of(timeline).filter(|_| is_retimed) {
                Some(retimed) => fingerprint(retimed.all(), []),
                None => nested.animation.fingerprint(),
            }
        };
        *self.0.fingerprint.get_or_init(|| fingerprint(self.actions(), self.0.nested.iter().zip(1..).map(of_nested)))
    }
}
