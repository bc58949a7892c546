//! The Celfray demo: the classic fight in an SDL2 window, with no engine.

mod app;
mod fight;
mod folder;
mod hud;
mod input;
mod loading;
mod result;
mod screen;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::Parser;

use app::App;
use folder::Folder;
use screen::Screen;

const TICK_SECONDS: f64 = 1.0 / celfray_battle::TICKS_PER_SECOND as f64;

/// Plays the classic fight. Click a lit portrait, or press 1 to 3, to cast that hero's ultimate.
#[derive(Parser)]
#[command(name = "demo-sdl", version)]
struct Args {
    /// Play a game's resource folder, which has json/ and plist/
    #[arg(long, value_name = "DIR")]
    classic: Option<PathBuf>,
    /// Let the heroes cast by themselves
    #[arg(long)]
    auto: bool,
    /// Run without a display, as fast as possible, and print the result
    #[arg(long)]
    headless: bool,
    /// Stop this many ticks into the fight
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Save the last picture
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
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
    let window = if args.headless {
        None
    } else {
        Screen::in_window(&sdl).inspect_err(|why| eprintln!("demo-sdl: {why:#}; playing without one")).ok()
    };
    let headless = window.is_none();
    if headless && !args.headless && args.ticks.is_none() {
        args.auto = true;
        args.screenshot.get_or_insert("celfray-demo.png".into());
    }
    let mut screen = window.map_or_else(Screen::off_screen, Ok)?;
    let mut app = App::new(args.classic.clone().map_or(Folder::BuiltIn, Folder::on_disk), args.auto)?;

    if headless {
        while !app.has_run(args.ticks) {
            app.update(TICK_SECONDS, &mut screen)?;
        }
    } else {
        play(&sdl, &mut app, &mut screen, args.ticks)?;
    }
    if let Some(path) = &args.screenshot {
        app.draw(&mut screen)?;
        screen.save(path)?;
        eprintln!("demo-sdl: saved {}", path.display());
    }
    println!("{}", app.summary());
    Ok(())
}

fn play(sdl: &sdl2::Sdl, app: &mut App, screen: &mut Screen, ticks: Option<u32>) -> Result<()> {
    let mut events = sdl.event_pump().map_err(anyhow::Error::msg)?;
    let mut last = Instant::now();
    while !(ticks.is_some() && app.has_run(ticks)) {
        for input in events.poll_iter().filter_map(input::Input::from_event) {
            if !app.handle(input) {
                return Ok(());
            }
        }
        // Without vertical sync, this keeps the loop from spinning.
        std::thread::sleep(Duration::from_millis(4).saturating_sub(last.elapsed()));
        let dt = std::mem::replace(&mut last, Instant::now()).elapsed();
        app.update(dt.as_secs_f64().min(0.25), screen)?;
        app.draw(screen)?;
        screen.present();
    }
    Ok(())
}
