//! The printed algorithms are the specification: the crate's fits and the NumPy listings are held to them.

use super::case::Case;
use crate::support::{refusal::refused, *};
use mercer::kernel::{self, Gaussian};
use mercer::ridge::{LeaveOneOut, grid_search, kernel_ridge, leave_one_out_errors, predict};

#[test]
fn the_fast_fit_is_the_printed_one() {
    for_all(|| {
        let case = Case::draw(1);
        let (gram, error) = (case.gram()?, case.residual_error() / case.lambda);
        let alpha = kernel_ridge(&gram, &case.y, case.lambda)?;
        record("ridge.kernel_ridge", &[&gram, &case.y, &case.lambda], &alpha, error);
        let model = case.ridge(false).fit(&case.points, case.y.as_slice())?;
        agree(model.function().coefficients(), &alpha, 2.0 * error)?;
        agree(model.predict(&case.points)?, predict(&gram, &alpha)?, 2.0 * case.value_error())?;

        let cross = kernel::cross(&case.space.kernel, &case.others, &case.points)?;
        let (values, in_sum) = (predict(&cross, &alpha)?, rounding(8, cross.norm() * alpha.norm()));
        record("ridge.predict", &[&cross, &alpha], &values, in_sum);
        let reach = case.space.phi(&case.others).norm();
        agree(model.predict(&case.others)?, values, 2.0 * (reach * case.function_error() + in_sum))
    });
}

#[test]
fn the_fast_errors_left_out_are_the_printed_ones() {
    for_all(|| {
        let (case, has_bias) = (Case::draw(2), given("an intercept", chance(0.5)));
        // A larger λ is better conditioned, so one tolerance serves both.
        let (gram, lambdas) = (case.gram()?, vec![3.0 * case.lambda, case.lambda]);
        let errors = leave_one_out_errors(&gram, &case.y, &lambdas, has_bias)?;
        // Each route is within 4 such errors of the refits.
        let error = 8.0 * case.value_error();
        let arguments: [&dyn Json; 4] = [&gram, &case.y, &lambdas, &has_bias];
        record("ridge.leave_one_out_errors", &arguments, &errors, error);
        let path = LeaveOneOut::new(case.space.kernel.clone(), &case.points, case.y.as_slice())?;
        let path = path.bias(has_bias);
        agree(path.residuals(lambdas[0])?, &errors[0], error)?;
        agree(path.residuals(lambdas[1])?, &errors[1], error)
    });
}

#[test]
fn the_fast_search_finds_the_printed_pair() {
    for_all(|| {
        let (n, has_bias) = (count(2..=8), given("an intercept", chance(0.5)));
        let (points, y) = (given("the points xᵢ", points(n, 2)), given("y", vector(n)));
        let (mut grams, mut paths) = (Vec::new(), Vec::new());
        for gamma in [0.1, 0.5, 2.0] {
            grams.push(kernel::gram(&Gaussian::new(gamma)?, &points)?);
            let path = LeaveOneOut::new(Gaussian::new(gamma)?, &points, y.as_slice())?;
            paths.push(path.bias(has_bias));
        }
        let lambdas = vec![1.0, 0.1, 10.0];
        let found = grid_search(&grams, &y, &lambdas, has_bias)?;
        let (index, lambda, least) = found;
        // As for a `Case`, with ‖K‖ ≤ n. The errors left out are at most 2κ‖y‖, and are squared.
        let condition = 1.0 + n as f64 / 0.1;
        let error = rounding(512, condition.powf(1.5) * y.norm()) * 4.0 * condition * y.norm();
        agree(paths[index].mean_squared_error(lambda)?, least, error)?;
        let mut winners = 0;
        for path in &paths {
            for &lambda in &lambdas {
                let score = path.mean_squared_error(lambda)?;
                at_most(least, score, error)?;
                winners += usize::from(score <= least + 2.0 * error);
            }
        }
        // Rounding may break a tie either way.
        if winners == 1 {
            record("ridge.grid_search", &[&grams, &y, &lambdas, &has_bias], &found, error);
            agree(paths[index].best_lambda(&lambdas)?, lambda, 0.0)?;
        }
        Ok(())
    });
}

#[test]
fn bad_input_is_refused() {
    let (gram, y) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    refused(kernel_ridge(&dmatrix![1.0, 2.0; 2.0, 1.0], &y, 0.1), "positive definite");
    refused(kernel_ridge(&gram, &dvector![1.0], 0.1), "targets");
    refused(kernel_ridge(&gram, &dvector![1.0, f64::NAN], 0.1), "finite");
    refused(kernel_ridge(&gram, &dvector![1.0, 1e300], 0.1), "a squared error");
    refused(kernel_ridge(&DMatrix::repeat(2, 2, 1.0), &y, 1e-20), "rounding error");
    for lambda in [0.0, -1.0, 1e-300, f64::NAN] {
        refused(kernel_ridge(&DMatrix::zeros(2, 2), &y, lambda), "lambda");
        refused(leave_one_out_errors(&gram, &y, &[1.0, lambda], true), "lambda");
    }
    refused(predict(&gram, &dvector![1.0]), "coefficients");
    refused(leave_one_out_errors(&dmatrix![1.0], &dvector![1.0], &[1.0], true), "at least 2");
    refused(grid_search(&[], &y, &[1.0], false), "Gram matrices");
    refused(grid_search(&[gram], &y, &[], false), "candidates");
}
