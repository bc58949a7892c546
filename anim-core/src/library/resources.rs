//! The files that a scene names and only its host reads.

use super::cache::Library;
use super::frames::find_loaded_frame;
use crate::definition::ImageSource;
use crate::{Content, Error, ErrorKind};

impl Library {
    /// An error for each font, particle file, map, sound or further widget image that the loaded scene or armature at
    /// `path` names, and that is nowhere. Loading does not look for these, as Celfray does not play them.
    pub fn missing_resources(&self, path: &str) -> Vec<Error> {
        let finder = self.finder();
        let Some(entry) = finder.id_of(path).map(|id| &self.entries[id]) else { return Vec::new() };
        let Some(Content::Rigs(rigs)) = entry.content.as_deref() else { return Vec::new() };
        let path = entry.asset.path.as_str();
        let mut seen = foldhash::HashSet::default();
        let mut missing = Vec::new();
        for rig in rigs {
            let of_nodes = rig.nodes.iter().filter_map(|node| node.file.as_ref());
            let particles = rig.images.iter().filter(|image| image.source == ImageSource::Particles);
            for name in rig.resources.iter().chain(of_nodes).chain(particles.map(|image| &image.name)) {
                // The editor's placeholders are not published.
                let is_wanted = !name.is_empty() && !name.as_str().starts_with("Default/") && seen.insert(name);
                if is_wanted
                    && !finder.locate(path, name.as_str(), rig.kind).exists
                    && find_loaded_frame(&self.entries, name).is_none()
                {
                    let cause = format_args!("it needs `{name}`, but there is no such file");
                    missing.push(Error::new(ErrorKind::Io, cause).in_file(path));
                }
            }
        }
        missing
    }
}
