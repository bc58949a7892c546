//! What the window can show.

pub mod battle;
pub mod classic;
pub mod loading;
pub mod menu;
pub mod swarm;
pub mod viewer;

use anyhow::Result;
use celfray_anim::Vec2;

use crate::gfx::Screen;
use crate::input::Input;

pub const FIELD: Vec2 = Vec2::new(1280.0, 720.0);

pub enum Next {
    Stay,
    Go(Box<dyn Scene>),
    Menu,
    Quit,
}

impl Next {
    pub fn go(scene: impl Scene + 'static) -> Self {
        Self::Go(Box::new(scene))
    }
}

pub trait Scene {
    /// Whether a file that is dropped now is for this scene, and not one to view.
    fn awaits_a_file(&self) -> bool {
        false
    }

    fn handle(&mut self, input: &Input) -> Result<Next>;
    fn update(&mut self, seconds: f64, screen: &mut Screen) -> Result<Next>;
    fn draw(&mut self, screen: &mut Screen) -> Result<()>;

    /// What is going on, in a sentence; none while loading.
    fn summary(&self) -> Option<String>;

    /// Whether a run with no player has more to wait for.
    fn is_unfinished(&self) -> bool {
        false
    }

    fn size(&self) -> Vec2 {
        FIELD
    }
}
