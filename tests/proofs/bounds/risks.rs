//! From a loss on the sample to the error rate.

use crate::support::{view::*, *};
use mercer::bounds::{self, MarginBound, rademacher_average};
use mercer::kernel::{Gaussian, Linear};
use mercer::{Points, RkhsFunction, losses::Loss};

// ANCHOR: margin_bound-terms
/// The middle term pays for the choice among all wx with |w| ≤ 2, here on the first eight points.
fn pays_for_the_choice(f: &RkhsFunction, xs: &[f64], y: &[f64], rho: f64) -> Check {
    let bound = MarginBound::new(f, (&on_line(&xs[..8]), &y[..8]), (2.0, rho), 0.5)?;
    let ramp = |w: f64, i: usize| (1.0 - w * xs[i] * y[i] / rho).clamp(0.0, 1.0);
    let losses = DMatrix::from_fn(9, 8, |j, i| ramp(j as f64 / 2.0 - 2.0, i));
    verify(
        "twice the Rademacher average of the ramp losses ≤ the middle term",
        2.0 * rademacher_average(&losses)?,
        bound.complexity,
        rounding(256, 1.0),
    )
}

/// A third of the last term pays for bad luck. The errors in a sample of 400 are binomial.
fn pays_for_bad_luck(risk: f64, t: f64, delta: f64) -> Check {
    let (mut chance, mut ways) = (0.0, 1.0);
    for errors in (0..400).take_while(|&errors| f64::from(errors) / 400.0 < risk - t) {
        chance += ways * risk.powi(errors) * (1.0 - risk).powi(400 - errors);
        ways *= f64::from(400 - errors) / f64::from(errors + 1);
    }
    verify("the chance of an error rate too low by t ≤ δ/2", chance, delta / 2.0, 0.0)
}
// ANCHOR_END: margin_bound-terms

// ANCHOR: margin_bound
fn covers(bound: f64, risk: f64) -> Check {
    verify("the error rate ≤ the bound", risk, bound, 0.0)
}

#[test]
fn margin_bound() {
    for_all(|| {
        // Three labelled points of the line. The sample is large enough for the bound to say something.
        let (xs, y, p) = (given("the outcomes", vector(3)), labels(3), probabilities(3));
        let outcome = |u: f64| usize::from(u > p[0]) + usize::from(u > p[0] + p[1]);
        let sample = Vec::from_iter((0..400).map(|_| outcome(draw(0.0..1.0))));
        let (points, labels) =
            (on_line(xs.select_rows(&sample).as_slice()), y.select_rows(&sample));
        let (w, rho) = (given("f(x) is x times", number()), given("ρ", scale(0.5..=2.0)));
        let f = RkhsFunction::new(Linear, on_line(&[1.0]), vec![w])?;
        let bound = MarginBound::new(&f, (&points, labels.as_slice()), (2.0, rho), 1e-6)?;

        let margins = w * xs.component_mul(&y);
        let ramp = margins.select_rows(&sample).map(|it| (1.0 - it / rho).clamp(0.0, 1.0)).mean();
        let terms = dvector![
            ramp,
            4.0 * points.to_matrix().norm() / (400.0 * rho),
            3.0 * (2e6f64.ln() / 800.0).sqrt()
        ];
        let found = dvector![bound.ramp_loss, bound.complexity, bound.confidence];
        verify("the crate's three terms = the formula's", found, &terms, rounding(400, 1.0))?;
        let trace = points.to_matrix().norm_squared();
        let total = bounds::margin_bound(&margins.select_rows(&sample), trace, 2.0, rho, 1e-6)?;
        agree(dvector![total, bound.total()], DVector::repeat(2, terms.sum()), rounding(400, 1.0))?;
        dull_if(total > 1.0);
        let risk = margins.map(|it| f64::from(it <= 0.0)).dot(&p);
        pays_for_the_choice(&f, points.to_matrix().as_slice(), labels.as_slice(), rho)?;
        pays_for_bad_luck(risk, bound.confidence / 3.0, 1e-6)?;
        covers(total, risk)
    });
}
// ANCHOR_END: margin_bound

// ANCHOR: margin_bound_control
#[test]
fn margin_bound_rejects_a_bound_with_no_complexity() -> Check {
    // The labels are coin tosses, so any function errs at least half the time.
    let points = Points::from_scalars((0..400).map(f64::from))?;
    let tosses = DVector::from_fn(400, |_, _| one_of(&[-1.0, 1.0]));
    let memory = RkhsFunction::new(Gaussian::new(100.0)?, points.clone(), tosses.clone())?;
    let bound = MarginBound::new(&memory, (&points, tosses.as_slice()), (20.0, 1.0), 0.05)?;
    rejects(
        "drops the middle term, for a function that memorises",
        covers(bound.total() - bound.complexity, 0.5),
    )
}
// ANCHOR_END: margin_bound_control

#[test]
fn a_smaller_allowance_would_not_pay_for_bad_luck() {
    assert_rejected(pays_for_bad_luck(0.5, 0.85 * (2e6f64.ln() / 800.0).sqrt(), 1e-6));
}

// ANCHOR: loss_calibration
/// At one x, the label is +1 with the probability η, and we predict u.
fn is_calibrated(eta: f64, u: f64, two: f64) -> Check {
    let risk = |loss: Loss, u: f64| eta * loss.value(1.0, u) + (1.0 - eta) * loss.value(-1.0, u);
    let (log_odds, error) = ((eta / (1.0 - eta)).ln(), rounding(16, 4.0));
    let on_grid =
        |loss| (-40..=40).map(|i| risk(loss, f64::from(i) / 8.0)).fold(f64::INFINITY, f64::min);
    verify(
        "the logistic risk at the log odds ≤ its least on a grid",
        risk(Loss::Logistic, log_odds),
        on_grid(Loss::Logistic),
        error,
    )?;

    let excess = (if u > 0.0 { 1.0 - eta } else { eta }) - eta.min(1.0 - eta);
    dull_if(excess == 0.0);
    verify(
        "the excess error ≤ the excess hinge risk",
        excess,
        risk(Loss::Hinge, u) - on_grid(Loss::Hinge),
        error,
    )?;
    let logistic = risk(Loss::Logistic, u) - risk(Loss::Logistic, log_odds);
    verify("its square ≤ 2 × the excess logistic risk", excess * excess, two * logistic, error)
}

#[test]
fn loss_calibration() {
    for_all(|| is_calibrated(probabilities(2)[0], given("u", number()), 2.0));
}
// ANCHOR_END: loss_calibration

// ANCHOR: loss_calibration_control
#[test]
fn loss_calibration_rejects_a_smaller_constant() -> Check {
    rejects("takes 1.9 for 2", is_calibrated(0.55, 0.0, 1.9))
}
// ANCHOR_END: loss_calibration_control
