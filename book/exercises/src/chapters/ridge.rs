//! Chapter 6: α is chosen first and y = (K̃ + D)α is made from it, so nothing need be solved.

use crate::case::Case;
use crate::compare::{Outcome, agree};
use crate::search::{Check, Exercise, property};
use crate::{Matrix, Vector};

/// Far too many for an n × n system to be solved while the marker waits.
const MANY: usize = 3000;

pub(crate) type Woodbury = fn(&Matrix, &Matrix, &Vector, &Vector) -> (Vector, Vector);

pub fn exercise(woodbury: Woodbury) -> Exercise {
    let checks = [
        Check {
            title: "woodbury: with one λ for all points",
            hints: &[
                "Match the system with Woodbury's identity. What are U and W?",
                "U = K_nm and W = K_m⁻¹, so that K_m, and not I, is added in E.",
                "Find β first. Then Dα is the vector of residuals: y minus the predictions K_nm β.",
            ],
            needs: &[],
            points: 1..=4,
            property: property(move |case| {
                let lambdas = Vector::repeat(case.n, case.positive());
                compare(case, &lambdas, woodbury)
            }),
        },
        Check {
            title: "woodbury: with a λ for each point",
            hints: &[
                "Where did λ come from in the small system? Go back to the identity, with D in place of λI.",
                "D⁻¹ divides row i by λᵢ. It stands between K_mn and K_nm, and between K_mn and y.",
            ],
            needs: &["woodbury"],
            points: 2..=5,
            property: property(move |case| with_many_lambdas(case, woodbury)),
        },
        Check {
            title: "woodbury: on 3000 points",
            hints: &[
                "Which of your matrices grow with n²?",
                "Form no n × n matrix, not even D. Every matrix you need is n × m or m × m.",
            ],
            needs: &["woodbury"],
            points: MANY..=MANY,
            property: property(move |case| with_many_lambdas(case, woodbury)),
        },
    ];
    Exercise::new("ridge", checks, move || {
        crate::experiments::ridge::run(woodbury)
    })
}

fn with_many_lambdas(case: &mut Case, woodbury: Woodbury) -> Outcome {
    let lambdas = Vector::from_fn(case.n, |_, _| case.positive());
    compare(case, &lambdas, woodbury)
}

fn compare(case: &mut Case, lambdas: &Vector, woodbury: Woodbury) -> Outcome {
    // Only the projections of the points matter, so they are given d features, like the landmarks.
    let (landmarks, features) = (case.independent_features(case.d), case.features());
    let mut alpha = case.vector(case.n);
    if case.n == MANY {
        // Keep y small, or rounding in y − K_nm β would grow with n².
        alpha /= MANY as f64;
    }
    let w = features.tr_mul(&alpha);
    let y = &features * &w + lambdas.component_mul(&alpha);
    let (k_m, k_nm) = (
        &landmarks * landmarks.transpose(),
        features * landmarks.transpose(),
    );
    case.given("k_m", &k_m);
    case.given("k_nm", &k_nm);
    case.given("y", &y);
    case.given("lambdas", lambdas);
    let (got_alpha, got_beta) = woodbury(&k_m, &k_nm, &y, lambdas);
    agree("α", &alpha, &got_alpha)?;
    agree(
        "β",
        &landmarks.tr_solve_lower_triangular(&w).unwrap(),
        &got_beta,
    )
}
