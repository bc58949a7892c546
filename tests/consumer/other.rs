//! Another vendor's Rust library in the same game, with a runtime of its own.

/// Unwinds, which needs that runtime to be whole.
#[unsafe(no_mangle)]
pub extern "C" fn other_catches_a_panic() -> bool {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err()
}
