//! Loading without blocking: files are parsed ahead of time, then linked by an ordinary load.

use super::background::Progress;
use super::cache::Library;
use super::entry::Asset;
use super::file::Place;
use super::load::Load;
use super::path::beside;
use super::worker::{Job, RequestId};
use crate::definition::ImageSource;
use crate::{Content, ImageRef, Result, limits};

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
        let id = self.background.oldest()?;
        if !self.gather(id) {
            return None;
        }
        let request = self.background.finish(id)?;
        let mut load = Load { parsed: request.parsed, ..Load::default() };
        let result = self.all_or_nothing(|library| library.load_asked(&request.place, &mut load));
        Some(Completion { request: id, result })
    }

    /// How far the requests have come. Both numbers start again with the first request after a rest.
    pub fn progress(&self) -> Progress {
        self.background.progress()
    }

    fn open_request(&mut self, path: &str, bytes: Option<Vec<u8>>) -> RequestId {
        let place = self.finder().place(path);
        let id = self.background.open(path, place.clone(), bytes.is_some());
        self.fetch(id, place, bytes);
        id
    }

    /// Has the open requests find and read their files again.
    pub(super) fn restart_requests(&mut self) {
        for id in self.background.ids() {
            self.background.forget_reads(id);
            let request = self.background.get_mut(id);
            if !request.has_bytes {
                let path = request.path.clone();
                let place = self.finder().place(&path);
                self.background.get_mut(id).place = place.clone();
                self.fetch(id, place, None);
            }
        }
    }

    /// Given bytes are always parsed: a file that is loaded now may be unloaded before the request completes.
    fn fetch(&mut self, id: RequestId, place: Place, bytes: Option<Vec<u8>>) {
        let is_stale = |key| self.entries.get(key).is_none_or(|entry| entry.stamp.from_source);
        if bytes.is_some() || (place.exists && !self.entries.is_current(&place.key) && is_stale(&place.key)) {
            self.background.fetch(id, Job { place, bytes }, &self.source, self.options.use_thread);
        }
    }

    /// Fetches whatever a request is now known to need, and says whether all of it is ready.
    fn gather(&mut self, id: RequestId) -> bool {
        let request = self.background.get_mut(id);
        if !request.has_bytes {
            let place = request.place.clone();
            self.fetch(id, place, None);
        }
        for (place, parsed) in std::mem::take(&mut self.background.get_mut(id).arrived) {
            let content = parsed.as_ref().ok().and_then(|parsed| parsed.document.content.as_ref());
            let content = content.filter(|_| !self.entries.is_current(&place.key));
            let images = content.map(|content| self.loose_images(&place.path, content)).unwrap_or_default();
            for need in self.finder().needs(&place.path, content) {
                if self.finder().has(&need.place) {
                    self.fetch(id, need.place, None);
                } else {
                    self.background.get_mut(id).lacking.push(need.place.key);
                }
            }
            let request = self.background.get_mut(id);
            request.images.extend(images);
            request.bytes += parsed.as_ref().map_or(0, |parsed| parsed.size());
            request.parsed.insert(place.key, parsed);
        }
        let request = self.background.get_mut(id);
        request.images.retain(|image| !self.source.prepare_image(image));
        // Past the limit, the load itself gives the error.
        request.bytes > limits::LOAD_BYTES || (request.images.is_empty() && !self.background.is_waiting_for_files(id))
    }

    /// The resolved paths of the loose images of the file at `path`.
    fn loose_images(&self, path: &str, content: &Content) -> Vec<String> {
        let mut seen = foldhash::HashSet::default();
        match content {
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
        }
    }
}
