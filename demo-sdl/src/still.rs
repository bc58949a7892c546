//! `demo-sdl still`: one frame of one file, with nothing else.

use std::path::PathBuf;

use anyhow::{Context, Result};
use celfray_anim::{Affine, Color, FileSystem, Library, Manager, Placement, Play, Vec2};

use crate::gfx::Screen;

#[derive(clap::Args)]
pub struct Args {
    /// An animation file of any format
    file: PathBuf,
    /// The action [default: the first]
    #[arg(long, value_name = "NAME")]
    action: Option<String>,
    /// The frame [default: the action's first]
    #[arg(long, value_name = "N")]
    frame: Option<u16>,
    /// The size of the picture
    #[arg(long, value_name = "W,H", default_value = "640,480", value_parser = pair)]
    pub size: Vec2,
    /// Where the animation's origin lies, from the bottom left [default: the middle]
    #[arg(long, value_name = "X,Y", value_parser = pair)]
    origin: Option<Vec2>,
    /// How large to draw it
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    scale: f32,
}

fn pair(text: &str) -> Result<Vec2> {
    let (x, y) = text.split_once(',').context("write two numbers with a comma between them")?;
    Ok(Vec2::new(x.parse()?, y.parse()?))
}

pub fn draw(args: &Args, screen: &mut Screen) -> Result<()> {
    let (file, mut manager) = (std::path::absolute(&args.file)?, Manager::new());
    let asset = Library::new(FileSystem::new(file.parent().unwrap_or(&file))).load(&file.to_string_lossy())?;
    let id = manager.spawn(asset.animation()?)?;
    manager.play(id, args.action.as_ref().map_or(Play::default(), Play::named))?;
    args.frame.map_or(Ok(()), |frame| manager.seek_frame(id, frame))?;
    manager.place(id, Placement::default())?;
    screen.begin(args.size)?;
    screen.fill(screen.field(), Color::new(128, 128, 128, 255));
    screen.instances(
        &mut manager,
        None,
        Affine::scale_then_move(Vec2::ONE * args.scale, args.origin.unwrap_or(args.size * 0.5)),
    )?;
    screen.end()
}
