//! Chapter 10: the reader's checker solves a problem, by trying every point of a grid.

use super::{Findings, panel};
use crate::chapters::duality::{Checker, Kkt, Problem};
use mercer::plot::{Colour, Layer};
use nalgebra::{dmatrix, dvector};

pub fn run(check: Checker) -> Findings {
    let mut findings = Findings::default();
    // The chapter's problem, with a wall that moves its solution from (1, 1).
    let problem = Problem {
        t: dvector![0.0, 0.0],
        a: dmatrix![1.0, 0.0],
        u: dvector![0.5],
        total: 2.0,
    };
    findings
        .say("Minimise ½‖w‖² subject to w₁ + w₂ = 2 and w₁ ≤ 0.5. We tried a grid of w₁ and α,");
    findings.say("with w₂ = 2 − w₁ and τ = −w₂. Your checker accepts");
    let grid =
        (-4..=16).flat_map(|i| (-8..=16).map(move |j| (f64::from(i) / 8.0, f64::from(j) / 8.0)));
    let judge = |(w, alpha)| check(&problem, &dvector![w, 2.0 - w], &dvector![alpha], w - 2.0);
    let verdicts = Vec::from_iter(grid.map(|point| (point, judge(point))));
    let accepted = |holds: &dyn Fn(&Kkt) -> bool| {
        Vec::from_iter(
            verdicts
                .iter()
                .filter(|(_, kkt)| holds(kkt))
                .map(|(point, _)| *point),
        )
    };
    let solutions = accepted(&|kkt| kkt.named().iter().all(|(_, holds)| *holds));
    for (w, alpha) in &solutions {
        findings.say(format!("  w = ({w}, {}) with α = {alpha}", 2.0 - w));
    }
    for (index, (name, _)) in judge((0.0, 0.0)).named().into_iter().enumerate() {
        let holds = Layer::scatter(accepted(&|kkt| kkt.named()[index].1))
            .size(0.5)
            .label("holds");
        let all = Layer::scatter(solutions.clone())
            .colour(Colour::Orange)
            .label("all four hold");
        let axes = panel(name, "w₁", "α")
            .x_range(-0.6..=2.1)
            .y_range(-1.1..=2.1);
        findings.draw(name, axes.layers([holds, all]));
    }
    findings
}
