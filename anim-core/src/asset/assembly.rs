//! Puts a [`RigDef`] and the trees that it nests together into one [`Rig`].

use std::sync::Arc;

use foldhash::HashMap;

use super::action_list::ActionList;
use super::animation::Nested;
use super::linking::link;
use super::motion::{Motion, Track};
use super::pacing;
use super::rig::{Image, Rig, Timeline};
use super::sprites::{SPRITE_BYTES, SpriteTableBuilder};
use crate::basics::budget::Budget;
use crate::basics::name::NameIndex;
use crate::definition::skeleton::SkeletonMotion;
use crate::definition::{ImageDef, ImageSource, MotionDef, NestedDef, Pace, Reference, RigDef};
use crate::{
    Action, Animation, Ending, Error, Frame, Node, NodePose, NodeRole, Properties, Result, RigKind, Sprite, Vec2,
    limits,
};

/// With its place in the index of names.
const ACTION_BYTES: usize = 2 * size_of::<Action>();
/// With the list that holds it.
const MARKER_BYTES: usize = 2 * size_of::<crate::Marker>();

/// Finds what a node tree names. Whatever is missing is warned of, and left out.
pub(crate) trait Surroundings {
    fn image(&mut self, image: &ImageDef, kind: RigKind) -> Option<Sprite>;
    fn scene(&mut self, file: &Reference, kind: RigKind) -> Option<Animation>;
    fn warn(&mut self, warning: Error);
}

/// Compiles every tree of one file, in the file's order.
pub(crate) fn compile_rigs(
    path: &str,
    rigs: &[RigDef],
    around: &mut dyn Surroundings,
    budget: &mut Budget,
) -> Result<Vec<Animation>> {
    let mut by_name = NameIndex::default();
    for (index, rig) in rigs.iter().enumerate() {
        by_name.add(&rig.name, index);
    }
    let mut file = File { path, rigs, around, by_name, compiled: vec![None; rigs.len()], budget };
    (0..rigs.len()).map(|index| file.compile(index, &mut Vec::new())).collect()
}

struct File<'a> {
    path: &'a str,
    rigs: &'a [RigDef],
    around: &'a mut dyn Surroundings,
    by_name: NameIndex,
    compiled: Vec<Option<Animation>>,
    budget: &'a mut Budget,
}

/// One tree in the making.
#[derive(Default)]
struct Assembly {
    rig: Rig,
    nested: Vec<Nested>,
    sprites: SpriteTableBuilder,
    /// Where the images of each nested animation start, by its address.
    first_images: HashMap<usize, u32>,
    /// The actions of a nested animation at another speed, by its address and the bits of that speed.
    retimed: HashMap<(usize, u32), Arc<ActionList>>,
}

