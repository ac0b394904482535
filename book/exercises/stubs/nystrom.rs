//! Chapter 4: a better landmark than the farthest point.
//!
//! The chapter's greedy rule takes the point that is served worst. Take instead the point that does
//! most for all the points together.
//!
//! The landmarks are among the data, and are given by their indices, counted from 0. The list may be
//! empty. It may also hold a point that is in the span of the others, or one point twice. Count a
//! squared distance below 1e-9 as zero.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise nystrom`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::Matrix;

/// The residual K − K̃ that the landmarks leave. Add them one at a time, and invert nothing.
fn residual(gram: &Matrix, landmarks: &[usize]) -> Matrix {
    todo!()
}

/// The point that, added to the landmarks, leaves the least trace of K − K̃. In a tie, any will do.
fn best_landmark(gram: &Matrix, landmarks: &[usize]) -> usize {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::nystrom::exercise(residual, best_landmark).mark()
}
