//! `celfray.Battle`.

use celfray_battle::{self as core, Command, Event, EventKind, Outcome, Side, Stat, UnitId};
use celfray_tools::answers::result_json;
use pyo3::prelude::*;
use serde_json::{Value as Json, json};

use crate::content::Content;
use crate::convert::{Object, Refused, error, to_python};
use crate::replay::Replay;

#[pyclass(module = "celfray")]
pub struct Battle {
    pub inner: core::Battle,
    pub content: Py<Content>,
}

/// Every event has every key, so that a list of them makes a table.
pub fn event_list<'py, 'a>(
    py: Python<'py>,
    battle: &core::Battle,
    events: &[Event],
    working: impl Fn(usize) -> Option<&'a str>,
) -> Object<'py> {
    let name = |cause| battle.matchup().content().name_of(cause).map(|name| name.as_str());
    let id = |unit: UnitId| (unit != UnitId::NONE).then_some(unit.0);
    let row = |(index, event): (usize, &Event)| {
        json!({
            "tick": event.tick, "event": event.kind.name(), "source": id(event.source), "target": id(event.target),
            "amount": event.amount, "life": event.life, "cause": name(event.cause), "buff": name(event.buff),
            "kind": (event.kind == EventKind::Damage).then(|| event.damage_kind.name()),
            "absorbed": event.absorbed, "critical": event.critical, "working": working(index),
        })
    };
    to_python(py, &events.iter().enumerate().map(row).collect::<Json>())
}

impl Battle {
    fn command(&mut self, command: Command) -> PyResult<()> {
        self.inner.command(command).map_err(|why| Refused::new_err(why.to_string()))
    }
}

#[pymethods]
impl Battle {
    #[pyo3(signature = (ticks = 1, *, explain = false))]
    fn advance<'py>(&mut self, py: Python<'py>, ticks: u32, explain: bool) -> Object<'py> {
        let battle = &mut self.inner;
        battle.set_explaining(explain);
        py.detach(|| battle.advance(ticks).len());
        event_list(py, battle, battle.events(), |index| battle.explanation(index))
    }

    #[pyo3(signature = (*, explain = false))]
    fn run_to_end<'py>(&mut self, py: Python<'py>, explain: bool) -> Object<'py> {
        self.advance(py, u32::MAX, explain)
    }

    fn cast(&mut self, hero: u32) -> PyResult<()> {
        self.command(Command::Cast(UnitId(hero)))
    }

    fn can_cast(&self, hero: u32) -> bool {
        self.inner.can_cast(UnitId(hero)).is_ok()
    }

    fn set_auto(&mut self, on: bool) -> PyResult<()> {
        self.command(Command::Auto(on))
    }

    #[getter]
    fn tick(&self) -> u32 {
        self.inner.tick()
    }

    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.inner.outcome().map(Outcome::name)
    }

    #[getter]
    fn hash(&self) -> String {
        format!("{:016x}", self.inner.state_hash())
    }

    fn result<'py>(&self, py: Python<'py>) -> Object<'py> {
        to_python(py, &result_json(&self.inner))
    }

    fn units<'py>(&self, py: Python<'py>) -> Object<'py> {
        let view = self.inner.view(0.0);
        let units = view.units().map(|unit| {
            let buffs = view.buffs().filter(|buff| buff.holder == unit.id).map(|buff| buff.info.name.as_str());
            json!({
                "id": unit.id.0, "name": unit.info.name.as_str(), "state": unit.state.name(),
                "side": if unit.side == Side::Heroes { "heroes" } else { "enemies" },
                "x": unit.position.x, "y": unit.position.y, "life": unit.life, "max_life": unit.max_life,
                "shield": unit.shield, "energy": unit.energy, "max_energy": unit.max_energy, "can_cast": unit.can_cast,
                "summoned": unit.summoned, "buffs": buffs.collect::<Json>(),
            })
        });
        to_python(py, &units.collect::<Json>())
    }

    fn stat(&self, unit: u32, name: &str) -> PyResult<f64> {
        let stat = Stat::NAMED.iter().find(|(known, _)| *known == name);
        let &(_, stat) = stat.ok_or_else(|| error(format_args!("there is no stat `{name}`")))?;
        let found = self.inner.view(0.0).unit(UnitId(unit));
        Ok(found.ok_or_else(|| error(format_args!("unit {unit} is not on the field")))?.stat(stat))
    }

    #[pyo3(signature = (*, with_content = false))]
    fn record(&self, py: Python<'_>, with_content: bool) -> Replay {
        let record = if with_content { core::Replay::record_with_content } else { core::Replay::record };
        Replay(py.detach(|| record(&self.inner)))
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        Self { inner: self.inner.clone(), content: self.content.clone_ref(py) }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Py<Content>,))> {
        Ok((Bound::new(py, self.record(py, false))?.getattr("resume")?, (self.content.clone_ref(py),)))
    }
}
