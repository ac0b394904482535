//! Chapter 7: Mercer's expansion and the covariance operator.
//!
//! A kernel k and a measure p give the operator (Cₚf)(x) = ∫ k(x, z) f(z) p(z) dz. Its eigenvalues
//! σⱼ and eigenfunctions ψⱼ, counted from 0, expand the kernel as k(x, z) = Σⱼ σⱼ ψⱼ(x) ψⱼ(z).
//! [`eigenpairs`] and [`eigenfunctions`] are the chapter's algorithm, which finds them from a
//! Gram matrix. [`Covariance`] does the same for any kernel under a [`Measure`] on finitely many points,
//! and [`GaussianSpectrum`] has them in closed form for a Gaussian kernel under a Gaussian measure.
//!
//! In the book: [Mercer's expansion and the covariance operator](../../../book/spectrum.html).
//!
//! ```
//! use mercer::kernel::Gaussian;
//! use mercer::spectrum::{Covariance, GaussianSpectrum, Measure};
//!
//! let kernel = Gaussian::new(1.0)?;
//! let exact = GaussianSpectrum::new(kernel, 1.0)?;
//! let computed = Covariance::new(kernel, Measure::gaussian(1.0, 120)?)?.spectrum()?;
//! assert_eq!(exact.eigenvalue(2), 0.125);
//! approx::assert_abs_diff_eq!(computed.eigenvalues()[2], 0.125, epsilon = 1e-12);
//! # Ok::<(), mercer::Error>(())
//! ```

mod algorithm;
mod covariance;
mod gaussian;
mod measure;

pub use algorithm::{eigenfunctions, eigenpairs};
pub use covariance::{Covariance, CovarianceSpectrum};
pub use gaussian::GaussianSpectrum;
pub use measure::Measure;
