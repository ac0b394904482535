//! Chapter 9: the reader's eigenvector as a classifier of the moons.

use super::{Findings, moons::Moons};
use crate::chapters::fisher::{Matrices, TopEigenpair};

pub fn run(matrices: Matrices, top_eigenpair: TopEigenpair) -> Findings {
    let (mut findings, moons, test) = (Findings::default(), Moons::training(60), Moons::test());
    let gram = moons.gram();
    findings.say("Fitted to 60 points of the moons:");
    for (name, lambda) in [("light", 0.01), ("heavy", 100.0)] {
        let (a, b) = matrices(&gram, &moons.y, lambda);
        let (rho, alpha) = top_eigenpair(&a, &b);
        let [positive, negative] = [1.0, -1.0].map(|label| {
            let members = moons.y.map(|y| f64::from(y == label));
            (&gram * &alpha).dot(&members) / members.sum()
        });
        // Either sign of α was allowed. The boundary goes halfway between the means.
        let sign = (positive - negative).signum();
        let (alpha, bias) = (sign * alpha, -sign * (positive + negative) / 2.0);
        let right = moons.right(&alpha, bias, &test);
        findings.say(format!(
            "  λ = {lambda} gives ρ = {rho:.4}, and {right} of 250 test points right"
        ));
        findings.draw(name, moons.boundary(&format!("λ = {lambda}"), &alpha, bias));
    }
    findings
}
