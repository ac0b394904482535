use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::bounds;
use mercer_exercises::{self as marker};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use bounds::{average, bound};
    use marker::bounds::exercise;
    passes(exercise(average, bound));
    let root_of_the_mean = exercise(|grams| bound(grams, 1), bound);
    rejects("one kernel", root_of_the_mean);
    let undivided = exercise(|grams| average(grams) * grams[0].nrows() as f64, bound);
    rejects("one kernel", undivided);
    let kernel_before_signs = exercise(
        |grams| grams.chunks(1).map(average).fold(0.0, f64::max),
        bound,
    );
    rejects("several", kernel_before_signs);
    let summed_kernel = exercise(|grams| average(&[grams.iter().sum()]), bound);
    rejects("several", summed_kernel);
    rejects("bound", exercise(average, |grams, _| bound(grams, 1)));
    rejects(
        "bound",
        exercise(average, |grams, q| bound(grams, q).powi(2)),
    );
    let equal_traces = exercise(average, |grams, q| {
        bound(&vec![grams[0].clone(); grams.len()], q)
    });
    rejects("bound", equal_traces);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let rows = findings(
        marker::bounds::exercise(bounds::average, bounds::bound),
        "for p",
    );
    let (one, many) = (&rows[0], &rows[5]);
    assert!(one[0] < many[0] && many[0] < 1.5 * one[0], "{rows:?}");
    assert!(many[0] < many[1] && many[1] < 0.5 * many[2], "{rows:?}");
}
