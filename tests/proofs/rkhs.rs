//! Chapter 2: the space of a kernel.

mod cases;

use crate::support::expansion::{feature, function, size, some_function, some_kernel};
use crate::support::*;
use mercer::kernel::{self, Gaussian, Laplace, Linear, Polynomial};
use mercer::{Kernel, Points, RkhsFunction};

/// Two functions under one kernel, and two points to evaluate them at.
fn case(
    kernel: impl Strategy<Value = impl Kernel + Clone>,
) -> impl Strategy<Value = (RkhsFunction, RkhsFunction, Points)> {
    (kernel, 1..=3usize).prop_flat_map(|(kernel, d)| {
        let f = || some_function(kernel.clone(), d);
        (f(), f(), points(2, d))
    })
}

// ANCHOR: reproducing_property
/// `inner` reproduces the value of f at x, and is the dot product of explicit coordinates. Those
/// belong to the function, whichever expansion it is given by.
fn reproduces(
    inner: fn(&RkhsFunction, &RkhsFunction) -> mercer::Result<f64>,
    (f, g, x): (&RkhsFunction, &RkhsFunction, &[f64]),
) -> Check {
    let (w, bump) = (quadratic::coordinates(f), feature(quadratic::kernel(), x));
    let value = w.dot(&quadratic::features(x));
    // At most 36 terms, each with a few roundings in its kernel value.
    let error = |other| rounding(64, size(f) * size(other));
    agree(inner(f, g)?, w.dot(&quadratic::coordinates(g)), error(g))?;
    agree(inner(f, &bump)?, value, error(&bump))?;
    agree(f.eval(x)?, value, error(&bump))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn reproducing_property((f, g, x) in case(Just(quadratic::kernel()))) {
        reproduces(RkhsFunction::inner, (&f, &g, &x[0]))?;
        // The same function as f, by a longer expansion.
        let rewritten = f.plus(&g)?.minus(&g)?;
        reproduces(RkhsFunction::inner, (&rewritten, &g, &x[0]))?;
        agree(rewritten.inner(&g)?, f.inner(&g)?, rounding(128, size(&rewritten) * size(&g)))?;
    }
}
// ANCHOR_END: reproducing_property

// ANCHOR: reproducing_property_control
/// αᵀβ in place of αᵀKβ treats the φ(xᵢ) as if they were orthonormal.
#[test]
fn reproducing_property_rejects_the_dot_product_of_coefficients() {
    let f = feature(quadratic::kernel(), &[2.0]);
    assert_rejected(reproduces(
        |f, g| Ok(f.coefficients().dot(g.coefficients())),
        (&f, &f, &[2.0]),
    ));
}
// ANCHOR_END: reproducing_property_control

