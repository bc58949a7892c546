//! What a clock is to play, now and afterwards.

use std::collections::VecDeque;

use crate::asset::ActionList;
use crate::{Error, Mode, Result};

/// An action, a range of its frames and how to play them, with nothing left open.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Order {
    pub action: u16,
    pub first: u16,
    pub last: u16,
    pub mode: Mode,
}

impl Order {
    /// The action at `index` as its file plays it.
    pub fn usual(actions: &ActionList, index: u16) -> Self {
        let action = actions.at(index);
        Self { action: index, first: action.first, last: action.last, mode: action.mode }
    }

    /// Refuses an order that lies outside its action or would spin on the spot.
    pub fn check(&self, actions: &ActionList) -> Result<()> {
        let Self { first, last, .. } = *self;
        let cause = match actions.all().get(usize::from(self.action)) {
            None => format!("there is no action {}", self.action),
            Some(action) if first > last || usize::from(last) >= action.frames.len() => {
                format!("action `{}` has frames 0 to {}, not {first} to {last}", action.name, action.frames.len() - 1)
            }
            Some(action) if self.mode.loops == 0 && action.span(first, last) == 0 && !action.still => {
                format!(
                    "frames {first} to {last} of action `{}` take no time, so they cannot loop for ever",
                    action.name
                )
            }
            Some(_) => return Ok(()),
        };
        Err(Error::invalid(cause).in_file(actions.path().as_str()))
    }
}

/// What follows a clock's present action. Few clocks have any, so it is kept apart from them.
#[derive(Debug, Clone, Default)]
pub(crate) struct Playlist {
    pub queue: VecDeque<Order>,
    /// The action and frame that [`Ending::Restore`](crate::Ending) goes back to.
    pub earlier: Option<(u16, u16)>,
}

impl Playlist {
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty() && self.earlier.is_none()
    }
}
