use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::rkhs;
use mercer_exercises::{self as marker, Vector};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use marker::rkhs::exercise;
    use rkhs::{coefficients, norm};
    fn evenly(x: &Vector) -> Vector {
        Vector::from_fn(x.len(), |i, _| i as f64 + 1.0)
    }
    passes(exercise(coefficients, norm));
    rejects("coefficients", exercise(|_, heights| heights.clone(), norm));
    rejects(
        "coefficients",
        exercise(|x, heights| coefficients(&evenly(x), heights), norm),
    );
    rejects(
        "norm",
        exercise(coefficients, |x, heights| norm(x, heights).powi(2)),
    );
    rejects(
        "norm",
        exercise(coefficients, |x, heights| coefficients(x, heights).norm()),
    );
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let norms = findings(
        marker::rkhs::exercise(rkhs::coefficients, rkhs::norm),
        "has the norm",
    );
    assert!(norms[0][0] > 5.0 * norms[1][0], "{norms:?}");
}
