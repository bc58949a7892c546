//! Loads a game folder a piece at a time: atlases on the library's thread, then one texture a frame.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result};
use celfray_anim::{Animation, AnimationDef, ErrorKind, Library, Mode, Source, Vec2};
use celfray_battle::Matchup;
use celfray_battle::classic::{self, Clip, Import};

use crate::folder::Folder;
use crate::hud;
use crate::screen::{FIELD, HEIGHT, Screen, WIDTH};
use crate::text::Pen;

pub const BACKDROP: &str = "backdrop";

/// All that a fight needs.
pub struct Game {
    pub matchup: Matchup,
    pub art: HashMap<String, Animation>,
    clips: Vec<Clip>,
}

impl Game {
    /// The scale and the rotation that the classic game gives a clip.
    pub fn look(&self, art: &str, action: &str) -> (f32, f32) {
        let clip = self.clips.iter().find(|clip| clip.art == art && clip.action == action);
        clip.map_or((1.0, 0.0), |clip| (clip.scale, clip.rotation))
    }
}

pub struct Loading {
    folder: Folder,
    library: Library,
    import: Import,
    art: HashMap<String, Animation>,
    /// Those still to upload, and how many there were; none until the atlases are in.
    textures: Option<(Vec<String>, usize)>,
}

impl Loading {
    pub fn new(folder: Folder) -> Result<Self> {
        let [sprites, magic] = ["json/spriteConfig.json", "json/magicConfig.json"]
            .map(|path| folder.file(path).map(|bytes| (folder.describe(path), bytes)));
        let (sprites, magic) = (sprites?, magic?);
        let import = classic::import((&sprites.0, &sprites.1), (&magic.0, &magic.1))?;
        let mut library = Library::new(folder.clone());
        for atlas in folder.list("plist", &["plist"]) {
            library.request(&atlas);
        }
        Ok(Self { folder, library, import, art: HashMap::new(), textures: None })
    }

    /// Does a little more, and gives the game once there is nothing left.
    pub fn update(&mut self, screen: &mut Screen) -> Result<Option<Game>> {
        let Some((textures, _)) = &mut self.textures else {
            return self.take_atlases().map(|()| None);
        };
        if let Some(path) = textures.pop() {
            return screen.upload(&path, &decode(&self.folder, &path)?).map(|()| None);
        }
        screen.upload(BACKDROP, &self.backdrop()?)?;
        let matchup = Matchup::new(&self.import.content, None, None)?;
        Ok(Some(Game { matchup, art: std::mem::take(&mut self.art), clips: self.import.clips.clone() }))
    }

    fn take_atlases(&mut self) -> Result<()> {
        while let Some(done) = self.library.poll() {
            // Particle settings are plists too.
            done.result
                .map(drop)
                .or_else(|error| if error.kind() == ErrorKind::NotAnimation { Ok(()) } else { Err(error) })?;
        }
        let progress = self.library.progress();
        if progress.done < progress.total {
            std::thread::yield_now();
            return Ok(());
        }
        let mut definitions: HashMap<&str, AnimationDef> = HashMap::new();
        for clip in &self.import.clips {
            let action = definitions
                .entry(&clip.art)
                .or_insert_with(|| AnimationDef::new(clip.art.as_str()))
                .action(clip.action);
            // The original skips frames that no atlas has, and so does a game made for it.
            action.set_fps(classic::FPS.into())?.add_pattern(clip.pattern.as_str(), 1..=clip.frames, true)?;
            action.mode = if clip.loops { Mode::LOOP } else { Mode::ONCE };
        }
        for (art, definition) in definitions {
            self.art.insert(art.into(), self.library.define(definition)?);
        }
        let paths: BTreeSet<String> =
            self.art.values().flat_map(Animation::textures).map(|texture| texture.path.to_string()).collect();
        self.textures = Some((paths.iter().cloned().collect(), paths.len()));
        Ok(())
    }

    /// The folder's last picture that can fill the field, or else the demo's own.
    fn backdrop(&self) -> Result<image::RgbaImage> {
        let fills_field = |path: &String| {
            let size = self.folder.resolve(path).and_then(|resolved| self.folder.image_size(&resolved).ok());
            size.is_some_and(|size| size.x >= WIDTH && size.y >= HEIGHT)
        };
        match self.folder.list("map", &["png", "jpg"]).into_iter().rfind(fills_field) {
            Some(path) => decode(&self.folder, &path),
            None => decode(&Folder::BuiltIn, "map/glade.png"),
        }
    }

    /// Atlases are the first half and textures the second.
    pub fn progress(&self) -> f32 {
        let atlases = self.library.progress();
        match &self.textures {
            None => 0.5 * atlases.done as f32 / atlases.total.max(1) as f32,
            Some((left, all)) => 1.0 - 0.5 * left.len() as f32 / (*all).max(1) as f32,
        }
    }

    pub fn draw(&self, screen: &mut Screen, pen: &mut Pen) -> Result<()> {
        screen.fill(FIELD, hud::NIGHT)?;
        pen.write(screen, "Celfray", Vec2::new(WIDTH / 2.0, 270.0), 56.0, hud::GOLD)?;
        hud::bar(screen, celfray_anim::Rect::new(220.0, 205.0, 360.0, 14.0), self.progress(), hud::GOLD)?;
        pen.write(
            screen,
            &format!("Loading {:.0}%", 100.0 * self.progress()),
            Vec2::new(WIDTH / 2.0, 175.0),
            16.0,
            hud::PAPER,
        )
    }
}

fn decode(folder: &Folder, path: &str) -> Result<image::RgbaImage> {
    Ok(image::load_from_memory(&folder.file(path)?).with_context(|| format!("{path}: cannot decode it"))?.into_rgba8())
}
