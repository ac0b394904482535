//! Chapter 1: features are multiplied out, and a counterexample's quadratic form is added up.

use crate::case::Case;
use crate::compare::{Outcome, TOLERANCE, agree, require};
use crate::search::{Check, Exercise, property};
use crate::show::Show;
use crate::{Matrix, Vector};

pub(crate) type Candidate = fn(f64, f64) -> f64;

/// Whether a function on the real line is a kernel, with the evidence.
pub enum Verdict {
    /// It is: k(x, z) is the dot product of these features at x and at z.
    Features(fn(f64) -> Vec<f64>),
    /// It is not: the Gram matrix K of `points` has cᵀKc < 0.
    Counterexample { points: Vec<f64>, c: Vec<f64> },
}

pub(crate) const CANDIDATES: [(&str, Candidate, &[&str]); 6] = [
    (
        "a: (1 + xz)³",
        |x, z| (1.0 + x * z).powi(3),
        &[
            "Multiply out.",
            "A term 3xz needs the same factor on x as on z.",
        ],
    ),
    (
        "b: (x + z)²",
        |x, z| (x + z).powi(2),
        &[
            "What is k(0, 0)?",
            "Can a point whose features all vanish have k(0, z) ≠ 0?",
        ],
    ),
    (
        "c: 1 + xz exp(x + z)",
        |x, z| 1.0 + x * z * (x + z).exp(),
        &[
            "Take one term at a time.",
            "Write each as f(x) f(z). A sum puts features side by side.",
        ],
    ),
    (
        "d: 1 − xz + x²z²",
        |x, z| 1.0 - x * z + (x * z).powi(2),
        &[
            "Which of the three terms are kernels?",
            "Look for points and a vector c that the first and last terms cannot see.",
        ],
    ),
    (
        "e: cos²(x − z)",
        |x, z| (x - z).cos().powi(2),
        &[
            "Is cos(x − z) a kernel?",
            "Expand cos(x − z), and then square it.",
        ],
    ),
    (
        "f: max(0, 1 − (x − z)²)",
        |x, z| (1.0 - (x - z).powi(2)).max(0.0),
        &[
            "No two points will settle it.",
            "Try three, evenly spaced, with alternating signs in c.",
        ],
    ),
];

pub fn exercise(answers: [fn() -> Verdict; 6]) -> Exercise {
    let checks = CANDIDATES
        .into_iter()
        .zip(answers)
        .map(|((title, k, hints), answer)| Check {
            title,
            hints,
            needs: &[],
            points: 1..=3,
            property: property(move |case| match answer() {
                Verdict::Features(features) => multiply_out(case, k, features),
                Verdict::Counterexample { points, c } => add_up(case, k, points.into(), c.into()),
            }),
        });
    Exercise::new("kernel", checks.collect::<Vec<_>>(), move || {
        crate::experiments::kernel::run(answers)
    })
}

fn multiply_out(case: &mut Case, k: Candidate, features: fn(f64) -> Vec<f64>) -> Outcome {
    // Whole numbers come first, and then halves, thirds and finer fractions.
    let parts = (case.n * case.d) as f64;
    let mut point = || case.number() + case.number() / parts;
    let (x, z) = (point(), point());
    case.given("x", x);
    case.given("z", z);
    let (at_x, at_z) = (Vector::from(features(x)), Vector::from(features(z)));
    let both = format!("{} and {}", at_x.show(), at_z.show());
    require(
        at_x.len() == at_z.len(),
        "your features",
        "equally many at x and z",
        &both,
    )?;
    agree(
        &format!("the dot product of your features {both}"),
        &k(x, z),
        &at_x.dot(&at_z),
    )
}

fn add_up(case: &Case, k: Candidate, points: Vector, c: Vector) -> Outcome {
    let n = points.len();
    // Far out, rounding in k itself could pass for a counterexample.
    let is_near = points.iter().all(|x| x.abs() <= 100.0);
    require(is_near, "your points", "numbers from -100 to 100", &points)?;
    require(
        c.len() == n,
        "your c",
        format!("one entry for each point, so {n}"),
        &c,
    )?;
    let gram = Matrix::from_fn(n, n, |i, j| k(points[i], points[j]));
    case.given("points", &points);
    case.given("K", &gram);
    case.given("c", &c);
    let form = c.dot(&(&gram * &c));
    let size = c.abs().dot(&(gram.abs() * c.abs()));
    let is_negative = form < -(TOLERANCE * size).max(f64::MIN_POSITIVE);
    require(
        is_negative,
        "cᵀKc",
        "a number below zero by more than rounding",
        form,
    )
}
