//! Armature JSON of every version, and the 1.x binary spelling of it.

use celfray_text::{Fault, Node as Tree};
use foldhash::HashMap;

use super::armature::{Armature, Bone, BoneTrack, FIRST_VERSION, RELATIVE_KEYS, Textures, last_of_each_name};
use super::armature_keys::{lengths_to_frames, take_short_turns};
use super::keys::blend;
use super::node_tree::color;
use crate::definition::TrackPacing;
use crate::format::reading::Verdict;
use crate::format::reading::{Reading, pair};
use crate::{BoneData, BonePlace, Color, DisplayData, DisplayKind, KeyData, KeyDetail, Name, TextureData};

/// From this version, an angle may differ from the next by more than half a turn.
const LONG_TURNS: f32 = 1.0;

/// From this version, a colour is not wrapped in a list.
const PLAIN_COLORS: f32 = 1.1;

/// One armature being read.
struct Reader<'a> {
    reading: &'a Reading<'a>,
    version: f32,
    content_scale: f32,
}

pub(super) fn read(reading: &Reading<'_>, root: &Tree<'_>) -> Verdict {
    let textures = read_textures(reading, root)?;
    let animations =
        root.list("animation_data")?.iter().map(|animation| Ok((reading.name_or_empty(animation, "name")?, animation)));
    let animations: HashMap<Name, &Tree<'_>> = animations.collect::<Result<_, Fault>>()?;
    let mut rigs = Vec::new();
    for tree in last_of_each_name(reading, root.list("armature_data")?.iter())? {
        let reader = Reader {
            reading,
            version: tree.field_or("version", FIRST_VERSION)?,
            content_scale: root.field_or("content_scale", 1.0)?,
        };
        let bones: Vec<_> = tree.list("bone_data")?.iter().map(|bone| reader.bone(bone)).collect::<Result<_, _>>()?;
        let name = reading.name_in(tree, "name")?;
        if !animations.contains_key(&name) {
            reading.remark(tree, format_args!("no animation is called `{name}`, so that armature has no movements"));
        }
        let mut armature = Armature::new(reading, name.clone(), reader.version, &bones, &textures)?;
        armature.data.has_early_colors = reader.version < PLAIN_COLORS && !reading.is_binary();
        for movement in animations.get(&name).map_or(Ok(&[][..]), |animation| animation.list("mov_data"))? {
            let tracks =
                movement.list("mov_bone_data")?.iter().map(|track| reader.track(track)).collect::<Result<_, _>>()?;
            armature.add_movement(reading, movement, movement.field_or("twE", 0)?, tracks)?;
        }
        rigs.push(armature.finish());
    }
    let Some(first) = rigs.first_mut() else { return Err(root.fault("`armature_data` has no armature")) };
    for atlas in root.list("config_file_path")? {
        first.need_atlas(reading.reference(atlas)?);
    }
    Ok(Ok(super::document("Cocos Studio 1.x armature", rigs)))
}

fn read_textures(reading: &Reading<'_>, root: &Tree<'_>) -> Result<Textures, Fault> {
    let mut textures = Vec::new();
    for texture in root.list("texture_data")? {
        let corners = |contour: &Tree<'_>| contour.list("vertex")?.iter().map(|at| pair(at, ["x", "y"], 0.0)).collect();
        textures.push(TextureData {
            name: reading.name_or_empty(texture, "name")?,
            // Nothing that plays needs it.
            size: pair(texture, ["width", "height"], 0.0).unwrap_or_default(),
            pivot: pair(texture, ["pX", "pY"], 0.0)?,
            contours: texture.list("contour_data")?.iter().map(corners).collect::<Result<_, Fault>>()?,
        });
    }
    Ok(Textures::new(textures))
}

impl Reader<'_> {
    fn place(&self, tree: &Tree<'_>) -> Result<BonePlace, Fault> {
        let position = pair(tree, ["x", "y"], 0.0)? * self.content_scale;
        Ok(BonePlace {
            position,
            scale: pair(tree, ["cX", "cY"], 1.0)?,
            angles: pair(tree, ["kX", "kY"], 0.0)?,
            z: tree.field_or("z", 0)?,
        })
    }

    /// In JSON, the engine turns a skin that states no angle by one radian.
    fn skin_place(&self, tree: &Tree<'_>) -> Result<BonePlace, Fault> {
        let unstated = if self.reading.is_binary() { 0.0 } else { 1.0 };
        Ok(BonePlace { angles: pair(tree, ["kX", "kY"], unstated)?, ..self.place(tree)? })
    }

    fn bone<'t>(&self, tree: &'t Tree<'t>) -> Result<Bone<'t>, Fault> {
        let stated = self.place(tree)?;
        let display = |display: &Tree<'_>| {
            let (kind, place) = match (display.field_or("displayType", 0)?, display.list("skin_data")?.first()) {
                (1, _) => (DisplayKind::Armature, BonePlace::PLAIN),
                (2, _) => (DisplayKind::Particles, BonePlace::PLAIN),
                _ if self.version < RELATIVE_KEYS => (DisplayKind::Image, stated),
                (_, skin) => (DisplayKind::Image, skin.map_or(Ok(BonePlace::PLAIN), |skin| self.skin_place(skin))?),
            };
            let name =
                self.reading.name_or_empty(display, if kind == DisplayKind::Particles { "plist" } else { "name" })?;
            Ok(DisplayData { name, kind, place, image: None })
        };
        let data = BoneData {
            name: self.reading.name_in(tree, "name")?,
            parent: self.reading.name_or_empty(tree, "parent")?,
            place: stated,
            displays: tree.list("display_data")?.iter().map(display).collect::<Result<_, Fault>>()?,
        };
        Ok(Bone { tree, data })
    }

    fn track(&self, tree: &Tree<'_>) -> Result<BoneTrack, Fault> {
        let mut keys: Vec<_> = tree.list("frame_data")?.iter().map(|key| self.key(key)).collect::<Result<_, _>>()?;
        if self.version < LONG_TURNS {
            take_short_turns(&mut keys);
        }
        if self.version < RELATIVE_KEYS {
            lengths_to_frames(&mut keys);
        }
        let pacing = TrackPacing::new(tree.field_or("dl", 0.0)?, 1.0);
        Ok(BoneTrack { bone: self.reading.name_or_empty(tree, "name")?, pacing, keys })
    }

    fn key(&self, tree: &Tree<'_>) -> Result<KeyData, Fault> {
        // Early versions wrap the colour in a list.
        let tint = tree.get("color").and_then(|tint| tint.items().map_or(Some(tint), <[_]>::first));
        let detail = KeyDetail {
            event: self.reading.optional_name(tree, "evt")?,
            movement: self.reading.optional_name(tree, "mov")?,
            curve: tree.list("twEP")?.iter().map(Tree::parse).collect::<Result<_, _>>()?,
            ..KeyDetail::default()
        };
        Ok(KeyData {
            frame: if self.version < RELATIVE_KEYS { tree.field_or("dr", 1)? } else { tree.field_or("fi", 0)? },
            place: self.place(tree)?,
            color: tint.map_or(Ok(Color::WHITE), |tint| color(tint, ["r", "g", "b", "a"]))?,
            display: tree.field_or("dI", 0)?,
            tweens: tree.field_or("tweenFrame", true)?,
            easing: tree.field_or("twE", 0)?,
            blend: blend(tree.field_or("bd_src", 1)?, tree.field_or("bd_dst", 771)?),
            detail: detail.unless_empty(),
        })
    }
}
