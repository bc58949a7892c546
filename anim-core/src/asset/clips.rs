//! Validates an [`AnimationDef`] and compiles it.

use indexmap::IndexSet;

use super::action::{Action, Cycle, Detail, Frame, Part};
use super::action_list::ActionList;
use super::animation::Animation;
use super::sprites::{Images, SPRITE_BYTES, SpriteTableBuilder};
use crate::basics::budget::Budget;
use crate::{
    ActionDef, Affine, AnimationDef, Ending, Error, ErrorKind, FrameDef, FrameLength, ImageRef, Name, PartDef, Rate,
    Result, Time, Vec2, limits,
};

pub(crate) fn compile_clips(
    path: &str,
    definition: &AnimationDef,
    images: &mut dyn Images,
    default_frame_time: Time,
    skip_missing: bool,
    budget: &mut Budget,
) -> Result<Animation> {
    check_size(definition)?;
    budget.spend(1, definition.bytes())?;
    let mut compiler = Compiler {
        images,
        sprites: SpriteTableBuilder::default(),
        part_names: IndexSet::default(),
        default_frame_time,
        skip_missing,
        budget,
    };
    let mut kept = Vec::new();
    let mut actions = Vec::new();
    for action in definition.actions() {
        if let Some(compiled) = compiler.action(action)? {
            kept.push(action);
            actions.push(compiled);
        }
    }
    if actions.is_empty() {
        // Every frame has been left out, and the first says why.
        let first = definition.actions().iter().find_map(|action| Some((action, action.frames.first()?)));
        return Err(match first {
            Some((action, frame)) => compiler.missing(action, frame, &frame.image, true),
            None => Error::malformed("there is no action with a frame"),
        });
    }
    link_next_actions(&kept, &mut actions)?;
    measure_cycles(&mut actions)
        .map_err(|index| fault(kept[index], kept[index].line, "leads back to itself through `next` in no time"))?;
    let actions = ActionList::new(path.into(), actions);
    let part_names = compiler.part_names.into_iter().collect();
    Ok(Animation::of_clips(definition.name.clone(), actions, compiler.sprites.table, part_names))
}

fn check_size(definition: &AnimationDef) -> Result<()> {
    let frames = definition.actions().iter().flat_map(|action| &action.frames);
    let items: usize = frames.map(|frame| 1 + frame.parts.len() + frame.markers.len() + frame.boxes.len()).sum();
    let longest = definition.actions().iter().map(|action| action.frames.len()).max().unwrap_or(0);
    for (count, limit, what) in [
        (definition.actions().len(), limits::ACTIONS_PER_ANIMATION, "actions"),
        (longest, limits::FRAMES_PER_ACTION, "frames in one action"),
        (items, limits::ITEMS_PER_ANIMATION, "frames, parts, markers and boxes"),
    ] {
        if count > limit {
            return Err(Error::malformed(format_args!("there are {count} {what}; the limit is {limit}")));
        }
    }
    Ok(())
}

fn fault(action: &ActionDef, line: u32, cause: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("action `{}` {cause}", action.name())).at_line(line)
}

struct Compiler<'a> {
    images: &'a mut dyn Images,
    sprites: SpriteTableBuilder,
    part_names: IndexSet<Name, foldhash::fast::RandomState>,
    default_frame_time: Time,
    skip_missing: bool,
    budget: &'a mut Budget,
}

