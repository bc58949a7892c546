//! `celfray.Replay`.

use celfray_battle as core;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::battle::{Battle, event_list};
use crate::content::Content;
use crate::convert::{Object, error, json_bytes};

#[pyclass(module = "celfray", frozen, eq)]
#[derive(PartialEq)]
pub struct Replay(pub core::Replay);

#[pymethods]
impl Replay {
    #[new]
    #[pyo3(signature = (data, name = "replay"))]
    pub fn new(data: &Bound<'_, PyAny>, name: &str) -> PyResult<Self> {
        if let Ok(replay) = data.cast::<Self>() {
            return Ok(Self(replay.get().0.clone()));
        }
        core::Replay::parse(name, &json_bytes(data)?).map(Self).map_err(error)
    }

    #[getter]
    fn ticks(&self) -> u32 {
        self.0.ticks()
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn carried_content(this: &Bound<'_, Self>) -> PyResult<Option<Content>> {
        let carried = this.get().0.carried_content().map_err(error)?;
        Ok(carried.map(|inner| Content { inner, carrier: Some(this.clone().unbind()) }))
    }

    fn start(&self, content: Py<Content>) -> PyResult<Battle> {
        Ok(Battle { inner: self.0.start(&content.get().inner).map_err(error)?, content })
    }

    fn resume(&self, py: Python<'_>, content: Py<Content>) -> PyResult<Battle> {
        Ok(Battle { inner: py.detach(|| self.0.verify(&content.get().inner)).map_err(error)?, content })
    }

    fn play_to<'py>(&self, py: Python<'py>, battle: &mut Battle, tick: u32) -> Object<'py> {
        let mut events = Vec::new();
        self.0.play_to(&mut battle.inner, tick, |event| events.push(event)).map_err(error)?;
        event_list(py, &battle.inner, &events, |_| None)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.to_json(),))
    }
}
