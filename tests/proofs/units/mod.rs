//! No model is led astray by the origin or the units of its columns.
//!
//! The points are whole numbers, which are then stretched and shifted exactly. So an independent route
//! can work on the small numbers, where rounding is no concern, while the crate is given the large ones.

mod certificates;
mod linear;
mod novelty;

use crate::support::*;
use mercer::{Points, SparseVector};

struct Case {
    /// Small whole numbers, a row for each point.
    small: DMatrix<f64>,
    units: DVector<f64>,
    offsets: DVector<f64>,
    labels: Vec<f64>,
}

impl Case {
    fn draw(units: &[f64], offsets: &[f64]) -> Self {
        let (n, d) = (count(4..=30), count(1..=4));
        let small = given("the small points", matrix(n, d).map(|x| (4.0 * x).round()));
        let noise = one_of(&[0.0, 2.0, 100.0]);
        let label = |x: f64| if x + noise * number() > 0.0 { 1.0 } else { -1.0 };
        let mut labels = Vec::from_iter(small.column_sum().iter().copied().map(label));
        labels[0] = -labels[1];
        note("y", &DVector::from(labels.clone()));
        Self {
            small,
            units: given("the units", DVector::from_fn(d, |_, _| one_of(units))),
            offsets: given("the offsets", DVector::from_fn(d, |_, _| one_of(offsets))),
            labels,
        }
    }

    /// With units and offsets as large as those of incomes and Unix times.
    fn draw_any() -> Self {
        Self::draw(&[1.0, 1.0, 1e2, 1e4, 1e7], &[0.0, 2e3, 1e6, 1.7e9])
    }

    fn points(&self) -> Points {
        let large = self.small.map_with_location(|_, j, x| self.offsets[j] + self.units[j] * x);
        Points::from_matrix(&large).unwrap()
    }

    fn without_offsets(&self) -> Points {
        Points::from_matrix(&(&self.small * DMatrix::from_diagonal(&self.units))).unwrap()
    }

    /// The small points with a column of ones. A weight of these is a weight of the large ones times its unit.
    fn design(&self) -> DMatrix<f64> {
        self.small.clone().insert_column(self.small.ncols(), 1.0)
    }

    /// The matrix P for which ‖w‖² = vᵀPv, where v holds the weights of the [`design`](Self::design).
    fn penalty(&self) -> DMatrix<f64> {
        DMatrix::from_diagonal(&self.units.map(|unit| unit.powi(-2)).push(0.0))
    }

    /// How far the offsets' rounding can move a value, if the values are at most about `size`.
    fn blur(&self, size: f64) -> f64 {
        rounding(64, size * (1.0 + self.offsets.component_div(&self.units).sum()))
    }
}

fn sparse(points: &Points) -> Points<SparseVector> {
    Points::from_items(points.iter().map(|x| SparseVector::from_dense(x).unwrap()))
}
