//! Action XML, Celfray's own clip format. `docs/formats.md` describes it.
//!
//! Older hand-written files of this shape spell attribute and element names freely, so an element is
//! named by its first attribute, and every sibling after the first action or frame is one too.

use celfray_text::{Fault, Node, is_misspelling};

use super::reading::{Reading, at, frame_times, seconds};
use crate::basics::budget::Budget;
use crate::definition::{
    ActionDef, AnimationDef, Content, Document, FrameDef, FrameLength, ImageRef, PartDef, Rate, expand_pattern,
};
use crate::{Direction, Ending, Mode, Name, Rect, Vec2, limits};

const ROOT_OPTIONS: &[&str] = &["fps", "anchor"];
const ACTION_OPTIONS: &[&str] = &["fps", "mode", "loops", "next", "anchor"];
const FRAME_OPTIONS: &[&str] = &["duration", "hold", "from", "to", "gaps", "loose", "rect", "count", "columns", "slot"];
const PART_OPTIONS: &[&str] = &["x", "y", "rotation", "flip", "loose", "rect", "slot"];
const MARKER_OPTIONS: &[&str] = &["payload", "at"];
const BOX_OPTIONS: &[&str] = &["x", "y", "width", "height", "at"];

pub(super) fn recognises(root: &Node<'_>) -> bool {
    from_first(root, "action").any(|action| action.elements_named("frame").next().is_some())
}

fn from_first<'n, 'a>(parent: &'n Node<'a>, name: &'n str) -> impl Iterator<Item = &'n Node<'a>> {
    parent.elements().skip_while(move |element| element.key != name)
}

pub(super) fn read(reading: &Reading<'_>, root: &Node<'_>) -> Result<Document, Fault> {
    let defaults = Element::new(reading, root, ROOT_OPTIONS, false);
    // The root needs no name, so a misspelt option would be taken for one.
    if let Some(name) = defaults.name.filter(|name| ROOT_OPTIONS.iter().any(|option| is_misspelling(&name.key, option)))
    {
        reading.warn_of_unknown(name, ROOT_OPTIONS, format_args!("<{}> has no option `{}`", root.key, name.key));
    }
    let mut animation = AnimationDef::new(defaults.name().unwrap_or_else(|_| reading.stem().into()));
    for preamble in root.elements().take_while(|element| element.key != "action") {
        match preamble.attributes().next() {
            Some(file) if preamble.key == "atlas" => animation.atlases.push(reading.reference(file)?),
            _ => {
                let what = format_args!("<{}> before the first <action> is ignored", preamble.key);
                reading.warn_of_unknown(preamble, &["action", "atlas"], what);
            }
        }
    }
    let mut items = 0;
    let mut budget = Budget::default();
    for node in from_first(root, "action") {
        let element = Element::new(reading, node, ACTION_OPTIONS, true);
        if from_first(node, "frame").next().is_none() {
            let cause = format_args!("<{}> has no <frame> and is left out", node.key);
            if node.elements().next().is_some() {
                reading.warn(node, cause)
            } else {
                reading.remark(node, cause)
            }
            continue;
        }
        for stray in node.elements().take_while(|child| child.key != "frame") {
            let what = format_args!("<{}> before the first <frame> is ignored", stray.key);
            reading.warn_of_unknown(stray, &["frame", "marker", "box", "part"], what);
        }
        let action = animation.action(element.name()?);
        if action.frames.is_empty() {
            action.line = reading.line(node);
            read_settings(&element, &defaults, action)?;
        } else {
            reading.remark(
                node,
                format_args!("action `{}` comes twice; these frames are added to the first", action.name()),
            );
        }
        for frame in from_first(node, "frame") {
            let start = action.frames.len();
            read_frames(reading, frame, action, &mut items)?;
            at(frame, budget.spend(1, action.frames[start..].iter().map(FrameDef::bytes).sum()))?;
        }
    }
    Ok(Document { format: "action XML", content: Some(Content::Clips(animation)), ..Document::default() })
}

/// An element, with its attributes told apart into its name and its options.
struct Element<'n, 'a> {
    reading: &'n Reading<'n>,
    node: &'n Node<'a>,
    name: Option<&'n Node<'a>>,
}

