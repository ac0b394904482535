//! Chapter 9: the kernel Fisher discriminant.

mod case;
mod inputs;
mod reference;
mod worked;

use crate::support::*;
use case::{Case, cases};
use mercer::embedding::{self, Mmd};
use mercer::{RkhsFunction, kernel};

// ANCHOR: fisher_scatter
/// In features S = ΦHΦᵀ, and ⟨f, Sf⟩ is the crate's variances weighted by the sizes of the classes.
fn is_the_scatter(case: &Case, h: &DMatrix<f64>, alpha: DVector<f64>) -> Check {
    let phi = quadratic::phi(&case.pooled());
    let (scatter, error) = (&phi * h * phi.transpose(), rounding(64, phi.norm_squared()));
    agree(&scatter, case.scatter(), error)?;
    let f = RkhsFunction::new(quadratic::kernel(), case.pooled(), alpha)?;
    let sum =
        |class: &mercer::Points| embedding::variance(&f, class).map(|v| class.len() as f64 * v);
    let w = quadratic::coordinates(&f);
    let error = error * quadratic::size(&f).powi(2);
    agree(
        w.dot(&(scatter * &w)),
        sum(&case.xs)? + sum(&case.zs)?,
        error,
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn fisher_scatter(case in cases(), alpha in vector(12)) {
        is_the_scatter(&case, &case.h(), alpha.rows(0, case.pooled().len()).into_owned())?;
    }
}
// ANCHOR_END: fisher_scatter

/// The matrix that centres five points on their common mean.
fn one_mean() -> DMatrix<f64> {
    DMatrix::identity(5, 5).add_scalar(-0.2)
}

// ANCHOR: fisher_scatter_control
#[test]
fn fisher_scatter_rejects_one_mean_for_both_classes() {
    assert_rejected(is_the_scatter(
        &Case::fixed(1.0),
        &one_mean(),
        DVector::repeat(5, 1.0),
    ));
}
// ANCHOR_END: fisher_scatter_control

// ANCHOR: fisher_representer
/// The optimum over all the features has no part orthogonal to the data, and is the crate's
/// expansion on the data.
fn optimum_is_in_the_span(case: &Case, penalty: &DMatrix<f64>) -> Check {
    let (w, _) = case.optimum(penalty);
    let error = case.error() / case.lambda.sqrt();
    let q = quadratic::phi(&case.pooled()).qr().q();
    agree(&q * q.tr_mul(&w), &w, error)?;
    agree(quadratic::coordinates(case.fit()?.function()), w, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn fisher_representer(case in cases()) {
        optimum_is_in_the_span(&case, &case.identity())?;
    }
}
// ANCHOR_END: fisher_representer

// ANCHOR: fisher_representer_control
/// A penalty that charges more for some features than for others is not a function of ‖f‖.
#[test]
fn fisher_representer_rejects_a_weighted_penalty() {
    let weights = DVector::from_fn(10, |i, _| 1.0 + i as f64);
    assert_rejected(optimum_is_in_the_span(
        &Case::fixed(1.0),
        &DMatrix::from_diagonal(&weights),
    ));
}
// ANCHOR_END: fisher_representer_control

// ANCHOR: fisher_eigenproblem
/// The crate's α and ρ have Aα = ρBα and αᵀBα = 1, and no vector has a greater ratio than ρ.
fn is_the_top_eigenpair(case: &Case, h: &DMatrix<f64>) -> Check {
    let phi = quadratic::phi(&case.pooled());
    let k = phi.tr_mul(&phi);
    let a = &k * case.nu() * case.nu().transpose() * &k;
    let b = &k * h * &k + case.lambda * &k;
    let model = case.fit()?;
    let (alpha, rho) = (model.function().coefficients(), model.eigenvalue());
    // Forming B rounds its entries on the scale of ‖K‖², and the solve has its own error.
    let entry = rounding(64, k.norm() * (k.norm() + case.lambda));
    let size = alpha.lp_norm(1);
    agree(
        alpha.dot(&(&b * alpha)),
        1.0,
        case.error() + entry * size * size,
    )?;
    let error = (1.0 + rho) * (case.error() * b.norm().sqrt() + entry * size);
    agree(&a * alpha, rho * &b * alpha, error)?;
    is_psd(
        &(rho * b - &a),
        case.error() * a.norm() + (1.0 + rho) * entry,
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn fisher_eigenproblem(case in cases()) {
        is_the_top_eigenpair(&case, &case.h())?;
    }
}
// ANCHOR_END: fisher_eigenproblem

// ANCHOR: fisher_eigenproblem_control
/// Centring both classes on one mean keeps the eigenvector's direction, but not ρ or the scale.
#[test]
fn fisher_eigenproblem_rejects_the_total_scatter() {
    assert_rejected(is_the_top_eigenpair(&Case::fixed(1.0), &one_mean()));
}
// ANCHOR_END: fisher_eigenproblem_control

// ANCHOR: fisher_closed_form
/// The expansion with coefficients α, and ρ, are the optimum found in explicit features.
fn is_the_optimum(case: &Case, alpha: &DVector<f64>, rho: f64) -> Check {
    let (w, maximum) = case.optimum(&case.identity());
    agree(rho / maximum, 1.0, case.error())?;
    agree(
        quadratic::phi(&case.pooled()) * alpha,
        w,
        case.error() / case.lambda.sqrt(),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn fisher_closed_form(case in cases()) {
        let model = case.fit()?;
        let rho = model.eigenvalue();
        is_the_optimum(&case, model.function().coefficients(), rho)?;
        // The bias puts the means of the classes at ±√ρ/2.
        let error = case.error() * (case.delta().norm() + quadratic::phi(&case.pooled()).norm());
        let mean = |class| model.decision(class).map(|values| values.mean());
        let means = dvector![mean(&case.xs)?, mean(&case.zs)?];
        agree(means, dvector![0.5, -0.5] * rho.sqrt(), error / case.lambda.sqrt())?;
    }
}
// ANCHOR_END: fisher_closed_form

// ANCHOR: fisher_closed_form_control
/// β solves (HK + λI)β = λν. The matrices do not commute, and KH will not do.
#[test]
fn fisher_closed_form_rejects_the_factors_swapped() {
    let case = Case::fixed(1.0);
    let k = kernel::gram(&quadratic::kernel(), &case.pooled()).unwrap();
    let check = |product: DMatrix<f64>| {
        let beta = (product + DMatrix::identity(5, 5))
            .lu()
            .solve(&case.nu())
            .unwrap();
        let rho = beta.dot(&(&k * case.nu()));
        is_the_optimum(&case, &(beta / rho.sqrt()), rho)
    };
    check(case.h() * &k).unwrap();
    assert_rejected(check(&k * case.h()));
}
// ANCHOR_END: fisher_closed_form_control

// ANCHOR: fisher_mmd_limit
/// λρ lies between `limit` × λ/(λ + W) and `limit`, and √λ f is within √(W/λ) of the witness.
fn approaches(limit: f64, case: &Case) -> Check {
    let (model, lambda, error) = (case.fit()?, case.lambda, case.error());
    let witness = case.delta().normalize();
    let scatter = witness.dot(&(case.scatter() * &witness));
    let share = lambda * model.eigenvalue() / limit;
    at_most(share, 1.0, error)?;
    at_most(lambda / (lambda + scatter), share, error)?;
    let scaled = lambda.sqrt() * quadratic::coordinates(model.function());
    at_most((scaled - witness).norm_squared(), scatter / lambda, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn fisher_mmd_limit(case in cases()) {
        let limit = case.delta().norm_squared();
        for factor in [1.0, 1e3, 1e6] {
            approaches(limit, &Case { lambda: factor * case.lambda, ..case.clone() })?;
        }
    }
}
// ANCHOR_END: fisher_mmd_limit

// ANCHOR: fisher_mmd_limit_control
#[test]
fn fisher_mmd_limit_rejects_the_unbiased_estimate() {
    let case = Case::fixed(1e6);
    let mmd = Mmd::new(quadratic::kernel(), &case.xs, &case.zs).unwrap();
    approaches(mmd.biased_squared(), &case).unwrap();
    assert_rejected(approaches(mmd.unbiased_squared().unwrap(), &case));
}
// ANCHOR_END: fisher_mmd_limit_control
