//! The flags that choose content and line-ups.

use std::path::{Path, PathBuf};

use anyhow::Result;
use celfray_battle::classic::{self, Import};
use celfray_battle::{Content, Lineup, Matchup};

use crate::console::complain;
use celfray_tools::{ContentSource, files};

#[derive(clap::Args)]
pub struct ContentArgs {
    /// A JSON file, an xlsx workbook or a folder of CSV files [default: the built-in sample]
    #[arg(long, value_name = "FILE")]
    content: Option<PathBuf>,
    /// The classic fight: a folder with spriteConfig.json and magicConfig.json, in itself or in json/
    #[arg(long, value_name = "DIR", conflicts_with = "content")]
    classic: Option<PathBuf>,
}

impl ContentArgs {
    pub fn read(&self) -> Result<ContentSource> {
        match (&self.content, &self.classic) {
            (Some(file), _) => ContentSource::open(file),
            (_, Some(folder)) => {
                Ok(ContentSource::Json(folder.display().to_string(), import_classic(folder)?.json.into()))
            }
            _ => Ok(ContentSource::Json("the sample content".into(), Content::SAMPLE_JSON.into())),
        }
    }

    /// Without a flag that says where the content is, a `stage` that looks like a path is taken for it.
    pub fn read_with_stage<'a>(&self, stage: Option<&'a str>) -> Result<(ContentSource, Option<&'a str>)> {
        let is_sample_stage = |name: &str| Content::sample().stages().any(|stage| stage.name.as_str() == name);
        let is_path =
            |stage: &&str| stage.contains(['.', '/', '\\']) || (Path::new(stage).is_dir() && !is_sample_stage(stage));
        match stage.filter(|_| self.content.is_none() && self.classic.is_none()).filter(is_path) {
            Some(file) => Ok((ContentSource::open(file.as_ref())?, None)),
            None => Ok((self.read()?, stage)),
        }
    }
}

fn import_classic(folder: &Path) -> Result<Import> {
    let nested = folder.join("json");
    let folder = if nested.is_dir() && !folder.join("spriteConfig.json").exists() { &nested } else { folder };
    let sprites = files::read(&folder.join("spriteConfig.json"))?;
    let magic = files::read(&folder.join("magicConfig.json"))?;
    Ok(classic::import((&sprites.0, &sprites.1), (&magic.0, &magic.1))?)
}

#[derive(clap::Args)]
pub struct MatchupArgs {
    /// A line-up file [default: the stage's own heroes]
    #[arg(long, value_name = "FILE")]
    lineup: Option<PathBuf>,
    /// The heroes by name, in place of a line-up file
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', conflicts_with = "lineup", group = "leveled")]
    heroes: Vec<String>,
    /// The level of those heroes [default: 1]
    #[arg(long, value_name = "N", requires = "leveled")]
    pub level: Option<u32>,
}

impl MatchupArgs {
    pub fn of_file(lineup: Option<PathBuf>) -> Self {
        Self { lineup, heroes: Vec::new(), level: None }
    }

    pub fn resolve(&self, content: &Content, stage: Option<&str>) -> Result<Matchup> {
        let lineup = match &self.lineup {
            Some(file) => Some(files::read(file).map(|(name, bytes)| Lineup::from_json(&name, bytes))?),
            None => (!self.heroes.is_empty())
                .then(|| Lineup::of_heroes(self.heroes.iter().map(String::as_str), self.level.unwrap_or(1))),
        };
        let matchup = Matchup::new(content, stage, lineup.as_ref())?;
        matchup.warnings().iter().for_each(|warning| complain(format_args!("warning: {warning}")));
        Ok(matchup)
    }
}
