//! The printed algorithms are the specification: `Process` and the NumPy listings are held to them.

use super::case::{Case, squared_distances};
use crate::support::{refusal::refused, view::shifted, *};
use mercer::kernel::{self, Gaussian, Scaled};
use mercer::process::{Process, Tunable, Tuning, gaussian_process};
use mercer::process::{climb_evidence, log_evidence, profile_likelihood, tune_by_evidence};
use mercer::{Points, Result};

/// Both climbs stop at this slope.
const LEVEL: f64 = 1e-3;

/// Parameters θ = (a, ℓ, s²), and their log evidence.
type Peak = (DVector<f64>, f64);

fn prior(theta: &DVector<f64>) -> Result<Process<Scaled<Gaussian>>> {
    Ok(Process::new(theta[0] * Gaussian::with_length_scale(theta[1])?, theta[2]).bias(false))
}

/// The crate's second parameter is γ = 1/(2ℓ²).
fn theta_of(process: &Process<Scaled<Gaussian>>) -> DVector<f64> {
    let own = process.kernel().parameters();
    dvector![own[0], (0.5 / own[1]).sqrt(), process.noise()]
}

/// Points and their targets. Those that are drawn are a noisy wave at uneven places.
struct Wave {
    points: Points,
    squares: DMatrix<f64>,
    y: DVector<f64>,
}

impl Wave {
    fn new(points: Points, y: DVector<f64>) -> Self {
        Self { squares: squared_distances(&points), points, y }
    }

    fn draw() -> Self {
        let x = DVector::<f64>::from_fn(draw(14..=18usize), |i, _| i as f64 + draw(-0.3..=0.3f64));
        let (frequency, phase) = (draw(0.5..=0.8f64), draw(0.0..=6.0f64));
        let y = x.map(|x| (frequency * x + phase).sin() + draw(-0.3..=0.3f64));
        Self::new(given("the points xᵢ", on_line(x.as_slice())), given("the targets", y))
    }

    /// The relative error of a solve with A, from its condition number.
    fn solve_error(&self, theta: &DVector<f64>) -> f64 {
        rounding(64, 1.0 + self.y.len() as f64 * theta[0] / theta[2])
    }

    /// That error, on the n logarithms of the determinant and on yᵀα.
    fn evidence_error(&self, theta: &DVector<f64>) -> f64 {
        let gram = self.squares.map(|square| theta[0] * (-0.5 * square / theta[1].powi(2)).exp());
        let alpha = shifted(gram, theta[2]).cholesky().unwrap().solve(&self.y);
        self.solve_error(theta) * (self.y.len() as f64 + self.y.dot(&alpha))
    }

    /// A climb may magnify the error of its solves. Moving each target by that error shows how much.
    fn climb_error(&self, climb: impl Fn(&DVector<f64>) -> Result<Peak>) -> Result<f64> {
        let (theta, height) = climb(&self.y)?;
        let mut error = self.evidence_error(&theta) * theta.max().max(1.0);
        for i in 0..self.y.len() {
            let mut y = self.y.clone();
            y[i] += self.solve_error(&theta);
            let (moved, moved_height) = climb(&y)?;
            error += (moved - &theta).amax() + (moved_height - height).abs();
        }
        Ok(error)
    }
}

#[test]
fn the_model_has_the_printed_means_and_variances() {
    for_all(|| {
        let case = Case::draw();
        let (k, points) = (&case.view.kernel, &case.view.points);
        let new = case.view.new.0.concat(points)?;
        let (gram, cross) = (kernel::gram(k, points)?, kernel::cross(k, &new, points)?);
        let own = kernel::gram(k, &new)?.diagonal();
        let found = gaussian_process(&gram, &case.y, case.noise, &cross, &own)?;
        let arguments: [&dyn Json; 5] = [&gram, &case.y, &case.noise, &cross, &own];
        record("process.gaussian_process", &arguments, &found, case.error());
        let model = case.model()?;
        agree(model.predict(&new)?, found.0, case.error())?;
        agree(model.variance(&new)?, found.1, case.error())
    });
}

