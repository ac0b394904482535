//! Chapter 4: explicit features are projected on the landmarks' span by Gram–Schmidt.

use crate::case::Case;
use crate::compare::{Outcome, TOLERANCE, agree, is_least};
use crate::search::{Check, Exercise, property};
use crate::{Matrix, Vector};

pub(crate) type Residual = fn(&Matrix, &[usize]) -> Matrix;
pub(crate) type BestLandmark = fn(&Matrix, &[usize]) -> usize;

pub fn exercise(residual: Residual, best_landmark: BestLandmark) -> Exercise {
    let checks = [
        Check {
            title: "residual: when K_m is invertible",
            hints: &[
                "What is the residual with no landmarks? Read the claim \"One more landmark\" for the rest.",
                "Start from K. Each landmark takes ggᵀ off the residual.",
                "g is that landmark's column of the residual so far, not of K, over the root of its diagonal entry.",
            ],
            needs: &[],
            points: 1..=4,
            property: property(move |case| {
                let features = case.independent_features(case.n);
                let mut landmarks = landmarks(case);
                landmarks.sort_unstable();
                landmarks.dedup();
                compare(case, &features, &landmarks, residual)
            }),
        },
        Check {
            title: "residual: when K_m is singular",
            hints: &[
                "What does a landmark add, if it is in the span already? What is its diagonal entry?",
                "Skip it if that entry is below 1e-9: rounding seldom leaves exactly zero.",
            ],
            needs: &["residual"],
            points: 1..=5,
            property: property(move |case| {
                let (features, landmarks) = (case.features(), landmarks(case));
                compare(case, &features, &landmarks, residual)
            }),
        },
        Check {
            title: "best_landmark: leaves the least trace",
            hints: &[
                "By how much does the trace fall when ggᵀ is taken off?",
                "It falls by Σᵢ g(xᵢ)², which takes a whole column of the residual.\n\
                 The farthest point is not always the best, and a point in the span gains nothing.",
            ],
            needs: &["residual"],
            points: 1..=6,
            property: property(move |case| is_best(case, best_landmark)),
        },
    ];
    Exercise::new("nystrom", checks, move || {
        crate::experiments::nystrom::run(residual, best_landmark)
    })
}

fn landmarks(case: &mut Case) -> Vec<usize> {
    let m = case.index(4);
    (0..m).map(|_| case.index(case.n)).collect()
}

/// What is left of each point's features once every landmark's direction is taken out.
fn remainders(features: &Matrix, landmarks: &[usize]) -> Matrix {
    let mut left = features.clone();
    for &landmark in landmarks {
        if let Some(direction) = left.row(landmark).transpose().try_normalize(TOLERANCE) {
            left -= &left * &direction * direction.transpose();
        }
    }
    left
}

fn compare(case: &Case, features: &Matrix, landmarks: &[usize], residual: Residual) -> Outcome {
    let gram = case.gram(features);
    case.given("landmarks", format!("{landmarks:?}"));
    let left = remainders(features, landmarks);
    agree(
        "K − K̃",
        &(&left * left.transpose()),
        &residual(&gram, landmarks),
    )
}

fn is_best(case: &mut Case, best_landmark: BestLandmark) -> Outcome {
    let (features, landmarks) = (case.features(), landmarks(case));
    let gram = case.gram(&features);
    case.given("landmarks", format!("{landmarks:?}"));
    let left = remainders(&features, &landmarks);
    let traces = Vector::from_fn(case.n, |j, _| remainders(&left, &[j]).norm_squared());
    is_least(
        "the index",
        "the trace",
        &traces,
        best_landmark(&gram, &landmarks),
    )
}
