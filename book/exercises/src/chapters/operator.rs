//! Chapter 3: in explicit features the scatter operator is the d × d matrix ZᵀZ.

use crate::case::Case;
use crate::compare::agree;
use crate::search::{Check, Exercise, property};
use crate::{Matrix, Vector};

pub(crate) type ImageNorm = fn(&Matrix, &Vector) -> f64;
pub(crate) type Novelty = fn(&Matrix, &Vector, f64, f64) -> f64;

pub fn exercise(squared_image: ImageNorm, novelty: Novelty) -> Exercise {
    let checks = [
        Check {
            title: "squared_image: agrees with explicit features",
            hints: &[
                "Work from the right. What is Φᵀφ(z)?",
                "It is `column`, so ΦΦᵀφ(z) is an expansion with those coefficients. What is its norm?",
            ],
            needs: &[],
            points: 1..=4,
            property: property(move |case| {
                let new = NewPoint::new(case);
                let expected = (&new.scatter * &new.z).norm_squared();
                agree(
                    "‖ΦΦᵀφ(z)‖²",
                    &expected,
                    &squared_image(&new.gram, &new.column),
                )
            }),
        },
        Check {
            title: "novelty: agrees with explicit features",
            hints: &[
                "Write the squared norm as an inner product, and move one factor across it.",
                "That leaves the inverse of ΦΦᵀ + λI. The part of φ(z) outside the span counts too,\n\
                 and only k(z, z) knows of it.",
                "(ΦΦᵀ + λI)⁻¹ is (I − Φ(K + λI)⁻¹Φᵀ)/λ. Put φ(z) on both sides.",
            ],
            needs: &[],
            points: 1..=4,
            property: property(move |case| {
                let NewPoint {
                    gram,
                    column,
                    scatter,
                    z,
                } = NewPoint::new(case);
                let (k_zz, lambda) = (z.norm_squared(), case.positive());
                case.given("k_zz", k_zz);
                case.given("lambda", lambda);
                let shifted = scatter + lambda * Matrix::identity(case.d, case.d);
                let expected = z.dot(&shifted.lu().solve(&z).unwrap());
                agree(
                    "the novelty",
                    &expected,
                    &novelty(&gram, &column, k_zz, lambda),
                )
            }),
        },
    ];
    Exercise::new("operator", checks, move || {
        crate::experiments::operator::run(squared_image, novelty)
    })
}

struct NewPoint {
    gram: Matrix,
    column: Vector,
    scatter: Matrix,
    z: Vector,
}

impl NewPoint {
    fn new(case: &mut Case) -> Self {
        let (features, z) = (case.features(), case.vector(case.d));
        let (gram, column) = (case.gram(&features), &features * &z);
        case.given("column", &column);
        let scatter = features.tr_mul(&features);
        Self {
            gram,
            column,
            scatter,
            z,
        }
    }
}
