//! Chapter 23: draws from a prior and a posterior; the CO₂ forecast, tuned by evidence alone.

mod common;

use common::{Random, Report, Result, data, linspace, panel};
use mercer::kernel::{self, Gaussian, Laplace, Matern, Periodic, Sum};
use mercer::plot::{Chart, Colour, Layer};
use mercer::process::{Process, ProcessModel, Tunable};
use mercer::{Eigen, Points, learn::Residuals};
use nalgebra::DVector;

/// The first year that no fit sees.
const CUT: f64 = 1992.0;

type Record = (Points, Vec<f64>);

fn main() -> Result {
    let mut report = Report::new("process")?;
    draws(&mut report)?;
    forecast(&mut report)?;
    report.finish()
}

fn curve(xs: &[f64], values: &DVector<f64>) -> Layer {
    Layer::line(xs.iter().copied().zip(values.iter().copied()))
}

fn band(xs: &[f64], means: &DVector<f64>, deviations: &DVector<f64>) -> Layer {
    Layer::band((0..xs.len()).map(|i| {
        (
            xs[i],
            means[i] - 2.0 * deviations[i],
            means[i] + 2.0 * deviations[i],
        )
    }))
}

/// A draw from the prior, plus the fit to what it and fresh noise miss, is a draw from the posterior.
fn draws(report: &mut Report) -> Result {
    let (xs, seen, y) = (
        linspace(0.0..=10.0, 201),
        [20, 35, 55, 70, 160],
        [-0.8, 0.6, 1.1, 0.2, -0.9],
    );
    let (grid, k, deviation) = (
        Points::from_scalars(xs.clone())?,
        Gaussian::with_length_scale(1.0)?,
        0.1,
    );
    let (points, prior) = (
        grid.select(&seen)?,
        Process::new(k, deviation * deviation).bias(false),
    );
    let (model, eigen) = (
        prior.fit(&points, &y)?,
        Eigen::new(&kernel::gram(&k, &grid)?)?,
    );
    let axes = |title| panel(title, "x", "f(x)").y_range(-3.0..=3.0);
    let mut before =
        axes("Before the data").layer(band(&xs, &DVector::zeros(201), &DVector::repeat(201, 1.0)));
    let means = model.predict(&grid)?;
    let mut after =
        axes("After five points").layer(band(&xs, &means, &model.variance(&grid)?.map(f64::sqrt)));
    let mut random = Random::new(2);
    for _ in 0..4 {
        let draw = &eigen.vectors
            * eigen
                .values
                .map(|sigma| sigma.max(0.0).sqrt() * random.normal());
        let missed = Vec::from_iter(
            seen.iter()
                .zip(y)
                .map(|(&i, y)| y - draw[i] - deviation * random.normal()),
        );
        before = before.layer(curve(&xs, &draw).colour(Colour::Orange).thin());
        after = after.layer(
            curve(&xs, &(prior.fit(&points, &missed)?.predict(&grid)? + draw))
                .colour(Colour::Orange)
                .thin(),
        );
    }
    let data = Layer::scatter(seen.map(|i| xs[i]).into_iter().zip(y)).colour(Colour::Ink);
    report.figure("prior", before)?;
    report.figure("posterior", after.layers([curve(&xs, &means), data]))
}

/// Tunes a `trend` plus seasons plus irregularities. Every other start is 1, or the span of the data.
fn tuned(trend: impl Tunable, (dates, levels): &Record) -> Result<(ProcessModel, Vec<f64>)> {
    // ANCHOR: kernel
    let seasons = 1.0 * Periodic::new(1.0, 1.0)? * Gaussian::with_length_scale(34.0)?;
    let kernel = Sum::new(trend, seasons + 1.0 * Laplace::new(1.0)?);
    let process = Process::new(kernel, 1.0).climb(dates, levels)?.process;
    let model = process.fit(dates, levels)?;
    // ANCHOR_END: kernel
    Ok((model, process.kernel().parameters()))
}

fn forecast(report: &mut Report) -> Result {
    let (years, levels) = data::co2();
    let all = (Points::from_scalars(years.clone())?, levels);
    let [past, future] =
        [false, true].map(|is_later| data::chosen(&all, |row| (years[row] >= CUT) == is_later));
    let variance = DVector::from(past.1.clone()).variance();
    let smooth = tuned(variance * Gaussian::with_length_scale(34.0)?, &past)?;
    let rough = tuned(variance * Matern::new(1.5, 34.0)?, &past)?;
    report.value("period", format!("{:.4}", smooth.1[3]));
    report.value("noise", format!("{:.2}", smooth.0.noise().sqrt()));

    println!("trend       log evidence  forecast error  in the band: left out  forecast");
    for (name, title, model) in [
        ("smooth", "Gaussian", smooth.0),
        ("rough", "Matérn 3/2", rough.0),
    ] {
        let (means, deviations) = (model.predict(&future.0)?, model.deviation(&future.0)?);
        let (left_out, variances) = model.leave_one_out()?;
        let covered = |truth: &[f64], means: &DVector<f64>, deviations: &DVector<f64>| {
            100.0
                * means
                    .map_with_location(|i, _, mean| {
                        f64::from((truth[i] - mean).abs() <= 2.0 * deviations[i])
                    })
                    .mean()
        };
        println!(
            "{title:<11} {:>12.1} {:>15.2} {:>21.0}% {:>8.0}%",
            model.log_evidence(),
            Residuals::new(&future.1, &means)?.rmse(),
            covered(&past.1, &left_out, &variances.map(f64::sqrt)),
            covered(&future.1, &means, &deviations),
        );
        report.figure(name, picture(&format!("{title} trend"), &model, &all)?)?;
    }
    Ok(())
}

fn picture(title: &str, model: &ProcessModel, (dates, levels): &Record) -> Result<Chart> {
    let xs = linspace(1988.0..=2002.0, 337);
    let grid = Points::from_scalars(xs.clone())?;
    let means = model.predict(&grid)?;
    let record = Layer::scatter(dates.iter().map(|date| date[0]).zip(levels.iter().copied()));
    let chart = panel(title, "year", "CO₂, ppm")
        .x_range(1988.0..=2002.0)
        .y_range(347.0..=380.0);
    Ok(chart.layers([
        band(&xs, &means, &model.deviation(&grid)?),
        curve(&xs, &means).size(0.6),
        record.colour(Colour::Ink).size(0.35),
        Layer::vertical(CUT).dashed(),
    ]))
}
