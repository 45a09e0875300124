//! What the beam prefers: an estimate of effort that is not admissible, but ranks boards well.
//!
//! It adds up each tile's squared distance from home, the pairs of tiles in linear conflict, and a
//! term for each pair of neighbours by the ways that the two want to go. The weights were fitted by
//! logistic regression, to tell the boards on a beam's final path from the others in their layers,
//! and then tuned for length, all on seeded boards.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::puzzle::{Move, Shape};

/// A score in the high bits and a hash in the low ones. Both are sums, so a move adds to a key.
/// Two boards with one key are taken to be the same, which at worst loses one of them.
pub type Key = u64;
pub const SCORE_SHIFT: u32 = 36;

const CONFLICT: Key = 50;

/// For two tiles side by side, by whether the left one and then the right one wants to go left, to
/// stay in its column or to go right. Tiles that must pass each other cost the most.
type Friction = [[i8; 3]; 3];
const NEITHER_LEAVES_ROW: Friction = [[-3, 2, 2], [23, 0, 2], [58, 23, -3]];
const LEFT_LEAVES_ROW: Friction = [[4, 1, 2], [11, 2, 0], [37, 33, 14]];
const BOTH_LEAVE_TOGETHER: Friction = [[11, 5, 4], [18, 14, 5], [31, 18, 11]];
const BOTH_LEAVE_APART: Friction = [[10, 2, 0], [21, 2, 2], [36, 21, 10]];

/// The ways that a tile wants to go, as three times the vertical plus the sideways: each is 0 for
/// up or left, 1 for neither and 2 for down or right.
type Heading = u8;
const BLANK_HEADING: Heading = 9;

/// `first` and `second` are each a tile's heading across their line and along it.
fn friction(first: [usize; 2], second: [usize; 2]) -> i8 {
    match (first[0], second[0]) {
        (1, 1) => NEITHER_LEAVES_ROW[first[1]][second[1]],
        (_, 1) => LEFT_LEAVES_ROW[first[1]][second[1]],
        (1, _) => LEFT_LEAVES_ROW[2 - second[1]][2 - first[1]],
        (one, other) if one == other => BOTH_LEAVE_TOGETHER[first[1]][second[1]],
        _ => BOTH_LEAVE_APART[first[1]][second[1]],
    }
}

/// The effort of a tile's way home along one axis. It grows as the square of the distance, but more
/// gently on a long axis, and a home on the edge is harder to reach.
fn journey(at: usize, home: usize, len: usize) -> f64 {
    if at == home {
        return 0.0;
    }
    let steps = at.abs_diff(home) as f64;
    let edge = if home == 0 || home == len - 1 { 10.0 + 5.0 * steps.min(3.0) } else { 0.0 };
    (10.0 * steps * steps + 2.0 * steps - 5.0) * (7.0 / len as f64).min(1.0) + edge
}

pub struct Scorer {
    shape: Shape,
    goal_blank: usize,
    /// By cell and then by home. A share is a tile's own part of the key.
    shares: Vec<Key>,
    headings: Vec<Heading>,
    /// For each axis, by home: the line that it is on, times 256, plus its place along that line.
    lines: [Vec<u16>; 2],
    /// By the side that the neighbour is on, and 16 times its heading plus the tile's own.
    frictions: [[i8; 256]; 4],
}

impl Scorer {
    pub fn new(shape: Shape, goal_blank: usize) -> Scorer {
        let cells = shape.cells();
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let (mut shares, mut headings) = (Vec::new(), Vec::new());
        let heading = |at: usize, home: usize| (home.cmp(&at) as i8 + 1) as Heading;
        let farthest =
            (0..cells).map(|cell| shape.steps_between(cell, goal_blank)).max().unwrap_or(1);
        // Tiles that belong far from the blank should come home first.
        let urgency =
            |home| 0.85 + 0.3 * shape.steps_between(home, goal_blank) as f64 / farthest as f64;
        let places: Vec<_> = (0..cells).map(|cell| (shape.locate(cell), urgency(cell))).collect();
        for &((row, column), _) in &places {
            for (home, &((home_row, home_column), urgency)) in places.iter().enumerate() {
                let effort = journey(row, home_row, shape.rows())
                    + journey(column, home_column, shape.columns());
                let score = if home == goal_blank { 0 } else { (effort * urgency).round() as Key };
                let hash = random.next_u64() % ((1 << SCORE_SHIFT) / cells as u64);
                shares.push((score << SCORE_SHIFT) + hash);
                headings.push(if home == goal_blank {
                    BLANK_HEADING
                } else {
                    3 * heading(row, home_row) + heading(column, home_column)
                });
            }
        }

        shares.extend([0; HOMES]);
        headings.extend([0; HOMES]);

        let mut frictions = [[0; 256]; 4];
        for side in Move::ALL {
            let split = |heading: usize| {
                if side.is_vertical() {
                    [heading % 3, heading / 3]
                } else {
                    [heading / 3, heading % 3]
                }
            };
            for (other, own) in (0..81).map(|pair| (pair / 9, pair % 9)) {
                let (first, second) =
                    if matches!(side, Move::Up | Move::Left) { (other, own) } else { (own, other) };
                frictions[side as usize][16 * other + own] = friction(split(first), split(second));
            }
        }
        let line = |axis: usize, home: usize| {
            let place = <[usize; 2]>::from(shape.locate(home));
            if home == goal_blank { u16::MAX } else { (256 * place[axis] + place[1 - axis]) as u16 }
        };
        let lines = [0, 1].map(|axis| (0..HOMES).map(|home| line(axis, home % cells)).collect());
        Scorer { shape, goal_blank, shares, headings, lines, frictions }
    }

