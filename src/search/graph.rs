//! The one loop of breadth-first, depth-first, uniform-cost, greedy and A* search.

use super::exits::Exits;
use super::frontier::{Frontier, Kind};
use super::reached::Reached;
use super::seen::Seen;
use super::tree::{Node, Tree};
use super::{Cost, Duplicates, Evaluator, Fate, GoalTest, Observer, Order, Score, Strategy, Ties};
use crate::budget::{Meter, Stop};
use crate::puzzle::{Move, Puzzle, State};

/// A search this small stays in the processor's cache.
const CACHED_NODES: usize = 8192;

#[derive(Clone, Copy, Debug)]
pub struct GraphSearch {
    pub strategy: Strategy,
    pub order: Order,
    /// With none, the search runs on until a limit or the observer ends it.
    pub goal_test: Option<GoalTest>,
    pub duplicates: Duplicates,
    /// Nodes this deep are tested but not expanded.
    pub depth_limit: Option<u32>,
}

/// The settings that the loop branches on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mode {
    frontier: Kind,
    is_greedy: bool,
    /// Whether [`Seen`] stands in for the reached table.
    has_bitset: bool,
    goal_test: Option<GoalTest>,
    duplicates: Duplicates,
    depth_limit: Option<u32>,
}

const BREADTH_FIRST: Mode = Mode {
    frontier: Kind::Queue,
    is_greedy: false,
    has_bitset: false,
    goal_test: Some(GoalTest::Pop),
    duplicates: Duplicates::Skip,
    depth_limit: None,
};
const BREADTH_FIRST_3X3: Mode = Mode { has_bitset: true, ..BREADTH_FIRST };
const A_STAR: Mode =
    Mode { frontier: Kind::Buckets(Ties::LowH), duplicates: Duplicates::Update, ..BREADTH_FIRST };

/// Searches from the puzzle's start and returns the moves to its goal.
pub fn graph_search<S: State, E: Evaluator, O: Observer>(
    puzzle: &Puzzle,
    settings: GraphSearch,
    evaluator: &E,
    observer: &mut O,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let GraphSearch { strategy, order, goal_test, duplicates, depth_limit } = settings;
    let frontier = Kind::new::<E::Cost>(strategy, puzzle.shape());
    let is_greedy = matches!(strategy, Strategy::LowestEstimate(_));
    let (state, blank) = (S::new(&puzzle.start), puzzle.start.blank());
    let is_common = state.is_packed() && E::Cost::IS_WHOLE;
    let has_bitset =
        puzzle.shape().cells() == Seen::CELLS && duplicates == Duplicates::Skip && !O::WATCHING;
    let mut search = Search {
        evaluator,
        observer,
        exits: &Exits::new(puzzle.shape(), order),
        goal: S::new(&puzzle.goal),
        tree: Tree::new(&state),
        reached: Reached::new(puzzle.shape()),
        seen: if has_bitset { Seen::with_room() } else { Seen::default() },
        frontier: Frontier::default(),
        state,
        max_frontier: 1,
        max_depth: 0,
    };
    // The loop is inlined at each call, so the default rules get copies with no tests of the rules.
    let moves = match (Mode { frontier, is_greedy, has_bitset, goal_test, duplicates, depth_limit })
    {
        BREADTH_FIRST if is_common => search.run(BREADTH_FIRST, blank, meter),
        BREADTH_FIRST_3X3 if is_common => search.run(BREADTH_FIRST_3X3, blank, meter),
        A_STAR if is_common => search.run(A_STAR, blank, meter),
        mode => search.run(mode, blank, meter),
    };
    meter.stats.max_frontier = Some(search.max_frontier as u64);
    meter.stats.max_stored = Some(search.tree.len() as u64);
    meter.stats.max_depth = Some(search.max_depth.into());
    moves
}

struct Search<'a, S, E: Evaluator, O> {
    evaluator: &'a E,
    observer: &'a mut O,
    exits: &'a Exits,
    goal: S,
    /// The state of the node at hand.
    state: S,
    tree: Tree<S, E::Cost>,
    /// The states that were added, or under `Duplicates::OnPop` those that were expanded.
    reached: Reached,
    seen: Seen,
    frontier: Frontier,
    max_frontier: usize,
    max_depth: u32,
}

