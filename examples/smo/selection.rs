//! The plain loop of SMO, with nothing changed but the rule that chooses the partner.

use crate::common::{Random, Report, Result, data};
use mercer::Points;
use mercer::kernel::{self, Gaussian};
use mercer::nalgebra::{DMatrix, DVector};

const COST: f64 = 10.0;
const TOLERANCE: f64 = 1e-3;

/// Counts the steps of an SVM with a bias. `merit` scores a partner by its slope and curvature.
fn steps(k: &DMatrix<f64>, y: &DVector<f64>, merit: fn(f64, f64) -> f64) -> usize {
    let (lower, upper) = (y.map(|y| COST * y.min(0.0)), y.map(|y| COST * y.max(0.0)));
    let (mut a, mut delta, mut steps) = (0.0 * y, y.clone(), 0);
    // The variable with the highest score. A score of −∞ rules one out.
    let best = |score: &dyn Fn(usize) -> f64| DVector::from_fn(y.len(), |i, _| score(i)).argmax();
    let only_if = |is_allowed: bool, score: f64| if is_allowed { score } else { f64::NEG_INFINITY };
    loop {
        let (i, _) = best(&|i| only_if(a[i] < upper[i], delta[i]));
        let slope = |j: usize| delta[i] - delta[j];
        let curvature = |j: usize| k[(i, i)] + k[(j, j)] - 2.0 * k[(i, j)];
        let is_useful = |j: usize| a[j] > lower[j] && slope(j) > 0.0;
        if best(&|j| only_if(is_useful(j), slope(j))).1 <= TOLERANCE {
            return steps;
        }
        let (j, _) = best(&|j| only_if(is_useful(j), merit(slope(j), curvature(j))));
        let eta = (slope(j) / curvature(j))
            .min(upper[i] - a[i])
            .min(a[j] - lower[j]);
        (a[i], a[j]) = (a[i] + eta, a[j] - eta);
        delta -= eta * (k.column(i) - k.column(j));
        steps += 1;
    }
}

/// The two rules on the moons, with more noise added.
pub fn compare(report: &mut Report) -> Result {
    let (moons, mut random) = (data::moons().0, Random::new(0));
    let noisy = moons
        .points
        .iter()
        .map(|x| x.map(|x| x + 0.3 * random.normal()));
    let gram = kernel::gram(&Gaussian::new(1.0)?, &Points::from_rows(noisy)?)?;
    let labels = DVector::from(moons.labels);
    let first = steps(&gram, &labels, |slope, _| slope);
    let second = steps(&gram, &labels, |slope, curvature| slope * slope / curvature);
    println!("\nSteps of the plain loop on noisy moons");
    println!("  largest slope      {first:>6}\n  second order       {second:>6}");
    report.value("first_order_steps", first);
    report.value("second_order_steps", second);
    Ok(())
}
