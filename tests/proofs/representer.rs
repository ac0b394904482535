//! Chapter 5: the representer theorem.

mod cases;

use crate::support::expansion::{feature, size, some_function};
use crate::support::quadratic::coordinates;
use crate::support::span::Span;
use crate::support::*;
use mercer::kernel;
use mercer::representer::{interpolant, split};
use mercer::{Error, Points, RkhsFunction};

/// Points with whole coordinates, whose features are either exactly dependent or far from it, so
/// that two routes cannot disagree about the span. With them come a function and a whole number each.
fn case() -> impl Strategy<Value = (Points, RkhsFunction, DVector<f64>)> {
    (1..=8usize, 1..=3usize).prop_flat_map(|(n, d)| {
        let points = matrix(n, d).prop_map(|x| Points::from_matrix(&x.map(f64::round)).unwrap());
        let targets = vector(n).prop_map(|y| y.map(f64::round));
        (points, some_function(quadratic::kernel(), d), targets)
    })
}

/// One point of the plane, and a function with parts both in its span and off it.
fn fixed_case() -> (Points, RkhsFunction) {
    let points = Points::from_rows([[1.0, 1.0]]).unwrap();
    (points, feature(quadratic::kernel(), &[2.0, 0.0]))
}

/// The projector on the columns of `matrix`, by Gram–Schmidt.
fn projector(matrix: &DMatrix<f64>) -> DMatrix<f64> {
    Span::new(matrix).projector()
}

/// The relative error to allow in a solve with the Gram matrix of the points that are kept.
fn solve_error(points: &Points) -> f64 {
    rounding(64, Span::new(&quadratic::phi(points)).condition)
}

/// Squared, absolute and hinge losses, and one that is not convex and couples the points.
/// None changes by more than 2(‖values‖₁ + ‖y‖₁ + 1) times the 1-norm of a small change in the values.
// ANCHOR: losses
fn losses(values: &DVector<f64>, y: &DVector<f64>) -> DVector<f64> {
    let hinge = values.zip_map(y, |value, y| (1.0 - y * value).max(0.0));
    let misses = values - y;
    dvector![
        misses.norm_squared(),
        misses.lp_norm(1),
        hinge.sum(),
        values.sum().cos()
    ]
}
// ANCHOR_END: losses

/// How far the losses can move if f moves by `error` × its size.
fn loss_error(points: &Points, f: &RkhsFunction, y: &DVector<f64>, error: f64) -> f64 {
    let reach = points.len() as f64 * quadratic::phi(points).norm() * size(f);
    2.0 * (reach + y.lp_norm(1) + 1.0) * (reach * error + rounding(8, y.lp_norm(1) + 1.0))
}

// ANCHOR: representer_split
/// The parts are the explicit projection and the rest, the rest vanishes on the points, and the
/// squared norms add up.
fn is_the_split(
    [parallel, orthogonal]: [&RkhsFunction; 2],
    f: &RkhsFunction,
    points: &Points,
) -> Check {
    let (phi, w) = (quadratic::phi(points), coordinates(f));
    let (projected, error) = (projector(&phi) * &w, solve_error(points) * size(f));
    agree(coordinates(parallel), &projected, error)?;
    agree(coordinates(orthogonal), &w - &projected, error)?;
    agree(orthogonal.values(points)?.amax(), 0.0, error * phi.norm())?;
    let squares = parallel.inner(parallel)? + orthogonal.inner(orthogonal)?;
    agree(squares, w.norm_squared(), 4.0 * error * size(f))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn representer_split((points, f, _) in case()) {
        let parts = split(&f, &points)?;
        is_the_split([&parts.parallel, &parts.orthogonal], &f, &points)?;
    }
}
// ANCHOR_END: representer_split

// ANCHOR: representer_split_control
/// Σᵢ f(xᵢ) φ(xᵢ) lies in the span, but it is not the projection.
#[test]
fn representer_split_rejects_values_as_coefficients() {
    let (points, f) = fixed_case();
    let values = f.values(&points).unwrap();
    let guess = RkhsFunction::new(quadratic::kernel(), points.clone(), values).unwrap();
    assert_rejected(is_the_split(
        [&guess, &f.minus(&guess).unwrap()],
        &f,
        &points,
    ));
}
// ANCHOR_END: representer_split_control

