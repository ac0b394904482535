//! The printed algorithm is the specification: the crate's fits and the NumPy listing are held to it.

use super::case::powers;
use crate::support::{refusal::refused, view::shifted, *};
use mercer::kernel::{self, Sobolev};
use mercer::spaces::{BasisRidge, Spline, basis_ridge, predict};

/// The error of α and b, from the condition of the bordered system that they solve.
fn error(gram: &DMatrix<f64>, t: &DMatrix<f64>, y: &DVector<f64>, lambda: f64) -> f64 {
    let (n, m) = t.shape();
    let mut system = shifted(gram.clone(), lambda).resize(n + m, n + m, 0.0);
    system.view_mut((0, n), (n, m)).copy_from(t);
    system.view_mut((n, 0), (m, n)).copy_from(&t.transpose());
    let sizes = system.symmetric_eigenvalues().abs();
    rounding(16 * (n + m), sizes.max() / sizes.min() * y.norm() / sizes.min().min(lambda))
}

#[test]
fn basis_ridge_finds_the_printed_fit() {
    for_all(|| {
        let formula = Formula::draw(0.5..=2.0);
        let xs =
            given("the points xᵢ", on_line(&[-1.0, 0.0, 1.0]).concat(&points(count(1..=5), 1))?);
        let (m, lambda) = (given("m", count(1..=3)), given("λ", scale(0.01..=2.0)));
        let (k, y) = (formula.kernel(), given("the targets", vector(xs.len())));
        let (gram, t) = (kernel::gram(&k, &xs)?, powers(&xs, m));
        let (found, error) = (basis_ridge(&gram, &t, &y, lambda)?, error(&gram, &t, &y, lambda));
        record("spaces.basis_ridge", &[&gram, &t, &y, &lambda], &found, error);
        let (alpha, b) = found;
        let basis = move |x: &[f64]| [1.0, x[0], x[0] * x[0]][..m].to_vec();
        let model = BasisRidge::with_lambda(k.clone(), basis, lambda).fit(&xs, y.as_slice())?;
        agree(model.function().coefficients(), &alpha, error)?;
        agree(model.basis_coefficients(), &b, error)?;

        let new = points(3, 1);
        let (cross, t_new) = (kernel::cross(&k, &new, &xs)?, powers(&new, m));
        let (values, reach) = (predict(&cross, &t_new, &alpha, &b)?, cross.norm() + t_new.norm());
        let in_sums = rounding(xs.len() + m, reach * (alpha.norm() + b.norm()));
        record("spaces.predict", &[&cross, &t_new, &alpha, &b], &values, in_sums);
        agree(model.predict(&new)?, values, reach * error)
    });
}

/// `Spline` moves the origin of its kernel and of its basis, which must change no value.
#[test]
fn a_spline_is_the_printed_fit_with_a_pinned_kernel_and_powers() {
    for_all(|| {
        let (s, lambda) = (given("s", count(1..=3)), given("λ", scale(0.01..=2.0)));
        let positive = |n| on_line(vector(n).add_scalar(2.0).as_slice());
        let xs = given("the points xᵢ", on_line(&[1.0, 2.0, 3.0]).concat(&positive(count(1..=5)))?);
        let (k, y) = (Sobolev::pinned(s as u32)?, given("the targets", vector(xs.len())));
        let (gram, t, new) = (kernel::gram(&k, &xs)?, powers(&xs, s), positive(3));
        let (alpha, b) = basis_ridge(&gram, &t, &y, lambda)?;
        let (cross, t_new) = (kernel::cross(&k, &new, &xs)?, powers(&new, s));
        let model = Spline::with_lambda(s as u32, lambda).fit(&xs, y.as_slice())?;
        let error = (cross.norm() + t_new.norm()) * error(&gram, &t, &y, lambda);
        agree(model.predict(&new)?, predict(&cross, &t_new, &alpha, &b)?, error)
    });
}

#[test]
fn bad_input_is_refused() {
    let (gram, t, y) = (DMatrix::identity(2, 2), dmatrix![1.0; 1.0], dvector![1.0, 3.0]);
    refused(basis_ridge(&dmatrix![1.0, 2.0; 2.0, 1.0], &t, &y, 1.0), "positive");
    refused(basis_ridge(&gram, &t, &dvector![1.0], 1.0), "targets");
    refused(basis_ridge(&gram, &t, &y, 0.0), "lambda");
    refused(basis_ridge(&gram, &t, &y, 1e-20), "rounding error of K");
    refused(basis_ridge(&gram, &dmatrix![1.0], &y, 1.0), "rows of basis values");
    refused(basis_ridge(&gram, &DMatrix::zeros(2, 0), &y, 1.0), "at least 1");
    refused(basis_ridge(&gram, &dmatrix![1.0; f64::NAN], &y, 1.0), "finite");
    refused(basis_ridge(&gram, &dmatrix![0.1, 0.3; 0.7, 2.1], &y, 1.0), "independent");
    refused(basis_ridge(&gram, &dmatrix![0.0; 0.0], &y, 1.0), "independent");
    refused(basis_ridge(&gram, &(&t * 1e200), &y, 1.0), "the equations");
    refused(basis_ridge(&gram, &(&t * 1e-100), &(&y * 1e300), 1.0), "a coefficient");
    refused(predict(&gram, &t, &y, &y), "coefficients of the basis");
    refused(predict(&gram, &dmatrix![1.0], &y, &dvector![1.0]), "rows of basis values");
    refused(predict(&gram, &(&t * 1e200), &y, &dvector![1e200]), "a prediction");
}
