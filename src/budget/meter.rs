use std::time::{Duration, Instant};

use super::{Budget, Stop};

/// The counts of one search. A field is `None` where the algorithm has no such thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats {
    pub expanded: u64,
    pub generated: u64,
    pub max_frontier: Option<u64>,
    pub max_stored: Option<u64>,
    pub max_depth: Option<u64>,
}

impl Stats {
    /// The b* for which generated = 1 + b* + ... + b*^length, found by bisection.
    pub fn branching_factor(&self, length: usize) -> Option<f64> {
        if length == 0 || self.generated <= length as u64 {
            return None;
        }
        let (generated, levels) = (self.generated as f64, length as f64 + 1.0);
        let (mut low, mut high) = (1.0, generated);
        for _ in 0..200 {
            let middle: f64 = (low + high) / 2.0;
            let tree = (levels * middle.ln()).exp_m1() / (middle - 1.0);
            if tree <= generated { low = middle } else { high = middle }
        }
        Some(low)
    }
}

/// Counts a search's expansions, and looks at its budget about once a millisecond.
pub struct Meter<'a> {
    pub budget: Budget<'a>,
    pub stats: Stats,
    next_check: u64,
    stride: u64,
    last_check: Option<Instant>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        let stats = Stats { generated: 1, ..Stats::default() };
        Meter { budget, stats, next_check: 0, stride: 1, last_check: None }
    }

    /// Counts an expansion that is about to happen, unless a limit forbids it.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Stop> {
        if self.stats.expanded >= self.next_check {
            self.check()?;
        }
        self.stats.expanded += 1;
        Ok(())
    }

    /// Counts many expansions that are about to happen, unless a limit forbids one of them.
    #[inline]
    pub fn expand_many(&mut self, count: usize) -> Result<(), Stop> {
        if self.stats.expanded + count as u64 > self.next_check {
            self.check()?;
            if count as u64 > self.nodes_left() {
                return Err(Stop::Nodes);
            }
        }
        self.stats.expanded += count as u64;
        Ok(())
    }

    pub fn nodes_left(&self) -> u64 {
        self.budget.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(self.stats.expanded))
    }

    /// Runs a part of the work that may expand only so many nodes. Only its counts of expanded and
    /// generated nodes are kept.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Meter<'a>) -> T) -> T {
        let nodes = Some(nodes.min(self.nodes_left()));
        let mut part = Meter::new(Budget { nodes, ..self.budget });
        let result = work(&mut part);
        self.add(&part.stats);
        result
    }

    /// Adds the nodes of a search that began at a node already counted.
    pub fn add(&mut self, part: &Stats) {
        self.stats.expanded += part.expanded;
        self.stats.generated += part.generated - 1;
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        if self.nodes_left() == 0 {
            return Err(Stop::Nodes);
        }
        self.budget.check()?;
        // An expansion takes from nanoseconds to, with a user's heuristic, any time at all.
        let now = Instant::now();
        let quick = self.last_check.is_none_or(|last| now - last < Duration::from_millis(1));
        self.stride = if quick { (self.stride * 4).min(4096) } else { self.stride.div_ceil(8) };
        self.last_check = Some(now);
        self.next_check = self.stats.expanded + self.stride.min(self.nodes_left());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_node_limit_is_exact() {
        for limit in [0, 1, 5, 10_000] {
            let mut meter = Meter::new(Budget { nodes: Some(limit), ..Budget::default() });
            while meter.expand().is_ok() {}
            assert_eq!((meter.stats.expanded, meter.expand()), (limit, Err(Stop::Nodes)));
        }
    }

    #[test]
    fn branching_factor_inverts_the_size_of_a_tree() {
        let factor =
            |generated, length| Stats { generated, ..Stats::default() }.branching_factor(length);
        assert!((factor(1 + 3 + 9 + 27, 3).unwrap() - 3.0).abs() < 1e-9);
        assert!((factor(60_001, 60_000).unwrap() - 1.0).abs() < 1e-9);
        assert_eq!(factor(1, 0), None);
    }
}
