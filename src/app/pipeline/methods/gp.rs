use super::*;
use crate::duality::Status;
use crate::kernel::{self, Gaussian, Laplace, Matern, Polynomial, Scaled};
use crate::learn::Moments;
use crate::pipeline::report::words::{round, short};
use crate::process::{Fixed, Process, Tunable};
use crate::{check, random};
use Parameter::{Coef0, Degree, Gamma, Smoothness};

pub(super) const GP: MethodDescription = MethodDescription {
    name: "gp",
    about: "Gaussian process, tuned by its evidence: predicts a number, with its deviation",
    task: Task::Number,
    detail: Some(Detail::Deviation),
    parameters: &[],
    extras: &[Extra::NoBias],
    saved_as: format::Method::Gp,
    if_too_large: |_| Some("use fewer rows, or ridge with --landmarks"),
    if_constant: None,
    c_of_lambda: None,
    margin: None,
};

/// Each step of a climb inverts a matrix, so it looks at no more rows than this.
const TUNING_ROWS: usize = 1000;

/// Where to climb from: a multiple of the default γ, and the share of the targets' variance that is
/// noise. A wide kernel takes fine detail for noise, and has a peak of its own.
const STARTS: [(f64, f64); 3] = [(1.0, 0.1), (30.0, 0.01), (900.0, 0.001)];

/// A later start must gain this much log evidence, so that rounding does not choose among equals.
const CLEAR_GAIN: f64 = 1e-3;

/// The targets have the covariance amplitude × k(x, z), plus the noise's variance on the diagonal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prior {
    pub amplitude: f64,
    pub noise: f64,
}

impl Prior {
    fn process<K>(self, kernel: K) -> Result<Process<Scaled<K>>> {
        Ok(Process::new(
            Scaled::new(self.amplitude, kernel)?,
            self.noise,
        ))
    }

    /// The deviations of new observations. They depend on the fitted points, and not on their targets.
    pub fn deviations<X: ?Sized + Input>(
        self,
        kernel: SharedKernel<X>,
        centres: &Points<X>,
        points: &Points<X>,
    ) -> Result<Vec<f64>> {
        let model = self
            .process(kernel)?
            .fit(centres, &vec![0.0; centres.len()])?;
        Ok(model.deviation(points)?.data.into())
    }
}

pub(super) fn fit<X: ?Sized + Vector>(job: &Job<X>, rows: &Sample<X>) -> Result<Fitted<X>> {
    let mut some = random::shuffled(rows.len(), job.settings.seed);
    some.truncate(TUNING_ROWS);
    some.sort_unstable();
    let peak = highest_peak(job, &rows.select(&some)?)?;
    let mut findings = peak.findings(some.len(), rows.len());
    let mut values = job.values.clone();
    values.extend(&findings.chosen);
    let kernel = job.settings.kernel.build::<X>(&values)?;

    (job.observe)(Event::Stage(&format!("fitting {} rows", rows.len())));
    let process = peak.prior.process(kernel.clone())?;
    let model = process
        .bias(!job.settings.no_bias)
        .fit(&rows.points, &rows.targets)?;
    // The amplitude moves into the coefficients, so that the kernel is one that a file can name.
    let mut functions = Expansions::from(model.expansion().expect("a mean is an expansion"));
    functions.kernel = kernel;
    (functions.functions[0].coefficients.iter_mut()).for_each(|it| *it *= peak.prior.amplitude);
    findings = findings
        .line("log evidence", short(model.log_evidence(), 8))
        .field("log_evidence", model.log_evidence());
    Ok(Fitted {
        functions,
        prior: Some(peak.prior),
        findings,
    })
}

/// Where a climb ended.
struct Peak {
    prior: Prior,
    /// `None` if it was held fixed.
    gamma: Option<f64>,
    log_evidence: f64,
    status: Status,
    at_limit: Vec<&'static str>,
}

fn highest_peak<X: ?Sized + Vector>(job: &Job<X>, rows: &Sample<X>) -> Result<Peak> {
    let (settings, values) = (job.settings, job.values);
    let climb = Climb::new(job, rows)?;
    let held = || climb.from(Fixed(job.kernel.clone()), |p| (p[0], None));
    if settings.is_given(Gamma) {
        return held();
    }
    // The printed default is rounded, and so would bring in the units.
    let columns = X::wrap(&rows.points, job.dimension).moments(None);
    let gamma = (settings.kernel.description().default_gamma)(&columns);
    let plain = |p: &[f64]| (p[0], Some(p[1]));
    match settings.kernel {
        KernelName::Gaussian => {
            climb.best_start(|climb, by| climb.from(X::kernel(Gaussian::new(by * gamma)?), plain))
        }
        KernelName::Laplace => {
            climb.best_start(|climb, by| climb.from(X::kernel(Laplace::new(by * gamma)?), plain))
        }
        KernelName::Matern => climb.best_start(|climb, by| {
            let matern = Matern::new(values[&Smoothness], (0.5 / (by * gamma)).sqrt())?;
            climb.from(X::kernel(matern), |p| (p[0], Some(0.5 / (p[1] * p[1]))))
        }),
        KernelName::Polynomial if values[&Coef0] > 0.0 => {
            // The climb moves the offset too. The same covariance has a form with the offset as given.
            let (degree, offset) = (values[&Degree], values[&Coef0]);
            climb.from(
                X::kernel(Polynomial::new(degree as u32, gamma, offset)?),
                |p| {
                    (
                        p[0] * (p[2] / offset).powf(degree),
                        Some(p[1] * offset / p[2]),
                    )
                },
            )
        }
        // With no offset, γ would only repeat the amplitude.
        KernelName::Polynomial | KernelName::Linear => held(),
    }
}

