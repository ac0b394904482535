//! Chapter 2: ten years of CO₂ as a broken line, with a corner each month and with one each year.

use super::{Findings, data, pairs, panel};
use crate::Vector;
use crate::chapters::rkhs::{Coefficients, Norm};
use mercer::plot::{Colour, Layer};

pub fn run(coefficients: Coefficients, norm: Norm) -> Findings {
    let (mut findings, (years, ppm)) = (Findings::default(), data::co2());
    let mut lines = panel(
        "Rebuilt from your coefficients",
        "years since 1958",
        "rise in CO₂, ppm",
    );
    let mut weights = panel("Your coefficients", "years since 1958", "α");
    for (months, name, colour) in [(1, "monthly", Colour::Blue), (12, "yearly", Colour::Orange)] {
        // Some months have no reading, so these go by the date.
        let month = |i: usize| (12.0 * (years[i] - years[0])).round() as usize;
        let kept = Vec::from_iter((1..=120).filter(|&i| month(i) <= 120 && month(i) % months == 0));
        let since_first =
            |all: &[f64]| Vector::from_iterator(kept.len(), kept.iter().map(|&i| all[i] - all[0]));
        let (x, heights) = (since_first(&years), since_first(&ppm));
        let alpha = coefficients(&x, &heights);
        let f = |z: f64| x.map(|x| x.min(z)).dot(&alpha);
        lines = lines.layer(Layer::curve(0.0..=11.0, f).colour(colour).label(name));
        weights = weights.layer(Layer::scatter(pairs(x.iter().copied(), &alpha)).colour(colour));
        findings.say(format!(
            "The {name} line has the norm {:.1}.",
            norm(&x, &heights)
        ));
    }
    findings.say("Both rise as far. The norm charges for the seasons.");
    findings.draw("lines", lines);
    findings.draw("coefficients", weights);
    findings
}
