//! Chapter 9: the singular eigenproblem.
//!
//! With two classes, the chapter goes round the generalised eigenproblem Aα = ρBα. With more there
//! is no way round, so go through it. B may be singular, and you may add nothing to it.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise fisher`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::{Matrix, Vector};

/// The pair (A, B), where A is the sum of KννᵀK over the pairs of classes, and B = KHK + λK.
///
/// The ν of classes p and q is 1/n_p on p, −1/n_q on q and 0 elsewhere. Each pair counts once.
/// Points with equal labels `y` form a class. There are at least two classes, in any order.
fn matrices(gram: &Matrix, y: &Vector, lambda: f64) -> (Matrix, Matrix) {
    todo!()
}

/// The pair (ρ, α) with the largest ρ for which Aα = ρBα and αᵀBα = 1. Either sign of α will do.
///
/// Count an eigenvalue of B as zero if it is below 1e-10 times the largest.
fn top_eigenpair(a: &Matrix, b: &Matrix) -> (f64, Vector) {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::fisher::exercise(matrices, top_eigenpair).mark()
}
