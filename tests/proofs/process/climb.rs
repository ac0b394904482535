//! The climb, on hills whose shape is known.

use crate::support::{refusal::refused, *};
use mercer::learn::Fit;
use mercer::process::{ByEvidence, Process, Tunable, Tuning};
use mercer::{Kernel, Result, duality::Status};
use std::sync::{Arc, Mutex};

type Height = dyn Fn(&[f64]) -> (f64, Vec<f64>) + Send + Sync;

/// The constant kernel exp(−2h). On one target near 0 and with almost no noise, its log evidence is the
/// height h, up to a constant. The place is the logarithms of the parameters.
#[derive(Clone)]
struct Hill {
    height: Arc<Height>,
    at: Vec<f64>,
    visits: Arc<Mutex<Vec<Vec<f64>>>>,
}

impl std::fmt::Debug for Hill {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Hill({:?})", self.at)
    }
}

impl Kernel for Hill {
    fn eval(&self, _: &[f64], _: &[f64]) -> f64 {
        (-2.0 * (self.height)(&self.at).0).exp()
    }
}

impl Tunable for Hill {
    fn parameters(&self) -> Vec<f64> {
        self.at.iter().map(|t| t.exp()).collect()
    }

    fn with_parameters(&self, parameters: &[f64]) -> Result<Self> {
        let at = Vec::from_iter(parameters.iter().map(|it| it.ln()));
        self.visits.lock().unwrap().push(at.clone());
        Ok(Self { at, ..self.clone() })
    }

    fn slopes(&self, x: &[f64], z: &[f64], slopes: &mut Vec<f64>) -> f64 {
        slopes.extend((self.height)(&self.at).1.iter().map(|slope| -2.0 * slope * self.eval(x, z)));
        self.eval(x, z)
    }
}

/// `height` gives its gradient too.
fn hill(
    size: usize,
    height: impl Fn(&[f64]) -> (f64, Vec<f64>) + Send + Sync + 'static,
) -> Process<Hill> {
    let kernel = Hill { height: Arc::new(height), at: vec![0.0; size], visits: Arc::default() };
    Process::new(kernel, 1e-9).bias(false)
}

fn climb(process: &Process<Hill>) -> Result<Tuning<Hill>> {
    process.climb(&on_line(&[0.0]), &[1e-30])
}

fn parabola(curvature: f64, top: f64) -> Process<Hill> {
    hill(1, move |t| (-0.5 * curvature * (t[0] - top).powi(2), vec![curvature * (top - t[0])]))
}

/// The places that were tried after the start, on a line.
fn trials(process: &Process<Hill>) -> DVector<f64> {
    let mut places = process.kernel().visits.lock().unwrap().concat();
    places.dedup();
    places.split_off(1).into()
}

#[test]
fn one_step_learns_the_curvature_of_a_parabola() -> Check {
    for (curvature, top) in [(0.5, 1.0), (1.5, -0.5), (0.75, 0.01)] {
        let process = parabola(curvature, top);
        let found = climb(&process)?;
        assert!(found.status == Status::Converged && found.iterations == 2, "{found:?}");
        agree(trials(&process), dvector![curvature * top, top], 1e-7)?;
    }
    Ok(())
}

#[test]
fn no_step_changes_a_parameter_by_more_than_a_factor_of_e() -> Check {
    let process = parabola(0.5, 3.25);
    climb(&process)?;
    agree(trials(&process), dvector![1.0, 2.0, 3.0, 3.25], 1e-7)
}

/// The first step crosses the summit, and lands a hair higher than it began.
#[test]
fn a_step_that_gains_almost_nothing_is_cut_short() -> Check {
    for top in [0.01, 0.45] {
        let process = parabola(1.99996, top);
        assert_eq!(climb(&process)?.iterations, 2);
        let tried = trials(&process);
        assert!(tried.len() == 3 && tried[1] < tried[0], "{tried}");
        agree(dvector![tried[0], tried[2]], dvector![1.99996 * top, top], 1e-7)?;
    }
    // The gain is held against the step, and not against the way from the start.
    let process = hill(1, |t| match t[0] - 4.0 {
        before if before < -0.5 => (2.0 + before, vec![1.0]),
        u => (2.0 + u - 0.9998 * u * u, vec![1.0 - 1.9996 * u]),
    });
    assert_eq!(climb(&process)?.status, Status::Converged);
    agree(trials(&process).rows(0, 5), dvector![1.0, 2.0, 3.0, 4.0, 5.0], 1e-3)?;
    agree(trials(&process)[5], 4.5, 1e-3)
}

