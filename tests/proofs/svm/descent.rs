//! Projected gradient: its gradient, its projections, its stopping rule and its convergence.

use super::case::*;
use crate::support::*;
use mercer::duality::Certificate;
use mercer::svm::{Descent, project_on_box, project_on_slice};

// ANCHOR: svm_gap
/// The certificate holds the two objectives, they enclose the optimum, and the gap, which the
/// crate adds up point by point, is their difference in features.
fn certifies(case: &Case, descent: &Descent, certificate: Certificate) -> Check {
    let (w, b) = (&case.phi * descent.coefficients(), descent.bias());
    let (beta, optimum) = (descent.multipliers(), case.optimum());
    let (primal, dual) = (case.primal(&w, b), case.dual(beta));
    agree(certificate.primal, primal, case.rounding())?;
    agree(certificate.dual, dual, case.rounding())?;
    agree(certificate.gap, primal - dual, case.rounding())?;
    at_most(0.0, certificate.gap, 0.0)?;
    at_most(certificate.dual, optimum.value, optimum.error)?;
    at_most(optimum.value, certificate.primal, optimum.error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svm_gap(case in any_case(), steps in 0..20usize) {
        let descent = case.descent_after(steps)?;
        certifies(&case, &descent, descent.certificate())?;
        let model = descent.model(case.kernel.clone(), &case.points)?;
        certifies(&case, &descent, *model.certificate())?;
    }
}
// ANCHOR_END: svm_gap

// ANCHOR: svm_gap_control
/// The last gain in the dual is a popular stopping rule, but it is not the gap.
#[test]
fn svm_gap_rejects_the_last_improvement() {
    let case = Case::pencil();
    let [before, descent] = [4, 5].map(|steps| case.descent_after(steps).unwrap());
    let mut certificate = descent.certificate();
    certificate.gap = certificate.dual - before.certificate().dual;
    assert_rejected(certifies(&case, &descent, certificate));
}
// ANCHOR_END: svm_gap_control

// ANCHOR: svm_dual_convex
/// `gradient` matches a central difference, which is exact for a quadratic, and g is above its tangent.
fn is_tangent(
    case: &Case,
    beta: &DVector<f64>,
    gradient: &DVector<f64>,
    delta: &DVector<f64>,
) -> Check {
    let g = |beta: DVector<f64>| -case.dual(&beta);
    let error = (1.0 + delta.norm_squared()) * case.rounding();
    agree(
        gradient.dot(delta),
        (g(beta + delta) - g(beta - delta)) / 2.0,
        error,
    )?;
    at_most(
        g(beta.clone()) + gradient.dot(delta),
        g(beta + delta),
        error,
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svm_dual_convex(case in case(), steps in 0..20usize, delta in vector(8)) {
        let (descent, delta) = (case.descent_after(steps)?, delta.rows(0, case.n()).into());
        is_tangent(&case, descent.multipliers(), &descent.gradient(), &delta)?;
        // The crate's limit is 2/‖Q‖, and in features Q = (ΦY)ᵀΦY / 2λ.
        let signed = &case.phi * DMatrix::from_diagonal(&case.y);
        let norm = signed.singular_values().max().powi(2) / (2.0 * case.lambda);
        agree(2.0 / descent.step_limit(), norm, case.rounding())?;
    }
}
// ANCHOR_END: svm_dual_convex

// ANCHOR: svm_dual_convex_control
#[test]
fn svm_dual_convex_rejects_a_gradient_without_the_labels() {
    let (case, beta) = (Case::pencil(), DVector::repeat(3, 0.25));
    let gradient = (case.gram() * &beta / (2.0 * case.lambda)).add_scalar(-1.0);
    assert_rejected(is_tangent(
        &case,
        &beta,
        &gradient,
        &dvector![1.0, 0.0, 0.0],
    ));
}
// ANCHOR_END: svm_dual_convex_control

// ANCHOR: box_projection
/// Minimise ½‖β − z‖² − ½‖z‖² over the box.
fn nearest_in_box(z: &DVector<f64>, upper: f64) -> Qp {
    let n = z.len();
    Qp::minimise(DMatrix::identity(n, n), -z).within(&DVector::zeros(n), &DVector::repeat(n, upper))
}

/// `point` is as near to z as Clarabel's, and so within √(2 × accuracy) of the true projection.
fn is_nearest(point: &DVector<f64>, z: &DVector<f64>, problem: Qp) -> Check {
    let found = problem.solve();
    agree(
        point.norm_squared() / 2.0 - point.dot(z),
        found.objective,
        found.accuracy,
    )?;
    agree(point, found.x, (2.0 * found.accuracy).sqrt())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn box_projection(z in (1..=8usize).prop_flat_map(vector), upper in scale(0.1..=2.0), c in vector(8)) {
        let point = project_on_box(z.as_slice(), upper)?;
        is_nearest(&point, &z, nearest_in_box(&z, upper))?;
        let other = c.rows(0, z.len()).abs() * upper / 2.0;
        at_most((&z - &point).dot(&(other - &point)), 0.0, 0.0)?;
    }
}
// ANCHOR_END: box_projection

// ANCHOR: box_projection_control
#[test]
fn box_projection_rejects_shrinking_the_whole_vector() {
    let z = dvector![2.0, 1.0];
    assert_rejected(is_nearest(&(&z / 2.0), &z, nearest_in_box(&z, 1.0)));
}
// ANCHOR_END: box_projection_control

// ANCHOR: slice_projection
fn nearest_in_slice(z: &DVector<f64>, upper: f64, y: &DVector<f64>) -> Qp {
    let normal = DMatrix::from_row_slice(1, y.len(), y.as_slice());
    nearest_in_box(z, upper).equal(&normal, &dvector![0.0])
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn slice_projection(y in labels(), z in vector(8), upper in prop_oneof![Just(1.0), scale(0.1..=2.0)]) {
        let z: DVector<f64> = z.rows(0, y.len()).into();
        let point = project_on_slice(z.as_slice(), upper, y.as_slice())?;
        is_nearest(&point, &z, nearest_in_slice(&z, upper, &y))?;
        // The result stays feasible even when z dwarfs the box.
        let far = project_on_slice((1e20 * z).as_slice(), upper, y.as_slice())?;
        agree(far.dot(&y), 0.0, rounding(4 * y.len(), upper))?;
    }
}
// ANCHOR_END: slice_projection

// ANCHOR: slice_projection_control
/// Clipping (3, 0) gives (1, 0), whose nearest point on the line β₁ = β₂ is (½, ½). The answer is (1, 1).
#[test]
fn slice_projection_rejects_one_projection_after_the_other() {
    let (z, y) = (dvector![3.0, 0.0], dvector![1.0, -1.0]);
    is_nearest(&dvector![1.0, 1.0], &z, nearest_in_slice(&z, 1.0, &y)).unwrap();
    assert_rejected(is_nearest(
        &dvector![0.5, 0.5],
        &z,
        nearest_in_slice(&z, 1.0, &y),
    ));
}
// ANCHOR_END: slice_projection_control

// ANCHOR: projected_gradient_converges
/// With the step `eta`, the dual rises by as much as the proof says, closes in at the stated rate,
/// and brings f with it.
fn closes_in(case: &Case, eta: f64) -> Check {
    let mut descent = case
        .settings()
        .step_size(eta)
        .start(&case.gram(), case.y.as_slice())?;
    let omega = eta * case.phi.singular_values().max().powi(2) / (2.0 * case.lambda);
    let constant = case.upper() / (2.0 * eta) + (omega - 1.0).max(0.0) / (2.0 - omega);
    let (optimum, mut dual) = (case.optimum(), 0.0);
    for steps in 1..=30 {
        let beta = descent.multipliers().clone();
        descent.step()?;
        dual = case.dual(descent.multipliers());
        let rise =
            (2.0 - omega).max(0.0) * (descent.multipliers() - &beta).norm_squared() / (2.0 * eta);
        // The gradient's rounding error is multiplied by the step.
        at_most(case.dual(&beta) + rise, dual, (1.0 + eta) * case.rounding())?;
        at_most(
            optimum.value - dual,
            constant / f64::from(steps),
            optimum.error,
        )?;
    }
    let distance = case.lambda.sqrt() * (&case.phi * descent.coefficients() - optimum.w).norm();
    at_most(
        distance,
        (optimum.value - dual).max(0.0).sqrt(),
        2.0 * optimum.error.sqrt(),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn projected_gradient_converges(case in any_case(), share in 0.05..0.99) {
        // The limit is infinite when K = 0.
        closes_in(&case, share * case.descent_after(0)?.step_limit().min(100.0))?;
    }
}
// ANCHOR_END: projected_gradient_converges

// ANCHOR: projected_gradient_converges_control
#[test]
fn projected_gradient_converges_rejects_a_step_past_the_limit() {
    // ‖K‖ = 2, so the limit is 0.2.
    let case = Case::linear(&[1.0, -1.0], &[1.0, -1.0], 0.1);
    closes_in(&case, 0.19).unwrap();
    assert_rejected(closes_in(&case, 0.21));
}
// ANCHOR_END: projected_gradient_converges_control
