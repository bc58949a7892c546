//! Trying a fade, an IK and a skeleton's own skins on what the viewer shows.

use anyhow::Result;
use celfray_anim::{Affine, Color, InstanceId, Manager, Name, Rect, Rig, Time, Vec2};

use crate::gfx::Screen;
use crate::hud::Button;
use crate::input::Input;

pub const FADE: Button = Button(Rect::new(240.0, 630.0, 110.0, 36.0), 'F');
pub const AIM: Button = Button(Rect::new(240.0, 586.0, 110.0, 36.0), 'A');
pub const OWN_SKIN: Button = Button(Rect::new(240.0, 542.0, 110.0, 36.0), 'O');

const FADE_MILLIS: [i64; 3] = [0, 300, 2000];

/// Each field counts the presses of its button.
#[derive(Default)]
pub struct Mixing {
    fade: usize,
    aim: usize,
    skin: usize,
}

impl Mixing {
    pub fn handle(&mut self, input: &Input) {
        self.fade += usize::from(FADE.takes(input));
        self.aim += usize::from(AIM.takes(input));
        self.skin += usize::from(OWN_SKIN.takes(input));
    }

    /// From one action to the next that is chosen.
    pub fn fade(&self) -> Time {
        Time::from_millis(FADE_MILLIS[self.fade % FADE_MILLIS.len()])
    }

    fn skin_of<'a>(&self, rig: &'a Rig) -> Option<&'a Name> {
        rig.skins().nth(self.skin.checked_rem(rig.skins().count())?)
    }

    /// `pointer` is in the animation's space.
    pub fn apply(&self, manager: &mut Manager, id: InstanceId, pointer: Vec2) -> Result<()> {
        let animation = manager.animation(id)?.clone();
        let Some(rig) = animation.rig() else { return Ok(()) };
        for (ik, number) in rig.iks().zip(1..) {
            manager.set_ik_target(
                id,
                ik.as_str(),
                (number == self.aim % (rig.iks().count() + 1)).then_some(pointer),
            )?;
        }
        Ok(self.skin_of(rig).map_or(Ok(()), |skin| manager.choose_skin(id, skin.as_str()))?)
    }

    pub fn draw(&self, screen: &mut Screen, manager: &Manager, id: InstanceId) -> Result<()> {
        let Some(rig) = manager.animation(id)?.rig() else { return Ok(()) };
        FADE.draw(screen, &format!("Fade {} s", self.fade().as_seconds()), self.fade() > Time::ZERO);
        if rig.iks().next().is_some() {
            let aimed = (self.aim % (rig.iks().count() + 1)).checked_sub(1).and_then(|index| rig.iks().nth(index));
            AIM.draw(screen, &format!("{:.11}", aimed.map_or("Aim an IK", |ik| ik.as_str())), aimed.is_some());
        }
        if let Some(skin) = self.skin_of(rig).filter(|_| rig.skins().count() > 1) {
            OWN_SKIN.draw(screen, &format!("{:.11}", skin.as_str()), false);
        }
        Ok(())
    }
}

pub fn draw_meshes(screen: &mut Screen, manager: &Manager, id: InstanceId, camera: Affine) -> Result<()> {
    for shape in manager.slot_shapes(id)? {
        for triangle in shape.triangles.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| camera.apply(shape.vertices[usize::from(index)]));
            [(a, b), (b, c), (c, a)]
                .into_iter()
                .for_each(|(from, to)| screen.line(from, to, 1.0, Color::new(255, 255, 255, 150)));
        }
    }
    Ok(())
}
