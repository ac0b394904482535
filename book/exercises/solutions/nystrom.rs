use mercer_exercises::{Matrix, Vector};

pub fn best_landmark(residual: &Matrix) -> usize {
    let mut gains = Vector::zeros(residual.nrows());
    for j in 0..residual.nrows() {
        if residual[(j, j)] >= 1e-9 {
            gains[j] = residual.column(j).norm_squared() / residual[(j, j)];
        }
    }
    gains.imax()
}

pub fn spare_landmark(k_m: &Matrix, k_nm: &Matrix) -> usize {
    let inverse = k_m.clone().cholesky().unwrap().inverse();
    // Column j holds the values of hⱼ at the data.
    let h = k_nm * &inverse;
    let loss = |j: usize, _| h.column(j).norm_squared() / inverse[(j, j)];
    Vector::from_fn(k_m.nrows(), loss).imin()
}
