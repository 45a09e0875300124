//! What the beam prefers.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::puzzle::{Move, Shape};

/// A score in the high half and a hash in the low half. Both are sums, so a move adds to a key.
pub type Key = u64;
pub const SCORE_SHIFT: u32 = 36;
const UNIT: f64 = 32.0;

pub static PARAMS: std::sync::RwLock<[f64; 12]> =
    std::sync::RwLock::new([0.45, 2.0, 0.0, 3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);

pub struct Scorer {
    pub shape: Shape,
    shares: Vec<Key>,
    places: Vec<[u8; 2]>,
    conflict: Key,
    goal_blank: usize,
    blank_shares: Vec<Key>,
    adj: Vec<[Key; 2]>,
    use_adj: bool,
    neighbors: Vec<[u16; 4]>,
}

impl Scorer {
    pub fn new(shape: Shape, goal_blank: usize) -> Scorer {
        let p = *PARAMS.read().unwrap();
        let cells = shape.cells();
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let far = (0..cells).map(|c| shape.steps_between(c, goal_blank)).max().unwrap() as f64;
        let mut shares = Vec::with_capacity(cells * cells);
        for home in 0..cells {
            let (hr, hc) = shape.locate(home);
            let edge = f64::from(
                u8::from(hr == 0 || hr + 1 == shape.rows())
                    + u8::from(hc == 0 || hc + 1 == shape.columns()),
            );
            let weight = 1.0
                + p[4] * (shape.steps_between(home, goal_blank) as f64 / far - 0.5)
                + p[7] * edge;
            for cell in 0..cells {
                let (r, c) = shape.locate(cell);
                let (dy, dx) = (r.abs_diff(hr) as f64, c.abs_diff(hc) as f64);
                let cost = dx
                    + dy
                    + p[0] * (dx * dx + dy * dy).powf(p[1] / 2.0)
                    + p[2] * dx * dy
                    + if cell != home { p[5] } else { 0.0 };
                let score = if home == goal_blank { 0.0 } else { cost * weight };
                shares.push(
                    ((score * UNIT).round() as u64) << SCORE_SHIFT
                        | random.next_u64() % ((1 << SCORE_SHIFT) / cells as u64),
                );
            }
        }
        let places: Vec<[u8; 2]> = (0..cells)
            .map(|cell| <[usize; 2]>::from(shape.locate(cell)).map(|at| at as u8))
            .collect();
        let blank_shares = (0..cells)
            .map(|c| {
                ((p[6] * UNIT * shape.steps_between(c, goal_blank) as f64).round() as i64 as u64)
                    << SCORE_SHIFT
            })
            .collect();
        let mut adj = vec![];
        for a in 0..cells {
            for b in 0..cells {
                let (dy, dx) = (
                    places[b][0] as f64 - places[a][0] as f64,
                    places[b][1] as f64 - places[a][1] as f64,
                );
                let f = |along: f64, across: f64| {
                    let d = (along - 1.0).abs() + across.abs();
                    if a == goal_blank || b == goal_blank {
                        0
                    } else {
                        ((UNIT
                            * (p[8] * d.min(1.0)
                                + p[9] * (-along).max(0.0).sqrt()
                                + p[10] * d.sqrt()
                                + if along < 0.0 && across == 0.0 { p[11] } else { 0.0 }))
                        .round() as i64 as u64)
                            << SCORE_SHIFT
                    }
                };
                adj.push([f(dy, dx), f(dx, dy)]);
            }
        }
        let neighbors = (0..cells)
            .map(|c| Move::ALL.map(|w| shape.neighbor(c, w).unwrap_or(65535) as u16))
            .collect();
        Scorer {
            shape,
            shares,
            places,
            conflict: ((p[3] * UNIT) as u64) << SCORE_SHIFT,
            goal_blank,
            blank_shares,
            adj,
            use_adj: p[8..].iter().any(|&x| x != 0.0),
            neighbors,
        }
    }

    #[inline(always)]
    pub fn gain<T: Copy + Into<usize>>(
        &self,
        homes: &[T],
        blank: usize,
        way: Move,
        from: usize,
    ) -> Key {
        let (cells, home) = (self.shape.cells(), homes[from].into());
        let mut gain =
            self.shares[home * cells + blank].wrapping_sub(self.shares[home * cells + from]);
        gain = gain.wrapping_add(self.blank_shares[from]).wrapping_sub(self.blank_shares[blank]);
        let axis = usize::from(!way.is_vertical());
        let line = self.places[home][axis];
        let enters = line == self.places[blank][axis];
        if enters || line == self.places[from][axis] {
            let (first, stride, len) = if axis == 0 {
                (line as usize * self.shape.columns(), 1, self.shape.columns())
            } else {
                (line as usize, self.shape.columns(), self.shape.rows())
            };
            let (at, wants) = (self.places[blank][1 - axis] as usize, self.places[home][1 - axis]);
            let mut count = 0u64;
            for index in 0..len {
                let other: usize = homes[first + index * stride].into();
                let place = self.places[other];
                count += u64::from(
                    (place[axis] == line)
                        & (other != self.goal_blank)
                        & (index != at)
                        & ((index < at) != (place[1 - axis] < wants)),
                );
            }
            gain = if enters {
                gain.wrapping_add(count * self.conflict)
            } else {
                gain.wrapping_sub(count * self.conflict)
            };
        }
        if self.use_adj {
            let around = |cell: usize, skip: usize| {
                let mut sum = 0u64;
                for w in 0..4 {
                    let n = self.neighbors[cell][w] as usize;
                    if n != 65535 && n != skip {
                        let o: usize = homes[n].into();
                        sum = sum.wrapping_add(if w % 2 == 0 {
                            self.adj[o * cells + home][w / 2]
                        } else {
                            self.adj[home * cells + o][w / 2]
                        });
                    }
                }
                sum
            };
            gain = gain.wrapping_add(around(blank, from)).wrapping_sub(around(from, blank));
        }
        gain
    }
}