// ANCHOR: representer_theorem
/// The crate's projection of f has the losses of f, and no larger a `penalty` of its coordinates.
fn projecting_does_no_harm(
    penalty: impl Fn(&DVector<f64>) -> f64,
    (points, f, y): &(Points, RkhsFunction, DVector<f64>),
) -> Check {
    let (parallel, w) = (split(f, points)?.parallel, coordinates(f));
    let error = solve_error(points);
    let before = losses(&quadratic::phi(points).tr_mul(&w), y);
    let after = losses(&parallel.values(points)?, y);
    agree(after, before, loss_error(points, f, y, error))?;
    // No penalty below has a slope above 2‖w‖ + 1.
    let slope = 2.0 * size(f) + 1.0;
    at_most(
        penalty(&coordinates(&parallel)),
        penalty(&w),
        slope * error * size(f),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn representer_theorem(case in case()) {
        projecting_does_no_harm(|w| w.norm_squared(), &case)?;
        projecting_does_no_harm(|w| w.norm().ln_1p(), &case)?;
        projecting_does_no_harm(|w| (w.norm() - 1.0).max(0.0), &case)?;
    }
}
// ANCHOR_END: representer_theorem

// ANCHOR: representer_theorem_control
/// A penalty that weighs the coordinates unequally is not a function of the norm.
#[test]
fn representer_theorem_rejects_a_weighted_penalty() {
    let (points, f) = fixed_case();
    let weighted = |w: &DVector<f64>| w[0].powi(2) + 10.0 * w.rows(1, 2).norm_squared();
    assert_rejected(projecting_does_no_harm(
        weighted,
        &(points, f, dvector![1.0]),
    ));
}
// ANCHOR_END: representer_theorem_control

// ANCHOR: representer_finite
/// The losses of Kα, and `squared_norm`, are those of the explicit vector w = Φα.
fn reduces_to_coefficients(squared_norm: f64, f: &RkhsFunction, y: &DVector<f64>) -> Check {
    let (points, w) = (f.centres(), coordinates(f));
    let finite = losses(&(kernel::gram(f.kernel(), points)? * f.coefficients()), y);
    let explicit = losses(&quadratic::phi(points).tr_mul(&w), y);
    agree(
        finite,
        explicit,
        loss_error(points, f, y, rounding(32, 1.0)),
    )?;
    agree(
        squared_norm,
        w.norm_squared(),
        rounding(128, size(f).powi(2)),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn representer_finite((points, _, y) in case(), alpha in vector(8)) {
        let alpha = alpha.rows(0, points.len()).into_owned();
        let squared_norm = alpha.dot(&(kernel::gram(&quadratic::kernel(), &points)? * &alpha));
        let f = RkhsFunction::new(quadratic::kernel(), points, alpha)?;
        reduces_to_coefficients(squared_norm, &f, &y)?;
    }
}
// ANCHOR_END: representer_finite

// ANCHOR: representer_finite_control
#[test]
fn representer_finite_rejects_a_penalty_on_the_coefficients() {
    let f = fixed_case().1;
    let squared_norm = f.coefficients().norm_squared();
    assert_rejected(reduces_to_coefficients(squared_norm, &f, &dvector![1.0]));
}
// ANCHOR_END: representer_finite_control

// ANCHOR: representer_unique
/// With J = `loss` + λ‖·‖², the midpoint of f and g beats their mean by λ‖f − g‖²/4 or more.
fn midpoint_gains(
    loss: impl Fn(&DVector<f64>) -> f64,
    lambda: f64,
    points: &Points,
    [f, g]: [&RkhsFunction; 2],
) -> Check {
    let objective =
        |h: &RkhsFunction| Ok::<_, Error>(loss(&h.values(points)?) + lambda * h.inner(h)?);
    let mean = (objective(f)? + objective(g)?) / 2.0;
    let gain = lambda * (coordinates(f) - coordinates(g)).norm_squared() / 4.0;
    // Every loss here is at most n(‖values‖ + 2)².
    let (n, both) = (points.len() as f64, size(f) + size(g));
    let scale = n * (quadratic::phi(points).norm() * both + 2.0).powi(2) + lambda * both * both;
    at_most(
        objective(&f.plus(g)?.scaled(0.5)?)?,
        mean - gain,
        rounding(128, scale),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn representer_unique((points, f, y) in case(), lambda in scale(1e-2..=1e2), convex in 0..3usize) {
        let g = RkhsFunction::new(quadratic::kernel(), points.clone(), y.clone())?;
        midpoint_gains(|values| losses(values, &y)[convex], lambda, &points, [&f, &g])?;
    }
}
// ANCHOR_END: representer_unique

// ANCHOR: representer_unique_control
/// The loss (|f(1)| − 1)² is not convex. With λ = 1 both f and −f are minimisers, where f(1) = ½.
#[test]
fn representer_unique_rejects_a_loss_with_two_wells() {
    let at = |value| feature(quadratic::kernel(), &[1.0]).scaled(value).unwrap();
    let wells = |values: &DVector<f64>| (values[0].abs() - 1.0).powi(2);
    assert_rejected(midpoint_gains(
        wells,
        1.0,
        &on_line(&[1.0]),
        [&at(0.5), &at(-0.5)],
    ));
}
// ANCHOR_END: representer_unique_control

// ANCHOR: representer_coefficients
/// Adding `c` to the coefficients changes no value of the function, at the points or at `elsewhere`.
fn leaves_the_function(
    c: &DVector<f64>,
    points: &Points,
    alpha: &DVector<f64>,
    elsewhere: &Points,
) -> Check {
    let (k, everywhere) = (quadratic::kernel(), points.concat(elsewhere)?);
    let before = RkhsFunction::new(k, points.clone(), alpha.clone())?;
    let after = RkhsFunction::new(k, points.clone(), alpha + c)?;
    let reach = quadratic::phi(&everywhere).norm_squared();
    let error = solve_error(points) * reach * (alpha.norm() + c.norm());
    agree(
        after.values(&everywhere)?,
        before.values(&everywhere)?,
        error,
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn representer_coefficients((points, f, y) in case()) {
        // What is left of y, once its part in the range of Φᵀ is gone, is in the null space of K.
        let c = &y - projector(&quadratic::phi(&points).transpose()) * &y;
        leaves_the_function(&c, &points, &y, f.centres())?;
    }
}
// ANCHOR_END: representer_coefficients

// ANCHOR: representer_coefficients_control
/// On the points 1 and 2 the null space is spanned by (4, −1). Summing to zero is not enough.
#[test]
fn representer_coefficients_rejects_a_vector_outside_the_null_space() {
    let (c, alpha) = (dvector![1.0, -1.0], dvector![1.0, 1.0]);
    assert_rejected(leaves_the_function(
        &c,
        &on_line(&[1.0, 2.0]),
        &alpha,
        &on_line(&[3.0]),
    ));
}
// ANCHOR_END: representer_coefficients_control

// ANCHOR: minimum_norm_interpolant
/// f takes the values y, and its coordinates are the shortest solution of Φᵀw = y: the one in the
/// span of the columns of Φ.
fn is_the_least_interpolant(f: &RkhsFunction, points: &Points, y: &DVector<f64>) -> Check {
    let (phi, w) = (quadratic::phi(points), coordinates(f));
    let error = solve_error(points) * w.norm();
    agree(phi.tr_mul(&w), y, error * phi.norm())?;
    agree(projector(&phi) * &w, &w, error)
}

/// Whether some combination of the explicit features takes the values y.
fn is_reachable(points: &Points, y: &DVector<f64>) -> bool {
    (projector(&quadratic::phi(points).transpose()) * y - y).norm() < 1e-9
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn minimum_norm_interpolant((points, _, y) in case()) {
        let reachable = kernel::gram(&quadratic::kernel(), &points)? * &y;
        for y in [y, reachable] {
            let found = interpolant(quadratic::kernel(), &points, y.as_slice());
            if is_reachable(&points, &y) {
                is_the_least_interpolant(&found?, &points, &y)?;
            } else {
                prop_assert!(matches!(found, Err(Error::NoInterpolant { .. })), "{found:?}");
            }
        }
    }
}
// ANCHOR_END: minimum_norm_interpolant

// ANCHOR: minimum_norm_interpolant_control
/// This function has the right value, 4, but it has an orthogonal part.
#[test]
fn minimum_norm_interpolant_rejects_another_interpolant() {
    let (points, f) = fixed_case();
    assert_rejected(is_the_least_interpolant(&f, &points, &dvector![4.0]));
}
// ANCHOR_END: minimum_norm_interpolant_control
