//! The exact solution, its intercept and its leave-one-out errors.

use super::{Case, case, least_squares};
use crate::support::*;
use mercer::operator::Scatter;
use mercer::ridge::{LeaveOneOut, Ridge, RidgeModel};
use mercer::{RkhsFunction, kernel};

/// (ΦΦᵀ + λI)ᵖ f, by the crate's operators.
fn power(case: &Case, p: f64, f: &RkhsFunction) -> RkhsFunction {
    let scatter = Scatter::new(quadratic::kernel(), &case.points).unwrap();
    scatter
        .spectrum()
        .unwrap()
        .power(case.lambda, p, f)
        .unwrap()
}

/// Φy.
fn phi_y(case: &Case) -> RkhsFunction {
    RkhsFunction::new(quadratic::kernel(), case.points.clone(), case.y.clone()).unwrap()
}

/// A function that has nothing to do with the data, and is seldom in their span.
fn trial(case: &Case, coefficients: &[f64]) -> RkhsFunction {
    let coefficients = coefficients[..case.others.len()].to_vec();
    RkhsFunction::new(quadratic::kernel(), case.others.clone(), coefficients).unwrap()
}

/// J(f), summed term by term in the explicit features.
fn objective(case: &Case, w: &DVector<f64>) -> f64 {
    (&case.y - case.phi().tr_mul(w)).norm_squared() + case.lambda * w.norm_squared()
}

// ANCHOR: ridge_completed_square
/// J(f) = ‖g − h‖² + ‖y‖² − ‖h‖², with g = Aᵖf and h = A⁻ᵖΦy.
fn square_is_complete(case: &Case, f: &RkhsFunction, p: f64) -> Check {
    let (g, h) = (power(case, p, f), power(case, -p, &phi_y(case)));
    let difference = g.minus(&h)?;
    let completed = difference.inner(&difference)? + case.y.norm_squared() - h.inner(&h)?;
    // The inner products cancel, so their errors go with the sizes of the expansions.
    let scale = quadratic::size(&difference).powi(2) + case.y.norm_squared();
    let direct = objective(case, &quadratic::coordinates(f));
    agree(completed, direct, rounding(256, case.condition() * scale))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn ridge_completed_square(case in case(1), coefficients in vector(4)) {
        square_is_complete(&case, &trial(&case, coefficients.as_slice()), 0.5)?;
    }
}
// ANCHOR_END: ridge_completed_square

// ANCHOR: ridge_completed_square_control
#[test]
fn ridge_completed_square_rejects_the_operator_in_place_of_its_root() {
    let case = Case::fixed();
    assert_rejected(square_is_complete(&case, &trial(&case, &[1.0, -1.0]), 1.0));
}
// ANCHOR_END: ridge_completed_square_control

