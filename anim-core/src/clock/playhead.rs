//! The order in which frames are shown. It knows their lengths, but nothing of clocks.

use crate::{Action, Direction};

/// A place in a sequence of passes over the frames `first..=last`.
///
/// It only ever moves on. Rewinding is the same sequence [mirrored](Playhead::mirror).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Playhead {
    pub frame: u16,
    pub first: u16,
    pub last: u16,
    /// Whole passes played; always 0 when endless.
    pub done: u16,
    /// Passes in all; 0 is endless.
    pub passes: u16,
    pub direction: Direction,
    /// Whether frame numbers are going up.
    pub rising: bool,
}

/// What lay behind the end of a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Crossing {
    Frame,
    /// The first frame of another pass.
    Loop,
    /// Nothing: the playhead has not moved.
    End,
}

impl Playhead {
    /// The start of the sequence or, if time runs `backward`, its end.
    pub(super) fn start(first: u16, last: u16, direction: Direction, passes: u16, backward: bool) -> Self {
        // A ping-pong reads the same from either end.
        let rising = direction.starts_at_first() != (backward && !direction.bounces());
        Self { frame: if rising { first } else { last }, first, last, done: 0, passes, direction, rising }
    }

    fn bounces(&self) -> bool {
        self.direction.bounces() && self.first != self.last
    }

    /// Where a ping-pong starts and ends.
    fn home(&self) -> u16 {
        if self.direction.starts_at_first() { self.first } else { self.last }
    }

    fn neighbour(&self) -> u16 {
        self.frame.wrapping_add(if self.rising { 1 } else { u16::MAX })
    }

    /// The next frame, and whether it starts another pass, if getting there changes nothing else.
    pub(super) fn plain_next(&self) -> Option<(u16, bool)> {
        let (start, end) = if self.rising { (self.first, self.last) } else { (self.last, self.first) };
        let wraps = self.frame == end;
        let plain = !self.direction.bounces() & (!wraps | ((self.passes == 0) & (start != end)));
        plain.then_some((std::hint::select_unpredictable(wraps, start, self.neighbour()), wraps))
    }

    /// Moves to the next frame.
    pub(super) fn cross(&mut self) -> Crossing {
        if self.bounces() {
            return self.bounce();
        }
        if self.frame != if self.rising { self.last } else { self.first } {
            self.frame = self.neighbour();
            return Crossing::Frame;
        }
        if self.passes != 0 {
            if self.done >= self.passes - 1 {
                return Crossing::End;
            }
            self.done += 1;
        }
        self.frame = if self.rising { self.first } else { self.last };
        Crossing::Loop
    }

    fn bounce(&mut self) -> Crossing {
        let home = self.home();
        if self.frame == home && self.passes != 0 && self.done >= self.passes {
            return Crossing::End;
        }
        if self.frame == self.first || self.frame == self.last {
            self.rising = self.frame == self.first;
        }
        self.frame = self.neighbour();
        if self.frame != home {
            return Crossing::Frame;
        }
        if self.passes == 0 {
            return Crossing::Loop;
        }
        self.done = self.passes.min(self.done.saturating_add(1));
        if self.done < self.passes { Crossing::Loop } else { Crossing::Frame }
    }

    /// Turns round, so that what has been played is what lies ahead.
    pub(super) fn mirror(&mut self) {
        self.rising = !self.rising;
        if self.passes != 0 {
            // A ping-pong's home frame stands between passes; any other frame is inside one.
            let inside = !(self.bounces() && self.frame == self.home());
            self.done = self.passes.saturating_sub(self.done).saturating_sub(inside.into());
        }
    }

    /// Whole passes that follow the present one; none if endless.
    pub(super) fn passes_ahead(&self) -> Option<u16> {
        (self.passes != 0).then(|| (self.passes - 1).saturating_sub(self.done))
    }

    pub(super) fn pass_length(&self, action: &Action) -> i64 {
        action.pass_length(self.first, self.last, self.bounces())
    }

    /// Whether a ping-pong is on its way home.
    fn returning(&self) -> bool {
        self.bounces()
            && self.frame != self.first
            && self.frame != self.last
            && self.rising != self.direction.starts_at_first()
    }

    /// Flicks from the start of the sequence to the start of the present frame.
    pub(super) fn elapsed(&self, action: &Action) -> i128 {
        let own = action.frame(self.frame).duration;
        let up_to = action.span(self.first, self.frame);
        let down_to = action.span(self.frame, self.last);
        let from_first = if self.bounces() { self.direction.starts_at_first() } else { self.rising };
        let outward = if from_first { up_to } else { down_to } - own;
        let length = self.pass_length(action);
        let in_pass =
            if self.returning() { length - (outward + own - action.frame(self.home()).duration) } else { outward };
        i128::from(self.done) * i128::from(length) + i128::from(in_pass)
    }

    /// Goes to `time` flicks from the start of the sequence, and returns the flicks left in that frame.
    pub(super) fn seek(&mut self, action: &Action, time: i128) -> i64 {
        *self = Self::start(self.first, self.last, self.direction, self.passes, false);
        let length = i128::from(self.pass_length(action));
        let whole = length * i128::from(self.passes);
        if self.passes != 0 && time >= whole {
            if self.bounces() {
                self.done = self.passes;
                return (i128::from(action.frame(self.frame).duration) - (time - whole)).max(0) as i64;
            }
            self.done = self.passes - 1;
            self.frame = if self.rising { self.last } else { self.first };
            return 0;
        }
        if length == 0 {
            return 0;
        }
        if self.passes != 0 {
            self.done = (time / length) as u16;
        }
        let mut first = self.first;
        let mut last = self.last;
        let mut time = (time % length) as i64;
        if time >= action.span(first, last) {
            time -= action.span(first, last);
            self.rising = !self.rising;
            first += 1;
            last -= 1;
        }
        // The flick being shown, counted along the frames as they are stored.
        let flick = action.frame(first).start + if self.rising { time } else { action.span(first, last) - 1 - time };
        self.frame = (action.frames.partition_point(|frame| frame.start <= flick) - 1) as u16;
        let frame = action.frame(self.frame);
        if self.rising { frame.start + frame.duration - flick } else { flick + 1 - frame.start }
    }

    /// Goes to `frame` in the present pass.
    pub fn jump(&mut self, frame: u16) {
        if self.bounces() {
            self.done = self.done.min(self.passes.saturating_sub(1));
            self.rising = self.direction.starts_at_first();
        }
        self.frame = frame;
    }

    /// The same place, with no trace of how it was reached.
    pub fn canonical(mut self) -> Self {
        if self.direction.bounces() && (self.frame == self.first || self.frame == self.last) {
            self.rising = self.frame == self.first;
        }
        self
    }
}