impl<'n, 'a> Element<'n, 'a> {
    fn new(reading: &'n Reading<'n>, node: &'n Node<'a>, options: &[&str], needs_name: bool) -> Self {
        let mut others = node.attributes().filter(|attribute| {
            // Namespace declarations and the like are for XML tools.
            !options.contains(&&*attribute.key) && !attribute.key.starts_with("xmlns") && !attribute.key.contains(':')
        });
        // Alone, `slot` is what names the picture.
        let name = others.next().or_else(|| node.attributes().find(|attribute| attribute.key == "slot"));
        let name = name.or_else(|| node.attributes().next().filter(|_| needs_name));
        for unknown in others {
            if let Some(first) = name.filter(|_| unknown.key == "name") {
                reading.warn(
                    unknown,
                    format_args!("<{}> is named by `{}`, which comes before `name`", node.key, first.key),
                );
                continue;
            }
            reading.warn_of_unknown(unknown, options, format_args!("<{}> has no option `{}`", node.key, unknown.key));
        }
        Self { reading, node, name }
    }

    fn name(&self) -> Result<Name, Fault> {
        let name = self.name.ok_or_else(|| self.node.fault(format_args!("<{}> needs a name", self.node.key)))?;
        Ok(self.reading.name(name.parse()?))
    }

    fn option(&self, key: &str) -> Option<&'n Node<'a>> {
        self.node.attributes().find(|found| found.key == key && self.name.is_none_or(|name| name.key != key))
    }

    fn value<T: celfray_text::FromNode<'n>>(&self, key: &str) -> Result<Option<T>, Fault> {
        self.option(key).map(Node::parse).transpose()
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f32; N]>, Fault> {
        let Some(node) = self.option(key) else { return Ok(None) };
        let fields = node.parse::<&str>()?.split([' ', ',']).filter(|field| !field.is_empty());
        let numbers: Option<Vec<f32>> =
            fields.map(|field| field.parse().ok().filter(|n: &f32| n.is_finite())).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers.map(Some).ok_or_else(|| node.mismatch(format_args!("{N} numbers")))
    }

    fn slot(&self) -> Result<Option<Name>, Fault> {
        Ok(self.value("slot")?.map(|slot| self.reading.name(slot)))
    }

    fn image(&self, name: Name) -> Result<ImageRef, Fault> {
        let rect = self.numbers("rect")?.map(|[x, y, width, height]| Rect::new(x, y, width, height));
        let loose = self.value("loose")?.unwrap_or(rect.is_some());
        Ok(if loose { ImageRef::File { path: name, rect } } else { name.into() })
    }
}

fn read_settings(element: &Element<'_, '_>, root: &Element<'_, '_>, action: &mut ActionDef) -> Result<(), Fault> {
    if let Some(fps) = element.option("fps").or(root.option("fps")) {
        at(fps, action.set_fps(fps.parse()?))?;
    }
    action.anchor = element.numbers("anchor")?.or(root.numbers("anchor")?).map(|[x, y]| Vec2::new(x, y));
    action.next = element.value("next")?.map(|next| element.reading.name(next));

    let mut reverse = false;
    let mut bounce = false;
    let mut loops = None;
    let mut endings = Vec::new();
    endings.extend(action.next.as_ref().map(|_| Ending::Next));
    if let Some(mode) = element.option("mode") {
        for word in mode.parse::<&str>()?.split_whitespace() {
            match word {
                "loop" => loops = Some(0),
                "once" => loops = Some(1),
                "restore" => endings.push(Ending::Restore),
                "despawn" => endings.push(Ending::Despawn),
                "reverse" => reverse = true,
                "ping-pong" => bounce = true,
                _ => return Err(mode.mismatch("words out of loop, once, restore, despawn, reverse and ping-pong")),
            }
        }
    }
    if endings.len() > 1 {
        return Err(element.node.fault("an action takes only one of `next`, restore and despawn"));
    }
    action.mode = Mode {
        direction: Direction::ALL[usize::from(bounce) * 2 + usize::from(reverse)],
        loops: element.value("loops")?.or(loops).unwrap_or(endings.len() as u16),
        ending: endings.pop().unwrap_or_default(),
    };
    Ok(())
}

