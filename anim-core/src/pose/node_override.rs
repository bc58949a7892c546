//! What a host sets on one node of one instance, over its keys.

use crate::{Animation, BlendFunc, Color, Name, NodePose, Vec2};

/// What a node shows in place of what its keys choose.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Display {
    /// No picture. Its children still show.
    Nothing,
    /// One of the instance's own [images](crate::Rig::images) or, for a part, [sprites](Animation::sprites).
    Own(u32),
    /// The image, the first frame of the action, or else the sprite of that name in any animation.
    From(Animation, Name),
}

impl PartialEq for Display {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nothing, Self::Nothing) => true,
            (Self::Own(ours), Self::Own(theirs)) => ours == theirs,
            (Self::From(ours, name), Self::From(theirs, their_name)) => ours.is(theirs) && name == their_name,
            _ => false,
        }
    }
}

/// Changes to one node or named part; see [`Manager::set_override`](crate::Manager::set_override). The default changes
/// nothing.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct NodeOverride {
    /// In place of its picture, or of the armature that is nested on it.
    pub display: Option<Display>,
    /// A hidden node hides its children.
    pub visible: Option<bool>,
    /// Added to its position.
    pub position: Vec2,
    /// Multiplies its scale.
    pub scale: Vec2,
    /// Added to its [rotation](NodePose::rotation). For a plain turn, give both the same degrees.
    pub rotation: Vec2,
    /// Whether `position`, `scale` and `rotation` stand alone, so that its keys no longer move it.
    pub replaces_keys: bool,
    /// In place of its z. It then comes last among its equals.
    pub z: Option<i32>,
    /// Multiplies its colour and opacity.
    pub tint: Color,
    /// In place of its blend.
    pub blend: Option<BlendFunc>,
}

impl Default for NodeOverride {
    fn default() -> Self {
        Self::NONE
    }
}

impl NodeOverride {
    pub(crate) const NONE: Self = Self {
        display: None,
        visible: None,
        position: Vec2::ZERO,
        scale: Vec2::ONE,
        rotation: Vec2::ZERO,
        replaces_keys: false,
        z: None,
        tint: Color::WHITE,
        blend: None,
    };

    /// Shows `display`.
    pub fn showing(display: Display) -> Self {
        Self { display: Some(display), ..Self::NONE }
    }

    /// Hides the node and its children.
    pub fn hidden() -> Self {
        Self { visible: Some(false), ..Self::NONE }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.position.is_finite() && self.scale.is_finite() && self.rotation.is_finite()
    }

    /// The animation and the name of a picture from elsewhere.
    pub(crate) fn source(&self) -> Option<(&Animation, &Name)> {
        if let Some(Display::From(animation, name)) = &self.display { Some((animation, name)) } else { None }
    }

    /// All but its display, over `keyed`.
    pub(crate) fn over(&self, keyed: &NodePose) -> NodePose {
        let base = if self.replaces_keys { &NodePose::PLAIN } else { keyed };
        NodePose {
            position: base.position + self.position,
            scale: base.scale * self.scale,
            rotation: base.rotation + self.rotation,
            color: keyed.color * self.tint,
            z: self.z.unwrap_or(keyed.z),
            blend: self.blend.unwrap_or(keyed.blend),
            visible: self.visible.unwrap_or(keyed.visible),
            ..*keyed
        }
    }
}
