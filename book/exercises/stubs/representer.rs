//! Chapter 5: one solver for every smooth loss.
//!
//! Minimise J(f) = Σᵢ loss(yᵢ, f(xᵢ)) + λ‖f‖² over the whole RKHS. The loss is convex in the value
//! f(xᵢ), and all that you are given is its derivative there: call `slope(y[i], value)`. Its second
//! derivative is at most 2.
//!
//! The slope of J at f, in any direction h, is ⟨g, h⟩ for one function g: the gradient. If f is an
//! expansion on the data, so is g. Find its coefficients. Then start from f = 0, and keep replacing
//! f by f − ηg. The step η = 1 / (2 tr K + 2λ) is safe.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise representer`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::representer::Slope;
use mercer_exercises::{Matrix, Vector};

/// The coefficients α of the minimiser. K may be singular.
///
/// Stop when every coefficient of the gradient is below 1e-11 in absolute value.
fn fit(gram: &Matrix, y: &Vector, slope: Slope, lambda: f64) -> Vector {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::representer::exercise(fit).mark()
}
