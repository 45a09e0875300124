use std::hash::BuildHasher;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyString, PyTuple};

use super::arguments::{Request, choice};
use super::board::PyBoard;
use super::stats::PyStats;
use super::{Object, call_package, number};
use crate::puzzle::{Move, Puzzle};
use crate::solve::{Algo, Choice, Solution, describe_goal};

/// A path from a start to a goal, and what is known of it. It is immutable and picklable.
///
/// len(solution) is the number of moves, but a solution is true even when that is 0.
#[pyclass(name = "Solution", module = "tilesearch", frozen, eq)]
pub struct PySolution {
    puzzle: Puzzle,
    algo: Algo,
    moves: Vec<Move>,
    letters: PyOnceLock<Py<PyString>>,
    cost: f64,
    /// True only where the path is guaranteed or proven to be a cheapest one.
    #[pyo3(get)]
    optimal: bool,
    lower_bound: f64,
    /// The counts and the time of the search.
    #[pyo3(get)]
    stats: PyStats,
    /// The steps of the search, if it was run with trace=True, and otherwise None.
    #[pyo3(get)]
    trace: Option<Py<PyAny>>,
}

impl PartialEq for PySolution {
    /// The same answer to the same question, however long it took.
    fn eq(&self, other: &Self) -> bool {
        (&self.puzzle, self.algo, &self.moves, self.cost, self.optimal)
            == (&other.puzzle, other.algo, &other.moves, other.cost, other.optimal)
    }
}

impl PySolution {
    pub fn new(
        py: Python,
        puzzle: Puzzle,
        request: &Request,
        solution: Solution,
    ) -> PyResult<Self> {
        let Solution { moves, cost, optimal, lower_bound, stats, seconds, trace } = solution;
        let algo = request.algo();
        let trace = trace.map(|trace| {
            let boards = (PyBoard(puzzle.start.clone()), PyBoard(puzzle.goal.clone()));
            let steps: Vec<u8> = trace.steps.iter().flat_map(|step| step.to_le_bytes()).collect();
            let record = (
                PyBytes::new(py, &trace.records()),
                PyBytes::new(py, &steps),
                trace.bounds,
                trace.ends,
            );
            call_package(
                py,
                "trace",
                "Trace",
                (boards, algo.name(), request.ties().name(), record, trace.truncated),
            )
            .map(Bound::unbind)
        });
        let stats = PyStats { stats, length: moves.len(), seconds };
        Ok(PySolution {
            puzzle,
            algo,
            moves,
            letters: PyOnceLock::new(),
            cost,
            optimal,
            lower_bound,
            stats,
            trace: trace.transpose()?,
        })
    }

    fn spelled(&self, most: usize) -> String {
        let more = if self.moves.len() > most { "..." } else { "" };
        Move::spell(&self.moves[..most.min(self.moves.len())]) + more
    }
}

#[pymethods]
impl PySolution {
    /// One letter a move, u, d, l or r: the way that the blank goes.
    #[getter]
    fn moves(&self, py: Python) -> &Py<PyString> {
        self.letters.get_or_init(py, || PyString::new(py, &Move::spell(&self.moves)).unbind())
    }

    /// The number of moves.
    #[getter]
    fn length(&self) -> usize {
        self.moves.len()
    }

