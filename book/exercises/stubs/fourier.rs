//! Chapter 15: a kernel from a spectrum of bumps.
//!
//! A density S on the real line gives the kernel κ(x − z), where κ(t) = ∫ cos(ωt) S(ω) dω.
//! Let S be a sum of pairs of bumps,
//!
//!     S(ω) = Σⱼ wⱼ (N(ω; μⱼ, vⱼ) + N(ω; −μⱼ, vⱼ)) / 2,
//!
//! where N(ω; μ, v) is the normal density with mean μ and variance v.
//!
//! You may need `x.exp()`, `x.cos()` and `x.sqrt()`.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise fourier`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::Vector;

/// κ(t) in closed form. The weights wⱼ and the variances vⱼ are positive.
fn kappa(weights: &Vector, means: &Vector, variances: &Vector, t: f64) -> f64 {
    todo!()
}

/// A random frequency ω for this kernel's features: the mean of cos(ωt) must be κ(t)/κ(0).
///
/// Make it from two independent draws. Let `u`, which is uniform on (0, 1), choose a bump, by giving
/// each an interval. `eta` is standard normal. The weights need not add up to 1.
fn frequency(weights: &Vector, means: &Vector, variances: &Vector, u: f64, eta: f64) -> f64 {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::fourier::exercise(kappa, frequency).mark()
}
