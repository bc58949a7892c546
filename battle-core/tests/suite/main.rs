//! The battle's tests, as one program so that they link once.

mod arena;
mod buffs;
mod classic;
mod content;
mod effects;
mod flow;
mod plain_loop;
mod properties;
mod random_content;
mod released;
mod replays;
mod rolls;
mod scenarios;
mod targets;
mod v1_summary;
