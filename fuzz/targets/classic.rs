//! The two files of the classic fight, with a NUL between them.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(split) = input.iter().position(|&byte| byte == 0) else { return };
    if let Ok(import) = celfray_battle::classic::import(("sprites", &input[..split]), ("magic", &input[split + 1..])) {
        celfray_fuzz::battle::fight(&import.content);
    }
});
