//! The exact fit: one Cholesky factorisation of K + λI.

use super::{Ridge, Rows};
use crate::{Input, Result, RkhsFunction, kernel};
use nalgebra::DVector;

impl<X: ?Sized + Input> Ridge<X> {
    pub(super) fn fit_exact(&self, rows: &Rows<X>) -> Result<(RkhsFunction<X>, f64)> {
        let Rows { points, y, weights } = rows;
        // Every entry is λ, unless the rows have weights.
        let lambdas = weights.map(|weight| self.lambda / weight);
        // ANCHOR: solve
        let gram = kernel::half_gram(&self.kernel, points)?;
        let system = gram.plus_diagonal(&lambdas).cholesky()?; // K + λI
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
            RkhsFunction::in_space(&self.kernel, (*points).clone(), alpha)?,
            bias,
        ))
    }
}
