//! Any kernel under a measure on finitely many points. The kernel is ⟨x, z⟩², whose features give
//! a second route.

use crate::support::*;
use mercer::spectrum::{Covariance, CovarianceSpectrum, Measure};
use mercer::{Points, Result, RkhsFunction};

/// A measure on 1 to 8 points, and two lists with a number for each point.
#[derive(Debug)]
struct Case {
    p: Measure,
    alpha: DVector<f64>,
    beta: DVector<f64>,
}

impl Case {
    fn covariance(&self) -> Covariance {
        Covariance::new(quadratic::kernel(), self.p.clone()).unwrap()
    }

    /// The function Σᵢ pᵢ cᵢ k(·, xᵢ), which has no part on points of weight zero.
    fn function(&self, c: &DVector<f64>) -> Result<RkhsFunction> {
        RkhsFunction::new(
            quadratic::kernel(),
            self.p.points().clone(),
            c.component_mul(self.p.weights()),
        )
    }

    fn values(&self, f: &RkhsFunction) -> Result<Vec<f64>> {
        Ok(f.values(self.p.points())?.data.into())
    }

    /// The matrix Σᵢ pᵢ φ(xᵢ)φ(xᵢ)ᵀ of second moments of the features.
    fn moments(&self) -> DMatrix<f64> {
        let phi = quadratic::phi(self.p.points());
        &phi * DMatrix::from_diagonal(self.p.weights()) * phi.transpose()
    }

    /// The error of an eigenvalue: the crate drops those under 8nu σ₀, and the trace bounds σ₀.
    fn error(&self) -> f64 {
        rounding(16 * self.alpha.len() + 32, self.moments().trace())
    }

    /// The norm in L₂(p) of the function with these values.
    fn length(&self, values: &DVector<f64>) -> f64 {
        values.component_mul(values).dot(self.p.weights()).sqrt()
    }
}

fn case() -> impl Strategy<Value = Case> {
    let weight = || prop_oneof![1 => Just(0.0), 7 => scale(0.01..=2.0)];
    let parts = move |(n, d)| {
        (
            points(n, d),
            prop::collection::vec(weight(), n),
            vector(n),
            vector(n),
        )
    };
    (1..=8usize, 1..=3usize)
        .prop_flat_map(parts)
        .prop_map(|(points, weights, alpha, beta)| Case {
            p: Measure::new(points, &weights).unwrap(),
            alpha,
            beta,
        })
}

/// Three points in the plane with unequal weights. The largest eigenvalue is more than 1.
fn fixed() -> Case {
    let points = Points::from_rows([[1.0, 0.0], [0.0, 2.0], [1.0, 1.0]]).unwrap();
    Case {
        p: Measure::new(points, &[0.5, 0.3, 0.2]).unwrap(),
        alpha: dvector![1.0, 2.0, -1.0],
        beta: dvector![1.0, 1.0, 1.0],
    }
}

