//! The actions that one clock can play.

use super::action::Action;
use crate::basics::name::NameIndex;
use crate::{Error, ErrorKind, Name, Result};

/// There is at least one, and the first is the default.
#[derive(Debug)]
pub(crate) struct ActionList {
    actions: Box<[Action]>,
    by_name: NameIndex,
    /// The file that they come from.
    path: Name,
}

impl ActionList {
    pub fn new(path: Name, actions: Vec<Action>) -> Self {
        let mut by_name = NameIndex::with_capacity(actions.len());
        for (index, action) in actions.iter().enumerate() {
            by_name.add(&action.name, index);
        }
        Self { actions: actions.into(), by_name, path }
    }

    pub fn path(&self) -> &Name {
        &self.path
    }

    pub fn all(&self) -> &[Action] {
        &self.actions
    }

    pub fn at(&self, index: u16) -> &Action {
        &self.actions[usize::from(index)]
    }

    pub fn find(&self, name: &[u8]) -> Option<u16> {
        self.by_name.get(name).map(|index| index as u16)
    }

    /// As [`ActionList::find`], with an error that gives the nearest name.
    pub fn require(&self, name: &[u8]) -> Result<u16> {
        self.find(name).ok_or_else(|| {
            let name = Name::from_bytes(name);
            let hint = celfray_text::suggestion(name.as_str(), self.actions.iter().map(|action| action.name.as_str()));
            Error::new(ErrorKind::NotFound, format_args!("there is no action `{name}`{hint}"))
                .in_file(self.path.as_str())
        })
    }
}
