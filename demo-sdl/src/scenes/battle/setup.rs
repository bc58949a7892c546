//! A battle from the files that the command line names, and noticing when one is saved.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use anyhow::Result;
use celfray_battle::{Battle, Command, Lineup, Matchup, Replay};
use celfray_tools::tables::is_table_file;
use celfray_tools::{ContentSource, files};

use super::field::Field;
use super::figures::Figures;
use crate::art::Art;
use crate::bout::Bout;

const SECONDS_BETWEEN_LOOKS: f64 = 0.25;

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Setup {
    /// A stage's name, such as the sample's greenwood, barrow or throne [default: the first]
    pub stage: Option<String>,
    /// A JSON file, an xlsx workbook or a folder of CSV files. Saving it restarts the battle [default: the sample]
    #[arg(long, value_name = "FILE")]
    pub content: Option<PathBuf>,
    /// A folder with an animation file for each `art` [default: the demo's own]
    #[arg(long, value_name = "DIR")]
    pub art: Option<PathBuf>,
    /// A line-up file [default: the stage's own heroes]
    #[arg(long, value_name = "FILE")]
    pub lineup: Option<PathBuf>,
    /// Watch a replay. Without --content, one that carries its content is played with that
    #[arg(long, value_name = "FILE", conflicts_with_all = ["stage", "lineup", "seed"])]
    pub replay: Option<PathBuf>,
    /// The seed of the battle's dice [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

impl Setup {
    pub fn open(&self, own: Rc<Art>, auto: bool) -> Result<(Bout, Field)> {
        let read_replay =
            |path: &PathBuf| files::read(path).and_then(|(name, bytes)| Ok(Replay::parse(&name, &bytes)?));
        let replay = self.replay.as_ref().map(read_replay).transpose()?;
        let content = match (&self.content, &replay) {
            (Some(path), _) => ContentSource::open(path)?.load()?,
            (None, Some(replay)) => replay.carried_content()?.unwrap_or_else(|| own.content.clone()),
            (None, None) => own.content.clone(),
        };
        let bout = match replay {
            Some(replay) => {
                // Else a patched content would show another battle under the replay's name.
                replay.verify(&content)?;
                Bout::of_replay(replay, &content)?
            }
            None => {
                let lineup = self.lineup.as_deref().map(files::read).transpose()?;
                let lineup = lineup.map(|(name, bytes)| Lineup::from_json(&name, bytes));
                let matchup = Matchup::new(&content, self.stage.as_deref(), lineup.as_ref())?;
                let mut battle = Battle::new(&matchup, self.seed.unwrap_or(1));
                battle.command(Command::Auto(auto))?;
                Bout::new(battle)
            }
        };
        let field = Field::new(Figures::new(own, &content, self.art.as_deref())?, &bout.battle);
        Ok((bout, field))
    }

    fn stamps(&self) -> Stamps {
        let list = |folder: &Option<PathBuf>| {
            let entries = folder.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
            entries.map(|entry| entry.path()).collect::<Vec<_>>()
        };
        let named =
            [&self.content, &self.lineup, &self.replay].into_iter().flatten().filter(|path| !path.is_dir()).cloned();
        let tables = list(&self.content).into_iter().filter(|path| is_table_file(path));
        let stamp = |path: PathBuf| {
            let saved = path.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())));
            (path, saved)
        };
        // A spreadsheet keeps a hidden lock file beside an open workbook.
        let art = list(&self.art)
            .into_iter()
            .filter(|path| !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~'])));
        let mut stamps: Stamps = named.chain(tables).chain(art).map(stamp).collect();
        stamps.sort();
        stamps
    }
}

pub struct Watched {
    pub setup: Setup,
    /// Why the files, as they were last saved, cannot be played.
    pub error: Option<String>,
    stamps: Stamps,
    seconds_unseen: f64,
}

impl Watched {
    pub fn new(setup: Setup) -> Self {
        Self { stamps: setup.stamps(), setup, error: None, seconds_unseen: 0.0 }
    }

    /// The files that have been saved, added or removed since it last looked.
    pub fn changed_files(&mut self, seconds: f64) -> Vec<PathBuf> {
        self.seconds_unseen += seconds;
        if self.seconds_unseen < SECONDS_BETWEEN_LOOKS {
            return Vec::new();
        }
        self.seconds_unseen = 0.0;
        let before = std::mem::replace(&mut self.stamps, self.setup.stamps());
        let only_in = |one: &Stamps, other: &Stamps| {
            one.iter()
                .filter(|stamp| other.binary_search(stamp).is_err())
                .map(|(path, _)| path.clone())
                .collect::<Vec<_>>()
        };
        [only_in(&before, &self.stamps), only_in(&self.stamps, &before)].concat()
    }
}
