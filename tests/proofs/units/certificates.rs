//! A certificate holds the optimum, however much rounding there is.

use super::{Case, sparse};
use crate::support::*;
use mercer::duality::{Certificate, Status};
use mercer::kernel::{self, Linear, OnSparse};
use mercer::smo::{LinearRoute, Solver};
use mercer::{Kernel, losses::NuSvm, svm::Svm};
use std::ops::ControlFlow;

/// The SVM's primal problem, solved by Clarabel in the small points' weights and the slacks.
fn optimum(case: &Case, c: f64) -> QpSolution {
    let (z, n) = (case.design(), case.labels.len());
    let d = z.ncols();
    let p = case.penalty().resize(d + n, d + n, 0.0);
    let q = DVector::from_fn(d + n, |k, _| if k < d { 0.0 } else { c });
    let (mut margins, mut slacks) = (DMatrix::zeros(n, d + n), DMatrix::zeros(n, d + n));
    for i in 0..n {
        margins.view_mut((i, 0), (1, d)).copy_from(&(-case.labels[i] * z.row(i)));
        margins[(i, d + i)] = -1.0;
        slacks[(i, d + i)] = -1.0;
    }
    Qp::minimise(p, q)
        .at_most(&margins, &DVector::repeat(n, -1.0))
        .at_most(&slacks, &DVector::zeros(n))
        .solve()
}

fn holds_the_optimum(certificate: &Certificate, optimum: &QpSolution) -> Check {
    verify("the dual ≤ the optimum", certificate.dual, optimum.objective, optimum.accuracy)?;
    verify("the optimum ≤ the primal", optimum.objective, certificate.primal, optimum.accuracy)
}

/// A violation of the tolerance at each point costs at most C times that.
fn is_near_the_optimum(case: &Case, certificate: &Certificate, c: f64) -> Check {
    holds_the_optimum(certificate, &optimum(case, c))?;
    verify(
        "the gap ≤ nC × the tolerance",
        certificate.gap,
        case.labels.len() as f64 * c * 1e-3,
        0.0,
    )
}

/// By kernel values such points cannot be solved. The certificate must then say so, and still be true.
#[test]
fn no_point_beats_a_certified_dual() {
    for_all(|| {
        let (case, c) = (Case::draw_any(), given("C", scale(0.01..=10.0)));
        let products = kernel::from_fn(|x: &[f64], z: &[f64]| Linear.eval(x, z));
        let solver = Solver::new().max_iterations(one_of(&[1, 10, 3000]));
        let svm = if chance(0.5) {
            Svm::with_c(products, c).solver(solver)
        } else {
            Svm::with_c(Linear, c)
                .solver(solver.linear(one_of(&[LinearRoute::Pairs, LinearRoute::Weights])))
        };
        let model =
            svm.fit_observed(&case.points(), &case.labels, |_| ControlFlow::Continue(()))?;
        match model.certificate() {
            certificate if certificate.converged() => {
                holds_the_optimum(certificate, &optimum(&case, c)).and_then(|()| {
                    let worst = 16.0 * case.labels.len() as f64 * c * 1e-3;
                    verify(
                        "the gap ≤ what the tolerance and the rounding allow",
                        certificate.gap,
                        worst,
                        0.0,
                    )
                })
            }
            certificate => holds_the_optimum(certificate, &optimum(&case, c)),
        }
    });
}

#[test]
fn kernel_values_of_unix_times_are_not_certified() -> Check {
    let times = on_line(&[0.0, 4.0, 5.0, 8.0, 11.0, 13.0].map(|t| 1.6e9 + t));
    let labels = [-1.0, -1.0, -1.0, 1.0, 1.0, 1.0];
    let by_pairs = Svm::with_c(Linear, 1.0).solver(Solver::new().linear(LinearRoute::Pairs));
    let certificate =
        *by_pairs.fit_observed(&times, &labels, |_| ControlFlow::Continue(()))?.certificate();
    assert_eq!(certificate.status, Status::Stalled);
    // The margin is 1.5, so the optimum is ½(2/3)².
    assert!(certificate.dual <= 2.0 / 9.0 && 2.0 / 9.0 <= certificate.primal);

    let model = Svm::with_c(Linear, 1.0).fit(&times, &labels)?;
    assert_eq!(model.predict(&times)?.as_slice(), labels);
    agree(model.function().norm()?, 2.0 / 3.0, 1e-9)
}

#[test]
fn a_linear_svm_reaches_the_optimum_in_any_units() {
    for_all(|| {
        let (case, c) = (Case::draw_any(), given("C", scale(0.01..=10.0)));
        let (points, labels) = (case.points(), &case.labels);
        let (certificate, decisions) = if chance(0.5) {
            let model = Svm::with_c(Linear, c).fit(&points, labels)?;
            (*model.certificate(), model.decision(&points)?)
        } else {
            let model = Svm::with_c(OnSparse(Linear), c).fit(&sparse(&points), labels)?;
            (*model.certificate(), model.decision(&sparse(&points))?)
        };
        let loss: f64 = decisions.iter().zip(labels).map(|(f, y)| c * (1.0 - y * f).max(0.0)).sum();
        verify("the loss of its predictions ≤ the primal", loss, certificate.primal, 0.0)?;
        is_near_the_optimum(&case, &certificate, c)
    });
}

/// Halfway from the ν of some SVM to the largest that is allowed.
#[test]
fn a_linear_nu_svm_is_an_optimal_svm_in_any_units() {
    for_all(|| {
        let case = Case::draw(&[1.0, 1.0, 1e2, 1e4], &[0.0, 2e3, 1e6, 1.7e9]);
        let (n, c) = (case.labels.len(), given("C", scale(0.01..=10.0)));
        let known = optimum(&case, c);
        let nu = given("ν", known.multipliers.rows(0, n).sum() / (c * n as f64));
        let smaller = case.labels.iter().filter(|&&y| y == 1.0).count();
        let most = 2.0 * smaller.min(n - smaller) as f64 / n as f64;
        let nu = (nu + most) / 2.0 * (1.0 - 1e-6);
        let model = match NuSvm::with_nu(Linear, nu).fit(&case.points(), &case.labels) {
            Ok(model) => model,
            // A larger ν has a wider margin, so it can have none only if this SVM has w = 0 or nearly.
            Err(error) => {
                assert!(error.to_string().contains("overlap"), "{error}");
                let w = known.x.rows(0, case.units.len()).component_div(&case.units);
                return verify(
                    "‖w‖²/2 ≤ 0",
                    w.norm_squared() / 2.0,
                    0.0,
                    known.accuracy + 1e-5 * c * n as f64,
                );
            }
        };
        let c = model.multipliers().sum() / (nu * n as f64);
        dull_if(!(1e-6..=1e3).contains(&c));
        if !(1e-6..=1e3).contains(&c) {
            return verify(
                "the gap ≤ nC × the tolerance",
                model.certificate().gap,
                n as f64 * c * 1e-3,
                0.0,
            );
        }
        is_near_the_optimum(&case, model.certificate(), c)
    });
}

/// The two equal points carry all the weight, and they lie at the median, where every term of w is zero.
#[test]
fn a_nu_svm_with_no_margin_says_so() -> Check {
    let points = mercer::Points::from_rows([[0.0, 1e6], [-4.0, 1e6], [0.0, 1e6], [-8.0, 1.04e6]])?;
    refusal::refused(
        NuSvm::with_nu(Linear, 0.499).fit(&points, &[1.0, -1.0, -1.0, -1.0]),
        "overlap",
    );
    Ok(())
}
