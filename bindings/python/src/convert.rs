//! Errors, and JSON in and out.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{IntoPyDict, PyFloat, PyString};

pyo3::create_exception!(celfray, Error, PyValueError, "Something is wrong with a content, a line-up or a replay.");
pyo3::create_exception!(celfray, Refused, Error, "A battle does not take a command now.");

pub fn error(cause: impl Display) -> PyErr {
    Error::new_err(format!("{cause:#}"))
}

/// A number, or its digits as verdicts and replays give them.
pub struct Seed(pub u64);

impl FromPyObject<'_, '_> for Seed {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let seed = value.str()?.extract::<String>()?.parse();
        seed.map(Self).map_err(|_| error("`seed` must be a whole number from 0, below 2^64"))
    }
}

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub fn to_python<'py>(py: Python<'py>, value: &impl serde::Serialize) -> Object<'py> {
    Ok(pythonize::pythonize(py, value)?)
}

/// The JSON of a string, of bytes, or of dicts and lists.
pub fn json_bytes(value: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    if let Ok(bytes) = value.extract::<PyBackedBytes>() {
        return Ok(bytes.to_vec());
    }
    if value.is_instance_of::<PyString>() {
        return Ok(value.extract::<String>()?.into());
    }
    let py = value.py();
    // Numbers may come from NumPy.
    let options = [("default", py.get_type::<PyFloat>())].into_py_dict(py)?;
    Ok(py.import("json")?.call_method("dumps", (value,), Some(&options))?.extract::<String>()?.into())
}
