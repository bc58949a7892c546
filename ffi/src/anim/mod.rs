//! The animation half: a module for each owner, and for each side of the manager.

mod values;

mod source;

mod animation;

mod rig;

mod armature_data;

mod clock;

mod builder;

mod library;

mod loading;

mod manager;

mod playback;

mod stepping;

mod own_time;

mod sprite_sets;

mod nodes;

mod overrides;

mod bones;

mod layers;

mod skeletons;

mod placement;

mod drawing;

use celfray_anim::{Error, ErrorKind};

use crate::status::*;

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Io => CFY_ERROR_IO,
            ErrorKind::Malformed | ErrorKind::DuplicateFrame | ErrorKind::Harmless => CFY_ERROR_MALFORMED,
            ErrorKind::NotAnimation | ErrorKind::UnplayedFormat => CFY_ERROR_NOT_ANIMATION,
            ErrorKind::NotFound | ErrorKind::MissingImage => CFY_ERROR_NOT_FOUND,
            ErrorKind::StaleId => CFY_ERROR_STALE_ID,
            _ => CFY_ERROR_ARGUMENT,
        };
        Self::new(status, error)
    }
}
