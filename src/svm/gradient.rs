//! The settings of projected gradient descent on the dual.

use super::{Descent, SvmModel};
use crate::{Input, Kernel, Points, Result, kernel};
use nalgebra::DMatrix;

/// Minimises g(α) = Σᵢⱼ αᵢαⱼyᵢyⱼKᵢⱼ / (4λ) − Σᵢ αᵢ over 0 ≤ αᵢ ≤ 1/n, by repeating
/// α ← clip(α − η∇g(α)) from α = 0.
///
/// That is the dual of [`Svm::with_lambda`](super::Svm::with_lambda) after [`bias(false)`](Self::bias).
/// With a bias, as is the default for both, each step is projected on Σᵢ αᵢyᵢ = 0 as well. This is
/// the simplest solver, and [`Svm`](super::Svm) is the fast one.
///
/// In the book: [The dual problem](../../../book/svm.html#svm_dual_problem).
///
/// ```
/// use mercer::{nalgebra::dmatrix, svm::ProjectedGradient};
///
/// let gram = dmatrix![1.0, 0.0; 0.0, 1.0];
/// let settings = ProjectedGradient::with_lambda(0.1).bias(false);
/// let descent = settings.solve(&gram, &[1.0, -1.0])?;
/// approx::assert_abs_diff_eq!(descent.multipliers()[0], 0.2, epsilon = 1e-9);
/// assert!(descent.certificate().gap <= 1e-6);
/// # Ok::<(), mercer::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[must_use]
pub struct ProjectedGradient {
    pub(super) lambda: f64,
    pub(super) step_size: Option<f64>,
    pub(super) max_gap: f64,
    pub(super) max_iterations: usize,
    pub(super) has_bias: bool,
}

impl ProjectedGradient {
    /// The solver for (1/n) Σᵢ max(0, 1 − yᵢ(f(xᵢ) + b)) + λ‖f‖².
    pub fn with_lambda(lambda: f64) -> Self {
        Self {
            lambda,
            step_size: None,
            max_gap: 1e-6,
            max_iterations: 1_000_000,
            has_bias: true,
        }
    }

    /// The step size η. Convergence is certain below 4λ/‖K‖, and longer steps are allowed.
    /// The default is half that limit, or 1 if that is less.
    pub fn step_size(self, step_size: f64) -> Self {
        Self {
            step_size: Some(step_size),
            ..self
        }
    }

    /// Stop once the duality gap is at most this. The default is 10⁻⁶.
    pub fn max_gap(self, max_gap: f64) -> Self {
        Self { max_gap, ..self }
    }

    /// Give up after this many steps. The default is 10⁶.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self {
            max_iterations,
            ..self
        }
    }

    /// Whether to fit a bias b, and so keep Σᵢ αᵢyᵢ = 0, as is the default, or hold it at 0.
    ///
    /// In the book: [The dual with a bias](../../../book/svm.html#svm_bias_dual).
    pub fn bias(self, has_bias: bool) -> Self {
        Self { has_bias, ..self }
    }

    /// The descent at α = 0, to be advanced by [`Descent::step`].
    pub fn start(&self, gram: &DMatrix<f64>, labels: &[f64]) -> Result<Descent> {
        Descent::new(*self, gram, labels)
    }

    /// The descent at its end. Stopping short of the gap asked for is an error.
    ///
    /// In the book: [Projected gradient converges](../../../book/svm.html#projected_gradient_converges).
    pub fn solve(&self, gram: &DMatrix<f64>, labels: &[f64]) -> Result<Descent> {
        let mut descent = self.start(gram, labels)?;
        for _ in 0..self.max_iterations {
            if descent.certificate().gap <= self.max_gap {
                break;
            }
            descent.step()?;
        }
        descent.certificate().require_converged()?;
        Ok(descent)
    }

    /// Fits the classifier: builds the Gram matrix, solves the dual, and forms f.
    pub fn fit<X: ?Sized + Input>(
        &self,
        kernel: impl Kernel<X>,
        points: &Points<X>,
        labels: &[f64],
    ) -> Result<SvmModel<X>> {
        let gram = kernel::gram(&kernel, points)?;
        self.solve(&gram, labels)?.model(kernel, points)
    }
}
