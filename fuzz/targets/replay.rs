//! Replays of the sample content, with their line-ups.
#![no_main]

use std::sync::LazyLock;

use celfray_battle::{Content, Replay};

static SAMPLE: LazyLock<Content> = LazyLock::new(Content::sample);

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(replay) = Replay::parse("input", input) else { return };
    if let Ok(battle) = replay.verify(&SAMPLE) {
        assert_eq!(battle.tick(), replay.ticks());
    }
    if let Ok(mut battle) = replay.start(&SAMPLE) {
        std::hint::black_box(replay.play_to(&mut battle, replay.ticks(), |_| {}).is_ok());
    }
});
