//! Bad input gets an error that names it.

use super::case::Case;
use crate::support::{refusal::refused, *};
use mercer::duality::{Programme, Status, Variable};
use mercer::kernel::{self, Linear};
use mercer::{Error, Result, smo::Solver};

#[test]
fn smo_programme_refuses_bad_variables() {
    let build = |variables| Programme::new(Linear, on_line(&[1.0]), variables);
    let one = |point, t, l, u| build(vec![Variable::new(point, t, l, u)]);
    let variables = vec![Variable::new(0, 0.0, 0.0, 1.0)];
    refused(Programme::new(-3.0 * Linear, on_line(&[1.0]), variables), "-3");
    refused(build(vec![]), "variables must be at least 1, but is 0");
    refused(one(1, 0.0, 0.0, 1.0), "index 1 is out of range for 1 points");
    refused(one(0, f64::NAN, 0.0, 1.0), "target must be finite, but is NaN");
    refused(one(0, 0.0, 0.5, 1.0), "lower bound must be finite and at most 0, but is 0.5");
    refused(one(0, 0.0, f64::NEG_INFINITY, 1.0), "but is -inf");
    refused(one(0, 0.0, -2.0, -1.0), "upper bound must be non-negative and finite, but is -1");
}

#[test]
fn smo_programme_refuses_an_infeasible_dual_point_at_any_scale() -> Result<()> {
    let programme = Case::fixed().programme();
    refused(programme.assess(&[0.0]), "coefficients must be 2, but is 1");
    refused(
        programme.assess(&[0.0, 0.2]),
        "coefficient at index 1 must be within its bounds, but is 0.2",
    );
    refused(
        programme.assess(&[f64::NAN, 0.0]),
        "coefficient at index 0 must be within its bounds, but is NaN",
    );
    for size in [1e-20, 0.01] {
        refused(programme.assess(&[-size, 1.000001 * size]), "must be 0 when there is a bias");
        programme.assess(&[-size, size.next_up()])?;
    }
    Ok(())
}

#[test]
fn smo_programme_refuses_an_indefinite_kernel_and_overflow() -> Result<()> {
    let variables = |t: f64, bound: f64| {
        vec![Variable::new(0, -t, -bound, 0.0), Variable::new(1, t, 0.0, bound)]
    };
    let distance = kernel::from_fn(|x: &[f64], z: &[f64]| (x[0] - z[0]).abs());
    let indefinite = Programme::new(distance, on_line(&[0.0, 1.0]), variables(1.0, 1.0))?;
    refused(indefinite.assess(&[-1.0, 1.0]), "not positive definite");
    // In the second case the objectives are finite, and only the violation is not.
    for (t, bound) in [(1e200, 1e200), (1e308, 1e-9)] {
        let huge = Programme::new(Linear, on_line(&[0.0, 1.0]), variables(t, bound))?;
        refused(huge.assess(&[0.0, 0.0]), "came to inf");
    }
    Ok(())
}

#[test]
fn smo_programme_certificate_says_how_the_search_ended() -> Result<()> {
    let programme = Case::fixed().programme();
    assert!(Solver::new().solve(&programme)?.certificate.converged());
    let stopped = Solver::new().max_iterations(0).solve(&programme).unwrap_err();
    let Error::NotConverged { iterations: 0, gap, violation: 2.0 } = stopped else {
        panic!("{stopped}")
    };
    approx::assert_relative_eq!(gap, 0.2, max_relative = 1e-14);
    assert_eq!(format!("{:>10}", Status::Converged), " converged");
    assert_eq!(Status::IterationLimit.to_string(), "stopped at the iteration limit");
    Ok(())
}
