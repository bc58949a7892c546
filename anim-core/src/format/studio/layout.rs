//! 1.x UI JSON: a widget tree, and actions that move its widgets from key to key.

use celfray_text::{Fault, Node as Tree};

use super::node_tree::read_tree;
use crate::basics::easing::Easing;
use crate::basics::sorting::sort_by_number;
use crate::definition::{Keys, MotionDef, Pace, RigDef, TrackDef, TrackPacing, TweenKey};
use crate::format::reading::Verdict;
use crate::format::reading::{Reading, seconds};
use crate::{NodeRole, Properties, RigKind, Time, Vec2};

/// Each independent track of an action, with the members that hold its numbers.
const TRACKS: [(Properties, &[&str]); 5] = [
    (Properties::POSITION, &["positionx", "positiony"]),
    (Properties::SCALE, &["scalex", "scaley"]),
    (Properties::ROTATION, &["rotation", "rotation"]),
    (Properties::OPACITY, &["opacity"]),
    (Properties::COLOR, &["colorr", "colorg", "colorb"]),
];

pub(super) fn read(reading: &Reading<'_>, root: &Tree<'_>) -> Verdict {
    let mut rig = read_tree(reading, root, RigKind::Layout, "widgetTree")?;
    let version = root.field_or("version", String::new())?;
    let origins = if version.split('.').map(|part| part.parse().unwrap_or(0)).lt([1u32, 6]) {
        move_origins(&mut rig)
    } else {
        Default::default()
    };

    for action in root.get("animation").map_or(Ok(&[][..]), |animation| animation.list("actionlist"))? {
        let unit = action.get("unittime").map_or(Ok(Time::from_millis(100)), seconds)?;
        let mut tracks = Vec::new();
        let mut last_frame = 0;
        for target in action.list("actionnodelist")? {
            let action_tag = target.field_or("ActionTag", 0)?;
            for (property, members) in TRACKS {
                let mut keys = chain(target.list("actionframelist")?, members)?;
                if let Some(origin) = origins.get(&action_tag).filter(|_| property == Properties::POSITION) {
                    keys.iter_mut().for_each(|key| key.value = [key.value[0] + origin.x, key.value[1] + origin.y, 0.0]);
                }
                last_frame = last_frame.max(keys.last().map_or(0, |key| key.frame));
                tracks.push(TrackDef { action_tag, pacing: TrackPacing::PLAIN, keys: Keys::Tweened(property, keys) });
            }
        }
        let motion = MotionDef::new(
            reading.name_or_empty(action, "name")?,
            last_frame,
            Pace::Flowing(unit * last_frame.max(1).into()),
        );
        rig.motions.push(MotionDef { passes: (!action.field_or("loop", false)?).into(), tracks, ..motion });
    }
    Ok(Ok(super::document("Cocos Studio 1.x layout", vec![rig])))
}

/// Early layouts measure from the parent's anchor, unless that is a panel. Returns the shift for each action tag.
fn move_origins(rig: &mut RigDef) -> foldhash::HashMap<i32, Vec2> {
    let mut origins = foldhash::HashMap::default();
    for index in 1..rig.nodes.len() {
        let parent = &rig.nodes[usize::from(rig.nodes[index].parent.unwrap_or(0))];
        if super::classes::classify(parent.class.as_str()).0 != NodeRole::Panel {
            let origin = parent.rest.anchor * parent.size;
            let node = &mut rig.nodes[index];
            node.rest.position = node.rest.position + origin;
            origins.insert(node.action_tag, origin);
        }
    }
    origins
}

/// The keys that have `members`. The chain starts at once, and each step is eased by the key it leads to.
fn chain(frames: &[Tree<'_>], members: &[&str]) -> Result<Vec<TweenKey>, Fault> {
    let mut keys = Vec::new();
    for frame in frames.iter().filter(|frame| frame.get(members[0]).is_some()) {
        let mut value = [0.0; 3];
        for (number, member) in value.iter_mut().zip(members) {
            *number = frame.field_or(member, 0.0)?;
        }
        let parameters: Vec<f32> = frame.list("tweenParameter")?.iter().map(Tree::parse).collect::<Result<_, _>>()?;
        let easing = match (frame.field_or("tweenType", 0)?, &parameters[..]) {
            (-1, &[y0, y1, y2, y3]) => Easing::Custom([y0, y1, y2, y3]),
            // The engine plays quart out as quad out.
            (11, _) => Easing::from_id(5, &[]),
            (id, _) => Easing::from_id(id, &parameters),
        };
        keys.push(TweenKey { frame: frame.field_or("frameid", 0)?, value, easing });
    }
    sort_by_number(&mut keys, |key| key.frame.into());
    let start = keys.first().map_or(0, |key| key.frame);
    for index in 0..keys.len() {
        keys[index].frame = keys[index].frame.saturating_sub(start);
        keys[index].easing = keys.get(index + 1).map_or(Easing::Hold, |next| next.easing);
    }
    Ok(keys)
}
