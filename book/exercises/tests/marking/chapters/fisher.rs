use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::fisher;
use mercer_exercises::{self as marker, Matrix, Vector};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use fisher::{matrices, top_eigenpair};
    use marker::fisher::exercise;
    passes(exercise(matrices, top_eigenpair));
    let penalises_coefficients = |k: &Matrix, y: &Vector, lambda| {
        let (a, b) = matrices(k, y, 0.0);
        (a, b + lambda * Matrix::identity(y.len(), y.len()))
    };
    rejects("matrices", exercise(penalises_coefficients, top_eigenpair));
    let one_against_the_rest = |k: &Matrix, y: &Vector, lambda| {
        let two_classes = y.map(|label| f64::from(label == y[0]));
        (
            matrices(k, &two_classes, lambda).0,
            matrices(k, y, lambda).1,
        )
    };
    rejects("matrices", exercise(one_against_the_rest, top_eigenpair));
    let as_if_rank_one = exercise(matrices, |a, b| {
        let column = a.column(a.diagonal().imax()) / a.diagonal().max().sqrt();
        top_eigenpair(&(&column * column.transpose()), b)
    });
    rejects("invertible", as_if_rank_one);
    let unit_length = exercise(matrices, |a, b| {
        let (rho, alpha) = top_eigenpair(a, b);
        (rho, alpha.normalize())
    });
    rejects("invertible", unit_length);
    let patched = exercise(matrices, |a, b| match b.clone().cholesky() {
        Some(_) => top_eigenpair(a, b),
        None => top_eigenpair(a, &(b + 1e-3 * Matrix::identity(b.nrows(), b.nrows()))),
    });
    rejects("singular", patched);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let fits = findings(
        marker::fisher::exercise(fisher::matrices, fisher::top_eigenpair),
        "gives",
    );
    assert!(fits[0][2] > 240.0 && fits[1][2] < fits[0][2], "{fits:?}");
}
