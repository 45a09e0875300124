use pyo3::prelude::*;

use super::Object;
use crate::budget::Stats;

/// The work that a search did. A field is None where it has no meaning.
#[pyclass(name = "Stats", module = "tilesearch", frozen, eq, from_py_object)]
#[derive(Clone, Copy, PartialEq)]
pub struct PyStats {
    pub stats: Stats,
    /// The length of the path, for b*; 0 if there is none.
    pub length: usize,
    /// The wall time of the search, with any tables that it built.
    #[pyo3(get)]
    pub seconds: f64,
}

type Pickled = (u64, u64, Option<u64>, Option<u64>, Option<u64>, usize, f64);

#[pymethods]
impl PyStats {
    /// The nodes whose successors were made. The goal is not expanded.
    #[getter]
    fn expanded(&self) -> u64 {
        self.stats.expanded
    }

    /// The start, plus every successor made, counted before any duplicate check.
    #[getter]
    fn generated(&self) -> u64 {
        self.stats.generated
    }

    /// The most entries in the frontier, stale ones included, taken after each expansion.
    #[getter]
    fn max_frontier(&self) -> Option<u64> {
        self.stats.max_frontier
    }

    /// The most nodes held at once.
    #[getter]
    fn max_stored(&self) -> Option<u64> {
        self.stats.max_stored
    }

    /// The depth of the deepest node put on the frontier, or entered by IDA* or IDDFS.
    #[getter]
    fn max_depth(&self) -> Option<u64> {
        self.stats.max_depth
    }

    /// The b* for which generated = 1 + b* + ... + b*^length.
    #[getter]
    fn branching_factor(&self) -> Option<f64> {
        self.stats.branching_factor(self.length)
    }

    fn __repr__(&self) -> String {
        let or_none = |value: Option<String>| value.unwrap_or("None".into());
        let Stats { expanded, generated, max_frontier, max_stored, max_depth } = self.stats;
        let [frontier, stored, depth] = [max_frontier, max_stored, max_depth]
            .map(|count| or_none(count.map(|count| count.to_string())));
        format!(
            "Stats(expanded={expanded}, generated={generated}, max_frontier={frontier}, \
             max_stored={stored}, max_depth={depth}, branching_factor={}, seconds={:.6})",
            or_none(self.branching_factor().map(|factor| format!("{factor:.3}"))),
            self.seconds
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Pickled,))> {
        let Stats { expanded, generated, max_frontier, max_stored, max_depth } = self.stats;
        let fields =
            (expanded, generated, max_frontier, max_stored, max_depth, self.length, self.seconds);
        Ok((py.import("tilesearch._core")?.getattr("restore_stats_v1")?, (fields,)))
    }
}

/// Pickles name this function, so its name and its arguments never change.
#[pyfunction(name = "restore_stats_v1")]
pub fn restore_stats(fields: Pickled) -> PyStats {
    let (expanded, generated, max_frontier, max_stored, max_depth, length, seconds) = fields;
    PyStats {
        stats: Stats { expanded, generated, max_frontier, max_stored, max_depth },
        length,
        seconds,
    }
}
