use mercer_exercises::{Matrix, Vector};

pub fn shapes(x: &Vector, p: &Vector, count: usize) -> Matrix {
    let inner = |f: &Vector, g: &Vector| f.component_mul(g).dot(p);
    let mut shapes: Vec<Vector> = Vec::new();
    for j in 0..count {
        let mut f = x.map(|x| x.powi(j as i32));
        for psi in &shapes {
            f -= inner(&f, psi) * psi;
        }
        shapes.push(&f / inner(&f, &f).sqrt());
    }
    Matrix::from_columns(&shapes)
}

pub fn design(x: &Vector, p: &Vector, sigma: &Vector) -> Matrix {
    let psi = shapes(x, p, sigma.len());
    &psi * Matrix::from_diagonal(sigma) * psi.transpose()
}
