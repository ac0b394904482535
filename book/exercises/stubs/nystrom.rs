//! Chapter 4: better landmarks, by exchange.
//!
//! The chapter's greedy rule takes the point that is served worst, and never reconsiders. Take instead
//! the point that does most for all the points together, and find the landmark that does least.
//!
//! Both answers are indices, counted from 0. In a tie, any of the best will do.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise nystrom`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::Matrix;

/// The point that, added to the landmarks, leaves the least trace. `residual` is K − K̃ so far.
///
/// Some points may be in the span already. Count a squared distance below 1e-9 as zero.
fn best_landmark(residual: &Matrix) -> usize {
    todo!()
}

/// The landmark whose removal raises the trace of K − K̃ least.
///
/// `k_m` is m × m and invertible, and `k_nm` is n × m.
fn spare_landmark(k_m: &Matrix, k_nm: &Matrix) -> usize {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::nystrom::exercise(best_landmark, spare_landmark).mark()
}
