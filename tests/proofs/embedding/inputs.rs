//! Hard and bad input, and the choice of a bandwidth.

use crate::support::refusal::refused;
use crate::support::*;
use mercer::embedding::{self, Mmd, median_gaussian};
use mercer::kernel::{self, Gaussian, Linear};
use mercer::{Error, Points, RkhsFunction};

fn linear(xs: &[f64], zs: &[f64]) -> mercer::Result<Mmd> {
    Mmd::new(Linear, &on_line(xs), &on_line(zs))
}

#[test]
fn the_unbiased_estimate_is_not_clamped() -> Check {
    let sample = on_line(&[0.0, 1.0]);
    let mmd = Mmd::new(Gaussian::new(1.0)?, &sample, &sample)?;
    assert_eq!(mmd.biased_squared(), 0.0);
    assert!(matches!(mmd.witness(), Err(Error::SameMeans { .. })));
    agree(mmd.unbiased_squared()?, (-1f64).exp() - 1.0, rounding(8, 1.0))
}

#[test]
fn a_witness_needs_a_difference_beyond_rounding() {
    // These means are equal, but not in floating point.
    let equal = linear(&[0.1, 0.2, 0.3], &[0.05, 0.35]).unwrap();
    refused(equal.witness(), "same mean embedding");
    refused(linear(&[0.0], &[0.0]).unwrap().witness(), "same mean embedding");
    // The threshold is (n + 8)u(Σ|νᵢ|‖φ(xᵢ)‖)², so it follows the scale of the data.
    let Err(Error::SameMeans { rounding: found, .. }) =
        linear(&[3.0; 2], &[3.0]).unwrap().witness()
    else {
        panic!("equal samples have a witness");
    };
    assert_eq!(found, rounding(11, 36.0));
    assert!(linear(&[1e-100], &[2e-100]).unwrap().witness().is_ok());
    assert!(linear(&[30001.0], &[30002.0]).unwrap().witness().is_ok());
}

#[test]
fn samples_may_be_of_any_type() -> Check {
    let same = kernel::from_fn(|x: &char, z: &char| f64::from(x == z));
    let letters = |word: &str| Points::from_items(word.chars());
    let mmd = Mmd::new(same, &letters("aabc"), &letters("ab"))?;
    agree(mmd.difference().eval(&'b')?, -0.25, rounding(4, 1.0))?;
    agree(mmd.biased_squared(), 0.125, rounding(8, 1.0))
}

#[test]
fn bad_samples_are_refused() {
    let f = RkhsFunction::new(Linear, on_line(&[1.0]), vec![1.0]).unwrap();
    let plane = Points::from_rows([[0.0, 1.0]]).unwrap();
    refused(embedding::mean(Linear, &on_line(&[])), "points must be at least 1");
    refused(embedding::variance(&f, &on_line(&[])), "points must be at least 1");
    refused(embedding::variance(&f, &plane), "coordinates");
    refused(embedding::variance(&f, &on_line(&[1e200, -1e200])), "inf");
    refused(linear(&[], &[1.0]), "first sample");
    refused(linear(&[1.0], &[]), "second sample");
    refused(linear(&[1e200], &[1.0]), "inf");
    refused(Mmd::new(Linear, &on_line(&[1.0]), &plane), "coordinates");
    refused(linear(&[1.0], &[2.0, 3.0]).unwrap().unbiased_squared(), "at least 2, but is 1");
    refused(linear(&[2.0, 3.0], &[1.0]).unwrap().unbiased_squared(), "at least 2, but is 1");
}

#[test]
fn an_indefinite_kernel_is_reported() {
    let sigmoid = kernel::from_fn(|x: &[f64], z: &[f64]| (x[0] * z[0]).tanh());
    let result = Mmd::new(sigmoid, &on_line(&[1.0]), &on_line(&[2.0]));
    assert!(matches!(result, Err(Error::Indefinite { .. })));
}

#[test]
fn the_number_of_permutations_has_limits() {
    let mmd = linear(&[1.0], &[2.0]).unwrap();
    for count in [0, 10_000_001, usize::MAX] {
        refused(mmd.permutation_test(count, 0), "from 1 to ten million");
    }
    assert!(mmd.permutation_test(10_000_000, 0).is_ok());
}

fn length_scale(points: &Points, seed: u64) -> mercer::Result<f64> {
    Ok((0.5 / median_gaussian(points, seed)?.gamma()).sqrt())
}

#[test]
fn the_length_scale_is_the_median_distance() -> Check {
    let is =
        |points: Points, median: f64| agree(length_scale(&points, 0)?, median, rounding(8, median));
    is(on_line(&[0.0, 1.0, 4.0]), 3.0)?;
    is(on_line(&[0.0, 1.0, 4.0, 11.0]), 5.5)?;
    is(Points::from_rows([[1.0, 1.0], [4.0, 5.0]])?, 5.0)?;
    is(on_line(&[1_700_000_000.0, 1_700_000_001.0]), 1.0)?;
    is(on_line(&[0.0, 0.0, 0.0, 0.0, 1.0]), 1.0)
}

#[test]
fn the_median_of_many_points_finds_the_one_that_differs() -> Check {
    let mut values = vec![0.0; 20_000];
    values[123] = 2.0;
    (0..3).try_for_each(|seed| agree(length_scale(&on_line(&values), seed)?, 2.0, 0.0))
}

#[test]
fn a_median_needs_two_different_points() {
    refused(median_gaussian(&on_line(&[]), 0), "at least 2, but is 0");
    refused(median_gaussian(&on_line(&[5.0; 3]), 0), "at least 2, but is 1");
    assert!(median_gaussian(&on_line(&[-1e308, 1e308]), 0).is_err());
}
