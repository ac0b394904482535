//! The chapter's pencil arithmetic, hard inputs and refusals.

use super::case::*;
use crate::support::refusal::refused;
use crate::support::*;
use mercer::duality::Status;
use mercer::kernel::{Gaussian, Linear};
use mercer::smo::Solver;
use mercer::svr::Svr;
use mercer::{Error, Points};
use std::ops::ControlFlow;

/// These problems are well conditioned, so a fit is within a small multiple of its tolerance.
const CLOSE: f64 = 1e3 * TOLERANCE;

#[test]
fn the_pencil_example_wherever_its_outlier_lies() -> Check {
    for outlier in [4.0, 400.0, 2.0] {
        let mut case = Case::pencil();
        case.y[1] = outlier;
        let model = case.fit()?;
        agree(model.predict(&on_line(&[0.0, 1.0]))?, dvector![1.0, 2.0], CLOSE)?;
        agree(model.certificate().primal, 0.5 + 3.0 * (outlier - 2.0), CLOSE)?;
    }
    let model = Case::pencil().fit()?;
    assert_eq!(model.support(), [0, 1, 2]);
    agree(model.multipliers().0, dvector![2.0, 0.0, 1.0, 0.0], CLOSE)?;
    agree(model.multipliers().1, dvector![0.0, 3.0, 0.0, 0.0], CLOSE)
}

#[test]
fn the_two_points_have_the_stated_optima() -> Check {
    for (c, slope, value) in [(0.5, 0.5, 0.375), (1.0, 1.0, 0.5)] {
        let model = Case::pair(c).fit()?;
        agree(model.predict(&on_line(&[0.0, 1.0]))?, dvector![0.0, slope], CLOSE)?;
        agree(model.certificate().primal, value, CLOSE)?;
    }
    Ok(())
}

#[test]
fn dropping_the_equality_drops_the_bias() -> Check {
    let case = Case::linear(&[1.0], &[2.0], 1.0);
    agree(case.fit()?.certificate().primal, 0.0, CLOSE)?;
    let model = case.svr().bias(false).fit(&case.points, &[2.0])?;
    agree(dvector![model.certificate().primal, model.bias()], dvector![0.5, 0.0], CLOSE)
}

#[test]
fn a_tube_that_holds_every_point_gives_a_constant() -> Check {
    let points = on_line(&[0.0, 1.0, 2.0, 3.0]);
    let model = Svr::with_c(Gaussian::new(1.0)?, 1.0, 1.0).fit(&points, &[5.0, 5.0, 5.0, 6.0])?;
    assert!(model.support().is_empty());
    agree(model.predict(&points)?, DVector::repeat(4, 5.5), 0.0)
}

#[test]
fn at_most_half_of_the_targets_lie_beyond_either_edge() {
    for_all(|| {
        let case = Case::draw();
        <[_; 2]>::from(case.fit()?.slacks()).into_iter().try_for_each(|slacks| {
            let beyond = slacks.iter().filter(|&&slack| slack > case.residual_error());
            at_most(beyond.count() as f64, case.n() as f64 / 2.0, 0.0)
        })
    });
}

/// With K = I and no bias, θᵢ = sign(yᵢ) clip(|yᵢ| − ε).
#[test]
fn orthogonal_features_shrink_and_clip_the_targets() -> Check {
    let points = Points::from_matrix(&DMatrix::identity(4, 4))?;
    let svr = Svr::with_c(Linear, 1.0, 0.5).bias(false);
    let svr = svr.solver(Solver::new().tolerance(TOLERANCE));
    let model = svr.fit(&points, &[0.25, 0.75, -1.0, -3.0])?;
    agree(model.predict(&points)?, dvector![0.0, 0.25, -0.5, -1.0], CLOSE)
}

#[test]
fn epsilon_is_not_the_tolerance() -> Check {
    let points = on_line(&[0.0, 1.0, 2.0, 3.0, 4.0]);
    let model = Svr::with_c(Linear, 100.0, 0.5).fit(&points, &[0.0, 2.0, 4.0, 6.0, 8.0])?;
    agree(model.predict(&on_line(&[0.0, 1.0]))?, dvector![0.5, 2.25], CLOSE)
}

#[test]
fn a_search_that_stops_short_says_so() -> Check {
    let case = Case::pencil();
    let (points, y) = (&case.points, case.y.as_slice());
    let hurried = case.svr().solver(Solver::new().max_iterations(1));
    assert!(matches!(hurried.fit(points, y), Err(Error::NotConverged { .. })));
    let stopped = case.svr().fit_observed(points, y, |_| ControlFlow::Break(()))?;
    assert_eq!(stopped.certificate().status, Status::Cancelled);
    Ok(())
}

#[test]
fn bad_input_is_named() -> Check {
    let (points, y) = (on_line(&[1.0, 2.0]), [0.0, 1.0]);
    let svr = Svr::with_c(Linear, 1.0, 0.1);
    refused(svr.fit(&points, &[0.0, f64::NAN]), "target at index 1 must be finite");
    refused(svr.fit(&points, &[0.0]), "targets must be 2");
    refused(svr.fit(&on_line(&[]), &[]), "at least 1");
    refused(svr.fit(&on_line(&[1e200, 2e200]), &y), "came to");
    refused(Svr::with_mean_loss(Linear, 0.0, 0.1).fit(&points, &y), "C must be positive");
    refused(Svr::with_c(Linear, 1.0, -0.1).fit(&points, &y), "epsilon must be non-negative");
    refused(svr.fit(&points, &y)?.predict(&Points::from_rows([[1.0, 2.0]])?), "coordinates");
    Ok(())
}
