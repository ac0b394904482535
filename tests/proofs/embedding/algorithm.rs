//! The printed algorithm is the specification: `Mmd` and the NumPy listing are held to it.

use super::case::{other_splits, pooled_gram};
use crate::support::samples::{given_two, largest_value};
use crate::support::{refusal::refused, *};
use mercer::embedding::{Mmd, two_sample_test};
use mercer::kernel::{self, Linear};

/// Each statistic ties with the first or is far from it, so every allowance for rounding counts alike.
fn ties_are_clear(statistics: &[f64], largest: f64, error: f64) -> bool {
    let mut gaps = statistics.iter().map(|other| statistics[0] - other);
    gaps.all(|gap| gap <= rounding(8, largest) || gap > 2.0 * error)
}

#[test]
fn the_crates_test_is_the_printed_one_on_the_same_splits() {
    for_all(|| {
        let (xs, zs) = given_two(samples::two(4, 1..=3));
        let (gram, n_p, largest) = (pooled_gram(&xs, &zs)?, xs.len(), largest_value(&xs, &zs));
        let (splits, error) = (other_splits(n_p, zs.len()), rounding(400, largest));
        let (_, all) = two_sample_test(&gram, n_p, &splits)?;
        let mmd = Mmd::new(quadratic::kernel(), &xs, &zs)?;
        agree(mmd.biased_squared(), all[0], error)?;

        // Asked for 69 splits it runs the exact test, and asked for 4 it mostly draws them.
        let test = mmd.permutation_test(one_of(&[4, 69]), draw(0..u64::MAX))?;
        let nearest = |&t: &f64| match DVector::from(all.clone()).add_scalar(-t).iamin() {
            0 => Vec::from_iter(0..gram.nrows()),
            j => splits[j - 1].clone(),
        };
        let orders = Vec::from_iter(test.null_statistics().iter().map(nearest));
        let found = two_sample_test(&gram, n_p, &orders)?;
        let crates = [&[test.statistic()], test.null_statistics()].concat();
        agree(DVector::from(crates), DVector::from(found.1.clone()), error)?;
        if ties_are_clear(&all, largest, error) {
            record("embedding.two_sample_test", &[&gram, &n_p, &orders], &found, error);
            agree(test.p_value(), found.0, 0.0)?;
            if test.is_exact() {
                agree(test.p_value(), two_sample_test(&gram, n_p, &splits)?.0, 0.0)?;
            }
        }
        Ok(())
    });
}

/// Tenths are not exact in binary, but a shift and a scale change no rank under the linear kernel.
#[test]
fn ties_are_counted_despite_rounding() {
    for_all(|| {
        let (whole, n_p) = (sample(7, || f64::from(draw(0..6))), count(1..=6));
        let offset = given("the offset", scale(0.1..=1e3));
        let p_value = |values: &[f64]| {
            let gram = kernel::gram(&Linear, &on_line(values))?;
            two_sample_test(&gram, n_p, &other_splits(n_p, 7 - n_p)).map(|found| found.0)
        };
        let moved = Vec::from_iter(whole.iter().map(|x| offset + 0.1 * x));
        agree(p_value(&moved)?, p_value(&whole)?, 0.0)
    });
}

#[test]
fn bad_input_is_refused() {
    let gram = DMatrix::identity(2, 2);
    refused(two_sample_test(&dmatrix![1.0, 2.0; 2.0, 1.0], 1, &[]), "positive");
    refused(two_sample_test(&gram, 0, &[]), "first sample");
    refused(two_sample_test(&gram, 3, &[]), "second sample");
    refused(two_sample_test(&gram, 1, &[vec![0]]), "indices in an order");
    refused(two_sample_test(&gram, 1, &[vec![0, 2]]), "out of range");
    refused(two_sample_test(&gram, 1, &[vec![1, 1]]), "repeats an index");
    refused(two_sample_test(&(gram * 1e308), 1, &[]), "squared MMD");
}
