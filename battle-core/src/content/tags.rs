//! Tags name kinds of buff, for immunities and dispels. Controls are tags that the engine acts on.

use crate::form::{Choice, Form, List, Tag};
use crate::limits;

/// A set of tags, one bit each.
pub(crate) type Tags = u128;

/// A set of controls. Those in [`BUILT_IN`] are also the low bits of [`Tags`].
pub(crate) type Controls = u16;

pub(crate) const STUN: Controls = 1;
pub(crate) const FREEZE: Controls = 1 << 1;
pub(crate) const AIRBORNE: Controls = 1 << 2;
pub(crate) const ROOT: Controls = 1 << 3;
pub(crate) const SILENCE: Controls = 1 << 4;
pub(crate) const DISARM: Controls = 1 << 5;
pub(crate) const TAUNT: Controls = 1 << 6;
pub(crate) const CHARM: Controls = 1 << 7;
pub(crate) const INVULNERABLE: Controls = 1 << 8;
/// Not a control that a buff can impose: an immunity to it stops flinching and being pushed.
pub(crate) const STAGGER: Controls = 1 << 9;
pub(crate) const FEAR: Controls = 1 << 10;
pub(crate) const UNDYING: Controls = 1 << 11;
pub(crate) const UNTARGETABLE: Controls = 1 << 12;

/// The controls that tenacity shortens.
pub(crate) const HARMFUL: Controls = HELPLESS | ROOT | SILENCE | DISARM | TAUNT | CHARM | FEAR;

/// The controls under which a unit does nothing at all.
pub(crate) const HELPLESS: Controls = STUN | FREEZE | AIRBORNE;

/// In the order of their bits.
pub(crate) const BUILT_IN: [(&str, Controls); 10] = [
    ("stun", STUN),
    ("freeze", FREEZE),
    ("airborne", AIRBORNE),
    ("root", ROOT),
    ("silence", SILENCE),
    ("disarm", DISARM),
    ("taunt", TAUNT),
    ("charm", CHARM),
    ("invulnerable", INVULNERABLE),
    ("stagger", STAGGER),
];

pub(crate) fn read(form: &mut Form<'_, '_>, key: &'static str, about: &str) -> Tags {
    form.optional(key, about, List(Tag, 0, limits::TAGS)).into_iter().flatten().fold(0, |tags, tag| tags | tag)
}

/// These get a tag only in content that uses them, because older content may have used all the others up.
pub(crate) const LATER_CONTROLS: [(&str, Controls); 3] =
    [("fear", FEAR), ("undying", UNDYING), ("untargetable", UNTARGETABLE)];

/// A buff's controls, and those as tags.
pub(crate) fn read_controls(form: &mut Form<'_, '_>) -> (Controls, Tags) {
    let imposable = BUILT_IN.into_iter().chain(LATER_CONTROLS).filter(|&(_, control)| control != STAGGER);
    let choices: Vec<_> = imposable.map(|(name, control)| (name, (name, control))).collect();
    let stated = form.optional("controls", "What it imposes.", List(Choice(&choices), 0, choices.len()));
    let (mut controls, mut tags) = (0, 0);
    for (name, control) in stated.into_iter().flatten() {
        controls |= control;
        match form.session.tag(name) {
            Ok(tag) => tags |= tag,
            Err(cause) => form.complain(cause),
        }
    }
    (controls, tags)
}
