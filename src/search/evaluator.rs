use std::ops::Add;

use crate::budget::Stop;
use crate::puzzle::{Slide, State, Tile};

/// The number type of g, h and f: `u32` where all are whole, and otherwise `f64`, never NaN.
pub trait Cost: Copy + PartialOrd + Add<Output = Self> + Into<f64> + Send + 'static {
    const IS_WHOLE: bool;
    const ZERO: Self;
    const ONE: Self;
    const INFINITY: Self;

    /// A whole number that sorts as the cost does.
    fn key(self) -> u64;
}

impl Cost for u32 {
    const IS_WHOLE: bool = true;
    const ZERO: u32 = 0;
    const ONE: u32 = 1;
    const INFINITY: u32 = u32::MAX;

    #[inline]
    fn key(self) -> u64 {
        self.into()
    }
}

impl Cost for f64 {
    const IS_WHOLE: bool = false;
    const ZERO: f64 = 0.0;
    const ONE: f64 = 1.0;
    const INFINITY: f64 = f64::INFINITY;

    #[inline]
    fn key(self) -> u64 {
        // Adding zero turns -0.0 into 0.0. The bits of a negative float sort backwards.
        let bits = (self + 0.0).to_bits();
        if self < 0.0 { !bits } else { bits | 1 << 63 }
    }
}

/// Gives a search its step costs, its heuristic h and its priority f.
pub trait Evaluator {
    type Cost: Cost;

    fn estimate(&self, state: &impl State) -> Result<Self::Cost, Stop>;

    /// The estimate of `state`, which `slide` has just made from a state estimated at `before`.
    #[inline]
    fn update(
        &self,
        _before: Self::Cost,
        state: &impl State,
        _slide: Slide,
    ) -> Result<Self::Cost, Stop> {
        self.estimate(state)
    }

    /// The moves of the blank that are sure to raise f by exactly 2, with bit i for `Move::ALL[i]`.
    /// It is a shortcut for IDA*, so the empty set is always right.
    #[inline]
    fn rising_moves(&self, _state: &impl State, _blank: usize) -> u8 {
        0
    }

    #[inline]
    fn step_cost(&self, _tile: Tile) -> Self::Cost {
        Self::Cost::ONE
    }

    #[inline]
    fn total(&self, g: Self::Cost, h: Self::Cost) -> Self::Cost {
        g + h
    }
}

/// Unit costs and h = 0.
pub struct Uninformed;

impl Evaluator for Uninformed {
    type Cost = u32;

    #[inline]
    fn estimate(&self, _state: &impl State) -> Result<u32, Stop> {
        Ok(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn float_keys_sort_as_the_floats_do() {
        let floats = [f64::NEG_INFINITY, -2.5, -1e-300, 0.0, 1e-300, 1.0, 1.5, f64::INFINITY];
        assert!(floats.windows(2).all(|pair| pair[0].key() < pair[1].key()));
        assert_eq!((-0.0f64).key(), 0.0f64.key());
    }
}
