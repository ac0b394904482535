//! Chapter 13: what each idea in the solver buys. Work is counted, never timed.

mod certificate;
#[path = "../common/mod.rs"]
mod common;
mod proximal;
mod selection;

use common::{Random, Report, Result, data, logspace};
use mercer::duality::{Programme, Solution};
use mercer::kernel::{self, Gaussian, Linear};
use mercer::nalgebra::DVector;
use mercer::plot::{Chart, Colour, Layer};
use mercer::svm::{Svm, projected_gradient};
use mercer::{
    Eigen, Points,
    smo::{LinearRoute, Solver},
};
use std::ops::ControlFlow;

fn main() -> Result {
    let mut report = Report::new("smo")?;
    certificate::losses(&mut report)?;
    certificate::certificates(&mut report)?;
    race(&mut report)?;
    selection::compare(&mut report)?;
    pair_step(&mut report)?;
    ideas(&mut report)?;
    proximal::compare(&mut report)?;
    zigzag()?;
    report.finish()
}

/// The solver's state after at most so many steps.
fn after(steps: usize, solver: Solver, programme: &Programme) -> Result<Solution> {
    Ok(solver
        .max_iterations(steps)
        .solve_observed(programme, |_| ControlFlow::Continue(()))?)
}

/// Projected gradient against two-variable steps, on the moons with no bias.
fn race(report: &mut Report) -> Result {
    let (train, lambda, goal) = (data::moons().0, 0.001, 1e-6);
    let (points, gaussian) = (Points::from_rows(&train.points)?, Gaussian::new(1.0)?);
    let n = points.len() as f64;

    let gram = kernel::gram(&gaussian, &points)?;
    let y = DVector::from(train.labels.clone());
    let eta = 2.0 * lambda / Eigen::new(&gram)?.values.max();
    let (_, history) = projected_gradient(&gram, &y, lambda, eta, goal, 1_000_000)?;
    let gaps = Vec::from_iter(history[1..].iter().map(|(primal, dual)| primal - dual));
    assert!(gaps[gaps.len() - 1] <= goal, "the gap did not close");
    let marks = logspace(1.0..=gaps.len() as f64, 200)
        .into_iter()
        .map(f64::round);
    let slow: Vec<_> = marks
        .map(|steps| (steps * n * n, gaps[steps as usize - 1]))
        .collect();

    let programme = Svm::with_lambda(gaussian, lambda)
        .bias(false)
        .programme(&points, &train.labels)?;
    let solver = Solver::new().tolerance(1e-11);
    let optimum = solver.solve(&programme)?;
    let mut fast = Vec::new();
    for steps in (1..).map(f64::from) {
        let solution = after(steps as usize, solver, &programme)?;
        // The programme's objective is the chapter's, divided by 2λ.
        let gap = 2.0 * lambda * solution.certificate.gap;
        fast.push((steps * 2.0 * n, gap));
        if gap <= goal {
            break;
        }
    }

    println!("\nSteps to a gap of {goal:e} on the moons");
    println!(
        "  projected gradient {:>6}\n  two variables      {:>6}",
        gaps.len(),
        fast.len()
    );
    report.value("gradient_steps", gaps.len());
    report.value("pair_steps", fast.len());
    report.value("support", optimum.support.len());
    let chart = Chart::full()
        .x_label("steps × entries of K that a step may read")
        .y_label("duality gap")
        .x_log()
        .y_log();
    let chart = chart.layer(Layer::line(fast).label("two variables at a time"));
    report.figure(
        "race",
        chart.layer(
            Layer::line(slow)
                .colour(Colour::Orange)
                .dashed()
                .label("projected gradient"),
        ),
    )
}

