//! The numbers that chapter 5 works by hand, kernels without finite features, and bad input.

use super::case::Case;
use crate::support::expansion::{feature, function};
use crate::support::*;
use mercer::kernel::{self, Gaussian, Linear};
use mercer::representer::{interpolant, split};
use mercer::{Error, Points};

#[test]
fn cases_reach_every_kind_of_system() {
    let (mut invertible, mut singular, mut unreachable, mut off_span) = (0, 0, 0, 0);
    for case in sample(256, Case::draw) {
        let rank = case.projector().trace().round() as usize;
        invertible += usize::from(rank == case.points.len());
        singular += usize::from(rank < case.points.len());
        unreachable += usize::from(case.null_part(&case.y).norm() > 1e-9);
        off_span += usize::from(rank < case.phi().nrows());
    }
    let counts = [invertible, singular, unreachable, off_span];
    assert!(counts.iter().all(|&count| count >= 40), "{counts:?}");
}

#[test]
fn pencil_sums_hold() -> Check {
    let minimum = kernel::from_fn(|x: &[f64], z: &[f64]| x[0].min(z[0]));
    let (data, error) = (on_line(&[1.0, 3.0]), rounding(32, 4.0));
    let parts = split(&feature(minimum.clone(), &[2.0]), &data)?;
    agree(parts.parallel.coefficients(), dvector![0.5, 0.5], error)?;
    agree(parts.parallel.inner(&parts.parallel)?, 1.5, error)?;
    agree(parts.orthogonal.inner(&parts.orthogonal)?, 0.5, error)?;
    agree(parts.orthogonal.eval(&[2.0])?, 0.5, error)?;
    let least = interpolant(minimum, &data, &[1.0, 2.0])?;
    agree(least.values(&on_line(&[0.5, 2.0, 9.0]))?, dvector![0.5, 1.5, 2.0], error)
}

/// Among w with w₁ + w₂ = 1, in steps of a tenth, only the norm picks a multiple of (1, 1).
#[test]
fn other_penalties_leave_the_span() {
    let best_tenths = |penalty: fn(i32, i32) -> i32| (-20..=20).min_by_key(|&w| penalty(w, 10 - w));
    assert_eq!(best_tenths(|a, b| a * a + b * b), Some(5));
    assert_eq!(best_tenths(|a, b| a * a + 4 * b * b), Some(8));
    assert_eq!(best_tenths(|a, b| a.abs() + 2 * b.abs()), Some(10));
}

/// Two copies of one point, so that K is all ones, and λ = 1.
#[test]
fn different_coefficients_reach_the_same_optimum() -> Check {
    let objective = |loss: fn(f64) -> f64, alpha: [f64; 2]| {
        let f = function(Linear, &[[1.0], [1.0]], &alpha);
        Ok::<_, Error>(loss(f.eval(&[1.0])?) + f.inner(&f)?)
    };
    for alpha in [[2.0 / 3.0, -1.0 / 3.0], [1.0 / 3.0, 0.0]] {
        let squares = |value: f64| (1.0 - value).powi(2) + value.powi(2);
        agree(objective(squares, alpha)?, 2.0 / 3.0, rounding(8, 1.0))?;
    }
    for alpha in [[0.25, 0.25], [1.5, -1.0]] {
        agree(objective(|value| (1.0 - value).max(0.0), alpha)?, 0.75, 0.0)?;
    }
    Ok(())
}

#[test]
fn exercise_answers_hold() -> Check {
    let (point, error) = (Points::from_rows([[1.0, 2.0]])?, rounding(32, 10.0));
    let least = interpolant(Linear, &point, &[5.0])?;
    agree(least.coefficients(), dvector![1.0], error)?;
    let rest = split(&feature(Linear, &[5.0, 0.0]), &point)?.orthogonal;
    let axes = Points::from_rows([[1.0, 0.0], [0.0, 1.0]])?;
    agree(rest.values(&axes)?, dvector![4.0, -2.0], error)
}

#[test]
fn repeated_points_need_equal_targets() -> Check {
    let (gaussian, points) = (Gaussian::new(1.0)?, on_line(&[0.0, 0.0, 1.0]));
    let f = interpolant(gaussian, &points, &[2.0, 2.0, 5.0])?;
    assert_eq!(f.centres().len(), 2);
    agree(f.values(&points)?, dvector![2.0, 2.0, 5.0], rounding(16, 5.0))?;
    let refused = interpolant(gaussian, &points, &[1.0, 3.0, 5.0]);
    let Err(Error::NoInterpolant { point: 1, target: 3.0, value }) = refused else {
        panic!("{refused:?}");
    };
    agree(value, 1.0, rounding(16, 5.0))
}

#[test]
fn a_target_may_be_missed_in_half_of_its_digits() {
    let with_miss = |miss: f64| interpolant(Linear, &on_line(&[1.0, 1.0]), &[4.0, 4.0 - miss]);
    assert!(with_miss(4.0 * f64::EPSILON.sqrt()).is_ok());
    assert!(with_miss(5.0 * f64::EPSILON.sqrt()).is_err());
}

#[test]
fn a_span_of_nothing_holds_the_zero_function() -> Check {
    let origin = on_line(&[0.0]);
    assert_eq!(interpolant(Linear, &origin, &[0.0])?.norm()?, 0.0);
    assert!(matches!(interpolant(Linear, &origin, &[1.0]), Err(Error::NoInterpolant { .. })));
    let parts = split(&feature(Linear, &[3.0]), &origin)?;
    assert_eq!((parts.parallel.norm()?, parts.orthogonal.norm()?), (0.0, 3.0));
    Ok(())
}

#[test]
fn bad_input_is_named() {
    let (f, line, none) = (feature(Linear, &[1.0]), on_line(&[1.0, 2.0]), on_line(&[]));
    let (plane, many) = (Points::from_rows([[1.0, 2.0]]).unwrap(), vec![1.0; 1_000_000]);
    assert!(matches!(split(&f, &none), Err(Error::TooFew { what: "points", .. })));
    assert!(matches!(split(&f, &plane), Err(Error::SizeMismatch { .. })));
    assert!(matches!(split(&f, &on_line(&many)), Err(Error::TooLarge { .. })));

    let fit = |points: &Points, y: &[f64]| interpolant(Linear, points, y);
    assert!(matches!(fit(&none, &[]), Err(Error::TooFew { .. })));
    assert!(matches!(fit(&line, &[1.0]), Err(Error::SizeMismatch { .. })));
    assert!(matches!(fit(&line, &[1.0, f64::NAN]), Err(Error::InvalidEntry { index: 1, .. })));
    assert!(matches!(fit(&on_line(&[1e-100]), &[1e200]), Err(Error::Overflow { .. })));
    assert!(matches!(fit(&on_line(&many), &many), Err(Error::TooLarge { .. })));
    let sigmoid = kernel::from_fn(|x: &[f64], z: &[f64]| (x[0] * z[0]).tanh());
    assert!(matches!(interpolant(sigmoid, &line, &[1.0, 1.0]), Err(Error::Indefinite { .. })));
}
