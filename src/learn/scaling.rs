//! Standardising columns: x ↦ (x − mean) / standard deviation.

use super::{Decide, Fit, Predict};
use crate::{Points, Result, check};
use nalgebra::DVector;

/// What overflows, if standardising does.
pub const SCALED: &str = "a standardised coordinate";

/// The mean, the standard deviation with divisor n, and the range of one column.
#[derive(Clone, Copy, Debug)]
pub struct Moments {
    pub mean: f64,
    pub deviation: f64,
    pub least: f64,
    pub greatest: f64,
}

impl Moments {
    /// Of values with positive weights.
    ///
    /// Sums are taken in units of the range, from its middle. So a constant column has a deviation
    /// of exactly zero, and squares neither overflow nor underflow.
    pub fn of(weighted: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let values = weighted.clone().map(|(x, _)| x);
        let least = values.clone().fold(f64::INFINITY, f64::min);
        let greatest = values.fold(f64::NEG_INFINITY, f64::max);
        let middle = least.midpoint(greatest);
        let unit = greatest.midpoint(-least).max(f64::MIN_POSITIVE);
        let total: f64 = weighted.clone().map(|(_, weight)| weight).sum();
        let scaled = weighted.map(|(x, weight)| ((x - middle) / unit, weight));
        let mean = scaled.clone().map(|(x, w)| w * x).sum::<f64>() / total;
        let variance = scaled.map(|(x, w)| w * (x - mean).powi(2)).sum::<f64>() / total;
        Self {
            mean: middle + unit * mean,
            deviation: unit * variance.sqrt(),
            least,
            greatest,
        }
    }

    /// Of each coordinate. With no `weights`, every point counts once.
    pub fn of_columns(points: &Points, weights: Option<&[f64]>) -> Vec<Self> {
        let weight = |row: usize| weights.map_or(1.0, |weights| weights[row]);
        let counted = |j: usize| {
            let column = points
                .iter()
                .enumerate()
                .map(|(row, x)| (x[j], weight(row)));
            Vec::from_iter(column.filter(|&(_, weight)| weight > 0.0))
        };
        let moments = |j| Self::of(counted(j).iter().copied());
        (0..points.dimension()).map(moments).collect()
    }
}

/// The map x ↦ (x − shift) / scale that gives each coordinate of some points mean 0 and variance 1.
///
/// A constant coordinate is only shifted. To scale for a model, [`Standardized`] is safer.
///
/// In the book: [Scaling](../../../book/scikit-learn.html#scaling).
#[derive(Clone, Debug, PartialEq)]
pub struct Standardizer {
    pub(crate) shift: Vec<f64>,
    pub(crate) scale: Vec<f64>,
}

impl Standardizer {
    /// The map for these points.
    pub fn fit(points: &Points) -> Result<Self> {
        check::at_least("points", 1, points.len())?;
        Ok(Self::of_columns(&Moments::of_columns(points, None), |_| {
            true
        }))
    }

    /// The map that leaves alone each coordinate for which `is_scaled` is false.
    pub(crate) fn of_columns(columns: &[Moments], is_scaled: impl Fn(usize) -> bool) -> Self {
        let columns = columns.iter().enumerate();
        let map = |(j, column): (usize, &Moments)| match is_scaled(j) {
            false => (0.0, 1.0),
            true if column.least < column.greatest && column.deviation > 0.0 => {
                (column.mean, column.deviation)
            }
            true => (column.mean, 1.0),
        };
        let (shift, scale) = columns.map(map).unzip();
        Self { shift, scale }
    }

    /// The images of any points of the same dimension.
    pub fn apply(&self, points: &Points) -> Result<Points> {
        let dimension = self.shift.len();
        check::same_size("coordinates of each point", dimension, points.dimension())?;
        let mut values = points.refs().concat();
        for point in values.chunks_exact_mut(dimension) {
            for ((x, shift), scale) in point.iter_mut().zip(&self.shift).zip(&self.scale) {
                *x = (*x - shift) / scale;
            }
        }
        check::no_overflow(SCALED, &values)?;
        Points::from_flat(values, dimension)
    }
}

/// Settings that standardise the points before they fit. The scaling becomes part of the model, so
/// in a cross-validation it sees no held-out row.
///
/// In the book: [Scaling](../../../book/scikit-learn.html#scaling).
///
/// ```
/// use mercer::learn::{Fit, Predict, Standardized};
/// use mercer::{Points, kernel::Gaussian, ridge::Ridge};
///
/// let grams = Points::from_scalars([3000.0, 4000.0, 5000.0])?;
/// let ridge = Standardized::new(Ridge::with_lambda(Gaussian::new(0.1)?, 1e-6));
/// let model = ridge.fit(&grams, &[3.0, 4.0, 5.0])?;
/// approx::assert_abs_diff_eq!(model.predict(&Points::from_scalars([4500.0])?)?[0], 4.5, epsilon = 0.1);
/// # Ok::<(), mercer::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Standardized<F>(F);

impl<F> Standardized<F> {
    /// Fits `settings` to standardised points.
    pub fn new(settings: F) -> Self {
        Self(settings)
    }
}

impl<T, F: Fit<[f64], T>> Fit<[f64], T> for Standardized<F> {
    type Model = StandardizedModel<F::Model>;

    fn fit(&self, points: &Points, targets: &[T]) -> Result<Self::Model> {
        let standardizer = Standardizer::fit(points)?;
        let model = self.0.fit(&standardizer.apply(points)?, targets)?;
        Ok(StandardizedModel {
            standardizer,
            model,
        })
    }

    fn fit_weighted(&self, points: &Points, targets: &[T], weights: &[f64]) -> Result<Self::Model> {
        check::weights(points.len(), weights)?;
        let standardizer =
            Standardizer::of_columns(&Moments::of_columns(points, Some(weights)), |_| true);
        let model = (self.0).fit_weighted(&standardizer.apply(points)?, targets, weights)?;
        Ok(StandardizedModel {
            standardizer,
            model,
        })
    }
}

/// A model that takes points in their own units. It gives every answer that the model within it gives.
///
/// In the book: [Scaling](../../../book/scikit-learn.html#scaling).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StandardizedModel<M> {
    /// What is done to a point first.
    pub standardizer: Standardizer,
    /// The model of the standardised points.
    pub(crate) model: M,
}

impl<T, M: Predict<[f64], T>> Predict<[f64], T> for StandardizedModel<M> {
    fn predict(&self, points: &Points) -> Result<Vec<T>> {
        self.model.predict(&self.standardizer.apply(points)?)
    }
}

impl<M: Decide> Decide for StandardizedModel<M> {
    fn decision(&self, points: &Points) -> Result<DVector<f64>> {
        self.model.decision(&self.standardizer.apply(points)?)
    }

    fn gives_log_odds(&self) -> bool {
        self.model.gives_log_odds()
    }
}
