//! The animated values of one node or bone.

use super::geometry::{Affine, BlendFunc, Color, Vec2};

/// A node's own values, as a cocos2d-x node has them. Nothing here is inherited.
// The C ABI lends these as they are, so a new field goes at the end.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct NodePose {
    /// From the bottom left of its parent.
    pub position: Vec2,
    /// About its anchor.
    pub scale: Vec2,
    /// Clockwise degrees of its y axis (`x`) and of its x axis (`y`): the engine's rotation skew.
    pub rotation: Vec2,
    /// The engine's plain skew, in degrees. Only early JSON files have it.
    pub skew: Vec2,
    /// 0 to 1 across its size.
    pub anchor: Vec2,
    /// Its colour and opacity.
    pub color: Color,
    /// Orders it among its siblings; a bone, among all bones.
    pub z: i32,
    /// Index into [`Rig::images`](crate::Rig::images), or [`NodePose::NO_IMAGE`].
    pub image: u32,
    /// How its image is blended, if that has premultiplied alpha.
    pub blend: BlendFunc,
    /// A hidden node hides its children.
    pub visible: bool,
}

impl NodePose {
    /// The node shows nothing itself.
    pub const NO_IMAGE: u32 = u32::MAX;

    pub(crate) const PLAIN: Self = Self {
        position: Vec2::ZERO,
        scale: Vec2::ONE,
        rotation: Vec2::ZERO,
        skew: Vec2::ZERO,
        anchor: Vec2::ZERO,
        color: Color::WHITE,
        z: 0,
        image: Self::NO_IMAGE,
        blend: BlendFunc::PREMULTIPLIED,
        visible: true,
    };

    /// From its own space, with its anchor as origin, to its parent's.
    pub(crate) fn transform(&self) -> Affine {
        let placed = Affine::place_skewed(self.position, self.scale, self.rotation);
        if self.skew == Vec2::ZERO {
            return placed;
        }
        placed * Affine { b: self.skew.y.to_radians().tan(), c: self.skew.x.to_radians().tan(), ..Affine::IDENTITY }
    }

    /// The values in which it differs from `other`.
    pub(crate) fn differences(&self, other: &Self) -> Properties {
        let rgb = |color: Color| (color.r, color.g, color.b);
        let compared = [
            (Properties::POSITION, self.position != other.position),
            (Properties::SCALE, self.scale != other.scale),
            (Properties::ROTATION, self.rotation != other.rotation),
            (Properties::SKEW, self.skew != other.skew),
            (Properties::ANCHOR, self.anchor != other.anchor),
            (Properties::COLOR, rgb(self.color) != rgb(other.color)),
            (Properties::OPACITY, self.color.a != other.color.a),
            (Properties::Z, self.z != other.z),
            (Properties::IMAGE, self.image != other.image),
            (Properties::BLEND, self.blend != other.blend),
            (Properties::VISIBLE, self.visible != other.visible),
        ];
        compared.into_iter().filter(|&(_, differs)| differs).map(|(property, _)| property).collect()
    }

    pub(crate) fn is_finite(&self) -> bool {
        [self.position, self.scale, self.rotation, self.skew, self.anchor].iter().all(|pair| pair.is_finite())
    }
}

bitflags::bitflags! {
    /// A set of a [`NodePose`]'s values.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    #[repr(transparent)]
    pub struct Properties: u32 {
        /// Its position.
        const POSITION = 1;
        /// Its scale.
        const SCALE = 1 << 1;
        /// Its rotation.
        const ROTATION = 1 << 2;
        /// Its skew.
        const SKEW = 1 << 3;
        /// Its anchor.
        const ANCHOR = 1 << 4;
        /// Red, green and blue.
        const COLOR = 1 << 5;
        /// Its colour's alpha.
        const OPACITY = 1 << 6;
        /// Its z.
        const Z = 1 << 7;
        /// Its image.
        const IMAGE = 1 << 8;
        /// Its blend.
        const BLEND = 1 << 9;
        /// Whether it is visible.
        const VISIBLE = 1 << 10;
    }
}

impl Properties {
    /// Those that jump from key to key.
    pub(crate) const HELD: Self = Self::Z.union(Self::IMAGE).union(Self::BLEND).union(Self::VISIBLE);
}
