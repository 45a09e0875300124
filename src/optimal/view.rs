//! One partition of a catalogue, laid out so that following a move takes no branch.

use crate::puzzle::Shape;
use crate::tables::{CellSet, Classes, Homes, MAX_PATTERNS, Pattern, Placement, jump};

/// Where one pattern stands in its table, in a word that moves as a whole. From the lowest bit:
/// the occupied cells (30 bits), the pattern's number (2), the distance (16) and the rank (16).
#[derive(Clone, Copy, Default)]
pub struct Part(u64);

impl Part {
    fn new(occupied: CellSet, pattern: usize, distance: u8, rank: usize) -> Part {
        Part(
            u64::from(occupied)
                | (pattern as u64) << 30
                | u64::from(distance) << 32
                | (rank as u64) << 48,
        )
    }

    #[inline(always)]
    pub fn pattern(self) -> usize {
        (self.0 >> 30) as usize % MAX_PATTERNS
    }

    #[inline(always)]
    pub fn distance(self) -> u16 {
        (self.0 >> 32) as u16
    }

    #[inline(always)]
    fn rank(self) -> usize {
        (self.0 >> 48) as usize
    }

    /// Gives a part that has just moved its new distance, from its [`View::byte`]. Returns 1 if the
    /// distance rose by one and 0 if it fell by one.
    #[inline(always)]
    pub fn settle(&mut self, byte: u8) -> u8 {
        let bit_if_risen = (u64::from(self.distance()) + 1) >> 1;
        let rose = (u64::from(byte) >> (self.rank() % 8) ^ !bit_if_risen) & 1;
        self.0 = self.0.wrapping_add(rose << 33).wrapping_sub(1 << 32);
        rose as u8
    }
}

/// Where each pattern of a partition stands.
pub type Parts = [Part; MAX_PATTERNS];

/// What a move from a cell does, as one table sees it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Step {
    flipped: CellSet,
    /// The board's cells that the tile passes in the table's reading order, padded with its own.
    passed: [u8; 4],
    /// 1 if the tile goes forward in that order, and -1 if back.
    direction: i32,
    region_field: u8,
}

#[derive(Clone, Copy)]
struct Lookup<'a> {
    classes: &'a Classes,
    bits: &'a [u8],
    class_bytes: usize,
}

pub struct View<'a> {
    patterns: &'a [Pattern],
    lookups: [Lookup<'a>; MAX_PATTERNS],
    /// By four times the blank's cell plus the move, and by pattern.
    steps: [[Step; MAX_PATTERNS]; 128],
    /// By a tile's home.
    pattern_of: [u8; 32],
    /// The gain in rank by mover and passed tile. It is 0 across patterns.
    jumps: [[i16; 32]; 32],
}

impl<'a> View<'a> {
    pub fn new(shape: Shape, patterns: &'a [Pattern]) -> View<'a> {
        let lookups = std::array::from_fn(|number| {
            let pattern = &patterns[number % patterns.len()];
            Lookup {
                classes: pattern.classes(),
                bits: pattern.bits(),
                class_bytes: pattern.classes().stride / 8,
            }
        });
        let steps = [[Step::default(); _]; _];
        let mut view = View { patterns, lookups, steps, pattern_of: [0; _], jumps: [[0; _]; _] };
        for (number, pattern) in patterns.iter().enumerate() {
            view.add_steps(shape, number, pattern);
            let homes = || (0..shape.cells()).filter(|&home| pattern.holds(home));
            for mover in homes() {
                view.pattern_of[mover] = number as u8;
                for passed in homes() {
                    view.jumps[mover][passed] =
                        jump(pattern.label(mover), pattern.label(passed)) as i16;
                }
            }
        }
        view
    }

    fn add_steps(&mut self, shape: Shape, number: usize, pattern: &Pattern) {
        let mut board_cells = [0; 32];
        (0..shape.cells()).for_each(|cell| board_cells[pattern.cell(cell)] = cell as u8);
        for blank in 0..shape.cells() {
            for (way, mover) in shape.neighbors(blank) {
                let (from, to) = (pattern.cell(mover), pattern.cell(blank));
                let between = &board_cells[from.min(to) + 1..from.max(to)];
                self.steps[4 * blank + way as usize][number] = Step {
                    flipped: 1 << from | 1 << to,
                    passed: std::array::from_fn(|index| {
                        *between.get(index).unwrap_or(&(mover as u8))
                    }),
                    direction: if from < to { 1 } else { -1 },
                    region_field: pattern.classes().region_field(from),
                };
            }
        }
    }

    pub fn parts(&self, board: &Homes, blank: usize) -> Parts {
        let mut parts = Parts::default();
        for (number, pattern) in self.patterns.iter().enumerate() {
            let (occupied, rank) = pattern.index(board, blank);
            parts[number] = Part::new(occupied, number, pattern.distance(board, blank), rank);
        }
        parts
    }

    /// The part that a step changes, still with its old distance, and what finds its class. `from`
    /// is the cell of the tile that slides.
    #[inline(always)]
    pub fn slide(
        &self,
        parts: &Parts,
        board: &Homes,
        step: u8,
        from: u8,
    ) -> (Part, &'a Placement, u8) {
        let home_at = |cell: u8| board.0[cell as usize % 32] as usize % 32;
        let mover = home_at(from);
        let pattern = self.pattern_of[mover] as usize % MAX_PATTERNS;
        let step = &self.steps[step as usize % 128][pattern];
        let gain: i32 =
            step.passed.iter().map(|&cell| i32::from(self.jumps[mover][home_at(cell)])).sum();
        let moved = parts[pattern].0 ^ u64::from(step.flipped);
        let part = Part(moved.wrapping_add(((gain * step.direction) as u64) << 48));
        (part, self.lookups[pattern].classes.placement(moved as CellSet), step.region_field)
    }

    /// The byte of the table that holds a part's entry.
    #[inline(always)]
    pub fn byte(&self, part: Part, class: usize) -> &'a u8 {
        let lookup = &self.lookups[part.pattern()];
        &lookup.bits[class * lookup.class_bytes + part.rank() / 8]
    }
}
