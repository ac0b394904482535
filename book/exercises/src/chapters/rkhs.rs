//! Chapter 2: the coefficients are chosen first, and the heights and the norm come from the kernel.

use crate::case::Case;
use crate::compare::agree;
use crate::search::{Check, Exercise, property};
use crate::{Matrix, Vector};

pub(crate) type Coefficients = fn(&Vector, &Vector) -> Vector;
pub(crate) type Norm = fn(&Vector, &Vector) -> f64;

pub fn exercise(coefficients: Coefficients, norm: Norm) -> Exercise {
    let checks = [
        Check {
            title: "coefficients: rebuild the broken line",
            hints: &[
                "Sketch φ(xᵢ). Where does it bend, and by how much?",
                "It has slope 1 before xᵢ and slope 0 after it. By how much does the slope of f change at xᵢ?",
                "αᵢ is the slope before xᵢ minus the slope after it. The line starts at the origin, and ends flat.",
            ],
            needs: &[],
            points: 1..=5,
            property: property(move |case| {
                let (x, heights, alpha) = broken_line(case);
                agree("α", &alpha, &coefficients(&x, &heights))
            }),
        },
        Check {
            title: "norm: agrees with √(αᵀKα)",
            hints: &[
                "In this space, the norm is an integral. Of what?",
                "Integrate the squared slope, one piece at a time, and take the root.\n\
                 The pieces have different widths, and the first starts at 0.",
            ],
            needs: &[],
            points: 1..=5,
            property: property(move |case| {
                let (x, heights, alpha) = broken_line(case);
                agree("‖f‖", &alpha.dot(&heights).sqrt(), &norm(&x, &heights))
            }),
        },
    ];
    Exercise::new("rkhs", checks, move || {
        crate::experiments::rkhs::run(coefficients, norm)
    })
}

/// The corners x, the heights Kα, and α.
fn broken_line(case: &mut Case) -> (Vector, Vector, Vector) {
    let (x, alpha) = (case.increasing(), case.vector(case.n));
    let heights = Matrix::from_fn(case.n, case.n, |i, j| x[i].min(x[j])) * &alpha;
    case.given("x", &x);
    case.given("heights", &heights);
    (x, heights, alpha)
}
