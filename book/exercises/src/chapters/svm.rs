//! Chapter 11: both objectives are evaluated in explicit features, and differenced for the gradient.

use crate::case::Case;
use crate::compare::{Outcome, TOLERANCE, agree, in_box, require};
use crate::search::{Check, Exercise, property};
use crate::show::Show;
use crate::{Matrix, Vector};

type Step = fn(&Matrix, &Vector, f64, &Vector, f64) -> Vector;
type Gap = fn(&Matrix, &Vector, f64, &Vector) -> f64;
type StepSize = fn(&Matrix, f64) -> f64;
pub(crate) type Solve = fn(&Matrix, &Vector, f64, f64) -> Vector;

pub fn exercise(step: Step, gap: Gap, step_size: StepSize, solve: Solve) -> Exercise {
    let checks = [
        Check {
            title: "step: moves against the gradient and stays in the box",
            hints: &[
                "Differentiate −D with respect to one αᵢ. Can you see a value of f in the result?",
                "Find θ, then the values Kθ of f, then the margins Mᵢ = yᵢ f(xᵢ). Step first, and clip last.",
                "The gradient of −D is M − 1, and the box is [0, 1/n].",
            ],
            needs: &[],
            points: 1..=4,
            property: property(move |case| compare_step(case, step)),
        },
        Check {
            title: "gap: is the primal objective minus the dual",
            hints: &[
                "P and D have a term in common. What is ‖f‖² in terms of θ?",
                "‖f‖² is θᵀKθ, and D is Σᵢ αᵢ − λ‖f‖². The values f(xᵢ) are Kθ.",
                "With the margins Mᵢ = yᵢ f(xᵢ), the gap is the mean of max(0, 1 − Mᵢ), minus Σᵢ αᵢ(1 − Mᵢ).",
            ],
            needs: &[],
            points: 1..=4,
            property: property(move |case| {
                let svm = Svm::new(case);
                let alpha = point_in_box(case);
                agree(
                    "the gap",
                    &svm.gap(&alpha),
                    &gap(&svm.gram, &svm.y, svm.lambda, &alpha),
                )
            }),
        },
        Check {
            title: "step_size: is safe, and not tiny",
            hints: &[
                "You need a number between ‖K‖ and n‖K‖ that is cheap to find.",
                "No eigenvalue is negative. What is their sum?",
            ],
            needs: &[],
            points: 1..=5,
            property: property(move |case| is_safe(case, step_size)),
        },
        Check {
            title: "solve: closes the gap",
            hints: &[
                "You have written all the parts. Which α is sure to be in the box?",
                "Start from α = 0. Stop on the gap, and not after a fixed number of steps.",
            ],
            needs: &["step", "gap", "step_size"],
            points: 1..=5,
            property: property(move |case| closes_gap(case, solve)),
        },
    ];
    Exercise::new("svm", checks, move || crate::experiments::svm::run(solve))
}

fn gram_and_features(case: &mut Case) -> (Matrix, Matrix) {
    // A constant feature keeps ‖K‖ from being zero.
    let features = case.features().insert_column(0, 1.0);
    (case.gram(&features), features)
}

struct Svm {
    features: Matrix,
    gram: Matrix,
    y: Vector,
    lambda: f64,
}

impl Svm {
    fn new(case: &mut Case) -> Self {
        let (gram, features) = gram_and_features(case);
        let y = case.vector_of(case.n, &[1.0, -1.0]);
        let lambda = case.one_of(&[1.0, 0.5, 0.125]);
        case.given("y", &y);
        case.given("lambda", lambda);
        Self {
            features,
            gram,
            y,
            lambda,
        }
    }

    fn weights(&self, alpha: &Vector) -> Vector {
        self.features.tr_mul(&alpha.component_mul(&self.y)) / (2.0 * self.lambda)
    }

    fn dual(&self, alpha: &Vector) -> f64 {
        alpha.sum() - self.lambda * self.weights(alpha).norm_squared()
    }

    fn gap(&self, alpha: &Vector) -> f64 {
        let w = self.weights(alpha);
        let hinges = self
            .y
            .zip_map(&(&self.features * &w), |y, f| (1.0 - y * f).max(0.0));
        hinges.mean() + self.lambda * w.norm_squared() - self.dual(alpha)
    }
}

fn point_in_box(case: &mut Case) -> Vector {
    let alpha = case.vector_of(case.n, &[0.0, 1.0, 0.5]) / case.n as f64;
    case.given("alpha", &alpha);
    alpha
}

fn compare_step(case: &mut Case, step: Step) -> Outcome {
    let (svm, n) = (Svm::new(case), case.n);
    let (alpha, eta) = (point_in_box(case), case.one_of(&[1.0, 0.5, 0.125]));
    case.given("eta", eta);
    let expected = Vector::from_fn(n, |i, _| {
        // A central difference is exact for a quadratic.
        let unit = Vector::from_fn(n, |j, _| f64::from(i == j));
        let rise = (svm.dual(&(&alpha + &unit)) - svm.dual(&(&alpha - &unit))) / 2.0;
        (alpha[i] + eta * rise).clamp(0.0, 1.0 / n as f64)
    });
    agree(
        "the next α",
        &expected,
        &step(&svm.gram, &svm.y, svm.lambda, &alpha, eta),
    )
}

fn is_safe(case: &mut Case, step_size: StepSize) -> Outcome {
    let (gram, lambda) = (gram_and_features(case).0, case.positive());
    case.given("lambda", lambda);
    let limit = 4.0 * lambda / gram.symmetric_eigenvalues().max();
    let least = limit / (2 * case.n) as f64;
    let eta = step_size(&gram, lambda);
    let holds = (least..limit).contains(&(eta * (1.0 + TOLERANCE)));
    let expected = format!("at least {}, and below {}", least.show(), limit.show());
    require(holds, "the step size η", expected, eta)
}

fn closes_gap(case: &mut Case, solve: Solve) -> Outcome {
    let (svm, max_gap) = (Svm::new(case), case.one_of(&[1e-2, 1e-4, 1e-6]));
    case.given("max_gap", max_gap);
    let alpha = solve(&svm.gram, &svm.y, svm.lambda, max_gap);
    in_box("α", case.n, 1.0 / case.n as f64, &alpha)?;
    let (gap, what) = (
        svm.gap(&alpha),
        format!("the gap at your α = {}", alpha.show()),
    );
    require(
        gap <= max_gap + TOLERANCE,
        &what,
        format!("at most {}", max_gap.show()),
        gap,
    )
}
