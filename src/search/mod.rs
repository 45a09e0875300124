//! The textbook algorithms, generic over the state, the evaluator and the observer.
//!
//! Breadth-first, depth-first, uniform-cost, greedy and A* are the one loop of [`graph_search`].
//! Iterative deepening and IDA* are the one descent of [`deepening_search`].

mod bidirectional;
mod deepening;
mod evaluator;
mod exits;
mod frontier;
mod graph;
mod observer;
mod reached;
mod rules;
mod seen;
mod trace;
mod tree;

pub use bidirectional::bidirectional_search;
pub use deepening::{Bound, deepening_search};
pub use evaluator::{Cost, Evaluator, Uninformed};
pub use frontier::Strategy;
pub use graph::{GraphSearch, graph_search};
pub use observer::{Fate, Observer, Score};
pub use rules::{Duplicates, GoalTest, Order, Ties};
pub use trace::Trace;
