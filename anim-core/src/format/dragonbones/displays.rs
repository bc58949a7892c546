//! An armature's skins, and what they let each slot show.

use celfray_text::{Fault, Node, Value};

use super::armature::Armature;
use super::motion::{FileAction, file_actions};
use super::values::{matrix, numbers, points, transform, word};
use super::{binary, json_mesh};
use crate::definition::skeleton::{Attachment, AttachmentKind, Influence, SkinDef, SkinnedMesh};
use crate::definition::{ImageDef, ImageSource, NestedDef, Reference};
use crate::format::reading::pair;
use crate::{Affine, Mesh, Name, NodeRole, Rect, Skin, Vec2};

const DEFAULT_SKIN: &str = "default";
const ELLIPSE_CORNERS: u8 = 16;

/// A mesh as its file has it.
pub(super) struct MeshDraft {
    pub uvs: Vec<Vec2>,
    pub indices: Vec<u16>,
    pub influences: Vec<Influence>,
    pub is_weighted: bool,
    pub source: MeshSource,
}

/// What the deform keys of a mesh need.
#[derive(Clone)]
pub(super) enum MeshSource {
    /// For each influence, its vertex, and the transform from the slot to its bone.
    Json(Vec<(u16, Affine)>),
    /// Where it stands in the file's whole numbers.
    Binary(usize),
}

/// A display that is another armature.
pub(super) struct NestedDisplay {
    pub slot: u16,
    pub display: i32,
    pub node: u16,
    /// What it plays when it appears; empty for its default action.
    pub action: Name,
}

pub(super) fn skin_name(node: &Node<'_>, key: &str) -> Result<String, Fault> {
    Ok(Some(node.field_or(key, String::new())?).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_SKIN.into()))
}

fn outline(display: &Node<'_>) -> Result<Vec<Vec2>, Fault> {
    let half = pair(display, ["width", "height"], 0.0)? * 0.5;
    Ok(match word(display, "subType", &["rectangle", "ellipse", "polygon"])?.as_str() {
        "polygon" => points(&numbers(display, "vertices")?).collect(),
        "ellipse" => {
            let turn = |corner: u8| (std::f32::consts::TAU * f32::from(corner) / f32::from(ELLIPSE_CORNERS)).sin_cos();
            (0..ELLIPSE_CORNERS).map(turn).map(|(sin, cos)| half * Vec2::new(cos, sin)).collect()
        }
        _ => Rect::new(-half.x, -half.y, 2.0 * half.x, 2.0 * half.y).corners().into(),
    })
}

