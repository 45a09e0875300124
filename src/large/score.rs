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

const CONFLICT: i32 = 50;

/// For two tiles side by side, by whether the left one and then the right one wants to go left, to
/// stay in its column or to go right. Tiles that must pass each other cost the most.
type Friction = [[i32; 3]; 3];
const NEITHER_LEAVES_ROW: Friction = [[-3, 2, 2], [23, 0, 2], [58, 23, -3]];
const LEFT_LEAVES_ROW: Friction = [[4, 1, 2], [11, 2, 0], [37, 33, 14]];
const BOTH_LEAVE_TOGETHER: Friction = [[11, 5, 4], [18, 14, 5], [31, 18, 11]];
const BOTH_LEAVE_APART: Friction = [[10, 2, 0], [21, 2, 2], [36, 21, 10]];

/// The ways that a tile wants to go, as three times the vertical plus the sideways: each is 0 for
/// up or left, 1 for neither and 2 for down or right.
type Heading = u8;
const BLANK_HEADING: Heading = 9;

/// `first` and `second` are each a tile's heading across their line and along it.
fn friction(first: [usize; 2], second: [usize; 2]) -> i32 {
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
    pub shape: Shape,
    /// By cell and then by home. A share is a tile's own part of the key.
    shares: Vec<Key>,
    headings: Vec<Heading>,
    /// For each axis, by home: the line that it is on, times 256, plus its place along that line.
    lines: [Vec<u16>; 2],
    /// By the side that the neighbour is on, the neighbour's heading and the tile's own.
    frictions: [[[i32; 16]; 16]; 4],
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

        let mut frictions = [[[0; 16]; 16]; 4];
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
                frictions[side as usize][other][own] = friction(split(first), split(second));
            }
        }
        let line = |axis: usize, home: usize| {
            let place = <[usize; 2]>::from(shape.locate(home));
            if home == goal_blank { u16::MAX } else { (256 * place[axis] + place[1 - axis]) as u16 }
        };
        let lines = [0, 1].map(|axis| (0..cells).map(|home| line(axis, home)).collect());
        Scorer { shape, shares, headings, lines, frictions }
    }

    /// What scoring one move from one cell needs, worked out once for all the boards that make it.
    pub fn step(&self, blank: usize, way: Move) -> Option<Step<'_>> {
        let (from, cells) = (self.shape.neighbor(blank, way)?, self.shape.cells());
        let axis = usize::from(!way.is_vertical());
        let site = |cell: usize, toward_other: Move| {
            let sides = [
                toward_other.reverse(),
                Move::from_bits(way as usize ^ 2),
                Move::from_bits(way as usize ^ 3),
            ];
            // Off the board there is no friction, as there is none with the blank.
            let neighbors = sides.map(|side| {
                (self.shape.neighbor(cell, side).unwrap_or(blank), &self.frictions[side as usize])
            });
            let place = <[usize; 2]>::from(self.shape.locate(cell));
            Site { row: cell * cells, neighbors, line: place[axis] as u16, place: place[1 - axis] }
        };
        let (stride, len) = if axis == 0 {
            (1, self.shape.columns())
        } else {
            (self.shape.columns(), self.shape.rows())
        };
        Some(Step {
            scorer: self,
            from,
            blank,
            left: site(from, way.reverse()),
            entered: site(blank, way),
            lines: &self.lines[axis],
            stride,
            len,
        })
    }
}

/// One of the two cells of a step.
struct Site<'a> {
    /// Where its shares and headings begin.
    row: usize,
    neighbors: [(usize, &'a [[i32; 16]; 16]); 3],
    /// The line that the step crosses here, and the cell's place along it.
    line: u16,
    place: usize,
}

pub struct Step<'a> {
    scorer: &'a Scorer,
    from: usize,
    blank: usize,
    left: Site<'a>,
    entered: Site<'a>,
    lines: &'a [u16],
    /// How far apart the cells of a line are, and how many it has.
    stride: usize,
    len: usize,
}

impl Step<'_> {
    /// What the move adds to the key of a board, given as the home of the tile on each cell.
    #[inline(always)]
    pub fn gain<T: Copy + Into<usize>>(&self, homes: &[T]) -> Key {
        let Scorer { shares, headings, shape, .. } = self.scorer;
        let (mover, blank_home) = (homes[self.from].into(), homes[self.blank].into());
        let friction = |site: &Site| -> i32 {
            let own = headings[site.row + mover] as usize % 16;
            let heading =
                |cell: usize| headings[cell * shape.cells() + homes[cell].into()] as usize % 16;
            site.neighbors.iter().map(|&(cell, frictions)| frictions[heading(cell)][own]).sum()
        };
        let mut score = friction(&self.entered) - friction(&self.left);

        let wanted = self.lines[mover];
        let enters = wanted / 256 == self.entered.line;
        if enters || wanted / 256 == self.left.line {
            let (cell, place) = (if enters { self.blank } else { self.from }, self.entered.place);
            let mut conflicts = 0;
            for index in 0..self.len {
                let other =
                    self.lines[homes[cell + index * self.stride - place * self.stride].into()];
                let is_out_of_order = if index < place { other > wanted } else { other < wanted };
                conflicts += i32::from((other / 256 == wanted / 256) & is_out_of_order);
            }
            score += if enters { conflicts } else { -conflicts } * CONFLICT;
        }
        let share = |home: usize| {
            shares[self.entered.row + home].wrapping_sub(shares[self.left.row + home])
        };
        share(mover).wrapping_sub(share(blank_home)).wrapping_add((score as Key) << SCORE_SHIFT)
    }
}