#[test]
fn the_climb_follows_rosenbrocks_ridge() -> Check {
    let found = climb(&hill(2, |t| {
        let off = t[1] - t[0] * t[0];
        let gradient = vec![2.0 * (1.0 - t[0]) + 400.0 * t[0] * off, -200.0 * off];
        (-(1.0 - t[0]).powi(2) - 100.0 * off * off, gradient)
    }))?;
    // Plain gradient steps would take thousands.
    assert!(found.status == Status::Converged && found.iterations <= 40, "{found:?}");
    agree(DVector::from(found.process.kernel().at.clone()), dvector![1.0, 1.0], 5e-3)
}

#[test]
fn a_climb_that_cannot_rise_has_converged_only_if_little_was_promised() -> Check {
    let flat = climb(&hill(1, |_| (0.0, vec![0.5])))?;
    assert!(flat.status == Status::Stalled && flat.iterations == 0, "{flat:?}");
    // One step shows a curvature of 100. The next has a slope of 0.005, promises 2.5e-7, and falls.
    let found = climb(&hill(1, |t| match t[0] {
        0.0 => (0.0, vec![100.0]),
        t if t < 1.0 + 1e-12 => (t, vec![0.005]),
        _ => (0.0, vec![0.0]),
    }))?;
    assert!(found.status == Status::Converged && found.iterations == 1, "{found:?}");
    Ok(())
}

#[test]
fn a_climb_that_cannot_rise_forgets_its_curvature_and_tries_again() -> Check {
    // A slope that falls from 10⁴ to 1 promises a step of 10⁻⁴, within which the hill is flat.
    let found = climb(&hill(1, |t| match t[0] {
        0.0 => (0.0, vec![1e4]),
        t if t < 1.01 => (2.0, vec![1.0]),
        _ => (3.0, vec![0.0]),
    }))?;
    assert!(found.status == Status::Converged && found.iterations == 2, "{found:?}");
    agree(found.process.kernel().at[0], 2.0, 1e-7)
}

/// A cliff keeps just ahead of the climb, so that every step is short.
#[test]
fn a_climb_that_runs_out_of_steps_is_not_fitted() -> Check {
    let ramp = |slope: f64| {
        let reached = Mutex::new(0f64);
        hill(1, move |t| {
            let mut reached = reached.lock().unwrap();
            if t[0] > *reached + 0.004 {
                return (-1.0, vec![0.0]);
            }
            *reached = reached.max(t[0]);
            (slope * (t[0] + 0.01 * t[0] * t[0]), vec![slope * (1.0 + 0.02 * t[0])])
        })
    };
    let found = climb(&ramp(0.003))?;
    assert!(found.status == Status::IterationLimit && found.iterations == 500, "{found:?}");
    // This hill rises a little at every visit, so no scan ends it either.
    let visits = Mutex::new(0f64);
    let endless = hill(1, move |_| {
        let mut visits = visits.lock().unwrap();
        *visits += 1.0;
        (1e-7 * *visits, vec![0.002])
    });
    refused(ByEvidence(endless).fit(&on_line(&[0.0]), &[1e-30]), "after 500 iterations");
    Ok(())
}

#[test]
fn the_search_scans_a_parameter_that_it_knows_nothing_about() -> Check {
    // A low hill at the start, and a higher one at e¹⁰ times that.
    let process = hill(1, |t| {
        let [low, high] = [(-t[0].powi(2)).exp(), 3.0 * (-(t[0] - 10.0).powi(2)).exp()];
        (low + high, vec![-2.0 * t[0] * low - 2.0 * (t[0] - 10.0) * high])
    });
    agree(climb(&process)?.process.kernel().at[0], 0.0, 1e-3)?;
    agree(process.tune(&on_line(&[0.0]), &[1e-30])?.process.kernel().at[0], 10.0, 1e-3)
}

#[test]
fn a_kernel_must_give_a_slope_for_each_parameter() {
    for count in [1, 3] {
        let process = hill(2, move |_| (0.0, vec![1.0; count]));
        let words = format!("slopes must be 2, but is {count}");
        refused(process.evidence_with_gradient(&on_line(&[0.0]), &[1.0]), &words);
        refused(climb(&process), &words);
    }
}
