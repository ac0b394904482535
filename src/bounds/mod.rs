//! Chapter 21: how far a sample can mislead.
//!
//! [`bound_of_fit`] and [`margin_bound`] are the chapter's algorithm. [`MarginBound`] finds the same
//! bounds without storing the Gram matrix, and keeps their three terms apart.
//!
//! In the book: [Why it generalises](../../../book/bounds.html).
//!
//! ```
//! use mercer::{Points, bounds::Ball, kernel::Gaussian};
//!
//! let ball = Ball::new(&Gaussian::new(1.0)?, &Points::from_scalars([0.0, 0.5, 1.0, 4.0])?, 1.0)?;
//! assert!(ball.exact_average()? <= ball.upper_bound() && ball.upper_bound() == 0.5);
//! # Ok::<(), mercer::Error>(())
//! ```

mod algorithm;
mod margin;
mod rademacher;

pub use algorithm::{bound_of_fit, margin_bound};
pub use margin::MarginBound;
pub use rademacher::{Ball, rademacher_average};

use crate::{Result, check};

/// With a probability of at least 1 − δ, the mean embedding of n independent draws is within this
/// distance of the true one. No k(x, x) may exceed `largest`.
///
/// In the book: [All the means at once](../../../book/bounds.html#embedding_concentration).
pub fn embedding_radius(largest: f64, n: usize, delta: f64) -> Result<f64> {
    check::non_negative("the largest k(x, x)", largest)?;
    check::at_least("points", 1, n)?;
    let surprise = -check::proper_fraction("delta", delta)?.ln();
    Ok((largest / n as f64).sqrt() * (1.0 + (2.0 * surprise).sqrt()))
}
