//! A first pass over a board that is too large for a beam.
//!
//! Carrying one tile takes three to five moves a step. Here the blank instead wanders wherever the
//! tiles that it displaces most want to go, so nearly every move takes a tile toward its home.

use super::progress::Progress;
use crate::budget::{Meter, Stop};
use crate::puzzle::Move;

/// Wanders for as long as that shortens the tiles' journeys faster than carrying them would.
pub fn stir(progress: &mut Progress, meter: &mut Meter) -> Result<(), Stop> {
    let stretch = 4 * progress.window.shape.cells();
    let look: usize = std::env::var("LOOK").map_or(3, |s| s.parse().unwrap());
    let rate: f64 = std::env::var("RATE").map_or(0.2, |s| s.parse().unwrap());
    loop {
        let mut steps_saved = 0;
        for _ in 0..stretch {
            meter.expand()?;
            meter.stats.generated += 1;
            let (_, way) =
                best_walk(progress, progress.blank, progress.moves.last().copied(), look);
            steps_saved += if progress.pull(progress.shape.after(progress.blank, way), way) > 0 {
                1
            } else {
                -1
            };
            progress.slide(way);
        }
        progress.check(&meter.budget)?;
        if (steps_saved as f64) < rate * stretch as f64 {
            return Ok(());
        }
    }
}

/// The most that a short walk can lower the sum of the squared distances, and its first move.
fn best_walk(progress: &Progress, blank: usize, last: Option<Move>, len: usize) -> (i32, Move) {
    let mut best = (i32::MIN / 2, Move::Up);
    for way in Move::ALL {
        if last == Some(way.reverse()) || !progress.may_go(blank, way) {
            continue;
        }
        let next = progress.shape.after(blank, way);
        let rest = if len > 1 { best_walk(progress, next, Some(way), len - 1).0 } else { 0 };
        best = best.max((progress.pull(next, way) + rest, way));
    }
    best
}
