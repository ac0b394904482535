use mercer_exercises::{Matrix, Vector};

pub fn matrices(gram: &Matrix, y: &Vector, lambda: f64) -> (Matrix, Matrix) {
    let n = y.len();
    let share = y.map(|label| 1.0 / y.iter().filter(|&&other| other == label).count() as f64);
    let means = Matrix::from_fn(n, n, |i, j| if y[i] == y[j] { share[i] } else { 0.0 });
    let h = Matrix::identity(n, n) - means;
    let k_nu = gram * y.component_mul(&share);
    (&k_nu * k_nu.transpose(), gram * h * gram + lambda * gram)
}

pub fn top_eigenpair(a: &Matrix, b: &Matrix) -> (f64, Vector) {
    let of_b = b.clone().symmetric_eigen();
    let floor = 1e-10 * of_b.eigenvalues.max();
    let scales = of_b
        .eigenvalues
        .map(|s| if s > floor { 1.0 / s.sqrt() } else { 0.0 });
    let basis = of_b.eigenvectors * Matrix::from_diagonal(&scales);
    let ordinary = (basis.transpose() * a * &basis).symmetric_eigen();
    let (top, rho) = ordinary.eigenvalues.argmax();
    (rho, basis * ordinary.eigenvectors.column(top))
}
