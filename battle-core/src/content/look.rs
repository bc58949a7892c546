//! How a battle is drawn. None of it can change a battle, so none of it is hashed.

use std::collections::BTreeMap;

use super::label::Label;
use crate::basics::{SUBPIXELS, WHOLE_PERCENT};
use crate::form::{Choice, Flag, Form, Keyed, Object, Percent, Pixels, Text, Unhashed, Whole};

/// How one `art` is drawn.
#[derive(Debug, Clone, Default)]
pub(crate) struct ArtDef {
    pub file: Option<Label>,
    pub measures: Measures,
    pub actions: BTreeMap<String, ActionDef>,
}

/// What an art can state for itself, and the look for all.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Measures {
    pub scale: Option<f32>,
    pub faces_right: Option<bool>,
    pub shot_height: Option<f32>,
    pub hit_height: Option<f32>,
    pub bar_height: Option<f32>,
}

#[derive(Debug, Clone)]
pub(crate) struct ActionDef {
    clip: Option<Label>,
    frames: Option<(u16, u16)>,
    loops: Option<bool>,
}

/// The part of an animation file that shows an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clip<'a> {
    /// The file's own name for it; empty for its default action.
    pub name: &'a Label,
    /// The first and the last frame, if it is not all of them.
    pub frames: Option<(u16, u16)>,
    /// None leaves that to the file.
    pub loops: Option<bool>,
}

#[derive(Debug, Clone)]
pub(crate) struct Look {
    pub is_stated: bool,
    pub measures: Measures,
    pub effect_scale: Option<f32>,
    pub middle_lane: f32,
    pub ground: f32,
    pub lane_spread: f32,
    pub lane_slant: f32,
    pub step_back: f32,
    pub arts: BTreeMap<String, ArtDef>,
    no_name: Label,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            is_stated: false,
            measures: Measures::default(),
            effect_scale: None,
            middle_lane: 0.0,
            ground: 0.0,
            lane_spread: 1.0,
            lane_slant: 0.0,
            step_back: 0.0,
            arts: BTreeMap::new(),
            no_name: Label::default(),
        }
    }
}

const SIZE: Percent = Percent(1, 10_000);
/// The actions that last for as long as their state does.
const LASTING: [&str; 5] = ["idle", "walk", "stunned", "frozen", "airborne"];

fn factor(form: &mut Form<'_, '_>, key: &'static str, about: &str, range: Percent) -> Option<f32> {
    form.optional(key, about, range).map(|percent| percent as f32 / WHOLE_PERCENT as f32)
}

fn pixels(form: &mut Form<'_, '_>, key: &'static str, about: &str) -> Option<f32> {
    form.optional(key, about, Pixels::Signed).map(|subpixels| subpixels as f32 / SUBPIXELS as f32)
}

impl Measures {
    fn read(form: &mut Form<'_, '_>) -> Self {
        let sides = Choice(&[("right", true), ("left", false)]);
        Self {
            scale: factor(form, "scale", "The size to draw art at, in percent of its own. Default 100.", SIZE),
            faces_right: form.optional("faces", "Which way art is drawn. Default right.", sides),
            shot_height: pixels(form, "shot_height", "Above a unit's feet, where its shots leave. Default 0."),
            hit_height: pixels(form, "hit_height", "Where shots land and effects show. Default: `shot_height`."),
            bar_height: pixels(form, "bar_height", "Where a unit's bars hang. Default 126."),
        }
    }

    fn or(self, usual: Self) -> Self {
        Self {
            scale: self.scale.or(usual.scale),
            faces_right: self.faces_right.or(usual.faces_right),
            shot_height: self.shot_height.or(usual.shot_height),
            hit_height: self.hit_height.or(usual.hit_height),
            bar_height: self.bar_height.or(usual.bar_height),
        }
    }
}

