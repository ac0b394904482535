//! The printed algorithm is the specification: the crate's bounds and the NumPy listing are held to it.

use crate::support::refusal::refused;
use crate::support::*;
use mercer::bounds::{MarginBound, bound_of_fit, margin_bound};
use mercer::{RkhsFunction, kernel::Linear};

#[test]
fn the_crate_finds_the_printed_bounds() {
    for_all(|| {
        // A line that gets most labels right, so that the best ratio is seldom the first.
        let x = given("x", vector(count(1..=40)));
        let (n, points, gram) = (x.len(), on_line(x.as_slice()), &x * x.transpose());
        let alpha = given("α", x.map(|x| x * scale(0.1..=2.0) / n as f64));
        let (w, b) = (alpha.dot(&x), given("b", one_of(&[-1.0, 1.0]) * scale(0.01..=2.0)));
        let y = given("y", x.map(|x| (w * x + b).signum() * if chance(0.05) { -1.0 } else { 1.0 }));
        let delta = given("δ", scale(0.001..=0.9));
        let (f, data) =
            (RkhsFunction::new(Linear, points.clone(), alpha.clone())?, (&points, y.as_slice()));

        // Each αᵢ has the sign of xᵢ, so no sum cancels, and the errors are relative.
        let (bound, rho) = bound_of_fit(&gram, &y, &alpha, b, delta)?;
        let (fast, error) =
            (MarginBound::of_fit(&f, b, data, delta)?, rounding(4 * n + 64, bound + rho));
        record("bounds.bound_of_fit", &[&gram, &y, &alpha, &b, &delta], &(bound, rho), error);
        agree(dvector![fast.total(), fast.margin], dvector![bound, rho], error)?;

        let (margins, trace) = (w * x.component_mul(&y), gram.trace());
        let (r, rho) = (w + number().abs(), given("ρ", scale(0.1..=2.0)));
        let bound = margin_bound(&margins, trace, r, rho, delta)?;
        let error = rounding(4 * n + 64, bound);
        record("bounds.margin_bound", &[&margins, &trace, &r, &rho, &delta], &bound, error);
        agree(MarginBound::new(&f, data, (r, rho), delta)?.total(), bound, error)
    });
}

#[test]
fn bad_input_is_refused() {
    let (gram, y) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    refused(bound_of_fit(&dmatrix![1.0, 2.0; 2.0, 1.0], &y, &y, 0.0, 0.1), "positive definite");
    refused(bound_of_fit(&gram, &dvector![1.0, 0.0], &y, 0.0, 0.1), "-1 or +1");
    refused(bound_of_fit(&gram, &dvector![1.0], &y, 0.0, 0.1), "labels");
    refused(bound_of_fit(&gram, &y, &dvector![1.0], 0.0, 0.1), "coefficients");
    refused(bound_of_fit(&gram, &y, &y, f64::NAN, 0.1), "the bias");
    refused(bound_of_fit(&gram, &y, &y, 0.0, 2.0), "delta");
    refused(bound_of_fit(&gram, &y, &(0.0 * &y), 0.0, 0.1), "norm must be positive");
    refused(margin_bound(&DVector::zeros(0), 1.0, 1.0, 1.0, 0.1), "points");
    refused(margin_bound(&dvector![f64::NAN], 1.0, 1.0, 1.0, 0.1), "finite");
    refused(margin_bound(&y, -1.0, 1.0, 1.0, 0.1), "the trace");
    refused(margin_bound(&y, 1.0, -1.0, 1.0, 0.1), "the radius");
    refused(margin_bound(&y, 1.0, 1.0, 0.0, 0.1), "the margin");
    refused(margin_bound(&y, 1.0, 1.0, 1.0, 1.0), "delta");
    refused(margin_bound(&y, 1.0, 1e300, 1e-300, 0.1), "the bound");
}
