//! A content's art: the demo's own or a folder's, and labelled stand-ins for what is missing.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use celfray_anim::{Animation, Color, Placement, Play, Rect, Vec2};
use celfray_battle::{Clip, Content, StageInfo};
use celfray_tools::art::{self as folder, ArtFolder, play_of};

use crate::art::{self, Art, placed};
use crate::folder::Folder;
use crate::gfx::{Align, Screen};
use crate::hud;
use crate::puppets::Puppets;

/// As the sample's look says.
const OWN_ART_SCALE: f32 = 0.45;

/// What could be shown of a clip.
#[derive(PartialEq, Eq)]
pub enum Shown {
    Clip,
    DefaultAction,
    Nothing,
}

pub struct Figures {
    pub own: Rc<Art>,
    content: Content,
    folder: Option<ArtFolder>,
}

impl Figures {
    pub fn new(own: Rc<Art>, content: &Content, folder: Option<&Path>) -> Result<Self> {
        Ok(Self { own, content: content.clone(), folder: folder.map(ArtFolder::open).transpose()? })
    }

    fn find(&mut self, art: &str) -> Option<Animation> {
        let Some(folder) = &mut self.folder else { return self.own.get(art).ok().cloned() };
        match folder.get(&self.content, art) {
            Ok(Some(folder::Art::Played(animation))) => Some(animation.clone()),
            Ok(_) => None,
            Err(error) => {
                eprintln!("demo-sdl: warning: {error:#}");
                None
            }
        }
    }

    pub fn pose(
        &mut self,
        puppets: &mut Puppets,
        art: &str,
        clip: &Clip<'_>,
        seconds: f64,
        mut placement: Placement,
    ) -> Result<Shown> {
        let Some(animation) = self.find(art) else { return Ok(Shown::Nothing) };
        if self.folder.is_none() && !self.content.has_look() {
            placement.scale = placement.scale * OWN_ART_SCALE;
        }
        let (play, shown) = match animation.marker_times(&play_of(clip), b"").is_ok() {
            true => (play_of(clip), Shown::Clip),
            false => (Play::default(), Shown::DefaultAction),
        };
        puppets.pose(&animation, play, seconds, placement).map(|_| shown)
    }

    /// Fills a square with a unit's face, or with its name.
    pub fn portrait(
        &mut self,
        puppets: &mut Puppets,
        screen: &mut Screen,
        (art, title): (&str, &str),
        area: Rect,
    ) -> Result<()> {
        match self.find(art).filter(|animation| animation.action("portrait").is_ok()) {
            Some(animation) => {
                let placement = placed(hud::centre(area), area.width / 176.0, Color::WHITE);
                puppets.pose(&animation, "portrait", 0.0, placement)?;
            }
            None => {
                let size = (16.0 * (area.width - 6.0) / screen.text_width(title, 16.0)).clamp(6.0, 16.0).floor();
                screen.text(title, hud::centre(area) - Vec2::new(0.0, 0.36 * size), Align::Centre, size, hud::PAPER);
            }
        }
        Ok(())
    }

    pub fn draw_backdrop(&self, screen: &mut Screen, stage: &StageInfo) -> Result<()> {
        let path = match &self.folder {
            Some(folder) => folder.image(&stage.art).map(|path| path.to_string_lossy().into_owned()),
            None => Some(art::backdrop(stage)).filter(|path| Folder::BuiltIn.file(path).is_ok()),
        };
        let Some(path) = path else {
            screen.fill(screen.field(), Color::new(52, 62, 88, 255));
            screen.fill(Rect { height: 420.0, ..screen.field() }, Color::new(74, 88, 78, 255));
            return Ok(());
        };
        screen.backdrop(&path)
    }
}

/// A box that stands on `feet`, with a line of text for each label.
pub fn draw_stand_in(screen: &mut Screen, feet: Vec2, size: Vec2, color: Color, labels: &[&str]) {
    let area = Rect::new(feet.x - size.x / 2.0, feet.y, size.x, size.y);
    screen.rounded(hud::grown(area, 2.0), 9.0, Color { a: color.a, ..hud::NIGHT });
    screen.rounded(area, 7.0, color);
    for (label, line) in labels.iter().zip(1u8..) {
        let at = feet + Vec2::new(0.0, size.y - 16.0 * f32::from(line));
        screen.text(label, at, Align::Centre, 13.0, Color { a: color.a, ..hud::PAPER });
    }
}
