use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::fourier;
use mercer_exercises::{self as marker};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use fourier::{frequency, kappa};
    use marker::fourier::exercise;
    passes(exercise(kappa, frequency));
    let with_a_sign = exercise(kappa, |w, mu, v, u, eta| {
        (u - 0.5).signum() * frequency(w, mu, v, (2.0 * u).fract(), eta)
    });
    passes(with_a_sign);
    let variance_as_gamma = exercise(|w, mu, v, t| kappa(w, mu, &(2.0 * v), t), frequency);
    rejects("kappa", variance_as_gamma);
    let variance_as_deviation =
        exercise(|w, mu, v, t| kappa(w, mu, &v.map(|v| v * v), t), frequency);
    rejects("kappa", variance_as_deviation);
    rejects(
        "kappa",
        exercise(|w, mu, v, t| 2.0 * kappa(w, mu, v, t), frequency),
    );
    let no_root = exercise(kappa, |w, mu, v, u, eta| {
        frequency(w, mu, &v.map(|v| v * v), u, eta)
    });
    rejects("frequency", no_root);
    let equal_chances = exercise(kappa, |w, mu, v, u, eta| {
        frequency(&w.map(|_| 1.0), mu, v, u, eta)
    });
    rejects("frequency", equal_chances);
    let not_normalised = exercise(kappa, |w, mu, v, u, eta| {
        frequency(w, mu, v, u / w.sum(), eta)
    });
    rejects("frequency", not_normalised);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let exercise = || marker::fourier::exercise(fourier::kappa, fourier::frequency);
    let errors = findings(exercise(), "all the gaps");
    assert!(errors[0][1] < 0.85 * errors[0][0], "{errors:?}");
    let difference = findings(exercise(), "to within");
    // This is over four standard deviations of the estimate at any one lag.
    assert!(difference[0][1] < 0.1, "{difference:?}");
}
