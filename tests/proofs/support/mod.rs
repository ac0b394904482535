//! What all the checks share: settings, comparisons and generators.

mod compare;
// The examples use more of the data than the proofs do.
#[allow(dead_code)]
#[path = "../../../examples/common/data.rs"]
pub mod data;
pub mod expansion;
mod generate;
mod qp;
pub mod quadratic;
pub mod refusal;
pub mod regression;
pub mod samples;
pub mod span;
pub mod wide;

pub use compare::*;
pub use generate::*;
pub use nalgebra::{DMatrix, DVector, dmatrix, dvector};
pub use proptest::prelude::*;
pub use qp::*;

use proptest::test_runner::RngSeed;

/// proptest's own settings, which read the environment, with a fixed seed unless it gives one.
pub fn config() -> ProptestConfig {
    let mut config = ProptestConfig {
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    config
}
