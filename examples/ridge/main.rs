//! Chapter 6: kernel ridge regression on a noisy curve, on CO₂ at Mauna Loa, and on landmarks.

mod co2;
#[path = "../common/mod.rs"]
mod common;
mod landmarks;
mod units;

use common::{Random, Report, Result, linspace, logspace};
use mercer::Points;
use mercer::kernel::{self, Gaussian};
use mercer::learn::Residuals;
use mercer::nalgebra::DVector;
use mercer::plot::{Chart, Colour, Layer};
use mercer::ridge::{LeaveOneOut, Ridge, grid_search};

fn main() -> Result {
    let mut report = Report::new("ridge")?;
    three_fits(&mut report)?;
    widths(&mut report)?;
    co2::run(&mut report)?;
    landmarks::run(&mut report)?;
    units::run(&mut report)?;
    report.finish()
}

/// The root of the mean squared difference.
fn rmse(predictions: &DVector<f64>, targets: &[f64]) -> Result<f64> {
    Ok(Residuals::new(targets, predictions)?.rmse())
}

/// Values paired with their points on the line.
fn graph<'a>(points: &Points, values: impl IntoIterator<Item = &'a f64>) -> Vec<(f64, f64)> {
    points.iter().zip(values).map(|(x, &y)| (x[0], y)).collect()
}

/// `n` points of [−3, 3], and sin 2x at each with noise of standard deviation `noise`.
fn noisy_sine(n: usize, noise: f64, seed: u64) -> Result<(Points, Vec<f64>)> {
    let mut random = Random::new(seed);
    let xs = random.uniforms(-3.0..=3.0, n);
    let ys = xs
        .iter()
        .map(|x| (2.0 * x).sin() + noise * random.normal())
        .collect();
    Ok((Points::from_scalars(xs)?, ys))
}

/// Too little regularisation, enough and too much, and the error that tells them apart.
fn three_fits(report: &mut Report) -> Result {
    let (kernel, (points, y)) = (Gaussian::new(2.0)?, noisy_sine(30, 0.3, 1)?);
    let fit = |lambda| Ridge::with_lambda(kernel, lambda).fit(&points, &y);
    let (path, lambdas) = (
        LeaveOneOut::new(kernel, &points, &y)?,
        logspace(1e-6..=1e2, 81),
    );
    let best = path.best_lambda(&lambdas)?;
    let line = Points::from_scalars(linspace(-3.0..=3.0, 301))?;

    let mut fits = Chart::half()
        .title("Three fits")
        .x_label("x")
        .y_label("y")
        .y_range(-2.2..=2.2);
    for (lambda, label, colour) in [
        (1e-6, "λ = 10⁻⁶".into(), Colour::Orange),
        (20.0, "λ = 20".into(), Colour::Green),
        (best, format!("λ = {best:.2}"), Colour::Blue),
    ] {
        let curve = graph(&line, &fit(lambda)?.predict(&line)?);
        fits = fits.layer(Layer::line(curve).colour(colour).label(label));
    }
    let data = Layer::scatter(graph(&points, &y))
        .colour(Colour::Ink)
        .size(0.7);
    report.figure("fits", fits.layer(data))?;

    let (mut seen, mut unseen) = (Vec::new(), Vec::new());
    for lambda in lambdas {
        seen.push((lambda, rmse(&fit(lambda)?.predict(&points)?, &y)?));
        unseen.push((lambda, path.mean_squared_error(lambda)?.sqrt()));
    }
    let errors = Chart::half()
        .title("Two ways to score them")
        .x_label("λ")
        .y_label("root mean squared error")
        .x_log()
        .y_range(0.0..=1.0)
        .layer(Layer::vertical(best))
        .layer(
            Layer::line(seen)
                .colour(Colour::Grey)
                .dashed()
                .label("points seen"),
        )
        .layer(
            Layer::line(unseen)
                .colour(Colour::Ink)
                .label("points left out"),
        );
    report.figure("scores", errors)
}

/// For each γ, the fit whose λ has the least leave-one-out error.
fn widths(report: &mut Report) -> Result {
    let ((points, y), lambdas) = (noisy_sine(30, 0.3, 1)?, logspace(1e-3..=1e2, 51));
    let targets = DVector::from_column_slice(&y);
    let gram = |gamma: f64| kernel::gram(&Gaussian::new(gamma)?, &points);
    let tune = |gamma: f64| -> Result<(f64, f64)> {
        let (_, lambda, score) = grid_search(&[gram(gamma)?], &targets, &lambdas, true)?;
        Ok((lambda, score.sqrt()))
    };
    let gammas = logspace(1e-2..=1e3, 26);
    let (mut grams, mut errors) = (Vec::new(), Vec::new());
    for &gamma in &gammas {
        grams.push(gram(gamma)?);
        errors.push((gamma, tune(gamma)?.1));
    }
    let (index, _, _) = grid_search(&grams, &targets, &lambdas, true)?;
    let best = gammas[index];
    report.value("best_gamma", format!("{best:.2}"));

    let line = Points::from_scalars(linspace(-3.0..=3.0, 601))?;
    let mut fits = common::panel("Three widths", "x", "y").y_range(-2.2..=2.2);
    for (gamma, colour) in [
        (300.0, Colour::Orange),
        (0.02, Colour::Green),
        (best, Colour::Blue),
    ] {
        let model = Ridge::with_lambda(Gaussian::new(gamma)?, tune(gamma)?.0).fit(&points, &y)?;
        let label = format!("γ = {}", (gamma * 100.0).round() / 100.0);
        fits = fits.layer(
            Layer::line(graph(&line, &model.predict(&line)?))
                .colour(colour)
                .label(label),
        );
    }
    report.figure(
        "widths",
        fits.layer(
            Layer::scatter(graph(&points, &y))
                .colour(Colour::Ink)
                .size(0.7),
        ),
    )?;
    let scores = common::panel("Each with its best λ", "γ", "leave-one-out error")
        .x_log()
        .y_range(0.0..=1.0);
    report.figure(
        "width_scores",
        scores.layers([
            Layer::vertical(best),
            Layer::line(errors).colour(Colour::Ink),
        ]),
    )
}
