//! The first page: the nearest mean, made curved by a kernel, on the penguins' bills.

mod birds;
#[path = "../common/mod.rs"]
mod common;

use common::data::{self, Labelled};
use common::{Report, Result, panel};
use mercer::kernel::{Gaussian, Kernel, Linear};
use mercer::plot::{Colour, Field, Layer, Marker};

type Bird = [f64; 2];

// ANCHOR: distance
/// The squared distance from the features of x to the mean features of a class.
fn squared_distance(k: &impl Kernel, class: &[Bird]) -> impl Fn(&Bird) -> f64 {
    let n = class.len() as f64;
    let likeness = move |x: &Bird| class.iter().map(|z| k.eval(x, z)).sum::<f64>() / n;
    let within = class.iter().map(likeness).sum::<f64>() / n;
    move |x| k.eval(x, x) - 2.0 * likeness(x) + within
}
// ANCHOR_END: distance

fn main() -> Result {
    let mut report = Report::new("trick")?;
    report.value("tested", birds::halves().1.labels.len());
    classify(&mut report, "linear", "The nearest mean", &Linear)?;
    classify(
        &mut report,
        "gaussian",
        "The same, with a Gaussian kernel",
        &Gaussian::new(1.0)?,
    )?;
    report.finish()
}

fn class(sample: &Labelled, label: f64) -> Vec<Bird> {
    let birds = sample.points.iter().zip(&sample.labels);
    birds
        .filter(|(_, y)| **y == label)
        .map(|(x, _)| *x)
        .collect()
}

/// Learns from half of the birds, counts the mistakes on the others, and draws the boundary.
fn classify(report: &mut Report, name: &str, title: &str, k: &impl Kernel) -> Result {
    let (train, test) = birds::halves();
    let (chinstraps, others) = (class(&train, 1.0), class(&train, -1.0));
    let (to_chinstraps, to_others) = (
        squared_distance(k, &chinstraps),
        squared_distance(k, &others),
    );
    let lead = |x: &Bird| to_others(x) - to_chinstraps(x);

    let birds = test.points.iter().zip(&test.labels);
    let mistakes = birds.filter(|(x, y)| lead(x) * **y <= 0.0).count();
    println!(
        "{name:<9} kernel: {mistakes} mistakes on {} new birds",
        test.labels.len()
    );
    report.value(&format!("{name}_mistakes"), mistakes);

    let field = Field::sample(-3.0..=3.5, -3.0..=3.0, 70, |x, y| lead(&[x, y]));
    let dots = |birds: &[Bird]| Layer::scatter(birds.iter().map(|&bird| bird.into())).size(0.7);
    let chart = panel(
        title,
        "bill length, standardised",
        "bill depth, standardised",
    )
    .layers([
        Layer::region(&field, 0.0).opacity(0.1),
        Layer::contours(&field, [0.0]),
        dots(&chinstraps).label("Chinstrap"),
        dots(&others)
            .colour(Colour::Orange)
            .marker(Marker::Triangle)
            .label("other species"),
    ]);
    report.figure(name, chart)
}
