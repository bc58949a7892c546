//! Sequences of C calls, made by `src/calls.c` through the header.
#![no_main]

use {celfray as _, celfray_fuzz as _};

unsafe extern "C" {
    fn make_calls(input: *const u8, size: usize, fixtures: *const std::ffi::c_char);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../anim-core/tests/fixtures\0");
    unsafe { make_calls(input.as_ptr(), input.len(), fixtures.as_ptr().cast()) }
});
