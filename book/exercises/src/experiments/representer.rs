//! Chapter 5: one solver, and three losses, on the moons.

use super::{Findings, moons::Moons};
use crate::chapters::representer::{Fit, Slope};

pub fn run(fit: Fit, losses: [(&'static str, Slope); 3]) -> Findings {
    let (mut findings, moons, test) = (Findings::default(), Moons::training(40), Moons::test());
    findings.say("Fitted to 40 points of the moons with λ = 0.1, your solver gets right");
    for (name, slope) in losses {
        let alpha = fit(&moons.gram(), &moons.y, slope, 0.1);
        let right = moons.right(&alpha, 0.0, &test);
        findings.say(format!("{right:5} of 250 test points with the {name} loss"));
        findings.draw(
            name,
            moons.boundary(&format!("The {name} loss"), &alpha, 0.0),
        );
    }
    findings
}
