use super::{passes, rejects};
use crate::experiments::findings;
use crate::solutions::spaces;
use mercer_exercises::{self as marker};

#[test]
fn the_solution_passes_and_likely_mistakes_do_not() {
    use marker::spaces::exercise;
    use spaces::kernel;
    passes(exercise(kernel));
    let integrates_a = exercise(|edges, a, c1, x, z| kernel(edges, &a.map(f64::recip), c1, x, z));
    rejects("free end", integrates_a);
    let pinned = exercise(|edges, a, c1, x, z| kernel(edges, a, c1, x, z) - 1.0);
    rejects("free end", pinned);
    let whole_pieces = exercise(|edges, a, c1, x, z| {
        let edge_before = |t: f64| *edges.iter().rfind(|&&edge| edge <= t).unwrap();
        kernel(edges, a, c1, edge_before(x), edge_before(z))
    });
    rejects("free end", whole_pieces);
    let always_free = exercise(|edges, a, _, x, z| kernel(edges, a, 0.0, x, z));
    rejects("both ends", always_free);
    let undivided = exercise(|edges, a, c1, x, z| {
        let end = edges.max();
        kernel(edges, a, c1, x, z) * (1.0 + c1 * kernel(edges, a, 0.0, end, end))
    });
    rejects("both ends", undivided);
}

#[test]
#[ignore = "it is slow unless this package is optimised, as `.ci/run` does"]
fn the_experiment_makes_its_point() {
    let fits = findings(marker::spaces::exercise(spaces::kernel), "at λ");
    let (uniform, soft) = (&fits[0], &fits[1]);
    assert!(
        soft[0] < uniform[0] && soft[0] > 0.95 * uniform[0],
        "{fits:?}"
    );
    assert!(
        soft[1] < uniform[0] && uniform[1] > 1.1 * uniform[0],
        "{fits:?}"
    );
}
