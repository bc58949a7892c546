//! DragonBones JSON.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    if input.windows(10).any(|word| word == b"\"armature\"") {
        celfray_fuzz::anim::load_and_play(input);
        return Corpus::Keep;
    }
    Corpus::Reject
});
