//! DragonBones skeletons from 4.0 to 5.5, as JSON and binary, and their atlases.

mod armature;
mod binary;
mod bones;
mod displays;
mod json_keys;
mod json_mesh;
mod motion;
mod values;

use std::sync::Arc;

use celfray_text::{Fault, Node};

use super::reading::{Reading, Verdict, pair};
use super::sparrow;
use crate::Texture;
use crate::definition::{AtlasDef, Content, Document, PageDef, RigDef};
use armature::Armature;
pub(super) use binary::read_file as read_binary;
use values::File;

const VERSIONS: [&str; 4] = ["4.0", "4.5", "5.0", "5.5"];

/// Reads a JSON tree; none if it is not DragonBones', or of a version that is not played.
pub(super) fn tree(reading: &Reading<'_>, root: &Node<'_>) -> Option<Verdict> {
    if root.get("SubTexture").is_some_and(|list| list.items().is_ok()) {
        let atlas = read_atlas(reading, std::slice::from_ref(root));
        return Some(atlas.map(|atlas| Ok(Document { format: "DragonBones atlas", atlas, ..Document::default() })));
    }
    is_played(root).then(|| read_skeletons(&File::new(reading, None), root, "DragonBones JSON").map(Ok))
}

pub(super) fn is_played(root: &Node<'_>) -> bool {
    let is_known = |key| {
        let version = root.field::<f32>(key).map(|number| format!("{number:.1}"));
        version.is_ok_and(|version| VERSIONS.contains(&version.as_str()))
    };
    root.get("armature").is_some() && (is_known("version") || is_known("compatibleVersion"))
}

fn read_atlas(reading: &Reading<'_>, pages: &[Node<'_>]) -> Result<Option<AtlasDef>, Fault> {
    let mut atlas = AtlasDef::default();
    let unloaded = Arc::<Texture>::default();
    for page in pages {
        let scale = page.optional("scale")?.filter(|&scale: &f32| scale > 0.0 && scale != 1.0);
        let stated = reading.page(page.get("imagePath"), pair(page, ["width", "height"], 0.0)?)?;
        atlas.pages.push(PageDef { scale, first_sprite: atlas.sprites.len(), ..stated });
        for sprite in page.list("SubTexture")? {
            atlas.sprites.push(sparrow::sprite(reading, sprite, unloaded.clone())?);
        }
    }
    Ok((!pages.is_empty()).then_some(atlas))
}

fn read_skeletons(file: &File<'_>, root: &Node<'_>, format: &'static str) -> Result<Document, Fault> {
    if root.field_or("isGlobal", false)? {
        file.not_played(root, "`isGlobal`: bones count from their parents. Export with local coordinates");
    }
    let listed = root.list("armature")?;
    if listed.is_empty() {
        return Err(root.fault("there is no armature in it"));
    }
    let names = listed.iter().map(|armature| armature.field("name")).collect::<Result<_, Fault>>()?;
    let frame_rate = Some(root.field_or("frameRate", 0.0)?).filter(|&rate: &f64| rate > 0.0).unwrap_or(24.0);
    let mut rigs = Vec::new();
    let mut taken = foldhash::HashSet::default();
    for armature in listed {
        let mut rig = Armature::read(file, armature, frame_rate, &names)?;
        if !taken.insert(rig.name.clone()) {
            file.not_played(armature, format!("a second armature called `{}`", rig.name));
            continue;
        }
        rig.format = format.into();
        rig.file_name = file.reading.name_or_empty(root, "name")?;
        rigs.push(rig);
    }
    put_main_first(&mut rigs);
    let atlas = read_atlas(file.reading, root.list("textureAtlas")?)?;
    // The sheets are the file's, so looking for them once is enough.
    rigs[0].has_unnamed_sheets = atlas.is_none();
    Ok(Document { format, atlas, content: Some(Content::Rigs(rigs)), ..Document::default() })
}

/// The editor lists parts and effects in any order. The file stands for the largest that nothing nests.
fn put_main_first(rigs: &mut [RigDef]) {
    let nested: foldhash::HashSet<&str> =
        rigs.iter().flat_map(|rig| &rig.nested).map(|nested| nested.source.path.as_str()).collect();
    let rank = |&index: &usize| (!nested.contains(rigs[index].name.as_str()), rigs[index].nodes.len());
    let main = (0..rigs.len()).rev().max_by_key(rank).unwrap_or(0);
    rigs[..=main].rotate_right(1);
}
