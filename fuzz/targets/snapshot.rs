//! Snapshots of a manager. The checksum is made right, so that what lies behind it is reached.
#![no_main]

use celfray_anim::Manager;
use celfray_fuzz::anim;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (library, mut manager) = anim::busy_manager();
    // The input is a list of edits to a sound snapshot.
    let mut snapshot = manager.snapshot().unwrap();
    let (head, body) = snapshot.split_at_mut(16);
    for edit in input.chunks_exact(3) {
        body[usize::from(u16::from_le_bytes([edit[0], edit[1]])) % body.len()] = edit[2];
    }
    head[8..].copy_from_slice(&xxhash_rust::xxh3::xxh3_64(body).to_le_bytes());

    let before = manager.state_hash().unwrap();
    match manager.restore(&snapshot, Some(&library)) {
        Ok(()) => anim::run(&mut manager, &library),
        Err(_) => assert_eq!(manager.state_hash().unwrap(), before),
    }
    assert!(Manager::new().restore(input, None).is_err());
});
