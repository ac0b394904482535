//! The printed algorithm is the specification: `ClassicalScaling` and the NumPy listing are held to it.

use super::case::table;
use crate::support::{refusal::refused, *};
use mercer::schoenberg::{ClassicalScaling, classical_scaling, counterexamples};

#[test]
fn the_crate_finds_the_printed_points_or_a_printed_counterexample() {
    for_all(|| {
        let (squares, _) = table();
        let (fast, n) = (ClassicalScaling::new(&squares)?, squares.nrows());
        let (failing, error) = (counterexamples(&squares)?, rounding(32 * n * n, squares.amax()));
        // Eigenvectors turn by the matrix's error over their distance from the other eigenvalues.
        let negative = fast.eigenvalues().rows_range(n - failing.ncols()..);
        let turn = negative.iter().map(|sigma| error / sigma.abs()).sum::<f64>();
        record_coordinates("schoenberg.counterexamples", &[&squares], &failing, turn);
        if let Some(c) = fast.counterexample() {
            refused(classical_scaling(&squares), "not of negative type");
            return agree(&failing * failing.tr_mul(&c), c, turn);
        }
        let (x, other) = (classical_scaling(&squares)?, fast.points()?.to_matrix());
        record_coordinates("schoenberg.classical_scaling", &[&squares], &x, error);
        agree(&other * other.transpose(), &x * x.transpose(), error)
    });
}

#[test]
fn the_points_have_as_few_coordinates_as_they_need_and_the_widest_first() -> Check {
    // The corners of a rectangle, 4 by 2.
    let squares = dmatrix![
        0.0, 16.0, 20.0, 4.0; 16.0, 0.0, 4.0, 20.0; 20.0, 4.0, 0.0, 16.0; 4.0, 20.0, 16.0, 0.0
    ];
    assert_eq!(classical_scaling(&DMatrix::zeros(3, 3))?.shape(), (3, 0));
    let expected = dmatrix![2.0, 1.0; 2.0, 1.0; 2.0, 1.0; 2.0, 1.0];
    agree(classical_scaling(&squares)?.abs(), expected, rounding(16, 20.0))
}

#[test]
fn bad_input_is_refused() {
    for function in [classical_scaling, counterexamples] {
        refused(function(&DMatrix::zeros(0, 0)), "rows");
        refused(function(&DMatrix::zeros(2, 3)), "columns");
        refused(function(&dmatrix![0.0, f64::NAN; 1.0, 0.0]), "finite");
        refused(function(&dmatrix![0.0, 2.0; 1.0, 0.0]), "not symmetric");
        refused(function(&dmatrix![0.0, 1.0; 1.0, 1.0]), "from itself");
    }
}
