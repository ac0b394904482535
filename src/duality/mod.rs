//! Chapter 10: the quadratic programme behind both support vector machines, and its certificate.
//!
//! Each *variable* v has a point xᵥ, a target tᵥ and bounds lᵥ ≤ 0 ≤ uᵥ. With the residual
//! rᵥ = tᵥ − f(xᵥ) − b, the two problems are
//!
//! ```text
//! primal:  minimise  ½‖f‖² + Σᵥ max(uᵥ rᵥ, lᵥ rᵥ)   over f and b
//! dual:    maximise  tᵀa − ½ aᵀKa                   over l ≤ a ≤ u with Σᵥ aᵥ = 0
//! ```
//!
//! and f = Σᵥ aᵥ k(·, xᵥ) at the optimum. Without the bias b, the equality goes too.

mod certificate;
mod programme;
mod solution;

pub use certificate::{Certificate, Status};
pub use programme::{Programme, Variable};
pub(crate) use solution::BiasBounds;
pub use solution::Solution;
