//! The search finds the highest peak, whatever the units, offset, span, spacing or copies in the data.

use crate::support::*;
use mercer::kernel::*;
use mercer::learn::Fit;
use mercer::process::{ByEvidence, Fixed, Process, Tunable, Tuning};
use mercer::{Eigen, Kernel, Points, Result, duality::Status};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::f64::consts::TAU;

/// The search takes peaks that differ by less than 10⁻³ as equal, and stops on a slope of 10⁻³.
const LEVEL: f64 = 5e-3;

/// The `usual` number of seeds, or more in proportion if `PROPTEST_CASES` is above its 256.
pub fn trial_count(usual: u64) -> u64 {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|it| it.parse::<u64>().ok());
    usual.max(usual * cases.unwrap_or(0) / 256)
}

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }

    /// With mean 0 and variance 1.
    pub fn noise(&mut self) -> f64 {
        3f64.sqrt() * self.between(-1.0, 1.0)
    }

    fn power_of_ten(&mut self, low: f64, high: f64) -> f64 {
        10f64.powf(self.between(low, high))
    }
}

/// Values of `f` with noise of this deviation.
fn observed(xs: &[f64], f: impl Fn(f64) -> f64, deviation: f64, random: &mut Random) -> Vec<f64> {
    xs.iter().map(|&x| f(x) + deviation * random.noise()).collect()
}

fn times(values: &[f64], unit: f64) -> Vec<f64> {
    values.iter().map(|it| unit * it).collect()
}

/// A series of one of the kinds whose evidence has several peaks, or a peak far from its own scales.
fn series(seed: u64) -> (Vec<f64>, Vec<f64>) {
    let mut random = Random::new(seed);
    let n = random.between(12.0, 40.0) as usize;
    let mut xs = Vec::from_iter((0..n).map(|_| random.between(0.0, 10.0)));
    let (size, gap) = (random.between(0.0, 6.0), random.power_of_ten(2.0, 6.0));
    let f: Box<dyn Fn(f64) -> f64> = match seed % 5 {
        0 => {
            xs = (0..n).map(|i| i as f64).collect();
            Box::new(|x| x.sin() + size * (x / 10.0).sin())
        }
        1 => {
            xs.iter_mut().step_by(2).for_each(|x| *x += gap);
            Box::new(f64::sin)
        }
        2 => {
            xs.iter_mut().for_each(|x| *x = x.exp());
            Box::new(|x| x.ln().sin())
        }
        3 => Box::new(|x| size * x),
        _ => Box::new(|_| 0.0),
    };
    let deviation = random.power_of_ten(-1.5, -0.3);
    let y = observed(&xs, f, deviation, &mut random);
    (xs, y)
}

/// The most evidence for a(K + λI) on a fine grid of λ, from the eigenvectors of K. The best bias and
/// the best a have formulas.
pub fn best_of_grid(gram: &DMatrix<f64>, y: &[f64]) -> Result<f64> {
    let (eigen, n) = (Eigen::new(gram)?, y.len() as f64);
    let y = eigen.vectors.tr_mul(&DVector::from_column_slice(y));
    let ones = eigen.vectors.row_sum();
    let (sigmas, y, ones) = (eigen.values.as_slice(), y.as_slice(), ones.as_slice());
    let size = gram.diagonal().max();
    let at = |step: i32| {
        let lambda = size * 10f64.powf(f64::from(step) / 8.0);
        let [mut yy, mut y1, mut one_one, mut log_determinant] = [0.0; 4];
        for j in 0..y.len() {
            let sigma = sigmas[j] + lambda;
            yy += y[j] * y[j] / sigma;
            y1 += y[j] * ones[j] / sigma;
            one_one += ones[j] * ones[j] / sigma;
            log_determinant += sigma.ln();
        }
        let amplitude = (yy - y1 * y1 / one_one) / n;
        -0.5 * (n + log_determinant + n * (TAU * amplitude).ln())
    };
    Ok((-72..=32).map(at).fold(f64::NEG_INFINITY, f64::max))
}

fn reaches_the_grid<K: Tunable>(kernel: impl Fn(f64) -> Result<K>, seed: u64) -> Check {
    let (xs, y) = series(seed);
    let points = on_line(&xs);
    let found = Process::new(Scaled::new(1.0, kernel(1.0)?)?, 1.0).tune(&points, &y)?;
    assert_eq!(found.status, Status::Converged, "seed {seed}");
    agree(found.log_evidence, found.process.fit(&points, &y)?.log_evidence(), 0.0)?;
    for step in -30..=70 {
        let length = 10f64.powf(f64::from(step) / 10.0);
        let best = best_of_grid(&gram(&kernel(length)?, &points)?, &y)?;
        assert!(found.log_evidence >= best - LEVEL, "seed {seed}: {best} at {length}, {found:?}");
    }
    Ok(())
}

