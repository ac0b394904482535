//! Chapter 10: a KKT checker.
//!
//! Someone claims to have solved
//!
//!     minimise ½‖w − t‖²  subject to  g(w) = Aw − u ≤ 0  and  h(w) = Σⱼ wⱼ − total = 0.
//!
//! They show you w, the multipliers α of the inequalities, and the multiplier τ of the equality.
//! Say which of the four conditions hold. The data are `problem.t`, `problem.a`, `problem.u` and
//! `problem.total`, and your answer has the form
//!
//!     Kkt {
//!         primal_feasibility: true,
//!         dual_feasibility: true,
//!         complementary_slackness: false,
//!         stationarity: true,
//!     }
//!
//! Replace each `todo!()` with your code, and run `cargo exercise duality`.
//! If you are new to Rust, or come from NumPy, see book/exercises/README.md.

// The arguments go unused until you write the bodies.
#![allow(unused_variables)]

use mercer_exercises::Vector;
use mercer_exercises::duality::{Kkt, Problem};

/// Judges each condition by itself, whether or not the others hold.
///
/// Count anything within 1e-9 of zero as zero.
fn check(problem: &Problem, w: &Vector, alpha: &Vector, tau: f64) -> Kkt {
    todo!()
}

// This hands your answer to the marker. Leave it as it is.
fn main() -> std::process::ExitCode {
    mercer_exercises::duality::exercise(check).mark()
}
