//! One load under way: a file with all that it names.

use foldhash::HashMap;

use super::entry::Asset;
use super::file::Parsed;
use crate::basics::budget::Budget;
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Load {
    /// The files that wait for the present one, outermost first. Each has its sheet, but no animation yet.
    pub waiting: Vec<Asset>,
    pub budget: Budget,
    /// Files that a request has had parsed, by key.
    pub parsed: HashMap<String, Result<Parsed>>,
    /// Files that have failed, by key, so that each is tried once however many name it.
    pub failures: HashMap<String, Error>,
}

impl Load {
    pub fn waiting_at(&self, key: &str) -> Option<&Asset> {
        self.waiting.iter().find(|asset| asset.key == key)
    }
}
