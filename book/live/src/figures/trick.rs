//! The nearest mean in feature space, with a penguin to drag.

use super::shared::{self, GAUSSIAN, LINEAR};
use crate::control::by_ratio;
use crate::handles::{Area, Handles};
use crate::ui::Ui;
use crate::{Point, Result, birds};
use mercer::nalgebra::DVector;
use mercer::plot::{Chart, Colour, Layer, Marker};
use mercer::{Kernel, Points, embedding};

const AREA: Area = Area {
    x: -3.0..=3.5,
    y: -3.0..=3.0,
};
const CLASSES: [&str; 2] = ["Chinstrap", "other"];

pub fn figure(ui: &mut Ui) -> Result {
    let family = ui.menu("kernel", "kernel", &[GAUSSIAN, LINEAR], 0);
    let k = family(ui.slider("gamma", "γ", by_ratio(0.001..=30.0), 1.0))?;
    let bird = ui.handles(Handles::new("bird", AREA, [(1.0, -1.0)]))?;

    let (train, test) = birds::halves();
    let classes = [1.0, -1.0].map(|label| -> Vec<Point> {
        let birds = train.points.iter().zip(&train.labels);
        birds
            .filter(|(_, y)| **y == label)
            .map(|(&x, _)| x.into())
            .collect()
    });
    let mean = |class| Result::Ok(embedding::mean(k.clone(), &shared::in_plane(class)?)?);
    let means = [mean(&classes[0])?, mean(&classes[1])?];
    let squares = [means[0].norm()?.powi(2), means[1].norm()?.powi(2)];
    // The squared distance to a mean, less k(x, x), which is the same for both.
    let distances = |class: usize, xs: &Points| -> mercer::Result<DVector<f64>> {
        Ok((-2.0 * means[class].values(xs)?).add_scalar(squares[class]))
    };
    let lead = |xs: &Points| Ok(distances(1, xs)? - distances(0, xs)?);

    let field = shared::field(&AREA, lead)?;
    let chart = (AREA.chart().title("Which mean is nearer?"))
        .x_label("bill length, standardised")
        .y_label("bill depth, standardised")
        .layer(Layer::region(&field, 0.0).opacity(0.1))
        .layer(Layer::contours(&field, [0.0]))
        .layers(shared::classes([
            (CLASSES[0], &classes[0]),
            (CLASSES[1], &classes[1]),
        ]))
        .layer(
            Layer::scatter(bird.points.clone())
                .marker(Marker::Square)
                .colour(Colour::Ink)
                .label("new bird"),
        );
    let x = shared::in_plane(&bird.points)?;
    let own = k.eval(&x[0], &x[0]);
    let found = [own + distances(0, &x)?[0], own + distances(1, &x)?[0]];
    ui.panel_with(chart, bird)?;
    ui.panel(distance_chart(found))?;
    ui.text(
        "the new bird is called",
        CLASSES[usize::from(found[1] <= found[0])],
    );
    let predicted = lead(&Points::from_rows(&test.points)?)?.map(f64::signum);
    ui.text(
        "test birds misclassified",
        shared::mistakes(&predicted, &test.labels),
    );
    Ok(())
}

fn distance_chart(squared: [f64; 2]) -> Chart {
    let bar = |class: usize| {
        Layer::bars([(class as f64, squared[class])], 0.6).colour(Colour::nth(class))
    };
    (Chart::half().title("From the new bird to each mean"))
        .y_label("squared distance in feature space")
        .x_range(-0.6..=1.6)
        .x_ticks([0.0, 1.0].into_iter().zip(CLASSES))
        .layers([bar(0), bar(1)])
}
