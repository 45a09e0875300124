//! `solve` and its kin.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Object;
use super::arguments::{Arguments, Named, Request, choice};
use super::caller::Caller;
use super::errors::{InvalidBoardError, UnsolvableError, about};
use super::input::Goal;
use super::solution::PySolution;
use crate::puzzle::Puzzle;
use crate::solve::{self as core, Algo, Choice, Options, Solution, check_solvable};
use crate::tables::{ExactTable, MAX_EXACT_CELLS, Store};

/// The environment is read under the GIL, so that no Python thread changes it meanwhile.
fn store_for(cells: usize) -> Option<Store> {
    (cells > MAX_EXACT_CELLS).then(Store::from_environment).flatten()
}

fn run(py: Python, puzzle: &Puzzle, request: &Request) -> PyResult<Solution> {
    let (caller, store) = (Caller::new(None), store_for(puzzle.shape().cells()));
    // A walk down a table is quicker than giving up the GIL and taking it back.
    let is_instant =
        matches!(request.algo(), Algo::Auto | Algo::Optimal) && ExactTable::is_built(&puzzle.goal);
    let work = || {
        request.with_options(&caller, |options| {
            core::solve(puzzle, &Options { store: store.as_ref(), ..options }, &caller)
        })
    };
    Ok(caller.run(py, is_instant || request.needs_gil(), work)??)
}

/// Finds moves that take a state to the goal.
///
/// state: a board, as text ("724506831"), a sequence, a NumPy array or a Board.
/// algo: "auto" (the best answer that comes quickly; shortest up to 16 cells), "optimal", "bfs",
///     "bibfs", "ucs", "iddfs", "astar", "idastar", "dfs", "greedy", "beam" or "rows".
/// goal: a board, or "blank_first" (the default), "blank_last" or "snail".
/// heuristic: "misplaced", "manhattan" (the default), "linear_conflict", "gaschnig", "nilsson",
///     "pdb", or a function from the flat tuple of tiles to a number.
/// weight: A* and IDA* use f = g + weight * h. Above 1, it trades length for speed.
/// rules: Rules, to count nodes as a given course does.
/// tile_cost: a function from a tile to the positive cost of moving it.
/// trace: whether to record each step in Solution.trace.
/// beam_width, depth_limit: for "beam", and for "dfs" and "iddfs".
/// node_limit, time_limit, memory_limit: in expansions, seconds and bytes (2 GiB by default).
/// threads: by default, every core that the process may use.
///
/// Raises InvalidBoardError, UnsolvableError or SearchLimitError, and ValueError for an option
/// that the algorithm cannot use. At a limit, "auto" returns the best path that it has.
#[pyfunction]
#[pyo3(
    signature = (
        state, algo=Named(None), *, goal=None, heuristic=None, weight=None, rules=None,
        tile_cost=None, trace=false, beam_width=None, depth_limit=None, node_limit=None,
        time_limit=None, memory_limit=None, threads=None
    ),
    text_signature = "(state, algo='auto', *, goal=None, heuristic=None, weight=None, rules=None, \
        tile_cost=None, trace=False, beam_width=None, depth_limit=None, node_limit=None, \
        time_limit=None, memory_limit=None, threads=None)"
)]
#[expect(clippy::too_many_arguments, reason = "it is the Python signature")]
pub fn solve<'py>(
    state: &Object<'py>,
    algo: Named<'py>,
    goal: Option<&Object<'py>>,
    heuristic: Option<Object<'py>>,
    weight: Option<Object<'py>>,
    rules: Option<Object<'py>>,
    tile_cost: Option<Object<'py>>,
    trace: bool,
    beam_width: Option<Object<'py>>,
    depth_limit: Option<Object<'py>>,
    node_limit: Option<Object<'py>>,
    time_limit: Option<Object<'py>>,
    memory_limit: Option<Object<'py>>,
    threads: Option<Object<'py>>,
) -> PyResult<PySolution> {
    let arguments = Arguments {
        heuristic,
        weight,
        rules,
        tile_cost,
        trace,
        beam_width,
        depth_limit,
        node_limit,
        time_limit,
        memory_limit,
        threads,
    };
    let puzzle = Goal::new(goal)?.puzzle(state)?;
    let request = Request::new(algo.0.as_ref(), &arguments, puzzle.shape().cells())?;
    let solution = run(state.py(), &puzzle, &request)?;
    PySolution::new(state.py(), puzzle, &request, solution)
}

