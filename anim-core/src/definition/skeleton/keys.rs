//! A skeleton's keys, and their values between frames.

use std::f32::consts::PI;
use std::sync::OnceLock;

use super::MotionPlan;
use super::mesh::Deform;

/// How a key gives way to the next.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Ease {
    Hold,
    Linear,
    /// Each by an amount from 0 to 1.
    In(f32),
    Out(f32),
    InOut(f32),
    /// Evenly spaced heights, from 0 to 1.
    Curve(Box<[f32]>),
}

impl Ease {
    #[inline]
    fn at(&self, share: f32) -> f32 {
        let toward = |eased: f32, amount: f32| share + (eased - share) * amount;
        match self {
            Self::Hold | Self::Linear => share,
            Self::In(amount) => toward(share * share, *amount),
            Self::Out(amount) => toward(share * (2.0 - share), *amount),
            Self::InOut(amount) => toward(0.5 - 0.5 * (share * PI).cos(), *amount),
            Self::Curve(heights) => {
                let along = share * (heights.len() - 1) as f32;
                let index = (along as i32 as usize).min(heights.len() - 2);
                heights[index] + (heights[index + 1] - heights[index]) * (along - index as f32)
            }
        }
    }
}

/// A key as its file has it.
#[derive(Debug, Clone)]
pub(crate) struct Key<T> {
    pub frame: u32,
    pub ease: Ease,
    pub value: T,
}

#[derive(Debug, Clone)]
struct Span<T> {
    start: f32,
    /// 0 if it holds.
    share_per_frame: f32,
    value: T,
    ease: Ease,
}

/// The keys of one value of one bone, slot or IK. There is at least one.
#[derive(Debug, Clone)]
pub(crate) struct Track<T> {
    pub target: u32,
    /// The last is what the last key tweens to while the action will loop again.
    spans: Box<[Span<T>]>,
    /// The span in force on each whole frame. Empty where keys are too sparse for that to be worth its memory.
    by_frame: Box<[u8]>,
    /// Its own speed, and its head start in passes, if those are not the action's.
    pacing: Option<(f32, f32)>,
}

impl<T: Clone> Track<T> {
    /// None without keys. `looped` gives what the last key tweens to, from the last and the first.
    pub fn new(
        target: u32,
        keys: Vec<Key<T>>,
        frames: u32,
        pacing: Option<(f32, f32)>,
        looped: impl FnOnce(&T, &T) -> T,
    ) -> Option<Self> {
        let after = looped(&keys.last()?.value, &keys[0].value);
        let ends: Vec<u32> = keys[1..].iter().map(|key| key.frame).chain([frames]).collect();
        let is_alone = keys.len() == 1;
        let span = |(key, end): (Key<T>, u32)| Span {
            start: key.frame as f32,
            share_per_frame: if is_alone || key.ease == Ease::Hold || end <= key.frame {
                0.0
            } else {
                ((end - key.frame) as f32).recip()
            },
            value: key.value,
            ease: key.ease,
        };
        let closing = Span { start: f32::INFINITY, share_per_frame: 0.0, value: after, ease: Ease::Hold };
        let spans: Box<[_]> = keys.into_iter().zip(ends).map(span).chain([closing]).collect();
        let is_dense = spans.len() <= 256 && (frames as usize) < 32 * spans.len();
        let by_frame =
            (0..=frames).take_while(|_| is_dense).map(|frame| index_at(&spans, frame as f32) as u8).collect();
        Some(Self { target, spans, by_frame, pacing })
    }
}

impl<T> Track<T> {
    pub fn has_own_pace(&self) -> bool {
        self.pacing.is_some()
    }

    /// The frame and the value of each key.
    pub fn keys(&self) -> impl Iterator<Item = (u32, &T)> {
        self.spans[..self.spans.len() - 1].iter().map(|span| (span.start as u32, &span.value))
    }

    /// The key in force, the one after it, and how far between them `frame` of `frames` is. `passes` have gone by, if the
    /// action will loop again.
    #[inline(always)]
    pub fn at(&self, frame: f32, frames: f32, passes: Option<u32>) -> (&T, &T, f32) {
        let frame = self.pacing.map_or(frame, |pacing| paced(frame, frames, passes, pacing));
        let listed = self.by_frame.get(frame as i32 as usize);
        let index = listed.map_or_else(|| index_at(&self.spans, frame), |&index| index.into());
        let (next, span) = (&self.spans[index + 1], &self.spans[index]);
        let holds = passes.is_none() && index + 2 == self.spans.len();
        let share = if holds { 0.0 } else { ((frame - span.start) * span.share_per_frame).clamp(0.0, 1.0) };
        (&span.value, &next.value, span.ease.at(share))
    }
}

#[inline(never)]
fn index_at<T>(spans: &[Span<T>], frame: f32) -> usize {
    spans[1..].partition_point(|span| span.start <= frame)
}

fn paced(frame: f32, frames: f32, passes: Option<u32>, (speed, head_start): (f32, f32)) -> f32 {
    let along = (f64::from(passes.unwrap_or(0)) + f64::from(frame / frames)) * f64::from(speed) + f64::from(head_start);
    frames * if passes.is_some() { along.rem_euclid(1.0) } else { along.clamp(0.0, 1.0) } as f32
}

impl<const N: usize> Track<[f32; N]> {
    #[inline(always)]
    pub fn value_at(&self, frame: f32, frames: f32, passes: Option<u32>) -> [f32; N] {
        let (from, to, share) = self.at(frame, frames, passes);
        let mut value = *from;
        for (value, to) in value.iter_mut().zip(to) {
            *value += (to - *value) * share;
        }
        value
    }

    pub fn constant(&self) -> Option<[f32; N]> {
        Some(self.spans[0].value).filter(|first| self.spans.iter().all(|span| span.value == *first))
    }
}

/// The keys of one action.
#[derive(Debug, Default)]
pub(crate) struct SkeletonMotion {
    pub frames: f32,
    /// The target is three times the bone, and then which of its [values](super::BoneValues).
    pub bones: Vec<Track<[f32; 2]>>,
    /// The same for those that never change.
    pub fixed_bones: Vec<(u32, [f32; 2])>,
    pub displays: Vec<Track<i32>>,
    pub colors: Vec<Track<[f32; 4]>>,
    /// Each slot's z; none for the usual order.
    pub order: Option<Track<Option<Box<[u16]>>>>,
    /// With the number of the mesh that it bends. The target is the slot.
    pub deforms: Vec<(u32, Track<Deform>)>,
    pub iks: Vec<Track<[f32; 2]>>,
    /// Made when it is first shown.
    pub plan: OnceLock<MotionPlan>,
}

impl SkeletonMotion {
    pub fn has_own_pace(&self) -> bool {
        self.bones.iter().chain(&self.iks).any(Track::has_own_pace)
            || self.displays.iter().any(Track::has_own_pace)
            || self.colors.iter().any(Track::has_own_pace)
            || self.order.iter().any(Track::has_own_pace)
            || self.deforms.iter().any(|(_, track)| track.has_own_pace())
    }
}
