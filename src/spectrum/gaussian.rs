//! The one spectrum that the book has in closed form.

use crate::kernel::Gaussian;
use crate::{Result, check, memory};
use nalgebra::DVector;

/// The recurrence is rescaled whenever it passes this size.
const LARGE: f64 = 1e50;

/// The spectrum of k(x, z) = exp(−γ(x − z)²) on the real line, under p = N(0, s²).
///
/// With ω = √(1 + 8γs²), r = (ω − 1)/(ω + 1) and the probabilists' Hermite polynomials Heⱼ,
///
/// ```text
/// σⱼ = (1 − r) rʲ,     ψⱼ(x) = ω^¼ exp(−(ω − 1) x²/4s²) Heⱼ(√ω x/s) / √j!
/// ```
///
/// In the book: [Mehler's formula](../../../book/spectrum.html#mehler_formula).
///
/// ```
/// use mercer::{kernel::Gaussian, spectrum::GaussianSpectrum};
///
/// let spectrum = GaussianSpectrum::new(Gaussian::new(1.0)?, 1.0)?;
/// let (at_0, at_1) = (spectrum.eigenfunctions(0.0, 60)?, spectrum.eigenfunctions(1.0, 60)?);
/// let sum: f64 = (0..60).map(|j| spectrum.eigenvalue(j) * at_0[j] * at_1[j]).sum();
/// approx::assert_abs_diff_eq!(sum, (-1.0f64).exp(), epsilon = 1e-14);
/// # Ok::<(), mercer::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GaussianSpectrum {
    deviation: f64,
    omega: f64,
    /// ω − 1, which is kept apart because the subtraction would cancel for a wide kernel.
    excess: f64,
}

impl GaussianSpectrum {
    /// The spectrum of `kernel` under the Gaussian measure of standard deviation s > 0.
    pub fn new(kernel: Gaussian, deviation: f64) -> Result<Self> {
        check::positive("the standard deviation", deviation)?;
        let spread = 8.0 * kernel.gamma() * deviation * deviation;
        check::no_overflow("8γs²", &[spread])?;
        let omega = (1.0 + spread).sqrt();
        Ok(Self {
            deviation,
            omega,
            excess: spread / (omega + 1.0),
        })
    }

    /// The ratio r of each eigenvalue to the one before.
    pub fn ratio(&self) -> f64 {
        self.excess / (self.omega + 1.0)
    }

    /// The eigenvalue σⱼ = (1 − r) rʲ, in which 1 − r = 2/(ω + 1).
    pub fn eigenvalue(&self, j: usize) -> f64 {
        2.0 / (self.omega + 1.0) * self.ratio().powf(j as f64)
    }

    /// The values ψ₀(x), ψ₁(x), … of the first `count` eigenfunctions.
    ///
    /// In the book: [Eigenfunctions of the Gaussian kernel](../../../book/spectrum.html#mercer_eigenfunctions).
    pub fn eigenfunctions(&self, x: f64, count: usize) -> Result<DVector<f64>> {
        check::parameter("x", x, true, "finite")?;
        let what = || format!("a list of {count} eigenfunctions");
        memory::ensure(count as f64, what, "ask for fewer")?;
        let (standardised, mut values) = (x / self.deviation, DVector::zeros(count));
        let tau = self.omega.sqrt() * standardised;
        // Far out ψ₀ underflows while later ψⱼ do not, so a common factor is kept as a logarithm.
        let mut log_factor = (self.omega.ln() - self.excess * standardised.powi(2)) / 4.0;
        let (mut previous, mut current) = (0.0, 1.0);
        for (j, value) in values.iter_mut().enumerate() {
            *value = current * log_factor.exp();
            let next = (tau * current - (j as f64).sqrt() * previous) / (j as f64 + 1.0).sqrt();
            let shrink = if next.abs() > LARGE { next.abs() } else { 1.0 };
            (previous, current) = (current / shrink, next / shrink);
            log_factor += shrink.ln();
        }
        check::no_overflow("an eigenfunction", values.as_slice())?;
        Ok(values)
    }
}
