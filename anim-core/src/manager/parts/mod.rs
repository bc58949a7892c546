//! What a manager is made of. Each part owns its fields, and knows nothing of the manager.

pub(crate) mod bindings;
pub(crate) mod countdown;
pub(crate) mod event;
pub(crate) mod instances;
pub(crate) mod labelled;
pub(crate) mod labels;
pub(crate) mod overrides;
pub(crate) mod placements;
pub(crate) mod reports;
pub(crate) mod scheduler;
pub(crate) mod staging;
mod storage;
