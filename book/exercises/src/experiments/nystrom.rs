//! Chapter 4: the reader's rule for landmarks, against the farthest point.

use super::{Findings, moons::Moons, panel};
use crate::chapters::nystrom::{BestLandmark, Residual};
use mercer::plot::{Colour, Layer};

const COUNT: usize = 10;

pub fn run(residual: Residual, best_landmark: BestLandmark) -> Findings {
    let (mut findings, moons) = (Findings::default(), Moons::training(80));
    let gram = moons.gram();
    let (mut yours, mut farthest) = (Vec::new(), Vec::new());
    for _ in 0..COUNT {
        yours.push(best_landmark(&gram, &yours));
        farthest.push(residual(&gram, &farthest).diagonal().imax());
    }
    let mut traces = panel("What is left out", "landmarks", "trace of the residual").y_log();
    findings.say(format!(
        "On 80 points of the moons, the trace left by {COUNT} landmarks is"
    ));
    for (name, title, chosen, colour) in [
        ("yours", "Your rule", &yours, Colour::Blue),
        ("farthest", "The farthest point", &farthest, Colour::Orange),
    ] {
        let trace = |m: usize| residual(&gram, &chosen[..m]).trace();
        let curve = Layer::line((0..=COUNT).map(|m| (m as f64, trace(m))));
        traces = traces.layer(curve.colour(colour).label(title));
        findings.say(format!("{:6.2} by {}", trace(COUNT), title.to_lowercase()));
        findings.draw(name, moons.picked(title, chosen));
    }
    findings.draw("traces", traces);
    findings
}
