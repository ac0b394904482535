//! Chapter 8: herded points, against as many taken as they come.

use super::{Findings, moons::Moons, panel};
use crate::chapters::embedding::{Herd, SquaredMmd};
use mercer::plot::{Colour, Layer};

const COUNT: usize = 20;

pub fn run(squared_mmd: SquaredMmd, herd: Herd) -> Findings {
    let (mut findings, moons) = (Findings::default(), Moons::training(120));
    let gram = moons.gram();
    let mut errors = panel("Distance from the whole sample", "points", "squared MMD").y_log();
    findings.say(format!(
        "{COUNT} points stand for 120 of the moons with a squared MMD of"
    ));
    // The moons come in a random order.
    for (name, title, chosen, colour) in [
        ("herded", "Your herding", herd(&gram, COUNT), Colour::Blue),
        (
            "random",
            "A random choice",
            Vec::from_iter(0..COUNT),
            Colour::Orange,
        ),
    ] {
        let curve = Layer::line((1..=COUNT).map(|m| (m as f64, squared_mmd(&gram, &chosen[..m]))));
        errors = errors.layer(curve.colour(colour).label(title));
        findings.say(format!(
            "{:8.4} by {}",
            squared_mmd(&gram, &chosen),
            title.to_lowercase()
        ));
        findings.draw(name, moons.picked(title, &chosen));
    }
    findings.draw("errors", errors);
    findings
}
