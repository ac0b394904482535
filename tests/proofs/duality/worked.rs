//! The chapter's pencil example, counterexamples and exercises.

use crate::support::*;
use mercer::duality::{Programme, Variable};
use mercer::{kernel::Linear, smo::Solver, svm::Svm};

/// A point labelled −1 at 0, and one labelled +1 at 2.
fn two_points(cost: f64) -> Programme {
    let variables = vec![Variable::new(0, -1.0, -cost, 0.0), Variable::new(1, 1.0, 0.0, cost)];
    Programme::new(Linear, on_line(&[0.0, 2.0]), variables).unwrap()
}

/// The primal, dual, gap, violation and bias at a = (−c, c).
fn summary(programme: &Programme, c: f64) -> DVector<f64> {
    let solution = programme.assess(&[-c, c]).unwrap();
    let found = solution.certificate;
    dvector![found.primal, found.dual, found.gap, found.violation, solution.bias]
}

/// The certificate adds an allowance for rounding to the exact figures.
#[test]
fn duality_pencil_example() -> Check {
    let allowance = rounding(128, 1.0);
    agree(summary(&two_points(1.0), 0.25), dvector![1.125, 0.375, 0.75, 1.0, -0.5], allowance)?;
    agree(summary(&two_points(1.0), 0.5), dvector![0.5, 0.5, 0.0, 0.0, -1.0], allowance)?;
    agree(summary(&two_points(0.25), 0.25), dvector![0.375, 0.375, 0.0, 0.0, -0.5], allowance)
}

#[test]
fn duality_bias_is_the_middle_or_the_only_end_of_its_interval() -> Check {
    let variables = [(0, -1.0, -0.1, 0.0), (1, 1.0, 0.0, 0.1), (2, 1.0, 0.0, 0.1)];
    let variables = variables.map(|(point, t, l, u)| Variable::new(point, t, l, u));
    let programme = Programme::new(Linear, on_line(&[0.0, 1.0, 5.0]), variables.into())?;
    agree(programme.assess(&[-0.1, 0.1, 0.0])?.bias, 0.7, rounding(4, 1.0))?;
    for (lower, upper, bias) in [(0.0, 1.0, 3.0), (-1.0, 0.0, 3.0), (0.0, 0.0, 0.0)] {
        let programme =
            Programme::new(Linear, on_line(&[1.0]), vec![Variable::new(0, 3.0, lower, upper)])?;
        assert_eq!(programme.assess(&[0.0])?.bias, bias);
        assert_eq!(programme.bias(false).assess(&[0.0])?.bias, 0.0);
    }
    Ok(())
}

/// The two-variable problem, with its constraint tightened by `shift`.
#[test]
fn duality_multiplier_is_the_price_of_its_constraint() -> Check {
    for shift in [-0.5, 0.0, 1.0] {
        let distance = Qp::minimise(DMatrix::identity(2, 2), DVector::zeros(2));
        let found = distance.at_most(&dmatrix![-1.0, -1.0], &dvector![-2.0 - shift]).solve();
        agree(found.objective, (2.0 + shift) * (2.0 + shift) / 4.0, found.accuracy)?;
        agree(found.multipliers[0], 1.0 + shift / 2.0, found.accuracy.sqrt())?;
    }
    Ok(())
}

/// The least value of `lagrangian` on a grid of [−2⁶, 2⁶] that holds every minimiser used below.
fn least(lagrangian: impl Fn(f64) -> f64) -> f64 {
    (-4096..=4096).map(|i| lagrangian(f64::from(i) / 64.0)).fold(f64::INFINITY, f64::min)
}

#[test]
fn duality_zero_gap_is_not_enough_for_kkt() {
    // Minimise −w² subject to w² ≤ 1: α = 1 attains the optimum, though w = 0 is a KKT point.
    assert_eq!(least(|w| -w * w + (w * w - 1.0)), -1.0);
    // Minimise w subject to w² ≤ 0: the dual tends to the optimum 0 and never reaches it.
    for alpha in [0.125, 1.0, 32.0] {
        assert_eq!(least(|w| w + alpha * w * w), -0.25 / alpha);
    }
}

