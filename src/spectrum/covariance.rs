//! The operator Cₚ of any kernel, and its spectrum.

use super::Measure;
use crate::kernel::{self, SharedKernel};
use crate::{Eigen, Input, Kernel, Result, RkhsFunction, check};
use nalgebra::{DMatrix, DVector, DVectorView};
use std::sync::Arc;

/// The uncentred covariance operator Cₚf = Σᵢ pᵢ f(xᵢ) k(·, xᵢ).
///
/// In the book: [The covariance identity](../../../book/spectrum.html#covariance_identity).
///
/// ```
/// use mercer::spectrum::{Covariance, Measure};
/// use mercer::{Points, kernel::Linear};
///
/// let p = Measure::empirical(Points::from_scalars([1.0, 3.0])?)?;
/// // The values are those of f(x) = x, and E[x²] = 5.
/// let smoothed = Covariance::new(Linear, p)?.apply(&[1.0, 3.0])?;
/// assert_eq!(smoothed.eval(&[2.0])?, 10.0);
/// # Ok::<(), mercer::Error>(())
/// ```
#[derive(Debug)]
pub struct Covariance<X: ?Sized + Input = [f64]> {
    kernel: SharedKernel<X>,
    measure: Measure<X>,
}

impl_clone!(Covariance: kernel, measure);

impl<X: ?Sized + Input> Covariance<X> {
    /// The operator of `kernel` under `measure`.
    pub fn new(kernel: impl Kernel<X>, measure: Measure<X>) -> Result<Self> {
        kernel.validate()?;
        let kernel = Arc::new(kernel);
        Ok(Self { kernel, measure })
    }

    /// The measure p.
    pub fn measure(&self) -> &Measure<X> {
        &self.measure
    }

    /// The function Cₚf, from the `values` of f at the measure's points. Any values will do: f
    /// need not lie in the RKHS.
    ///
    /// In the book: [The operator never adds roughness](../../../book/spectrum.html#covariance_smooths).
    pub fn apply(&self, values: &[f64]) -> Result<RkhsFunction<X>> {
        let coefficients = self.measure.weigh(values)?; // pᵢ f(xᵢ)
        RkhsFunction::in_space(&self.kernel, self.measure.points().clone(), coefficients)
    }

    /// The eigenvalues that are positive beyond rounding, and their eigenfunctions, in O(n³).
    ///
    /// In the book: [The spectrum on finitely many points](../../../book/spectrum.html#mercer_quadrature).
    pub fn spectrum(&self) -> Result<CovarianceSpectrum<X>> {
        let roots = self.measure.weights().map(f64::sqrt);
        let mut matrix = kernel::gram(&self.kernel, self.measure.points())?;
        for (mut column, root) in matrix.column_iter_mut().zip(&roots) {
            column.component_mul_assign(&(*root * &roots)); // Mᵢₗ = √pᵢ Kᵢₗ √pₗ
        }
        check::no_overflow("a weighted kernel value", matrix.as_slice())?;
        let eigen = Eigen::new(&matrix)?;
        check::squared_norm(eigen.values.min(), eigen.values.amax())?;
        let mut expansions = eigen.vectors.columns(0, eigen.rank()).into_owned();
        for (mut vector, sigma) in expansions.column_iter_mut().zip(&eigen.values) {
            // An eigenvector's own sign is arbitrary, and would flicker as the kernel changes.
            let divisor = sigma.copysign(last_large_entry(vector.as_view()));
            vector.component_mul_assign(&(&roots / divisor));
        }
        check::no_overflow("an eigenfunction", expansions.as_slice())?;
        Ok(CovarianceSpectrum {
            kernel: Arc::clone(&self.kernel),
            measure: self.measure.clone(),
            eigenvalues: eigen.positive_values(),
            expansions,
        })
    }
}

/// The last entry that is at least half the size of the largest.
fn last_large_entry(vector: DVectorView<'_, f64>) -> f64 {
    let large = vector.amax() / 2.0;
    let last = vector.iter().rfind(|entry| entry.abs() >= large);
    last.copied().unwrap_or(1.0)
}

/// The eigenvalues σⱼ of a [`Covariance`], and its eigenfunctions ψⱼ, orthonormal in L₂(p).
///
/// Each eigenvalue is accurate to a few roundings of σ₀, so ψⱼ loses the digits of σ₀/σⱼ.
///
/// In the book: [The spectrum on finitely many points](../../../book/spectrum.html#mercer_quadrature).
///
/// ```
/// use mercer::spectrum::{Covariance, Measure};
/// use mercer::{Points, kernel::Linear};
///
/// // E[x²] = 25, so σ₀ = 25 and ψ₀(x) = x/5.
/// let p = Measure::empirical(Points::from_scalars([1.0, 7.0])?)?;
/// let spectrum = Covariance::new(Linear, p)?.spectrum()?;
/// approx::assert_abs_diff_eq!(spectrum.eigenvalues()[0], 25.0, epsilon = 1e-12);
/// approx::assert_abs_diff_eq!(spectrum.eigenfunction(0)?.eval(&[10.0])?, 2.0, epsilon = 1e-12);
/// # Ok::<(), mercer::Error>(())
/// ```
#[derive(Debug)]
pub struct CovarianceSpectrum<X: ?Sized + Input = [f64]> {
    kernel: SharedKernel<X>,
    measure: Measure<X>,
    eigenvalues: DVector<f64>,
    /// Column j holds the coefficients of ψⱼ on the measure's points.
    expansions: DMatrix<f64>,
}

impl_clone!(CovarianceSpectrum: kernel, measure, eigenvalues, expansions);

impl<X: ?Sized + Input> CovarianceSpectrum<X> {
    /// The eigenvalues σ₀ ≥ σ₁ ≥ … > 0.
    pub fn eigenvalues(&self) -> &DVector<f64> {
        &self.eigenvalues
    }

    /// The eigenfunction ψⱼ = Σᵢ √pᵢ vᵢⱼ k(·, xᵢ) / σⱼ, where vⱼ is an eigenvector of the matrix
    /// √pᵢ k(xᵢ, xₗ) √pₗ. Its sign makes the last large entry of vⱼ positive.
    pub fn eigenfunction(&self, j: usize) -> Result<RkhsFunction<X>> {
        check::eigenfunction(j, self.eigenvalues.len())?;
        let coefficients = self.expansions.column(j).into_owned();
        RkhsFunction::in_space(&self.kernel, self.measure.points().clone(), coefficients)
    }

    /// The coefficients f̂ⱼ = ∫ f ψⱼ p, from the `values` of f at the measure's points.
    ///
    /// In the book: [The RKHS in Mercer's coordinates](../../../book/spectrum.html#mercer_expansion).
    pub fn coefficients(&self, values: &[f64]) -> Result<DVector<f64>> {
        // Since ψⱼ = Cₚψⱼ / σⱼ, its coefficient on xᵢ is pᵢ ψⱼ(xᵢ) / σⱼ.
        let sums = self.expansions.tr_mul(&self.measure.function(values)?);
        let coefficients = sums.component_mul(&self.eigenvalues);
        check::no_overflow("a coefficient", coefficients.as_slice())?;
        Ok(coefficients)
    }
}
