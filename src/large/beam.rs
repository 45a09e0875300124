//! Beam search: breadth-first, keeping only the best boards of each layer.
//!
//! A layer is grouped by the blank's cell. Equal boards fall in one group, so each group drops its
//! duplicates alone, in a table small enough for the cache, and threads share nothing.

use std::ops::Range;

use super::score::{Key, SCORE_SHIFT, Scorer, Step};
use super::trail::{Trail, TrailWriter};
use crate::budget::{Budget, Meter, Pages, Stop};
use crate::puzzle::{Move, Puzzle, Shape};

pub const MAX_BEAM_CELLS: usize = 576;
const NO_MOVE: Key = Key::MAX;
/// Scores count from the start's, which is set in the middle of their range.
const START_KEY: Key = 1 << 63;
/// A wider layer is cut at a threshold that comes from a sample of about this many nodes.
const SAMPLE: usize = 2048;
const PARALLEL_WIDTH: usize = 4000;

/// A home, in the narrowest type that holds it.
trait Home: bytemuck::Pod + Into<usize> + TryFrom<u16> + Send + Sync {}
impl Home for u8 {}
impl Home for u16 {}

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

/// The nodes of a layer whose blank is on one cell.
#[derive(Clone)]
struct Group {
    blank: usize,
    nodes: Range<usize>,
}

struct Layer<T> {
    homes: Pages<T>,
    /// For each move, the key of each node's successor.
    keys: [Pages<Key>; 4],
    groups: Vec<Group>,
}

/// The work of making one group of the next layer.
struct Task<'a, T> {
    group: &'a mut Group,
    homes: &'a mut [T],
    keys: [&'a mut [Key]; 4],
    trail: TrailWriter,
    /// The lowest key, and its node's place in the group.
    best: (Key, usize),
}

impl<T: Home> Layer<T> {
    fn new(capacity: usize, cells: usize) -> Result<Self, Stop> {
        let keys = || Pages::zeroed(capacity);
        Ok(Layer {
            homes: Pages::zeroed(capacity * cells)?,
            keys: [keys()?, keys()?, keys()?, keys()?],
            groups: Vec::new(),
        })
    }

    fn len(&self) -> usize {
        self.groups.iter().map(|group| group.nodes.len()).sum()
    }

    /// The key up to which about `width` successors lie: exactly, in a narrow layer.
    fn threshold(&self, width: usize, sample: &mut Vec<Key>) -> Key {
        let stride = self.len().div_ceil(SAMPLE);
        sample.clear();
        let mut skip = 0;
        for group in &self.groups {
            for node in group.nodes.clone().skip(skip).step_by(stride) {
                sample
                    .extend(self.keys.iter().map(|keys| keys[node]).filter(|&key| key != NO_MOVE));
            }
            skip = (skip + stride - group.nodes.len() % stride) % stride;
        }
        // A margin for the sample's error, so that the next layer seldom has to be cut short.
        let wanted = if stride == 1 { width } else { (width - width / 20) / stride }.max(1);
        if wanted >= sample.len() { NO_MOVE - 1 } else { *sample.select_nth_unstable(wanted - 1).1 }
    }

    /// The nodes whose blank comes to a cell by each move.
    fn sources(&self, scorer: &Scorer, blank: usize) -> impl Iterator<Item = (Move, &Group)> {
        let shape = scorer.shape;
        Move::ALL.into_iter().filter_map(move |way| {
            let earlier = shape.neighbor(blank, way.reverse())?;
            let index = self.groups.binary_search_by_key(&earlier, |group| group.blank).ok()?;
            Some((way, &self.groups[index]))
        })
    }

    /// The groups of the next layer, each with room for its successors up to the threshold.
    fn plan(
        &self,
        scorer: &Scorer,
        threshold: Key,
        capacity: usize,
        budget: &Budget,
    ) -> Result<Vec<Group>, Stop> {
        let reachable = self.groups.iter().flat_map(|group| scorer.shape.neighbors(group.blank));
        let mut groups: Vec<_> = reachable.map(|(_, blank)| Group { blank, nodes: 0..0 }).collect();
        groups.sort_unstable_by_key(|group| group.blank);
        groups.dedup_by_key(|group| group.blank);
        budget.share(groups.iter_mut(), |group| {
            for (way, source) in self.sources(scorer, group.blank) {
                let keys = &self.keys[way as usize][source.nodes.clone()];
                group.nodes.end += keys.iter().filter(|&&key| key <= threshold).count();
            }
            Ok(())
        })?;
        let mut end = 0;
        for group in &mut groups {
            group.nodes = end..capacity.min(end + group.nodes.len());
            end = group.nodes.end;
        }
        groups.retain(|group| !group.nodes.is_empty());
        Ok(groups)
    }

