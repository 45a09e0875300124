//! Short paths for boards that are too large to prove.

mod beam;
mod layer;
mod progress;
mod rows;
mod score;
mod trail;

pub use beam::{MAX_BEAM_CELLS, Width, bytes_per_width};
use progress::Progress;
pub use rows::solve_by_rows;

use crate::budget::{Meter, Stop};
use crate::puzzle::{Move, Puzzle};
use crate::tables::ExactTable;

/// Beam search that cannot fail. Where the board is too large for a beam, or the beam stops
/// improving, a row or column is solved as by [`solve_by_rows`] and the beam takes up the rest.
pub fn solve_by_beam(
    puzzle: &Puzzle,
    width: &mut Width,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let mut progress = Progress::new(puzzle);
    progress.crop();
    let mut has_stalled = false;
    while !progress.is_solved() {
        let shape = progress.window.shape;
        if has_stalled && shape.cells() <= 9 {
            let rest = progress.remainder();
            progress.follow(&ExactTable::of(&rest.goal, &meter.budget)?.solve(&rest));
        } else if beam::suits(shape) {
            progress.follow(&beam::beam_search(&progress.remainder(), width, meter)?);
            has_stalled = true;
        }
        if progress.window.shape.cells() > 9 {
            rows::solve_line(&mut progress, &meter.budget)?;
        }
    }
    Ok(progress.moves)
}
