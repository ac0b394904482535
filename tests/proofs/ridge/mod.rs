//! Chapter 6: kernel ridge regression.
//!
//! The crate sees only the kernel ⟨x, z⟩². The second route writes its features out, and solves an
//! ordinary least-squares problem in them by QR.

mod by_hand;
mod exact;
mod inputs;
mod landmarks;
mod reference;
mod unscaled;

use crate::support::span::Span;
use crate::support::*;
use mercer::Points;
use mercer::ridge::Ridge;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

#[derive(Debug, Clone)]
struct Case {
    points: Points,
    y: DVector<f64>,
    lambda: f64,
    /// More points, to serve as landmarks or as the centres of a trial function.
    others: Points,
}

/// At least `fewest` points, often more than there are features and often fewer.
fn case(fewest: usize) -> impl Strategy<Value = Case> {
    (fewest..=8, 1..=4usize, 1..=4usize).prop_flat_map(|(n, m, d)| {
        let parts = (points(n, d), vector(n), scale(1e-2..=1e2), points(m, d));
        parts.prop_map(|(points, y, lambda, others)| Case {
            points,
            y,
            lambda,
            others,
        })
    })
}

/// The w and b that minimise ‖y − Φᵀw − b𝟏‖² + λ‖w‖². The penalty is √λ I under the rows of data.
fn least_squares(
    phi: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    has_bias: bool,
) -> (DVector<f64>, f64) {
    let (features, n) = phi.shape();
    let mut design = DMatrix::zeros(n + features, features + 1);
    design.view_mut((0, 0), (n, features)).tr_copy_from(phi);
    design.rows_mut(n, features).fill_diagonal(lambda.sqrt());
    design.view_mut((0, features), (n, 1)).fill(1.0);
    let qr = design.columns(0, features + usize::from(has_bias)).qr();
    let right = qr.q().rows(0, n).tr_mul(y);
    let solution = qr.r().solve_upper_triangular(&right).unwrap();
    let bias = if has_bias { solution[features] } else { 0.0 };
    (solution.rows(0, features).into(), bias)
}

impl Case {
    fn fixed() -> Self {
        Self {
            points: Points::from_rows([[1.0, 0.0], [0.0, 1.0], [1.0, -1.0]]).unwrap(),
            y: dvector![1.0, 2.0, 4.0],
            lambda: 0.5,
            others: Points::from_rows([[1.0, 1.0], [2.0, 0.0]]).unwrap(),
        }
    }

    fn phi(&self) -> DMatrix<f64> {
        quadratic::phi(&self.points)
    }

    fn ridge(&self, has_bias: bool) -> Ridge {
        Ridge::with_lambda(quadratic::kernel(), self.lambda).bias(has_bias)
    }

    fn span(&self) -> Span {
        Span::new(&quadratic::phi(&self.others))
    }

    /// A bound on the condition number κ of K + λI.
    fn condition(&self) -> f64 {
        1.0 + self.phi().norm_squared() / self.lambda
    }

    /// The error allowed in the residuals λα, which are at most ‖y‖: roundings, magnified by κ.
    fn residual_error(&self) -> f64 {
        rounding(64, self.condition() * self.y.norm())
    }

    /// The error allowed in f = Φα. Φ(K + λI)⁻¹ has a norm below 1/√λ.
    fn function_error(&self) -> f64 {
        self.residual_error() / self.lambda.sqrt()
    }

    /// The error allowed in a prediction, or in b. Each φ(xᵢ) is shorter than √(κλ).
    fn value_error(&self) -> f64 {
        self.residual_error() * self.condition().sqrt()
    }
}

#[test]
fn cases_reach_singular_matrices_and_are_mostly_sharp() {
    let mut runner = TestRunner::deterministic();
    let cases: Vec<Case> = (0..400)
        .map(|_| case(1).new_tree(&mut runner).unwrap().current())
        .collect();
    let count = |holds: fn(&Case) -> bool| cases.iter().filter(|case| holds(case)).count();
    assert!(count(|case| Span::new(&case.phi()).dimension() < case.y.len()) > 80);
    assert!(count(|case| Span::new(&case.phi()).dimension() < case.phi().nrows()) > 80);
    assert!(count(|case| case.span().dimension() < case.others.len()) > 80);
    assert!(count(|case| case.y.len() == 1) > 20);
    assert!(count(|case| case.value_error() * case.span().condition < 1e-6) > 360);
}
