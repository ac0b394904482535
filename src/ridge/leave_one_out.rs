//! Leave-one-out errors for any number of λ, from one eigendecomposition.

use crate::{Eigen, Input, Kernel, Points, Result, check, kernel, memory};
use nalgebra::{DMatrix, DVector};

/// The errors that exact [`Ridge`](super::Ridge) makes at each point when fitted to all the others.
///
/// Decomposing K = V diag(σ) Vᵀ takes O(n³) time. After that each λ takes O(n²), with no refitting.
///
/// In the book: [Choosing the regulariser](../../../book/ridge.html#choosing-the-regulariser).
///
/// ```
/// use mercer::{Points, kernel::Linear, ridge::LeaveOneOut};
///
/// let points = Points::from_scalars([0.0, 1.0, 2.0, 3.0, 4.0])?;
/// let path = LeaveOneOut::new(Linear, &points, &[1.0, 3.0, 5.0, 7.0, 9.0])?;
/// assert_eq!(path.best_lambda(&[1e-6, 1e-3, 1.0])?, 1e-6);
/// assert!(path.mean_squared_error(1e-6)? < 1e-9);
/// # Ok::<(), mercer::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct LeaveOneOut {
    eigen: Eigen,
    /// The squares of the entries of V.
    squares: DMatrix<f64>,
    targets: DVector<f64>,
    has_bias: bool,
}

impl LeaveOneOut {
    /// Decomposes the Gram matrix of the points. There must be at least two.
    pub fn new<X: ?Sized + Input>(
        kernel: impl Kernel<X>,
        points: &Points<X>,
        targets: &[f64],
    ) -> Result<Self> {
        let n = points.len();
        check::at_least("points", 2, n)?;
        check::targets(n, targets)?;
        // K and what its decomposition needs, asked for together before K is built.
        memory::ensure(
            8.0 * (n as f64).powi(2),
            || format!("leave-one-out on {n} points"),
            "use the Nyström approximation, and choose lambda by cross-validation",
        )?;
        let eigen = Eigen::new(&kernel::gram(&kernel, points)?)?;
        check::squared_norm(eigen.values.min(), eigen.values.amax())?;
        Ok(Self {
            squares: eigen.vectors.component_mul(&eigen.vectors),
            eigen,
            targets: DVector::from_column_slice(targets),
            has_bias: true,
        })
    }

    /// Whether the fits have an unpenalised intercept, as is the default.
    pub fn bias(self, has_bias: bool) -> Self {
        Self { has_bias, ..self }
    }

    /// For each i, yᵢ minus the prediction at xᵢ of the fit without point i. That is αᵢ / Gᵢᵢ,
    /// with G = (K + λI)⁻¹. With an intercept, G − G𝟏𝟏ᵀG / 𝟏ᵀG𝟏 takes the place of G.
    ///
    /// A λ so small that K + λI is singular up to rounding is refused.
    ///
    /// In the book: [Leave-one-out without refitting](../../../book/ridge.html#ridge_leave_one_out).
    pub fn residuals(&self, lambda: f64) -> Result<DVector<f64>> {
        check::positive("lambda", lambda)?;
        let expected = "larger than the rounding errors of the Gram matrix";
        check::parameter("lambda", lambda, self.resolves(lambda), expected)?;
        // The intercept absorbs any constant. Taking out the mean first saves digits.
        let mean = if self.has_bias {
            self.targets.mean()
        } else {
            0.0
        };
        let (y, v) = (self.targets.add_scalar(-mean), &self.eigen.vectors);
        // ANCHOR: residuals
        // G = (K + λI)⁻¹ has the eigenvectors of K, and these eigenvalues.
        let inverses = self.eigen.values.map(|sigma| 1.0 / (sigma + lambda));
        let times_g = |c: &DVector<f64>| v * v.tr_mul(c).component_mul(&inverses);
        let (mut alpha, mut diagonal) = (times_g(&y), &self.squares * &inverses);
        if self.has_bias {
            let response = times_g(&DVector::repeat(y.len(), 1.0));
            let shares = &response / response.sum();
            alpha -= alpha.sum() * &shares;
            diagonal -= response.component_mul(&shares);
        }
        let residuals = alpha.component_div(&diagonal);
        // ANCHOR_END: residuals
        check::no_overflow("a leave-one-out residual", residuals.as_slice())?;
        Ok(residuals)
    }

    /// The mean of the squares of the [`residuals`](Self::residuals).
    pub fn mean_squared_error(&self, lambda: f64) -> Result<f64> {
        let error = self.residuals(lambda)?.norm_squared() / self.targets.len() as f64;
        check::no_overflow("the leave-one-out error", &[error])?;
        Ok(error)
    }

    /// The first of the candidates with the least [`mean_squared_error`](Self::mean_squared_error).
    ///
    /// Candidates that are too small for [`residuals`](Self::residuals) are passed over, and it is
    /// an error if all are.
    pub fn best_lambda(&self, candidates: &[f64]) -> Result<f64> {
        check::at_least("candidates for lambda", 1, candidates.len())?;
        let is_positive = |lambda: f64| lambda > 0.0 && lambda.is_finite();
        check::entries("lambda", candidates, "positive and finite", is_positive)?;
        // The largest is always tried, so that it reports the error if none will do.
        let largest = candidates.iter().copied().fold(0.0, f64::max);
        let (mut best, mut least) = (largest, f64::INFINITY);
        for &lambda in candidates {
            if lambda == largest || self.resolves(lambda) {
                let error = self.mean_squared_error(lambda)?;
                if error < least {
                    (best, least) = (lambda, error);
                }
            }
        }
        Ok(best)
    }

    /// Whether every eigenvalue of K + λI stands clear of the rounding errors in those of K.
    fn resolves(&self, lambda: f64) -> bool {
        self.eigen.values.min() + lambda > self.eigen.rounding()
    }
}
