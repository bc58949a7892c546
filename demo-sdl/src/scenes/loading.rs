//! Loads a piece at a time: files on the library's thread, then one texture a frame.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use celfray_anim::{Animation, ErrorKind, Library, Rect, Vec2};

use super::{Next, Scene};
use crate::folder::Folder;
use crate::gfx::{Align, Screen};
use crate::hud;
use crate::input::Input;

/// Makes the scene that was being waited for.
type Then = Box<dyn FnOnce(Library) -> Result<Next>>;

pub struct Loading {
    work: Option<(Library, Then)>,
    /// Those still to upload, and how many there were; none until the files are in.
    textures: Option<(Vec<String>, usize)>,
}

impl Loading {
    pub fn new(folder: Folder, files: &[String], then: impl FnOnce(Library) -> Result<Next> + 'static) -> Self {
        let mut library = Library::new(folder);
        for file in files {
            library.request(file);
        }
        Self { work: Some((library, Box::new(then))), textures: None }
    }

    /// Files are the first half and textures the second.
    fn progress(&self) -> f32 {
        let files = self.work.as_ref().map(|work| work.0.progress()).unwrap_or_default();
        match &self.textures {
            None => 0.5 * files.done as f32 / files.total.max(1) as f32,
            Some((left, all)) => 1.0 - 0.5 * left.len() as f32 / (*all).max(1) as f32,
        }
    }
}

impl Scene for Loading {
    fn handle(&mut self, _: &Input) -> Result<Next> {
        Ok(Next::Stay)
    }

    fn update(&mut self, _: f64, screen: &mut Screen) -> Result<Next> {
        if let Some((textures, _)) = &mut self.textures {
            let Some(path) = textures.pop() else {
                return self.work.take().map_or(Ok(Next::Stay), |(library, then)| then(library));
            };
            screen.load(&path)?;
            screen.fault(&path).into_iter().for_each(|fault| eprintln!("demo-sdl: warning: {fault}"));
        } else if let Some((library, _)) = &mut self.work {
            while let Some(done) = library.poll() {
                // Particle settings are plists too.
                if let Some(error) = done.result.err().filter(|error| error.kind() != ErrorKind::NotAnimation) {
                    bail!(error);
                }
            }
            if library.progress().done == library.progress().total {
                let of_atlases = library.assets().filter_map(|asset| Some(asset.atlas().ok()?.texture()));
                let of_clips = library.assets().flat_map(|asset| asset.animations()).flat_map(Animation::textures);
                let paths: BTreeSet<String> =
                    of_atlases.chain(of_clips).map(|texture| texture.path.to_string()).collect();
                self.textures = Some((paths.iter().cloned().collect(), paths.len()));
            }
            std::thread::yield_now();
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, screen: &mut Screen) -> Result<()> {
        screen.fill(screen.field(), hud::NIGHT);
        screen.text("Celfray", Vec2::new(640.0, 400.0), Align::Centre, 84.0, hud::GOLD);
        hud::bar(screen, Rect::new(400.0, 320.0, 480.0, 18.0), self.progress(), hud::GOLD);
        screen.text(
            &format!("Loading {:.0}%", 100.0 * self.progress()),
            Vec2::new(640.0, 276.0),
            Align::Centre,
            22.0,
            hud::PAPER,
        );
        Ok(())
    }

    fn summary(&self) -> Option<String> {
        None
    }
}
