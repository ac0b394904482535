//! Chapter 3: in explicit features the scatter operator is the d × d matrix ZᵀZ.

use crate::case::Case;
use crate::compare::agree;
use crate::search::{Check, Exercise, property};
use crate::{Matrix, Vector};

type ImageNorm = fn(&Matrix, &Vector) -> f64;
type Novelty = fn(&Matrix, &Vector, f64, f64) -> f64;

pub fn exercise(squared_image: ImageNorm, novelty: Novelty) -> Exercise {
    let checks = [
        Check {
            title: "squared_image: agrees with explicit features",
            hint: "Φᵀφ(z) is `column`, so ΦΦᵀφ(z) is an expansion with those coefficients.",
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
            hint: "Move one factor across the inner product, which leaves the inverse of ΦΦᵀ + λI.\n\
                   The part of φ(z) outside the span counts too, and only k(z, z) knows of it.",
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
    Exercise::new("operator", checks)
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
