//! The observer that records a search, node by node.

use super::{Fate, Observer, Score};
use crate::budget::Stop;
use crate::puzzle::Move;

/// Enough for any graph search of a 3x3 board that expands no state twice.
const MAX_NODES: usize = 500_000;
const NONE: u32 = u32::MAX;

struct TracedNode {
    score: Score,
    parent: u32,
    depth: u32,
    tree: u32,
    /// How many expansions had begun when the node was made, expanded and discarded.
    made: u32,
    expanded: u32,
    discarded: u32,
    way: Move,
    fate: Fate,
}

/// Every node that a search made, in order, up to a cap.
pub struct Trace {
    nodes: Vec<TracedNode>,
    /// The index in `nodes` of each node that the search has numbered.
    indexes: Vec<u32>,
    capacity: usize,
    /// The index of the node of each expansion.
    pub steps: Vec<u32>,
    /// The bound of each search tree, if it has one.
    pub bounds: Vec<Option<f64>>,
    /// The nodes at which the path ends: one, or one a side.
    pub ends: Vec<u32>,
    pub truncated: bool,
}

impl Trace {
    /// A trace that takes a small part of the memory limit.
    pub fn new(memory_limit: usize) -> Trace {
        Trace {
            nodes: Vec::new(),
            indexes: Vec::new(),
            capacity: MAX_NODES.min(memory_limit / 8 / size_of::<TracedNode>()),
            steps: Vec::new(),
            bounds: Vec::new(),
            ends: Vec::new(),
            truncated: false,
        }
    }

    /// The nodes as little-endian records: g, h and f as doubles; parent, depth, tree, made,
    /// expanded and discarded as 32-bit integers, -1 for none; the move and the fate as bytes.
    pub fn records(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for node in &self.nodes {
            let Score { g, h, f } = node.score;
            let numbers =
                [node.parent, node.depth, node.tree, node.made, node.expanded, node.discarded];
            bytes.extend([g, h, f].map(f64::to_le_bytes).as_flattened());
            bytes.extend(numbers.map(u32::to_le_bytes).as_flattened());
            bytes.extend([node.way as u8, node.fate as u8]);
        }
        bytes
    }

    fn record(&mut self, parent: u32, way: Move, score: Score, fate: Fate, number: Option<u32>) {
        let index = self.nodes.len() as u32;
        let (depth, tree) = match self.nodes.get(parent as usize) {
            Some(parent) => (parent.depth + 1, parent.tree),
            None => (0, self.bounds.len() as u32 - 1),
        };
        let made = self.steps.len() as u32;
        let (expanded, discarded) = (NONE, NONE);
        self.nodes.push(TracedNode {
            score,
            parent,
            depth,
            tree,
            made,
            expanded,
            discarded,
            way,
            fate,
        });
        if let Some(number) = number {
            self.indexes.resize(self.indexes.len().max(number as usize + 1), NONE);
            self.indexes[number as usize] = index;
        }
        if matches!(fate, Fate::Goal | Fate::Meeting) && self.ends.is_empty() {
            self.ends.push(index);
        }
    }
}

impl Observer for Trace {
    fn root(&mut self, node: u32, score: Score, bound: Option<f64>) {
        if !self.truncated {
            self.bounds.push(bound);
            self.record(NONE, Move::Up, score, Fate::Added, Some(node));
        }
    }

    fn expand(&mut self, node: u32, _score: Score) -> Result<(), Stop> {
        self.truncated |= self.nodes.len() >= self.capacity;
        if !self.truncated {
            let index = self.indexes[node as usize];
            self.steps.push(index);
            self.nodes[index as usize].expanded = self.steps.len() as u32;
        }
        Ok(())
    }

    fn successor(&mut self, parent: u32, way: Move, score: Score, fate: Fate, node: Option<u32>) {
        if !self.truncated {
            self.record(self.indexes[parent as usize], way, score, fate, node);
        }
    }

    fn discard(&mut self, node: u32) {
        if !self.truncated {
            self.nodes[self.indexes[node as usize] as usize].discarded = self.steps.len() as u32;
        }
    }

    fn arrive(&mut self, node: u32) {
        if !self.truncated {
            self.ends.push(self.indexes[node as usize]);
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.indexes) + size_of_val(&*self.steps)
    }
}
