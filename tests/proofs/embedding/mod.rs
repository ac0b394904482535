//! Chapter 8: means, variances and the MMD.

mod inputs;
mod permutation;
mod worked;

use crate::support::samples::{self, largest_value, mean_feature};
use crate::support::*;
use mercer::embedding::{self, Mmd};
use mercer::kernel::{self, Gaussian};
use mercer::{Error, Points, RkhsFunction};
use proptest::strategy::ValueTree;
use std::f64::consts::PI;

/// A sample, and a function in the quadratic kernel's space with other centres.
fn sample_and_function() -> impl Strategy<Value = (Points, RkhsFunction)> {
    (samples::two(8, 1..=3), vector(8)).prop_map(|((xs, centres), alpha)| {
        let alpha = alpha.rows(0, centres.len()).into_owned();
        let f = RkhsFunction::new(quadratic::kernel(), centres, alpha);
        (xs, f.unwrap())
    })
}

// ANCHOR: mean_embedding
/// ⟨f, μ⟩ in the RKHS is the plain average of the values of f, found from its features.
fn gives_the_mean(mu: &RkhsFunction, f: &RkhsFunction, xs: &Points) -> Check {
    let values = quadratic::phi(xs).tr_mul(&quadratic::coordinates(f));
    let error = rounding(40, quadratic::size(f) * quadratic::size(mu));
    agree(f.inner(mu)?, values.mean(), error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn mean_embedding((xs, f) in sample_and_function()) {
        gives_the_mean(&embedding::mean(quadratic::kernel(), &xs)?, &f, &xs)?;
    }
}
// ANCHOR_END: mean_embedding

// ANCHOR: mean_embedding_control
/// The mean of the features is not the feature of the mean.
#[test]
fn mean_embedding_rejects_the_feature_of_the_mean() {
    let feature = |x| RkhsFunction::new(quadratic::kernel(), on_line(&[x]), vec![1.0]).unwrap();
    assert_rejected(gives_the_mean(
        &feature(2.0),
        &feature(1.0),
        &on_line(&[1.0, 3.0]),
    ));
}
// ANCHOR_END: mean_embedding_control

// ANCHOR: population_embedding
/// The embedding of N(0, s²) under the Gaussian kernel, from the chapter's exercises.
fn embedded_normal(gamma: f64, s: f64, x: f64) -> f64 {
    let widening = 1.0 + 2.0 * gamma * s * s;
    (-gamma * x * x / widening).exp() / widening.sqrt()
}

/// ⟨f, μ⟩ = Σᵢ αᵢ μ(xᵢ) is the integral of f against the density of N(0, s²).
fn gives_the_expectation(mu: impl Fn(f64) -> f64, f: &RkhsFunction, s: f64) -> Check {
    let terms = f.centres().iter().zip(f.coefficients());
    let inner: f64 = terms.map(|(x, alpha)| alpha * mu(x[0])).sum();
    // With γs² ≤ 4, the trapezoid rule at steps of s/10 out to 10s errs by less than rounding.
    let grid = DVector::from_fn(201, |i, _| (i as f64 - 100.0) / 10.0);
    let weights = grid.map(|t| 0.1 * (-t * t / 2.0).exp() / (2.0 * PI).sqrt());
    let integral = f.values(&on_line((s * grid).as_slice()))?.dot(&weights);
    agree(inner, integral, rounding(201, f.coefficients().lp_norm(1)))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn population_embedding(
        centres in points(4, 1), alpha in vector(4), gamma in scale(0.1..=2.0), s in 0.2..=1.4,
    ) {
        let f = RkhsFunction::new(Gaussian::new(gamma)?, centres, alpha)?;
        gives_the_expectation(|x| embedded_normal(gamma, s, x), &f, s)?;
    }
}
// ANCHOR_END: population_embedding

// ANCHOR: population_embedding_control
/// The embedding is the density smoothed by the kernel, and not the density itself.
#[test]
fn population_embedding_rejects_the_density() {
    let f = RkhsFunction::new(Gaussian::new(1.0).unwrap(), on_line(&[0.0]), vec![1.0]).unwrap();
    let density = |x: f64| (-x * x / 2.0).exp() / (2.0 * PI).sqrt();
    assert_rejected(gives_the_expectation(density, &f, 1.0));
}
// ANCHOR_END: population_embedding_control

// ANCHOR: empirical_variance
/// ⟨f, Ĉf⟩ with Ĉ written out in features is the crate's variance, and is αᵀKHKα/n.
fn is_the_variance(xs: &Points, alpha: &DVector<f64>, h: &DMatrix<f64>) -> Check {
    let (n, phi, mu) = (xs.len() as f64, quadratic::phi(xs), mean_feature(xs));
    let c = &phi * phi.transpose() / n - &mu * mu.transpose();
    let w = &phi * alpha;
    let f = RkhsFunction::new(quadratic::kernel(), xs.clone(), alpha.clone())?;
    let values = kernel::gram(&quadratic::kernel(), xs)? * alpha;
    let error = rounding(80, quadratic::size(&f).powi(2) * largest_value(xs, xs));
    agree(w.dot(&(&c * &w)), embedding::variance(&f, xs)?, error)?;
    agree(w.dot(&(&c * &w)), values.dot(&(h * &values)) / n, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn empirical_variance(xs in some_points(), alpha in vector(10)) {
        let n = xs.len();
        let h = DMatrix::identity(n, n).add_scalar(-1.0 / n as f64);
        is_the_variance(&xs, &alpha.rows(0, n).into_owned(), &h)?;
    }
}
// ANCHOR_END: empirical_variance

// ANCHOR: empirical_variance_control
#[test]
fn empirical_variance_rejects_no_centring_and_the_divisor_n_minus_one() {
    let (xs, alpha) = (on_line(&[1.0, 2.0, 3.0]), dvector![1.0, 0.0, 0.0]);
    let identity = DMatrix::identity(3, 3);
    assert_rejected(is_the_variance(&xs, &alpha, &identity));
    assert_rejected(is_the_variance(
        &xs,
        &alpha,
        &(1.5 * identity.add_scalar(-1.0 / 3.0)),
    ));
}
// ANCHOR_END: empirical_variance_control

/// Two samples. In one pair of eight the second is the first twice over, so that δ = 0.
fn often_equal() -> impl Strategy<Value = (Points, Points)> {
    (samples::two(8, 1..=3), 0..8).prop_map(|((xs, zs), die)| {
        let zs = if die == 0 {
            xs.concat(&xs).unwrap()
        } else {
            zs
        };
        (xs, zs)
    })
}

// ANCHOR: mmd_witness
/// The function with coordinates `w` has norm 1, and its means differ by the crate's MMD.
fn attains_the_mmd(w: &DVector<f64>, xs: &Points, zs: &Points) -> Check {
    let squared = Mmd::new(quadratic::kernel(), xs, zs)?.biased_squared();
    let mean = |sample| quadratic::phi(sample).tr_mul(w).mean();
    // Dividing by the MMD magnifies the error of its square.
    let relative = rounding(160, largest_value(xs, zs)) / squared;
    agree(w.norm(), 1.0, relative)?;
    agree((mean(xs) - mean(zs)) / squared.sqrt(), 1.0, relative)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn mmd_witness((xs, zs) in often_equal(), rival in vector(6)) {
        let mmd = Mmd::new(quadratic::kernel(), &xs, &zs)?;
        let delta = mean_feature(&xs) - mean_feature(&zs);
        let error = rounding(160, largest_value(&xs, &zs));
        agree(mmd.biased_squared(), delta.norm_squared(), error)?;
        // No other function does better for its norm.
        let rival = rival.rows(0, delta.len());
        let most = (mmd.biased_squared() + error) * rival.norm_squared();
        at_most(rival.dot(&delta).powi(2), most, 0.0)?;
        match mmd.witness() {
            Err(Error::SameMeans { .. }) => agree(delta.norm_squared(), 0.0, 2.0 * error)?,
            witness => attains_the_mmd(&quadratic::coordinates(&witness?), &xs, &zs)?,
        }
    }
}
// ANCHOR_END: mmd_witness

// ANCHOR: mmd_witness_control
#[test]
fn mmd_witness_rejects_the_first_embedding_alone() {
    let xs = Points::from_rows([[1.0, 0.0]]).unwrap();
    let zs = Points::from_rows([[0.0, 1.0]]).unwrap();
    assert_rejected(attains_the_mmd(&mean_feature(&xs).normalize(), &xs, &zs));
}
// ANCHOR_END: mmd_witness_control

#[test]
fn the_generator_reaches_equal_and_unequal_means() {
    let (mut runner, mut equal) = (proptest::test_runner::TestRunner::deterministic(), 0);
    for _ in 0..256 {
        let (xs, zs) = often_equal().new_tree(&mut runner).unwrap().current();
        let mmd = Mmd::new(quadratic::kernel(), &xs, &zs).unwrap();
        equal += usize::from(mmd.witness().is_err());
    }
    assert!((10..64).contains(&equal), "{equal} pairs have equal means");
}

// ANCHOR: mmd_unbiased
/// Every sequence of `size` draws from `atoms`. All are equally likely.
fn all_samples(atoms: &Points, size: u32) -> Vec<Points> {
    let base = atoms.len();
    let digits = |code: usize| {
        (0..size)
            .map(|i| code / base.pow(i) % base)
            .collect::<Vec<_>>()
    };
    (0..base.pow(size))
        .map(|code| atoms.select(&digits(code)).unwrap())
        .collect()
}

/// The exact expectation of `estimate`, for p and q uniform on their atoms, is MMD² + `bias`.
fn has_bias(
    estimate: fn(&Mmd) -> mercer::Result<f64>,
    (p, n_p): (&Points, u32),
    (q, n_q): (&Points, u32),
    bias: f64,
) -> Check {
    let (mut estimates, from_q) = (Vec::new(), all_samples(q, n_q));
    for xs in all_samples(p, n_p) {
        for zs in &from_q {
            estimates.push(estimate(&Mmd::new(quadratic::kernel(), &xs, zs)?)?);
        }
    }
    let truth = (mean_feature(p) - mean_feature(q)).norm_squared();
    let error = rounding(estimates.len() + 80, 4.0 * largest_value(p, q));
    agree(DVector::from_vec(estimates).mean(), truth + bias, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn mmd_unbiased((p, q) in samples::two(3, 1..=2), n_p in 1..=3u32, n_q in 1..=3u32) {
        has_bias(Mmd::unbiased_squared, (&p, n_p.max(2)), (&q, n_q.max(2)), 0.0)?;
        let spread = |atoms| quadratic::phi(atoms).column_variance().sum();
        let bias = spread(&p) / f64::from(n_p) + spread(&q) / f64::from(n_q);
        has_bias(|mmd| Ok(mmd.biased_squared()), (&p, n_p), (&q, n_q), bias)?;
    }
}
// ANCHOR_END: mmd_unbiased

// ANCHOR: mmd_unbiased_control
#[test]
fn mmd_unbiased_rejects_keeping_the_diagonals_and_clamping_at_zero() {
    let p = (&on_line(&[0.0, 1.0]), 2);
    assert_rejected(has_bias(|mmd| Ok(mmd.biased_squared()), p, p, 0.0));
    assert_rejected(has_bias(
        |mmd| Ok(mmd.unbiased_squared()?.max(0.0)),
        p,
        p,
        0.0,
    ));
}
// ANCHOR_END: mmd_unbiased_control