#[test]
fn the_process_has_the_printed_evidence_and_gradient() {
    for_all(|| {
        let points = some_points();
        let y = given("the targets", vector(points.len()));
        let theta = given("θ", dvector![scale(0.1..=2.0), scale(0.1..=5.0), scale(0.01..=2.0)]);
        let data = Wave::new(points, y);
        let (found, error) =
            (log_evidence(&data.squares, &data.y, &theta)?, data.evidence_error(&theta));
        record("process.log_evidence", &[&data.squares, &data.y, &theta], &found, error);
        let (height, mut gradient) =
            prior(&theta)?.evidence_with_gradient(&data.points, data.y.as_slice())?;
        gradient[1] *= -2.0; // From ln γ to ln ℓ.
        agree(height, found.0, error).and(agree(gradient, found.1, error))
    });
}

#[test]
fn the_profile_is_the_evidence_at_the_best_amplitude_and_noise() {
    for_all(|| {
        let (wave, length) = (Wave::draw(), scale(1.0..=3.0));
        let found = profile_likelihood(&wave.squares, &wave.y, length)?;
        let error = wave.evidence_error(&found.0) * found.0[0].max(1.0);
        record("process.profile_likelihood", &[&wave.squares, &wave.y, &length], &found, error);
        let (theta, height) = found;
        let (expected, slopes) = log_evidence(&wave.squares, &wave.y, &theta)?;
        agree(height, expected, error)?;
        // Scaling a and s² together gains nothing, and nor does any other λ of the grid.
        agree(slopes[0] + slopes[2], 0.0, error)?;
        let lambda = 10f64.powf(f64::from(draw(-12..=8i32)) / 4.0);
        let rival = dvector![theta[0], length, theta[0] * lambda];
        at_most(log_evidence(&wave.squares, &wave.y, &rival)?.0, height, error)
    });
}

/// The printed evidence agrees with the crate's, and the printed climb finds no slope there worth having.
fn is_a_peak(wave: &Wave, fast: &Tuning<Scaled<Gaussian>>) -> Check {
    let theta = theta_of(&fast.process);
    let (end, height) = climb_evidence(&wave.squares, &wave.y, &theta, 1000)?;
    // A slope in ln ℓ is twice that in ln γ.
    let way = end.zip_map(&theta, |to, from| (to / from).ln()).lp_norm(1);
    agree(height, fast.log_evidence, 2.0 * LEVEL * way + wave.evidence_error(&theta))
}

/// The two climbs take different steps, and so may end on different peaks.
#[test]
fn the_crates_climb_ends_where_the_printed_one_would_stop() {
    for_all(|| {
        let wave = Wave::draw();
        let start = given("θ", dvector![scale(0.5..=2.0), scale(1.5..=3.0), scale(0.05..=0.5)]);
        let steps = given("the steps", draw(0..=8usize));
        let climb = |y: &DVector<f64>| climb_evidence(&wave.squares, y, &start, steps);
        let arguments: [&dyn Json; 4] = [&wave.squares, &wave.y, &start, &steps];
        record("process.climb_evidence", &arguments, &climb(&wave.y)?, wave.climb_error(climb)?);

        let fast = prior(&start)?.climb(&wave.points, wave.y.as_slice())?;
        is_a_peak(&wave, &fast)
    });
}

#[test]
fn the_crates_search_ends_on_a_peak_as_high_as_the_printed_one() {
    for_all(|| {
        let wave = Wave::draw();
        let steps = given("the steps", draw(0..=8usize));
        // Measuring the error takes a search for each target.
        if chance(0.2) {
            let tune = |y: &DVector<f64>| tune_by_evidence(&wave.squares, y, steps);
            let (found, error) = (tune(&wave.y)?, wave.climb_error(tune)?);
            record("process.tune_by_evidence", &[&wave.squares, &wave.y, &steps], &found, error);
        }
        let (_, height) = tune_by_evidence(&wave.squares, &wave.y, 300)?;
        let fast = prior(&dvector![1.0, 1.0, 1.0])?.tune(&wave.points, wave.y.as_slice())?;
        // The crate counts peaks within 10⁻³ of each other as equal.
        at_most(height, fast.log_evidence, 1e-3)?;
        is_a_peak(&wave, &fast)
    });
}

