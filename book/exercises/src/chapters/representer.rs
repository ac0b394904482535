//! Chapter 5: the same objective is minimised over the whole feature space, with no expansion.

use crate::case::Case;
use crate::compare::{Outcome, same_function};
use crate::search::{Check, Exercise, property};
use crate::{Matrix, Vector};

/// The derivative of a loss with respect to the value f(x), called as `slope(y, value)`.
pub type Slope = fn(f64, f64) -> f64;
pub(crate) type Fit = fn(&Matrix, &Vector, Slope, f64) -> Vector;

const SQUARED: Slope = |y, value| 2.0 * (value - y);
const LOGISTIC: Slope = |y, value| -y / (1.0 + (y * value).exp());
const ABSOLUTE: Slope = |y, value| (value - y) / (value - y).hypot(1.0);

pub fn exercise(fit: Fit) -> Exercise {
    let check = |title, formula, slope: Slope, hints| Check {
        title,
        hints,
        needs: &["fit"],
        points: 1..=3,
        property: property(move |case| compare(case, fit, formula, slope)),
    };
    let checks = [
        check(
            "fit: the squared loss",
            "2(value − y)",
            SQUARED,
            &[
                "Write each f(xᵢ) as ⟨f, φ(xᵢ)⟩, and use the chain rule. What is the gradient of ‖f‖²?",
                "This is the gradient in H, and not in α, so no K multiplies it.",
                "Its coefficients are slope(yᵢ, [Kα]ᵢ) + 2λαᵢ. Step against them,\n\
                 and go on until every one is below 1e-11 in absolute value.",
            ],
        ),
        check(
            "fit: the logistic loss",
            "−y / (1 + exp(y value))",
            LOGISTIC,
            &[
                "Does any line of yours hold only for the squared loss?",
                "Nothing but `slope(y, value)` may depend on the loss. The target comes first.",
            ],
        ),
        check(
            "fit: a smoothed absolute loss",
            "(value − y) / √(1 + (value − y)²)",
            ABSOLUTE,
            &[
                "What changes when α does?",
                "The slopes do, so compute them afresh in every round.",
            ],
        ),
    ];
    let losses = [
        ("squared", SQUARED),
        ("logistic", LOGISTIC),
        ("smoothed absolute", ABSOLUTE),
    ];
    Exercise::new("representer", checks, move || {
        crate::experiments::representer::run(fit, losses)
    })
}

fn compare(case: &mut Case, fit: Fit, formula: &str, slope: Slope) -> Outcome {
    let (features, y) = (case.features(), case.vector(case.n));
    let lambda = case.one_of(&[1.0, 2.0, 4.0]);
    let gram = case.gram(&features);
    case.given("y", &y);
    case.given("slope(y, value)", formula);
    case.given("lambda", lambda);
    let w = minimise(&features, &y, slope, lambda);
    same_function("α", &features, &w, &fit(&gram, &y, slope, lambda))
}

/// Newton's method on w, with 2 for the losses' second derivatives. None is larger, so every step
/// goes downhill.
fn minimise(features: &Matrix, y: &Vector, slope: Slope, lambda: f64) -> Vector {
    let d = features.ncols();
    let hessian = 2.0 * (features.tr_mul(features) + lambda * Matrix::identity(d, d));
    let inverse = hessian.try_inverse().unwrap();
    let mut w = Vector::zeros(d);
    loop {
        let gradient = features.tr_mul(&y.zip_map(&(features * &w), slope)) + 2.0 * lambda * &w;
        if gradient.amax() < 1e-11 {
            return w;
        }
        w -= &inverse * gradient;
    }
}
