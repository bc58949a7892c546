//! Binary DragonBones files.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    if input.starts_with(b"DBDT") {
        celfray_fuzz::anim::load_and_play(input);
        return Corpus::Keep;
    }
    Corpus::Reject
});
