//! Frame animations, as read from a file or built in code.

use std::ops::RangeInclusive;

use super::{Reference, expand_pattern};
use crate::basics::name::NameIndex;
use crate::{Error, Mode, Name, Rect, Result, Time, Vec2, limits};

/// A named set of actions. The first action is the default.
///
/// ```
/// use celfray_anim::{AnimationDef, Mode};
///
/// let mut knight = AnimationDef::new("knight");
/// knight.action("idle").add_frame("knight_idle.png");
/// let attack = knight.action("attack");
/// attack.set_fps(24.0)?.add_pattern("knight_attack_%03d.png", 1..=6, false)?;
/// attack.mode = Mode::ONCE;
/// attack.frame(3)?.add_marker("shoot", "");
/// # Ok::<(), celfray_anim::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct AnimationDef {
    /// What the animation is called.
    pub name: Name,
    /// Atlases to load with it, relative to its file. Their frames are preferred to all others.
    pub atlases: Vec<Reference>,
    /// Sheets that it can do without, if its frames are elsewhere: such as the others of its own pack.
    pub optional_sheets: Vec<Reference>,
    actions: Vec<ActionDef>,
    by_name: NameIndex,
}

impl AnimationDef {
    /// An animation with no actions yet.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The action called `name`. On first use it is created, looping at the library's default rate.
    pub fn action(&mut self, name: impl Into<Name>) -> &mut ActionDef {
        let name = name.into();
        let index = self.by_name.add(&name, self.actions.len()).unwrap_or_else(|| {
            self.actions.push(ActionDef::new(name));
            self.actions.len() - 1
        });
        &mut self.actions[index]
    }

    /// Whether an action is called `name`.
    pub fn has_action(&self, name: &Name) -> bool {
        self.by_name.find(name).is_some()
    }

    /// The actions, in the order they were created.
    pub fn actions(&self) -> &[ActionDef] {
        &self.actions
    }

    /// About how much memory its frames take.
    pub(crate) fn bytes(&self) -> usize {
        self.actions.iter().flat_map(|action| &action.frames).map(FrameDef::bytes).fold(0, usize::saturating_add)
    }
}

/// How quickly an action's frames follow each other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Rate {
    /// The library's default rate.
    #[default]
    Default,
    /// One frame in this time.
    Every(Time),
    /// Never by themselves: only stepping and seeking change the frame.
    Still,
}

/// One clip of an [`AnimationDef`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ActionDef {
    name: Name,
    /// Its frames, in order.
    pub frames: Vec<FrameDef>,
    /// The length of a frame that states none.
    pub rate: Rate,
    /// How it plays unless the host says otherwise.
    pub mode: Mode,
    /// The action that [`Ending::Next`](crate::Ending::Next) leads to.
    pub next: Option<Name>,
    /// The anchor for frames whose sprite has none.
    pub anchor: Option<Vec2>,
    /// Where it stands in its file; 0 if there is none.
    pub line: u32,
}

impl ActionDef {
    fn new(name: Name) -> Self {
        Self { name, frames: Vec::new(), rate: Rate::Default, mode: Mode::LOOP, next: None, anchor: None, line: 0 }
    }

    /// What it is called.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Sets the frame rate; 0 makes the action a still.
    ///
    /// # Errors
    /// If `fps` is neither 0 nor a possible rate.
    pub fn set_fps(&mut self, fps: f64) -> Result<&mut Self> {
        self.rate = if fps == 0.0 { Rate::Still } else { Rate::Every(Time::per_frame(fps)?) };
        Ok(self)
    }

    /// Appends a frame that shows `image`; a plain name stands for an atlas frame.
    pub fn add_frame(&mut self, image: impl Into<ImageRef>) -> &mut FrameDef {
        self.frames.push(FrameDef::new(image.into()));
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    /// Appends the atlas frames that `pattern` names over `numbers`; see [`expand_pattern`].
    /// With `allow_gaps`, those that no atlas holds are left out.
    ///
    /// # Errors
    /// If the pattern or the range is not valid.
    pub fn add_pattern(
        &mut self,
        pattern: impl Into<Name>,
        numbers: RangeInclusive<u32>,
        allow_gaps: bool,
    ) -> Result<&mut Self> {
        for name in expand_pattern(&pattern.into(), numbers)? {
            self.add_frame(name).optional = allow_gaps;
        }
        Ok(self)
    }

    /// Appends `count` equal cells of one image, read in rows of `columns` from the top left, and sets
    /// the rate. A strip has as many columns as cells. Without `fps` the action is a still.
    ///
    /// # Errors
    /// If there are no cells or too many, or `fps` is not a possible rate.
    pub fn add_grid(&mut self, image: &str, count: u32, columns: u32, fps: Option<f64>) -> Result<&mut Self> {
        let cells = ImageRef::grid(image, count, columns)?;
        self.set_fps(fps.unwrap_or(0.0))?.frames.extend(cells.map(FrameDef::new));
        Ok(self)
    }

    /// The frame at `index`, from 0, to add markers or boxes to.
    ///
    /// # Errors
    /// If there is no such frame.
    pub fn frame(&mut self, index: usize) -> Result<&mut FrameDef> {
        let name = &self.name;
        let count = self.frames.len();
        let missing = || Error::invalid(format_args!("action `{name}` has {count} frames, so no frame {index}"));
        self.frames.get_mut(index).ok_or_else(missing)
    }

    /// How long `frame` lasts in this action, given the library's default frame time.
    pub fn duration_of(&self, frame: &FrameDef, default_frame_time: Time) -> Time {
        let unit = if let Rate::Every(unit) = self.rate { unit } else { default_frame_time };
        match frame.length {
            FrameLength::Hold(units) => Time((unit.0 as f64 * units).round() as i64),
            FrameLength::Exactly(duration) => duration,
        }
    }
}

/// How long a frame is shown.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FrameLength {
    /// This many of the action's frame times.
    Hold(f64),
    /// This long, whatever the action's rate.
    Exactly(Time),
}

