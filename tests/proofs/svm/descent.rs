//! Projected gradient: its gradient, its projections, its stopping rule and its convergence.

use super::case::*;
use crate::support::*;
use mercer::duality::Certificate;
use mercer::svm::{Descent, project_on_box, project_on_slice};

// ANCHOR: svm_gap
/// The certificate holds the two objectives, they enclose the optimum, and the gap, which the
/// crate adds up point by point, is their difference in features.
fn certifies(case: &Case, descent: &Descent, found: Certificate) -> Check {
    let (w, error, optimum) = (&case.phi * descent.coefficients(), case.rounding(), case.optimum());
    let (primal, dual) = (case.primal(&w, descent.bias()), case.dual(descent.multipliers()));
    verify("the crate's P = P in features", found.primal, primal, error)?;
    verify("the crate's D = D in features", found.dual, dual, error)?;
    verify("the sum over the points = P − D", found.gap, primal - dual, error)?;
    at_most(0.0, found.gap, 0.0)?;
    verify("D ≤ min P", found.dual, optimum.value, optimum.error)?;
    verify("min P ≤ P", optimum.value, found.primal, optimum.error)
}

#[test]
fn svm_gap() {
    for_all(|| {
        let case = Case::draw_any();
        let descent = case.some_descent()?;
        certifies(&case, &descent, descent.certificate())?;
        let model = descent.model(case.kernel.clone(), &case.points)?;
        certifies(&case, &descent, *model.certificate())
    });
}
// ANCHOR_END: svm_gap

// ANCHOR: svm_gap_control
/// This is a popular stopping rule.
#[test]
fn svm_gap_rejects_the_last_improvement() -> Check {
    let case = Case::pencil();
    let (before, descent) = (case.descent_after(4)?, case.descent_after(5)?);
    let mut certificate = descent.certificate();
    certificate.gap = certificate.dual - before.certificate().dual;
    rejects("takes the last gain in D for the gap", certifies(&case, &descent, certificate))
}
// ANCHOR_END: svm_gap_control

// ANCHOR: svm_dual_convex
/// `gradient` matches a central difference, which is exact for a quadratic, and g is convex.
fn is_tangent(
    case: &Case,
    alpha: &DVector<f64>,
    gradient: &DVector<f64>,
    s: &DVector<f64>,
) -> Check {
    let [here, ahead, behind] =
        [alpha.clone(), alpha + s, alpha - s].map(|alpha| -case.dual(&alpha));
    let (slope, error) = (gradient.dot(s), (1.0 + s.norm_squared()) * case.rounding());
    verify("∇g(α)ᵀs = (g(α + s) − g(α − s))/2", slope, (ahead - behind) / 2.0, error)?;
    verify("g(α) + ∇g(α)ᵀs ≤ g(α + s)", here + slope, ahead, error)
}

#[test]
fn svm_dual_convex() {
    for_all(|| {
        let case = Case::draw();
        let (descent, s) = (case.some_descent()?, given("the step s", vector(case.n())));
        is_tangent(&case, descent.multipliers(), &descent.gradient(), &s)?;
        // The crate's limit on the step is 2/‖Q‖, and in features Q = (ΦY)ᵀΦY / 2λ.
        let signed = &case.phi * DMatrix::from_diagonal(&case.y);
        let norm = signed.singular_values().max().powi(2) / (2.0 * case.lambda);
        verify("‖K‖/2λ = ‖Q‖ in features", 2.0 / descent.step_limit(), norm, case.rounding())
    });
}
// ANCHOR_END: svm_dual_convex

// ANCHOR: svm_dual_convex_control
#[test]
fn svm_dual_convex_rejects_a_gradient_without_the_labels() -> Check {
    let (case, alpha) = (Case::pencil(), DVector::repeat(3, 0.25));
    let gradient = (case.gram() * &alpha / (2.0 * case.lambda)).add_scalar(-1.0);
    let check = is_tangent(&case, &alpha, &gradient, &dvector![1.0, 0.0, 0.0]);
    rejects("leaves the labels out of the gradient", check)
}
// ANCHOR_END: svm_dual_convex_control

// ANCHOR: box_projection
/// Restricts a problem to the box [0, `upper`]ⁿ.
fn in_box(problem: Qp, n: usize, upper: f64) -> Qp {
    problem.within(&DVector::zeros(n), &DVector::repeat(n, upper))
}

