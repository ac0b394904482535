//! Chapter 11: the support vector machine on two moons and on penguins, beside scikit-learn's.

#[path = "../common/mod.rs"]
mod common;
mod comparison;
mod mechanisms;
mod pictures;
mod selection;

use common::data::{self, Labelled};
use common::{Report, Result, scientific_tex};
use mercer::duality::Certificate;
use mercer::kernel::{self, Gaussian, Linear};
use mercer::learn::Confusion;
use mercer::plot::{Chart, Colour, Layer};
use mercer::svm::{ProjectedGradient, Svm, SvmModel};
use mercer::{Eigen, Points};
use pictures::{boundary, classes, moon_axes};

const LAMBDA: f64 = 0.01;

fn main() -> Result {
    let mut report = Report::new("svm")?;
    let (train, test) = data::moons();
    mechanisms::bands(&mut report)?;
    mechanisms::steps(&mut report)?;
    losses(&mut report)?;
    classifier(&mut report, &train, &test)?;
    convergence(&mut report, &train)?;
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

/// Fits by projected gradient, and shows where the multipliers place the points.
fn classifier(report: &mut Report, train: &Labelled, test: &Labelled) -> Result {
    let points = Points::from_rows(&train.points)?;
    // ANCHOR: fit
    let solver = ProjectedGradient::with_lambda(LAMBDA)
        .bias(false)
        .max_gap(1e-6);
    let model = solver.fit(Gaussian::new(1.0)?, &points, &train.labels)?;
    // ANCHOR_END: fit
    report.value("steps", model.certificate().iterations);
    report.value("support", model.support().len());
    report.value("right", right(&model, test)?);
    report.figure("moons", moon_axes("Two moons").layers(classes(train)))?;
    report.figure(
        "gaussian",
        boundary(moon_axes("Gaussian kernel"), pictures::MOONS, &model, train)?,
    )?;

    let shares = model.multipliers() * points.len() as f64;
    let values = model.decision(&points)?;
    let placed = (0..points.len()).map(|i| (train.labels[i] * values[i], shares[i]));
    let chart = Chart::full()
        .height(260)
        .x_label("margin y f(x)")
        .y_label("multiplier nα")
        .layer(Layer::vertical(1.0).dashed())
        .layer(Layer::scatter(placed).opacity(0.7));
    report.figure("multipliers", chart)
}

/// The objectives at the default step size, and the gap at three step sizes.
fn convergence(report: &mut Report, train: &Labelled) -> Result {
    let gram = kernel::gram(&Gaussian::new(1.0)?, &Points::from_rows(&train.points)?)?;
    let settings = ProjectedGradient::with_lambda(LAMBDA).bias(false);
    let limit = settings.start(&gram, &train.labels)?.step_limit();
    report.value("limit", scientific_tex(limit, 1));
    report.value("rank", Eigen::new(&gram)?.rank());
    let history = |share: f64| -> Result<Vec<_>> {
        let mut descent = settings
            .step_size(share * limit)
            .start(&gram, &train.labels)?;
        (0..3000)
            .map(|_| Ok(descent.step().map(|()| descent.certificate())?))
            .collect()
    };
    let (short, default, long) = (history(0.05)?, history(0.5)?, history(5.0)?);
    let curve = |history: &[Certificate], height: fn(&Certificate) -> f64| {
        Layer::line(history.iter().map(|it| (it.iterations as f64, height(it))))
    };
    let axes = |title: &str| Chart::half().title(title).x_label("step").x_log();
    let objectives = axes("The optimum is squeezed")
        .y_label("objective")
        .layer(curve(&default, |it| it.primal).label("primal P"))
        .layer(
            curve(&default, |it| it.dual)
                .colour(Colour::Amber)
                .dashed()
                .label("dual D"),
        );
    let gaps = axes("Step sizes, as multiples of the limit")
        .y_label("gap P − D")
        .y_log()
        .layer(
            curve(&short, |it| it.gap)
                .colour(Colour::Green)
                .dashed()
                .label("0.05"),
        )
        .layer(curve(&default, |it| it.gap).label("0.5"))
        .layer(
            curve(&long, |it| it.gap)
                .colour(Colour::Orange)
                .thin()
                .label("5"),
        );
    report.value("stuck", format!("{:.1}", long[long.len() - 1].gap));
    report.figure("objectives", objectives)?;
    report.figure("gaps", gaps)?;

    let steps = |solver: ProjectedGradient| -> Result<usize> {
        Ok(solver.solve(&gram, &train.labels)?.certificate().iterations)
    };
    report.value("steps_past_limit", steps(settings.step_size(1.25 * limit))?);
    report.value(
        "steps_large_lambda",
        steps(ProjectedGradient::with_lambda(10.0 * LAMBDA).bias(false))?,
    );
    Ok(())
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
        report.value(&format!("{name}_support"), model.support().len());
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
