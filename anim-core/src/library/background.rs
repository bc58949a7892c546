//! The open requests, and the files that have been parsed ahead for them.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;

use super::file::{Parsed, Place};
use super::source::Source;
use super::worker::{Job, Worker};
use crate::Result;

/// Names one call of [`Library::request`](crate::Library::request). It is never 0 and never reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RequestId(pub u64);

/// How far background loading has come since it was last idle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Progress {
    /// Requests that have completed.
    pub done: u32,
    /// Those, and the requests still open.
    pub total: u32,
}

pub(super) struct Request {
    pub id: RequestId,
    pub place: Place,
    /// The keys of the files it is known to need, its own among them.
    pub files: Vec<String>,
}

#[derive(Default)]
pub(super) struct Background {
    requests: VecDeque<Request>,
    /// Files on their way, by key; none until they are parsed.
    staged: HashMap<String, Option<Result<Parsed>>>,
    worker: Worker,
    last_id: u64,
    done: u32,
}

impl Background {
    /// Takes a file that has been parsed ahead.
    pub fn take(&mut self, key: &str) -> Option<Result<Parsed>> {
        self.staged.get(key)?.as_ref()?;
        self.staged.remove(key).flatten()
    }

    pub fn has(&self, key: &str) -> bool {
        matches!(self.staged.get(key), Some(Some(Ok(_))))
    }

    /// None if the file is not on its way, and `Some(None)` until it has been parsed.
    pub fn staged(&self, key: &str) -> Option<Option<&Result<Parsed>>> {
        self.staged.get(key).map(Option::as_ref)
    }

    /// Has a file parsed, unless it is on its way already.
    pub fn fetch(&mut self, job: Job, source: &Arc<dyn Source>, use_thread: bool) {
        if !self.staged.contains_key(&job.place.key) {
            self.staged.insert(job.place.key.clone(), None);
            self.worker.submit(job, source, use_thread);
        }
    }

    /// Takes in the files that have been parsed since the last call.
    pub fn collect(&mut self, source: &dyn Source) {
        for (place, parsed) in self.worker.collect(source) {
            if let Some(slot @ None) = self.staged.get_mut(&place.key) {
                *slot = Some(parsed);
            }
        }
    }

    pub fn wait_for_reader(&self) {
        self.worker.wait();
    }

    pub fn open(&mut self, place: Place) -> RequestId {
        if self.requests.is_empty() {
            self.done = 0;
        }
        self.last_id += 1;
        let id = RequestId(self.last_id);
        self.requests.push_back(Request { id, files: vec![place.key.clone()], place });
        id
    }

    /// Says whether the request was still open.
    pub fn cancel(&mut self, id: RequestId) -> bool {
        let open = self.requests.len();
        self.requests.retain(|request| request.id != id);
        self.drop_unwanted_files();
        self.requests.len() < open
    }

    /// Follow it with [`Background::put_back`] or [`Background::count_done`].
    pub fn take_oldest(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    pub fn put_back(&mut self, request: Request) {
        self.requests.push_front(request);
    }

    pub fn count_done(&mut self) {
        self.done += 1;
        if self.requests.is_empty() {
            self.drop_unwanted_files();
        }
    }

    pub fn progress(&self) -> Progress {
        Progress { done: self.done, total: self.done + self.requests.len() as u32 }
    }

    fn drop_unwanted_files(&mut self) {
        let wanted: foldhash::HashSet<&str> =
            self.requests.iter().flat_map(|request| &request.files).map(String::as_str).collect();
        self.staged.retain(|key, _| wanted.contains(key.as_str()));
        self.worker.retain(|key| wanted.contains(key));
    }
}
