//! Reads and parses files away from the caller's thread, or one at a time on it.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::file::{Parsed, Place};
use super::source::Source;
use crate::{Error, ErrorKind, Result};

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
    jobs: VecDeque<Job>,
    done: Vec<(Place, Result<Parsed>)>,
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
            let Some(job) = queues.jobs.pop_front() else { return };
            queues.busy = true;
            drop(queues);
            let result = job.run(source);
            let mut queues = self.lock();
            queues.done.push(result);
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
    pub fn submit(&mut self, job: Job, source: &Arc<dyn Source>, use_thread: bool) {
        self.shared.lock().jobs.push_back(job);
        self.shared.wake.notify_one();
        if use_thread && self.thread.is_none() {
            let shared = self.shared.clone();
            let source = source.clone();
            // Where threads do not exist, `collect` does the work.
            self.thread =
                thread::Builder::new().name("celfray-loader".into()).spawn(move || shared.serve(&*source)).ok();
        }
    }

    /// Takes what is finished. Without a thread, it first does one job.
    pub fn collect(&mut self, source: &dyn Source) -> Vec<(Place, Result<Parsed>)> {
        if self.thread.is_some() {
            return std::mem::take(&mut self.shared.lock().done);
        }
        let job = self.shared.lock().jobs.pop_front();
        job.map(|job| job.run(source)).into_iter().collect()
    }

    /// Waits for the job in hand, if there is one.
    pub fn wait(&self) {
        let queues = self.shared.lock();
        let done = queues.done.len();
        drop(self.shared.job_done.wait_while(queues, |queues| queues.busy && queues.done.len() == done));
    }

    /// Drops the jobs that have not started and whose key is no longer wanted.
    pub fn retain(&mut self, wanted: impl Fn(&str) -> bool) {
        self.shared.lock().jobs.retain(|job| wanted(&job.place.key));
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
