//! The two moons, on which most of the experiments run.

use super::{data, panel};
use crate::{Matrix, Vector};
use mercer::plot::{Chart, Colour, Field, Layer, Marker};

pub type Kernel = fn(&[f64; 2], &[f64; 2]) -> f64;

pub fn gaussian(x: &[f64; 2], z: &[f64; 2]) -> f64 {
    (-(x[0] - z[0]).powi(2) - (x[1] - z[1]).powi(2)).exp()
}

pub fn linear(x: &[f64; 2], z: &[f64; 2]) -> f64 {
    x[0] * z[0] + x[1] * z[1]
}

/// Some labelled points, and a kernel on them.
pub struct Moons {
    pub points: Vec<[f64; 2]>,
    pub y: Vector,
    pub kernel: Kernel,
}

impl Moons {
    /// The first `n` of the 250 training points, under the Gaussian kernel.
    pub fn training(n: usize) -> Self {
        Self::new(data::moons().0).select(&Vec::from_iter(0..n))
    }

    pub fn test() -> Self {
        Self::new(data::moons().1)
    }

    fn new(half: data::Labelled) -> Self {
        Self {
            points: half.points,
            y: half.labels.into(),
            kernel: gaussian,
        }
    }

    pub fn select(&self, indices: &[usize]) -> Self {
        let points = indices.iter().map(|&i| self.points[i]).collect();
        Self {
            points,
            y: self.y.select_rows(indices),
            kernel: self.kernel,
        }
    }

    pub fn gram(&self) -> Matrix {
        let n = self.points.len();
        Matrix::from_fn(n, n, |i, j| (self.kernel)(&self.points[i], &self.points[j]))
    }

    /// The values k(xᵢ, z).
    pub fn column(&self, z: &[f64; 2]) -> Vector {
        Vector::from_iterator(
            self.points.len(),
            self.points.iter().map(|x| (self.kernel)(x, z)),
        )
    }

    /// How many of the `others` get the right sign from Σᵢ αᵢ k(·, xᵢ) + b.
    pub fn right(&self, alpha: &Vector, b: f64, others: &Self) -> usize {
        let is_right = |(z, y): &(&[f64; 2], &f64)| (self.column(z).dot(alpha) + b) * *y > 0.0;
        others.points.iter().zip(&others.y).filter(is_right).count()
    }

    /// The two classes.
    pub fn layers(&self) -> [Layer; 2] {
        let class = |label: f64| {
            let members = self
                .points
                .iter()
                .zip(&self.y)
                .filter(|&(_, &y)| y == label);
            Layer::scatter(members.map(|(&point, _)| point.into())).size(0.65)
        };
        let negative = class(-1.0).colour(Colour::Orange).marker(Marker::Triangle);
        [class(1.0).label("y = +1"), negative.label("y = −1")]
    }

    /// The points, over the region where Σᵢ αᵢ k(·, xᵢ) + b is positive.
    pub fn boundary(&self, title: &str, alpha: &Vector, b: f64) -> Chart {
        let f = field(|z| self.column(z).dot(alpha) + b);
        let side = [
            Layer::region(&f, 0.0).opacity(0.1),
            Layer::contours(&f, [0.0]),
        ];
        axes(title).layers(side).layers(self.layers())
    }

    /// The points in grey, with the `chosen` ones picked out.
    pub fn picked(&self, title: &str, chosen: &[usize]) -> Chart {
        let all = Layer::scatter(self.points.iter().map(|&x| x.into())).size(0.5);
        let chosen = Layer::scatter(chosen.iter().map(|&i| self.points[i].into()));
        axes(title).layers([all.colour(Colour::Grey), chosen.colour(Colour::Orange)])
    }
}

pub fn axes(title: &str) -> Chart {
    panel(title, "first coordinate", "second coordinate")
        .x_range(-1.5..=2.5)
        .y_range(-1.25..=1.75)
}

pub fn field(f: impl Fn(&[f64; 2]) -> f64) -> Field {
    Field::sample(-1.5..=2.5, -1.25..=1.75, 40, |x, y| f(&[x, y]))
}
