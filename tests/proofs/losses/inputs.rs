//! The numbers of the text, and the errors that bad input gets.

use crate::support::{expansion::function, refusal::refused, *};
use mercer::kernel::{self, Gaussian, Linear};
use mercer::losses::{KernelWeights, Logistic, Loss, NuSvm, OneClass};
use mercer::{Result, smo::Solver};

#[test]
fn losses_with_a_pencil() -> Check {
    let assess = |alpha| Loss::Hinge.assess(&function(Linear, &[[1.0]], &[alpha]), &[1.0], 1.0);
    let (guess, best) = (assess(0.25)?, assess(0.5)?);
    agree(dvector![guess.primal, guess.dual, guess.gap], dvector![13.0, 7.0, 6.0] / 16.0, 0.0)?;
    agree(dvector![best.primal, best.gap], dvector![0.75, 0.0], 0.0)
}

#[test]
fn a_loss_refuses_what_does_not_suit_it() {
    let f = function(Linear, &[[1.0]], &[1.0]);
    refused(Loss::Hinge.assess(&f, &[1.0], 1.0), "must be a slope of the loss");
    refused(Loss::Logistic.assess(&f, &[0.0], 0.1), "must be -1 or +1");
    refused(Loss::Tube(-1.0).assess(&f, &[1.0], 0.1), "epsilon must be");
    refused(Loss::Quantile(1.0).assess(&f, &[1.0], 0.1), "the quantile must be between 0 and 1");
    refused(Loss::Squared.assess(&f, &[1.0], 0.0), "lambda must be positive");
    refused(Loss::Squared.assess(&f, &[1.0, 2.0], 1.0), "must be 1, but is 2");
}

#[test]
fn logistic_regression_refuses_bad_input() {
    let (points, y) = (on_line(&[0.0, 1.0, 2.0]), [1.0, -1.0, -1.0]);
    refused(Logistic::with_lambda(Linear, 0.0).fit(&points, &y), "lambda must be positive");
    refused(Logistic::with_lambda(Linear, 1.0).fit(&points, &[1.0; 3]), "two classes");
    let negative = kernel::from_fn(|x: &[f64], z: &[f64]| -x[0] * z[0]);
    refused(Logistic::with_lambda(negative, 9.0).fit(&points, &y), "not positive definite");
    let far = on_line(&[1e6, 1e6 + 1.0, 1e6 + 2.0]);
    let by_values = kernel::Polynomial::new(1, 1.0, 0.0).unwrap();
    refused(Logistic::with_lambda(by_values, 0.1).fit(&far, &y), "centre and scale");
    let many = on_line(&vec![0.0; 1 << 20]);
    let labels = Vec::from_iter((0..1 << 20).map(|i| [1.0, -1.0][i % 2]));
    refused(
        Logistic::with_lambda(by_values, 1.0).fit(&many, &labels),
        "logistic regression on 1048576 points",
    );
}

#[test]
fn a_bad_nu_is_refused() -> Result<()> {
    let (points, y, k) =
        (on_line(&[0.0, 1.0, 2.0, 3.0]), [1.0, -1.0, 1.0, 1.0], Gaussian::new(1.0)?);
    for nu in [0.0, 0.51, f64::NAN] {
        refused(NuSvm::with_nu(k, nu).fit(&points, &y), "twice the share of the smaller class");
    }
    NuSvm::with_nu(k, 0.5).fit(&points, &y)?;
    refused(NuSvm::with_nu(Linear, 0.25).fit(&points, &y), "raise ν");
    for nu in [0.0, 1.1] {
        refused(OneClass::with_nu(k, nu).fit(&points), "above 0 and at most 1");
    }
    assert_eq!(OneClass::with_nu(k, 1.0).fit(&points)?.support().len(), 4);
    refused(OneClass::with_nu(Linear, 0.5).fit(&on_line(&[-1.0, 2.0, 0.3])), "surround the origin");
    refused(OneClass::with_nu(k, 0.5).fit(&on_line(&[])), "at least 1");
    let hasty = Solver::new().max_iterations(0);
    refused(OneClass::with_nu(k, 0.5).solver(hasty).fit(&points), "not converged");
    refused(NuSvm::with_nu(k, 0.4).solver(hasty).fit(&points, &y), "not converged");
    Ok(())
}

#[test]
fn kernel_weights_refuse_bad_input() {
    let (points, one) = (on_line(&[0.0, 1.0]), || [Formula::Linear.kernel()]);
    refused(
        KernelWeights::with_lambda([], 1.0).fit(&points, &[0.0, 1.0]),
        "kernels must be at least 1",
    );
    refused(
        KernelWeights::with_lambda(one(), 0.0).fit(&points, &[0.0, 1.0]),
        "lambda must be positive",
    );
    refused(KernelWeights::with_lambda(one(), 1.0).fit(&points, &[0.0]), "must be 2, but is 1");
    let many = vec![0.0; 1 << 20];
    refused(
        KernelWeights::with_lambda(one(), 1.0).fit(&on_line(&many), &many),
        "1048576 × 2097152",
    );
}

#[test]
fn no_loss_hides_a_nan() {
    for loss in [Loss::Squared, Loss::Hinge, Loss::Logistic, Loss::Tube(0.1), Loss::Quantile(0.5)] {
        assert!(loss.value(1.0, f64::NAN).is_nan() && loss.value(f64::NAN, 1.0).is_nan());
    }
}

/// The points (±1, x) have the level 2x², which is a difference of kernel values near 1.
#[test]
fn a_level_that_rounding_could_explain_is_refused_in_any_units() -> Result<()> {
    for unit in [2f64.powi(-20), 1.0, 2f64.powi(20)] {
        let fit = |x: f64| {
            let points = mercer::Points::from_rows([[unit, x * unit], [-unit, x * unit]])?;
            OneClass::with_nu(kernel::Polynomial::new(1, 1.0, 0.0)?, 1.0).fit(&points)
        };
        refused(fit(2f64.powi(-22)), "surround the origin");
        fit(2f64.powi(-20))?;
    }
    Ok(())
}
