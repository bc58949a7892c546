//! Loading, reloading and unloading, now or in the background.

use std::ffi::{c_char, c_void};
use std::ptr;

use celfray_anim::{Asset, RequestId};

use super::animation::cfy_animation;
use super::builder::cfy_builder;
use super::library::{cfy_library, loaded};
use crate::arguments::{Filled, answer, offer, output, slice, text};
use crate::guard::{borrow, with_mut};
use crate::status::{CFY_ERROR_NOT_FOUND, CFY_OK, Failure, c_string, cfy_status};

/// Names a background load; never 0.
pub type cfy_request = u64;

#[repr(C)]
pub struct cfy_completion {
    /// The request that ended; 0 if none is ready.
    pub request: cfy_request,
    /// Why it failed; else "".
    pub message: *const c_char,
    /// What cfy_library_load would have returned.
    pub status: cfy_status,
}

fn animation_of(asset: &Asset) -> *mut cfy_animation {
    asset.animation().map_or(ptr::null_mut(), cfy_animation::give)
}

/// Loads a file of any known format, and those it names, unless it is loaded already. If `animation` is not
/// null, it gets what the file can play, or null for a file that has only sprites.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_load(
    library: *mut cfy_library,
    path: *const c_char,
    animation: *mut *mut cfy_animation,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let asset = owner.library.load(text(path, "path")?)?;
            offer(animation, || animation_of(&asset));
            Ok(())
        })
    }
}

/// As cfy_library_load, for a file that you have read yourself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_load_bytes(
    library: *mut cfy_library,
    path: *const c_char,
    data: *const c_void,
    size: usize,
    animation: *mut *mut cfy_animation,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let asset = owner.library.load_bytes(text(path, "path")?, slice(data.cast(), size, "data")?)?;
            offer(animation, || animation_of(&asset));
            Ok(())
        })
    }
}

/// Compiles a builder and caches it under its name, replacing any earlier one as a reload does.
/// `animation` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_define(
    library: *mut cfy_library,
    builder: *const cfy_builder,
    animation: *mut *mut cfy_animation,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let defined = owner.library.define(borrow(builder)?.definition.clone())?;
            offer(animation, || cfy_animation::give(&defined));
            Ok(())
        })
    }
}

/// Forgets a file. Whatever still uses its data keeps it alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_unload(library: *mut cfy_library, path: *const c_char) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            loaded(&owner.library, text(path, "path")?)?;
            owner.library.unload(text(path, "path")?);
            Ok(())
        })
    }
}

/// Says that files may have changed or moved, as after a hot update. It reads nothing: each loaded file is resolved
/// and read again by the next load, request or refresh that needs it. What is playing keeps its version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_expire(library: *mut cfy_library) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            owner.library.expire();
            Ok(())
        })
    }
}

/// As cfy_library_get_animation, but up to date: read again if it has expired, and compiled again if a frame that
/// it lacked has appeared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_refresh(
    library: *mut cfy_library,
    path: *const c_char,
    animation: *mut *mut cfy_animation,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            output(animation, "animation")?.write(cfy_animation::give(owner.library.refresh(text(path, "path")?)?));
            Ok(())
        })
    }
}

/// Resolves and reads a loaded file again, and those that it uses. If any has changed, every animation made from
/// them follows, and instances keep their action and time. A broken edit fails and keeps the old data. `changed` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_reload(
    library: *mut cfy_library,
    path: *const c_char,
    changed: *mut bool,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let differs = owner.library.reload(text(path, "path")?)?;
            offer(changed, || differs);
            Ok(())
        })
    }
}

/// As cfy_library_reload, for one file that you have read yourself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_reload_bytes(
    library: *mut cfy_library,
    path: *const c_char,
    data: *const c_void,
    size: usize,
    changed: *mut bool,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let differs = owner.library.reload_bytes(text(path, "path")?, slice(data.cast(), size, "data")?)?;
            offer(changed, || differs);
            Ok(())
        })
    }
}

/// Starts loading a file in the background; cfy_library_poll delivers the outcome.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_request(
    library: *mut cfy_library,
    path: *const c_char,
    request: *mut cfy_request,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            output(request, "request")?.write(owner.library.request(text(path, "path")?).0);
            Ok(())
        })
    }
}

/// As cfy_library_request, for a file that you have read yourself. The bytes are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_request_bytes(
    library: *mut cfy_library,
    path: *const c_char,
    data: *const c_void,
    size: usize,
    request: *mut cfy_request,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let path = text(path, "path")?;
            let bytes = slice(data.cast::<u8>(), size, "data")?;
            output(request, "request")?.write(owner.library.request_bytes(path, bytes.into()).0);
            Ok(())
        })
    }
}

/// Withdraws an open request, which then never completes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_cancel(library: *mut cfy_library, request: cfy_request) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let was_open = owner.library.cancel(RequestId(request));
            was_open
                .then_some(())
                .ok_or_else(|| Failure::new(CFY_ERROR_NOT_FOUND, format_args!("request {request} is not open")))
        })
    }
}

/// Waits until the loading thread is done with the file that it is reading. Once every request has completed or
/// been cancelled, no callback is called from that thread after this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_wait_for_reader(library: *mut cfy_library) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            owner.library.wait_for_reader();
            Ok(())
        })
    }
}

/// Finishes the oldest request on this thread, if its files are ready. Call it each frame until
/// `completion->request` is 0. Requests complete in the order they were made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_poll(
    library: *mut cfy_library,
    completion: *mut cfy_completion,
    size: usize,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            let completion = Filled::new(completion, size, "completion")?;
            let (request, result) = owner.library.poll().map(|done| (done.request.0, done.result)).unzip();
            let (status, message) = match result.transpose().map_err(Failure::from) {
                Ok(_) => (CFY_OK, c"".as_ptr()),
                Err(failure) => {
                    owner.lent.messages = vec![c_string(&failure.message)];
                    (failure.status, owner.lent.messages[0].as_ptr())
                }
            };
            completion.write(cfy_completion { request: request.unwrap_or(0), message, status })
        })
    }
}

/// Requests completed, and all requests, since background loading was last idle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_library_get_progress(
    library: *mut cfy_library,
    done: *mut u32,
    total: *mut u32,
) -> cfy_status {
    unsafe {
        with_mut(library, |owner| {
            output(total, "total")?;
            answer(done, "done", owner.library.progress().done)?;
            answer(total, "total", owner.library.progress().total)
        })
    }
}
