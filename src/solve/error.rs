//! Why a call gave no solution, in words that name the way out.

use super::{Algo, Choice, Options};
use crate::budget::{DEFAULT_MEMORY, Stats, Stop};
use crate::puzzle::{Board, NamedGoal, Puzzle};

#[derive(Clone, Debug, PartialEq)]
pub enum SolveError {
    Option(String),
    Unsolvable(String),
    Limit {
        message: String,
        stop: Stop,
        stats: Stats,
        seconds: f64,
    },
    /// The host knows why.
    Interrupted,
}

/// A goal by its name, if it has one, and its tiles.
pub fn describe_goal(goal: &Board) -> String {
    match NamedGoal::of(goal) {
        Some(named) => format!("{} ({})", named.name(), goal.inline()),
        None => goal.inline(),
    }
}

pub fn check_solvable(puzzle: &Puzzle) -> Result<(), SolveError> {
    let parity = puzzle.parity();
    if parity.is_solvable() {
        return Ok(());
    }
    let reaches = |goal: &NamedGoal| {
        Puzzle { start: puzzle.start.clone(), goal: goal.board(puzzle.shape()) }
            .parity()
            .is_solvable()
    };
    let others: Vec<_> = NamedGoal::ALL
        .into_iter()
        .filter(reaches)
        .map(|goal| format!("goal='{}'", goal.name()))
        .collect();
    let way_out = match others.is_empty() {
        true => {
            "It reaches none of the named goals; swapping any two tiles makes it solvable".into()
        }
        false => format!("It can reach {}", others.join(" or ")),
    };
    let kind = |count: usize| if count % 2 == 1 { "odd" } else { "even" };
    Err(SolveError::Unsolvable(format!(
        "{} cannot reach the goal {}. The parity is wrong: an {} number of swaps separates the two \
         boards, but the blank needs an {} number of moves, and each move is one swap. {way_out}",
        puzzle.start.inline(),
        describe_goal(&puzzle.goal),
        kind(parity.swaps),
        kind(parity.blank_steps),
    )))
}

impl SolveError {
    /// The error of a search that was stopped.
    pub fn stopped(stop: Stop, options: &Options, stats: Stats, seconds: f64) -> SolveError {
        let (algo, limits) = (options.algo, options.limits);
        let limit = match stop {
            Stop::Interrupted => return SolveError::Interrupted,
            Stop::Nodes => format!("node_limit={}", limits.nodes.unwrap_or(stats.expanded)),
            Stop::Time => format!("time_limit={} s", limits.time.unwrap_or_default().as_secs_f64()),
            Stop::Memory => format!(
                "memory_limit={} bytes, or the memory at hand,",
                limits.memory.unwrap_or(DEFAULT_MEMORY)
            ),
            Stop::Exhausted => format!("depth_limit={}", options.depth_limit.unwrap_or_default()),
        };
        let way_out = match (stop, algo) {
            (_, Algo::Auto | Algo::Rows) => "",
            (_, Algo::Optimal) => ", or try 'auto' for the best path that comes quickly",
            (Stop::Memory, Algo::Beam) => ", or lower beam_width",
            (Stop::Memory, _) => ", or try 'idastar', which stores almost nothing, or 'auto'",
            _ => ", or try 'auto'",
        };
        let message = format!(
            "'{}' reached {limit} with no path, after expanding {} nodes. Raise the limit{way_out}",
            algo.name(),
            stats.expanded
        );
        SolveError::Limit { message, stop, stats, seconds }
    }
}