/// Minimise w² subject to w ≥ 1, and to w ≥ −1.
#[test]
fn duality_exercise_on_two_walls() {
    let dual = |wall: f64, alpha: f64| least(|w| w * w + alpha * (wall - w));
    assert_eq!([1.0, 2.0, 3.0].map(|alpha| dual(1.0, alpha)), [0.75, 1.0, 0.75]);
    assert_eq!([-2.0, 0.0, 1.0].map(|alpha| dual(-1.0, alpha)), [1.0, 0.0, -1.25]);
}

#[test]
fn duality_exercise_on_the_median() -> Check {
    let targets = [1.0, 2.0, 4.0, 9.0];
    for (upper, a, bias, optimum) in
        [(1.0, [-1.0, -1.0, 1.0, 1.0], 3.0, 10.0), (3.0, [-1.0, -1.0, -1.0, 3.0], 6.5, 20.0)]
    {
        let variables = targets.map(|target| Variable::new(0, target, -1.0, upper));
        let solution = Programme::new(Linear, on_line(&[0.0]), variables.into())?.assess(&a)?;
        let found = solution.certificate;
        assert!(solution.bias == bias && (found.dual..=found.primal).contains(&optimum));
        at_most(found.gap, 0.0, rounding(32, optimum))?;
    }
    Ok(())
}

#[test]
fn duality_exercise_on_two_constraints() -> Check {
    let objective = Qp::minimise(DMatrix::identity(2, 2), dvector![-3.0, 0.0]);
    let found = objective.at_most(&dmatrix![1.0, 1.0; 0.0, -1.0], &dvector![1.0, 0.0]).solve();
    agree(found.objective + 4.5, 2.0, found.accuracy)?;
    agree(found.x, dvector![1.0, 0.0], found.accuracy.sqrt())?;
    agree(found.multipliers, dvector![2.0, 2.0], found.accuracy.sqrt())
}

/// The objective of `with_lambda` is 2λ times the programme's, and here C = 1/(2nλ) is 2.
#[test]
fn duality_certificate_follows_the_scaling_of_a_model() -> Check {
    let (points, labels) = (on_line(&[0.0, 1.0, 2.0, 4.0]), [-1.0, 1.0, -1.0, 1.0]);
    let solver = Solver::new().max_iterations(1);
    let svm = Svm::with_lambda(Linear, 0.0625).solver(solver);
    let model = svm.fit_observed(&points, &labels, |_| std::ops::ControlFlow::Continue(()))?;
    let plain = solver.solve_observed(&svm.programme(&points, &labels)?, |_| {
        std::ops::ControlFlow::Continue(())
    })?;
    let (scaled, found) = (model.certificate(), plain.certificate);
    assert!(found.gap > 0.0 && found.dual > 0.0 && !found.converged());
    assert_eq!(
        [scaled.primal, scaled.dual, scaled.gap],
        [found.primal, found.dual, found.gap].map(|value| value / 8.0)
    );
    let expected = plain.function.values(&points)?.add_scalar(plain.bias);
    agree(model.decision(&points)?, expected, 0.0)
}

/// The unknowns are (w, b), and the third point has room to spare.
#[test]
fn duality_hard_margin_on_a_line() -> Check {
    let norm = Qp::minimise(dmatrix![1.0, 0.0; 0.0, 0.0], DVector::zeros(2));
    let margins = dmatrix![0.0, 1.0; -2.0, -1.0; -3.0, -1.0];
    let found = norm.at_most(&margins, &DVector::repeat(3, -1.0)).solve();
    agree(found.objective, 0.5, found.accuracy)?;
    agree(found.x, dvector![1.0, -1.0], found.accuracy.sqrt())?;
    agree(found.multipliers, dvector![0.5, 0.5, 0.0], found.accuracy.sqrt())
}
