use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::components;
use mercer_exercises::{self as marker};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use components::squared_distances;
    use marker::components::exercise;
    passes(exercise(squared_distances));
    let not_squared =
        exercise(|k, cross, own, r| squared_distances(k, cross, own, r).map(f64::sqrt));
    rejects("the mean", not_squared);
    let from_the_origin = exercise(|_, _, own, _| own.clone());
    rejects("the mean", from_the_origin);
    let one_short =
        exercise(|k, cross, own, r| squared_distances(k, cross, own, r.saturating_sub(1)));
    rejects("the plane", one_short);
    let only_the_first = exercise(|k, cross, own, r| squared_distances(k, cross, own, r.min(1)));
    rejects("the plane", only_the_first);
    let column_not_centred = exercise(|k, cross, own, r| {
        // Adding K1/n undoes the centring of the column. The rest keeps the distance from the mean.
        let means = k.column_mean();
        let moved = cross.map_with_location(|i, _, entry| entry + means[i] - k.mean());
        squared_distances(k, &moved, own, r)
    });
    rejects("the plane", column_not_centred);
    let the_part_kept = exercise(|k, cross, own, r| {
        let left = |r| squared_distances(k, cross, own, r);
        if r == 0 { left(0) } else { left(0) - left(r) }
    });
    rejects("the plane", the_part_kept);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let exercise = marker::components::exercise(components::squared_distances);
    let mistakes = findings(exercise, "components");
    assert!(2.0 * mistakes[2][0] < mistakes[0][0], "{mistakes:?}");
}
