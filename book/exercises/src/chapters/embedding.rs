//! Chapter 8: the means of explicit features take the place of sums of kernel values.

use crate::case::Case;
use crate::compare::{Outcome, agree, is_least, require};
use crate::search::{Check, Exercise, property};
use crate::{Matrix, Vector};

pub(crate) type SquaredMmd = fn(&Matrix, &[usize]) -> f64;
pub(crate) type Herd = fn(&Matrix, usize) -> Vec<usize>;

pub fn exercise(squared_mmd: SquaredMmd, herd: Herd) -> Exercise {
    let checks = [
        Check {
            title: "squared_mmd: is the squared distance between the means",
            hints: &[
                "Both embeddings are expansions on the same n points. What is their difference?",
                "One vector ν holds that difference, and a point that is chosen twice counts twice.",
                "Start with 1/n in each entry of ν, and take off 1/m for each choice. You need νᵀKν.",
            ],
            needs: &[],
            points: 1..=4,
            property: property(move |case| {
                let features = case.features();
                let gram = case.gram(&features);
                let chosen: Vec<_> = (0..=case.index(3)).map(|_| case.index(case.n)).collect();
                case.given("chosen", format!("{chosen:?}"));
                agree(
                    "the squared MMD",
                    &distance(&features, &chosen),
                    &squared_mmd(&gram, &chosen),
                )
            }),
        },
        Check {
            title: "herd: makes the best choice at every turn",
            hints: &[
                "You have a function that says how good a list is. Which lists could come next?",
                "Judge a point together with those chosen before it, and allow it to be one of them.\n\
                 The witness alone is not enough, since k(x, x) differs from point to point.",
            ],
            needs: &["squared_mmd"],
            points: 1..=5,
            property: property(move |case| is_greedy(case, herd)),
        },
    ];
    Exercise::new("embedding", checks, move || {
        crate::experiments::embedding::run(squared_mmd, herd)
    })
}

/// The squared distance of the chosen points' mean from the mean of all.
fn distance(features: &Matrix, chosen: &[usize]) -> f64 {
    (features.select_rows(chosen).row_mean() - features.row_mean()).norm_squared()
}

fn is_greedy(case: &mut Case, herd: Herd) -> Outcome {
    let (features, m) = (case.features(), 1 + case.index(4));
    let gram = case.gram(&features);
    case.given("m", m.to_string());
    let chosen = herd(&gram, m);
    require(
        chosen.len() == m,
        "your list",
        format!("a list of length {m}"),
        format!("{chosen:?}"),
    )?;
    for (turn, &next) in chosen.iter().enumerate() {
        let before = &chosen[..turn];
        let costs = Vector::from_fn(case.n, |j, _| distance(&features, &[before, &[j]].concat()));
        is_least(
            &format!("your choice after {before:?}"),
            "the squared MMD",
            &costs,
            next,
        )?;
    }
    Ok(())
}
