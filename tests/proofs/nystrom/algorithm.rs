//! The printed algorithm is the specification: the crate's routes and the NumPy listing are held to it.

use super::case::Case;
use crate::support::{refusal::refused, span::Span, *};
use mercer::nystrom::{features, greedy_landmarks, pivoted_cholesky};
use mercer::{Result, kernel};

/// A case whose points have been given greedy landmarks.
struct Run {
    case: Case,
    gram: DMatrix<f64>,
    m: usize,
    landmarks: Vec<usize>,
    z: DMatrix<f64>,
    /// The relative error that a solve with the landmarks' Gram matrix leaves.
    error: f64,
}

impl Run {
    fn draw() -> Result<Self> {
        let case = Case::draw();
        let gram = kernel::gram(&case.space.kernel, case.points())?;
        let m = given("m", draw(1..=gram.nrows()));
        let (landmarks, z) = pivoted_cholesky(&gram, m)?;
        let error = rounding(64, Span::new(&case.phi().select_columns(&landmarks)).condition);
        Ok(Self { case, gram, m, landmarks, z, error })
    }

    /// Rounding can break a tie either way, except in the first step, which reads K as it is.
    fn has_a_tie(&self) -> bool {
        (1..self.landmarks.len()).any(|step| {
            let so_far = self.z.columns(0, step);
            let left = (&self.gram - so_far * so_far.transpose()).diagonal();
            let level = left.max() - self.error * self.gram.max();
            left.iter().filter(|&&distance| distance >= level).count() > 1
        })
    }
}

#[test]
fn the_fast_rule_takes_the_printed_landmarks() {
    for_all(|| {
        let run = Run::draw()?;
        if run.has_a_tie() {
            return Ok(());
        }
        let (found, error) = ((run.landmarks.clone(), run.z), run.error * run.gram.trace().sqrt());
        record("nystrom.pivoted_cholesky", &[&run.gram, &run.m], &found, error);
        if run.landmarks.is_empty() {
            return agree(run.gram.amax(), 0.0, 0.0);
        }
        let (k, points) = (&run.case.space.kernel, run.case.points());
        let fast = greedy_landmarks(k, points, run.landmarks.len())?;
        agree(fast.to_matrix(), points.select(&run.landmarks)?.to_matrix(), 0.0)
    });
}

#[test]
fn it_stops_early_only_when_nothing_is_left() {
    for_all(|| {
        let Run { case, gram, m, landmarks, z, .. } = Run::draw()?;
        assert!(landmarks.len() <= m.min(Span::new(&case.phi()).dimension()));
        if landmarks.len() == m {
            return Ok(());
        }
        // No entry of a PSD matrix exceeds the largest on its diagonal.
        let error = 1e-12 * gram.max() + rounding(64 * m, gram.max());
        agree(&z * z.transpose(), &gram, error)
    });
}

/// The fast route orders the landmarks for itself, so its features are a rotation of the printed ones.
#[test]
fn the_fast_features_have_the_printed_inner_products() {
    for_all(|| {
        let Run { case, landmarks, z, error, .. } = Run::draw()?;
        if landmarks.is_empty() {
            return Ok(());
        }
        // The case's own landmarks serve as new points.
        let (all, chosen) =
            (case.points().concat(&case.landmarks)?, case.points().select(&landmarks)?);
        let k_nm = kernel::cross(&case.space.kernel, &all, &chosen)?;
        let (factor, size) = (z.select_rows(&landmarks), case.space.phi(&all).norm());
        let printed = features(&k_nm, &factor)?;
        record("nystrom.features", &[&k_nm, &factor], &printed, error * size);
        agree(printed.rows(0, z.nrows()), z, error * size)?;
        let fast = case.nystrom_on(&chosen)?.features(&all)?;
        agree(&fast * fast.transpose(), &printed * printed.transpose(), error * size * size)
    });
}

#[test]
fn bad_input_is_refused() {
    let identity = DMatrix::identity(2, 2);
    refused(pivoted_cholesky(&dmatrix![1.0, 2.0; 2.0, 1.0], 1), "positive definite");
    refused(pivoted_cholesky(&dmatrix![1.0, 0.0; 0.5, 1.0], 1), "symmetric");
    refused(pivoted_cholesky(&dmatrix![f64::NAN], 1), "finite");
    refused(pivoted_cholesky(&identity, 0), "at least 1");
    refused(pivoted_cholesky(&identity, 3), "at least 3");
    refused(features(&dmatrix![1.0], &identity), "kernel values in a row");
    refused(features(&dmatrix![f64::NAN], &dmatrix![1.0]), "finite");
    refused(features(&dmatrix![1.0], &dmatrix![0.0]), "positive");
    refused(features(&dmatrix![1e300], &dmatrix![1e-300]), "a feature");
}
