//! Chapter 11: the support vector machine on two moons and on penguins, beside scikit-learn's.

#[path = "../common/mod.rs"]
mod common;
mod comparison;
mod mechanisms;
mod pictures;
mod selection;

use common::data::{self, Labelled};
use common::{Report, Result};
use mercer::kernel::{self, Gaussian, Linear};
use mercer::learn::Confusion;
use mercer::nalgebra::DVector;
use mercer::plot::{Chart, Colour, Layer};
use mercer::svm::{Svm, SvmModel, classify, projected_gradient};
use mercer::{Eigen, Points, RkhsFunction};
use pictures::{boundary, classes, moon_axes};

const LAMBDA: f64 = 0.01;

fn main() -> Result {
    let mut report = Report::new("svm")?;
    let (train, test) = data::moons();
    mechanisms::bands(&mut report)?;
    mechanisms::steps(&mut report)?;
    losses(&mut report)?;
    classifier(&mut report, &train, &test)?;
    comparison::print_tables()?;
    selection::clean_moons(&mut report, &train, &test)?;
    selection::noisy_moons(&mut report, &train, &test)?;
    linear(&mut report, &train, &test)?;
    penguins(&mut report)?;
    report.finish()
}

/// The number of points that `model` classifies correctly.
fn right(model: &SvmModel, sample: &Labelled) -> Result<usize> {
    let predicted = model.predict(&Points::from_rows(&sample.points)?)?;
    let confusion = Confusion::new(&sample.labels, &predicted)?;
    Ok(confusion.counts().trace() as usize)
}

fn losses(report: &mut Report) -> Result {
    let mistake = Layer::line([(-1.5, 1.0), (0.0, 1.0), (0.0, 0.0), (2.5, 0.0)]);
    let squared = Layer::curve(-1.5..=2.5, |margin| (1.0 - margin).powi(2));
    let hinge = Layer::line([(-1.5, 2.5), (1.0, 0.0), (2.5, 0.0)]);
    let chart = Chart::full()
        .height(260)
        .x_label("margin y f(x)")
        .y_label("loss")
        .y_range(-0.1..=2.6)
        .layer(mistake.colour(Colour::Grey).label("mistake"))
        .layer(
            squared
                .colour(Colour::Orange)
                .dashed()
                .label("squared error"),
        )
        .layer(hinge.label("hinge"));
    report.figure("losses", chart)
}

/// Fits by projected gradient, and draws the boundary.
fn classifier(report: &mut Report, train: &Labelled, test: &Labelled) -> Result {
    let points = Points::from_rows(&train.points)?;
    let test_points = Points::from_rows(&test.points)?;
    let y = DVector::from(train.labels.clone());
    // ANCHOR: fit
    let k = Gaussian::new(1.0)?;
    let gram = kernel::gram(&k, &points)?;
    let eta = 2.0 * LAMBDA / Eigen::new(&gram)?.values.max();
    let (theta, history) = projected_gradient(&gram, &y, LAMBDA, eta, 1e-6, 1_000_000)?;
    let predicted = classify(&kernel::cross(&k, &test_points, &points)?, &theta)?;
    // ANCHOR_END: fit
    let support = Vec::from_iter((0..y.len()).filter(|&i| theta[i] != 0.0));
    report.value("steps", history.len() - 1);
    report.value("support", support.len());
    let confusion = Confusion::new(&test.labels, &predicted)?;
    report.value("right", confusion.counts().trace() as usize);

    // A step beyond the limit 2η, which on these data converges all the same.
    let (_, history) = projected_gradient(&gram, &y, LAMBDA, 2.5 * eta, 1e-6, 1_000_000)?;
    assert!(history.len() <= 1_000_000, "the long step did not converge");
    report.value("steps_past_limit", history.len() - 1);

    let f = RkhsFunction::new(k, points, theta)?;
    let field = pictures::field(pictures::MOONS, |grid| f.values(grid))?;
    let chart = pictures::band(moon_axes("Gaussian kernel"), &field, &support, train);
    report.figure("moons", moon_axes("Two moons").layers(classes(train)))?;
    report.figure("gaussian", chart)
}

fn linear(report: &mut Report, train: &Labelled, test: &Labelled) -> Result {
    let points = Points::from_rows(&train.points)?;
    for (name, title, has_bias) in [
        ("linear", "Linear kernel", false),
        ("affine", "Linear kernel with a bias", true),
    ] {
        let model = Svm::with_lambda(Linear, LAMBDA)
            .bias(has_bias)
            .fit(&points, &train.labels)?;
        report.value(&format!("{name}_right"), right(&model, test)?);
        report.figure(
            name,
            boundary(moon_axes(title), pictures::MOONS, &model, train)?,
        )?;
    }
    Ok(())
}

fn penguins(report: &mut Report) -> Result {
    let (train, test) = data::chinstraps();
    let points = Points::from_rows(&train.points)?;
    report.value("penguins_tested", test.labels.len());
    for (name, title, has_bias) in [
        ("penguins", "No bias", false),
        ("penguins_bias", "With a bias", true),
    ] {
        let svm = Svm::with_lambda(Gaussian::new(1.0)?, LAMBDA).bias(has_bias);
        let model = svm.fit(&points, &train.labels)?;
        report.value(&format!("{name}_right"), right(&model, &test)?);
        if has_bias {
            report.value("penguins_b", format!("{:.2}", model.bias()));
        }
        let axes = Chart::half()
            .title(title)
            .x_label("bill length, standardised")
            .y_label("bill depth, standardised");
        report.figure(
            name,
            boundary(axes, [-3.0..=3.5, -3.0..=3.0], &model, &train)?,
        )?;
    }
    Ok(())
}
