//! Chapter 4: projection on landmarks, and the Nyström approximation.
//!
//! The crate sees only the kernel ⟨x, z⟩². The second route writes its features out.

mod approximation;
mod inputs;
mod projection;
mod reference;

use crate::support::span::Span;
use crate::support::*;
use mercer::nystrom::Nystrom;
use mercer::{Points, RkhsFunction};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

/// Landmarks, and two functions. The centres of `f` also serve as the data.
#[derive(Debug, Clone)]
struct Case {
    landmarks: Points,
    f: RkhsFunction,
    g: RkhsFunction,
}

fn expansion(centres: Points, coefficients: DVector<f64>) -> RkhsFunction {
    RkhsFunction::new(quadratic::kernel(), centres, coefficients).unwrap()
}

fn case() -> impl Strategy<Value = Case> {
    let dimension = prop_oneof![1 => 1..=2usize, 3 => 3..=4usize];
    (1..=6usize, 1..=8usize, dimension).prop_flat_map(|(m, n, d)| {
        let function = || (points(n, d), vector(n)).prop_map(|(x, alpha)| expansion(x, alpha));
        (points(m, d), function(), function()).prop_map(|(landmarks, f, g)| Case {
            landmarks,
            f,
            g,
        })
    })
}

impl Case {
    /// Two landmarks in the plane, whose features are neither orthogonal nor all of the space.
    fn fixed() -> Self {
        let rows = |rows: [[f64; 2]; 2]| Points::from_rows(rows).unwrap();
        Self {
            landmarks: rows([[1.0, 0.0], [1.0, 1.0]]),
            f: expansion(rows([[0.0, 1.0], [2.0, 1.0]]), dvector![1.0, 0.5]),
            g: expansion(rows([[1.0, -1.0], [1.0, 2.0]]), dvector![-1.0, 1.0]),
        }
    }

    fn points(&self) -> &Points {
        self.f.centres()
    }

    fn nystrom(&self) -> Nystrom {
        Nystrom::new(quadratic::kernel(), &self.landmarks).unwrap()
    }

    fn span(&self) -> Span {
        Span::new(&quadratic::phi(&self.landmarks))
    }

    /// Solving with Kₘ magnifies the roundings in its entries by its condition number.
    fn tolerance(&self, scale: f64) -> f64 {
        rounding(64, self.span().condition * scale)
    }
}

#[test]
fn cases_reach_every_kind_of_span_and_are_mostly_sharp() {
    let mut runner = TestRunner::deterministic();
    let cases: Vec<Case> = (0..400)
        .map(|_| case().new_tree(&mut runner).unwrap().current())
        .collect();
    let count = |holds: fn(&Case) -> bool| cases.iter().filter(|case| holds(case)).count();
    assert!(count(|case| case.span().dimension() < case.landmarks.len()) > 80);
    assert!(count(|case| case.span().dimension() == case.landmarks.len()) > 80);
    assert!(count(|case| case.span().basis.is_square()) > 20);
    assert!(count(|case| case.points().len() == 1) > 20);
    assert!(count(|case| case.tolerance(1.0) < 1e-8) > 380);
    // The greedy rule stops early if the features are dependent, and otherwise has choices to make.
    let rank = |case: &Case| Span::new(&quadratic::phi(case.points())).dimension();
    let stops_early = cases.iter().filter(|case| rank(case) < case.points().len());
    assert!((80..320).contains(&stops_early.count()));
}
