//! Chapter 1: positive definite kernels.

use crate::support::*;
use mercer::kernel::{
    self, Conformal, Constant, FromFn, Gaussian, Laplace, Linear, Polynomial, Scaled, SharedKernel,
    Sum,
};
use mercer::{Error, Kernel, Points};
use std::sync::Arc;

/// Features for `n` points, one row each. There are often fewer features than points.
fn features(n: usize) -> impl Strategy<Value = DMatrix<f64>> {
    (1..=4usize).prop_flat_map(move |count| matrix(n, count))
}

/// Two sets of features and one number for each of 1 to 8 points.
fn feature_case() -> impl Strategy<Value = (DMatrix<f64>, DMatrix<f64>, DVector<f64>)> {
    (1..=8usize).prop_flat_map(|n| (features(n), features(n), vector(n)))
}

// ANCHOR: has_features
/// The kernel on the set {0, …, n − 1} whose features are the rows of `phi`.
fn from_table(phi: &DMatrix<f64>) -> FromFn<usize> {
    let phi = phi.clone();
    kernel::from_fn(move |&i: &usize, &j: &usize| phi.row(i).dot(&phi.row(j)))
}

/// The kernel's Gram matrix is positive semidefinite, and is that of the rows of `phi`.
fn has_features(kernel: impl Kernel<usize>, phi: &DMatrix<f64>) -> Check {
    let gram = kernel::gram(&kernel, &Points::from_items(0..phi.nrows()))?;
    let error = rounding(2 * phi.ncols() + 8, phi.norm_squared());
    is_psd(&gram, error)?;
    agree(kernel.eval(&0, &0), phi.row(0).norm_squared(), error)?;
    agree(gram, phi * phi.transpose(), error)
}
// ANCHOR_END: has_features

