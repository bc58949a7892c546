//! The Celfray demo: a battle, a viewer and a swarm in an SDL2 window, with no engine.

mod app;
mod art;
mod bout;
mod folder;
mod gfx;
mod hud;
mod input;
mod puppets;
mod scenes;
#[cfg(test)]
mod scripted;
mod still;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};
use clap::Parser;

use app::App;
use folder::Folder;
use gfx::Screen;
use input::Input;
use scenes::battle::{BattleScene, Setup};
use scenes::swarm::Swarm;
use scenes::viewer::Viewer;
use scenes::{Next, classic};

const TICK_SECONDS: f64 = 1.0 / celfray_battle::TICKS_PER_SECOND as f64;

const EXAMPLES: &str = "\
Examples:
  demo-sdl                              pick heroes and fight
  demo-sdl view Resources/hero.csb
  demo-sdl --classic Resources
  demo-sdl battle --content game.xlsx --art Resources/battle
  demo-sdl battle throne --auto --headless --ticks 900 --screenshot fight.png";

/// A card battle, an animation viewer and a swarm. Escape leads back to the menu.
#[derive(Parser)]
#[command(name = "demo-sdl", version, after_help = EXAMPLES)]
struct Args {
    #[command(subcommand)]
    scene: Option<Start>,
    /// Play the classic fight from a game's resource folder, which has json/ and plist/
    #[arg(long, value_name = "DIR")]
    classic: Option<PathBuf>,
    /// Let the heroes cast by themselves
    #[arg(long, global = true)]
    auto: bool,
    /// Run without a display, as fast as possible, and print the result
    #[arg(long, global = true)]
    headless: bool,
    /// Stop after this many ticks of 1/60 s, run as fast as possible
    #[arg(long, global = true, value_name = "N")]
    ticks: Option<u32>,
    /// Save the last picture
    #[arg(long, global = true, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Start {
    /// Pick heroes and a stage; the default with a display
    Menu,
    /// Fight a stage of the sample or of your own content; the default without a display
    Battle(Setup),
    /// The classic three against three
    Classic,
    /// Play any file that Celfray reads
    View {
        /// An atlas, a clip file, a DragonBones skeleton, or a Cocos Studio scene, layout or armature
        file: PathBuf,
        /// A sheet whose pictures replace those of the same names
        #[arg(long, value_name = "SHEET")]
        skin: Option<PathBuf>,
        /// Hide a bone, a node or a named part; may be repeated
        #[arg(long, value_name = "BONE")]
        hide: Vec<String>,
    },
    /// Planes by the ten thousand
    Swarm {
        /// The number of planes
        #[arg(long, value_name = "N", default_value_t = Swarm::USUAL_COUNT)]
        count: usize,
    },
    /// Draw one frame of a file on grey, for --screenshot
    Still(still::Args),
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            format!("{error:#}").lines().for_each(|line| eprintln!("demo-sdl: {line}"));
            ExitCode::FAILURE
        }
    }
}

fn run(mut args: Args) -> Result<()> {
    let sdl = sdl2::init().map_err(|why| anyhow!("cannot start SDL: {why}"))?;
    let size = match (&args.scene, &args.classic) {
        (Some(Start::Still(still)), _) => still.size,
        (Some(Start::Classic), _) | (_, Some(_)) => classic::FIELD,
        _ => scenes::FIELD,
    };
    let open =
        || Screen::in_window(&sdl, size).inspect_err(|why| eprintln!("demo-sdl: {why:#}; playing without one")).ok();
    let window = (!args.headless).then(open).flatten();
    let unattended = window.is_none() || args.ticks.is_some();
    args.auto |= window.is_none() && !args.headless && args.ticks.is_none();
    if (window.is_none() && !args.headless) || matches!(args.scene, Some(Start::Still(_))) {
        args.screenshot.get_or_insert("celfray-demo.png".into());
    }
    let mut screen = window.map_or_else(|| Screen::off_screen(size), Ok)?;
    let mut summary = None;
    if let Some(Start::Still(still)) = &args.scene {
        still::draw(still, &mut screen)?;
    } else {
        let usual = if unattended { Start::Battle(Setup::default()) } else { Start::Menu };
        let mut app = open_app(args.scene.unwrap_or(usual), args.classic, args.auto);
        if unattended { hurry(&mut app, &mut screen, args.ticks) } else { play(&sdl, &mut app, &mut screen) }?;
        app.draw(&mut screen)?;
        summary = app.scene().summary();
    }
    if let Some(path) = &args.screenshot {
        screen.save(path)?;
        eprintln!("demo-sdl: saved {}", path.display());
    }
    summary.into_iter().for_each(|summary| println!("{summary}"));
    Ok(())
}

fn open_app(start: Start, classic_folder: Option<PathBuf>, auto: bool) -> App {
    App::new(move |art| match (start, classic_folder) {
        (_, Some(folder)) => classic::open(Folder::on_disk(folder), auto),
        (Start::Classic, _) => classic::open(Folder::BuiltIn, auto),
        (Start::Battle(setup), _) => Ok(Next::go(BattleScene::from_files(art, setup, auto)?)),
        (Start::View { file, skin, hide }, _) => Ok(Next::go(Viewer::on_disk(&file).dressed(skin.as_deref(), &hide)?)),
        (Start::Swarm { count }, _) => Ok(Next::go(Swarm::new(&art, count)?)),
        (Start::Menu | Start::Still(_), _) => Ok(Next::Menu),
    })
}

/// Runs `ticks` ticks, or a second and then until nothing is left to wait for.
fn hurry(app: &mut App, screen: &mut Screen, ticks: Option<u32>) -> Result<()> {
    while app.scene().summary().is_none() {
        app.update(0.0, screen)?;
    }
    app.update(0.0, screen)?;
    (0..ticks.unwrap_or(60)).try_for_each(|_| app.update(TICK_SECONDS, screen).map(drop))?;
    while ticks.is_none() && app.scene().is_unfinished() {
        app.update(TICK_SECONDS, screen)?;
    }
    Ok(())
}

fn play(sdl: &sdl2::Sdl, app: &mut App, screen: &mut Screen) -> Result<()> {
    let (mut events, mut last) = (sdl.event_pump().map_err(Error::msg)?, Instant::now());
    loop {
        for event in events.poll_iter() {
            if !Input::from_event(event, screen.size.y).map_or(Ok(true), |input| app.handle(&input, screen))? {
                return Ok(());
            }
        }
        // Without vertical sync, this keeps the loop from spinning.
        std::thread::sleep(Duration::from_millis(4).saturating_sub(last.elapsed()));
        let now = Instant::now();
        app.update((now - std::mem::replace(&mut last, now)).as_secs_f64().min(0.25), screen)?;
        app.draw(screen)?;
        screen.present();
    }
}
