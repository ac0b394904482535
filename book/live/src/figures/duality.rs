//! The point of a half-plane that is nearest the origin, between its two bounds.

use crate::Result;
use crate::control::evenly;
use crate::handles::{Area, Handles};
use crate::ui::Ui;
use mercer::plot::{Chart, Colour, Field, Layer, Marker};

const AREA: Area = Area {
    x: -1.5..=2.5,
    y: -1.5..=2.5,
};

pub fn figure(ui: &mut Ui) -> Result {
    let alpha = ui.slider("alpha", "price α", evenly(0.0..=2.2, 20), 0.4);
    let c = ui.slider("bound", "the bound c", evenly(-1.0..=2.5, 10), 2.0);
    let trial = ui.handles(Handles::new("trial", AREA, [(1.8, 0.6)]))?;

    let objective = |w1: f64, w2: f64| (w1 * w1 + w2 * w2) / 2.0;
    // The Lagrangian is least at w = (α, α).
    let dual = |alpha: f64| objective(alpha, alpha) + alpha * (c - 2.0 * alpha);
    let (w1, w2) = trial.points[0];
    let (primal, is_feasible) = (objective(w1, w2), w1 + w2 >= c);

    let levels = Field::sample(AREA.x, AREA.y, 44, objective);
    let plane = (AREA.chart().title("The primal problem").equal_aspect())
        .x_label("w₁")
        .y_label("w₂")
        .layers([
            Layer::polygon([(c - 9.0, 9.0), (9.0, c - 9.0), (9.0, 9.0)]).label("feasible"),
            Layer::contours(&levels, [0.25, 1.0, 2.25])
                .colour(Colour::Grey)
                .thin(),
            Layer::scatter([(alpha, alpha)])
                .marker(Marker::Ring)
                .colour(Colour::Orange)
                .label("cheapest"),
            Layer::scatter([(w1, w2)])
                .colour(Colour::Ink)
                .label("your w"),
        ]);
    ui.panel_with(plane, trial)?;
    let bounds = (Chart::half()
        .title("The two bounds")
        .x_label("price α")
        .y_label("objective"))
    .x_range(0.0..=2.2)
    .y_range(-1.0..=3.0)
    .layers([
        Layer::horizontal(primal).colour(Colour::Ink).label("P(w)"),
        Layer::curve(0.0..=2.2, dual)
            .colour(Colour::Orange)
            .label("D(α)"),
        Layer::scatter([(alpha, dual(alpha))])
            .marker(Marker::Ring)
            .colour(Colour::Orange),
    ]);
    ui.panel(bounds)?;
    ui.fixed("primal P(w)", primal);
    ui.fixed("dual D(α)", dual(alpha));
    ui.fixed("gap", primal - dual(alpha));
    match is_feasible {
        true => ui.say("Your point is feasible, so the optimum lies between D and P."),
        false => ui.warn("Your point is not feasible, so its P bounds nothing."),
    }
    Ok(())
}
