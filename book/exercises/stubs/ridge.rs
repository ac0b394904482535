//! Chapter 6: a Woodbury solve.
//!
//! Some measurements are noisier than others, so give each point its own regulariser λᵢ > 0, and
//! minimise Σᵢ (yᵢ − f(xᵢ))² / λᵢ + ‖f‖² over the span of m landmarks. With D = diag(λ₁, …, λₙ), the
//! system to solve is
//!
//!     (K_nm K_m⁻¹ K_mn + D) α = y,
//!
//! and the predictor is Σⱼ βⱼ k(·, zⱼ) with β = K_m⁻¹ K_mn α.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise ridge`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::{Matrix, Vector};

/// The pair (α, β). `k_m` is m × m and invertible, and `k_nm` is n × m.
///
/// There may be thousands of points, so form no n × n matrix.
fn woodbury(k_m: &Matrix, k_nm: &Matrix, y: &Vector, lambdas: &Vector) -> (Vector, Vector) {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::ridge::exercise(woodbury).mark()
}
