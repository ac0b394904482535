//! Labelled points in the plane, and a classifier drawn over them.

use crate::common::{Result, data::Labelled};
use mercer::Points;
use mercer::nalgebra::DVector;
use mercer::plot::{Chart, Colour, Field, Layer, Marker};
use mercer::svm::SvmModel;
use std::ops::RangeInclusive;

type Window = [RangeInclusive<f64>; 2];

pub const MOONS: Window = [-1.5..=2.5, -1.25..=1.75];
const GRID: usize = 70;

pub fn moon_axes(title: &str) -> Chart {
    let [x, y] = MOONS;
    Chart::half()
        .title(title)
        .x_label("first coordinate")
        .y_label("second coordinate")
        .x_range(x)
        .y_range(y)
}

pub fn classes(sample: &Labelled) -> [Layer; 2] {
    let class = |label: f64| {
        let members = sample
            .points
            .iter()
            .zip(&sample.labels)
            .filter(|&(_, &y)| y == label);
        Layer::scatter(members.map(|(&point, _)| point.into())).size(0.65)
    };
    [
        class(1.0).label("y = +1"),
        class(-1.0)
            .colour(Colour::Orange)
            .marker(Marker::Triangle)
            .label("y = −1"),
    ]
}

/// The values of a function over a window.
pub fn field(
    [x, y]: Window,
    values: impl Fn(&Points) -> mercer::Result<DVector<f64>>,
) -> Result<Field> {
    let grid = Field::grid(x.clone(), y.clone(), GRID)
        .into_iter()
        .map(<[f64; 2]>::from);
    let values = values(&Points::from_rows(grid)?)?;
    Ok(Field::from_values(x, y, values.iter().copied()))
}

/// The positive side as a tint, its boundary, the margins ±1, and the support vectors in full colour.
pub fn band(axes: Chart, field: &Field, support: &[usize], train: &Labelled) -> Chart {
    let (points, labels) = support
        .iter()
        .map(|&i| (train.points[i], train.labels[i]))
        .unzip();
    axes.layer(Layer::region(field, 0.0).opacity(0.1))
        .layer(Layer::contours(field, [0.0]))
        .layer(Layer::contours(field, [-1.0, 1.0]).thin().dashed())
        .layers(classes(train).map(|layer| layer.label("").opacity(0.25)))
        .layers(classes(&Labelled { points, labels }))
}

pub fn boundary(axes: Chart, window: Window, model: &SvmModel, train: &Labelled) -> Result<Chart> {
    let field = field(window, |grid| model.decision(grid))?;
    Ok(band(axes, &field, model.support(), train))
}
