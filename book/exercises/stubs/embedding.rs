//! Chapter 8: a few points that stand for a sample.
//!
//! Summarise a sample of n points by m of them, so that every function of small norm has nearly the
//! same mean on both. Choosing them one at a time is called herding.
//!
//! Points are given by their indices, counted from 0. A point may be chosen more than once, and then
//! counts as many times.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise embedding`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::Matrix;

/// The biased estimate MMD_b² between the whole sample and the `chosen` points, of which there is
/// at least one.
fn squared_mmd(gram: &Matrix, chosen: &[usize]) -> f64 {
    todo!()
}

/// Chooses `m` points in turn. Each makes `squared_mmd` of the list so far, itself included, as
/// small as it can be. In a tie, any will do.
///
/// Once that passes, try to make each turn cost O(n).
fn herd(gram: &Matrix, m: usize) -> Vec<usize> {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::embedding::exercise(squared_mmd, herd).mark()
}
