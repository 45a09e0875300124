//! Tools for teaching that need the speed of the core.

mod audit;
mod expansions;
mod random;

pub use audit::{Audit, Judged, audit};
pub use expansions::{Inconsistent, expansion_range};
pub use random::{Generator, TooDeep};

/// Estimates in floating point may be off by rounding.
const TOLERANCE: f64 = 1e-9;
