//! `celfray._native`. python/celfray/_native.pyi documents each call.
#![forbid(unsafe_code)]

mod battle;
mod content;
mod convert;
mod replay;
mod simulation;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        battle::Battle,
        content::Content,
        convert::{Error, Refused},
        replay::Replay,
        simulation::{add_tallies, fight_many},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const RULES_VERSION: u32 = celfray_battle::RULES_VERSION;
    #[pymodule_export]
    const TICKS_PER_SECOND: u32 = celfray_battle::TICKS_PER_SECOND;
}
