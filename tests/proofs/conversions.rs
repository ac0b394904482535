//! The conversions of the book's notation page. Each test also rejects the likeliest mistake.
//!
//! The answers of scikit-learn and LIBSVM are in `tests/reference/conversions.json`. The rows for
//! Nyström's method are held by `nystrom/reference.rs` and `ridge/reference.rs`.

use crate::support::*;
use mercer::fisher::Fisher;
use mercer::kernel::{self, Gaussian, Laplace, Linear, Polynomial};
use mercer::ridge::Ridge;
use mercer::smo::Solver;
use mercer::svm::{Svm, SvmModel};
use mercer::svr::Svr;
use mercer::{Kernel, Points, RkhsFunction};
use serde_json::Value;
use std::iter::zip;
use std::sync::LazyLock;

static FILE: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../reference/conversions.json")).unwrap());

const N: f64 = 30.0;
/// The C of every reference classifier.
const C: f64 = 3.0;
/// Both libraries keep kernel values in single precision, and a solution sums N of them.
const SINGLE: f64 = N * C * f32::EPSILON as f64;

fn list(value: &Value) -> DVector<f64> {
    serde_json::from_value::<Vec<f64>>(value.clone()).unwrap().into()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn rows() -> Vec<[f64; 2]> {
    serde_json::from_value(FILE["points"].clone()).unwrap()
}

fn points() -> Points {
    Points::from_rows(rows()).unwrap()
}

fn coordinates() -> DMatrix<f64> {
    DMatrix::from_row_slice(N as usize, 2, rows().as_flattened())
}

fn gaussian() -> Gaussian {
    Gaussian::new(2.0).unwrap()
}

fn has_first_column(kernel: impl Kernel, expected: DVector<f64>) -> Check {
    let gram = kernel::gram(&kernel, &points())?;
    agree(gram.column(0), &expected, rounding(64, expected.amax()))
}

fn classify(svm: Svm) -> mercer::Result<SvmModel> {
    svm.solver(Solver::new().tolerance(1e-10)).fit(&points(), list(&FILE["labels"]).as_slice())
}

/// `f` has the coefficients of the fit called `name`, and `bias` is its intercept or minus its rho.
fn is_fit(f: &RkhsFunction, support: &[usize], bias: f64, name: &str) -> Check {
    let mut theta = DVector::zeros(N as usize);
    for (&i, &coefficient) in support.iter().zip(f.coefficients()) {
        theta[i] = coefficient;
    }
    let fit = &FILE[name];
    agree(theta, list(&fit["coefficients"]), SINGLE)?;
    let expected = fit["intercept"].as_f64();
    agree(bias, expected.unwrap_or_else(|| -number(&fit["rho"])), SINGLE)
}

fn classifies_as(svm: Svm, name: &str) -> Check {
    let model = classify(svm)?;
    is_fit(model.function(), model.support(), model.bias(), name)
}

#[test]
fn kernels_match_scikit_learn() -> Check {
    let matches = |name: &str| list(&FILE[name]);
    has_first_column(gaussian(), matches("rbf"))?;
    has_first_column(Gaussian::new(1.0 / 8.0)?, matches("RBF"))?;
    has_first_column(Gaussian::with_length_scale(2.0)?, matches("RBF"))?;
    has_first_column(Laplace::new(2.0)?, matches("laplacian"))?;
    has_first_column(Polynomial::new(3, 2.0, 0.5)?, matches("poly"))?;
    assert_rejected(has_first_column(Gaussian::new(0.25)?, matches("RBF")));
    // This one decays at the same rate, but in the Euclidean distance.
    assert_rejected(has_first_column(Laplace::new(2.0)?, matches("Matern")));
    let swapped = Polynomial::new(3, 0.5, 2.0)?;
    assert_rejected(has_first_column(swapped, matches("poly")));
    Ok(())
}

#[test]
fn the_polynomial_kernel_matches_libsvm() -> Check {
    let svm = |gamma, offset| Polynomial::new(3, gamma, offset).map(|k| Svm::with_c(k, C));
    classifies_as(svm(2.0, 0.5)?, "C-SVC polynomial")?;
    assert_rejected(classifies_as(svm(0.5, 2.0)?, "C-SVC polynomial"));
    Ok(())
}

#[test]
fn default_gammas_are_as_stated() -> Check {
    let svm = |gamma| Gaussian::new(gamma).map(|kernel| Svm::with_c(kernel, C));
    let x = coordinates();
    classifies_as(svm(1.0 / 2.0)?, "C-SVC default")?;
    classifies_as(svm(1.0 / (2.0 * x.variance()))?, "SVC default")?;
    // The variance is that of all the entries together, not of each column about its own mean.
    let by_column = 1.0 / x.row_variance().sum();
    assert_rejected(classifies_as(svm(by_column)?, "SVC default"));
    Ok(())
}

#[test]
fn the_sources_bandwidths_are_as_stated() -> Check {
    let (x, sigma) = (coordinates(), 2.0);
    let dividing_by = |divisor: f64| {
        DVector::from_fn(x.nrows(), |i, _| (-(x.row(i) - x.row(0)).norm_squared() / divisor).exp())
    };
    let (gretton, vayer) = (dividing_by(sigma), dividing_by(2.0 * sigma * sigma));
    has_first_column(Gaussian::new(1.0 / sigma)?, gretton.clone())?;
    has_first_column(Gaussian::new(1.0)?, dividing_by(1.0))?;
    has_first_column(Gaussian::with_length_scale(sigma)?, vayer)?;
    assert_rejected(has_first_column(Gaussian::with_length_scale(sigma)?, gretton));
    Ok(())
}

#[test]
fn ridge_has_the_coefficients_of_scikit_learn() -> Check {
    let (y, alpha) = (list(&FILE["targets"]), 0.3);
    let expected = list(&FILE["KernelRidge"]);
    let matches = |ridge: Ridge| {
        let model = ridge.fit(&points(), y.as_slice())?;
        let tolerance = rounding(64, N / alpha * expected.amax());
        agree(model.function().coefficients(), &expected, tolerance)
    };
    matches(Ridge::with_lambda(gaussian(), alpha).bias(false))?;
    assert_rejected(matches(Ridge::with_lambda(gaussian(), alpha)));
    Ok(())
}

#[test]
fn ridge_with_a_mean_loss_needs_n_times_lambda() -> Check {
    let (x, y, theirs) = (coordinates(), list(&FILE["targets"]), 0.1);
    // The normal equations of ‖y − Xw‖²/n + λ′‖w‖².
    let matrix: DMatrix<f64> = x.tr_mul(&x) / N + DMatrix::identity(2, 2) * theirs;
    let expected = &x * matrix.lu().solve(&(x.tr_mul(&y) / N)).unwrap();
    let matches = |lambda| {
        let ridge = Ridge::with_lambda(Linear, lambda).bias(false);
        let found = ridge.fit(&points(), y.as_slice())?.predict(&points())?;
        agree(found, &expected, rounding(64, x.norm_squared() / lambda))
    };
    matches(N * theirs)?;
    assert_rejected(matches(theirs));
    Ok(())
}

#[test]
fn fishers_lambda_and_rho_are_grettons_gamma_and_eta() -> Check {
    let (y, gamma) = (list(&FILE["labels"]), 0.5);
    let k = kernel::gram(&gaussian(), &points())?;
    // The Lagrangian's matrices, written with the embeddings' values ζ and no centring matrix.
    let [(m, zeta_p), (n, zeta_q)] = [1.0, -1.0].map(|label| {
        let members = y.map(|y| f64::from(y == label));
        (members.sum(), &k * &members / members.sum())
    });
    let outer = |v: &DVector<f64>| v * v.transpose();
    let a = outer(&(&zeta_p - &zeta_q));
    let b = &k * &k - m * outer(&zeta_p) - n * outer(&zeta_q) + gamma * &k;
    let is_stationary = |lambda| {
        let model = Fisher::with_lambda(gaussian(), lambda).fit(&points(), y.as_slice())?;
        let values = model.function().values(&points())?;
        let alpha = k.clone().lu().solve(&values).unwrap();
        let eta = model.eigenvalue();
        let tolerance = rounding(64, eta * b.norm() * alpha.norm());
        agree(&a * &alpha, eta * &b * &alpha, tolerance)
    };
    is_stationary(gamma)?;
    assert_rejected(is_stationary(gamma * N));
    Ok(())
}

#[test]
fn the_svm_has_the_coefficients_and_bias_of_both_libraries() -> Check {
    let with_lambda = |lambda| Svm::with_lambda(gaussian(), lambda);
    let weighted =
        |negative, positive| Svm::with_c(gaussian(), C).class_weights(negative, positive);
    for name in ["SVC", "C-SVC"] {
        classifies_as(Svm::with_c(gaussian(), C), name)?;
        classifies_as(with_lambda(1.0 / (2.0 * N * C)), name)?;
        assert_rejected(classifies_as(with_lambda(1.0 / (N * C)), name));
        let name = format!("{name} weighted");
        classifies_as(weighted(0.1, 1.0), &name)?;
        assert_rejected(classifies_as(weighted(1.0, 0.1), &name));
    }
    Ok(())
}

#[test]
fn the_svms_objective_and_multipliers_scale_by_two_lambda() -> Check {
    let lambda = 1.0 / (2.0 * N * C);
    let matches = |svm, factor: f64| {
        let model = classify(svm)?;
        let (dual, theirs) = (model.certificate().dual, &FILE["C-SVC"]);
        agree(dual / factor, -number(&theirs["obj"]), SINGLE)?;
        let theta = model.multipliers().component_mul(&list(&FILE["labels"])) / factor;
        agree(theta, list(&theirs["coefficients"]), SINGLE)
    };
    matches(Svm::with_c(gaussian(), C), 1.0)?;
    matches(Svm::with_lambda(gaussian(), lambda), 2.0 * lambda)?;
    assert_rejected(matches(Svm::with_lambda(gaussian(), lambda), lambda));
    Ok(())
}

#[test]
fn svr_has_the_coefficients_bias_and_objective_of_both_libraries() -> Check {
    let (theirs, epsilon) = (0.5, 0.2);
    let matches = |svr: Svr, name: &str| {
        let model = svr
            .solver(Solver::new().tolerance(1e-10))
            .fit(&points(), list(&FILE["targets"]).as_slice())?;
        is_fit(model.function(), model.support(), model.bias(), name)?;
        let (alpha, alpha_star) = model.multipliers();
        agree(alpha_star - alpha, list(&FILE[name]["coefficients"]), SINGLE)?;
        let obj = number(&FILE["epsilon-SVR"]["obj"]);
        agree(model.certificate().dual, -obj, SINGLE)
    };
    let mean_loss = |c| Svr::with_mean_loss(gaussian(), c, epsilon);
    for name in ["SVR", "epsilon-SVR"] {
        matches(Svr::with_c(gaussian(), theirs, epsilon), name)?;
        matches(mean_loss(N * theirs), name)?;
        assert_rejected(matches(mean_loss(theirs), name));
    }
    Ok(())
}

#[test]
fn libsvms_tolerance_is_on_our_violation_in_either_scaling() -> Check {
    let stopped = &FILE["C-SVC stopped"];
    let least_tolerance = number(&stopped["least_tolerance"]);
    let by_lambda = Svm::with_lambda(gaussian(), 1.0 / (2.0 * N * C));
    for svm in [Svm::with_c(gaussian(), C), by_lambda] {
        let programme = svm.programme(&points(), list(&FILE["labels"]).as_slice())?;
        // The bound that comes back from λ may be one rounding short of C.
        let coefficients: Vec<f64> = zip(programme.variables(), &list(&stopped["coefficients"]))
            .map(|(variable, a)| a.clamp(variable.lower, variable.upper))
            .collect();
        let solution = programme.assess(&coefficients)?;
        agree(solution.certificate.violation, least_tolerance, SINGLE)?;
        assert_rejected(agree(solution.certificate.gap, least_tolerance, SINGLE));
    }
    Ok(())
}
