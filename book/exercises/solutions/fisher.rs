use mercer_exercises::{Matrix, Vector};

pub fn matrices(gram: &Matrix, y: &Vector, lambda: f64) -> (Matrix, Matrix) {
    let mut classes = Vec::from_iter(y.iter().copied());
    classes.sort_by(f64::total_cmp);
    classes.dedup();
    let n = y.len();
    let (mut a, mut h) = (Matrix::zeros(n, n), Matrix::identity(n, n));
    // The values of each class's mean embedding.
    let mut means: Vec<Vector> = Vec::new();
    for class in classes {
        let members = y.map(|label| if label == class { 1.0 } else { 0.0 });
        h -= &members * members.transpose() / members.sum();
        let mean = gram * &members / members.sum();
        for earlier in &means {
            let k_nu = &mean - earlier;
            a += &k_nu * k_nu.transpose();
        }
        means.push(mean);
    }
    (a, gram * h * gram + lambda * gram)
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
