//! Flash armature XML. Its keys are in the armature's space, with y down and angles in degrees.

use std::f32::consts::{FRAC_PI_2, TAU};

use celfray_text::{Fault, Node as Tree};
use foldhash::HashMap;

use super::armature::{Armature, Bone, BoneTrack, FIRST_VERSION, Textures, last_of_each_name};
use super::armature_keys::{lengths_to_frames, take_short_turns};
use crate::definition::TrackPacing;
use crate::format::reading::Verdict;
use crate::format::reading::{Reading, pair};
use crate::{
    Affine, BlendFunc, BoneData, BonePlace, Color, DisplayData, DisplayKind, KeyData, KeyDetail, Name, TextureData,
    Vec2,
};

fn children<'t>(parent: Option<&'t Tree<'t>>, name: &'t str) -> impl Iterator<Item = &'t Tree<'t>> {
    parent.into_iter().flat_map(move |parent| parent.elements_named(name))
}

pub(super) fn read(reading: &Reading<'_>, root: &Tree<'_>) -> Verdict {
    let for_cocos = root.field_or("version", 0.0)? >= 2.0;
    let textures = read_textures(reading, root, for_cocos)?;
    let animations = children(root.get("animations"), "animation")
        .map(|animation| Ok((reading.name_in(animation, "name")?, animation)));
    let animations: HashMap<Name, &Tree<'_>> = animations.collect::<Result<_, Fault>>()?;
    let mut rigs = Vec::new();
    for tree in last_of_each_name(reading, children(root.get("armatures"), "armature"))? {
        let bones: Vec<_> = tree.elements_named("b").map(|bone| read_bone(reading, bone)).collect::<Result<_, _>>()?;
        let parents: HashMap<&Name, &Name> = bones.iter().map(|bone| (&bone.data.name, &bone.data.parent)).collect();
        let name = reading.name_in(tree, "name")?;
        let mut armature = Armature::new(reading, name.clone(), FIRST_VERSION, &bones, &textures)?;
        for movement in children(animations.get(&name).copied(), "mov") {
            armature.add_movement(
                reading,
                movement,
                easing(movement)?,
                read_tracks(reading, movement, &parents, for_cocos)?,
            )?;
        }
        rigs.push(armature.finish());
    }
    let Some(first) = rigs.first_mut() else { return Err(root.fault("`armatures` has no armature")) };
    first.has_unnamed_sheets = true;
    Ok(Ok(super::document("Flash armature XML", rigs)))
}

fn read_textures(reading: &Reading<'_>, root: &Tree<'_>, for_cocos: bool) -> Result<Textures, Fault> {
    let mut textures = Vec::new();
    for texture in children(root.get("TextureAtlas"), "SubTexture") {
        let pivot = pair(texture, if for_cocos { ["cocos2d_pX", "cocos2d_pY"] } else { ["pX", "pY"] }, 0.0)?;
        let size = pair(texture, ["width", "height"], 1.0)?;
        let anchor = Vec2::new(pivot.x / size.x, 1.0 - pivot.y / size.y);
        let corners = |contour: &Tree<'_>| {
            contour.elements().map(|vertex| Ok(pair(vertex, ["x", "y"], 0.0)? * Vec2::mirror(false, true))).collect()
        };
        textures.push(TextureData {
            name: reading.name_in(texture, "name")?,
            size,
            pivot: if anchor.is_finite() { anchor } else { Vec2::HALF },
            contours: texture.elements_named("con").map(corners).collect::<Result<_, Fault>>()?,
        });
    }
    Ok(Textures::new(textures))
}

fn read_bone<'t>(reading: &Reading<'_>, tree: &'t Tree<'t>) -> Result<Bone<'t>, Fault> {
    let display = |display: &Tree<'_>| {
        let kind = if display.field_or("isArmature", false)? { DisplayKind::Armature } else { DisplayKind::Image };
        Ok(DisplayData { name: reading.name_or_empty(display, "name")?, kind, place: BonePlace::PLAIN, image: None })
    };
    let data = BoneData {
        name: reading.name_in(tree, "name")?,
        parent: reading.name_or_empty(tree, "parent")?,
        // Every key has a z of its own, so nothing that plays needs this one.
        place: BonePlace { z: tree.field_or("z", 0).unwrap_or(0), ..BonePlace::PLAIN },
        displays: tree.elements_named("d").map(display).collect::<Result<_, Fault>>()?,
    };
    Ok(Bone { tree, data })
}

fn easing(tree: &Tree<'_>) -> Result<i32, Fault> {
    let stated = tree.get("twE").filter(|stated| stated.parse() != Ok("NaN"));
    // Flash writes fractions too, of which the engine reads the whole part.
    stated.map_or(Ok(0.0), Tree::parse::<f32>).map(|id| if id == 2.0 { 3 } else { id as i32 })
}

