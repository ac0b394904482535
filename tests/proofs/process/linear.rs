//! A multiple of the linear kernel, in its columns.

use super::tuning::{Random, best_of_grid, trial_count};
use crate::support::*;
use mercer::kernel::{self, Linear, OnSparse, Polynomial, Scaled};
use mercer::process::{Fixed, Process};
use mercer::{Points, Result, SparseVector};

/// The polynomial of degree 1 is the same kernel, and goes through its Gram matrix.
#[test]
fn the_columns_give_what_the_gram_matrix_gives() {
    for_all(|| {
        let data = some_points();
        let (y, new) = (vector(data.len()), points(2, data.dimension()));
        let (amplitude, noise, has_bias) = (scale(0.1..=2.0), scale(0.1..=2.0), chance(0.5));
        let columns = Process::new(amplitude * Linear, noise).bias(has_bias);
        let same = Scaled::new(amplitude, Fixed(Polynomial::new(1, 1.0, 0.0)?))?;
        let gram = Process::new(same, noise).bias(has_bias);
        let (found, expected) = (columns.fit(&data, y.as_slice())?, gram.fit(&data, y.as_slice())?);
        let size = amplitude * kernel::gram(&Linear, &data.concat(&new)?)?.trace();
        let error = rounding(128, (1.0 + size / noise) * (1.0 + size + y.norm_squared() / noise));
        agree(found.log_evidence(), expected.log_evidence(), error)?;
        agree(found.predict(&new)?, expected.predict(&new)?, error)?;
        agree(found.variance(&new)?, expected.variance(&new)?, error)?;
        agree(found.leave_one_out()?.0, expected.leave_one_out()?.0, error)?;
        agree(found.leave_one_out()?.1, expected.leave_one_out()?.1, error)?;
        agree(
            columns.evidence_with_gradient(&data, y.as_slice())?.1,
            gram.evidence_with_gradient(&data, y.as_slice())?.1,
            error,
        )
    });
}

#[test]
fn the_tuned_line_has_the_evidence_of_the_best_of_a_fine_grid() -> Check {
    (0..trial_count(20)).try_for_each(|seed| {
        let mut random = Random::new(seed);
        let (offset, slope) = (random.between(0.0, 50.0), random.between(0.0, 1.0));
        let rows =
            Vec::from_iter((0..20).map(|_| [offset + random.noise(), 30.0 * random.noise()]));
        let y = Vec::from_iter(
            rows.iter().map(|x| slope * (x[0] + x[1] / 30.0) + 0.3 * random.noise()),
        );
        let points = Points::from_rows(rows)?;
        let found = Process::new(1.0 * Linear, 1.0).tune(&points, &y)?;
        at_most(best_of_grid(&kernel::gram(&Linear, &points)?, &y)?, found.log_evidence, 1e-3)
    })
}

#[test]
fn a_line_with_no_amplitude_to_tune_has_the_best_noise() -> Check {
    let (points, y) = (on_line(&[1.0, 2.0, 4.0, 7.0]), [30.0, 50.0, 70.0, 160.0]);
    let found = Process::new(Linear, 1e-9).tune(&points, &y)?;
    let (value, slopes) = found.process.evidence_with_gradient(&points, &y)?;
    agree(value, found.log_evidence, 1e-9).and(agree(slopes[0], 0.0, 1e-3))
}

/// A Gram matrix of these rows would take 360 GB, and its rounding would drown the second column.
#[test]
fn a_large_sample_of_unix_times_and_a_tiny_column_is_tuned_whole() -> Check {
    let (n, mut random) = (300_000, Random::new(0));
    let rows = Vec::from_iter((0..n).map(|i| [1.7e9 + i as f64, 1e-4 * random.noise()]));
    let f = |x: &[f64]| 1e-5 * (x[0] - 1.7e9) + 1e4 * x[1];
    let y = Vec::from_iter(rows.iter().map(|x| f(x) + 0.1 * random.noise()));
    let points = Points::from_rows(&rows)?;
    let found = Process::new(1.0 * Linear, 1.0).tune(&points, &y)?;
    let (model, new) = (found.process.fit(&points, &y)?, points.select(&[0, n - 1])?);
    agree(model.predict(&new)?, dvector![f(&rows[0]), f(&rows[n - 1])], 2e-3)?;
    agree(model.deviation(&new)?, dvector![0.1, 0.1], 1e-3)
}

#[test]
fn sparse_points_have_the_posterior_of_dense_ones() -> Check {
    let sparse = |points: &Points| -> Result<_> {
        let vectors = points.iter().map(SparseVector::from_dense);
        Ok(Points::from_items(vectors.collect::<Result<Vec<_>>>()?))
    };
    let data = Points::from_rows([[1.0, 0.0, 0.0], [0.0, 0.0, 0.5], [2.0, 0.0, -1.0]])?;
    // Only the new point uses the middle index.
    let (new, y) = (Points::from_rows([[1.0, 3.0, 2.0]])?, [1.0, -2.0, 0.5]);
    let plain = Process::new(2.0 * Linear, 0.1).fit(&data, &y)?;
    let found = Process::new(Scaled::new(2.0, OnSparse(Linear))?, 0.1).fit(&sparse(&data)?, &y)?;
    agree(found.log_evidence(), plain.log_evidence(), 1e-12)?;
    agree(found.predict(&sparse(&new)?)?, plain.predict(&new)?, 1e-12)?;
    agree(found.variance(&sparse(&new)?)?, plain.variance(&new)?, 1e-12)
}
