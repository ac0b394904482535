//! Generators that seek out the awkward cases: zeros, ties, repeated rows and n = 1.

use mercer::Points;
use nalgebra::{DMatrix, DVector};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use std::ops::RangeInclusive;

/// A number in [−2, 2]. One in four is whole, which makes zeros and exact ties common.
pub fn number() -> impl Strategy<Value = f64> + Clone {
    prop_oneof![1 => (-2..=2).prop_map(f64::from), 3 => -2.0..=2.0]
}

/// A positive number whose logarithm is uniform, for scales such as γ and λ.
pub fn scale(range: RangeInclusive<f64>) -> impl Strategy<Value = f64> + Clone {
    (range.start().ln()..=range.end().ln()).prop_map(f64::exp)
}

pub fn vector(n: usize) -> impl Strategy<Value = DVector<f64>> + Clone {
    vec(number(), n).prop_map(DVector::from_vec)
}

/// A matrix in which one row in six repeats an earlier one.
pub fn matrix(rows: usize, columns: usize) -> impl Strategy<Value = DMatrix<f64>> + Clone {
    let repeats = vec(proptest::option::weighted(1.0 / 6.0, any::<Index>()), rows);
    (vec(number(), rows * columns), repeats).prop_map(move |(entries, repeats)| {
        let mut matrix = DMatrix::from_vec(rows, columns, entries);
        for (row, earlier) in repeats.into_iter().enumerate().skip(1) {
            if let Some(earlier) = earlier {
                matrix.set_row(row, &matrix.row(earlier.index(row)).into_owned());
            }
        }
        matrix
    })
}

/// `n` points in [−2, 2]ᵈ, some of them repeated.
pub fn points(n: usize, dimension: usize) -> impl Strategy<Value = Points> + Clone {
    matrix(n, dimension).prop_map(|matrix| Points::from_matrix(&matrix).unwrap())
}

/// From 1 to 10 points in 1 to 3 dimensions.
pub fn some_points() -> impl Strategy<Value = Points> + Clone {
    (1..=10usize, 1..=3usize).prop_flat_map(|(n, dimension)| points(n, dimension))
}

/// Fixed points on the real line, for controls.
pub fn on_line(values: &[f64]) -> Points {
    Points::from_scalars(values.iter().copied()).unwrap()
}
