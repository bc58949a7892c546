//! Warnings that the host has yet to take.

use crate::{Error, ErrorKind};

/// Unread warnings beyond this many are dropped, so that a host that never reads them does not leak. Harmless ones
/// get half of the room, so that they hide no fault.
const MOST: usize = 1000;

#[derive(Debug, Default)]
pub(super) struct Warnings(Vec<Error>);

impl Warnings {
    pub fn add(&mut self, warnings: impl IntoIterator<Item = Error>) {
        for warning in warnings {
            let is_harmless = matches!(warning.kind(), ErrorKind::Harmless | ErrorKind::DuplicateFrame);
            if self.0.len() < if is_harmless { MOST / 2 } else { MOST } {
                self.0.push(warning);
            }
        }
    }

    pub fn take(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.0)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes back those after the first `len`.
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }
}
