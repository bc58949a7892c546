//! What a unit does in one action.

use super::effect::{self, Effect};
use super::label::Label;
use super::selector::Selector;
use super::tags::{self, Tags};
use crate::form::{Form, List, Object, Pixels, Seconds, Text, Worked};
use crate::formula::{Number, scope};

/// What a host needs to know of a skill.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SkillInfo {
    /// Its key in the content.
    pub name: Label,
    /// What players see it called.
    pub title: Label,
    /// The clip that shows it; none for that of the unit's state.
    pub action: Option<Label>,
    /// The ticks of its hits, from the start of the action.
    pub hits: Vec<u32>,
}

#[derive(Debug, Clone)]
pub(crate) struct SkillDef {
    pub target: Selector,
    pub range: Option<Number>,
    /// Ticks from its start to its end; at least 1.
    pub length: i32,
    pub freeze: i32,
    pub immune: Tags,
    pub effects: Vec<Effect>,
    pub info: SkillInfo,
}

impl SkillDef {
    pub fn read(form: &mut Form<'_, '_>) -> Self {
        form.in_scope(scope::LEVEL | scope::BATTLE, Self::read_fields)
    }

    fn read_fields(form: &mut Form<'_, '_>) -> Self {
        let hits = form.optional("hits", "Seconds from the start to each hit. Default [0].", List(Seconds::Any, 1, 64));
        let hits: Vec<u32> = hits.map_or(vec![0], |hits| hits.into_iter().map(i32::cast_unsigned).collect());
        if !hits.is_sorted() {
            form.complain("`hits` must be in order of time");
        }
        Self {
            target: (form.optional(
                "target",
                "Whom it is aimed at. Default: the nearest enemy.",
                Object("target", Selector::read),
            ))
            .unwrap_or_default(),
            range: form.optional(
                "range",
                "How near, along the field, the target must be. Default: any.",
                Worked(Pixels::Length),
            ),
            length: (form.optional("recovery", "Seconds from the last hit to the end. Default 0.", Seconds::Any))
                .unwrap_or(0)
                .saturating_add(hits.last().map_or(0, |&last| last as i32))
                .max(1),
            freeze: form
                .optional("freeze", "As an ultimate, seconds for which all else stands still.", Seconds::Any)
                .unwrap_or(0),
            immune: tags::read(form, "immune", "Tags and controls that cannot touch the unit meanwhile."),
            effects: effect::read_list(form, "What happens at each hit."),
            info: SkillInfo {
                name: form.key().into(),
                title: Label::or(form.optional("title", "What players see it called.", Text), form.key()),
                action: form
                    .optional("action", "The clip that shows it. Default attack or cast.", Text)
                    .as_deref()
                    .map(Label::from),
                hits,
            },
        }
    }
}
