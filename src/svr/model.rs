//! The fitted regression.

use crate::duality::{Certificate, Solution};
use crate::{Input, Points, Result, RkhsFunction};
use nalgebra::DVector;

/// The predictor f(x) + b, with the evidence that it is optimal.
///
/// In the book: [Reading the solution](../../../book/svr.html#reading-the-solution).
#[derive(Debug)]
pub struct SvrModel<X: ?Sized + Input = [f64]> {
    pub(crate) solution: Solution<X>,
    multipliers: (DVector<f64>, DVector<f64>),
    slacks: (DVector<f64>, DVector<f64>),
}

impl_clone!(SvrModel: solution, multipliers, slacks);

impl<X: ?Sized + Input> SvrModel<X> {
    pub(super) fn new(solution: Solution<X>) -> Self {
        let n = solution.coefficients.len() / 2;
        let sides = |values: &[f64]| {
            let part =
                |values: &[f64], sign: f64| DVector::from_fn(n, |i, _| (sign * values[i]).max(0.0));
            (part(&values[n..], -1.0), part(&values[..n], 1.0))
        };
        Self {
            multipliers: sides(&solution.coefficients),
            slacks: sides(&solution.residuals),
            solution,
        }
    }

    /// The values f(x) + b.
    pub fn predict(&self, points: &Points<X>) -> Result<DVector<f64>> {
        self.solution.values(points)
    }

    /// The function f = Σᵢ (αᵢ* − αᵢ) k(·, xᵢ). Its centres are the support vectors.
    /// With the linear kernel, where rounding would spoil such a sum, it has the one centre w instead.
    ///
    /// In the book: [Stationarity](../../../book/svr.html#svr_stationarity).
    pub fn function(&self) -> &RkhsFunction<X> {
        &self.solution.function
    }

    /// The bias b.
    ///
    /// In the book: [The bias](../../../book/svr.html#svr_bias_interval).
    pub fn bias(&self) -> f64 {
        self.solution.bias
    }

    /// The indices of the support vectors among the training points, in increasing order.
    pub fn support(&self) -> &[usize] {
        &self.solution.support
    }

    /// The multipliers (α, α*) of the training points: α for targets below the tube, α* for above.
    /// They lie in [0, C/n] after `with_mean_loss`, and in [0, C] after `with_c`.
    ///
    /// In the book: [The three cases](../../../book/svr.html#svr_tube_cases).
    pub fn multipliers(&self) -> (&DVector<f64>, &DVector<f64>) {
        (&self.multipliers.0, &self.multipliers.1)
    }

    /// The slacks (ξ, ξ*): how far each target lies below the tube, and how far above it.
    ///
    /// In the book: [Complementary slackness](../../../book/svr.html#svr_complementary_slackness).
    pub fn slacks(&self) -> (&DVector<f64>, &DVector<f64>) {
        (&self.slacks.0, &self.slacks.1)
    }

    /// How near the fit is to optimal.
    pub fn certificate(&self) -> &Certificate {
        &self.solution.certificate
    }
}
