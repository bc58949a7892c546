//! One armature of a DragonBones file, into a rig and its skeleton.

use celfray_text::{Fault, Node, suggestion};
use foldhash::{HashMap, HashSet};

use super::displays::{MeshSource, NestedDisplay};
use super::motion::file_actions;
use super::values::{File, word};
use crate::definition::RigDef;
use crate::definition::skeleton::{Skeleton, Slot, SlotValues};
use crate::{BlendFunc, NodeRole, RigKind, limits};

pub(super) struct Armature<'a> {
    pub file: &'a File<'a>,
    /// The names of the file's armatures.
    pub armatures: &'a HashSet<String>,
    pub rig: RigDef,
    pub skeleton: Skeleton,
    pub bones: HashMap<String, u16>,
    pub slots: HashMap<String, u16>,
    pub iks: HashMap<String, u16>,
    /// Our number for each bone, in the file's order.
    pub file_bones: Vec<u16>,
    /// One for each of the skeleton's meshes.
    pub mesh_sources: Vec<MeshSource>,
    /// By skin, slot and display.
    pub meshes: HashMap<(String, u16, String), u32>,
    pub nested: Vec<NestedDisplay>,
}

const BLENDS: [&str; 14] = [
    "normal",
    "add",
    "alpha",
    "darken",
    "difference",
    "erase",
    "hardlight",
    "invert",
    "layer",
    "lighten",
    "multiply",
    "overlay",
    "screen",
    "subtract",
];

impl<'a> Armature<'a> {
    pub fn read(
        file: &'a File<'a>,
        node: &Node<'_>,
        frame_rate: f64,
        armatures: &'a HashSet<String>,
    ) -> Result<RigDef, Fault> {
        if 1 + node.list("bone")?.len() + node.list("slot")?.len() > limits::NODES {
            return Err(node.fault(format_args!("it has more than {} bones and slots", limits::NODES)));
        }
        let mut armature = Self {
            file,
            armatures,
            rig: RigDef::new(RigKind::Skeleton, file.reading.name_in(node, "name")?),
            skeleton: Skeleton::default(),
            bones: HashMap::default(),
            slots: HashMap::default(),
            iks: HashMap::default(),
            file_bones: Vec::new(),
            mesh_sources: Vec::new(),
            meshes: HashMap::default(),
            nested: Vec::new(),
        };
        armature.rig.nodes.push(crate::Node::new(armature.rig.name.clone(), "Skeleton".into(), NodeRole::Plain, None));
        if !node.list("path")?.is_empty() {
            file.not_played(node, "path constraints");
        }
        armature.read_bones(node)?;
        armature.read_slots(node)?;
        armature.read_skins(node)?;
        let frame_rate = Some(node.field_or("frameRate", 0.0)?).filter(|&rate: &f64| rate > 0.0).unwrap_or(frame_rate);
        let actions =
            node.get("actions").map(|actions| file_actions(&armature, actions)).transpose()?.unwrap_or_default();
        for animation in default_first(node)? {
            armature.read_motion(animation, frame_rate, &actions)?;
        }
        armature.skeleton.note_first_pictures();
        armature.rig.skeleton = Some(armature.skeleton.into());
        Ok(armature.rig)
    }

    /// What the field `key` names. A name that is not known is warned of.
    pub fn find(
        &self,
        node: &Node<'_>,
        key: &str,
        noun: &str,
        known: &HashMap<String, u16>,
    ) -> Result<Option<u16>, Fault> {
        let name = node.field_or(key, String::new())?;
        let found = known.get(&name).copied();
        if found.is_none() && !name.is_empty() {
            let hint = suggestion(
                &name,
                known.keys().take(if known.len() < 500 { known.len() } else { 0 }).map(String::as_str),
            );
            // The editor keeps the keys of what has been deleted, and the runtimes pass over them.
            self.file.reading.remark(node, format_args!("there is no {noun} `{name}`{hint}"));
        }
        Ok(found)
    }

    pub fn add_node(&mut self, node: &Node<'_>, class: &str, role: NodeRole, parent: u16) -> Result<u16, Fault> {
        if self.rig.nodes.len() >= limits::NODES {
            return Err(
                node.fault(format_args!("it has more than {} bones, slots and nested armatures", limits::NODES))
            );
        }
        self.rig.nodes.push(crate::Node::new(
            self.file.reading.name_or_empty(node, "name")?,
            class.into(),
            role,
            Some(parent),
        ));
        Ok(self.rig.nodes.len() as u16 - 1)
    }

    fn read_slots(&mut self, armature: &Node<'_>) -> Result<(), Fault> {
        for (slot, index) in armature.list("slot")?.iter().zip(0u16..) {
            let parent: String = slot.field("parent")?;
            let bone = *self
                .bones
                .get(&parent)
                .ok_or_else(|| slot.fault(format_args!("there is no bone `{parent}` for this slot")))?;
            let blend = match word(slot, "blendMode", &BLENDS)?.as_str() {
                "normal" | "" => BlendFunc::PREMULTIPLIED,
                "add" => BlendFunc::new(1, 1),
                "multiply" => BlendFunc::new(774, 771),
                "screen" => BlendFunc::new(1, 769),
                other => {
                    self.file.not_played(slot, format!("the blend mode `{other}`"));
                    BlendFunc::PREMULTIPLIED
                }
            };
            if slot.field_or("zIndex", 0)? != 0 || slot.field_or("alpha", 1.0)? != 1.0 {
                self.file.not_played(slot, "a slot's `zIndex` or `alpha`");
            }
            self.slots.entry(slot.field("name")?).or_insert(index);
            self.skeleton.slots.push(Slot { bone, blend, first_picture: None });
            let color = self.file.color(slot.get("color"))?;
            self.skeleton.rest_slots.push(SlotValues {
                display: slot.field_or("displayIndex", 0)?,
                z: index.into(),
                color,
            });
            self.add_node(slot, "Slot", NodeRole::Slot, self.skeleton.bone_node(bone))?;
        }
        Ok(())
    }
}

fn default_first<'n, 'a>(armature: &'n Node<'a>) -> Result<Vec<&'n Node<'a>>, Fault> {
    let wanted =
        armature.list("defaultActions")?.last().and_then(|action| action.get("gotoAndPlay").or(action.get("name")));
    let mut animations: Vec<_> = armature.list("animation")?.iter().collect();
    let is_default = |animation: &&Node<'_>| {
        animation.get("name").zip(wanted).is_some_and(|(name, wanted)| name.value == wanted.value)
    };
    if let Some(index) = animations.iter().position(is_default) {
        animations[..=index].rotate_right(1);
    }
    Ok(animations)
}