/// Appends the frames that one element stands for: one, a numbered range, or the cells of a grid.
fn read_frames(reading: &Reading<'_>, node: &Node<'_>, action: &mut ActionDef, items: &mut usize) -> Result<(), Fault> {
    if matches!(&*node.key, "marker" | "box" | "part") {
        return Err(node.fault(format_args!("<{}> belongs inside a <frame>", node.key)));
    }
    let composed = node.elements_named("part").next().is_some();
    let element = Element::new(reading, node, FRAME_OPTIONS, !composed);
    let name = if composed && element.name.is_none() { Name::default() } else { element.name()? };
    let length = match (element.option("duration"), element.option("hold")) {
        (Some(_), Some(hold)) => return Err(hold.fault("a frame takes `duration` or `hold`, not both")),
        (Some(duration), None) => FrameLength::Exactly(seconds(duration)?),
        (None, hold) => FrameLength::Hold(hold.map_or(Ok(1.0), frame_times)?),
    };
    let images: Vec<ImageRef> = if let Some(count) = element.value("count")? {
        if action.rate == Rate::Default && matches!(length, FrameLength::Hold(_)) {
            action.rate = Rate::Still;
        }
        at(node, ImageRef::grid(name.as_str(), count, element.value("columns")?.unwrap_or(count)))?.collect()
    } else if element.option("from").or(element.option("to")).is_some() {
        let names = at(node, expand_pattern(&name, element.value("from")?.unwrap_or(1)..=node.field("to")?))?;
        names.into_iter().map(|name| element.image(name)).collect::<Result<_, _>>()?
    } else {
        vec![element.image(name)?]
    };
    *items += images.len() * (1 + node.elements().count());
    if *items > limits::ITEMS_PER_ANIMATION {
        return Err(node.fault(format_args!("the file expands to more than {} items", limits::ITEMS_PER_ANIMATION)));
    }

    let optional = element.value("gaps")?.unwrap_or(false);
    let line = reading.line(node);
    let start = action.frames.len();
    let slot = element.slot()?;
    let frame = |image| FrameDef { length, optional, line, slot: slot.clone(), ..FrameDef::new(image) };
    action.frames.extend(images.into_iter().map(frame));
    node.elements().try_for_each(|child| read_detail(reading, child, &mut action.frames[start..]))
}

fn read_detail(reading: &Reading<'_>, node: &Node<'_>, frames: &mut [FrameDef]) -> Result<(), Fault> {
    let last = frames.len() - 1;
    let chosen = |element: &Element<'_, '_>| match element.option("at") {
        Some(at) if at.parse::<u32>()? as usize > last => Err(at.mismatch(format_args!("from 0 to {last}"))),
        Some(at) => at.parse::<u32>().map(|index| Some(index as usize)),
        None => Ok(None),
    };
    match &*node.key {
        "marker" => {
            let marker = Element::new(reading, node, MARKER_OPTIONS, false);
            let payload = reading.name(marker.value("payload")?.unwrap_or_default());
            frames[chosen(&marker)?.unwrap_or(0)].add_marker(marker.name()?, payload);
        }
        "box" => {
            let element = Element::new(reading, node, BOX_OPTIONS, false);
            let rect = Rect::new(node.field("x")?, node.field("y")?, node.field("width")?, node.field("height")?);
            let name = element.name()?;
            for frame in &mut frames[chosen(&element)?.map_or(0..=last, |index| index..=index)] {
                frame.add_box(name.clone(), rect);
            }
        }
        "part" => {
            let element = Element::new(reading, node, PART_OPTIONS, false);
            let offset = Vec2::new(node.field_or("x", 0.0)?, node.field_or("y", 0.0)?);
            let mut part = PartDef::new(element.image(element.name()?)?, offset);
            part.slot = element.slot()?;
            part.rotation = node.field_or("rotation", 0.0)?;
            if let Some(flip) = element.option("flip") {
                let axes = [("x", (true, false)), ("y", (false, true)), ("xy", (true, true)), ("none", (false, false))];
                (part.flip_x, part.flip_y) = flip.choice(&axes)?;
            }
            frames.iter_mut().for_each(|frame| frame.parts.push(part.clone()));
        }
        other => reading.warn_of_unknown(node, &["marker", "box", "part"], format_args!("<{other}> is ignored")),
    }
    Ok(())
}
