//! The nearest mean, as the book prints it. `algorithm.py` has the same in NumPy.

// Matrices keep the page's capital letters.
#![allow(non_snake_case)]

use crate::{Result, check};
use nalgebra::{DMatrix, DVector};

/// The labels of new points, and their squared distances to the means of the classes +1 and −1.
///
/// `K` holds k(xᵢ, xⱼ) for the training points, whose labels are `y`. Each new point x has a row
/// of k(x, xᵢ) in `K_new`, and its k(x, x) in `k_xx`. A point equally far from both means gets −1.
/// The values are trusted to come from a kernel: [`refute`](crate::kernel::refute) tests that.
///
/// In the book: [Change the inner product](../../../book/trick.html#change-the-inner-product).
// ANCHOR: nearest_mean
pub fn nearest_mean(
    K: &DMatrix<f64>,
    y: &DVector<f64>,
    K_new: &DMatrix<f64>,
    k_xx: &DVector<f64>,
) -> Result<(DVector<f64>, Vec<DVector<f64>>)> {
    check_problem(K, y, K_new, k_xx)?;
    let mut distances = Vec::new();
    for label in [1.0, -1.0] {
        let members: Vec<usize> = (0..y.len()).filter(|&i| y[i] == label).collect();
        // 1. The average of k over all pairs in the class.
        let within = K.select_rows(&members).select_columns(&members).mean();
        // 2. For each new point, the average of k between it and the class.
        let between = K_new.select_columns(&members).column_mean();
        // 3. The squared distances to the mean of the class. The smaller one gives the label.
        distances.push((k_xx - 2.0 * between).add_scalar(within));
    }
    let difference = &distances[1] - &distances[0];
    let labels = difference.map(|d| if d > 0.0 { 1.0 } else { -1.0 });
    Ok((labels, distances))
}
// ANCHOR_END: nearest_mean

fn check_problem(
    K: &DMatrix<f64>,
    y: &DVector<f64>,
    K_new: &DMatrix<f64>,
    k_xx: &DVector<f64>,
) -> Result<()> {
    check::square(K)?;
    check::labels(K.nrows(), y.as_slice())?;
    check::same_size("columns of K_new", K.nrows(), K_new.ncols())?;
    check::same_size("values k(x, x)", K_new.nrows(), k_xx.len())?;
    check::finite("kernel value", K_new.as_slice())?;
    check::finite("value k(x, x)", k_xx.as_slice())?;
    // An average is summed before it is divided.
    let n = y.len() as f64;
    let largest_sum = k_xx.amax() + 2.0 * n * K_new.amax() + n * n * K.amax();
    check::no_overflow("a squared distance", &[largest_sum])
}
