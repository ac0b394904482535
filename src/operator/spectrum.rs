//! The eigenfunctions of ΦΦᵀ and the powers of ΦΦᵀ + λI, from the eigenvectors of K.

use super::Scatter;
use crate::{Eigen, Input, Result, RkhsFunction, check, kernel};
use nalgebra::DVector;

/// The decomposition ΦΦᵀ = Σⱼ σⱼ eⱼ ⊗ eⱼ, which [`Scatter::spectrum`] makes.
///
/// In the book: [The spectrum of the scatter operator](../../../book/operator.html#operator_spectrum).
#[derive(Debug)]
pub struct ScatterSpectrum<X: ?Sized + Input = [f64]> {
    scatter: Scatter<X>,
    eigen: Eigen,
    /// The eigenvalues of K that are positive beyond rounding.
    eigenvalues: DVector<f64>,
}

impl_clone!(ScatterSpectrum: scatter, eigen, eigenvalues);

impl<X: ?Sized + Input> ScatterSpectrum<X> {
    pub(super) fn new(scatter: Scatter<X>) -> Result<Self> {
        let Scatter { kernel, points } = &scatter;
        let eigen = Eigen::new(&kernel::cross(kernel, points, points)?)?;
        // With v a unit eigenvector, its eigenvalue is the squared norm of Φv.
        check::squared_norm(eigen.values.min(), eigen.values.max())?;
        Ok(Self {
            scatter,
            eigenvalues: eigen.positive_values(),
            eigen,
        })
    }

    /// The eigenvalues σⱼ that are positive beyond rounding, largest first.
    ///
    /// Their number is the dimension of the span of the φ(xᵢ). Orthogonal to it, ΦΦᵀ is zero.
    pub fn eigenvalues(&self) -> &DVector<f64> {
        &self.eigenvalues
    }

    /// The eigenfunction eⱼ = Φvⱼ / √σⱼ, of norm 1, for one of the [`eigenvalues`](Self::eigenvalues).
    ///
    /// `j` counts from 0. The sign of an eigenfunction is arbitrary.
    ///
    /// In the book: [The spectrum of the scatter operator](../../../book/operator.html#operator_spectrum).
    pub fn eigenfunction(&self, j: usize) -> Result<RkhsFunction<X>> {
        check::eigenfunction(j, self.eigenvalues.len())?;
        let (sigma, v) = (self.eigen.values[j], self.eigen.vectors.column(j));
        self.scatter.combine((v / sigma.sqrt()).as_slice())
    }

    /// The function (ΦΦᵀ + λI)ˢ f, for λ > 0 and any real s.
    ///
    /// It is λˢf + Φ Σⱼ cⱼ vⱼvⱼᵀ Φᵀf, with cⱼ = ((σⱼ + λ)ˢ − λˢ)/σⱼ. So f need not lie in the span
    /// of the points, and K may be singular. The centres are those of f, followed by the points.
    ///
    /// For s < 0 the two terms nearly cancel on the span, which magnifies rounding by about
    /// ‖K‖/λ when s = −1. To fit ridge regression, use [`Ridge`](crate::ridge::Ridge).
    ///
    /// In the book: [Powers from the Gram matrix](../../../book/operator.html#operator_powers_from_gram).
    pub fn power(&self, lambda: f64, s: f64, f: &RkhsFunction<X>) -> Result<RkhsFunction<X>> {
        check::positive("lambda", lambda)?;
        check::parameter("the power", s, true, "finite")?;
        let (sigma, v) = (&self.eigen.values, &self.eigen.vectors);
        let c = sigma.map(|sigma| divided_difference(sigma, lambda, s));
        let alpha = v * c.component_mul(&v.tr_mul(&self.scatter.sample(f)?));
        let factor = lambda.powf(s);
        check::no_overflow("a power of the operator", &[factor, alpha.sum()])?;
        f.scaled(factor)?
            .plus(&self.scatter.combine(alpha.as_slice())?)
    }
}

/// ((σ + λ)ˢ − λˢ)/σ, as λˢ⁻¹((1 + t)ˢ − 1)/t with t = σ/λ.
fn divided_difference(sigma: f64, lambda: f64, s: f64) -> f64 {
    // Below the rounding unit the quotient has reached its limit, s.
    let t = (sigma / lambda).max(f64::EPSILON);
    lambda.powf(s - 1.0) * (s * t.ln_1p()).exp_m1() / t
}
