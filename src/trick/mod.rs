//! The opening page: the nearest mean, made curved by a kernel.
//!
//! [`nearest_mean`] is the page's algorithm. For a better classifier, see [`Svm`](crate::svm::Svm).
//!
//! In the book: [The kernel trick in ten minutes](../../../book/trick.html).
//!
//! ```
//! use mercer::kernel::{self, Gaussian};
//! use mercer::{Points, nalgebra::dvector, trick::nearest_mean};
//!
//! // One class lies on both sides of the other, so no straight boundary parts them.
//! let (points, y) = (Points::from_scalars([-2.0, 0.0, 2.0])?, dvector![-1.0, 1.0, -1.0]);
//! let (k, new) = (Gaussian::new(1.0)?, Points::from_scalars([0.1, 1.9])?);
//! let (gram, cross) = (kernel::gram(&k, &points)?, kernel::cross(&k, &new, &points)?);
//! let (labels, _) = nearest_mean(&gram, &y, &cross, &dvector![1.0, 1.0])?;
//! assert_eq!(labels, dvector![1.0, -1.0]);
//! # Ok::<(), mercer::Error>(())
//! ```

mod algorithm;

pub use algorithm::nearest_mean;
