//! Chapter 3: positive operators.

mod cases;

use crate::support::expansion::{feature, function, size, some_function, some_kernel};
use crate::support::quadratic::coordinates;
use crate::support::*;
use mercer::kernel::{self, Gaussian};
use mercer::operator::{Scatter, ScatterSpectrum, tensor};
use mercer::{Kernel, Points, RkhsFunction};

/// From 1 to 8 points, and a function whose centres have nothing to do with them.
fn case(
    kernel: impl Strategy<Value = impl Kernel + Clone>,
) -> impl Strategy<Value = (Points, RkhsFunction)> {
    (kernel, 1..=8usize, 1..=3usize)
        .prop_flat_map(|(kernel, n, d)| (points(n, d), some_function(kernel, d)))
}

fn quadratic_case() -> impl Strategy<Value = (Points, RkhsFunction)> {
    case(Just(quadratic::kernel()))
}

/// Two points of the plane, and a function with parts both in their span and off it.
fn fixed_case() -> (Points, RkhsFunction) {
    let points = Points::from_rows([[1.0, 0.0], [1.0, 1.0]]).unwrap();
    (points, feature(quadratic::kernel(), &[1.0, -2.0]))
}

/// Σᵢ k(xᵢ, xᵢ), which bounds ‖K‖.
fn trace(points: &Points, f: &RkhsFunction) -> f64 {
    points.iter().map(|x| f.kernel().eval(x, x)).sum()
}

// ANCHOR: operator_adjoint
/// ⟨Φα, f⟩ = αᵀ`samples`, and the crate's Φ and Φᵀ act as the matrix of features and its transpose.
fn is_adjoint(
    samples: &DVector<f64>,
    points: &Points,
    f: &RkhsFunction,
    alpha: &DVector<f64>,
) -> Check {
    let (phi, scatter) = (
        quadratic::phi(points),
        Scatter::new(quadratic::kernel(), points)?,
    );
    let combined = scatter.combine(alpha.as_slice())?;
    let error = rounding(64, phi.norm());
    agree(
        combined.inner(f)?,
        alpha.dot(samples),
        error * alpha.norm() * size(f),
    )?;
    agree(coordinates(&combined), &phi * alpha, error * alpha.norm())?;
    agree(samples, phi.tr_mul(&coordinates(f)), error * size(f))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn operator_adjoint((points, f) in quadratic_case(), alpha in vector(8)) {
        let samples = Scatter::new(quadratic::kernel(), &points)?.sample(&f)?;
        is_adjoint(&samples, &points, &f, &alpha.rows(0, points.len()).into())?;
    }
}
// ANCHOR_END: operator_adjoint

// ANCHOR: operator_adjoint_control
/// The adjoint is not the inverse: Φᵀ does not give back the coefficients of Φα.
#[test]
fn operator_adjoint_rejects_the_coefficients() {
    let (points, alpha) = (fixed_case().0, dvector![1.0, 2.0]);
    let f = RkhsFunction::new(quadratic::kernel(), points.clone(), alpha.clone()).unwrap();
    assert_rejected(is_adjoint(&alpha, &points, &f, &alpha));
}
// ANCHOR_END: operator_adjoint_control

