//! The direct fits again in double-double arithmetic, which has 32 digits, straight from the Gram matrix.

use super::DVector;
use mercer::Points;
use mercer::kernel::{Gaussian, Linear, Polynomial, SharedKernel};
use qd::Quad;
use std::sync::Arc;

type Vector = Vec<Quad>;

/// The kernels that are tried.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Choice {
    Linear,
    /// (xᵀz + 1)ᵖ
    Polynomial(u32),
    Gaussian(f64),
}

impl Choice {
    pub fn kernel(self) -> SharedKernel {
        match self {
            Self::Linear => Arc::new(Linear),
            Self::Polynomial(degree) => Arc::new(Polynomial::new(degree, 1.0, 1.0).unwrap()),
            Self::Gaussian(gamma) => Arc::new(Gaussian::new(gamma).unwrap()),
        }
    }

    fn eval(self, x: &[f64], z: &[f64]) -> Quad {
        let (x, z) = (widen(x), widen(z));
        match self {
            Self::Linear => dot(&x, &z),
            Self::Polynomial(degree) => {
                (0..degree).fold(Quad::ONE, |k, _| k * (dot(&x, &z) + Quad::ONE))
            }
            Self::Gaussian(gamma) => {
                let difference = combine(&x, -Quad::ONE, &z);
                let exponent = Quad::from(gamma) * dot(&difference, &difference);
                if exponent.0 > 200.0 { Quad::ZERO } else { (-exponent).exp() }
            }
        }
    }

    pub fn gram(self, points: &Points) -> Gram {
        let row = |x| points.iter().map(|z| self.eval(x, z)).collect();
        Gram(points.iter().map(row).collect())
    }
}

pub struct Gram(Vec<Vector>);

impl Gram {
    /// Nyström's K̃, for some of the points as landmarks, by Cholesky's steps with pivoting.
    pub fn on_landmarks(&self, chosen: &[usize]) -> Self {
        let mut rest = self.0.clone();
        let floor = 1e-28 * chosen.iter().copied().map(|i| rest[i][i].0).fold(0.0, f64::max);
        for _ in chosen {
            let j = chosen
                .iter()
                .copied()
                .max_by(|&i, &j| rest[i][i].0.total_cmp(&rest[j][j].0))
                .unwrap();
            let pivot = rest[j].clone();
            if pivot[j].0 > floor {
                rest.iter_mut().for_each(|row| *row = combine(row, -row[j] / pivot[j], &pivot));
            }
        }
        let rows = self.0.iter().zip(&rest);
        Self(rows.map(|(k, rest)| combine(k, -Quad::ONE, rest)).collect())
    }

    /// The fitted values of ridge regression, and its leave-one-out residuals.
    pub fn ridge(&self, y: &[f64], lambdas: &[f64], has_bias: bool) -> [DVector<f64>; 2] {
        let g = self.resolvent(lambdas, has_bias);
        let alpha = times(&g, &widen(y));
        let fitted = |i: usize| Quad::from(y[i]) - Quad::from(lambdas[i]) * alpha[i];
        [
            DVector::from_fn(y.len(), |i, _| fitted(i).0),
            DVector::from_fn(y.len(), |i, _| (alpha[i] / g[i][i]).0),
        ]
    }

    /// Fisher's decision values at the points. Its f is a multiple of ridge regression's on the labels.
    pub fn fisher(&self, labels: &[f64], lambda: f64) -> DVector<f64> {
        let (n, y) = (labels.len(), widen(labels));
        let alpha = times(&self.resolvent(&vec![lambda; n], true), &y);
        let values = combine(&y, -Quad::from(lambda), &alpha);
        let mean = |label: f64| {
            let members =
                Vec::from_iter(labels.iter().map(|&it| Quad::from(f64::from(it == label))));
            dot(&members, &values) / dot(&members, &members)
        };
        let deviations = Vec::from_iter((0..n).map(|i| values[i] - mean(labels[i])));
        let unit =
            (dot(&deviations, &deviations) + Quad::from(lambda) * dot(&alpha, &values)).sqrt();
        let middle = (mean(1.0) + mean(-1.0)) / Quad::from(2.0);
        DVector::from_fn(n, |i, _| ((values[i] - middle) / unit).0)
    }

    /// The matrix that takes the targets to the coefficients.
    fn resolvent(&self, lambdas: &[f64], has_bias: bool) -> Vec<Vector> {
        let (mut g, ones) = (inverse(&self.0, lambdas), vec![Quad::ONE; lambdas.len()]);
        let response = times(&g, &ones);
        for (row, &own) in g.iter_mut().zip(&response).filter(|_| has_bias) {
            *row = combine(row, -own / dot(&response, &ones), &response);
        }
        g
    }
}

/// (A + diag(`shifts`))⁻¹, by Gauss and Jordan's elimination.
fn inverse(a: &[Vector], shifts: &[f64]) -> Vec<Vector> {
    let n = a.len();
    let mut rows: Vec<Vector> =
        a.iter().map(|row| [row.clone(), vec![Quad::ZERO; n]].concat()).collect();
    for (i, row) in rows.iter_mut().enumerate() {
        (row[i], row[n + i]) = (row[i] + Quad::from(shifts[i]), Quad::ONE);
    }
    for j in 0..n {
        let pivot: Vector = rows[j].iter().map(|&it| it / rows[j][j]).collect();
        rows.iter_mut().for_each(|row| *row = combine(row, -row[j], &pivot));
        rows[j] = pivot;
    }
    rows.iter().map(|row| row[n..].to_vec()).collect()
}

fn widen(x: &[f64]) -> Vector {
    x.iter().copied().map(Quad::from).collect()
}

fn dot(x: &[Quad], z: &[Quad]) -> Quad {
    x.iter().zip(z).fold(Quad::ZERO, |sum, (&x, &z)| sum + x * z)
}

/// x + cz.
fn combine(x: &[Quad], c: Quad, z: &[Quad]) -> Vector {
    x.iter().zip(z).map(|(&x, &z)| x + c * z).collect()
}

fn times(a: &[Vector], x: &[Quad]) -> Vector {
    a.iter().map(|row| dot(row, x)).collect()
}
