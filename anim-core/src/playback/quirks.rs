//! Ways in which cocos2d-x's `Armature` makes a pose depend on what played before.

use super::instance::InstanceId;
use super::manager::Manager;
use crate::Result;

/// What an armature does as cocos2d-x's does, for games that were made with that. The default is none of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ArmatureQuirks {
    /// A bone that a movement has no track for stays where the last movement left it.
    pub keeps_undriven_bones: bool,
    /// A blend starts from the pose on show less each bone's own place, and a movement that follows itself waits
    /// on its first pose.
    pub blends_without_rest_pose: bool,
}

impl Manager {
    /// Sets an armature's quirks. Snapshots do not keep them, and a clip has none.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_armature_quirks(&mut self, id: InstanceId, quirks: ArmatureQuirks) -> Result<()> {
        let slot = self.slot(id)?;
        if let Some(Some(troupe)) = self.troupes.get_mut(slot) {
            troupe.set_quirks(quirks);
        }
        Ok(())
    }
}
