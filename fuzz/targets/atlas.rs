//! libGDX atlases. The input follows a page's first lines, so that it is taken for one.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    celfray_fuzz::anim::load_and_play(
        &[b"a.png\nsize: 8,8\nrun\nbounds: 0,0,2,2\nindex: 1\nrotate: 90\n", input].concat(),
    );
});
