//! The four details in which textbooks differ.

use crate::puzzle::Move;

/// The order in which successors are tried.
pub type Order = [Move; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GoalTest {
    Pop,
    Generate,
}

/// Which of the nodes of equal priority leaves the frontier first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ties {
    /// The lowest h, and then the first in.
    LowH,
    Fifo,
    Lifo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Duplicates {
    /// Never add a state that was seen before.
    Skip,
    /// Add it again when the path is cheaper, and drop the stale entry when it is popped.
    Update,
    /// Add every successor, and drop a state that is popped after it was expanded.
    OnPop,
    /// Tree search: leave out only the move back.
    Parent,
}