// ANCHOR: mercer_quadrature
/// The eigenvalues are those of the features' second moments, with the eⱼ as eigenvectors.
fn diagonalises(case: &Case, spectrum: &CovarianceSpectrum) -> Check {
    let (moments, sigma) = (case.moments(), spectrum.eigenvalues());
    let mut expected: Vec<f64> = moments.symmetric_eigenvalues().data.into();
    expected.sort_by(|a, b| b.total_cmp(a));
    for (j, expected) in expected.iter().enumerate() {
        agree(sigma.get(j).unwrap_or(&0.0), expected, case.error())?;
    }
    for j in 0..sigma.len() {
        let e = quadratic::coordinates(&spectrum.eigenfunction(j)?);
        // Dividing by σⱼ magnifies the error.
        let tolerance = case.error() / sigma[j];
        agree(
            &moments * &e,
            sigma[j] * &e,
            tolerance * moments.trace().sqrt(),
        )?;
        for i in 0..=j {
            let other = quadratic::coordinates(&spectrum.eigenfunction(i)?);
            agree(
                other.dot(&(&moments * &e)),
                f64::from(i == j),
                2.0 * tolerance,
            )?;
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn mercer_quadrature(case in case()) {
        diagonalises(&case, &case.covariance().spectrum()?)?;
    }
}
// ANCHOR_END: mercer_quadrature

// ANCHOR: mercer_quadrature_control
#[test]
fn mercer_quadrature_rejects_the_unweighted_matrix() {
    let case = fixed();
    let unweighted = Measure::empirical(case.p.points().clone()).unwrap();
    let covariance = Covariance::new(quadratic::kernel(), unweighted).unwrap();
    assert_rejected(diagonalises(&case, &covariance.spectrum().unwrap()));
}
// ANCHOR_END: mercer_quadrature_control

// ANCHOR: mercer_expansion
/// Σⱼ f̂ⱼ ĝⱼ / σⱼ is the inner product of the features' coordinates.
fn spectral_product_is_inner(case: &Case, f: &RkhsFunction, g: &RkhsFunction) -> Check {
    let spectrum = case.covariance().spectrum()?;
    let f_hat = spectrum.coefficients(&case.values(f)?)?;
    let g_hat = spectrum.coefficients(&case.values(g)?)?;
    agree(
        f_hat.component_div(spectrum.eigenvalues()).dot(&g_hat),
        quadratic::coordinates(f).dot(&quadratic::coordinates(g)),
        case.error() * case.length(&case.alpha) * case.length(&case.beta),
    )
}

/// Σⱼ σⱼ eⱼ(xᵢ) eⱼ(xₗ) is k(xᵢ, xₗ), wherever both points have weight.
fn series_is_the_kernel(case: &Case) -> Check {
    let (spectrum, phi) = (
        case.covariance().spectrum()?,
        quadratic::phi(case.p.points()),
    );
    let mut remainder = phi.tr_mul(&phi);
    for (j, sigma) in spectrum.eigenvalues().iter().enumerate() {
        let e = spectrum.eigenfunction(j)?.values(case.p.points())?;
        remainder -= *sigma * &e * e.transpose();
    }
    let roots = DMatrix::from_diagonal(&case.p.weights().map(f64::sqrt));
    agree((&roots * remainder * &roots).amax(), 0.0, case.error())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn mercer_expansion(case in case()) {
        series_is_the_kernel(&case)?;
        spectral_product_is_inner(&case, &case.function(&case.alpha)?, &case.function(&case.beta)?)?;
    }
}
// ANCHOR_END: mercer_expansion

// ANCHOR: mercer_expansion_control
/// The measure gives no weight to the points near the centre of f.
#[test]
fn mercer_expansion_rejects_a_measure_without_full_support() {
    let mut case = fixed();
    let f = case.function(&dvector![0.0, 0.0, 1.0]).unwrap();
    case.p = Measure::new(case.p.points().clone(), &[0.5, 0.5, 0.0]).unwrap();
    assert_rejected(spectral_product_is_inner(&case, &f, &f));
}
// ANCHOR_END: mercer_expansion_control

// ANCHOR: covariance_identity
/// `product` of g and Cₚf is ∫ f g p. The values of f are arbitrary, and g may have any centres.
fn gives_the_integral(
    case: &Case,
    product: impl Fn(&RkhsFunction, &RkhsFunction) -> Result<f64>,
) -> Check {
    let (f, points) = (&case.alpha, case.p.points());
    let g = RkhsFunction::new(quadratic::kernel(), points.clone(), case.beta.clone())?;
    let image = case.covariance().apply(f.as_slice())?;
    let g_values = quadratic::phi(points).tr_mul(&quadratic::coordinates(&g));
    let integral = f.component_mul(&g_values).dot(case.p.weights());
    let tolerance = rounding(
        4 * f.len() + 32,
        quadratic::size(&g) * quadratic::size(&image),
    );
    agree(product(&g, &image)?, integral, tolerance)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn covariance_identity(case in case()) {
        gives_the_integral(&case, RkhsFunction::inner)?;
    }
}
// ANCHOR_END: covariance_identity

// ANCHOR: covariance_identity_control
#[test]
fn covariance_identity_rejects_the_other_inner_product() {
    let case = fixed();
    assert_rejected(gives_the_integral(&case, |g, image| {
        case.p.inner(&case.values(g)?, &case.values(image)?)
    }));
}
// ANCHOR_END: covariance_identity_control

// ANCHOR: covariance_smooths
/// `after` is no rougher than `before`, and its norm is at most `factor` times as large.
fn is_smoother(case: &Case, before: &RkhsFunction, after: &RkhsFunction, factor: f64) -> Check {
    let (w, image) = (
        quadratic::coordinates(before),
        quadratic::coordinates(after),
    );
    let mean_square = |w: &DVector<f64>| w.dot(&(case.moments() * w));
    // The two ratios are multiplied out, so that f = 0 needs no exception.
    let tolerance = case.error()
        * (w.norm() * image.norm())
            .max(w.norm() * quadratic::size(after))
            .powi(2);
    at_most(
        image.norm_squared() * mean_square(&w),
        w.norm_squared() * mean_square(&image),
        tolerance,
    )?;
    at_most(
        image.norm(),
        factor * w.norm(),
        case.error() * quadratic::size(before),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn covariance_smooths(case in case()) {
        let (covariance, f) = (case.covariance(), case.function(&case.alpha)?);
        let (spectrum, image) = (covariance.spectrum()?, covariance.apply(&case.values(&f)?)?);
        let sigma = spectrum.eigenvalues();
        is_smoother(&case, &f, &image, *sigma.get(0).unwrap_or(&0.0))?;
        agree(
            spectrum.coefficients(&case.values(&image)?)?,
            spectrum.coefficients(&case.values(&f)?)?.component_mul(sigma),
            case.error() * case.length(&case.values(&f)?.into()),
        )?;
    }
}
// ANCHOR_END: covariance_smooths

// ANCHOR: covariance_smooths_control
#[test]
fn covariance_smooths_rejects_the_reverse_and_a_bound_without_the_eigenvalue() -> Result<()> {
    let case = fixed();
    let f = case.function(&case.alpha)?;
    let image = case.covariance().apply(&case.values(&f)?)?;
    assert_rejected(is_smoother(&case, &image, &f, 1.0));
    assert_rejected(is_smoother(&case, &f, &image, 1.0));
    Ok(())
}
// ANCHOR_END: covariance_smooths_control

#[test]
fn spectrum_cases_reach_single_points_zero_weights_and_every_kind_of_rank() {
    use proptest::{strategy::ValueTree, test_runner::TestRunner};
    let (mut runner, mut counts) = (TestRunner::deterministic(), [0; 5]);
    for _ in 0..200 {
        let case = case().new_tree(&mut runner).unwrap().current();
        let (n, rank) = (
            case.alpha.len(),
            case.covariance().spectrum().unwrap().eigenvalues().len(),
        );
        let kinds = [
            n == 1,
            case.p.weights().min() == 0.0,
            rank == 0,
            (1..n).contains(&rank),
            n > 1 && rank == n,
        ];
        for (count, is_of_kind) in counts.iter_mut().zip(kinds) {
            *count += usize::from(is_of_kind);
        }
    }
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}
