//! A case is a `View`: a few points under one of four kernels, with their features written out as
//! the columns of Φ. The crate sees only the kernel, and the second route only the features.

use crate::support::{view::*, *};
use mercer::process::{Process, ProcessModel, gaussian_process};
use mercer::{Points, Result, kernel};

pub struct Case {
    pub view: View,
    pub y: DVector<f64>,
    /// The variance s².
    pub noise: f64,
}

impl Case {
    pub fn draw() -> Self {
        let view = View::draw("the points xᵢ", count(2..=7));
        let y = given("the targets", vector(view.points.len()));
        Self { view, y, noise: given("s²", scale(0.01..=2.0)) }
    }

    /// For the controls.
    pub fn fixed() -> Self {
        Self {
            view: View::on_line(Formula::Linear, &[1.0, 2.0]),
            y: dvector![1.0, 3.0],
            noise: 0.5,
        }
    }

    /// The crate's posterior, given these rows.
    pub fn fit(&self, rows: impl IntoIterator<Item = usize>) -> Result<ProcessModel> {
        let (rows, prior) =
            (Vec::from_iter(rows), Process::new(self.view.kernel.clone(), self.noise));
        prior
            .bias(false)
            .fit(&self.view.points.select(&rows)?, self.y.select_rows(&rows).as_slice())
    }

    pub fn model(&self) -> Result<ProcessModel> {
        self.fit(0..self.y.len())
    }

    /// The printed algorithm's mean and variance of f at one point, given the first n rows.
    pub fn posterior(&self, n: usize, x: &Points) -> Result<(f64, f64)> {
        let (k, points) = (&self.view.kernel, self.view.points.select(&Vec::from_iter(0..n))?);
        let (gram, cross) = (kernel::gram(k, &points)?, kernel::cross(k, x, &points)?);
        let (y, own) = (self.y.rows(0, n).into_owned(), kernel::gram(k, x)?.diagonal());
        let (means, variances) = gaussian_process(&gram, &y, self.noise, &cross, &own)?;
        Ok((means[0], variances[0]))
    }

    /// The error that a solve with K + s²I leaves.
    pub fn error(&self) -> f64 {
        rounding(
            128,
            (1.0 + self.view.size() / self.noise)
                * (1.0 + self.view.size() + self.y.norm_squared() / self.noise),
        )
    }
}

pub fn squared_distances(points: &Points) -> DMatrix<f64> {
    let x = points.to_matrix();
    DMatrix::from_fn(x.nrows(), x.nrows(), |i, j| (x.row(i) - x.row(j)).norm_squared())
}
