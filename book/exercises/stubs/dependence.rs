//! Chapter 19: HSIC in linear time, and normalised.
//!
//! For n pairs whose halves have the Gram matrices K and L, HSIC(K, L) = tr(K_c L_c)/n².
//! None of the matrices that you are given is centred.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise dependence`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::Matrix;

/// HSIC(ZZᵀ, WWᵀ), where Z and W have a row of features for each pair, and may differ in width.
///
/// Form no n × n matrix, not even H, so that the time grows only in proportion to n.
fn hsic(z: &Matrix, w: &Matrix) -> f64 {
    todo!()
}

/// U(K, L)/√(U(K, K) U(L, L)), where U is the chapter's unbiased estimate of HSIC.
///
/// There are at least four pairs, and U(K, K) and U(L, L) are positive.
fn alignment(k: &Matrix, l: &Matrix) -> f64 {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::dependence::exercise(hsic, alignment).mark()
}
