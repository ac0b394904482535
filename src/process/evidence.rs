//! The gradient of the evidence.

use super::{Process, Tunable, columns::Columns, posterior::Solved};
use crate::{Input, Points, Result, check};
use nalgebra::DVector;

impl<K> Process<K> {
    /// The log evidence, and its derivatives in the logarithms of the kernel's parameters and then of the noise.
    ///
    /// In the book: [The gradient of the evidence](../../../book/process.html#evidence_gradient).
    pub fn evidence_with_gradient<X: ?Sized + Input>(
        &self,
        points: &Points<X>,
        targets: &[f64],
    ) -> Result<(f64, DVector<f64>)>
    where
        K: Tunable<X>,
    {
        if let Some((amplitude, columns)) = Columns::of(&self.shared(), points, targets)? {
            let (in_amplitude, in_noise) = columns.slopes(amplitude, self.noise)?;
            // Every parameter of a multiple of the linear kernel is a factor of its amplitude.
            let gradient = DVector::repeat(self.kernel.parameters().len(), in_amplitude);
            let log_evidence = columns.log_evidence(amplitude, self.noise)?;
            return Ok((log_evidence, gradient.push(in_noise)));
        }
        let solved = self.shared().solve(points, targets)?;
        Ok((solved.log_evidence, self.gradient(points, &solved)?))
    }

    /// The trace of (ααᵀ − A⁻¹) ∂A/2 for each parameter, from one triangle.
    pub(super) fn gradient<X: ?Sized + Input>(
        &self,
        points: &Points<X>,
        Solved { system, alpha, .. }: &Solved,
    ) -> Result<DVector<f64>>
    where
        K: Tunable<X>,
    {
        let count = self.kernel.parameters().len();
        let xs = points.refs();
        let parts = system.map_inverse(&|j, inverse| {
            let mut sums = vec![0.0; count + 1];
            let mut slopes = Vec::with_capacity(count);
            for (i, inverse) in (j..).zip(inverse) {
                slopes.clear();
                self.kernel.slopes(xs[i], xs[j], &mut slopes);
                let weight = (alpha[i] * alpha[j] - inverse) * if i == j { 0.5 } else { 1.0 };
                sums.iter_mut()
                    .zip(&slopes)
                    .for_each(|(sum, slope)| *sum += weight * slope);
            }
            sums[count] = 0.5 * (alpha[j] * alpha[j] - inverse[0]) * self.noise;
            DVector::from(sums)
        })?;
        diagonal_slopes(&self.kernel, xs[0])?;
        let gradient: DVector<f64> = parts.iter().sum();
        check::no_overflow("the evidence's gradient", gradient.as_slice())?;
        Ok(gradient)
    }
}

/// The slopes of k(x, x), of which there must be one for each parameter.
pub(super) fn diagonal_slopes<X: ?Sized + Input>(
    kernel: &impl Tunable<X>,
    x: &X,
) -> Result<DVector<f64>> {
    let mut slopes = Vec::new();
    kernel.slopes(x, x, &mut slopes);
    let count = kernel.parameters().len();
    check::same_size("the kernel's slopes", count, slopes.len())?;
    Ok(slopes.into())
}
