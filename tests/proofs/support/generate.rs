//! Generators that seek out the awkward cases: zeros, ties, repeated rows and n = 1.

use super::trial::{draw, given, pencil};
use mercer::Points;
use nalgebra::{DMatrix, DVector};
use std::ops::RangeInclusive;

/// True with this probability.
pub fn chance(probability: f64) -> bool {
    draw(proptest::bool::weighted(probability))
}

pub fn one_of<T: Copy>(choices: &[T]) -> T {
    choices[draw(0..choices.len())]
}

/// A size, such as a number of points. In a pencil case it is small.
pub fn count(range: RangeInclusive<usize>) -> usize {
    let within = |size: &usize| *size.clamp(range.start(), range.end());
    draw(pencil().map_or(range.clone(), |small| within(small.start())..=within(small.end())))
}

/// A number in [−2, 2]. One in four is whole, which makes zeros and exact ties common.
pub fn number() -> f64 {
    if pencil().is_some() || chance(0.25) { draw(-2..=2i32).into() } else { draw(-2.0..=2.0) }
}

/// A positive number whose logarithm is uniform, for scales such as γ and λ.
pub fn scale(range: RangeInclusive<f64>) -> f64 {
    let round =
        Vec::from_iter([0.1, 0.25, 0.5, 1.0, 2.0].into_iter().filter(|it| range.contains(it)));
    match pencil() {
        Some(_) if !round.is_empty() => one_of(&round),
        _ => draw(range.start().ln()..=range.end().ln()).exp(),
    }
}

pub fn vector(n: usize) -> DVector<f64> {
    DVector::from_fn(n, |_, _| number())
}

/// A matrix in which one row in six repeats an earlier one.
pub fn matrix(rows: usize, columns: usize) -> DMatrix<f64> {
    let mut matrix = DMatrix::from_fn(rows, columns, |_, _| number());
    for row in (1..rows).filter(|_| chance(1.0 / 6.0)) {
        matrix.set_row(row, &matrix.row(draw(0..row)).into_owned());
    }
    matrix
}

/// `n` points in [−2, 2]ᵈ, some of them repeated.
pub fn points(n: usize, dimension: usize) -> Points {
    Points::from_matrix(&matrix(n, dimension)).unwrap()
}

/// The same with whole coordinates.
pub fn whole_points(n: usize, dimension: usize) -> Points {
    Points::from_matrix(&matrix(n, dimension).map(f64::round)).unwrap()
}

/// From 1 to 10 points in 1 to 3 dimensions.
pub fn some_points() -> Points {
    given("the points xᵢ", points(count(1..=10), count(1..=3)))
}

/// Fixed points on the real line, for controls.
pub fn on_line(values: &[f64]) -> Points {
    Points::from_scalars(values.iter().copied()).unwrap()
}
