use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::schoenberg;
use mercer_exercises::{self as marker};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use marker::schoenberg::exercise;
    use schoenberg::{gram, least_shift};
    passes(exercise(gram, least_shift));
    rejects(
        "gram",
        exercise(|table, base| 2.0 * gram(table, base), least_shift),
    );
    rejects("gram", exercise(|table, _| gram(table, 0), least_shift));
    let squared_again = exercise(|table, base| gram(&table.map(|d| d * d), base), least_shift);
    rejects("gram", squared_again);
    rejects(
        "least_shift",
        exercise(gram, |table| least_shift(table) / 2.0),
    );
    let uncentred = exercise(gram, |table| table.symmetric_eigenvalues().max());
    rejects("least_shift", uncentred);
    let about_a_base = exercise(gram, |table| {
        -2.0 * gram(table, 0).symmetric_eigenvalues().min()
    });
    rejects("least_shift", about_a_base);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let exercise = || marker::schoenberg::exercise(schoenberg::gram, schoenberg::least_shift);
    let shifts = findings(exercise(), "] for the");
    let are_needed = Vec::from_iter(shifts.concat().iter().map(|&shift| shift > 0.0));
    assert_eq!(are_needed, [false, false, true, false, true, true]);
    let negative = findings(exercise(), "negative eigenvalues");
    assert!(
        negative[0][0] > 0.0 && negative[1][0] == 0.0,
        "{negative:?}"
    );
}
