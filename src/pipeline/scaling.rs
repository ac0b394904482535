//! Standardising columns: x ↦ (x − mean) / standard deviation.

use super::Error;
use crate::Points;

/// The least and greatest value of each coordinate.
pub(super) fn ranges(points: &Points) -> Vec<(f64, f64)> {
    let mut ranges = vec![(f64::INFINITY, f64::NEG_INFINITY); points.dimension()];
    for row in points.iter() {
        for ((least, greatest), &x) in ranges.iter_mut().zip(row) {
            (*least, *greatest) = (least.min(x), greatest.max(x));
        }
    }
    ranges
}

/// The mean and the standard deviation, with divisor n, of one column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moments {
    pub mean: f64,
    pub deviation: f64,
}

impl Moments {
    /// Sums are taken in units of each column's range, from its middle. So a constant column has
    /// a deviation of exactly zero, and squares neither overflow nor underflow.
    pub fn of_columns(points: &Points) -> Vec<Self> {
        let units: Vec<_> = (ranges(points).into_iter())
            .map(|(least, greatest)| {
                (
                    least.midpoint(greatest),
                    greatest.midpoint(-least).max(f64::MIN_POSITIVE),
                )
            })
            .collect();
        // The means of x − origin and of its square.
        let averages = |origins: &[f64]| {
            let (mut sums, mut squares) = (vec![0.0; units.len()], vec![0.0; units.len()]);
            for point in points.iter() {
                for (j, &(middle, unit)) in units.iter().enumerate() {
                    let x = (point[j] - middle) / unit - origins[j];
                    sums[j] += x;
                    squares[j] += x * x;
                }
            }
            [sums, squares].map(|sums| {
                sums.iter()
                    .map(|sum| sum / points.len() as f64)
                    .collect::<Vec<_>>()
            })
        };
        let [means, _] = averages(&vec![0.0; units.len()]);
        let [_, variances] = averages(&means);
        let moments = units.iter().enumerate().map(|(j, &(middle, unit))| Self {
            mean: middle + unit * means[j],
            deviation: unit * variances[j].sqrt(),
        });
        moments.collect()
    }
}

/// The map x ↦ (x − shift) / scale, a coordinate at a time.
#[derive(Clone, Debug)]
pub(super) struct Scaling {
    pub shift: Vec<f64>,
    pub scale: Vec<f64>,
}

impl Scaling {
    /// Standardises the coordinates in `numeric`. A constant one is only shifted, to zero.
    ///
    /// The others stand for categories, and stay 0 or 1: dividing by its small deviation would
    /// put a rare category far from everything.
    pub fn fit(points: &Points, numeric: &[usize]) -> Self {
        let moments = Moments::of_columns(points);
        let (mut shift, mut scale) = (vec![0.0; points.dimension()], vec![1.0; points.dimension()]);
        for &j in numeric {
            shift[j] = moments[j].mean;
            if moments[j].deviation > 0.0 {
                scale[j] = moments[j].deviation;
            }
        }
        Self { shift, scale }
    }

    pub fn apply(&self, points: &Points) -> Result<Points, Error> {
        let mut values = points.refs().concat();
        for point in values.chunks_exact_mut(points.dimension()) {
            for ((x, shift), scale) in point.iter_mut().zip(&self.shift).zip(&self.scale) {
                *x = (*x - shift) / scale;
            }
        }
        Points::from_flat(values, points.dimension()).map_err(|_| Error::ScalingOverflow)
    }
}
