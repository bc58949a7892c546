//! Which scene is showing, and what leads to the next.

use std::cell::OnceCell;
use std::rc::Rc;

use anyhow::Result;
use celfray_battle::Content;

use crate::art::Art;
use crate::folder::Folder;
use crate::gfx::Screen;
use crate::input::Input;
use crate::scenes::loading::Loading;
use crate::scenes::menu::Menu;
use crate::scenes::viewer::Viewer;
use crate::scenes::{Next, Scene};

pub struct App {
    /// What lies over the menu.
    scene: Option<Box<dyn Scene>>,
    /// Kept, so that it remembers the picks.
    menu: Option<Menu>,
    art: Rc<OnceCell<Rc<Art>>>,
}

impl App {
    /// Loads the demo's own art, and then goes where `first` says.
    pub fn new(first: impl FnOnce(Rc<Art>) -> Result<Next> + 'static) -> Self {
        let art = Rc::new(OnceCell::new());
        let kept = Rc::clone(&art);
        let then =
            move |library| first(Rc::clone(kept.get_or_init(|| Rc::new(Art { content: Content::sample(), library }))));
        Self { scene: Some(Box::new(Loading::new(Folder::BuiltIn, &Art::files(), then))), menu: None, art }
    }

    pub fn scene(&mut self) -> &mut dyn Scene {
        match (&mut self.scene, &mut self.menu) {
            (Some(scene), _) => scene.as_mut(),
            (None, menu) => menu.as_mut().expect("the menu is made before the last scene goes"),
        }
    }

    /// Each of these says whether to go on.
    pub fn handle(&mut self, input: &Input, screen: &mut Screen) -> Result<bool> {
        if let Input::Click(at) | Input::Drag(at) | Input::Hover(at) = *input {
            screen.pointer = at;
        }
        let awaits_a_file = self.scene().awaits_a_file();
        let next = match (input, self.art.get()) {
            (Input::Quit, _) => Next::Quit,
            (Input::Escape, Some(_)) if self.scene.is_some() => Next::Menu,
            (Input::Drop(file), Some(_)) if !awaits_a_file => Next::go(Viewer::on_disk(file)),
            _ => self.scene().handle(input)?,
        };
        self.follow(next)
    }

    pub fn update(&mut self, seconds: f64, screen: &mut Screen) -> Result<bool> {
        let next = self.scene().update(seconds, screen)?;
        self.follow(next)
    }

    fn follow(&mut self, next: Next) -> Result<bool> {
        match (next, self.art.get()) {
            (Next::Quit, _) => return Ok(false),
            (Next::Go(scene), _) => self.scene = Some(scene),
            (Next::Menu, Some(art)) => {
                (self.menu, self.scene) = (Some(self.menu.take().map_or_else(|| Menu::new(art.clone()), Ok)?), None)
            }
            (Next::Stay | Next::Menu, _) => {}
        }
        Ok(true)
    }

    pub fn draw(&mut self, screen: &mut Screen) -> Result<()> {
        screen.begin(self.scene().size())?;
        self.scene().draw(screen)?;
        screen.end()
    }
}
