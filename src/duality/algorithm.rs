//! Both bounds on an optimum, as the book prints them. `algorithm.py` has the same in NumPy.

// Matrices and objectives keep the page's capital letters.
#![allow(non_snake_case)]

use crate::{Result, check};
use nalgebra::{DMatrix, DVector};

/// The index w of the best feasible point, the best of the `prices` α, and its lower bound D(α).
///
/// The domain is a list of points. Entry w of `P` is the objective at point w, and row w of `G`
/// holds its constraints gᵢ(w), which must be at most 0. Each row of `prices` is one α ≥ 0 to try.
///
/// In the book: [When the gap closes](../../../book/duality.html#when-the-gap-closes).
///
/// ```
/// use mercer::duality::best_bounds;
/// use mercer::nalgebra::{dmatrix, dvector};
///
/// // Minimise w² subject to 1 − w ≤ 0, over w = 0, 1 and 2. The price 2 leaves no gap.
/// let (objective, constraint) = (dvector![0.0, 1.0, 4.0], dmatrix![1.0; 0.0; -1.0]);
/// let (w, alpha, dual) = best_bounds(&objective, &constraint, &dmatrix![0.0; 2.0; 4.0])?;
/// assert_eq!((objective[w], alpha[0], dual), (1.0, 2.0, 1.0));
/// # Ok::<(), mercer::Error>(())
/// ```
// ANCHOR: best_bounds
pub fn best_bounds(
    P: &DVector<f64>,
    G: &DMatrix<f64>,
    prices: &DMatrix<f64>,
) -> Result<(usize, DVector<f64>, f64)> {
    check_problem(P, G, prices)?;
    // 1. The best feasible point.
    let is_feasible = |w: usize| G.row(w).max() <= 0.0;
    let inf = f64::INFINITY;
    let P_feasible = DVector::from_fn(P.len(), |w, _| if is_feasible(w) { P[w] } else { inf });
    let (w, _) = P_feasible.argmin();
    // 2. For each α, the Lagrangian at every point, feasible or not. Its least value is D(α).
    let mut D = DVector::<f64>::zeros(prices.nrows());
    for (trial, alpha) in prices.row_iter().enumerate() {
        let lagrangian = P + G * alpha.transpose();
        D[trial] = lagrangian.min();
    }
    // 3. The greatest of these lower bounds.
    let (best, _) = D.argmax();
    Ok((w, prices.row(best).transpose(), D[best]))
}
// ANCHOR_END: best_bounds

fn check_problem(P: &DVector<f64>, G: &DMatrix<f64>, prices: &DMatrix<f64>) -> Result<()> {
    check::same_size("rows of constraint values", P.len(), G.nrows())?;
    check::at_least("constraints", 1, G.ncols())?;
    check::same_size("prices in a row", G.ncols(), prices.ncols())?;
    check::at_least("rows of prices", 1, prices.nrows())?;
    check::finite("objective", P.as_slice())?;
    check::finite("constraint value", G.as_slice())?;
    let is_price = |alpha: f64| alpha.is_finite() && alpha >= 0.0;
    check::entries(
        "price",
        prices.as_slice(),
        "non-negative and finite",
        is_price,
    )?;
    let feasible = G.row_iter().filter(|g| g.max() <= 0.0).count();
    check::at_least("feasible points", 1, feasible)?;
    let largest_charge = G.amax() * prices.amax() * G.ncols() as f64;
    check::no_overflow("the Lagrangian", &[P.amax() + largest_charge])
}
