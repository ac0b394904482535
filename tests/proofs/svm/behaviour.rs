//! Settings, hard inputs and refusals.

use super::case::*;
use crate::support::refusal::refused;
use crate::support::*;
use mercer::duality::Status;
use mercer::kernel::{self, Gaussian, Linear, Polynomial};
use mercer::learn::{Accuracy, CrossValidation, folds};
use mercer::smo::Solver;
use mercer::svm::{ProjectedGradient, Svm, SvmModel, project_on_box, project_on_slice};
use mercer::{Error, Points, Result};
use std::ops::ControlFlow;

/// The solver's default tolerance, which is in the units of f.
const DEFAULT: f64 = 1e-3;

/// The slope and the intercept of a fit with the linear kernel.
fn line(model: &SvmModel) -> Result<DVector<f64>> {
    Ok(dvector![model.function().eval(&[1.0])?, model.bias()])
}

#[test]
fn points_far_from_the_origin_are_told_apart() -> Check {
    let y = [-1.0, 1.0];
    let separates = |svm: Svm, points: Points| {
        agree(svm.fit(&points, &y)?.decision(&points)?, dvector![-1.0, 1.0], DEFAULT)
    };
    separates(Svm::with_c(Linear, 10.0), on_line(&[30001.0, 30002.0]))?;
    separates(Svm::with_c(Gaussian::new(1.0)?, 10.0), on_line(&[1.7e9, 1.7e9 + 1.0]))?;
    let high = Points::from_rows([[0.0, 50000.0], [3.0, 50000.0]])?;
    separates(Svm::with_c(quadratic::kernel(), 1.0), high)
}

#[test]
fn a_huge_cost_gives_the_answer_or_says_that_it_did_not() -> Check {
    let (points, y) = (on_line(&[0.0, 1.0, 2.0, 3.0]), [-1.0, 1.0, -1.0, 1.0]);
    for c in [1e2, 1e4, 1e10] {
        let svm = Svm::with_c(Linear, c).solver(Solver::new().max_iterations(100_000));
        match svm.fit(&points, &y) {
            Err(Error::NotConverged { gap, .. }) => assert!(c > 1e4 && gap > 0.0),
            model => agree(line(&model?)?, dvector![2.0 / 3.0, -1.0], DEFAULT)?,
        }
    }
    Ok(())
}

#[test]
fn with_no_free_vector_the_bias_is_the_middle_of_its_interval() -> Check {
    let model = Svm::with_c(Linear, 0.1).fit(&on_line(&[0.0, 1.0, 5.0]), &[-1.0, 1.0, 1.0])?;
    agree(line(&model)?, dvector![0.1, 0.7], DEFAULT)
}

#[test]
fn the_order_of_the_rows_does_not_change_the_sign() -> Check {
    for (x, y) in [([0.0, 2.0], [-1.0, 1.0]), ([2.0, 0.0], [1.0, -1.0])] {
        let model = Svm::with_c(Linear, 10.0).fit(&on_line(&x), &y)?;
        agree(line(&model)?, dvector![1.0, -1.0], DEFAULT)?;
        // The boundary itself goes to the class −1.
        assert_eq!(model.predict(&on_line(&[0.9, 1.0, 1.1]))?, dvector![-1.0, -1.0, 1.0]);
    }
    Ok(())
}

#[test]
fn one_point_with_both_labels_cancels() -> Check {
    let points = on_line(&[1.0, 1.0]);
    let model = Svm::with_c(Gaussian::new(1.0)?, 10.0).fit(&points, &[-1.0, 1.0])?;
    assert_eq!(model.multipliers(), &dvector![10.0, 10.0]);
    agree(model.decision(&points)?, dvector![0.0, 0.0], 0.0)
}

