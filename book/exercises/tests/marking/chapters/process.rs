use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::process;
use mercer_exercises::{self as marker, Matrix};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use marker::process::exercise;
    use process::{choose, posterior};
    passes(exercise(posterior, choose));
    let squared_again = exercise(
        |k, cross, prior, noise| posterior(k, cross, prior, noise * noise),
        choose,
    );
    rejects("posterior", squared_again);
    let of_new_measurements = |k: &Matrix, cross: &Matrix, prior: &Matrix, noise| {
        posterior(k, cross, prior, noise) + noise * Matrix::identity(prior.nrows(), prior.ncols())
    };
    rejects("posterior", exercise(of_new_measurements, choose));
    let noiseless = exercise(posterior, |covariance, _, count| {
        choose(covariance, 1e-6, count)
    });
    rejects("choose", noiseless);
    let never_updated = exercise(posterior, |covariance, _, count| {
        vec![covariance.diagonal().imax(); count]
    });
    rejects("choose", never_updated);
    let uncorrelated = exercise(posterior, |covariance, noise, count| {
        choose(&Matrix::from_diagonal(&covariance.diagonal()), noise, count)
    });
    rejects("choose", uncorrelated);
}

#[test]
fn accepts_either_side_of_a_tie() {
    use process::{choose, posterior};
    passes(marker::process::exercise(
        posterior,
        |covariance, noise, count| {
            let m = covariance.nrows();
            let reversed = Matrix::from_fn(m, m, |i, j| covariance[(m - 1 - i, m - 1 - j)]);
            choose(&reversed, noise, count)
                .iter()
                .map(|j| m - 1 - j)
                .collect()
        },
    ));
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let exercise = marker::process::exercise(process::posterior, process::choose);
    let deviations = findings(exercise, "kg after");
    assert!(deviations[0][0] < 0.7 * deviations[1][0], "{deviations:?}");
}
