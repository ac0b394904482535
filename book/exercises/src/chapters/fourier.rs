//! Chapter 15: the spectrum is integrated numerically, and so is the mean over the random draws.

use crate::Vector;
use crate::case::Case;
use crate::compare::{Outcome, agree};
use crate::search::{Check, Exercise, property};
use std::f64::consts::TAU;

pub(crate) type Kappa = fn(&Vector, &Vector, &Vector, f64) -> f64;
pub(crate) type Frequency = fn(&Vector, &Vector, &Vector, f64, f64) -> f64;

/// A spectrum of pairs of normal bumps, at plus and minus each mean.
pub(crate) struct Bumps {
    pub weights: Vector,
    pub means: Vector,
    pub variances: Vector,
}

impl Bumps {
    fn draw(case: &mut Case) -> Self {
        let bumps = Self {
            weights: case.vector_of(case.n, &[1.0, 2.0, 0.5]),
            means: case.vector_of(case.n, &[0.0, 1.0, 2.0, 3.0]),
            variances: case.vector_of(case.n, &[1.0, 2.0, 0.5]),
        };
        case.given("weights", &bumps.weights);
        case.given("means", &bumps.means);
        case.given("variances", &bumps.variances);
        bumps
    }

    /// κ(t)
    fn kappa(&self, t: f64) -> f64 {
        integral(|omega| (omega * t).cos() * self.density(omega))
    }

    /// S(ω)
    pub fn density(&self, omega: f64) -> f64 {
        let normal =
            |mean: f64, v: f64| (-(omega - mean).powi(2) / (2.0 * v)).exp() / (TAU * v).sqrt();
        let pair = |mean: f64, v: f64| (normal(mean, v) + normal(-mean, v)) / 2.0;
        self.means.zip_map(&self.variances, pair).dot(&self.weights)
    }
}

pub fn exercise(kappa: Kappa, frequency: Frequency) -> Exercise {
    let checks = [
        Check {
            title: "kappa: agrees with the integral of cos(ωt) S(ω)",
            hints: &[
                "Start with one bump at 0. The spectrum of exp(−γt²) has the variance 2γ.",
                "For a bump at μ, write ω = μ + η and expand cos(μt + ηt). What is the mean of sin(ηt)?",
                "A pair of bumps gives w exp(−vt²/2) cos(μt). Each bump has half of the weight w.",
            ],
            needs: &[],
            points: 1..=3,
            property: property(move |case| is_the_integral(case, kappa)),
        },
        Check {
            title: "frequency: gives waves whose mean is κ(t)/κ(0)",
            hints: &[
                "First choose a bump, and then draw from it. How likely must bump j be?",
                "Its chance is wⱼ over the sum of the weights. Cut (0, 1) into intervals of those lengths, and see which holds u.",
                "A normal number with mean μ and variance v is μ + √v η.",
            ],
            needs: &[],
            points: 1..=3,
            property: property(move |case| has_the_right_mean(case, frequency)),
        },
    ];
    Exercise::new("fourier", checks, move || {
        crate::experiments::fourier::run(kappa, frequency)
    })
}

/// For bumps as wide as ours, the trapezium rule on [−16, 16] is exact but for rounding.
fn integral(f: impl Fn(f64) -> f64) -> f64 {
    let step = 0.25;
    (-64..=64).map(|i| step * f(step * f64::from(i))).sum()
}

fn is_the_integral(case: &mut Case, kappa: Kappa) -> Outcome {
    let (bumps, t) = (Bumps::draw(case), case.number() / case.d as f64);
    case.given("t", t);
    let got = kappa(&bumps.weights, &bumps.means, &bumps.variances, t);
    agree("κ(t)", &bumps.kappa(t), &got)
}

fn has_the_right_mean(case: &mut Case, frequency: Frequency) -> Outcome {
    let (bumps, t) = (Bumps::draw(case), case.positive());
    case.given("t", t);
    let mean_over_eta = |u: f64| {
        integral(|eta| {
            let omega = frequency(&bumps.weights, &bumps.means, &bumps.variances, u, eta);
            (omega * t).cos() * (-eta * eta / 2.0).exp() / TAU.sqrt()
        })
    };
    // The weights are multiples of ½, so each bump's interval is whole cells, even if a sign halves it.
    let cells = 4.0 * bumps.weights.sum();
    let midpoints = Vector::from_fn(cells as usize, |i, _| (i as f64 + 0.5) / cells);
    let (expected, got) = (
        bumps.kappa(t) / bumps.kappa(0.0),
        midpoints.map(mean_over_eta),
    );
    agree("the mean of cos(ωt) over u and eta", &expected, &got.mean())
}