impl Compiler<'_> {
    /// The compiled action; none if it lost all its frames to `skip_missing`.
    fn action(&mut self, action: &ActionDef) -> Result<Option<Action>> {
        let mut frames: Vec<Frame> = Vec::with_capacity(action.frames.len());
        // A frame that is left out hands its markers on, so that a gap never loses a hit.
        let mut markers = Vec::new();
        for frame in &action.frames {
            markers.extend_from_slice(&frame.markers);
            let Some(sprite) = self.sprite(action, frame, &frame.image)? else { continue };
            let slot = self.slot(frame.slot.as_ref())?;
            let mut parts = Vec::new();
            for part in &frame.parts {
                let sprite = self.sprite(action, frame, &part.image)?.filter(|&sprite| sprite != Frame::NO_SPRITE);
                let slot = self.slot(part.slot.as_ref())?;
                parts.extend(sprite.map(|sprite| self.part(part, sprite, slot)));
            }
            if !parts.iter().all(|part| part.transform.is_finite()) || !frame.boxes.iter().all(|b| b.rect.is_finite()) {
                return Err(fault(action, frame.line, "has a part or a box that is not a number"));
            }
            let detail = Detail { markers: std::mem::take(&mut markers), boxes: frame.boxes.clone(), parts, slot };
            let cued = !detail.markers.is_empty();
            frames.push(Frame {
                duration: self.duration(action, frame)?,
                start: frames.last().map_or(0, |before| before.start + before.duration),
                sprite,
                cued,
                detail: (cued || slot.is_some() || !detail.boxes.is_empty() || !detail.parts.is_empty())
                    .then(|| detail.into()),
            });
        }

        let Some(last) = frames.last_mut() else {
            return match action.frames.first() {
                Some(_) if self.skip_missing => Ok(None),
                Some(frame) => Err(self.missing(action, frame, &frame.image, true)),
                None => Err(fault(action, action.line, "has no frames")),
            };
        };
        if !markers.is_empty() {
            last.cued = true;
            last.detail.get_or_insert_default().markers.append(&mut markers);
        }
        let still = action.rate == Rate::Still;
        if action.mode.loops == 0 && last.start + last.duration == 0 && !still {
            return Err(fault(action, action.line, "loops for ever but takes no time"));
        }
        if action.anchor.is_some_and(|anchor| !anchor.is_finite()) {
            return Err(fault(action, action.line, "has an anchor that is not a number"));
        }
        Ok(Some(Action {
            still,
            anchor: action.anchor,
            ..Action::plain(action.name().clone(), frames.into(), action.mode)
        }))
    }

    /// The number of `image`'s sprite; none if it is missing and may be left out.
    fn sprite(&mut self, action: &ActionDef, frame: &FrameDef, image: &ImageRef) -> Result<Option<u32>> {
        match self.images.find(image).map_err(|error| error.at_line(frame.line))? {
            Some(sprite) => {
                let known = self.sprites.table.sprites.len();
                let number = self.sprites.add(sprite);
                self.budget.spend(self.sprites.table.sprites.len() - known, SPRITE_BYTES)?;
                Ok(Some(number))
            }
            None if *image == ImageRef::Blank => Ok(Some(Frame::NO_SPRITE)),
            None if frame.optional => Ok(None),
            None if self.skip_missing => {
                self.images.warn(self.missing(action, frame, image, false));
                Ok(None)
            }
            None => Err(self.missing(action, frame, image, true)),
        }
    }

    fn missing(&self, action: &ActionDef, frame: &FrameDef, image: &ImageRef, suggest: bool) -> Error {
        let error = self.images.explain_missing(image, suggest);
        Error::new(error.kind(), format_args!("action `{}`: {}", action.name(), error.cause())).at_line(frame.line)
    }

    fn slot(&mut self, name: Option<&Name>) -> Result<Option<u16>> {
        let index = name.map(|name| self.part_names.insert_full(name.clone()).0);
        if self.part_names.len() > limits::NODES {
            return Err(Error::malformed(format_args!("its parts have more than {} names", limits::NODES)));
        }
        Ok(index.map(|index| index as u16))
    }

    fn part(&self, part: &PartDef, sprite: u32, slot: Option<u16>) -> Part {
        let PartDef { offset: position, rotation, flip_x, flip_y, .. } = *part;
        let placed = Affine::place(position, Vec2::ONE, rotation);
        let part = Part { sprite, slot, transform: placed, position, rotation, flip_x, flip_y, placed };
        Part { transform: part.transform_for(&self.sprites.table.shapes[sprite as usize]), ..part }
    }

    fn duration(&mut self, action: &ActionDef, frame: &FrameDef) -> Result<i64> {
        let duration = action.duration_of(frame, self.default_frame_time);
        if duration < Time::ZERO || matches!(frame.length, FrameLength::Hold(units) if units.is_nan()) {
            return Err(fault(action, frame.line, "has a frame whose length is negative or not a number"));
        }
        if duration > limits::FRAME_DURATION {
            self.images.warn(
                fault(action, frame.line, "has a frame longer than an hour, which is shortened to that").harmless(),
            );
        }
        Ok(duration.min(limits::FRAME_DURATION).0)
    }
}

fn link_next_actions(definitions: &[&ActionDef], actions: &mut [Action]) -> Result<()> {
    let mut by_name = crate::basics::name::NameIndex::default();
    for (index, definition) in definitions.iter().enumerate() {
        by_name.add(definition.name(), index);
    }
    for (definition, action) in definitions.iter().zip(actions) {
        let Some(next) = &definition.next else { continue };
        action.next = Some(by_name.find(next).ok_or_else(|| {
            let hint = celfray_text::suggestion(next.as_str(), definitions.iter().map(|other| other.name().as_str()));
            let cause = format_args!("action `{}` leads to `{next}`, but there is no such action{hint}", action.name);
            Error::new(ErrorKind::NotFound, cause).at_line(definition.line)
        })? as u16);
    }
    Ok(())
}

/// Finds the cycles of next actions, so that an enormous step can skip whole trips round them. It fails with an action of
/// a cycle that takes no time.
pub(super) fn measure_cycles(actions: &mut [Action]) -> Result<(), usize> {
    let follower = |action: &Action| {
        action.next.filter(|_| action.mode.ending == Ending::Next && action.mode.loops > 0 && !action.still)
    };
    let mut visited = vec![false; actions.len()];
    for start in 0..actions.len() {
        let mut walk = Vec::new();
        let mut at = Some(start);
        while let Some(index) = at.filter(|&index| !std::mem::replace(&mut visited[index], true)) {
            walk.push(index);
            at = follower(&actions[index]).map(usize::from);
        }
        let Some(entry) = walk.iter().position(|&index| Some(index) == at) else { continue };
        let members = &walk[entry..];
        let cycle = Cycle {
            flicks: members.iter().map(|&index| actions[index].total_length()).sum(),
            passes: members.iter().map(|&index| u64::from(actions[index].mode.loops)).sum(),
        };
        if cycle.flicks == 0 {
            return Err(members[0]);
        }
        members.iter().for_each(|&index| actions[index].cycle = Some(cycle));
    }
    Ok(())
}
