//! `auto`, `optimal` and `beam`: how effort is shared between finding a path and proving it.

use std::time::{Duration, Instant};

use crate::budget::{Budget, Meter, Stop};
use crate::heuristic::LinearConflict;
use crate::large::{self, Width};
use crate::optimal::{GROWTH, Proof, prove, prove_without_tables};
use crate::puzzle::{Move, Packed, Puzzle};
use crate::tables::{MAX_PATTERN_CELLS, Store};

/// A path, and a length that no path beats.
type Answer = (Vec<Move>, Option<u32>);

/// The work of `auto` on a large board with no time limit, in nodes of a beam over a 5x5.
const DEFAULT_WORK: u64 = 24_000_000;
const MAX_DEFAULT_WIDTH: usize = 60_000;
/// `auto` returns a path of this many moves whatever the memory limit.
const SMALL_PATH: usize = 4 << 20;

fn answer(proof: Proof) -> Result<Answer, Stop> {
    Ok((proof.best.ok_or(Stop::Exhausted)?, Some(proof.lower_bound)))
}

/// What a beam over one puzzle is likely to need.
#[derive(Clone, Copy)]
struct Sizing {
    cells: usize,
    layers: usize,
}

impl Sizing {
    fn new(puzzle: &Puzzle, proof: &Proof) -> Sizing {
        let guess = 2 * LinearConflict::of(puzzle) as usize + 20;
        let layers = proof.best.as_ref().map_or(guess, |best| guess.min(best.len() + 1));
        Sizing { cells: puzzle.shape().cells().min(1024), layers }
    }

    /// The width that does about so much work. A node costs more as its board grows.
    fn width_for(self, work: u64) -> usize {
        (work * 200 / (175 + self.cells as u64) / self.layers as u64).max(1) as usize
    }

    /// The greatest width that fits the node and memory limits.
    fn widest(self, meter: &Meter) -> usize {
        let by_memory =
            meter.budget.memory / 5 * 4 / large::bytes_per_width(self.cells, self.layers);
        (meter.nodes_left() / self.layers as u64).min(by_memory as u64).max(1) as usize
    }
}

fn fixed_beam(puzzle: &Puzzle, width: usize, meter: &mut Meter) -> Result<Vec<Move>, Stop> {
    large::solve_by_beam(puzzle, &mut Width { most: width, at_depth: &mut |_, _| width }, meter)
}

pub fn beam(puzzle: &Puzzle, width: Option<usize>, meter: &mut Meter) -> Result<Vec<Move>, Stop> {
    let width = match width {
        Some(width) => width.min(meter.budget.memory / 64 + 1),
        None => Sizing::new(puzzle, &Proof::default()).width_for(DEFAULT_WORK / 4).min(10_000),
    };
    fixed_beam(puzzle, width, meter)
}

