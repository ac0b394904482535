//! What the examples share: a place for their results, grids, seeded random numbers and data.

// Each example compiles its own copy of this module and uses a part of it.
#![allow(dead_code, unused_imports)]

mod curve;
pub mod data;
mod random;
mod report;

use std::ops::RangeInclusive;

pub use curve::function_curve;
pub use mercer::plot::linspace;
pub use random::Random;
pub use report::{Report, scientific_tex};

/// The result of an example, which stops at its first error of any kind.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// `count` values in equal ratios, from one end of a positive `range` to the other.
pub fn logspace(range: RangeInclusive<f64>, count: usize) -> Vec<f64> {
    let exponents = linspace(range.start().log10()..=range.end().log10(), count);
    exponents
        .into_iter()
        .map(|exponent| 10f64.powf(exponent))
        .collect()
}
