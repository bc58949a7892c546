//! Draws the demo's art as SVG, renders it, and packs it into ordinary png and plist files.
//!
//! Run `cargo run --release -p celfray-demo-art` after changing a drawing.

mod backdrop;
mod effects;
mod figures;
mod rig;
mod sheet;

use std::path::Path;

use anyhow::Result;

use rig::Pose;
use sheet::{Sheet, render};

fn main() -> Result<()> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets");
    for folder in ["plist", "map"] {
        std::fs::create_dir_all(assets.join(folder))?;
    }
    for figure in &figures::ALL {
        let mut sheet = Sheet::default();
        for (clip, frames, pose) in Pose::CLIPS {
            for frame in 0..frames {
                let drawing = rig::draw(figure, &pose(frame as f32 / frames as f32, figure.shoots));
                sheet.add(format!("{}_{clip}_{:03}.png", figure.name, frame + 1), render(rig::CANVAS, &drawing)?);
            }
        }
        sheet.save(&assets.join("plist"), figure.name)?;
    }
    let mut sheet = Sheet::default();
    for (name, size, frames, draw) in effects::ALL {
        for frame in 0..frames {
            sheet.add(format!("{name}_{:03}.png", frame + 1), render(size, &draw(frame as f32 / frames as f32))?);
        }
    }
    sheet.save(&assets.join("plist"), "magic")?;
    Ok(render(backdrop::SIZE, &backdrop::draw())?.save_png(assets.join("map/glade.png"))?)
}