impl<S: State, E: Evaluator, O: Observer> Search<'_, S, E, O> {
    #[inline(always)]
    fn run(&mut self, mode: Mode, blank: usize, meter: &mut Meter) -> Result<Vec<Move>, Stop> {
        let root = Node::root(E::Cost::ZERO, self.evaluator.estimate(&self.state)?, blank);
        let id = self.add(mode, root);
        self.observer.root(id, self.score(mode, &root), None);
        if mode.has_bitset {
            self.seen.insert(&self.state);
        } else if mode.duplicates != Duplicates::OnPop {
            self.close(id);
        }

        let mut room = 0;
        while let Some(id) = self.frontier.pop(mode.frontier) {
            self.look_ahead(mode, id);
            let node = self.tree[id];
            self.tree.load(id, &mut self.state);
            if !node.marked && mode.goal_test.is_some() && self.state == self.goal {
                self.observer.arrive(id);
                return Ok(self.tree.path(id));
            }
            if node.marked
                || mode.depth_limit.is_some_and(|limit| node.depth >= limit)
                || mode.duplicates == Duplicates::OnPop && !self.close(id)
            {
                self.observer.discard(id);
                continue;
            }
            if self.tree.len() > room {
                let other_bytes = self.tree.bytes() + self.frontier.bytes() + self.observer.bytes();
                self.reached.reserve(other_bytes, &meter.budget)?;
                room = self.tree.reserve(&self.state, meter.budget.memory)?;
            }
            meter.expand()?;
            self.observer.expand(id, self.score(mode, &node))?;
            if let Some(last) = self.expand(mode, id, node, &mut meter.stats.generated)? {
                return Ok([self.tree.path(id), vec![last]].concat());
            }
            self.max_frontier = self.max_frontier.max(self.frontier.len);
        }
        Err(Stop::Exhausted)
    }

    /// Makes the successors of the state at hand. Returns the move to the goal if the rule is to
    /// test there and one of them is it.
    #[inline(always)]
    fn expand(
        &mut self,
        mode: Mode,
        id: u32,
        parent: Node<E::Cost>,
        generated: &mut u64,
    ) -> Result<Option<Move>, Stop> {
        let checks_successors = matches!(mode.duplicates, Duplicates::Skip | Duplicates::Update);
        let blank = parent.blank as usize;
        let (legal, onward) = (self.exits.legal(blank), self.exits.onward(blank, parent.way));
        // The parent's parent is known to be reached by a cheaper path, so it is only counted.
        let (mut pending, unmade) = match mode.duplicates {
            Duplicates::Parent => (onward, 0),
            _ if checks_successors && !O::WATCHING => (onward, legal ^ onward),
            _ => (legal, 0),
        };
        while let Some(exit) = self.exits.take(&mut pending) {
            *generated += 1;
            let slide = self.state.slide(exit.from(blank), blank);
            if mode.has_bitset && !self.seen.insert(&self.state) {
                self.state.slide(blank, slide.from);
                continue;
            }
            let g = parent.g + self.evaluator.step_cost(slide.tile);
            let holds_state = |id| self.tree.holds(id, &self.state);
            let place = if checks_successors && !mode.has_bitset {
                Some(self.reached.find(self.state.hash(), holds_state))
            } else {
                None
            };
            let known = place.as_ref().and_then(|place| place.node);
            let fate = match known {
                Some(known) if mode.duplicates == Duplicates::Update && g < self.tree[known].g => {
                    Fate::Improved
                }
                Some(_) => Fate::Duplicate,
                None if mode.goal_test == Some(GoalTest::Generate) && self.state == self.goal => {
                    Fate::Goal
                }
                None => Fate::Added,
            };
            if fate != Fate::Duplicate || O::WATCHING {
                let h = match known {
                    Some(known) => self.tree[known].h,
                    None => self.evaluator.update(parent.h, &self.state, slide)?,
                };
                let (depth, blank, way) = (parent.depth + 1, slide.from as u16, Some(exit.way));
                let child = Node { g, h, parent: id, depth, blank, way, marked: false };
                let kept = if matches!(fate, Fate::Added | Fate::Improved) {
                    Some(self.add(mode, child))
                } else {
                    None
                };
                if let (Some(place), Some(kept)) = (place, kept) {
                    self.reached.set(place, kept);
                    if let Some(stale) = known {
                        self.tree[stale].marked = true;
                    }
                    // With f unchanged, the child is likely to be the next node popped.
                    if mode.frontier != Kind::Queue
                        && self.is_large()
                        && self.priority(mode, &child) <= self.priority(mode, &parent)
                    {
                        self.prefetch_successors(child);
                    }
                }
                self.observer.successor(id, exit.way, self.score(mode, &child), fate, kept);
                if fate == Fate::Goal {
                    *generated += u64::from(unmade & !self.exits.after(exit.way) != 0);
                    return Ok(Some(exit.way));
                }
            }
            self.state.slide(blank, slide.from);
        }
        *generated += u64::from(unmade != 0);
        Ok(None)
    }

    /// Puts a node for the state at hand on the frontier.
    #[inline(always)]
    fn add(&mut self, mode: Mode, node: Node<E::Cost>) -> u32 {
        let id = self.tree.push(node, &self.state);
        self.frontier.push(mode.frontier, id, self.priority(mode, &node), node.h);
        self.max_depth = self.max_depth.max(node.depth);
        id
    }

    /// Enters the state at hand in the reached table. False if it was there.
    fn close(&mut self, id: u32) -> bool {
        let place = self.reached.find(self.state.hash(), |id| self.tree.holds(id, &self.state));
        let is_new = place.node.is_none();
        if is_new {
            self.reached.set(place, id);
        }
        is_new
    }

    #[inline(always)]
    fn priority(&self, mode: Mode, node: &Node<E::Cost>) -> E::Cost {
        if mode.is_greedy { node.h } else { self.evaluator.total(node.g, node.h) }
    }

    #[inline(always)]
    fn score(&self, mode: Mode, node: &Node<E::Cost>) -> Score {
        Score::new(node.g, node.h, self.priority(mode, node))
    }

    /// Whether most of the time goes on waiting for memory, and states are cheap to copy.
    #[inline(always)]
    fn is_large(&self) -> bool {
        self.state.is_packed() && self.tree.len() > CACHED_NODES
    }

    /// Starts to fetch what later expansions need.
    #[inline(always)]
    fn look_ahead(&mut self, mode: Mode, popped: u32) {
        if !mode.has_bitset
            && self.is_large()
            && let Some([sooner, later]) = self.frontier.upcoming(mode.frontier, popped)
        {
            self.tree.prefetch(later);
            self.tree.load(sooner, &mut self.state);
            self.prefetch_successors(self.tree[sooner]);
        }
    }

    /// For the node whose state is at hand.
    #[inline(always)]
    fn prefetch_successors(&self, node: Node<E::Cost>) {
        let blank = node.blank as usize;
        let mut onward = self.exits.onward(blank, node.way);
        while let Some(exit) = self.exits.take(&mut onward) {
            let mut successor = self.state.clone();
            successor.slide(exit.from(blank), blank);
            self.reached.prefetch(successor.hash());
        }
    }
}
