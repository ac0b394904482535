//! Support vector regression, as the book prints it. `algorithm.py` has the same in NumPy.

// Matrices and the cost keep the page's capital letters.
#![allow(non_snake_case)]

use crate::smo::smo;
use crate::{Result, check};
use nalgebra::{DMatrix, DVector};

/// The coefficients θ = α* − α, the bias b, and the KKT violation that the solver has left.
///
/// `C` multiplies the mean loss. The violation is at most the `tolerance`, unless the solver has
/// used all of its `max_steps`.
///
/// In the book: [The dual](../../../book/svr.html#the-dual).
///
/// ```
/// use mercer::nalgebra::dvector;
/// use mercer::svr::support_vector_regression;
///
/// // The linear kernel, with C = 12 and ε = 1. The fit is the line x + 1.
/// let (x, y) = (dvector![-1.0, 0.0, 1.0, 2.0], dvector![-1.0, 4.0, 1.0, 3.0]);
/// let (theta, b, _) = support_vector_regression(&(&x * x.transpose()), &y, 12.0, 1.0, 1e-9, 1000)?;
/// approx::assert_abs_diff_eq!(theta.dot(&x), 1.0, epsilon = 1e-8);
/// approx::assert_abs_diff_eq!(b, 1.0, epsilon = 1e-8);
/// # Ok::<(), mercer::Error>(())
/// ```
// ANCHOR: support_vector_regression
pub fn support_vector_regression(
    K: &DMatrix<f64>,
    y: &DVector<f64>,
    C: f64,
    epsilon: f64,
    tolerance: f64,
    max_steps: usize,
) -> Result<(DVector<f64>, f64, f64)> {
    check_problem(K, y, C, epsilon)?;
    let n = y.len();
    let cap = C / n as f64;
    // 1. The dual in the 2n variables a = (α*, −α).
    let K_twice = DMatrix::from_fn(2 * n, 2 * n, |i, j| K[(i % n, j % n)]);
    let shift = DVector::from_fn(2 * n, |i, _| if i < n { -epsilon } else { epsilon });
    let t = DVector::from_fn(2 * n, |i, _| y[i % n] + shift[i]);
    let lower = DVector::from_fn(2 * n, |i, _| if i < n { 0.0 } else { -cap });
    let upper = DVector::from_fn(2 * n, |i, _| if i < n { cap } else { 0.0 });
    // 2. The next chapter's solver finds a, and the middle of the interval of biases.
    let (a, b, violations) = smo(&K_twice, &t, &lower, &upper, tolerance, max_steps)?;
    // 3. The coefficients.
    let (alpha_star, alpha) = (a.rows(0, n), -a.rows(n, n));
    let theta = alpha_star - alpha;
    Ok((theta, b, violations[violations.len() - 1]))
}
// ANCHOR_END: support_vector_regression

/// The predictions at new points x, whose rows of `K_new` hold k(x, xᵢ).
///
/// In the book: [The dual](../../../book/svr.html#the-dual).
// ANCHOR: support_vector_regression-predict
pub fn predict(K_new: &DMatrix<f64>, theta: &DVector<f64>, b: f64) -> Result<DVector<f64>> {
    check_prediction(K_new, theta, b)?;
    Ok((K_new * theta).add_scalar(b))
}
// ANCHOR_END: support_vector_regression-predict

/// The solver checks the rest: that K is PSD, and the tolerance.
fn check_problem(K: &DMatrix<f64>, y: &DVector<f64>, C: f64, epsilon: f64) -> Result<()> {
    check::square(K)?;
    check::targets(K.nrows(), y.as_slice())?;
    check::positive("C", C)?;
    check::non_negative("epsilon", epsilon)?;
    check::no_overflow("an edge of the tube", &[y.amax() + epsilon])
}

fn check_prediction(K_new: &DMatrix<f64>, theta: &DVector<f64>, b: f64) -> Result<()> {
    check::expansion(K_new, theta)?;
    check::parameter("the bias", b, true, "finite")?;
    check::no_overflow("a prediction", &[K_new.amax() * theta.lp_norm(1) + b.abs()])
}
