//! Chapter 1: positive definite kernels.

mod cases;

use crate::support::*;
use mercer::kernel::{
    self, Conformal, Constant, FromFn, Gaussian, Laplace, Linear, Polynomial, Scaled, SharedKernel,
    Sum,
};
use mercer::{Input, Kernel, Points};
use std::sync::Arc;

/// Features for `n` points, one row each. There are often fewer features than points.
fn features(n: usize) -> impl Strategy<Value = DMatrix<f64>> {
    (1..=4usize).prop_flat_map(move |count| matrix(n, count))
}

/// Two sets of features and one number for each of 1 to 8 points.
fn feature_case() -> impl Strategy<Value = (DMatrix<f64>, DMatrix<f64>, DVector<f64>)> {
    (1..=8usize).prop_flat_map(|n| (features(n), features(n), vector(n)))
}

/// The Gram matrix from `eval`, which the book lists. `kernel::gram` takes a faster way.
fn value_by_value<X: ?Sized + Input>(kernel: &impl Kernel<X>, points: &Points<X>) -> DMatrix<f64> {
    DMatrix::from_fn(points.len(), points.len(), |i, j| {
        kernel.eval(&points[i], &points[j])
    })
}

// ANCHOR: has_features
/// The kernel on the set {0, …, n − 1} whose features are the rows of `phi`.
fn from_table(phi: &DMatrix<f64>) -> FromFn<usize> {
    let phi = phi.clone();
    kernel::from_fn(move |&i: &usize, &j: &usize| phi.row(i).dot(&phi.row(j)))
}

/// The kernel's Gram matrix is positive semidefinite, and is that of the rows of `phi`.
fn has_features(kernel: impl Kernel<usize>, phi: &DMatrix<f64>) -> Check {
    let points = Points::from_items(0..phi.nrows());
    let gram = kernel::gram(&kernel, &points)?;
    let error = rounding(2 * phi.ncols() + 8, phi.norm_squared());
    is_psd(&gram, error)?;
    // `gram` works in blocks, so check that plain `eval` gives the same.
    agree(value_by_value(&kernel, &points), &gram, error)?;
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
    let square = phi.tr_mul(c).norm_squared();
    let error = rounding(4 * phi.len() + 4, c.norm_squared() * phi.norm_squared());
    agree(c.dot(&(value_by_value(&kernel, points) * c)), square, error)?;
    agree(c.dot(&(kernel::gram(&kernel, points)? * c)), square, error)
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
    agree(value_by_value(&candidate, points), &gram, error)?;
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
    let laplace = Laplace::new(gamma)?;
    // Each exponential turns the rounding of its argument, at most 4γ in size, into relative error.
    let error = rounding(8 * points.dimension(), 1.0 + 4.0 * gamma);
    let gram = kernel::gram(&laplace, points)?;
    is_psd(&gram, error)?;
    agree(value_by_value(&laplace, points), &gram, error)?;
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