#[test]
fn the_scan_finds_a_quick_wave_that_a_climb_takes_for_noise() -> Check {
    let x = DVector::from_fn(60, |i, _| i as f64);
    let y = x.map(|x| 2.0 * (x / 20.0).sin() + (0.9 * x).sin() + 0.1 * (997.0 * x * x).sin());
    let (wave, start) = (Wave::new(on_line(x.as_slice()), y), dvector![1.0, 30.0, 1.0]);
    let climbed = climb_evidence(&wave.squares, &wave.y, &start, 1000)?;
    let tuned = tune_by_evidence(&wave.squares, &wave.y, 1000)?;
    assert!(climbed.0[1] > 10.0 && tuned.0[1] < 5.0 && tuned.1 > climbed.1 + 10.0);
    let (process, y) = (prior(&start)?, wave.y.as_slice());
    let fast = [process.climb(&wave.points, y)?, process.tune(&wave.points, y)?];
    for ((theta, height), fast) in [climbed, tuned].into_iter().zip(fast) {
        at_most(log_evidence(&wave.squares, &wave.y, &theta)?.1.amax(), LEVEL, 0.0)?;
        // Both peaks curve by more than 1 in the logarithms, so three slopes leave less than this.
        agree(height, fast.log_evidence, 6.0 * LEVEL * LEVEL)?;
    }
    Ok(())
}

#[test]
fn targets_with_no_noise_end_on_the_floor() -> Check {
    let x = DVector::from_fn(20, |i, _| i as f64 / 4.0);
    let squares = squared_distances(&on_line(x.as_slice()));
    let (theta, _) = tune_by_evidence(&squares, &x.map(f64::sin), 1000)?;
    agree(theta[2] / theta[0], 1e-8, rounding(4, 1e-8))
}

#[test]
fn bad_input_is_refused() {
    let (gram, y, one) = (DMatrix::identity(2, 2), dvector![1.0, -1.0], dvector![1.0]);
    let (row, indefinite) = (dmatrix![0.5, 0.5], dmatrix![1.0, 2.0; 2.0, 1.0]);
    refused(gaussian_process(&indefinite, &y, 2.0, &row, &one), "positive definite");
    refused(gaussian_process(&gram, &one, 0.1, &row, &one), "targets");
    refused(gaussian_process(&gram, &y, 0.0, &row, &one), "noise");
    refused(gaussian_process(&gram, &y, 0.1, &dmatrix![0.5], &one), "of a new point");
    refused(gaussian_process(&gram, &y, 0.1, &row, &y), "k(x, x)");
    refused(gaussian_process(&gram, &y, 0.1, &dmatrix![0.5, f64::NAN], &one), "finite");
    refused(gaussian_process(&gram, &y, 0.1, &dmatrix![5.0, 5.0], &one), "positive definite");

    let (squares, theta) = (dmatrix![0.0, 1.0; 1.0, 0.0], dvector![1.0, 1.0, 0.1]);
    refused(log_evidence(&gram, &y, &theta), "from itself");
    refused(log_evidence(&-&squares, &y, &theta), "non-negative");
    refused(log_evidence(&squares, &y, &one), "parameters");
    refused(log_evidence(&squares, &(1e200 * &y), &theta), "the evidence came to");
    refused(climb_evidence(&squares, &y, &dvector![-1.0, 1.0, 0.1], 9), "amplitude");
    refused(climb_evidence(&squares, &y, &dvector![1.0, 0.0, 0.1], 9), "length scale");
    refused(climb_evidence(&squares, &y, &dvector![1.0, 1.0, 1e-20], 9), "noise");
    refused(profile_likelihood(&squares, &y, f64::NAN), "length scale");
    refused(tune_by_evidence(&DMatrix::zeros(2, 2), &y, 9), "largest squared distance");
    refused(tune_by_evidence(&squares, &DVector::zeros(2), 9), "largest target");
    let impossible = dmatrix![0.0, 1.0, 9.0; 1.0, 0.0, 1.0; 9.0, 1.0, 0.0];
    refused(tune_by_evidence(&impossible, &theta, 9), "positive definite");
}
