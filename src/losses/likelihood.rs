//! The logistic loss of a sample, as a function of the values uᵢ = f(xᵢ) and the bias.

use super::{Loss, sigmoid};
use crate::duality::{Certificate, Status};
use crate::rounding::accurate_sum;
use nalgebra::DVector;

/// The duality gap to aim for, as a share of the objective.
pub const GOAL: f64 = 1e-10;

/// The largest share to accept, if rounding allows no better.
pub const ACCEPTED: f64 = 1e-6;

pub const MOST_STEPS: usize = 200;

/// Beyond this log odds a probability underflows to zero.
const CERTAIN: f64 = 750.0;

pub struct Likelihood {
    labels: DVector<f64>,
    pub weights: DVector<f64>,
    pub has_bias: bool,
}

impl Likelihood {
    pub fn new(labels: &[f64], weights: &[f64], has_bias: bool) -> Self {
        Self {
            labels: labels.to_vec().into(),
            weights: weights.to_vec().into(),
            has_bias,
        }
    }

    /// The summed loss.
    pub fn loss(&self, values: &DVector<f64>, bias: f64) -> f64 {
        let loss = |u: f64, y: f64, weight: f64| weight * Loss::Logistic.value(y, u + bias);
        accurate_sum(
            values
                .zip_zip_map(&self.labels, &self.weights, loss)
                .iter()
                .copied(),
        )
    }

    /// Minus the slope of each point's loss: y(1 − p), times its weight.
    pub fn forces(&self, values: &DVector<f64>, bias: f64) -> DVector<f64> {
        values.zip_zip_map(&self.labels, &self.weights, |u, y, weight| {
            weight * y * sigmoid(-y * (u + bias))
        })
    }

    /// The second derivative of each point's loss: p(1 − p), times its weight.
    ///
    /// One that has underflowed is raised a little. Newton's direction still leads downhill.
    pub fn curvatures(&self, values: &DVector<f64>, bias: f64) -> DVector<f64> {
        values.zip_map(&self.weights, |u, weight| {
            weight * (sigmoid(u + bias) * sigmoid(-u - bias)).max(1e-100)
        })
    }

    /// The bias at which the forces sum to zero, or 0 if the model has none.
    ///
    /// The sum falls as b rises. This is Newton's method, with bisection whenever that is slow.
    pub fn best_bias(&self, values: &DVector<f64>, guess: f64) -> f64 {
        if !self.has_bias {
            return 0.0;
        }
        let reach = values.amax() + CERTAIN;
        let (mut low, mut high) = (-reach, reach);
        let (mut bias, mut last_step) = (guess.clamp(low, high), 2.0 * reach);
        loop {
            let forces = self.forces(values, bias);
            let sum = accurate_sum(forces.iter().copied());
            if sum > 0.0 {
                low = bias
            } else {
                high = bias
            }
            let is_exact = sum.abs() <= f64::EPSILON * forces.lp_norm(1);
            if is_exact
                || high - low <= 2.0 * f64::EPSILON * bias.abs().max(1.0)
                || !reach.is_finite()
            {
                return bias;
            }
            let newton = bias + sum / self.curvatures(values, bias).sum();
            let is_quick = low < newton && newton < high && (newton - bias).abs() < last_step / 2.0;
            let next = if is_quick { newton } else { low.midpoint(high) };
            last_step = (next - bias).abs();
            bias = next;
        }
    }
}

/// The first of the lengths 1, ½, ¼, … at which the `objective` keeps a quarter of the fall that its
/// slope `promised`.
pub fn backtrack(start: f64, promised: f64, objective: impl Fn(f64) -> f64) -> Option<f64> {
    let mut lengths = (0..40).map(|halvings| 0.5f64.powi(halvings));
    lengths.find(|&length| objective(length) < start - 0.25 * length * promised)
}

/// The certificate with which a search ends.
pub fn concluded(certificate: Certificate) -> Certificate {
    let status = if certificate.gap <= ACCEPTED * certificate.primal {
        Status::Converged
    } else if certificate.iterations == MOST_STEPS {
        Status::IterationLimit
    } else {
        Status::Stalled
    };
    Certificate {
        status,
        ..certificate
    }
}
