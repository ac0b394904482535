//! Points dragged through the tube, with the KKT case and the multiplier of each.

use super::shared;
use crate::control::{by_ratio, evenly};
use crate::handles::{Area, Handles};
use crate::ui::Ui;
use crate::{Point, Result};
use mercer::Points;
use mercer::kernel::Gaussian;
use mercer::nalgebra::DVector;
use mercer::plot::{Chart, Colour, Layer, Marker};
use mercer::smo::Solver;
use mercer::svr::{Svr, SvrModel};

const AREA: Area = Area {
    x: -3.0..=3.0,
    y: -2.0..=2.0,
};
/// The point that the reader is asked to drag comes first.
const POINTS: [Point; 12] = [
    (0.2, 1.5),
    (-2.7, -0.3),
    (-2.2, -0.75),
    (-1.7, -1.2),
    (-1.2, -0.8),
    (-0.7, -0.65),
    (-0.25, -0.1),
    (0.7, 0.55),
    (1.2, 1.1),
    (1.7, 0.85),
    (2.2, 0.95),
    (2.7, 0.2),
];

/// A larger residual is drawn at the end of its step.
const REACH: f64 = 2.0;

/// What the KKT conditions say of a point, given its multiplier.
#[derive(Clone, Copy, PartialEq)]
enum Case {
    Zero,
    Free,
    Bound,
}

impl Case {
    const ALL: [Self; 3] = [Self::Zero, Self::Free, Self::Bound];

    fn of(coefficient: f64, bound: f64) -> Self {
        match coefficient.abs() {
            0.0 => Self::Zero,
            size if size < bound => Self::Free,
            _ => Self::Bound,
        }
    }

    fn label(self) -> &'static str {
        ["multipliers zero", "free", "at the bound"][self as usize]
    }

    fn colour(self) -> Colour {
        [Colour::Grey, Colour::Green, Colour::Orange][self as usize]
    }

    fn marker(self) -> Marker {
        [Marker::Dot, Marker::Square, Marker::Triangle][self as usize]
    }

    fn explanation(self) -> &'static str {
        match self {
            Self::Zero => {
                "Both multipliers of the ringed point are 0, so it is not outside the tube, and the fit ignores it."
            }
            Self::Free => {
                "A multiplier of the ringed point is strictly between 0 and C/n, so the point is on the tube’s edge."
            }
            Self::Bound => {
                "A multiplier of the ringed point is C/n, so it is not inside the tube, and can pull no harder."
            }
        }
    }
}

pub fn figure(ui: &mut Ui) -> Result {
    let epsilon = ui.slider("epsilon", "ε", evenly(0.02..=1.0, 50), 0.24);
    let c = ui.slider("c", "C", by_ratio(0.3..=300.0), 12.5);
    let gamma = shared::gamma(ui, 0.6);
    let data = ui.handles(Handles::new("point", AREA, POINTS).between(2..=24))?;

    let points = Points::from_scalars(data.xs())?;
    let svr = Svr::with_mean_loss(Gaussian::new(gamma)?, c, epsilon)
        .solver(Solver::new().tolerance(1e-8));
    let model = svr.fit(&points, &data.ys())?;
    let (below, above) = model.multipliers();
    let coefficients = above - below;
    let bound = c / points.len() as f64;
    let cases: Vec<Case> = coefficients.iter().map(|&a| Case::of(a, bound)).collect();

    let i = data.chosen;
    let residuals = DVector::from(data.ys()) - model.predict(&points)?;
    ui.number("ringed point’s residual", residuals[i]);
    ui.number("its force α* − α", coefficients[i]);
    ui.number("the bound C/n", bound);
    ui.text("support vectors", model.support().len());
    ui.say(cases[i].explanation());
    let tube = tube_chart(&model, epsilon)?.layers(by_case(&data.points, &cases, i));
    let on_stairs = |(r, force): (&f64, &f64)| (r.clamp(-REACH, REACH), force / bound);
    let forces: Vec<Point> = residuals.iter().zip(&coefficients).map(on_stairs).collect();
    ui.panel_with(tube, data)?;
    ui.panel(staircase_chart(epsilon).layers(by_case(&forces, &cases, i)))
}

fn tube_chart(model: &SvrModel, epsilon: f64) -> Result<Chart> {
    let xs = shared::along(&AREA.x)?;
    let fit = shared::pairs(&xs, &model.predict(&xs)?);
    Ok((AREA
        .chart()
        .title("The fit and its tube")
        .x_label("x")
        .y_label("y"))
    .layer(Layer::band(
        fit.iter().map(|&(x, y)| (x, y - epsilon, y + epsilon)),
    ))
    .layer(Layer::line(fit)))
}

/// The pairs of residual and force, in units of C/n, that the KKT conditions allow.
fn staircase_chart(epsilon: f64) -> Chart {
    let upper = [(epsilon, 0.0), (epsilon, 1.0), (REACH, 1.0)];
    let lower = upper.map(|(r, force)| (-r, -force));
    let stairs = Layer::line(lower.into_iter().rev().chain(upper));
    Chart::half()
        .title("The KKT conditions")
        .x_label("residual")
        .y_label("force α* − α")
        .x_range(-1.05 * REACH..=1.05 * REACH)
        .y_range(-1.2..=1.2)
        .y_ticks([(-1.0, "−C/n"), (0.0, "0"), (1.0, "C/n")])
        .layer(stairs.colour(Colour::Grey).thin())
}

/// The points marked by their case, and a ring round the chosen one.
fn by_case(points: &[Point], cases: &[Case], chosen: usize) -> impl Iterator<Item = Layer> {
    let marked = |case: Case| {
        let members = points
            .iter()
            .zip(cases)
            .filter(|(_, other)| **other == case)
            .map(|(&point, _)| point);
        Layer::scatter(members)
            .colour(case.colour())
            .marker(case.marker())
            .size(1.2)
            .label(case.label())
    };
    let ring = Layer::scatter([points[chosen]])
        .marker(Marker::Ring)
        .size(1.4)
        .colour(Colour::Ink);
    Case::ALL.map(marked).into_iter().chain([ring])
}
