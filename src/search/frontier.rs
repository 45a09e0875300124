//! The frontiers of the graph search, which hold the numbers of nodes.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use super::{Cost, Ties};

/// Which node leaves the frontier next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Oldest,
    /// The first successor of the latest expansion.
    Newest,
    LowestTotal(Ties),
    LowestEstimate(Ties),
}

/// Every node is pushed once, in the order of the numbers.
pub enum Frontier {
    Queue(Range<u32>),
    /// The successors of the expansion under way lie above `settled`, still to be reversed.
    Stack {
        nodes: Vec<u32>,
        settled: usize,
    },
    Buckets(Buckets),
}

/// A linked list of nodes for each priority. Few priorities occur, so this beats a binary heap.
pub struct Buckets {
    ends: BTreeMap<u128, (u32, u32)>,
    next: Vec<u32>,
    ties: Ties,
    len: usize,
}

impl Buckets {
    #[inline]
    fn push<C: Cost>(&mut self, node: u32, f: C, h: C) {
        let tie = if self.ties == Ties::LowH { h.key() } else { 0 };
        self.next.push(node);
        self.len += 1;
        match self.ends.entry(u128::from(f.key()) << 64 | u128::from(tie)) {
            Entry::Vacant(entry) => _ = entry.insert((node, node)),
            Entry::Occupied(entry) => match entry.into_mut() {
                (first, _) if self.ties == Ties::Lifo => {
                    self.next[node as usize] = std::mem::replace(first, node);
                }
                (_, last) => self.next[std::mem::replace(last, node) as usize] = node,
            },
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        let mut entry = self.ends.first_entry()?;
        let (first, last) = *entry.get();
        if first == last {
            entry.remove();
        } else {
            entry.get_mut().0 = self.next[first as usize];
        }
        self.len -= 1;
        Some(first)
    }
}

impl Frontier {
    pub fn new(strategy: Strategy) -> Frontier {
        match strategy {
            Strategy::Oldest => Frontier::Queue(0..0),
            Strategy::Newest => Frontier::Stack { nodes: Vec::new(), settled: 0 },
            Strategy::LowestTotal(ties) | Strategy::LowestEstimate(ties) => {
                Frontier::Buckets(Buckets { ends: BTreeMap::new(), next: Vec::new(), ties, len: 0 })
            }
        }
    }

    #[inline]
    pub fn push<C: Cost>(&mut self, node: u32, f: C, h: C) {
        match self {
            Frontier::Queue(nodes) => nodes.end = node + 1,
            Frontier::Stack { nodes, .. } => nodes.push(node),
            Frontier::Buckets(buckets) => buckets.push(node, f, h),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        match self {
            Frontier::Queue(nodes) => nodes.next(),
            Frontier::Stack { nodes, settled } => {
                nodes[*settled..].reverse();
                let node = nodes.pop();
                *settled = nodes.len();
                node
            }
            Frontier::Buckets(buckets) => buckets.pop(),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Frontier::Queue(nodes) => nodes.len(),
            Frontier::Stack { nodes, .. } => nodes.len(),
            Frontier::Buckets(buckets) => buckets.len,
        }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        match self {
            Frontier::Queue(_) => 0,
            Frontier::Stack { nodes, .. } => size_of_val(&**nodes),
            Frontier::Buckets(buckets) => size_of_val(&*buckets.next) + buckets.ends.len() * 56,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_strategy_pops_in_its_order() {
        let popped = |strategy| {
            let mut frontier = Frontier::new(strategy);
            for (node, (f, h)) in (0..).zip([(5u32, 3), (4, 4), (5, 1), (5, 3)]) {
                frontier.push(node, f, h);
            }
            assert_eq!(frontier.len(), 4);
            std::iter::from_fn(|| frontier.pop()).collect::<Vec<_>>()
        };
        assert_eq!(popped(Strategy::Oldest), [0, 1, 2, 3]);
        assert_eq!(popped(Strategy::Newest), [0, 1, 2, 3]);
        assert_eq!(popped(Strategy::LowestTotal(Ties::LowH)), [1, 2, 0, 3]);
        assert_eq!(popped(Strategy::LowestTotal(Ties::Fifo)), [1, 0, 2, 3]);
        assert_eq!(popped(Strategy::LowestTotal(Ties::Lifo)), [1, 3, 2, 0]);
    }
}
