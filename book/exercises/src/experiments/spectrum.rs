//! Chapter 7: the shapes that belong to the penguins' flippers, and a kernel made from them.

use super::{Findings, data, pairs, panel};
use crate::chapters::spectrum::{Design, Shapes};
use crate::{Matrix, Vector};
use mercer::plot::{Colour, Layer};
use std::collections::BTreeMap;

pub fn run(shapes: Shapes, design: Design) -> Findings {
    let (mut findings, mut counts) = (Findings::default(), BTreeMap::new());
    for bird in data::penguins() {
        *counts.entry(bird.flipper_length_mm as u32).or_insert(0.0) += 1.0;
    }
    let lengths = Vec::from_iter(counts.keys().map(|&mm| f64::from(mm)));
    let counts = Vector::from(Vec::from_iter(counts.into_values()));
    // High powers of 200 mm would drown the low ones.
    let (x, p) = (
        Vector::from(lengths.clone()).map(|mm| (mm - 200.0) / 15.0),
        &counts / counts.sum(),
    );
    let along = |values: Vector| pairs(lengths.iter().copied(), &values);
    let axes = |title, y_label| panel(title, "flipper length, mm", y_label);
    findings.draw(
        "measure",
        axes("The measure", "weight").layer(Layer::bars(along(p.clone()), 1.0)),
    );

    let (e, sigma) = (shapes(&x, &p, 4), Vector::from(vec![1.0, 0.5, 0.25, 0.125]));
    let shape = |j| {
        Layer::line(along(e.column(j).into()))
            .colour(Colour::nth(j))
            .label(format!("shape {j}"))
    };
    findings.draw(
        "shapes",
        axes("Your shapes", "value").layers((0..4).map(shape)),
    );

    let gram = design(&x, &p, &sigma);
    let bump = |(j, i): (usize, usize)| {
        let label = format!("z = {}", lengths[i]);
        Layer::line(along(gram.column(i).into()))
            .colour(Colour::nth(j))
            .label(label)
    };
    let bumps = [10, 25, 40].into_iter().enumerate().map(bump);
    findings.draw("kernel", axes("Your kernel", "k(x, z)").layers(bumps));

    let roots = Matrix::from_diagonal(&p.map(f64::sqrt));
    let mut found = (&roots * gram * &roots).symmetric_eigenvalues();
    found.as_mut_slice().sort_by(|a, b| b.total_cmp(a));
    findings.say(format!(
        "On the {} lengths of the penguins' flippers, we asked for",
        x.len()
    ));
    findings.say(format!("the eigenvalues {:.3?}.", sigma.as_slice()));
    findings.say(format!(
        "Your kernel has {:.3?}.",
        &found.abs().as_slice()[..5]
    ));
    findings
}
