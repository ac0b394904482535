use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::duality;
use mercer_exercises::{self as marker};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use duality::check;
    use marker::duality::{Kkt, exercise};
    passes(exercise(check));
    rejects(
        "whole",
        exercise(|problem, w, alpha, tau| check(problem, w, alpha, -tau)),
    );
    let summed = exercise(|problem, w, alpha, tau| Kkt {
        complementary_slackness: alpha.dot(&(&problem.a * w - &problem.u)).abs() < 1e-9,
        ..check(problem, w, alpha, tau)
    });
    rejects("whole", summed);
    let one_sided = exercise(|problem, w, alpha, tau| Kkt {
        primal_feasibility: (&problem.a * w - &problem.u)
            .max()
            .max(w.sum() - problem.total)
            < 1e-9,
        ..check(problem, w, alpha, tau)
    });
    rejects("whole", one_sided);
    let exact = exercise(|problem, w, alpha, tau| Kkt {
        stationarity: (w - &problem.t + problem.a.tr_mul(alpha))
            .add_scalar(tau)
            .amax()
            == 0.0,
        ..check(problem, w, alpha, tau)
    });
    rejects("rounding", exact);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let accepted = findings(marker::duality::exercise(duality::check), "with α");
    assert_eq!(accepted, [[0.5, 1.5, 1.0]]);
}
