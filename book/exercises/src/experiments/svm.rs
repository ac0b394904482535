//! Chapter 11: parts (vi) to (ix) of Vayer's homework, with the reader's solver.

use super::Findings;
use super::moons::{Moons, axes, linear};
use crate::Vector;
use crate::chapters::svm::Solve;
use serde_json::Value;

const LAMBDAS: [f64; 3] = [0.1, 0.01, 0.001];
const FOLDS: usize = 3;
const MAX_GAP: f64 = 1e-3;

pub fn run(solve: Solve) -> Findings {
    let (mut findings, train, test) = (Findings::default(), Moons::training(250), Moons::test());
    findings.say("(vi) The moons have 250 training points and 250 test points, labelled ±1.");
    findings.draw(
        "data",
        axes("(vi) The training points").layers(train.layers()),
    );

    findings.say("(vii) Your α gives θ = αy/2λ, and the classifier sign(Σ θᵢ k(·, xᵢ)).");
    findings.say(format!(
        "(viii) Mistakes in {FOLDS}-fold cross-validation, on the training points alone:"
    ));
    let scores = LAMBDAS.map(|lambda| (lambda, held_out_mistakes(solve, &train, lambda)));
    for (lambda, mistakes) in scores {
        findings.say(format!("{mistakes:9} with λ = {lambda}"));
    }
    let (lambda, _) = scores
        .into_iter()
        .min_by_key(|&(_, mistakes)| mistakes)
        .unwrap();
    let theta = fit(solve, &train, lambda);
    findings.say(beside_scikit_learn(
        train.right(&theta, 0.0, &test),
        "Gaussian",
        lambda,
    ));
    findings.draw(
        "gaussian",
        train.boundary(&format!("(viii) Gaussian, λ = {lambda}"), &theta, 0.0),
    );

    let (train, lambda) = (
        Moons {
            kernel: linear,
            ..train
        },
        0.01,
    );
    let theta = fit(solve, &train, lambda);
    findings
        .say("(ix) With the linear kernel the boundary is straight, and no line parts the moons.");
    findings.say(beside_scikit_learn(
        train.right(&theta, 0.0, &test),
        "linear",
        lambda,
    ));
    findings.draw(
        "linear",
        train.boundary(&format!("(ix) Linear, λ = {lambda}"), &theta, 0.0),
    );
    findings.say("scikit-learn's SVC has C = 1/(2nλ), and also fits a bias.");
    findings
}

/// The coefficients θ.
fn fit(solve: Solve, moons: &Moons, lambda: f64) -> Vector {
    solve(&moons.gram(), &moons.y, lambda, MAX_GAP).component_mul(&moons.y) / (2.0 * lambda)
}

fn held_out_mistakes(solve: Solve, moons: &Moons, lambda: f64) -> usize {
    let folds = mercer::learn::stratified_folds(moons.y.as_slice(), FOLDS, 0).unwrap();
    let mistakes = |fold: &mercer::learn::Fold| {
        let (train, held_out) = (moons.select(&fold.train), moons.select(&fold.test));
        fold.test.len() - train.right(&fit(solve, &train, lambda), 0.0, &held_out)
    };
    folds.iter().map(mistakes).sum()
}

/// Beside the score that `tests/reference/svm.py` recorded.
fn beside_scikit_learn(right: usize, kernel: &str, lambda: f64) -> String {
    let file: Value =
        serde_json::from_str(include_str!("../../../../tests/reference/svm.json")).unwrap();
    let mut runs = file["moons"].as_array().unwrap().iter();
    let run = runs
        .find(|run| run["kernel"] == kernel && run["lambda"] == lambda)
        .unwrap();
    let theirs = &run["svc"]["right"];
    format!(
        "     At λ = {lambda} you get {right} test points right, and scikit-learn gets {theirs}."
    )
}
