//! A fit plus a multiple of a function that the data cannot see: the same loss, at a greater norm.

use super::shared::{self, GAUSSIAN, LAPLACE};
use crate::control::evenly;
use crate::handles::{Area, Handles};
use crate::ui::Ui;
use crate::{Point, Result};
use mercer::nalgebra::DVector;
use mercer::plot::{Chart, Colour, Layer, Marker, linspace};
use mercer::ridge::Ridge;
use mercer::{Points, RkhsFunction, representer};
use std::ops::RangeInclusive;

const AREA: Area = Area {
    x: -3.0..=3.0,
    y: -2.5..=2.5,
};
const DATA: [Point; 5] = [
    (-2.4, 0.5),
    (-1.7, 1.4),
    (-0.9, 0.3),
    (1.3, -1.3),
    (2.3, 0.6),
];
const LAMBDA: f64 = 0.5;
const MULTIPLES: RangeInclusive<f64> = -2.0..=2.0;

pub fn figure(ui: &mut Ui) -> Result {
    let is_orthogonal = ui.menu(
        "part",
        "h is",
        &[
            ("the orthogonal part of φ(z)", true),
            ("the whole of φ(z)", false),
        ],
        0,
    );
    let t = ui.slider("multiple", "multiple t", evenly(MULTIPLES, 10), 1.5);
    let k = shared::kernel(ui, &[GAUSSIAN, LAPLACE], 1.0)?;
    let z = ui
        .handles(Handles::new("centre", AREA, [(0.2, 0.0)]))?
        .at_heights([0.0]);

    let (xs, ys): (Vec<f64>, Vec<f64>) = DATA.into_iter().unzip();
    let (points, targets) = (Points::from_scalars(xs)?, DVector::from(ys));
    let fit = Ridge::with_lambda(k.clone(), LAMBDA)
        .bias(false)
        .fit(&points, targets.as_slice())?;
    let bump = shared::expansion(&k, &[(z.points[0].0, 1.0)])?;
    let h = if is_orthogonal {
        representer::split(&bump, &points)?.orthogonal
    } else {
        bump
    };
    let with_multiple = |t: f64| fit.function().plus(&h.scaled(t)?);
    let loss =
        |f: &RkhsFunction| mercer::Result::Ok((f.values(&points)? - &targets).norm_squared());
    let squared_norm = |f: &RkhsFunction| mercer::Result::Ok(f.norm()?.powi(2));
    let objective = |f: &RkhsFunction| Ok(loss(f)? + LAMBDA * squared_norm(f)?);

    let f = with_multiple(t)?;
    let chart = (AREA
        .chart()
        .title("f = g + t h")
        .x_label("x")
        .y_label("value"))
    .layer(Layer::horizontal(0.0))
    .layers(DATA.map(|(x, _)| Layer::vertical(x).dashed().faint()))
    .layer(
        shared::graph(fit.function(), &AREA)?
            .colour(Colour::Grey)
            .dashed()
            .label("g"),
    )
    .layer(
        shared::graph(&h.scaled(t)?, &AREA)?
            .colour(Colour::Green)
            .thin()
            .label("t h"),
    )
    .layer(shared::graph(&f, &AREA)?.label("f"))
    .layer(
        Layer::scatter(DATA)
            .colour(Colour::Orange)
            .marker(Marker::Square)
            .label("data"),
    )
    .layer(
        Layer::scatter(z.points.clone())
            .colour(Colour::Ink)
            .label("z"),
    );
    ui.panel_with(chart, z)?;

    let against_t = |cost: &dyn Fn(&RkhsFunction) -> mercer::Result<f64>| -> Result<Layer> {
        let costs = linspace(MULTIPLES, 41)
            .into_iter()
            .map(|t| Ok((t, cost(&with_multiple(t)?)?)));
        Ok(Layer::line(costs.collect::<Result<Vec<Point>>>()?))
    };
    let costs = [loss(&f)?, squared_norm(&f)?, objective(&f)?];
    let chart = (Chart::half()
        .title("What it costs")
        .x_label("t")
        .y_label("value"))
    .layers([Layer::horizontal(0.0), Layer::vertical(t)])
    .layer(
        against_t(&loss)?
            .colour(Colour::Orange)
            .dashed()
            .label("loss"),
    )
    .layer(against_t(&squared_norm)?.label("‖f‖²"))
    .layer(
        against_t(&objective)?
            .colour(Colour::Green)
            .label("objective"),
    )
    .layer(Layer::scatter(costs.map(|cost| (t, cost))).colour(Colour::Ink));
    ui.panel(chart)?;
    for (label, cost) in ["loss", "‖f‖²", "objective"].into_iter().zip(costs) {
        ui.number(label, cost);
    }
    ui.number("objective at t = 0", objective(fit.function())?);
    Ok(())
}