    /// The total cost of the moves: their number, unless tile_cost was given.
    #[getter]
    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        number(py, self.cost)
    }

    /// A cost that no path beats.
    #[getter]
    fn lower_bound<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        number(py, self.lower_bound)
    }

    /// The length + 1 boards from the start to the goal, made as they are asked for.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        call_package(py, "_path", "BoardPath", (self.start(), self.moves(py), self.goal()))
    }

    /// The tile that slides at each move.
    #[getter]
    fn tiles_moved<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let mut board = self.puzzle.start.clone();
        PyTuple::new(py, self.moves.iter().map(|&way| board.slide(way)))
    }

    /// The board that was solved.
    #[getter]
    fn start(&self) -> PyBoard {
        PyBoard(self.puzzle.start.clone())
    }

    /// The board that the moves lead to.
    #[getter]
    fn goal(&self) -> PyBoard {
        PyBoard(self.puzzle.goal.clone())
    }

    /// The proper name of the algorithm that was asked for.
    #[getter]
    fn algo(&self) -> &'static str {
        self.algo.name()
    }

    /// Every board of the path as a grid, each under its move.
    fn format_path<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        call_package(py, "_path", "format_path", (self.start(), self.moves(py)))
    }

    /// Saves the player as .html, the animation as .svg, or the grids as .txt.
    ///
    /// With strip=True, a picture shows the boards side by side and does not move.
    #[pyo3(signature = (path, *, strip=false))]
    fn save(this: &Bound<Self>, path: &Object, strip: bool) -> PyResult<()> {
        call_package(this.py(), "_display.solution", "save", (this, path, strip)).map(drop)
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        call_package(this.py(), "_display.solution", "html", (this,))
    }

    fn __len__(&self) -> usize {
        self.moves.len()
    }

    fn __bool__(&self) -> bool {
        true
    }

    fn __hash__(&self) -> u64 {
        rustc_hash::FxBuildHasher.hash_one((&self.puzzle.start, self.moves.len()))
    }

    fn __repr__(&self) -> String {
        let optimal = if self.optimal { "True" } else { "False" };
        format!(
            "Solution(algo='{}', length={}, optimal={optimal}, moves='{}')",
            self.algo(),
            self.length(),
            self.spelled(80)
        )
    }

    fn __str__(&self) -> String {
        let (length, bound, PyStats { stats, seconds, .. }) =
            (self.length(), self.lower_bound, self.stats);
        let has_costs = self.cost != length as f64;
        let verdict = match (self.optimal, has_costs) {
            (true, false) => "the fewest possible".into(),
            (true, true) => format!("cost {}, the cheapest possible", self.cost),
            (false, false) => format!(
                "not proven shortest; no path is under {bound}. For a proof, use algo='optimal'"
            ),
            (false, true) => format!(
                "cost {}, not proven cheapest; no path is under {bound}. For a proof, use A* \
                 with its defaults",
                self.cost
            ),
        };
        let caution = if !self.optimal && self.puzzle.shape().cells() > 16 {
            ", which can take very long on a board this large"
        } else {
            ""
        };
        format!(
            "{length} move{}, {verdict}{caution}\nstart:  {}\ngoal:   {}\n\
             moves:  {} (the way that the blank goes)\n\
             search: {}, {} expanded, {} generated, {seconds:.4} s",
            if length == 1 { "" } else { "s" },
            self.puzzle.start.inline(),
            describe_goal(&self.puzzle.goal),
            if length == 0 { "none".into() } else { self.spelled(500) },
            self.algo(),
            stats.expanded,
            stats.generated,
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        let pack = |four: &[Move]| four.iter().rev().fold(0, |byte, &way| byte << 2 | way as u8);
        let moves = PyBytes::new(py, &self.moves.chunks(4).map(pack).collect::<Vec<u8>>());
        let verdict = (self.cost, self.optimal, self.lower_bound);
        let fields =
            ((self.start(), self.goal()), self.algo(), moves, verdict, self.stats, &self.trace);
        Ok((
            py.import("tilesearch._core")?.getattr("restore_solution_v1")?,
            fields.into_pyobject(py)?.into_any(),
        ))
    }
}

/// Pickles name this function, so its name and its arguments never change.
#[pyfunction(name = "restore_solution_v1")]
pub fn restore_solution(
    boards: (PyRef<PyBoard>, PyRef<PyBoard>),
    algo: &Object,
    moves: &[u8],
    verdict: (f64, bool, f64),
    stats: PyStats,
    trace: Option<Py<PyAny>>,
) -> PyResult<PySolution> {
    let puzzle = Puzzle { start: boards.0.0.clone(), goal: boards.1.0.clone() };
    let unpack = |&byte: &u8| [0, 2, 4, 6].map(|shift| Move::from_bits((byte >> shift).into()));
    let moves = moves.iter().flat_map(unpack).take(stats.length).collect();
    let (cost, optimal, lower_bound) = verdict;
    Ok(PySolution {
        puzzle,
        algo: choice(algo)?,
        moves,
        letters: PyOnceLock::new(),
        cost,
        optimal,
        lower_bound,
        stats,
        trace,
    })
}
