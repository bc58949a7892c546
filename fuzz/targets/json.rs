//! TexturePacker, Aseprite and every Cocos Studio JSON.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    if input.iter().take(5).any(|&byte| byte == b'{') {
        celfray_fuzz::anim::load_and_play(input);
        return Corpus::Keep;
    }
    Corpus::Reject
});
