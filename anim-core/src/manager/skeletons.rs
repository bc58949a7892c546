//! What a host can choose for a skeleton.

use super::composition::Manager;
use super::parts::instances::InstanceId;
use super::parts::placements::not_finite;
use crate::{Error, ErrorKind, Name, Pose, Result, Vec2};

/// The index of `name` among `names`.
pub(crate) fn position_of<'a>(names: impl Iterator<Item = &'a Name>, noun: &str, name: &[u8]) -> Result<u16> {
    let names: Vec<&Name> = names.collect();
    names.iter().position(|known| known.matches(name)).map(|index| index as u16).ok_or_else(|| {
        let name = Name::from_bytes(name);
        let hint = celfray_text::suggestion(name.as_str(), names.iter().map(|known| known.as_str()));
        Error::new(ErrorKind::NotFound, format_args!("there is no {noun} `{name}`{hint}"))
    })
}

impl Manager {
    /// Dresses a skeleton in one of its file's own [skins](crate::Rig::skins). Slots that it lacks keep the default's displays.
    ///
    /// # Errors
    /// If the id is stale, or there is no such skin.
    pub fn choose_skin(&mut self, id: InstanceId, name: impl AsRef<[u8]>) -> Result<()> {
        let slot = self.ready(id)?;
        let animation = self.animation_at(slot);
        let skin = position_of(animation.require_rig()?.skins(), "skin", name.as_ref())
            .map_err(|error| error.in_file(animation.path()))?;
        self.change_pose(slot, |pose| pose.choices.skin = skin);
        Ok(())
    }

    /// Holds the target of one of a skeleton's [IKs](crate::Rig::iks) at a point of the skeleton's own space. None gives it
    /// back to its keys.
    ///
    /// # Errors
    /// If the id is stale, there is no such IK, or the point is not finite.
    pub fn set_ik_target(&mut self, id: InstanceId, ik: impl AsRef<[u8]>, point: Option<Vec2>) -> Result<()> {
        if point.is_some_and(|point| !point.is_finite()) {
            return Err(not_finite("an IK target"));
        }
        let slot = self.ready(id)?;
        let animation = self.animation_at(slot);
        let ik = position_of(animation.require_rig()?.iks(), "IK", ik.as_ref())
            .map_err(|error| error.in_file(animation.path()))?;
        self.change_pose(slot, |pose| {
            pose.choices.targets.retain(|(known, _)| *known != ik);
            pose.choices.targets.extend(point.map(|point| (ik, point)));
            pose.choices.targets.sort_unstable_by_key(|(ik, _)| *ik);
        });
        Ok(())
    }

    fn change_pose(&mut self, slot: usize, change: impl FnOnce(&mut Pose)) {
        if let Some(tree) = self.instances.tree_mut(slot) {
            change(&mut tree.pose);
            tree.pose.world.forget();
        }
        self.instances[slot].clock.mark_unreported();
        self.edit(slot, |_| {});
    }
}