#[test]
fn the_tuned_evidence_is_no_lower_than_the_best_of_a_fine_grid() -> Check {
    (0..trial_count(30)).try_for_each(|seed| match seed % 3 {
        0 => reaches_the_grid(Gaussian::with_length_scale, seed),
        1 => reaches_the_grid(|length| Laplace::new(1.0 / length), seed),
        _ => reaches_the_grid(|length| Matern::new(2.5, length), seed),
    })
}

/// The control: the nearest peak is not always the highest.
#[test]
fn a_climb_can_take_a_short_cycle_for_noise_where_the_search_does_not() -> Check {
    let xs = Vec::from_iter((0..200).map(f64::from));
    let f = |x: f64| (TAU * x / 7.0).sin() + 2.0 * (x / 30.0).sin();
    let (points, y) = (on_line(&xs), observed(&xs, f, 0.2, &mut Random::new(1)));
    let wide = Process::new(1.0 * Gaussian::with_length_scale(50.0)?, 0.1);
    assert!(wide.climb(&points, &y)?.process.noise() > 0.4);
    agree(wide.tune(&points, &y)?.process.noise().sqrt(), 0.2, 0.05)
}

/// Tunes from one start in two sets of units, and compares the evidence and the posterior.
fn ignores_units(kernel: impl Tunable, xs: &[f64], y: &[f64], random: &mut Random) -> Check {
    let posterior = |x_unit: f64, y_unit: f64, shift: f64| -> Result<_> {
        let moved =
            |values: &[f64], unit| Vec::from_iter(values.iter().map(|it| unit * (it + shift)));
        let (points, targets) = (on_line(&moved(xs, x_unit)), moved(y, y_unit));
        let model = ByEvidence(Process::new(kernel.clone(), 1.0)).fit(&points, &targets)?;
        let new = on_line(&moved(&times(xs, 1.0 + 1e-7), x_unit));
        Ok((
            model.log_evidence() + y.len() as f64 * y_unit.ln(),
            (model.predict(&new)? / y_unit).add_scalar(-shift),
            model.deviation(&new)? / y_unit,
            // Each row's variance is at least s², and has the error of a kernel value.
            rounding(8 * y.len(), model.function().kernel().eval(&[0.0], &[0.0]) / model.noise()),
        ))
    };
    let plain = posterior(1.0, 1.0, 0.0)?;
    let (x_unit, y_unit) = (random.power_of_ten(-9.0, 9.0), random.power_of_ten(-20.0, 20.0));
    let other = posterior(x_unit, y_unit, 2000.0)?;
    let level = LEVEL + plain.3 + other.3;
    agree(other.0, plain.0, level)?;
    // Near a peak, a change of √level deviations in a fit costs about that much evidence.
    let tolerance = level.sqrt() * plain.2.min();
    agree(other.1, plain.1, tolerance).and(agree(other.2, plain.2, tolerance))
}

#[test]
fn shifting_and_rescaling_the_data_changes_nothing_else() -> Check {
    (0..trial_count(20)).try_for_each(|seed| {
        let (xs, y) = series(seed);
        let mut random = Random::new(seed);
        match seed % 2 {
            0 => ignores_units(1.0 * Gaussian::new(1.0)?, &xs, &y, &mut random),
            _ => ignores_units(1.0 * Matern::new(1.5, 1.0)?, &xs, &y, &mut random),
        }
    })
}

/// From a `start` that knows nothing, in wrong units, the search does as well as a climb from the `truth`.
fn finds<K: Tunable>(start: K, truth: Process<K>, points: &Points, y: &[f64], seed: u64) -> Check {
    let found = Process::new(start, 1.0).tune(points, y)?;
    let known = truth.climb(points, y)?;
    assert_eq!(found.status, Status::Converged, "seed {seed}");
    // Less than this is no evidence for one model over another.
    assert!(found.log_evidence > known.log_evidence - 1.0, "seed {seed}: {found:?}\n{known:?}");
    Ok(())
}

