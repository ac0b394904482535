use mercer_exercises::{Matrix, Vector};

pub fn woodbury(k_m: &Matrix, k_nm: &Matrix, y: &Vector, lambdas: &Vector) -> (Vector, Vector) {
    let (n, m) = k_nm.shape();
    // K_mn D⁻¹, without forming D.
    let weighted = Matrix::from_fn(m, n, |j, i| k_nm[(i, j)] / lambdas[i]);
    let small = k_m + &weighted * k_nm;
    let beta = small.cholesky().unwrap().solve(&(weighted * y));
    let alpha = (y - k_nm * &beta).component_div(lambdas);
    (alpha, beta)
}
