//! A battle, as its host drives it.

use std::mem::take;

use crate::rules::{Engine, FixedStats, Workings};
use crate::state::{Phase, Reserved, World, state_hash};
use crate::{Content, Event, Limit, Matchup, Outcome, Refusal, Totals, UnitId, limits};

/// More than a busy tick reports, so that stepping does not allocate.
const USUAL_EVENTS: usize = 256;

/// What the player can ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Casts that hero's ultimate: on the next tick, or as soon as the hits of its present action have landed.
    Cast(UnitId),
    /// Lets the heroes cast by themselves, as enemies always do, or stops that.
    Auto(bool),
}

/// One battle. It is a plain value: a clone is a snapshot, and plays on exactly as the original.
#[derive(Debug, Clone)]
pub struct Battle {
    matchup: Matchup,
    seed: u64,
    pub(crate) world: World,
    events: Reserved<Event>,
    workings: Option<Box<Workings>>,
    /// Whether the host has yet to see the events of tick 0.
    unstarted: bool,
    /// Each command that was taken, after the tick that it followed.
    pub(crate) commands: Vec<(u32, Command)>,
}

impl Battle {
    /// A battle at tick 0, with the first wave about to walk in.
    pub fn new(matchup: &Matchup, seed: u64) -> Self {
        let world = World::new(&matchup.0, seed);
        let events = Reserved(Vec::with_capacity(USUAL_EVENTS));
        let mut battle = Self {
            matchup: matchup.clone(),
            seed,
            world,
            events,
            workings: None,
            unstarted: true,
            commands: Vec::new(),
        };
        battle.drive(|engine| engine.enter());
        battle
    }

