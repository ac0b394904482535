//! SMO's path over the contours of the dual, for three points and the linear kernel.

use super::shared;
use crate::control::by_ratio;
use crate::handles::{Area, Handles};
use crate::ui::Ui;
use crate::{Point, Result};
use mercer::duality::Solution;
use mercer::plot::{Chart, Colour, Field, Layer, Marker};
use mercer::{kernel::Linear, svm::Svm};

const AREA: Area = Area {
    x: -2.5..=2.5,
    y: -2.0..=2.0,
};
const LABELS: [f64; 3] = [1.0, -1.0, -1.0];
/// A smaller difference of gains may be rounding error.
const NEGLIGIBLE: f64 = 1e-13;
const PRESET: [Point; 3] = [(0.0, 0.8), (-0.5, -0.4), (0.8, -0.4)];

pub fn figure(ui: &mut Ui) -> Result {
    let steps = ui.counter("steps", "steps taken", 30, 4, &[("Step", 1)]);
    let cost = ui.slider("cost", "C", by_ratio(0.2..=5.0), 2.0);
    let data = ui.handles(Handles::new("point", AREA, PRESET))?;

    let programme =
        Svm::with_c(Linear, cost).programme(&shared::in_plane(&data.points)?, &LABELS)?;
    let mut path = vec![programme.assess(&[0.0; 3])?];
    for taken in 0..steps {
        path.push(programme.assess(&best_step(&data.points, cost, &path[taken])?)?);
    }
    let now = &path[steps];

    let field = shared::field(&AREA, |grid| {
        Ok(now.function.values(grid)?.add_scalar(now.bias))
    })?;
    let names = (1..)
        .zip(&data.points)
        .map(|(i, &at)| Layer::text(at, format!("{i}")).above());
    let chart = (AREA
        .chart()
        .equal_aspect()
        .title("The classifier so far")
        .x_label("x₁")
        .y_label("x₂"))
    .layer(Layer::contours(&field, [0.0]))
    .layer(Layer::contours(&field, [-1.0, 1.0]).thin().dashed())
    .layers(shared::classes([
        ("y = +1", &data.points[..1]),
        ("y = −1", &data.points[1..]),
    ]))
    .layers(names);
    let map = path_chart(&data.points, cost, &path);
    ui.panel_with(chart, data)?;
    ui.panel(map)?;
    ui.fixed("dual D", now.certificate.dual);
    ui.fixed("gap", now.certificate.gap);
    ui.fixed("violation", now.certificate.violation);
    Ok(())
}

/// Tries every pair. The solver's own rule meets a tie after each step, which rounding would break
/// differently from one processor to the next.
fn best_step(x: &[Point], cost: f64, from: &Solution) -> Result<Vec<f64>> {
    let (a, values) = (
        &from.coefficients,
        from.function.values(&shared::in_plane(x)?)?,
    );
    let (lower, upper) = ([0.0, -cost, -cost], [cost, 0.0, 0.0]);
    let (mut best, mut most) = (a.clone(), NEGLIGIBLE);
    for (i, j) in [(0, 1), (0, 2), (1, 2), (1, 0), (2, 0), (2, 1)] {
        let slope = (LABELS[i] - values[i]) - (LABELS[j] - values[j]);
        let curvature = (x[i].0 - x[j].0).powi(2) + (x[i].1 - x[j].1).powi(2);
        let eta = (slope / curvature)
            .min(upper[i] - a[i])
            .min(a[j] - lower[j]);
        let gain = slope * eta - curvature * eta * eta / 2.0;
        if slope > 0.0 && gain > most + NEGLIGIBLE {
            (best, most) = (a.clone(), gain);
            (best[i], best[j]) = (a[i] + eta, a[j] - eta);
        }
    }
    // On a grid of 2⁻⁴⁰ C, the sum stays zero, and a variable that meets its bound lands on it.
    let unit = cost / 2f64.powi(40);
    let [second, third] = [best[1], best[2]].map(|a| (a / unit).round());
    let third = third.max(-cost / unit - second);
    Ok(vec![-(second + third) * unit, second * unit, third * unit])
}

/// The equality makes α₁ = α₂ + α₃, so the feasible points are a triangle in the plane of the other two.
fn path_chart(x: &[Point], cost: f64, path: &[Solution]) -> Chart {
    let dual = |second: f64, third: f64| {
        let w = |part: fn(&Point) -> f64| {
            second * (part(&x[0]) - part(&x[1])) + third * (part(&x[0]) - part(&x[2]))
        };
        2.0 * (second + third) - (w(|x| x.0).powi(2) + w(|x| x.1).powi(2)) / 2.0
    };
    let range = || -0.05 * cost..=1.05 * cost;
    let field = Field::sample(range(), range(), 60, dual);
    let visited = Vec::from_iter(
        path.iter()
            .map(|at| (-at.coefficients[1], -at.coefficients[2])),
    );
    let levels = path.iter().take(5).map(|at| at.certificate.dual);
    (Chart::half()
        .title("The path over the dual")
        .x_label("α₂")
        .y_label("α₃"))
    .x_range(range())
    .y_range(range())
    .equal_aspect()
    .layers([
        Layer::polygon([(0.0, 0.0), (cost, 0.0), (0.0, cost)]).label("feasible"),
        Layer::contours(&field, levels).colour(Colour::Grey).thin(),
        Layer::line(visited.clone())
            .colour(Colour::Orange)
            .label("steps"),
        Layer::scatter(visited.last().copied())
            .marker(Marker::Ring)
            .colour(Colour::Ink),
    ])
}