impl ActionDef {
    fn read(form: &mut Form<'_, '_>) -> Self {
        let frame = Whole(0, u16::MAX.into());
        let clip = form.optional("clip", "The file's own name for the action.", Text);
        let from = form.optional("from", "Its first frame.", frame);
        let to = form.optional("to", "Its last frame.", frame);
        if form.has("from") != form.has("to") || from.zip(to).is_some_and(|(from, to)| from > to) {
            form.complain("a range needs both `from` and `to`, and `from` cannot be the greater");
        }
        let about = "Default: as the file says. A range loops for idle, walk, stunned, frozen and airborne.";
        let loops = form.optional("loops", about, Flag);
        Self {
            clip: clip.as_deref().map(Label::from),
            frames: from.zip(to).map(|(from, to)| (from as u16, to as u16)),
            loops: loops.or(from.map(|_| LASTING.contains(&form.key()))),
        }
    }
}

impl ArtDef {
    fn read(form: &mut Form<'_, '_>) -> Self {
        let about = "Its animation file. Default: the file that is named after it.";
        let actions = Keyed(Object("action", ActionDef::read));
        Self {
            file: form.optional("file", about, Text).as_deref().map(Label::from),
            measures: Measures::read(form),
            actions: form.optional("actions", "Actions that the file lacks by name.", actions).unwrap_or_default(),
        }
    }
}

impl Look {
    /// Reads two fields of a content.
    pub fn read(form: &mut Form<'_, '_>) -> Self {
        let look = form.optional("look", "How the battle is drawn.", Unhashed(Object("look", Self::read_fields)));
        let arts = Unhashed(Keyed(Object("art", ArtDef::read)));
        let arts = form.optional("art", "How each art differs from `look`, by name.", arts).unwrap_or_default();
        Self { arts, ..look.unwrap_or_default() }
    }

    fn read_fields(form: &mut Form<'_, '_>) -> Self {
        let any = Percent(-10_000, 10_000);
        let middle_lane = pixels(form, "middle_lane", "The lane that `lane_spread` and `lane_slant` leave in place.");
        Self {
            is_stated: true,
            measures: Measures::read(form),
            effect_scale: factor(form, "effect_scale", "For the art of `show` effects. Default: `scale`.", SIZE),
            middle_lane: middle_lane.unwrap_or(0.0),
            ground: pixels(form, "ground", "The y at which the middle lane is drawn. Default: its own.")
                .or(middle_lane)
                .unwrap_or(0.0),
            lane_spread: factor(form, "lane_spread", "Draws lanes further apart. Default 100.", any).unwrap_or(1.0),
            lane_slant: factor(form, "lane_slant", "Shifts each lane along x by this share of its y.", any)
                .unwrap_or(0.0),
            step_back: pixels(form, "step_back", "Draws each unit this far toward its own side.").unwrap_or(0.0),
            ..Self::default()
        }
    }

    pub fn measures_of(&self, art: &str) -> Measures {
        self.arts.get(art).map_or(self.measures, |own| own.measures.or(self.measures))
    }

    pub fn file_of(&self, art: &str) -> Option<&Label> {
        self.arts.get(art)?.file.as_ref()
    }

    pub fn clip<'a>(&'a self, art: &str, action: &'a Label) -> Clip<'a> {
        self.stated_clip(art, action).map_or(Clip { name: action, frames: None, loops: None }, |(def, clip)| {
            if def.clip.is_none() && def.frames.is_none() { Clip { name: action, ..clip } } else { clip }
        })
    }

    /// For a shot or a visual.
    pub fn default_clip(&self, art: &str) -> Clip<'_> {
        let whole = Clip { name: &self.no_name, frames: None, loops: None };
        self.stated_clip(art, "default").map_or(whole, |(_, clip)| clip)
    }

    fn stated_clip(&self, art: &str, action: &str) -> Option<(&ActionDef, Clip<'_>)> {
        let def = self.arts.get(art)?.actions.get(action)?;
        Some((def, Clip { name: def.clip.as_ref().unwrap_or(&self.no_name), frames: def.frames, loops: def.loops }))
    }
}
