//! The exact fit: one Cholesky factorisation of K + λI.

use super::Ridge;
use crate::{Input, Points, Result, RkhsFunction, kernel};
use nalgebra::DVector;

impl<X: ?Sized + Input> Ridge<X> {
    pub(super) fn fit_exact(
        &self,
        points: &Points<X>,
        y: &DVector<f64>,
    ) -> Result<(RkhsFunction<X>, f64)> {
        // ANCHOR: solve
        let gram = kernel::half_gram(&self.kernel, points)?;
        let system = gram.plus_identity(self.lambda).cholesky()?;
        let mut alpha = system.solve(y)?;
        // ANCHOR_END: solve
        let mut bias = 0.0;
        if self.has_bias {
            // ANCHOR: intercept
            // α = (K + λI)⁻¹(y − b𝟏), with the b for which the αᵢ sum to zero.
            let response = system.solve(&DVector::repeat(y.len(), 1.0))?;
            bias = alpha.sum() / response.sum();
            alpha -= bias * response;
            // ANCHOR_END: intercept
        }
        Ok((
            RkhsFunction::in_space(&self.kernel, points.clone(), alpha)?,
            bias,
        ))
    }
}
