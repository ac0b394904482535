//! Chapter 3: operators on the space of a kernel, applied with no explicit features.
//!
//! [`power`] is the chapter's algorithm. [`Scatter`] works on whole functions, and its
//! [`ScatterSpectrum`] decomposes K once for any number of powers.
//!
//! In the book: [Positive operators](../../../book/operator.html).
//!
//! ```
//! use mercer::{Points, RkhsFunction, kernel::Gaussian, operator::Scatter};
//!
//! let kernel = Gaussian::new(1.0)?;
//! let scatter = Scatter::new(kernel, &Points::from_scalars([0.0, 1.0])?)?;
//! let f = RkhsFunction::new(kernel, Points::from_scalars([0.3])?, vec![1.0])?;
//!
//! // ⟨f, ΦΦᵀf⟩ is the sum of the squares of f at the points.
//! let form = f.inner(&scatter.apply(&f)?)?;
//! approx::assert_abs_diff_eq!(form, scatter.sample(&f)?.norm_squared(), epsilon = 1e-14);
//!
//! // g = (ΦΦᵀ + λI)^½ f has the squared norm ⟨f, ΦΦᵀf⟩ + λ‖f‖².
//! let g = scatter.spectrum()?.power(0.1, 0.5, &f)?;
//! approx::assert_abs_diff_eq!(g.inner(&g)?, form + 0.1, epsilon = 1e-14);
//! # Ok::<(), mercer::Error>(())
//! ```

mod algorithm;
mod spectrum;

pub use algorithm::power;
pub use spectrum::ScatterSpectrum;

use crate::kernel::SharedKernel;
use crate::{Input, Kernel, Points, Result, RkhsFunction, check};
use nalgebra::DVector;
use std::sync::Arc;

/// The tensor product g ⊗ h applied to f, which is ⟨h, f⟩ g.
///
/// In the book: [The scatter is a sum of tensor products](../../../book/operator.html#operator_tensor_sum).
pub fn tensor<X: ?Sized + Input>(
    g: &RkhsFunction<X>,
    h: &RkhsFunction<X>,
    f: &RkhsFunction<X>,
) -> Result<RkhsFunction<X>> {
    g.check_same_space(h.kernel())?;
    g.centres().check_same_dimension(h.centres())?;
    g.scaled(h.inner(f)?)
}

/// The scatter operator ΦΦᵀ = Σᵢ φ(xᵢ) ⊗ φ(xᵢ) of some points, and its two factors.
///
/// In the book: [The scatter is a sum of tensor products](../../../book/operator.html#operator_tensor_sum).
#[derive(Debug)]
pub struct Scatter<X: ?Sized + Input = [f64]> {
    kernel: SharedKernel<X>,
    points: Points<X>,
}

impl_clone!(Scatter: kernel, points);

impl<X: ?Sized + Input> Scatter<X> {
    /// The operator of `points`, which may repeat. No kernel value is computed yet.
    pub fn new(kernel: impl Kernel<X>, points: &Points<X>) -> Result<Self> {
        kernel.validate()?;
        check::at_least("points", 1, points.len())?;
        Ok(Self {
            kernel: Arc::new(kernel),
            points: points.clone(),
        })
    }

    /// The function Φα = Σᵢ αᵢ φ(xᵢ).
    pub fn combine(&self, alpha: &[f64]) -> Result<RkhsFunction<X>> {
        RkhsFunction::in_space(&self.kernel, self.points.clone(), alpha.to_vec().into())
    }

    /// The vector Φᵀf = (f(x₁), …, f(xₙ)).
    pub fn sample(&self, f: &RkhsFunction<X>) -> Result<DVector<f64>> {
        f.check_same_space(&self.kernel)?;
        f.values(&self.points)
    }

    /// The function ΦΦᵀf = Σᵢ f(xᵢ) φ(xᵢ).
    pub fn apply(&self, f: &RkhsFunction<X>) -> Result<RkhsFunction<X>> {
        self.combine(self.sample(f)?.as_slice())
    }

    /// The eigenvalues, eigenfunctions and powers, from one decomposition of K in O(n³) time.
    ///
    /// In the book: [The spectrum of the scatter operator](../../../book/operator.html#operator_spectrum).
    pub fn spectrum(&self) -> Result<ScatterSpectrum<X>> {
        ScatterSpectrum::new(self.clone())
    }
}
