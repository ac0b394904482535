use mercer_exercises::{Matrix, Vector};

pub fn squared_image(gram: &Matrix, column: &Vector) -> f64 {
    column.dot(&(gram * column))
}

pub fn novelty(gram: &Matrix, column: &Vector, k_zz: f64, lambda: f64) -> f64 {
    let n = column.len();
    let shifted = gram + lambda * Matrix::identity(n, n);
    let solved = shifted.cholesky().unwrap().solve(column);
    (k_zz - column.dot(&solved)) / lambda
}
