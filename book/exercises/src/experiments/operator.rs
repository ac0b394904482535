//! Chapter 3: both of the reader's quantities, mapped over the plane round the moons.

use super::Findings;
use super::moons::{Moons, axes, field};
use crate::chapters::operator::{ImageNorm, Novelty};
use mercer::plot::Layer;

const LAMBDA: f64 = 0.1;

pub fn run(squared_image: ImageNorm, novelty: Novelty) -> Findings {
    let (mut findings, moons) = (Findings::default(), Moons::training(40));
    let gram = moons.gram();
    let image = |z: &[f64; 2]| squared_image(&gram, &moons.column(z));
    let novel = |z: &[f64; 2]| novelty(&gram, &moons.column(z), 1.0, LAMBDA);
    let (seen, far) = (&moons.points[0], &[2.5, 1.75]);
    findings.say(format!(
        "With 40 points of the moons and λ = {LAMBDA}, the novelty is"
    ));
    findings.say(format!("{:6.2} at one of the points, and", novel(seen)));
    findings.say(format!(
        "{:6.2} in the far corner, near its ceiling k(z, z)/λ.",
        novel(far)
    ));
    for (name, title, values) in [
        ("image", "‖ΦΦᵀφ(z)‖²", field(image)),
        ("novelty", "The novelty of z", field(novel)),
    ] {
        findings.draw(
            name,
            axes(title)
                .layer(Layer::shading(&values))
                .layers(moons.layers()),
        );
    }
    findings
}
