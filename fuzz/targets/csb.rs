//! FlatBuffers and protobuf csb.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    if input.first().is_some_and(|byte| !b"<{b".contains(byte)) {
        celfray_fuzz::anim::load_and_play(input);
        return Corpus::Keep;
    }
    Corpus::Reject
});
