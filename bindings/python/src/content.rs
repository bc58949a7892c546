//! `celfray.Content`.

use std::path::PathBuf;

use celfray_battle::{self as core, Command, Lineup, Matchup, Terms};
use celfray_tools::ContentSource;
use celfray_tools::answers::answer_to;
use pyo3::prelude::*;

use crate::battle::Battle;
use crate::convert::{Object, Seed, error, json_bytes, to_python};
use crate::replay::Replay;

#[pyclass(module = "celfray", frozen)]
pub struct Content {
    pub inner: core::Content,
    /// The replay that it came from, since such an excerpt may not pass for a whole content.
    pub carrier: Option<Py<Replay>>,
}

impl Content {
    fn of(inner: core::Content) -> Self {
        Self { inner, carrier: None }
    }

    pub fn matchup(&self, stage: Option<&str>, lineup: Option<&Bound<'_, PyAny>>) -> PyResult<Matchup> {
        let lineup = lineup.map(json_bytes).transpose()?.map(|json| Lineup::from_json("lineup", json));
        Matchup::new(&self.inner, stage, lineup.as_ref()).map_err(error)
    }
}

#[pymethods]
impl Content {
    #[new]
    #[pyo3(signature = (data, name = "content"))]
    fn new(data: &Bound<'_, PyAny>, name: &str) -> PyResult<Self> {
        core::Content::parse(name, &json_bytes(data)?).map(Self::of).map_err(error)
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| ContentSource::open(&path)?.load()).map(Self::of).map_err(error)
    }

    #[staticmethod]
    fn sample() -> Self {
        Self::of(core::Content::sample())
    }

    #[getter]
    fn hash(&self) -> String {
        format!("{:016x}", self.inner.hash())
    }

    #[getter]
    fn units(&self) -> Vec<&str> {
        self.inner.units().map(|unit| unit.name.as_str()).collect()
    }

    #[getter]
    fn stages(&self) -> Vec<&str> {
        self.inner.stages().map(|stage| stage.name.as_str()).collect()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.inner.warnings()
    }

    fn to_json(&self) -> &str {
        self.inner.to_json()
    }

    #[pyo3(signature = (stage = None, *, lineup = None, seed = Seed(1), auto = false), text_signature = "($self, stage=None, *, lineup=None, seed=1, auto=False)")]
    fn battle(
        this: &Bound<'_, Self>,
        stage: Option<&str>,
        lineup: Option<&Bound<'_, PyAny>>,
        seed: Seed,
        auto: bool,
    ) -> PyResult<Battle> {
        let matchup = this.get().matchup(stage, lineup)?;
        for warning in matchup.warnings() {
            this.py().import("warnings")?.call_method1("warn", (warning,))?;
        }
        let mut inner = core::Battle::new(&matchup, seed.0);
        if auto {
            inner.command(Command::Auto(true)).map_err(error)?;
        }
        Ok(Battle { inner, content: this.clone().unbind() })
    }

    #[pyo3(signature = (replay, *, seed, stage = None, lineup = None, auto = false, rules = None))]
    fn verify<'py>(
        &self,
        replay: &Bound<'py, PyAny>,
        seed: Seed,
        stage: Option<&str>,
        lineup: Option<&Bound<'_, PyAny>>,
        auto: bool,
        rules: Option<u32>,
    ) -> Object<'py> {
        let py = replay.py();
        let mut terms = Terms::new(&self.matchup(stage, lineup)?, seed.0);
        terms.auto_cast = auto;
        terms.rules = rules;
        let sent = Replay::new(replay, "replay").map(|replay| replay.0).map_err(|why| why.value(py).to_string());
        to_python(py, &py.detach(|| answer_to(sent.as_ref().map_err(String::clone), &terms)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        let recipe = match &self.carrier {
            Some(replay) => (replay.bind(py).getattr("carried_content")?, ()).into_pyobject(py)?,
            None => (py.get_type::<Self>(), (self.to_json(),)).into_pyobject(py)?,
        };
        Ok(recipe.into_any())
    }

    fn __repr__(&self) -> String {
        format!("<celfray.Content {}: {} units, {} stages>", self.hash(), self.units().len(), self.stages().len())
    }
}
