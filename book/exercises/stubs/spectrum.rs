//! Chapter 7: a kernel with the spectrum of your choice.
//!
//! The chapter starts from a kernel, and finds its shapes and their prices. Go the other way.
//!
//! The measure has the weights pᵢ > 0 on n distinct numbers xᵢ. A function is given by the vector
//! of its n values. You are asked for at least one shape, and at most n.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise spectrum`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::{Matrix, Vector};

/// An n × `count` matrix whose column j, counted from 0, holds the values of the shape ψⱼ.
///
/// That is a polynomial of degree j with a positive leading coefficient. The shapes are
/// orthonormal in L₂(p).
fn shapes(x: &Vector, p: &Vector, count: usize) -> Matrix {
    todo!()
}

/// The n × n Gram matrix of the kernel that has C_p ψⱼ = `sigma[j]` ψⱼ for each entry of `sigma`,
/// and no other eigenvalue but zero.
fn design(x: &Vector, p: &Vector, sigma: &Vector) -> Matrix {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::spectrum::exercise(shapes, design).mark()
}