#[test]
fn a_sum_finds_a_trend_and_its_ripples_in_any_units() -> Check {
    (0..trial_count(3)).try_for_each(|seed| {
        let mut random = Random::new(seed);
        let (u, v) = (random.power_of_ten(-6.0, 6.0), random.power_of_ten(-6.0, 6.0));
        let size = random.power_of_ten(0.5, 2.5);
        let xs = Vec::from_iter((0..70).map(|_| random.between(0.0, 50.0)));
        let y = observed(&xs, |x| x.sin() + size * (x / 12.0).sin(), 0.1, &mut random);
        let term = |deviation: f64, length| {
            Ok::<_, mercer::Error>(deviation * deviation * Gaussian::with_length_scale(length)?)
        };
        let truth = Process::new(term(size * v, 25.0 * u)? + term(v, 2.0 * u)?, 0.01 * v * v);
        finds(
            term(1.0, 1.0)? + term(1.0, 1.0)?,
            truth,
            &on_line(&times(&xs, u)),
            &times(&y, v),
            seed,
        )
    })
}

#[test]
fn a_period_is_found_from_far_away() -> Check {
    (0..trial_count(4)).try_for_each(|seed| {
        let mut random = Random::new(seed);
        let (u, v) = (random.power_of_ten(-6.0, 6.0), random.power_of_ten(-6.0, 6.0));
        let (period, size) = (random.between(4.0, 16.0), random.power_of_ten(-0.5, 1.5));
        let jitter = if seed % 2 == 0 { 0.0 } else { 3.0 };
        let xs = Vec::from_iter((0..70).map(|i| f64::from(i) + jitter * random.noise()));
        let season = |x: f64| (TAU * x / period).sin() + 0.6 * (2.0 * TAU * x / period).cos();
        let y = observed(&xs, |x| season(x) + size * (x / 20.0).sin(), 0.2, &mut random);
        let kernel = |u: f64, v: f64, period: f64| -> Result<_> {
            let drift = Gaussian::with_length_scale(300.0 * u)?;
            let trend = (size * v).powi(2) * Gaussian::with_length_scale(40.0 * u)?;
            Ok(trend + v * v * Periodic::new(period * u, 1.0)? * drift)
        };
        let truth = Process::new(kernel(u, v, period)?, 0.04 * v * v);
        finds(kernel(1.0, 1.0, 1.0)?, truth, &on_line(&times(&xs, u)), &times(&y, v), seed)
    })
}

#[test]
fn each_column_finds_its_own_length_scale() -> Check {
    (0..trial_count(3)).try_for_each(|seed| {
        let mut random = Random::new(seed);
        let units = [0; 3].map(|_| random.power_of_ten(-6.0, 6.0));
        let rate = random.between(5.0, 25.0);
        let rows = Vec::from_iter((0..70).map(|_| [0; 3].map(|_| random.between(0.0, 1.0))));
        let y =
            Vec::from_iter(rows.iter().map(|x| (rate * x[1]).sin() + x[0] + 0.1 * random.noise()));
        let points = Points::from_rows(rows.iter().map(|x| [0, 1, 2].map(|j| units[j] * x[j])))?;
        let kernel =
            |scales| Ok::<_, mercer::Error>(1.0 * LengthScales::new(scales, Gaussian::new(0.5)?)?);
        let truth = kernel([3.0 * units[0], 2.0 / rate * units[1], 100.0 * units[2]])?;
        finds(kernel([1.0; 3])?, Process::new(truth, 0.01), &points, &y, seed)
    })
}

#[test]
fn a_line_and_a_wave_are_told_apart_in_any_units() -> Check {
    (0..trial_count(3)).try_for_each(|seed| {
        let mut random = Random::new(seed);
        let (u, v) = (random.power_of_ten(-6.0, 6.0), random.power_of_ten(-6.0, 6.0));
        let slope = random.power_of_ten(-1.0, 1.0);
        let xs = Vec::from_iter((0..50).map(|_| random.between(2000.0, 2030.0)));
        let y = observed(&xs, |x| x.sin() + slope * x, 0.1, &mut random);
        let wave = v * v * RationalQuadratic::new(5.0, 2.0 * u)?;
        let truth = Process::new((slope * v / u).powi(2) * Linear + wave, 0.01 * v * v);
        let start = 1.0 * Linear + 1.0 * RationalQuadratic::new(1.0, 1.0)?;
        finds(start, truth, &on_line(&times(&xs, u)), &times(&y, v), seed)
    })
}

fn tune(xs: &[f64], y: &[f64]) -> Result<Tuning<Scaled<Gaussian>>> {
    Process::new(1.0 * Gaussian::new(1.0)?, 0.1).tune(&on_line(xs), y)
}

