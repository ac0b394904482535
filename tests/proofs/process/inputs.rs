//! The numbers of the text, and the errors that bad input gets.

use crate::support::{blocks::blocks_match_eval, refusal::refused, *};
use mercer::kernel::{self, Constant, Gaussian, LengthScales, Linear, OnSparse, Scaled, Sobolev};
use mercer::process::{Fixed, Process, Tunable};
use mercer::{Kernel, Points, Result, SparseVector, ridge::Ridge};

#[test]
fn process_with_a_pencil() -> Check {
    let model = Process::new(Linear, 1.0).bias(false).fit(&on_line(&[2.0]), &[3.0])?;
    agree(model.predict(&on_line(&[1.0]))?, 1.2, 1e-15)?;
    agree(model.variance(&on_line(&[1.0, 5.0]))?, dvector![0.2, 5.0], 1e-14)?;
    assert!(format!("{model:?}").contains("noise: 1.0") && model.noise() == 1.0);
    agree(model.log_evidence(), -0.9 - 0.5 * (5.0 * std::f64::consts::TAU).ln(), 1e-15)
}

#[test]
fn the_mean_of_a_process_is_the_intercept_of_ridge_regression() -> Check {
    let (k, points, y) =
        (Gaussian::new(1.0)?, on_line(&[0.0, 0.1, 0.2, 3.0]), [1e6, 1e6, 1e6 + 1.0, 1e6 + 4.0]);
    let (model, ridge) =
        (Process::new(k, 0.5).fit(&points, &y)?, Ridge::with_lambda(k, 0.5).fit(&points, &y)?);
    agree(model.bias(), ridge.bias(), 1e-9)?;
    agree(model.function().coefficients(), ridge.function().coefficients(), 1e-9)?;
    let bound = model.certificate();
    agree(bound.scale, DVector::from(y.to_vec()).add_scalar(-model.bias()).norm() / 2.0, 1e-12)?;
    at_most(1e-15, bound.error, 0.0).and(at_most(bound.error, 1e-13, 0.0))
}

#[test]
fn a_process_refuses_bad_input() -> Result<()> {
    let (k, points, y) = (Gaussian::new(1.0)?, on_line(&[0.0, 1.0]), [1.0, 2.0]);
    for noise in [0.0, -1.0, 1e-12, f64::NAN] {
        refused(Process::new(k, noise).fit(&points, &y), "the noise's variance must be positive");
    }
    refused(Process::new(k, 2e-12).fit(&on_line(&[0.0, 0.0]), &y), "rounding");
    refused(Process::new(k, 1.0).fit(&points, &[1.0]), "must be 2, but is 1");
    refused(Process::new(k, 1.0).tune(&points, &[0.0, 1e200]), "the target's deviation");
    refused(Process::new(Linear, 0.0).fit(&points, &y), "the noise's variance must be positive");
    Process::new(k, 1.0).bias(false).tune(&points, &[3.0, 3.0])?;
    let model = Process::new(k, 1.0).fit(&points, &y)?;
    refused(model.variance(&Points::from_rows([[0.0, 1.0]])?), "must be 1, but is 2");
    let tent = kernel::from_fn(|x: &[f64], z: &[f64]| 1.0 + (x[0] - z[0]).abs());
    refused(
        Process::new(tent, 1.0).fit(&on_line(&[0.0]), &[1.0])?.variance(&on_line(&[5.0])),
        "not positive definite",
    );
    Ok(())
}

#[test]
fn a_kernel_refuses_the_wrong_parameters() -> Result<()> {
    let k = Gaussian::new(1.0)?;
    refused(k.with_parameters(&[]), "parameters must be 1, but is 0");
    refused((2.0 * k + k).with_parameters(&[1.0]), "parameters must be 3, but is 1");
    refused((2.0 * k).with_parameters(&[-1.0, 1.0]), "the scale of a kernel must be positive");
    refused(LengthScales::new([1.0], k)?.with_parameters(&[1.0, 1.0]), "must be 1, but is 2");
    refused(Tunable::<[f64]>::with_parameters(&Constant::new(1.0)?, &[]), "must be 1, but is 0");
    refused(Fixed(k).with_parameters(&[1.0]), "must be 0, but is 1");
    Ok(())
}

#[test]
fn a_fixed_kernel_is_the_kernel_itself() -> Check {
    let k = Sobolev::new(1)?;
    assert_eq!(Fixed(k).identity(), k.identity());
    refused(kernel::gram(&Fixed(k), &on_line(&[-1.0])), "Sobolev");
    refused(kernel::gram(&Fixed(-1.0 * k), &on_line(&[1.0])), "but is -1");
    agree(Fixed(k).eval(&[1.0], &[2.0]), 2.0, 0.0)?;
    blocks_match_eval(&Fixed(k), &on_line(&[1.0, 2.0, 3.0]))
}

/// A product or a multiple builds its own slopes on the value that its parts return.
#[test]
fn the_slopes_come_with_the_kernels_value() -> Check {
    fn gives_its_value(k: impl Tunable) -> Check {
        let (x, z, mut slopes) = ([0.5, 1.0], [1.0, 2.0], vec![7.0]);
        agree(k.slopes(&x, &z, &mut slopes), k.eval(&x, &z), 1e-15)?;
        assert!(slopes[0] == 7.0 && slopes.len() == 1 + k.parameters().len());
        Ok(())
    }
    let (k, constant) = (Gaussian::new(0.5)?, Constant::new(3.0)?);
    gives_its_value(k + constant)?;
    gives_its_value(k * constant)?;
    gives_its_value(2.0 * LengthScales::new([0.5, 2.0], k)? + Fixed(k))
}

#[test]
fn the_refusals_and_the_certificate_of_a_process_go_with_the_units() -> Check {
    let (k, points) = (Gaussian::new(1.0)?, on_line(&[0.0, 1.0, 1.5]));
    let fit =
        |unit: f64, noise: f64| Process::new(unit * k, unit * noise).fit(&points, &[1.0, 3.0, 2.0]);
    for unit in [2f64.powi(-40), 2f64.powi(40)] {
        agree(fit(unit, 0.5)?.certificate().error, fit(1.0, 0.5)?.certificate().error, 0.0)?;
        agree(fit(unit, 0.5)?.noise(), 0.5 * unit, 0.0)?;
        refused(fit(unit, 1e-12), "well above the rounding error");
        fit(unit, 1e-11)?;
    }
    Ok(())
}

#[test]
fn sparse_points_have_the_evidence_and_the_gradient_of_dense_ones() -> Check {
    let dense = Points::from_rows([[1.0, 0.0, 0.0], [0.0, 2.0, 0.5], [0.0, 0.0, -1.0]])?;
    let sparse = Points::from_items(dense.iter().map(|x| SparseVector::from_dense(x).unwrap()));
    let (k, y) = (Gaussian::new(0.3)?, [1.0, -2.0, 0.5]);
    let plain = Process::new(2.0 * k, 0.1).evidence_with_gradient(&dense, &y)?;
    let scaled = Scaled::new(2.0, OnSparse(k))?;
    let found = Process::new(scaled, 0.1).evidence_with_gradient(&sparse, &y)?;
    assert_eq!(OnSparse(k).parameters(), [0.3]);
    agree(found.1.push(found.0), plain.1.push(plain.0), rounding(256, plain.0.abs()))
}
