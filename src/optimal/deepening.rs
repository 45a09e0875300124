//! IDA* over a catalogue of pattern databases, on one thread or many.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::batch::{Descent, Node, Space};
use super::pruning::Pruning;
use super::view::View;
use super::{GoOn, Proof};
use crate::budget::{Meter, Stop};
use crate::puzzle::{Move, Puzzle};
use crate::tables::{Catalogue, Homes, MAX_PARTITIONS};

/// An iteration is shared among threads once the one before it has expanded this many nodes.
const PARALLEL_NODES: u64 = 10_000;
const TASKS_PER_THREAD: usize = 256;

/// Raises the proof's bound, iteration by iteration, while `go_on` agrees. The nodes that it
/// is told of are the same on any number of threads. The start must not be the goal.
pub fn deepen(
    puzzle: &Puzzle,
    catalogue: &Catalogue,
    proof: &mut Proof,
    meter: &mut Meter,
    go_on: GoOn,
) -> Result<(), Stop> {
    let deepen = match catalogue.partitions.len() {
        1 => deepen_with::<1>,
        2 => deepen_with::<2>,
        _ => deepen_with::<MAX_PARTITIONS>,
    };
    deepen(puzzle, catalogue, proof, meter, go_on)
}

fn deepen_with<const VIEWS: usize>(
    puzzle: &Puzzle,
    catalogue: &Catalogue,
    proof: &mut Proof,
    meter: &mut Meter,
    go_on: GoOn,
) -> Result<(), Stop> {
    let (shape, partitions) = (puzzle.shape(), &catalogue.partitions);
    let views =
        std::array::from_fn(|number| View::new(shape, &partitions[number % partitions.len()]));
    let pruning = Pruning::of(shape, &meter.budget)?;
    let space = Space::<VIEWS>::new(shape, views, &pruning);
    let root_of = |puzzle: &Puzzle| space.root(Homes::new(puzzle.homes()), puzzle.start.blank());
    let root = root_of(puzzle);
    proof.raise(root.estimate());
    let mut last_nodes = 0;
    while !proof.is_complete() && go_on(proof, last_nodes, meter)? && !proof.is_complete() {
        let (bound, before) = (proof.lower_bound, meter.stats.expanded);
        // Under a node limit, threads would make the outcome a matter of timing.
        let is_shared = last_nodes >= PARALLEL_NODES && meter.budget.nodes.is_none();
        let threads = if is_shared { meter.budget.thread_count() } else { 1 };
        match iterate(&space, root, bound, threads, meter)? {
            // Every path has the parity of the Manhattan distance.
            None => proof.raise(bound + 2),
            Some(goal) => {
                // A node remembers only its first moves. The rest are searched for again.
                let mut moves: Vec<Move> = goal.moves().collect();
                while let left @ 1.. = bound - moves.len() as u32 {
                    let start = puzzle.start.after(&moves).expect("legal moves");
                    let root = root_of(&Puzzle { start, goal: puzzle.goal.clone() });
                    moves.extend(
                        iterate(&space, root, left, 1, meter)?.ok_or(Stop::Exhausted)?.moves(),
                    );
                }
                proof.offer(moves);
            }
        }
        last_nodes = meter.stats.expanded - before;
    }
    Ok(())
}

/// The first goal within the bound, in the order u, d, l, r.
fn iterate<const VIEWS: usize>(
    space: &Space<VIEWS>,
    root: Node<VIEWS>,
    bound: u32,
    threads: usize,
    meter: &mut Meter,
) -> Result<Option<Node<VIEWS>>, Stop> {
    let mut top = Descent::new(space, root, bound);
    if threads == 1 {
        return top.run(meter, || false).map(|()| top.goal);
    }
    let subtrees = top.split(threads * TASKS_PER_THREAD, meter)?;
    let budget = meter.budget.on_threads(threads);
    let first_solved = AtomicUsize::new(usize::MAX);
    let shared = Mutex::new((top.goal, meter));
    budget.share(subtrees.into_iter().enumerate(), |(task, root)| {
        let is_late = || first_solved.load(Relaxed) < task;
        if is_late() {
            return Ok(());
        }
        let (mut descent, mut part) = (Descent::new(space, root, bound), Meter::new(budget));
        let outcome = descent.run(&mut part, is_late);
        let (goal, meter) = &mut *shared.lock().expect("no search runs under the lock");
        meter.add(&part.stats);
        if descent.goal.is_some() && first_solved.fetch_min(task, Relaxed) > task {
            *goal = descent.goal;
        }
        outcome
    })?;
    Ok(shared.into_inner().expect("no search runs under the lock").0)
}
