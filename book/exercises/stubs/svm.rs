//! Chapter 11: projected gradient.
//!
//! Write the whole solver for the SVM with no bias. It maximises
//!
//!     D(α) = Σᵢ αᵢ − (1/4λ) Σᵢⱼ αᵢαⱼ yᵢyⱼ Kᵢⱼ  over the box 0 ≤ αᵢ ≤ 1/n.
//!
//! The function f that goes with α has the coefficients θᵢ = αᵢyᵢ / 2λ, and the primal objective is
//!
//!     P(f) = (1/n) Σᵢ max(0, 1 − yᵢ f(xᵢ)) + λ‖f‖².
//!
//! The labels are +1 and −1, and K is not zero. The products Mᵢ = yᵢ f(xᵢ) are called the margins.
//!
//! Once all four parts pass, your solver does parts (vi) to (ix) of Vayer's homework on the moons.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise svm`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::{Matrix, Vector};

/// The next α: a step of size `eta` against the gradient of −D, and then back into the box.
fn step(gram: &Matrix, y: &Vector, lambda: f64, alpha: &Vector, eta: f64) -> Vector {
    todo!()
}

/// The duality gap P(f) − D(α).
fn gap(gram: &Matrix, y: &Vector, lambda: f64, alpha: &Vector) -> f64 {
    todo!()
}

/// A step size that is below the limit 4λ/‖K‖, and at least 2λ/(n‖K‖).
///
/// The crate spends O(n³) on eigenvalues to get ‖K‖. Do without them.
fn step_size(gram: &Matrix, lambda: f64) -> f64 {
    todo!()
}

/// A α in the box whose gap is at most `max_gap`.
fn solve(gram: &Matrix, y: &Vector, lambda: f64, max_gap: f64) -> Vector {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::svm::exercise(step, gap, step_size, solve).mark()
}
