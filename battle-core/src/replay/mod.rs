//! Recording a battle, and running it again to check it.

mod file;

use crate::{Battle, Command, Content, Error, Lineup, Matchup, RULES_VERSION, Refusal, TICKS_PER_SECOND};

/// Ticks between checkpoints.
const CHECKPOINT_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// All that is needed to run a battle again, with hashes along the way.
///
/// One made before the end is a saved game: [`Replay::verify`] gives the battle back at that tick.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Replay {
    rules: u32,
    content: u64,
    stage: String,
    lineup: Option<String>,
    seed: u64,
    commands: Vec<(u32, Command)>,
    /// The last is where the recording stops.
    checkpoints: Vec<(u32, u64)>,
}

/// Why a replay does not hold.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum VerifyError {
    #[error("the replay was made under version {0} of the rules, but this Celfray has version {RULES_VERSION}")]
    OtherRules(u32),
    #[error("the replay was made with other content (hash {replay:016x}, not {ours:016x})")]
    OtherContent { replay: u64, ours: u64 },
    #[error("the replay's stage or line-up does not fit its content: {0}")]
    BadMatchup(#[from] Error),
    #[error("command {number}, after tick {tick} and before checkpoint {checkpoint}, is refused: {why}")]
    Refused { number: usize, tick: u32, checkpoint: usize, why: Refusal },
    #[error("checkpoint {number}, at tick {tick}, does not match: the replay was tampered with, or diverged")]
    Diverged { number: usize, tick: u32 },
}

impl Replay {
    /// Records a battle up to its present tick. It runs the battle again to take the checkpoints, so
    /// a battle that is never recorded pays nothing for them.
    pub fn record(battle: &Battle) -> Self {
        let matchup = battle.matchup();
        let mut replay = Self {
            rules: RULES_VERSION,
            content: matchup.content().hash(),
            stage: matchup.stage().name.to_string(),
            lineup: matchup.0.lineup.clone(),
            seed: battle.seed(),
            commands: battle.commands.clone(),
            checkpoints: Vec::new(),
        };
        let mut again = Battle::new(matchup, battle.seed());
        for tick in (CHECKPOINT_TICKS..battle.tick()).step_by(CHECKPOINT_TICKS as usize) {
            replay.play_to(&mut again, tick, drop).expect("a battle's own commands are taken again");
            replay.checkpoints.push((tick, again.state_hash()));
        }
        replay.checkpoints.push((battle.tick(), battle.state_hash()));
        replay
    }

    /// The tick at which the recording stops.
    pub fn ticks(&self) -> u32 {
        self.checkpoints.last().map_or(0, |&(tick, _)| tick)
    }

    /// The seed that the replay claims.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The battle at tick 0, with the replay's own stage, line-up and seed.
    ///
    /// # Errors
    /// If it was made with other rules or content.
    pub fn start(&self, content: &Content) -> Result<Battle, VerifyError> {
        self.check_origin(content)?;
        let lineup = self.lineup.as_deref().map(|json| Lineup::from_json("the replay's line-up", json));
        Ok(Battle::new(&Matchup::new(content, Some(&self.stage), lineup.as_ref())?, self.seed))
    }

    /// Moves a battle from [`Replay::start`] on to `tick`, giving the recorded commands on the way and
    /// handing each event to `on_event`. To go back, start again: that takes well under a frame.
    ///
    /// # Errors
    /// If a command is refused.
    pub fn play_to(
        &self,
        battle: &mut Battle,
        tick: u32,
        mut on_event: impl FnMut(crate::Event),
    ) -> Result<(), VerifyError> {
        let mut run_to = |battle: &mut Battle, tick: u32| {
            battle.advance(tick.saturating_sub(battle.tick())).iter().copied().for_each(&mut on_event);
        };
        let given = battle.commands.len();
        for (index, &(at, command)) in
            self.commands.iter().enumerate().skip(given).take_while(|(_, (at, _))| *at <= tick)
        {
            run_to(battle, at);
            battle.command(command).map_err(|why| {
                let checkpoint = self.checkpoints.partition_point(|&(checked, _)| checked < at) + 1;
                VerifyError::Refused { number: index + 1, tick: at, checkpoint, why }
            })?;
        }
        run_to(battle, tick);
        Ok(())
    }

    /// Runs the replay and compares every checkpoint. Returns the battle where the recording stops.
    ///
    /// This takes bounded time whatever the file claims, because every battle does.
    ///
    /// # Errors
    /// The first thing that does not hold.
    pub fn verify(&self, content: &Content) -> Result<Battle, VerifyError> {
        self.verify_from(self.start(content)?)
    }

    /// As [`Replay::verify`], for a server that dealt the line-ups and the seed itself: only the
    /// commands are taken from the replay.
    ///
    /// # Errors
    /// As [`Replay::verify`].
    pub fn verify_against(&self, matchup: &Matchup, seed: u64) -> Result<Battle, VerifyError> {
        self.check_origin(matchup.content())?;
        self.verify_from(Battle::new(matchup, seed))
    }

    fn check_origin(&self, content: &Content) -> Result<(), VerifyError> {
        if self.rules != RULES_VERSION {
            return Err(VerifyError::OtherRules(self.rules));
        }
        if self.content != content.hash() {
            return Err(VerifyError::OtherContent { replay: self.content, ours: content.hash() });
        }
        Ok(())
    }

    fn verify_from(&self, mut battle: Battle) -> Result<Battle, VerifyError> {
        for (index, &(tick, hash)) in self.checkpoints.iter().enumerate() {
            self.play_to(&mut battle, tick, drop)?;
            if battle.tick() != tick || battle.state_hash() != hash {
                return Err(VerifyError::Diverged { number: index + 1, tick });
            }
        }
        Ok(battle)
    }
}
