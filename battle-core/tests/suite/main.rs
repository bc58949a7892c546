//! The battle's tests, as one program so that they link once.

mod arena;
mod buffs;
mod classic;
mod composing;
mod content;
mod corrections;
mod effects;
mod flow;
mod formulas;
mod kit_bench;
mod kits;
mod plain_loop;
mod properties;
mod random_content;
mod random_formulas;
mod released;
mod replays;
mod rolls;
mod scenarios;
mod targets;
mod v1_summary;
