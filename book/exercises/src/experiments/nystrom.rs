//! Chapter 4: the reader's rules for landmarks, against the farthest point.

use super::{Findings, VALID, moons::Moons, panel};
use crate::Matrix;
use crate::chapters::nystrom::{BestLandmark, SpareLandmark};
use mercer::nystrom::pivoted_cholesky;
use mercer::plot::{Colour, Layer};

const COUNT: usize = 10;
const EXCHANGES: usize = 20;

pub fn run(best_landmark: BestLandmark, spare_landmark: SpareLandmark) -> Findings {
    let (mut findings, moons) = (Findings::default(), Moons::training(80));
    let gram = moons.gram();
    let (farthest, _) = pivoted_cholesky(&gram, COUNT).expect(VALID);
    let mut yours = Vec::new();
    for _ in 0..COUNT {
        yours.push(best_landmark(&residual(&gram, &yours)));
    }
    let mut exchanged = yours.clone();
    for _ in 0..EXCHANGES {
        exchanged.push(best_landmark(&residual(&gram, &exchanged)));
        let k_nm = gram.select_columns(&exchanged);
        exchanged.remove(spare_landmark(&k_nm.select_rows(&exchanged), &k_nm));
    }

    let mut traces = panel("What is left out", "landmarks", "trace of the residual").y_log();
    findings.say(format!(
        "On 80 points of the moons, the trace left by {COUNT} landmarks is"
    ));
    for (name, title, chosen, colour) in [
        ("yours", "Your rule", &yours, Colour::Blue),
        ("farthest", "The farthest point", &farthest, Colour::Orange),
        ("exchanged", "Your exchanges", &exchanged, Colour::Green),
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

/// K − K̃ for these landmarks.
fn residual(gram: &Matrix, landmarks: &[usize]) -> Matrix {
    let mut left = gram.clone();
    for &j in landmarks {
        if left[(j, j)] >= 1e-9 {
            left -= left.column(j) * left.row(j) / left[(j, j)];
        }
    }
    left
}
