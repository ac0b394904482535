use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::kernel;
use mercer_exercises::{self as marker};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use kernel::{a, b, c, d, e, f};
    use marker::kernel::{Verdict, exercise};
    fn counterexample(points: &[f64], c: &[f64]) -> Verdict {
        Verdict::Counterexample {
            points: points.into(),
            c: c.into(),
        }
    }
    passes(exercise([a, b, c, d, e, f]));
    let no_roots = || Verdict::Features(|x| vec![1.0, 3.0 * x, 3.0 * x * x, x * x * x]);
    rejects("a:", exercise([no_roots, b, c, d, e, f]));
    let ragged = || Verdict::Features(|x| vec![1.0; 1 + usize::from(x > 0.0)]);
    rejects("a:", exercise([ragged, b, c, d, e, f]));
    let zero = || counterexample(&[0.0, 1.0], &[2.0, -1.0]);
    rejects("b:", exercise([a, zero, c, d, e, f]));
    let too_short = || counterexample(&[0.0, 1.0], &[1.0]);
    rejects("b:", exercise([a, too_short, c, d, e, f]));
    let rounding = || counterexample(&[0.0, 1e-5, 2e-5], &[1e9, -2e9, 1e9]);
    rejects("e:", exercise([a, b, c, d, rounding, f]));
    rejects("f:", exercise([a, b, c, d, e, || counterexample(&[], &[])]));
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    use kernel::{a, b, c, d, e, f};
    let least = findings(marker::kernel::exercise([a, b, c, d, e, f]), "showed");
    let are_kernels = Vec::from_iter(least.iter().map(|line| line[0] >= 0.0));
    assert_eq!(are_kernels, [true, false, true, false, true, false]);
}
