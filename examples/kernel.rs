//! Chapter 1: the Gaussian kernel assembled from the closure rules, and impostors caught.

mod common;

use common::{Report, Result, linspace};
use mercer::kernel::{self, Conformal, Constant, Gaussian, Linear, Polynomial, SharedKernel, Sum};
use mercer::plot::{Chart, Colour, Layer};
use mercer::{Eigen, Kernel, Points};
use std::sync::Arc;

fn main() -> Result {
    let mut report = Report::new("kernel")?;
    lookalikes(&mut report)?;
    words(&mut report)?;
    assembly(&mut report)?;
    impostors(&mut report)?;
    floating_point(&mut report)?;
    report.finish()
}

/// exp(−|x − z|ˢ) on the real line. It is a kernel only for s ≤ 2.
fn bump(power: f64) -> impl Kernel {
    kernel::from_fn(move |x: &[f64], z: &[f64]| (-(x[0] - z[0]).abs().powf(power)).exp())
}

fn grid() -> Result<Points> {
    Ok(Points::from_scalars(linspace(-3.0..=3.0, 20))?)
}

/// Two bumps that look alike, and the eigenvalues that tell them apart.
fn lookalikes(report: &mut Report) -> Result {
    let mut shapes = Chart::half()
        .title("Two similarities")
        .x_label("x − z")
        .y_label("similarity");
    let mut spectra = Chart::half()
        .title("Their matrices on 20 points")
        .x_label("index")
        .y_label("eigenvalue");
    spectra = spectra.layer(Layer::horizontal(0.0).colour(Colour::Grey).thin());
    for (power, label, colour) in [
        (2.0, "exp(−(x − z)²)", Colour::Blue),
        (4.0, "exp(−(x − z)⁴)", Colour::Orange),
    ] {
        let k = bump(power);
        let values = Eigen::new(&kernel::gram(&k, &grid()?)?)?.values;
        shapes = shapes.layer(
            Layer::curve(-2.5..=2.5, |x| k.eval(&[x], &[0.0]))
                .colour(colour)
                .label(label),
        );
        let numbered = (1..).map(f64::from).zip(values.iter().copied());
        let marker = mercer::plot::Marker::nth(usize::from(power > 2.0));
        spectra = spectra.layer(
            Layer::scatter(numbered)
                .colour(colour)
                .marker(marker)
                .label(label),
        );
    }
    report.figure("shapes", shapes)?;
    report.figure("spectra", spectra)
}

// ANCHOR: words
/// The number of matches between the runs of three letters in two words.
#[derive(Debug)]
struct SharedTriples;

impl Kernel<String> for SharedTriples {
    fn eval(&self, x: &String, z: &String) -> f64 {
        let (x, z) = (x.as_bytes().windows(3), z.as_bytes().windows(3));
        x.map(|run| z.clone().filter(|&other| other == run).count())
            .sum::<usize>() as f64
    }
}
// ANCHOR_END: words

fn words(report: &mut Report) -> Result {
    let words = [
        "regression",
        "progression",
        "compression",
        "classifier",
        "classical",
        "kernel",
    ];
    let gram = kernel::gram(&SharedTriples, &Points::from_items(words.map(String::from)))?;
    println!("Shared runs of three letters");
    for (word, row) in words.iter().zip(gram.row_iter()) {
        println!(
            "  {word:<12}{}",
            row.iter()
                .map(|count| format!("{count:>3}"))
                .collect::<String>()
        );
    }
    report.value("shared_triples", gram[(0, 1)]);
    Ok(())
}

// ANCHOR: assemble
/// The Gaussian kernel from the closure rules alone, with the series cut after `degree`.
fn assembled(gamma: f64, degree: u32) -> mercer::Result<impl Kernel> {
    let mut series: SharedKernel = Arc::new(Constant::new(1.0)?);
    let mut weight = 1.0;
    for s in 1..=degree {
        weight *= 2.0 * gamma / f64::from(s); // (2γ)ˢ / s!
        series = Arc::new(Sum::new(series, weight * Polynomial::new(s, 1.0, 0.0)?));
    }
    Ok(Conformal::new(
        move |x: &[f64]| (-gamma * Linear.eval(x, x)).exp(),
        series,
    ))
}
// ANCHOR_END: assemble

