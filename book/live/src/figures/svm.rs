//! Projected gradient on the two moons, one step at a time.

use super::shared;
use crate::control::by_ratio;
use crate::handles::Area;
use crate::ui::Ui;
use crate::{Point, Result, data};
use mercer::Points;
use mercer::duality::Certificate;
use mercer::kernel::{self, Gaussian};
use mercer::plot::{Chart, Colour, Layer, Marker};
use mercer::svm::{ProjectedGradient, SvmModel};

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
    let settings = ProjectedGradient::with_lambda(lambda).bias(false);
    let limit = settings.start(&gram, labels)?.step_limit();
    let mut descent = settings.step_size(share * limit).start(&gram, labels)?;
    let mut history = vec![descent.certificate()];
    for _ in 0..steps {
        descent.step()?;
        history.push(descent.certificate());
    }
    let model = descent.model(k, &points)?;

    ui.panel(boundary_chart(&model, &points, labels)?)?;
    ui.panel(gap_chart(&history))?;
    let now = history[steps];
    ui.number("primal P", now.primal);
    ui.number("dual D", now.dual);
    match now.gap {
        ..NEGLIGIBLE => ui.text("gap", "below 10<sup>−10</sup>"),
        gap => ui.number("gap", gap),
    }
    ui.text("support vectors", model.support().len());
    ui.text(
        "points misclassified",
        shared::mistakes(&model.predict(&points)?, labels),
    );
    match history.windows(2).find(|pair| pair[1].dual < pair[0].dual - NEGLIGIBLE) {
        Some(pair) => ui.warn(format!("The step is too long: at step {} it overshot, and D fell.", pair[1].iterations)),
        None if share < 1.0 => ui.say("The step is below the limit 4λ/‖K‖, so the gap is certain to close."),
        None => ui.say("The step is not below the limit 4λ/‖K‖. Nothing is promised, but D has not yet fallen."),
    }
    Ok(())
}

fn boundary_chart(model: &SvmModel, points: &Points, labels: &[f64]) -> Result<Chart> {
    let place = |i: usize| (points[i][0], points[i][1]);
    let class = |label: f64| -> Vec<Point> {
        (0..POINTS)
            .filter(|&i| labels[i] == label)
            .map(place)
            .collect()
    };
    let field = shared::field(&AREA, |grid| model.decision(grid))?;
    let support = Layer::scatter(model.support().iter().copied().map(place)).marker(Marker::Ring);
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

fn gap_chart(history: &[Certificate]) -> Chart {
    let gaps: Vec<Point> = history
        .iter()
        .map(|at| (at.iterations as f64, at.gap.max(NEGLIGIBLE)))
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
