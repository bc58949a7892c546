//! Recording a battle, and running it again to check it.

mod file;
mod verdict;

pub use verdict::{Terms, Verdict, VerifyError};

use crate::basics::Edition;
use crate::{Battle, Command, Content, Error, Lineup, Matchup, TICKS_PER_SECOND};

/// Ticks between checkpoints.
const CHECKPOINT_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// All that is needed to run a battle again, with hashes along the way.
///
/// One made before the end is a saved game: [`Replay::verify`] gives the battle back at that tick.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Replay {
    rules: u32,
    content: u64,
    content_copy: Option<String>,
    stage: String,
    lineup: Option<String>,
    seed: u64,
    commands: Vec<(u32, Command)>,
    /// The last is where the recording stops.
    checkpoints: Vec<(u32, u64)>,
}

impl Replay {
    /// Records a battle up to its present tick. It runs the battle again to take the checkpoints, so
    /// a battle that is never recorded pays nothing for them.
    pub fn record(battle: &Battle) -> Self {
        let matchup = battle.matchup();
        let mut replay = Self {
            rules: battle.rules_version(),
            content_copy: None,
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

    /// As [`Replay::record`], with a copy of all the content that the battle can use, so that it can still be watched
    /// after the content has changed.
    pub fn record_with_content(battle: &Battle) -> Self {
        Self { content_copy: Some(battle.matchup().content_excerpt()), ..Self::record(battle) }
    }

    /// The content that it carries, if any. Whoever made the file could have changed that, so nothing here uses it
    /// unasked, and a server must not.
    ///
    /// # Errors
    /// If the copy is not sound.
    pub fn carried_content(&self) -> Result<Option<Content>, Error> {
        self.content_copy.as_deref().map(|json| Content::parse_excerpt("the replay's content", json)).transpose()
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
    /// If it is from later rules, or the content has changed so that it would play differently.
    pub fn start(&self, content: &Content) -> Result<Battle, VerifyError> {
        if self.content != content.hash() {
            self.verify(content)?;
        }
        Ok(Battle::new(&self.matchup(content)?.under(self.edition()?), self.seed))
    }

    fn edition(&self) -> Result<Edition, VerifyError> {
        Edition::of_version(self.rules).ok_or(VerifyError::OtherRules(self.rules))
    }

    fn matchup(&self, content: &Content) -> Result<Matchup, Error> {
        let lineup = self.lineup.as_deref().map(|json| Lineup::from_json("the replay's line-up", json));
        Matchup::new(content, Some(&self.stage), lineup.as_ref())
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
        self.judge(content).result
    }

    /// As [`Replay::judge_against`], with no more terms than the line-ups and the seed.
    ///
    /// # Errors
    /// As [`Replay::verify`].
    pub fn verify_against(&self, matchup: &Matchup, seed: u64) -> Result<Battle, VerifyError> {
        self.judge_against(&Terms::new(matchup, seed)).result
    }
}
