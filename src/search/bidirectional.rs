//! Bidirectional breadth-first search.
//!
//! Each round expands one whole layer. While the two sides have not met, no path is as short as
//! the sum of their depths; a meeting in the next layer is one move longer, so it is a shortest.

use std::ops::Range;

use super::exits::Exits;
use super::reached::Reached;
use super::tree::{Node, Tree};
use super::{Fate, Observer, Order, Score};
use crate::budget::{Meter, Stop};
use crate::puzzle::{Move, Puzzle, State};

pub fn bidirectional_search<S: State>(
    puzzle: &Puzzle,
    order: Order,
    observer: &mut impl Observer,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let mut state = S::new(&puzzle.start);
    let mut tree = Tree::new(&state);
    let moves = search(puzzle, order, &mut state, &mut tree, observer, meter);
    meter.stats.max_stored = Some(tree.len() as u64);
    moves
}

fn score(depth: u32) -> Score {
    Score::new(depth, 0, depth)
}

/// Both sides share the tree, in which the goal's nodes are marked, and the reached table.
fn search<S: State>(
    puzzle: &Puzzle,
    order: Order,
    state: &mut S,
    tree: &mut Tree<S, ()>,
    observer: &mut impl Observer,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let exits = Exits::new(puzzle.shape(), order);
    let mut reached = Reached::new(puzzle.shape());
    tree.reserve(state, meter.budget.memory)?;
    meter.stats.max_depth = Some(0);
    for (board, marked) in [(&puzzle.start, false), (&puzzle.goal, true)] {
        let root = S::new(board);
        let id = tree.push(Node { marked, ..Node::root((), (), board.blank()) }, &root);
        reached.set(reached.find(root.hash(), |_| false), id);
        observer.root(id, score(0), None);
        meter.stats.generated = tree.len() as u64;
        meter.stats.max_frontier = Some(meter.stats.generated);
        if puzzle.start == puzzle.goal {
            observer.arrive(id);
            return Ok(Vec::new());
        }
    }

    let mut layers: [Range<u32>; 2] = [0..1, 1..2];
    let mut meeting = None;
    let (near, way, far) = loop {
        let side = usize::from(layers[1].len() < layers[0].len());
        let next_layer = tree.len() as u32;
        while let Some(id) = layers[side].next() {
            let parent = tree[id];
            let (blank, depth) = (parent.blank as usize, parent.depth + 1);
            reached.reserve(tree.bytes() + observer.bytes(), &meter.budget)?;
            tree.reserve(state, meter.budget.memory)?;
            meter.expand()?;
            observer.expand(id, score(parent.depth))?;
            tree.load(id, state);
            for exit in exits.all(blank) {
                meter.stats.generated += 1;
                let slide = state.slide(exit.from(blank), blank);
                let place = reached.find(state.hash(), |id| tree.holds(id, state));
                let (fate, kept) = match place.node {
                    Some(known) if tree[known].marked == parent.marked => (Fate::Duplicate, None),
                    Some(known) => {
                        meeting = meeting.or(Some((id, exit.way, known)));
                        (Fate::Meeting, None)
                    }
                    None => {
                        let (blank, way) = (slide.from as u16, Some(exit.way));
                        let child =
                            tree.push(Node { parent: id, depth, blank, way, ..parent }, state);
                        reached.set(place, child);
                        meter.stats.max_depth = meter.stats.max_depth.max(Some(depth.into()));
                        (Fate::Added, Some(child))
                    }
                };
                observer.successor(id, exit.way, score(depth), fate, kept);
                state.slide(blank, slide.from);
            }
            let frontier = layers[0].len() + layers[1].len() + tree.len() - next_layer as usize;
            meter.stats.max_frontier = meter.stats.max_frontier.max(Some(frontier as u64));
        }
        layers[side] = next_layer..tree.len() as u32;
        match meeting {
            Some(meeting) => break meeting,
            None if layers[side].is_empty() => return Err(Stop::Exhausted),
            None => {}
        }
    };

    observer.arrive(far);
    let mut moves = tree.path(near);
    moves.push(way);
    moves.extend(Move::undo(&tree.path(far)));
    Ok(if tree[near].marked { Move::undo(&moves).collect() } else { moves })
}
