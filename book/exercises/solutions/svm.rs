use mercer_exercises::{Matrix, Vector};

/// Mᵢ − 1, for the margins M of the function that goes with α.
fn gradient(gram: &Matrix, y: &Vector, lambda: f64, alpha: &Vector) -> Vector {
    let theta = alpha.component_mul(y) / (2.0 * lambda);
    (gram * theta).component_mul(y).add_scalar(-1.0)
}

pub fn step(gram: &Matrix, y: &Vector, lambda: f64, alpha: &Vector, eta: f64) -> Vector {
    let moved = alpha - eta * gradient(gram, y, lambda, alpha);
    moved.map(|entry| entry.clamp(0.0, 1.0 / y.len() as f64))
}

pub fn gap(gram: &Matrix, y: &Vector, lambda: f64, alpha: &Vector) -> f64 {
    let short = -gradient(gram, y, lambda, alpha);
    short.map(|entry| entry.max(0.0)).mean() - alpha.dot(&short)
}

pub fn step_size(gram: &Matrix, lambda: f64) -> f64 {
    2.0 * lambda / gram.trace()
}

pub fn solve(gram: &Matrix, y: &Vector, lambda: f64, max_gap: f64) -> Vector {
    let eta = step_size(gram, lambda);
    let mut alpha = Vector::zeros(y.len());
    while gap(gram, y, lambda, &alpha) > max_gap {
        alpha = step(gram, y, lambda, &alpha, eta);
    }
    alpha
}
