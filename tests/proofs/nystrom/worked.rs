//! The numbers that the chapter works by hand, its exercises, and what the cases reach.

use super::case::Case;
use crate::support::expansion::size;
use crate::support::span::Span;
use crate::support::*;
use mercer::kernel::{self, Gaussian, Linear};
use mercer::nystrom::{Nystrom, greedy_landmarks};
use mercer::{Kernel, Points};

/// K̃ = ZZᵀ, by the crate.
pub fn approximate(kernel: impl Kernel, landmarks: &Points, points: &Points) -> DMatrix<f64> {
    let z = Nystrom::new(kernel, landmarks).unwrap().features(points).unwrap();
    &z * z.transpose()
}

#[test]
fn cases_reach_every_kind_of_span_and_are_mostly_sharp() {
    let cases = sample(400, Case::draw);
    let count = |holds: fn(&Case) -> bool| cases.iter().filter(|case| holds(case)).count();
    assert!(count(|case| case.span().dimension() < case.landmarks.len()) > 80);
    assert!(count(|case| case.span().dimension() == case.landmarks.len()) > 80);
    assert!(count(|case| case.span().basis.is_square()) > 20);
    assert!(count(|case| case.points().len() == 1) > 20);
    assert!(count(|case| case.tolerance(1.0) < 1e-8) > 380);
    // The greedy rule stops early if the features are dependent, and otherwise has choices to make.
    let stops_early = count(|case| Span::new(&case.phi()).dimension() < case.points().len());
    assert!((80..320).contains(&stops_early));
}

#[test]
fn pencil_example() -> Check {
    let brownian = kernel::from_fn(|x: &[f64], z: &[f64]| x[0].min(z[0]));
    let (points, landmarks) = (on_line(&[1.0, 2.0, 3.0, 4.0]), on_line(&[2.0, 4.0]));
    let tolerance = rounding(16, 4.0);
    let left_out = DMatrix::from_diagonal(&dvector![0.5, 0.0, 0.5, 0.0]);
    let expected = kernel::gram(&brownian, &points)? - left_out;
    let found = approximate(brownian.clone(), &landmarks, &points);
    agree(found, expected, tolerance)?;
    let f = mercer::RkhsFunction::new(brownian.clone(), on_line(&[3.0]), vec![1.0])?;
    let projection = Nystrom::new(brownian.clone(), &landmarks)?.project(&f)?;
    agree(projection.coefficients(), dvector![0.5, 0.5], tolerance)?;
    assert_eq!(greedy_landmarks(&brownian, &points, 2)?, on_line(&[4.0, 2.0]));
    Ok(())
}

#[test]
fn one_landmark_exercise() -> Check {
    let points = Points::from_rows([[1.0, 0.0], [0.0, 1.0], [2.0, 2.0]])?;
    let found = approximate(Linear, &Points::from_rows([[1.0, 1.0]])?, &points);
    let expected = dmatrix![0.5, 0.5, 2.0; 0.5, 0.5, 2.0; 2.0, 2.0, 8.0];
    agree(found, expected, rounding(8, 8.0))
}

#[test]
fn greedy_can_lose_exercise() -> Check {
    let points = Points::from_rows([[2.0, 0.0]].into_iter().chain([[0.0, 1.0]; 100]))?;
    let trace = |landmarks: &Points| {
        let distances = Nystrom::new(Linear, landmarks)?.squared_distances(&points);
        distances.map(|distances| distances.sum())
    };
    agree(trace(&greedy_landmarks(&Linear, &points, 1)?)?, 100.0, 0.0)?;
    agree(trace(&points.select(&[1])?)?, 4.0, 0.0)
}

#[test]
fn error_bar_exercise() {
    for_all(|| {
        let case = Case::with_function();
        let (nystrom, f, x) = (case.nystrom()?, &case.f, case.points());
        let errors = f.values(x)? - nystrom.project(f)?.values(x)?;
        let bars = case.space.coordinates(f).norm_squared() * nystrom.squared_distances(x)?;
        let tolerance = case.tolerance((size(f) * case.phi().norm()).powi(2));
        verify("the squared errors ≤ their bars", errors.component_mul(&errors), bars, tolerance)
    });
}

#[test]
fn floor_exercise() {
    for_all(|| {
        let case = Case::draw();
        let (nystrom, phi) = (case.nystrom()?, case.phi());
        let floor = phi.singular_values().iter().skip(nystrom.rank()).map(|s| s * s).sum();
        let trace = nystrom.squared_distances(case.points())?.sum();
        at_most(floor, trace, case.tolerance(phi.norm_squared()))
    });
}

/// At 40 landmarks a plain Cholesky factorisation of this Kₘ breaks down.
#[test]
fn crowded_landmarks_leave_a_residual_that_is_psd() -> Check {
    let grid = |count: usize| {
        Points::from_scalars((0..count).map(|i| 6.0 * i as f64 / (count - 1) as f64 - 3.0))
    };
    let (gaussian, points) = (Gaussian::new(1.0)?, grid(50)?);
    for m in [25, 30, 40, 80] {
        let residual =
            kernel::gram(&gaussian, &points)? - approximate(gaussian, &grid(m)?, &points);
        // The pivots kept are above m roundings of k(z, z) = 1, and the entries are this accurate.
        verify_psd("K − K̃", &residual, rounding(4 * m, 1.0))?;
    }
    Ok(())
}