/// One frame of an [`ActionDef`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FrameDef {
    /// What it shows.
    pub image: ImageRef,
    /// The name that overrides find `image` by.
    pub slot: Option<Name>,
    /// Further slices, drawn over `image` in order.
    pub parts: Vec<PartDef>,
    /// How long it is shown.
    pub length: FrameLength,
    /// Events that fire when it is entered.
    pub markers: Vec<Marker>,
    /// Its hit boxes and the like.
    pub boxes: Vec<NamedBox>,
    /// Whether it is left out, rather than an error, if its image is missing.
    pub optional: bool,
    /// Where it stands in its file; 0 if there is none.
    pub line: u32,
}

impl FrameDef {
    pub(crate) fn new(image: ImageRef) -> Self {
        let length = FrameLength::Hold(1.0);
        Self {
            image,
            slot: None,
            parts: Vec::new(),
            length,
            markers: Vec::new(),
            boxes: Vec::new(),
            optional: false,
            line: 0,
        }
    }

    /// About how much memory it takes. Each frame of a pattern or a grid gets a name of its own.
    pub(crate) fn bytes(&self) -> usize {
        let name = match &self.image {
            ImageRef::Frame(name) | ImageRef::File { path: name, .. } | ImageRef::Cell { path: name, .. } => name.key(),
            ImageRef::Blank | ImageRef::Own(_) => &[],
        };
        size_of::<Self>()
            + name.len()
            + size_of_val(&*self.parts)
            + size_of_val(&*self.markers)
            + size_of_val(&*self.boxes)
    }

    /// Adds an event that fires whenever this frame is entered.
    pub fn add_marker(&mut self, name: impl Into<Name>, payload: impl Into<Name>) -> &mut Self {
        self.markers.push(Marker { name: name.into(), payload: payload.into(), node: None });
        self
    }

    /// Adds a box, in pixels from the centre of the frame with y up.
    pub fn add_box(&mut self, name: impl Into<Name>, rect: Rect) -> &mut Self {
        self.boxes.push(NamedBox { name: name.into(), rect });
        self
    }
}

/// Where a picture comes from. Paths are relative to the file that names them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum ImageRef {
    /// No picture.
    Blank,
    /// The atlas frame of that name.
    Frame(Name),
    /// The sprite at that index in the same file's sheet.
    Own(usize),
    /// A loose image file, or a rectangle of it in pixels from the top left.
    #[allow(missing_docs)]
    File { path: Name, rect: Option<Rect> },
    /// One of the equal cells of an image file, counted in rows from the top left.
    #[allow(missing_docs)]
    Cell { path: Name, index: u32, columns: u32, rows: u32 },
}

impl ImageRef {
    pub(crate) fn grid(path: &str, count: u32, columns: u32) -> Result<impl Iterator<Item = Self> + use<>> {
        let limit = limits::FRAMES_PER_ACTION;
        if !(1..=limit).contains(&(count as usize)) || columns == 0 {
            let cause =
                format_args!("`{path}` needs 1 to {limit} cells and a column, not {count} in {columns} columns");
            return Err(Error::invalid(cause));
        }
        let path = Name::from(path);
        let rows = count.div_ceil(columns);
        Ok((0..count).map(move |index| Self::Cell { path: path.clone(), index, columns, rows }))
    }
}

impl From<Name> for ImageRef {
    fn from(name: Name) -> Self {
        if name.is_empty() { Self::Blank } else { Self::Frame(name) }
    }
}

impl From<&str> for ImageRef {
    fn from(name: &str) -> Self {
        Name::from(name).into()
    }
}

/// One slice of a composed frame.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PartDef {
    /// What it shows.
    pub image: ImageRef,
    /// The name that overrides find it by, the same in every frame.
    pub slot: Option<Name>,
    /// Where its anchor (its centre, unless the sprite has one) lies from the frame's centre, y up.
    pub offset: Vec2,
    /// Clockwise degrees about its anchor.
    pub rotation: f32,
    /// Mirrors it left to right within its own box.
    pub flip_x: bool,
    /// Mirrors it top to bottom within its own box.
    pub flip_y: bool,
}

impl PartDef {
    /// An upright slice at `offset`.
    pub fn new(image: impl Into<ImageRef>, offset: Vec2) -> Self {
        Self { image: image.into(), slot: None, offset, rotation: 0.0, flip_x: false, flip_y: false }
    }
}

/// A named event on a frame.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marker {
    /// What the event is called.
    pub name: Name,
    /// Text for the game; empty if there is none.
    pub payload: Name,
    /// In a node tree, the node whose key it is.
    pub node: Option<u16>,
}

/// A named rectangle on a frame.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedBox {
    /// What the box is called. Several boxes may share a name.
    pub name: Name,
    /// In pixels from the centre of the frame, y up.
    pub rect: Rect,
}
