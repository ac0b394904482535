//! The numbers that the chapter works by hand, and the edges of floating point.

use super::steps::after;
use crate::support::*;
use mercer::duality::{Programme, Variable};
use mercer::kernel::{Gaussian, Linear};
use mercer::smo::Solver;

/// From a = 0 in a box with no wall in reach, the first partner is the one that gains most.
#[test]
fn smo_partner_has_the_largest_gain() {
    for_all(|| {
        // The offsets keep the points apart, and the first variable is the only one that can rise.
        let x = given("x", DVector::from_fn(19, |i, _| number() + 5.0 * ((7 * i + 3) % 19) as f64));
        let targets = given("t", vector(19));
        let variable = |i| match i {
            0 => Variable::new(0, 3.0, 0.0, 1e3),
            _ => Variable::new(i, targets[i], -1e3, 0.0),
        };
        let programme =
            Programme::new(Linear, on_line(x.as_slice()), (0..19).map(variable).collect())?;
        let gain = |j: usize| ((3.0 - targets[j]) / (x[0] - x[j])).powi(2) / 2.0;
        let best = (1..19).map(gain).fold(0.0, f64::max);
        let a = DVector::from(after(1, &programme)?.coefficients);
        let dual = 3.0 * a[0] + a.rows(1, 18).dot(&targets.rows(1, 18)) - a.dot(&x).powi(2) / 2.0;
        agree(dual, best, rounding(16, best * x.amax().powi(2)))
    });
}

/// The pencil example, and the first exercise.
#[test]
fn smo_pencil_example() -> Check {
    for (c, length, bias, dual) in [(10.0, 2.0, -3.0, 2.0), (1.0, 1.0, -1.5, 1.5)] {
        let svm = mercer::svm::Svm::with_c(Linear, c);
        let solution = after(1, &svm.programme(&on_line(&[2.0, 1.0, -1.0]), &[1.0, -1.0, -1.0])?)?;
        assert_eq!(solution.coefficients, [length, -length, 0.0]);
        let certificate = solution.certificate;
        assert!(solution.bias == bias && (certificate.dual..=certificate.primal).contains(&dual));
        at_most(certificate.gap, 0.0, rounding(128, c))?;
    }
    Ok(())
}

/// In floating point 0.3 − (0.1 + 0.1) is just under 0.1, and the last variable must not stop there.
#[test]
fn smo_lands_exactly_on_the_walls() -> Check {
    for scale in [2f64.powi(-100), 1.0, 2f64.powi(100)] {
        let mut variables = vec![Variable::new(0, -1.0, -0.1 * scale, 0.0); 4];
        variables[0] = Variable::new(0, 1.0, 0.0, 0.3 * scale);
        let solution = Solver::new().solve(&Programme::new(Linear, on_line(&[0.0]), variables)?)?;
        assert_eq!(solution.coefficients, [0.3, -0.1, -0.1, -0.1].map(|a| a * scale));
    }
    Ok(())
}

/// Multiplying the inputs by 8 is multiplying C by 64, and the steps grow in proportion to C.
#[test]
fn smo_zigzags_on_unscaled_data() -> Check {
    let steps = |scale: f64, c: f64| {
        let points = on_line(&[0.0, 1.0, 2.0, 3.0].map(|x| scale * x));
        let model = mercer::svm::Svm::with_c(Linear, c)
            .solver(Solver::new().linear(mercer::smo::LinearRoute::Pairs))
            .fit(&points, &[-1.0, 1.0, -1.0, 1.0]);
        model.map(|model| model.certificate().iterations)
    };
    assert_eq!(steps(8.0, 100.0)?, steps(1.0, 6400.0)?);
    assert!(steps(1.0, 6400.0)? > 32 * steps(1.0, 100.0)?);
    Ok(())
}

#[test]
fn smo_meets_its_tolerance_at_zero_on_tiny_targets() -> Check {
    let svr = mercer::svr::Svr::with_c(Linear, 1.0, 1e-6);
    let programme = svr.programme(&on_line(&[-1.0, 1.0]), &[-1e-4, 1e-4])?;
    assert!(Solver::new().solve(&programme)?.support.is_empty());
    assert_eq!(Solver::new().tolerance(1e-7).solve(&programme)?.support, [0, 1]);
    Ok(())
}

/// The coefficient of the one point is Σa, which is only rounding. So ‖f‖² may come out below zero.
#[test]
fn smo_accepts_variables_that_cancel_on_one_point() {
    for_all(|| {
        let variable = || Variable::new(0, number(), -scale(0.05..=2.0), scale(0.05..=2.0));
        let programme = Programme::new(Gaussian::new(1.0)?, on_line(&[1.0]), sample(12, variable))?;
        let solution = Solver::new().working_set(4).solve(&programme)?;
        at_most(
            solution.function.norm()?,
            0.0,
            rounding(solution.certificate.iterations + 12, 24.0),
        )
    });
}
