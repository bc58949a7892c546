//! Who fights whom, and where.

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

use crate::basics::{Edition, SUBPIXELS};
use crate::content::stage::{Member, StageDef};
use crate::form::{Entry, Form, Session, TableKind, read_file};
use crate::{Cause, Content, Error, StageInfo, limits};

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
        let heroes: Vec<_> = units.into_iter().map(|unit| json!({"unit": unit, "level": level})).collect();
        Self::from_json("line-up", json!({"heroes": heroes}).to_string())
    }
}

/// A stage and its line-ups, checked against the content. Cloning shares the data.
#[derive(Debug, Clone)]
pub struct Matchup(pub(crate) Arc<Plan>);

#[derive(Debug, Clone)]
pub(crate) struct Plan {
    pub content: Content,
    pub edition: Edition,
    stage: u16,
    teams: Teams,
    /// The line-up as compact JSON, for replays.
    pub lineup: Option<String>,
}

/// The most that a battle holds.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Capacities {
    pub buffs: usize,
    pub shots: usize,
    pub summons: usize,
    pub triggers: usize,
    /// What it has memory for from the start.
    pub usual_buffs: usize,
    pub usual_summons: usize,
}

#[derive(Debug, Clone, Default)]
struct Teams {
    /// The entries of the content that the line-up names.
    references: Vec<Entry>,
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
        let plan = Plan {
            content: content.clone(),
            edition: Edition::CURRENT,
            stage,
            teams: teams.unwrap_or_default(),
            lineup,
        };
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

    /// Who fights, as a line-up in compact JSON. Two that give the same teams are the same text.
    pub fn lineup_json(&self) -> String {
        let team = |members: &[Member]| members.iter().map(|member| self.0.member_json(member)).collect::<Json>();
        let mut lineup = json!({"heroes": team(self.0.heroes())});
        if let Some([enemies]) = &self.0.teams.waves {
            lineup["enemies"] = team(enemies);
        }
        lineup.sort_all_objects();
        lineup.to_string()
    }

    /// What the battle will cut or ignore of the teams, such as the level of a skill that a hero lacks.
    pub fn warnings(&self) -> Vec<String> {
        let members = self.0.heroes().iter().chain(self.0.waves().iter().flatten());
        members.flat_map(|member| self.content().0.warnings_about(member)).collect()
    }

    pub(crate) fn under(&self, edition: Edition) -> Self {
        if edition == self.0.edition { self.clone() } else { Self(Plan { edition, ..Plan::clone(&self.0) }.into()) }
    }

    /// All of the content that it can use, as compact JSON.
    pub(crate) fn content_excerpt(&self) -> String {
        // The first rules' costs depend on whether the content has any buff.
        let buff = (self.0.edition.has_small_capacities()).then_some((TableKind::Buff, 0));
        self.content()
            .excerpt(self.0.teams.references.iter().copied().chain([(TableKind::Stage, self.0.stage)]).chain(buff))
    }
}

fn read_teams(content: &Content, lineup: &Lineup) -> Result<(Teams, String), Error> {
    read_file(&lineup.file, &lineup.bytes, |text, root| {
        let mut session = Session::new(&content.0.names);
        let teams = Form::read(&mut session, root, |form| Teams {
            references: Vec::new(),
            heroes: form.optional("heroes", "The player's side.", Member::team()),
            waves: form.optional("enemies", "One wave in place of the stage's.", Member::team()).map(|team| [team]),
        });
        let teams = session.finish(&celfray_text::Lines::new(&lineup.file, text), teams)?;
        let references = session.references.into_iter().map(|(_, entry)| entry).collect();
        Ok((Teams { references, ..teams }, root.to_json()))
    })
}

impl Plan {
    pub fn capacities(&self) -> Capacities {
        let rules = &self.content.0.rules;
        let is_small = self.edition.has_small_capacities();
        let buffs = rules.max_buffs.unwrap_or(if is_small { 16 } else { limits::BUFFS_PER_UNIT });
        let summons = rules.max_summons.unwrap_or(if is_small { 4 } else { limits::UNITS_PER_SIDE });
        Capacities {
            buffs,
            summons,
            shots: rules.max_shots.unwrap_or(if is_small { 128 } else { limits::SHOTS }),
            triggers: if is_small { 256 } else { limits::TRIGGERS_PER_TICK },
            usual_buffs: if is_small { buffs } else { buffs.min(16) },
            usual_summons: if is_small { summons } else { summons.min(4) },
        }
    }

    /// The heroes are numbered first, and then the enemies of each wave.
    pub fn member(&self, record: u16) -> Option<&Member> {
        self.heroes().iter().chain(self.waves().iter().flatten()).nth(record.into())
    }

    /// The level that the line-up states for a skill or a passive of its `record`th member.
    pub fn stated_level(&self, record: u16, cause: Cause) -> Option<u16> {
        let entry = match cause {
            Cause::Skill(index) => (TableKind::Skill, index),
            Cause::Buff(index) => (TableKind::Buff, index),
            Cause::Rules => return None,
        };
        self.member(record)?.skill_levels.iter().find(|(known, _)| *known == entry).map(|&(_, level)| level as u16)
    }

    fn member_json(&self, member: &Member) -> Json {
        let content = &self.content.0;
        let number = |value: f64| if value.fract() == 0.0 { json!(value as i64) } else { json!(value) };
        let levels = member.skill_levels.iter().map(|&((table, index), level)| {
            let name = if table == TableKind::Skill {
                &content.skill(index).info.name
            } else {
                &content.buff(index).info.name
            };
            (name.to_string(), json!(level))
        });
        let stats = member.stats.iter().map(|&(stat, value)| (stat.name().into(), number(stat.as_written(value))));
        let some = |entries: Map<String, Json>| (!entries.is_empty()).then(|| entries.into());
        let post = member.post.map(|(x, y)| json!([x, y].map(|place| number(f64::from(place) / f64::from(SUBPIXELS)))));
        let fields = [
            ("unit", Some(json!(content.unit(member.unit).info.name.as_str()))),
            ("level", Some(json!(member.level))),
            ("skills", some(levels.collect())),
            ("stats", some(stats.collect())),
            ("life", member.life.map(Json::from)),
            ("energy", (member.energy > 0).then(|| json!(member.energy))),
            ("post", post),
        ];
        fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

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
