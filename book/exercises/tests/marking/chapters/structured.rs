use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::structured;
use mercer_exercises::{self as marker, Fault};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use marker::structured::exercise;
    use structured::kernel;
    passes(exercise(kernel));
    let stops_early = exercise(|x, z, s, r| kernel(&x[..x.len() - 1], z, s, r));
    rejects("every pair", stops_early);
    let equal_lengths = exercise(|x, z, s, r| kernel(x, &z[..z.len().min(x.len())], s, r));
    rejects("every pair", equal_lengths);
    rejects("discounts", exercise(|x, z, s, _| kernel(x, z, s, 1.0)));
    let nothing_at_zero = exercise(|x, z, s, r| if r == 0.0 { 0.0 } else { kernel(x, z, s, r) });
    rejects("discounts", nothing_at_zero);

    let unguarded = exercise(|x, z, s, r| {
        let last_start = z.len() - s;
        kernel(x, &z[..last_start + s], s, r)
    });
    let report = unguarded.report();
    let is_caught = matches!(report.fault(), Some((check, Fault::Panicked { .. })) if check.contains("shorter"));
    assert!(is_caught, "{report}");
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let right = findings(
        marker::structured::exercise(structured::kernel),
        "with the sites",
    );
    let (lined_up, moved) = (&right[0], &right[1]);
    assert!(lined_up[0] > lined_up[5] + 20.0, "{right:?}");
    assert!(moved[2] > moved[0] && moved[0] > moved[5], "{right:?}");
}
