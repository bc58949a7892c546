//! From places on the field to places on the screen, by the content's look. Every host draws by this.

use super::View;
use crate::basics::SUBPIXELS;
use crate::content::look::Measures;
use crate::state::{Shot, Slot, Unit, Visual};
use crate::{Clip, Label, Side};

pub(super) const USUAL_BAR_HEIGHT: f32 = 126.0;

/// A place in pixels, y up.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub(super) fn new((x, y): (i32, i32)) -> Self {
        Self { x: x as f32 / SUBPIXELS as f32, y: y as f32 / SUBPIXELS as f32 }
    }

    pub(super) fn toward(self, other: Self, progress: f32) -> Self {
        Self { x: self.x + (other.x - self.x) * progress, y: self.y + (other.y - self.y) * progress }
    }

    fn raised(self, height: f32) -> Self {
        Self { y: self.y + height, ..self }
    }
}

/// How to draw a unit or a prop.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Picture<'a> {
    /// Where the art's origin goes: for a unit, its feet.
    pub position: Point,
    /// The size to draw the art at.
    pub scale: f32,
    /// Whether to mirror the art left to right.
    pub mirrored: bool,
    /// The part of the art's file to show.
    pub clip: Clip<'a>,
}

fn hit_height(measures: Measures) -> f32 {
    measures.hit_height.or(measures.shot_height).unwrap_or(0.0)
}

impl<'a> View<'a> {
    /// Where a place on the field is drawn.
    pub fn on_screen(&self, Point { x, y }: Point) -> Point {
        let look = &self.content.look;
        let depth = y - look.middle_lane;
        Point { x: x + look.lane_slant * depth, y: look.ground + look.lane_spread * depth }
    }

    /// A unit's art, and its size beside other units.
    pub(super) fn guise(&self, unit: &Unit) -> (&'a Label, f32) {
        let info = &self.content.unit(unit.def).info;
        let shape = unit.form.and_then(|form| self.content.buff(form).shape.as_ref());
        let skin = || self.plan.member(unit.record).filter(|_| !unit.summoned)?.art.as_ref();
        let art = shape.and_then(|shape| shape.art.as_ref()).or_else(skin).unwrap_or(&info.art);
        (art, shape.and_then(|shape| shape.scale).unwrap_or(info.scale))
    }

    fn feet(&self, slot: Slot, place: Point) -> Point {
        let step = self.content.look.step_back * if slot.side() == Side::Heroes { -1.0 } else { 1.0 };
        let place = self.on_screen(place);
        Point { x: place.x + step, ..place }
    }

    fn height(&self, slot: Slot, of: fn(Measures) -> f32) -> f32 {
        let (art, scale) = self.guise(&self.world[slot]);
        scale * of(self.content.look.measures_of(art))
    }

    fn picture(&self, art: &str, position: Point, faces_right: bool) -> Picture<'a> {
        let measures = self.content.look.measures_of(art);
        Picture {
            position,
            scale: measures.scale.unwrap_or(1.0),
            mirrored: faces_right != measures.faces_right.unwrap_or(true),
            clip: self.content.look.default_clip(art),
        }
    }

    pub(super) fn unit_picture(&self, slot: Slot, action: &'a Label) -> Picture<'a> {
        let unit = &self.world[slot];
        let (art, scale) = self.guise(unit);
        let picture = self.picture(art, self.feet(slot, self.position(unit)), unit.facing > 0);
        Picture { scale: scale * picture.scale, clip: self.content.look.clip(art, action), ..picture }
    }

    pub(super) fn area_picture(&self, place: Point) -> Picture<'a> {
        self.picture("", self.on_screen(place), true)
    }

    pub(super) fn shot_picture(&self, shot: &Shot, progress: f32) -> Picture<'a> {
        let def = self.content.shot(shot.def);
        let leaves_at = match def.bounces {
            true => hit_height(self.content.look.measures),
            false => self.height(shot.origin.source, |measures| measures.shot_height.unwrap_or(0.0)),
        };
        let from = Point::new(shot.from);
        let to = self.position(&self.world[shot.target]);
        let landing = self.feet(shot.target, to).raised(self.height(shot.target, hit_height));
        self.picture(&def.art, self.on_screen(from).raised(leaves_at).toward(landing, progress), to.x >= from.x)
    }

    pub(super) fn visual_picture(&self, visual: &Visual) -> Picture<'a> {
        let look = &self.content.look;
        let art = &self.content.visual(visual.def).art;
        let position = self.on_screen(Point::new(visual.at)).raised(hit_height(look.measures));
        let picture = self.picture(art, position, visual.facing > 0);
        let own_scale = look.arts.get(art.as_str()).and_then(|own| own.measures.scale);
        Picture { scale: own_scale.or(look.effect_scale).unwrap_or(picture.scale), ..picture }
    }
}