#[test]
fn a_class_weight_is_worth_as_many_copies() -> Check {
    let weighted = Case::linear(&[1.0, 2.0], &[-1.0, 1.0], 1.0)
        .fit_with(Svm::with_c(Linear, 0.05).class_weights(2.0, 3.0))?;
    let copied = Case::linear(&[1.0, 1.0, 2.0, 2.0, 2.0], &[-1.0, -1.0, 1.0, 1.0, 1.0], 1.0)
        .fit_with(Svm::with_c(Linear, 0.05))?;
    agree(line(&weighted)?, line(&copied)?, TOLERANCE)
}

#[test]
fn cross_validation_counts_the_held_out_mistakes() -> Check {
    // Only the point at −5 has the wrong sign, and the others outvote it in every fold.
    let points = on_line(&[-5.0, -4.0, -4.0, -4.0, 4.0, 4.0, 4.0, 4.0]);
    let y = [1.0, -1.0, -1.0, -1.0, 1.0, 1.0, 1.0, 1.0];
    let svm = Svm::with_lambda(Linear, 1.0).bias(false);
    let on = |folds: &[_]| CrossValidation::new(&points, &y, folds);
    agree(on(&folds(8, 4, 0)?)?.score(&svm, Accuracy)?.score, 0.875, 0.0)?;
    refused(on(&[]), "held-out points");
    refused(on(&folds(9, 3, 0)?), "index 8");
    Ok(())
}

#[test]
fn both_solvers_give_one_classifier_for_any_type_of_input() -> Check {
    let words = Points::from_items(["gram", "gauss", "hilbert"].map(String::from));
    let initial = || kernel::from_fn(|x: &String, z: &String| f64::from(x[..1] == z[..1]));
    let (y, expected) = ([1.0, 1.0, -1.0], dvector![1.0, 1.0, -1.0]);
    let slow = ProjectedGradient::with_lambda(0.01).bias(false).fit(initial(), &words, &y)?;
    let fast = Svm::with_lambda(initial(), 0.01).bias(false).fit(&words, &y)?;
    assert!(slow.certificate().converged() && slow.certificate().iterations > 0);
    agree(slow.decision(&words)?, &expected, (1e-6f64 / 0.01).sqrt())?;
    agree(fast.decision(&words)?, &expected, DEFAULT)
}

#[test]
fn a_search_that_stops_short_says_so() -> Check {
    let case = Case::pencil();
    let (gram, y) = (case.gram(), case.y.as_slice());
    let settings = case.settings().max_iterations(2);
    let mut descent = settings.start(&gram, y)?;
    agree(descent.step_size(), 4.0 / 123.0, case.rounding())?;
    for status in [Status::Assessed, Status::IterationLimit] {
        descent.step()?;
        assert_eq!(descent.certificate().status, status);
        assert_eq!(descent.model(Linear, &case.points)?.certificate().status, status);
    }
    refused(settings.solve(&gram, y), "not converged after 2 iterations");

    // The model judges the gap in the same scaling as the descent.
    let gap = descent.certificate().gap;
    for (max_gap, converged) in [(1.1 * gap, true), (0.9 * gap, false)] {
        let mut descent = settings.max_gap(max_gap).start(&gram, y)?;
        (0..2).try_for_each(|_| descent.step())?;
        assert_eq!(descent.model(Linear, &case.points)?.certificate().converged(), converged);
    }

    let stopped =
        Svm::with_c(Linear, 1.0).fit_observed(&case.points, y, |_| ControlFlow::Break(()))?;
    assert_eq!(stopped.certificate().status, Status::Cancelled);
    Ok(())
}

/// Here primal − dual is rounding error, of either sign.
#[test]
fn the_gap_stays_non_negative_long_after_convergence() -> Check {
    for lambda in [0.3, 0.7, 1.1, 1.3, 1.9] {
        let case = Case { lambda, ..Case::pencil() };
        for case in [case.clone(), case.biased()] {
            let gap = case.descent_after(300)?.certificate().gap;
            at_most(0.0, gap, 0.0)?;
            at_most(gap, 0.0, case.rounding())?;
        }
    }
    Ok(())
}