fn assembly(report: &mut Report) -> Result {
    let (gaussian, range) = (Gaussian::new(1.0)?, -2.0..=4.0);
    let section = |k: &dyn Kernel| Layer::curve(range.clone(), |x| k.eval(&[x], &[1.5]));
    let mut sections = Chart::half()
        .title("The series cut at degree s")
        .x_label("x")
        .y_label("k(x, 1.5)");
    for (index, degree) in [1, 3, 6].into_iter().enumerate() {
        sections = sections.layer(
            section(&assembled(1.0, degree)?)
                .colour(Colour::nth(index))
                .label(format!("s = {degree}")),
        );
    }
    report.figure(
        "sections",
        sections.layer(
            section(&gaussian)
                .colour(Colour::Ink)
                .thin()
                .dashed()
                .label("limit"),
        ),
    )?;

    let mut errors = Chart::half()
        .title("Distance from the limit")
        .x_label("degree s")
        .y_label("largest error")
        .y_log();
    println!("\nThe series against the Gaussian");
    for (index, reach) in [1, 2, 3].into_iter().enumerate() {
        let points = Points::from_scalars(linspace(-f64::from(reach)..=f64::from(reach), 20))?;
        let exact = kernel::gram(&gaussian, &points)?;
        let error = |degree| {
            Ok((
                f64::from(degree),
                (kernel::gram(&assembled(1.0, degree)?, &points)? - &exact).amax(),
            ))
        };
        let curve = (0..=70).map(error).collect::<Result<Vec<_>>>()?;
        let enough = curve
            .iter()
            .position(|&(_, error)| error < 1e-12)
            .ok_or("the series did not converge")?;
        println!("  on [-{reach}, {reach}] it is within 1e-12 from degree {enough}");
        errors = errors.layer(
            Layer::line(curve)
                .colour(Colour::nth(index))
                .label(format!("|x| ≤ {reach}")),
        );
    }
    report.figure("errors", errors)
}

fn impostors(report: &mut Report) -> Result {
    let sigmoid = kernel::from_fn(|x: &[f64], z: &[f64]| (x[0] * z[0]).tanh());
    println!("\nImpostors");
    expose(report, "sigmoid", "tanh(xz)", &sigmoid, &[1.0, 2.0])?;
    expose(
        report,
        "quartic",
        "exp(-(x-z)^4)",
        &bump(4.0),
        &[0.0, 0.5, 1.0],
    )?;

    let smallest = |power| {
        Ok((
            power,
            Eigen::new(&kernel::gram(&bump(power), &grid()?)?)?
                .values
                .min(),
        ))
    };
    let curve = linspace(1.0..=4.0, 121)
        .into_iter()
        .map(smallest)
        .collect::<Result<Vec<_>>>()?;
    let chart = Chart::half()
        .title("exp(−|x − z|ˢ) on 20 points")
        .x_label("power s")
        .y_label("smallest eigenvalue");
    report.figure(
        "powers",
        chart
            .layer(Layer::horizontal(0.0).colour(Colour::Grey).thin())
            .layer(Layer::line(curve)),
    )?;

    let found = kernel::find_counterexample(&bump(4.0), &grid()?)?.ok_or("no counterexample")?;
    let bars = found
        .points
        .iter()
        .zip(&found.vector)
        .map(|(x, c)| (x[0], *c));
    let chart = Chart::half()
        .title("The counterexample for s = 4")
        .x_label("point xᵢ")
        .y_label("coefficient cᵢ");
    report.value("grid_eigenvalue", format!("{:.2}", found.eigenvalue));
    report.figure(
        "counterexample",
        chart.layer(Layer::bars(bars, 0.2).colour(Colour::Orange)),
    )
}

fn expose(
    report: &mut Report,
    name: &str,
    formula: &str,
    candidate: &impl Kernel,
    at: &[f64],
) -> Result {
    let points = Points::from_scalars(at.iter().copied())?;
    let found = kernel::find_counterexample(candidate, &points)?.ok_or("no counterexample")?;
    println!(
        "  {formula} on {at:?}: c = {:.3?} gives {:.4}",
        found.vector.as_slice(),
        found.eigenvalue
    );
    report.value(
        &format!("{name}_eigenvalue"),
        format!("{:.4}", found.eigenvalue),
    );
    Ok(())
}

/// Two places where rounding, not the mathematics, gives a surprising number.
fn floating_point(report: &mut Report) -> Result {
    let gaussian = Gaussian::new(1.0)?;
    let eigen = Eigen::new(&kernel::gram(
        &gaussian,
        &Points::from_scalars(linspace(-1.0..=1.0, 50))?,
    )?)?;
    report.value("rounded_eigenvalue", format!("{:.0e}", eigen.values.min()));
    report.value("rounding", format!("{:.0e}", eigen.rounding()));
    report.value("numerical_rank", eigen.rank());

    let (x, z) = (1_700_000_000.0f64, 1_700_000_001.0f64);
    report.value("expanded_square", x * x + z * z - 2.0 * x * z);
    Ok(())
}
