use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::fourier;
use mercer_exercises::{self as marker};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use fourier::{features, kappa};
    use marker::fourier::exercise;
    passes(exercise(kappa, features));
    let negated_sines = exercise(kappa, |x, omega, p| features(&-x, omega, p));
    passes(negated_sines);
    let variance_as_gamma = exercise(|w, mu, v, t| kappa(w, mu, &(2.0 * v), t), features);
    rejects("kappa", variance_as_gamma);
    let variance_as_deviation =
        exercise(|w, mu, v, t| kappa(w, mu, &v.map(|v| v * v), t), features);
    rejects("kappa", variance_as_deviation);
    rejects(
        "kappa",
        exercise(|w, mu, v, t| 2.0 * kappa(w, mu, v, t), features),
    );
    let no_roots = exercise(kappa, |x, omega, p| features(x, omega, &p.map(|p| p * p)));
    rejects("features", no_roots);
    let averaged = exercise(kappa, |x, omega, p| {
        features(x, omega, &(p / p.len() as f64))
    });
    rejects("features", averaged);
    rejects(
        "features",
        exercise(kappa, |x, omega, p| features(x, omega, p).transpose()),
    );
    let from_the_first_point = exercise(kappa, |x, omega, p| {
        features(&x.add_scalar(-x[0]), omega, p)
    });
    rejects("features", from_the_first_point);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let exercise = || marker::fourier::exercise(fourier::kappa, fourier::features);
    let errors = findings(exercise(), "all the gaps");
    assert!(errors[0][1] < 0.85 * errors[0][0], "{errors:?}");
    let difference = findings(exercise(), "to within");
    assert!(difference[0][1] < 1e-6, "{difference:?}");
}
