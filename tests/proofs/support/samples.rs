//! Pairs of samples, for the chapters that compare two distributions.

use super::{count, given, points, quadratic};
use mercer::Points;
use nalgebra::DVector;
use std::ops::RangeInclusive;

/// Two samples of 1 to `most` points each, in one of the `dimensions`.
pub fn two(most: usize, dimensions: RangeInclusive<usize>) -> (Points, Points) {
    let d = count(dimensions);
    (points(count(1..=most), d), points(count(1..=most), d))
}

/// Names two samples as the input of a check under the quadratic kernel.
pub fn given_two((xs, zs): (Points, Points)) -> (Points, Points) {
    super::Formula::Quadratic.given();
    (given("the sample xᵢ", xs), given("the sample zⱼ", zs))
}

/// The mean of the explicit quadratic features.
pub fn mean_feature(points: &Points) -> DVector<f64> {
    quadratic::phi(points).column_mean()
}

/// The largest k(x, x) of the quadratic kernel on either sample, which bounds every kernel value.
pub fn largest_value(xs: &Points, zs: &Points) -> f64 {
    let values = xs.iter().chain(zs.iter());
    values.fold(0.0, |most, x| quadratic::features(x).norm_squared().max(most))
}
