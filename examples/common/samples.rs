//! Pairs of samples and their pictures, for the chapters that compare two distributions.

use std::ops::RangeInclusive;

use mercer::Points;
use mercer::nalgebra::DVector;
use mercer::plot::{Chart, Colour, Field, Layer, Marker};

use super::Result;
use super::data::{self, Penguin};

/// The measurements that `pick` takes from each Adelie penguin, and from each Chinstrap.
pub fn two_species<const D: usize>(pick: impl Fn(&Penguin) -> [f64; D]) -> Result<[Points; 2]> {
    let penguins = data::penguins();
    let sample = |name| Points::from_rows(penguins.iter().filter(|p| p.species == name).map(&pick));
    Ok([sample("Adelie")?, sample("Chinstrap")?])
}

/// Two samples in the plane: blue dots and orange triangles.
pub fn markers(samples: &[Points; 2], names: [&str; 2]) -> [Layer; 2] {
    [0, 1].map(|i| {
        Layer::scatter(samples[i].iter().map(|x| (x[0], x[1])))
            .colour(Colour::nth(i))
            .marker(Marker::nth(i))
            .size(0.7)
            .label(names[i])
    })
}

/// Two samples on the line, as rows of strokes at the given heights.
pub fn rugs(samples: &[Points; 2], heights: [f64; 2]) -> [Layer; 2] {
    [0, 1].map(|i| {
        Layer::scatter(samples[i].iter().map(|x| (x[0], heights[i])))
            .colour(Colour::nth(i))
            .marker(Marker::Tick)
    })
}

/// A function on a rectangle, tinted by its sign and size, with a line where it is zero.
pub fn sign_map(
    (x, y): (RangeInclusive<f64>, RangeInclusive<f64>),
    values: impl Fn(&Points) -> mercer::Result<DVector<f64>>,
) -> Result<Chart> {
    let grid = Field::grid(x.clone(), y.clone(), 60);
    let values = values(&Points::from_rows(grid.into_iter().map(|(x, y)| [x, y]))?)?;
    let field = Field::from_values(x, y, values.iter().copied());
    Ok(Chart::half().layers([Layer::shading(&field), Layer::contours(&field, [0.0])]))
}
