//! Warnings that the host has yet to take.

use crate::Error;

/// Unread warnings beyond this many are dropped, so that a host that never reads them does not leak.
const MOST: usize = 1000;

#[derive(Debug, Default)]
pub(super) struct Warnings(Vec<Error>);

impl Warnings {
    pub fn add(&mut self, warnings: impl IntoIterator<Item = Error>) {
        self.0.extend(warnings.into_iter().take(MOST - self.0.len()));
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
