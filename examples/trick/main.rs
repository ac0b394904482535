//! The first page: the nearest mean, made curved by a kernel, on the penguins' bills.

mod birds;
#[path = "../common/mod.rs"]
mod common;

use common::data::{self, Labelled};
use common::{Report, Result, panel};
use mercer::Points;
use mercer::kernel::{self, Gaussian, Kernel, Linear};
use mercer::nalgebra::DVector;
use mercer::plot::{Colour, Field, Layer, Marker};
use mercer::trick::nearest_mean;

type Bird = [f64; 2];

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
    let points = Points::from_rows(&train.points)?;
    let gram = kernel::gram(k, &points)?;
    let y = DVector::from_column_slice(&train.labels);
    let nearest = |new: &Points| {
        let own = DVector::from_iterator(new.len(), new.iter().map(|x| k.eval(x, x)));
        nearest_mean(&gram, &y, &kernel::cross(k, new, &points)?, &own)
    };

    let (predicted, _) = nearest(&Points::from_rows(&test.points)?)?;
    let pairs = predicted.iter().zip(&test.labels);
    let mistakes = pairs.filter(|(predicted, y)| predicted != y).count();
    println!(
        "{name:<9} kernel: {mistakes} mistakes on {} new birds",
        test.labels.len()
    );
    report.value(&format!("{name}_mistakes"), mistakes);

    let (lengths, depths) = (-3.0..=3.5, -3.0..=3.0);
    let grid = Field::grid(lengths.clone(), depths.clone(), 70);
    let (_, distances) = nearest(&Points::from_rows(grid.iter().map(|&(x, y)| [x, y]))?)?;
    let difference = &distances[1] - &distances[0];
    let field = Field::from_values(lengths, depths, difference.iter().copied());
    let (chinstraps, others) = (class(&train, 1.0), class(&train, -1.0));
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
