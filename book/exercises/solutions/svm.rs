use mercer_exercises::{Matrix, Vector};

fn margin(gram: &Matrix, y: &Vector, lambda: f64, alpha: &Vector, i: usize) -> f64 {
    y[i] * gram.column(i).dot(&alpha.component_mul(y)) / (2.0 * lambda)
}

pub fn best_multiplier(gram: &Matrix, y: &Vector, lambda: f64, alpha: &Vector, i: usize) -> f64 {
    let slope = 1.0 - margin(gram, y, lambda, alpha, i);
    let curvature = gram[(i, i)] / (2.0 * lambda);
    (alpha[i] + slope / curvature).clamp(0.0, 1.0 / y.len() as f64)
}

pub fn sweep(gram: &Matrix, y: &Vector, lambda: f64, alpha: &Vector) -> Vector {
    let mut alpha = alpha.clone();
    for i in 0..y.len() {
        alpha[i] = best_multiplier(gram, y, lambda, &alpha, i);
    }
    alpha
}

pub fn solve(gram: &Matrix, y: &Vector, lambda: f64, max_gap: f64) -> Vector {
    let mut alpha = Vector::zeros(y.len());
    loop {
        let short = Vector::from_fn(y.len(), |i, _| 1.0 - margin(gram, y, lambda, &alpha, i));
        let gap = short.map(|entry| entry.max(0.0)).mean() - alpha.dot(&short);
        if gap <= max_gap {
            return alpha;
        }
        alpha = sweep(gram, y, lambda, &alpha);
    }
}
