//! Chapter 4: explicit features are projected by Gram–Schmidt, on each span that an answer could give.

use crate::case::Case;
use crate::compare::{Outcome, TOLERANCE, is_least};
use crate::search::{Check, Exercise, property};
use crate::{Matrix, Vector};

pub(crate) type BestLandmark = fn(&Matrix) -> usize;
pub(crate) type SpareLandmark = fn(&Matrix, &Matrix) -> usize;

pub fn exercise(best_landmark: BestLandmark, spare_landmark: SpareLandmark) -> Exercise {
    let checks = [
        Check {
            title: "best_landmark: when no point is in the span",
            hints: &[
                "Read the claim \"One more landmark\". By how much does the trace fall when ggᵀ is taken off?",
                "It falls by Σᵢ g(xᵢ)², which takes a whole column of the residual.\n\
                 The farthest point is not always the best.",
            ],
            needs: &[],
            points: 1..=5,
            property: property(move |case| {
                let left = case.independent_features(case.n);
                is_best(case, &left, best_landmark)
            }),
        },
        Check {
            title: "best_landmark: when some points are in the span",
            hints: &[
                "What does a point add, if it is in the span already? What is its diagonal entry?",
                "It gains nothing. Skip it if that entry is below 1e-9: rounding seldom leaves exactly zero.",
            ],
            needs: &["best_landmark"],
            points: 1..=6,
            property: property(move |case| {
                let (features, landmark) = (case.features(), case.index(case.n));
                let left = remainders(&features, &features.rows(landmark, 1).into_owned());
                is_best(case, &left, best_landmark)
            }),
        },
        Check {
            title: "spare_landmark: raises the trace least",
            hints: &[
                "Without landmark j the span loses one direction, which is orthogonal to the other landmarks' features.",
                "That function h is zero at the other landmarks, and may be taken as 1 at zⱼ. What are its coefficients?",
                "They are column j of K_m⁻¹. The trace rises by Σᵢ h(xᵢ)² / ‖h‖², and ‖h‖² is entry (j, j) of K_m⁻¹.",
            ],
            needs: &[],
            points: 1..=5,
            property: property(move |case| is_spare(case, spare_landmark)),
        },
    ];
    Exercise::new("nystrom", checks, move || {
        crate::experiments::nystrom::run(best_landmark, spare_landmark)
    })
}

/// What is left of each row of `features` once the direction of every row of `landmarks` is taken out.
fn remainders(features: &Matrix, landmarks: &Matrix) -> Matrix {
    let (mut left, mut landmarks) = (features.clone(), landmarks.clone());
    for j in 0..landmarks.nrows() {
        if let Some(direction) = landmarks.row(j).transpose().try_normalize(TOLERANCE) {
            left -= &left * &direction * direction.transpose();
            landmarks -= &landmarks * &direction * direction.transpose();
        }
    }
    left
}

/// The rows of `left` are the parts of the points' features that the landmarks miss.
fn is_best(case: &Case, left: &Matrix, best_landmark: BestLandmark) -> Outcome {
    let residual = left * left.transpose();
    case.given("residual", &residual);
    let trace = |j, _| remainders(left, &left.rows(j, 1).into_owned()).norm_squared();
    let traces = Vector::from_fn(case.n, trace);
    is_least("the index", "the trace", &traces, best_landmark(&residual))
}

fn is_spare(case: &mut Case, spare_landmark: SpareLandmark) -> Outcome {
    // Only the projections of the points matter, so they are given d features, like the landmarks.
    let (landmarks, features) = (case.independent_features(case.d), case.features());
    let k_m = &landmarks * landmarks.transpose();
    let k_nm = &features * landmarks.transpose();
    case.given("k_m", &k_m);
    case.given("k_nm", &k_nm);
    let trace = |j, _| remainders(&features, &landmarks.clone().remove_row(j)).norm_squared();
    let (traces, got) = (Vector::from_fn(case.d, trace), spare_landmark(&k_m, &k_nm));
    is_least("the index", "the trace", &traces, got)
}
