//! What to play, as the host asks for it.

use std::ops::RangeInclusive;

use super::order::Order;
use crate::asset::ActionList;
use crate::{Animation, Direction, Ending, Error, Mode, Result, Time};

/// An action, by name or by its index in [`Animation::actions`](crate::Animation::actions).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ActionRef<'a> {
    /// In the file's bytes or in UTF-8.
    Name(&'a [u8]),
    /// The default action is 0.
    Index(u16),
}

/// An action to play. Whatever is left unset is as its file says.
///
/// A name converts into this, so `manager.play(id, "run")` works.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play<'a> {
    /// The action.
    pub action: ActionRef<'a>,
    /// The order of frames.
    pub direction: Option<Direction>,
    /// The number of passes; 0 is endless.
    pub loops: Option<u16>,
    /// What follows the last pass. Setting it makes an endless action play once, unless `loops` is set.
    pub ending: Option<Ending>,
    /// The frames to play, both ends included.
    pub range: Option<RangeInclusive<u16>>,
    /// How long an armature takes to blend into the action before that starts. A queued action does not blend.
    pub blend_in: Option<Time>,
    /// How long a tree takes to fade from what it was playing, while both actions go on. It takes the place of `blend_in`.
    /// A skeleton's file has one for each action. A queued action does not fade.
    pub fade: Option<Time>,
}

impl<'a> Play<'a> {
    /// The action called `name`.
    pub fn named(name: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        ActionRef::Name(name.as_ref()).into()
    }

    /// The action at `index`.
    pub fn index(index: u16) -> Self {
        ActionRef::Index(index).into()
    }

    /// Plays in that order.
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Plays that many passes; 0 is endless.
    pub fn loops(self, loops: u16) -> Self {
        Self { loops: Some(loops), ..self }
    }

    /// Ends that way.
    pub fn ending(self, ending: Ending) -> Self {
        Self { ending: Some(ending), ..self }
    }

    /// Plays only those frames.
    pub fn range(self, range: RangeInclusive<u16>) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Blends in for that long.
    pub fn blend_in(self, time: Time) -> Self {
        Self { blend_in: Some(time), ..self }
    }

    /// Fades in for that long.
    pub fn fade(self, time: Time) -> Self {
        Self { fade: Some(time), ..self }
    }

    pub(crate) fn resolve(&self, actions: &ActionList) -> Result<Order> {
        self.blend_in.into_iter().chain(self.fade).try_for_each(check_fade)?;
        let count = actions.all().len();
        let index = match self.action {
            ActionRef::Name(name) => actions.require(name)?,
            ActionRef::Index(index) if usize::from(index) < count => index,
            ActionRef::Index(index) => {
                let cause = format_args!("there are {count} actions, so no action {index}");
                return Err(Error::invalid(cause).in_file(actions.path().as_str()));
            }
        };
        let mut order = Order::usual(actions, index);
        let usual = order.mode;
        order.mode = Mode {
            direction: self.direction.unwrap_or(usual.direction),
            loops: self.loops.unwrap_or(usual.loops.max(self.ending.is_some().into())),
            ending: self.ending.unwrap_or(usual.ending),
        };
        if let Some(range) = &self.range {
            order.first = *range.start();
            order.last = *range.end();
        }
        order.check(actions).map(|()| order)
    }
}

impl<'a> From<ActionRef<'a>> for Play<'a> {
    fn from(action: ActionRef<'a>) -> Self {
        Self { action, direction: None, loops: None, ending: None, range: None, blend_in: None, fade: None }
    }
}

impl<'a> From<&'a str> for Play<'a> {
    fn from(name: &'a str) -> Self {
        Self::named(name)
    }
}

impl Default for Play<'_> {
    /// The default action.
    fn default() -> Self {
        Self::index(0)
    }
}

impl Animation {
    /// As [`Action::marker_times`](crate::Action::marker_times), for the range and the mode of `play`.
    ///
    /// # Errors
    /// If there is no such action or range.
    pub fn marker_times<'a>(&'a self, play: &Play<'_>, name: &'a [u8]) -> Result<impl Iterator<Item = Time> + use<'a>> {
        let order = play.resolve(self.action_list())?;
        Ok(self.actions()[usize::from(order.action)].marker_times_in(order.first, order.last, order.mode, name))
    }
}

pub(crate) fn check_fade(time: Time) -> Result<()> {
    let is_sound = (Time::ZERO..=crate::limits::FRAME_DURATION).contains(&time);
    is_sound.then_some(()).ok_or_else(|| Error::invalid("a blend or a fade must take from 0 seconds to an hour"))
}