/// A climb, but for its kernel.
struct Climb<'a, X: ?Sized + Input> {
    job: &'a Job<'a, X>,
    rows: &'a Sample<X>,
    /// Of the targets, about the prior's mean.
    variance: f64,
    noise_share: f64,
}

impl<'a, X: ?Sized + Input> Climb<'a, X> {
    fn new(job: &'a Job<X>, rows: &'a Sample<X>) -> Result<Self> {
        let targets = Moments::of(rows.targets.iter().map(|&y| (y, 1.0)));
        let spread = (targets.deviation).hypot(f64::from(job.settings.no_bias) * targets.mean);
        let is_in_range = (1e-100..=1e100).contains(&spread);
        let expected = "from 1e-100 to 1e100 (the evidence cannot tune a constant)";
        check::parameter("the target's deviation", spread, is_in_range, expected)?;
        Ok(Self {
            job,
            rows,
            variance: spread * spread,
            noise_share: STARTS[0].1,
        })
    }

    /// The highest peak that `climb` reaches from any of the [`STARTS`].
    fn best_start(&self, climb: impl Fn(Self, f64) -> Result<Peak>) -> Result<Peak> {
        let from = |(by, noise_share)| {
            climb(
                Self {
                    noise_share,
                    ..*self
                },
                by,
            )
        };
        STARTS[1..]
            .iter()
            .try_fold(from(STARTS[0])?, |best, &start| {
                let peak = from(start)?;
                let is_higher = peak.log_evidence > best.log_evidence + CLEAR_GAIN;
                Ok(if is_higher { peak } else { best })
            })
    }

    /// Starts from a prior as wide as the targets. `read` turns the parameters of the scaled kernel
    /// into the amplitude and γ.
    fn from<K: Tunable<X>>(
        &self,
        kernel: K,
        read: impl Fn(&[f64]) -> (f64, Option<f64>),
    ) -> Result<Peak> {
        let (
            job,
            Sample {
                points, targets, ..
            },
        ) = (self.job, self.rows);
        let stage = format!("climbing the evidence of {} rows", points.len());
        (job.observe)(Event::Stage(&stage));
        let size = kernel::diagonal(&kernel, points)?.iter().sum::<f64>() / points.len() as f64;
        check::positive("the kernel's mean value k(x, x)", size)?;
        let start = Prior {
            amplitude: self.variance / size,
            noise: self.variance * self.noise_share,
        };
        let top = start
            .process(kernel)?
            .bias(!job.settings.no_bias)
            .tune(points, targets)?;
        let (parameters, noise) = (top.process.kernel().parameters(), top.process.noise());
        let (amplitude, gamma) = read(&parameters);
        let name = |&place: &usize| match place {
            0 => "the amplitude",
            _ if place == parameters.len() => "the noise",
            _ => "γ",
        };
        Ok(Peak {
            prior: Prior { amplitude, noise },
            gamma: gamma.map(|gamma| round(gamma, 6)),
            log_evidence: top.log_evidence,
            status: top.status,
            at_limit: top.at_limit.iter().map(name).collect(),
        })
    }
}

impl Peak {
    fn findings(&self, tuned: usize, rows: usize) -> Findings {
        let (Prior { amplitude, noise }, status) = (self.prior, self.status);
        let sample = match tuned < rows {
            true => format!(" of {tuned} rows drawn at random"),
            false => String::new(),
        };
        let [scale, variance, deviation] = [amplitude, noise, noise.sqrt()].map(|it| short(it, 4));
        let prior =
            format!("amplitude {scale}, noise of variance {variance} (deviation {deviation})");
        let mut findings = Findings::default()
            .line("prior", prior)
            .line("tuning", format!("by the evidence{sample}: {status}"))
            .field("amplitude", amplitude)
            .field("noise", noise)
            .field("rows_tuned", tuned)
            .field("tuning", status.to_string());
        findings.chosen.extend(self.gamma.map(|it| (Gamma, it)));
        findings.warnings.extend(
            (status != Status::Converged)
                .then(|| format!("the tuning {status}, so other settings may have more evidence")),
        );
        findings.warnings.extend(self.at_limit.iter().map(|name| {
            format!(
                "the tuning ended with {name} at the limit of its range, so the evidence has not \
                     settled it; do not rely on the deviations"
            )
        }));
        findings
    }
}
