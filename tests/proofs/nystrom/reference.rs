//! Against scikit-learn's `Nystroem`, on the penguins.

use crate::support::regression::{penguins, scikit_learn};
use crate::support::*;
use mercer::kernel::{self, Gaussian};
use mercer::nystrom::Nystrom;

/// scikit-learn takes another orthonormal basis of the span, so only ZZᵀ can be compared.
fn matches_scikit_learn(gamma: f64) -> Check {
    let (data, gaussian) = (penguins(), Gaussian::new(gamma)?);
    let z = Nystrom::new(gaussian, &data.landmarks)?.features(&data.held_out)?;
    let sigma = kernel::gram(&gaussian, &data.landmarks)?.symmetric_eigenvalues();
    let tolerance = rounding(64, sigma.max() / sigma.min());
    let theirs = DMatrix::from_column_slice(z.nrows(), 5, scikit_learn("nystrom_gram").as_slice());
    agree(&z * z.rows(0, 5).transpose(), theirs, tolerance)
}

#[test]
fn features_match_scikit_learn() -> Check {
    matches_scikit_learn(0.5)
}

#[test]
fn scikit_learn_rejects_another_gamma() {
    assert_rejected(matches_scikit_learn(1.0));
}
