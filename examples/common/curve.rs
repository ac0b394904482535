use std::ops::RangeInclusive;

use mercer::plot::{Layer, linspace};
use mercer::{Points, RkhsFunction};

use super::Result;

/// The graph over `range` of a function on the real line.
pub fn function_curve(f: &RkhsFunction, range: RangeInclusive<f64>) -> Result<Layer> {
    let xs = linspace(range, 401);
    let values = f.values(&Points::from_scalars(xs.iter().copied())?)?;
    Ok(Layer::line(xs.into_iter().zip(values.iter().copied())))
}
