//! Chapter 6: kernel ridge regression, exact and on landmarks.
//!
//! In the book: [Kernel ridge regression](../../../book/ridge.html).
//!
//! ```
//! use mercer::{Points, kernel::Linear, ridge::Ridge};
//!
//! let points = Points::from_scalars([-1.0, 0.0, 1.0])?;
//! let model = Ridge::with_lambda(Linear, 2.0).fit(&points, &[99.0, 100.0, 101.0])?;
//! assert!((model.predict(&points)?[2] - 100.5).abs() < 1e-12);
//! # Ok::<(), mercer::Error>(())
//! ```

mod exact;
mod landmarks;
mod leave_one_out;
mod refinement;
mod woodbury;

pub use leave_one_out::LeaveOneOut;
pub use woodbury::woodbury;

use crate::kernel::SharedKernel;
use crate::{Input, Kernel, Points, Result, RkhsFunction, check, predict};
use nalgebra::DVector;
use std::iter::zip;
use std::sync::Arc;

/// The settings of a ridge regression, which minimises Σᵢ (yᵢ − f(xᵢ) − b)² + λ‖f‖².
///
/// In the book: [The objective is a square](../../../book/ridge.html#ridge_completed_square).
///
/// ```
/// use mercer::{Points, kernel::Linear, ridge::Ridge};
///
/// // With one point and no intercept, α = y/(K + λ) = 10/(4 + 1).
/// let points = Points::from_scalars([2.0])?;
/// let model = Ridge::with_lambda(Linear, 1.0).bias(false).fit(&points, &[10.0])?;
/// assert!((model.function().coefficients()[0] - 2.0).abs() < 1e-12);
/// # Ok::<(), mercer::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Ridge<X: ?Sized + Input = [f64]> {
    kernel: SharedKernel<X>,
    lambda: f64,
    has_bias: bool,
    landmarks: Option<Points<X>>,
}

impl_clone!(Ridge: kernel, lambda, has_bias, landmarks);

impl<X: ?Sized + Input> Ridge<X> {
    /// Minimises Σᵢ (yᵢ − f(xᵢ) − b)² + λ‖f‖². The loss is a sum, so λ is scikit-learn's `alpha`.
    pub fn with_lambda(kernel: impl Kernel<X>, lambda: f64) -> Self {
        Self {
            kernel: Arc::new(kernel),
            lambda,
            has_bias: true,
            landmarks: None,
        }
    }

    /// Whether to fit an unpenalised intercept b, as is the default, or hold it at 0.
    ///
    /// In the book: [An unpenalised intercept](../../../book/ridge.html#ridge_intercept).
    pub fn bias(self, has_bias: bool) -> Self {
        Self { has_bias, ..self }
    }

    /// Keeps f in the span of m landmarks. The fit then takes O(nm²) time and O(m²) memory.
    ///
    /// In the book: [The predictor that goes with it](../../../book/ridge.html#nystrom_predictor).
    ///
    /// ```
    /// use mercer::{Points, kernel::Gaussian, nystrom::greedy_landmarks, ridge::Ridge};
    ///
    /// let points = Points::from_scalars((0..500).map(|i| f64::from(i) / 100.0))?;
    /// let targets: Vec<f64> = points.iter().map(|x| x[0].sin()).collect();
    /// let kernel = Gaussian::new(1.0)?;
    /// let landmarks = greedy_landmarks(&kernel, &points, 15)?;
    /// let model = Ridge::with_lambda(kernel, 1e-6).landmarks(landmarks).fit(&points, &targets)?;
    /// assert!((model.predict(&points)?[200] - targets[200]).abs() < 1e-2);
    /// # Ok::<(), mercer::Error>(())
    /// ```
    pub fn landmarks(self, landmarks: Points<X>) -> Self {
        Self {
            landmarks: Some(landmarks),
            ..self
        }
    }

    /// Fits the regression. Without landmarks, f = Σᵢ αᵢ k(·, xᵢ) with α = (K + λI)⁻¹(y − b𝟏),
    /// which takes O(n³) time and O(n²) memory.
    ///
    /// In the book: [The solution from the Gram matrix](../../../book/ridge.html#ridge_gram_solution).
    pub fn fit(&self, points: &Points<X>, targets: &[f64]) -> Result<RidgeModel<X>> {
        self.solve(points, targets, &vec![1.0; points.len()])
    }

    /// The fit in which each point's squared error is multiplied by its weight, which is positive.
    pub(crate) fn solve(
        &self,
        points: &Points<X>,
        targets: &[f64],
        weights: &[f64],
    ) -> Result<RidgeModel<X>> {
        check::targets(points.len(), targets)?;
        let total = check::weights(points.len(), weights)?;
        check::positive("lambda", self.lambda)?;
        self.kernel.validate()?;
        // The intercept absorbs any constant. Taking out the mean first saves digits.
        let mean = match self.has_bias {
            true => zip(targets, weights).map(|(y, w)| y / (total / w)).sum(),
            false => 0.0,
        };
        let rows = Rows {
            points,
            y: DVector::from_column_slice(targets).add_scalar(-mean),
            weights: DVector::from_column_slice(weights),
        };
        let (function, bias) = match &self.landmarks {
            None => self.fit_exact(&rows)?,
            Some(landmarks) => self.fit_on_landmarks(landmarks, &rows)?,
        };
        let bias = mean + bias;
        check::no_overflow("the intercept", &[bias])?;
        Ok(RidgeModel { function, bias })
    }
}

/// What is fitted. With an intercept, the targets y have had their mean taken out.
struct Rows<'a, X: ?Sized + Input> {
    points: &'a Points<X>,
    y: DVector<f64>,
    weights: DVector<f64>,
}

/// The predictor f(x) + b.
///
/// In the book: [The solution from the Gram matrix](../../../book/ridge.html#ridge_gram_solution).
#[derive(Debug)]
pub struct RidgeModel<X: ?Sized + Input = [f64]> {
    function: RkhsFunction<X>,
    bias: f64,
}

impl_clone!(RidgeModel: function, bias);

impl<X: ?Sized + Input> RidgeModel<X> {
    /// The values f(x) + b.
    pub fn predict(&self, points: &Points<X>) -> Result<DVector<f64>> {
        predict::values(&self.function, self.bias, points)
    }

    /// The function f. Its centres are the training points, or the landmarks.
    pub fn function(&self) -> &RkhsFunction<X> {
        &self.function
    }

    /// The intercept b.
    pub fn bias(&self) -> f64 {
        self.bias
    }
}
