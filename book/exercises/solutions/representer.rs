use mercer_exercises::representer::Slope;
use mercer_exercises::{Matrix, Vector};

pub fn fit(gram: &Matrix, y: &Vector, slope: Slope, lambda: f64) -> Vector {
    let eta = 0.5 / (gram.trace() + lambda);
    let mut alpha = Vector::zeros(y.len());
    loop {
        let gradient = y.zip_map(&(gram * &alpha), slope) + 2.0 * lambda * &alpha;
        if gradient.amax() < 1e-11 {
            return alpha;
        }
        alpha -= eta * gradient;
    }
}
