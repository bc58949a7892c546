//! Which scene is showing, and what leads to the next.

use anyhow::Result;

use crate::fight::Fight;
use crate::folder::Folder;
use crate::input::Input;
use crate::loading::Loading;
use crate::result;
use crate::screen::Screen;
use crate::text::Pen;

/// The last death plays out before the result covers it.
const RESULT_DELAY_SECONDS: f64 = 2.0;

enum Scene {
    Loading(Box<Loading>),
    Fight(Box<Fight>),
}

pub struct App {
    scene: Scene,
    auto: bool,
    pen: Pen,
}

impl App {
    pub fn new(folder: Folder, auto: bool) -> Result<Self> {
        Ok(Self { scene: Scene::Loading(Loading::new(folder)?.into()), auto, pen: Pen::new()? })
    }

    fn fight(&self) -> Option<&Fight> {
        if let Scene::Fight(fight) = &self.scene { Some(fight) } else { None }
    }

    fn shows_result(&self) -> bool {
        self.fight().and_then(Fight::seconds_over).is_some_and(|seconds| seconds >= RESULT_DELAY_SECONDS)
    }

    /// Whether the fight is `ticks` ticks in, or its result is showing.
    pub fn has_run(&self, ticks: Option<u32>) -> bool {
        self.shows_result() || self.fight().zip(ticks).is_some_and(|(fight, ticks)| fight.ticks() >= ticks)
    }

    pub fn summary(&self) -> String {
        self.fight().map_or("The fight has not begun.".into(), |fight| result::sentence(&fight.battle))
    }

    /// Says whether to go on.
    pub fn handle(&mut self, input: Input) -> bool {
        let at_result = self.shows_result();
        match &mut self.scene {
            _ if input == Input::Quit || (at_result && input.clicks(result::QUIT)) => return false,
            Scene::Fight(fight) if at_result && (input == Input::Retry || input.clicks(result::RETRY)) => {
                **fight = fight.again()
            }
            Scene::Fight(fight) => fight.handle(input),
            Scene::Loading(_) => {}
        }
        true
    }

    pub fn update(&mut self, seconds: f64, screen: &mut Screen) -> Result<()> {
        match &mut self.scene {
            Scene::Fight(fight) => fight.update(seconds),
            Scene::Loading(loading) => {
                if let Some(game) = loading.update(screen)? {
                    self.scene = Scene::Fight(Fight::new(game.into(), self.auto).into());
                }
            }
        }
        Ok(())
    }

    pub fn draw(&mut self, screen: &mut Screen) -> Result<()> {
        let at_result = self.shows_result();
        screen.clear();
        match &mut self.scene {
            Scene::Loading(loading) => loading.draw(screen, &mut self.pen),
            Scene::Fight(fight) => {
                fight.draw(screen, &mut self.pen)?;
                if at_result { result::draw(&fight.battle, screen, &mut self.pen) } else { Ok(()) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use celfray_battle::UnitId;

    use super::*;
    use crate::hud::{card, centre};

    #[test]
    fn a_scripted_player_loads_casts_wins_retries_and_quits() {
        let (mut screen, mut app) = (Screen::off_screen().unwrap(), App::new(Folder::BuiltIn, false).unwrap());
        let mut progress = Vec::new();
        while let Scene::Loading(loading) = &app.scene {
            progress.push(loading.progress());
            app.draw(&mut screen).unwrap();
            app.update(0.0, &mut screen).unwrap();
        }
        assert!(progress.is_sorted() && progress.len() > 5 && progress.last() == Some(&1.0), "{progress:?}");

        let mut casts = [0; 3];
        while !app.has_run(None) {
            for (hero, input) in [(1, Input::Click(centre(card(1)))), (2, Input::Hero(2)), (3, Input::Hero(3))] {
                let can_cast = |app: &App| app.fight().unwrap().battle.can_cast(UnitId(hero)).is_ok();
                let before = can_cast(&app);
                assert!(app.handle(input) && !can_cast(&app));
                casts[hero as usize - 1] += u32::from(before);
            }
            app.update(0.5, &mut screen).unwrap();
            app.draw(&mut screen).unwrap();
        }
        assert!(
            casts.iter().all(|&count| count > 0) && app.summary().starts_with("The heroes win"),
            "{casts:?}: {}",
            app.summary()
        );

        assert!(!app.handle(Input::Click(centre(result::QUIT))));
        assert!(app.handle(Input::Click(centre(result::RETRY))));
        assert_eq!(app.fight().unwrap().ticks(), 0);
    }
}
