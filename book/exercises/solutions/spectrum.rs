use mercer_exercises::{Matrix, Vector};

pub fn shapes(x: &Vector, p: &Vector, count: usize) -> Matrix {
    let inner = |f: &Vector, g: &Vector| f.component_mul(g).dot(p);
    let mut shapes: Vec<Vector> = Vec::new();
    for j in 0..count {
        let mut f = x.map(|x| x.powi(j as i32));
        for e in &shapes {
            f -= inner(&f, e) * e;
        }
        shapes.push(&f / inner(&f, &f).sqrt());
    }
    Matrix::from_columns(&shapes)
}

pub fn design(x: &Vector, p: &Vector, sigma: &Vector) -> Matrix {
    let e = shapes(x, p, sigma.len());
    &e * Matrix::from_diagonal(sigma) * e.transpose()
}