fn read_tracks(
    reading: &Reading<'_>,
    movement: &Tree<'_>,
    parents: &HashMap<&Name, &Name>,
    for_cocos: bool,
) -> Result<Vec<BoneTrack>, Fault> {
    let mut absolute = Vec::new();
    for track in movement.elements_named("b") {
        let mut keys: Vec<_> =
            track.elements_named("f").map(|key| read_key(reading, key, for_cocos)).collect::<Result<_, _>>()?;
        lengths_to_frames(&mut keys);
        let pacing = TrackPacing::new(track.field_or("dl", 0.0)?, track.field_or("sc", 1.0)?);
        absolute.push(BoneTrack { bone: reading.name_in(track, "name")?, pacing, keys });
    }
    let by_bone: HashMap<&Name, &Vec<KeyData>> = absolute.iter().map(|track| (&track.bone, &track.keys)).collect();
    let mut tracks = absolute.clone();
    for (BoneTrack { bone, keys, .. }, track) in tracks.iter_mut().zip(movement.elements_named("b")) {
        if let Some(parent) = parents.get(bone).and_then(|parent| by_bone.get(parent)).filter(|keys| !keys.is_empty()) {
            for key in keys.iter_mut() {
                let in_force = parent.partition_point(|other| other.frame <= key.frame).saturating_sub(1);
                key.place = relative(key.place, parent[in_force].place);
            }
            // The repeated last key follows the one it repeats, not the parent.
            if let [.., last, repeat] = &mut keys[..] {
                repeat.place = last.place;
            }
        }
        take_short_turns(keys);
        add_extra_turns(track, keys)?;
    }
    Ok(tracks)
}

/// Adds the whole turns that the way to each key takes besides.
fn add_extra_turns(track: &Tree<'_>, keys: &mut [KeyData]) -> Result<(), Fault> {
    let mut stated: Vec<f32> =
        track.elements_named("f").map(|key| key.field_or("twR", 0.0)).collect::<Result<_, _>>()?;
    // The engine repeats the last key with its turns.
    stated.extend(stated.last().copied());
    let mut turned = 0.0;
    for (key, turns) in keys.iter_mut().zip(stated).skip(1) {
        turned += turns * TAU;
        key.place.angles = key.place.angles + Vec2::new(turned, -turned);
    }
    Ok(())
}

fn relative(place: BonePlace, parent: BonePlace) -> BonePlace {
    let Some(undo) = BonePlace { scale: Vec2::ONE, ..parent }.matrix().inverse() else { return place };
    let Affine { a, b, c, d, tx, ty } = undo * place.matrix();
    BonePlace {
        position: Vec2::new(tx, ty),
        scale: Vec2::new(a.hypot(b), c.hypot(d)),
        angles: Vec2::new(FRAC_PI_2 - d.atan2(c), b.atan2(a)),
        ..place
    }
}

/// Of Flash's blend modes, the engine has these three.
fn blend(mode: i32) -> BlendFunc {
    match mode {
        3 => BlendFunc { source: 774, destination: 771 },
        5 => BlendFunc { source: 1, destination: 769 },
        8 => BlendFunc { source: 770, destination: 1 },
        _ => BlendFunc::PREMULTIPLIED,
    }
}

fn read_key(reading: &Reading<'_>, tree: &Tree<'_>, for_cocos: bool) -> Result<KeyData, Fault> {
    let y_up = Vec2::mirror(false, true);
    let place = BonePlace {
        position: pair(tree, if for_cocos { ["cocos2d_x", "cocos2d_y"] } else { ["x", "y"] }, 0.0)? * y_up,
        scale: pair(tree, ["cX", "cY"], 1.0)?,
        angles: pair(tree, ["kX", "kY"], 0.0)? * y_up * 1f32.to_radians(),
        z: tree.field_or("z", 0)?,
    };
    // Flash tints by a percentage and an offset for each channel.
    let channel = |[offset, percent]: [&str; 2]| match tree.get("colorTransform") {
        Some(tint) => Ok((2.55 * tint.field_or(percent, 100.0f32)? + tint.field_or(offset, 0.0)?).round() as u8),
        None => Ok::<u8, Fault>(255),
    };
    let [r, g, b, a] = [["r", "rM"], ["g", "gM"], ["b", "bM"], ["a", "aM"]].map(channel);
    let detail = KeyDetail {
        event: reading.optional_name(tree, "evt")?,
        movement: reading.optional_name(tree, "mov")?,
        sound: reading.optional_name(tree, "sd")?,
        sound_effect: reading.optional_name(tree, "sdE")?,
        curve: Vec::new(),
    };
    Ok(KeyData {
        frame: tree.field_or("dr", 1)?,
        place,
        color: Color::new(r?, g?, b?, a?),
        display: tree.field_or("dI", 0)?,
        tweens: tree.field_or("tweenFrame", true)?,
        easing: easing(tree)?,
        blend: blend(tree.field_or("bd", 0).unwrap_or(0)),
        detail: detail.unless_empty(),
    })
}
