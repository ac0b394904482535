//! Chapter 4: explicit features are projected on the landmarks' span by Gram–Schmidt.

use crate::case::Case;
use crate::compare::{Outcome, TOLERANCE, agree, is_least};
use crate::search::{Check, Exercise, property};
use crate::{Matrix, Vector};

type Residual = fn(&Matrix, &[usize]) -> Matrix;
type BestLandmark = fn(&Matrix, &[usize]) -> usize;

pub fn exercise(residual: Residual, best_landmark: BestLandmark) -> Exercise {
    let checks = [
        Check {
            title: "residual: when K_m is invertible",
            hint: "Start from K. Each landmark takes ggᵀ off the residual, where g comes from that\n\
                   landmark's column of the residual so far, and not of K.",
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
            hint: "A landmark that is in the span already adds nothing. Skip it if its diagonal\n\
                   entry is below 1e-9: rounding seldom leaves exactly zero.",
            points: 1..=5,
            property: property(move |case| {
                let (features, landmarks) = (case.features(), landmarks(case));
                compare(case, &features, &landmarks, residual)
            }),
        },
        Check {
            title: "best_landmark: leaves the least trace",
            hint: "The trace falls by Σᵢ g(xᵢ)², which takes a whole column of the residual.\n\
                   The farthest point is not always the best, and a point in the span gains nothing.",
            points: 1..=6,
            property: property(move |case| is_best(case, best_landmark)),
        },
    ];
    Exercise::new("nystrom", checks)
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
