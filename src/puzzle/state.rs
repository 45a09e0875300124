//! Boards in the compact forms that searches store and change in place.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Board, Tile, Tiles};

/// One tile's move into the blank.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub tile: Tile,
    pub from: usize,
    pub to: usize,
}

/// The tiles of a board. The search that holds a state knows its shape and its blank.
pub trait State: Clone + Eq + Send + 'static {
    fn new(board: &Board) -> Self;
    /// Whether the type holds only boards of at most [`Packed::MAX_CELLS`] cells.
    fn is_packed(&self) -> bool;
    fn tile(&self, cell: usize) -> Tile;
    /// Slides the tile at `from` into the blank at `to`.
    fn slide(&mut self, from: usize, to: usize) -> Slide;
    /// A hash of the tiles, in constant time, best in its high bits. No two boards of up to
    /// [`Packed::PERFECT_HASH_CELLS`] cells share one.
    fn hash(&self) -> u32;
    /// The state as it is stored. All states of one shape have as many words.
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    fn tiles(&self, cells: usize) -> Tiles {
        (0..cells).map(|cell| self.tile(cell)).collect()
    }
}

/// FxHash is linear, so a fold and a second round keep related states apart.
#[inline]
fn scramble(word: u64) -> u64 {
    let hash = FxBuildHasher.hash_one(word);
    FxBuildHasher.hash_one(hash ^ hash >> 29).rotate_left(38)
}

/// Four bits a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed([u64; 1]);

impl Packed {
    pub const MAX_CELLS: usize = 16;
    pub const PERFECT_HASH_CELLS: usize = 9;
}

impl State for Packed {
    #[inline]
    fn is_packed(&self) -> bool {
        true
    }

    fn new(board: &Board) -> Self {
        Packed([board.tiles().iter().rev().fold(0, |word, &tile| word << 4 | u64::from(tile))])
    }

    #[inline]
    fn tile(&self, cell: usize) -> Tile {
        (self.0[0] >> (4 * cell) & 15) as Tile
    }

    #[inline]
    fn slide(&mut self, from: usize, to: usize) -> Slide {
        let tile = self.tile(from);
        self.0[0] ^= u64::from(tile) << (4 * from) | u64::from(tile) << (4 * to);
        Slide { tile, from, to }
    }

    #[inline]
    fn hash(&self) -> u32 {
        // The ninth cell follows from the others, and the rest is a bijection of the first eight.
        let mixed = (self.0[0] ^ FxBuildHasher.hash_one(self.0[0] >> 36)) as u32;
        let mixed = mixed.wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
    }

    #[inline]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// A running Zobrist hash, then 16 bits a cell. With the hash first, unequal states differ at once.
#[derive(Clone, Debug, Eq)]
pub struct Wide(Vec<u64>);

impl Wide {
    #[inline]
    fn toggle(&mut self, tile: Tile, cell: usize) {
        self.0[0] ^= scramble(u64::from(tile) << 16 | cell as u64);
        self.0[1 + cell / 4] ^= u64::from(tile) << (16 * (cell % 4));
    }
}

impl PartialEq for Wide {
    #[inline]
    fn eq(&self, other: &Wide) -> bool {
        self.0[0] == other.0[0] && self.0 == other.0
    }
}

impl State for Wide {
    #[inline]
    fn is_packed(&self) -> bool {
        false
    }

    fn new(board: &Board) -> Self {
        let mut state = Wide(vec![0; 1 + board.tiles().len().div_ceil(4)]);
        for (cell, &tile) in board.tiles().iter().enumerate() {
            if cell != board.blank() {
                state.toggle(tile, cell);
            }
        }
        state
    }

    #[inline]
    fn tile(&self, cell: usize) -> Tile {
        (self.0[1 + cell / 4] >> (16 * (cell % 4))) as Tile
    }

    #[inline]
    fn slide(&mut self, from: usize, to: usize) -> Slide {
        let tile = self.tile(from);
        self.toggle(tile, from);
        self.toggle(tile, to);
        Slide { tile, from, to }
    }

    #[inline]
    fn hash(&self) -> u32 {
        (self.0[0] >> 32) as u32
    }

    fn words(&self) -> &[u64] {
        &self.0
    }

    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}
