//! Who fights whom, and where.

use std::sync::Arc;

use crate::content::stage::{Member, StageDef};
use crate::form::{Form, Session, TableKind, read_file};
use crate::{Content, Error, StageInfo};

/// The heroes, and for a duel the enemies, as a server would send them.
///
/// ```json
/// {"heroes": [{"unit": "knight", "level": 12, "stats": {"attack": 90}, "life": 500, "energy": 250}]}
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    file: String,
    bytes: Vec<u8>,
}

impl Lineup {
    /// A line-up file, which `file` names in errors. [`Matchup::new`] checks it.
    pub fn from_json(file: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { file: file.into(), bytes: bytes.into() }
    }

    /// Those units at one level, with nothing overridden.
    pub fn of_heroes<'a>(units: impl IntoIterator<Item = &'a str>, level: u32) -> Self {
        let heroes: Vec<_> = units.into_iter().map(|unit| serde_json::json!({"unit": unit, "level": level})).collect();
        Self::from_json("line-up", serde_json::json!({"heroes": heroes}).to_string())
    }
}

/// A stage and its line-ups, checked against the content. Cloning shares the data.
#[derive(Debug, Clone)]
pub struct Matchup(pub(crate) Arc<Plan>);

#[derive(Debug)]
pub(crate) struct Plan {
    pub content: Content,
    stage: u16,
    teams: Teams,
    /// The line-up as compact JSON, for replays.
    pub lineup: Option<String>,
}

#[derive(Debug, Default)]
struct Teams {
    heroes: Option<Vec<Member>>,
    /// One wave in place of the stage's.
    waves: Option<[Vec<Member>; 1]>,
}

impl Matchup {
    /// The stage of that name, or the first, with `lineup` or else the stage's own heroes.
    ///
    /// # Errors
    /// If there is no such stage, the line-up is not sound, or neither gives any heroes.
    pub fn new(content: &Content, stage: Option<&str>, lineup: Option<&Lineup>) -> Result<Self, Error> {
        let tables = &content.0;
        let stage = stage.map_or(Ok(0), |name| tables.names.find(TableKind::Stage, name, true));
        let stage = stage.map_err(|cause| Error::new(&tables.file, 0, cause))?;
        let (teams, lineup) = lineup.map(|lineup| read_teams(content, lineup)).transpose()?.unzip();
        let plan = Plan { content: content.clone(), stage, teams: teams.unwrap_or_default(), lineup };
        if plan.heroes().is_empty() {
            let cause =
                format_args!("stage `{}` has no `heroes` of its own, so it needs a line-up", plan.stage().info.name);
            return Err(Error::new(&tables.file, 0, cause));
        }
        Ok(Self(plan.into()))
    }

    /// The content it was made from.
    pub fn content(&self) -> &Content {
        &self.0.content
    }

    /// Its stage.
    pub fn stage(&self) -> &StageInfo {
        &self.0.stage().info
    }
}

fn read_teams(content: &Content, lineup: &Lineup) -> Result<(Teams, String), Error> {
    read_file(&lineup.file, &lineup.bytes, |text, root| {
        let mut session = Session::new(&content.0.names);
        let teams = Form::read(&mut session, root, |form| Teams {
            heroes: form.optional("heroes", "The player's side.", Member::team()),
            waves: form.optional("enemies", "One wave in place of the stage's.", Member::team()).map(|team| [team]),
        });
        Ok((session.finish(&celfray_text::Lines::new(&lineup.file, text), teams)?, root.to_json()))
    })
}

impl Plan {
    pub fn stage(&self) -> &StageDef {
        &self.content.0.stages[usize::from(self.stage)]
    }

    pub fn heroes(&self) -> &[Member] {
        self.teams.heroes.as_deref().or(self.stage().heroes.as_deref()).unwrap_or_default()
    }

    /// The size of the heroes' team or of the largest wave.
    pub fn largest_team(&self) -> usize {
        self.waves().iter().map(Vec::len).fold(self.heroes().len(), usize::max)
    }

    pub fn waves(&self) -> &[Vec<Member>] {
        self.teams.waves.as_ref().map_or(&self.stage().waves, |waves| waves)
    }
}
