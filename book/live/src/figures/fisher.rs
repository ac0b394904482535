//! Fisher's discriminant, which turns into the witness as the regulariser grows.

use super::shared;
use crate::control::by_ratio;
use crate::handles::{Area, Handles};
use crate::ui::Ui;
use crate::{Point, Result};
use mercer::embedding::Mmd;
use mercer::fisher::{Fisher, FisherModel};
use mercer::kernel::Gaussian;
use mercer::plot::{Chart, Colour, Layer};
use std::ops::RangeInclusive;

const AREA: Area = Area {
    x: -4.0..=4.0,
    y: -3.0..=3.0,
};
const LAMBDAS: RangeInclusive<f64> = 1e-3..=1e3;
const CLASS_SIZE: usize = 24;

/// Both classes are long in one slanting direction, of which the difference of their means knows nothing.
fn class(seed: u64, centre: Point) -> Vec<Point> {
    shared::cloud(seed, CLASS_SIZE, centre, |along, across| {
        (along + 0.2 * across, 0.9 * along - 0.2 * across)
    })
}

pub fn figure(ui: &mut Ui) -> Result {
    let lambda = ui.slider("lambda", "λ", by_ratio(LAMBDAS), 0.1);
    let k = Gaussian::new(ui.slider("gamma", "γ", by_ratio(0.01..=3.0), 0.05))?;
    let centres = ui.handles(Handles::new("class", AREA, [(-0.9, 0.0), (0.9, 0.0)]))?;

    let (positive, negative) = (class(1, centres.points[0]), class(2, centres.points[1]));
    let (xs, zs) = (shared::in_plane(&positive)?, shared::in_plane(&negative)?);
    let (points, labels) = (
        xs.concat(&zs)?,
        [[1.0; CLASS_SIZE], [-1.0; CLASS_SIZE]].concat(),
    );
    let fit = |lambda| Fisher::with_lambda(k, lambda).fit(&points, &labels);
    let (model, mmd) = (fit(lambda)?, Mmd::new(k, &xs, &zs)?);

    // Like the discriminant, the witness divides the plane midway between its two class means.
    let witness = mmd.witness()?;
    let midway = witness.values(&points)?.mean();
    let witness_field = shared::field(&AREA, |grid| witness.values(grid))?;
    let field = shared::field(&AREA, |grid| model.decision(grid))?;
    let chart = (shared::plane(&AREA, &field).title("The two boundaries"))
        .layer(Layer::contours(&field, [0.0]).label("discriminant"))
        .layer(
            Layer::contours(&witness_field, [midway])
                .colour(Colour::Green)
                .size(1.0)
                .dashed()
                .label("witness"),
        )
        .layers(shared::classes([("", &positive), ("", &negative)]))
        .layers(shared::centres(&centres));
    ui.panel_with(chart, centres)?;

    let likeness_at = |lambda| Likeness::new(&fit(lambda)?, lambda, &mmd);
    // Each point of the curve is a fit, and they are most of the figure's time.
    let curve: Vec<Likeness> = by_ratio(LAMBDAS)
        .into_iter()
        .step_by(5)
        .map(likeness_at)
        .collect::<Result<_>>()?;
    let now = Likeness::new(&model, lambda, &mmd)?;
    ui.panel(likeness_chart(&curve, &now))?;
    ui.number("λρ", lambda * model.eigenvalue());
    ui.number("biased MMD²", mmd.biased_squared());
    ui.number("cosine with the witness", now.cosine);
    ui.text(
        "points misclassified",
        shared::mistakes(&model.predict(&points)?, &labels),
    );
    Ok(())
}

/// Two measures that reach 1 when the discriminant has become the witness.
struct Likeness {
    lambda: f64,
    cosine: f64,
    /// λρ/MMD².
    ratio: f64,
}

impl Likeness {
    fn new(model: &FisherModel, lambda: f64, mmd: &Mmd) -> Result<Self> {
        let f = model.function();
        let cosine = f.inner(&mmd.witness()?)? / f.norm()?;
        Ok(Self {
            lambda,
            cosine,
            ratio: lambda * model.eigenvalue() / mmd.biased_squared(),
        })
    }
}

fn likeness_chart(curve: &[Likeness], now: &Likeness) -> Chart {
    (Chart::half()
        .title("How alike they are")
        .x_label("λ")
        .y_label("value"))
    .x_log()
    .x_range(LAMBDAS)
    .y_range(0.0..=1.05)
    .layers([Layer::horizontal(1.0), Layer::vertical(now.lambda)])
    .layer(Layer::line(curve.iter().map(|at| (at.lambda, at.cosine))).label("cosine"))
    .layer(
        Layer::line(curve.iter().map(|at| (at.lambda, at.ratio)))
            .colour(Colour::Orange)
            .dashed()
            .label("λρ / biased MMD²"),
    )
    .layer(Layer::scatter([(now.lambda, now.cosine), (now.lambda, now.ratio)]).colour(Colour::Ink))
}