/// `point` is the nearest to z in the `set`, and no point c of the set makes an acute angle there.
fn is_projection(point: &DVector<f64>, z: &DVector<f64>, set: impl Fn(Qp) -> Qp) -> Check {
    let (n, outward) = (z.len(), z - point);
    let nearest = set(Qp::minimise(DMatrix::identity(n, n), -z)).solve();
    // A point whose objective is within e of the least is within √(2e) of the projection.
    verify("z̄ = the nearest point", point, nearest.x, (2.0 * nearest.accuracy).sqrt())?;
    agree(point.norm_squared() / 2.0 - point.dot(z), nearest.objective, nearest.accuracy)?;
    let worst = set(Qp::minimise(DMatrix::zeros(n, n), -&outward)).solve();
    let largest = -worst.objective - outward.dot(point);
    verify("the largest (z − z̄)ᵀ(c − z̄) in the set ≤ 0", largest, 0.0, worst.accuracy)
}

#[test]
fn box_projection() {
    for_all(|| {
        let (z, upper) = (given("z", vector(count(1..=8))), given("u", scale(0.1..=2.0)));
        let point = project_on_box(z.as_slice(), upper)?;
        is_projection(&point, &z, |problem| in_box(problem, z.len(), upper))
    });
}
// ANCHOR_END: box_projection

// ANCHOR: box_projection_control
#[test]
fn box_projection_rejects_shrinking_the_whole_vector() -> Check {
    let z = dvector![2.0, 1.0];
    let check = is_projection(&(&z / 2.0), &z, |problem| in_box(problem, 2, 1.0));
    rejects("shrinks the whole vector until it fits", check)
}
// ANCHOR_END: box_projection_control

// ANCHOR: slice_projection
/// Restricts a problem to the slice. `is_projection` stands with the check of clipping.
fn in_slice(problem: Qp, upper: f64, y: &DVector<f64>) -> Qp {
    let normal = DMatrix::from_row_slice(1, y.len(), y.as_slice());
    in_box(problem, y.len(), upper).equal(&normal, &dvector![0.0])
}

#[test]
fn slice_projection() {
    for_all(|| {
        let y = labels();
        let (z, upper) =
            (given("z", vector(y.len())), given("u", one_of(&[1.0, scale(0.1..=2.0)])));
        let point = project_on_slice(z.as_slice(), upper, y.as_slice())?;
        is_projection(&point, &z, |problem| in_slice(problem, upper, &y))?;
        // The result stays feasible even when z dwarfs the box.
        let far = project_on_slice((1e20 * z).as_slice(), upper, y.as_slice())?;
        agree(far.dot(&y), 0.0, rounding(4 * y.len(), upper))
    });
}
// ANCHOR_END: slice_projection

// ANCHOR: slice_projection_control
/// Clipping (3, 0) gives (1, 0), whose nearest point with α₁ = α₂ is (½, ½). The answer is (1, 1).
#[test]
fn slice_projection_rejects_one_projection_after_the_other() -> Check {
    let (z, y) = (dvector![3.0, 0.0], dvector![1.0, -1.0]);
    let check = |point| is_projection(&point, &z, |problem| in_slice(problem, 1.0, &y));
    check(dvector![1.0, 1.0])?;
    rejects("clips first, and projects on the plane afterwards", check(dvector![0.5, 0.5]))
}
// ANCHOR_END: slice_projection_control

// ANCHOR: projected_gradient_converges
/// With the step `eta`, the dual rises by as much as the proof says, closes in at the stated rate,
/// and brings f with it.
fn closes_in(case: &Case, eta: f64) -> Check {
    let omega = eta * case.phi.singular_values().max().powi(2) / (2.0 * case.lambda);
    let constant = case.upper() / (2.0 * eta) + (omega - 1.0).max(0.0) / (2.0 - omega);
    let (optimum, mut alpha, mut dual) = (case.optimum(), DVector::zeros(case.n()), 0.0);
    for steps in 1..=30 {
        let (next, _) = case.iterate(eta, 0.0, steps)?;
        let (length, before) = ((&next - &alpha).norm_squared(), dual);
        alpha = next;
        dual = case.dual(&alpha);
        // The gradient's rounding error is multiplied by the step.
        let (rise, error) =
            ((2.0 - omega).max(0.0) * length / (2.0 * eta), (1.0 + eta) * case.rounding());
        verify("the rise that the proof promises ≤ the rise in D", rise, dual - before, error)?;
        let bound = constant / steps as f64;
        verify("the error E ≤ its bound at that step", optimum.value - dual, bound, optimum.error)?;
    }
    let distance = case.lambda.sqrt() * (case.weights_of(&alpha) - optimum.w).norm();
    let root = (optimum.value - dual).max(0.0).sqrt();
    verify("√λ‖f − f*‖ after 30 steps ≤ √E", distance, root, 2.0 * optimum.error.sqrt())
}