    fn tasks(&mut self, cells: usize) -> Vec<Task<'_, T>> {
        let (mut homes, mut keys) =
            (&mut *self.homes, self.keys.each_mut().map(|keys| &mut **keys));
        let tasks = self.groups.iter_mut().map(|group| {
            let len = group.nodes.len();
            Task {
                group,
                homes: homes.split_off_mut(..len * cells).expect("within the capacity"),
                keys: keys
                    .each_mut()
                    .map(|keys| keys.split_off_mut(..len).expect("within the capacity")),
                trail: TrailWriter::with_capacity(len),
                best: (NO_MOVE, 0),
            }
        });
        tasks.collect()
    }

    fn fill(
        &self,
        task: &mut Task<T>,
        scorer: &Scorer,
        threshold: Key,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (cells, blank, room) = (scorer.shape.cells(), task.group.blank, task.group.nodes.len());
        let steps = Move::ALL.map(|way| scorer.step(blank, way));
        let mut seen = vec![0u32; (room + room / 2 + 1).next_power_of_two()];
        let mut chosen = [0; 1024];
        let mut len = 0;
        for (way, source) in self.sources(scorer, blank) {
            let keys = &self.keys[way as usize][source.nodes.clone()];
            task.trail.begin(way);
            for (first, chunk) in (0..).step_by(chosen.len()).zip(keys.chunks(chosen.len())) {
                if first % (1 << 16) == chosen.len() {
                    budget.check()?;
                }
                let mut count = 0;
                for (parent, &key) in (first..).zip(chunk) {
                    chosen[count % chosen.len()] = parent;
                    count += usize::from(key <= threshold);
                }
                for &parent in &chosen[..count] {
                    let key = keys[parent];
                    if len == room || !insert(&mut seen, key) {
                        continue;
                    }
                    let earlier = &self.homes[(source.nodes.start + parent) * cells..][..cells];
                    let homes = &mut task.homes[len * cells..][..cells];
                    homes.copy_from_slice(earlier);
                    (homes[blank], homes[source.blank]) = (earlier[source.blank], earlier[blank]);
                    for next in Move::ALL {
                        task.keys[next as usize][len] = match &steps[next as usize] {
                            Some(step) if next != way.reverse() => {
                                key.wrapping_add(step.gain(homes))
                            }
                            _ => NO_MOVE,
                        };
                    }
                    task.trail.push(parent);
                    task.best = task.best.min((key, len));
                    len += 1;
                }
            }
        }
        task.group.nodes.end = task.group.nodes.start + len;
        Ok(())
    }
}

/// Adds a key's fingerprint to an open-addressing set. False if it was there.
#[inline(always)]
fn insert(seen: &mut [u32], key: Key) -> bool {
    let (mask, mixed) = (seen.len() - 1, key.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let (mut slot, fingerprint) = ((mixed >> 36) as usize & mask, mixed as u32 | 1);
    while seen[slot] != 0 {
        if seen[slot] == fingerprint {
            return false;
        }
        slot = (slot + 1) & mask;
    }
    seen[slot] = fingerprint;
    true
}

fn search<T: Home>(
    puzzle: &Puzzle,
    width: &mut Width,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let (shape, cells) = (puzzle.shape(), puzzle.shape().cells());
    let scorer = Scorer::new(shape, puzzle.goal.blank());
    let (mut layer, mut next) =
        (Layer::<T>::new(width.most, cells)?, Layer::<T>::new(width.most, cells)?);
    let start: Vec<T> = puzzle.homes().iter().filter_map(|&home| home.try_into().ok()).collect();
    let blank = puzzle.start.blank();
    layer.homes[..cells].copy_from_slice(&start);
    layer.groups.push(Group { blank, nodes: 0..1 });
    for way in Move::ALL {
        let key = |step: Step| START_KEY.wrapping_add(step.gain(&start));
        layer.keys[way as usize][0] = scorer.step(blank, way).map_or(NO_MOVE, key);
    }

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
        let threshold = layer.threshold(wanted, &mut sample);
        next.groups = layer.plan(&scorer, threshold, width.most, &budget)?;
        widest = widest.max(next.groups.last().map_or(0, |group| group.nodes.end));
        budget.check()?;
        budget.check_memory(widest * bytes_per_width(cells, 0) + trail.bytes())?;
        let successors = |group: &Group| {
            group.nodes.len() * (shape.neighbors(group.blank).count() - usize::from(depth > 1))
        };
        meter.stats.generated += layer.groups.iter().map(successors).sum::<usize>() as u64;

        let mut tasks = next.tasks(cells);
        let mut largest_first: Vec<_> = tasks.iter_mut().collect();
        largest_first.sort_by_key(|task| std::cmp::Reverse(task.group.nodes.len()));
        budget.share(largest_first.into_iter(), |task| {
            layer.fill(task, &scorer, threshold, &budget)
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
