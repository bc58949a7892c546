//! The open requests. Each has its own parsed files, so that none can get another's bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::file::{Parsed, Place};
use super::source::Source;
use super::worker::{Job, RequestId, Worker};
use crate::Result;

/// How far background loading has come since it was last idle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Progress {
    /// Requests that have completed.
    pub done: u32,
    /// Those, and the requests still open.
    pub total: u32,
}

pub(super) struct Request {
    /// As the host gave it.
    pub path: String,
    pub place: Place,
    /// Whether the host gave the bytes too.
    pub has_bytes: bool,
    /// Files that have been parsed, and whose own needs have yet to be looked at.
    pub arrived: Vec<(Place, Result<Parsed>)>,
    /// The other parsed files, by key.
    pub parsed: HashMap<String, Result<Parsed>>,
    /// The size of the files that have arrived.
    pub bytes: usize,
    /// Resolved images that the source has yet to be ready for.
    pub images: Vec<String>,
    /// The keys of needed files that the source lacks. A later request may have been given their bytes.
    pub lacking: Vec<String>,
    /// The keys of all files that have been sent to the worker.
    fetched: HashSet<String>,
    /// The numbers of the jobs whose results it waits for.
    awaited: HashSet<u64>,
}

#[derive(Default)]
pub(super) struct Background {
    requests: BTreeMap<RequestId, Request>,
    /// The requests that were given bytes, by their file's key.
    given: BTreeSet<(String, RequestId)>,
    worker: Worker,
    last_id: u64,
    last_job: u64,
    done: u32,
}

impl Background {
    pub fn open(&mut self, path: &str, place: Place, has_bytes: bool) -> RequestId {
        if self.requests.is_empty() {
            self.done = 0;
        }
        self.last_id += 1;
        let id = RequestId(self.last_id);
        self.given.extend(has_bytes.then(|| (place.key.clone(), id)));
        let (arrived, parsed, images, lacking, fetched, awaited) = Default::default();
        let path = path.into();
        self.requests.insert(
            id,
            Request { path, place, has_bytes, arrived, parsed, bytes: 0, images, lacking, fetched, awaited },
        );
        id
    }

    pub fn oldest(&self) -> Option<RequestId> {
        self.requests.keys().next().copied()
    }

    pub fn ids(&self) -> Vec<RequestId> {
        self.requests.keys().copied().collect()
    }

    pub fn get_mut(&mut self, id: RequestId) -> &mut Request {
        self.requests.get_mut(&id).expect("an id is used only while its request is open")
    }

    /// Has a file parsed for a request, unless that has been done.
    pub fn fetch(&mut self, id: RequestId, job: Job, source: &Arc<dyn Source>, use_thread: bool) {
        self.last_job += 1;
        let number = self.last_job;
        let request = self.get_mut(id);
        if request.fetched.insert(job.place.key.clone()) {
            request.awaited.insert(number);
            self.worker.submit((id, number), job, source, use_thread);
        }
    }

    /// Forgets what a request has read from the source, which may have changed since.
    pub fn forget_reads(&mut self, id: RequestId) {
        let request = self.get_mut(id);
        let given = request.has_bytes.then(|| request.place.key.clone());
        let is_given = |key: &String| Some(key) == given.as_ref();
        let has_arrived =
            request.parsed.keys().chain(request.arrived.iter().map(|(place, _)| &place.key)).any(is_given);
        // It learns of other files only from its own.
        if request.has_bytes && !has_arrived {
            return;
        }
        let own = given.as_ref().and_then(|key| request.parsed.remove(key));
        request.arrived.retain(|(place, _)| is_given(&place.key));
        request.arrived.extend(own.map(|parsed| (request.place.clone(), parsed)));
        request.fetched.retain(is_given);
        request.parsed.clear();
        request.images.clear();
        request.lacking.clear();
        request.awaited.clear();
        request.bytes = 0;
        self.worker.drop_jobs_of(id);
    }

    /// Takes in the files that have been parsed since the last call. Without a thread, it parses one first.
    pub fn collect(&mut self, source: &dyn Source) {
        self.worker.work_unless_threaded(source);
        self.take_results();
    }

    fn take_results(&mut self) {
        for ((id, number), file) in self.worker.take_results() {
            if let Some(request) = self.requests.get_mut(&id)
                && request.awaited.remove(&number)
            {
                request.arrived.push(file);
            }
        }
    }

    pub fn wait_for_reader(&self) {
        self.worker.wait();
    }

    /// Says whether the request was still open.
    pub fn cancel(&mut self, id: RequestId) -> bool {
        let was_open = self.remove(id).is_some();
        self.take_results();
        was_open
    }

    pub fn finish(&mut self, id: RequestId) -> Option<Request> {
        self.done += 1;
        let mut request = self.remove(id)?;
        for key in std::mem::take(&mut request.lacking) {
            let given = self.given_for(&key).and_then(|giver| giver.arrived.first());
            request.parsed.extend(given.map(|(_, parsed)| (key, parsed.clone())));
        }
        Some(request)
    }

    fn remove(&mut self, id: RequestId) -> Option<Request> {
        self.worker.drop_jobs_of(id);
        let request = self.requests.remove(&id)?;
        self.given.remove(&(request.place.key.clone(), id));
        Some(request)
    }

    /// The oldest request that was given the bytes of `key`.
    fn given_for(&self, key: &str) -> Option<&Request> {
        let (_, id) = self.given.range((key.into(), RequestId(0))..=(key.into(), RequestId(u64::MAX))).next()?;
        self.requests.get(id)
    }

    pub fn is_waiting_for_files(&self, id: RequestId) -> bool {
        let request = &self.requests[&id];
        let givers = request.lacking.iter().filter_map(|key| self.given_for(key));
        givers.chain([request]).any(|request| !request.awaited.is_empty())
    }

    pub fn progress(&self) -> Progress {
        Progress { done: self.done, total: self.done + self.requests.len() as u32 }
    }
}