#[test]
fn a_zero_gram_matrix_is_solved_in_one_step() -> Check {
    let descent = ProjectedGradient::with_lambda(1.0)
        .bias(false)
        .solve(&DMatrix::zeros(2, 2), &[1.0, -1.0])?;
    assert_eq!(descent.certificate().iterations, 1);
    agree(descent.multipliers(), dvector![0.5, 0.5], 0.0)
}

#[test]
fn bad_input_to_the_classifier_is_named() -> Check {
    let (points, y) = (on_line(&[1.0, 2.0]), [-1.0, 1.0]);
    let svm = || Svm::with_c(Linear, 1.0);
    refused(svm().fit(&points, &[1.0, 1.0]), "every label is 1");
    refused(svm().fit(&points, &[0.0, 1.0]), "label at index 0 must be -1 or +1");
    refused(svm().fit(&points, &[1.0, f64::NAN]), "NaN");
    refused(svm().fit(&points, &[1.0]), "labels must be 2");
    refused(svm().fit(&on_line(&[]), &[]), "at least 1");
    refused(svm().class_weights(1.0, 0.0).fit(&points, &y), "class weight");
    refused(Svm::with_c(Linear, -1.0).fit(&points, &y), "C must be positive");
    refused(Svm::with_lambda(Linear, 0.0).fit(&points, &y), "lambda must be positive");
    refused(svm().fit(&points, &y)?.predict(&Points::from_rows([[1.0, 2.0]])?), "coordinates");
    let quartic = Svm::with_c(Polynomial::new(4, 1.0, 0.0)?, 1.0);
    refused(quartic.fit(&on_line(&[1e80, 2e80]), &y), "came to inf");
    Ok(())
}

#[test]
fn bad_input_to_projected_gradient_is_named() -> Check {
    let (gram, y) = (DMatrix::identity(2, 2), [-1.0, 1.0]);
    let settings = ProjectedGradient::with_lambda(1.0).bias(false);
    refused(ProjectedGradient::with_lambda(-1.0).solve(&gram, &y), "lambda");
    refused(settings.step_size(0.0).solve(&gram, &y), "step size");
    refused(settings.max_gap(f64::NAN).solve(&gram, &y), "largest gap");
    refused(settings.solve(&gram, &[0.0, 1.0]), "-1 or +1");
    refused(settings.solve(&DMatrix::zeros(2, 3), &y), "columns");
    refused(settings.solve(&dmatrix![1.0, 0.5; 0.0, 1.0], &y), "not symmetric");
    refused(settings.solve(&dmatrix![1.0, 2.0; 2.0, 1.0], &y), "not positive definite");
    refused(settings.solve(&(&gram * f64::NAN), &y), "NaN");
    let wild = ProjectedGradient::with_lambda(1e-300).bias(false).step_size(1.0);
    refused(wild.solve(&(&gram * 1e300), &y), "came to");
    refused(settings.start(&gram, &y)?.model(Linear, &on_line(&[1.0])), "labels");

    let many = on_line(&vec![0.0; 1_000_000]);
    refused(settings.fit(Linear, &many, &y.repeat(500_000)), "GB of memory");
    refused(project_on_box(&[f64::NAN], 1.0), "NaN");
    refused(project_on_box(&[1.0], -1.0), "upper bound");
    refused(project_on_slice(&[1.0, 1.0], f64::MAX, &y), "came to inf");
    refused(project_on_slice(&[1.0], 1.0, &y), "labels");
    Ok(())
}

/// Two points on one side of the origin can be told apart only with a bias.
#[test]
fn both_solvers_have_a_bias_by_default() -> Check {
    let (points, y) = (on_line(&[1.0, 2.0]), [-1.0, 1.0]);
    let slow = ProjectedGradient::with_lambda(0.01).fit(Linear, &points, &y)?;
    let fast = Svm::with_lambda(Linear, 0.01).fit(&points, &y)?;
    for model in [slow, fast] {
        assert_eq!(model.predict(&points)?.as_slice(), y);
    }
    Ok(())
}
