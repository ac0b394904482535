use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::representer;
use mercer_exercises::{self as marker, Matrix};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use marker::representer::exercise;
    use representer::fit;
    passes(exercise(fit));
    rejects(
        "squared",
        exercise(|k, y, slope, lambda| fit(k, y, slope, lambda / 2.0)),
    );
    let always_ridge = exercise(|k, y, _, lambda| {
        let shifted = k + lambda * Matrix::identity(y.len(), y.len());
        shifted.cholesky().unwrap().solve(y)
    });
    rejects("logistic", always_ridge);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let right = findings(
        marker::representer::exercise(representer::fit),
        "test points",
    );
    assert!(
        right.len() == 3 && right.iter().all(|line| line[0] > 215.0),
        "{right:?}"
    );
}