/// The gain along a pair of slope 2 and curvature 1, with the wall beyond its top and before it.
fn pair_step(report: &mut Report) -> Result {
    let gain = |eta: f64| 2.0 * eta - eta * eta / 2.0;
    for (name, title, room) in [
        ("top", "Room to reach the top", 3.0),
        ("wall", "Stopped by the wall", 1.0f64),
    ] {
        let best = room.min(2.0);
        let chart = Chart::half()
            .title(title)
            .x_label("step η")
            .y_label("gain in D")
            .y_range(0.0..=2.4);
        let layers = [
            Layer::curve(room..=4.0, gain)
                .colour(Colour::Grey)
                .thin()
                .dashed(),
            Layer::curve(0.0..=room, gain),
            Layer::vertical(room)
                .colour(Colour::Ink)
                .thin()
                .label("room"),
            Layer::scatter([(best, gain(best))])
                .colour(Colour::Orange)
                .size(1.5)
                .label("best step"),
        ];
        report.figure(name, chart.layers(layers))?;
    }
    Ok(())
}

/// 2,000 points in 100 dimensions, labelled by two of their coordinates and some noise.
fn noisy_problem() -> Result<Programme> {
    let mut random = Random::new(0);
    let points = Points::from_flat(random.normals(2000 * 100), 100)?;
    let label = |x: &[f64]| (x[0] + x[1].abs() - 0.8 + 0.3 * random.normal()).signum();
    let labels: Vec<f64> = points.iter().map(label).collect();
    Ok(Svm::with_c(Gaussian::new(0.001)?, 10.0).programme(&points, &labels)?)
}

/// The same problem, solved with one more idea each time.
fn ideas(report: &mut Report) -> Result {
    let programme = noisy_problem()?;
    let sets = Solver::new().shrinking(false).cache_bytes(0);
    let solvers = [
        ("pairs", sets.working_set(2)),
        ("working sets", sets),
        ("shrinking", sets.shrinking(true)),
        ("cache", Solver::new()),
    ];
    let chart = |label| {
        Chart::half()
            .x_label("millions of kernel values")
            .y_label(label)
    };
    let mut violations = chart("violation").title("Progress").y_log();
    let mut actives = chart("active variables")
        .title("Variables in play")
        .y_range(0.0..=2100.0);
    println!(
        "\n{:<14}{:>8}{:>8}{:>15}{:>13}",
        "with", "rounds", "steps", "kernel values", "dual"
    );
    for (index, (name, solver)) in solvers.into_iter().enumerate() {
        let mut trace = Vec::new();
        let solution = solver.solve_observed(&programme, |progress| {
            trace.push((
                progress.kernel_evaluations as f64 / 1e6,
                progress.violation,
                progress.active as f64,
            ));
            ControlFlow::Continue(())
        })?;
        let (rounds, millions, certificate) = (
            trace.len() - 1,
            trace[trace.len() - 1].0,
            solution.certificate,
        );
        println!(
            "{name:<14}{rounds:>8}{:>8}{millions:>13.1} M{:>13.3}",
            certificate.iterations, certificate.dual
        );

        let shown = || trace.iter().rev().step_by(rounds.div_ceil(300));
        let styled = |layer: Layer| layer.colour(Colour::nth(index)).label(name);
        violations = violations.layer(styled(Layer::line(
            shown().map(|&(work, violation, _)| (work, violation)),
        )));
        if name == "shrinking" {
            actives = actives.layer(styled(Layer::line(
                shown().map(|&(work, _, active)| (work, active)),
            )));
        }
    }
    report.figure("violations", violations)?;
    report.figure("actives", actives)
}

/// Four points that no line separates: the number of steps grows in proportion to C.
fn zigzag() -> Result {
    let (points, labels) = (
        Points::from_scalars([0.0, 1.0, 2.0, 3.0])?,
        [-1.0, 1.0, -1.0, 1.0],
    );
    println!("\nSteps on four points that no line separates\n          on pairs  keeping w");
    for power in [1, 3, 5] {
        let steps = |route| -> Result<usize> {
            let svm = Svm::with_c(Linear, 10f64.powi(power)).solver(Solver::new().linear(route));
            Ok(svm.fit(&points, &labels)?.certificate().iterations)
        };
        let (pairs, weights) = (steps(LinearRoute::Pairs)?, steps(LinearRoute::Weights)?);
        println!("  C = 1e{power} {pairs:>8} {weights:>10}");
    }
    Ok(())
}
