//! A compiled clip and its frames.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::sprites::Shape;
use crate::{Affine, Direction, Marker, Mode, Name, NamedBox, Time, Vec2};

/// One clip of an [`Animation`](crate::Animation).
#[derive(Debug, Clone)]
pub struct Action {
    pub(crate) frames: Arc<[Frame]>,
    pub(crate) first: u16,
    pub(crate) last: u16,
    pub(crate) mode: Mode,
    pub(crate) still: bool,
    pub(crate) next: Option<u16>,
    pub(crate) anchor: Option<Vec2>,
    /// Set if following `next` leads back here.
    pub(crate) cycle: Option<Cycle>,
    /// In a node tree, the keys that it plays.
    pub(crate) motion: u16,
    pub(crate) name: Name,
}

/// One trip round a cycle of next actions.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cycle {
    pub flicks: i128,
    pub passes: u64,
}

impl Action {
    /// An action over all of `frames`, which nothing follows.
    pub(crate) fn plain(name: Name, frames: Arc<[Frame]>, mode: Mode) -> Self {
        let last = (frames.len() - 1) as u16;
        Self { frames, first: 0, last, mode, still: false, next: None, anchor: None, cycle: None, motion: 0, name }
    }

    /// What it is called.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The frames that its frame numbers index.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The frames it plays unless the host gives a range.
    pub fn range(&self) -> RangeInclusive<u16> {
        self.first..=self.last
    }

    /// How it plays unless the host says otherwise.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether its frames change only by stepping and seeking.
    pub fn is_still(&self) -> bool {
        self.still
    }

    /// The index of the action that follows it.
    pub fn next(&self) -> Option<u16> {
        self.next
    }

    /// The anchor for frames whose sprite has none.
    pub fn anchor(&self) -> Option<Vec2> {
        self.anchor
    }

    /// The time it takes to show its range once, one way.
    pub fn duration(&self) -> Time {
        Time(self.span(self.first, self.last))
    }

    /// When each marker called `name` fires as the action plays in its own mode; if it is endless, in one pass.
    pub fn marker_times<'a>(&'a self, name: &'a [u8]) -> impl Iterator<Item = Time> + 'a {
        self.marker_times_in(self.first, self.last, self.mode, name)
    }

    pub(crate) fn marker_times_in<'a>(
        &'a self,
        first: u16,
        last: u16,
        mode: Mode,
        name: &'a [u8],
    ) -> impl Iterator<Item = Time> + 'a {
        let Mode { direction, loops, .. } = mode;
        let span = usize::from(last - first);
        let bounces = direction.bounces() && span > 0;
        let pass = if bounces { 2 * span } else { span + 1 };
        let shown = pass.saturating_mul(loops.max(1).into()).saturating_add((bounces && loops > 0).into());
        let reversed = matches!(direction, Direction::Reverse | Direction::PingPongReverse);
        let mut now = 0i64;
        (0..shown).flat_map(move |step| {
            let along = if step % pass > span { pass - step % pass } else { step % pass };
            let frame = self.frame(if reversed { last - along as u16 } else { first + along as u16 });
            let start = now;
            now = now.saturating_add(frame.duration);
            frame.markers().iter().filter(move |marker| marker.name.matches(name)).map(move |_| Time(start))
        })
    }

    pub(crate) fn frame(&self, index: u16) -> &Frame {
        &self.frames[usize::from(index)]
    }

    /// Flicks from the start of frame `first` to the end of frame `last`.
    pub(crate) fn span(&self, first: u16, last: u16) -> i64 {
        self.frame(last).start + self.frame(last).duration - self.frame(first).start
    }

    /// Flicks in one pass of a range. A ping-pong pass goes there and back, showing each end once.
    pub(crate) fn pass_length(&self, first: u16, last: u16, bounces: bool) -> i64 {
        let way_back = if bounces && last - first >= 2 { self.span(first + 1, last - 1) } else { 0 };
        self.span(first, last) + way_back
    }

    /// Flicks from start to finish of `loops` passes over a range.
    pub(crate) fn length_of(&self, first: u16, last: u16, direction: Direction, loops: u32) -> i128 {
        let bounces = direction.bounces() && first != last;
        let home = if direction.starts_at_first() { first } else { last };
        let closing = if bounces { self.frame(home).duration } else { 0 };
        i128::from(self.pass_length(first, last, bounces)) * i128::from(loops) + i128::from(closing)
    }

    /// The same in the action's own, finite mode.
    pub(crate) fn total_length(&self) -> i128 {
        self.length_of(self.first, self.last, self.mode.direction, self.mode.loops.into())
    }
}

/// One frame of an [`Action`].
#[derive(Debug, Clone)]
pub struct Frame {
    pub(crate) duration: i64,
    pub(crate) start: i64,
    /// Index into the animation's sprites, or [`Frame::NO_SPRITE`].
    pub(crate) sprite: u32,
    /// Whether entering it does more than change the picture.
    pub(crate) cued: bool,
    pub(crate) detail: Option<Box<Detail>>,
}

/// What few frames have.
#[derive(Debug, Clone, Default)]
pub(crate) struct Detail {
    pub markers: Vec<Marker>,
    pub boxes: Vec<NamedBox>,
    pub parts: Vec<Part>,
    pub slot: Option<u16>,
}

impl Frame {
    pub(crate) const NO_SPRITE: u32 = u32::MAX;

    /// How long it is shown.
    pub fn duration(&self) -> Time {
        Time(self.duration)
    }

    /// The index of its picture in [`Animation::sprites`](crate::Animation::sprites).
    pub fn sprite(&self) -> Option<u32> {
        (self.sprite != Self::NO_SPRITE).then_some(self.sprite)
    }

    /// Index into [`Animation::part_names`](crate::Animation::part_names), if its own picture has a name.
    pub fn slot(&self) -> Option<u16> {
        self.detail.as_ref()?.slot
    }

    /// The events that fire when it is entered.
    pub fn markers(&self) -> &[Marker] {
        self.detail.as_ref().map_or(&[], |detail| &detail.markers)
    }

    /// Its named boxes.
    pub fn boxes(&self) -> &[NamedBox] {
        self.detail.as_ref().map_or(&[], |detail| &detail.boxes)
    }

    /// The slices drawn over its picture, in order.
    pub fn parts(&self) -> &[Part] {
        self.detail.as_ref().map_or(&[], |detail| &detail.parts)
    }
}

/// One slice of a composed [`Frame`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// Index into [`Animation::sprites`](crate::Animation::sprites).
    pub sprite: u32,
    /// Index into [`Animation::part_names`](crate::Animation::part_names), if it has a name.
    pub slot: Option<u16>,
    /// From the centre of the sprite's untrimmed box to the centre of the frame, in pixels.
    pub transform: Affine,
    /// Where its sprite's anchor lies, in pixels from the centre of the frame.
    pub position: Vec2,
    /// Clockwise degrees about that anchor.
    pub rotation: f32,
    /// Mirrors its sprite left to right within the untrimmed box.
    pub flip_x: bool,
    /// The same, top to bottom.
    pub flip_y: bool,
    /// `position` and `rotation` as one.
    pub(super) placed: Affine,
}

impl Part {
    /// What `transform` is with a sprite of that shape.
    pub(crate) fn transform_for(&self, shape: &Shape) -> Affine {
        let centre = (Vec2::HALF - shape.anchor.unwrap_or(Vec2::HALF)) * shape.size;
        self.placed.after_scale_and_move(Vec2::mirror(self.flip_x, self.flip_y), centre)
    }
}
