//! What Celfray knows of the editor's node classes.

use crate::definition::RigDef;
use crate::{Node, NodeRole, Vec2, limits};

/// What the first file that a node names is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shows {
    Nothing,
    Image,
    /// Another scene.
    Nested,
    /// Something that only the host can play.
    File,
}

pub(super) fn classify(class: &str) -> (NodeRole, Shows) {
    match class {
        "Sprite" => (NodeRole::Sprite, Shows::Image),
        "ImageView" | "Button" | "TextButton" | "CheckBox" | "LoadingBar" | "Slider" => {
            (NodeRole::Widget, Shows::Image)
        }
        "Panel" | "Layout" | "PageView" | "ScrollView" | "ListView" | "DragPanel" => (NodeRole::Panel, Shows::Image),
        "Text" | "Label" | "TextArea" | "TextField" | "TextBMFont" | "LabelBMFont" | "TextAtlas" | "LabelAtlas"
        | "TabControl" => (NodeRole::Widget, Shows::Nothing),
        "BoneNode" => (NodeRole::Bone, Shows::Nothing),
        "SkeletonNode" => (NodeRole::Skeleton, Shows::Nothing),
        "ProjectNode" | "SubGraph" => (NodeRole::Plain, Shows::Nested),
        "Particle" | "GameMap" | "TMXTiledMap" | "SimpleAudio" | "ArmatureNode" => (NodeRole::Plain, Shows::File),
        _ => (NodeRole::Plain, Shows::Nothing),
    }
}

/// The engine does not apply an anchor of one half to what is not a widget, so that keeps its class's own.
pub(super) fn applied_anchor(role: NodeRole, stated: Vec2) -> Vec2 {
    let keeps_corner = matches!(role, NodeRole::Plain | NodeRole::Bone | NodeRole::Skeleton);
    if keeps_corner && stated == Vec2::HALF { Vec2::ZERO } else { stated }
}

/// Appends a node and gives its index, or says why it cannot be.
pub(super) fn add_node(rig: &mut RigDef, node: Node) -> Result<u16, String> {
    if rig.nodes.len() >= limits::NODES {
        return Err(format!("there are more than {} nodes", limits::NODES));
    }
    if !node.rest.is_finite() || !node.size.is_finite() {
        return Err(format!("node `{}` has a value that is not a number", node.name));
    }
    rig.nodes.push(node);
    Ok(rig.nodes.len() as u16 - 1)
}
