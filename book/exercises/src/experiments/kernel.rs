//! Chapter 1: each verdict, drawn, and beside the least eigenvalue of a larger Gram matrix.

use super::{Findings, panel};
use crate::Matrix;
use crate::chapters::kernel::{CANDIDATES, Verdict};
use mercer::plot::{Colour, Layer, linspace};

pub fn run(answers: [fn() -> Verdict; 6]) -> Findings {
    let (mut findings, grid) = (Findings::default(), linspace(-1.5..=1.5, 30));
    findings.say("The least eigenvalue of K on 30 points from −1.5 to 1.5:");
    for ((title, k, _), answer) in CANDIDATES.into_iter().zip(answers) {
        let gram = Matrix::from_fn(30, 30, |i, j| k(grid[i], grid[j]));
        let (verdict, chart) = match answer() {
            Verdict::Features(features) => {
                let curve = |j| Layer::curve(-1.5..=1.5, |x| features(x)[j]).colour(Colour::nth(j));
                let curves = (0..features(0.0).len()).map(curve);
                (
                    "a kernel",
                    panel(title, "x", "your features").layers(curves),
                )
            }
            Verdict::Counterexample { points, c } => {
                let stems = points
                    .iter()
                    .zip(&c)
                    .map(|(&x, &c)| Layer::arrow((x, 0.0), (x, c)));
                let stems = stems.map(|stem| stem.colour(Colour::Orange));
                let axes = panel(title, "your points", "your c").layer(Layer::horizontal(0.0));
                ("no kernel", axes.layers(stems))
            }
        };
        let least = gram.symmetric_eigenvalues().min();
        let least = if least.abs() < 1e-9 { 0.0 } else { least };
        findings.say(format!(
            "{least:9.3}  {title}, which you showed to be {verdict}"
        ));
        findings.draw(&title[..1], chart);
    }
    findings
}