/// Whether any moves take the state to the goal, which is "blank_first" by default.
#[pyfunction]
#[pyo3(signature = (state, goal=None))]
pub fn is_solvable(state: &Object, goal: Option<&Object>) -> PyResult<bool> {
    Ok(Goal::new(goal)?.puzzle(state)?.parity().is_solvable())
}

/// The proven fewest moves from the state to the goal, which is "blank_first" by default.
///
/// Raises UnsolvableError, or SearchLimitError after time_limit seconds with no proof.
#[pyfunction]
#[pyo3(signature = (state, goal=None, *, time_limit=None))]
pub fn distance<'py>(
    state: &Object<'py>,
    goal: Option<&Object>,
    time_limit: Option<Object<'py>>,
) -> PyResult<usize> {
    let (py, puzzle) = (state.py(), Goal::new(goal)?.puzzle(state)?);
    let request = Request::new(
        Some(&"optimal".into_bound_py_any(py)?),
        &Arguments { time_limit, ..Arguments::default() },
        0,
    )?;
    Ok(run(py, &puzzle, &request)?.moves.len())
}

/// An algorithm's proper name, and the options and fields of Rules that it can use.
#[pyfunction]
pub fn algorithm(name: &Object) -> PyResult<(&'static str, &'static [&'static str])> {
    choice::<Algo>(name).map(|algo| (algo.name(), algo.takes()))
}

/// The core of `solve_many`: for each state a solution, an error, or None if it was not tried.
/// Unless `keep_going`, a bad board stops all before any search, and a limit stops later boards.
#[pyfunction]
pub fn solve_batch<'py>(
    states: Vec<Object<'py>>,
    algo: &Object<'py>,
    goal: Option<&Object>,
    arguments: Arguments<'py>,
    keep_going: bool,
    report: Py<PyAny>,
) -> PyResult<Vec<Option<Object<'py>>>> {
    let (py, goal) = (algo.py(), Goal::new(goal)?);
    let failure = |index: usize, error: PyErr| {
        Some(about(py, &format!("board {index}"), error).into_value(py).into_bound(py).into_any())
    };
    let mut results = vec![None; states.len()];
    let mut puzzles = Vec::new();
    for (index, state) in states.iter().enumerate() {
        py.check_signals()?;
        match goal.puzzle(state).and_then(|puzzle| Ok(check_solvable(&puzzle).map(|()| puzzle)?)) {
            Ok(puzzle) => puzzles.push((index, puzzle)),
            Err(error)
                if error.is_instance_of::<InvalidBoardError>(py)
                    || error.is_instance_of::<UnsolvableError>(py) =>
            {
                results[index] = failure(index, error);
                if !keep_going {
                    return Ok(results);
                }
            }
            Err(error) => return Err(error),
        }
    }

    let cells = puzzles.iter().map(|(_, puzzle)| puzzle.shape().cells()).max().unwrap_or(0);
    let (request, caller, store) =
        (Request::new(Some(algo), &arguments, cells)?, Caller::new(Some(report)), store_for(cells));
    let work = || {
        request.with_options(&caller, |options| {
            let puzzles: Vec<&Puzzle> = puzzles.iter().map(|(_, puzzle)| puzzle).collect();
            options.check()?;
            puzzles.iter().try_for_each(|puzzle| options.check_goal(&puzzle.goal))?;
            Ok::<_, String>(core::solve_many(
                &puzzles,
                &Options { store: store.as_ref(), ..options },
                keep_going,
                &caller,
            ))
        })
    };
    let outcomes = caller.run(py, request.needs_gil(), work)?.map_err(PyValueError::new_err)?;
    for ((index, puzzle), outcome) in puzzles.into_iter().zip(outcomes) {
        results[index] = match outcome {
            Some(Ok(solution)) => {
                Some(PySolution::new(py, puzzle, &request, solution)?.into_bound_py_any(py)?)
            }
            Some(Err(error)) => failure(index, error.into()),
            None => None,
        };
    }
    Ok(results)
}
