use mercer_exercises::{Matrix, Vector};

/// The values of the basis function that landmark `j` adds: zero if it is in the span already.
fn new_function(residual: &Matrix, j: usize) -> Vector {
    if residual[(j, j)] < 1e-9 {
        return Vector::zeros(residual.nrows());
    }
    residual.column(j) / residual[(j, j)].sqrt()
}

pub fn residual(gram: &Matrix, landmarks: &[usize]) -> Matrix {
    let mut left = gram.clone();
    for &j in landmarks {
        let g = new_function(&left, j);
        left -= &g * g.transpose();
    }
    left
}

pub fn best_landmark(gram: &Matrix, landmarks: &[usize]) -> usize {
    let left = residual(gram, landmarks);
    let gains = Vector::from_fn(gram.nrows(), |j, _| new_function(&left, j).norm_squared());
    gains.imax()
}