    /// What scoring one move from one cell needs, worked out once for all the boards that make it.
    pub fn step(&self, blank: usize, way: Move) -> Option<Step<'_>> {
        let (from, shape) = (self.shape.neighbor(blank, way)?, self.shape);
        let axis = usize::from(!way.is_vertical());
        let (stride, len) =
            if axis == 0 { (1, shape.columns()) } else { (shape.columns(), shape.rows()) };
        let site = |cell: usize, toward_other: Move| {
            let across = [2, 3].map(|turn| Move::from_bits(way as usize ^ turn));
            let neighbors = [toward_other.reverse(), across[0], across[1]].map(|side| {
                // Off the board there is no friction, as there is none with the blank.
                let cell = shape.neighbor(cell, side).unwrap_or(blank);
                let headings = by_home(&self.headings, cell * shape.cells());
                Neighbor { cell, headings, frictions: &self.frictions[side as usize] }
            });
            let place = <[usize; 2]>::from(shape.locate(cell));
            let (line, place) = (place[axis] as u16, place[1 - axis]);
            Site {
                shares: by_home(&self.shares, cell * shape.cells()),
                headings: by_home(&self.headings, cell * shape.cells()),
                neighbors,
                line,
                before: (cell - place * stride, place),
                after: (cell + stride, len - place - 1),
            }
        };
        Some(Step {
            cells: shape.cells(),
            from,
            left: site(from, way.reverse()),
            entered: site(blank, way),
            goal_blank: self.goal_blank,
            lines: by_home(&self.lines[axis], 0),
            stride,
        })
    }
}

/// A table with an entry for any home, so that a lookup needs no bounds check.
type ByHome<T> = [T; HOMES];
const HOMES: usize = 1024;

fn by_home<T>(padded: &[T], start: usize) -> &ByHome<T> {
    padded[start..].first_chunk().expect("the table is padded")
}

struct Neighbor<'a> {
    cell: usize,
    headings: &'a ByHome<Heading>,
    frictions: &'a [i8; 256],
}

/// One of the two cells of a step.
struct Site<'a> {
    shares: &'a ByHome<Key>,
    headings: &'a ByHome<Heading>,
    neighbors: [Neighbor<'a>; 3],
    /// The line that the step crosses here. Its cells on each side, as the first and how many.
    line: u16,
    before: (usize, usize),
    after: (usize, usize),
}

pub struct Step<'a> {
    cells: usize,
    /// The cell of the tile that slides.
    from: usize,
    left: Site<'a>,
    entered: Site<'a>,
    goal_blank: usize,
    lines: &'a ByHome<u16>,
    /// How far apart the cells of a line are.
    stride: usize,
}

impl Step<'_> {
    /// The most boards that [`Step::score`] takes at once. They stay in the processor's cache.
    pub const BLOCK: usize = 256;

    /// Turns the keys of boards into those of their successors. A board is the home of the tile on
    /// each cell.
    pub fn score<T: Copy + Into<usize>>(&self, boards: &[T], keys: &mut [Key]) {
        self.tally(&self.entered, boards, keys, Key::wrapping_add);
        self.tally(&self.left, boards, keys, Key::wrapping_sub);
    }

    /// Combines each key with what the sliding tile is worth on a site, in place of the blank.
    #[inline(always)]
    fn tally<T: Copy + Into<usize>>(
        &self,
        site: &Site,
        boards: &[T],
        keys: &mut [Key],
        combine: impl Fn(Key, Key) -> Key,
    ) {
        let home = |board: &[T], cell: usize| board[cell].into() % HOMES;
        let blank_share = site.shares[self.goal_blank];
        // Few tiles belong to the site's line. Listing them saves a branch that is hard to guess.
        let (mut in_line, mut count) = ([0u8; Self::BLOCK], 0);
        for (index, (board, key)) in boards.chunks_exact(self.cells).zip(&mut *keys).enumerate() {
            let mover = home(board, self.from);
            let friction = |Neighbor { cell, headings, frictions }: &Neighbor| {
                let pair = headings[home(board, *cell)] << 4 | site.headings[mover];
                i64::from(frictions[pair as usize])
            };
            let friction: i64 = site.neighbors.iter().map(friction).sum();
            let share = site.shares[mover].wrapping_sub(blank_share);
            *key = combine(*key, share.wrapping_add_signed(friction << SCORE_SHIFT));
            in_line[count % Self::BLOCK] = index as u8;
            count += usize::from(self.lines[mover] / 256 == site.line);
        }
        for index in in_line[..count].iter().map(|&index| usize::from(index)) {
            let board = &boards[index * self.cells..][..self.cells];
            let count_within = |(first, len): (usize, usize), low: u16, span: u16| {
                let wanted = |step| self.lines[home(board, first + step * self.stride)];
                (0..len).filter(|&step| wanted(step).wrapping_sub(low) < span).count() as Key
            };
            let wanted = self.lines[home(board, self.from)];
            let conflicts = count_within(site.before, wanted, 256 - wanted % 256)
                + count_within(site.after, 256 * site.line, wanted % 256);
            keys[index] = combine(keys[index], (conflicts * CONFLICT) << SCORE_SHIFT);
        }
    }
}
