//! Statuses, and the message behind the last failure.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;

/// The version of this header's ABI. It goes up when something is added; nothing is ever removed or changed.
pub const CFY_ABI_VERSION: u32 = 2;

/// CFY_OK, or one of the CFY_ERROR constants.
pub type cfy_status = i32;

pub const CFY_OK: cfy_status = 0;
/// A pointer that must not be null was.
pub const CFY_ERROR_NULL: cfy_status = 1;
/// An argument is out of range, unknown or not a number, or the call is not allowed now.
pub const CFY_ERROR_ARGUMENT: cfy_status = 2;
/// The instance has been despawned, or the id was never issued.
pub const CFY_ERROR_STALE_ID: cfy_status = 3;
/// Nothing has that name.
pub const CFY_ERROR_NOT_FOUND: cfy_status = 4;
/// A file is missing or could not be read.
pub const CFY_ERROR_IO: cfy_status = 5;
/// A file is damaged, or says something impossible.
pub const CFY_ERROR_MALFORMED: cfy_status = 6;
/// A file is sound, but holds no animation data.
pub const CFY_ERROR_NOT_ANIMATION: cfy_status = 7;
/// A battle refused a command.
pub const CFY_ERROR_REFUSED: cfy_status = 8;
/// A replay was made with other content or under other rules.
pub const CFY_ERROR_OTHER_VERSION: cfy_status = 9;
/// A replay was tampered with, or diverged.
pub const CFY_ERROR_DIVERGED: cfy_status = 10;
/// A bug in Celfray, now or in an earlier call. The owner is poisoned: it can only be destroyed.
pub const CFY_ERROR_PANIC: cfy_status = 11;

pub struct Failure {
    pub status: cfy_status,
    pub message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(status: cfy_status, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn argument(message: impl Display) -> Self {
        Self::new(CFY_ERROR_ARGUMENT, message)
    }

    /// Leaves the message for `cfy_last_error`.
    #[cold]
    pub fn report(self) -> cfy_status {
        // A host may still call in while its thread is being torn down.
        let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&self.message)));
        self.status
    }
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why the last failed call on this thread failed; never null. It lives until the next failure on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn cfy_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0". It lives for ever.
#[unsafe(no_mangle)]
pub extern "C" fn cfy_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The library's CFY_ABI_VERSION. A program needs it to be at least that of the header it was built with.
#[unsafe(no_mangle)]
pub extern "C" fn cfy_abi_version() -> u32 {
    CFY_ABI_VERSION
}
