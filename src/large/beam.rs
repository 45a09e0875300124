//! Beam search: breadth-first, keeping only the best boards of each layer.

use super::layer::{Group, Home, Layer, START_KEY, Task};
use super::score::{Key, SCORE_SHIFT, Scorer};
use super::trail::Trail;
use crate::budget::{Meter, Stop};
use crate::puzzle::{Move, Puzzle, Shape};

pub const MAX_BEAM_CELLS: usize = 576;
const PARALLEL_WIDTH: usize = 4000;

/// On a larger or longer board, a beam stalls so often that it does little better than rows.
pub fn suits(shape: Shape) -> bool {
    shape.cells() <= MAX_BEAM_CELLS && shape.longer_side() <= 64
}

/// The most memory that each unit of width takes in a search of so many layers.
pub fn bytes_per_width(cells: usize, layers: usize) -> usize {
    2 * (cells * if cells <= 256 { 1 } else { 2 } + size_of::<[Key; 4]>()) + 32 + layers
}

/// How wide a search is: never above `most`, and at each depth what `at_depth` says, given the
/// nodes expanded so far.
pub struct Width<'a> {
    pub most: usize,
    pub at_depth: &'a mut dyn FnMut(u64) -> usize,
}

/// The moves to the goal or, if the beam stops improving, to the best board that it reached.
pub fn beam_search(
    puzzle: &Puzzle,
    width: &mut Width,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    if puzzle.shape().cells() <= 256 {
        search::<u8>(puzzle, width, meter)
    } else {
        search::<u16>(puzzle, width, meter)
    }
}

fn search<T: Home>(
    puzzle: &Puzzle,
    width: &mut Width,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let (shape, cells) = (puzzle.shape(), puzzle.shape().cells());
    let scorer = Scorer::new(shape, puzzle.goal.blank());
    let steps: Vec<_> =
        (0..cells).map(|cell| Move::ALL.map(|way| scorer.step(cell, way))).collect();
    let (mut layer, mut next) =
        (Layer::<T>::new(width.most, cells)?, Layer::<T>::new(width.most, cells)?);
    let start: Vec<T> = puzzle.homes().iter().filter_map(|&home| home.try_into().ok()).collect();
    let blank = puzzle.start.blank();
    layer.start(&start, blank, &steps[blank]);

    let threads = if width.most < PARALLEL_WIDTH { 1 } else { meter.budget.thread_count() };
    let patience = 20 + 4 * shape.longer_side();
    let (mut trail, mut sample, mut widest) = (Trail::new(shape), Vec::new(), 1);
    // The lowest score, and where its node is: the depth, the blank and the place in the group.
    let mut best = (START_KEY >> SCORE_SHIFT, 0, blank, 0);
    for depth in 1.. {
        meter.expand_many(layer.len())?;
        let wanted = (width.at_depth)(meter.stats.expanded).clamp(1, width.most);
        let budget =
            meter.budget.on_threads(if layer.len() < PARALLEL_WIDTH { 1 } else { threads });
        let thresholds = layer.thresholds(wanted, shape, &mut sample);
        next.groups = layer.plan(shape, &thresholds, width.most, &budget)?;
        widest = widest.max(next.groups.last().map_or(0, |group| group.nodes.end));
        budget.check()?;
        budget.check_memory(widest * bytes_per_width(cells, 0) + trail.bytes())?;
        let successors = |group: &Group| {
            group.nodes.len() * (shape.neighbors(group.blank).count() - usize::from(depth > 1))
        };
        meter.stats.generated += layer.groups.iter().map(successors).sum::<usize>() as u64;

        let mut tasks = next.tasks(cells);
        let mut queue: Vec<_> = tasks.iter_mut().collect();
        if budget.thread_count() > 1 {
            // With the largest first, the threads end together.
            queue.sort_by_key(|task| std::cmp::Reverse(task.group.nodes.len()));
        }
        budget.share(queue.into_iter(), |task| {
            let blank = task.group.blank;
            layer.fill(task, cells, &steps[blank], thresholds[blank], &budget)
        })?;
        trail.add_layer(tasks.iter().map(|task| (task.group.blank, &task.trail)));

        let is_goal = |task: &&Task<T>| {
            task.homes[task.best.1 * cells..][..cells].iter().map(|&home| home.into()).eq(0..cells)
        };
        let goal =
            tasks.iter().filter(|task| task.group.blank == puzzle.goal.blank()).find(is_goal);
        let leader =
            goal.or_else(|| tasks.iter().min_by_key(|task| task.best)).ok_or(Stop::Exhausted)?;
        if leader.best.0 >> SCORE_SHIFT < best.0 || goal.is_some() {
            best = (leader.best.0 >> SCORE_SHIFT, depth, leader.group.blank, leader.best.1);
        }
        let is_over = goal.is_some() || depth > best.1 + patience;
        let stats = &mut meter.stats;
        stats.max_frontier = stats.max_frontier.max(Some(next.len() as u64));
        stats.max_stored = stats.max_stored.max(Some((layer.len() + next.len()) as u64));
        if is_over {
            break;
        }
        std::mem::swap(&mut layer, &mut next);
    }
    Ok(trail.path(best.1, best.2, best.3))
}
