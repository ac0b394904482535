//! Projected gradient on the two moons, one step at a time.

use super::shared;
use crate::control::by_ratio;
use crate::handles::Area;
use crate::ui::Ui;
use crate::{Point, Result, data};
use mercer::kernel::{self, Gaussian};
use mercer::nalgebra::DVector;
use mercer::plot::{Chart, Colour, Layer, Marker};
use mercer::svm::{classify, projected_gradient};
use mercer::{Eigen, Points, RkhsFunction};

const AREA: Area = Area {
    x: -1.6..=2.6,
    y: -1.3..=1.8,
};
/// So many of the training points are used.
const POINTS: usize = 80;
const BUTTONS: [(&str, usize); 3] = [("Step", 1), ("10 steps", 10), ("100 steps", 100)];
/// A smaller difference of objectives may be rounding error.
const NEGLIGIBLE: f64 = 1e-10;

pub fn figure(ui: &mut Ui) -> Result {
    let steps = ui.counter("steps", "steps taken", 500, 30, &BUTTONS);
    let share = ui.slider("share", "η ÷ its limit", by_ratio(0.05..=10.0), 0.5);
    let lambda = ui.slider("lambda", "λ", by_ratio(0.001..=0.1), 0.01);
    let k = Gaussian::new(shared::gamma(ui, 2.0))?;

    let (moons, _) = data::moons();
    let (points, labels) = (
        Points::from_rows(&moons.points[..POINTS])?,
        &moons.labels[..POINTS],
    );
    let gram = kernel::gram(&k, &points)?;
    let y = DVector::from(labels.to_vec());
    let limit = 4.0 * lambda / Eigen::new(&gram)?.values.max();
    let (theta, history) = projected_gradient(&gram, &y, lambda, share * limit, 0.0, steps)?;
    let predicted = classify(&gram, &theta)?;
    let support = Vec::from_iter((0..POINTS).filter(|&i| theta[i] != 0.0));
    let f = RkhsFunction::new(k, points, theta)?;

    ui.panel(boundary_chart(&f, &support, labels)?)?;
    ui.panel(gap_chart(&history))?;
    let (primal, dual) = history[history.len() - 1];
    ui.number("primal P", primal);
    ui.number("dual D", dual);
    match primal - dual {
        ..NEGLIGIBLE => ui.text("gap", "below 10<sup>−10</sup>"),
        gap => ui.number("gap", gap),
    }
    ui.text("support vectors", support.len());
    ui.text("points misclassified", shared::mistakes(&predicted, labels));
    let duals = Vec::from_iter(history.iter().map(|&(_, dual)| dual));
    match (1..duals.len()).find(|&step| duals[step] < duals[step - 1] - NEGLIGIBLE) {
        Some(step) => ui.warn(format!("The step is too long: at step {step} it overshot, and D fell.")),
        None if share < 1.0 => ui.say("The step is below the limit 4λ/‖K‖, so the gap is certain to close."),
        None => ui.say("The step is not below the limit 4λ/‖K‖. Nothing is promised, but D has not yet fallen."),
    }
    Ok(())
}

fn boundary_chart(f: &RkhsFunction, support: &[usize], labels: &[f64]) -> Result<Chart> {
    let points = f.centres();
    let place = |i: usize| (points[i][0], points[i][1]);
    let class = |label: f64| -> Vec<Point> {
        (0..POINTS)
            .filter(|&i| labels[i] == label)
            .map(place)
            .collect()
    };
    let field = shared::field(&AREA, |grid| f.values(grid))?;
    let support = Layer::scatter(support.iter().copied().map(place)).marker(Marker::Ring);
    Ok(
        (shared::plane(&AREA, &field).title("The classifier so far"))
            .layer(Layer::contours(&field, [0.0]).label("f = 0"))
            .layer(
                Layer::contours(&field, [-1.0, 1.0])
                    .thin()
                    .dashed()
                    .label("f = ±1"),
            )
            .layer(support.colour(Colour::Grey).size(0.8).label("αᵢ > 0"))
            .layers(shared::classes([("", &class(1.0)), ("", &class(-1.0))])),
    )
}

fn gap_chart(history: &[(f64, f64)]) -> Chart {
    let gaps: Vec<Point> = history
        .iter()
        .enumerate()
        .map(|(step, (primal, dual))| (step as f64, (primal - dual).max(NEGLIGIBLE)))
        .collect();
    let least = gaps.iter().fold(1e-4, |least, gap| gap.1.min(least));
    let most = gaps.iter().fold(5.0, |most, gap| gap.1.max(most));
    (Chart::half()
        .title("The duality gap")
        .x_label("step")
        .y_label("P − D"))
    .x_range(0.0..=(1.04 * gaps.len() as f64).max(50.0))
    .y_log()
    .y_range(least / 2.0..=2.0 * most)
    .layer(Layer::line(gaps.clone()).size(0.8))
    .layer(Layer::scatter(gaps.last().copied()).colour(Colour::Ink))
}
