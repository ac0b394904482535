//! Ridge regression on random features, as the book prints it. `algorithm.py` has the same in NumPy.

// Matrices keep the page's capital letters.
#![allow(non_snake_case)]

use crate::{Error, Result, check, memory};
use nalgebra::{DMatrix, DVector};

/// The n × 2m matrix Z, for a point in each row of `X` and a frequency in each column of `omega`.
///
/// Each row has a point's m cosines and then its m sines, all divided by √m.
///
/// In the book: [Random Fourier features](../../../book/fourier.html#random_features).
// ANCHOR: random_feature_ridge
pub fn fourier_features(X: &DMatrix<f64>, omega: &DMatrix<f64>) -> Result<DMatrix<f64>> {
    check_waves(X, omega)?;
    // 1. Each frequency gives each point a cosine and a sine.
    let (n, m) = (X.nrows(), omega.ncols());
    let phases = X * omega;
    let mut Z = DMatrix::zeros(n, 2 * m);
    Z.columns_mut(0, m).copy_from(&phases.map(f64::cos));
    Z.columns_mut(m, m).copy_from(&phases.map(f64::sin));
    Ok(Z / (m as f64).sqrt())
}
// ANCHOR_END: random_feature_ridge

/// The 2m weights w of ridge regression on [`fourier_features`], with no intercept.
///
/// The features of `block` points are formed at a time. That changes w only by rounding.
///
/// In the book: [Random features](../../../book/fourier.html#random-features).
///
/// ```
/// use mercer::fourier::{predict, random_feature_ridge};
/// use mercer::nalgebra::dmatrix;
///
/// // A sine wave is a sum of the two features of its own frequency.
/// let (points, omega) = (dmatrix![0.0; 1.0; 2.0], dmatrix![1.0]);
/// let w = random_feature_ridge(&points, &points.column(0).map(f64::sin), &omega, 1e-9, 2)?;
/// let far_away = predict(&dmatrix![10.0], &omega, &w)?;
/// approx::assert_abs_diff_eq!(far_away[0], 10f64.sin(), epsilon = 1e-8);
/// # Ok::<(), mercer::Error>(())
/// ```
// ANCHOR: random_feature_ridge-fit
pub fn random_feature_ridge(
    X: &DMatrix<f64>,
    y: &DVector<f64>,
    omega: &DMatrix<f64>,
    lambda: f64,
    block: usize,
) -> Result<DVector<f64>> {
    check_problem(X, y, omega, lambda, block)?;
    let (n, m) = (X.nrows(), omega.ncols());
    // 2. The totals of ZᵀZ and Zᵀy, a block of points at a time.
    let mut ZtZ = DMatrix::<f64>::zeros(2 * m, 2 * m);
    let mut Zty = DVector::<f64>::zeros(2 * m);
    for start in (0..n).step_by(block) {
        let size = block.min(n - start);
        let Z = fourier_features(&X.rows(start, size).into_owned(), omega)?;
        ZtZ += Z.transpose() * &Z;
        Zty += Z.transpose() * y.rows(start, size);
    }
    // 3. Solve for the weights.
    let system = ZtZ + lambda * DMatrix::identity(2 * m, 2 * m);
    let factor = system.cholesky().ok_or(too_small(lambda))?;
    Ok(factor.solve(&Zty))
}
// ANCHOR_END: random_feature_ridge-fit

/// The predictions wᵀu(x) at the rows x of `X_new`. The frequencies must be those of the fit.
///
/// In the book: [Random features](../../../book/fourier.html#random-features).
// ANCHOR: random_feature_ridge-predict
pub fn predict(
    X_new: &DMatrix<f64>,
    omega: &DMatrix<f64>,
    w: &DVector<f64>,
) -> Result<DVector<f64>> {
    check_weights(omega, w)?;
    // 4. The same frequencies, at new points.
    Ok(fourier_features(X_new, omega)? * w)
}
// ANCHOR_END: random_feature_ridge-predict

fn check_waves(X: &DMatrix<f64>, omega: &DMatrix<f64>) -> Result<()> {
    check_phases(X, omega)?;
    memory::ensure_matrix(X.nrows(), 5 * omega.ncols())
}

fn check_phases(X: &DMatrix<f64>, omega: &DMatrix<f64>) -> Result<()> {
    check::at_least("coordinates of a frequency", 1, omega.nrows())?;
    check::at_least("frequencies", 1, omega.ncols())?;
    check::same_size("coordinates of each point", omega.nrows(), X.ncols())?;
    check::finite("coordinate", X.as_slice())?;
    check::finite("coordinate of a frequency", omega.as_slice())?;
    let largest = X.amax() * omega.amax() * X.ncols() as f64;
    check::no_overflow("the phase of a wave", &[largest])
}

fn check_problem(
    X: &DMatrix<f64>,
    y: &DVector<f64>,
    omega: &DMatrix<f64>,
    lambda: f64,
    block: usize,
) -> Result<()> {
    check_phases(X, omega)?;
    check::targets(X.nrows(), y.as_slice())?;
    check::at_least("points in a block", 1, block)?;
    check::positive("lambda", lambda)?;
    // Every row of Z has length 1, so ‖ZᵀZ‖ ≤ n and ‖Zᵀy‖ ≤ ‖y‖₁.
    let (n, m) = (y.len() as f64, omega.ncols());
    if lambda <= 1e3 * f64::EPSILON * n {
        return Err(too_small(lambda));
    }
    check::no_overflow("a weight", &[y.lp_norm(1) * (1.0 + n / lambda)])?;
    let what = || format!("ridge regression on {m} frequencies");
    memory::ensure(12.0 * (m as f64).powi(2), what, "use fewer")
}

fn check_weights(omega: &DMatrix<f64>, w: &DVector<f64>) -> Result<()> {
    check::same_size("weights", 2 * omega.ncols(), w.len())?;
    check::finite("weight", w.as_slice())?;
    check::no_overflow("a prediction", &[w.lp_norm(1)])
}

fn too_small(lambda: f64) -> Error {
    Error::InvalidParameter {
        name: "lambda",
        value: lambda,
        expected: "well above the rounding error of ZᵀZ",
    }
}
