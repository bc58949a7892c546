//! Instances that are posed afresh each frame from a time, and vanish when they are no longer asked for.

use std::collections::HashMap;

use anyhow::Result;
use celfray_anim::{Affine, Animation, Group, InstanceId, Manager, Placement, Play, Time};

use crate::gfx::Screen;

#[derive(Default)]
pub struct Puppets {
    pub manager: Manager,
    /// By the path of their animation: those posed since the last draw, and those free to be.
    posed: Vec<(String, InstanceId)>,
    spare: HashMap<String, Vec<InstanceId>>,
}

const POSED: Group = Group(0);
const SPARE: Group = Group(1);

impl Puppets {
    /// Has the next draw show `seconds` into an action.
    pub fn pose<'a>(
        &mut self,
        art: &Animation,
        action: impl Into<Play<'a>>,
        seconds: f64,
        placement: Placement,
    ) -> Result<InstanceId> {
        let id = self.spare.get_mut(art.path()).and_then(Vec::pop).map_or_else(|| self.manager.spawn(art), Ok)?;
        self.posed.push((art.path().into(), id));
        self.manager.set_group(id, POSED)?;
        self.manager.set_smooth(id, true)?;
        self.manager.pose(id, action, Time::from_seconds(seconds)?)?;
        // Among equals, the one posed later is drawn later.
        let mut placement = placement;
        placement.z = placement.z * 1024 + self.posed.len() as i32;
        self.manager.place(id, placement)?;
        Ok(id)
    }

    /// Draws what has been posed since the last call.
    pub fn draw(&mut self, screen: &mut Screen) -> Result<()> {
        screen.instances(&mut self.manager, Some(POSED), Affine::IDENTITY)?;
        for (path, id) in self.posed.drain(..) {
            self.manager.set_group(id, SPARE)?;
            self.spare.entry(path).or_default().push(id);
        }
        Ok(())
    }
}
