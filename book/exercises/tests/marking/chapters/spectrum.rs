use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::spectrum;
use mercer_exercises::{self as marker, Matrix};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use marker::spectrum::exercise;
    use spectrum::{design, shapes};
    passes(exercise(shapes, design));
    rejects(
        "shapes",
        exercise(|x, p, count| shapes(x, &p.map(|_| p.mean()), count), design),
    );
    rejects(
        "shapes",
        exercise(|x, p, count| shapes(x, p, count).transpose(), design),
    );
    rejects(
        "design",
        exercise(shapes, |x, p, sigma| design(x, p, &sigma.map(f64::recip))),
    );
    rejects(
        "design",
        exercise(shapes, |x, p, sigma| {
            design(x, p, sigma) * Matrix::from_diagonal(p)
        }),
    );
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let found = findings(
        marker::spectrum::exercise(spectrum::shapes, spectrum::design),
        "has",
    );
    assert_eq!(found, [[1.0, 0.5, 0.25, 0.125, 0.0]]);
}
