//! Aseprite's tags: which file each belongs to, and the frames that it plays.

use celfray_text::{Fault, Node};

use super::sources::Source;
use crate::format::reading::Reading;
use crate::{Direction, Mode, Name};

const DIRECTIONS: [(&str, Direction); 4] = [
    ("forward", Direction::Forward),
    ("reverse", Direction::Reverse),
    ("pingpong", Direction::PingPong),
    ("pingpong_reverse", Direction::PingPongReverse),
];

/// Tags deeper than this play as plain frames.
const MOST_NESTED: usize = 16;

pub(super) struct Tag<'a> {
    pub node: &'a Node<'a>,
    pub name: Name,
    pub from: usize,
    pub to: usize,
    pub direction: Direction,
    /// 0 is endless. Each way of a ping-pong counts as one.
    pub repeats: u16,
}

impl<'a> Tag<'a> {
    /// None for a tag that has lost all its frames to `--ignore-empty`.
    pub fn read(reading: &Reading<'_>, node: &'a Node<'a>) -> Result<Option<Self>, Fault> {
        let name = reading.name_in(node, "name")?;
        let from = node.field::<u32>("from")? as usize;
        let Some(to) = usize::try_from(node.field::<i32>("to")?).ok().filter(|&to| to >= from) else {
            reading.remark(node, format_args!("tag `{name}` has no frames and is left out"));
            return Ok(None);
        };
        let direction = node.get("direction").map_or(Ok(Direction::Forward), |name| name.choice(&DIRECTIONS))?;
        let repeats = Mode::loops_from_count(node.field_or("repeat", 0)?);
        Ok(Some(Self { node, name, from, to, direction, repeats }))
    }

    /// The numbers of its frames in one forward pass, in which each of `siblings` inside it repeats as it states.
    /// `spend` is told of the work, and stops it by failing.
    pub fn one_pass(
        &self,
        siblings: &[&Tag<'_>],
        depth: usize,
        spend: &mut dyn FnMut(usize) -> Result<(), Fault>,
    ) -> Result<Vec<usize>, Fault> {
        let start = siblings.partition_point(|other| other.from < self.from);
        let within = &siblings[start..siblings.partition_point(|other| other.from <= self.to)];
        spend(within.len() + self.to - self.from + 1)?;
        let mut frames = Vec::new();
        let mut next = self.from;
        for inner in within.iter().filter(|inner| inner.to <= self.to && inner.to - inner.from < self.to - self.from) {
            if inner.from >= next && inner.repeats > 0 && depth < MOST_NESTED {
                let pass = inner.one_pass(within, depth + 1, spend)?;
                spend(pass.len().saturating_mul(inner.repeats.into()))?;
                frames.extend((next..inner.from).chain(inner.repeated(&pass)));
                next = inner.to + 1;
            }
        }
        frames.extend(next..=self.to);
        Ok(frames)
    }

    /// All its repeats of `pass`, written out.
    pub fn repeated(&self, pass: &[usize]) -> Vec<usize> {
        let last = pass.len() - 1;
        let repeats = usize::from(self.repeats);
        let bounces = self.direction.bounces();
        let frame = |beat: usize| {
            let along = if bounces { last - last.abs_diff(beat % (2 * last).max(1)) } else { beat % pass.len() };
            pass[if self.direction.starts_at_first() { along } else { last - along }]
        };
        (0..if bounces { last * repeats + 1 } else { pass.len() * repeats }).map(frame).collect()
    }
}

/// The index of each tag's source; none if the tags count across all of them, as when the names are of a custom form.
///
/// The exporter lists each file's tags together, by their first frame and the longer one first.
pub(super) fn sources_of(tags: &[Tag<'_>], sources: &[Source<'_>]) -> Option<Vec<usize>> {
    let by_title: foldhash::HashMap<&str, usize> = sources.iter().map(|source| source.title).zip(0..).collect();
    let mut found = Vec::<usize>::new();
    for (index, tag) in tags.iter().enumerate() {
        let name = tag.name.as_str();
        let mut prefixes = name.rmatch_indices(['_', '-', ' ', '/', '.', ':']).take(8).map(|(end, _)| &name[..end]);
        let titled = prefixes.find_map(|prefix| by_title.get(prefix).copied());
        let follows = |before: &Tag<'_>| before.from < tag.from || (before.from == tag.from && before.to > tag.to);
        let earliest = found.last().map_or(0, |&source| source + usize::from(!follows(&tags[index - 1])));
        let fits = |&source: &usize| tag.to < sources[source].frames.len();
        let same = found.last().copied();
        found.push(titled.filter(fits).or_else(|| (earliest..sources.len()).find(fits)).or(same.filter(fits))?);
    }
    Some(found)
}