impl File<'_> {
    fn compile(&mut self, index: usize, waiting: &mut Vec<usize>) -> Result<Animation> {
        if let Some(done) = &self.compiled[index] {
            return Ok(done.clone());
        }
        let definition = &self.rigs[index];
        if waiting.contains(&index) || waiting.len() >= limits::NESTED_FILES {
            let cause = format_args!(
                "armature `{}` nests itself, or lies more than {} deep",
                definition.name,
                limits::NESTED_FILES
            );
            return Err(Error::malformed(cause));
        }
        waiting.push(index);
        let mut assembly = Assembly::default();
        let placed = self.add_nodes(definition, &mut assembly, waiting)?;
        waiting.pop();
        let actions = self.add_motions(definition, &mut assembly.rig, &placed)?;
        assembly.rig.order = (0..assembly.rig.nodes.len() as u16).collect();
        link(&mut assembly.rig)?;

        let path = if index == 0 { self.path.to_owned() } else { format!("{}#{}", self.path, definition.name) };
        let actions = ActionList::new(path.into(), actions);
        let animation =
            Animation::of_tree(definition.name.clone(), actions, assembly.sprites.table, assembly.rig, assembly.nested);
        Ok(self.compiled[index].insert(animation).clone())
    }

    /// Returns the index that each of the definition's nodes gets.
    fn add_nodes(
        &mut self,
        definition: &RigDef,
        assembly: &mut Assembly,
        waiting: &mut Vec<usize>,
    ) -> Result<Vec<u16>> {
        assembly.rig.kind = definition.kind;
        assembly.rig.format = definition.format.clone();
        assembly.rig.timelines.push(Timeline {
            node: 0,
            parent: 0,
            descendants: 0,
            motions: Vec::new(),
            first_cursor: 0,
            actions: None,
            skeleton: definition.skeleton.clone(),
        });
        for image in &definition.images {
            let is_particles = image.source == ImageSource::Particles;
            let is_picture = matches!(image.source, ImageSource::File | ImageSource::Atlas);
            let sprite = is_picture.then(|| self.around.image(image, definition.kind)).flatten();
            let mut skin = image.skin.clone();
            if let Some((skin, scale)) = skin.as_mut().zip(sprite.as_ref().and_then(|sprite| sprite.texture.scale)) {
                skin.transform = skin.transform.after_scale_and_move(Vec2::ONE * scale.recip(), Vec2::ZERO);
            }
            let sprite = sprite.map(|sprite| assembly.sprites.add(sprite));
            assembly.rig.images.push(Image { name: image.name.clone(), sprite, is_particles, skin, table: None });
        }
        let mut placed = Vec::<u16>::with_capacity(definition.nodes.len());
        let mut nested = definition.nested.iter().peekable();
        assembly.rig.nodes.reserve(definition.nodes.len());
        for (node, index) in definition.nodes.iter().zip(0..) {
            placed.push(assembly.rig.nodes.len() as u16);
            assembly
                .rig
                .nodes
                .push(Node { parent: node.parent.map(|parent| placed[usize::from(parent)]), ..node.clone() });
            if let Some(wanted) =
                nested.next_if(|nested| nested.node == index).filter(|nested| !nested.source.path.is_empty())
            {
                assembly.rig.nodes[usize::from(placed[usize::from(index)])].file =
                    Some(wanted.source.path.as_str().into());
                if let Some(animation) = self.find_nested(wanted, definition.kind, waiting)? {
                    assembly.graft(&animation, wanted.speed, self.budget)?;
                }
            }
            if assembly.rig.nodes.len() > limits::NODES {
                return Err(Error::malformed(format_args!(
                    "with all it nests, it has more than {} nodes",
                    limits::NODES
                )));
            }
        }
        assembly.rig.timelines[0].descendants = assembly.rig.timelines.len() - 1;
        assembly.rig.armature = definition.armature.clone();
        let bones = definition.nodes.iter().zip(&placed).filter(|(node, _)| node.role == NodeRole::Joint);
        assembly.rig.bone_nodes = bones.map(|(_, &node)| node).collect();
        Ok(placed)
    }

    fn find_nested(
        &mut self,
        wanted: &NestedDef,
        kind: RigKind,
        waiting: &mut Vec<usize>,
    ) -> Result<Option<Animation>> {
        if !kind.is_named() {
            return Ok(self.around.scene(&wanted.source, kind));
        }
        let found = self.by_name.get(wanted.source.path.as_bytes());
        if found.is_none() {
            let cause = format_args!("there is no armature `{}` in this file to nest", wanted.source.path);
            self.around.warn(Error::malformed(cause).at_line(wanted.source.line));
        }
        found.map(|index| self.compile(index, waiting)).transpose()
    }

    fn add_motions(&mut self, definition: &RigDef, rig: &mut Rig, placed: &[u16]) -> Result<Vec<Action>> {
        // An armature's keys name its own bones. A scene's find the last node with their tag, nested or not.
        let by_tag: HashMap<i32, u16> = match definition.kind {
            RigKind::Armature | RigKind::Skeleton => (0..).zip(placed.iter().copied()).collect(),
            _ => rig.nodes.iter().map(|node| node.action_tag).zip(0..).collect(),
        };
        let bind = |tag| by_tag.get(&tag).copied();
        // The default action of a layout is the layout as it was drawn.
        let at_rest =
            (definition.kind == RigKind::Layout || definition.motions.is_empty()).then(|| MotionDef::timeline(0, 1.0));
        let (mut actions, mut driven) = (Vec::<Action>::new(), vec![Properties::empty(); rig.nodes.len()]);
        for (motion, number) in at_rest.iter().chain(&definition.motions).zip(0..=u16::MAX) {
            self.budget.spend(pacing::frame_count(motion)?, size_of::<Frame>())?;
            self.budget.spend(1 + motion.clips.len(), ACTION_BYTES)?;
            self.budget.spend(rig.nodes.len(), size_of::<Track>())?;
            actions.append(&mut pacing::actions(motion, number, bind)?);
            if let Pace::Stepped(speed) = motion.pace {
                rig.duration = motion.last_frame;
                rig.speed = speed;
            }
            let mut motion = Motion::compile(motion, rig, bind)?;
            motion.spans_passes |= rig
                .skeleton()
                .and_then(|skeleton| skeleton.motions.get(usize::from(number)))
                .is_some_and(SkeletonMotion::has_own_pace);
            motion.tracks.iter().for_each(|track| driven[usize::from(track.node)] |= track.property);
            rig.timelines[0].motions.push(motion);
        }
        // Where an outer and a nested timeline drive one value, the outer wins.
        for motion in rig.timelines[1..].iter_mut().flat_map(|timeline| &mut timeline.motions) {
            motion.retain(|track| !driven[usize::from(track.node)].contains(track.property));
        }
        for timeline in &mut rig.timelines {
            timeline.first_cursor = rig.cursor_count;
            rig.cursor_count += timeline.motions.iter().map(|motion| motion.varying).max().unwrap_or(0);
        }
        if actions.len() > limits::ACTIONS_PER_ANIMATION {
            return Err(Error::malformed(format_args!(
                "there are more than {} actions",
                limits::ACTIONS_PER_ANIMATION
            )));
        }
        // Of two actions with one name, the first stays.
        let mut names = foldhash::HashSet::default();
        actions.retain(|action| names.insert(action.name.clone()));
        if definition.motions.iter().any(|motion| motion.next.is_some()) {
            self.link_next_actions(definition, &mut actions)?;
        }
        Ok(actions)
    }

    fn link_next_actions(&mut self, definition: &RigDef, actions: &mut [Action]) -> Result<()> {
        let by_name: HashMap<_, u16> = actions.iter().map(|action| action.name.clone()).zip(0..).collect();
        for action in actions.iter_mut() {
            let Some(next) = &definition.motions[usize::from(action.motion)].next else { continue };
            action.next = by_name.get(next).copied();
            if action.next.is_some() {
                action.mode = crate::Mode { ending: Ending::Next, ..crate::Mode::ONCE };
            } else {
                self.around.warn(Error::malformed(format_args!(
                    "`{}` leads to `{next}`, but there is no such action",
                    action.name
                )));
            }
        }
        super::clips::measure_cycles(actions).map_err(|_| Error::malformed("its actions lead to each other in no time"))
    }
}

