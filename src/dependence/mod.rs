//! Chapter 19: do two variables depend on each other, and does a sample fit a density?
//!
//! [`independence_test`] is the chapter's algorithm. [`Hsic`] runs the same test faster, and also gives
//! the unbiased estimate and the witnesses. [`Stein`] compares a sample with a density.
//!
//! In the book: [Dependence and fit](../../../book/dependence.html).
//!
//! ```
//! use mercer::{Points, dependence::Hsic, kernel::Gaussian};
//!
//! // These are uncorrelated, and yet one is a function of the other.
//! let xs = Points::from_scalars((-15..=15).map(|i| f64::from(i) / 10.0))?;
//! let ys = Points::from_scalars(xs.iter().map(|x| x[0] * x[0]))?;
//! let kernel = Gaussian::new(1.0)?;
//! assert!(Hsic::new(kernel, &xs, kernel, &ys)?.permutation_test(999, 0)?.p_value() < 0.01);
//! # Ok::<(), mercer::Error>(())
//! ```

mod algorithm;
mod hsic;
mod stein;

pub use algorithm::independence_test;
pub use hsic::Hsic;
pub use stein::{Stein, SteinDiscrepancy};