impl Armature<'_> {
    pub(super) fn read_skins(&mut self, armature: &Node<'_>) -> Result<(), Fault> {
        let mut skins: Vec<(String, &Node<'_>)> = armature
            .list("skin")?
            .iter()
            .take(u16::MAX.into())
            .map(|skin| Ok((skin_name(skin, "name")?, skin)))
            .collect::<Result<_, Fault>>()?;
        skins.sort_by_key(|(name, _)| name != DEFAULT_SKIN);
        let mut sharers = Vec::new();
        for (name, skin) in &skins {
            let mut displays = Vec::new();
            for listed in skin.list("slot")? {
                let Some(slot) = self.find(listed, "name", "slot", &self.slots)? else { continue };
                let own_actions = armature.list("slot")?[usize::from(slot)].get("actions").or(listed.get("actions"));
                let mut list = Vec::new();
                for (display, index) in listed.list("display")?.iter().zip(0..) {
                    let is_first = index == self.skeleton.rest_slots[usize::from(slot)].display;
                    let actions = display.get("actions").or(own_actions.filter(|_| is_first));
                    let number = (display.value != Value::Null)
                        .then(|| self.read_display(display, name, (slot, index), actions));
                    let number = number.transpose()?.flatten();
                    sharers.extend(
                        number.filter(|_| display.get("share").is_some()).map(|number| (number, name, slot, display)),
                    );
                    list.push(number);
                }
                displays.push((slot, list));
            }
            displays.sort_by_key(|(slot, _)| *slot);
            self.skeleton.skins.push(SkinDef { name: self.file.reading.name(name), displays });
        }
        self.share_meshes(sharers)?;
        for slot in 0..self.skeleton.slots.len() as u16 {
            let is_image =
                |number: &&u32| matches!(self.skeleton.attachments[**number as usize].kind, AttachmentKind::Image);
            let first = self.skeleton.displays(0, slot).iter().flatten().find(is_image).copied();
            self.rig.nodes[usize::from(self.skeleton.slot_node(slot))].first_image = first;
        }
        Ok(())
    }

    /// Gives the number of its attachment.
    fn read_display(
        &mut self,
        display: &Node<'_>,
        skin: &str,
        (slot, index): (u16, i32),
        actions: Option<&Node<'_>>,
    ) -> Result<Option<u32>, Fault> {
        let reading = self.file.reading;
        let name = reading.name_or_empty(display, "name")?;
        let path = reading.optional_name(display, "path")?.unwrap_or_else(|| name.clone());
        let transform = matrix(transform(display)?);
        let pivot = display.get("pivot").map_or(Ok(Vec2::HALF), |pivot| pair(pivot, ["x", "y"], 0.0))?;
        let mut hung = Skin { transform, anchor: Vec2::new(pivot.x, 1.0 - pivot.y), contours: Vec::new() };
        let (kind, source) = match word(display, "type", &["image", "armature", "mesh", "boundingbox", "path"])?
            .as_str()
        {
            "image" => (AttachmentKind::Image, ImageSource::Atlas),
            "mesh" if display.get("share").is_some() => (AttachmentKind::Image, ImageSource::Atlas),
            "mesh" => {
                let mesh = self.read_mesh(display)?;
                self.meshes.entry((skin.into(), slot, display.field("name")?)).or_insert(mesh);
                (AttachmentKind::Mesh(mesh), ImageSource::Atlas)
            }
            "boundingbox" => {
                let outline = outline(display)?;
                hung.contours.extend(Rect::around(outline.iter().copied()));
                (AttachmentKind::Outline(outline), ImageSource::Nothing)
            }
            "armature" => {
                let wanted: String =
                    display.get("path").filter(|_| path != name).unwrap_or(display.require("name")?).parse()?;
                if !self.armatures.contains(&wanted) {
                    self.file.not_played(display, format!("the nested armature `{path}`, which is not in this file"));
                    return Ok(None);
                }
                let node = self.add_node(display, "Skeleton", NodeRole::Plain, self.skeleton.slot_node(slot))?;
                let source = Reference { path: path.to_string(), line: reading.line(display) };
                self.rig.nested.push(NestedDef { node, source, speed: None });
                let actions = actions.map(|actions| file_actions(self, actions)).transpose()?.unwrap_or_default();
                let action = actions.into_iter().rfind(FileAction::plays).map(|action| action.name).unwrap_or_default();
                self.nested.push(NestedDisplay { slot, display: index, node, action });
                (AttachmentKind::Skeleton(self.nested.len() as u16 - 1), ImageSource::Nothing)
            }
            other => {
                self.file.not_played(display, format!("displays of the type `{other}`"));
                return Ok(None);
            }
        };
        self.rig.images.push(ImageDef { name: path, source, skin: Some(hung) });
        self.skeleton.attachments.push(Attachment { name, transform, kind });
        Ok(Some(self.skeleton.attachments.len() as u32 - 1))
    }

    fn read_mesh(&mut self, display: &Node<'_>) -> Result<u32, Fault> {
        let draft = match &self.file.arrays {
            Some(arrays) => binary::mesh(self, arrays, display)?,
            None => json_mesh::read(self, display)?,
        };
        let positions = vec![Vec2::ZERO; draft.uvs.len()];
        Mesh::new(positions, draft.uvs.clone(), draft.indices.clone()).map_err(|error| display.fault(error.cause()))?;
        if !draft.influences.iter().all(|influence| influence.position.is_finite() && influence.weight.is_finite()) {
            return Err(display.fault("the mesh has a vertex or a weight that is not a number"));
        }
        self.file.spend(display, 16 * draft.influences.len())?;
        self.skeleton.meshes.push(SkinnedMesh::new(&draft.uvs, &draft.indices, &draft.influences, draft.is_weighted));
        self.mesh_sources.push(draft.source);
        Ok(self.skeleton.meshes.len() as u32 - 1)
    }

    /// Each is an attachment's number, its skin, its slot and its display.
    fn share_meshes(&mut self, sharers: Vec<(u32, &String, u16, &Node<'_>)>) -> Result<(), Fault> {
        let mut in_any_slot = foldhash::HashMap::default();
        for ((skin, _, name), &mesh) in self.meshes.iter().filter(|_| !sharers.is_empty()) {
            let first = in_any_slot.entry((skin.clone(), name.clone())).or_insert(mesh);
            *first = mesh.min(*first);
        }
        for (number, skin, slot, display) in sharers {
            let (owner, name) = (skin_name(display, "skin")?, display.field::<String>("share")?);
            let found =
                self.meshes.get(&(owner.clone(), slot, name.clone())).or(in_any_slot.get(&(owner, name.clone())));
            let mut mesh = *found.ok_or_else(|| display.fault(format_args!("there is no mesh `{name}` to share")))?;
            if !display.field_or("inheritDeform", true)? {
                self.file.spend(
                    display,
                    16 * self.skeleton.meshes[mesh as usize].entry_count()
                        + self.skeleton.meshes[mesh as usize].indices.len(),
                )?;
                self.skeleton.meshes.push(self.skeleton.meshes[mesh as usize].clone());
                self.mesh_sources.push(self.mesh_sources[mesh as usize].clone());
                mesh = self.skeleton.meshes.len() as u32 - 1;
            }
            self.meshes.entry((skin.clone(), slot, display.field("name")?)).or_insert(mesh);
            self.skeleton.attachments[number as usize].kind = AttachmentKind::Mesh(mesh);
        }
        Ok(())
    }
}
