//! Makes an action of each of Aseprite's tags.

use std::cmp::Reverse;

use celfray_text::{Fault, Node};
use foldhash::HashMap;

use super::frames::{add_boxes, read_frames};
use super::sources::Source;
use super::tags::{Tag, sources_of};
use crate::definition::{AnimationDef, AtlasDef, FrameDef};
use crate::format::reading::Reading;
use crate::{Mode, Name, limits};

/// Adds an action for each tag. Without any, a sheet gets one called `default`, or one for each file in it.
pub(in crate::format) fn read_actions(
    reading: &Reading<'_>,
    nodes: &[Node<'_>],
    meta: &Node<'_>,
    atlas: &AtlasDef,
    animation: &mut AnimationDef,
) -> Result<(), Fault> {
    let tags = meta.list("frameTags")?.iter().filter_map(|node| Tag::read(reading, node).transpose());
    let mut tags: Vec<Tag<'_>> = tags.collect::<Result<_, _>>()?;
    let (sources, owners) = assign(&mut tags, meta, atlas)?;
    let slices = meta.list("slices")?;
    let layers = sources.iter().flat_map(|source| &source.frames).map(Vec::len).max().unwrap_or(1);
    let mut items = 0usize;
    let mut spend = |frames: usize| {
        items = items.saturating_add(frames.saturating_mul(layers + slices.len()));
        let limit = limits::ITEMS_PER_ANIMATION;
        if items > limit {
            Err(meta.fault(format_args!("tags, layers and slices expand to more than {limit} items")))
        } else {
            Ok(())
        }
    };
    warn_of_losses(reading, meta, &sources, layers)?;

    let mut by_source = vec![Vec::new(); sources.len()];
    tags.iter().zip(owners).for_each(|(tag, owner)| by_source[owner].push(tag));
    let mut actions = Actions { reading, animation, uses: HashMap::default() };
    for (source, tags) in sources.iter().zip(by_source) {
        spend(source.frames.len())?;
        let mut frames = read_frames(reading, source, atlas, nodes)?;
        if source.tag.is_none() && sources.len() == 1 {
            slices.iter().try_for_each(|slice| add_boxes(reading, slice, atlas, &mut frames))?;
        }
        let added = actions.add_tags(&tags, &frames, &mut spend)?;
        if added == 0 {
            let name = source.tag.unwrap_or(if sources.len() == 1 { "default" } else { source.title });
            let name = actions.free_name(&reading.name(name));
            actions.animation.action(name).frames = frames;
        }
    }
    Ok(())
}

/// Tells the sheet's sources apart, and gives the index of each tag's.
fn assign<'a>(
    tags: &mut Vec<Tag<'_>>,
    meta: &Node<'_>,
    atlas: &'a AtlasDef,
) -> Result<(Vec<Source<'a>>, Vec<usize>), Fault> {
    let mut sources = Source::by_names(&atlas.sprites).unwrap_or_default();
    if sources.iter().any(|source| source.tag.is_some()) {
        let owners = move_to_own_sources(tags, &sources);
        return Ok((sources, owners));
    }
    // Before 1.3, `--ignore-empty` numbered the tags by the frames that were left. Custom names may count from 1.
    let version = meta.field_or("version", String::new())?;
    let keeps_numbers = version.split(['.', '-']).map(|part| part.parse().unwrap_or(0)).ge([1u32, 3]);
    let last_tagged = tags.iter().map(|tag| tag.to).max().filter(|_| sources.len() == 1);
    for source in &mut sources {
        let present = source.frames.iter().filter(|layers| !layers.is_empty()).count();
        let has_gaps = source.frames.iter().skip_while(|layers| layers.is_empty()).any(Vec::is_empty);
        let tags_count_gaps = last_tagged.is_some_and(|last| (present..source.frames.len()).contains(&last));
        let keeps_gaps = tags_count_gaps || (has_gaps && keeps_numbers);
        if !keeps_gaps {
            source.drop_empty_frames();
        }
    }
    let owners = if sources.len() == 1 { Some(vec![0; tags.len()]) } else { sources_of(tags, &sources) };
    Ok(match owners.filter(|_| !sources.is_empty()) {
        Some(owners) => (sources, owners),
        None => (vec![Source::in_file_order(&atlas.sprites)], vec![0; tags.len()]),
    })
}

