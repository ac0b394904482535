//! Chapter 11: a solver with no step size.
//!
//! The chapter's solver moves every multiplier a little. Write one that moves a single multiplier at
//! a time, all the way to its best value. Like the chapter's, it has no bias, and maximises
//!
//!     D(α) = Σᵢ αᵢ − (1/4λ) Σᵢⱼ αᵢαⱼ yᵢyⱼ Kᵢⱼ  over the box 0 ≤ αᵢ ≤ 1/n.
//!
//! The function f that goes with α has the coefficients θᵢ = αᵢyᵢ / 2λ, and the primal objective is
//!
//!     P(f) = (1/n) Σᵢ max(0, 1 − yᵢ f(xᵢ)) + λ‖f‖².
//!
//! The labels are +1 and −1, and every Kᵢᵢ is positive. The products Mᵢ = yᵢ f(xᵢ) are the margins.
//!
//! Once all three parts pass, your solver does parts (vi) to (ix) of Vayer's homework on the moons.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise svm`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::{Matrix, Vector};

/// The value of αᵢ in [0, 1/n] that maximises D while the other multipliers stay as they are.
fn best_multiplier(gram: &Matrix, y: &Vector, lambda: f64, alpha: &Vector, i: usize) -> f64 {
    todo!()
}

/// The α after each multiplier in turn, from the first to the last, has moved to its best value.
fn sweep(gram: &Matrix, y: &Vector, lambda: f64, alpha: &Vector) -> Vector {
    todo!()
}

/// An α in the box whose duality gap P(f) − D(α) is at most `max_gap`.
fn solve(gram: &Matrix, y: &Vector, lambda: f64, max_gap: f64) -> Vector {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::svm::exercise(best_multiplier, sweep, solve).mark()
}
