//! Chapter 3: how novel a new point is.
//!
//! You have the Gram matrix K of n points, which may be singular. A new point z arrives, and you
//! are given the `column` of values k(xᵢ, z). Both quantities below are norms in a space that may
//! have infinitely many dimensions. Push the symbols about until only kernel values are left. You
//! need no eigenvalues.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise operator`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::{Matrix, Vector};

/// The squared norm of ΦΦᵀφ(z).
fn squared_image(gram: &Matrix, column: &Vector) -> f64 {
    todo!()
}

/// The squared norm of (ΦΦᵀ + λI)^(−1/2) φ(z), where `k_zz` is k(z, z) and λ > 0.
///
/// It is large if φ(z) points in a direction in which the data hardly spread.
fn novelty(gram: &Matrix, column: &Vector, k_zz: f64, lambda: f64) -> f64 {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::operator::exercise(squared_image, novelty).mark()
}
