//! Chapter 2: a broken line as an expansion.
//!
//! Take the kernel k(x, z) = min(x, z) on x ≥ 0. The function f starts at the origin, runs straight
//! to each corner (xᵢ, `heights[i]`) in turn, and is flat after the last. The xᵢ are positive and
//! increasing.
//!
//! Neither part needs a matrix: one pass over the corners is enough.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise rkhs`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::Vector;

/// The coefficients α for which f = Σᵢ αᵢ φ(xᵢ).
fn coefficients(x: &Vector, heights: &Vector) -> Vector {
    todo!()
}

/// The norm of f in the RKHS, from its slopes.
fn norm(x: &Vector, heights: &Vector) -> f64 {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::rkhs::exercise(coefficients, norm).mark()
}
