//! A naive player: it writes each sequence out in full and moves one flick at a time.

use std::collections::VecDeque;

use celfray_anim::{Direction, Ending, EventKind, Mode};

#[derive(Debug, Clone)]
pub struct Clip {
    /// Flicks, and how many markers.
    pub frames: Vec<(i64, usize)>,
    pub mode: Mode,
    pub next: Option<usize>,
}

#[derive(Debug, Clone, Copy)]
pub struct Take {
    pub clip: usize,
    pub first: usize,
    pub last: usize,
    pub mode: Mode,
}

/// When, what, which action and which frame.
pub type Told = (i64, EventKind, u16, u16);

pub struct Player<'a> {
    clips: &'a [Clip],
    take: Take,
    /// Each frame to show, and whether reaching it starts another pass.
    beats: Vec<(usize, bool)>,
    beat: usize,
    /// Time spent in the beat, in flicks times the speed's denominator.
    spent: i64,
    /// The size of the speed, as numerator and denominator.
    speed: (i64, i64),
    backward: bool,
    queue: VecDeque<Take>,
    earlier: (usize, usize),
    pub showing: (usize, usize),
    pub playing: bool,
    pub gone: bool,
    pub told: Vec<Told>,
}

impl<'a> Player<'a> {
    pub fn new(clips: &'a [Clip], takes: &[Take], (numerator, denominator): (i32, u32)) -> Self {
        let first = &clips[0];
        let rest_frame = if matches!(first.mode.direction, Direction::Forward | Direction::PingPong) {
            0
        } else {
            first.frames.len() - 1
        };
        let mut player = Self {
            clips,
            take: takes[0],
            beats: Vec::new(),
            beat: 0,
            spent: 0,
            speed: (numerator.abs().into(), denominator.into()),
            backward: numerator < 0,
            queue: takes[1..].iter().copied().collect(),
            earlier: (0, 0),
            showing: (0, rest_frame),
            playing: true,
            gone: false,
            told: Vec::new(),
        };
        player.start(takes[0], 0);
        player.settle(0);
        player
    }

    fn start(&mut self, mut take: Take, now: i64) {
        if take.mode.loops == 0 && !self.queue.is_empty() {
            take.mode.loops = 1;
        }
        let mut way: Vec<usize> = (take.first..=take.last).collect();
        let bounces = matches!(take.mode.direction, Direction::PingPong | Direction::PingPongReverse);
        let reversed = matches!(take.mode.direction, Direction::Reverse | Direction::PingPongReverse);
        if reversed != (self.backward && !bounces) {
            way.reverse();
        }
        let mut pass = way.clone();
        if bounces && way.len() > 2 {
            pass.extend(way[1..way.len() - 1].iter().rev());
        }
        let passes = 0..take.mode.loops.max(1);
        self.beats = passes.flat_map(|_| pass.iter().enumerate().map(|(index, &frame)| (frame, index == 0))).collect();
        if bounces && way.len() > 1 && take.mode.loops > 0 {
            self.beats.push((way[0], false));
        }
        (self.take, self.beat, self.earlier) = (take, 0, self.showing);
        self.enter(now, false);
    }

    fn tell(&mut self, now: i64, kind: EventKind) {
        self.told.push((now, kind, self.showing.0 as u16, self.showing.1 as u16));
    }

    fn enter(&mut self, now: i64, may_loop: bool) {
        let (frame, starts_pass) = self.beats[self.beat];
        self.showing = (self.take.clip, frame);
        if may_loop && starts_pass {
            self.tell(now, EventKind::Loop);
        }
        (0..self.clips[self.take.clip].frames[frame].1).for_each(|_| self.tell(now, EventKind::Marker));
    }

    fn settle(&mut self, now: i64) {
        while self.playing && self.spent >= self.clips[self.showing.0].frames[self.showing.1].0 * self.speed.1 {
            self.spent -= self.clips[self.showing.0].frames[self.showing.1].0 * self.speed.1;
            if self.beat + 1 < self.beats.len() || self.take.mode.loops == 0 {
                self.beat = (self.beat + 1) % self.beats.len();
                self.enter(now, true);
                continue;
            }
            self.tell(now, EventKind::Finished);
            let next = self.clips[self.take.clip].next.filter(|_| self.take.mode.ending == Ending::Next);
            let whole = |clip: usize| Take {
                clip,
                first: 0,
                last: self.clips[clip].frames.len() - 1,
                mode: self.clips[clip].mode,
            };
            match self.queue.pop_front().or(next.map(whole)) {
                Some(take) => self.start(take, now),
                None => {
                    (self.playing, self.gone) = (false, self.take.mode.ending == Ending::Despawn);
                    if self.take.mode.ending == Ending::Restore {
                        self.showing = self.earlier;
                    }
                }
            }
        }
    }

    /// Moves from `now - 1` to `now`.
    pub fn flick(&mut self, now: i64) {
        self.spent += self.speed.0;
        self.settle(now);
    }
}
