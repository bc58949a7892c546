//! Reads and parses files away from the caller's thread, or one at a time on it.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::file::{Parsed, Place};
use super::source::Source;
use crate::{Error, ErrorKind, Result};

/// Names one call of [`Library::request`](crate::Library::request). It is never 0 and never reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId(pub u64);

/// A job's request, and its own number. The oldest request's jobs are done first.
pub(super) type JobId = (RequestId, u64);
type Done = (JobId, (Place, Result<Parsed>));

/// A file to parse, with its bytes if the host has read them.
pub(super) struct Job {
    pub place: Place,
    pub bytes: Option<Vec<u8>>,
}

impl Job {
    fn run(self, source: &dyn Source) -> (Place, Result<Parsed>) {
        let Self { place, bytes } = self;
        let work = AssertUnwindSafe(|| match bytes {
            Some(bytes) => Parsed::given(&place, &bytes),
            None => Parsed::read(&place, source),
        });
        // A dead thread would leave its request waiting for ever.
        let parsed = catch_unwind(work)
            .unwrap_or_else(|_| Err(Error::new(ErrorKind::Io, "reading it panicked").in_file(&place.path)));
        (place, parsed)
    }
}

#[derive(Default)]
struct Queues {
    jobs: BTreeMap<JobId, Job>,
    done: Vec<Done>,
    /// Whether the thread has a job in hand.
    busy: bool,
    closing: bool,
}

#[derive(Default)]
struct Shared {
    queues: Mutex<Queues>,
    wake: Condvar,
    job_done: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, source: &dyn Source) {
        loop {
            let idle = |queues: &mut Queues| queues.jobs.is_empty() && !queues.closing;
            let mut queues = self.wake.wait_while(self.lock(), idle).unwrap_or_else(PoisonError::into_inner);
            let Some((id, job)) = queues.jobs.pop_first() else { return };
            queues.busy = true;
            drop(queues);
            let result = job.run(source);
            let mut queues = self.lock();
            queues.done.push((id, result));
            queues.busy = false;
            self.job_done.notify_all();
        }
    }
}

#[derive(Default)]
pub(super) struct Worker {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn submit(&mut self, id: JobId, job: Job, source: &Arc<dyn Source>, use_thread: bool) {
        self.shared.lock().jobs.insert(id, job);
        self.shared.wake.notify_one();
        if use_thread && self.thread.is_none() {
            let shared = self.shared.clone();
            let source = source.clone();
            // Where threads do not exist, `work_unless_threaded` does the work.
            self.thread =
                thread::Builder::new().name("celfray-loader".into()).spawn(move || shared.serve(&*source)).ok();
        }
    }

    /// Without a thread, does one job.
    pub fn work_unless_threaded(&mut self, source: &dyn Source) {
        let next = self.thread.is_none().then(|| self.shared.lock().jobs.pop_first()).flatten();
        if let Some((id, job)) = next {
            let result = job.run(source);
            self.shared.lock().done.push((id, result));
        }
    }

    pub fn take_results(&mut self) -> Vec<Done> {
        std::mem::take(&mut self.shared.lock().done)
    }

    /// Waits for the job in hand, if there is one.
    pub fn wait(&self) {
        let queues = self.shared.lock();
        let done = queues.done.len();
        drop(self.shared.job_done.wait_while(queues, |queues| queues.busy && queues.done.len() == done));
    }

    /// Drops those of a request's jobs that have not started.
    pub fn drop_jobs_of(&mut self, request: RequestId) {
        let jobs = &mut self.shared.lock().jobs;
        while let Some((&id, _)) = jobs.range((request, 0)..=(request, u64::MAX)).next() {
            jobs.remove(&id);
        }
    }
}

impl Drop for Worker {
    /// Waits for the file being read, so that the source is not called after the library is gone.
    fn drop(&mut self) {
        *self.shared.lock() = Queues { closing: true, ..Queues::default() };
        self.shared.wake.notify_all();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
