//! A compiled node tree, with every nested file grafted in.

use std::ops::Range;
use std::sync::Arc;

use super::action_list::ActionList;
use super::motion::{Cue, Motion};
use crate::definition::skeleton::Skeleton;
use crate::{ArmatureData, Error, ErrorKind, Name, Node, NodeRole, Result, RigKind, Skin};

/// The nodes of a Cocos Studio scene, layout or armature or of a skeleton, and the keys that move them.
#[derive(Debug, Default)]
pub struct Rig {
    pub(super) kind: RigKind,
    pub(super) format: Name,
    pub(super) nodes: Vec<Node>,
    pub(super) images: Vec<Image>,
    /// Its own first, then the nested ones, each before those nested in it.
    pub(crate) timelines: Vec<Timeline>,
    /// Every node, each after its parent.
    pub(crate) order: Vec<u16>,
    pub(crate) links: Vec<Link>,
    /// The nodes that each node draws, in one list that [`Link::members`] cuts up.
    pub(crate) members: Vec<u16>,
    pub(crate) cursor_count: usize,
    pub(super) duration: i32,
    pub(super) speed: f32,
    pub(super) armature: Option<Arc<ArmatureData>>,
    /// The node of each of the armature's own bones.
    pub(super) bone_nodes: Vec<u16>,
}

/// Something that a node can show.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Image {
    /// The frame name or the path that the file gives.
    pub name: Name,
    /// Index into [`Animation::sprites`](crate::Animation::sprites); none if the picture is missing, and for particles.
    pub sprite: Option<u32>,
    /// Whether `name` is a particle file, which the host has to play.
    pub is_particles: bool,
    /// How it hangs on an armature's bone.
    pub skin: Option<Skin>,
    /// For an image from another animation, the manager's number for the sprites that `sprite` then indexes.
    pub(crate) table: Option<u16>,
}

/// A node's place in the order of drawing.
#[derive(Debug, Clone)]
pub(crate) struct Link {
    /// The node that draws it: its parent or, for a bone, its skeleton or armature.
    pub container: u16,
    pub members: Range<u16>,
    /// Decides between members of equal z.
    pub rank: u32,
}

/// Keys that run on one clock.
#[derive(Debug, Clone)]
pub(crate) struct Timeline {
    /// The root of the nodes that it moves.
    pub node: u16,
    /// The timeline that it is nested in; 0 for the first.
    pub parent: usize,
    /// How many of the timelines after it are nested in it.
    pub descendants: usize,
    pub motions: Vec<Motion>,
    pub first_cursor: usize,
    /// What a nested timeline's clock plays, at the speed that it is nested with. The first timeline has none.
    pub actions: Option<Arc<ActionList>>,
    pub(super) skeleton: Option<Arc<Skeleton>>,
}

impl Timeline {
    /// Without the feature this is a constant, so that the linker drops all that poses skeletons.
    #[inline]
    pub fn skeleton(&self) -> Option<&Skeleton> {
        self.skeleton.as_deref().filter(|_| cfg!(feature = "skeletons"))
    }
}

impl Rig {
    /// The default action of a scene, which plays its whole timeline, and of a layout, which shows it as drawn.
    pub const WHOLE: &str = crate::definition::MotionDef::WHOLE;

    /// What it came from.
    pub fn kind(&self) -> RigKind {
        self.kind
    }

    /// Its file's format in words, as [`Document::format`](crate::Document::format) has it.
    pub fn format(&self) -> &Name {
        &self.format
    }

    /// Its nodes, each after its parent; the first is the root. A scene's are depth first, in file order.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// What [`NodePose::image`](crate::NodePose::image) indexes.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// What the file of an armature states.
    pub fn armature(&self) -> Option<&ArmatureData> {
        self.armature.as_deref()
    }

    /// The node of each of [`ArmatureData::bones`], in rising order.
    pub fn bone_nodes(&self) -> &[u16] {
        &self.bone_nodes
    }

    #[inline]
    pub(crate) fn skeleton(&self) -> Option<&Skeleton> {
        self.timelines.first()?.skeleton()
    }

    /// The names of a skeleton's skins, the default one first.
    pub fn skins(&self) -> impl Iterator<Item = &Name> {
        self.skeleton().into_iter().flat_map(|skeleton| &skeleton.skins).map(|skin| &skin.name)
    }

