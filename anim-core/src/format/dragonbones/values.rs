//! What all parts of a DragonBones file share: its small values, and the room that it may take.

use std::cell::{Cell, RefCell};

use celfray_text::{Fault, Node};

use super::binary::Arrays;
use crate::definition::skeleton::BoneValues;
use crate::format::reading::{Reading, pair};
use crate::{Affine, Vec2, limits};

pub(super) struct File<'a> {
    pub reading: &'a Reading<'a>,
    /// Those of a binary file.
    pub arrays: Option<Arrays<'a>>,
    numbers_left: Cell<usize>,
    warned: RefCell<foldhash::HashSet<String>>,
}

impl<'a> File<'a> {
    pub fn new(reading: &'a Reading<'a>, arrays: Option<Arrays<'a>>) -> Self {
        Self { reading, arrays, numbers_left: limits::SKELETON_NUMBERS.into(), warned: RefCell::default() }
    }

    /// Call it before making something whose size the file's own does not bound.
    pub fn spend(&self, node: &Node<'_>, numbers: usize) -> Result<(), Fault> {
        let limit = limits::SKELETON_NUMBERS;
        let left = self.numbers_left.get().checked_sub(numbers);
        self.numbers_left.set(
            left.ok_or_else(|| node.fault(format_args!("its keys and meshes come to more than {limit} numbers")))?,
        );
        Ok(())
    }

    /// Warns once of each thing.
    pub fn not_played(&self, node: &Node<'_>, what: impl Into<String>) {
        let what = what.into();
        if self.warned.borrow_mut().insert(what.clone()) {
            self.reading.warn(node, format_args!("Celfray does not play {what}"));
        }
    }

    /// From multipliers in percent and offsets, each as red, green, blue and opacity.
    pub fn color_of(&self, node: &Node<'_>, percents: [f32; 4], offsets: [f32; 4]) -> [f32; 4] {
        if offsets != [0.0; 4] {
            self.not_played(node, "colour offsets");
        }
        percents.map(|percent| percent * 2.55)
    }

    pub fn color(&self, node: Option<&Node<'_>>) -> Result<[f32; 4], Fault> {
        let Some(node) = node else { return Ok([255.0; 4]) };
        let four = |[r, g, b, a]: [&str; 4], usual: f32| {
            Ok::<_, Fault>([
                node.field_or(r, usual)?,
                node.field_or(g, usual)?,
                node.field_or(b, usual)?,
                node.field_or(a, usual)?,
            ])
        };
        Ok(self.color_of(node, four(["rM", "gM", "bM", "aM"], 100.0)?, four(["rO", "gO", "bO", "aO"], 0.0)?))
    }
}

/// The same angle, above -180 and up to 180.
pub(super) fn shortest(degrees: f32) -> f32 {
    180.0 - (180.0 - degrees).rem_euclid(360.0)
}

pub(super) fn transform(owner: &Node<'_>) -> Result<BoneValues, Fault> {
    let Some(node) = owner.get("transform") else { return Ok([[0.0; 2], [0.0; 2], [1.0; 2]]) };
    let angle = |key| node.field_or(key, 0.0).map(shortest);
    let turn = if node.get("rotate").or(node.get("skew")).is_some() {
        [angle("rotate")?, angle("skew")?]
    } else {
        [angle("skY")?, angle("skX")? - angle("skY")?]
    };
    let (position, scale) = (pair(node, ["x", "y"], 0.0)?, pair(node, ["scX", "scY"], 1.0)?);
    Ok([[position.x, 0.0 - position.y], turn, [scale.x, scale.y]])
}

pub(super) fn matrix([[x, y], [rotation, skew], [scale_x, scale_y]]: BoneValues) -> Affine {
    Affine::place_skewed(Vec2::new(x, y), Vec2::new(scale_x, scale_y), Vec2::new(rotation + skew, rotation))
}

pub(super) fn numbers(node: &Node<'_>, key: &str) -> Result<Vec<f32>, Fault> {
    node.list(key)?.iter().map(Node::parse).collect()
}

/// Pairs of numbers with y down, as points with y up.
pub(super) fn points(numbers: &[f32]) -> impl ExactSizeIterator<Item = Vec2> {
    numbers.as_chunks().0.iter().map(|&[x, y]| Vec2::new(x, 0.0 - y))
}

/// A field that is one of `names` in any case, or the index of one. What it is otherwise comes back as it stands.
pub(super) fn word(node: &Node<'_>, key: &str, names: &[&str]) -> Result<String, Fault> {
    let stated = node.field_or(key, String::from("0"))?;
    Ok(stated.parse().ok().and_then(|index: usize| names.get(index)).map_or(stated.to_lowercase(), |&name| name.into()))
}
