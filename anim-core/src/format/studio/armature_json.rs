//! Armature JSON of every version, and the 1.x binary spelling of it.

use celfray_text::{Fault, Node as Tree};
use foldhash::HashMap;

use super::armature::{
    Armature, Bone, BoneKey, BoneTrack, Display, Place, Textures, lengths_to_frames, take_short_turns,
};
use super::keys::blend;
use super::node_tree::color;
use crate::definition::TrackPacing;
use crate::format::reading::Verdict;
use crate::format::reading::{Reading, pair};
use crate::{Color, Name, Rect, Vec2};

/// From this version, keys have an index and are relative to their bone.
const RELATIVE_KEYS: f32 = 0.3;
/// From this version, an angle may differ from the next by more than half a turn.
const LONG_TURNS: f32 = 1.0;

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
    for tree in root.list("armature_data")? {
        let reader = Reader {
            reading,
            version: tree.field_or("version", 0.1)?,
            content_scale: root.field_or("content_scale", 1.0)?,
        };
        let bones: Vec<_> = tree.list("bone_data")?.iter().map(|bone| reader.bone(bone)).collect::<Result<_, _>>()?;
        let name = reading.name_in(tree, "name")?;
        if !animations.contains_key(&name) {
            reading.remark(tree, format_args!("no animation is called `{name}`, so that armature has no movements"));
        }
        let mut armature = Armature::new(reading, name.clone(), &bones, &textures)?;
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
    let mut textures = Textures::default();
    for texture in root.list("texture_data")? {
        let mut contours = Vec::new();
        for contour in texture.list("contour_data")? {
            let corners = contour.list("vertex")?.iter().map(|vertex| pair(vertex, ["x", "y"], 0.0));
            contours.extend(Rect::around(corners.collect::<Result<Vec<Vec2>, _>>()?));
        }
        textures.insert(reading.name_or_empty(texture, "name")?, (pair(texture, ["pX", "pY"], 0.0)?, contours));
    }
    Ok(textures)
}

impl Reader<'_> {
    fn place(&self, tree: &Tree<'_>) -> Result<Place, Fault> {
        let position = pair(tree, ["x", "y"], 0.0)? * self.content_scale;
        Ok(Place {
            position,
            scale: pair(tree, ["cX", "cY"], 1.0)?,
            angles: pair(tree, ["kX", "kY"], 0.0)?,
            z: tree.field_or("z", 0)?,
        })
    }

    /// In JSON, the engine turns a skin that states no angle by one radian.
    fn skin_place(&self, tree: &Tree<'_>) -> Result<Place, Fault> {
        let unstated = if self.reading.is_binary() { 0.0 } else { 1.0 };
        Ok(Place { angles: pair(tree, ["kX", "kY"], unstated)?, ..self.place(tree)? })
    }

    fn bone<'t>(&self, tree: &'t Tree<'t>) -> Result<Bone<'t>, Fault> {
        let stated = self.place(tree)?;
        let relative = self.version >= RELATIVE_KEYS;
        let display = |display: &Tree<'_>| {
            let name = self.reading.name_or_empty(display, "name")?;
            Ok(match (display.field_or("displayType", 0)?, display.list("skin_data")?.first()) {
                (1, _) => Display::Armature(name),
                (2, _) => Display::Particles(self.reading.name_or_empty(display, "plist")?),
                _ if !relative => Display::Image(name, stated.matrix()),
                (_, skin) => {
                    Display::Image(name, skin.map_or(Ok(Place::PLAIN), |skin| self.skin_place(skin))?.matrix())
                }
            })
        };
        Ok(Bone {
            tree,
            name: self.reading.name_in(tree, "name")?,
            parent: self.reading.name_or_empty(tree, "parent")?,
            place: if relative { stated } else { Place::PLAIN },
            displays: tree.list("display_data")?.iter().map(display).collect::<Result<_, Fault>>()?,
        })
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

    fn key(&self, tree: &Tree<'_>) -> Result<BoneKey, Fault> {
        // Early versions wrap the colour in a list.
        let tint = tree.get("color").and_then(|tint| tint.items().map_or(Some(tint), <[_]>::first));
        Ok(BoneKey {
            frame: if self.version < RELATIVE_KEYS { tree.field_or("dr", 1)? } else { tree.field_or("fi", 0)? },
            place: self.place(tree)?,
            color: tint.map_or(Ok(Color::WHITE), |tint| color(tint, ["r", "g", "b", "a"]))?,
            display: tree.field_or("dI", 0)?,
            tweens: tree.field_or("tweenFrame", true)?,
            easing: (tree.field_or("twE", 0)?, tree.list("twEP")?.iter().map(Tree::parse).collect::<Result<_, _>>()?),
            blend: blend(tree.field_or("bd_src", 1)?, tree.field_or("bd_dst", 771)?),
            event: self.reading.name_or_empty(tree, "evt")?,
            movement: self.reading.name_or_empty(tree, "mov")?,
            extra_turns: 0.0,
        })
    }
}