/// What one more copy of `rig` takes. Copies share their keys and images.
fn bytes_of_copy(rig: &Rig) -> usize {
    let motions = rig.timelines.iter().flat_map(|timeline| &timeline.motions);
    let of_motion = |motion: &Motion| size_of::<Motion>() + size_of_val(&*motion.tracks) + size_of_val(&*motion.cues);
    size_of_val(&*rig.nodes) + motions.map(of_motion).sum::<usize>()
}

impl Assembly {
    /// Makes the last node stand for the root of `animation`, whose other nodes follow it.
    fn graft(&mut self, animation: &Animation, speed: Option<f32>, budget: &mut Budget) -> Result<()> {
        let Some(inner) = animation.rig() else { return Ok(()) };
        budget.spend(1, bytes_of_copy(inner))?;
        if !self.first_images.contains_key(&animation.address()) {
            budget.spend(inner.images.len(), size_of::<Image>() + SPRITE_BYTES)?;
        }
        let first_image = *self.first_images.entry(animation.address()).or_insert_with(|| {
            let first = self.rig.images.len() as u32;
            for image in &inner.images {
                let sprite = image.sprite.map(|sprite| self.sprites.add(animation.sprites()[sprite as usize].clone()));
                self.rig.images.push(Image { sprite, ..image.clone() });
            }
            first
        });
        let root = self.rig.nodes.len() - 1;
        // Numbers that wrap belong to a tree with too many nodes, which is refused next.
        let moved = |node: u16| node.wrapping_add(root as u16);
        let copy = |node: &Node| {
            let rest = NodePose { image: node.rest.image.saturating_add(first_image), ..node.rest };
            let own_image = node.first_image.map(|image| image + first_image);
            Node { parent: node.parent.map(moved), rest, first_image: own_image, ..node.clone() }
        };
        let stand_in = &mut self.rig.nodes[root];
        let inner_root = copy(&inner.nodes[0]);
        stand_in.role = inner_root.role;
        stand_in.rest.blend = inner_root.rest.blend;
        stand_in.rest.image = inner_root.rest.image;
        self.rig.nodes.extend(inner.nodes[1..].iter().map(copy));

        let speed = speed.filter(|_| inner.kind == RigKind::Timeline).unwrap_or(inner.speed);
        let actions = self.actions_at(animation, speed, budget)?;
        self.nested.push(Nested { animation: animation.clone(), speed });
        self.nested.extend_from_slice(animation.all_nested());
        let first_timeline = self.rig.timelines.len();
        for mut timeline in inner.timelines.iter().cloned() {
            timeline.parent = if timeline.actions.is_some() { first_timeline + timeline.parent } else { 0 };
            timeline.node = moved(timeline.node);
            timeline.actions.get_or_insert_with(|| actions.clone());
            for motion in &mut timeline.motions {
                // The stand-in has taken its root's action tag away.
                motion.retain(|track| track.node != 0);
                motion.tracks.iter_mut().for_each(|track| track.node = moved(track.node));
                motion.first_image += first_image;
            }
            self.rig.timelines.push(timeline);
        }
        Ok(())
    }

    fn actions_at(&mut self, nested: &Animation, speed: f32, budget: &mut Budget) -> Result<Arc<ActionList>> {
        if nested.rig().is_some_and(|rig| rig.speed == speed) {
            return Ok(nested.action_list().clone());
        }
        let key = (nested.address(), speed.to_bits());
        if let Some(known) = self.retimed.get(&key) {
            return Ok(known.clone());
        }
        let frames = nested.action_at(0).frames();
        budget.spend(nested.actions().len(), ACTION_BYTES)?;
        budget.spend(frames.len(), size_of::<Frame>())?;
        budget.spend(frames.iter().map(|frame| frame.markers().len()).sum(), MARKER_BYTES)?;
        Ok(self.retimed.entry(key).or_insert(pacing::retimed(nested.action_list(), speed).into()).clone())
    }
}
