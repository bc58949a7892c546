//! Battle content.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(content) = celfray_battle::Content::parse("input", input) {
        celfray_fuzz::battle::fight(&content);
    }
});
