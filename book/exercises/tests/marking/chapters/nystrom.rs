use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::nystrom;
use mercer_exercises::{self as marker, Matrix};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use marker::nystrom::exercise;
    use nystrom::{best_landmark, residual};
    fn unguarded(left: Matrix, &j: &usize) -> Matrix {
        &left - left.column(j) * left.row(j) / left[(j, j)]
    }
    passes(exercise(residual, best_landmark));
    rejects(
        "invertible",
        exercise(|k, chosen| k - residual(k, chosen), best_landmark),
    );
    rejects(
        "singular",
        exercise(
            |k, chosen| chosen.iter().fold(k.clone(), unguarded),
            best_landmark,
        ),
    );
    rejects(
        "best_landmark",
        exercise(residual, |k, chosen| residual(k, chosen).diagonal().imax()),
    );
    rejects(
        "best_landmark",
        exercise(residual, |k, _| best_landmark(k, &[])),
    );
    rejects(
        "best_landmark",
        exercise(residual, |k, chosen| best_landmark(k, chosen) + 1),
    );
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let exercise = marker::nystrom::exercise(nystrom::residual, nystrom::best_landmark);
    let traces = findings(exercise, " by ");
    assert!(traces[1][0] < traces[2][0], "{traces:?}");
}