    /// The names of a skeleton's IKs.
    pub fn iks(&self) -> impl Iterator<Item = &Name> {
        self.skeleton().into_iter().flat_map(|skeleton| &skeleton.iks).map(|ik| &ik.name)
    }

    /// The nodes of a skeleton's own bones, and those of its own slots. Both are empty for other trees.
    pub fn bones_and_slots(&self) -> [Range<u16>; 2] {
        self.skeleton().map_or([0..0, 0..0], |skeleton| {
            [1..skeleton.slot_node(0), skeleton.slot_node(0)..skeleton.slot_node(skeleton.slots.len() as u16)]
        })
    }

    /// The last frame of a scene's timeline, as its file states it.
    pub fn duration(&self) -> i32 {
        self.duration
    }

    /// The speed that a scene's file states: 1 is 60 frames a second. Its frames' lengths include it.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// How many frames its file gives `action`. One of none still has a frame, which shows its first keys.
    pub fn stated_frames(&self, action: &crate::Action) -> usize {
        let is_empty = self.timelines[0].motions.get(usize::from(action.motion)).is_some_and(|motion| motion.is_empty);
        if is_empty { 0 } else { action.range().len() }
    }

    /// The cues that `action` can give, by node and then by frame.
    pub fn cues(&self, action: &crate::Action) -> impl Iterator<Item = &Cue> {
        let tracks = self.timelines[0].motions.get(usize::from(action.motion)).map_or(&[][..], |motion| &motion.cues);
        tracks.iter().flat_map(|track| track.cues.iter())
    }

    /// The first node called `name`. `arm/hand` is the first `hand` whose parent is an `arm`.
    ///
    /// # Errors
    /// If there is none; the message gives the nearest name.
    pub fn node_index(&self, name: impl AsRef<[u8]>) -> Result<u16> {
        let name = name.as_ref();
        let fits_path = |node: &Node| {
            let mut line = std::iter::successors(Some(node), |node| self.nodes.get(usize::from(node.parent?)));
            name.rsplit(|&byte| byte == b'/').all(|part| line.next().is_some_and(|node| node.name.matches(part)))
        };
        let named = self.nodes.iter().position(|node| node.name.matches(name));
        named.or_else(|| self.nodes.iter().position(fits_path)).map(|index| index as u16).ok_or_else(|| {
            let name = Name::from_bytes(name);
            let hint = celfray_text::suggestion(name.as_str(), self.nodes.iter().map(|node| node.name.as_str()));
            Error::new(ErrorKind::NotFound, format_args!("there is no node `{name}`{hint}"))
        })
    }

    /// The slot on a skeleton's bone that has its name. The editor makes one for each picture.
    pub(crate) fn namesake_slot(&self, bone: u16) -> Option<u16> {
        let name = &self.nodes.get(usize::from(bone)).filter(|node| node.role == NodeRole::SkeletonBone)?.name;
        let is_wanted = |node: &Node| node.role == NodeRole::Slot && node.parent == Some(bone) && node.name == *name;
        self.nodes.iter().position(is_wanted).map(|slot| slot as u16)
    }

    /// The nested timeline whose root is `node`.
    pub(crate) fn timeline_at(&self, node: u16) -> Option<usize> {
        self.timelines[1..].binary_search_by_key(&node, |timeline| timeline.node).ok().map(|index| index + 1)
    }

    /// The timelines nested directly in `timeline`.
    pub(crate) fn children(&self, timeline: usize) -> impl Iterator<Item = usize> {
        let end = timeline + self.timelines[timeline].descendants;
        let within = move |child: usize| (child <= end).then_some(child);
        std::iter::successors(within(timeline + 1), move |&child| within(child + self.timelines[child].descendants + 1))
    }

    /// The timeline nested directly in `timeline` that is `descendant`, or has it nested in it.
    pub(crate) fn child_leading_to(&self, timeline: usize, descendant: usize) -> usize {
        let outward = std::iter::successors(Some(descendant), |&inner| Some(self.timelines[inner].parent));
        outward.take_while(|&inner| inner != timeline).last().unwrap_or(descendant)
    }

    /// The actions that a nested timeline's clock plays.
    pub(crate) fn nested_actions(&self, timeline: usize) -> &ActionList {
        self.timelines[timeline].actions.as_ref().expect("only the first timeline is not nested")
    }
}
