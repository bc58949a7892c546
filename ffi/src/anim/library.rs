//! The library, and finding things in it.

use std::ffi::{CString, c_char};
use std::sync::atomic::AtomicBool;

use celfray_anim::{Asset, FileSystem, Library, LibraryOptions, Name, Sprite, Time};

use super::animation::cfy_animation;
use super::source::{HostSource, cfy_library_options};
use super::values::{cfy_sprite, spelling};
use crate::arguments::{
    Filled, bytes_of, cfy_array, init, offer, optional_text, output, read_options_or_defaults, text,
};
use crate::guard::{destroy, give, guard, owner, with_mut};
use crate::status::{CFY_ERROR_NOT_FOUND, Failure, Outcome, c_string, cfy_status};

/// A cache of loaded files, keyed by resolved path. Whatever it lends lives until the next call on it.
pub struct cfy_library {
    poisoned: AtomicBool,
    pub library: Library,
    pub lent: Lent,
}
owner!(cfy_library, "library");

/// What the last call lent to the host.
#[derive(Default)]
pub struct Lent {
    pub messages: Vec<CString>,
    names: Vec<Name>,
    strings: Vec<*const c_char>,
    sprite: Option<Sprite>,
    sprites: Vec<cfy_sprite>,
}

pub fn loaded<'a>(library: &'a Library, path: &str) -> Outcome<&'a Asset> {
    library.get(path).ok_or_else(|| Failure::new(CFY_ERROR_NOT_FOUND, format_args!("{path}: it is not loaded")))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_options_init(options: *mut cfy_library_options, size: usize) -> cfy_status {
    unsafe { init(options, size) }
}

/// `options` may be null: files then come from the current directory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_create(
    options: *const cfy_library_options,
    library: *mut *mut cfy_library,
) -> cfy_status {
    unsafe {
        guard(|| {
            let given = read_options_or_defaults(options, "options")?;
            let mut options = LibraryOptions::default();
            options.default_frame_time = Time::per_frame(given.default_fps.into())?;
            options.skip_missing_frames = given.skip_missing_frames != 0;
            options.use_thread = given.use_thread != 0;
            let source = HostSource {
                disk: FileSystem::new(optional_text(given.root, "root")?.unwrap_or_default()),
                options: given,
            };
            let made = cfy_library {
                poisoned: false.into(),
                library: Library::with_options(source, options),
                lent: Lent::default(),
            };
            output(library, "library")?.write(give(made));
            Ok(())
        })
    }
}

/// Waits for any file that is being read. Animations and instances live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_destroy(library: *mut cfy_library) {
    unsafe { destroy(library) }
}

/// The animation loaded from `path`, or defined under that name, or else the last loaded armature called that.
/// It loads nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_get_animation(
    library: *mut cfy_library,
    path: *const c_char,
    animation: *mut *mut cfy_animation,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let found = owner.library.animation(text(path, "path")?)?;
            output(animation, "animation")?.write(cfy_animation::give(found));
            Ok(())
        })
    }
}

/// The animation at `index` in a loaded file, or CFY_ERROR_NOT_FOUND past the last. Only a file of armatures has more than
/// one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_get_animation_at(
    library: *mut cfy_library,
    path: *const c_char,
    index: u32,
    animation: *mut *mut cfy_animation,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let path = text(path, "path")?;
            let missing = || Failure::new(CFY_ERROR_NOT_FOUND, format_args!("{path}: there is no animation {index}"));
            let found = loaded(&owner.library, path)?.animations().get(index as usize).ok_or_else(missing)?;
            output(animation, "animation")?.write(cfy_animation::give(found));
            Ok(())
        })
    }
}

/// A sheet's frames as an animation, for a skin or an override: those of the sheet that was loaded from the path `name`, or
/// else of the first that has a frame called that. It follows reloads, and its one action shows nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_get_pictures(
    library: *mut cfy_library,
    name: *const c_char,
    pictures: *mut *mut cfy_animation,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let found = owner.library.pictures(bytes_of(name, "name")?)?;
            output(pictures, "pictures")?.write(cfy_animation::give(found));
            Ok(())
        })
    }
}

/// The last loaded animation that has an action called `name`, and its index if `action` is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_find_action(
    library: *mut cfy_library,
    name: *const c_char,
    animation: *mut *mut cfy_animation,
    action: *mut u32,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let (found, index) = owner.library.find_action(bytes_of(name, "name")?)?;
            output(animation, "animation")?.write(cfy_animation::give(found));
            offer(action, || index.into());
            Ok(())
        })
    }
}

/// The frame called `name` in the loaded file `atlas` or, if that is null, in the first atlas that has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_find_sprite(
    library: *mut cfy_library,
    atlas: *const c_char,
    name: *const c_char,
    sprite: *mut cfy_sprite,
    size: usize,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let name = bytes_of(name, "name")?;
            let sprite = Filled::new(sprite, size, "sprite")?;
            let found = match optional_text(atlas, "atlas")? {
                Some(path) => loaded(&owner.library, path)?.atlas()?.sprite(name)?.clone(),
                None => owner.library.sprite(name)?,
            };
            sprite.write(cfy_sprite::lend(owner.lent.sprite.insert(found), size))
        })
    }
}

/// Lends every cfy_sprite of the loaded file `atlas`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_get_sprites(
    library: *mut cfy_library,
    atlas: *const c_char,
    sprites: *mut cfy_array,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let found = loaded(&owner.library, text(atlas, "atlas")?)?.atlas()?.sprites();
            let lent = found.iter().map(|sprite| cfy_sprite::lend(sprite, size_of::<cfy_sprite>()));
            output(sprites, "sprites")?.write(cfy_array::refill(&mut owner.lent.sprites, lent));
            Ok(())
        })
    }
}

/// Lends the paths (`const char *`) of the textures that the loaded file `path` uses, to load them ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_get_textures(
    library: *mut cfy_library,
    path: *const c_char,
    paths: *mut cfy_array,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let asset = loaded(&owner.library, text(path, "path")?)?;
            let paths = output(paths, "paths")?;
            let played = asset.animations().iter().flat_map(|animation| animation.textures());
            owner.lent.names = asset
                .atlas()
                .into_iter()
                .flat_map(|atlas| atlas.textures())
                .chain(played)
                .map(|texture| texture.path.clone())
                .collect();
            owner.lent.names.sort_by(|one, other| one.as_str().cmp(other.as_str()));
            owner.lent.names.dedup();
            paths.write(cfy_array::refill(&mut owner.lent.strings, owner.lent.names.iter().map(spelling)));
            Ok(())
        })
    }
}

/// Lends the paths (`const char *`) of the loaded file `path`, then of each that it was made from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_get_files(
    library: *mut cfy_library,
    path: *const c_char,
    paths: *mut cfy_array,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let path = text(path, "path")?;
            let paths = output(paths, "paths")?;
            loaded(&owner.library, path)?;
            let files = owner.library.files_under(path).into_iter().map(|asset| spelling(asset.path()));
            paths.write(cfy_array::refill(&mut owner.lent.strings, files));
            Ok(())
        })
    }
}

/// Lends the warnings (`const char *`) raised since the last call, and forgets them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_take_warnings(library: *mut cfy_library, warnings: *mut cfy_array) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let warnings = output(warnings, "warnings")?;
            owner.lent.messages =
                owner.library.take_warnings().iter().map(|warning| c_string(&warning.to_string())).collect();
            warnings.write(cfy_array::refill(
                &mut owner.lent.strings,
                owner.lent.messages.iter().map(|message| message.as_ptr()),
            ));
            Ok(())
        })
    }
}
