use mercer_exercises::Matrix;

/// HA, found by taking from each column its mean.
fn centred_columns(a: &Matrix) -> Matrix {
    let means = a.row_mean();
    Matrix::from_fn(a.nrows(), a.ncols(), |i, j| a[(i, j)] - means[j])
}

pub fn hsic(z: &Matrix, w: &Matrix) -> f64 {
    let covariance = centred_columns(z).transpose() * centred_columns(w) / z.nrows() as f64;
    covariance.norm_squared()
}

fn unbiased(k: &Matrix, l: &Matrix) -> f64 {
    let (n, mut k, mut l) = (k.nrows() as f64, k.clone(), l.clone());
    k.fill_diagonal(0.0);
    l.fill_diagonal(0.0);
    // For matrices, `dot` sums the products of matching entries.
    let pairs = k.dot(&l);
    let triples = k.row_sum().dot(&l.row_sum()) / (n - 2.0);
    let quadruples = k.sum() * l.sum() / ((n - 1.0) * (n - 2.0));
    (pairs + quadruples - 2.0 * triples) / (n * (n - 3.0))
}

pub fn alignment(k: &Matrix, l: &Matrix) -> f64 {
    unbiased(k, l) / (unbiased(k, k) * unbiased(l, l)).sqrt()
}
