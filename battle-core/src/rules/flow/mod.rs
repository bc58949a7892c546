//! When things happen: ticks, their settling, and waves.

mod scheduling;
mod settling;
mod tick;
mod waves;
