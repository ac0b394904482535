use std::ops::RangeInclusive;

use contour::ContourBuilder;

use super::{Error, Point, linspace};

/// A function of two variables, sampled on an n × n grid. About 60 × 60 gives smooth contours.
#[derive(Debug, Clone)]
pub struct Field {
    pub(super) corners: [Point; 2],
    pub(super) values: Vec<f64>,
}

impl Field {
    /// Samples `f(x, y)` at `n` × `n` points of the rectangle.
    pub fn sample(
        x: RangeInclusive<f64>,
        y: RangeInclusive<f64>,
        n: usize,
        mut f: impl FnMut(f64, f64) -> f64,
    ) -> Self {
        let grid = Self::grid(x.clone(), y.clone(), n);
        Self::from_values(x, y, grid.into_iter().map(|(x, y)| f(x, y)))
    }

    /// The `n` × `n` points of the rectangle, x varying fastest, for evaluating a model on all at once.
    pub fn grid(x: RangeInclusive<f64>, y: RangeInclusive<f64>, n: usize) -> Vec<(f64, f64)> {
        let xs = linspace(x, n);
        let row = |y| xs.iter().map(move |&x| (x, y));
        linspace(y, n).into_iter().flat_map(row).collect()
    }

    /// The field with these values at the points of [`Field::grid`].
    pub fn from_values(
        x: RangeInclusive<f64>,
        y: RangeInclusive<f64>,
        values: impl IntoIterator<Item = f64>,
    ) -> Self {
        Self {
            corners: [(*x.start(), *y.start()), (*x.end(), *y.end())],
            values: values.into_iter().collect(),
        }
    }

    pub(super) fn negated(&self) -> Self {
        Self {
            corners: self.corners,
            values: self.values.iter().map(|v| -v).collect(),
        }
    }

    /// The closed curves that bound {f ≥ level}. They close half a cell outside the rectangle.
    pub(super) fn rings(&self, level: f64) -> Result<Vec<Vec<Point>>, Error> {
        let not_square = Error::Grid {
            values: self.values.len(),
        };
        let n = self.values.len().isqrt();
        if n < 2 {
            return Err(not_square);
        }
        let [(x0, y0), (x1, y1)] = self.corners;
        let (dx, dy) = ((x1 - x0) / (n - 1) as f64, (y1 - y0) / (n - 1) as f64);
        let lines = ContourBuilder::new(n, n, true).lines(&self.values, &[level]);
        let lines = lines.map_err(|_| not_square)?;
        // The contour crate puts sample i at i + ½.
        let place = |x: f64, y: f64| (x0 + (x - 0.5) * dx, y0 + (y - 0.5) * dy);
        let rings = lines.iter().flat_map(|line| line.geometry());
        Ok(rings
            .map(|ring| ring.coords().map(|c| place(c.x, c.y)).collect())
            .collect())
    }
}
