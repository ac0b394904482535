use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::operator;
use mercer_exercises::{self as marker};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use marker::operator::exercise;
    use operator::{novelty, squared_image};
    passes(exercise(squared_image, novelty));
    rejects(
        "squared_image",
        exercise(|_, column| column.norm_squared(), novelty),
    );
    let undivided = exercise(squared_image, |k, c, k_zz, lambda| {
        lambda * novelty(k, c, k_zz, lambda)
    });
    rejects("novelty", undivided);
    let span_only = exercise(squared_image, |k, c, _, lambda| {
        let projected = c.dot(&(k.clone().pseudo_inverse(1e-9).unwrap() * c));
        novelty(k, c, projected, lambda)
    });
    rejects("novelty", span_only);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let exercise = marker::operator::exercise(operator::squared_image, operator::novelty);
    let novelty = findings(exercise, ", ");
    assert!(novelty[1][0] < 1.0 && novelty[2][0] > 9.0, "{novelty:?}");
}