pub fn optimal(puzzle: &Puzzle, store: Option<&Store>, meter: &mut Meter) -> Result<Answer, Stop> {
    let mut proof = Proof::default();
    let is_large = puzzle.shape().cells() > Packed::MAX_CELLS;
    prove(puzzle, store, &mut proof, meter, &mut |proof, last_nodes, meter| {
        // A path as short as the coming bound saves that whole iteration, the largest of all.
        if is_large && last_nodes > 50_000 {
            let sizing = Sizing::new(puzzle, proof);
            let width = sizing.width_for(last_nodes).min(sizing.widest(meter));
            match meter.within(u64::MAX, |meter| fixed_beam(puzzle, width, meter)) {
                Ok(moves) => proof.offer(moves),
                Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(true)
    })?;
    answer(proof)
}

pub fn auto(puzzle: &Puzzle, store: Option<&Store>, meter: &mut Meter) -> Result<Answer, Stop> {
    let mut proof = Proof::default();
    // There is always an answer, so the first path is found outside the limits.
    let memory = meter.budget.memory.max(SMALL_PATH);
    let unlimited = Budget { nodes: None, deadline: None, memory, ..meter.budget };
    let outcome = if puzzle.shape().cells() <= Packed::MAX_CELLS {
        let outcome = prove(puzzle, store, &mut proof, meter, &mut |_, _, _| Ok(true));
        if outcome.is_err() {
            proof.offer(fixed_beam(puzzle, 300, &mut Meter::new(unlimited))?);
        }
        outcome
    } else {
        proof.offer(large::solve_by_rows(puzzle, &unlimited)?);
        improve(puzzle, store, &mut proof, meter)
    };
    match outcome {
        Err(Stop::Interrupted) => return Err(Stop::Interrupted),
        Err(_) => proof.raise(LinearConflict::of(puzzle)),
        Ok(()) => {}
    }
    answer(proof)
}

/// Ever wider beams, each followed by a try at a proof if one looks within reach.
fn improve(
    puzzle: &Puzzle,
    store: Option<&Store>,
    proof: &mut Proof,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let glance = 2_000_000 / (8 + puzzle.shape().longer_side() as u64);
    prove_without_tables(puzzle, glance.min(meter.nodes_left().div_ceil(4)), proof, meter)?;
    let mut work = DEFAULT_WORK / 100;
    // How fast the beams have run, in nodes a second.
    let mut rate = None;
    for round in 0.. {
        if proof.is_complete() || round == 2 && meter.budget.deadline.is_none() {
            break;
        }
        let sizing = Sizing::new(puzzle, proof);
        let most = if meter.budget.deadline.is_none() { MAX_DEFAULT_WIDTH } else { usize::MAX };
        let width = sizing.width_for(work).min(most).min(sizing.widest(meter));
        // Once the width has stopped growing, the other direction still gives another path.
        let backwards = round > 2 && round % 2 == 1;
        let reversed = puzzle.reversed();
        let (started, before) = (Instant::now(), meter.stats.expanded);
        let moves = meter.within(u64::MAX, |meter| {
            paced_beam(if backwards { &reversed } else { puzzle }, width, sizing, rate, meter)
        })?;
        rate = Some((meter.stats.expanded - before) as f64 / started.elapsed().as_secs_f64());
        proof.offer(if backwards { Move::undo(&moves).collect() } else { moves });
        try_proof(puzzle, store, work.max(DEFAULT_WORK / 4), proof, meter)?;
        work = work.saturating_mul(if round == 0 { 100 } else { 30 }).min(1 << 40);
    }
    Ok(())
}

/// A beam that narrows as far as it must to reach the goal before the deadline.
fn paced_beam(
    puzzle: &Puzzle,
    width: usize,
    sizing: Sizing,
    rate: Option<f64>,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let (Some(rate), Some(time)) = (rate, meter.budget.time_left()) else {
        return fixed_beam(puzzle, width, meter);
    };
    let (started, mut layers) = (Instant::now(), 0);
    let most = width.min((2.0 * rate * time.as_secs_f64()) as usize / sizing.layers).max(1);
    let at_depth = &mut |_, expanded: u64| {
        layers += 1;
        let spent = started.elapsed();
        let rate = if spent > time / 50 { expanded as f64 / spent.as_secs_f64() } else { rate };
        let left = time.mul_f64(0.97).saturating_sub(spent + Duration::from_millis(2));
        let layers_left = sizing.layers.saturating_sub(layers).max(sizing.layers / 20 + 2);
        (rate * left.as_secs_f64()) as usize / layers_left
    };
    large::solve_by_beam(puzzle, &mut Width { most, at_depth }, meter)
}

/// Spends about so many nodes on a proof, if the gap that is left looks small enough for that.
fn try_proof(
    puzzle: &Puzzle,
    store: Option<&Store>,
    nodes: u64,
    proof: &mut Proof,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let gap = proof
        .best
        .as_ref()
        .map_or(0, |best| best.len() as u64 - u64::from(LinearConflict::of(puzzle)));
    // Each two moves of the gap take one more iteration.
    let iterations = u64::from(nodes.ilog(GROWTH));
    if proof.is_complete() {
        Ok(())
    } else if puzzle.shape().cells() <= MAX_PATTERN_CELLS && gap <= 2 * iterations + 2 {
        prove(puzzle, store, proof, meter, &mut |_, last_nodes, _| Ok(GROWTH * last_nodes <= nodes))
    } else if gap <= 2 * iterations - 4 {
        prove_without_tables(
            puzzle,
            nodes * 16 / (8 + puzzle.shape().longer_side() as u64),
            proof,
            meter,
        )
    } else {
        Ok(())
    }
}
