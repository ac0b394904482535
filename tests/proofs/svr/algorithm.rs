//! The printed algorithm is the specification: the crate's fit and the NumPy listing are held to it.

use super::case::*;
use crate::support::refusal::refused;
use crate::support::*;
use mercer::kernel;
use mercer::svr::{predict, support_vector_regression};

#[test]
fn the_fast_solver_finds_the_printed_regression() {
    for_all(|| {
        let case = Case::draw();
        let ((theta, b), model) = (case.printed()?, case.fit()?);
        let (printed, fast) = (&case.phi * &theta, case.weights(&model));
        // A gap bounds the squared distance to the optimal f. The optimal b need not be unique.
        let gap = 2.0 * case.c * case.residual_error();
        at_most((&printed - &fast).norm(), 2.0 * gap.sqrt(), 0.0)?;
        agree(case.primal(&printed, b), case.primal(&fast, model.bias()), 2.0 * gap)?;

        let new = points(5, case.points.dimension());
        let (cross, phi) = (kernel::cross(&case.kernel, &new, &case.points)?, quadratic::phi(&new));
        let found = predict(&cross, &theta, b)?;
        let error = rounding(32, b.abs() + case.c * phi.norm() * case.phi.norm());
        record("svr.predict", &[&cross, &theta, &b], &found, error);
        agree(found, phi.tr_mul(&printed).add_scalar(b), error)
    });
}

/// SMO adds up no long sums, so NumPy rounds exactly as Rust does.
#[test]
fn the_violation_is_that_of_the_coefficients_however_early_it_stops() {
    for_all(|| {
        let (case, steps) = (Case::draw(), given("the steps", count(0..=30)));
        let (gram, y, c, epsilon) = (case.phi.tr_mul(&case.phi), &case.y, case.c, case.epsilon);
        let found = support_vector_regression(&gram, y, c, epsilon, 1e-6, steps)?;
        let arguments: [&dyn Json; 6] = [&gram, y, &c, &epsilon, &1e-6, &steps];
        record("svr.support_vector_regression", &arguments, &found, 0.0);

        let (theta, b, violation) = found;
        let (alpha, alpha_star) = (theta.map(|it| (-it).max(0.0)), theta.map(|it| it.max(0.0)));
        let gap = case.primal(&(&case.phi * theta), b) - case.dual((&alpha, &alpha_star));
        at_most(gap, 2.0 * c * violation, 2.0 * c * case.residual_error())
    });
}

#[test]
fn with_no_free_multiplier_the_bias_is_the_middle_of_its_interval() -> Check {
    let (theta, b) = Case::linear(&[-1.0, 1.0], &[1.0, 5.0], 0.5).printed()?;
    agree(theta.push(b), dvector![-0.25, 0.25, 3.0], 0.0)
}

#[test]
fn bad_input_is_refused() {
    let (gram, y) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    let fit = |gram, y, c, epsilon| support_vector_regression(gram, y, c, epsilon, 1e-6, 10);
    let (indefinite, oblong) = (dmatrix![1.0, 2.0; 2.0, 1.0], DMatrix::zeros(2, 1));
    let (three, missing) = (dvector![1.0, 2.0, 3.0], dvector![1.0, f64::NAN]);
    refused(fit(&indefinite, &y, 1.0, 0.1), "positive");
    refused(fit(&oblong, &y, 1.0, 0.1), "square");
    refused(fit(&gram, &three, 1.0, 0.1), "targets");
    refused(fit(&gram, &missing, 1.0, 0.1), "finite");
    refused(fit(&gram, &y, 0.0, 0.1), "C must be");
    refused(fit(&gram, &y, 1.0, -0.1), "epsilon");
    refused(fit(&gram, &y, 1e308, 0.1), "a step");
    refused(predict(&gram, &three, 0.0), "coefficients");
    refused(predict(&gram, &y, f64::NAN), "the bias");
}
