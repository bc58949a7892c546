//! Atlas and animation property lists, XML and binary.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    if input.starts_with(b"bplist") || input.windows(5).any(|bytes| bytes == b"<dict") {
        celfray_fuzz::anim::load_and_play(input);
        return Corpus::Keep;
    }
    Corpus::Reject
});