// ANCHOR: operator_tensor_sum
/// `image` is f multiplied by the outer product of the coordinates of g and h.
fn is_outer_product(image: &RkhsFunction, [g, h, f]: [&RkhsFunction; 3]) -> Check {
    let outer = coordinates(g) * coordinates(h).transpose();
    let error = rounding(64, size(g) * size(h) * size(f));
    agree(coordinates(image), outer * coordinates(f), error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn operator_tensor_sum((points, f) in quadratic_case()) {
        let mut sum = f.scaled(0.0)?;
        for x in points.iter() {
            let bump = feature(quadratic::kernel(), x);
            is_outer_product(&tensor(&f, &bump, &bump)?, [&f, &bump, &bump])?;
            sum = sum.plus(&tensor(&bump, &bump, &f)?)?;
        }
        let image = Scatter::new(quadratic::kernel(), &points)?.apply(&f)?;
        agree(coordinates(&sum), coordinates(&image), rounding(64, trace(&points, &f) * size(&f)))?;
    }
}
// ANCHOR_END: operator_tensor_sum

// ANCHOR: operator_tensor_sum_control
#[test]
fn operator_tensor_sum_rejects_the_factors_in_the_other_order() {
    let (g, h) = (fixed_case().1, feature(quadratic::kernel(), &[1.0, 1.0]));
    assert_rejected(is_outer_product(&tensor(&h, &g, &g).unwrap(), [&g, &h, &g]));
}
// ANCHOR_END: operator_tensor_sum_control

// ANCHOR: operator_positive
/// ⟨f, ΦΦᵀf⟩ is Σᵢ f(xᵢ)², and is at least `floor`.
fn form_is_a_sum_of_squares(points: &Points, f: &RkhsFunction, floor: f64) -> Check {
    let form = f.inner(&Scatter::new(f.kernel().clone(), points)?.apply(f)?)?;
    let squares = points.iter().map(|x| Ok(f.eval(x)?.powi(2)));
    let error = rounding(128, trace(points, f) * size(f).powi(2));
    agree(form, squares.sum::<mercer::Result<f64>>()?, error)?;
    at_most(floor, form, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn operator_positive((points, f) in case(some_kernel())) {
        form_is_a_sum_of_squares(&points, &f, 0.0)?;
    }
}
// ANCHOR_END: operator_positive

// ANCHOR: operator_positive_control
/// The inequality is not strict. This f has the squared norm 1 − e⁻², and vanishes at the one point.
#[test]
fn operator_positive_rejects_a_strict_inequality() {
    let gaussian = Gaussian::new(1.0).unwrap();
    let f = function(gaussian, &[[1.0], [0.0]], &[1.0, -(-1f64).exp()]);
    agree(f.inner(&f).unwrap(), 1.0 - (-2f64).exp(), rounding(8, 2.0)).unwrap();
    assert_rejected(form_is_a_sum_of_squares(&on_line(&[0.0]), &f, 1e-12));
}
// ANCHOR_END: operator_positive_control

// ANCHOR: operator_spectrum
/// The σⱼ are the eigenvalues of the explicit matrix ΦΦᵀ, whose others are zero, and the eⱼ are its
/// orthonormal eigenvectors.
fn decomposes(
    points: &Points,
    sigma: &[f64],
    e: impl Fn(usize) -> mercer::Result<RkhsFunction>,
) -> Check {
    let phi = quadratic::phi(points);
    let matrix = &phi * phi.transpose();
    // Eigenvalues below 8nu‖K‖ count as zero, and n ≤ 8.
    let error = rounding(128, matrix.trace());
    let mut explicit = Vec::from(matrix.symmetric_eigenvalues().data);
    explicit.sort_by(|a, b| b.total_cmp(a));
    at_most(sigma.len() as f64, explicit.len() as f64, 0.0)?;
    for (j, &value) in explicit.iter().enumerate() {
        agree(sigma.get(j).copied().unwrap_or(0.0), value, error)?;
    }
    for j in 0..sigma.len() {
        // Dividing by √σⱼ magnifies the errors of K.
        let w = coordinates(&e(j)?);
        agree(
            &matrix * &w,
            sigma[j] * &w,
            error * (sigma[0] / sigma[j]).sqrt(),
        )?;
        for (i, larger) in sigma[..=j].iter().enumerate() {
            let product = w.dot(&coordinates(&e(i)?));
            agree(
                product,
                f64::from(i == j),
                error / (larger * sigma[j]).sqrt(),
            )?;
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn operator_spectrum((points, _) in quadratic_case()) {
        let spectrum = Scatter::new(quadratic::kernel(), &points)?.spectrum()?;
        decomposes(&points, spectrum.eigenvalues().as_slice(), |j| spectrum.eigenfunction(j))?;
    }
}
// ANCHOR_END: operator_spectrum

// ANCHOR: operator_spectrum_control
/// Φvⱼ is an eigenfunction, but its norm is √σⱼ.
#[test]
fn operator_spectrum_rejects_a_missing_normalisation() {
    let points = fixed_case().0;
    let spectrum = spectrum_of(&points, quadratic::kernel()).unwrap();
    let sigma = spectrum.eigenvalues().as_slice();
    let unscaled = |j| spectrum.eigenfunction(j)?.scaled(sigma[j].sqrt());
    assert_rejected(decomposes(&points, sigma, unscaled));
}
// ANCHOR_END: operator_spectrum_control

fn spectrum_of(points: &Points, kernel: impl Kernel) -> mercer::Result<ScatterSpectrum> {
    Scatter::new(kernel, points)?.spectrum()
}

// ANCHOR: operator_powers
/// `power(p, ·)` gives an inverse and square roots of ΦΦᵀ + λI. Functions are compared at `x`, where
/// the operator itself is worked out from its definition.
fn inverts_and_takes_roots(
    power: impl Fn(f64, &RkhsFunction) -> mercer::Result<RkhsFunction>,
    (points, f): &(Points, RkhsFunction),
    lambda: f64,
    x: &[f64],
) -> Check {
    let k = f.kernel();
    let shifted = |g: &RkhsFunction| -> mercer::Result<f64> {
        let terms = points.iter().map(|xi| Ok(g.eval(xi)? * k.eval(x, xi)));
        Ok(terms.sum::<mercer::Result<f64>>()? + lambda * g.eval(x)?)
    };
    // Each of the two operators applied in turn can magnify rounding by κ.
    let kappa = 1.0 + trace(points, f) / lambda;
    let error = rounding(64, kappa * kappa * size(f) * k.eval(x, x).sqrt());
    let root = power(0.5, f)?;
    agree(shifted(&power(-1.0, f)?)?, f.eval(x)?, error)?;
    agree(power(0.5, &root)?.eval(x)?, shifted(f)?, lambda * error)?;
    agree(power(-0.5, &root)?.eval(x)?, f.eval(x)?, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn operator_powers(case in case(some_kernel()), lambda in scale(0.05..=20.0), x in vector(3)) {
        let (points, f) = &case;
        let spectrum = spectrum_of(points, f.kernel().clone())?;
        let x = &x.as_slice()[..points.dimension()];
        inverts_and_takes_roots(|p, g| spectrum.power(lambda, p, g), &case, lambda, x)?;
    }
}
// ANCHOR_END: operator_powers

// ANCHOR: operator_powers_control
/// Summing over the eⱼ alone loses the part of f that is off the span.
#[test]
fn operator_powers_rejects_a_sum_over_the_span_alone() {
    let (case, lambda) = (fixed_case(), 1.0);
    let spectrum = spectrum_of(&case.0, quadratic::kernel()).unwrap();
    let on_span = |p: f64, f: &RkhsFunction| {
        let term = |j: usize| {
            let e = spectrum.eigenfunction(j)?;
            tensor(&e, &e, f)?.scaled((spectrum.eigenvalues()[j] + lambda).powf(p))
        };
        term(0)?.plus(&term(1)?)
    };
    assert_rejected(inverts_and_takes_roots(on_span, &case, lambda, &[0.0, 1.0]));
}
// ANCHOR_END: operator_powers_control

// ANCHOR: operator_powers_from_gram
/// `image` is f multiplied by the pth power of the explicit matrix ΦΦᵀ + λI.
fn is_matrix_power(
    image: &RkhsFunction,
    (points, f): &(Points, RkhsFunction),
    lambda: f64,
    p: f64,
) -> Check {
    let phi = quadratic::phi(points);
    let mut eigen = (&phi * phi.transpose()).symmetric_eigen();
    eigen
        .eigenvalues
        .apply(|sigma| *sigma = (*sigma + lambda).powf(p));
    // An error of u‖K‖ in an eigenvalue is a relative error of up to uκ in σ + λ.
    let kappa = 1.0 + trace(points, f) / lambda;
    let gain = lambda.powf(p) * kappa.powf(p.max(0.0));
    let error = rounding(64, kappa * gain * size(f));
    agree(
        coordinates(image),
        eigen.recompose() * coordinates(f),
        error,
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn operator_powers_from_gram(
        case in quadratic_case(),
        lambda in scale(1e-3..=1e3),
        p in prop_oneof![Just(-0.5), Just(0.5), number()],
    ) {
        let image = spectrum_of(&case.0, quadratic::kernel())?.power(lambda, p, &case.1)?;
        is_matrix_power(&image, &case, lambda, p)?;
    }
}
// ANCHOR_END: operator_powers_from_gram

// ANCHOR: operator_powers_from_gram_control
/// Φ(K + λI)⁻¹Φᵀf looks as if it moved the inverse over to K. It is another operator.
#[test]
fn operator_powers_from_gram_rejects_the_plain_inverse_of_the_gram_matrix() {
    let case = fixed_case();
    let scatter = Scatter::new(quadratic::kernel(), &case.0).unwrap();
    let shifted = kernel::gram(&quadratic::kernel(), &case.0).unwrap() + DMatrix::identity(2, 2);
    let alpha = shifted
        .lu()
        .solve(&scatter.sample(&case.1).unwrap())
        .unwrap();
    let image = scatter.combine(alpha.as_slice()).unwrap();
    assert_rejected(is_matrix_power(&image, &case, 1.0, -1.0));
}
// ANCHOR_END: operator_powers_from_gram_control
