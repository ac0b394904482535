//! Chapter 1: features or a counterexample.
//!
//! Which of these six functions on the real line are kernels? Give your evidence for each.
//!
//! For a kernel, give features whose dot product is k(x, z). For 4 + xz you would write
//!
//!     Verdict::Features(|x| vec![2.0, x])
//!
//! Otherwise give points, and a vector c with cᵀKc < 0 for their Gram matrix. For x + z,
//!
//!     Verdict::Counterexample { points: vec![0.0, 1.0], c: vec![2.0, -1.0] }
//!
//! You may need `x.exp()`, `x.cos()`, `x.sin()` and `f64::sqrt(2.0)`.
//!
//! Replace each `todo!()` with your code, and run `cargo exercise kernel`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

use mercer_exercises::kernel::Verdict;

/// k(x, z) = (1 + xz)³
fn a() -> Verdict {
    todo!()
}

/// k(x, z) = (x + z)²
fn b() -> Verdict {
    todo!()
}

/// k(x, z) = 1 + xz exp(x + z)
fn c() -> Verdict {
    todo!()
}

/// k(x, z) = 1 − xz + x²z²
fn d() -> Verdict {
    todo!()
}

/// k(x, z) = cos²(x − z)
fn e() -> Verdict {
    todo!()
}

/// k(x, z) = max(0, 1 − (x − z)²)
fn f() -> Verdict {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::kernel::exercise([a, b, c, d, e, f]).mark()
}