#[test]
fn the_flow_of_the_nile_has_one_noise_in_any_units() -> Check {
    let rows = include_str!("../../../examples/data/nile.csv").lines().skip(1);
    let cells = rows.map(|row| row.split_once(',').unwrap());
    let number = |cell: &str| cell.parse::<f64>().unwrap();
    let (years, flows): (Vec<_>, Vec<_>) = cells.map(|(x, y)| (number(x), number(y))).unzip();
    for unit in [1e-4, 1.0, 100.0] {
        let found = tune(&years, &times(&flows, unit))?;
        assert!(found.at_limit.is_empty(), "{found:?}");
        agree(found.process.noise() / (unit * unit), 13_480.0, 10.0)?;
    }
    Ok(())
}

#[test]
fn copies_of_rows_change_no_parameter() -> Check {
    let (xs, y) = series(0);
    let rows = Vec::from_iter((0..xs.len()).chain([3, 3, 3, 7, 0, 9]));
    let copied = |values: &[f64]| Vec::from_iter(rows.iter().map(|&i| values[i]));
    let (plain, found) = (tune(&xs, &y)?, tune(&copied(&xs), &copied(&y))?);
    assert_eq!((found.process, found.rows), (plain.process, xs.len()));

    // Points that are not vectors are the same if their features are.
    let words = |xs: &[f64]| Points::from_items(xs.iter().map(f64::to_string));
    let gap = |x: &String, z: &String| x.parse::<f64>().unwrap() - z.parse::<f64>().unwrap();
    let kernel = from_fn(move |x: &String, z: &String| (-0.2 * gap(x, z).powi(2)).exp());
    let process = Process::new(Scaled::new(1.0, Fixed(kernel))?, 1.0);
    let found = process.tune(&words(&copied(&xs)), &copied(&y))?;
    agree(found.process.noise(), process.tune(&words(&xs), &y)?.process.noise(), 0.0)
}

#[test]
fn repeated_measurements_that_tie_by_chance_all_count() -> Check {
    // One answer in ten is 1, so the variance is 0.09. The distinct rows alone would give 0.25.
    let xs = Vec::from_iter((0..100).map(|i| f64::from(i % 5)));
    let y = Vec::from_iter((0..100).map(|i| if i < 10 { 1.0 } else { 0.0 }));
    let found = tune(&xs, &y)?;
    assert_eq!(found.rows, 100);
    agree(found.process.noise(), 0.09, 1e-3)
}

#[test]
fn a_little_noise_on_a_steep_line_is_measured() -> Check {
    let mut random = Random::new(3);
    let xs = Vec::from_iter((0..80).map(|_| random.between(0.0, 1.0)));
    let found = tune(&xs, &observed(&xs, |x| 500.0 * x, 0.004, &mut random))?;
    agree(found.process.noise().sqrt(), 0.004, 0.001)
}

#[test]
fn exact_targets_end_at_the_least_noise_that_can_be_fitted() -> Check {
    let xs = Vec::from_iter((0..40).map(|i| f64::from(i) / 7.0));
    for unit in [1e-6, 1.0, 1e6] {
        let y = Vec::from_iter(xs.iter().map(|x| unit * x.sin()));
        let found = tune(&xs, &y)?;
        assert!(found.at_limit == [2] && found.status == Status::Converged, "{found:?}");
        let model = found.process.fit(&on_line(&xs), &y)?;
        agree(model.predict(&on_line(&[1.5]))?[0] / unit, 1.5f64.sin(), 1e-5)?;
    }
    Ok(())
}

#[test]
fn a_constant_target_is_predicted() -> Check {
    let (points, new) = (on_line(&[0.0, 1.0, 3.0]), on_line(&[2.0, 50.0]));
    for constant in [0.0, 0.1, -7e30] {
        let y = [constant; 3];
        let models = [
            ByEvidence(Process::new(1.0 * Gaussian::new(1.0)?, 1.0)).fit(&points, &y)?,
            ByEvidence(Process::new(Gaussian::new(1.0)?, 1.0)).fit(&points, &y)?,
            ByEvidence(Process::new(1.0 * Linear, 1.0)).fit(&points, &y)?,
        ];
        for model in models {
            agree(model.predict(&new)?, dvector![constant, constant], 0.0)?;
        }
    }
    Ok(())
}

#[test]
fn a_kernel_with_no_amplitude_keeps_its_scale() -> Check {
    let (xs, y) = series(5);
    let points = on_line(&xs);
    let found = Process::new(Gaussian::new(1e9)?, 1e9).tune(&points, &y)?;
    for length in -4..=12 {
        for noise in -12..=4 {
            let kernel = Gaussian::with_length_scale(1.5f64.powi(length))?;
            let model = Process::new(kernel, 2f64.powi(noise)).fit(&points, &y)?;
            at_most(model.log_evidence(), found.log_evidence, LEVEL)?;
        }
    }
    Ok(())
}
