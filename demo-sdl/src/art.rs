//! The demo's own content and art.

use anyhow::Result;
use celfray_anim::{Animation, Color, Library, Placement, Play, Rect, Vec2};
use celfray_battle::{Content, StageInfo, UnitInfo};

use crate::folder::Folder;
use crate::gfx::{Align, Screen};
use crate::hud;
use crate::puppets::Puppets;

pub struct Art {
    pub content: Content,
    pub library: Library,
}

pub fn backdrop(stage: &StageInfo) -> String {
    format!("battle/{}.png", stage.art)
}

/// At `position` and `scale`, in `tint`.
pub fn placed(position: Vec2, scale: f32, tint: Color) -> Placement {
    let mut placement = Placement::at(position);
    (placement.scale, placement.tint) = (Vec2::ONE * scale, tint);
    placement
}

impl Art {
    pub fn files() -> Vec<String> {
        ["battle", "swarm"].iter().flat_map(|folder| Folder::BuiltIn.list(folder, &["xml", "csd"])).collect()
    }

    pub fn get(&self, name: &str) -> Result<&Animation> {
        Ok(self.library.animation(&format!("battle/{name}.xml"))?)
    }

    /// One of the interface's pictures.
    pub fn picture(&self, puppets: &mut Puppets, name: &str, placement: Placement) -> Result<()> {
        puppets.pose(self.get("interface")?, name, 0.0, placement).map(drop)
    }

    /// Fills a square with a unit's face.
    pub fn portrait(&self, puppets: &mut Puppets, unit: &UnitInfo, area: Rect) -> Result<()> {
        puppets
            .pose(self.get(&unit.art)?, "portrait", 0.0, placed(hud::centre(area), area.width / 176.0, Color::WHITE))
            .map(drop)
    }

    /// Draws the Cocos Studio banner `seconds` into `clip`, with `text` on its node for that.
    pub fn banner(
        &self,
        puppets: &mut Puppets,
        screen: &mut Screen,
        (clip, seconds): (&str, f64),
        placement: Placement,
        text: &str,
    ) -> Result<()> {
        let banner = self.library.animation("battle/banner.csd")?;
        let (id, node) = (
            puppets.pose(banner, Play::named(clip).loops(1), seconds, placement)?,
            banner.require_rig()?.node_index("text")?,
        );
        let at = puppets.manager.node_transform(id, node)?.apply(Vec2::new(0.0, -4.0));
        let color = Color { a: puppets.manager.nodes(id)?[usize::from(node)].color.a, ..hud::PAPER };
        puppets.draw(screen)?;
        screen.text(text, at, Align::Centre, (40.0 * placement.scale.y).round(), color);
        Ok(())
    }
}
