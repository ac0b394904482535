//! A function, its projection on the span of landmarks that are dragged, and what is left over.

use super::shared::{self, GAUSSIAN, LAPLACE};
use crate::handles::{Area, Handles};
use crate::ui::Ui;
use crate::{Point, Result};
use mercer::Points;
use mercer::nystrom::Nystrom;
use mercer::plot::{Colour, Layer, Marker};

const AREA: Area = Area {
    x: -3.0..=3.0,
    y: -2.0..=2.0,
};
/// The centres and coefficients of f.
const TERMS: [Point; 4] = [(-2.0, 1.0), (-0.8, -1.2), (0.5, 1.1), (2.0, -1.0)];
/// None of them is near the last bump of f.
const LANDMARKS: [f64; 4] = [-2.4, -1.4, -0.4, 0.7];

pub fn figure(ui: &mut Ui) -> Result {
    let k = shared::kernel(ui, &[GAUSSIAN, LAPLACE], 2.0)?;
    let handles =
        ui.handles(Handles::new("landmark", AREA, LANDMARKS.map(|z| (z, 0.0))).between(1..=12))?;

    let f = shared::expansion(&k, &TERMS)?;
    let landmarks = Points::from_scalars(handles.xs())?;
    let span = Nystrom::new(k, &landmarks)?;
    let projection = span.project(&f)?;
    let residual = f.minus(&projection)?;

    let on_f = handles.at_heights(f.values(&landmarks)?.iter().copied());
    let chart = (AREA
        .chart()
        .title("The projection")
        .x_label("x")
        .y_label("value"))
    .layer(Layer::horizontal(0.0))
    .layer(
        shared::graph(&f, &AREA)?
            .colour(Colour::Grey)
            .dashed()
            .label("f"),
    )
    .layer(shared::graph(&projection, &AREA)?.label("Pₘ f"))
    .layer(
        Layer::scatter(TERMS.map(|(x, _)| (x, -1.8)))
            .marker(Marker::Cross)
            .colour(Colour::Grey)
            .label("centres of f"),
    )
    .layer(
        Layer::scatter(on_f.points.clone())
            .colour(Colour::Ink)
            .label("landmarks"),
    );
    let residual_chart = (AREA
        .chart()
        .title("The residual")
        .x_label("x")
        .y_label("value"))
    .layer(Layer::horizontal(0.0))
    .layer(
        shared::graph(&residual, &AREA)?
            .colour(Colour::Orange)
            .label("f − Pₘ f"),
    )
    .layer(Layer::scatter(on_f.points.iter().map(|&(z, _)| (z, 0.0))).colour(Colour::Ink));
    ui.panel_with(chart, on_f)?;
    ui.panel(residual_chart)?;
    ui.fixed("‖f‖²", f.norm()?.powi(2));
    ui.fixed("‖P<sub>m</sub> f‖²", projection.norm()?.powi(2));
    ui.fixed("‖f − P<sub>m</sub> f‖²", residual.norm()?.powi(2));
    ui.text("dimension of the span", span.rank());
    Ok(())
}
