//! The numbers that the chapter and its exercises work out with a pencil.

use super::case::Case;
use crate::support::{span::Span, *};
use mercer::kernel::{self, Constant, Linear};
use mercer::nystrom::Nystrom;
use mercer::ridge::{LeaveOneOut, Ridge, woodbury};
use mercer::{Points, RkhsFunction};

/// These problems have numbers and condition numbers in the hundreds at most.
const TOLERANCE: f64 = 1e4 * f64::EPSILON;

#[test]
fn three_predictors_on_two_points() -> Check {
    let (points, y) = (Points::from_rows([[1.0, 0.0], [1.0, 1.0]])?, [0.0, 1.0]);
    let landmark = points.select(&[0])?;
    let z = Nystrom::new(Linear, &landmark)?.features(&points)?;
    for (lambda, table) in [(1.0, [0.6, 0.333, 1.0]), (0.01, [0.990, 0.498, 50.746])] {
        let ridge = || Ridge::with_lambda(Linear, lambda).bias(false);
        let exact = ridge().fit(&points, &y)?;
        let sound = ridge().landmarks(landmark.clone()).fit(&points, &y)?;
        let mixed = RkhsFunction::new(Linear, points.clone(), woodbury(&z, &y, lambda)?)?;
        for (f, printed) in [exact.function(), sound.function(), &mixed].iter().zip(table) {
            // The table has three decimals.
            agree(f.eval(&points[1])?, printed, 5e-4)?;
        }
    }
    let exact = Ridge::with_lambda(Linear, 1.0).bias(false).fit(&points, &y)?;
    agree(exact.function().coefficients(), dvector![-0.2, 0.4], TOLERANCE)?;
    agree(woodbury(&z, &y, 1.0)?, dvector![-1.0, 2.0] / 3.0, TOLERANCE)?;
    let path = LeaveOneOut::new(Linear, &points, &y)?.bias(false);
    agree(path.residuals(1.0)?, dvector![-1.0 / 3.0, 1.0], TOLERANCE)?;
    agree(path.mean_squared_error(1.0)?, 5.0 / 9.0, TOLERANCE)
}

#[test]
fn the_intercept_carries_the_level() -> Check {
    let (points, y) = (on_line(&[-1.0, 0.0, 1.0]), [99.0, 100.0, 101.0]);
    let slope = dvector![-2.0, 0.0, 2.0] / 3.0;
    let with = Ridge::with_lambda(Linear, 1.0).fit(&points, &y)?;
    agree(with.predict(&points)?, slope.add_scalar(100.0), TOLERANCE)?;
    let without = Ridge::with_lambda(Linear, 1.0).bias(false);
    agree(without.fit(&points, &y)?.predict(&points)?, slope, TOLERANCE)
}

#[test]
fn singular_gram_matrices_have_many_coefficients_for_one_function() -> Check {
    let points = on_line(&[1.0, 1.0]);
    let ridge = Ridge::with_lambda(Linear, 1.0).bias(false);
    let model = ridge.fit(&points, &[1.0, 0.0])?;
    let f = model.function();
    agree(f.coefficients(), dvector![2.0, -1.0] / 3.0, TOLERANCE)?;
    let other = RkhsFunction::new(Linear, points.clone(), vec![1.0 / 3.0, 0.0])?;
    agree(other.values(&points)?, f.values(&points)?, TOLERANCE)
}

#[test]
fn a_constant_kernel_shrinks_the_mean() -> Check {
    let (points, y) = (on_line(&[0.0, 1.0, 2.0]), [1.0, 2.0, 9.0]);
    let ridge = Ridge::with_lambda(Constant::new(1.0)?, 1.0).bias(false);
    agree(ridge.fit(&points, &y)?.function().eval(&[7.0])?, 3.0, TOLERANCE)?;
    let path = LeaveOneOut::new(Constant::new(1.0)?, &points, &y)?.bias(false);
    agree(path.residuals(1.0)?, dvector![-8.0, -4.0, 24.0] / 3.0, TOLERANCE)
}

/// Each point has a twin, so leaving one out hides nothing and the least λ always wins.
#[test]
fn duplicated_rows_defeat_leave_one_out() -> Check {
    let unrelated = kernel::from_fn(|x: &[f64], z: &[f64]| f64::from(x == z));
    let (points, y) = (on_line(&[0.0, 0.0, 1.0, 1.0]), [1.0, 1.0, -2.0, -2.0]);
    let path = LeaveOneOut::new(unrelated, &points, &y)?.bias(false);
    agree(path.residuals(0.25)?, 0.2 * DVector::from(y.to_vec()), TOLERANCE)?;
    agree(path.best_lambda(&[1.0, 0.01, 0.25])?, 0.01, 0.0)
}

#[test]
fn cases_reach_singular_matrices_and_are_mostly_sharp() {
    let cases = sample(400, || Case::draw(1));
    let count = |holds: fn(&Case) -> bool| cases.iter().filter(|case| holds(case)).count();
    assert!(count(|case| Span::new(&case.phi()).dimension() < case.y.len()) > 80);
    assert!(count(|case| Span::new(&case.phi()).dimension() < case.phi().nrows()) > 80);
    assert!(count(|case| case.span().dimension() < case.others.len()) > 80);
    assert!(count(|case| case.y.len() == 1) > 20);
    assert!(count(|case| case.value_error() * case.span().condition < 1e-6) > 360);
}