#[test]
fn projected_gradient_converges() {
    for_all(|| {
        let case = Case::draw_any();
        // The limit is infinite when K = 0.
        let limit = case.descent_after(0)?.step_limit().min(100.0);
        let eta = given("η", one_of(&[scale(0.05..=0.5), 0.5]) * limit);
        closes_in(&case, eta)?;
        gap_vanishes(&case, eta)
    });
}
// ANCHOR_END: projected_gradient_converges

// ANCHOR: projected_gradient_long_steps
/// The comparisons are those of the previous claim.
#[test]
fn projected_gradient_long_steps() {
    for_all(|| {
        let case = Case::draw_any();
        let limit = case.descent_after(0)?.step_limit().min(100.0);
        let eta = given("η", scale(0.5..=0.99) * limit);
        closes_in(&case, eta)?;
        gap_vanishes(&case, eta)
    });
}
// ANCHOR_END: projected_gradient_long_steps

// ANCHOR: projected_gradient_converges-gap
/// However small a gap is asked for, enough steps reach it. It is measured afresh, in features.
fn gap_vanishes(case: &Case, eta: f64) -> Check {
    let goal = given("the gap asked for", scale(1e-6..=0.1));
    let (alpha, bias) = case.iterate(eta, goal, 10_000_000)?;
    let gap = case.primal(&case.weights_of(&alpha), bias) - case.dual(&alpha);
    verify("P − D in the end ≤ the gap asked for", gap, goal, case.rounding())
}
// ANCHOR_END: projected_gradient_converges-gap

// ANCHOR: projected_gradient_converges_control
/// ‖K‖ = 4 but no entry exceeds 1, and the safe step is 0.05.
#[test]
fn projected_gradient_converges_rejects_an_entry_for_the_norm() -> Check {
    let case = Case::linear(&[1.0, -1.0, 1.0, -1.0], &[1.0, -1.0, 1.0, -1.0], 0.1);
    closes_in(&case, 0.05)?;
    rejects("takes the largest entry of K for ‖K‖", closes_in(&case, 0.2))
}
// ANCHOR_END: projected_gradient_converges_control

// ANCHOR: projected_gradient_long_steps_control
#[test]
fn projected_gradient_long_steps_rejects_a_step_past_the_limit() -> Check {
    // ‖K‖ = 2, so the limit is 0.2.
    let case = Case::linear(&[1.0, -1.0], &[1.0, -1.0], 0.1);
    closes_in(&case, 0.19)?;
    rejects("takes steps 5% longer than the limit", closes_in(&case, 0.21))
}
// ANCHOR_END: projected_gradient_long_steps_control

/// The second entry meets its wall at the knot next to τ, while two others are free.
#[test]
fn an_entry_beside_free_ones_reaches_its_wall_exactly() {
    let labels = [1.0, -1.0, -1.0, -1.0, 1.0];
    for step in 1..2000 {
        let shift = 0.0013 * f64::from(step);
        let z = [3.2 - shift, 0.21 + shift, 0.07 + shift, 0.13 + shift, 4.0 - shift];
        let nearest = project_on_slice(&z, 0.2, &labels).unwrap();
        assert_eq!([nearest[0], nearest[1], nearest[4]], [0.2; 3], "from {z:?}");
    }
}

/// An entry just short of its wall would count as free, and the gap would never close.
#[test]
fn a_corner_of_the_slice_is_reached_exactly() {
    let labels = [1.0, -1.0, -1.0, -1.0, 1.0];
    for step in 1..200 {
        let far = 0.2 + 0.013 * f64::from(step);
        let z = [far + 0.1, far, -3.0 * far, far + 0.3, far + 0.2];
        let nearest = project_on_slice(&z, 0.2, &labels).unwrap();
        assert_eq!(nearest.as_slice(), [0.2, 0.2, 0.0, 0.2, 0.2], "from {z:?}");
    }
}