// ANCHOR: cauchy_schwarz
/// ⟨f, g⟩² ≤ ‖f‖²‖g‖², with equality when g is a multiple of f, and ‖f + g‖ ≤ ‖f‖ + ‖g‖.
fn product_is_bounded(f: &RkhsFunction, g: &RkhsFunction) -> Check {
    let error = rounding(256, (size(f) * size(g)).powi(2));
    at_most(f.inner(g)?.powi(2), (f.norm()? * g.norm()?).powi(2), error)?;
    // A norm near zero keeps only half of its digits.
    let error = rounding(256, 1.0).sqrt() * (size(f) + size(g));
    at_most(f.plus(g)?.norm()?, f.norm()? + g.norm()?, error)?;
    let multiple = f.scaled(-3.0)?;
    let bound = f.norm()? * multiple.norm()?;
    agree(
        f.inner(&multiple)?,
        -bound,
        rounding(128, 3.0 * size(f).powi(2)),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn cauchy_schwarz((f, g, _) in case(some_kernel())) {
        product_is_bounded(&f, &g)?;
    }
}
// ANCHOR_END: cauchy_schwarz

// ANCHOR: cauchy_schwarz_control
/// x + z is symmetric, but not a kernel.
#[test]
fn cauchy_schwarz_rejects_an_impostor() {
    let sum = kernel::from_fn(|x: &[f64], z: &[f64]| x[0] + z[0]);
    let (f, g) = (feature(sum.clone(), &[1.0]), feature(sum, &[4.0]));
    assert_rejected(product_is_bounded(&f, &g));
}
// ANCHOR_END: cauchy_schwarz_control

// ANCHOR: norm_bounds_values
/// f(x)² ≤ ‖f‖² k(x, x), and φ(x) attains the bound.
fn value_is_bounded(f: &RkhsFunction, x: &[f64]) -> Check {
    let diagonal = f.kernel().eval(x, x);
    let error = rounding(256, size(f).powi(2) * diagonal);
    at_most(f.eval(x)?.powi(2), f.norm()?.powi(2) * diagonal, error)?;
    let tallest = feature(f.kernel().clone(), x);
    agree(
        tallest.eval(x)?,
        tallest.norm()? * diagonal.sqrt(),
        rounding(32, diagonal),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn norm_bounds_values((f, _, x) in case(some_kernel())) {
        value_is_bounded(&f, &x[0])?;
        // The bound is zero for an expansion that cancels.
        value_is_bounded(&f.minus(&f)?, &x[0])?;
    }
}
// ANCHOR_END: norm_bounds_values

// ANCHOR: norm_bounds_values_control
/// Under x₁z₁ − x₂z₂ the function x₁ − x₂ has "norm" zero, and is not the zero function.
#[test]
fn norm_bounds_values_rejects_a_signed_product() {
    let signed = kernel::from_fn(|x: &[f64], z: &[f64]| x[0] * z[0] - x[1] * z[1]);
    assert_rejected(value_is_bounded(&feature(signed, &[1.0, 1.0]), &[1.0, 0.0]));
}
// ANCHOR_END: norm_bounds_values_control

// ANCHOR: rkhs_completion
/// The quotients (φ(s) − φ(−s))/2s for s ≤ t stay within 2t² of each other in norm. Their values
/// tend to those of `limit`, and their norms to √2. (Each true distance is below 1.83t².)
fn quotients_settle(kernel: impl Kernel + Clone, limit: fn(f64) -> f64, t: f64, x: f64) -> Check {
    let quotient = |s: f64| function(kernel.clone(), &[[s], [-s]], &[0.5 / s, -0.5 / s]);
    let (first, bound) = (quotient(t), 2.0 * t * t);
    for later in [t / 2.0, t / 4.0, t / 8.0].map(quotient) {
        let distance = first.minus(&later)?;
        let error = rounding(16, size(&distance).powi(2));
        at_most(distance.norm()?.powi(2), bound * bound, error)?;
    }
    agree(first.eval(&[x])?, limit(x), bound)?;
    agree(first.norm()?, 2f64.sqrt(), bound)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn rkhs_completion(t in scale(0.02..=0.3), x in number()) {
        quotients_settle(Gaussian::new(1.0)?, |x| 2.0 * x * (-x * x).exp(), t, x)?;
    }
}
// ANCHOR_END: rkhs_completion

// ANCHOR: rkhs_completion_control
/// Under the Laplace kernel the quotients converge at every point, but are not a Cauchy sequence.
#[test]
fn rkhs_completion_rejects_a_merely_pointwise_limit() {
    let limit = |x: f64| x.signum() * (-x.abs()).exp();
    assert_rejected(quotients_settle(
        Laplace::new(1.0).unwrap(),
        limit,
        0.1,
        1.0,
    ));
}
// ANCHOR_END: rkhs_completion_control

// ANCHOR: rkhs_unique
/// The polynomial a₀ + a₁x + a₂x² is an expansion under (xz + 1)², with squared norm Σⱼ weightⱼ aⱼ².
fn spaces_coincide(weights: [f64; 3], a: [f64; 3], x: f64) -> Check {
    let (even, odd) = (a[2] / 2.0, a[1] / 4.0);
    let alpha = [even - odd, a[0] - a[2], even + odd];
    let f = function(
        Polynomial::new(2, 1.0, 1.0)?,
        &[[-1.0], [0.0], [1.0]],
        &alpha,
    );
    // No kernel value here exceeds 9.
    let value = a[0] + a[1] * x + a[2] * x * x;
    agree(f.eval(&[x])?, value, rounding(16, 9.0 * size(&f)))?;
    let squared_norm: f64 = weights.iter().zip(a).map(|(w, a)| w * a * a).sum();
    agree(f.inner(&f)?, squared_norm, rounding(32, size(&f).powi(2)))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn rkhs_unique(a in [number(), number(), number()], x in number()) {
        spaces_coincide([1.0, 0.5, 1.0], a, x)?;
    }
}
// ANCHOR_END: rkhs_unique

// ANCHOR: rkhs_unique_control
/// The same polynomials with equal weights are a Hilbert space too, but its kernel is another.
#[test]
fn rkhs_unique_rejects_another_norm_on_the_same_functions() {
    assert_rejected(spaces_coincide([1.0; 3], [1.0; 3], 0.5));
}
// ANCHOR_END: rkhs_unique_control

// ANCHOR: norm_bounds_variation
/// (f(x) − f(z))² ≤ ‖f‖² `squared_distance`, and φ(x) − φ(z) attains the bound.
fn variation_is_bounded(f: &RkhsFunction, x: &[f64], z: &[f64], squared_distance: f64) -> Check {
    let steepest = feature(f.kernel().clone(), x).minus(&feature(f.kernel().clone(), z))?;
    let change = |f: &RkhsFunction| Ok::<_, Failure>((f.eval(x)? - f.eval(z)?).powi(2));
    let bound = |f: &RkhsFunction| Ok::<_, Failure>(f.norm()?.powi(2) * squared_distance);
    let error = |f| rounding(256, (size(f) * size(&steepest)).powi(2));
    at_most(change(f)?, bound(f)?, error(f))?;
    agree(change(&steepest)?, bound(&steepest)?, error(&steepest))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn norm_bounds_variation((f, _, points) in case(some_kernel())) {
        let (k, x, z) = (f.kernel(), &points[0], &points[1]);
        variation_is_bounded(&f, x, z, k.eval(x, x) - 2.0 * k.eval(x, z) + k.eval(z, z))?;
    }
}
// ANCHOR_END: norm_bounds_variation

// ANCHOR: norm_bounds_variation_control
/// The distance that counts is between the features, not between the points.
#[test]
fn norm_bounds_variation_rejects_the_distance_between_inputs() {
    let f = feature(Gaussian::new(8.0).unwrap(), &[0.0]);
    assert_rejected(variation_is_bounded(&f, &[0.0], &[0.5], 0.25));
}
// ANCHOR_END: norm_bounds_variation_control

// ANCHOR: quadratic_features
/// The columns of `phi` have the crate's Gram matrix under ⟨x, z⟩².
fn are_quadratic_features(phi: &DMatrix<f64>, points: &Points) -> Check {
    let gram = kernel::gram(&quadratic::kernel(), points)?;
    agree(phi.tr_mul(phi), &gram, rounding(32, gram.amax()))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn quadratic_features(points in some_points()) {
        let (phi, d) = (quadratic::phi(&points), points.dimension());
        prop_assert_eq!(phi.nrows(), d * (d + 1) / 2);
        are_quadratic_features(&phi, &points)?;
    }
}

/// The points with one or two coordinates equal to 1, and the rest 0, give a Gram matrix of full rank.
#[test]
fn quadratic_features_cannot_be_fewer() {
    for d in 1..=6 {
        let pairs = (0..d).flat_map(|a| (a..d).map(move |b| [a, b]));
        let point = |pair: [usize; 2]| Vec::from_iter((0..d).map(|c| f64::from(pair.contains(&c))));
        let points = Points::from_rows(pairs.map(point)).unwrap();
        let gram = kernel::gram(&quadratic::kernel(), &points).unwrap();
        assert_eq!(mercer::Eigen::new(&gram).unwrap().rank(), d * (d + 1) / 2);
    }
}
// ANCHOR_END: quadratic_features

// ANCHOR: quadratic_features_control
/// At (1, 1) the bare monomials have squared length 3, and the kernel gives 4.
#[test]
fn quadratic_features_rejects_a_missing_root_two() {
    let points = Points::from_rows([[1.0, 1.0]]).unwrap();
    assert_rejected(are_quadratic_features(&dmatrix![1.0; 1.0; 1.0], &points));
}
// ANCHOR_END: quadratic_features_control

// ANCHOR: quadratic_rkhs
/// xᵀAx is an expansion under ⟨x, z⟩², and its norm is the Frobenius norm of A.
fn form_has_the_frobenius_norm(a: &DMatrix<f64>, x: &DVector<f64>) -> Check {
    // With rows a_b of A and unit vectors u_b, xᵀAx = Σ_b (⟨x, a_b + u_b⟩² − ⟨x, a_b − u_b⟩²)/4.
    let (d, units) = (a.nrows(), DMatrix::identity(a.nrows(), a.nrows()));
    let centres =
        Points::from_matrix(&(a + &units))?.concat(&Points::from_matrix(&(a - &units))?)?;
    let alpha = [vec![0.25; d], vec![-0.25; d]].concat();
    let f = RkhsFunction::new(quadratic::kernel(), centres, alpha)?;
    let error = rounding(64, size(&f));
    agree(
        f.eval(x.as_slice())?,
        x.dot(&(a * x)),
        error * x.norm_squared(),
    )?;
    agree(f.norm()?.powi(2), a.norm_squared(), error * size(&f))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn quadratic_rkhs((a, x) in (1..=4usize).prop_flat_map(|d| (matrix(d, d), vector(d)))) {
        form_has_the_frobenius_norm(&a.symmetric_part(), &x)?;
    }
}
// ANCHOR_END: quadratic_rkhs

// ANCHOR: quadratic_rkhs_control
/// This matrix gives x₁x₂ too, but its squared norm is 1 and the function's is ½.
#[test]
fn quadratic_rkhs_rejects_a_matrix_that_is_not_symmetric() {
    let a = dmatrix![0.0, 1.0; 0.0, 0.0];
    assert_rejected(form_has_the_frobenius_norm(&a, &dvector![1.0, 2.0]));
}
// ANCHOR_END: quadratic_rkhs_control

proptest! {
    #![proptest_config(config())]

    /// Sums and multiples of expansions are those of the functions, point by point.
    #[test]
    fn expansions_are_a_vector_space((f, g, x) in case(Just(Linear)), a in number()) {
        let combination = f.scaled(a)?.minus(&g)?.plus(&f)?;
        let value = |x: &[f64]| (a + 1.0) * f.eval(x).unwrap() - g.eval(x).unwrap();
        let error = rounding(32, size(&combination) * x.to_matrix().norm());
        agree(combination.values(&x)?, dvector![value(&x[0]), value(&x[1])], error)?;
    }
}