/// With `--split-tags`, each tag's frames are listed apart and count from 0. Tags that were not exported are dropped.
fn move_to_own_sources(tags: &mut Vec<Tag<'_>>, sources: &[Source<'_>]) -> Vec<usize> {
    let mut unclaimed = HashMap::<&str, Vec<usize>>::default();
    for (index, source) in sources.iter().enumerate().rev() {
        unclaimed.entry(source.tag.unwrap_or_default()).or_default().push(index);
    }
    let mut owners = Vec::new();
    tags.retain_mut(|tag| {
        let Some(owner) = unclaimed.get_mut(tag.name.as_str()).and_then(Vec::pop) else { return false };
        tag.from = 0;
        tag.to = sources[owner].frames.len() - 1;
        owners.push(owner);
        true
    });
    owners
}

fn warn_of_losses(reading: &Reading<'_>, meta: &Node<'_>, sources: &[Source<'_>], layers: usize) -> Result<(), Fault> {
    let is_split = sources.len() > 1 || sources.iter().any(|source| source.tag.is_some());
    if let Some(slice) = meta.list("slices")?.first().filter(|_| is_split) {
        reading.remark(slice, "slices are left out: in a sheet of several files or split tags, they name no frame");
    }
    for layer in meta.list("layers")?.iter().filter(|_| layers > 1) {
        let mode = layer.field_or("blendMode", "normal")?;
        if mode != "normal" {
            let name = reading.name_or_empty(layer, "name")?;
            reading.warn(
                layer,
                format_args!("layer `{name}` is drawn normally, not as `{mode}`; export it without --split-layers"),
            );
        }
    }
    Ok(())
}

struct Actions<'a> {
    reading: &'a Reading<'a>,
    animation: &'a mut AnimationDef,
    /// How many actions have wanted each name.
    uses: HashMap<Name, u32>,
}

impl Actions<'_> {
    /// `name`, or for the second action that wants it `name#2`.
    fn free_name(&mut self, name: &Name) -> Name {
        let uses = self.uses.entry(name.clone()).or_default();
        loop {
            *uses += 1;
            let free = if *uses == 1 { name.clone() } else { self.reading.name(&format!("{name}#{uses}")) };
            if !self.animation.has_action(&free) {
                return free;
            }
        }
    }

    /// Adds the tags of one source, and says how many of them lie within its `frames`.
    fn add_tags(
        &mut self,
        tags: &[&Tag<'_>],
        frames: &[FrameDef],
        spend: &mut dyn FnMut(usize) -> Result<(), Fault>,
    ) -> Result<usize, Fault> {
        let mut outer_first = tags.to_vec();
        outer_first.sort_by_key(|tag| (tag.from, Reverse(tag.to)));
        let mut added = 0;
        for tag in tags {
            let Tag { name, from, to, direction, repeats, .. } = tag;
            if *to >= frames.len() {
                let last = frames.len() - 1;
                let cause =
                    format_args!("tag `{name}` is left out: it covers frames {from} to {to}, but they are 0 to {last}");
                self.reading.remark(tag.node, cause);
                continue;
            }
            let mut numbers = tag.one_pass(&outer_first, 0, spend)?;
            let mut mode = Mode {
                direction: *direction,
                loops: if direction.bounces() { repeats / 2 } else { *repeats },
                ..Mode::LOOP
            };
            // An odd number of ways ends at the far end, which no mode does.
            if direction.bounces() && !repeats.is_multiple_of(2) {
                spend(numbers.len().saturating_mul((*repeats).into()))?;
                numbers = tag.repeated(&numbers);
                mode = Mode::ONCE;
            }
            let free = self.free_name(name);
            if free != *name {
                self.reading
                    .remark(tag.node, format_args!("another tag is called `{name}` too, so this one is `{free}`"));
            }
            let action = self.animation.action(free);
            action.line = self.reading.line(tag.node);
            action.frames = numbers.into_iter().map(|number| frames[number].clone()).collect();
            action.mode = mode;
            added += 1;
        }
        Ok(added)
    }
}