    fn drive(&mut self, change: impl FnOnce(&mut Engine<'_>)) {
        let plan = &*self.matchup.0;
        let world = take(&mut self.world);
        let events = take(&mut self.events.0);
        let mut engine = Engine {
            content: &plan.content.0,
            plan,
            world,
            events,
            edition: plan.edition,
            fixed_stats: FixedStats::default(),
            bonuses: Default::default(),
            workings: self.workings.take(),
        };
        change(&mut engine);
        self.world = engine.world;
        self.events.0 = engine.events;
        self.workings = engine.workings;
    }

    fn forget_events(&mut self) {
        if !take(&mut self.unstarted) {
            self.events.0.clear();
            self.workings.iter_mut().for_each(|workings| workings.lines.clear());
        }
    }

    /// Runs `ticks` ticks, or to the end, and returns their events. Idle ticks cost nothing.
    pub fn advance(&mut self, ticks: u32) -> &[Event] {
        self.forget_events();
        let last_tick = self.world.time.tick.saturating_add(ticks);
        self.drive(|engine| engine.skip_to(last_tick));
        &self.events.0
    }

    /// As [`Battle::advance`], but hands the events to `receive` in parts, so that a long run need not hold them all.
    pub fn advance_with(&mut self, ticks: u32, mut receive: impl FnMut(&Content, &[Event])) {
        const TICKS_IN_PART: u32 = 600;
        self.forget_events();
        let last_tick = self.world.time.tick.saturating_add(ticks);
        self.drive(|engine| {
            loop {
                // An explanation needs its event's index.
                let part = if engine.workings.is_some() { ticks } else { TICKS_IN_PART };
                engine.skip_to(last_tick.min(engine.world.time.tick.saturating_add(part)));
                receive(&engine.plan.content, &engine.events);
                if engine.world.time.tick >= last_tick || engine.world.flow.outcome().is_some() {
                    return;
                }
                engine.events.clear();
            }
        });
    }

    /// Runs to the end, which every battle has, and returns the events on the way.
    pub fn run_to_end(&mut self) -> &[Event] {
        self.advance(u32::MAX)
    }

    /// Runs one tick the slow way, asking every unit. It exists to check [`Battle::advance`] against.
    #[doc(hidden)]
    pub fn step_without_skipping(&mut self) -> &[Event] {
        self.forget_events();
        self.drive(|engine| engine.step());
        &self.events.0
    }

    /// Has the next rolls of the dice come out as `rolls`; one more than that panics. A chance of 25% passes on a
    /// roll below 2500, and a random pick among n takes a roll below n.
    #[cfg(feature = "scripted-dice")]
    pub fn script_dice(&mut self, rolls: &'static [u32]) {
        self.world.dice.script = Some(rolls);
    }

    /// The scripted rolls that have not been used.
    #[cfg(feature = "scripted-dice")]
    pub fn rolls_left(&self) -> &[u32] {
        self.world.dice.script.unwrap_or_default()
    }

    /// The events of the last [`advance`](Battle::advance).
    pub fn events(&self) -> &[Event] {
        &self.events.0
    }

    /// Has the battle keep the working behind each amount from now on, or stops that. It plays the same, more slowly.
    pub fn set_explaining(&mut self, explains: bool) {
        self.workings = explains.then(|| self.workings.take().unwrap_or_default());
    }

    /// How the amount of that one of [`events`](Battle::events) came about, if the battle was explaining.
    pub fn explanation(&self, event: usize) -> Option<&str> {
        let lines = &self.workings.as_ref()?.lines;
        lines.binary_search_by_key(&event, |(index, _)| *index).ok().map(|found| lines[found].1.as_str())
    }

    /// Gives a command.
    ///
    /// # Errors
    /// Why it was refused. The battle is then unchanged.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        if self.commands.len() >= limits::COMMANDS {
            return Err(Refusal::TooManyCommands);
        }
        match command {
            Command::Cast(hero) => {
                let slot = self.world.check_cast(&self.matchup.0, hero)?;
                self.drive(|engine| engine.order_ultimate(slot));
            }
            Command::Auto(_) if self.outcome().is_some() => return Err(Refusal::Over),
            Command::Auto(auto) => self.drive(|engine| engine.set_auto(auto)),
        }
        self.commands.push((self.world.time.tick, command));
        Ok(())
    }

    /// Whether a command to cast would be taken now.
    ///
    /// # Errors
    /// Why it would be refused.
    pub fn can_cast(&self, hero: UnitId) -> Result<(), Refusal> {
        self.world.check_cast(&self.matchup.0, hero).map(drop)
    }

    /// What it was made from.
    pub fn matchup(&self) -> &Matchup {
        &self.matchup
    }

    /// The seed it was made with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Ticks run so far.
    pub fn tick(&self) -> u32 {
        self.world.time.tick
    }

    /// The present wave, from 1, and the number of waves.
    pub fn wave(&self) -> (u32, u32) {
        (self.world.flow.wave as u32 + 1, self.matchup.0.waves().len() as u32)
    }

    /// Ticks of fighting before the time limit. It stands still between waves and during a freeze.
    pub fn ticks_left(&self) -> u32 {
        let world = &self.world;
        (if world.flow.phase == Phase::Fighting {
            world.flow.phase_end - world.time.clock
        } else {
            world.flow.time_left
        })
        .max(0) as u32
    }

    /// Whether the units are fighting, rather than entering, resting or done.
    pub fn is_fighting(&self) -> bool {
        self.world.flow.phase == Phase::Fighting
    }

    /// Whether the heroes cast by themselves.
    pub fn is_auto(&self) -> bool {
        self.world.flow.auto
    }

    /// The unit whose ultimate has everything else frozen.
    pub fn frozen_by(&self) -> Option<UnitId> {
        self.world.time.freeze.map(|freeze| self.world[freeze.caster].id)
    }

    /// How it ended; none while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.world.flow.outcome()
    }

    /// The limit that has forced a time-out, if it was not the stage's own.
    pub fn ended_by(&self) -> Option<Limit> {
        self.world.flow.limit
    }

    /// The version of the rules that it runs on: [`RULES_VERSION`](crate::RULES_VERSION), unless it is from a replay.
    pub fn rules_version(&self) -> u32 {
        self.matchup.0.edition as u32
    }

    /// 1 to 3 for a win; else 0.
    pub fn stars(&self) -> u8 {
        self.world.stars(&self.matchup.0)
    }

    /// What each hero, and each enemy of every wave, has done so far, in order of id.
    pub fn totals(&self) -> &[Totals] {
        self.world.roster.totals()
    }

    /// A hash of the logical state, the same on every platform.
    pub fn state_hash(&self) -> u64 {
        state_hash(&self.world, &self.matchup.content().0, self.matchup.0.edition)
    }
}
