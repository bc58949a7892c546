//! The viewer's pvr textures.
#![no_main]

#[path = "../../demo-sdl/src/gfx/decode.rs"]
mod decode;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(image) = decode::decode(input) {
        assert!(image.width() > 0 && image.height() > 0);
    }
});
