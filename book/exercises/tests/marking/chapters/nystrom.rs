use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::nystrom::{best_landmark, spare_landmark};
use mercer_exercises::nystrom::exercise;
use mercer_exercises::{Matrix, Vector};

fn squared_columns(matrix: &Matrix) -> Vector {
    matrix.component_mul(matrix).row_sum_tr()
}

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    passes(exercise(best_landmark, spare_landmark));
    let farthest = |residual: &Matrix| residual.diagonal().imax();
    rejects("no point", exercise(farthest, spare_landmark));
    let undivided = |residual: &Matrix| squared_columns(residual).imax();
    rejects("no point", exercise(undivided, spare_landmark));
    let from_one = |residual: &Matrix| best_landmark(residual) + 1;
    rejects("no point", exercise(from_one, spare_landmark));
    let unguarded = |residual: &Matrix| {
        let gains = squared_columns(residual).component_div(&residual.diagonal());
        gains.imax()
    };
    rejects("some points", exercise(unguarded, spare_landmark));
    let as_if_alone = |k_m: &Matrix, k_nm: &Matrix| {
        let gains = squared_columns(k_nm).component_div(&k_m.diagonal());
        gains.imin()
    };
    rejects("spare_landmark", exercise(best_landmark, as_if_alone));
    let not_normalised = |k_m: &Matrix, k_nm: &Matrix| {
        squared_columns(&(k_nm * k_m.clone().try_inverse().unwrap())).imin()
    };
    rejects("spare_landmark", exercise(best_landmark, not_normalised));
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let traces = findings(exercise(best_landmark, spare_landmark), " by ");
    let (yours, farthest, exchanged) = (traces[1][0], traces[2][0], traces[3][0]);
    assert!(exchanged < yours && yours < farthest, "{traces:?}");
}
