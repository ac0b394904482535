use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::ridge;
use mercer_exercises::{self as marker, Matrix};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use marker::ridge::exercise;
    use ridge::woodbury;
    passes(exercise(woodbury));
    let no_k_m = exercise(|k_m, k_nm, y, lambdas| {
        woodbury(
            &Matrix::identity(k_m.nrows(), k_m.nrows()),
            k_nm,
            y,
            lambdas,
        )
    });
    rejects("one λ", no_k_m);
    let undivided = exercise(|k_m, k_nm, y, lambdas| {
        let (_, beta) = woodbury(k_m, k_nm, y, lambdas);
        (y - k_nm * &beta, beta)
    });
    rejects("one λ", undivided);
    let one_lambda =
        exercise(|k_m, k_nm, y, lambdas| woodbury(k_m, k_nm, y, &lambdas.map(|_| lambdas[0])));
    rejects("each point", one_lambda);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let errors = findings(marker::ridge::exercise(ridge::woodbury), "ppm with");
    assert!(errors[0][0] > 10.0 && errors[1][0] < 1.0, "{errors:?}");
}
