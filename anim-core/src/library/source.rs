//! Where bytes come from.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folders::Folders;
use crate::{Name, Sprite, Vec2, limits};

/// The host's files. Implement it to read from an APK, a pack or the engine's own file layer.
pub trait Source: Send + Sync {
    /// The one path that stands for the file asked for as `path`; none if there is no such file.
    ///
    /// Only called on the thread that uses the library.
    fn resolve(&self, path: &str) -> Option<String>;

    /// The content of a resolved file. Background loading calls this on its own thread.
    ///
    /// # Errors
    /// Whatever stops the reading.
    fn read(&self, resolved: &str) -> io::Result<Vec<u8>>;

    /// The size in pixels of a resolved image, for strips and loose images. The default reads the
    /// header of a png, jpeg, webp, tga or pvr file.
    ///
    /// # Errors
    /// If the file cannot be read or its format is unknown.
    fn image_size(&self, resolved: &str) -> io::Result<Vec2> {
        image_size(&self.read(resolved)?)
    }

    /// Whether a background load may now ask for the size of a resolved image. A host that has to decode an
    /// image to measure it starts on that here, and says no until it is done.
    fn prepare_image(&self, resolved: &str) -> bool {
        let _ = resolved;
        true
    }

    /// A frame that the host has under `name`. It is asked for when no loaded atlas has one.
    fn sprite(&self, name: &Name) -> Option<Sprite> {
        let _ = name;
        None
    }

    /// The names of what lies directly in a folder. The default, for a source that cannot tell, is none.
    fn list(&self, folder: &Path) -> Vec<String> {
        let _ = folder;
        Vec::new()
    }
}

/// The size in pixels that the header of a png, jpeg, webp, tga or pvr file states.
///
/// # Errors
/// If the bytes are none of these.
pub fn image_size(bytes: &[u8]) -> io::Result<Vec2> {
    measured(imagesize::blob_size(bytes))
}

fn measured(size: imagesize::ImageResult<imagesize::ImageSize>) -> io::Result<Vec2> {
    let size = size.map_err(|_| io::Error::other("it is not a png, jpeg, webp, tga or pvr file"))?;
    Ok(Vec2::new(size.width as f32, size.height as f32))
}

/// Files under a folder. A reference whose letter case is wrong still finds its file, as it did on
/// the Windows or macOS machine where it was written.
#[derive(Debug, Clone, Default)]
pub struct FileSystem {
    root: PathBuf,
    folders: Arc<Folders>,
}

impl FileSystem {
    /// Resolves relative paths against `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), folders: Arc::default() }
    }
}

impl Source for FileSystem {
    fn resolve(&self, path: &str) -> Option<String> {
        let path = self.root.join(path);
        let found = path.canonicalize().ok().or_else(|| self.folders.find_ignoring_case(&path)?.canonicalize().ok())?;
        let text = found.to_str()?;
        // Windows' verbatim form takes no forward slashes, which references are joined with.
        let plain = text.strip_prefix(r"\\?\").map(|rest| match rest.strip_prefix(r"UNC\") {
            Some(share) => format!(r"\\{share}"),
            None => rest.to_owned(),
        });
        Some(plain.unwrap_or_else(|| text.to_owned()))
    }

    fn read(&self, resolved: &str) -> io::Result<Vec<u8>> {
        let file = fs::File::open(resolved)?;
        // One byte past the limit is enough for the parser to refuse the file.
        let most = limits::FILE_BYTES as u64 + 1;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn image_size(&self, resolved: &str) -> io::Result<Vec2> {
        measured(imagesize::reader_size(io::BufReader::new(fs::File::open(resolved)?)))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(&self.root).join(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}
