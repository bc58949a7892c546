//! A battle against the clock: whole ticks, the time between them, and what happened lately.

use anyhow::Result;
use celfray_anim::{Color, Vec2};
use celfray_battle::{Battle, Content, Event, EventKind, Outcome, Replay, Side, TICKS_PER_SECOND, UnitView, View};

use crate::gfx::{Align, Screen};
use crate::hud;

/// The last death plays out before the result covers it.
const RESULT_DELAY_SECONDS: f64 = 2.0;
const REMEMBERED_SECONDS: f64 = 1.5;
const NUMBER_SECONDS: f64 = 0.9;

pub struct Bout {
    pub battle: Battle,
    /// Gives the commands, in place of the player.
    pub replay: Option<Replay>,
    /// Since the start. They go on after the battle's end.
    ticks: f64,
    recent: Vec<Event>,
}

impl Bout {
    pub fn new(battle: Battle) -> Self {
        Self { battle, replay: None, ticks: 0.0, recent: Vec::new() }
    }

    pub fn of_replay(replay: Replay, content: &Content) -> Result<Self> {
        let start = replay.start(content)?;
        Ok(Self { replay: Some(replay), ..Self::new(start) })
    }

    pub fn update(&mut self, seconds: f64) -> Result<()> {
        self.ticks += seconds * f64::from(TICKS_PER_SECOND);
        // Sixty steps of 1/60 must come to sixty.
        let tick = (self.ticks + 1e-6) as u32;
        match &self.replay {
            Some(replay) => replay.play_to(&mut self.battle, tick, |event| self.recent.push(event))?,
            None => self.recent.extend(self.battle.advance(tick - self.battle.tick())),
        }
        let oldest = self.ticks - REMEMBERED_SECONDS * f64::from(TICKS_PER_SECOND);
        self.recent.retain(|event| f64::from(event.tick) > oldest);
        Ok(())
    }

    /// Shows `share` of the way through the battle's replay. It is simply run again: that takes under a frame.
    pub fn watch(&mut self, share: f64) -> Result<()> {
        let replay = self.replay.take().unwrap_or_else(|| Replay::record(&self.battle));
        let seconds = share * f64::from(replay.ticks()) / f64::from(TICKS_PER_SECOND);
        *self = Self::of_replay(replay, self.battle.matchup().content())?;
        self.update(seconds)
    }

    pub fn seconds_since(&self, tick: u32) -> f64 {
        (self.ticks - f64::from(tick)).max(0.0) / f64::from(TICKS_PER_SECOND)
    }

    /// How long the result has been due; none before that.
    pub fn result_seconds(&self) -> Option<f64> {
        self.battle
            .outcome()
            .map(|_| self.seconds_since(self.battle.tick()) - RESULT_DELAY_SECONDS)
            .filter(|&seconds| seconds >= 0.0)
    }

    pub fn view(&self) -> View<'_> {
        self.battle.view(self.ticks - f64::from(self.battle.tick()))
    }

    pub fn latest(&self, wanted: impl Fn(&Event) -> bool) -> Option<&Event> {
        self.recent.iter().rfind(|event| wanted(event))
    }

    pub fn sentence(&self) -> String {
        let result = match self.battle.outcome() {
            Some(Outcome::Win) => "The heroes win",
            Some(Outcome::Loss) => "The enemies win",
            Some(_) => "No one wins",
            None => "The fight is undecided",
        };
        format!("{result} after {:.1} seconds.", f64::from(self.battle.tick()) / f64::from(TICKS_PER_SECOND))
    }

    /// Numbers that rise from each unit's `head`.
    pub fn draw_numbers(&self, screen: &mut Screen, head: impl Fn(&UnitView<'_>) -> Vec2) {
        let mut shown = Vec::new();
        for event in &self.recent {
            let Some(unit) = self.view().unit(event.target) else { continue };
            let (text, size, color) = match event.kind {
                // The smallest ticks would only bury the rest.
                EventKind::Damage | EventKind::Heal if event.amount.saturating_mul(100) < unit.max_life.min(1500) => {
                    continue;
                }
                EventKind::Damage if event.critical => (format!("{}!", event.amount), 32.0, hud::GOLD),
                EventKind::Damage => {
                    (event.amount.to_string(), 21.0, if unit.side == Side::Heroes { hud::RED } else { hud::PAPER })
                }
                EventKind::Heal => (format!("+{}", event.amount), 19.0, hud::GREEN),
                EventKind::Dodge => ("Miss".into(), 18.0, hud::BLUE),
                EventKind::Immune => ("Immune".into(), 16.0, hud::BLUE),
                _ => continue,
            };
            let age = (self.seconds_since(event.tick) / NUMBER_SECONDS).min(1.0) as f32;
            // Fanned out and stacked, so that hits on one tick stay apart.
            let row = shown.iter().filter(|&&(target, tick)| target == event.target && event.tick < tick + 8).count();
            shown.push((event.target, event.tick));
            let side = ((event.tick + 3 * event.source.0 + event.kind as u32) % 7) as f32 - 3.0;
            let at = head(&unit) + Vec2::new(side * (10.0 + 10.0 * age), 22.0 + 44.0 * age.sqrt() + 20.0 * row as f32);
            screen.text(
                &text,
                at,
                Align::Centre,
                size,
                Color { a: (255.0 * (3.0 - 3.0 * age).min(1.0)) as u8, ..color },
            );
        }
    }
}