// ANCHOR: ridge_operator_solution
/// `f` is the least-squares solution, and a step away from it costs ‖Φᵀstep‖² + λ‖step‖².
fn is_minimiser(case: &Case, f: &RkhsFunction, step: &RkhsFunction) -> Check {
    let (w, step) = (quadratic::coordinates(f), quadratic::coordinates(step));
    // The operator's inverse is a difference of two terms, each up to √κ times the answer's bound.
    let error = case.function_error() * case.condition().sqrt();
    agree(
        &w,
        least_squares(&case.phi(), &case.y, case.lambda, false).0,
        error,
    )?;
    let cost = case.phi().tr_mul(&step).norm_squared() + case.lambda * step.norm_squared();
    let (least, moved) = (objective(case, &w), objective(case, &(&w + &step)));
    // An error in w tilts the objective by at most twice ‖A‖ = κλ times that error.
    let tilt = 2.0 * case.condition() * case.lambda * error;
    agree(
        moved - least,
        cost,
        tilt * step.norm() + rounding(64, moved),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn ridge_operator_solution(case in case(1), step in vector(4)) {
        let f = power(&case, -1.0, &phi_y(&case));
        is_minimiser(&case, &f, &trial(&case, step.as_slice()))?;
    }
}
// ANCHOR_END: ridge_operator_solution

// ANCHOR: ridge_operator_solution_control
/// A^(−½)Φy is the best g. It has yet to be turned back into f.
#[test]
fn ridge_operator_solution_rejects_stopping_at_the_substitute() {
    let case = Case::fixed();
    let g = power(&case, -0.5, &phi_y(&case));
    assert_rejected(is_minimiser(&case, &g, &trial(&case, &[1.0, -1.0])));
}
// ANCHOR_END: ridge_operator_solution_control

// ANCHOR: ridge_gram_solution
/// f is the least-squares solution, its residuals are λα, and the least objective is λyᵀα.
fn is_gram_solution(case: &Case, model: &RidgeModel) -> Check {
    let (w, _) = least_squares(&case.phi(), &case.y, case.lambda, false);
    agree(
        quadratic::coordinates(model.function()),
        &w,
        case.function_error(),
    )?;
    let fitted = case.phi().tr_mul(&w);
    agree(model.predict(&case.points)?, &fitted, case.value_error())?;
    let residuals = case.lambda * model.function().coefficients();
    agree(&residuals, &case.y - fitted, case.residual_error())?;
    let tolerance = case.residual_error() * case.y.norm();
    agree(residuals.dot(&case.y), objective(case, &w), tolerance)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn ridge_gram_solution(case in case(1)) {
        is_gram_solution(&case, &case.ridge(false).fit(&case.points, case.y.as_slice())?)?;
    }
}
// ANCHOR_END: ridge_gram_solution

// ANCHOR: ridge_gram_solution_control
/// K + nλI belongs to the mean of the squared errors, and ours is their sum.
#[test]
fn ridge_gram_solution_rejects_n_times_lambda() {
    let case = Case::fixed();
    let ridge = Ridge::with_lambda(quadratic::kernel(), 3.0 * case.lambda).bias(false);
    let model = ridge.fit(&case.points, case.y.as_slice()).unwrap();
    assert_rejected(is_gram_solution(&case, &model));
}
// ANCHOR_END: ridge_gram_solution_control

// ANCHOR: ridge_intercept
/// f and b solve least squares with an unpenalised column of ones, and the αᵢ sum to zero.
fn has_best_intercept(case: &Case, f: &RkhsFunction, bias: f64) -> Check {
    let (w, b) = least_squares(&case.phi(), &case.y, case.lambda, true);
    agree(quadratic::coordinates(f), w, case.function_error())?;
    agree(bias, b, case.value_error())?;
    agree(
        case.lambda * f.coefficients().sum(),
        0.0,
        case.value_error(),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn ridge_intercept(case in case(1)) {
        let model = case.ridge(true).fit(&case.points, case.y.as_slice())?;
        has_best_intercept(&case, model.function(), model.bias())?;
    }
}
// ANCHOR_END: ridge_intercept

// ANCHOR: ridge_intercept_control
#[test]
fn ridge_intercept_rejects_the_mean_of_the_targets() {
    let case = Case::fixed();
    let centred = case.y.add_scalar(-case.y.mean());
    let model = case.ridge(false).fit(&case.points, centred.as_slice());
    let f = model.as_ref().unwrap().function();
    assert_rejected(has_best_intercept(&case, f, case.y.mean()));
}
// ANCHOR_END: ridge_intercept_control

// ANCHOR: ridge_leave_one_out
/// `residuals` are the errors of n least-squares fits, each made without one point.
fn equals_refits(case: &Case, has_bias: bool, residuals: &DVector<f64>) -> Check {
    let refits = DVector::from_fn(case.y.len(), |i, _| {
        let (phi, y) = (case.phi().remove_column(i), case.y.clone().remove_row(i));
        let (w, b) = least_squares(&phi, &y, case.lambda, has_bias);
        case.y[i] - case.phi().column(i).dot(&w) - b
    });
    // Each is a prediction from the other points, with weights as large as √κ.
    agree(residuals, refits, 4.0 * case.value_error())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn ridge_leave_one_out(case in case(2)) {
        let path = LeaveOneOut::new(quadratic::kernel(), &case.points, case.y.as_slice())?;
        equals_refits(&case, true, &path.residuals(case.lambda)?)?;
        equals_refits(&case, false, &path.bias(false).residuals(case.lambda)?)?;
    }
}
// ANCHOR_END: ridge_leave_one_out

// ANCHOR: ridge_leave_one_out_control
/// With an intercept, the diagonal of (K + λI)⁻¹ is not the one to divide by.
#[test]
fn ridge_leave_one_out_rejects_forgetting_the_intercept() {
    let case = Case::fixed();
    let model = case
        .ridge(true)
        .fit(&case.points, case.y.as_slice())
        .unwrap();
    let gram = kernel::gram(&quadratic::kernel(), &case.points).unwrap();
    let inverse = (gram + case.lambda * DMatrix::identity(3, 3)).try_inverse();
    let alpha = model.function().coefficients();
    let residuals = alpha.component_div(&inverse.unwrap().diagonal());
    assert_rejected(equals_refits(&case, true, &residuals));
}
// ANCHOR_END: ridge_leave_one_out_control

// ANCHOR: ridge_defect
/// The distance between the values of Φc and those of the fit, which comes from explicit features.
fn error_of_values(case: &Case, c: &DVector<f64>) -> f64 {
    let (w, _) = least_squares(&case.phi(), &case.y, case.lambda, false);
    case.phi().tr_mul(&(case.phi() * c - w)).norm()
}

/// `error` is at most the norm of y − (K + λI)c.
fn defect_bounds(case: &Case, c: &DVector<f64>, error: f64) -> Check {
    let k = kernel::gram(&quadratic::kernel(), &case.points)?;
    let defect = &case.y - &k * c - case.lambda * c;
    let tolerance = case.value_error() + rounding(64, k.norm() * c.norm());
    at_most(error, defect.norm(), tolerance)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn ridge_defect(case in case(1), c in vector(8)) {
        let c = c.rows(0, case.y.len()).into_owned();
        defect_bounds(&case, &c, error_of_values(&case, &c))?;
    }
}
// ANCHOR_END: ridge_defect

// ANCHOR: ridge_defect_control
/// The defect does not bound the error of the coefficients. With a point that comes twice, they
/// can be far out along (1, −1), which K does not see.
#[test]
fn ridge_defect_rejects_the_same_bound_on_the_coefficients() {
    let case = Case {
        points: on_line(&[1.0, 1.0]),
        y: dvector![0.0, 0.0],
        ..Case::fixed()
    };
    let c = dvector![1.0, -1.0];
    defect_bounds(&case, &c, error_of_values(&case, &c)).unwrap();
    assert_rejected(defect_bounds(&case, &c, c.norm()));
}
// ANCHOR_END: ridge_defect_control
