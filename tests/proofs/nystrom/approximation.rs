//! The approximate Gram matrix, what it leaves out, and the greedy choice of landmarks.

use super::{Case, case};
use crate::support::span::Span;
use crate::support::*;
use mercer::kernel::{self, Gaussian, Linear};
use mercer::nystrom::{Nystrom, greedy_landmarks};
use mercer::{Kernel, Points};

/// K̃ = ZZᵀ, by the crate.
pub fn approximate(kernel: impl Kernel, landmarks: &Points, points: &Points) -> DMatrix<f64> {
    let nystrom = Nystrom::new(kernel, landmarks).unwrap();
    let z = nystrom.features(points).unwrap();
    &z * z.transpose()
}

// ANCHOR: nystrom_gram
/// `candidate` is the Gram matrix of the explicit features, once they have been projected.
fn is_projected_gram(case: &Case, candidate: &DMatrix<f64>) -> Check {
    let phi = quadratic::phi(case.points());
    let projected = case.span().projector() * &phi;
    let tolerance = case.tolerance(phi.norm_squared());
    agree(candidate, projected.tr_mul(&projected), tolerance)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn nystrom_gram(case in case()) {
        let z = case.nystrom().features(case.points())?;
        is_projected_gram(&case, &(&z * z.transpose()))?;
    }
}
// ANCHOR_END: nystrom_gram

// ANCHOR: nystrom_gram_control
#[test]
fn nystrom_gram_rejects_leaving_out_the_inverse() {
    let case = Case::fixed();
    let k_nm = kernel::cross(&quadratic::kernel(), case.points(), &case.landmarks).unwrap();
    assert_rejected(is_projected_gram(&case, &(&k_nm * k_nm.transpose())));
}
// ANCHOR_END: nystrom_gram_control

// ANCHOR: nystrom_residual
/// With `fewer` landmarks the residual is larger, and its trace bounds its norm.
fn residual_shrinks(case: &Case, fewer: &Points) -> Check {
    let (k, phi) = (quadratic::kernel(), quadratic::phi(case.points()));
    let residual = |landmarks| phi.tr_mul(&phi) - approximate(k, landmarks, case.points());
    let (before, after) = (residual(fewer), residual(&case.landmarks));
    let condition = case.span().condition + Span::new(&quadratic::phi(fewer)).condition;
    let error = rounding(64, condition * phi.norm_squared());
    is_psd(&after, error)?;
    is_psd(&(before - &after), error)?;
    let distances = case.nystrom().squared_distances(case.points())?;
    let left_out = &phi - case.span().projector() * &phi;
    agree(&distances, left_out.tr_mul(&left_out).diagonal(), error)?;
    let norm = after.symmetric_eigenvalues().max();
    at_most(norm, distances.sum(), phi.ncols() as f64 * error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn nystrom_residual(case in case(), last in any::<prop::sample::Index>()) {
        let first: Vec<usize> = (0..=last.index(case.landmarks.len())).collect();
        residual_shrinks(&case, &case.landmarks.select(&first)?)?;
    }
}
// ANCHOR_END: nystrom_residual

// ANCHOR: nystrom_residual_control
/// Two landmarks need not beat one that is not among them.
#[test]
fn nystrom_residual_rejects_landmarks_that_are_not_nested() {
    let case = Case::fixed();
    assert_rejected(residual_shrinks(
        &case,
        &case.points().select(&[0]).unwrap(),
    ));
}
// ANCHOR_END: nystrom_residual_control

// ANCHOR: greedy_step
/// By Gram–Schmidt, each landmark is as far as any point from the span of those before it,
/// and if there are fewer than `count` then they span all the points.
fn is_greedy(points: &Points, landmarks: &Points, count: usize) -> Check {
    let (phi, chosen) = (quadratic::phi(points), quadratic::phi(landmarks));
    for step in 0..count.min(landmarks.len() + 1) {
        let span = Span::new(&chosen.columns(0, step).into_owned());
        let distance = |v: DVector<f64>| (&v - span.projector() * &v).norm_squared();
        let distances = phi.column_iter().map(|v| distance(v.into()));
        let taken = chosen.column_iter().nth(step);
        let taken = taken.map_or(0.0, |v| distance(v.into()));
        // Pivoting keeps the elimination stable, so no condition number enters.
        let tolerance = rounding(64 * (step + 1), phi.norm_squared());
        agree(taken, distances.fold(0.0, f64::max), tolerance)?;
    }
    Ok(())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn greedy_step(case in case(), last in any::<prop::sample::Index>()) {
        let points = case.points().concat(&case.landmarks)?;
        let count = 1 + last.index(points.len());
        let landmarks = greedy_landmarks(&quadratic::kernel(), &points, count)?;
        prop_assert!(landmarks.len() <= count);
        is_greedy(&points, &landmarks, count)?;
    }
}
// ANCHOR_END: greedy_step

// ANCHOR: greedy_step_control
/// Without the update, the second longest feature is taken, though it lies along the first.
#[test]
fn greedy_step_rejects_ranking_by_length_alone() {
    let points = Points::from_rows([[3.0, 0.0], [2.0, 0.0], [0.0, 1.0]]).unwrap();
    assert_rejected(is_greedy(&points, &points.select(&[0, 1]).unwrap(), 2));
}
// ANCHOR_END: greedy_step_control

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
    assert_eq!(
        greedy_landmarks(&brownian, &points, 2)?,
        on_line(&[4.0, 2.0])
    );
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

proptest! {
    #![proptest_config(config())]

    #[test]
    fn error_bar_exercise(case in case()) {
        let (nystrom, x) = (case.nystrom(), case.points());
        let errors = case.g.values(x)? - nystrom.project(&case.g)?.values(x)?;
        let bars = quadratic::coordinates(&case.g).norm_squared() * nystrom.squared_distances(x)?;
        let tolerance = case.tolerance((quadratic::size(&case.g) * quadratic::phi(x).norm()).powi(2));
        for (error, bar) in errors.iter().zip(&bars) {
            at_most(error * error, *bar, tolerance)?;
        }
    }

    #[test]
    fn floor_exercise(case in case()) {
        let (nystrom, phi) = (case.nystrom(), quadratic::phi(case.points()));
        let floor = phi.singular_values().iter().skip(nystrom.rank()).map(|s| s * s).sum();
        let trace = nystrom.squared_distances(case.points())?.sum();
        at_most(floor, trace, case.tolerance(phi.norm_squared()))?;
    }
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
        is_psd(&residual, rounding(4 * m, 1.0))?;
    }
    Ok(())
}
