//! The one loop of breadth-first, depth-first, uniform-cost, greedy and A* search.

use super::exits::Exits;
use super::frontier::Frontier;
use super::reached::Reached;
use super::tree::{Node, Tree};
use super::{Cost, Duplicates, Evaluator, Fate, GoalTest, Observer, Order, Score, Strategy};
use crate::budget::{Meter, Stop};
use crate::puzzle::{Move, Puzzle, State};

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

/// Searches from the puzzle's start and returns the moves to its goal.
pub fn graph_search<S: State, E: Evaluator, O: Observer>(
    puzzle: &Puzzle,
    settings: GraphSearch,
    evaluator: &E,
    observer: &mut O,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let state = S::new(&puzzle.start);
    let mut search = Search {
        settings,
        evaluator,
        observer,
        exits: &Exits::new(puzzle.shape(), settings.order),
        goal: S::new(&puzzle.goal),
        tree: Tree::new(&state),
        reached: Reached::new(),
        frontier: Frontier::new(settings.strategy),
        state,
        max_frontier: 1,
        max_depth: 0,
    };
    let moves = search.run(puzzle.start.blank(), meter);
    meter.stats.max_frontier = Some(search.max_frontier as u64);
    meter.stats.max_stored = Some(search.tree.nodes.len() as u64);
    meter.stats.max_depth = Some(search.max_depth.into());
    moves
}

struct Search<'a, S, E: Evaluator, O> {
    settings: GraphSearch,
    evaluator: &'a E,
    observer: &'a mut O,
    exits: &'a Exits,
    goal: S,
    /// The state of the node at hand.
    state: S,
    tree: Tree<S, E::Cost>,
    /// The states that were added, or under `Duplicates::OnPop` those that were expanded.
    reached: Reached,
    frontier: Frontier,
    max_frontier: usize,
    max_depth: u32,
}

impl<S: State, E: Evaluator, O: Observer> Search<'_, S, E, O> {
    fn run(&mut self, blank: usize, meter: &mut Meter) -> Result<Vec<Move>, Stop> {
        let GraphSearch { goal_test, duplicates, depth_limit, .. } = self.settings;
        let root = Node::root(E::Cost::ZERO, self.evaluator.estimate(&self.state)?, blank);
        self.tree.reserve(&self.state, meter.budget.memory)?;
        let id = self.add(root);
        self.observer.root(id, self.score(&root), None);
        if duplicates != Duplicates::OnPop {
            self.reached.set(self.reached.find(self.state.hash(), |_| false), id);
        }

        while let Some(id) = self.frontier.pop() {
            let node = self.tree.nodes[id as usize];
            self.tree.load(id, &mut self.state);
            if !node.marked && goal_test.is_some() && self.state == self.goal {
                self.observer.arrive(id);
                return Ok(self.tree.path(id));
            }
            if node.marked
                || depth_limit.is_some_and(|limit| node.depth >= limit)
                || duplicates == Duplicates::OnPop && !self.close(id)
            {
                self.observer.discard(id);
                continue;
            }
            let other_bytes = self.tree.bytes() + self.frontier.bytes() + self.observer.bytes();
            self.reached.reserve(other_bytes, &meter.budget)?;
            self.tree.reserve(&self.state, meter.budget.memory)?;
            meter.expand()?;
            self.observer.expand(id, self.score(&node))?;
            if let Some(last) = self.expand(id, node, &mut meter.stats.generated)? {
                return Ok([self.tree.path(id), vec![last]].concat());
            }
            self.max_frontier = self.max_frontier.max(self.frontier.len());
        }
        Err(Stop::Exhausted)
    }

    /// Notes that the state at hand is being expanded. False if it was expanded before.
    fn close(&mut self, id: u32) -> bool {
        let place = self.reached.find(self.state.hash(), |id| self.tree.holds(id, &self.state));
        let is_new = place.node.is_none();
        if is_new {
            self.reached.set(place, id);
        }
        is_new
    }

    /// Makes the successors of the state at hand. Returns the move to the goal if the rule is to
    /// test there and one of them is it.
    #[inline]
    fn expand(
        &mut self,
        id: u32,
        parent: Node<E::Cost>,
        generated: &mut u64,
    ) -> Result<Option<Move>, Stop> {
        let GraphSearch { goal_test, duplicates, .. } = self.settings;
        let checks_successors = matches!(duplicates, Duplicates::Skip | Duplicates::Update);
        let blank = parent.blank as usize;
        for exit in self.exits.all(blank) {
            self.state.slide(exit.from(blank), blank);
            self.reached.prefetch(self.state.hash());
            self.state.slide(blank, exit.from(blank));
        }
        for exit in self.exits.all(blank) {
            let goes_back = parent.way == Some(exit.way.reverse());
            if goes_back && duplicates == Duplicates::Parent {
                continue;
            }
            *generated += 1;
            // The parent's parent is known to be reached, by a cheaper path.
            if goes_back && checks_successors && !O::WATCHING {
                continue;
            }
            let slide = self.state.slide(exit.from(blank), blank);
            let g = parent.g + self.evaluator.step_cost(slide.tile);
            let place = checks_successors.then(|| {
                self.reached.find(self.state.hash(), |id| self.tree.holds(id, &self.state))
            });
            let known = place.as_ref().and_then(|place| place.node);
            let fate = match known.map(|id| &self.tree.nodes[id as usize]) {
                Some(known) if duplicates == Duplicates::Update && g < known.g => Fate::Improved,
                Some(_) => Fate::Duplicate,
                None if goal_test == Some(GoalTest::Generate) && self.state == self.goal => {
                    Fate::Goal
                }
                None => Fate::Added,
            };
            if fate != Fate::Duplicate || O::WATCHING {
                let h = match known {
                    Some(known) => self.tree.nodes[known as usize].h,
                    None => self.evaluator.update(parent.h, &self.state, slide)?,
                };
                let (depth, blank, way) = (parent.depth + 1, slide.from as u16, Some(exit.way));
                let child = Node { g, h, parent: id, depth, blank, way, marked: false };
                let kept = matches!(fate, Fate::Added | Fate::Improved).then(|| self.add(child));
                if let (Some(place), Some(kept)) = (place, kept) {
                    self.reached.set(place, kept);
                    if let Some(stale) = known {
                        self.tree.nodes[stale as usize].marked = true;
                    }
                }
                self.observer.successor(id, exit.way, self.score(&child), fate, kept);
                if fate == Fate::Goal {
                    return Ok(Some(exit.way));
                }
            }
            self.state.slide(blank, slide.from);
        }
        Ok(None)
    }

    /// Puts a node for the state at hand on the frontier.
    #[inline]
    fn add(&mut self, node: Node<E::Cost>) -> u32 {
        let id = self.tree.push(node, &self.state);
        self.frontier.push(id, self.priority(&node), node.h);
        self.max_depth = self.max_depth.max(node.depth);
        id
    }

    #[inline]
    fn priority(&self, node: &Node<E::Cost>) -> E::Cost {
        match self.settings.strategy {
            Strategy::LowestEstimate(_) => node.h,
            _ => self.evaluator.total(node.g, node.h),
        }
    }

    #[inline]
    fn score(&self, node: &Node<E::Cost>) -> Score {
        Score::new(node.g, node.h, self.priority(node))
    }
}
