//! Hard and bad input.

use super::case::Case;
use crate::support::refusal::refused;
use crate::support::*;
use mercer::fisher::{Fisher, FisherModel};
use mercer::kernel::{self, Gaussian, Linear};
use mercer::{Error, Points};

const TWO_EACH: [f64; 4] = [-1.0, -1.0, 1.0, 1.0];

fn linear(lambda: f64, xs: &[f64], labels: &[f64]) -> mercer::Result<FisherModel> {
    Fisher::with_lambda(Linear, lambda).fit(&on_line(xs), labels)
}

#[test]
fn zero_scatter_puts_the_boundary_halfway() -> Check {
    for lambda in [1e-100, 1e-10, 1.0, 1e100] {
        let model = linear(lambda, &[0.0, 0.0, 2.0, 2.0], &TWO_EACH)?;
        let values = lambda.sqrt() * model.decision(&on_line(&[0.0, 1.0, 3.0]))?;
        agree(values, dvector![-1.0, 0.0, 2.0], rounding(8, 3.0))?;
        agree(lambda * model.eigenvalue(), 4.0, rounding(8, 4.0))?;
        agree(lambda.sqrt() * model.bias(), -1.0, rounding(8, 1.0))?;
    }
    // A point on the boundary is given the label −1.
    let model = linear(1.0, &[0.0, 0.0, 2.0, 2.0], &TWO_EACH)?;
    agree(model.predict(&on_line(&[0.9, 1.0, 1.1]))?, dvector![-1.0, -1.0, 1.0], 0.0)
}

/// As λ → 0 with K invertible, f becomes the interpolant of least norm that is constant on each class.
#[test]
fn a_tiny_lambda_costs_no_accuracy_when_the_gram_matrix_is_invertible() -> Check {
    let case = Case::fixed(1.0);
    let k = kernel::gram(&quadratic::kernel(), &case.pooled())?;
    let classes = DMatrix::from_fn(5, 2, |i, class| f64::from((i >= 3) == (class == 1)));
    let overlaps = classes.tr_mul(&k.clone().cholesky().unwrap().solve(&classes));
    let signs = dvector![1.0, -1.0];
    let limit = signs.dot(&overlaps.cholesky().unwrap().solve(&signs));
    let eigenvalues = k.symmetric_eigenvalues();
    let error = rounding(40, limit * eigenvalues.max() / eigenvalues.min());
    [1e-16, 1e-20, 1e-200].into_iter().try_for_each(|lambda| {
        agree(lambda * Case::fixed(lambda).fit()?.eigenvalue(), limit, error)
    })
}

/// With a singular K the error grows as 1/λ. The fit stays within its bound or says that it cannot.
#[test]
fn a_lambda_lost_in_rounding_is_refused() -> Check {
    let (by_gram, xs) = (kernel::Polynomial::new(1, 1.0, 0.0)?, [0.1, 0.3, 0.7, 1.2]);
    let fit = |lambda| Fisher::with_lambda(by_gram, lambda).fit(&on_line(&xs), &TWO_EACH);
    let rho = |lambda| 0.75 * 0.75 / (0.145 + lambda);
    for lambda in (0..=10).map(|power| 0.1f64.powi(power)) {
        agree(fit(lambda)?.eigenvalue() / rho(lambda), 1.0, rounding(64, 1.0 / lambda))?;
    }
    // In its own column, the linear kernel has no such trouble.
    agree(linear(1e-30, &xs, &TWO_EACH)?.eigenvalue() / rho(0.0), 1.0, rounding(16, 1.0))?;
    refused(fit(1e-14), "survive rounding");
    assert!(matches!(fit(1e-30), Err(Error::Singular { .. } | Error::InvalidParameter { .. })));
    Ok(())
}

/// More points than one strip of the stored matrix holds, with the classes interleaved.
#[test]
fn a_large_shuffled_problem_matches_its_features() -> Check {
    let row =
        |i: usize| [(i as f64).sin() + f64::from(i.is_multiple_of(3)), (1.7 * i as f64).cos()];
    let points = Points::from_rows((0..600).map(row))?;
    let label = |i: usize| if i.is_multiple_of(3) { 1.0 } else { -1.0 };
    let labels: Vec<f64> = (0..600).map(label).collect();
    let (positive, negative): (Vec<_>, Vec<_>) = (0..600).partition(|&i| labels[i] > 0.0);
    let (xs, zs) = (points.select(&positive)?, points.select(&negative)?);
    let case = Case { xs, zs, lambda: 3.0 };
    let model = Fisher::with_lambda(quadratic::kernel(), 3.0).fit(&points, &labels)?;
    assert_eq!(model.function().centres(), &points);
    let (w, rho) = case.optimum(&case.identity());
    agree(model.eigenvalue() / rho, 1.0, case.error())?;
    agree(quadratic::coordinates(model.function()), w, case.error())
}

#[test]
fn inputs_may_be_of_any_type() -> Check {
    let same = kernel::from_fn(|x: &char, z: &char| f64::from(x == z));
    let model =
        Fisher::with_lambda(same, 1.0).fit(&Points::from_items("abcc".chars()), &TWO_EACH)?;
    agree(model.predict(&Points::from_items("ca".chars()))?, dvector![1.0, -1.0], 0.0)
}

#[test]
fn bad_input_is_refused() {
    let model = linear(1.0, &[0.0, 1.0], &[-1.0, 1.0]).unwrap();
    let plane = Points::from_rows([[0.0, 1.0]]).unwrap();
    refused(linear(1.0, &[], &[]), "at least 1");
    refused(linear(1.0, &[0.0, 1.0], &[1.0]), "labels must be 2");
    refused(linear(1.0, &[0.0, 1.0], &[1.0, 1.0]), "two classes");
    refused(linear(1.0, &[0.0, 1.0], &[0.0, 1.0]), "-1 or +1");
    refused(linear(1.0, &[0.0, 1.0], &[f64::NAN, 1.0]), "NaN");
    refused(linear(0.0, &[0.0, 1.0], &[-1.0, 1.0]), "lambda must be positive");
    refused(linear(f64::NAN, &[0.0, 1.0], &[-1.0, 1.0]), "NaN");
    refused(linear(1e-320, &[0.0, 1.0], &[-1.0, 1.0]), "inf");
    refused(linear(1.0, &[0.0, 1e200], &[-1.0, 1.0]), "inf");
    refused(linear(1.0, &[-2.0, 2.0, -1.0, 1.0], &TWO_EACH), "same mean embedding");
    refused(model.predict(&plane), "coordinates");
}

#[test]
fn a_job_too_large_is_refused_before_any_work() {
    let labels = [1.0, -1.0].repeat(1_000_000);
    let result =
        Fisher::with_lambda(Gaussian::new(1.0).unwrap(), 1.0).fit(&on_line(&labels), &labels);
    refused(result, "Fisher's discriminant of 2000000 points needs");
}
