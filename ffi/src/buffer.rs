//! Bytes that the host owns.

use std::ffi::c_char;

use crate::guard::{destroy, give};

/// Bytes that a call made for you: a snapshot, a replay or a report.
pub struct cfy_buffer {
    /// With a NUL after them.
    bytes: Vec<u8>,
}

pub fn buffer(bytes: impl Into<Vec<u8>>) -> *mut cfy_buffer {
    let mut bytes = bytes.into();
    bytes.push(0);
    give(cfy_buffer { bytes })
}

/// The bytes, followed by a NUL so that text can be used as it is; "" for null. They live as long as the buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_buffer_data(buffer: *const cfy_buffer) -> *const c_char {
    unsafe { buffer.as_ref() }.map_or(c"".as_ptr(), |buffer| buffer.bytes.as_ptr().cast())
}

/// The number of bytes, without that NUL; 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_buffer_size(buffer: *const cfy_buffer) -> usize {
    unsafe { buffer.as_ref() }.map_or(0, |buffer| buffer.bytes.len() - 1)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_buffer_destroy(buffer: *mut cfy_buffer) {
    unsafe { destroy(buffer) }
}
