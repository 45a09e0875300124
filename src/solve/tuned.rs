//! `auto`, `optimal` and `beam`.

use super::anytime::{DEFAULT_WORK, improve};
use super::beams::{Sizing, fixed_beam, from_either_end};
use crate::budget::{Budget, Meter, Stop};
use crate::heuristic::LinearConflict;
use crate::large::solve_by_rows;
use crate::optimal::{Proof, prove};
use crate::puzzle::{Move, Packed, Puzzle};
use crate::tables::Store;

/// A path, and a length that no path beats.
type Answer = (Vec<Move>, Option<u32>);

/// `auto` returns a path of this many moves whatever the memory limit.
const SMALL_PATH: usize = 4 << 20;

fn answer(proof: Proof) -> Result<Answer, Stop> {
    Ok((proof.best.ok_or(Stop::Exhausted)?, Some(proof.lower_bound)))
}

pub fn beam(puzzle: &Puzzle, width: Option<usize>, meter: &mut Meter) -> Result<Vec<Move>, Stop> {
    let default = || Sizing::new(puzzle, None).width(DEFAULT_WORK, meter).min(10_000);
    // A wider layer than this is over the memory limit anyway.
    let width = width.unwrap_or_else(default).min(meter.budget.memory / 64 + 1);
    fixed_beam(puzzle, width, meter)
}

pub fn optimal(puzzle: &Puzzle, store: Option<&Store>, meter: &mut Meter) -> Result<Answer, Stop> {
    let mut proof = Proof::default();
    let is_large = puzzle.shape().cells() > Packed::MAX_CELLS;
    let mut backwards = false;
    prove(puzzle, store, &mut proof, meter, &mut |proof, last_nodes, meter| {
        // A path as short as the coming bound saves that whole iteration, the largest of all.
        if is_large && last_nodes > 50_000 {
            let width = Sizing::new(puzzle, proof.best.as_deref()).width(last_nodes, meter);
            match meter.within(u64::MAX, |meter| {
                from_either_end(puzzle, backwards, |puzzle| fixed_beam(puzzle, width, meter))
            }) {
                Ok(moves) => proof.offer(moves),
                Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
            backwards = !backwards;
        }
        Ok(true)
    })?;
    answer(proof)
}

pub fn auto(puzzle: &Puzzle, store: Option<&Store>, meter: &mut Meter) -> Result<Answer, Stop> {
    let mut proof = Proof::default();
    // There is always an answer, so one quick path is found outside the limits.
    let memory = meter.budget.memory.max(SMALL_PATH);
    let unlimited = Budget { nodes: None, deadline: None, memory, ..meter.budget };
    let outcome = if puzzle.shape().cells() <= Packed::MAX_CELLS {
        let outcome = prove(puzzle, store, &mut proof, meter, &mut |_, _, _| Ok(true));
        if outcome.is_err() {
            proof.offer(fixed_beam(puzzle, 300, &mut Meter::new(unlimited))?);
        }
        outcome
    } else {
        proof.offer(solve_by_rows(puzzle, &unlimited)?);
        improve(puzzle, store, &mut proof, meter)
    };
    match outcome {
        Err(Stop::Interrupted) => return Err(Stop::Interrupted),
        Err(_) => proof.raise(LinearConflict::of(puzzle)),
        Ok(()) => {}
    }
    answer(proof)
}
