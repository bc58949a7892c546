//! A clip's frame under its instance's overrides.

use super::picture::Picture;
use crate::basics::sorting::sort_by_number;
use crate::manager::parts::bindings::{Binding, Bindings};
use crate::manager::parts::overrides::Customised;
use crate::{Affine, Animation, Display, Name, NodeOverride, NodePose, Vec2};

/// The frame's own picture, or one of its parts.
pub(super) struct Piece<'a> {
    pub slot: Option<u16>,
    pub values: NodePose,
    /// From its own space, with its anchor as origin, to the world.
    pub place: Affine,
    /// Its sprite, with the transform from pixels about that sprite's centre to the world.
    pub shown: Option<(&'a Binding, u32, Affine)>,
}

/// What the frame says of a piece.
struct Stated {
    slot: Option<u16>,
    sprite: u32,
    values: NodePose,
    mirror: Vec2,
    /// Whether `values` places its sprite's anchor, and not its centre.
    is_anchored: bool,
}

/// The visible ones, bottom first. `pixel` is the size of one of the art's pixels.
pub(super) fn pieces<'a>(
    picture: &Picture<'a>,
    custom: &Customised,
    bindings: &'a Bindings,
    pixel: f32,
) -> Vec<Piece<'a>> {
    let frame = picture.frame;
    let own = frame.sprite().map(|sprite| Stated {
        slot: frame.slot(),
        sprite,
        values: NodePose::PLAIN,
        mirror: Vec2::ONE,
        is_anchored: false,
    });
    let parts = frame.parts().iter().map(|part| Stated {
        slot: part.slot,
        sprite: part.sprite,
        values: NodePose { position: part.position, rotation: Vec2::ONE * part.rotation, ..NodePose::PLAIN },
        mirror: Vec2::mirror(part.flip_x, part.flip_y),
        is_anchored: true,
    });
    let piece = |stated: Stated| {
        let none = NodeOverride::NONE;
        let given = stated.slot.and_then(|slot| custom.overrides.nodes.get(&slot)).unwrap_or(&none);
        let values = given.over(&stated.values);
        let placed = picture.transform * values.transform();
        let shown = sprite_of(picture.binding, stated.sprite, given, custom, bindings).map(|(binding, sprite)| {
            let shape = &binding.sprites().shapes[sprite as usize];
            let anchor = shape.anchor.filter(|_| stated.is_anchored).unwrap_or(Vec2::HALF);
            (binding, sprite, placed.after_scale_and_move(stated.mirror, (Vec2::HALF - anchor) * shape.size))
        });
        let place = placed.after_scale_and_move(Vec2::ONE * pixel.recip(), Vec2::ZERO);
        Piece { slot: stated.slot, values, place, shown }
    };
    let mut pieces: Vec<_> = own.into_iter().chain(parts).map(piece).filter(|piece| piece.values.visible).collect();
    sort_by_number(&mut pieces, |piece| piece.values.z.into());
    pieces
}

fn sprite_of<'a>(
    own: &'a Binding,
    stated: u32,
    given: &NodeOverride,
    custom: &Customised,
    bindings: &'a Bindings,
) -> Option<(&'a Binding, u32)> {
    let from =
        |source: &Animation, name: &Name| Some((bindings.get(custom.binding_of(source)), source.picture(name)?.sprite));
    let sprite = match &given.display {
        None => stated,
        Some(Display::Own(sprite)) => *sprite,
        Some(Display::From(source, name)) => return from(source, name),
        Some(Display::Nothing) => return None,
    };
    let name = &own.animation.sprites()[sprite as usize].name;
    custom.overrides.skin.as_ref().and_then(|skin| from(skin, name)).or(Some((own, sprite)))
}
