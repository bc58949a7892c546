//! Loading without blocking: files are parsed ahead of time, then linked by an ordinary load.

use super::background::{Progress, Request, RequestId};
use super::cache::Library;
use super::entry::{Asset, Entry};
use super::file::Place;
use super::path::beside;
use super::worker::Job;
use crate::definition::ImageSource;
use crate::{Content, ImageRef, Result};

/// The outcome of a request.
#[derive(Debug)]
#[non_exhaustive]
pub struct Completion {
    /// The request that ended.
    pub request: RequestId,
    /// What [`Library::load`] would have returned.
    pub result: Result<Asset>,
}

impl Library {
    /// Starts loading a file and those it names. [`Library::poll`] delivers the outcome.
    pub fn request(&mut self, path: &str) -> RequestId {
        self.open_request(path, None)
    }

    /// As [`Library::request`], for a file that the host has read itself.
    pub fn request_bytes(&mut self, path: &str, bytes: Vec<u8>) -> RequestId {
        self.open_request(path, Some(bytes))
    }

    /// Withdraws a request, which then never completes. Says whether it was still open.
    pub fn cancel(&mut self, request: RequestId) -> bool {
        self.background.cancel(request)
    }

    /// Waits until the loading thread is done with the file that it is reading. Once every request has completed
    /// or been cancelled, the source is not called from that thread after this.
    pub fn wait_for_reader(&self) {
        self.background.wait_for_reader();
    }

    /// Finishes the oldest request, if its files are ready. Call it each frame until it gives none.
    ///
    /// Requests complete in the order they were made, so which of two equal frame names wins never
    /// depends on timing, and clips may be requested right after the atlases they use.
    pub fn poll(&mut self) -> Option<Completion> {
        self.background.collect(&*self.source);
        let mut request = self.background.take_oldest()?;
        if !self.gather(&mut request) {
            self.background.put_back(request);
            return None;
        }
        let result = self.all_or_nothing(|library| library.load_nested(&request.place, &mut Vec::new()));
        self.background.count_done();
        Some(Completion { request: request.id, result })
    }

    /// How far the requests have come. Both numbers start again with the first request after a rest.
    pub fn progress(&self) -> Progress {
        self.background.progress()
    }

    fn open_request(&mut self, path: &str, bytes: Option<Vec<u8>>) -> RequestId {
        let place = self.finder().place(path);
        self.fetch(&place, bytes);
        self.background.open(place)
    }

    fn fetch(&mut self, place: &Place, bytes: Option<Vec<u8>>) {
        // An expired entry that the host once read itself, or whose file is gone, has nothing to read again.
        let is_final = |entry: &Entry| bytes.is_none() && !(entry.stamp.from_source && place.exists);
        let is_loaded = self.entries.is_current(&place.key) || self.entries.get(&place.key).is_some_and(is_final);
        if !is_loaded {
            self.background.fetch(Job { place: place.clone(), bytes }, &self.source, self.options.use_thread);
        }
    }

    /// Fetches whatever `request` is now known to need, and says whether all of it has arrived.
    fn gather(&mut self, request: &mut Request) -> bool {
        let mut ready = true;
        let mut unvisited = vec![request.place.clone()];
        request.files.truncate(1);
        while let Some(place) = unvisited.pop() {
            self.fetch(&place, None);
            match self.background.staged(&place.key) {
                _ if self.entries.is_current(&place.key) => {}
                Some(Some(Ok(parsed))) => {
                    let content = parsed.document.content.as_ref();
                    ready &= content.is_none_or(|content| self.prepare_images(&place.path, content));
                    for needed in self.finder().needs(&place.path, content).into_iter().map(|need| need.place) {
                        if !request.files.contains(&needed.key) {
                            request.files.push(needed.key.clone());
                            unvisited.push(needed);
                        }
                    }
                }
                Some(None) => ready = false,
                Some(Some(Err(_))) | None => {}
            }
        }
        ready
    }

    /// Offers the source each loose image of the file at `path`, and says whether it is ready for all.
    fn prepare_images(&self, path: &str, content: &Content) -> bool {
        let mut seen = foldhash::HashSet::default();
        let resolved: Vec<String> = match content {
            Content::Clips(clips) => {
                let frames = clips.actions().iter().flat_map(|action| &action.frames);
                let images = frames.flat_map(|frame| frame.parts.iter().map(|part| &part.image).chain([&frame.image]));
                let files = images.filter_map(|image| match image {
                    ImageRef::File { path, .. } | ImageRef::Cell { path, .. } => Some(path),
                    _ => None,
                });
                let files = files.filter(|file| seen.insert(*file));
                files.filter_map(|file| self.source.resolve(&beside(path, file.as_str()))).collect()
            }
            Content::Rigs(rigs) => (rigs.iter())
                .flat_map(|rig| rig.images.iter().map(|image| (image, rig.kind)))
                .filter(|(image, _)| image.source == ImageSource::File && seen.insert(&image.name))
                .map(|(image, kind)| self.finder().locate(path, image.name.as_str(), kind))
                .filter_map(|place| place.exists.then_some(place.key))
                .collect(),
        };
        resolved.iter().filter(|image| !self.source.prepare_image(image)).count() == 0
    }
}