// ANCHOR: feature_kernel_psd
/// The double sum cᵀKc is the squared length of Σᵢ cᵢ φ(xᵢ).
fn form_is_a_square(
    kernel: impl Kernel,
    points: &Points,
    phi: &DMatrix<f64>,
    c: &DVector<f64>,
) -> Check {
    let form = c.dot(&(kernel::gram(&kernel, points)? * c));
    let scale = c.norm_squared() * phi.norm_squared();
    agree(
        form,
        phi.tr_mul(c).norm_squared(),
        rounding(4 * phi.len() + 4, scale),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn feature_kernel_psd((x, _, c) in feature_case(), level in 0.0..=4.0f64) {
        let points = Points::from_matrix(&x)?;
        form_is_a_square(Linear, &points, &x, &c)?;
        let constant_feature = DMatrix::repeat(x.nrows(), 1, level.sqrt());
        form_is_a_square(Constant::new(level)?, &points, &constant_feature, &c)?;
    }
}
// ANCHOR_END: feature_kernel_psd

// ANCHOR: feature_kernel_psd_control
/// x₁z₁ − x₂z₂ is symmetric and bilinear, but it is not an inner product.
#[test]
fn feature_kernel_psd_rejects_a_signed_product() {
    let signed = kernel::from_fn(|x: &[f64], z: &[f64]| x[0] * z[0] - x[1] * z[1]);
    let x = dmatrix![1.0, 2.0];
    let points = Points::from_matrix(&x).unwrap();
    assert_rejected(form_is_a_square(signed, &points, &x, &dvector![1.0]));
}
// ANCHOR_END: feature_kernel_psd_control

// ANCHOR: scaling_psd
proptest! {
    #![proptest_config(config())]
    #[test]
    fn scaling_psd((phi, _, _) in feature_case(), a in scale(1e-6..=1e6)) {
        has_features(a * from_table(&phi), &(a.sqrt() * phi))?;
    }
}
// ANCHOR_END: scaling_psd

// ANCHOR: scaling_psd_control
#[test]
fn scaling_psd_rejects_a_negative_scale() {
    let (phi, k) = (dmatrix![1.0; 2.0], from_table(&dmatrix![1.0; 2.0]));
    // The crate refuses to build this kernel, so it has to be written by hand.
    assert!(Scaled::new(-1.0, k.clone()).is_err());
    let negated = kernel::from_fn(move |i, j| -k.eval(i, j));
    assert_rejected(has_features(negated, &phi));
}
// ANCHOR_END: scaling_psd_control

// ANCHOR: sum_psd
/// The features of both tables, side by side.
fn side_by_side(u: &DMatrix<f64>, v: &DMatrix<f64>) -> DMatrix<f64> {
    let columns: Vec<_> = u.column_iter().chain(v.column_iter()).collect();
    DMatrix::from_columns(&columns)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn sum_psd((u, v, _) in feature_case()) {
        has_features(from_table(&u) + from_table(&v), &side_by_side(&u, &v))?;
    }
}
// ANCHOR_END: sum_psd

// ANCHOR: sum_psd_control
#[test]
fn sum_psd_rejects_a_difference() {
    let (u, v) = (dmatrix![2.0; 2.0], dmatrix![1.0; -1.0]);
    let (first, second) = (from_table(&u), from_table(&v));
    let difference = kernel::from_fn(move |i, j| first.eval(i, j) - second.eval(i, j));
    assert_rejected(has_features(difference, &side_by_side(&u, &v)));
}
// ANCHOR_END: sum_psd_control

// ANCHOR: limit_psd
/// The partial sums of Σₚ (s·xz)ᵖ close in on 1/(1 − s·xz), and all of these matrices are PSD.
fn geometric_limit_is_psd(x: &DVector<f64>, s: f64) -> Check {
    let points = on_line(x.as_slice());
    let limit = kernel::from_fn(move |x: &[f64], z: &[f64]| 1.0 / (1.0 - s * x[0] * z[0]));
    let limit = kernel::gram(&limit, &points)?;
    let (ratios, largest) = (s * x * x.transpose(), x.amax().powi(2));
    let error = rounding(200, 1.0 / (1.0 - largest));
    let mut partial = DMatrix::zeros(x.len(), x.len());
    for terms in 1..=100 {
        partial = partial.component_mul(&ratios).add_scalar(1.0);
        agree(
            &partial,
            &limit,
            largest.powi(terms) / (1.0 - largest) + error,
        )?;
    }
    is_psd(&partial, error)?;
    is_psd(&limit, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn limit_psd(x in (1..=8usize).prop_flat_map(vector)) {
        geometric_limit_is_psd(&(0.4 * x), 1.0)?;
    }
}
// ANCHOR_END: limit_psd

// ANCHOR: limit_psd_control
/// With alternating signs the series still converges, but its partial sums are not kernels.
#[test]
fn limit_psd_rejects_a_limit_of_impostors() {
    assert_rejected(geometric_limit_is_psd(&dvector![-0.5, 0.5], -1.0));
}
// ANCHOR_END: limit_psd_control

// ANCHOR: hadamard_identity
/// `pairing(DA, BD)` equals cᵀ(A ⊙ B)c.
fn pairing_gives_the_form(
    a: &DMatrix<f64>,
    b: &DMatrix<f64>,
    c: &DVector<f64>,
    pairing: impl Fn(DMatrix<f64>, DMatrix<f64>) -> f64,
) -> Check {
    let d = DMatrix::from_diagonal(c);
    let tolerance = rounding(4 * c.len() + 8, a.norm() * b.norm() * c.norm_squared());
    agree(
        pairing(&d * a, b * &d),
        c.dot(&(a.component_mul(b) * c)),
        tolerance,
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn hadamard_identity(
        (a, b, c) in (1..=8usize).prop_flat_map(|n| (matrix(n, n), matrix(n, n), vector(n))),
    ) {
        pairing_gives_the_form(&a, &b, &c, |x, y| (x.transpose() * y).trace())?;
    }
}
// ANCHOR_END: hadamard_identity

// ANCHOR: hadamard_identity_control
#[test]
fn hadamard_identity_rejects_a_forgotten_transpose() {
    let (a, b) = (dmatrix![1.0, 2.0; 3.0, 4.0], dmatrix![5.0, 6.0; 7.0, 8.0]);
    assert_rejected(pairing_gives_the_form(
        &a,
        &b,
        &dvector![1.0, 2.0],
        |x, y| (x * y).trace(),
    ));
}
// ANCHOR_END: hadamard_identity_control

// ANCHOR: hadamard_psd
/// With A = UUᵀ and B = VVᵀ, `product` is PSD, and its form at c is ‖UᵀDV‖².
fn form_is_a_frobenius_norm(
    product: DMatrix<f64>,
    u: &DMatrix<f64>,
    v: &DMatrix<f64>,
    c: &DVector<f64>,
) -> Check {
    let error = rounding(64, u.norm_squared() * v.norm_squared());
    is_psd(&product, error)?;
    let square = (u.transpose() * DMatrix::from_diagonal(c) * v).norm_squared();
    agree(c.dot(&(product * c)), square, error * c.norm_squared())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn hadamard_psd((u, v, c) in feature_case()) {
        let (a, b) = (&u * u.transpose(), &v * v.transpose());
        form_is_a_frobenius_norm(a.component_mul(&b), &u, &v, &c)?;
    }
}
// ANCHOR_END: hadamard_psd

// ANCHOR: hadamard_psd_control
/// The ordinary product of PSD matrices is not PSD, even when it is made symmetric.
#[test]
fn hadamard_psd_rejects_the_matrix_product() {
    let (u, v) = (dmatrix![1.0; 0.0], dmatrix![1.0; 1.0]);
    let product = (&u * u.transpose()) * (&v * v.transpose());
    let c = dvector![1.0, -2.0];
    assert_rejected(form_is_a_frobenius_norm(
        product.symmetric_part(),
        &u,
        &v,
        &c,
    ));
}
// ANCHOR_END: hadamard_psd_control

// ANCHOR: product_psd
/// Every feature of the first table times every feature of the second.
fn all_pairs(u: &DMatrix<f64>, v: &DMatrix<f64>) -> DMatrix<f64> {
    let rows: Vec<_> = (0..u.nrows())
        .map(|i| u.row(i).kronecker(&v.row(i)))
        .collect();
    DMatrix::from_rows(&rows)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn product_psd((u, v, _) in feature_case()) {
        has_features(from_table(&u) * from_table(&v), &all_pairs(&u, &v))?;
    }
}
// ANCHOR_END: product_psd

// ANCHOR: product_psd_control
/// Multiplying the features one to one leaves out the mixed pairs.
#[test]
fn product_psd_rejects_matched_pairs_only() {
    let (u, v) = (dmatrix![1.0, 2.0; 3.0, 1.0], dmatrix![1.0, 1.0; 0.0, 2.0]);
    assert_rejected(has_features(
        from_table(&u) * from_table(&v),
        &u.component_mul(&v),
    ));
}
// ANCHOR_END: product_psd_control

// ANCHOR: conformal_psd
proptest! {
    #![proptest_config(config())]
    #[test]
    fn conformal_psd((phi, _, f) in feature_case()) {
        let rescaled = DMatrix::from_diagonal(&f) * &phi;
        has_features(Conformal::new(move |&i: &usize| f[i], from_table(&phi)), &rescaled)?;
    }
}
// ANCHOR_END: conformal_psd

// ANCHOR: conformal_psd_control
/// The mean of f(x)² and f(z)² agrees with f(x) f(z) on the diagonal, and spoils the rest.
#[test]
fn conformal_psd_rejects_a_mean_of_factors() {
    let f = dvector![1.0f64, 3.0];
    let rescaled = dmatrix![1.0; 3.0];
    let mean = kernel::from_fn(move |&i: &usize, &j: &usize| (f[i].powi(2) + f[j].powi(2)) / 2.0);
    assert_rejected(has_features(mean, &rescaled));
}
// ANCHOR_END: conformal_psd_control

// ANCHOR: gaussian_psd
/// The candidate is PSD, and equals what the rules build from 60 terms of the series.
fn is_built_by_the_rules(candidate: impl Kernel, gamma: f64, points: &Points) -> Check {
    let mut series: SharedKernel = Arc::new(Constant::new(1.0)?);
    let mut weight = 1.0;
    for p in 1..60 {
        weight /= f64::from(p);
        series = Arc::new(Sum::new(
            series,
            weight * Polynomial::new(p, 2.0 * gamma, 0.0)?,
        ));
    }
    let built = Conformal::new(move |x: &[f64]| (-gamma * Linear.eval(x, x)).exp(), series);
    // Here |2γxᵀz| ≤ 12, so the terms left out sum to less than 10⁻¹⁷.
    let error = rounding(4 * 60, 1.0);
    let gram = kernel::gram(&candidate, points)?;
    is_psd(&gram, error)?;
    agree(
        candidate.eval(&points[0], &points[points.len() - 1]),
        gram[(0, points.len() - 1)],
        error,
    )?;
    agree(gram, kernel::gram(&built, points)?, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn gaussian_psd(points in some_points(), gamma in scale(0.01..=0.5)) {
        is_built_by_the_rules(Gaussian::new(gamma)?, gamma, &points)?;
    }
}
// ANCHOR_END: gaussian_psd

// ANCHOR: gaussian_psd_control
#[test]
fn gaussian_psd_rejects_a_fourth_power() {
    let impostor = kernel::from_fn(|x: &[f64], z: &[f64]| (-(x[0] - z[0]).powi(4)).exp());
    assert_rejected(is_built_by_the_rules(
        impostor,
        1.0,
        &on_line(&[0.0, 0.5, 1.0]),
    ));
}
// ANCHOR_END: gaussian_psd_control

// ANCHOR: laplace_psd
/// The Laplace kernel is PSD, and is the product over coordinates of e^(−γx) pick(e^2γx, e^2γz) e^(−γz).
fn laplace_factors_through(pick: fn(f64, f64) -> f64, gamma: f64, points: &Points) -> Check {
    let factor = move |(x, z): (&f64, &f64)| {
        (-gamma * x).exp()
            * pick((2.0 * gamma * x).exp(), (2.0 * gamma * z).exp())
            * (-gamma * z).exp()
    };
    let built = kernel::from_fn(move |x: &[f64], z: &[f64]| x.iter().zip(z).map(factor).product());
    let (laplace, last) = (Laplace::new(gamma)?, &points[points.len() - 1]);
    // Each exponential turns the rounding of its argument, at most 4γ in size, into relative error.
    let error = rounding(8 * points.dimension(), 1.0 + 4.0 * gamma);
    let gram = kernel::gram(&laplace, points)?;
    is_psd(&gram, error)?;
    agree(
        laplace.eval(&points[0], last),
        built.eval(&points[0], last),
        error,
    )?;
    agree(gram, kernel::gram(&built, points)?, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn laplace_psd(points in some_points(), gamma in scale(0.01..=10.0)) {
        laplace_factors_through(f64::min, gamma, &points)?;
    }
}
// ANCHOR_END: laplace_psd

// ANCHOR: laplace_psd_control
#[test]
fn laplace_psd_rejects_the_maximum() {
    assert_rejected(laplace_factors_through(
        f64::max,
        1.0,
        &on_line(&[0.0, 1.0]),
    ));
}
// ANCHOR_END: laplace_psd_control

proptest! {
    #![proptest_config(config())]

    /// The search never accuses a true kernel, however singular its Gram matrix.
    #[test]
    fn true_kernels_have_no_counterexample(points in some_points(), gamma in scale(1e-3..=10.0)) {
        let kernel = Gaussian::new(gamma)? * Polynomial::new(2, gamma, 1.0)? + Laplace::new(gamma)?;
        prop_assert!(kernel::find_counterexample(&kernel, &points)?.is_none());
        prop_assert!(kernel::find_counterexample(&Gaussian::new(gamma)?, &points)?.is_none());
        prop_assert!(kernel::find_counterexample(&Linear, &points)?.is_none());
    }
}

#[test]
fn a_counterexample_has_a_negative_double_sum() {
    let sigmoid = kernel::from_fn(|x: &[f64], z: &[f64]| (x[0] * z[0]).tanh());
    let found = kernel::find_counterexample(&sigmoid, &on_line(&[1.0, 2.0]))
        .unwrap()
        .unwrap();
    let (c, x) = (&found.vector, &found.points);
    let sum: f64 = (0..4)
        .map(|pair| (pair / 2, pair % 2))
        .map(|(i, j)| c[i] * c[j] * sigmoid.eval(&x[i], &x[j]))
        .sum();
    agree(sum, found.eigenvalue, rounding(16, 2.0)).unwrap();
    agree(found.eigenvalue, -0.0909, 5e-5).unwrap();
}

#[test]
fn settings_mean_what_their_formulas_say() {
    let polynomial = Polynomial::new(3, 0.5, 2.0).unwrap();
    assert_eq!(polynomial.eval(&[1.0, 2.0], &[2.0, 3.0]), 216.0);
    assert_eq!(
        (polynomial.degree(), polynomial.gamma(), polynomial.offset()),
        (3, 0.5, 2.0)
    );
    assert_eq!(
        Gaussian::with_length_scale(4.0).unwrap().gamma(),
        1.0 / 32.0
    );
    assert_eq!(Laplace::new(0.25).unwrap().gamma(), 0.25);
}

#[test]
fn bad_input_is_named() {
    let line = on_line(&[0.0, 1.0]);
    let is_parameter = |error| matches!(error, Some(Error::InvalidParameter { .. }));
    assert!(is_parameter(Gaussian::new(0.0).err()) && is_parameter(Laplace::new(f64::NAN).err()));
    assert!(
        is_parameter(Polynomial::new(2, 1.0, -1.0).err())
            && is_parameter(Polynomial::new(0, 1.0, 1.0).err())
    );
    assert!(is_parameter(Constant::new(-1.0).err()));
    // A bad scale is found however deep it lies.
    let buried = Linear + Linear * Conformal::new(|_: &[f64]| 1.0, 3.0 * (-2.0 * Linear));
    assert!(is_parameter(kernel::gram(&buried, &line).err()));

    let plane = Points::from_rows([[0.0, 1.0]]).unwrap();
    assert!(matches!(
        kernel::cross(&Linear, &line, &plane),
        Err(Error::SizeMismatch { .. })
    ));
    assert!(Linear.eval(&line[0], &plane[0]).is_nan());
    assert!(matches!(
        kernel::gram(&Linear, &on_line(&[1e200])),
        Err(Error::Overflow { .. })
    ));
    let lopsided = kernel::from_fn(|x: &[f64], _: &[f64]| x[0]);
    assert!(matches!(
        kernel::find_counterexample(&lopsided, &line),
        Err(Error::NotSymmetric { .. })
    ));
    assert!(matches!(
        Points::from_rows([[0.0, f64::NAN]]),
        Err(Error::NonFinitePoint {
            point: 0,
            coordinate: 1,
            ..
        })
    ));
}
