use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::embedding;
use mercer_exercises::{self as marker, Matrix};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use embedding::{herd, squared_mmd};
    use marker::embedding::exercise;
    passes(exercise(squared_mmd, herd));
    let no_repeats = |k: &Matrix, chosen: &[usize]| {
        let mut chosen = chosen.to_vec();
        chosen.dedup();
        squared_mmd(k, &chosen)
    };
    rejects("squared_mmd", exercise(no_repeats, herd));
    rejects("herd", exercise(squared_mmd, |k, m| vec![herd(k, 1)[0]; m]));
    rejects("herd", exercise(squared_mmd, |k, m| herd(k, m - 1)));
    let witness_alone = exercise(squared_mmd, |k, m| {
        let mut chosen = herd(k, m);
        chosen[0] = k.column_mean().imax();
        chosen
    });
    rejects("herd", witness_alone);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let exercise = marker::embedding::exercise(embedding::squared_mmd, embedding::herd);
    let distances = findings(exercise, " by ");
    assert!(5.0 * distances[0][0] < distances[1][0], "{distances:?}");
}
