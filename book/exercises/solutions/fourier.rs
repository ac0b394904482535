use mercer_exercises::Vector;

pub fn kappa(weights: &Vector, means: &Vector, variances: &Vector, t: f64) -> f64 {
    let mut sum = 0.0;
    for j in 0..weights.len() {
        sum += weights[j] * (-variances[j] * t * t / 2.0).exp() * (means[j] * t).cos();
    }
    sum
}

pub fn frequency(weights: &Vector, means: &Vector, variances: &Vector, u: f64, eta: f64) -> f64 {
    // The first bump at which the running sum of the weights exceeds u times their total.
    let mut j = 0;
    while j + 1 < weights.len() && weights.rows(0, j + 1).sum() <= u * weights.sum() {
        j += 1;
    }
    means[j] + variances[j].sqrt() * eta
}
