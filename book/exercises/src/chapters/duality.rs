//! Chapter 10: the faults are chosen first, and a problem is built that has exactly those.

use crate::case::Case;
use crate::compare::{Outcome, require};
use crate::search::{Check, Exercise, property};
use crate::{Matrix, Vector};

/// Minimise ½‖w − t‖² subject to Aw ≤ u and Σⱼ wⱼ = `total`.
pub struct Problem {
    pub t: Vector,
    pub a: Matrix,
    pub u: Vector,
    pub total: f64,
}

/// Which of the KKT conditions hold.
pub struct Kkt {
    pub primal_feasibility: bool,
    pub dual_feasibility: bool,
    pub complementary_slackness: bool,
    pub stationarity: bool,
}

pub(crate) type Checker = fn(&Problem, &Vector, &Vector, f64) -> Kkt;

pub fn exercise(check: Checker) -> Exercise {
    let checks = [
        Check {
            title: "check: on whole numbers",
            hints: &[
                "Write down the Lagrangian first. Which of the conditions mention h, and which τ?",
                "An equality can be broken on either side, and τ may have either sign.\n\
                 Each product αᵢgᵢ must vanish by itself.",
                "The gradient of the Lagrangian is w − t + Aᵀα, with τ added to every entry.",
            ],
            needs: &[],
            points: 1..=4,
            property: property(move |case| compare(case, check, 1.0)),
        },
        Check {
            title: "check: on numbers that rounding has disturbed",
            hints: &[
                "Is 0.1 + 0.2 equal to 0.3 in floating point?",
                "Compare nothing with 0 exactly. Count anything within 1e-9 of zero as zero.",
            ],
            needs: &["check"],
            points: 1..=4,
            property: property(move |case| compare(case, check, 0.1)),
        },
    ];
    Exercise::new("duality", checks, move || {
        crate::experiments::duality::run(check)
    })
}

fn compare(case: &mut Case, check: Checker, unit: f64) -> Outcome {
    let (n, d) = (case.n, case.d);
    let (a, w, tau) = (case.features(), case.vector(d) * unit, case.number() * unit);
    let g = case.vector_of(n, &[0.0, 0.0, -1.0, -1.0, 1.0]);
    let alpha = case.vector_of(n, &[0.0, 0.0, 1.0, 1.0, -1.0]);
    let h = case.one_of(&[0.0, 0.0, 0.0, 1.0, -1.0]);
    let gradient = case.vector_of(d, &[0.0, 0.0, 0.0, 0.0, 1.0, -1.0]);
    let expected = Kkt {
        primal_feasibility: g.max() <= 0.0 && h == 0.0,
        dual_feasibility: alpha.min() >= 0.0,
        complementary_slackness: (0..n).all(|i| alpha[i] == 0.0 || g[i] == 0.0),
        stationarity: gradient.amax() == 0.0,
    };
    let alpha = alpha * unit;
    // Rounding to decimals gives the data that a person would have typed.
    let typed = |x: f64| (x * 10.0).round() / 10.0;
    let problem = Problem {
        t: (&w + a.tr_mul(&alpha) - gradient)
            .add_scalar(tau)
            .map(typed),
        u: (&a * &w - g).map(typed),
        total: typed(w.sum() - h),
        a,
    };
    case.given("problem.t", &problem.t);
    case.given("problem.a", &problem.a);
    case.given("problem.u", &problem.u);
    case.given("problem.total", problem.total);
    case.given("w", &w);
    case.given("alpha", &alpha);
    case.given("tau", tau);
    let got = check(&problem, &w, &alpha, tau);
    for ((name, expected), (_, got)) in expected.named().into_iter().zip(got.named()) {
        require(expected == got, name, expected.to_string(), got.to_string())?;
    }
    Ok(())
}

impl Kkt {
    pub(crate) fn named(&self) -> [(&'static str, bool); 4] {
        [
            ("primal feasibility", self.primal_feasibility),
            ("dual feasibility", self.dual_feasibility),
            ("complementary slackness", self.complementary_slackness),
            ("stationarity", self.stationarity),
        ]
    }
}
