//! Whether a replay holds, and on what terms.

use super::Replay;
use crate::{Battle, Command, Content, Error, Matchup, RULES_VERSION, Refusal};

/// Why a replay does not hold.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum VerifyError {
    #[error("the replay was made under version {0} of the rules, but this Celfray has version {RULES_VERSION}")]
    OtherRules(u32),
    #[error("the replay plays differently, and was made with other content (hash {replay:016x}, not {ours:016x})")]
    OtherContent { replay: u64, ours: u64 },
    #[error("the replay's stage or line-up does not fit its content: {0}")]
    BadMatchup(#[from] Error),
    #[error("command {number}, after tick {tick} and before checkpoint {checkpoint}, is refused: {why}")]
    Refused { number: usize, tick: u32, checkpoint: usize, why: Refusal },
    #[error("checkpoint {number}, at tick {tick}, does not match: the replay was tampered with, or diverged")]
    Diverged { number: usize, tick: u32 },
    #[error("the replay was made under version {replay} of the rules, but the server demands version {demanded}")]
    RulesNotDemanded { replay: u32, demanded: u32 },
    #[error("the replay's {0} is not the one that the server dealt")]
    Contradicts(&'static str),
    #[error("the server dealt a battle on auto, but the replay is not on auto from start to end")]
    NotOnAuto,
    #[error("the replay stops at tick {0}, before the battle is over")]
    Unfinished(u32),
}

/// What a server dealt.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Terms {
    /// The content, the stage and the line-ups.
    pub matchup: Matchup,
    /// The seed.
    pub seed: u64,
    /// Whether the heroes must cast by themselves throughout. If not, the player chooses.
    pub auto_cast: bool,
    /// The version of the rules to demand. None takes any that this release knows.
    pub rules: Option<u32>,
}

impl Terms {
    /// The player may cast by hand, under any known rules.
    pub fn new(matchup: &Matchup, seed: u64) -> Self {
        Self { matchup: matchup.clone(), seed, auto_cast: false, rules: None }
    }
}

/// Whether a replay holds, and which battle that is a statement about.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Verdict {
    /// The battle where the recording stops, or the first thing that does not hold.
    pub result: Result<Battle, VerifyError>,
    /// Whether the terms below are a server's. If not, they are only what the replay claims.
    pub on_servers_terms: bool,
    /// The stage's name.
    pub stage: String,
    /// As [`Matchup::lineup_json`]; as the replay has it, if that does not fit the content.
    pub lineup: String,
    /// The seed.
    pub seed: u64,
    /// The version of the rules that the replay was made under.
    pub rules: u32,
    /// Whether the server demanded auto.
    pub auto_cast: bool,
}

impl Replay {
    /// Runs the replay on its own terms, and compares every checkpoint.
    pub fn judge(&self, content: &Content) -> Verdict {
        let matchup = self.matchup(content);
        let claimed = || self.lineup.clone().unwrap_or("null".into());
        Verdict {
            on_servers_terms: false,
            stage: self.stage.clone(),
            lineup: matchup.as_ref().map_or_else(|_| claimed(), Matchup::lineup_json),
            seed: self.seed,
            rules: self.rules,
            auto_cast: false,
            result: self.edition().and_then(|_| {
                let matchup = matchup.map_err(|unfit| self.explained(unfit.into(), content))?;
                self.run(&matchup, self.seed)
            }),
        }
    }

    /// For a server: the replay must be the whole of the battle that it dealt. Only the commands are taken from it.
    pub fn judge_against(&self, terms: &Terms) -> Verdict {
        let lineup = terms.matchup.lineup_json();
        let result = self.check_header(terms, &lineup).and_then(|()| self.run(&terms.matchup, terms.seed));
        Verdict {
            result: result.and_then(|battle| {
                battle.outcome().map(|_| ()).ok_or(VerifyError::Unfinished(battle.tick())).map(|()| battle)
            }),
            on_servers_terms: true,
            stage: terms.matchup.stage().name.to_string(),
            lineup,
            seed: terms.seed,
            rules: self.rules,
            auto_cast: terms.auto_cast,
        }
    }

    fn check_header(&self, terms: &Terms, lineup: &str) -> Result<(), VerifyError> {
        if let Some(demanded) = terms.rules.filter(|&demanded| demanded != self.rules) {
            return Err(VerifyError::RulesNotDemanded { replay: self.rules, demanded });
        }
        let is_same_lineup =
            || self.matchup(terms.matchup.content()).is_ok_and(|claimed| claimed.lineup_json() == lineup);
        let is_on_auto = self.commands.first() == Some(&(0, Command::Auto(true)))
            && self.commands.iter().all(|&(_, command)| command == Command::Auto(true));
        match () {
            () if self.stage != terms.matchup.stage().name.as_str() => Err(VerifyError::Contradicts("stage")),
            () if self.seed != terms.seed => Err(VerifyError::Contradicts("seed")),
            () if !is_same_lineup() => Err(VerifyError::Contradicts("line-up")),
            () if terms.auto_cast && !is_on_auto => Err(VerifyError::NotOnAuto),
            () => Ok(()),
        }
    }

    /// The checkpoints decide. The content's hash only explains why they do not match.
    fn explained(&self, error: VerifyError, content: &Content) -> VerifyError {
        let ours = content.hash();
        if ours == self.content { error } else { VerifyError::OtherContent { replay: self.content, ours } }
    }

    fn run(&self, matchup: &Matchup, seed: u64) -> Result<Battle, VerifyError> {
        let mut battle = Battle::new(&matchup.under(self.edition()?), seed);
        let explained = |error| self.explained(error, matchup.content());
        for (index, &(tick, hash)) in self.checkpoints.iter().enumerate() {
            self.play_to(&mut battle, tick, drop).map_err(explained)?;
            if battle.tick() != tick || battle.state_hash() != hash {
                return Err(explained(VerifyError::Diverged { number: index + 1, tick }));
            }
        }
        Ok(battle)
    }
}
