//! Pairs of samples, for the chapters that compare two distributions.

use super::{points, quadratic};
use mercer::Points;
use nalgebra::DVector;
use proptest::prelude::*;
use std::ops::RangeInclusive;

/// Two samples of 1 to `most` points each, in one of the `dimensions`.
pub fn two(
    most: usize,
    dimensions: RangeInclusive<usize>,
) -> impl Strategy<Value = (Points, Points)> {
    (1..=most, 1..=most, dimensions).prop_flat_map(|(n_p, n_q, d)| (points(n_p, d), points(n_q, d)))
}

/// The mean of the explicit quadratic features.
pub fn mean_feature(points: &Points) -> DVector<f64> {
    quadratic::phi(points).column_mean()
}

/// The largest k(x, x) of the quadratic kernel on either sample, which bounds every kernel value.
pub fn largest_value(xs: &Points, zs: &Points) -> f64 {
    let values = xs.iter().chain(zs.iter());
    values.fold(0.0, |most, x| {
        quadratic::features(x).norm_squared().max(most)
    })
}
