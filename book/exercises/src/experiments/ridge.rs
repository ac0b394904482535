//! Chapter 6: the trend of CO₂, through five years that we spoil on purpose.

use super::{Findings, data, pairs};
use crate::chapters::ridge::Woodbury;
use crate::{Matrix, Vector};
use mercer::plot::{Chart, Colour, Layer, linspace};

/// Stands for a faulty instrument, which reads 20 ppm too high in these years.
const SPOILT: std::ops::Range<f64> = 1975.0..1980.0;

pub fn run(woodbury: Woodbury) -> Findings {
    let (mut findings, (years, ppm)) = (Findings::default(), data::co2());
    let (years, truth) = (Vector::from(years), Vector::from(ppm));
    let is_spoilt = years.map(|year| f64::from(SPOILT.contains(&year)));
    let (readings, level) = (&truth + 20.0 * &is_spoilt, truth.mean());
    let landmarks = linspace(1955.0..=2005.0, 11);
    let cross = |xs: &[f64]| {
        Matrix::from_fn(xs.len(), 11, |i, j| {
            (-((xs[i] - landmarks[j]) / 10.0).powi(2)).exp()
        })
    };
    let (k_m, k_nm) = (cross(&landmarks), cross(years.as_slice()));
    let dots = Layer::scatter(pairs(years.iter().copied(), &readings)).size(0.4);
    let mut chart = Chart::full()
        .x_label("year")
        .y_label("CO₂, ppm")
        .layer(dots.colour(Colour::Grey));
    findings
        .say("We added 20 ppm to the readings of 1975 to 1979. In those years your fit is out by");
    for (name, lambda, colour) in [
        ("one λ for all", 0.01, Colour::Orange),
        ("a large λ there", 100.0, Colour::Blue),
    ] {
        let lambdas = is_spoilt.map(|spoilt| if spoilt == 1.0 { lambda } else { 0.01 });
        let (_, beta) = woodbury(&k_m, &k_nm, &readings.add_scalar(-level), &lambdas);
        let fitted = (&k_nm * beta).add_scalar(level);
        let error = (&fitted - &truth).dot(&is_spoilt) / is_spoilt.sum();
        findings.say(format!("{:6.1} ppm with {name}", error.abs()));
        chart = chart.layer(
            Layer::line(pairs(years.iter().copied(), &fitted))
                .colour(colour)
                .label(name),
        );
    }
    findings.draw("trend", chart);
    findings
}
